"""A pupil's page in a room: who they are, and the lesson as far as the teacher has opened it."""

from collections.abc import Sequence

from markupsafe import Markup

from wizardprob.classroom.lessons.assigned import AssignedLesson
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.text import PanelCall
from wizardprob.game.saving import MAX_BYTES
from wizardprob.state.room.lesson import RoomVisit
from wizardprob.state.room.members import Member
from wizardprob.state.room.room import Followed
from wizardprob.state.room.settings import SETTINGS, settings_of
from wizardprob.state.room.visitor import Visitor
from wizardprob.support.language import InputError, _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import Event, Panel
from wizardprob.views.lesson.assigned_tasks import AssignedTasks
from wizardprob.views.lesson.part import Part, PartGroup
from wizardprob.views.lesson.record import Summary, download_answers
from wizardprob.views.pages import Page, build_page
from wizardprob.views.room.panel import RoomPanel
from wizardprob.views.room.throws import ThrowsPanel
from wizardprob.views.steps import LessonStep, StepName, in_steps


class NameBar(RoomPanel):
    """Says whose page this is, since tablets are shared."""

    def __init__(self, visitor: Visitor, member: Member, lang: str, notice: str = "") -> None:
        self.member, self.notice = member, notice
        self.followed = [Followed(visitor.room, SETTINGS)]
        super().__init__(visitor, lang)

    def render(self) -> Markup:
        who = h("b", h("bdi", self.member.name))
        return join(
            h("p.wp-spread.wp-name-bar", who, h("a", _("Not you?"), href="join.html")),
            self.notice and h("p.wp-box", self.notice, role="status"),
        )


class LessonEnd(RoomPanel):
    """The last panel of a lesson. It shuts the steps that the teacher has not opened yet."""

    def __init__(self, visitor: Visitor, visit: RoomVisit, steps: Sequence[LessonStep], lang: str) -> None:
        self.visit, self.steps = visit, steps
        self.followed = [Followed(visitor.room, SETTINGS), visit.document]
        self.open_steps = len(steps)
        super().__init__(visitor, lang)

    def take_news(self) -> None:
        self.followed[0].read()
        settings, name = settings_of(self.room), self.visit.lesson.name
        is_replaced = self.visit.document.has_changed
        has_changed = is_replaced or self.visit.solutions != settings.solutions_of(name)
        if is_replaced:
            self.visit.read()
        self.visit.solutions = settings.solutions_of(name)
        self.open_steps = sum(
            settings.is_open(name, step.name.section, step.name.part) for step in self.steps
        )
        for number, step in enumerate(self.steps, 1):
            is_withheld = number > self.open_steps
            for panel in (block for block in step.blocks if isinstance(block, Panel)):
                if is_replaced and isinstance(panel, Part):
                    panel.begin_era()
                if panel.is_withheld != is_withheld or (has_changed and isinstance(panel, Part)):
                    panel.is_withheld = is_withheld
                    panel.refresh()

    def render(self) -> Markup:
        if self.open_steps >= len(self.steps):
            seen = _("Your teacher sees your answers. The room keeps them, so there is nothing to hand in.")
            download = c.row(c.button(_("Download my answers"), "download"))
            return join(h("p", seen), None if self.visit.lesson.is_test else download)
        hiding = Markup("#step-{} ~ .step:not(.end) {{ display: none; }}").format(self.open_steps)
        why = h("b", _("Wait here.")), " ", _("Your teacher opens the next step.")
        return join(h("style", hiding), h("p", why, role="status", data_open_steps=self.open_steps))

    def do_download(self, event: Event) -> None:
        if self.visit.lesson.is_test:  # The file would say which answers are right.
            raise InputError(_("A test has neither hints nor solutions."))
        name, is_shut = self.visit.document.member.name, self.visit.solutions == "shut"
        download_answers(self, self.visit.work, name, with_models=not is_shut)


def lesson_page(visitor: Visitor, member: Member, lesson: LessonFolder, lang: str) -> Page:
    """A lesson with the room's panels in the place of those that deal with the device."""
    visit = RoomVisit(visitor.room, member, lesson)
    visit.solutions = (
        "shut"  # Until `LessonEnd` has withheld the later steps: a drawn solution counts as seen.
    )
    if isinstance(lesson, AssignedLesson):
        tasks = AssignedTasks(PartGroup(visit, lang, solutions=False))
        tasks.upload_limit = 0
        only_step = LessonStep(StepName(1, 1, ""), "main", [tasks])
        end = LessonEnd(visitor, visit, [only_step], lang)
        return Page(tasks.title(), [NameBar(visitor, member, lang), tasks, end])

    def room_panel(call: PanelCall) -> Panel | None:
        if call.kind == "start":
            return NameBar(visitor, member, lang)
        return ThrowsPanel(visitor, member, lang) if call.kind == "class-data" else None

    page = build_page(lesson.path, lang, visit=visit, host_panel=room_panel)
    for panel in page.panels:
        panel.upload_limit = 0 if isinstance(panel, Part | RoomPanel) else MAX_BYTES
        if isinstance(panel, Summary):
            panel.group.parts.discard(panel)
    page.blocks[-1] = LessonEnd(visitor, visit, in_steps(page).steps, lang)
    return page
