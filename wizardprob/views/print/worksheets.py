"""What goes with a lesson on A4: the tally sheet, and the teacher's page with the solutions."""

from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.guide import (
    GuideParagraph,
    Sections,
    guess_answers,
    idea_pages,
    lesson_page,
)
from wizardprob.classroom.lessons.parts import Derivation
from wizardprob.classroom.marking import AnyExercise
from wizardprob.faces import FACES
from wizardprob.rules import PLAIN
from wizardprob.support.language import InputError, _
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
    """The lesson's page, and on further ones the solutions to its text."""
    folder = find_lesson(lesson)
    pages = [
        h("section.page", page_head(folder.title, _("For the teacher")), sections(lesson_page(lesson))),
        h(
            "section.page.flowing",
            page_head(folder.title, _("Solutions to the notebook")),
            _solutions(lesson, folder.in_text),
        ),
    ]
    return document(_("{lesson}-plan", lesson=folder.file_name), pages)


def ideas_sheet(lesson: int | Path) -> Document:
    """For each idea, from a new page on, the plan of its period and the solutions to its exercises."""
    folder = find_lesson(lesson)
    if not folder.ideas():
        raise InputError(_("This lesson has no ideas."))
    pages = [
        h(
            "section.page.flowing",
            page_head(folder.title, _("For the teacher")),
            sections({heading: notes}),
            [[h("h3", title), _worked_exercises(folder, names)] for title, names in idea.parts.items()],
        )
        for idea, (heading, notes) in zip(folder.ideas().values(), idea_pages(lesson).items(), strict=True)
    ]
    return document(_("{lesson}-ideas", lesson=folder.file_name), pages)


def sections(parts: Sections) -> Markup:
    """Headed lists of paragraphs."""
    return join(h("section.wp-section", h("h3", title), _items(items)) for title, items in parts.items())


def notebook_solutions(lesson: int | Path) -> Markup:
    """The answers to all that the lesson's notebook asks."""
    return _solutions(lesson, find_lesson(lesson).on_page)


def _solutions(lesson: int | Path, names: Sequence[str]) -> Markup:
    folder = find_lesson(lesson)
    return join(
        sections({_("Answers to the guesses"): guess_answers(lesson)}),
        h("section.wp-section", h("h3", _("Solutions to the exercises")), _worked_exercises(folder, names)),
        [worked_derivation(folder.derivation(name)) for name in folder.derivations],
    )


def worked_derivation(derivation: Derivation) -> Markup:
    """The steps of a derivation with their solutions."""
    title = h("h3", _("Build it: {title}", title=derivation.title))
    return h("section.wp-section", title, worked(list(derivation.steps.values())))


def worked(tasks: Sequence[AnyExercise]) -> Markup:
    """Each exercise with its solution, and with what typical mistakes come to."""
    return h("ol.wp-worked", [h("li", _with_solution(task)) for task in tasks])


def _worked_exercises(lesson: LessonFolder, names: Sequence[str]) -> Markup:
    """Each under the number that it has on the lesson's page."""
    items = [h("li", _with_solution(lesson.task(name)), value=lesson.numbers[name]) for name in names]
    return h("ol.wp-worked", items)


def _with_solution(task: AnyExercise) -> Markup:
    return join(h("p", h("b", task.question)), solved(task))


def _items(items: Sequence[GuideParagraph]) -> Markup:
    return join(h("p", h("b", lead) if lead else None, " ", text) for lead, text in items)
