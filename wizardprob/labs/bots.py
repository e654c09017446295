"""A bot made of four plain functions, for games without expert cards."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from wizardprob.dice import Dice
from wizardprob.faces import COLOURS, Colour
from wizardprob.game.events import NameJoker, Predict, Score, Stay
from wizardprob.game.round import Phase, Round
from wizardprob.labs.calling import CallResult, Submitted, as_code
from wizardprob.rules import Move, Prediction
from wizardprob.support.language import _

if TYPE_CHECKING:
    from wizardprob.coach.bots import Bot
    from wizardprob.game.actions import Action


def cell_of(result: CallResult, cells: Sequence[Prediction]) -> Prediction:
    """The value of a call of `predict`, which must be one of the cells."""
    if result.value not in cells:
        raise result.failure(_("It should be one of the cells in the list."))
    return cells[cells.index(result.value)]


def colour_of(result: CallResult) -> Colour:
    """The value of a call of `name_joker`, which must be a colour."""
    if result.value not in COLOURS:
        raise result.failure(_("It should be one of {colours}.", colours=as_code(list(COLOURS))))
    return COLOURS[COLOURS.index(result.value)]


def make_bot(
    predict: Callable[[list[Prediction], Prediction | None], Prediction],
    name_joker: Callable[[Prediction], str],
    keep: Callable[[Dice, Prediction, str, int], Dice],
    leave: Callable[[Dice, Prediction, str], bool],
    name: str = "mine",
) -> "Bot":
    """A bot for `play_match`. After a miss it takes the fool scoring if it can.

    A move against the rules raises `CheckFailed`, with the call that gave it.
    """

    def decide(now: Round, seat: int) -> "Action":
        if now.phase is Phase.PREDICT:
            cells = list(now.legal_cells(seat))
            result = Submitted("predict", predict)(cells, now.predictions.get(now.seer))
            return Predict(seat, cell_of(result, cells))
        cell = now.predictions[seat]
        if now.phase is Phase.JOKER:
            return NameJoker(colour_of(Submitted("name_joker", name_joker)(cell)))
        if now.phase is Phase.SEER:
            result = Submitted("keep", keep)(now.dice, cell, now.joker, now.position.throws_left)
            kept = result.kept_of(now.dice)
            if kept != now.dice:
                return Move(now.dice - kept)
        if now.phase is Phase.RIDE and not Submitted("leave", leave)(now.dice, cell, now.joker).value:
            return Stay(seat)
        is_miss = now.dice.count(cell.colour, now.joker) != cell.number
        return Score(seat, is_miss and bool(now.fool_cell(seat)))

    def bot(now: Round, seat: int) -> "list[Action]":
        return [decide(now, seat)]

    bot.__name__ = name
    return bot
