"""What a player can do with one tap. Each command returns a new game, or a new selection."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from wizardprob.faces import parse_face
from wizardprob.game.correction import asked_again, correct_die, correct_joker, with_entered
from wizardprob.game.events import Predict, Record, SkipDice
from wizardprob.game.game import Game
from wizardprob.game.round import Phase
from wizardprob.game.sheet import parse_entry
from wizardprob.rules import parse_prediction
from wizardprob.state.table.moment import Moment, Selection
from wizardprob.support.language import InputError, _, not_possible, one_of


class TableCommand(NamedTuple):
    """One player's tap. `moment` is `Table.stamp` as it stood on their screen."""

    seat: int
    moment: str
    name: str
    value: str = ""


def _select_cell(moment: Moment, seat: int, value: str) -> Selection:
    cell = parse_prediction(value)
    moment.game.apply(Predict(seat, cell))  # An illegal cell is refused here, with the game's own reason.
    return Selection(cell=cell)


def _predict(moment: Moment, seat: int, value: str) -> Game:
    return moment.game.apply(Predict(seat, parse_prediction(value)))


def _enter(moment: Moment, seat: int, value: str) -> Game | Selection:
    """A face adds a die, and the last one completes the throw. A number takes that entered die away."""
    entering = moment.selection.entering
    if not moment.game.setup.real_dice:
        raise InputError(_("The dice of this game are thrown on the screen."))
    if value.isdecimal():
        faces = tuple(face for index, face in enumerate(entering) if str(index) != value)
    else:
        faces = (*entering, parse_face(value))
    if len(faces) < len(moment.round.in_the_air):
        return replace(moment.selection, entering=faces)
    return moment.game.throw(faces)


def _tap_die(moment: Moment, seat: int, value: str) -> Selection:
    """Keep a die or let it go; while turning, pick it or put it back."""
    now, selection, position = moment.round, moment.selection, one_of(moment.positions, value)
    if position not in now.movable:
        return selection
    if selection.turning is None:
        return replace(selection, kept=selection.kept ^ {position})
    turning = dict(selection.turning)
    if position in turning:
        del turning[position]
    elif len(turning) < now.rules.turn_limit(now.position):
        turning[position] = None
    return replace(selection, turning=turning)


def _select_move(moment: Moment, seat: int, value: str) -> Selection:
    """A whole move at once: positions to rethrow such as '2 5', or to turn such as '2=red 5=wizard'."""
    parts = [part.partition("=") for part in value.split()]
    positions = {one_of(moment.positions, position) for position, _equals, _face in parts}
    turning = {int(position): parse_face(face) for position, _equals, face in parts if face}
    if turning:
        return replace(moment.selection, turning={**turning})
    return Selection(kept=moment.positions - positions)


def _toggle_turning(moment: Moment, seat: int, value: str) -> Selection:
    return replace(moment.selection, turning={} if moment.selection.turning is None else None)


def _turn_to(moment: Moment, seat: int, value: str) -> Selection:
    """Give a new face to the first picked die that has none yet, or else to the last one."""
    turning = moment.selection.turning
    if not turning:
        return moment.selection
    blank = [position for position, face in turning.items() if face is None]
    position = blank[0] if blank else list(turning)[-1]
    return replace(moment.selection, turning=turning | {position: parse_face(value)})


def _turn(moment: Moment, seat: int, value: str) -> Game:
    turned = moment.selection.turned
    return moment.game.turn(turned, turned.values())


def _to_correct(moment: Moment) -> Game:
    return with_entered(moment.game, moment.selection.entering)


def _correct(moment: Moment, seat: int, value: str) -> Game | Selection:
    """No value starts or ends correcting; a position picks the die; a face changes it."""
    selection = moment.selection
    if not (moment.game.setup.real_dice and moment.round.dice):
        raise InputError(_("Only real dice that lie on the table can be corrected."))
    if not value:
        return replace(selection, correcting=not selection.correcting, mistyped=None)
    if value.isdecimal() or selection.mistyped is None:
        return replace(selection, correcting=True, mistyped=one_of(moment.positions, value))
    if parse_face(value) is moment.round.faces[selection.mistyped]:
        return _done_correcting(moment)
    return correct_die(_to_correct(moment), selection.mistyped, value)


def _correct_joker(moment: Moment, seat: int, value: str) -> Game | Selection:
    if moment.round.joker is None:
        raise InputError(_("No joker colour has been named."))
    game = _to_correct(moment)
    corrected = correct_joker(game, value)
    return _done_correcting(moment) if corrected is game else corrected


def _predict_again(moment: Moment, seat: int, value: str) -> Game:
    """The value is the seat whose prediction was mistyped."""
    picks = {str(pick.seat): pick for pick in moment.round.picks if moment.is_person(pick.seat)}
    if value not in picks or not moment.game.setup.real_dice:
        raise not_possible(value)
    return asked_again(_to_correct(moment), picks[value])


def _done_correcting(moment: Moment) -> Selection:
    return replace(moment.selection, correcting=False, mistyped=None)


def _skip_dice(moment: Moment, seat: int, value: str) -> Game:
    if not moment.can_skip_dice:
        raise InputError(_("Results alone can be entered only with real dice and without bots."))
    return moment.game.apply(SkipDice())


def _record(moment: Moment, seat: int, value: str) -> Game:
    """A result as it is written on a sheet, such as 'red 3 -1'."""
    entry = parse_entry(value)
    if entry.cell != moment.round.predictions[seat]:
        raise not_possible(value)
    return moment.game.apply(Record(seat, entry.points, entry.fool or 0))


class Rule(NamedTuple):
    """When a command may be given, and what it does."""

    phases: tuple[Phase, ...]
    run: Callable[[Moment, int, str], Game | Selection]
    by_anyone: bool = False  # else only by a player for whom the round waits


_SCORING = (Phase.RIDE, Phase.SEER, Phase.SCORE)
RULES = {
    "cell": Rule((Phase.PREDICT,), _select_cell),
    "predict": Rule((Phase.PREDICT,), _predict),
    "joker": Rule((Phase.JOKER,), lambda moment, seat, value: moment.game.name_joker(value)),
    "throw": Rule((Phase.THROW,), lambda moment, seat, value: moment.game.throw()),
    "enter": Rule((Phase.THROW,), _enter),
    "stay": Rule((Phase.RIDE,), lambda moment, seat, value: moment.game.stay(seat)),
    "score": Rule(_SCORING, lambda moment, seat, value: moment.game.score(seat)),
    "fool": Rule(_SCORING, lambda moment, seat, value: moment.game.score(seat, fool=True)),
    "die": Rule((Phase.SEER,), _tap_die),
    "select": Rule((Phase.SEER,), _select_move),
    "rethrow": Rule((Phase.SEER,), lambda moment, seat, value: moment.game.rethrow(moment.picked)),
    "turning": Rule((Phase.SEER,), _toggle_turning),
    "turn_to": Rule((Phase.SEER,), _turn_to),
    "turn": Rule((Phase.SEER,), _turn),
    "skip_dice": Rule((Phase.JOKER, Phase.THROW), _skip_dice),
    "record": Rule((Phase.RESULTS,), _record),
    "correct": Rule(tuple(Phase), _correct, by_anyone=True),
    "correct_joker": Rule(tuple(Phase), _correct_joker, by_anyone=True),
    "predict_again": Rule(tuple(Phase), _predict_again, by_anyone=True),
    "next": Rule((Phase.OVER,), lambda moment, seat, value: moment.game, by_anyone=True),
}
