"""A policy that looks only at the number of matches, as a Markov chain."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import comb
from typing import Any, NamedTuple

from wizardprob.faces import FACES
from wizardprob.rules import Bet
from wizardprob.support.language import InputError, _


class RethrownCounts(NamedTuple):
    """How many of the matches, and how many of the other dice, are rethrown."""

    matches: int
    others: int


def binomial_chance(n: int, k: int, p: Any) -> Any:
    """The chance of exactly k successes in n trials. `p` is a Fraction or a symbol."""
    return comb(n, k) * p**k * (1 - p) ** (n - k) if 0 <= k <= n else 0 * p


def times(row: Sequence[Any], matrix: Sequence[Sequence[Any]]) -> list[Any]:
    """A row times a matrix."""
    return [sum(a * b for a, b in zip(row, column, strict=True)) for column in zip(*matrix, strict=True)]


def match_chance(bet: Bet) -> Fraction:
    """The chance that one die counts for a bet."""
    return Fraction(len(bet.matches), len(FACES))


@dataclass(frozen=True)
class Chain:
    """A bet, and what is rethrown with 0, 1, 2 … matches on the table."""

    bet: Bet
    moves: tuple[RethrownCounts, ...]

    def __post_init__(self) -> None:
        dice = self.bet.rules.dice
        fits = [0 <= m <= have and 0 <= o <= dice - have for have, (m, o) in enumerate(self.moves)]
        if len(fits) != dice + 1 or not all(fits):
            raise InputError(_("A policy needs one move for each count, with dice that are on the table."))

    @classmethod
    def keeping_matches(cls, bet: Bet) -> "Chain":
        """The policy `keep-matches`."""
        dice, number = bet.rules.dice, bet.prediction.number
        moves = (
            RethrownCounts(0, dice - n) if n < number else RethrownCounts(n - number, 0)
            for n in range(dice + 1)
        )
        return cls(bet, tuple(moves))

    @classmethod
    def all_or_nothing(cls, bet: Bet) -> "Chain":
        """Score on a hit, else rethrow everything."""
        dice, number = bet.rules.dice, bet.prediction.number
        return cls(
            bet,
            tuple(
                RethrownCounts(0, 0) if n == number else RethrownCounts(n, dice - n) for n in range(dice + 1)
            ),
        )

    def first_throw(self, p: Any = None) -> list[Any]:
        """The chance of each count after the first throw, when a die matches with chance `p`."""
        dice = self.bet.rules.dice
        return [binomial_chance(dice, n, match_chance(self.bet) if p is None else p) for n in range(dice + 1)]

    def matrix(self, p: Any = None) -> list[list[Any]]:
        """The chance of going from the row's count to the column's in one rethrow."""
        p, counts = match_chance(self.bet) if p is None else p, range(len(self.moves))
        return [
            [binomial_chance(sum(move), to - (have - move.matches), p) for to in counts]
            for have, move in enumerate(self.moves)
        ]

    def throw_by_throw(self, p: Any = None) -> list[list[Any]]:
        """The chance of each count after each throw."""
        rethrows = [self.matrix(p)] * (self.bet.rules.throws - 1)
        return list(accumulate(rethrows, times, initial=self.first_throw(p)))

    @property
    def hit(self) -> Fraction:
        """The chance of exactly the predicted count in the end."""
        return Fraction(self.throw_by_throw()[-1][self.bet.prediction.number])
