"""Throws and rounds played die by die, from which the lessons make their simulations."""

from fractions import Fraction
from random import Random
from typing import NamedTuple

from wizardprob.dice import Dice, subsets
from wizardprob.exact.chain import Chain
from wizardprob.exact.strategies import strategy_for
from wizardprob.faces import FACES, Face
from wizardprob.rules import FOOL_CELLS, PLAIN, Bet, Position, Prediction

Faces = tuple[Face, ...]


class Trial(NamedTuple):
    """A result (a count, points, or whether it worked) and the dice after each throw."""

    result: int
    throws: tuple[Faces, ...] = ()


def red_bet(number: int, wizards: bool = True, fools: bool = True) -> Bet:
    """A bet on red, with or without the wizards and the fool scoring."""
    used = frozenset(() if fools else FOOL_CELLS)
    return Bet(Prediction(Face.RED, number), Face.RED if wizards else Face.BLUE, used)


KEEP_MATCHES = Chain.keeping_matches(red_bet(3))


def throw(luck: Random, number: int = PLAIN.dice) -> Faces:
    """So many dice, thrown once."""
    return tuple(luck.choices(FACES, k=number))


def as_dice(faces: Faces) -> Dice:
    """The faces without their order."""
    return Dice(tuple(map(faces.count, FACES)))


def count_reds(luck: Random, wizards: bool = False) -> Trial:
    """How many dice of one throw count as red."""
    faces = throw(luck)
    return Trial(sum(map(faces.count, red_bet(1, wizards).matches)), (faces,))


def chances_of_reds(wizards: bool = False) -> dict[int, Fraction]:
    """The exact chance of each result of `count_reds`."""
    return dict(enumerate(Chain.keeping_matches(red_bet(1, wizards)).first_throw()))


def played_round(
    luck: Random, bet: Bet, policy: str, faces: Faces, throws_left: int = PLAIN.start.throws_left
) -> tuple[Faces, ...]:
    """The dice after each throw, from these on, until the Seer scores."""
    strategy, dice = strategy_for(policy, bet), as_dice(faces)
    moves = strategy.chosen(strategy.tree.lumped(Position(dice, throws_left))) if throws_left else []
    if not moves:
        return (faces,)
    wanted = moves[0].picked
    picked = next(some for some, _ways in subsets(dice, len(wanted)) if strategy.tree.lump(some) is wanted)
    return faces, *played_round(luck, bet, policy, _rethrown(luck, faces, picked), throws_left - 1)


def _rethrown(luck: Random, faces: Faces, picked: Dice) -> Faces:
    """The dice, each in its place, after those picked have fallen again."""
    to_throw = {face: picked[face] for face in FACES}
    after = []
    for face in faces:
        after.append(luck.choice(FACES) if to_throw[face] > 0 else face)
        to_throw[face] -= 1
    return tuple(after)
