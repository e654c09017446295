"""The tree of a round, with faces that make no difference lumped together.

Lumped dice are ordinary `Dice` in which one face stands for its whole lump, so the rules apply unchanged.
"""

from bisect import bisect
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import compress, product, repeat
from operator import mul
from typing import NamedTuple

from wizardprob.dice import FAIR, NO_DICE, Counts, Dice, from_counts, outcomes, subsets
from wizardprob.faces import FACES, Face
from wizardprob.rules import Move, Position, Rules
from wizardprob.support.caching import ENTRY, charge, sized, small

Lumping = tuple[int, ...]  # for each face, the index of the face that stands for it
UNLUMPED: Lumping = tuple(range(len(FACES)))


def _by_kind(kinds: Iterable[object]) -> Lumping:
    listed = list(kinds)
    return tuple(map(listed.index, listed))


def telling_apart(*groups: Collection[Face]) -> Lumping:
    """The coarsest lumping that still tells how many dice are in each group of faces."""
    return _by_kind(tuple([face in group for group in groups]) for face in FACES)


def finer(first: Lumping, second: Lumping) -> Lumping:
    """The coarsest lumping that tells apart all that either does."""
    return _by_kind(zip(first, second, strict=True))


def lumping_for(function: Callable[[Dice], Hashable], dice: int) -> Lumping:
    """The coarsest lumping that a function of so many dice cannot tell from the dice themselves.

    Two faces are alike if it never matters which of them the last die shows. The rolls that have a face are
    those of one die less with that face added, and they come in the same order for every face.
    """
    rolls = [roll for roll, _ways in outcomes(dice, FAIR)]
    values = list(map(function, rolls))
    return _by_kind(
        list(compress(values, shown)) for shown in zip(*(roll.counts for roll in rolls), strict=True)
    )


def sides_of(lumping: Lumping, die: Counts) -> Counts:
    """The weight of the faces that each face stands for."""
    sides = [0] * len(FACES)
    for lump, weight in zip(lumping, die, strict=True):
        sides[lump] += weight
    return tuple(sides)


def faces_of(die: Counts) -> Counts:
    """1 for each face that the die has. It can be turned to any of them, whatever their weights."""
    return tuple(min(weight, 1) for weight in die)


class Landings(NamedTuple):
    """Where dice in the air may land. The weights add up to the tree's `unit`."""

    positions: tuple[Position, ...]
    weights: tuple[int, ...]


def _new_position(rest: tuple[int, Dice, bool], dice: Dice) -> Position:
    charge(ENTRY + 80)
    return tuple.__new__(Position, (dice, *rest))  # twice as quick as Position()


