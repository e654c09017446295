"""What the next tap at a table will need, worked out while its players think. It all goes into caches."""

from copy import copy

from wizardprob.cards import is_homemade
from wizardprob.game.game import Game
from wizardprob.game.round import Phase
from wizardprob.state.table.moment import Moment
from wizardprob.state.table.table import GameTable
from wizardprob.views.round.viewer import Viewer


def _likely_next(table: GameTable) -> list[Game]:
    """The game after each move that may come next, where there are only few."""
    game = table.game
    if table.moment.paused:
        return [] if game.over else [game]
    if game.phase is Phase.THROW and not game.setup.real_dice:
        return [game.throw()]
    return [game.stay(), game.score()] if game.phase is Phase.RIDE and not game.round.waiting[1:] else []


def prepare_cells(table: GameTable, game: Game) -> None:
    """The odds of each cell, if a prediction is due. A homemade card's are left to whoever draws them."""
    is_due = game.phase is Phase.PREDICT and table.help.level(game.actor) != "hidden"
    if is_due and not is_homemade(game.round.card):
        for cell in game.round.legal_cells(game.actor):
            odds = table.help.odds(game.round, game.actor, cell)
            _computed = odds.hit, odds.points


def prepare_next_tap(table: GameTable, shows_wins: bool) -> None:
    """The bots' answers, and then the cells' odds and the chances to win."""
    if shows_wins and table.round.phase is Phase.THROW:
        Viewer(table).win_chances(ahead=True)
    for moved in _likely_next(table):
        number, then = table.game.round.number, copy(table)
        game = table.ahead(moved, number)
        then.moment = Moment(game, paused=game.round.number > number)
        if not then.moment.paused:
            prepare_cells(table, game)
        if shows_wins:
            Viewer(then).win_chances()
