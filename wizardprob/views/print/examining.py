"""A school year's unit plan, as a page to print."""

from markupsafe import Markup

from wizardprob.classroom.course import curriculum, curriculum_note, find_lesson
from wizardprob.classroom.lessons.unit_plan import lessons_of_year, unit_plan
from wizardprob.support.language import _, ngettext
from wizardprob.views.kit.markup import h
from wizardprob.views.print.printing import (
    Document,
    document,
    page_head,
    row,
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
