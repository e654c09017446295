"""The assignments on a teacher's device, and the one that she is working on."""

from contextlib import suppress
from dataclasses import replace

from wizardprob.classroom.assignments.assignment import Assignment
from wizardprob.classroom.assignments.saving import FORMAT, KIND
from wizardprob.state.store import Entry, Store
from wizardprob.support.language import InputError

_MOST_UNDOS = 30


class Desk:
    """Every change is saved at once. What was handed out is never changed: the work goes on in a copy."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.take_up(None)

    def take_up(self, entry: Entry | None) -> None:
        """Go on with an assignment that the device keeps, or with none."""
        self.assignment = FORMAT.read(entry.data) if entry else None
        self.slot = self.store.slot(KIND, entry)
        self.earlier: list[Assignment] = []  # what `undo` goes back to

    @property
    def entry(self) -> Entry | None:
        """That of the open assignment."""
        return self.store.get(KIND, self.slot.id)

    def kept(self) -> list[tuple[Entry, Assignment]]:
        """All that can be read, newest first."""
        found = []
        for entry in self.store.entries(KIND):
            with suppress(InputError):
                found.append((entry, FORMAT.read(entry.data)))
        return found

    def seen(self, *, by_exam: bool) -> set[str]:
        """What a test must not ask, since a sheet on this device does; or the other way round."""
        others = [other for _entry, other in self.kept() if other.is_exam != by_exam]
        return {question for other in others for question in other.questions}

    def begin(self, assignment: Assignment) -> None:
        """Keep it beside the others and open it. If the device has it already, that one is opened."""
        for entry, other in self.kept():
            if replace(other, is_handed_out=assignment.is_handed_out) == assignment:
                self.take_up(entry)
                return
        self.take_up(None)
        self._save(assignment)

    def change(self, changed: Assignment) -> Assignment | None:
        """Returns the assignment as it was handed out, if that had to stay behind."""
        before = self.assignment
        if changed == before:
            return None
        self.earlier = [*self.earlier, before][-_MOST_UNDOS:] if before else []
        return self._go_on_with(changed)

    def undo(self) -> Assignment | None:
        """Take the last change back. Returns as `change` does."""
        if not self.earlier:
            return None
        *earlier, last = self.earlier
        if last.is_handed_out and self.assignment and last.items != self.assignment.items:
            self._return_to(last)
            return None
        self.earlier = earlier
        return self._go_on_with(last)

    def note_handed_out(self) -> None:
        """Remember that pupils may have it as it is now."""
        if self.assignment and not self.assignment.is_handed_out:
            self._save(replace(self.assignment, is_handed_out=True))

    def _return_to(self, handed_out: Assignment) -> None:
        """The copy is deleted, unless it was handed out too."""
        if self.entry and self.assignment and not self.assignment.is_handed_out:
            self.store.delete(self.entry)
        self.begin(handed_out)

    def _go_on_with(self, changed: Assignment) -> Assignment | None:
        before = self.assignment
        if not (before and before.is_handed_out):
            self._save(replace(changed, is_handed_out=False))
        elif changed.items == before.items:
            self._save(replace(changed, is_handed_out=True))
        else:
            self.slot = self.store.slot(KIND)
            self._save(replace(changed, is_handed_out=False))
            return before
        return None

    def _save(self, assignment: Assignment) -> None:
        self.slot.save(assignment.heading, FORMAT.write(assignment))
        self.assignment = assignment
