"""What a rider's bet is worth. A sheet asks this for every cell, and many of its cells are alike."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction

from wizardprob.exact.strategies import Strategy, hit_lumping, points_lumping
from wizardprob.exact.walk import walk
from wizardprob.faces import COLOURS, FACES, Colour
from wizardprob.rules import Bet, Position, Prediction
from wizardprob.support.caching import sized, small

Pick = Callable[[Iterable[int]], int] | None  # how the Seer picks among equal moves, if not at random


def rider_hit(bet: Bet, strategy: Strategy, start: Position, leave_from: int, pick: Pick) -> Fraction:
    """The chance of an X. The arguments after the start are those of `Walk.values`."""
    without_sheet = Bet(bet.prediction, bet.joker, rules=bet.rules)
    return _hit(_first_alike(without_sheet, strategy, start), strategy, start, leave_from, pick)


def rider_points(bet: Bet, strategy: Strategy, start: Position, leave_from: int) -> Fraction:
    """The expected points."""
    return _points(_first_alike(bet, strategy, start), strategy, start, leave_from)


def _first_alike(bet: Bet, strategy: Strategy, start: Position) -> Bet:
    """The same bet on the first colour that neither the Seer, the dice nor the wizards tell from its own."""

    def traits(colour: Colour) -> tuple[int, ...]:
        tree, face = strategy.tree, FACES.index(colour)
        lying = start.dice[colour], start.locked[colour]
        return tree.lumping[face], tree.die[face], *lying, colour == bet.joker

    first = next(colour for colour in COLOURS if traits(colour) == traits(bet.prediction.colour))
    return replace(bet, prediction=Prediction(first, bet.prediction.number))


@sized(small, maxsize=256)
def _hit(bet: Bet, strategy: Strategy, start: Position, leave_from: int, pick: Pick) -> Fraction:
    paths = walk(strategy, hit_lumping(bet), start, any_size=pick is not None)
    return paths.values(bet.hits, leave_from, pick)[start]


@sized(small, maxsize=256)
def _points(bet: Bet, strategy: Strategy, start: Position, leave_from: int) -> Fraction:
    return walk(strategy, points_lumping(bet), start).values(bet.points, leave_from)[start]
