"""Changing a die that was entered wrongly."""

from dataclasses import replace

from wizardprob.faces import parse_face
from wizardprob.game.events import Corrected, Lay, Throw, Turn
from wizardprob.game.game import Game
from wizardprob.support.language import InputError, _


def correct_die(game: Game, position: int, face: str) -> Game:
    """The game as if the die at this position had been entered with this face. No throw is taken back.

    What was decided since stays, and whoever has scored that die gets the result of the right face.
    """
    if not game.setup.real_dice:
        raise InputError(_("Only real dice can be corrected."))
    index, place = _where_entered(game, position)
    entered = game.events[index]
    assert isinstance(entered, Throw | Lay | Turn)
    faces = list(entered.faces)
    was, faces[place] = faces[place], parse_face(face)
    if faces[place] is was:
        return game
    events = [*game.events, Corrected(position, was)]
    events[index] = replace(entered, faces=tuple(faces))
    try:
        return Game(game.setup, events)
    except InputError as error:
        raise InputError(
            _("With that die, a later move would break the rules. Undo it first. {why}", why=error)
        ) from None


def _where_entered(game: Game, position: int) -> tuple[int, int]:
    """The last event that gave the die a face, and the die's place among that event's faces."""
    found = None
    for before, event in game.history():
        if isinstance(event, Throw | Lay | Turn):
            positions = event.positions if isinstance(event, Turn) else before.round.in_the_air
            if isinstance(event, Lay):
                positions = tuple(range(len(event.faces)))
            if position in positions:
                found = len(before.events), positions.index(position)
    if found is None:
        raise InputError(_("No die has been entered at that place."))
    return found
