"""A player's choices. Unlike an event, a `Move` stands for all that pick up dice with the same faces."""

from collections.abc import Container

from wizardprob.dice import NO_DICE, Dice
from wizardprob.game.events import Event, NameJoker, Predict, Rethrow, Score, Stay, Turn
from wizardprob.game.round import Round
from wizardprob.rules import Move

Action = Predict | NameJoker | Stay | Score | Move


def event_for(now: Round, action: Action, lying: Container[int] = ()) -> Event:
    """The event that carries out an action. Of equal dice, those at the positions `lying` rather stay."""
    if not isinstance(action, Move):
        return action
    now = now.for_calculating()
    movable = sorted(now.movable, key=lambda position: position not in lying)
    showing = {face: [index for index in movable if now.faces[index] is face] for face in set(action.picked)}
    positions = tuple(sorted(showing[face].pop() for face in action.picked))
    return Turn(positions, tuple(action.turn_to)) if action.turn_to else Rethrow(positions)


def action_of(now: Round, event: Event) -> Action | None:
    """The action that an event carries out; None where nobody decides."""
    if isinstance(event, Rethrow | Turn):
        faces = now.for_calculating().faces
        picked = Dice([face for index, face in enumerate(faces) if face and index in event.positions])
        return Move(picked, Dice(event.faces) if isinstance(event, Turn) else NO_DICE)
    return event if isinstance(event, Predict | NameJoker | Stay | Score) else None
