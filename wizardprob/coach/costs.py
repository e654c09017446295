"""The goals that advice can go by, and how a cost is written and graded under each."""

from enum import StrEnum
from typing import NamedTuple

from wizardprob.faces import plain
from wizardprob.support.figures import decimal
from wizardprob.support.language import N_, InputError, _, either, quoted


class Goal(StrEnum):
    """What advice and review go by."""

    LEAD = "lead"  # points: the final score alone, or the lead at a table
    WIN = "win"  # the chance to win


# The most that a decision may cost for each grade; beyond them it is a blunder. The limits for the win give
# each grade about as often as those for the lead do (docs/figures.md).
GRADES = {
    Goal.LEAD: {"best": 0, "close": 0.05, "doubtful": 0.25, "mistake": 1},
    Goal.WIN: {"best": 0, "close": 0.003, "doubtful": 0.01, "mistake": 0.03},
}
_TOP_RATING, _STEEPNESS = 2000, 2
_GRADE_NAMES = {
    "best": N_("the best choice"),
    "close": N_("nearly the best"),
    "doubtful": N_("doubtful"),
    "mistake": N_("a mistake"),
    "blunder": N_("a big mistake"),
}


class Quality(NamedTuple):
    """How well some decisions were made. Those of several games by one goal add up, field by field."""

    decisions: int
    cost: float  # what they gave away
    at_stake: float  # what choosing at random would have given away, on average

    @property
    def accuracy(self) -> float:
        """From 0 for choices no better than random to 1 for the coach's. A decided game counts for little."""
        return max(0, 1 - self.cost / self.at_stake) if self.at_stake else 1

    @property
    def rating(self) -> int:
        """The accuracy on a scale up to the coach's 2000, which spreads out the better players."""
        return round(_TOP_RATING * self.accuracy**_STEEPNESS)


def goal_for(given: str, players: int) -> Goal:
    """The goal with this name. Alone there is nobody to beat, so the practice game always goes by points."""
    if plain(given) not in tuple(Goal):
        raise InputError(_("{given} is not a goal. Use {names}.", given=quoted(given), names=either(*Goal)))
    return Goal(plain(given)) if players > 1 else Goal.LEAD


def points_text(cost: float) -> str:
    """A cost, with more digits where two would hide it."""
    return _visible(cost, 2)


def _visible(amount: float, digits: int) -> str:
    for shown in digits, digits + 1:
        if not 0 < amount < 0.5 / 10**shown:
            return decimal(amount, shown)
    return f"< {decimal(1 / 10 ** (digits + 1), digits + 1)}"


def cost_figure(cost: float, goal: Goal) -> str:
    """A cost as a bare number: of points, or of percentage points."""
    return _visible(100 * cost, 1) if goal is Goal.WIN else points_text(cost)


def cost_text(cost: float, goal: Goal) -> str:
    """A cost with its unit."""
    if goal is Goal.WIN:
        return _("{cost} percentage points", cost=cost_figure(cost, goal))
    return _("{cost} points", cost=cost_figure(cost, goal))


def grade_of(cost: float, goal: Goal) -> str:
    """'best', 'close', 'doubtful', 'mistake' or 'blunder'."""
    return next((name for name, most in GRADES[goal].items() if cost <= most), "blunder")


def grade_name(grade: str) -> str:
    """A grade in the current language."""
    return _(_GRADE_NAMES[grade])
