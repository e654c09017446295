"""The teacher's tabs that only show things: lesson plan, worksheets, export and curricula."""

from collections.abc import Callable, Mapping

from markupsafe import Markup

from wizardprob.classroom.course import LESSONS, VERSIONS, curriculum, curriculum_note
from wizardprob.classroom.data.headers import ordinary_dice
from wizardprob.classroom.export import subjects
from wizardprob.classroom.lessons import guide
from wizardprob.exact.strategies import POLICIES
from wizardprob.faces import COLOURS
from wizardprob.rules import CELLS
from wizardprob.support.language import _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import MESSAGES
from wizardprob.views.print import worksheets
from wizardprob.views.teacher.exam_tabs import file_choice


def lesson_choice(chosen: int) -> Markup:
    """The list from which the lesson for all tabs is chosen."""
    titles = {lesson: guide.lesson_title(lesson) for lesson in LESSONS}
    return c.select(_("Lesson"), "lesson", titles, chosen, do="lesson")


def lesson_plan(lesson: int, link_to: Callable[..., str], *, shows_solutions: bool) -> Markup:
    """The plan of a lesson. Its solutions are made only when asked for, since they load libraries."""
    name = f"lesson{lesson}"
    derivations = h(
        "a",
        _("Open the lesson with all derivations shown"),
        href=link_to(name, solutions=True),
        target="_blank",
    )
    return join(
        lesson_choice(lesson),
        c.row(
            c.button(_("Link for the class"), "tab", "link", kind="primary"),
            h("a.wp-button", _("Open the lesson"), href=link_to(name), target="_blank"),
            c.button(_("Plan and solutions to print"), "print", "plan"),
        ),
        MESSAGES,
        worksheets.sections(guide.lesson_page(lesson)),
        c.row(c.button(_("Solutions to the notebook"), "solutions", aria_expanded=shows_solutions)),
        [worksheets.notebook_solutions(lesson), h("p", derivations)] if shows_solutions else None,
    )


def sheets(lesson: int, form: Mapping[str, str]) -> Markup:
    """The buttons for a lesson's worksheets."""
    return join(
        lesson_choice(lesson),
        h(
            "p",
            _(
                "One A4 page that needs only dice. Versions A and B ask the same with other numbers, "
                "for pupils who sit side by side."
            ),
        ),
        c.row(
            c.field(
                _("Set: another number gives other exercises"),
                "seed",
                form["seed"],
                do="form",
                inputmode="numeric",
                placeholder=_("standard set"),
            ),
            file_choice(form),
        ),
        c.row(
            [
                c.button(_("Worksheet {version}", version=version), "print", version, kind="primary")
                for version in VERSIONS
            ],
            c.button(_("Answer key"), "print", "key"),
            c.button(_("Tally sheet"), "print", "tally"),
        ),
        MESSAGES,
        h("p", _("The whole lesson as a text, with its pictures, exercises and solutions, needs no screen.")),
        c.row(c.button(_("Lesson text to print"), "text")),
        c.fine_print(ordinary_dice()),
    )


def export(form: Mapping[str, str]) -> Markup:
    """The choice of an exact distribution to download."""

    def select(label: str, name: str, options: Mapping[str, str]) -> Markup:
        return c.select(label, name, options, form[name], do="form")

    return join(
        h(
            "p",
            _(
                "An exact distribution at the moment the Seer scores, as a table for Excel. The odds "
                "page exports more."
            ),
        ),
        c.row(
            select(_("The Seer's prediction"), "prediction", {cell.key: str(cell) for cell in CELLS}),
            select(_("Joker colour"), "joker", {colour.value: colour.label for colour in COLOURS}),
        ),
        select(
            _("How the Seer rethrows"),
            "policy",
            {name: f"{name}: {_(text)}" for name, text in POLICIES.items()},
        ),
        select(_("What to export"), "subject", subjects()),
        c.row(
            c.button(_("Download xlsx"), "export", "xlsx", kind="primary"),
            c.button(_("Download CSV"), "export", "csv"),
        ),
        MESSAGES,
    )


def curricula() -> Markup:
    """Where the lessons fit."""
    head, *rows = curriculum()
    table = c.data_table(_("Curricula"), [*head], [[*row] for row in rows])
    return join(h("p", curriculum_note()), h("div.wp-curricula", table))
