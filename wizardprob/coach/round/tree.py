"""The tree of a round under any rules, as numpy arrays, so that it is solved for many payoffs at once.

Faces that nobody concerned tells apart form one kind. The tree's dice show kinds, written as the first faces.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import product
from math import comb, factorial, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wizardprob.coach.practice.kernel import Floats
from wizardprob.coach.practice.solver import Indices
from wizardprob.coach.products import matrix_product
from wizardprob.coach.round.stages import falling, picking
from wizardprob.dice import MAX_DICE, Counts, Dice, from_counts, outcomes
from wizardprob.exact.strategies import effort
from wizardprob.faces import FACES, Face
from wizardprob.rules import Move, Position, Rules
from wizardprob.support.caching import ENTRY, charge, sized, small
from wizardprob.support.language import InputError, _

_MOST_DENSE = 100_000  # entries of a matrix, beyond which one die at a time is quicker
_DIGITS = (MAX_DICE + 1) ** np.arange(len(FACES), dtype=np.int64)  # of each kind, in a position's code
DICE_CODES = (MAX_DICE + 1) ** len(FACES)
_BINOMIALS = np.array([[comb(n, k) for k in range(MAX_DICE + 1)] for n in range(MAX_DICE + 1)])


class Edges(NamedTuple):
    """Links to entries of an array, in one run for each source."""

    targets: Indices
    starts: Indices

    def mean(self, values: Floats, chances: Floats) -> Floats:
        """For each source, the expected value of its targets."""
        return np.add.reduceat(values.take(self.targets, axis=-1) * chances, self.starts, axis=-1)

    def best(self, values: Floats) -> Floats:
        """For each source, the highest value of its targets."""
        return np.maximum.reduceat(values.take(self.targets, axis=-1), self.starts, axis=-1)

    def sources(self) -> Indices:
        """The source of each link."""
        return np.repeat(np.arange(len(self.starts)), np.diff(self.starts, append=len(self.targets)))


def _orders(dice: Dice) -> int:
    return factorial(len(dice)) // prod(map(factorial, dice.counts))


def _all_moves(rules: Rules, sides: Counts) -> list[Move]:
    """The moves that some position may allow, scoring first."""
    by_size = [[dice for dice, _ways in outcomes(size, sides)] for size in range(rules.dice + 1)]
    rethrows = [Move(picked) for handfuls in by_size for picked in handfuls]
    turns = [Move(*pair) for handfuls in by_size[1 : rules.turn + 1] for pair in product(handfuls, repeat=2)]
    return rethrows + turns


class ThrowLayer:
    """One throw of a round: from the positions with dice in the air to those where they lie, and onward.

    Moves lead into one array: the scoring of each lying position, then the next throw's flying positions.
    """

    def __init__(self, rules: Rules, kinds: int, flying: Iterable[Position]) -> None:
        self._rules, self._kinds = rules, kinds
        self._sides = tuple(int(index < kinds) for index in range(len(FACES)))
        self.flying = {position: place for place, position in enumerate(flying)}
        self.lying, self.falls = falling(rules, self._sides, self.flying)
        self.onward, self.picks = picking(rules, self._sides, self.lying)
        self.counts = np.array([position.dice.counts[:kinds] for position in self.lying])
        self.locked = np.array([position.locked.counts[:kinds] for position in self.lying], np.int8)
        self.turn_used = np.array([position.turn_used for position in self.lying])

    @property
    def size(self) -> int:
        """About how many bytes this holds, with its positions' entries in an index."""
        return 3 * ENTRY * (len(self.flying) + len(self.lying)) + self.falls.size + self.picks.size

    def codes(self, kinds: Sequence[int] | None = None) -> NDArray[np.int64]:
        """A number for each lying position, perhaps with its kinds replaced. The low digits are the dice."""
        digits = _DIGITS[list(kinds or range(self._kinds))]
        return np.asarray(self.counts @ digits + DICE_CODES * (2 * (self.locked @ digits) + self.turn_used))

    @cached_property
    def _listed(self) -> tuple[Edges, list[Move], Indices]:
        """Each move of each position: the links, the distinct moves, and which of them each link is."""
        rules, kinds, lying = self._rules, self._kinds, list(self.lying)
        distinct = _all_moves(rules, self._sides)
        needs = np.array([(*move.picked.counts[:kinds], *effort(move)) for move in distinct])
        allowed = [
            (*rules.free(at).counts[:kinds], rules.rethrow_limit(at), rules.turn_limit(at)) for at in lying
        ]
        legal = {limits: np.flatnonzero((needs <= limits).all(axis=1)) for limits in set(allowed)}
        rows = np.concatenate([legal[limits] for limits in allowed])
        starts = np.flatnonzero(rows == 0)
        sources = np.cumsum(rows == 0) - 1

        # Rethrows that leave the same dice on the table lead to one position, so the rules are asked once.
        left = self.codes()[sources] - (needs[:, :kinds] @ _DIGITS[:kinds])[rows]
        keys = (left * len(distinct) + np.where(needs[rows, -1], rows, 0)).tolist()
        leads_to = {
            key: len(lying) + self.onward[rules.after(lying[sources[link]], distinct[rows[link]])]
            if rows[link]
            else 0
            for key, link in dict(zip(keys, range(len(keys)), strict=True)).items()
        }
        targets = np.array([leads_to[key] for key in keys], np.intp)
        targets[starts] = np.arange(len(lying))
        charge(targets.nbytes + rows.nbytes)
        return Edges(targets, starts), distinct, rows

    @property
    def moves(self) -> Edges:
        """Where each move of each lying position leads."""
        return self._listed[0]

    @cached_property
    def ties(self) -> tuple[Indices, NDArray[np.int8], Indices, NDArray[np.int8]]:
        """What splits a tie, for each move: its position, rank in effort, ways, and the kinds it turns to."""
        moves, distinct, rows = self._listed
        sources = moves.sources()
        free = np.array([self._rules.free(at).counts for at in self.lying], np.int8)
        picked = np.array([move.picked.counts for move in distinct], np.int8)
        turned_to = np.array([move.turn_to.counts[: self._kinds] for move in distinct], np.int8)
        efforts = np.array(list(map(effort, distinct))) @ (self._rules.dice + 1, 1)
        forms = np.array([_orders(move.turn_to) for move in distinct])[rows]
        for kind in range(self._kinds):
            forms *= _BINOMIALS[free[sources, kind], picked[rows, kind]]
        ties = sources, efforts.astype(np.int8)[rows], forms, turned_to[rows]
        charge(sum(part.nbytes for part in ties))
        return ties


