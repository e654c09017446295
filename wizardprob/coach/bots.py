"""A bot's move. Each bot decides from the round alone, and draws its lots from the game's seed."""

from collections.abc import Callable, Sequence
from itertools import accumulate

from wizardprob.coach.roster import parse_bot
from wizardprob.coach.rules_of_thumb import BY_THUMB
from wizardprob.dice import outcomes, subsets
from wizardprob.game.actions import Action, event_for
from wizardprob.game.game import Game
from wizardprob.game.round import Phase, Round
from wizardprob.rules import Move
from wizardprob.support.language import InputError, _

Bot = Callable[[Round, int], Sequence[Action]]  # the actions among which a seat draws lots


def _named(name: str) -> Bot:
    """A bot that calculates brings numpy with it, so it is loaded only when it plays."""
    if name in BY_THUMB:
        return BY_THUMB[name]
    from wizardprob.coach.choosing import CALCULATING

    return CALCULATING[name]


def _tickets(now: Round, action: Action) -> int:
    """A move has a lot for each way in which it can be made with physical dice."""
    if not isinstance(action, Move):
        return 1
    picked, turn_to = action
    ways_to_pick = dict(subsets(now.rules.free(now.position), len(picked)))[picked]
    return ways_to_pick * dict(outcomes(len(turn_to)))[turn_to]


def bot_move(game: Game, bot: str | Bot | None = None, seat: int | None = None) -> Game:
    """The game after one move for a seat: by default the one that acts next, made by the bot that sits there.

    >>> from wizardprob.game import Player, Setup
    >>> game = bot_move(Game(Setup([Player("Bot", "greedy")], seed=1)))
    >>> game.round.predictions[0].number
    4
    """
    now, seat = game.round, game.actor if seat is None else seat
    if now.phase is Phase.THROW:
        return game.throw()
    if seat not in now.waiting:
        raise InputError(
            _("It is over: no move is left.") if game.over else _("It is not that player's turn.")
        )
    if (bot := bot or game.setup.players[seat].bot) is None:
        raise InputError(_("A person sits there, not a bot."))
    if isinstance(bot, str) and now.phase is not Phase.SEER:
        now = now.for_calculating()
    chosen = (_named(parse_bot(bot)) if isinstance(bot, str) else bot)(now, seat)
    if len(chosen) > 1:
        tickets = list(accumulate(_tickets(now, action) for action in chosen))
        lot = game.setup.luck("bot", now.number, now.throw, now.phase.value, seat) % tickets[-1]
        chosen = [action for action, last in zip(chosen, tickets, strict=True) if lot < last]
    return game.apply(event_for(now, chosen[0]))


def play_out(game: Game, bots: Sequence[str | Bot] | None = None) -> Game:
    """The game played to its end by the bots in its seats, or by the given ones."""
    while not game.over:
        game = bot_move(game, bots[game.actor] if bots else None)
    return game
