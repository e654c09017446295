"""What each position of a round is worth to the Seer and to a rider, by backward induction in floats."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from wizardprob.coach.practice.kernel import Floats
from wizardprob.coach.round.stakes import Stakes, round_points
from wizardprob.coach.round.tree import Edges, PositionFinder, RoundTree, lens
from wizardprob.faces import Colour
from wizardprob.rules import NUMBERS, Bet, Position, Rules
from wizardprob.support.caching import sized

TIE = 1e-10  # values closer than this are equal


class SeerPlan(NamedTuple):
    """The worth of each position (column) for each number predicted (row)."""

    lens: PositionFinder
    best: Floats
    stay: Floats  # for a rider who lets these dice pass

    def at(self, position: Position) -> list[float]:
        """For each number, the worth under best play from here on."""
        worth: list[float] = self.best[:, self.lens.index(position)].tolist()
        return worth


class SeerMoves(NamedTuple):
    """What a Seer does after one throw: the moves made, and how likely each is."""

    moves: Edges
    chances: Floats


def _bytes(arrays: Iterable[Floats]) -> int:
    return sum(array.nbytes for array in arrays)


@sized(_bytes, maxsize=256)
def _seer_values(tree: RoundTree, stakes: Stakes) -> list[Floats]:
    """For each throw, the worth of its flying and of its lying positions."""
    parts: list[Floats] = []
    for number, throw in reversed(list(enumerate(tree.throws))):
        lying = stakes.payoff(tree.seer[number], tree.fools[number])
        if parts:
            lying = throw.moves.best(np.concatenate([lying, parts[0]], axis=1))
        parts = [tree.expected[number](lying), lying, *parts]
    return parts


@sized(lambda plan: plan.best.nbytes, maxsize=256)
def seer_plan(rules: Rules, colour: Colour, joker: Colour | None, stakes: Stakes) -> SeerPlan:
    """The Seer's best play."""
    view = lens(rules, rules.matches(colour, joker), ())
    best = np.concatenate(_seer_values(view.tree, stakes), axis=1)
    return SeerPlan(view, best, best)


@sized(lambda habits: 3 * _bytes(habit.chances for habit in habits), maxsize=512)
def habits_of(tree: RoundTree, stakes: Stakes, row: int) -> list[SeerMoves]:
    """The Seer's best moves. Of equal ones, those of least effort; of these, any physical form alike."""
    parts = [part[row] for part in _seer_values(tree, stakes)]
    habits = []
    for number, throw in enumerate(tree.throws[:-1]):
        sources, efforts, ways, turned_to = throw.ties
        targets, starts = throw.moves
        scored = stakes.payoff(tree.seer[number], tree.fools[number])[row]
        worth = np.concatenate([scored, parts[2 * number + 2]])[targets]
        efforts = np.where(worth > parts[2 * number + 1][sources] - TIE, efforts, efforts.max() + 1)
        made = np.flatnonzero(efforts == np.minimum.reduceat(efforts, starts)[sources])
        weights = ways[made] * (tree.sides ** turned_to[made]).prod(axis=1)
        chances = weights / np.bincount(sources[made], weights)[sources[made]]
        habits.append(SeerMoves(Edges(targets[made], np.searchsorted(made, starts)), chances))
    return habits


@sized(_bytes, maxsize=64)
def _rider_values(tree: RoundTree, seer: Stakes, row: int, stakes: Stakes) -> tuple[Floats, Floats]:
    habits = habits_of(tree, seer, row)
    best: list[Floats] = []
    stays: list[Floats] = []
    for number in reversed(range(len(tree.throws))):
        lying = stay = stakes.payoff(tree.rider[number], tree.fools[number])
        if best:
            moves, chances = habits[number]
            stay = moves.mean(np.concatenate([lying, best[0]], axis=1), chances)
            lying = np.maximum(lying, stay)
        flying = tree.expected[number](lying)
        best, stays = [flying, lying, *best], [flying, stay, *stays]
    return np.concatenate(best, axis=1), np.concatenate(stays, axis=1)


def rider_plan(seer: Bet, colour: Colour, stakes: Stakes) -> SeerPlan:
    """A rider's best play, with a Seer who plays for the most points of the round."""
    rules = seer.rules
    view = lens(rules, seer.matches, rules.matches(colour, seer.joker))
    seers = round_points(rules, seer.fools_used, seer.largest_minus)
    return SeerPlan(view, *_rider_values(view.tree, seers, NUMBERS.index(seer.prediction.number), stakes))
