"""What each way of ending a round does to a sheet, as arrays with a row for each number predicted."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wizardprob.coach.practice.kernel import Floats
from wizardprob.coach.practice.solver import Indices
from wizardprob.dice import Dice
from wizardprob.faces import COLOURS, Face
from wizardprob.game.sheet import Sheet, SheetEntry
from wizardprob.rules import CELLS, FOOL_CELLS, NUMBERS, Bet, Prediction, Rules

_USE = np.array([1.1, 1.5, 1.9, 1.3, 0.7])  # how readily players use up a cell, by its number
_CELLS_PER_FOOL = 4  # cells used for each fool scoring
_MOST_FOOLS = 3


class Standing(NamedTuple):
    """All that matters of a sheet, or of an array of sheets."""

    points: Floats
    crosses: Indices
    open_cells: Indices  # per column, along the last axis
    fools_used: Indices  # 1 or 0 per fool cell, along the last axis


def column_of(cell: Prediction) -> int:
    """The column of a cell, counted from 0: its row in the arrays of stakes."""
    return NUMBERS.index(cell.number)


def standing(sheet: Sheet) -> Standing:
    """A sheet in numbers. Cells that are known only in sum are taken to be the typical ones."""
    open_cells = np.full(len(NUMBERS), len(COLOURS))
    for _cell in range(sheet.carried.cells):
        open_cells[np.argmax(open_cells * _USE)] -= 1
    for entry in sheet.entries:  # A column that was guessed to be full lends from the most open one.
        column = column_of(entry.cell)
        open_cells[column if open_cells[column] else open_cells.argmax()] -= 1
    guessed = FOOL_CELLS[: min(sheet.carried.cells // _CELLS_PER_FOOL, _MOST_FOOLS)]
    fools_used = [int(cell in sheet.fools_used or cell in guessed) for cell in FOOL_CELLS]
    return Standing(np.array(float(sheet.points)), np.array(sheet.crosses), open_cells, np.array(fools_used))


@cache
def changes(rules: Rules, largest_minus: int, fools_count_as_x: bool) -> Standing:
    """What a sheet gains. The columns are the scoring of each count, then the fool scorings."""
    before = Sheet((SheetEntry(CELLS[-1], -largest_minus),), fools_count_as_x)
    rows = [
        [before.scored(before.bet(cell, None, rules), Dice(red=count)) for count in range(rules.dice + 1)]
        + [before.adding(SheetEntry(cell, 0, fool)) for fool in FOOL_CELLS]
        for cell in (Prediction(Face.RED, number) for number in NUMBERS)
    ]
    return Standing(
        np.array([[float(sheet.points - before.points) for sheet in row] for row in rows]),
        np.array([[sheet.crosses for sheet in row] for row in rows]),
        -np.eye(len(NUMBERS), dtype=np.intp)[:, None],
        np.array([standing(sheet).fools_used for sheet in rows[0]]),
    )


def endings(sheet: Sheet, rules: Rules) -> Standing:
    """The sheet after each ending. Those that it does not allow get some harmless value."""
    now = standing(sheet)
    change = changes(rules, rules.regained(sheet.largest_minus), sheet.fools_count_as_x)
    return Standing(
        now.points + change.points,
        now.crosses + change.crosses,
        np.maximum(now.open_cells + change.open_cells, 0),
        now.fools_used | change.fools_used,
    )


@cache
def fool_scoring_open(rules: Rules, fools_used: frozenset[int]) -> NDArray[np.bool]:
    """For each number of fools, whether it allows a fool scoring."""
    bet = Bet(CELLS[0], None, fools_used, rules=rules)
    return np.array([bool(bet.fool_cell(Dice(fool=fools))) for fools in range(rules.dice + 1)])


class Stakes:
    """What each ending is worth to one player, by some yardstick."""

    def __init__(self, worth: Floats, rules: Rules, fools_used: frozenset[int], role: float = 0) -> None:
        counts = rules.dice + 1
        by_fools = worth.take(counts + np.arange(counts) - FOOL_CELLS[0], axis=1, mode="clip")
        self.entry = worth[:, :counts]  # [number, count]
        self.fool = np.where(fool_scoring_open(rules, fools_used), by_fools, -np.inf)  # [number, fools]
        self.role = role  # what it adds to become the next Seer

    def payoff(self, counts: Indices, fools: Indices) -> Floats:
        """What the better way to score is worth, for each number and each of some dice."""
        return np.maximum(self.entry.take(counts, axis=1), self.fool.take(fools, axis=1))


@lru_cache(maxsize=1024)
def round_points(rules: Rules, fools_used: frozenset[int], largest_minus: int) -> Stakes:
    """The stakes of a player who thinks of this round's points alone."""
    return Stakes(changes(rules, largest_minus, False).points, rules, fools_used)
