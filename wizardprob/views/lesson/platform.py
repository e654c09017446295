"""A lesson or an assignment as a learning platform shows it: for one pupil, with nothing to hand in."""

from pathlib import Path

from wizardprob.classroom.lessons.assigned import stored_lesson
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.text import PanelCall
from wizardprob.classroom.pages import find_page
from wizardprob.state.lesson.platform import PlatformVisit
from wizardprob.support.figures import unbroken
from wizardprob.support.language import _, language
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h
from wizardprob.views.kit.panel import Panel
from wizardprob.views.lesson.assigned_tasks import AssignedTasks
from wizardprob.views.lesson.panels import LessonPanels
from wizardprob.views.lesson.part import PartGroup
from wizardprob.views.lesson.record import Summary
from wizardprob.views.lesson.whose import progress
from wizardprob.views.pages import Page, build_page, general_panel


class PlatformSummary(Summary):
    """A panel about the work that the platform keeps."""

    visit: PlatformVisit


class PlatformStart(PlatformSummary):
    """The first panel, which says what is kept and what counts."""

    def content(self) -> object:
        lost = _(
            "The platform holds earlier work that this package cannot open. If you go on, it is replaced. "
            "Your score stays."
        )
        kept = _("The learning platform keeps your answers, and nothing stays on this device.")
        if self.visit.lesson.definition is None:
            kept += " " + _("The exercises of the 45-minute path count. Games and class data are not kept.")
        is_warning = self.visit.is_unreadable and not self.work
        return c.note(lost, kind="warn") if is_warning else None, c.fine_print(kept)


class PlatformFinish(PlatformSummary):
    """The last panel: the score, and the answers as a file."""

    def kicker(self) -> str:
        return _("Your work")

    def content(self) -> object:
        score = _("Your score is {n} %. Answers in words are not part of it.", n=self.visit.score)
        return h("p", progress(self.work), " ", unbroken(score)), self.download_form()


def platform_page(
    lang: str, *, name: str = "", folder: str = "", assignment: object = None, prose: bool = True
) -> Page:
    """The page for a lesson's name, an own lesson's folder, or an assignment's JSON data."""
    with language(lang):
        page = _assigned(assignment, lang) if assignment else _lesson(name or Path(folder), lang, prose)
        for panel in page.panels:
            panel.own_texts = {"kept": "", "restoring": _("Fetching your work. One moment …")}
        return page


def _assigned(data: object, lang: str) -> Page:
    lesson = stored_lesson(data)
    group = PartGroup(PlatformVisit(lesson), lang, solutions=False)
    return Page(
        lesson.assignment.heading, [PlatformStart(group), AssignedTasks(group), PlatformFinish(group)]
    )


def _lesson(source: str | Path, lang: str, prose: bool) -> Page:
    lesson = find_page(source)
    assert isinstance(lesson, LessonFolder)
    panels = LessonPanels(lesson, lang, visit=PlatformVisit(lesson))
    ours = {"start": PlatformStart, "finish": PlatformFinish}

    def placed(call: PanelCall) -> Panel:
        if call.kind in ours:
            return ours[call.kind](panels.group)
        return general_panel(call, lang) or panels.placed_by(call)

    return build_page(source, lang, prose=prose, host_panel=placed)
