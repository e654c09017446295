"""What goes with a lesson on A4: the tally sheet, and the teacher's page with the solutions."""

from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from wizardprob.classroom.course import exercises, find_lesson
from wizardprob.classroom.lessons.guide import (
    GuideParagraph,
    Sections,
    guess_answers,
    idea_pages,
    lesson_page,
    lesson_title,
)
from wizardprob.classroom.lessons.parts import Derivation
from wizardprob.classroom.marking import AnyExercise
from wizardprob.faces import FACES
from wizardprob.rules import PLAIN
from wizardprob.support.language import _
from wizardprob.views.kit.dice import face_name
from wizardprob.views.kit.markup import h, join
from wizardprob.views.print.printing import (
    Document,
    blanks,
    dice_key,
    document,
    page_head,
    row,
)
from wizardprob.views.print.solutions import solved

_THROWS = 20


def tally_sheet() -> Document:
    """A blank page for one group: tally marks for each face, or a row for each throw."""
    marks = h(
        "table.marks",
        row(_("Face"), _("Tally marks"), _("Total"), cell="th"),
        [row(face_name(face), "", "") for face in FACES],
    )
    blank = [""] * (len(FACES) + 1)
    throws = h(
        "table.throws",
        row(_("Throw no."), *map(face_name, FACES), _("Sum") + f" = {PLAIN.dice}?", cell="th"),
        [row(number, *blank) for number in range(1, _THROWS + 1)],
        row(h("b", _("Total")), *blank),
    )
    page = h(
        "section.page.filled",
        page_head(_("Tally sheet"), ""),
        blanks(_("Group"), _("Class"), _("Date")),
        h(
            "p",
            _(
                "Make a mark for every die. At the end, the six totals add up to {dice} times your throws.",
                dice=PLAIN.dice,
            ),
        ),
        marks,
        h("p", _("Or write down each throw: how many dice show each face?")),
        throws,
        dice_key(),
    )
    return document(_("tally-sheet"), page)


def teacher_sheet(lesson: int | Path) -> Document:
    """The lesson's page, and on further ones its ideas and the solutions to the notebook."""
    ideas = page_head(lesson_title(lesson), _("A period for each idea")), sections(idea_pages(lesson))
    pages = [
        h(
            "section.page",
            page_head(lesson_title(lesson), _("For the teacher")),
            sections(lesson_page(lesson)),
        ),
        h("section.page.flowing", ideas) if idea_pages(lesson) else None,
        h(
            "section.page.flowing",
            page_head(lesson_title(lesson), _("Solutions to the notebook")),
            notebook_solutions(lesson),
        ),
    ]
    return document(_("{lesson}-plan", lesson=find_lesson(lesson).file_name), pages)


def sections(parts: Sections) -> Markup:
    """Headed lists of paragraphs."""
    return join(h("section.wp-section", h("h3", title), _items(items)) for title, items in parts.items())


def notebook_solutions(lesson: int | Path) -> Markup:
    """The answers to all that the lesson's notebook asks."""
    folder = find_lesson(lesson)
    return join(
        sections({_("Answers to the guesses"): guess_answers(lesson)}),
        h("section.wp-section", h("h3", _("Solutions to the exercises")), worked(exercises(lesson))),
        [worked_derivation(folder.derivation(name)) for name in folder.derivations],
    )


def worked_derivation(derivation: Derivation) -> Markup:
    """The steps of a derivation with their solutions."""
    title = h("h3", _("Build it: {title}", title=derivation.title))
    return h("section.wp-section", title, worked(list(derivation.steps.values())))


def worked(tasks: Sequence[AnyExercise]) -> Markup:
    """Each exercise with its solution, and with what typical mistakes come to."""
    return h("ol.wp-worked", [h("li", h("p", h("b", task.question)), solved(task)) for task in tasks])


def _items(items: Sequence[GuideParagraph]) -> Markup:
    return join(h("p", h("b", lead) if lead else None, " ", text) for lead, text in items)
