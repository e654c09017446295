"""A lesson's summary on paper: its rules and examples, and the self-check to tick."""

from markupsafe import Markup

from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.idea_text import summary_markdown
from wizardprob.classroom.lessons.ideas import Idea
from wizardprob.classroom.lessons.text import without_links
from wizardprob.state.lesson.abilities import Ability
from wizardprob.support.language import _
from wizardprob.views.kit.markup import h
from wizardprob.views.print.pictures import printed
from wizardprob.views.print.printing import Document, document, page_head, row
from wizardprob.views.prose import to_html

_TO_TICK = (Ability.CAN, Ability.NEARLY, Ability.NOT_YET)


def summary_sheet(lesson: LessonFolder) -> Document:
    """For a pupil's folder."""
    page = h(
        "section.page.flowing.text.summary",
        page_head(lesson.title, _("Summary")),
        [_idea(number, idea) for number, idea in enumerate(lesson.ideas().values(), 1)],
        h("h2", _("Self-check")),
        self_check_table(lesson),
    )
    return document(_("{lesson}-summary", lesson=lesson.file_name), page)


def _idea(number: int, idea: Idea) -> Markup:
    text, picture = Markup(to_html(without_links(summary_markdown(number, idea)))), idea.example.picture
    return h("div.idea", h("div", text), h("div.beside", printed(picture)) if picture else None)


def self_check_table(lesson: LessonFolder) -> Markup:
    """Each 'I can …', with the numbers of exercises that prove it."""
    head = row("", _("Exercises"), *(_(each.value) for each in _TO_TICK), cell="th")
    rows = [
        row(idea.can, lesson.numbers_of((*idea.practice[-1:], *idea.review)), *["☐"] * len(_TO_TICK))
        for idea in lesson.ideas().values()
    ]
    return h("table.lined.self-check", head, rows)
