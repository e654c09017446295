"""The player's decisions in a game that the companion has followed. It keeps states, not moves."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from wizardprob.coach.round.options import Action, actions, event_for
from wizardprob.coach.situation import Details, position
from wizardprob.dice import NO_DICE, Dice
from wizardprob.game.events import Event, NameJoker, Predict, Score, Stay
from wizardprob.game.setup import Player
from wizardprob.rules import Move
from wizardprob.state.companion.as_game import as_game, is_whole
from wizardprob.state.companion.following import result_of
from wizardprob.state.companion.own_game import ME, OwnGame, Stage
from wizardprob.state.companion.saving import from_data
from wizardprob.state.puzzles.position import PuzzlePosition
from wizardprob.support.language import InputError


def decisions(data: Any) -> Iterator[tuple[PuzzlePosition, Event]]:
    """Each position that the player was asked about, with what they did. A changed answer counts once."""
    made: dict[PuzzlePosition, Event] = {}
    for before, after in (map(from_data, pair) for pair in data.get("choices", ())):
        action = _action(before, after)
        if action is None or (before.knows_scores and not is_whole(before)):
            continue
        with suppress(InputError):  # The dice were told before the prediction, say.
            asked = _position(before)
            if isinstance(action, Predict | Stay | Score):
                action = replace(action, seat=asked.seat)
            if action in actions(asked.game.round, asked.seat):
                made[asked] = event_for(asked.game.round, action)
    yield from made.items()


def _action(before: OwnGame, after: OwnGame) -> Action | None:
    """What the player decided between two states, if anything."""
    if before.stage not in (Stage.PREDICT, Stage.JOKER, Stage.DECIDE) or before.asked != ME:
        return None
    if before.stage is Stage.PREDICT:
        return Predict(ME, after.me.cell) if after.me.cell else None
    if before.stage is Stage.JOKER:
        return NameJoker(after.joker) if after.joker else None
    if after.has_stayed:
        return Stay(ME)
    if after.throw == before.throw + 1 and not before.is_rider:
        return _move(before, after)
    has_next_round = after.me.sheet.cells_used == before.me.sheet.cells_used + 1
    result = after.me.result or (after.me.last if has_next_round else None)
    if result is None or (result.fool and result.fool != before.bet(ME).fool_cell(before.dice)):
        return None
    return Score(ME, bool(result.fool)) if result == result_of(before, ME, bool(result.fool)) else None


def _move(before: OwnGame, after: OwnGame) -> Move | None:
    picked = frozenset(range(len(before.faces))) - after.lying
    is_turn = after.turn_used and not before.turn_used
    turned_to: Dice = after.dice_at(picked) if is_turn else NO_DICE
    return None if is_turn and not turned_to else Move(before.dice_at(picked), turned_to)


def _position(own: OwnGame) -> PuzzlePosition:
    if own.knows_scores:
        names = [own.seats[seat].name or str(seat) for seat in own.known_seats]
        are_distinct = len(set(map(str.casefold, names))) == len(names)
        return PuzzlePosition(as_game(own, list(map(Player, names)) if are_distinct else ()), ME)
    told: Details = {"card": own.card, "prediction": own.me.cell, "joker": own.joker}
    told["seer"] = own.predictions[own.seer] if own.is_rider else None
    if own.is_thrown:
        told |= {"dice": own.dice, "throws_left": own.throws_left, "turn_used": own.turn_used}
        told["locked"] = own.dice_at(own.locked)
    seat = int(own.is_rider)
    game = position(own.me.sheet, names=["0", "1"][: seat + 1], seed=0, **told)
    return PuzzlePosition(game, seat, own.players if own.players > 1 else 0)
