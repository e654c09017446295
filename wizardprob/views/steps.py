"""A lesson's page in steps: the screens of the app, and the places at which a teacher can hold the class."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from wizardprob.classroom.lessons.text import STRETCHES
from wizardprob.support.language import _, language
from wizardprob.views.kit.panel import Panel
from wizardprob.views.lesson.exercises import Exercises
from wizardprob.views.lesson.guess import Reveal
from wizardprob.views.lesson.pictures import PicturePanel
from wizardprob.views.pages import Page, ProseBlock, build_page

Block = ProseBlock | Panel
FURTHER = "further"  # the stretch after the lesson's own text
_FURTHER_TAGS = {"idea", "summary", "self-check"}


class StepName(NamedTuple):
    """A section begins at each heading and at each exact answer. It has a part for each thing to do."""

    section: int
    part: int
    title: str


@dataclass(frozen=True)
class LessonStep:
    """One screen."""

    name: StepName
    stretch: str
    blocks: list[Block]


class SteppedLesson(NamedTuple):
    """The steps, and what belongs to none: the title, whose work is open, and the handing in."""

    title: Block
    start: Block
    steps: list[LessonStep]
    end: Block | None


def in_steps(page: Page) -> SteppedLesson:
    """A lesson's page, with its blocks in their order."""
    title, start, *text = page.blocks
    end = text.pop() if page.lesson_copy == "pupil" else None
    return SteppedLesson(title, start, list(_steps(text)), end)


@cache
def step_names(lesson: Path, lang: str) -> list[StepName]:
    """What a lesson's steps are called."""
    with language(lang):
        return [step.name for step in in_steps(build_page(lesson, lang)).steps]


def heading_of(block: Block) -> str:
    """The heading that a block begins with, if any."""
    heading = isinstance(block, ProseBlock) and re.match("<h2>(.*?)</h2>", block.html)
    return Markup(heading[1]).striptags() if heading else ""


def _steps(text: Sequence[Block]) -> Iterator[LessonStep]:
    """A step without a title of its own is called after the last heading."""
    stretch, topic, count = "main", "", 0
    for number, (heading, section) in enumerate(_sections(text), 1):
        if not any(isinstance(block, Reveal) for block in section):
            topic, count = heading, 1
        for part, blocks in enumerate(_parts(section), 1):
            if part == 1:
                title = heading
            elif any(isinstance(block, Exercises) for block in blocks):
                title = _("Exercises")
            else:
                count += 1
                title = _("{title} (part {n})", title=topic, n=count)
            stretch = _stretch_of(blocks, stretch)
            yield LessonStep(StepName(number, part, title), stretch, blocks)


def _sections(blocks: Sequence[Block]) -> list[tuple[str, list[Block]]]:
    """Each with its title. A sign such as 'Optional' goes with the section that it announces."""
    sections: list[tuple[str, list[Block]]] = [(_("The opening question"), [])]
    for block in _cut_at_headings(blocks):
        if title := _title_of(block):
            last = sections[-1][1]
            is_signed = last and "signpost" in _tags(last[-1])
            sections.append((title, [last.pop()] if is_signed else []))
        sections[-1][1].append(block)
    return sections


def _parts(section: list[Block]) -> list[list[Block]]:
    """Prose and pictures go with the panel that they lead up to, or else with the last one."""
    ends = [
        place
        for place, block in enumerate(section, 1)
        if isinstance(block, Panel) and not isinstance(block, PicturePanel)
    ]
    cuts = ends[:-1]
    return [section[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]


def _stretch_of(blocks: Sequence[Block], so_far: str) -> str:
    tags = [tag for block in blocks for tag in _tags(block)]
    if not _FURTHER_TAGS.isdisjoint(tags):
        return FURTHER
    return next((tag for tag in reversed(tags) if tag in STRETCHES), so_far)


def _tags(block: Block) -> tuple[str, ...]:
    return block.tags if isinstance(block, ProseBlock) else ()


def _cut_at_headings(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, ProseBlock):
            yield from (
                block._replace(html=Markup(part)) for part in re.split("(?=<h2>)", block.html) if part
            )
        else:
            yield block


def _title_of(block: Block) -> str:
    if isinstance(block, Reveal):
        return _(
            "The exact answer to question {n}", n=1 + list(block.visit.lesson.guesses()).index(block.names[0])
        )
    return heading_of(block)
