"""Finding positions with one clearly best move, and telling how hard that move is to see."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count

from wizardprob.coach.advice import Advice, Choice
from wizardprob.coach.bots import bot_move
from wizardprob.coach.choosing import points_of_round
from wizardprob.coach.costs import Goal
from wizardprob.coach.round.options import actions
from wizardprob.coach.round.plans import TIE
from wizardprob.dice import Dice
from wizardprob.game.actions import Action
from wizardprob.game.events import Event, NameJoker, Predict, Score, Stay
from wizardprob.game.game import Game
from wizardprob.game.round import Phase, Round
from wizardprob.game.setup import Player, Setup
from wizardprob.rules import Move

COSTLY = ("mistake", "blunder")
_PLAYERS = (2, 3)  # A larger table would take a phone too long to search.
_FIRST_ROUNDS = (3, 4, 5, 6, 7)  # Before these, the sheets are too empty to matter.
_PHASES = {  # for each level, those in which such a puzzle is soon found
    1: (Phase.SEER, Phase.SEER, Phase.RIDE, Phase.RIDE, Phase.JOKER),
    2: (Phase.SEER, Phase.SEER, Phase.RIDE, Phase.PREDICT),
    3: (Phase.SEER, Phase.RIDE, Phase.PREDICT),
}
_QUICK_PHASES = (Phase.SEER, Phase.RIDE)  # These are searched if the first game has none of the kind drawn.


def is_clear(advice: Advice) -> bool:
    """Whether one choice is the best, and every other is at least a mistake."""
    others = advice.choices[1:]
    return bool(others) and others[0].grade in COSTLY


def level_of(advice: Advice) -> int:
    """1 if the rule of thumb makes no mistake, 2 if a move that is best for the round is none, else 3."""
    now, seat = advice.round, advice.seat
    good = {choice.action for choice in advice.choices if choice.grade not in COSTLY}
    by_thumb = {action for action in actions(now, seat) if _is_rule_of_thumb(now, seat, action)}
    if by_thumb and by_thumb <= good:
        return 1
    return 2 if good.intersection(_best_for_the_round(now, seat)) else 3


@lru_cache(maxsize=2)
def expected_replies(advice: Advice, event: Event) -> tuple[Choice, ...]:
    """The others' best choices after a player's own, until dice are thrown or that player decides again."""
    now, replies = advice.round.apply(event), []
    while now.phase not in (Phase.THROW, Phase.OVER) and advice.seat not in now.waiting:
        if now.by_counts and now.phase is Phase.SEER:  # Which dice the Seer keeps cannot be told.
            break
        reply = Advice(now, now.waiting[0], advice.goal)
        if reply.choices[1:]:
            replies.append(reply.best)
        now = now.apply(reply.best.event)
    return tuple(replies)


def _best_for_the_round(now: Round, seat: int) -> list[Action]:
    points = points_of_round(now, seat)
    most = max(points.values())
    return [action for action in points if points[action] > most - TIE]


def _is_rule_of_thumb(now: Round, seat: int, action: Action) -> bool:
    """Predict high, keep the wizards, keep what counts, score a hit, and escape a miss by the fools."""
    if isinstance(action, Predict):
        return action.cell.number == max(cell.number for cell in now.legal_cells(seat))
    if isinstance(action, NameJoker):
        return action.colour is now.predictions[seat].colour
    bet = now.bet(seat)
    if bet.hits(now.dice):
        return action == Score(seat)
    if now.phase is Phase.SCORE:
        return action == Score(seat, fool=True)
    if not isinstance(action, Move):
        return isinstance(action, Stay)
    surplus = bet.count(now.dice) - bet.prediction.number
    if surplus > 0:
        return bet.count(action.picked) == len(action.picked) == surplus
    return action.picked == Dice([face for face in now.dice if face not in bet.matches])


def _is_worth_asking(now: Round, seat: int, level: int) -> bool:
    """Scoring a hit is too plain even for an easy puzzle."""
    if level == 2 and all(_is_rule_of_thumb(now, seat, move) for move in _best_for_the_round(now, seat)):
        return False  # Most positions fail here, which spares them the search for the win.
    advice = Advice(now, seat, Goal.WIN)
    if not is_clear(advice) or level_of(advice) != level:
        return False
    return level > 1 or not isinstance(advice.best.action, Score)


def _candidates(seed: str, level: int, number: int) -> Iterator[Game]:
    """Decisions in the seed's game of that number, which bots play."""
    lots = Setup(["-"], seed=seed)
    size = _PLAYERS[lots.luck("players", number) % len(_PLAYERS)]
    first_round = _FIRST_ROUNDS[lots.luck("round", number) % len(_FIRST_ROUNDS)]
    drawn = _PHASES[level][lots.luck("phase") % len(_PHASES[level])]
    phases = _QUICK_PHASES if number else (drawn,)
    bots = [Player(str(seat), "ambitious") for seat in range(size)]
    game = Game(Setup(bots, seed=lots.luck("game", number) % 10**12))
    while not game.over:
        if game.round.number >= first_round and game.phase in phases and actions(game.round, game.actor)[1:]:
            yield game
        game = bot_move(game)


def find_puzzle(seed: str, level: int) -> Game:
    """A game whose next player has one clearly best move for the win. The seed and the level decide which.

    >>> game = find_puzzle("2026-03-14", 2)
    >>> advice = Advice(game.round, game.actor, "win")
    >>> is_clear(advice), level_of(advice)
    (True, 2)
    """
    games = (game for number in count() for game in _candidates(seed, level, number))
    return next(game for game in games if _is_worth_asking(game.round, game.actor, level))
