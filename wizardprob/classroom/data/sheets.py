"""A worksheet or a text as rows of cells, and the limits on what is read."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from wizardprob.support.figures import decimal
from wizardprob.support.language import InputError, _

MB = 2**20
MAX_BYTES = 20 * MB
MAX_ROWS = 200_000
MAX_CELLS = 3_000_000
MAX_WORKBOOK_CELLS = 200_000
MAX_SHEETS = 100
SPARE_ROWS = 1000  # titles, headers and totals, which a quick count cannot tell from throws
HEADER_WITHIN = 100  # rows
LOOK_AHEAD = 20  # rows, to see what a column holds
_MOST_LINES_TO_TURN = 5000

Row = tuple[int, Sequence[str]]  # the line number that an editor or a spreadsheet shows, and the cells


@dataclass(frozen=True)
class Spreadsheet:
    """The rows that are not empty. In a `turned` sheet they are its columns."""

    rows: Sequence[Row]
    name: str = ""
    separator: str = ""
    hidden: bool = False
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()
    turned: bool = False

    def turn(self) -> "Spreadsheet":
        """The sheet with rows and columns exchanged; an empty one if it is too long to be meant that way."""
        height = self.rows[-1][0] if self.rows else 0
        if height > _MOST_LINES_TO_TURN or height * width_of(self.rows) > MAX_CELLS:
            return Spreadsheet([], turned=True)
        by_line = dict(self.rows)
        columns = zip_longest(*(by_line.get(line, ()) for line in range(1, height + 1)), fillvalue="")
        rows = [(number, cells) for number, cells in enumerate(columns, 1) if any(cells)]
        return Spreadsheet(rows, self.name, hidden=self.hidden, hidden_rows=self.hidden_columns, turned=True)


def column_letters(number: int) -> str:
    """A spreadsheet's name for its first, second, … column."""
    letters = ""
    while number:
        number, letter = divmod(number - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


def width_of(rows: Sequence[Row]) -> int:
    """The length of the longest row."""
    return max((len(cells) for _line, cells in rows), default=0)


def cell_at(cells: Sequence[str], column: int) -> str:
    """A row's cell in a column that may lie outside it."""
    return cells[column] if 0 <= column < len(cells) else ""


def too_many_rows() -> InputError:
    """The refusal of a table past the limit."""
    return InputError(_("There are more than {limit} rows. Split them up.", limit=decimal(MAX_ROWS, 0)))


def too_many_cells(limit: int = MAX_CELLS) -> InputError:
    """The refusal of a table past the limit."""
    return InputError(
        _(
            "There are more than {limit} cells. Delete the columns that hold no throws, or split the table.",
            limit=decimal(limit, 0),
        )
    )


def too_many_sheets() -> InputError:
    """The refusal of a workbook or an archive past the limit."""
    return InputError(_("There are more than {limit} worksheets. Split them up.", limit=MAX_SHEETS))


def other_format() -> InputError:
    """The refusal of a file that cannot be opened."""
    return InputError(
        _("This is no CSV or xlsx file, or it is damaged or has a password. Save it again as xlsx or CSV.")
    )
