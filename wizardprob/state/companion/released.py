"""What the releases have stored. Format 1 has a sheet. Format 2 has how things stood after each tap."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from wizardprob.cards import find_card
from wizardprob.exact.strategies import DEFAULT_POLICY
from wizardprob.faces import Face
from wizardprob.game.events import Event, NameJoker, Predict, Rethrow, Score, Stay, Turn
from wizardprob.game.game import Game
from wizardprob.game.round import Phase
from wizardprob.game.setup import MAX_PLAYERS, Setup
from wizardprob.game.sheet import Sheet, SheetEntry
from wizardprob.rules import Prediction
from wizardprob.state.companion.editing import players_named
from wizardprob.state.companion.retelling import ME, Told, begun, record
from wizardprob.state.companion.table import CompanionTable
from wizardprob.state.table.help import Help
from wizardprob.state.table.moment import Moment
from wizardprob.state.table.saving import DAMAGED, JokerColour, Policy
from wizardprob.state.table.table import MAX_STEPS, UndoPoint
from wizardprob.support.language import InputError, _
from wizardprob.support.records import Check, Within, read

Players = Annotated[int, Within(1, MAX_PLAYERS)]
KnownSheet = Annotated[Sheet, Check(lambda sheet: sheet.is_known)]


@dataclass
class _Seat:
    name: str = ""
    sheet: KnownSheet = field(default_factory=Sheet)  # as before this round
    cell: Prediction | None = None
    result: SheetEntry | None = None
    last: SheetEntry | None = None


@dataclass
class _State:
    seats: Annotated[list[_Seat], Within(MAX_PLAYERS, MAX_PLAYERS)] = field(
        default_factory=lambda: [_Seat()] * MAX_PLAYERS
    )
    players: Players = 1
    follows_others: bool = False
    fools_count_as_x: bool = False
    policy: Policy = DEFAULT_POLICY
    uses_cards: bool = False
    seer: int = ME
    card: str | None = None
    joker: JokerColour | None = None
    without_dice: bool = False
    throw: Annotated[int, Within(1, 5)] = 1
    faces: tuple[Face | None, ...] = ()
    lying: frozenset[int] = frozenset()
    turn_used: bool = False
    kept: frozenset[int] | None = None
    correcting: bool = False
    has_stayed: bool = False
    seer_has_scored: bool = False


@dataclass
class _History:
    game: _State
    before: list[_State]
    choices: list[tuple[_State, _State]] = field(default_factory=list)  # before and after each decision


def from_format_1(data: Any) -> CompanionTable:
    """The advice page's entry: a sheet, the fool rule, the number of players and the card."""
    sheet, fools_count, players, card = read(tuple[KnownSheet, bool, Players, str | None], data, DAMAGED)
    seats = [_Seat(sheet=sheet), *_State().seats[1:]]
    return _table(_State(seats, players, fools_count_as_x=fools_count, uses_cards=bool(card), card=card))


def from_format_2(data: Any) -> CompanionTable:
    """The companion's entry, with the taps that can be undone and the decisions that puzzles are made of."""
    history = read(_History, data, DAMAGED)
    table, moments = _table(history.game), [_table(state).moment for state in history.before]
    table.steps = [UndoPoint(ME, each.game, each.paused, each.selection) for each in moments[-MAX_STEPS:]]
    table.earlier = [each.game for each in moments[:-MAX_STEPS]]
    for before, after in history.choices:
        with suppress(InputError):  # The dice were told before the prediction, say.
            game = _table(before).game
            table.decisions.append(game.apply(_decision(game, before, after)))
    return table


def _table(state: _State) -> CompanionTable:
    try:
        return _standing(state)
    except InputError:
        raise InputError(_(DAMAGED)) from None


def _standing(state: _State) -> CompanionTable:
    seats = dict(enumerate(state.seats))
    said: list[Predict | NameJoker] = [Predict(seat, each.cell) for seat, each in seats.items() if each.cell]
    faces = [face if position in state.lying else None for position, face in enumerate(state.faces)]
    entering = tuple(face for face, lying in zip(state.faces, faces, strict=True) if face and not lying)
    standing = Told(
        said=(*said, NameJoker(state.joker)) if state.joker else tuple(said),
        results=tuple(record(seat, each.result) for seat, each in seats.items() if each.result),
        faces=state.faces,
        throw=state.throw,
        locked=tuple(state.lying),
        turn_used=state.turn_used,
        has_stayed=state.has_stayed or state.seer_has_scored,
        without_dice=state.without_dice,
    )
    game = begun(_setup(state), standing)
    is_entering = game.phase is Phase.THROW and bool(entering)
    if is_entering:
        game = begun(game.setup, standing._replace(faces=tuple(faces)))
    table = CompanionTable(game, Help(policy=state.policy))
    table.start()
    if state.seer_has_scored and table.game.phase is Phase.SEER and not _seer_has_a_choice(table.game):
        table.moment = Moment.after(table.ahead(table.game.score(), game.round.number))
    selection = replace(table.moment.selection, entering=entering if is_entering else ())
    if state.kept is not None and table.round.phase is Phase.SEER:
        selection, table.is_untouched = replace(selection, kept=state.kept), False
    table.moment, table.uses_cards = replace(table.moment, selection=selection), state.uses_cards
    table.takes_all_dice = any(state.faces)
    followed = range(state.players if state.follows_others else 1)
    table.aside = {seat: (each.name, each.sheet) for seat, each in seats.items() if seat not in followed}
    return table


def _seer_has_a_choice(game: Game) -> bool:
    now = game.round
    return now.sheets[now.seer].is_known and bool(now.fool_cell(now.seer))


def _setup(state: _State) -> Setup:
    """The release wrote a guess at the used cells as if it were a count: two for each X of some player."""
    seats = state.seats[: state.players]
    sheets = [
        each.sheet if state.follows_others or not seat else Sheet.unknown() for seat, each in enumerate(seats)
    ]
    guesses = {max(1, min(2 * sheet.carried.crosses, 18)) for sheet in sheets if sheet.carried.cells}
    sheets = [sheet.uncounted() if sheet.carried.cells in guesses else sheet for sheet in sheets]
    return Setup(
        players_named([each.name for each in seats]),
        seed=0,
        real_dice=True,
        first_seer=state.seer,
        fools_count_as_x=state.fools_count_as_x,
        sheets=sheets,
        first_card=find_card(state.card) if state.card else None,
        may_be_over=True,
    )


def _decision(game: Game, before: _State, after: _State) -> Event:
    """What the player did between two states."""
    me = after.seats[ME]
    if game.phase is Phase.PREDICT and me.cell:
        return Predict(ME, me.cell)
    if game.phase is Phase.JOKER and after.joker:
        return NameJoker(after.joker)
    if after.has_stayed:
        return Stay(ME)
    if result := me.result or (me.last if not me.cell else None):
        return Score(ME, bool(result.fool))
    picked = tuple(position for position in range(len(before.faces)) if position not in after.lying)
    if after.turn_used and not before.turn_used:
        return Turn(
            picked, tuple(face for position, face in enumerate(after.faces) if face and position in picked)
        )
    return Rethrow(picked)
