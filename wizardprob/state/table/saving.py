"""A table as JSON data: its game, what is selected, the taps to undo, the help and the guesses."""

from fractions import Fraction
from typing import Any

from wizardprob.coach.calibration import ChanceGuess
from wizardprob.exact.policies import DEFAULT_POLICY, parse_policy
from wizardprob.faces import Face, parse_colour
from wizardprob.game.game import Game
from wizardprob.game.saving import from_code, to_code
from wizardprob.rules import parse_prediction
from wizardprob.state.table.help import Help, parse_level
from wizardprob.state.table.moment import Moment, Selection
from wizardprob.state.table.table import Bot, GameTable, UndoPoint, coach_bot
from wizardprob.support.language import InputError, _

Data = dict[str, Any]


def table_data(table: GameTable) -> Data:
    """All of a table. The release stored only 'code', 'help' (one level for all) and 'guesses'."""
    return {
        "code": to_code(table.game),
        "paused": table.moment.paused,
        "selection": _selection_data(table.moment.selection),
        "steps": [_step_data(step) for step in table.steps],
        "rewinds": table.rewinds,
        **help_data(table),
    }


def help_data(table: GameTable) -> Data:
    """The part of `table_data` that describes the help."""
    help = table.help
    return {
        "help": [help.level(seat) for seat in range(len(table.game.sheets))],
        "policy": help.policy,
        "joker": help.assumed_joker,
        "guesses": [
            [spot, seat, str(guessed), str(exact)] for spot, (seat, guessed, exact) in help.guesses.items()
        ],
        "subjects": help.subjects,
    }


def table_from_data(data: Data, bot: Bot = coach_bot) -> GameTable:
    """The table that `table_data` or the release has stored."""
    try:
        game = from_code(data["code"])
        table = GameTable(game, _help(data, len(game.sheets)), bot)
        if "selection" in data:
            paused = game.over or (bool(data["paused"]) and len(game.rounds) > 1)
            table.moment = Moment(game, paused, _selection(data["selection"]))
            table.steps = [_step(*step) for step in data["steps"]]
            table.rewinds = int(data["rewinds"])
            if data.get("results_only") and table.moment.can_skip_dice:
                table.take_results_only(True)
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
        raise InputError(_("That stored game is damaged, and cannot be opened.")) from None
    return table


def _selection_data(selection: Selection) -> Data:
    data = {
        **vars(selection),
        "cell": selection.cell and selection.cell.key,
        "entering": list(selection.entering),
        "kept": sorted(selection.kept),
        "turning": None if selection.turning is None else [list(pair) for pair in selection.turning.items()],
    }
    return {name: value for name, value in data.items() if value is not None and value is not False}


def _selection(data: Data) -> Selection:
    turning = {int(position): Face(face) if face else None for position, face in data.get("turning", ())}
    return Selection(
        cell=parse_prediction(data["cell"]) if "cell" in data else None,
        entering=tuple(map(Face, data["entering"])),
        kept=frozenset(map(int, data["kept"])),
        turning=turning if "turning" in data else None,
        correcting="correcting" in data,
        mistyped=int(data["mistyped"]) if "mistyped" in data else None,
        reopened="reopened" in data,
    )


def _step_data(step: UndoPoint) -> list[object]:
    game = to_code(step.game) if isinstance(step.game, Game) else step.game
    return [step.seat, game, step.paused, _selection_data(step.selection)]


def _step(seat: int, game: str | int, paused: bool, selection: Data) -> UndoPoint:
    before = from_code(game) if isinstance(game, str) else int(game)
    return UndoPoint(int(seat), before, bool(paused), _selection(selection))


def _chance(text: str) -> Fraction:
    return Fraction(*map(int, text.split("/")))


def _help(data: Data, seats: int) -> Help:
    levels = [data["help"]] * seats if isinstance(data["help"], str) else data["help"]
    return Help(
        levels=dict(enumerate(map(parse_level, levels))),
        policy=str(parse_policy(data.get("policy", DEFAULT_POLICY))),
        assumed_joker=parse_colour(data["joker"]) if data.get("joker") else None,
        guesses={
            str(spot): ChanceGuess(int(seat), _chance(guessed), _chance(exact))
            for spot, seat, guessed, exact in data["guesses"]
        },
        subjects=dict(data.get("subjects", {})),
    )
