"""The search of a round over joint endings: all players share the dice, and each plays for their own chance.

The search is backward induction for each set of riders who are still in. A rider who has left has an entry
in the arrays for each ending that they may have left with. Arrays of worth are
[position, viewer, the endings of all who have left, case], where the cases are searched side by side.
"""

from collections.abc import Sequence
from itertools import combinations
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wizardprob.coach.practice.kernel import Floats
from wizardprob.coach.practice.solver import Indices
from wizardprob.coach.round.plans import TIE
from wizardprob.coach.round.views import View, view
from wizardprob.dice import Dice
from wizardprob.faces import Face
from wizardprob.rules import Position, Rules

NO_EXIT = -1
Riders = tuple[int, ...]  # those still in, by their places among the players


class Contender(NamedTuple):
    """One who has not scored yet. Their endings are numbered along their axis of the chances."""

    viewer: int | None  # where their own chance is; None for the sole opponent of viewer 0
    entry: Indices  # the ending for each count
    fool: Indices  # the ending for each number of fools
    fool_open: NDArray[np.bool]  # [number of fools, case]
    exits: Indices  # the endings with which the search lets them leave early
    stand_ins: Indices  # for each ending, the place of the exit that stands for it, or NO_EXIT


class Search:
    """Best play by all. The first player is the Seer, and where several must choose they do so in order.

    The chances are [ending of each player …, viewer, case].
    """

    def __init__(
        self, rules: Rules, players: Sequence[Contender], matches: Sequence[tuple[Face, ...]], chances: Floats
    ) -> None:
        """`matches` are the faces that count for each player."""
        self.rules, self.players, self.matches, self.chances = rules, players, matches, chances
        self.riders: Riders = tuple(range(1, len(players)))
        self._views: dict[Riders, View] = {}
        self._scorings: dict[Riders, Floats] = {}
        self._lying: dict[int, Floats] = {}
        self._flying: dict[int, dict[Riders, Floats]] = {}

    def in_the_air(self, positions: Sequence[Position]) -> Floats:
        """The worth, as [position, viewer, case], of positions of one throw with dice still to land."""
        worth = self._before_throw(self._throw(positions[0]))[self.riders]
        return worth[list(map(self._view(self.riders).flying, positions)), :, 0]

    def lying(self, position: Position) -> Floats:
        """The worth, as [viewer, case], before the riders and then the Seer decide about the dice."""
        throw = self._throw(position)
        if throw not in self._lying:
            self._lying[throw] = self._after_throw(throw, self.riders)[self.riders]
        worth = self._lying[throw]
        return np.asarray(worth[self._view(self.riders).lying(position), :, 0])

    def riding(self, position: Position, rider: int, undecided: Riders) -> tuple[Floats, dict[int, Floats]]:
        """The worth if a rider stays in and, by ending, if they leave. The `undecided` riders answer."""
        worth = self._after_throw(self._throw(position), undecided)
        others = _without(self.riders, rider)
        leaving = worth[others][self._view(others).lying(position)].swapaxes(0, 1)
        staying = worth[self.riders][self._view(self.riders).lying(position), :, 0]
        return staying, dict(zip(self.players[rider].exits.tolist(), leaving, strict=True))

    def scoring(self, dice: Dice, ending: int) -> Floats:
        """The worth, as [viewer, case], if the first player takes this ending and all others score too."""
        counts = [np.array([len(dice.only(*faces))]) for faces in self.matches]
        chances, fools = self.chances[ending][..., None, :], np.array([dice[Face.FOOL]])
        return np.asarray(_settle(chances, self.players[1:], counts[1:], fools)[0, :, 0])

    @property
    def size(self) -> int:
        """About how many bytes the search holds once it has run."""
        rows = 0
        for riders in self._sets():
            ways_gone = prod(len(self.players[rider].exits) for rider in self.riders if rider not in riders)
            rows += ways_gone * sum(len(throw.flying) for throw in self._view(riders).throws)
        return self.chances.nbytes + 2 * rows * self.chances.itemsize * prod(self.chances.shape[-2:])

    def _throw(self, position: Position) -> int:
        return self.rules.start.throws_left - position.throws_left

    def _view(self, riders: Riders) -> View:
        if riders not in self._views:
            matches = tuple(self.matches[place] for place in (0, *riders))
            self._views[riders] = view(self.rules, matches)
        return self._views[riders]

    def _sets(self) -> list[Riders]:
        """Every set of riders that may be still in."""
        may_leave = [rider for rider in self.riders if len(self.players[rider].exits)]
        leavers = (gone for size in range(len(may_leave) + 1) for gone in combinations(may_leave, size))
        return [tuple(rider for rider in self.riders if rider not in gone) for gone in leavers]

    def _before_throw(self, throw: int) -> dict[Riders, Floats]:
        if throw not in self._flying:
            landed = self._after_throw(throw, self.riders)
            self._lying[throw] = landed[self.riders]
            sets = landed if throw else [self.riders]  # Nobody leaves before the first throw.
            self._flying[throw] = {riders: self._view(riders).mean(throw, landed[riders]) for riders in sets}
        return self._flying[throw]

    def _after_throw(self, throw: int, undecided: Riders) -> dict[Riders, Floats]:
        worth = {riders: self._all_score(riders)[self._view(riders).shown(throw)] for riders in self._sets()}
        if throw == self.rules.throws - 1:
            return worth
        viewer = self.players[0].viewer or 0
        for riders, onward in self._before_throw(throw + 1).items():
            worth[riders] = self._view(riders).best(throw, np.concatenate([worth[riders], onward]), viewer)
        for rider in reversed(undecided):
            for riders in worth:
                if rider in riders and len(self.players[rider].exits):
                    worth[riders] = self._ride(throw, rider, riders, worth)
        return worth

    def _all_score(self, riders: Riders) -> Floats:
        """The worth of each set of dice if the Seer and these riders score it."""
        if riders not in self._scorings:
            chances, places = self.chances, (0, *riders)
            gone = [rider for rider in self.riders if rider not in riders]
            for rider in gone:
                chances = chances.take(self.players[rider].exits, axis=rider)
            viewers, cases = chances.ndim - 2, chances.ndim - 1
            chances = chances.transpose(*places, viewers, *gone, cases)
            chances = chances.reshape(*chances.shape[: len(places) + 1], -1, chances.shape[-1])
            seen, players = self._view(riders), [self.players[place] for place in places]
            self._scorings[riders] = _settle(chances, players, seen.counts, seen.fools)
        return self._scorings[riders]

    def _ride(self, throw: int, rider: int, riders: Riders, worth: dict[Riders, Floats]) -> Floats:
        """The worth of each position once a rider has chosen between leaving and staying in."""
        player, others = self.players[rider], _without(riders, rider)
        seen = self._view(riders)
        shown = seen.shown(throw)
        counts, fools = seen.counts[1 + riders.index(rider)][shown], seen.fools[shown]
        earlier = prod(len(self.players[gone].exits) for gone in range(1, rider) if gone not in riders)
        leaving = worth[others].reshape(*worth[others].shape[:2], earlier, len(player.exits), -1)
        positions = seen.places_in(self._view(others), throw)
        best = worth[riders]  # It is changed in place.
        for endings, is_open in (player.fool[fools], player.fool_open[fools]), (player.entry[counts], True):
            exits = player.stand_ins[endings]
            allowed = (exits[:, None] != NO_EXIT) & is_open
            some = allowed.any(axis=1).nonzero()[0]
            left = leaving[positions[some], :, :, exits[some]].reshape(len(some), *best.shape[1:])
            best[some] = _better(player, best[some], left, allowed[some], margin=-TIE)
        return best


