"""What each rule of thumb on the page "How to play well" is worth.

python -m tests.benchmarks.rules_of_thumb [GAMES] [SEED]

Bots play GAMES games with two seats, and as many with four. Wherever a rule applies, the coach values the
move that follows it and the move that a player would make without it. The rule's worth is the mean
difference in the chance to win. Among several moves, each side takes those with the most points of the round.
"""

import sys
from collections import defaultdict

import numpy as np

from wizardprob.coach.choosing import points_of_round
from wizardprob.coach.goals.win.outlook import win_options
from wizardprob.coach.match import games_of
from wizardprob.coach.round.options import actions
from wizardprob.game.events import NameJoker, Predict, Score, Stay
from wizardprob.game.sheet import CROSSES_TO_END


def best_for_points(now, seat, moves):
    points = points_of_round(now, seat)
    return [move for move in moves if points[move] > max(points[other] for other in moves) - 1e-9]


def cells(now, seat, numbers):
    return [pick for pick in actions(now, seat) if isinstance(pick, Predict) and pick.cell.number in numbers]


def ends_the_game_behind(now, seat):
    sheet = now.sheets[seat].scored(now.bet(seat), now.dice)
    return sheet.crosses >= CROSSES_TO_END and sheet.score < max(other.score for other in now.sheets)


def take_the_role(now, seat):
    if now.phase == "predict" and seat == (now.seer - 1) % len(now.sheets):
        taking = [pick for pick in cells(now, seat, (1, 2, 3)) if now.next_seer(pick) == seat]
        tempting = best_for_points(now, seat, actions(now, seat))
        return taking, [pick for pick in tempting if now.next_seer(pick) != seat]
    return None


def seer_takes_three_or_four_not_five(now, seat):
    if now.phase == "predict" and seat == now.seer:
        return cells(now, seat, (3, 4)), cells(now, seat, [5])
    return None


def keep_the_wizards(now, seat):
    if now.phase == "joker" and now.predictions[seat].number > 1:
        own = NameJoker(now.predictions[seat].colour)
        return [own], [joker for joker in actions(now, seat) if joker != own]
    return None


def take_a_hit_at_once(now, seat):
    if now.phase == "ride" and now.bet(seat).hits(now.dice) and not ends_the_game_behind(now, seat):
        return [Score(seat)], [Stay(seat)]
    return None


def no_low_fool_cell_for_a_miss_by_one(now, seat):
    is_early = now.number <= 10
    if (
        is_early
        and now.phase == "score"
        and now.fool_cell(seat) in (1, 2)
        and now.bet(seat).entry(now.dice) == -1
    ):
        return [Score(seat)], [Score(seat, True)]
    return None


def stay_in_rather_than_fool_scoring(now, seat):
    if now.phase != "ride" or now.bet(now.seer).hits(now.dice):
        return None
    if now.fool_cell(seat) and now.bet(seat).entry(now.dice) == -1:
        return [Stay(seat)], [Score(seat, True)]
    return None


RULES = [
    take_the_role,
    seer_takes_three_or_four_not_five,
    keep_the_wizards,
    take_a_hit_at_once,
    no_low_fool_cell_for_a_miss_by_one,
    stay_in_rather_than_fool_scoring,
]


def gains(game):
    """For each rule, what following it gained wherever it applied."""
    found = defaultdict(list)
    for before, _event in game.history():
        now, seat = before.round, before.actor
        for rule in RULES:
            sides = rule(now, seat)
            if sides and all(sides):
                chances = {option.action: option.worth for option in win_options(now, seat)}
                with_it, without = (
                    np.mean([chances[move] for move in best_for_points(now, seat, side)]) for side in sides
                )
                found[rule].append(100 * (with_it - without))
    return found


def report(players, games, seed):
    by_game = [
        gains(game) for game, _seats in games_of(["expert", "ambitious"] * (players // 2), games, seed)
    ]
    for rule in RULES:
        sums, counts = (np.array([total(found[rule]) for found in by_game]) for total in (sum, len))
        if counts.any():
            mean = sums.sum() / counts.sum()
            spread = 1.96 * np.sqrt(((sums - mean * counts) ** 2).sum()) / counts.sum()
            each = counts.mean() / players
            worth = f"{mean:+.1f} ± {spread:.1f} percentage points"
            print(f"{players} players, {rule.__name__}: {worth}, {each:.1f} times a game", flush=True)


if __name__ == "__main__":
    games, seed = [*sys.argv[1:], *("16", "report")[len(sys.argv) - 1 :]]
    for players in 2, 4:
        report(players, int(games), seed)
