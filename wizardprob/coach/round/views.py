"""A round's tree as any number of players see it, for arrays that have the positions on their first axis."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from wizardprob.coach.practice.kernel import Floats
from wizardprob.coach.practice.solver import Indices
from wizardprob.coach.round.plans import TIE
from wizardprob.coach.round.tree import Edges, ThrowLayer, place_of, relabelled, throws_of
from wizardprob.faces import FACES, Face
from wizardprob.rules import Position, Rules
from wizardprob.support.caching import sized

_Number = TypeVar("_Number", np.float64, np.int64)
_MOST_TARGETS = 2**24
_MOST_GATHERED = 50_000  # numbers in one step, so that they stay in the processor's cache


class Block(NamedTuple):
    """Sources that have equally many links."""

    sources: Indices
    targets: Indices  # [source, link]
    links: Indices  # [source, link], their places among the edges


@sized(lambda found: sum(2 * block.targets.nbytes for block in found), maxsize=1024)
def _blocks(throw: ThrowLayer, falling: bool) -> list[Block]:
    """A throw's falls or its moves, in blocks."""
    edges: Edges = throw.falls if falling else throw.moves
    lengths = np.diff(edges.starts, append=len(edges.targets))
    found = []
    for length in sorted(set(lengths.tolist())):
        sources = np.flatnonzero(lengths == length)
        links = edges.starts[sources, None] + np.arange(length)
        found.append(Block(sources, edges.targets[links], links))
    return found


def _pieces(block: Block, width: int) -> list[slice]:
    step = max(1, _MOST_GATHERED // (block.targets.shape[1] * width))
    return [slice(start, start + step) for start in range(0, len(block.sources), step)]


@sized(lambda found: sum(chances.nbytes for chances in found), maxsize=1024)
def _chances(throw: ThrowLayer, sides: tuple[int, ...]) -> list[Floats]:
    """For each block of falls, how likely each link is. All sources of a block throw equally many dice."""
    chances = throw.chances(np.array(sides))
    return [chances[block.links[0]] for block in _blocks(throw, True)]


@sized(lambda places: places.nbytes, maxsize=1024)
def _places(throw: ThrowLayer, coarser: ThrowLayer, kinds: tuple[int, ...]) -> Indices:
    """Where each lying position is in a tree with fewer kinds, given what each kind becomes there."""
    return np.array([place_of(position, kinds, coarser.lying) for position in throw.lying])


@sized(lambda places: places.nbytes, maxsize=1024)
def _shown(throw: ThrowLayer, first: ThrowLayer) -> Indices:
    places = {position.dice: place for position, place in first.lying.items()}
    return np.array([places[position.dice] for position in throw.lying])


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
        step, flat = self.throws[throw], worth.reshape(len(worth), -1)
        result = np.empty((len(step.flying), flat.shape[1]), worth.dtype)
        for block, chances in zip(_blocks(step, True), _chances(step, self.sides), strict=True):
            for piece in _pieces(block, flat.shape[1]):
                landed = flat.take(block.targets[piece], axis=0)
                result[block.sources[piece]] = np.einsum("l,slc->sc", chances.astype(worth.dtype), landed)
        return result.reshape(-1, *worth.shape[1:])

    def best(self, throw: int, worth: Floats, viewer: int) -> Floats:
        """The worth of each lying position after the best move for a viewer. On a tie the Seer scores."""
        if worth.shape[-2] == 1:
            return self._highest(throw, worth)
        # `argmax` is slow on the first axis. So each target's place rides in the low bits of its worth.
        places = np.arange(len(worth)).reshape(-1, *[1] * (worth.ndim - 1))
        keys = np.rint(worth[..., viewer : viewer + 1, :] / TIE).astype(np.int64) * _MOST_TARGETS - places
        chosen = -self._highest(throw, keys) % _MOST_TARGETS
        return np.take_along_axis(worth, chosen, axis=0)

    def _highest(self, throw: int, values: NDArray[_Number]) -> NDArray[_Number]:
        step = self.throws[throw]
        result = np.empty((len(step.lying), *values.shape[1:]), values.dtype)
        for block in _blocks(step, False):
            for piece in _pieces(block, values[0].size):
                result[block.sources[piece]] = values.take(block.targets[piece], axis=0).max(axis=1)
        return result


@sized(lambda seen: 2000 + 8 * len(seen.fools) * (2 + len(seen.counts)), maxsize=1024)
def view(rules: Rules, matches: tuple[tuple[Face, ...], ...]) -> View:
    """The view of players for whom these faces count."""
    return View(rules, matches)
