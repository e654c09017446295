"""One class's hand-ins: all versions, the teacher's decisions about them, and their marks."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from wizardprob.classroom.assignments.saving import FORMAT
from wizardprob.classroom.lessons.assigned import AssignedLesson, stored_lesson
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.game.names import is_visible
from wizardprob.state.class_work import Row, row_of
from wizardprob.state.hand_ins.pupils import Pupil, name_giver, pupils_of
from wizardprob.state.hand_ins.reading import (
    MOST_HAND_INS,
    MOST_VERSIONS,
    lesson_called,
    read_hand_ins,
    too_many,
)
from wizardprob.state.hand_ins.version import LONGEST_SOURCE, Version, completed
from wizardprob.state.lesson.answers_file import Answers, StoredAnswers, clean_name
from wizardprob.state.lesson.saving import DAMAGED, NEWER
from wizardprob.state.marks import Marking, PupilMarks, combined
from wizardprob.support.language import InputError, _, current_language, quoted
from wizardprob.support.records import Format, read, write
from wizardprob.support.slow_work import Progress, run_slow

_MARKED_BETWEEN_REPORTS = 10


def _unreported(_done: float) -> None:
    """A job with a progress goes to the host's process for long ones, even if nobody is told of it."""


class HandIns:
    """Nothing that was read is ever dropped. The rows are worked out from the versions and the decisions."""

    def __init__(self, own_lessons: Sequence[Path] = (), name: str = "") -> None:
        self.own_lessons, self.name = own_lessons, name
        self.versions: list[Version] = []
        self.assignments: dict[str, AssignedLesson] = {}  # those that are known to be the teacher's, by id
        self.markings: dict[str, Marking] = {}  # by the lesson's id
        self._pupils: dict[tuple[str, bool, str], list[Pupil]] = {}
        self._marked: dict[tuple[object, ...], Row] = {}

    @property
    def lessons(self) -> list[LessonFolder]:
        """The lessons that were handed in, the commonest first, and strange assignments last."""
        counts = Counter(version.answers.work.lesson for version in self.versions)
        lessons = [self.assignments.get(lesson.id, lesson) for lesson, _count in counts.most_common()]
        return sorted(lessons, key=self.is_strange)

    def is_strange(self, lesson: LessonFolder) -> bool:
        """Whether only hand-ins vouch for an assignment's keys and points."""
        return isinstance(lesson, AssignedLesson) and lesson.id not in self.assignments

    def accept(self, lesson: AssignedLesson) -> None:
        """Take an assignment as the teacher's, if anything was handed in for it."""
        if any(version.answers.work.lesson == lesson for version in self.versions):
            self.assignments[lesson.id] = lesson

    def pupils(self, lesson: LessonFolder, *, removed: bool = False) -> list[Pupil]:
        """The rows for one lesson, or those that the teacher has removed."""
        key = lesson.id, removed, current_language()
        if key not in self._pupils:
            versions = [each for each in self.versions if each.answers.work.lesson == lesson]
            self._pupils[key] = pupils_of([each for each in versions if each.is_removed == removed])
        return self._pupils[key]

    # Reading

    def read(self, content: bytes | str, name: str = "") -> list[str]:
        """Add all that can be read from a file or a pasted text. Returns what is wrong with the rest."""
        problems = []
        found = run_slow(read_hand_ins, content, name, self.own_lessons, progress=_unreported)
        for file, answers, problem in found:
            try:
                if problem:
                    raise InputError(problem)
                self.add(Answers.from_data(json.loads(answers), self.lesson_called), file)
            except InputError as error:
                problems.append(f"{quoted(file, 80)}: {error}" if file else str(error))
        return problems

    def add(self, answers: Answers, source: str = "") -> None:
        """Take a hand-in, unless it is here already."""
        signed = answers if is_visible(answers.name) else answers._replace(name="")
        new = Version(len(self.versions) + 1, signed, clean_name(source, LONGEST_SOURCE))
        if any(map(new.is_copy_of, self.versions)):
            return
        works = {each.answers.work.pupil or each for each in [*self.versions, new] if not each.is_removed}
        if len(works) > MOST_HAND_INS:
            raise too_many()
        if len(self.versions) >= MOST_VERSIONS:
            raise InputError(_("At most {limit} versions fit into one class.", limit=MOST_VERSIONS))
        self.versions.append(new)
        self._pupils.clear()

    def lesson_called(self, id: str) -> LessonFolder:
        """The lesson that a hand-in names."""
        return self.assignments.get(id) or lesson_called(id, self.own_lessons)

    # Marking

    def mark(self, lesson: LessonFolder, progress: Progress = _unreported) -> dict[Version, Row]:
        """Every version of each row, marked. Each is marked once, and where the host does slow work."""
        answers = {
            version: completed(version, pupil.versions) if version in pupil.counting else version.answers
            for pupil in self.pupils(lesson)
            for version in pupil.versions
        }
        keys = {version: _marking_key(version, its) for version, its in answers.items()}
        if new := [version for version in answers if keys[version] not in self._marked]:
            data = [answers[version].data() for version in new]
            rows = run_slow(marked_rows, self.own_lessons, data, progress=progress)
            self._marked |= {keys[version]: row for version, row in zip(new, rows, strict=True)}
        return {version: self._marked[key] for version, key in keys.items()}

    def rows(self, lesson: LessonFolder, marked: dict[Version, Row]) -> list[Row]:
        """The lines of the table. A pupil has several for as long as the teacher has to choose."""
        return [
            replace(
                marked[version],
                name=pupil.name,
                pupil=pupil.versions[0].answers.work.pupil,
                version=pupil.versions.index(version) + 1 if pupil.is_undecided else 0,
                key=str(version.number),
                marks=combined([each.marks for each in pupil.versions]),
            )
            for pupil in self.pupils(lesson)
            for version in pupil.counting
        ]

    # The teacher's decisions. Each names a row by the number of any version in it.

    def pupil_with(self, number: int) -> Pupil:
        """The row, removed or not, that a version is in."""
        if not 1 <= number <= len(self.versions):
            raise InputError(_("That hand-in is not in this class."))
        version = self.versions[number - 1]
        pupils = self.pupils(version.answers.work.lesson, removed=version.is_removed)
        return next(pupil for pupil in pupils if version in pupil.versions)

    def rename(self, number: int, name: str) -> None:
        """Give a row a name. An empty one brings back the name that was handed in."""
        versions = self.pupil_with(number).versions
        giver = name_giver(versions)
        self._decide([giver] if clean_name(name) else versions, given_name=clean_name(name))

    def merge(self, number: int, into: int) -> None:
        """Make a row's hand-ins versions of another row's work."""
        pupil, target = self.pupil_with(number), self.pupil_with(into)
        lessons = {each.answers.work.lesson for each in (*pupil.versions, *target.versions)}
        if pupil is target or len(lessons) > 1:
            raise InputError(_("Choose the row with which to merge this one."))
        self._decide(pupil.versions, merged_into=name_giver(target.versions).number)

    def unmerge(self, number: int) -> None:
        """Take back the merges that made a row, and the choice between its versions."""
        self._decide(self.pupil_with(number).versions, merged_into=0, preferred_to=[])

    def set_apart(self, number: int) -> None:
        """Give one version a row of its own. Merging it puts it back."""
        self.pupil_with(number)
        self._decide([self.versions[number - 1]], is_apart=True, merged_into=0, preferred_to=[])

    def choose(self, number: int) -> None:
        """Let one version count. A hand-in that comes later is weighed against it as usual."""
        versions, chosen = self.pupil_with(number).versions, self.versions[number - 1]
        self._decide(versions, preferred_to=[])
        self._decide([chosen], preferred_to=[each.number for each in versions if each is not chosen])

    def remove(self, number: int) -> None:
        """Take a row out of the table."""
        self._decide(self.pupil_with(number).versions, is_removed=True)

    def bring_back(self, number: int) -> None:
        """Put a removed row back."""
        self._decide(self.pupil_with(number).versions, is_removed=False)

    def change_marks(self, number: int, change: Callable[[PupilMarks], PupilMarks]) -> None:
        """Change a row's marks. Each stays with the version that got it, in case the row is parted."""
        versions, marked = self.pupil_with(number).versions, self.versions[number - 1]
        before = combined([version.marks for version in versions])
        after = change(before)
        for version in versions:
            given = tuple(mark for mark in version.marks.given if mark in after.given)
            version.marks = PupilMarks(given, version.marks.remark if after.remark == before.remark else "")
        new = tuple(mark for mark in after.given if mark not in before.given)
        remark = marked.marks.remark if after.remark == before.remark else after.remark
        marked.marks = PupilMarks(marked.marks.given + new, remark)

    def _decide(self, versions: Sequence[Version], **decisions: object) -> None:
        for version in versions:
            vars(version).update(decisions)
        self._pupils.clear()


