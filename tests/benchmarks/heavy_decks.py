"""The peak memory of whole games with the heaviest cards that are allowed. Linux only; up to half an hour.

python -m tests.benchmarks.heavy_decks [odds|sticky|bots] [ROUNDS]

Each game runs in a process of its own, with every card different. The people look at all that the game's page
shows: the odds of each open cell, and of each keep. Where bots accept the cards, they also ask the coach.
"""

import resource
import subprocess
import sys
import time
from itertools import product

from wizardprob.cards import deck_from_data
from wizardprob.coach import advise, bot_move
from wizardprob.coach.roster import MAX_MOVES, most_moves
from wizardprob.game import Game, Player, Setup
from wizardprob.game.actions import event_for
from wizardprob.game.round import Phase
from wizardprob.rules import Move

HEAVIEST = {"dice": 9, "throws": 5, "turn": 3, "kept_stay": True}
STICKY = ([], ["fool"], ["wizard"], ["yellow", "wizard"])


def cards(changes):
    return [deck_from_data([{"name": f"card {number}", **each}])[0] for number, each in enumerate(changes)]


def for_people(sticky):
    scorings = product(range(1, 6), ("joker", "all", "none"), sticky)
    return cards(
        {**HEAVIEST, "stakes": n, "wizards": wizards, "sticky": faces} for n, wizards, faces in scorings
    )


def for_bots():
    """The twenty accepted cards with the most moves."""
    fields = ("dice", "throws", "turn", "kept_stay", "wizards", "sticky")
    values = product(range(5, 10), range(3, 6), range(4), (False, True), ("joker", "all"), STICKY)
    every = cards(dict(zip(fields, each, strict=True)) for each in values)
    accepted = [card for card in every if most_moves(card.rules) <= MAX_MOVES]
    return sorted(accepted, key=lambda card: most_moves(card.rules))[-20:]


def by_the_odds(game):
    """The move of a person who looks at all the odds, and goes by the round's points."""
    now, seat = game.round, game.actor
    if now.phase is Phase.PREDICT:
        shown = {cell: now.odds(seat, cell) for cell in now.legal_cells(seat)}
        return game.predict(max(shown, key=lambda cell: (shown[cell].points, shown[cell].hit)))
    if now.phase is Phase.THROW:
        return game.throw()
    odds = now.odds(seat)
    assert odds.count
    if now.phase is Phase.JOKER:
        return game.name_joker(odds.joker)
    if now.phase is Phase.RIDE:
        return game.score() if odds.should_score else game.stay()
    if now.phase is Phase.SCORE:
        return game.score()
    rethrow = next(option for option in odds.keeps if not option.turn_to)
    if not rethrow.picked:
        return game.score()
    return game.apply(event_for(now, Move(rethrow.picked)))


def move(game, asks_coach):
    if game.setup.players[game.actor].bot:
        return bot_move(game)
    if asks_coach and game.phase is not Phase.THROW:
        assert advise(game, goal="win").best
    return by_the_odds(game)


def play(kind, rounds):
    if kind != "bots":
        game = Game(Setup(["A", "B"], seed=1, deck=for_people(STICKY[-1:] if kind == "sticky" else [[]])))
    else:
        game = Game(Setup(["A", Player("B", "expert"), Player("C", "master")], seed=1, deck=for_bots()))
    while not game.over and (number := game.round.number) <= rounds:
        while not game.over and game.round.number == number:
            game = move(game, asks_coach=kind == "bots")
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(
            f"{kind}, round {number}: peak {megabytes:.0f} MB, {time.process_time():.0f} s of CPU", flush=True
        )


if __name__ == "__main__":
    if sys.argv[1:]:
        play(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 100)
    else:
        for kind in ("odds", "sticky", "bots"):
            subprocess.run([sys.executable, "-m", __spec__.name, kind], check=True)
