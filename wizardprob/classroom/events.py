"""Two events of one throw, and their two-way table."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from wizardprob.dice import Dice, outcomes
from wizardprob.faces import Face
from wizardprob.rules import PLAIN
from wizardprob.support.language import N_, _

RELATIONS = {"exactly": N_("exactly"), "at least": N_("at least"), "at most": N_("at most")}


def holds(count: int, relation: str, number: int) -> bool:
    """Whether a count is 'exactly', 'at least' or 'at most' a number."""
    return {"exactly": count == number, "at least": count >= number, "at most": count <= number}[relation]


class CountEvent(NamedTuple):
    """So many dice show a face."""

    face: Face
    relation: str
    number: int

    def __call__(self, dice: Dice) -> bool:
        return holds(dice[self.face], self.relation, self.number)

    def __str__(self) -> str:
        return f"{_(RELATIONS[self.relation])} {self.number} × {self.face.label}"


AT_LEAST_ONE_RED = CountEvent(Face.RED, "at least", 1)
NO_FOOL = CountEvent(Face.FOOL, "exactly", 0)


@dataclass(frozen=True)
class TwoWay:
    """How many throws have, or lack, each of two events A and B."""

    counts: Mapping[tuple[bool, bool], int]

    def count(self, a: bool | None = None, b: bool | None = None) -> int:
        """A cell; None adds up the row or the column."""
        return sum(n for (x, y), n in self.counts.items() if a in (None, x) and b in (None, y))

    @property
    def cells(self) -> list[list[int]]:
        """A row for A and one for its opposite, each beginning with B."""
        return [[self.count(a, b) for b in (True, False)] for a in (True, False)]

    @property
    def a(self) -> Fraction:
        """The share of A."""
        return Fraction(self.count(a=True), self.count())

    @property
    def a_given_b(self) -> Fraction:
        """The share of A among the throws with B, of which there must be one."""
        return Fraction(self.count(True, True), self.count(b=True))

    @property
    def b_given_a(self) -> Fraction:
        """The share of B among the throws with A, of which there must be one."""
        return Fraction(self.count(True, True), self.count(a=True))


def two_way(a: CountEvent, b: CountEvent) -> TwoWay:
    """The table over all equally likely outcomes of one throw."""
    counts: Counter[tuple[bool, bool]] = Counter()
    for dice, ways in outcomes(PLAIN.dice):
        counts[a(dice), b(dice)] += ways
    return TwoWay(counts)
