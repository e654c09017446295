"""One hand-in, with what the teacher has decided about it, and which of several counts."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated

from wizardprob.state.lesson.answers_file import Answers, clean_name
from wizardprob.state.lesson.versions import Contents, contents_of
from wizardprob.state.marks import PupilMarks
from wizardprob.support.records import UNSAVED, Mend

LONGEST_SOURCE = 200
_Source = Annotated[str, Mend(lambda name: clean_name(name, LONGEST_SOURCE))]
_FROM_MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]+)_[0-9]+_assignsubmission_")


@dataclass(eq=False)
class Version:
    """The answers never change. The teacher's decisions stand beside them, so each can be taken back."""

    number: Annotated[int, UNSAVED]  # in the order of reading
    answers: Annotated[Answers, UNSAVED]
    source: _Source = ""  # the file with its folder, or nothing for a pasted code
    given_name: Annotated[str, Mend(clean_name)] = ""
    merged_into: int = 0  # the number of a version in the row to which the teacher has added this one
    is_apart: bool = False  # whether the teacher has taken it out of its row
    is_removed: bool = False
    preferred_to: list[int] = field(default_factory=list)  # the versions over which the teacher chose it
    marks: PupilMarks = field(default_factory=PupilMarks)

    @property
    def folder(self) -> str:
        """The folder of its file, which a school's platform names after the sender, or Moodle's prefix."""
        prefix = _FROM_MOODLE.search(self.source)
        return prefix[0].removeprefix("/") if prefix else self.source.rpartition("/")[0]

    @property
    def sender(self) -> str:
        """Who has handed it in, if Moodle says so."""
        prefix = _FROM_MOODLE.search(self.source)
        return prefix["name"] if prefix else ""

    @cached_property
    def fingerprint(self) -> str:
        """A text that is the same for copies of one hand-in."""
        return json.dumps(self.answers.data() | {"assignment": None}, sort_keys=True)

    def is_copy_of(self, other: "Version") -> bool:
        """Whether this is the same hand-in once more. One without a name may be told by its place."""
        if self.fingerprint != other.fingerprint:
            return False
        if self.answers.name:
            return True
        return self.folder == other.folder if self.answers.work.pupil else self.source == other.source

    @cached_property
    def contents(self) -> Contents:
        """What it holds."""
        return contents_of(self.answers.work)

    @cached_property
    def _as_short_code(self) -> Contents:
        """What a code of format 2 would hold of it: of answers in words, only that they were given."""
        work = self.answers.work
        exercises = set(filter(work.is_in_words, work.tasks))
        in_words = exercises.union(filter(work.is_in_words, work.steps))
        given = self.answers.left_out | {task for task in exercises if work.field_text(task).strip()}
        typed = {task: text for task, text in work.typed.items() if task not in in_words}
        short = replace(
            work,
            attempts={task: texts for task, texts in work.attempts.items() if task not in in_words},
            typed=typed | dict.fromkeys(given, ""),
        )
        return contents_of(short)

    def supersedes(self, other: "Version") -> bool:
        """Whether this one is later than the other, or the same."""
        if self.answers.left_out or other.answers.left_out:
            return self._as_short_code.supersedes(other._as_short_code)
        return self.contents.supersedes(other.contents)

    def is_later_than(self, other: "Version") -> bool:
        """Whether this one is known to be the later of the two."""
        return self.supersedes(other) and not other.supersedes(self)


def in_order(versions: Sequence[Version]) -> list[Version]:
    """Each version before those that are later. The order in which they were read plays no part."""

    def extent(version: Version) -> tuple[object, ...]:
        steps, entries, _checked, edits = version.contents
        return sum(edits.values()), len(steps), len(entries), version.fingerprint, version.source

    ordered: list[Version] = []
    for version in sorted(versions, key=extent):
        later = (place for place, other in enumerate(ordered) if other.is_later_than(version))
        ordered.insert(next(later, len(ordered)), version)
    return ordered


def latest(ordered: Sequence[Version]) -> list[Version]:
    """The versions that no other supersedes: one, unless it cannot be told which is the later."""
    found: list[Version] = []
    for version in ordered:
        found = [*(other for other in found if not version.supersedes(other)), version]
    return found


def counting(ordered: Sequence[Version]) -> list[Version]:
    """The latest versions, but for those that the teacher has passed over, and all that those supersede."""
    numbers = {number for version in ordered for number in version.preferred_to}
    passed_over = [version for version in ordered if version.number in numbers]
    candidates = [
        version
        for version in ordered
        if version.preferred_to or not any(other.supersedes(version) for other in passed_over)
    ]
    return latest(candidates)


def completed(version: Version, ordered: Sequence[Version]) -> Answers:
    """Its answers. A code of format 2 has none in words, and gets those of the last file before it."""
    answers = version.answers
    before = filter(version.supersedes, ordered[: ordered.index(version)])
    files = latest([each for each in before if not each.answers.left_out])
    if len(files) != 1 or answers.work.edits:
        return answers
    old, new = files[0].answers.work, answers.work
    steps = {step for step in old.steps if old.is_in_words(step) and not new.field_text(step)}
    found = {task for task in answers.left_out | steps if old.field_text(task)}
    work = replace(
        new,
        attempts=new.attempts | {task: texts for task, texts in old.attempts.items() if task in found},
        typed=new.typed | {task: text for task, text in old.typed.items() if task in found},
        uncounted=new.uncounted | (old.uncounted & found),
    )
    return answers if work == new else answers._replace(work=work, left_out=answers.left_out - found)
