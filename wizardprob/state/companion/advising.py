"""The exact odds of this round, and the player's choices ranked. Only the coach loads numpy."""

from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from wizardprob.exact.odds import RiderOdds, SeerOdds, answer
from wizardprob.exact.policies import DEFAULT_POLICY
from wizardprob.exact.question import Circumstances, Question, ask
from wizardprob.faces import COLOURS, Colour
from wizardprob.game.events import NameJoker, Predict, Score, Stay
from wizardprob.game.sheet import Sheet
from wizardprob.rules import Move, Prediction
from wizardprob.state.companion.as_game import as_game, is_whole
from wizardprob.state.companion.own_game import ME, OwnGame, Stage
from wizardprob.support.slow_work import run_slow

if TYPE_CHECKING:
    from wizardprob.coach.advice import Advice, Choice

# The best first prediction of the practice game. Knowing it spares the first screen numpy.
OPENING_NUMBER = 5

Action = Predict | NameJoker | Stay | Score | Move
SCORE_NOW, FOOL_SCORING, STAY_IN = Score(ME), Score(ME, True), Stay(ME)


class Aim(Enum):
    """What the choices are ranked by."""

    ROUND = auto()  # the points of this round, exactly
    GAME = auto()  # the points of the whole game
    WIN = auto()


class Tip(NamedTuple):
    """Something that the player may do, and what it costs against the best."""

    action: Action
    cost: float
    aim: Aim
    choice: "Choice | None" = None  # if it comes from the coach, who can say why


def question_of(game: OwnGame, seat: int = ME, joker: Colour | None = None) -> Question | None:
    """What a player's odds depend on. None while a card wants the first throw before any odds."""
    mine, seers, is_rider = game.sheet(seat), game.sheet(game.seer), seat != game.seer
    given: Circumstances = {
        "joker": joker or game.joker,
        "policy": game.policy,
        "card": game.card,
        "fools_used": mine.fools_used,
        "largest_minus": game.rules.regained(mine.largest_minus),
        "seer_fools_used": seers.fools_used if is_rider else (),
        "seer_largest_minus": game.rules.regained(seers.largest_minus),
    }
    if game.is_thrown:
        given |= game.dice_described
    elif game.rules.late_prediction:
        return None
    return ask(game.predictions[game.seer] if is_rider else None, given)


_answer = lru_cache(maxsize=64)(answer)


def odds_of(
    game: OwnGame, cell: Prediction | None = None, *, seat: int = ME, joker: Colour | None = None
) -> SeerOdds | RiderOdds | None:
    """The exact odds of a player's prediction, or of a cell that they might predict."""
    cell = cell or game.seats[seat].cell
    if not cell or game.stage is Stage.OVER or (seat != game.seer and game.seer not in game.predictions):
        return None
    question = question_of(game, seat, joker)
    return _answer(cell, question) if question else None


def looks_ahead(game: OwnGame, wished: bool) -> bool:
    """Whether advice is for the whole game. A mere look-up, with no sheet to go by, is for this round."""
    return wished or game.knows_scores or game.me.sheet.cells_used > 0


def tips(game: OwnGame, whole_game: bool) -> tuple[Tip, ...]:
    """The choices that the question leaves to the player, best first."""
    is_own_choice = game.asked == ME and game.stage in (Stage.PREDICT, Stage.JOKER, Stage.DECIDE)
    if not is_own_choice or not question_of(game):
        return ()
    if whole_game and is_opening(game):
        return tuple(Tip(Predict(ME, Prediction(colour, OPENING_NUMBER)), 0, Aim.GAME) for colour in COLOURS)
    advice = advice_of(game) if whole_game else None
    if advice is None:
        return _for_this_round(replace(game, kept=None))
    aim = Aim.WIN if game.knows_scores else Aim.GAME
    ranked = (Tip(_as_mine(choice.action), choice.cost, aim, choice) for choice in advice.choices)
    legal = game.legal_cells(ME)
    allowed = [tip for tip in ranked if not isinstance(tip.action, Predict) or tip.action.cell in legal]
    return tuple(tip._replace(cost=tip.cost - allowed[0].cost) for tip in allowed)


def is_opening(game: OwnGame) -> bool:
    """Whether this is the first prediction of a plain game alone."""
    is_plain_start = game.players == 1 and game.me.sheet == Sheet() and not game.card
    return is_plain_start and game.stage is Stage.PREDICT and not game.joker


def _as_mine(action: Any) -> Action:
    """The coach may seat the player elsewhere."""
    mine: Action = replace(action, seat=ME) if isinstance(action, Predict | Stay | Score) else action
    return mine