class PositionTree:
    """Positions, moves and throws for some rules, a die and a lumping, worked out when first asked for."""

    def __init__(self, rules: Rules, lumping: Lumping, die: Counts) -> None:
        self.rules = rules
        self.die = die
        self.lumping = lumping
        self.sides = sides_of(lumping, die)
        self.faces = sides_of(lumping, faces_of(die))  # how many of the die's faces each stands for
        self.unit: int = sum(die) ** rules.dice
        self.weight_bytes = self.unit.bit_length() // 8
        self._lumps = {index: [int(lump == index) for lump in lumping] for index in set(lumping)}
        self.lump = cache(self._lump)
        self._keeps = cache(self._keeps_within)
        self._kept_for_good = cache(lambda locked: locked.without(*rules.sticky))
        self.after_keeping = cache(self._after_keeping)
        self.rolls = cache(self._throw)
        # Many throws lead to one position, which is made once.
        self._positions = cache(lambda rest: cache(partial(_new_position, rest)))
        self.landings = cache(self._landings)

    def chance_of(self, faces: Collection[Face]) -> Fraction:
        """The chance that one die shows one of these faces."""
        return Fraction(sum(self.die[FACES.index(face)] for face in faces), sum(self.die))

    def _lump(self, dice: Dice) -> Dice:
        charge(ENTRY)
        counts = [0] * len(FACES)
        for face, count in enumerate(dice.counts):
            counts[self.lumping[face]] += count
        return from_counts(tuple(counts))

    def lumped(self, position: Position) -> Position:
        """A position as this tree sees it. Whether a die that sticks is also locked makes no difference."""
        dice, throws_left, locked, turn_used = position
        locked = self._kept_for_good(self.lump(locked))
        return tuple.__new__(Position, (self.lump(dice), throws_left, locked, turn_used))

    def keeps(self, position: Position) -> tuple[Dice, ...]:
        """The dice that stay in each rethrow or turn. What may follow depends on these alone."""
        most = max(self.rules.rethrow_limit(position), self.rules.turn_limit(position))
        return self._keeps(position.dice, position.locked, most)

    def _keeps_within(self, dice: Dice, locked: Dice, most: int) -> tuple[Dice, ...]:
        free = self.rules.free(Position(dice, 0, locked))
        picks = sorted(product(*(range(count + 1) for count in free.counts)), key=sum)
        keeps = tuple([dice - from_counts(picked) for picked in picks[1 : bisect(picks, most, key=sum)]])
        charge(ENTRY + 60 + 8 * len(keeps))
        return keeps

    def _after_keeping(self, throws_left: int, turn_used: bool, kept: Dice) -> tuple[Position, ...]:
        """The positions that the moves with this keep lead to, whatever the other dice showed."""
        picked = Dice(red=self.rules.dice - len(kept))
        position = Position(kept + picked, throws_left, NO_DICE, turn_used)
        moves = self.rules.moves_picking(position, picked, self.faces)
        after = tuple(self.rules.after(position, move) for move in moves)
        charge(ENTRY + 60 + 90 * len(after))
        return after

    def _throw(self, kept: Dice) -> tuple[list[Dice], tuple[int, ...]]:
        """The rolls that throwing all but the kept dice can bring, and their weights."""
        thrown, ways = zip(*outcomes(self.rules.dice - len(kept), self.sides), strict=True)
        charge(ENTRY + 200 + (48 + self.weight_bytes) * len(ways))
        return list(map(kept.__add__, thrown)), tuple(map(mul, ways, repeat(sum(self.die) ** len(kept))))

    def _landings(self, position: Position) -> Landings:
        rolls, weights = self.rolls(position.dice)
        rest = position.throws_left, self._kept_for_good(position.locked), position.turn_used
        charge(ENTRY + 100 + 8 * len(rolls))
        return Landings(tuple(map(self._positions(rest), rolls)), weights)

    def refined(self, coarse: "PositionTree", free: Dice, move: Move) -> list[tuple[Move, int]]:
        """The moves here that a coarser tree sees as `move`, each with its number of physical forms."""
        picks: Sequence[tuple[Dice, int]] = ()
        for index, members in coarse._lumps.items():
            if wanted := move.picked.counts[index]:
                pool = from_counts(tuple(map(mul, free.counts, members)))
                parts = ((pool, 1),) if wanted == len(pool) else subsets(pool, wanted)
                picks = [(dice + part, m * n) for dice, m in picks for part, n in parts] or parts
        if move.turn_to is NO_DICE:
            return [(Move(picked), ways) for picked, ways in picks]
        turns = [
            turn for turn in outcomes(len(move.turn_to), self.faces) if coarse.lump(turn[0]) is move.turn_to
        ]
        return [(Move(picked, faces), m * n) for picked, m in picks for faces, n in turns]


@sized(small, maxsize=96, is_costly=True)
def _tree(rules: Rules, lumping: Lumping, die: Counts) -> PositionTree:
    return PositionTree(rules, lumping, die)


def tree_of(rules: Rules, lumping: Lumping, die: Counts = FAIR) -> PositionTree:
    """The shared tree for these rules and this die. Faces that stick are always told apart."""
    return _tree(rules, finer(lumping, telling_apart(rules.sticky)) if rules.sticky else lumping, die)
