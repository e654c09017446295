"""The sheets of many tables at once, as arrays. The last axis counts the tables."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from wizardprob.coach.practice.kernel import Floats
from wizardprob.coach.practice.solver import Indices
from wizardprob.coach.round.stakes import changes, standing
from wizardprob.game.sheet import Sheet
from wizardprob.rules import FOOL_CELLS, NUMBERS, Rules

FOOL_BITS = 1 << np.arange(len(FOOL_CELLS))
_COLUMNS = np.arange(len(NUMBERS))[:, None]


def fool_bits(cells: Iterable[int]) -> int:
    """Some fool cells as bits."""
    return sum(int(FOOL_BITS[FOOL_CELLS.index(cell)]) for cell in cells)


class Tables(NamedTuple):
    """All that the model knows of the sheets. It does not tell the colours apart."""

    points: Floats  # [seat, table]
    crosses: Indices  # [seat, table]
    fools_used: Indices  # [seat, table], a bit for each fool cell
    open_cells: Indices  # [column, seat, table]
    fools_count_as_x: bool

    @classmethod
    def of(cls, sheets: Sequence[Sheet]) -> "Tables":
        """One table."""
        points, crosses, open_cells, fools_used = map(np.array, zip(*map(standing, sheets), strict=True))
        masks = fools_used @ FOOL_BITS
        return cls(
            points[:, None],
            crosses[:, None],
            masks[:, None],
            open_cells.T[..., None],
            sheets[0].fools_count_as_x,
        )

    @property
    def seats(self) -> int:
        """How many play at each table."""
        return len(self.points)

    @property
    def size(self) -> int:
        """How many tables there are."""
        return int(self.points.shape[-1])

    def take(self, tables: Indices) -> "Tables":
        """A copy of some of the tables."""
        return Tables(
            self.points.take(tables, axis=-1),
            self.crosses.take(tables, axis=-1),
            self.fools_used.take(tables, axis=-1),
            self.open_cells.take(tables, axis=-1),
            self.fools_count_as_x,
        )

    def copy(self) -> "Tables":
        """A copy that may be changed."""
        return self.take(np.arange(self.size))

    def use_cell(self, seat: int, columns: Indices) -> None:
        """Take one open cell from a seat: of the given column or, if that is full, of the most open one."""
        open_cells = self.open_cells[:, seat]
        is_open = open_cells[columns, np.arange(self.size)] > 0
        open_cells -= np.where(is_open, columns, open_cells.argmax(axis=0)) == _COLUMNS

    def write(self, seat: int, gains: "Gains", columns: Indices, endings: Indices) -> None:
        """Enter one ending at each table on a seat's sheet."""
        self.use_cell(seat, columns)
        self.points[seat] += gains.points[columns, endings]
        self.crosses[seat] += gains.crosses[columns, endings]
        self.fools_used[seat] |= gains.fools[endings]


class Gains(NamedTuple):
    """What each ending adds to a sheet. The endings are the scoring of each count, then the fool scorings."""

    points: Floats  # [column, ending]
    crosses: Indices  # [column, ending]
    fools: Indices  # [ending], the bit of the fool cell used

    @classmethod
    def of(cls, rules: Rules, fools_count_as_x: bool, largest_minus: int = 0) -> "Gains":
        """The gains under a round's rules."""
        change = changes(rules, rules.regained(largest_minus), fools_count_as_x)
        return cls(change.points, change.crosses, change.fools_used @ FOOL_BITS)

    def only(self, endings: Indices) -> "Gains":
        """The gains of some of the endings."""
        return Gains(self.points[:, endings], self.crosses[:, endings], self.fools[endings])
