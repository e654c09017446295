"""A throw, and the choice of dice to pick up, taken one die at a time.

A keep is worth the mean over one more die of the larger keeps, and the best move from some dice is the best
of those with one more die picked up. Many positions share these steps, so there are far fewer of them than
there are falls and moves.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from wizardprob.coach.practice.kernel import Floats
from wizardprob.coach.practice.solver import Indices
from wizardprob.dice import Counts, Dice, outcomes
from wizardprob.rules import Position, Rules

Places = dict[Position, int]
_Number = TypeVar("_Number", np.float64, np.int64)


class Stages(NamedTuple):
    """A calculation on a table whose first rows are given. Each stage adds rows, made from earlier ones."""

    links: list[Indices]  # for each stage, as [link, new row]
    results: Indices  # the rows that are wanted

    @property
    def size(self) -> int:
        """How many bytes this holds."""
        return self.results.nbytes + sum(links.nbytes for links in self.links)

    def mean(self, given: Floats, chances: Floats) -> Floats:
        """The results, if a new row is the mean of its links with these chances."""
        chances = chances.astype(given.dtype)
        return self._run(given, lambda linked, new: np.einsum("l,lrc->rc", chances, linked, out=new))

    def highest(self, given: NDArray[_Number]) -> NDArray[_Number]:
        """The results, if a new row is the highest of its links."""
        return self._run(given, lambda linked, new: np.maximum.reduce(linked, out=new))

    def _run(
        self, given: NDArray[_Number], combine: Callable[[NDArray[_Number], NDArray[_Number]], object]
    ) -> NDArray[_Number]:
        end = len(given)
        table = np.empty((end + sum(links.shape[1] for links in self.links), given[0].size), given.dtype)
        table[:end] = given.reshape(end, -1)
        for links in self.links:
            start, end = end, end + links.shape[1]
            combine(table.take(links, axis=0), table[start:end])
        return table.take(self.results, axis=0).reshape(-1, *given.shape[1:])


def _single_dice(sides: Counts) -> list[Dice]:
    """One die of each kind, in the order of the kinds."""
    return [die for die, _ways in reversed(outcomes(1, sides))]


def _columns(rows: Sequence[list[int]]) -> Indices:
    """Rows of links as [link, row]. A short row repeats its first link."""
    width = max(map(len, rows))
    return np.array([row + row[:1] * (width - len(row)) for row in rows], np.intp).T.copy()


def falling(rules: Rules, sides: Counts, flying: Iterable[Position]) -> tuple[Places, Stages]:
    """Where the dice in the air can land, and the stages from those positions back to the flying ones."""
    by_size: list[Places] = [{} for _size in range(rules.dice + 1)]
    entries = []
    for position in flying:
        level = by_size[len(position.dice)]
        entries.append((len(position.dice), level.setdefault(position, len(level))))
    singles, links = _single_dice(sides), []
    for level, larger in pairwise(by_size):
        grown = [Position(position.dice + die, *position[1:]) for die in singles for position in level]
        places = [larger.setdefault(position, len(larger)) for position in grown]
        links.append(np.array(places, np.intp).reshape(len(singles), len(level)))
    starts = [sum(map(len, by_size[size + 1 :])) for size in range(len(by_size))]
    stages = [links[size] + starts[size + 1] for size in reversed(range(rules.dice)) if by_size[size]]
    return by_size[-1], Stages(stages, np.array([starts[size] + place for size, place in entries]))


def picking(rules: Rules, sides: Counts, lying: Places) -> tuple[Places, Stages]:
    """Where the Seer's moves lead, and the stages from there back to the lying positions.

    The rows given are the scoring of each lying position, then the positions that the moves lead to.
    """
    singles, onward = _single_dice(sides), dict[Position, int]()
    # For each number of dice picked up: what is left on the table, with one position that it is left of.
    level = {position: position for position in lying}
    levels: list[list[tuple[list[int], list[int]]]] = []
    while level:
        following: dict[Position, Position] = {}
        places: Places = {}
        rows = []
        for left, whole in level.items():
            picked, further = whole.dice - left.dice, []
            moves = rules.moves_picking(whole, picked, sides) if picked else ()
            own = [len(lying) + onward.setdefault(rules.after(whole, move), len(onward)) for move in moves]
            if len(picked) < max(rules.rethrow_limit(whole), rules.turn_limit(whole)):
                for die, free in zip(singles, rules.free(left).counts, strict=False):
                    if free:
                        following[fewer := Position(left.dice - die, *left[1:])] = whole
                        further.append(places.setdefault(fewer, len(places)))
            rows.append((own or [lying[whole]], further))
        levels.append(rows)
        level = following
    start = end = len(lying) + len(onward)
    stages = []
    for rows in reversed(levels):
        stages.append(_columns([own + [start + place for place in further] for own, further in rows]))
        start, end = end, end + len(rows)
    return onward, Stages(stages, np.arange(start, end))
