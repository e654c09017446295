"""The part of a lesson's page that is made from its ideas: each idea, the summary and the self-check."""

import re
from collections.abc import Mapping

from wizardprob.classroom.lessons.ideas import Idea, WorkedLine
from wizardprob.classroom.lessons.text import Block, PanelCall, Prose
from wizardprob.support.figures import unbroken
from wizardprob.support.language import _


def idea_blocks(ideas: Mapping[str, Idea]) -> list[Block]:
    """All that is the same for every pupil is prose, which a site shows without Python."""
    if not ideas:
        return []
    blocks: list[Block] = []
    for name, heading in idea_headings(ideas).items():
        blocks += [
            Prose(f"## {_escaped(heading)}\n\n{_remembered(ideas[name])}", ("idea",)),
            PanelCall("idea", (name,)),
        ]
    summary = "\n\n".join(summary_markdown(n, idea) for n, idea in enumerate(ideas.values(), 1))
    return [
        *blocks,
        Prose(f"## {_('Summary')}\n\n{summary}", ("summary",)),
        PanelCall("summary"),
        Prose(f"## {_('Self-check')}", ("self-check",)),
        PanelCall("self_check"),
    ]


def idea_headings(ideas: Mapping[str, Idea]) -> dict[str, str]:
    """Each idea's number and title."""
    return {
        name: _("Idea {number}: {title}", number=number, title=idea.title)
        for number, (name, idea) in enumerate(ideas.items(), 1)
    }


def summary_markdown(number: int, idea: Idea) -> str:
    """An idea's title, rule and worked example."""
    return f"### {number}. {_escaped(idea.title)}\n\n{_quoted(idea.rule)}\n\n{example_markdown(idea)}"


def example_markdown(idea: Idea) -> str:
    """The worked example's question, and below it all lines."""
    lines = "\n".join(f"{n}. {_line(line)}" for n, line in enumerate(idea.example.lines, 1))
    return f"**{_('Example')}.** {_escaped(idea.example.question)}\n\n{lines}"


def _line(line: WorkedLine) -> str:
    gap = "\N{EM SPACE}" if re.search(r"\d\.$", line.text) else " "  # or the two numbers would read as one
    result = f"{gap}${line.result.working_latex}$ {_escaped(line.unit)}" if line.working else ""
    return (_escaped(line.text) + result).rstrip()


def _remembered(idea: Idea) -> str:
    return _quoted(f"**{_('Remember')}**\n\n{idea.rule}")


def _quoted(markdown: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in markdown.splitlines())


def _escaped(text: str) -> str:
    """Plain text as Markdown that shows just that, on one line."""
    return unbroken(re.sub(r"[\\`*_\[\]<$#]|(?<=^\d)\.", r"\\\g<0>", " ".join(text.split())))
