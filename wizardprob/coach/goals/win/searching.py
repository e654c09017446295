"""Sets up the search of a round for the chance to win."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from wizardprob.coach.goals.win.endings import Pending
from wizardprob.coach.goals.win.tables import Gains, Tables
from wizardprob.coach.practice.kernel import Floats
from wizardprob.coach.practice.solver import Indices
from wizardprob.coach.round.joint import Contender, Search
from wizardprob.coach.round.stakes import fool_scoring_open
from wizardprob.faces import Face
from wizardprob.rules import FOOL_CELLS, Position, Rules

# From the tables, those who have not scored and the next Seers: the chances as `after_endings` gives them.
Evaluation = Callable[[Tables, Sequence[Pending], Indices], Floats]


class Entrant(NamedTuple):
    """A player who is in the round, as the evaluation and as the search need them."""

    pending: Pending
    player: Contender


def entrant(
    rules: Rules, tables: Tables, seat: int, columns: Indices, gains: Gains, fools_used: Indices | None = None
) -> Entrant:
    """A player with those endings that are possible, and that differ, at some table."""
    counts = rules.dice + 1
    fools = np.arange(counts)
    fool_endings = counts + np.clip(fools - FOOL_CELLS[0], 0, len(FOOL_CELLS) - 1)
    used = tables.fools_used[seat] if fools_used is None else fools_used
    is_unused = gains.fools[fool_endings, None] & used == 0
    fool_open = fool_scoring_open(rules, frozenset())[:, None] & is_unused
    predicted = sorted(set(columns.tolist()))
    points = [tuple(gains.points[predicted, count]) for count in range(counts)]
    entry_endings = [points.index(same) for same in points]
    kept = np.array(sorted({*entry_endings, *fool_endings[fool_open.any(axis=1)]}))
    entry, fool = (np.searchsorted(kept, endings) % len(kept) for endings in (entry_endings, fool_endings))
    player = Contender(
        seat, entry, fool, fool_open, exits=np.arange(len(kept)), stand_ins=np.arange(len(kept))
    )
    return Entrant(Pending(seat, columns, gains.only(kept)), player)


class Contest:
    """A search, and how to read each seat's chance from it."""

    def __init__(
        self,
        rules: Rules,
        entrants: Sequence[Entrant],
        matches: Sequence[tuple[Face, ...]],
        chances: Floats,
        extras: Floats | None = None,
    ) -> None:
        """The chances are [seat, ending of each entrant …, table]. `extras` are carried along."""
        players, self.matches = [player for _pending, player in entrants], tuple(matches)
        self._only_viewer = entrants[0].pending.seat if len(chances) == 2 else None
        if self._only_viewer is not None:  # What one of two gains, the other loses.
            chances = chances[self._only_viewer, None]
            players = [player._replace(viewer=None if place else 0) for place, player in enumerate(players)]
        if extras is not None:
            chances = np.concatenate([chances, extras])
        self.search = Search(rules, players, matches, np.ascontiguousarray(np.moveaxis(chances, 0, -2)))

    def at(self, position: Position) -> Floats:
        """The chances, as [seat, table], before anybody decides about a position."""
        if len(position.dice) < self.search.rules.dice:
            return self.by_seat(self.search.in_the_air([position])[0])
        return self.by_seat(self.search.lying(position))

    def by_seat(self, worth: Floats) -> Floats:
        """A result of the search as […, each seat and then each extra, table]."""
        if self._only_viewer is None:
            return worth
        own, extras = worth[..., :1, :], worth[..., 1:, :]
        return np.concatenate(
            [1 - own, own, extras] if self._only_viewer else [own, 1 - own, extras], axis=-2
        )
