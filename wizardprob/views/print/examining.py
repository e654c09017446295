"""A class test, its marking scheme and a school year's unit plan, as pages to print."""

from collections.abc import Sequence
from fractions import Fraction

from markupsafe import Markup

from wizardprob.classroom.course import VERSIONS, curriculum, curriculum_note, find_lesson
from wizardprob.classroom.lessons.class_test import ClassTest, PaperQuestion
from wizardprob.classroom.lessons.unit_plan import lessons_of_year, unit_plan
from wizardprob.classroom.marking.base import LEVELS
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _, ngettext
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson.kinds import view_of
from wizardprob.views.lesson.levels import level_name, level_text
from wizardprob.views.print.printing import (
    Document,
    blanks,
    document,
    page_head,
    row,
    the_game,
)


def exam_paper(test: ClassTest, version: str) -> Document:
    """What a pupil gets."""
    tasks = [
        h(
            "div.task.exam",
            h("p", h("b", f"{number}."), " ", question.version(version).question, " ", _worth(question)),
            view_of(question.version(version)).on_paper(),
        )
        for number, question in enumerate(test.questions, 1)
    ]
    faces = h("p.wp-small", _("A die has six faces: red, yellow, green, blue, a wizard and a fool."))
    page = h(
        "section.page.flowing",
        page_head(_("Class test"), f"{_version_text(test, version)} · {extent(test)}"),
        blanks(_("Name"), _("Class"), _("Date")),
        [the_game(), faces] if any(lesson.number for lesson in test.lessons) else None,
        h("p", _("Show your working: the approach earns marks too. Round to three digits.")),
        tasks,
        blanks(_("Marks (of {points})", points=test.points), _("Grade")),
    )
    return document(f"{_name(test)}-{version}", page)


def exam_scheme(test: ClassTest, versions: Sequence[str] = VERSIONS) -> Document:
    """An overview with grades, and for each version the solutions and what earns the marks."""
    title = _("Class test") + ": " + _("Marking scheme")
    advice = _(
        "Any other right way earns the same. Do not count an error again where it is only carried on, and "
        "round shares down to half marks."
    )
    overview = h(
        "section.page",
        page_head(title, f"{test.label} · {extent(test)}"),
        h("p", how_to_repeat(test)),
        _questions_table(test),
        _levels_table(test),
        h("p", advice),
        h("h3", _("Grades: a suggestion. Your school's rules come first.")),
        h(
            "table.lined",
            row(_("Grade"), *test.grades(), cell="th"),
            row(_("from"), *map(_halves, test.grades().values())),
        ),
    )
    solutions = [
        h(
            "section.page.flowing",
            page_head(title, _version_text(test, version)),
            h("ol.wp-worked", [_marked(question, version) for question in test.questions]),
        )
        for version in versions
    ]
    name = _("{test}-scheme-{versions}", test=_name(test), versions="".join(versions))
    return document(name, [overview, solutions])


def extent(test: ClassTest) -> str:
    """The test's time and marks."""
    return _("{n} min", n=test.minutes) + " · " + ngettext("{n} mark", "{n} marks", test.points)


def how_to_repeat(test: ClassTest) -> str:
    """The set, and the choices that make the same test from it."""
    levels, minutes, only_main = test.choices
    choices = [
        _("Level {level}", level=", ".join(LEVELS[level] for level in levels)),
        _("{n} min", n=minutes),
    ]
    if only_main:
        choices.append(_("Only exercises of the 45-minute paths"))
    return _(
        "Set {seed}. Keep it from the class: it makes this test again from the same lessons ({choices}).",
        seed=test.seed,
        choices=" · ".join(choices),
    )


def _name(test: ClassTest) -> str:
    lessons = "-".join(str(lesson.number or lesson.name) for lesson in test.lessons)
    return _("test-{lessons}-{label}", lessons=lessons, label=test.label)


def _version_text(test: ClassTest, version: str) -> str:
    """The set stays off these pages, which pupils may get to see."""
    return _("Version {version} of test {label}", version=version, label=test.label)


def _worth(question: PaperQuestion) -> Markup:
    return h("i.worth", "(", ngettext("{n} mark", "{n} marks", question.points), ")")


def _halves(points: Fraction) -> str:
    return decimal(points, points.denominator - 1)


def _questions_table(test: ClassTest) -> Markup:
    rows = [
        row(number, question.lesson.title, level_text(question.versions[0]), question.points)
        for number, question in enumerate(test.questions, 1)
    ]
    alike = [str(number) for number, question in enumerate(test.questions, 1) if question.staleness[0]]
    return join(
        h("table.lined", row(_("No."), _("Lesson"), _("Level"), _("Marks"), cell="th"), rows),
        h("p", _("The same in both versions: {numbers}.", numbers=", ".join(alike))) if alike else None,
    )


def _levels_table(test: ClassTest) -> Markup:
    points = {level: sum(each.points for each in test.questions if each.level == level) for level in LEVELS}
    rows = [row(level_name(level), n, percent(Fraction(n, test.points), 0)) for level, n in points.items()]
    return h("table.lined", row(_("Level"), _("Marks"), _("Share"), cell="th"), rows)


def _marked(question: PaperQuestion, version: str) -> Markup:
    exercise = question.version(version)
    shares = [row(what, _halves(points)) for points, what in view_of(exercise).scheme(question.points)]
    mistakes = [h("li", h("b", figure), " – ", hint) for figure, hint in exercise.typical_mistakes]
    return h(
        "li",
        h("p", h("b", exercise.question), " ", _worth(question)),
        view_of(exercise).listed(),
        view_of(exercise).solution(),
        h("table.lined.shares", shares),
        h("ul.wp-small.wp-listed", mistakes) if mistakes else None,
    )


def unit_table(year: int, most: int | None = None) -> Markup:
    """A school year's periods, of which there may be at `most` so many."""
    head = row(_("No."), _("Topic"), _("Content"), _("Homework"), cell="th")
    periods = [
        row(n, h("b", period.topic), period.content, period.homework)
        for n, period in enumerate(unit_plan(year, most), 1)
    ]
    return h("table.lined.wp-unit", head, periods)


def unit_sheet(year: int, most: int | None = None) -> Document:
    """The unit plan, with what it needs beforehand and where it fits the curricula."""
    numbers = lessons_of_year(year, most)
    lessons = [find_lesson(number) for number in numbers]
    headings, *rows = curriculum()
    mapped = [row(*cells) for cells in rows if int(cells[0].partition(".")[0]) in numbers]
    periods = ngettext("{n} period of 45 minutes", "{n} periods of 45 minutes", len(unit_plan(year, most)))
    page = h(
        "section.page.flowing",
        page_head(_("Unit plan for year {year}", year=year), periods),
        unit_table(year, most),
        h("h3", _("Prior knowledge:")),
        [h("p", h("b", lesson.title), " – ", lesson.plan().prior) for lesson in lessons],
        h("h3", _("Curricula")),
        h("table.lined", row(*headings, cell="th"), mapped),
        h("p.wp-small", curriculum_note()),
    )
    return document(_("unit-plan-year{year}", year=year), page)