def advice_of(game: OwnGame) -> "Advice | None":
    """The coach's advice on the player's decision: for the win if all sheets are known, else for points.

    It is None where the dice or the joker colour are known before a choice that the rules put first.
    """
    if game.asked != ME or game.stage not in (Stage.PREDICT, Stage.JOKER, Stage.DECIDE):
        return None
    may_see_dice = game.rules.late_prediction and game.throw == 1
    is_early = game.stage is not Stage.DECIDE and game.is_thrown and not may_see_dice
    is_early |= game.stage is Stage.PREDICT and game.joker is not None
    if is_early or game.without_dice or (game.knows_scores and not is_whole(game)):
        return None
    return _advice(replace(game, kept=None))


@lru_cache(maxsize=8)
def _advice(game: OwnGame) -> "Advice":
    from wizardprob.coach.advice import Advice
    from wizardprob.coach.situation import Details, situation

    if game.knows_scores:
        return run_slow(Advice, as_game(game).round, ME, "win")
    told: Details = {"players": game.players, "card": game.card, "prediction": game.me.cell}
    told |= {"joker": game.joker, "seer": game.predictions[game.seer] if game.is_rider else None}
    if game.is_thrown:
        told |= {"dice": game.dice, "throws_left": game.throws_left, "turn_used": game.turn_used}
        told["locked"] = game.dice_at(game.locked)
    return run_slow(Advice, *situation(game.me.sheet, **told))


def win_chances(game: OwnGame) -> tuple[float, ...]:
    """Each seat's chance to win. There is none without the others' sheets, or while dice are entered."""
    is_entering = game.stage is Stage.DICE and (game.throw > 1 or any(game.faces))
    is_known = game.knows_scores and is_whole(game) and not is_entering
    if not is_known:
        return ()
    advice = advice_of(game)  # The search for the advice has found the chances too.
    return (advice and advice.win_chances) or _win_chances(replace(game, kept=None))


@lru_cache(maxsize=8)
def _win_chances(game: OwnGame) -> tuple[float, ...]:
    from wizardprob import coach

    return tuple(run_slow(coach.win_chances, as_game(game)))


@lru_cache(maxsize=8)
def _for_this_round(game: OwnGame) -> tuple[Tip, ...]:
    worth = _round_points(game)
    best = max(worth.values())
    return tuple(
        sorted((Tip(action, float(best - value), Aim.ROUND) for action, value in worth.items()), key=_cost)
    )


def _cost(tip: Tip) -> float:
    return tip.cost


def _round_points(game: OwnGame) -> dict[Action, Any]:
    """What each choice is expected to bring in this round. Among equals, the simplest comes first."""
    if game.stage is Stage.PREDICT:
        cells = {cell: odds_of(game, cell) for cell in game.legal_cells(ME)}
        return {Predict(ME, cell): odds.points for cell, odds in cells.items() if odds}
    if game.stage is Stage.JOKER:
        jokers = {colour: odds_of(game, joker=colour) for colour in COLOURS}
        return {NameJoker(colour): odds.points for colour, odds in jokers.items() if odds}
    bet, odds = game.bet(ME), odds_of(game)
    worth: dict[Action, Any] = {
        SCORE_NOW: bet.points(game.dice) if bet.hits(game.dice) else bet.entry(game.dice)
    }
    if bet.fool_cell(game.dice):
        worth[FOOL_SCORING] = 0
    if isinstance(odds, SeerOdds):
        return worth | {Move(keep.picked, keep.turn_to): keep.points for keep in odds.keeps if keep.picked}
    return worth | {STAY_IN: odds.stay.points} if odds and game.throws_left else worth


def advised_move(game: OwnGame, ranked: tuple[Tip, ...]) -> Move | None:
    """The move that the dice are laid out for: the best one, or what another Seer is expected to do."""
    if game.stage is Stage.DECIDE:
        return ranked[0].action if ranked and isinstance(ranked[0].action, Move) else None
    seers = odds_of(replace(game, policy=DEFAULT_POLICY), seat=game.seer)
    best = seers.keeps[0] if isinstance(seers, SeerOdds) else None
    return Move(best.picked, best.turn_to) if best and best.picked else None


def kept_positions(game: OwnGame, move: Move | None) -> frozenset[int]:
    """The dice that stay for a move; for None, all. Of equal dice, those that were lying stay."""
    kept = set(range(len(game.faces)))
    for face in move.picked if move else ():
        showing = [position for position in kept & game.movable if game.faces[position] is face]
        kept.remove(max(showing, key=lambda position: (position not in game.lying, position)))
    return frozenset(kept)


def selection(game: OwnGame, ranked: tuple[Tip, ...]) -> frozenset[int]:
    """The dice that are marked to stay: as tapped, or else as advised."""
    if game.kept is None:
        return kept_positions(game, advised_move(game, ranked))
    return game.kept | (frozenset(range(len(game.faces))) - game.movable)
