"""Telling things in any order. The round is played anew from its start, with all that still holds.

A fact that is told before it is due waits, as it does after a correction.
"""

from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from wizardprob.faces import Face
from wizardprob.game.correction import asked_again, waiting_facts, with_entered, with_next_fact
from wizardprob.game.counting import counts_suffice, showing
from wizardprob.game.events import (
    Amount,
    Count,
    Event,
    Fact,
    Lay,
    NameJoker,
    NameSeer,
    Note,
    Predict,
    Record,
    Reopened,
    Score,
    SkipDice,
    Unseen,
)
from wizardprob.game.game import Game
from wizardprob.game.round import Phase, Round
from wizardprob.game.setup import Setup
from wizardprob.game.sheet import SheetEntry, possible_entries
from wizardprob.rules import Prediction
from wizardprob.support.language import InputError, _

ME = 0  # The other seats follow round the table.


class Told(NamedTuple):
    """How a round stands, without the moves that led there."""

    said: tuple[Predict | NameJoker, ...] = ()
    results: tuple[Record, ...] = ()
    faces: tuple[Face | None, ...] = ()
    throw: int = 1
    locked: tuple[int, ...] = ()
    turn_used: bool = False
    has_stayed: bool = False  # whether the player has let these dice pass
    without_dice: bool = False
    amounts: tuple[Amount, ...] = ()  # of a throw that is known by its counts


def setup_now(game: Game) -> Setup:
    """The set-up of a game that begins with this round. Once it is over, that has the final sheets."""
    before = game.rounds[-2].sheets if game.rounds[1:] else game.setup.sheets
    sheets = game.sheets if game.over else before
    return replace(game.setup, sheets=sheets, first_seer=game.round.seer, first_card=game.round.card)


def past_the_unseen(game: Game) -> Game:
    """The game after the predictions that nobody is asked for: those of riders who are not followed."""
    while game.phase is Phase.PREDICT and game.actor != game.round.seer:
        if game.sheets[game.actor].is_known:
            break
        game = game.unseen()
    return game


def told_early(game: Game, facts: list[Fact]) -> Game:
    """The game with these facts played as far as they are due. The others wait."""
    game = game.apply(Reopened(game.round.number, tuple(facts), by_correction=False)) if facts else game
    while after := with_next_fact(past_the_unseen(game)):
        game = after
    return past_the_unseen(game)


def is_counted(game: Game) -> bool:
    """Whether a throw of this round was told by its counts."""
    return any(isinstance(event, Count) for event in game.events[len(game.at_start_of_round().events) :])


def asked_anew(game: Game, said: Predict | NameJoker, entering: tuple[Face, ...] = ()) -> Game:
    """The game with a prediction or the joker colour open again.

    Earlier throws cannot be counted anew for other bets, so of a counted round only the last throw stays.
    """
    if not is_counted(game):
        return asked_again(with_entered(game, entering), said)
    standing = told(game, entering)
    standing = standing._replace(said=tuple(fact for fact in standing.said if fact != said), has_stayed=False)
    if isinstance(said, NameJoker):
        return begun(setup_now(game), standing._replace(results=(), amounts=()))
    others = tuple(result for result in standing.results if result.seat not in (ME, said.seat))
    return begun(setup_now(game), standing._replace(results=others))


def predicted_anew(game: Game, cell: Prediction | None, entering: tuple[Face, ...] = ()) -> Game:
    """The game with another prediction for the player, or with none, whether or not it is their turn."""
    now = game.round
    if game.over:
        raise InputError(_("It is over: no move is left."))
    if cell in now.predictions.values():
        raise InputError(_("{cell} is taken this round. Choose another cell.", cell=cell))
    if cell in setup_now(game).sheets[ME].cells:
        raise InputError(_("{cell} is on the sheet already. Each cell is used once.", cell=cell))
    if ME in now.predictions:
        game = asked_anew(game, Predict(ME, now.predictions[ME]), entering)
    others = [fact for fact in waiting_facts(game) if not (isinstance(fact, Predict) and fact.seat == ME)]
    later = (Predict(ME, cell), *others) if cell else tuple(others)
    return game.apply(Reopened(game.round.number, later, by_correction=False))


def told(game: Game, entering: tuple[Face, ...] = ()) -> Told:
    """How the round stands, with the dice that are being entered."""
    now, new = game.round, iter(entering)
    joker = [NameJoker(now.joker)] if now.joker else []
    waiting = [fact for fact in waiting_facts(game) if isinstance(fact, Predict | NameJoker)]
    have_left = [seat for seat, _dice in now.scored if seat != now.seer or now.dice_skipped]
    return Told(
        said=(*now.picks, *joker, *waiting),
        results=tuple(record(s, now.sheets[s].entries[-1]) for s in have_left if now.sheets[s].is_known),
        faces=tuple(face or next(new, None) for face in now.faces),
        throw=now.throw,
        locked=tuple(now.locked),
        turn_used=now.position.turn_used,
        has_stayed=now.phase is Phase.SEER and ME in now.still_in[1:],
        without_dice=now.dice_skipped,
        amounts=_amounts(now),
    )


def _amounts(now: Round) -> tuple[Amount, ...]:
    if now.phase is Phase.THROW:
        return now.amounts
    return tuple(Amount(kind, showing(now.position.dice, kind)) for kind in now.kinds)


def record(seat: int, entry: SheetEntry) -> Record:
    """An entry as a player's result."""
    return Record(seat, entry.points, entry.fool or 0)


