"""What has been collected for one class: called totals, uploaded tables, and those still to be checked."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Annotated, Any

from wizardprob.classroom.classdata import ClassData, nothing_in, pooled
from wizardprob.classroom.data.grid import BLANK, MAX_GROUPS, call, group_name
from wizardprob.classroom.data.overlap import Overlap, overlaps
from wizardprob.classroom.data.proposal import Proposal, propose
from wizardprob.classroom.data.sheets import MAX_WORKBOOK_CELLS, too_many_cells
from wizardprob.classroom.data.sources import MAX_SOURCES, Source
from wizardprob.classroom.data.table import DataTable
from wizardprob.faces import FACES
from wizardprob.support.direction import without_controls
from wizardprob.support.language import N_, InputError, _, current_language, ngettext
from wizardprob.support.records import Check, Format, Within

MAX_FILES = 40
LONGEST_NAME = 40
FIRST_GROUPS = 8
_LONGEST_CELL = 20
_MOST_TO_UNDO = 5
_MOST_NOTES = 10
_Cells = Annotated[tuple[str, ...], Within(len(FACES), len(FACES))]


def _is_whole(table: DataTable) -> bool:
    widths = {len(table.columns), len(table.heads), *(len(cells) for _line, cells in table.rows)}
    return widths == {len(table.roles)} and bool(table.titles)


@dataclass(frozen=True)
class ListedSource:
    """A source with the key by which it is removed. A group's item has the cells that were typed."""

    key: str
    source: Source
    file: int | None = None  # the number of the upload that it came with
    cells: Annotated[tuple[str, ...], Check(lambda cells: len(cells) in (0, len(FACES)))] = ()


@dataclass
class ClassThrows:
    """One class. `notes` say, for each upload, what was left out of it.

    `waiting` has the tables of each upload until it is accepted and nothing in it is in doubt any more.
    `held` are the rows of the grid that seemed to be in an upload when they were typed.
    """

    name: str = ""
    grid: Annotated[list[_Cells], Within(1, MAX_GROUPS)] = field(
        default_factory=lambda: [BLANK] * FIRST_GROUPS
    )
    uploaded: list[ListedSource] = field(default_factory=list)
    notes: dict[int, tuple[str, ...]] = field(default_factory=dict)
    removed: list[ListedSource] = field(default_factory=list)
    last_number: int = 0
    waiting: dict[int, list[Annotated[DataTable, Check(_is_whole)]]] = field(default_factory=dict)
    held: set[int] = field(default_factory=set)
    _proposed: tuple[object, dict[int, list[Proposal]]] | None = field(
        default=None, compare=False, init=False
    )

    @property
    def is_empty(self) -> bool:
        """Whether nothing has been entered."""
        return not (self.name or self.uploaded or self.removed or self.waiting or any(map(any, self.grid)))

    @property
    def items(self) -> list[ListedSource]:
        """All sources: the groups that have called, then the tables."""
        calls = ((index, cells, call(cells).counts) for index, cells in enumerate(self.grid))
        groups = [
            ListedSource(f"group {index}", Source(group_name(index), counts), cells=cells)
            for index, cells, counts in calls
            if counts
        ]
        return groups + self.uploaded

    @property
    def files(self) -> list[int]:
        """The numbers of the uploads of which something is counted."""
        return list(dict.fromkeys(item.file for item in self.uploaded if item.file is not None))

    @property
    def counted(self) -> list[ListedSource]:
        """All sources but the groups that wait for a decision."""
        waiting = self.repeats() if self.held else {}
        return [item for item in self.items if item.key not in waiting]

    def repeats(self) -> dict[str, Overlap]:
        """The groups that are held back, by their keys, each with what it seems to repeat."""
        items = self.items
        found: dict[str, Overlap] = {}
        for overlap in overlaps([item.source for item in items]) if self.uploaded else ():
            involved = [items[index] for index in (overlap.index, *overlap.others)]
            if not all(item.cells for item in involved):
                found |= {
                    item.key: overlap for item in involved if item.cells and _number_of(item) in self.held
                }
        return found

    def pooled(self) -> ClassData:
        """All that is counted, with the notes on the tables."""
        notes = tuple(note for file in self.files for note in self.notes.get(file, ()))
        return ClassData(tuple(item.source for item in self.counted), notes)

    def problems(self) -> list[str]:
        """What is wrong with rows of the grid."""
        found = (call(cells).problem for cells in self.grid)
        return [f"{group_name(index)}: {problem}" for index, problem in enumerate(found) if problem]

    def rename(self, name: str) -> None:
        self.name = " ".join(without_controls(name).split())[:LONGEST_NAME]

    def enter(self, index: int, cells: Sequence[str]) -> None:
        """Take what stands in a row of the grid."""
        typed = tuple(cell[:_LONGEST_CELL] for cell in cells)
        if typed != self.grid[index]:
            self.grid[index] = typed
            self.held.add(index)
            if f"group {index}" not in self.repeats():
                self.held.remove(index)

    def release(self, key: str) -> None:
        """Count a group that was held back."""
        self.held -= {_number_of(item) for item in self.items if item.key == key}

    def add_group(self) -> None:
        if len(self.grid) < MAX_GROUPS:
            self.grid.append(BLANK)

    def add_file(self, tables: list[DataTable]) -> int:
        """Take the tables of a file or a pasted text, to be checked. Returns the number of the upload."""
        everything = [*tables, *(table for waiting in self.waiting.values() for table in waiting)]
        if len({*self.files, *self.waiting}) >= MAX_FILES or len(everything) > MAX_SOURCES:
            raise too_many_files()
        if sum(len(table.rows) * len(table.roles) for table in everything) > MAX_WORKBOOK_CELLS:
            raise InputError(f"{tables[0].file}: {too_many_cells(MAX_WORKBOOK_CELLS)}")
        if not any(table.rows for table in tables):
            raise nothing_in(propose([tables])[0])
        file = self._next_number()
        self.waiting[file] = tables
        return file

    def proposals(self) -> dict[int, list[Proposal]]:
        """What is proposed for the tables that wait."""
        counted = [item.source for item in self.counted if item.file not in self.waiting]
        given = current_language(), counted, {file: list(tables) for file, tables in self.waiting.items()}
        if self._proposed is None or self._proposed[0] != given:
            proposed = propose(list(self.waiting.values()), counted) if self.waiting else []
            self._proposed = given, dict(zip(self.waiting, proposed, strict=True))
        return self._proposed[1]

    def change(self, file: int, index: int, table: DataTable) -> None:
        """Give a table other ticks or roles. If its upload is accepted already, that counts at once."""
        self.waiting[file][index] = table
        if file in self.files:
            self.accept([file])

    def accept(self, files: Sequence[int]) -> None:
        """Count what is ticked in these uploads. One with doubts stays open, to be decided later."""
        proposed = {file: proposals for file, proposals in self.proposals().items() if file in files}
        others = [item for item in self.uploaded if item.file not in proposed]
        if len(others) + sum(len(pooled(proposals).sources) for proposals in proposed.values()) > MAX_SOURCES:
            raise too_many_files(len(proposed))
        self.uploaded = others
        for file, proposals in proposed.items():
            data = pooled(proposals)
            self.notes[file] = data.notes
            for source in data.sources:
                named = replace(source, name=self._free_name(source.name))
                self.uploaded.append(ListedSource(f"table {self._next_number()}", named, file))
            if not any(proposal.has_doubts for proposal in proposals):
                del self.waiting[file]

    def discard(self) -> None:
        """Drop the tables that wait. Where some of an upload is counted, a note says what is not."""
        for file, proposals in self.proposals().items():
            doubts = (f"{each.table.name}: {text}" for each in proposals for text, _lines in each.texts(True))
            notes = tuple(f"{text} {_('That is left out.')}" for text in islice(doubts, _MOST_NOTES))
            self.notes[file] = self.notes.get(file, ()) + notes
        self.waiting = {}

    def remove(self, key: str) -> None:
        """Stop counting a source. The last few can be put back."""
        for item in self.items:
            if item.key == key:
                if item.cells:
                    self.grid[_number_of(item)] = BLANK
                    item = replace(item, key=f"{item.key} {self._next_number()}")
                self.uploaded = [other for other in self.uploaded if other.key != key]
                self.removed = [*self.removed, item][-_MOST_TO_UNDO:]
                self.waiting = {file: tables for file, tables in self.waiting.items() if file != item.file}

    def put_back(self, key: str) -> None:
        """Count a removed source again. A group whose row is taken gets another."""
        for item in self.removed:
            if item.key == key:
                if item.cells:
                    self.grid[self._free_row(_number_of(item))] = item.cells
                else:
                    self.uploaded = sorted([*self.uploaded, item], key=_number_of)
                self.removed = [other for other in self.removed if other.key != key]

    def _next_number(self) -> int:
        self.last_number += 1
        return self.last_number

    def _free_name(self, name: str) -> str:
        taken = {item.source.name for item in self.uploaded}
        names = (name, *(f"{name} ({number})" for number in range(2, len(taken) + 2)))
        return next(name for name in names if name not in taken)

    def _free_row(self, wanted: int) -> int:
        if BLANK not in self.grid:
            self.add_group()
        if BLANK not in self.grid:
            raise InputError(_("The grid is full. Remove another group first."))
        return wanted if self.grid[wanted : wanted + 1] == [BLANK] else self.grid.index(BLANK)


