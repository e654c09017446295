"""What a plain round is worth to its Seer, for many sheets at once.

To the Seer a die is a match, a fool or neither. Outcomes are measured from a miss: `gains[0]` is what a hit
is worth beyond that, `gains[k]` what the fool scoring with k fools is, and each die off costs one point.

Keeps are valued one die at a time. That needs no matrix product, which is slow in the browser's numpy.
"""

from functools import cache
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from wizardprob.faces import FACES
from wizardprob.rules import FOOL_CELLS, NUMBERS, PLAIN

Floats = NDArray[np.float64]
_BLOCK = 1024  # sheets at a time: few enough for the processor's cache, enough to hide numpy's cost per call

# Keeps as (matches, fools). Those of n dice are the first _KEEP_COUNTS[n]; the other dice are neither.
ROLLS = [(matches, told - matches) for told in range(PLAIN.dice + 1) for matches in range(told + 1)]
_KEEP_COUNTS = [sum(sum(roll) <= size for roll in ROLLS) for size in range(PLAIN.dice + 1)]
_PARTIAL = ROLLS[: _KEEP_COUNTS[-2]]
_WITH_MATCH = np.array([ROLLS.index((matches + 1, fools)) for matches, fools in _PARTIAL])
_WITH_FOOL = np.array([ROLLS.index((matches, fools + 1)) for matches, fools in _PARTIAL])
_MATCHES, _FOOLS = np.array(ROLLS).T
_HAS_FOOL_CELL = np.isin(_FOOLS, FOOL_CELLS)
_TIE = 1e-10  # Worths that are closer differ by rounding alone.
MISSES = range(1, PLAIN.dice - NUMBERS[0] + 1)  # by how many dice a prediction can be off


def round_worth(number: int | NDArray[np.intp], sides: int | NDArray[np.intp], gains: Floats) -> Floats:
    """The round's worth under best play, for each column of gains, when `sides` of a die are matches."""
    worth = np.empty(gains.shape[1])
    numbers, all_sides = np.broadcast_to(number, len(worth)), np.broadcast_to(sides, len(worth))
    for start in range(0, len(worth), _BLOCK):
        block = slice(start, start + _BLOCK)
        matching = all_sides[block].astype(float)
        keeps = _keeps(_scorings(numbers[block], gains[:, block]), matching)
        for _rethrow in range(PLAIN.throws - 1):
            keeps = _keeps(_best_within(keeps), matching)
        worth[block] = keeps[0][0]
    return worth


def ending_chances(
    numbers: NDArray[np.intp], sides: NDArray[np.intp], gains: Floats
) -> tuple[Floats, Floats, Floats]:
    """The chances under best play of each of the `MISSES` (row), of the hit, and of each fool cell (row)."""
    matching, scorings = sides.astype(float), _scorings(numbers, gains)
    last_keeps = [_keeps(scorings, matching)]
    while len(last_keeps) < PLAIN.throws - 1:
        best = _best_within([keep.copy() for keep in last_keeps[-1]])
        last_keeps.append(_keeps(best, matching))

    kept = np.zeros((sum(_KEEP_COUNTS), len(numbers)))
    kept[0] = 1
    rolls = _thrown(kept, matching)
    for keeps in reversed(last_keeps):
        rolls = _thrown(_kept(rolls, np.vstack(keeps)), matching)

    dice_off = np.abs(_MATCHES[:, None] - numbers)
    takes_fool = scorings > _entries(numbers, gains) + _TIE
    written = [(rolls * (~takes_fool & (dice_off == off))).sum(axis=0) for off in (0, *MISSES)]
    fooled = [(rolls * takes_fool)[cell == _FOOLS].sum(axis=0) for cell in FOOL_CELLS]
    return np.array(written[1:]), written[0], np.array(fooled)


def _kept(rolls: Floats, worths: Floats) -> Floats:
    """The chance of each keep, from that of each roll. The keeps of all sizes stand one below the other."""
    kept, sheets = np.zeros_like(worths), np.arange(worths.shape[1])
    for roll, chance in zip(ROLLS, rolls, strict=True):
        rows = _rows_within(*roll)
        is_best = worths[rows] >= worths[rows].max(axis=0) - _TIE
        kept[rows[is_best.argmax(axis=0)], sheets] += chance
    return kept


@cache
def _rows_within(matches: int, fools: int) -> NDArray[np.intp]:
    """The rows of the keeps that a roll allows, those with more dice first."""
    keeps = product(range(matches + 1), range(fools + 1), range(PLAIN.dice - matches - fools + 1))
    rows = (sum(_KEEP_COUNTS[: sum(keep)]) + ROLLS.index(keep[:2]) for keep in keeps)
    return np.array(sorted(rows, reverse=True))


def _thrown(kept: Floats, matching: Floats) -> Floats:
    """The chance of each roll, from that of each keep, one die at a time. This overwrites `kept`."""
    by_size = np.split(kept, np.cumsum(_KEEP_COUNTS[:-1]))
    for smaller, larger in pairwise(by_size):
        count, side = len(smaller), smaller / len(FACES)
        larger[_WITH_MATCH[:count]] += side * matching
        larger[_WITH_FOOL[:count]] += side
        larger[:count] += side * (len(FACES) - 1 - matching)
    return by_size[-1]


def _entries(numbers: NDArray[np.intp], gains: Floats) -> Floats:
    """What the hit or the minus points are worth, for each roll (row)."""
    dice_off = np.abs(np.arange(PLAIN.dice + 1)[:, None] - numbers)
    rolls: Floats = np.where(dice_off == 0, gains[0], -dice_off)[_MATCHES]
    return rolls


def _scorings(numbers: NDArray[np.intp], gains: Floats) -> Floats:
    """What the better way to score is worth, for each roll (row)."""
    rolls = _entries(numbers, gains)
    rolls[_HAS_FOOL_CELL] = np.maximum(rolls[_HAS_FOOL_CELL], gains[_FOOLS[_HAS_FOOL_CELL]])
    return rolls


def _keeps(rolls: Floats, matching: Floats) -> list[Floats]:
    """For each number of dice kept, the worth of each keep (row): its mean over one more die."""
    neither = len(FACES) - 1 - matching
    keeps = [rolls]
    for count in reversed(_KEEP_COUNTS[:-1]):
        larger = keeps[0]
        total = larger[_WITH_MATCH[:count]]
        total *= matching
        total += larger[_WITH_FOOL[:count]]
        total += larger[:count] * neither
        total *= 1 / len(FACES)
        keeps.insert(0, total)
    return keeps


def _best_within(keeps: list[Floats]) -> Floats:
    """For each roll, the worth of the best keep among its dice. This overwrites `keeps`."""
    for smaller, larger in pairwise(keeps):
        count = len(smaller)
        np.maximum(larger[:count], smaller, out=larger[:count])
        for rows in (_WITH_MATCH[:count], _WITH_FOOL[:count]):
            larger[rows] = np.maximum(larger[rows], smaller)
    return keeps[-1]
