"""The solved practice game, as it comes with the package: only the best choice of each state.

Values follow from the choices when they are asked for, at full precision. That is quick, since best play
reaches few states: from the empty sheet, one in thirty.
"""

import zlib
from functools import cache
from pathlib import Path

import numpy as np

from wizardprob.coach.practice import solver
from wizardprob.coach.practice.kernel import Floats, round_worth
from wizardprob.coach.practice.solver import SHAPE, Indices
from wizardprob.game.sheet import CROSSES_TO_END
from wizardprob.rules import FOOL_CELLS

_NUMBERS, _SIDES = np.array(solver.CHOICES).T
_CELLS = np.array([solver.pattern([number]) for number, _sides in solver.CHOICES])
_FOOL_BITS = np.array([[solver.mask([cell])] for cell in FOOL_CELLS])


def choices_file(fools_count_as_x: bool) -> Path:
    """The file of one fool rule: a byte for each state, compressed with zlib."""
    return Path(__file__).with_name("choices-fools-count.bin" if fools_count_as_x else "choices.bin")


def distinct(states: Indices) -> Indices:
    """The states in order, each once. np.unique would import numpy.ma."""
    ordered = np.sort(states)
    return ordered[np.diff(ordered, prepend=-1) > 0]


class SolvedPractice:
    """The values of one fool rule. Inside, a state is its index in the flattened table."""

    def __init__(self, fools_count_as_x: bool) -> None:
        self._fools_count_as_x = fools_count_as_x
        packed = choices_file(fools_count_as_x).read_bytes()
        self._choices = np.frombuffer(zlib.decompress(packed), np.uint8)
        values = solver.finished()
        values[1:, :, :CROSSES_TO_END] = np.nan  # not worked out yet
        self._values = values.ravel()

    def __getitem__(self, state: tuple[Indices | int, Indices | int, Indices | int]) -> Floats:
        """The points still to come, by `pattern`, `mask` and the number of X; each may be an array."""
        return self._values_of(np.ravel_multi_index(state, SHAPE))

    def _values_of(self, states: Indices | np.intp) -> Floats:
        rounds = []
        unknown = self._unknown(np.ravel(states))
        while len(unknown):
            rounds.append((unknown, self.successors(unknown)))
            unknown = self._unknown(rounds[-1][1])
        for unknown, successors in reversed(rounds):
            self._evaluate(unknown, successors)
        return np.asarray(self._values[states])

    def _unknown(self, states: Indices) -> Indices:
        return distinct(states[np.isnan(self._values[states])])

    def choices(self, states: Indices) -> tuple[Indices, Indices]:
        """The best number to predict, and how many sides of a die then match."""
        return _NUMBERS[self._choices[states]], _SIDES[self._choices[states]]

    def successors(self, states: Indices) -> Indices:
        """The states after the best choice: a row for a miss, one for a hit, one for each fool scoring."""
        patterns, masks, crosses = np.unravel_index(states, SHAPE)
        patterns = patterns - _CELLS[self._choices[states]]
        miss = np.ravel_multi_index((patterns, masks, crosses), SHAPE)
        hit = np.ravel_multi_index((patterns, masks, crosses + 1), SHAPE)
        fools = np.ravel_multi_index((patterns, masks | _FOOL_BITS, crosses + self._fools_count_as_x), SHAPE)
        return np.vstack([miss, hit, np.where(masks & _FOOL_BITS, miss, fools)])  # a used cell is no way out

    def gains(self, states: Indices, successors: Indices) -> Floats:
        """What a hit and each fool scoring are worth beyond a miss, after the best choice."""
        values = self._values_of(successors)
        gains: Floats = values[1:] - values[0]
        gains[0] += self.choices(states)[0]
        gains[successors[1:] == successors[0]] = -np.inf
        return gains

    def _evaluate(self, states: Indices, successors: Indices) -> None:
        worth = round_worth(*self.choices(states), self.gains(states, successors))
        self._values[states] = self._values[successors[0]] + worth


@cache
def solution(fools_count_as_x: bool) -> SolvedPractice:
    """The solved game under one fool rule."""
    return SolvedPractice(fools_count_as_x)
