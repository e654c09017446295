"""Best play for any goal, with any number of dice and throws."""

from collections.abc import Callable
from fractions import Fraction
from math import lcm
from numbers import Rational

from wizardprob.dice import MAX_DICE, NO_DICE, Dice, outcomes, subsets
from wizardprob.exact.lattice import expectations
from wizardprob.exact.question import DiceLike
from wizardprob.faces import FACES
from wizardprob.rules import PLAIN, check_within
from wizardprob.support.figures import decimal, in_full
from wizardprob.support.language import InputError, _, quoted

Goal = Callable[[Dice], bool | int | Fraction]
MAX_THROWS = 10


def _judge(goal: Goal, dice: Dice) -> bool | Fraction:
    try:
        value = goal(dice)
    except Exception as error:
        where = _("The goal was given {dice}", dice=dice)
        raise InputError(_("{where} and failed: {error}", where=where, error=repr(error))) from error
    if not isinstance(value, Rational):
        raise InputError(
            _(
                "The goal was given {dice} and returned {given}. It must return a bool, int or Fraction.",
                dice=dice,
                given=quoted(value),
            )
        )
    return value if isinstance(value, bool) else Fraction(int(value.numerator), int(value.denominator))


class Solution:
    """The best expected value of a goal, and the keeps that reach it."""

    def __init__(self, goal: Goal, dice: int, throws: int) -> None:
        self.dice, self.throws = dice, throws
        self._goal = {roll: _judge(goal, roll) for roll, _ways in outcomes(dice)}
        self._denominator = lcm(*{value.denominator for value in self._goal.values()})
        scores = {roll: int(value * self._denominator) for roll, value in self._goal.items()}
        self._expected = expectations(scores, throws)
        self.value = self._value(NO_DICE, throws)

    def _value(self, keep: Dice, throws_left: int) -> Fraction:
        if len(keep) == self.dice:
            return Fraction(self._goal[keep])
        scale = self._denominator * len(FACES) ** (self.dice * throws_left - len(keep))
        return Fraction(self._expected[throws_left - 1][keep], scale)

    def keeps(self, dice: DiceLike, throws_left: int) -> list[tuple[Dice, Fraction]]:
        """Every keep with its value, best first, the largest on a tie. Keeping all is stopping."""
        shown = Dice(dice)
        check_within("len(dice)", len(shown), range(self.dice, self.dice + 1))
        check_within("throws_left", throws_left, range(self.throws))
        sizes = range(self.dice, -1, -1) if throws_left else [self.dice]
        values = [
            (keep, self._value(keep, throws_left)) for size in sizes for keep, _ways in subsets(shown, size)
        ]
        return sorted(values, key=lambda pair: -pair[1])

    def policy(self, dice: DiceLike, throws_left: int) -> Dice:
        """A best keep. This method is itself a policy for `odds`."""
        return self.keeps(dice, throws_left)[0][0]

    def __repr__(self) -> str:
        setting = _("Best play (dice: {dice}, throws: {throws})", dice=self.dice, throws=self.throws)
        if all(isinstance(value, bool) for value in self._goal.values()):
            return _(
                "{setting} reaches the goal with a chance of {chance}.",
                setting=setting,
                chance=in_full(self.value),
            )
        value = f"{decimal(self.value)} ({self.value})"
        return _("{setting} has an expected value of {value}.", setting=setting, value=value)


def solve(goal: Goal, dice: int = PLAIN.dice, throws: int = PLAIN.throws) -> Solution:
    """Best play for a goal: a function of the final Dice that returns a bool, an int or a Fraction.

    At most 12 dice and 10 throws.

    >>> solve(lambda dice: max(dice.counts) == 5, dice=5, throws=3).value
    Fraction(347897, 7558272)
    """
    check_within("dice", dice, range(1, MAX_DICE + 1))
    check_within("throws", throws, range(1, MAX_THROWS + 1))
    return Solution(goal, dice, throws)