def _without(riders: Riders, rider: int) -> Riders:
    return tuple(other for other in riders if other != rider)


def _better(
    player: Contender, usual: Floats, other: Floats, allowed: NDArray[np.bool], margin: float
) -> Floats:
    """The other worth where it is allowed, as [position, case], and gains the player over the margin."""
    if player.viewer is None:
        gain = usual[..., :1, :, :] - other[..., :1, :, :]
    else:
        own = slice(player.viewer, player.viewer + 1)
        gain = other[..., own, :, :] - usual[..., own, :, :]
    return np.where(allowed[:, None, None] & (gain > margin), other, usual)


def _settle(
    chances: Floats, players: Sequence[Contender], counts: Sequence[Indices], fools: Indices
) -> Floats:
    """The worth of some dice if the players, in order, each score them the better way."""
    by_row = chances.reshape(-1, *chances.shape[len(players) :])
    has_choice = np.zeros(len(fools), bool)
    for player in players:
        has_choice |= player.fool_open[fools].any(axis=1)
    some, plain = has_choice.nonzero()[0], np.zeros(len(fools), np.intp)
    # Each player has an axis for scoring plainly or by the fools; the last to choose has the first.
    rows, fools = plain[some], fools[some]
    for player, own, endings in zip(players, counts, chances.shape, strict=False):
        plain = plain * endings + player.entry[own]
        rows = np.array([rows * endings + player.entry[own[some]], rows * endings + player.fool[fools]])
    chosen = by_row.take(rows, axis=0)
    for player in reversed(players):
        chosen = _better(player, chosen[0], chosen[1], player.fool_open[fools], margin=TIE)
    worth = by_row.take(plain, axis=0)
    worth[some] = chosen
    return worth
