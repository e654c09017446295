"""The player's decisions in a game that the companion has followed."""

from collections.abc import Iterator
from typing import Any

from wizardprob.game.actions import action_of
from wizardprob.game.events import Event
from wizardprob.state.companion.retelling import ME
from wizardprob.state.companion.saving import opened
from wizardprob.state.puzzles.position import PuzzlePosition


def decisions(data: Any) -> Iterator[tuple[PuzzlePosition, Event]]:
    """Each position that the player was asked about, just as the companion had it, with what they did."""
    table = opened(data)
    steps = [list(game.history())[-1] for game in table.decisions if game.events]
    steps += [step for game in (*table.earlier, table.game) for step in game.history()]
    for before, event in steps:
        if action_of(before.round, event) and getattr(event, "seat", before.round.seer) == ME:
            knows_table = all(sheet.is_known for sheet in before.sheets)
            yield PuzzlePosition(before, ME, 0 if knows_table else len(before.sheets)), event
