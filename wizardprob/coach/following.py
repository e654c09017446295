"""A Seer who follows a reroll policy, just as the odds assume it."""

from itertools import combinations

from wizardprob.dice import Dice
from wizardprob.exact.strategies import Policy, strategy_for
from wizardprob.game.events import Event, Rethrow, Score, Turn
from wizardprob.game.game import Game


def policy_move(game: Game, policy: Policy) -> Event:
    """The Seer's move with the dice on the table. The seed picks among equally good sets of dice."""
    now = game.round
    strategy = strategy_for(policy, now.bet(now.seer))
    tree = strategy.tree
    events: list[Event] = [
        Turn(places, tuple(move.turn_to)) if move.turn_to else Rethrow(places)
        for move in (strategy.chosen(tree.lumped(now.position)) if now.position.throws_left else ())
        for places in combinations(now.movable, len(move.picked))
        if tree.lump(Dice([face for i, face in enumerate(now.faces) if face and i in places])) == move.picked
    ]
    if events:
        return events[game.setup.luck("policy", now.number, now.throw) % len(events)]
    bet = now.bet(now.seer)
    return Score(now.seer, bet.points(now.dice) > bet.entry(now.dice) and not bet.hits(now.dice))
