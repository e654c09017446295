"""How well and how fast the master plays, and how true its chances are.

python -m tests.benchmarks.master PART [GAMES] [SEED]

two, three-ambitious, three, four, five   its share of wins against other bots
newcomer                                  the same against the newcomer of `bots.py`
ratings                                   each lower level's accuracy and rating, against that newcomer
calibration2 … calibration5               its stated chances against what follows, when all seats are masters
speed, speed5                             the time of a move, without and with cards; for five with cards
grades                                    how often each grade is given, by the lead and by the win

Results are also given with the dice's luck taken out. A throw's luck is the chance to win after it less the
mean over all ways that it could fall, both from one search. It averages exactly 0 however wrong the model is,
so taking it out changes no expectation, and narrows the interval.

The seed "report" gives the figures in the docs. Training and tuning used other seeds.
"""

import sys
import time
from collections import Counter, defaultdict

import numpy as np

from tests.benchmarks.bots import newcomer
from wizardprob.cards import load_deck
from wizardprob.coach import bot_move, review_game, win_chances
from wizardprob.coach.costs import Quality
from wizardprob.coach.goals.win.at_the_dice import AtTheDice
from wizardprob.coach.match import Match, games_of
from wizardprob.coach.roster import LEVELS

MATCHES = {
    "two": ("master", "expert"),
    "newcomer": ("master", newcomer),
    "three-ambitious": ("master", "ambitious", "ambitious"),
    "three": ("master", "expert", "expert"),
    "four": ("master", *["expert"] * 3),
    "five": ("master", *["expert"] * 4),
}


def luck(now, after):
    contest = AtTheDice(now, now.seer).contest(now.joker)
    expected = contest.at(now.position)
    return (contest.at(after.position) - expected)[:, 0]


def played_out(game, stating=False):
    """Each seat's share of the win, all its luck, and the chances stated on the way with the luck so far."""
    lucky, stated = np.zeros(len(game.sheets)), []
    while not game.over:
        before = game.round
        if stating and before.phase != "throw":
            stated.append((win_chances(before), lucky.copy()))
        game = bot_move(game, game.setup.players[game.actor].bot or newcomer)
        if before.phase == "throw":
            lucky += luck(before, game.round)
    return np.array(win_chances(game)), lucky, stated


def with_interval(values):
    return f"{np.mean(values):.1%} ± {1.96 * np.std(values, ddof=1) / len(values) ** 0.5:.1%}"


def strength(bots, games, seed):
    wins, adjusted = [], []
    for number in range(games):
        game, seated = Match(bots, seed).start(number)
        shares, lucky, _stated = played_out(game)
        wins.append(shares[seated.index(0)])
        adjusted.append((shares - lucky)[seated.index(0)])
        if len(wins) % 20 == 0 or len(wins) == games:
            print(
                f"{len(wins)} games, won {with_interval(wins)},"
                f" without luck {with_interval(adjusted)}, {time.process_time():.0f} s of CPU",
                flush=True,
            )


def errors_by_tenth(shares, lucky, stated):
    """For one game and each tenth: the number of chances stated, and the sum of what followed less them."""
    counts, errors = np.zeros(10), np.zeros(10)
    for chances, luck_so_far in stated:
        tenths = np.minimum(np.multiply(chances, 10).astype(int), 9)
        np.add.at(counts, tenths, 1)
        np.add.at(errors, tenths, shares - (lucky - luck_so_far) - chances)
    return counts, errors


def calibration(players, games, seed):
    """Every third game has the other fool rule."""
    rows = []
    for number in range(games):
        game, _seated = Match(("master",) * players, seed, fools_count_as_x=number % 3 == 2).start(number)
        rows.append(errors_by_tenth(*played_out(game, stating=True)))
        if len(rows) % 20 == 0 or len(rows) == games:
            print_gaps(rows)


def print_gaps(rows):
    """The intervals allow for a game's positions being related."""
    counts, errors = np.swapaxes(rows, 0, 1)
    means = errors.sum(axis=0) / np.maximum(counts.sum(axis=0), 1)
    spreads = np.sqrt(((errors - means * counts) ** 2).sum(axis=0)) / np.maximum(counts.sum(axis=0), 1)
    print(f"{len(rows)} games; won less stated, by tenth ({time.process_time():.0f} s of CPU):")
    print(
        "  ".join(
            f"{100 * mean:+.1f} ± {196 * spread:.1f}" for mean, spread in zip(means, spreads, strict=True)
        ),
        flush=True,
    )


def speed(games, seed, tables):
    for players, has_cards in tables:
        times, match = [], Match(("master",) * players, seed, deck=load_deck() if has_cards else None)
        for number in range(games):
            game, _seated = match.start(number)
            while not game.over:
                start, is_move = time.process_time(), game.phase != "throw"
                game = bot_move(game)
                times += [1000 * (time.process_time() - start)] * is_move
        print(
            f"{players} masters, {'with' if has_cards else 'no'} cards: {len(times)} moves,"
            f" mean {np.mean(times):.0f}, 99 % within {np.percentile(times, 99):.0f},"
            f" the slowest {max(times):.0f} ms of CPU",
            flush=True,
        )


def ratings(games, seed):
    found = defaultdict(list)
    for level in LEVELS[:-1]:
        for game, seats in games_of((level, newcomer), games, seed):
            accounts = review_game(game).players
            for name, seat in zip((level, "newcomer"), seats, strict=True):
                found[name].append(accounts[seat].quality)
    for name, qualities in found.items():
        total = Quality(*map(sum, zip(*qualities, strict=True)))
        deviations = [each.cost - (1 - total.accuracy) * each.at_stake for each in qualities]
        half = 1.96 * np.std(deviations, ddof=1) * len(qualities) ** 0.5 / total.at_stake
        print(f"{name}: accuracy {total.accuracy:.1%} ± {half:.1%}, rating {total.rating}")


def grades(games, seed):
    tables = [
        ("greedy", "ambitious"),
        ("greedy", "ambitious", "expert"),
        ("greedy", "ambitious", "expert", "ambitious"),
    ]
    played = [game for bots in tables for game, _seats in games_of(bots, games, seed)]
    for goal in "lead", "win":
        accounts = [account for game in played for account in review_game(game, goal=goal).players]
        given = Counter(decision.grade for account in accounts for decision in account.decisions)
        print(
            goal,
            given.total(),
            {grade: f"{count / given.total():.1%}" for grade, count in sorted(given.items())},
        )


if __name__ == "__main__":
    part, games, seed = [*sys.argv[1:], *("two", "600", "report")[len(sys.argv) - 1 :]]
    if part in MATCHES:
        strength(MATCHES[part], int(games), seed)
    elif part.startswith("calibration"):
        calibration(int(part[-1]), int(games), seed)
    elif part.startswith("speed"):
        tables = [(players, has_cards) for has_cards in (False, True) for players in range(2, 6)]
        speed(int(games), seed, tables[-1:] if part == "speed5" else tables)
    else:
        {"ratings": ratings, "grades": grades}[part](int(games), seed)
