"""A real round, in the terms of the model and the search."""

from collections.abc import Mapping, Sequence
from functools import partial
from math import prod

import numpy as np

from wizardprob.coach.goals.win import model
from wizardprob.coach.goals.win.endings import Pending, after_endings
from wizardprob.coach.goals.win.last_round import before_last_round
from wizardprob.coach.goals.win.margins import OpenRound, even_lots
from wizardprob.coach.goals.win.searching import Entrant, Evaluation, entrant
from wizardprob.coach.goals.win.tables import Gains, Tables, fool_bits
from wizardprob.coach.practice.kernel import Floats
from wizardprob.coach.practice.solver import Indices
from wizardprob.coach.roster import check_cards
from wizardprob.coach.round.stakes import column_of
from wizardprob.game.round import Round
from wizardprob.rules import Prediction

_SAMPLES = 6, 48  # the fewest and most, of the typical endings of players who are not searched
_DOUBT = 1e-4  # samples cannot show that anything is certain
_MOST_ENDINGS = 100_000  # in all samples together
# How often players whose predictions are not known take the Seer's role, by the number that they must beat.
_TAKE_ROLE = (0.85, 0.7, 0.5, 0.25, 0.05, 0)


class Setting:
    """One table, as it stands."""

    def __init__(self, now: Round) -> None:
        check_cards([now.card])
        self.now = now
        self.tables = Tables.of(now.sheets)
        self.weights = model.learned(len(now.sheets))
        self.gains = [
            Gains.of(now.rules, sheet.fools_count_as_x, sheet.largest_minus) for sheet in now.sheets
        ]
        columns = {seat: column_of(cell) for seat, cell in now.predictions.items()}
        self.open_round = OpenRound(self.tables, now.seer, self.gains, columns)

    def entrant(self, seat: int, columns: Sequence[int]) -> Entrant:
        """A player with a predicted column for each case."""
        used = np.full(len(columns), fool_bits(self.now.sheets[seat].fools_used))
        return entrant(self.now.rules, self.tables, seat, np.array(columns), self.gains[seat], used)

    def last_cells(self, cells: Mapping[int, Prediction]) -> list[Prediction] | None:
        """With two players who will both have one cell left once these are used: those cells."""
        sheets = self.now.sheets
        if len(sheets) != 2 or sheets[0].cells_left > 2:
            return None
        left = [
            [cell for cell in sheet.open_cells if cell != cells.get(seat)]
            for seat, sheet in enumerate(sheets)
        ]
        is_known = not any(sheet.carried.cells for sheet in sheets)
        return [cells[0] for cells in left] if is_known and list(map(len, left)) == [1, 1] else None

    def evaluation(self, cells: Mapping[int, Prediction], typical: Sequence[int] = ()) -> Evaluation:
        """What values the endings of a line-up. The `typical` seats end as players usually do."""
        if typical:
            return partial(self._on_average, typical)
        if last_cells := self.last_cells(cells):
            return partial(before_last_round, last_cells)
        return partial(after_endings, self.weights)

    def _on_average(
        self, typical: Sequence[int], _tables: Tables, pending: Sequence[Pending], next_seers: Indices
    ) -> Floats:
        endings = prod(len(player.gains.fools) for player in pending)
        samples = int(np.clip(_MOST_ENDINGS // endings, *_SAMPLES))
        now, seers = self.now, next_seers.repeat(samples)
        if unnamed := [seat for seat in typical if seat not in now.predictions]:
            to_beat = 0 if seers[0] == now.seer else now.predictions[seers[0]].number
            taken = round(_TAKE_ROLE[to_beat] * samples)
            seers[:taken] = np.resize(unnamed, taken)
        repeated = [player._replace(columns=player.columns.repeat(samples)) for player in pending]
        sampled = self.open_round.sampled(typical, even_lots(samples))
        if pending:
            chances = after_endings(self.weights, sampled, repeated, seers)
        else:
            chances = model.before_round(self.weights, sampled, seers)
        mean = chances.mean(axis=-1, keepdims=True)
        return np.asarray((1 - _DOUBT) * mean + _DOUBT / len(now.sheets))
