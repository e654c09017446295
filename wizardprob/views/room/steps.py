"""A lesson's page in steps, at which a teacher can hold the class."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from wizardprob.support.language import _, language
from wizardprob.views.kit.panel import Panel
from wizardprob.views.lesson.guess import Reveal
from wizardprob.views.pages import ProseBlock, build_page

Block = ProseBlock | Panel


class HoldingPoint(NamedTuple):
    """A step begins at each heading and at each exact answer."""

    title: str
    blocks: list[Block]


def in_steps(blocks: Sequence[Block]) -> list[HoldingPoint]:
    """The blocks of a lesson's page. A sign such as 'Optional' goes with the step that it announces."""
    steps = [HoldingPoint(_("The opening question"), [])]
    for block in _cut_at_headings(blocks):
        if title := _title_of(block):
            last = steps[-1].blocks
            is_signed = isinstance(last[-1], ProseBlock) and "signpost" in last[-1].tags
            steps.append(HoldingPoint(title, [last.pop()] if is_signed else []))
        steps[-1].blocks.append(block)
    return steps


@cache
def step_titles(lesson: Path, lang: str) -> list[str]:
    """What a lesson's steps are called."""
    with language(lang):
        return [step.title for step in in_steps(build_page(lesson, lang).blocks)]


def _cut_at_headings(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, ProseBlock):
            yield from (
                block._replace(html=Markup(part)) for part in re.split("(?=<h2>)", block.html) if part
            )
        else:
            yield block


def _title_of(block: Block) -> str:
    if isinstance(block, ProseBlock) and (heading := re.match("<h2>(.*?)</h2>", block.html)):
        return Markup(heading[1]).striptags()
    if isinstance(block, Reveal):
        return _(
            "The exact answer to question {n}", n=1 + list(block.visit.lesson.guesses()).index(block.names[0])
        )
    return ""
