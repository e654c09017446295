"""The class's work on the teacher's page, as it comes in."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.idea_text import idea_headings
from wizardprob.state.class_work import Row, row_of
from wizardprob.state.marks import Marking, PupilMarks
from wizardprob.state.room import marks
from wizardprob.state.room.lesson import answers_in, work_documents
from wizardprob.state.room.members import members_of
from wizardprob.state.room.settings import settings_of
from wizardprob.state.room.visitor import Visitor
from wizardprob.support.language import InputError, _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import Event
from wizardprob.views.kit.scripts import static
from wizardprob.views.room.panel import RoomPanel
from wizardprob.views.steps import step_names
from wizardprob.views.teacher.work_table import WorkTable

_DISPLAY = "display"


class LiveWork(RoomPanel, WorkTable):
    """The work on the class's lesson, or on an earlier one. Only rows that have changed are marked."""

    css = RoomPanel.css + static("answers.css") + static("drawings.css")

    def __init__(self, visitor: Visitor, lang: str) -> None:
        self._rows: dict[tuple[str, str], tuple[Any, Row]] = {}
        self._class_lesson = self._chosen = self._held_at = ""
        super().__init__(visitor, lang)

    def take_news(self) -> None:
        self.display = self.room.documents.get(_DISPLAY, "names")
        if (name := settings_of(self.room).lesson) != self._class_lesson:
            self._class_lesson = self._chosen = name
            self._turn_away()
        if (idea := self._held_idea()) != self._held_at:
            self._held_at = self.idea = idea

    def _held_idea(self) -> str:
        """The idea at which the class is held, if any. The table turns to it."""
        settings = settings_of(self.room)
        lesson, section = self.visitor.lessons.get(settings.lesson), settings.held.get(settings.lesson)
        if not (lesson and section and lesson.ideas()):
            return ""
        titles = {step.title for step in step_names(lesson.path, self.lang) if step.section == section}
        return next((name for name, title in idea_headings(lesson.ideas()).items() if title in titles), "")

    def _turn_away(self) -> None:
        """A mark or a remark that was meant for one lesson must not land in another."""
        if self.sheet:
            self.sheet = ""
            self.begin_era()

    @property
    def lessons(self) -> dict[str, LessonFolder]:
        """The lesson that the class was sent to last, and all on which somebody has worked."""
        return {
            name: lesson
            for name, lesson in self.visitor.lessons.items()
            if name == self._class_lesson or any(work for _member, work in work_documents(self.room, lesson))
        }

    @property
    def lesson(self) -> LessonFolder | None:
        """The one whose table is shown."""
        lessons = self.lessons
        return (
            lessons.get(self._chosen) or lessons.get(self._class_lesson) or next(iter(lessons.values()), None)
        )

    def title(self) -> str:
        return _("The class's work")

    def render(self) -> Markup:
        lesson = self.lesson
        if not (lesson and members_of(self.room)):
            return h("p.wp-small", _("The pupils' answers appear here once they work on a lesson."))
        titles = {name: each.title for name, each in self.lessons.items()}
        label = _("Show the work on this lesson. The class stays where it is.")
        choice = c.select(label, "shown", titles, lesson.name, do="show_lesson")
        return join(choice if len(titles) > 1 else h("h3", lesson.title), self.work_table())

    def marked_work(self) -> tuple[LessonFolder, Sequence[Row]]:
        if not (lesson := self.lesson):
            raise InputError(_("Choose a lesson first."))
        rows = {}
        for member, document in work_documents(self.room, lesson):
            key = member.id, lesson.id
            if key in self._rows and self._rows[key][0] is document:
                rows[key] = self._rows[key]
            else:
                rows[key] = document, row_of(answers_in(document, lesson, member), is_final=False)
        self._rows = rows
        return lesson, [
            replace(row, key=member, marks=marks.marks_of(self.room, lesson, member))
            for (member, _lesson), (_document, row) in rows.items()
        ]

    def marking_of(self, lesson: LessonFolder) -> Marking:
        return marks.marking_of(self.room, lesson)

    def keep_marking(self, lesson: LessonFolder, marking: Marking) -> None:
        marks.keep_marking(self.room, lesson, marking)

    def change_marks(
        self, lesson: LessonFolder, row: Row, change: Callable[[PupilMarks], PupilMarks]
    ) -> None:
        marks.change_marks(self.room, lesson, row.key, change)

    def do_show_lesson(self, event: Event) -> None:
        self._chosen = event.value
        self._turn_away()

    def do_display(self, event: Event) -> None:
        super().do_display(event)
        self.room.write({_DISPLAY: self.display})
