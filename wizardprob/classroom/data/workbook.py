"""The worksheets of an xlsx file, read by openpyxl."""

import io
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from wizardprob.classroom.data.sheets import (
    MAX_CELLS,
    MAX_SHEETS,
    MAX_WORKBOOK_CELLS,
    Spreadsheet,
    other_format,
    too_many_cells,
    too_many_sheets,
)
from wizardprob.support.language import InputError, _

_MAX_TAGS = 7 * MAX_WORKBOOK_CELLS  # a cell with a formula or a text has six
_RANGE = re.compile(rb"<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]*?\bref=.([$\w]+:[$\w]+)")
_FORMULA = re.compile(rb"[<:]f[ />]")
_ASKS_FOR_CALCULATION = re.compile(rb"fullCalcOnLoad=.(?:1|true)")


def too_large_workbook() -> InputError:
    """The refusal of a workbook that would take too long to open."""
    return InputError(_("This workbook is too large once unpacked. Save the table alone as CSV."))


def worksheets(content: bytes, parts: Iterable[bytes], used: Counter[str]) -> list[Spreadsheet]:
    """Every worksheet. A formula without a stored value comes as its text, beginning with '='.

    `parts` are the unpacked files of the workbook, and `used` is what has been spent of the limits.
    """
    xml = b"".join(part for part in parts if part.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<"))
    _check_size(xml, used)
    # Programs that cannot calculate store 0 for every formula, and ask for a calculation on opening.
    unknown = (None, 0) if _ASKS_FOR_CALCULATION.search(xml) else (None,)
    values = _load(content, data_only=True)
    formulas = _load(content, data_only=False) if _FORMULA.search(xml) else values
    return [_sheet(*both, unknown, used) for both in zip(values, formulas, strict=True)]


def _check_size(xml: bytes, used: Counter[str]) -> None:
    """Refuse what is past a limit before any of it is parsed."""
    used["cells"] += xml.count(b"</c>") + xml.count(b"</x:c>")
    used["tags"] += xml.count(b"<")
    if used["cells"] > MAX_WORKBOOK_CELLS:
        raise too_many_cells(MAX_WORKBOOK_CELLS)
    if xml.count(b"<sheet ") + xml.count(b":sheet ") > MAX_SHEETS:
        raise too_many_sheets()
    if used["tags"] > _MAX_TAGS or b"<!ENTITY" in xml:
        raise too_large_workbook()
    used["ranges"] += sum(map(_area, _RANGE.findall(xml)))  # openpyxl makes a cell for each place in these
    if used["ranges"] > MAX_WORKBOOK_CELLS:
        raise too_large_workbook()


def _area(cells: bytes) -> int:
    from openpyxl.utils import range_boundaries

    left, top, right, bottom = range_boundaries(cells.decode())
    return (abs((right or 2**14) - (left or 1)) + 1) * (abs((bottom or 2**20) - (top or 1)) + 1)


def _load(content: bytes, data_only: bool) -> list[Any]:
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions.
            book = load_workbook(io.BytesIO(content), data_only=data_only, keep_links=False)
    except Exception:  # openpyxl's errors share no base class.
        raise other_format() from None
    if not book.worksheets:
        raise other_format()
    return list(book.worksheets)


def _sheet(values: Any, formulas: Any, unknown: tuple[object, ...], used: Counter[str]) -> Spreadsheet:
    lines: dict[int, dict[int, str]] = defaultdict(dict)
    # `iter_rows` would fill the whole rectangle up to the last formatted cell.
    for (line, column), cell in formulas._cells.items():
        stored = values._cells[line, column]
        is_empty_text = stored.data_type == "str"
        lacks_value = cell.data_type == "f" and stored.value in unknown and not is_empty_text
        if text := _text(getattr(cell.value, "text", cell.value) if lacks_value else stored.value):
            lines[line][column] = text
    used["places"] += sum(map(max, lines.values()))
    if used["places"] > MAX_CELLS:
        raise too_many_cells()
    rows = [
        (line, tuple(cells.get(column + 1, "") for column in range(max(cells))))
        for line, cells in sorted(lines.items())
    ]
    width = max(map(max, lines.values()), default=0)
    hidden = [
        range(c.min, min(c.max or c.min, width) + 1) for c in values.column_dimensions.values() if c.hidden
    ]
    return Spreadsheet(
        rows,
        values.title,
        hidden=values.sheet_state != "visible",
        hidden_rows=frozenset(line for line, row in values.row_dimensions.items() if row.hidden),
        hidden_columns=frozenset().union(*hidden),
    )


def _text(value: object) -> str:
    from openpyxl.utils.escape import unescape

    if isinstance(value, str):  # An emoji may be escaped as two halves.
        return unescape(value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(value, float):
        return f"{value:.12g}"
    return "" if value is None else str(value)