def begun(setup: Setup, standing: Told) -> Game:
    """A game whose first round stands as told, as far as its sheets and its card allow."""
    start = Game(setup)
    if start.over:
        return start
    said = [fact for fact in standing.said if _can_be_said(start.round, fact)]
    joker = next((fact.colour for fact in said if isinstance(fact, NameJoker)), None)
    now = replace(start.round, joker=joker, picks=tuple(fact for fact in said if isinstance(fact, Predict)))
    results = [result for result in standing.results if _can_be_written(now, result)]
    if standing.without_dice:
        return told_early(start, [*said, SkipDice(), *results])
    first, later = _dice_facts(now, standing)
    if standing.amounts and counts_suffice(now.rules) and len(standing.faces) == now.rules.dice:
        later.append(Count(standing.amounts))
    game = told_early(start, [*said, *first, *later])
    if game.phase not in (Phase.RIDE, Phase.SCORE):
        return told_early(start, [*said, *first, *results, *later])
    for result in results:  # One that these dice give is a decision on them, which a correction reopens.
        game = game.apply(_scored(game.round, result) or result)
    may_stay = game.phase is Phase.RIDE and ME in game.round.waiting
    return game.stay(ME) if standing.has_stayed and may_stay else game


def _can_be_said(now: Round, fact: Predict | NameJoker) -> bool:
    if isinstance(fact, NameJoker):
        return now.rules.has_joker_colour
    return _takes_part(now, fact.seat) and fact.cell in now.legal_cells(fact.seat)


def _takes_part(now: Round, seat: int) -> bool:
    return seat == now.seer or (seat < len(now.sheets) and now.sheets[seat].is_known)


def _can_be_written(now: Round, result: Record) -> bool:
    if result.seat not in now.predictions or not now.sheets[result.seat].is_known:
        return False
    return result in [record(result.seat, entry) for entry in possible_entries(now.bet(result.seat))]


def _scored(now: Round, result: Record) -> Score | None:
    """The scoring of the dice on the table that has this result."""
    if result.fools:
        return Score(result.seat, fool=True) if now.fool_cell(result.seat) == result.fools else None
    return Score(result.seat) if now.bet(result.seat).entry(now.position.dice) == result.points else None


def _dice_facts(now: Round, standing: Told) -> tuple[list[Fact], list[Fact]]:
    """What is known of the dice before the predictions, and after them."""
    rules, faces, locked = now.rules, standing.faces, standing.locked
    if len(faces) != rules.dice:
        known = [face for face in faces if face]
        faces = (*known, *[None] * (rules.dice - len(known))) if len(known) <= rules.dice else ()
        locked = ()
    throws_left = max(0, rules.throws - standing.throw)
    is_first = throws_left == rules.start.throws_left
    if is_first and not any(faces):
        return [], []
    laid = Lay(faces, throws_left, locked, standing.turn_used)
    if not rules.late_prediction:
        return [], [laid]
    return ([laid], []) if is_first else ([Lay((), throws_left)], [laid])


def retold(game: Game, setup: Setup, entering: tuple[Face, ...] = ()) -> Game:
    """A game that begins with this round, under another set-up."""
    old, start = game.round, Game(setup)
    if game.over or start.over:
        return start
    # A Seer who is not followed has no seat of their own, and takes their moves along to another.
    seer_moves = ME not in (old.seer, setup.first_seer) and not setup.sheets[setup.first_seer].is_known
    swapped = {old.seer: setup.first_seer, setup.first_seer: old.seer} if seer_moves else {}

    def adapted(event: Any) -> Any:
        if getattr(event, "seat", None) in swapped:
            event = replace(event, seat=swapped[event.seat])
        if isinstance(event, Record):
            return replace(event, points=event.points * start.round.rules.stakes // old.rules.stakes)
        return event

    events = [adapted(event) for event in game.events[len(game.at_start_of_round().events) :]]
    moves = [event for event in events if _is_kept(start.round, event)]
    waiting = [fact for fact in map(adapted, waiting_facts(game)) if _is_kept(start.round, fact)]
    if start.round.rules.dice == old.rules.dice:
        with suppress(InputError):
            replayed = _replayed(start, moves)
            if not is_counted(game) or _counts_alike(old, replayed.round):
                return told_early(replayed, waiting)
        if not all(isinstance(fact, Predict | NameJoker) for fact in waiting):
            return told_early(start, [fact for fact in (*moves, *waiting) if isinstance(fact, Fact)])
    standing = told(game, entering)
    results = [_rescored(old, start.round, result) or adapted(result) for result in standing.results]
    return begun(setup, standing._replace(said=tuple(map(adapted, standing.said)), results=tuple(results)))


def _counts_alike(old: Round, new: Round) -> bool:
    """Under other rules or with other players, other counts may decide."""
    return old.rules == new.rules and len(old.picks) == len(new.picks) and old.kinds == new.kinds


def _is_kept(now: Round, event: Event) -> bool:
    return not isinstance(event, Note | Unseen | NameSeer) and _takes_part(now, getattr(event, "seat", ME))


def _replayed(game: Game, events: list[Event]) -> Game:
    for event in events:
        game = past_the_unseen(game).apply(event)
    return game


def _rescored(old: Round, new: Round, result: Record) -> Record | None:
    """What the dice that a player has left with bring under another card, if they are known."""
    dice = dict(old.scored)[result.seat]
    if result.fools or not dice:
        return None
    return Record(result.seat, replace(old.bet(result.seat), rules=new.rules).entry(dice))
