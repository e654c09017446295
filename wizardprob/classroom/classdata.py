"""The throws of a class: read from the groups' files or called out as totals, and pooled."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from wizardprob.classroom.data.options import settled, unsettled
from wizardprob.classroom.data.overlap import overlaps
from wizardprob.classroom.data.proposal import Proposal, propose, read_tables
from wizardprob.classroom.data.sheets import MAX_BYTES
from wizardprob.classroom.data.sources import Source, size_in_words
from wizardprob.classroom.data.table import DataTable
from wizardprob.faces import FACES, Face
from wizardprob.rules import PLAIN
from wizardprob.support.files import read_start
from wizardprob.support.language import InputError, _

__all__ = ["ClassData", "Source", "parse_class_data", "read_class_data"]


@dataclass(frozen=True)
class ClassData:
    """Pooled throws, with notes on what was left out. `a + b` pools two."""

    sources: tuple[Source, ...] = ()
    notes: tuple[str, ...] = ()
    counted: tuple[str, ...] = ()  # for each table, its rows and columns that were counted

    def __add__(self, other: "ClassData") -> "ClassData":
        sources, known = self.sources + other.sources, self.notes + other.notes
        warnings = (f"{overlap.warning} {_('All of them are counted.')}" for overlap in overlaps(sources))
        notes = known + tuple(warning for warning in warnings if warning not in known)
        return ClassData(sources, notes, self.counted + other.counted)

    @property
    def counts(self) -> dict[Face, int]:
        """How often each face fell."""
        return {
            face: sum(source.counts[index] for source in self.sources) for index, face in enumerate(FACES)
        }

    @property
    def dice(self) -> int:
        """The number of dice that were counted."""
        return sum(self.counts.values())

    @property
    def throws(self) -> int:
        """The number of throws of all the dice."""
        return self.dice // PLAIN.dice

    @property
    def size(self) -> str:
        """The size of the sample in words."""
        return size_in_words(self.dice)

    def per_throw(self, face: str) -> list[int]:
        """How many single throws showed the face 0, 1, 2, … times."""
        seen = [0] * (PLAIN.dice + 1)
        for source in self.sources:
            for dice, times in source.throws.items():
                seen[dice[face]] += times
        return seen


def read_class_data(
    *paths: str | os.PathLike[str], count: Sequence[str] = (), skip: Sequence[str] = ()
) -> ClassData:
    """The pooled throws in CSV, xlsx or zip files.

    If anything is in doubt, nothing is counted, and the error names the place to give as `count` or `skip`.
    """
    return _without_doubt(
        [read_tables(read_start(path, MAX_BYTES), str(path)) for path in paths], count, skip
    )


def parse_class_data(
    content: bytes | str, name: str = "", *, count: Sequence[str] = (), skip: Sequence[str] = ()
) -> ClassData:
    """The throws in a file's content or in pasted text.

    >>> data = parse_class_data("Gruppe;Narr;Wizard;Blau;Grün;Gelb;Rot\\nA;1;;2,0;1;;3\\nB;9", skip=["3"])
    >>> data.throws, data.counts["red"], data.counts["wizard"]
    (1, 3, 0)
    """
    return _without_doubt([read_tables(content, name)], count, skip)


def _without_doubt(files: list[list[DataTable]], count: Sequence[str], skip: Sequence[str]) -> ClassData:
    for tick, places in ((True, count), (False, skip)):
        for place in [places] if isinstance(places, str) else dict.fromkeys(map(str, places)):
            files = settled(files, place, tick)
    proposed = propose(files)
    everything = [proposal for file in proposed for proposal in file]
    if question := unsettled(everything):
        raise InputError(question)
    for file in proposed:
        if not any(proposal.sources or proposal.table.decided for proposal in file):
            raise nothing_in(file)
    data = pooled(everything)
    if everything and not data.sources:
        raise InputError(_("Nothing is left to count."))
    return ClassData() + data


def nothing_in(file: Sequence[Proposal]) -> InputError:
    """The refusal of a file without throws, with what was left out of its first table."""
    notes = " ".join(file[0].notes())
    return InputError(f"{file[0].table.file}: {_('There are no throws below the header.')} {notes}".strip())


def pooled(proposals: Sequence[Proposal]) -> ClassData:
    """What is ticked, with notes on the rest."""
    return ClassData(
        tuple(source for proposal in proposals for source in proposal.sources),
        tuple(f"{proposal.table.name}: {note}" for proposal in proposals for note in proposal.notes()),
        tuple(f"{proposal.table.name}: {proposal.listing()}" for proposal in proposals if proposal.sources),
    )
