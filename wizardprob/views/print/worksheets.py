"""Pages to print on A4: worksheets, answer keys, tally sheets and a lesson's page for the teacher."""

from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from wizardprob.classroom.course import VERSIONS, exercises, find_lesson
from wizardprob.classroom.lessons.guide import (
    GuideParagraph,
    Sections,
    guess_answers,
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
from wizardprob.views.lesson.kinds import view_of
from wizardprob.views.print.printing import (
    Document,
    blanks,
    dice_key,
    document,
    guess_first,
    page_head,
    row,
    the_game,
    version_text,
    warm_up,
)

_THROWS = 20


def worksheet(lesson: int | Path, seed: int | None, version: str, url: str | None = None) -> Document:
    """One page for a pupil: a guess, the task with real dice and the exercises. `url` adds its QR code."""
    folder = find_lesson(lesson)
    page = h(
        "section.page.filled",
        page_head(folder.title, version_text(seed, version), url),
        blanks(_("Name"), _("Class"), _("Date")),
        the_game() if folder.number else None,
        map(guess_first, list(folder.guesses().values())[:1]),
        h("div.task", warm_up(folder), h("div.space")) if folder.plan().warm_up else None,
        [
            h("div.task", h("p", h("b", f"{number}."), " ", exercise.question), view_of(exercise).on_paper())
            for number, exercise in enumerate(folder.worksheet(seed, version), 1)
        ],
        dice_key() if folder.number else None,
    )
    return document(f"{_set_name(lesson, seed)}-{version}", page)


def answer_key(lesson: int | Path, seed: int | None, versions: Sequence[str] = VERSIONS) -> Document:
    """A page for each version, with the working and the results that typical mistakes give."""
    pages = [
        h(
            "section.page",
            page_head(lesson_title(lesson), _("Answer key") + " · " + version_text(seed, version)),
            _items(guess_answers(lesson)[:1]),
            worked(find_lesson(lesson).worksheet(seed, version)),
        )
        for version in versions
    ]
    return document(_("{set}-key-{versions}", set=_set_name(lesson, seed), versions="".join(versions)), pages)


def _set_name(lesson: int | Path, seed: int | None) -> str:
    name = find_lesson(lesson).file_name
    if seed is None:
        return _("{lesson}-standard", lesson=name)
    return _("{lesson}-set{seed}", lesson=name, seed=seed)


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
    """The lesson's page, and on a second one the solutions to the notebook."""
    pages = [
        h(
            "section.page",
            page_head(lesson_title(lesson), _("For the teacher")),
            sections(lesson_page(lesson)),
        ),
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

    def item(task: AnyExercise) -> Markup:
        heading = _("Typical wrong answers, and the hint for each:")
        mistakes = [h("li", h("b", figure), " – ", hint) for figure, hint in task.typical_mistakes]
        return h(
            "li",
            h("p", h("b", task.question)),
            view_of(task).listed(),
            view_of(task).solution(),
            h("div.wp-small", heading, h("ul", mistakes)) if mistakes else None,
        )

    return h("ol.wp-worked", map(item, tasks))


def _items(items: Sequence[GuideParagraph]) -> Markup:
    return join(h("p", h("b", lead) if lead else None, " ", text) for lead, text in items)
