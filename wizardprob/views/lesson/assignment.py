"""The page on which a pupil works an assignment, and hands it in."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from wizardprob.classroom.assignments.assignment import Assignment
from wizardprob.classroom.assignments.saving import read_assignment, read_code
from wizardprob.classroom.lessons.assigned import AssignedLesson, assigned_lesson, stored_lesson
from wizardprob.classroom.pages import ASSIGNMENT_KEY
from wizardprob.state.lesson.answers_file import LARGEST_FILE, brought_answers
from wizardprob.state.lesson.assigned_visit import AssignedVisit, check_is_for_pupils
from wizardprob.state.lesson.visit import Visit
from wizardprob.state.store import Store
from wizardprob.support.language import InputError, _, current_language, language
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import MESSAGES, Event
from wizardprob.views.lesson.assigned_tasks import AssignedTasks
from wizardprob.views.lesson.part import PartGroup
from wizardprob.views.lesson.record import HandIn, WorkSummary
from wizardprob.views.lesson.whose import progress


class AssignmentPanel(AssignedTasks, WorkSummary, HandIn):
    """A whole page in one panel, for an `assignment`, or for that of a `visit` which a host brings."""

    def __init__(
        self, lang: str | None = None, *, assignment: Assignment | None = None, visit: Visit | None = None
    ) -> None:
        with language(lang or current_language()):
            visit = visit or Visit(assigned_lesson(assignment or Assignment()), Store())
            assert isinstance(visit.lesson, AssignedLesson)
            check_is_for_pupils(visit.lesson)
            super().__init__(PartGroup(visit, current_language(), solutions=False))

    def kicker(self) -> str:
        return ""

    def content(self) -> object:
        if not self.visit.is_shared:
            return AssignedTasks.content(self), h("p", progress(self.work)), self.download_form()
        return (
            self.nickname_row(),
            AssignedTasks.content(self),
            h("p.wp-kicker", _("Your work")),
            HandIn.content(self),
        )

    def typed(self, fields: Mapping[str, str]) -> None:
        for part in (AssignedTasks, WorkSummary, HandIn):
            part.typed(self, fields)


class AssignmentPage(AssignmentPanel):
    """The page that a teacher's link opens. It also takes her file, and offers what was begun here."""

    link_key = ASSIGNMENT_KEY
    turning_actions = (*AssignmentPanel.turning_actions, "open_link", "open_assignment")
    visit: AssignedVisit

    def __init__(self, lang: str | None = None) -> None:
        super().__init__(lang, visit=AssignedVisit(Store()))

    def title(self) -> str:
        return super().title() if self.names else _("An assignment")

    def content(self) -> object:
        if self.names:
            return super().content(), c.details(_("Another assignment"), self._ways_in(), key="another")
        how = _("Open the link from your teacher, or choose the file that you were given.")
        return h("p", how), MESSAGES, self._ways_in()

    def _ways_in(self) -> Markup:
        others = [lesson for lesson in self.visit.lessons().values() if lesson != self.lesson]
        buttons = [c.button(h("bdi", each.title), "open_assignment", each.id, once=True) for each in others]
        pasted = c.field(_("Or paste the link here"), "link", data_private=True)
        return join(
            c.row(c.upload(_("Open a file"), "load", limit=LARGEST_FILE)),
            c.form("open_link", pasted, submit=_("Open")),
            [h("p", _("Begun on this device:")), c.row(buttons)] if others else None,
        )

    def _turn_to(self, lesson: AssignedLesson) -> None:
        names = lesson.on_page  # A faulty exercise is refused before anything changes.
        self.visit.turn_to(lesson)
        self.names = names
        self.reset()

    def snapshot(self) -> object:
        bookmark = self.visit.bookmark() if self.visit.is_opened else None
        return bookmark and bookmark | {"assignment": self.lesson.definition}

    def restore(self, data: Any) -> None:
        super().restore(data)
        self._turn_to(stored_lesson(data["assignment"]))

    def basis(self) -> object:
        return [self.lesson.id, super().basis()]

    def linked(self, fragment: str) -> None:
        """After a link that is cut off, the last assignment must not pass for the new one."""
        self._turn_to(assigned_lesson(Assignment()))
        self._turn_to(assigned_lesson(read_code(fragment.partition("=")[2])))

    def do_open_link(self, event: Event) -> None:
        link = event.fields.get("link", "").replace("%3D", "=")
        _before, key, code = link.rpartition(f"{ASSIGNMENT_KEY}=")
        if not key:
            raise InputError(_("That is no link to an assignment."))
        self._turn_to(assigned_lesson(read_code(code.partition("&")[0])))

    def do_open_assignment(self, event: Event) -> None:
        if not (lesson := self.visit.lessons().get(event.value)):
            raise InputError(_("That is no longer on this device."))
        self._turn_to(lesson)

    def do_load(self, event: Event) -> None:
        """The file is the teacher's, or else a pupil's answers, which bring their assignment along."""
        for file in event.files[:1]:
            if not (answers := brought_answers(file.content)):
                self._turn_to(assigned_lesson(read_assignment(file.content)))
                return
            assert isinstance(answers.work.lesson, AssignedLesson)
            if answers.work.lesson != self.lesson:
                self._turn_to(answers.work.lesson)
            super().do_load(event)
