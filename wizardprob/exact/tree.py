"""The tree of a round, with faces that make no difference lumped together.

Lumped dice are ordinary `Dice` in which one face stands for its whole lump, so the rules apply unchanged.
"""

from collections.abc import Collection, Hashable, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from wizardprob.dice import NO_DICE, Dice, from_counts, outcomes, subsets
from wizardprob.faces import FACES, Face
from wizardprob.rules import SCORE, Move, Position, Rules

Lumping = tuple[int, ...]  # for each face, the index of the face that stands for it
UNLUMPED: Lumping = tuple(range(len(FACES)))


def _by_kind(kinds: Iterable[Hashable]) -> Lumping:
    listed = list(kinds)
    return tuple(map(listed.index, listed))


def telling_apart(*groups: Collection[Face]) -> Lumping:
    """The coarsest lumping that still tells how many dice are in each group of faces."""
    return _by_kind(tuple([face in group for group in groups]) for face in FACES)


def finer(first: Lumping, second: Lumping) -> Lumping:
    """The coarsest lumping that tells apart all that either does."""
    return _by_kind(zip(first, second, strict=True))


class Landings(NamedTuple):
    """Where dice in the air may land. The weights add up to the tree's `unit`."""

    positions: tuple[Position, ...]
    weights: tuple[int, ...]


class Tree:
    """Positions, moves and throws under some rules and one lumping, worked out when first asked for."""

    def __init__(self, rules: Rules, lumping: Lumping) -> None:
        self.rules = rules
        self.lumping = lumping
        self.sides = tuple(map(lumping.count, UNLUMPED))
        self.unit: int = len(FACES) ** rules.dice
        self.lump = cache(self._lump)
        self.options = cache(self._options)
        self.landings = cache(self._landings)
        self.unlump = cache(self._unlump)

    def _lump(self, dice: Dice) -> Dice:
        counts = [0] * len(FACES)
        for index, count in zip(self.lumping, dice.counts, strict=True):
            counts[index] += count
        return from_counts(tuple(counts))

    def lumped(self, position: Position) -> Position:
        """A position as this tree sees it."""
        dice, throws_left, locked, turn_used = position
        return Position(self.lump(dice), throws_left, self.lump(locked), turn_used)

    def _options(self, position: Position) -> dict[Move, Position]:
        """Each legal move but scoring, and the position after it."""
        moves = self.rules.moves(position, self.sides)
        return {move: self.rules.after(position, move) for move in moves if move is not SCORE}

    def _landings(self, position: Position) -> Landings:
        dice, throws_left, locked, turn_used = position
        throws = outcomes(self.rules.dice - len(dice), self.sides)
        scale = len(FACES) ** len(dice)
        return Landings(
            tuple([Position(dice + thrown, throws_left, locked, turn_used) for thrown, _ways in throws]),
            tuple([ways * scale for _thrown, ways in throws]),
        )

    def _unlump(self, free: Dice, picked: Dice) -> list[tuple[Dice, int]]:
        """The choices among finer dice that this tree sees as `picked`, each with its physical sets."""
        choices = [(NO_DICE, 1)]
        for index, wanted in enumerate(picked.counts):
            if wanted:
                members = zip(free.counts, self.lumping, strict=True)
                pool = from_counts(tuple([count if lump == index else 0 for count, lump in members]))
                parts = ((pool, 1),) if wanted == len(pool) else subsets(pool, wanted)
                choices = [(dice + part, ways * more) for dice, ways in choices for part, more in parts]
        return choices


@lru_cache(maxsize=96)
def _tree(rules: Rules, lumping: Lumping) -> Tree:
    return Tree(rules, lumping)


def tree_of(rules: Rules, lumping: Lumping) -> Tree:
    """The shared tree for these rules. Faces that stick are always told apart."""
    return _tree(rules, finer(lumping, telling_apart(rules.sticky)) if rules.sticky else lumping)
