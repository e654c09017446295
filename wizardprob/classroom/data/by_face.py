"""The proposal of roles where the faces are counted: in a column each, or beside a quiz's questions."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from wizardprob.classroom.data import words
from wizardprob.classroom.data.headers import Columns, named_columns, pips_columns
from wizardprob.classroom.data.sheets import HEADER_WITHIN, LOOK_AHEAD, Row, Spreadsheet, cell_at, width_of
from wizardprob.classroom.data.sources import MAX_SOURCES
from wizardprob.classroom.data.table import DataTable, Use, cut_out, from_row
from wizardprob.classroom.data.words import count_in, face_in_phrase, says, words_in
from wizardprob.faces import FACES
from wizardprob.rules import PLAIN

_MOST_FACES = 4  # of the six
_VARIABLES = {("k",), ("x",), ("xi",), ("x", "i")}  # as schoolbooks head the results
_FindHeader = Callable[[Sequence[str], Sequence[Row]], list[Columns]]


@dataclass
class _Block:
    """A table in the making. `shown` are its columns, with those that count nothing."""

    header: Row
    faces: Columns
    shown: list[int]
    title: list[str]
    rows: list[Row] = field(default_factory=list)


def by_names(sheet: Spreadsheet) -> list[DataTable]:
    """A column for each face, below its name."""
    return _below_headers(sheet, named_columns)


def by_pips(sheet: Spreadsheet) -> list[DataTable]:
    """A column for each face, below its pips."""
    tables = _below_headers(sheet, lambda cells, _below: pips_columns(cells))
    return [replace(table, is_sure=_speaks_of_dice(table)) for table in tables]


def _speaks_of_dice(table: DataTable) -> bool:
    """Whether the numbers 1 to 6 are pips, and do not just number six groups or throws."""
    entries, corner = table.entries(), table.heads[: table.counted[0]]
    sizes = [entry.dice for entry in entries if entry.dice]
    are_whole_throws = 2 * sum(size % PLAIN.dice == 0 for size in sizes) > len(sizes)
    if sizes == [PLAIN.dice] or (sizes[1:] and (are_whole_throws or sizes[0] == sizes[1])):
        return True
    is_named = any(cell.strip().isalpha() and cell.strip()[1:] for cell in corner[-1:])
    if (
        is_named
        and len(sizes) == 1
        and all(says(entry.names, words.COUNT) for entry in entries if entry.dice)
    ):
        return says(corner, words.DIE | words.THROW | words.RESULT)  # It may count marks, or siblings.
    if not table.turned:
        may_be_results = all(count in words.PIPS for entry in entries for count in entry.counts)
        return not (may_be_results and sizes[1:] and says(corner, words.THROW))
    has_counts = any(says(entry.names, words.COUNT) for entry in entries) and not says(corner, words.GROUP)
    has_words = words_in(table.heads[table.counted[0]]) or says(table.heads, words.DIE | words.RESULT)
    return bool(has_counts or has_words or not corner or words_in(corner[-1]) in _VARIABLES)


def _below_headers(sheet: Spreadsheet, find: _FindHeader) -> list[DataTable]:
    """A table goes on until another header stands in its columns."""
    blocks: list[_Block] = []
    active: list[_Block] = []
    for index, (line, cells) in enumerate(sheet.rows):
        if (not blocks and index == HEADER_WITHIN) or len(blocks) > MAX_SOURCES:
            break
        may_be_header = not blocks or sum(map(bool, map(words_in, cells))) >= _MOST_FACES
        found = find(cells, sheet.rows[index + 1 : index + LOOK_AHEAD]) if may_be_header else []
        if found:
            left, right = min(map(min, found)), max(map(max, found))
            active = [block for block in active if max(block.faces) < left or right < min(block.faces)]
        for block in active:
            block.rows.append((line, cells))
        if found:
            start = max((max(block.faces) + 1 for block in active if max(block.faces) < left), default=0)
            new = _side_by_side(sheet, index, found, start)
            for block in [] if blocks else new:
                block.rows = [row for row in sheet.rows[:index] if _is_more_than_a_title(row, block.faces)]
            blocks, active = blocks + new, active + new
    tables = [cut_out(sheet, each.header, each.rows, each.faces, each.shown, each.title) for each in blocks]
    # Past the limit all stay, so that the file is refused and not cut short.
    return [table for table in tables if table.rows or len(tables) > MAX_SOURCES] or tables[:1]


def _side_by_side(sheet: Spreadsheet, index: int, found: list[Columns], start: int) -> list[_Block]:
    """The tables below one row. Each takes the columns on its left, and the last those on its right too."""
    taken = {column for faces in found for column in faces}
    above = sheet.rows[index - 1][1] if index else ()
    blocks, width = [], width_of(sheet.rows[index : index + LOOK_AHEAD])
    for faces in sorted(found, key=min)[: MAX_SOURCES + 1]:
        stop = width if max(faces) == max(taken) else max(faces) + 1
        is_title = not any(count_in(cell_at(above, column)) for column in faces)
        title = list(filter(None, above[start:stop])) if is_title else []
        shown = set(range(start, stop)) - taken | set(faces)
        blocks.append(_Block(sheet.rows[index], faces, sorted(shown), title))
        start = stop
    return blocks


def _is_more_than_a_title(row: Row, faces: Columns) -> bool:
    counts = [count for column in faces if (count := count_in(cell_at(row[1], column)))]
    return len(counts) >= _MOST_FACES or (len(counts) > 1 and sum(counts) == PLAIN.dice)


def by_questions(sheet: Spreadsheet) -> list[DataTable]:
    """The questions in every row, each beside its answer."""
    top = [cells for _line, cells in sheet.rows[:HEADER_WITHIN]]
    step = max((1, -1), key=lambda step: sum(_answered(cells, step) == PLAIN.dice for cells in top))
    asking = [index for index, cells in enumerate(top) if len(_questions(cells, step)) >= _MOST_FACES]
    times = Counter(column for index in asking for column in _questions(top[index], step))
    questions = [column for column in times if 3 * times[column] > len(asking)]
    if len(questions) < _MOST_FACES or 2 * len(asking) <= len(top) - asking[0]:
        return []
    roles = {column + step: Use.COUNT for column in questions} | dict.fromkeys(questions, Use.FACE)
    return [from_row(sheet, asking[0], roles, is_sure=len(questions) == len(FACES))]


def _answered(cells: Sequence[str], step: int) -> int:
    return sum(count_in(cells[column + step]) or 0 for column in _questions(cells, step))


def _questions(cells: Sequence[str], step: int) -> list[int]:
    """The columns that name a face and have its count on the right (`step` is 1) or on the left."""
    named = (n for n, cell in enumerate(cells) if face_in_phrase(cell) and 0 <= n + step < len(cells))
    return [column for column in named if count_in(cells[column + step]) is not None]
