"""The teacher's tabs for a class test and for the unit plan, and the choice of the kind of file."""

from collections.abc import Mapping
from random import Random

from markupsafe import Markup

from wizardprob.classroom.course import LESSONS, VERSIONS, find_lesson
from wizardprob.classroom.data.words import count_in
from wizardprob.classroom.lessons.class_test import ClassTest, class_test, random_set
from wizardprob.classroom.lessons.unit_plan import school_years
from wizardprob.classroom.marking.base import LEVELS
from wizardprob.support.language import InputError, _, pgettext
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import MESSAGES
from wizardprob.views.lesson.levels import level_name
from wizardprob.views.print.examining import extent, unit_table

_TIMES = (15, 20, 30, 45, 60, 90)


def exam_fields() -> dict[str, str]:
    """The tabs' fields, with what they hold at first."""
    ticks = {f"test-lesson{n}": "" for n in LESSONS} | {f"test-level{n}": "on" for n in LEVELS}
    choices = {"test-minutes": "45", "test-main": "", "test-draw": "1", "test-seed": ""}
    return ticks | choices | {"year": "9", "file": "html"}


def set_in(text: str) -> int:
    """The number of a set, as it was typed."""
    seed = count_in(text)
    if seed is None:
        raise InputError(_("The set is a whole number, such as 1 or 27."))
    return seed


def chosen_test(form: Mapping[str, str], secret: str) -> ClassTest:
    """The test that the fields describe.

    Unless a set is typed, it comes from the page's `secret` and all the choices. So papers and scheme fit
    each other, and the scheme of a short rehearsal does not give the real test away.
    """
    numbers = [n for n in LESSONS if form[f"test-lesson{n}"]]
    levels = [n for n in LEVELS if form[f"test-level{n}"]]
    minutes, only_main = int(form["test-minutes"]), bool(form["test-main"])
    luck = Random(f"{secret} {form['test-draw']} {numbers} {levels} {minutes} {only_main}")
    typed = form["test-seed"].strip()
    seed = set_in(typed) if typed else random_set(luck)
    lessons = list(map(find_lesson, numbers))
    return class_test(lessons, levels, minutes=minutes, seed=seed, only_main=only_main)


def file_choice(form: Mapping[str, str]) -> Markup:
    """Whether a download is to be printed or edited."""
    kinds = {"html": _("to print (HTML)"), "docx": _("to edit (Word)")}
    return c.select(_("Kind of file"), "file", kinds, form["file"], do="form")


def exam_tab(form: Mapping[str, str], secret: str, draws: int) -> Markup:
    """The choices for a class test, what it will hold, and the downloads. Each of the `draws` is offered."""

    def tick(label: str, name: str) -> Markup:
        return c.checkbox(label, name, bool(form[name]), do="form")

    lessons = [tick(find_lesson(n).title, f"test-lesson{n}") for n in LESSONS]
    levels = [tick(level_name(n), f"test-level{n}") for n in LEVELS]
    times = {str(n): _("{n} min", n=n) for n in _TIMES}
    drawn = {str(n): n for n in range(1, draws + 1)}
    draw = c.select(pgettext("of a class test", "Draw"), "test-draw", drawn, form["test-draw"], do="form")
    papers = [
        c.button(_("Test {version}", version=v), "print", f"test {v}", kind="primary") for v in VERSIONS
    ]
    return join(
        h("div.wp-ticklist", lessons, role="group", aria_label=_("Lessons")),
        h("div.wp-ticklist", levels, role="group", aria_label=_("Levels")),
        tick(_("Only exercises of the 45-minute paths"), "test-main"),
        c.row(
            c.select(_("Time"), "test-minutes", times, form["test-minutes"], do="form"),
            draw if draws > 1 else None,
            c.field(
                _("Set"),
                "test-seed",
                form["test-seed"],
                do="form",
                inputmode="numeric",
                placeholder=_("drawn at random"),
            ),
            file_choice(form),
        ),
        c.row(
            papers,
            c.button(_("Marking scheme"), "print", "scheme"),
            c.button(_("Draw another test"), "another_test", kind="quiet"),
        ),
        MESSAGES,
        h("div", _preview(form, secret), role="status"),
        c.fine_print(
            _(
                "Download the marking scheme with the papers: the same four letters are on both. Only the "
                "scheme has the set, which makes the same test again."
            )
        ),
    )


def _preview(form: Mapping[str, str], secret: str) -> Markup:
    try:
        test = chosen_test(form, secret)
    except InputError as error:
        return h("p", str(error))
    questions = h("ol.wp-listed", [h("li", each.versions[0].question) for each in test.questions])
    return c.details(f"{_('Class test')} {test.label} · {extent(test)}", questions, key="preview")


def unit_tab(form: Mapping[str, str]) -> Markup:
    """A school year's plan."""
    years = {str(year): year for year in school_years()}
    return join(
        c.row(c.select(_("School year"), "year", years, form["year"], do="form"), file_choice(form)),
        c.row(c.button(_("Download the unit plan"), "print", "unit", kind="primary")),
        MESSAGES,
        c.scrolling(_("Unit plan"), unit_table(int(form["year"]))),
    )