@dataclass
class KeptHandIns:
    """A class as it is stored. Format 2 has no decisions."""

    name: str
    answers: list[StoredAnswers]
    decisions: list[Any] = field(default_factory=list)  # the rest of each `Version`
    assignments: list[Any] = field(default_factory=list)  # the teacher's; answers to them hold no copy
    markings: dict[str, Marking] = field(default_factory=dict)


_HAND_INS = Format(KeptHandIns, 3, damaged=DAMAGED, newer=NEWER)


def write_collection(hand_ins: HandIns) -> object:
    """A class's hand-ins as JSON data."""
    answers = [StoredAnswers.of(version.answers) for version in hand_ins.versions]
    for each in answers:
        if each.lesson in hand_ins.assignments:
            each.assignment = None
    assignments = [FORMAT.write(lesson.assignment) for lesson in hand_ins.assignments.values()]
    decisions = list(map(write, hand_ins.versions))
    return _HAND_INS.write(KeptHandIns(hand_ins.name, answers, decisions, assignments, hand_ins.markings))


def read_collection(data: object, own_lessons: Sequence[Path] = ()) -> HandIns:
    """A class's hand-ins in data of any format."""
    kept = _HAND_INS.read(data)
    hand_ins, decisions = HandIns(own_lessons, kept.name), iter(kept.decisions)
    hand_ins.assignments = {lesson.id: lesson for lesson in map(stored_lesson, kept.assignments)}
    hand_ins.markings = kept.markings
    for number, stored in enumerate(kept.answers, 1):
        answers = stored.opened(hand_ins.lesson_called)
        hand_ins.versions.append(read(Version, next(decisions, {}), DAMAGED, number=number, answers=answers))
    return hand_ins


def _marking_key(version: Version, answers: Answers) -> tuple[object, ...]:
    """A code of format 2 is marked again when it gets its answers in words from another file."""
    added = None if answers is version.answers else repr(answers.data())
    return version.number, added, current_language()


def marked_rows(own_lessons: Sequence[Path], hand_ins: Sequence[object], progress: Progress) -> list[Row]:
    """Mark hand-ins for a lesson. They come as JSON data, since this may run in another process."""
    find, rows = partial(lesson_called, own_lessons=own_lessons), []
    for count, data in enumerate(hand_ins, 1):
        rows.append(row_of(Answers.from_data(data, find), is_final=True))
        if count % _MARKED_BETWEEN_REPORTS == 0:
            progress(count / len(hand_ins))
    return rows
