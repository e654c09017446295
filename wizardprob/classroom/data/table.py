"""A table as it was read, with a role for each column and a tick for each row, and what that counts."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from itertools import accumulate, cycle, groupby
from statistics import median_low
from typing import Annotated, NamedTuple

from wizardprob.classroom.data.sheets import (
    LOOK_AHEAD,
    MAX_BYTES,
    Row,
    Spreadsheet,
    cell_at,
    column_letters,
    width_of,
)
from wizardprob.classroom.data.sources import MAX_SOURCES, Source, source_of, total_of
from wizardprob.classroom.data.words import count_in, face_in_phrase, is_blank, label, result_in
from wizardprob.dice import Counts
from wizardprob.faces import FACES, Face
from wizardprob.rules import PLAIN
from wizardprob.support.codes import IN_FILES, pack, unpack
from wizardprob.support.direction import without_controls
from wizardprob.support.language import _
from wizardprob.support.records import UNSAVED, StoredAs, Within, read

WHOLE = 0  # in place of a line: the table as a whole
_MOST_LISTED = 12
_MOST_GROUPS = 60
_LONGEST_NAME = 80
_MOST_NAME_COLUMNS = 8


class Use(StrEnum):
    """What a column is for, unless it counts one face."""

    DIE = "die"  # each cell is the result of one die
    FACE = "face"  # each cell names a face, and the matching COUNT column says how often it fell
    COUNT = "count"
    NAME = "name"  # of the throw or the group
    NOTHING = "nothing"

    @property
    def label(self) -> str:
        """The role in words."""
        return {
            Use.DIE: _("one die"),
            Use.FACE: _("which face"),
            Use.COUNT: _("how often"),
            Use.NAME: _("name only"),
            Use.NOTHING: _("not used"),
        }[self]


Role = Face | Use
ROLES: tuple[Role, ...] = (*FACES, *Use)


class ReadRow(NamedTuple):
    """A row, as the roles read it. If a cell makes no sense, that is `unread` and nothing counts."""

    line: int
    names: tuple[str, ...]
    values: tuple[str, ...]  # the cells that are counted
    counts: Counts
    unread: int | None

    @property
    def dice(self) -> int:
        return sum(self.counts)

    @property
    def is_throw(self) -> bool:
        return sum(self.counts) == PLAIN.dice

    @property
    def is_numbered(self) -> bool:
        return any(char.isdecimal() for name in self.names for char in name)


_Place = Annotated[int, Within(0, MAX_BYTES)]


@lru_cache(maxsize=4)
def _packed(rows: tuple[Row, ...]) -> str:
    """A table that is being checked is stored at each tick, and may be large."""
    return pack(json.dumps(rows, separators=(",", ":")), IN_FILES)


def _unpacked(code: str) -> tuple[Row, ...]:
    return read(tuple[tuple[_Place, Sequence[str]], ...], json.loads(unpack(code, IN_FILES, 6 * MAX_BYTES)))


@dataclass(frozen=True)
class DataTable:
    """A part of a sheet. If it is `turned`, its rows are the sheet's columns."""

    file: str
    part: str  # the worksheet, and the table's first cell if there are several; empty if it is the only one
    columns: tuple[_Place, ...]  # where each column stands in the sheet, from 1
    header: _Place  # the line of the heads, or 0
    heads: tuple[str, ...]
    rows: Annotated[tuple[Row, ...], StoredAs(str, _unpacked, _packed)]
    roles: tuple[Role, ...]
    titles: tuple[str, ...] = ()  # the worksheet's name, and the words above the table and in its corner
    turned: bool = False
    is_sure: bool = True  # whether the roles follow from the file beyond doubt
    hidden: frozenset[int] = frozenset()
    ragged: frozenset[int] = frozenset()  # the lines whose cells may have slipped into other columns
    decided: Mapping[int, bool] = field(default_factory=dict)  # the ticks that a person has set or cleared
    unticked: Annotated[frozenset[int], UNSAVED] = frozenset()

    @property
    def name(self) -> str:
        return f"{self.file} [{self.part}]" if self.part else self.file

    @cached_property
    def counted(self) -> list[int]:
        """The indices of the columns that are counted."""
        return [index for index, role in enumerate(self.roles) if role not in (Use.NAME, Use.NOTHING)]

    @property
    def is_list(self) -> bool:
        """Whether a row is about one face only."""
        return self.roles.count(Use.DIE) + self.roles.count(Use.FACE) == 1

    @property
    def doubled(self) -> list[int]:
        """The indices of the columns that count the same face as another."""
        return [n for n, role in enumerate(self.roles) if role in FACES and self.roles.count(role) > 1]

    @property
    def has_pips(self) -> bool:
        """Whether numbers stand for the faces."""
        heads = [self.heads[index] for index in self.counted if isinstance(self.roles[index], Face)]
        results = [index for index in self.counted if self.roles[index] in (Use.DIE, Use.FACE)]
        cells = heads + [cells[index] for _line, cells in self.rows[:LOOK_AHEAD] for index in results]
        return sum(bool(face_in_phrase(cell)) for cell in cells) < len(list(filter(str.strip, cells))) / 2

    def with_role(self, index: int, role: Role) -> "DataTable":
        """The table with another role for one column."""
        return replace(self, roles=(*self.roles[:index], role, *self.roles[index + 1 :]))

    def with_ticks(self, lines: Iterable[int], tick: bool) -> "DataTable":
        """The table with a person's decision on some rows, or on the `WHOLE`."""
        return replace(self, decided={**self.decided, **dict.fromkeys(lines, tick)})

    def line_name(self, line: int) -> str:
        """A row's number or, if it is a column of the sheet, its letter."""
        return column_letters(line) if self.turned else str(line)

    def column_name(self, index: int) -> str:
        """A column's letter or, if it is a row of the sheet, its number."""
        return str(self.columns[index]) if self.turned else column_letters(self.columns[index])

    def cell_name(self, line: int, index: int) -> str:
        """A cell as a spreadsheet names it, such as B6."""
        across, down = self.column_name(index), self.line_name(line)
        return down + across if self.turned else across + down

    def spans(self, lines: Sequence[int]) -> list[str]:
        """Some rows, with neighbours joined as in 2-7."""
        firsts = sorted({*lines} - {line + 1 for line in lines})
        lasts = sorted({*lines} - {line - 1 for line in lines})
        return ["-".join(map(self.line_name, sorted({*ends}))) for ends in zip(firsts, lasts, strict=True)]

    def place(self, *lines: int) -> str:
        """Some rows as a message names them."""
        names = listed(self.spans(lines))
        return _("column {letters}", letters=names) if self.turned else _("line {numbers}", numbers=names)

    def roles_in_words(self) -> str:
        """What the counted columns are taken for."""
        names = {index: self.column_name(index) for index in self.counted}
        if self.turned:  # A bare '2 = red' would pass for the pips that stand for red.
            names = {index: _("line {numbers}", numbers=name) for index, name in names.items()}
        return listed([f"{name} = {self.roles[index].label}" for index, name in names.items()])

    def entries(self) -> list[ReadRow]:
        """Every row, ticked or not."""
        names = [index for index, role in enumerate(self.roles) if role is Use.NAME]
        read, entries = cache(self._read), []
        for line, cells in self.rows:
            values = tuple([cells[index] for index in self.counted])
            entries.append(ReadRow(line, tuple([cells[index] for index in names]), values, *read(values)))
        return entries

    def _read(self, values: tuple[str, ...]) -> tuple[Counts, int | None]:
        cells = dict(zip(self.counted, values, strict=True))
        counts = dict.fromkeys(FACES, 0)
        naming = cycle(index for index in cells if self.roles[index] is Use.FACE)
        for index, cell in cells.items():
            role, times = self.roles[index], count_in(cell)
            if role is Use.FACE or (is_blank(cell) and role is not Use.COUNT):
                continue
            if role is Use.COUNT:
                named = next(naming, index)
                face = face_in_phrase(cells[named]) or result_in(cells[named]) if named != index else None
                if not face and not (is_blank(cell) and is_blank(cells[named])):
                    return (), named
            elif role is Use.DIE:
                face, times = self._g if label(cell) == "g" else result_in(cell), 1
            else:
                face = Face(role)
            if times is None or (times and not face):
                return (), index
            if face:
                counts[face] += times
        return tuple(counts.values()), None

    @cached_property
    def _g(self) -> Face | None:
        """Yellow is "gelb" in German. So a "g" is whichever of yellow and green has no other name here."""
        cells = {cells[index] for _line, cells in self.rows for index in self.counted}
        unnamed = {Face.YELLOW, Face.GREEN} - {result_in(cell) for cell in cells if label(cell) != "g"}
        return unnamed.pop() if len(unnamed) == 1 else None


