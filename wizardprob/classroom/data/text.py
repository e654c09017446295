"""The cells of a CSV file or a pasted text, whatever separates them."""

import csv
import re
import sys
from collections.abc import Iterator
from itertools import islice

from wizardprob.classroom.data.sheets import (
    MAX_CELLS,
    MAX_ROWS,
    SPARE_ROWS,
    Row,
    Spreadsheet,
    too_many_cells,
    too_many_rows,
)
from wizardprob.faces import FACES
from wizardprob.support.language import InputError, _

_MAX_LINE_LENGTH = 100_000
_SAMPLE_LINES = 200
_MAX_LINES = 2**20  # empty ones included; no spreadsheet has more
_TOTALS_IN_A_LINE = re.compile(r"(?:[\w:×-]{1,20} \w{1,20}(?:[,;] ?|\.?$)){6}")  # "red: 22, yellow: 25, …"


def text_sheet(text: str) -> Spreadsheet:
    """The cells of a text, split at the separator that its first lines have most of."""
    text = text.lstrip("\ufeff").rstrip("\x1a")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if _TOTALS_IN_A_LINE.fullmatch(text.strip()):
        text = re.sub("[,;] *", "\n", text.strip().removesuffix("."))
    with_digits = re.finditer("[0-9].*", text)
    if text.count("\n") > _MAX_LINES or any(islice(with_digits, MAX_ROWS + SPARE_ROWS, None)):
        raise too_many_rows()
    announced = re.match(r'"?sep=([^\w\n"])', text, re.IGNORECASE)
    separator = announced[1] if announced else _separator(text)
    rows: list[Row] = []
    size = 0
    for line, cells in _split(text, separator):
        rows.append((line, cells))
        size += len(cells)
        if size > MAX_CELLS:
            raise too_many_cells()
        if len(rows) > MAX_ROWS + SPARE_ROWS:
            raise too_many_rows()
    return Spreadsheet(rows, separator=separator)


def _separator(text: str) -> str:
    lines = [line[0].strip(" ") for line in islice(re.finditer(".+", text), _SAMPLE_LINES)]
    with_mark = {mark: sum(mark in line for line in lines) for mark in ";\t,| "}
    are_tallies = with_mark["|"] <= max(with_mark[mark] for mark in ";\t,")
    mark = max(
        ";\t," if are_tallies else ";\t|,",
        key=lambda mark: sum(min(line.count(mark), len(FACES)) for line in lines),
    )
    return " " if with_mark[" "] > 3 * with_mark[mark] else mark


def _lines(text: str, separator: str) -> Iterator[str]:
    for number, line in enumerate(re.finditer(".*\n|.+", text), 1):
        if line.end() - line.start() > _MAX_LINE_LENGTH:
            raise InputError(_("Line {line} is far too long for a row of a table.", line=number))
        # Excel quotes each line whole when it saves a file that it had opened with another separator.
        whole = re.fullmatch(r'"((?:[^"]|"")*)"\n?', line[0])
        row = whole[1].replace('""', '"') if whole else line[0]
        yield " ".join(row.split()) if separator == " " else row


def _split(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(_lines(text, separator), delimiter=separator, skipinitialspace=True)
    whole_row = re.compile(f"([0-9]?{re.escape(separator)} ?){{4}}")
    line = 1
    try:
        for cells in reader:
            # A cell may hold a line break, but one that holds whole rows has swallowed them.
            if reader.line_num > line and (
                whole_row.search("\n".join(cells)) or _holds_rows(cells, separator)
            ):
                raise csv.Error
            if any(cells):
                yield line, tuple(map(sys.intern, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            _("Line {line} opens a quotation mark and does not close it. Remove it.", line=line)
        ) from None


def _holds_rows(cells: list[str], separator: str) -> bool:
    """Whether a cell has a line with the seven short words of a throw in it."""
    short_words = re.compile(rf"(?:\w{{1,8}}{re.escape(separator)}){{6}}")
    return separator != " " and any("\n" in cell and short_words.search(cell) for cell in cells)