def too_many_files(left_out: int = 1) -> InputError:
    """The one refusal for all files past the limit."""
    return InputError(
        ngettext(
            "At most {files} files with {tables} tables can be pooled here. {n} file was not added.",
            "At most {files} files with {tables} tables can be pooled here. {n} files were not added.",
            left_out,
            files=MAX_FILES,
            tables=MAX_SOURCES,
        )
    )


def _number_of(item: ListedSource) -> int:
    """A group's row in the grid, or a table's place in the order of uploading."""
    return int(item.key.split()[1])


def _from_format_2(data: dict[str, Any]) -> dict[str, Any]:
    """There an item has its source's fields beside its own."""

    def nested(item: dict[str, Any]) -> dict[str, Any]:
        own = {name: value for name, value in item.items() if name in ("key", "file", "cells")}
        source = {name: value for name, value in item.items() if name not in own}
        return own | {"source": source | {"order": item["order"].split()}}

    items = {name: list(map(nested, data[name])) for name in ("uploaded", "removed")}
    return data | items | {"notes": [[int(file), notes] for file, notes in data["notes"].items()]}


_DAMAGED = N_("This class's data is damaged and cannot be opened.")
_CLASS = Format(ClassThrows, 3, {2: _from_format_2}, _DAMAGED, unnumbered=2)


def write_class(throws: ClassThrows) -> object:
    """The class as JSON data, without the notes on files that are gone."""
    files = {item.file for item in (*throws.uploaded, *throws.removed)}
    notes = {file: notes for file, notes in throws.notes.items() if file in files}
    return _CLASS.write(replace(throws, notes=notes))


def read_class(data: object) -> ClassThrows:
    """The class in data of any format. Format 1 is a bare grid."""
    return _CLASS.read({"format": 3, "grid": data} if isinstance(data, list) else data)
