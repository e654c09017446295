"""Which of two versions of one pupil's work is the later one. No clock is asked, since any may be wrong."""

from collections import Counter
from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from wizardprob.classroom.lessons.trials import KEEP_MATCHES
from wizardprob.state.lesson.work import MOST_SITTINGS, Work, on_one_line
from wizardprob.support.language import _

Fact = tuple[object, ...]
_MOST_HINTS = 20  # that are compared, since a file may claim any number


class Contents(NamedTuple):
    """What a version holds, in a form that can be compared."""

    steps: frozenset[Fact]  # what cannot be undone, such as an attempt or an opened hint
    entries: frozenset[Fact]  # what a pupil can still change, such as a text that is not checked
    checked: frozenset[Fact]  # the attempts, as the entries that they once were
    edits: Mapping[str, int]

    def holds(self, other: "Contents") -> bool:
        """Whether nothing of the other version is missing in this one."""
        if other.steps == self.steps:
            return other.entries <= self.entries
        return other.steps < self.steps and other.entries <= self.entries | self.checked

    def comes_from(self, other: "Contents") -> bool:
        """Whether the pupil is known to have made this version by working on at the other."""
        if not other.edits:  # It has not been changed since format 2 or 1, which counted no changes.
            return other.steps <= self.steps if self.edits else other.steps < self.steps
        known = list(other.edits.items())
        if len(self.edits) >= MOST_SITTINGS:  # The oldest are forgotten.
            known = known[-1:]
        return self.edits != other.edits and all(self.edits.get(sitting, 0) >= n for sitting, n in known)

    def supersedes(self, other: "Contents") -> bool:
        """Whether this version may count in place of the other. If neither does, a person has to choose."""
        return self.comes_from(other) or (self.holds(other) and not other.comes_from(self))


def contents_of(work: Work) -> Contents:
    """What a version holds."""
    attempts = {(task, *each) for task, texts in work.attempts.items() for each in enumerate(texts)}
    # In format 2, each answer to a step took the place of the one before it.
    replaceable = {(task, 0, texts[0]) for task, texts in work.attempts.items() if task in work.uncounted}
    guesses = work.chosen | work.guesses
    steps: set[Fact] = {("attempt", *attempt) for attempt in attempts - replaceable}
    steps |= {("hint", task, n) for task, count in work.hints.items() for n in range(min(count, _MOST_HINTS))}
    steps |= {("looked up", task) for task in work.looked_up}
    steps |= {("shown", task) for task in work.shown}
    steps |= {("skipped", step) for step in work.skipped}
    steps |= {("drawn", task) for task in work.drawn}
    steps |= {("guessed", name) for name in guesses}
    steps |= {("opened", name) for name in work.opened}
    entries: set[Fact] = {("text", task, on_one_line(text)) for task, text in work.typed.items()}
    entries |= {("guess", name, value) for name, value in guesses.items()}
    entries |= {("made", name) for name in work.guesses}
    entries |= {("text", task, text) for task, _place, text in replaceable}
    entries |= {("checked", task) for task, _place, _text in replaceable}
    if work.policy != KEEP_MATCHES:
        entries.add(("policy", work.policy.moves))
    checked = frozenset(("text", task, text) for task, _place, text in attempts)
    return Contents(frozenset(steps), frozenset(entries), checked, work.edits)


class Arrival(Enum):
    """What becomes of work from a file on a device."""

    NEW = auto()  # The device has no version of it.
    SAME = auto()  # It has this one.
    EARLIER = auto()  # Its own has all this and more, and is opened.
    LATER = auto()  # The file was made from its own, or has all of it, and takes its place.
    BESIDE = auto()  # Each has something that the other lacks, so both are kept.

    @property
    def message(self) -> str:
        """What the pupil is told."""
        if self is Arrival.EARLIER:
            return _("This device has later work of yours, with all that is in the file. That is open now.")
        if self is Arrival.BESIDE:
            return _(
                "The answers from the file are open. This device has another version of them, "
                "which stays under 'Work on this device'."
            )
        return _("Your answers are back.")


def arrive(work: Work, held: Mapping[str, Work]) -> tuple[Arrival, str, Work]:
    """Take work from a file onto a device, which holds some by the ids of their entries. Nothing is lost.

    Returns what becomes of it, the id of the entry in which to go on, or '' for a new one, and the work.
    """
    loaded = contents_of(work)
    if not work.pupil:  # A file of format 1 does not say whose it is.
        same = [(Arrival.SAME, id, each) for id, each in held.items() if contents_of(each)[:2] == loaded[:2]]
        return same[0] if same else (Arrival.NEW, "", work)
    versions = {id: each for id, each in held.items() if each.pupil == work.pupil}
    contents = {id: contents_of(version) for id, version in versions.items()}
    ancestors = [id for id, own in contents.items() if own.edits and loaded.comes_from(own)]
    for id, own in contents.items():
        if own.holds(loaded) and id not in ancestors:
            _go_on_from(versions[id], work)
            return Arrival.SAME if loaded.holds(own) else Arrival.EARLIER, id, versions[id]
    for version in versions.values():  # An old file does not make a solution unseen.
        work.shown.update(work.to_find_out(filter(version.knew_solution, work.tasks + version.steps)))
    for id, own in contents.items():
        if id in ancestors or loaded.holds(own):
            _go_on_from(work, versions[id])
            return Arrival.LATER, id, work
    return Arrival.BESIDE if versions else Arrival.NEW, "", work


def _go_on_from(work: Work, other: Work) -> None:
    """What is made of this work from now on comes from the other version too."""
    work.edits = dict(Counter(other.edits) | Counter(work.edits))
