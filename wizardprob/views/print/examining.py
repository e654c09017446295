"""A school year's unit plan, as a page to print."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from wizardprob.classroom.course import curriculum, curriculum_note, find_lesson
from wizardprob.classroom.lessons.unit_plan import Period, lessons_of_year, numbers_of, unit_plan
from wizardprob.support.language import _, ngettext
from wizardprob.views.kit.markup import h, join
from wizardprob.views.print.printing import (
    Document,
    document,
    page_head,
    row,
)


def period_list(periods: Sequence[Period], after: Callable[[int], object] = lambda place: None) -> Markup:
    """Each period under its number, and what comes `after` it by its place in the list."""
    return join(
        h(
            "section.wp-section.wp-period",
            h("h3", _("Period {number}: {topic}", number=place + 1, topic=period.topic)),
            _notes(period),
            after(place),
        )
        for place, period in enumerate(periods)
    )


def _notes(period: Period) -> list[Markup]:
    notes = {
        _("Aim:"): period.aim,
        _("To begin:"): period.opening,
        _("Then:"): period.content,
        _("Exercises:"): numbers_of(period.exercises),
        _("Homework:"): period.homework,
    }
    return [h("p", h("b", lead), " ", text) for lead, text in notes.items()]


def unit_sheet(year: int, most: int | None = None) -> Document:
    """The unit plan, with what it needs beforehand and where it fits the curricula."""
    numbers = lessons_of_year(year, most)
    lessons = [find_lesson(number) for number in numbers]
    headings, *rows = curriculum()
    mapped = [row(*cells) for cells in rows if int(cells[0].partition(".")[0]) in numbers]
    periods = unit_plan(year, most)
    length = ngettext("{n} period of 45 minutes", "{n} periods of 45 minutes", len(periods))
    page = h(
        "section.page.flowing",
        page_head(_("Unit plan for year {year}", year=year), length),
        period_list(periods),
        h("h3", _("Prior knowledge:")),
        [h("p", h("b", lesson.title), " – ", lesson.plan().prior) for lesson in lessons],
        h("h3", _("Curricula")),
        h("table.lined", row(*headings, cell="th"), mapped),
        h("p.wp-small", curriculum_note()),
    )
    return document(_("unit-plan-year{year}", year=year), page)
