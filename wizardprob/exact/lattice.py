"""Best play where any dice may be rethrown, worked out one die at a time.

A keep is worth the mean, over one more die, of the larger keeps. The best keep within some dice is those dice
or the best within one die less. So the work grows with the number of keeps, not with keeps times throws.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from itertools import combinations_with_replacement
from operator import mul
from typing import TypeVar

from wizardprob.dice import NO_DICE, Counts, Dice, outcomes

Code = int  # some dice, with a digit for each face's count: adding codes adds dice
Rank = TypeVar("Rank", int, tuple[int, int, int])


class Lattice:
    """Every keep of up to so many dice, for a die with so many faces."""

    def __init__(self, faces: int, dice: int) -> None:
        self.dice = dice
        self.base = (dice + 1) | 1  # Powers of two would collide in dictionaries.
        self.singles = [self.base**place for place in reversed(range(faces))]  # one die of each face
        self.levels = [  # the keeps of no dice, of one, and so on up to the whole rolls
            list(map(sum, combinations_with_replacement(self.singles, size))) for size in range(dice + 1)
        ]
        self._steps = [  # each keep that leaves dice to throw, and what one more die makes of it
            (keep, [keep + single for single in self.singles]) for level in self.levels[:-1] for keep in level
        ]

    @cached_property
    def sizes(self) -> dict[Code, int]:
        """The number of dice in each keep."""
        return {keep: size for size, level in enumerate(self.levels) for keep in level}

    def counts(self, code: Code) -> Counts:
        """How many of some dice show each face."""
        return tuple([code // single % self.base for single in self.singles])

    def expectations(
        self, scores: Mapping[Code, int], throws: int, weights: Sequence[int]
    ) -> list[dict[Code, int]]:
        """For 1 up to `throws` throws to come, what each keep is worth, given the score of every roll.

        The worth is a whole number: scaled by the die's total weight for each die in the air, and for each
        die of each later throw.
        """
        tables: list[dict[Code, int]] = []
        for _throw in range(throws):
            table = self.best_within(self._on_one_scale(tables[-1], sum(weights))) if tables else dict(scores)
            worth = table.__getitem__
            for keep, larger in reversed(self._steps):
                table[keep] = sum(map(mul, weights, map(worth, larger)))
            tables.append(table)
        return tables

    def _on_one_scale(self, table: Mapping[Code, int], total_weight: int) -> dict[Code, int]:
        """The worth of each keep, on the scale of a keep of no dice."""
        scales = [total_weight**size for size in range(self.dice + 1)]
        levels = zip(self.levels, scales, strict=True)
        return {keep: table[keep] * scale for level, scale in levels for keep in level}

    def best_within(self, ranks: dict[Code, Rank]) -> dict[Code, Rank]:
        """Raise each keep's rank to the highest among the keeps within it, and return the ranks."""
        for keep, larger in self._steps:
            rank = ranks[keep]
            for other in larger:
                if ranks[other] < rank:
                    ranks[other] = rank
        return ranks

    def landed(self, keeps: Mapping[Code, int], weights: Sequence[int]) -> dict[Code, int]:
        """From weights of keeps, those of the rolls when the other dice have fallen, one by one."""
        total = sum(weights)
        lying = defaultdict(int, {keep: ways * total ** self.sizes[keep] for keep, ways in keeps.items()})
        for keep, larger in self._steps:
            if ways := lying.pop(keep, 0):
                for other, weight in zip(larger, weights, strict=True):
                    lying[other] += ways * weight
        return lying

    def number_of_landings(self, keep: Code) -> int:
        """How many rolls can come of a keep."""
        return len(self.levels[self.dice - self.sizes[keep]])

    def landings(self, weights: Sequence[int]) -> Callable[[Code], tuple[list[Code], list[int]]]:
        """A function from a keep to the rolls that can come of it, and their weights, all on one scale."""
        ways: dict[Code, int] = defaultdict(int, {0: 1})
        for keep, larger in self._steps:
            for other, weight in zip(larger, weights, strict=True):
                ways[other] += ways[keep] * weight

        @cache
        def thrown(kept: int) -> list[int]:
            return [ways[roll] * sum(weights) ** kept for roll in self.levels[self.dice - kept]]

        def landings(keep: Code) -> tuple[list[Code], list[int]]:
            kept = self.sizes[keep]
            return [keep + roll for roll in self.levels[self.dice - kept]], thrown(kept)

        return landings


@lru_cache(maxsize=32)
def _lumped(dice: int, has_face: tuple[bool, ...]) -> tuple[Lattice, dict[Code, Dice]]:
    """The lattice for some of the game's faces, and its keeps as `Dice`."""
    lattice = Lattice(sum(has_face), dice)
    singles = [face for face, _ways in reversed(outcomes(1, has_face))]
    keeps = {0: NO_DICE}
    for keep, larger in lattice._steps:
        keeps.update((code, keeps[keep] + single) for code, single in zip(larger, singles, strict=True))
    return lattice, keeps


def _expectations(
    payoff: Callable[[Dice], int], dice: int, throws: int, sides: Counts
) -> tuple[dict[Code, Dice], list[dict[Code, int]]]:
    lattice, keeps = _lumped(dice, tuple(map(bool, sides)))
    scores = {roll: payoff(keeps[roll]) for roll in lattice.levels[-1]}
    return keeps, lattice.expectations(scores, throws, list(filter(None, sides)))


def keep_values(
    payoff: Callable[[Dice], int], dice: int, throws: int, sides: Counts
) -> list[dict[Dice, int]]:
    """For 1 up to `throws` throws to come, each keep's worth, scaled as if every throw were of all dice."""
    keeps, tables = _expectations(payoff, dice, throws, sides)
    scales = {code: sum(sides) ** len(keep) for code, keep in keeps.items()}
    return [{keep: table[code] * scales[code] for code, keep in keeps.items()} for table in tables]


def best_value(payoff: Callable[[Dice], int], dice: int, throws: int, sides: Counts) -> Fraction:
    """The best expected payoff of a round that has not begun."""
    _keeps, tables = _expectations(payoff, dice, throws, sides)
    return Fraction(tables[-1][0], sum(sides) ** (dice * throws))
