"""A round's tree as any number of players see it, for arrays that have the positions on their first axis."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wizardprob.coach.practice.kernel import Floats
from wizardprob.coach.practice.solver import Indices
from wizardprob.coach.round.plans import TIE
from wizardprob.coach.round.tree import DICE_CODES, ThrowLayer, place_of, relabelled, throws_of
from wizardprob.faces import FACES, Face
from wizardprob.rules import Position, Rules
from wizardprob.support.caching import sized

_PLACE_BITS = 24


def _found(codes: NDArray[np.int64], among: ThrowLayer) -> Indices:
    """The places of the lying positions with these codes."""
    known = among.codes()
    order = known.argsort()
    return order[known.searchsorted(codes, sorter=order)]


@sized(lambda places: places.nbytes, maxsize=1024)
def _places(throw: ThrowLayer, coarser: ThrowLayer, kinds: tuple[int, ...]) -> Indices:
    """Where each lying position is in a tree with fewer kinds, given what each kind becomes there."""
    return _found(throw.codes(kinds), coarser)


@sized(lambda places: places.nbytes, maxsize=1024)
def _shown(throw: ThrowLayer, first: ThrowLayer) -> Indices:
    return _found(throw.codes() % DICE_CODES, first)


def kinds_of_sides(rules: Rules, matches: Sequence[tuple[Face, ...]]) -> list[tuple[bool, ...]]:
    """For each face: whether it sticks, is the fool, and counts for each of the players."""
    return [(face in rules.sticky, face is Face.FOOL, *(face in own for own in matches)) for face in FACES]


class View:
    """The tree in which faces are one kind if they count for the same players."""

    def __init__(self, rules: Rules, matches: Sequence[tuple[Face, ...]]) -> None:
        die = kinds_of_sides(rules, matches)
        self.die = tuple(sorted(die))  # views with the same die differ only in which colour is which
        kinds = sorted(set(die))
        self.kinds = tuple(map(kinds.index, die))  # of each face
        self.sides = tuple(map(die.count, kinds))
        self.chances = np.array(self.sides) / len(FACES)
        self.throws, _index = throws_of(rules, [kind[0] for kind in kinds])
        # For each set of dice that can show: the fools, and each player's count.
        _sticky, self.fools, *self.counts = (self.throws[0].counts @ np.array(kinds, dtype=int)).T

    def shown(self, throw: int) -> Indices:
        """Which set of dice each lying position of a throw shows."""
        return _shown(self.throws[throw], self.throws[0])

    def places_in(self, coarser: "View", throw: int) -> Indices:
        """Where each lying position is in the view of fewer players."""
        kinds = tuple(coarser.kinds[self.kinds.index(kind)] for kind in range(len(self.sides)))
        return _places(self.throws[throw], coarser.throws[throw], kinds)

    def as_in(self, other: "View", position: Position) -> Position:
        """The position that is to a view with the same die what this one is to this view."""
        return relabelled(position, tuple(map(other.kinds.index, self.kinds)))

    def lying(self, position: Position) -> int:
        """The place of a real position among the lying ones of its throw."""
        return place_of(position, self.kinds, self.throws[-1 - position.throws_left].lying)

    def flying(self, position: Position) -> int:
        """The place of a real position among those that its throw starts from."""
        return place_of(position, self.kinds, self.throws[-1 - position.throws_left].flying)

    def mean(self, throw: int, worth: Floats) -> Floats:
        """The worth of a throw's flying positions, from that of its lying ones."""
        return self.throws[throw].falls.mean(worth, self.chances)

    def best(self, throw: int, worth: Floats, viewer: int) -> Floats:
        """The worth, as [position, viewer, …], after the best move for a viewer. On a tie the Seer scores."""
        picks = self.throws[throw].picks
        if worth.shape[1] == 1:
            return picks.highest(worth)
        # `argmax` is slow on the first axis. So each target's place rides in the low bits of its worth.
        rows = worth.reshape(*worth.shape[:2], -1)
        keys = np.rint(rows[:, viewer] / TIE).astype(np.int64) << _PLACE_BITS
        chosen = -picks.highest(keys - np.arange(len(rows))[:, None]) & (2**_PLACE_BITS - 1)
        within_row = np.arange(rows[0].size).reshape(rows[0].shape)
        places = (chosen.astype(np.intp) * rows[0].size)[:, None] + within_row
        return np.asarray(rows.take(places)).reshape(-1, *worth.shape[1:])


@sized(lambda seen: 2000 + 8 * len(seen.fools) * (2 + len(seen.counts)), maxsize=1024)
def view(rules: Rules, matches: tuple[tuple[Face, ...], ...]) -> View:
    """The view of players for whom these faces count."""
    return View(rules, matches)
