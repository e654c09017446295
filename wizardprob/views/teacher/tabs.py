"""The parts of the teacher's page that only show things: the plans, exact chances, and hosting."""

from collections.abc import Callable, Mapping

from markupsafe import Markup

from wizardprob.classroom.course import LESSONS, curriculum, curriculum_note
from wizardprob.classroom.export import subjects
from wizardprob.classroom.lessons import guide
from wizardprob.classroom.lessons.unit_plan import school_years, unit_lengths, unit_plan
from wizardprob.exact.strategies import DEFAULT_POLICY, POLICIES
from wizardprob.faces import COLOURS
from wizardprob.rules import CELLS
from wizardprob.support.language import _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import MESSAGES
from wizardprob.views.print import worksheets
from wizardprob.views.print.examining import period_list

_FIRST_UPPER_YEAR = 11


def tab_fields() -> dict[str, str]:
    """Their fields, with what they hold at first."""
    chances = {"prediction": "red 3", "joker": "red", "policy": DEFAULT_POLICY, "subject": "count"}
    return {"year": "9", "periods": "", **chances}


def lesson_choice(chosen: int) -> Markup:
    """The list from which the lesson for all parts is chosen."""
    titles = {lesson: guide.lesson_title(lesson) for lesson in LESSONS}
    return c.select(_("Lesson"), "lesson", titles, chosen, do="lesson")


def lesson_plan(
    lesson: int, link_to: Callable[..., str], platform: Markup, *, shows_solutions: bool
) -> Markup:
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
            c.button(_("Link for the class"), "link_lesson", kind="primary"),
            h("a.wp-button", _("Open the lesson"), href=link_to(name), target="_blank"),
            c.button(_("Worksheet"), "lesson_sheet", once=True),
        ),
        _more_to_print(),
        platform,
        MESSAGES,
        worksheets.sections(guide.lesson_page(lesson)),
        c.details(_("A period for each idea"), worksheets.sections(guide.idea_pages(lesson)), key="ideas"),
        c.row(c.button(_("Solutions to the notebook"), "solutions", aria_expanded=shows_solutions)),
        [worksheets.notebook_solutions(lesson), h("p", derivations)] if shows_solutions else None,
    )


def _more_to_print() -> Markup:
    return c.details(
        _("More to print"),
        c.row(
            c.button(_("Plan and solutions to print"), "print", "plan"),
            c.button(_("Ideas and solutions to print"), "print", "ideas"),
            c.button(_("Tally sheet"), "print", "tally"),
            c.button(_("Tally sheet for Word"), "word", "tally", kind="quiet"),
        ),
        h("p", _("The whole lesson as a text, with its pictures, exercises and solutions, needs no screen.")),
        c.row(
            c.button(_("Lesson text to print"), "text"),
            c.button(_("Lesson text for Word"), "text", "word", kind="quiet"),
        ),
        key="more-to-print",
    )


def chosen_unit(form: Mapping[str, str]) -> tuple[int, int]:
    """The school year and the number of periods. The whole unit stands in for a length that it lacks."""
    year = int(form["year"])
    lengths = unit_lengths(year)
    return year, int(form["periods"]) if form["periods"] in map(str, lengths) else lengths[-1]


def unit(form: Mapping[str, str]) -> Markup:
    """A school year's plan, and where the lessons fit."""
    year, length = chosen_unit(form)
    *shorter, whole = unit_lengths(year)
    years = {str(each): each for each in school_years()}
    lengths = {"": _("{n} (the whole unit)", n=whole)} | {str(each): each for each in reversed(shorter)}

    def sheets(place: int) -> Markup:
        if place == length - 1:
            exam = c.button(_("Upper-school exam"), "unit_exam") if year >= _FIRST_UPPER_YEAR else None
            return c.row(c.button(_("A test for this unit"), "unit_test"), exam)
        return c.row(
            c.button(_("Worksheet"), "period_sheet", place), c.button(_("Homework"), "period_homework", place)
        )

    head, *rows = curriculum()
    table = c.data_table(_("Curricula"), [*head], [[*row] for row in rows])
    return join(
        c.row(
            c.select(_("School year"), "year", years, form["year"], do="form"),
            c.select(_("Periods"), "periods", lengths, "" if length == whole else str(length), do="form"),
            c.button(_("Print"), "print", "unit", kind="primary"),
            c.button(_("Word"), "word", "unit"),
        ),
        MESSAGES,
        period_list(unit_plan(year, length), sheets),
        c.details(_("Curricula"), h("p", curriculum_note()), h("div.wp-curricula", table), key="curricula"),
    )


def hosting() -> Markup:
    """The short guide, folded."""
    return c.details(_("Hosting and privacy"), worksheets.sections(guide.hosting()), key="hosting")


def exact_chances(form: Mapping[str, str]) -> Markup:
    """The choice of an exact distribution to download, folded."""

    def select(label: str, name: str, options: Mapping[str, str]) -> Markup:
        return c.select(label, name, options, form[name], do="form")

    return c.details(
        _("Exact chances for a spreadsheet"),
        h("p", _("An exact distribution at the moment the Seer scores. The odds page has more.")),
        c.row(
            select(_("The Seer's prediction"), "prediction", {cell.key: str(cell) for cell in CELLS}),
            select(_("Joker colour"), "joker", {colour.value: colour.label for colour in COLOURS}),
        ),
        select(_("The Seer …"), "policy", {name: _(text) for name, text in POLICIES.items()}),
        select(_("The distribution of"), "subject", subjects()),
        c.row(c.button(_("Download xlsx"), "export", "xlsx"), c.button(_("Download CSV"), "export", "csv")),
        key="exact-chances",
    )
