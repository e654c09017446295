"""What each player's own ending does to the chances, on average over typical endings of the others.

At a larger table there are too many line-ups of predictions to search each over joint endings. There the
chances of a line-up are taken as a base, plus each player's margin, plus the margin of the next Seer's role.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from wizardprob.coach.goals.win import model
from wizardprob.coach.goals.win.endings import Pending, after_endings
from wizardprob.coach.goals.win.tables import Gains, Tables
from wizardprob.coach.practice.kernel import Floats
from wizardprob.coach.practice.solver import Indices
from wizardprob.rules import FOOL_CELLS, MAX_PLAYERS, NUMBERS

# Roughly how a round goes, by the number predicted: first for the Seer, then for a rider. These only say
# around which endings the margins are taken.
_LIKING = np.array([[0.02, 0.05, 0.5, 1, 0.5], [0.8, 1, 1, 0.3, 0.1]])
_HITS = np.array([[0.9, 0.85, 0.8, 0.65, 0.42], [0.55, 0.4, 0.25, 0.12, 0.05]])
_FALL_OFF = np.array([[0.1, 0.1, 0.15, 0.25, 0.35], [0.1, 0.4, 0.7, 1, 1.3]])  # a miss by one more
_FOOL_SCORINGS = np.array([0.2, 0.12, 0.04, 0.01, 0])  # their share of the rounds without a hit


class Margins(NamedTuple):
    """A round's stakes, taken one player at a time. The last axis counts the tables."""

    base: Floats  # [seat], the chances after a typical round with any next Seer
    own: Floats  # [seat, column, ending], what an ending adds to the player's own chance
    spread: Floats  # [seat, viewer], what a viewer gains when that seat gains 1
    role: Floats  # [seat, column, viewer], what it adds if that seat becomes the next Seer by that column
    point: Floats  # [seat], about what one point adds to the player's own chance


@cache
def typical_endings(counts: int) -> Floats:
    """How likely each ending is, as [Seer or rider, column, ending]."""
    shortfall = np.array(NUMBERS)[:, None] - np.arange(counts)
    misses = np.where(shortfall > 0, _FALL_OFF[..., None] ** (shortfall - 1.0), 0.3 ** (-1.0 * shortfall))
    misses = np.where(shortfall == 0, 0, misses)
    misses *= (1 - _FOOL_SCORINGS.sum()) / misses.sum(axis=-1, keepdims=True)
    fools = np.broadcast_to(_FOOL_SCORINGS, (*_HITS.shape, len(FOOL_CELLS)))
    endings = np.concatenate([misses, fools], axis=-1) * (1 - _HITS[..., None])
    endings[..., :counts] += (shortfall == 0) * _HITS[..., None]
    return np.asarray(endings / endings.sum(axis=-1, keepdims=True))


@cache
def even_lots(samples: int) -> Floats:
    """Lots for one table that are always the same. Each of them takes every part of its range once."""
    shuffle = Random(samples).random
    orders = np.argsort([[shuffle() for _sample in range(samples)] for _lot in range(2 * MAX_PLAYERS)])
    return (orders[..., None] + 0.5) / samples


def _draw(weights: Floats, lots: Floats) -> Indices:
    """For each table, an index along the first axis, each as likely as its weight."""
    steps = weights.cumsum(axis=0)
    return np.asarray((steps[:-1] <= lots * steps[-1]).sum(axis=0))


class OpenRound(NamedTuple):
    """A round before its dice, at many tables."""

    tables: Tables
    seer: int
    gains: Sequence[Gains]  # by seat
    columns: Mapping[int, int]  # those predicted so far, by seat

    def liking(self, seat: int) -> Floats:
        """How likely each column is to be predicted, as [column, table]."""
        liking = _LIKING[int(seat != self.seer), :, None] * np.minimum(self.tables.open_cells[:, seat], 2)
        if seat in self.columns:
            liking = np.eye(len(NUMBERS))[self.columns[seat], :, None] * np.ones(self.tables.size)
        return np.asarray(liking / liking.sum(axis=0))

    def endings(self, seat: int) -> Floats:
        """How likely each ending is, as [column, ending]."""
        counts = len(self.gains[seat].fools) - len(FOOL_CELLS)
        return np.asarray(typical_endings(counts)[int(seat != self.seer)])

    def sampled(self, seats: Sequence[int], lots: Floats) -> Tables:
        """Typical sheets after these seats have scored: several for each table, the samples outermost.

        The lots lie between 0 and 1. They are [two for each seat, sample, table].
        """
        origins = np.tile(np.arange(self.tables.size), lots.shape[1])
        lots = lots.reshape(len(lots), -1)
        played = self.tables.take(origins)
        for seat in seats:
            columns = _draw(self.liking(seat)[:, origins], lots[2 * seat])
            gains = self.gains[seat]
            is_open = gains.fools[:, None] & played.fools_used[seat] == 0
            played.write(
                seat, gains, columns, _draw(self.endings(seat)[columns].T * is_open, lots[2 * seat + 1])
            )
        return played


def margins(weights: model.Weights, now: OpenRound, lots: Floats) -> Margins:
    """The margins, from samples of the others' endings. Their number should be a multiple of the others'."""
    seats, (samples, size) = now.tables.seats, lots.shape[1:]
    played = now.sampled(range(seats), lots)
    parts = []
    for seat in range(seats):
        wanted = np.array([now.columns[seat]] if seat in now.columns else range(len(NUMBERS)))
        is_seer, cases, origins = np.indices((2, len(wanted), played.size)).reshape(3, -1)
        others = played.take(origins)
        for sheets, before in zip(others[:4], now.tables.take(origins % size)[:4], strict=True):
            sheets[..., seat, :] = before[..., seat, :]
        next_seers = np.where(is_seer, seat, (seat + 1 + origins // size % (seats - 1)) % seats)
        found = after_endings(weights, others, [Pending(seat, wanted[cases], now.gains[seat])], next_seers)
        found = found.reshape(seats, -1, 2, len(wanted), samples, size).mean(axis=-2, dtype=float)
        # Of a player who has predicted, the other columns are never read.
        chances = np.broadcast_to(found, (*found.shape[:3], len(NUMBERS), size))
        parts.append(_of_seat(now, seat, chances.transpose(2, 0, 3, 1, 4)))
    base, *rest = (np.array(part) for part in zip(*parts, strict=True))
    return Margins(base.mean(axis=0), *rest)


def _of_seat(now: OpenRound, seat: int, chances: Floats) -> Margins:
    """One seat's part, from the chances as [whether it is the next Seer, viewer, column, ending, table]."""
    share = 1 / now.tables.seats
    endings = now.endings(seat)[..., None]
    likelihood = now.liking(seat)[:, None] * endings
    mean = (1 - share) * chances[0] + share * chances[1]
    base = (likelihood * mean).sum(axis=(1, 2))
    gained = mean - base[:, None, None]
    together = (likelihood * gained * gained[seat]).sum(axis=(1, 2))
    evenly = np.where(np.arange(len(base)) == seat, 1, -1 / (len(base) - 1))[:, None]
    spread = (together + 1e-12 * evenly) / (together[seat] + 1e-12)
    role = (endings * (chances[1] - mean)).sum(axis=2).swapaxes(0, 1)
    points = now.gains[seat].points[..., None]
    variance = (likelihood * (points - (likelihood * points).sum(axis=(0, 1))) ** 2).sum(axis=(0, 1))
    return Margins(base, gained[seat], spread, role, np.sqrt(together[seat] / variance) + 1e-9)