def listed(names: Sequence[str]) -> str:
    """The first few names, with commas."""
    return ", ".join(names[:_MOST_LISTED]) + (", …" if names[_MOST_LISTED:] else "")


def one_line(name: str, longest: int) -> str:
    """A name from a file as it is safe to show. If it is too long, its end."""
    text = "".join(char if char.isprintable() else " " for char in without_controls(name[-longest:]))
    return " ".join(text.split())


def cut_out(
    sheet: Spreadsheet,
    header: Row,
    rows: Sequence[Row],
    roles: Mapping[int, Role],
    shown: Sequence[int],
    title: Sequence[str] = (),
) -> DataTable:
    """The table in some rows and columns of a sheet. What stands before the counted columns names a row."""
    header_line, heads = header
    first = min(roles, default=0)
    before = [column for column in shown if column < first]
    names = before[-_MOST_NAME_COLUMNS:] or [column for column in shown if column - 1 in roles][-1:]
    cut = ((line, tuple([cell_at(cells, column) for column in shown])) for line, cells in rows)
    return DataTable(
        file="",
        part="",
        columns=tuple(column + 1 for column in shown),
        header=header_line,
        heads=tuple(cell_at(heads, column) for column in shown),
        rows=tuple((line, cells) for line, cells in cut if not all(map(is_blank, cells))),
        roles=tuple(roles.get(column, Use.NAME if column in names else Use.NOTHING) for column in shown),
        titles=(sheet.name, *(cell_at(heads, column) for column in before), *title),
        turned=sheet.turned,
        hidden=sheet.hidden_rows | ({WHOLE} if sheet.hidden else set()),
        ragged=_too_long(heads, rows) if sheet.separator in (",", " ") else frozenset(),
    )


