"""The proposal of roles where a cell holds one die's result: a column for each die of a throw, or a list."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from wizardprob.classroom.data import words
from wizardprob.classroom.data.headers import numbered
from wizardprob.classroom.data.sheets import HEADER_WITHIN, LOOK_AHEAD, Row, Spreadsheet, cell_at, width_of
from wizardprob.classroom.data.table import DataTable, Use, from_row
from wizardprob.classroom.data.words import face_in, face_in_phrase, is_blank, result_in, says, words_in
from wizardprob.faces import FACES
from wizardprob.rules import PLAIN


class _Column(NamedTuple):
    place: int
    head: str
    cells: list[str]

    @property
    def holds_results(self) -> bool:
        filled = [cell for cell in self.cells if not is_blank(cell)]
        return 2 * sum(bool(result_in(cell)) or words.is_formula(cell) for cell in filled) > len(filled)

    @property
    def names_faces(self) -> bool:
        return sum(bool(face_in(cell)) for cell in self.cells) > 1

    @property
    def lists_the_faces(self) -> bool:
        """Whether it has each face once, as the side of a frequency table has."""
        read = result_in if says([self.head], words.RESULT) else face_in_phrase
        return sorted(filter(None, map(read, self.cells))) == sorted(FACES)

    @property
    def says_how_often(self) -> bool:
        return says([self.head], words.COUNT) and not says([self.head], words.ASIDE)

    @property
    def numbers(self) -> list[float]:
        return [number for number in map(words.number_in, self.cells) if number is not None]

    @property
    def only_numbers_the_rows(self) -> bool:
        """Whether its numbers stay, rise by one, or begin again after the highest."""
        numbers = self.numbers
        jumps = {(one, other) for one, other in pairwise(numbers) if other - one not in (0, 1)}
        return len(numbers) > 1 and jumps <= {(max(numbers), min(numbers))}

    @property
    def may_number_throws(self) -> bool:
        is_bare = not self.head.split()[1:] and not says([self.head], words.RESULT)
        return is_bare and self.only_numbers_the_rows

    @property
    def holds_other_figures(self) -> bool:
        """Whether it has numbers that neither its head nor their order explains."""
        numbers = self.numbers
        is_rising = len(numbers) > len(FACES) and numbers == sorted(numbers)
        is_explained = is_rising or self.only_numbers_the_rows or says([self.head], words.ASIDE | words.TOTAL)
        return 2 * len(numbers) > len(self.cells) and not is_explained


def _columns(heads: Sequence[str], rows: Sequence[Row]) -> list[_Column]:
    places = range(max(len(heads), width_of(rows)))
    return [_Column(n, cell_at(heads, n), [cell_at(cells, n) for _line, cells in rows]) for n in places]


def by_results(sheet: Spreadsheet) -> list[DataTable]:
    """The table, if there are columns of results."""
    if _numbered_dice([cell_at(cells, 0) for _line, cells in sheet.rows[:HEADER_WITHIN]], turned=True):
        return []  # The dice stand down the side.
    start, places, is_sure = _by_their_heads(sheet) or _by_their_cells(sheet)
    if not places:
        return []
    rows = [row for row in sheet.rows[start : start + HEADER_WITHIN] if result_in(cell_at(row[1], places[0]))]
    columns = _columns(sheet.rows[start - 1][1] if start else (), rows)
    roles = dict.fromkeys(places, Use.DIE)
    others = [column for column in columns if column.place not in roles]
    if len(places) == 1:
        return _as_list(sheet, start, columns[places[0]], others, is_sure) if rows else []
    has_figures = len(places) != PLAIN.dice and any(column.holds_other_figures for column in others)
    return [from_row(sheet, start, roles, is_sure and not has_figures)]


def _as_list(
    sheet: Spreadsheet, start: int, column: _Column, others: list[_Column], is_sure: bool
) -> list[DataTable]:
    """A row is one die, unless another column says how often its face fell."""
    faces = list(map(result_in, column.cells))
    if len(faces) == len(set(faces)) == len(FACES):
        return []  # This is a frequency table, and is read with the faces down the side.
    sixes = [faces[index : index + len(FACES)] for index in range(0, len(faces), len(FACES))]
    goes_round = all(len(set(six)) == len(six) for six in sixes)
    others = [other for other in others if list(map(result_in, other.cells)) != faces]  # as name and as pips
    counts = [other for other in others if goes_round and other.says_how_often]
    counts += [other for other in others if other.holds_other_figures and other not in counts]
    if not counts or not (goes_round or any(other.says_how_often for other in counts)):
        is_plain = is_sure and not counts and not (goes_round and others)
        return [from_row(sheet, start, {column.place: Use.DIE}, is_plain)]
    roles = {column.place: Use.FACE, counts[0].place: Use.COUNT}
    return [from_row(sheet, start, roles, is_sure and goes_round and len(counts) == 1)]


def _by_their_heads(sheet: Spreadsheet) -> tuple[int, list[int], bool] | None:
    """The index of the first row, the columns, and whether those are sure, if a header speaks of dice."""
    for start, (_line, heads) in enumerate(sheet.rows[:HEADER_WITHIN], 1):
        places = _numbered_dice(heads, sheet.turned)
        if not places and not any(map(_speaks_of_a_result, heads)):
            continue
        columns = _columns(heads, sheet.rows[start : start + LOOK_AHEAD])
        if 2 * sum(columns[place].holds_results for place in places) > len(places):
            side = _columns(heads, sheet.rows[start : start + len(FACES)])[: places[0]]
            is_turned = any(column.lists_the_faces for column in side)
            return start, [] if is_turned else places, True
        dice = [column for column in columns if _speaks_of_a_result(column.head) and column.holds_results]
        dice = [column for column in dice if len(columns) == 1 or not column.may_number_throws]
        dice = [column for column in dice if column.names_faces] or dice
        dice = [column for column in dice if not column.lists_the_faces] or dice[:1]
        if dice:
            are_alike = len({words_in(column.head) for column in dice}) == 1
            return start, [column.place for column in dice], are_alike or len(dice) == PLAIN.dice
    return None


def _speaks_of_a_result(head: str) -> bool:
    is_one_letter = len("".join(words_in(head))) == 1
    is_aside = says([head], words.STATISTIC | words.TOTAL | words.GROUP | words.COUNT - words.RESULT)
    return says([head], words.DIE | words.THROW | words.RESULT) and not is_one_letter and not is_aside


def _numbered_dice(heads: Sequence[str], turned: bool) -> list[int]:
    """The columns "die 1", "die 2" and so on. Down the side, "throw 1" and a bare 1 only number throws."""
    places: list[int] = []
    for stem, columns in numbered(heads):
        is_across = says([stem], words.THROW) or (not stem and len(columns) == PLAIN.dice)
        counts_up = len(columns) > 1 and list(columns) == list(range(1, len(columns) + 1))
        are_dice = says([stem], words.DIE) or (is_across and not turned)
        if counts_up and are_dice and not says([stem], words.ASIDE):
            places += columns.values()
    return sorted(set(places))


def _by_their_cells(sheet: Spreadsheet) -> tuple[int, list[int], bool]:
    """Likewise from the cells alone. Numbers are surely pips only in a sheet that holds nothing else."""
    top = [] if sheet.turned else sheet.rows[:HEADER_WITHIN]
    columns = _columns((), top)
    dice = [column for column in columns if column.holds_results]
    named = [column for column in dice if column.names_faces or (len(top) == 1 and face_in(column.cells[0]))]
    if len(top) >= len(FACES) and len(columns) > 1:
        dice = [column for column in dice if not column.only_numbers_the_rows]
    dice = named or dice
    read = face_in if named else result_in
    start = next((n for n in range(len(top)) if any(read(column.cells[n]) for column in dice)), None)
    if start is None or sorted(filter(None, map(face_in, top[start][1]))) == sorted(FACES):
        return 0, [], False  # Such a row is a header.
    places = [column.place for column in dice]
    if named:
        return start, places, start == 0 or len(dice) in (1, PLAIN.dice)
    pips = [cell for column in dice for cell in column.cells if not is_blank(cell)]
    only_pips = all(words.number_in(cell) in words.PIPS for cell in pips)
    only_numbering = all(column.holds_results or column.only_numbers_the_rows for column in columns)
    return start, places, only_pips and only_numbering and len(FACES) not in (len(dice), len(columns))
