"""The player's decisions in a game that the companion has followed."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from wizardprob.coach.situation import Details, position
from wizardprob.game.actions import action_of, event_for
from wizardprob.game.events import Event, Predict, Score, Stay
from wizardprob.game.game import Game
from wizardprob.state.companion.retelling import ME
from wizardprob.state.companion.saving import opened
from wizardprob.state.puzzles.position import PuzzlePosition


def decisions(data: Any) -> Iterator[tuple[PuzzlePosition, Event]]:
    """Each position that the player was asked about, with what they did."""
    table = opened(data)
    steps = [list(game.history())[-1] for game in table.decisions if game.events]
    steps += [step for game in (*table.earlier, table.game) for step in game.history()]
    for before, event in steps:
        action = action_of(before.round, event)
        if action is None or getattr(event, "seat", before.round.seer) != ME:
            continue
        asked = _position(before)
        if isinstance(action, Predict | Stay | Score):
            action = replace(action, seat=asked.seat)
        yield asked, event_for(asked.game.round, action)


def _position(game: Game) -> PuzzlePosition:
    """Where the others' sheets are not known, a puzzle has only the player and the Seer."""
    now = game.round
    if all(sheet.is_known for sheet in now.sheets):
        return PuzzlePosition(game, ME)
    told: Details = {"card": now.card, "prediction": now.predictions.get(ME), "joker": now.joker}
    told["seer"] = None if now.seer == ME else now.predictions[now.seer]
    if None not in now.faces:
        throws_left = now.position.throws_left if now.seer in now.still_in or not now.picks else 0
        told |= {"dice": now.dice, "throws_left": throws_left}
        told |= {"turn_used": now.position.turn_used, "locked": now.position.locked}
    seat = int(now.seer != ME)
    alone = position(now.sheets[ME], names=["0", "1"][: seat + 1], seed=0, **told)
    return PuzzlePosition(alone, seat, len(now.sheets))