def _too_long(heads: Sequence[str], rows: Sequence[Row]) -> frozenset[int]:
    """The lines in which a comma or a space within a cell may have pushed the others to the right."""
    width = max(len(heads), median_low([len(cells) for _line, cells in rows] or [0]))
    return frozenset(line for line, cells in rows if heads and cell_at(cells, width).isdigit())


def from_row(sheet: Spreadsheet, start: int, roles: Mapping[int, Role], is_sure: bool = True) -> DataTable:
    """The table that begins with the row of this index. The row above it, if any, is its header."""
    header = sheet.rows[start - 1] if start else (0, ())
    shown = range(max(width_of(sheet.rows), max(roles, default=-1) + 1))
    return replace(cut_out(sheet, header, sheet.rows[start:], roles, shown), is_sure=is_sure)


def count(table: DataTable) -> list[Source]:
    """What the ticked rows add up to: one source, or one for each row if those are the totals of groups."""
    entries = [entry for entry in table.entries() if entry.line not in table.unticked and any(entry.counts)]
    throws = _throws_of_list(entries) if table.is_list else [e.counts for e in entries if e.is_throw]
    are_totals = not table.is_list and Use.DIE not in table.roles and 2 * len(throws) <= len(entries)
    if are_totals and 1 < len(entries) <= MAX_SOURCES:
        return [Source(f"{table.name}: {_name_of(entry, table)}", entry.counts) for entry in entries]
    single = source_of(table.name, throws, group_totals(entries))
    return [replace(single, counts=total_of(entry.counts for entry in entries))] if entries else []


def _name_of(entry: ReadRow, table: DataTable) -> str:
    return one_line(" ".join(entry.names), _LONGEST_NAME) or table.place(entry.line)


def _names_down(entries: Sequence[ReadRow]) -> Iterator[Iterator[tuple[str, ReadRow]]]:
    """For each column of names, the rows with their name in it. An empty name is that of the row above."""
    for names in zip(*(entry.names for entry in entries), strict=True):
        yield zip(accumulate(names, lambda above, name: name.strip() or above), entries, strict=True)


def _throws_of_list(entries: Sequence[ReadRow]) -> list[Counts]:
    """The throws, if a column of names says which dice fell together."""
    for named in _names_down(entries):
        runs = groupby(named, key=lambda pair: pair[0])
        totals = [total_of(entry.counts for _name, entry in run) for _name, run in runs]
        if 2 * sum(sum(total) == PLAIN.dice for total in totals) > len(totals):
            return [total for total in totals if sum(total) == PLAIN.dice]
    return []


def group_totals(entries: Sequence[ReadRow]) -> Iterator[Counts]:
    """The totals of the rows that share a name."""
    for named in _names_down(entries):
        groups = defaultdict(list)
        for name, entry in named:
            groups[name.casefold()].append(entry.counts)
            if len(groups) > _MOST_GROUPS:
                break
        else:
            yield from (total_of(rows) for rows in groups.values() if rows[1:])
