"""How the levels compare, and how well and how fast the expert bot plays.

OPENBLAS_NUM_THREADS=1 python -m tests.benchmarks.bots [PART] [GAMES] [SEED]

ladder              each level against the one below it, and against a newcomer
two, four, others   the expert against other bots
speed               the time of the expert's moves

The seed "report" gives the figures in the docs. Tuning and fitting used other seeds.
"""

import sys
import time
from itertools import pairwise

import numpy as np

from wizardprob.cards import load_deck
from wizardprob.coach.bots import bot_move
from wizardprob.coach.match import play_match
from wizardprob.coach.roster import LEVELS
from wizardprob.coach.rules_of_thumb import BY_THUMB
from wizardprob.game import Game, Player, Setup
from wizardprob.game.events import Predict

MATCHES = {
    "two": ("expert,greedy", "expert,ambitious", "ambitious,greedy"),
    "four": ("expert,ambitious,ambitious,ambitious", "expert,greedy,greedy,greedy"),
    "others": ("expert" + ",ambitious" * 2, "expert" + ",ambitious" * 4, "ambitious" + ",expert" * 3),
}


def report(title, bots, games, seed):
    start = time.process_time()
    first, *others = play_match(bots, games, seed)
    low, high = first.interval
    lead = first.mean_score - np.mean([other.mean_score for other in others])
    seconds = time.process_time() - start
    print(
        f"{title}: {first.win_rate:.1%} ({low:.1%} to {high:.1%}), lead {lead:+.1f},"
        f" {games} games in {seconds:.0f} s of CPU",
        flush=True,
    )


def newcomer(now, seat):
    """Predicts any 2, 3 or 4 as the Seer and any 1, 2 or 3 as a rider, and keeps the dice that count."""
    if now.phase != "predict":
        return BY_THUMB["casual"](now, seat)
    cells = now.legal_cells(seat)
    likely = [cell for cell in cells if cell.number - (seat == now.seer) in (1, 2, 3)]
    return [Predict(seat, cell) for cell in likely or cells]


def ladder(games, seed):
    """The master is slow, so `master.py` measures it, with the luck taken out."""
    for lower, higher in pairwise(LEVELS[:-1]):
        report(f"{higher},{lower}", (higher, lower), games, seed)
    for level in LEVELS[:-1]:
        report(f"{level},newcomer", (level, newcomer), games, seed)


def speed(games, seed):
    for players, deck in ((2, None), (5, None), (2, load_deck()), (5, load_deck())):
        times = []
        for number in range(games):
            seats = [Player(str(seat), "expert") for seat in range(players)]
            game = Game(Setup(seats, f"{seed} {number}", deck=deck))
            while not game.over:
                start = time.process_time()
                game = bot_move(game)
                times.append(1000 * (time.process_time() - start))
        print(
            f"{players} experts, {'with' if deck else 'no'} cards: {len(times)} moves,"
            f" 99 % within {np.percentile(times, 99):.0f} ms of CPU, the slowest {max(times):.0f} ms"
        )


if __name__ == "__main__":
    part, games, seed = [*sys.argv[1:], *("two", "2000", "report")[len(sys.argv) - 1 :]]
    if part in MATCHES:
        for bots in MATCHES[part]:
            report(bots, bots, int(games), seed)
    else:
        {"ladder": ladder, "speed": speed}[part](int(games), seed)
