"""The teacher's tab that reads a class's files and codes. The browser keeps each class."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from wizardprob.classroom.assignments.saving import read_assignment
from wizardprob.classroom.lessons.assigned import AssignedLesson, assigned_lesson
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.state.class_throws import LONGEST_NAME
from wizardprob.state.class_work import Row
from wizardprob.state.hand_ins.collection import HandIns, read_collection, write_collection
from wizardprob.state.hand_ins.reading import LARGEST_UPLOAD
from wizardprob.state.lesson.answers_file import clean_name
from wizardprob.state.marks import Marking, PupilMarks
from wizardprob.state.own_assignments import own_assignments
from wizardprob.state.store import Entry
from wizardprob.support.language import InputError, _, ngettext
from wizardprob.support.records import Kept
from wizardprob.views.kit import controls as c
from wizardprob.views.kit import saved
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import MESSAGES, Event
from wizardprob.views.teacher.hand_in_rows import AboutRows, about_strangers, strange_assignment
from wizardprob.views.teacher.work_table import WorkTable

KIND = "hand-ins"
_MOST_REFUSALS = 8


def _number(value: str) -> int:
    """The number of a version that a control has sent, or 0 for none."""
    return int(value) if value.isdecimal() else 0


class HandInsTab(WorkTable):
    """A part of the teacher's panel, which begins with `take_up_hand_ins`."""

    handed_lesson: Kept[str] = ""  # the id of the lesson that is shown; by default the commonest
    sheet: Kept[str]

    def take_up_hand_ins(self, entry: Entry | None) -> None:
        """Show a class that the browser has kept, or an empty one."""
        self.hand_ins = read_collection(entry.data, self.own_lessons) if entry else HandIns()
        self.hand_ins_slot = self.store.slot(KIND, entry)
        self.edited_row = 0  # the number of a version in the row that the teacher is changing

    def marked_work(self) -> tuple[LessonFolder, Sequence[Row]]:
        lesson = self._shown_lesson()
        if self.hand_ins.is_strange(lesson):
            raise InputError(_("Say first whether this assignment is yours."))
        return lesson, self.hand_ins.rows(lesson, self.hand_ins.mark(lesson))

    def marking_of(self, lesson: LessonFolder) -> Marking:
        return self.hand_ins.markings.get(lesson.id, Marking())

    def keep_marking(self, lesson: LessonFolder, marking: Marking) -> None:
        self.hand_ins.markings[lesson.id] = marking
        self._save_hand_ins()

    def change_marks(
        self, lesson: LessonFolder, row: Row, change: Callable[[PupilMarks], PupilMarks]
    ) -> None:
        self.hand_ins.change_marks(int(row.key), change)
        self._save_hand_ins()

    def _accept_own_assignments(self) -> None:
        for lesson in own_assignments(self.store).values():
            self.hand_ins.accept(lesson)

    def _shown_lesson(self) -> LessonFolder:
        self._accept_own_assignments()
        lessons = self.hand_ins.lessons
        if not lessons:
            raise InputError(_("Nothing has been handed in yet."))
        return next((each for each in lessons if each.id == self.handed_lesson), lessons[0])

    def _mark_hand_ins(self) -> None:
        """Mark what is about to be shown, with a bar, which only an action can have."""
        if self.hand_ins.versions and not self.hand_ins.is_strange(self._shown_lesson()):
            text = _("Marking the hand-ins …")
            self.hand_ins.mark(self._shown_lesson(), lambda done: self.progress(text, done))

    def hand_ins_tab(self) -> Markup:
        """The ways in, the table, and the other classes."""
        how = _(
            "Pupils hand in at the end of a lesson's page, as a file or as a code. "
            "The answers are marked anew here, and kept in this browser until you delete them."
        )
        pasting = c.text_area(_("Or paste codes, as many as you like"), "codes", rows=2, data_private=True)
        name = self.hand_ins.name
        return join(
            h("p", how),
            c.row(
                c.field(
                    _("Name of the class"), "handed_by", name, do="name_hand_ins", maxlength=LONGEST_NAME
                ),
                c.upload(
                    _("Choose files, or a zip archive"), "hand_ins", multiple=True, limit=LARGEST_UPLOAD
                ),
            ),
            c.form("codes", pasting, submit=_("Read the codes")),
            h(
                "div.wp-stack",
                MESSAGES,
                self._results() if self.hand_ins.versions else None,
                data_private=True,
            ),
            self._other_hand_ins(),
        )

    def _results(self) -> Markup:
        shown, hand_ins = self._shown_lesson(), self.hand_ins
        titles = {each.id: f"{each.title} ({len(hand_ins.pupils(each))})" for each in hand_ins.lessons}
        for lesson in filter(hand_ins.is_strange, hand_ins.lessons):
            titles[lesson.id] = _("Not confirmed: {title}", title=titles[lesson.id])
        kept = _(
            "This browser keeps the class until you delete it. It may also delete it by itself: Safari after "
            "a week without a visit, and a private window when it closes. So keep the files, or download the "
            "table."
        )
        return join(
            c.select(_("Lesson"), "handed_lesson", titles, shown.id, do="handed_lesson")
            if len(titles) > 1
            else h("h3", titles[shown.id]),
            strange_assignment(hand_ins, shown, has_names=self.display == "names")
            if hand_ins.is_strange(shown)
            else self._marked_class(),
            c.fine_print(kept),
            c.row(
                c.button(_("Begin another class"), "open_hand_ins", "", once=True),
                saved.delete_button(_("Delete this class"), self.store.get(KIND, self.hand_ins_slot.id)),
            ),
        )

    def _marked_class(self) -> Markup:
        shown, rows = self.marked_work()
        lacking = sum(row.lacks_words for row in rows)
        missing = ngettext(
            "{n} pupil handed in a code from an older version of wizardprob, which lacks the answers in "
            "words. The file has them.",
            "{n} pupils handed in codes from an older version of wizardprob, which lack the answers in "
            "words. The files have them.",
            lacking,
        )
        about = AboutRows(self.hand_ins, shown, self.hand_ins.mark(shown))
        has_names = self.display == "names"
        return join(
            about_strangers(self.hand_ins) if has_names else None,
            about.questions() if has_names else None,
            self.work_table(about.below_table(self.edited_row) if has_names else None),
            c.fine_print(missing) if lacking else None,
        )

    def _other_hand_ins(self) -> Markup | None:
        entries = [entry for entry in self.store.entries(KIND) if entry.id != self.hand_ins_slot.id]
        listed = saved.saved_list(
            self.store,
            entries + self.store.deleted(KIND),
            "open_hand_ins",
            lambda entry: entry.name or _("Class without a name"),
        )
        return listed and c.stack(h("h3", _("Classes on this device")), listed)

    def _read(self, files: Sequence[tuple[str, bytes | str]]) -> bool:
        """Returns whether all could be read."""
        self.hand_ins.own_lessons = self.own_lessons
        before = len(self.hand_ins.versions)
        problems = [problem for name, content in files for problem in self.hand_ins.read(content, name)]
        self._save_hand_ins()
        count = len(self.hand_ins.versions)
        if count > before or not problems:
            self.say(_("New hand-ins: {new}. In all: {count}.", new=count - before, count=count), "good")
        for problem in problems[:_MOST_REFUSALS]:
            self.say(problem, "bad")
        if more := len(problems[_MOST_REFUSALS:]):
            self.say(ngettext("{n} more file was not added.", "{n} more files were not added.", more), "bad")
        self._mark_hand_ins()
        return not problems

    def _save_hand_ins(self) -> None:
        if self.hand_ins.versions:
            self._accept_own_assignments()
            self.hand_ins_slot.save(self.hand_ins.name, write_collection(self.hand_ins))

    def do_hand_ins(self, event: Event) -> None:
        self._read(event.files)

    def do_codes(self, event: Event) -> None:
        """If a code cannot be read, the text stays to be mended."""
        self.do_name_hand_ins(event)
        text = event.fields.get("codes", "")
        if "[wizardprob" not in text:
            raise InputError(
                _("There is no code in this text. A code begins with [wizardprob and ends with ].")
            )
        if self._read([("", text)]):
            self.clear_fields()

    def do_name_hand_ins(self, event: Event) -> None:
        name = event.fields.get("handed_by", self.hand_ins.name)
        self.hand_ins.name = clean_name(name, LONGEST_NAME)
        self._save_hand_ins()

    def do_handed_lesson(self, event: Event) -> None:
        self.handed_lesson, self.edited_row = event.value, 0
        self._mark_hand_ins()

    def do_accept_assignment(self, event: Event) -> None:
        for lesson in self.hand_ins.lessons:
            if lesson.id == event.value and isinstance(lesson, AssignedLesson):
                self._accept(lesson)

    def do_own_assignment_file(self, event: Event) -> None:
        for file in event.files[:1]:
            lesson = assigned_lesson(read_assignment(file.content))
            if lesson not in self.hand_ins.lessons:
                raise InputError(_("No hand-in has the exercises and marks of that assignment."))
            self._accept(lesson)

    def _accept(self, lesson: AssignedLesson) -> None:
        self.hand_ins.accept(lesson)
        self.handed_lesson = lesson.id
        self._save_hand_ins()
        self._mark_hand_ins()

    def do_edit_row(self, event: Event) -> None:
        self.edited_row = _number(event.value)

    def do_rename_row(self, event: Event) -> None:
        self.hand_ins.rename(_number(event.value), event.fields.get(f"row_name{event.value}", ""))
        self._save_hand_ins()

    def do_merge_rows(self, event: Event) -> None:
        self.hand_ins.merge(_number(event.value), _number(event.fields.get(f"merge_into{event.value}", "")))
        self._save_hand_ins()

    def do_unmerge_rows(self, event: Event) -> None:
        self.hand_ins.unmerge(_number(event.value))
        self._save_hand_ins()

    def do_remove_row(self, event: Event) -> None:
        self.hand_ins.remove(_number(event.value))
        self._save_hand_ins()

    def do_bring_back_row(self, event: Event) -> None:
        self.hand_ins.bring_back(_number(event.value))
        self._save_hand_ins()

    def do_choose_version(self, event: Event) -> None:
        self.hand_ins.choose(_number(event.value))
        self._save_hand_ins()

    def do_set_version_apart(self, event: Event) -> None:
        self.hand_ins.set_apart(_number(event.value))
        self._save_hand_ins()

    def do_open_hand_ins(self, event: Event) -> None:
        self.take_up_hand_ins(saved.entry_named(self.store, event.value) if event.value else None)
        self.handed_lesson = self.sheet = ""
        self._mark_hand_ins()

    def do_delete_entry(self, event: Event) -> None:
        super().do_delete_entry(event)
        if event.value == f"{KIND}|{self.hand_ins_slot.id}":
            self.take_up_hand_ins(None)