@sized(lambda found: sum(throw.size for throw in found[0]), maxsize=32, is_costly=True)
def _throws(rules: Rules, kinds: int) -> tuple[list[ThrowLayer], dict[Position, int]]:
    """A round's throws, and where each position stands in an array of them all."""
    throws = [ThrowLayer(rules, kinds, [rules.start])]
    while throws[-1].onward:
        throws.append(ThrowLayer(rules, kinds, throws[-1].onward))
    positions = (position for throw in throws for position in (*throw.flying, *throw.lying))
    return throws, {position: index for index, position in enumerate(positions)}


def throws_of(rules: Rules, sticky: Sequence[bool]) -> tuple[list[ThrowLayer], dict[Position, int]]:
    """The throws for kinds of faces that stick or not. Rules that differ in scoring alone share them."""
    stuck = frozenset(face for face, sticks in zip(FACES, sticky, strict=False) if sticks)
    moving = Rules(rules.dice, rules.throws, 1, stuck, rules.max_rethrow, rules.kept_stay, rules.turn)
    return _throws(moving, len(sticky))


@lru_cache(maxsize=20_000)
def _lumped_dice(dice: Dice, kinds: tuple[int, ...]) -> Dice:
    counts = [0] * len(FACES)
    for kind, count in zip(kinds, dice.counts, strict=False):
        counts[kind] += count
    return from_counts(tuple(counts))


def relabelled(position: Position, kinds: tuple[int, ...]) -> Position:
    """The position with each face replaced by another, given by its place in `FACES`."""
    dice, throws_left, locked, turn_used = position
    return Position(_lumped_dice(dice, kinds), throws_left, _lumped_dice(locked, kinds), turn_used)


def place_of(position: Position, kinds: tuple[int, ...], places: dict[Position, int]) -> int:
    """Where a position stands among some of a tree's, given the kind of each face."""
    try:
        return places[relabelled(position, kinds)]
    except KeyError:
        raise InputError(_("No play under these rules leads here. Check the dice that were kept.")) from None


class Kind(NamedTuple):
    """All that tells one face from another."""

    sticky: bool
    fool: bool
    seer: bool
    rider: bool


class RoundTree:
    """A round for a Seer and at most one rider, given the kind of each side of a die."""

    def __init__(self, rules: Rules, die: tuple[Kind, ...]) -> None:
        self.kinds = sorted(set(die))
        self.sides = np.array([die.count(kind) for kind in self.kinds])
        self.throws, self.index = throws_of(rules, [kind.sticky for kind in self.kinds])
        counts = [(throw.counts @ np.array(self.kinds, dtype=int)).T for throw in self.throws]
        _sticky, self.fools, self.seer, self.rider = zip(*counts, strict=True)
        self.size = sum(part.nbytes for part in counts)  # in bytes, without the throws, which are shared
        self.expected = list(map(self._expectation, self.throws))

    def _expectation(self, throw: ThrowLayer) -> Callable[[Floats], Floats]:
        """A function from the values of a throw's lying positions to those of its flying ones."""
        chances = self.sides / len(FACES)
        if len(throw.lying) * max(len(throw.lying), len(throw.flying)) > _MOST_DENSE:
            return lambda values: throw.falls.mean(values.T, chances).T
        matrix = throw.falls.mean(np.eye(len(throw.lying)), chances).T.copy()
        self.size += matrix.nbytes
        return lambda values: matrix_product(values, matrix)


_tree = sized(lambda tree: tree.size, maxsize=128)(RoundTree)


class PositionFinder:
    """Finds real positions in the tree for the faces that count for a Seer and for a rider."""

    def __init__(self, rules: Rules, seer: tuple[Face, ...], rider: tuple[Face, ...]) -> None:
        die = [Kind(face in rules.sticky, face is Face.FOOL, face in seer, face in rider) for face in FACES]
        self.die = tuple(sorted(die))  # lenses with the same die share their tree
        self.tree = _tree(rules, self.die)
        self.kinds = tuple(map(self.tree.kinds.index, die))  # of each face

    def index(self, position: Position) -> int:
        """Where the position stands in the tree's arrays."""
        return place_of(position, self.kinds, self.tree.index)


lens = sized(small, maxsize=512)(PositionFinder)
