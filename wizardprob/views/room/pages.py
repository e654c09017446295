"""The pages of a room, and who may open each."""

from collections.abc import Callable

from wizardprob.state.room.lesson import work_documents
from wizardprob.state.room.settings import CLASS_GAME, THROWS, activity_of, settings_of
from wizardprob.state.room.visitor import Visitor
from wizardprob.support.language import _, language
from wizardprob.views.pages import Page, build_page
from wizardprob.views.room.class_game import ClassGamePanel
from wizardprob.views.room.hosting import PupilList
from wizardprob.views.room.live_work import LiveWork
from wizardprob.views.room.projector import Projector
from wizardprob.views.room.pupil import NameBar, lesson_page
from wizardprob.views.room.table import TablePanel
from wizardprob.views.room.teacher import Controls
from wizardprob.views.room.throws import ThrowsPanel

TEACHERS_PAGES = ("teacher", "projector")


def may_open(visitor: Visitor, name: str) -> bool:
    """Whether a page is one for this visitor. There are no others."""
    if name in TEACHERS_PAGES:
        return visitor.room.kind == "class" and visitor.is_host
    is_in = visitor.member is not None or (visitor.is_host and visitor.room.kind == "table")
    if name == "glossary":
        lesson = visitor.lessons.get(activity_of(visitor.room))
        return is_in and not (lesson and lesson.is_test)
    return is_in and name in ("start", "rules")


def subject_of(visitor: Visitor, name: str) -> str:
    """Changes whenever a page is to consist of other panels, so that the browser fetches it anew."""
    if name != "start" or not visitor.member:
        return ""
    return f"{visitor.member.id} {activity_of(visitor.room)}"


def room_page(visitor: Visitor, name: str, lang: str) -> Page:
    """A page that the visitor may open."""
    pages: dict[str, Callable[[], Page]] = {
        "rules": lambda: build_page("rules", lang, address=lambda _name: "start.html"),
        "glossary": lambda: build_page("glossary", lang),
        "teacher": lambda: Page(
            _("Your class's room"), [panel(visitor, lang) for panel in (Controls, LiveWork, PupilList)]
        ),
        "projector": lambda: Page(_("Projector"), [Projector(visitor, lang)]),
        "start": lambda: _start_page(visitor, lang),
    }
    with language(lang):
        return pages[name]()


def _start_page(visitor: Visitor, lang: str) -> Page:
    member, activity = visitor.member, activity_of(visitor.room)
    if visitor.room.kind == "table" or not member:
        return Page(_("A table for friends"), [TablePanel(visitor, lang)])
    if activity in visitor.lessons:
        return lesson_page(visitor, member, visitor.lessons[activity], lang)
    if activity == THROWS:
        return Page(
            _("The class's throws"), [NameBar(visitor, member, lang), ThrowsPanel(visitor, member, lang)]
        )
    if activity == CLASS_GAME:
        game = ClassGamePanel(visitor, member, lang)
        return Page(_("The whole class at one table"), [game, NameBar(visitor, member, lang)])
    waiting = _("You are in. This page goes on by itself when your teacher begins.")
    last = visitor.lessons.get(settings_of(visitor.room).lesson)
    if last and last.is_test and dict(work_documents(visitor.room, last)).get(member):
        waiting = _("Your teacher has ended the test.") + " " + _("The answers are saved.")
    return Page("wizardprob", [NameBar(visitor, member, lang, waiting)])
