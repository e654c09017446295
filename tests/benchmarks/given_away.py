"""How much of the win a bot gives away in a game against masters, by rollouts with the luck taken out.

OPENBLAS_NUM_THREADS=1 python -m tests.benchmarks.given_away PART [GAMES] [SEED]

two, four   the master, at a table of that size
check       the expert in a game of two, whose loss is known from its matches against the master

What is given away in a game is the sum, over a player's decisions, of the best move's worth less that of the
move made. Decisions are sampled, the close and the late ones more often, and each is weighted accordingly.
The move made and its nearest rivals are rolled out by masters to the end of the round: for two players over
all dice and through the next round too, and for four with a few throws that all moves share.

The best of some noisy figures looks better than it is. So the move that these rollouts choose is valued by
fresh ones, which the quick players of `scripts/win_simulator.py` take on to the end of the game. The result
errs low, since a still better move may have been missed.
"""

import sys
import time
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from math import ceil, prod
from typing import NamedTuple

import numpy as np

from scripts.win_simulator import Games, play_round
from tests.benchmarks.master import luck, with_interval
from wizardprob.coach import bot_move, win_chances
from wizardprob.coach.goals.win import model
from wizardprob.coach.goals.win.at_the_dice import AtTheDice
from wizardprob.coach.goals.win.outlook import win_options
from wizardprob.coach.goals.win.searching import Contest
from wizardprob.coach.goals.win.tables import Tables
from wizardprob.coach.match import Match
from wizardprob.faces import FACES
from wizardprob.game import Game
from wizardprob.game.actions import action_of, event_for
from wizardprob.game.round import Round
from wizardprob.game.sheet import SheetEntry
from wizardprob.rules import CELLS


class Plan(NamedTuple):
    bots: tuple[str, ...]  # All seats of the first are examined.
    early: float  # the rate at which the closest decisions are sampled, before the end is in sight
    late: float
    at_the_dice: float  # a factor of the rate, once the predictions stand


PLANS = {
    "two": Plan(("master",) * 2, 0.1, 0.8, 1),
    "check": Plan(("expert", "master"), 0.25, 0.5, 1),
    "four": Plan(("master",) * 4, 0.15, 0.6, 0.1),
}
ITEMS = "decisions", "given away", "as far as masters rolled it out", "by predictions alone"
RIVALS = 3
REACH = 0.04  # how much worse than the move made a rival may look to the master
CLOSE = 0.01  # A decision with this lead over the next move is sampled half as often.
ROUNDS = 2  # with four players, how often each set of rollouts finishes the round
GAMES = 150  # that value a chosen move
RARE = 0.015  # An ending whose chance differs by less between two moves keeps the model's worth.


class Ending(NamedTuple):
    """One way that a round ends."""

    following: Round
    share: float
    worth: float  # by the model, and without the luck on the way


def is_over(now):
    return any(sheet.finished for sheet in now.sheets)


def by_model(now, seat):
    weights = model.learned(len(now.sheets))
    return model.before_round(weights, Tables.of(now.sheets), np.array([now.seer]))[seat, 0]


@lru_cache(maxsize=1000)
def shown_by_next_round(now, seat):
    """What the search of a round adds to the model's chance before it."""
    return 0 if is_over(now) else win_chances(now)[seat] - by_model(now, seat)


def sampled_endings(game, number, seat, throws):
    """The endings for some dice, which are given as [ending, throw, position]."""
    endings = []
    for dice in throws:
        played, lucky = game, 0
        while not played.over and played.round.number == number:
            before = played.round
            if before.phase == "throw":
                played = played.throw([FACES[dice[before.throw - 1, place]] for place in before.in_the_air])
                lucky += luck(before, played.round)[seat]
            else:
                played = bot_move(played, "master")
        following = Round.begin(played.sheets, played.round.seer)
        endings.append(Ending(following, 1 / len(throws), by_model(following, seat) - lucky))
    return endings


def all_endings(game, number, seat):
    """Every ending of a round of two players, with its exact chance."""
    while not game.over and game.round.number == number and game.phase != "throw":
        game = bot_move(game, "master")
    now = game.round
    if now.phase != "throw":
        following = Round.begin(now.sheets, now.seer)
        return [Ending(following, 1, by_model(following, seat))]
    search = AtTheDice(now, now.seer)
    shape = search.chances.shape[1:-1]
    each_alone = np.eye(prod(shape)).reshape(-1, *shape, 1)
    matches = [now.bet(player).matches for player in search.seats]
    shares = Contest(now.rules, search.entrants, matches, search.chances, each_alone).at(now.position)[2:, 0]
    endings = []
    for places, share in zip(np.ndindex(shape), shares, strict=True):
        if share:
            sheets = list(now.sheets)
            for ((player, (column,), gains), _contender), place in zip(search.entrants, places, strict=True):
                points, fool = int(gains.points[column, place]), int(gains.fools[place]).bit_length()
                sheets[player] = sheets[player].adding(
                    SheetEntry(now.predictions[player], points, fool or None)
                )
            following = Round.begin(tuple(sheets), now.next_seer())
            endings.append(Ending(following, share, by_model(following, seat)))
    return endings


def shifts(made, rival):
    """How much likelier each following round is after the rival move."""
    shifted = Counter()
    for sign, endings in (-1, made), (1, rival):
        for ending in endings:
            shifted[ending.following] += sign * ending.share
    return {now: shift for now, shift in shifted.items() if abs(shift) > RARE and not is_over(now)}


def early_gain(made, rival, seat):
    """What a rival gains by the end of the round or, for two players, of the next."""
    gain = sum(each.share * each.worth for each in rival) - sum(each.share * each.worth for each in made)
    if len(made[0].following.sheets) == 2:
        gain += sum(shift * shown_by_next_round(now, seat) for now, shift in shifts(made, rival).items())
    return gain


def late_gain(made, rival, seat, rng):
    """What the rest of the game adds to that. Each following round gets games in proportion to its shift."""
    shifted = shifts(made, rival)
    total = sum(map(abs, shifted.values()))
    games = {now: ceil(GAMES * abs(shift) / total) for now, shift in shifted.items()}
    rounds = list(Counter(games).elements())
    return unforeseen(rounds, seat, rng) @ [shifted[now] / games[now] for now in rounds] if rounds else 0


def unforeseen(rounds, seat, rng):
    """For a game from each of these rounds on: a seat's result without luck, less what the model expects."""
    errors, seats = np.zeros(len(rounds)), len(rounds[0].sheets)
    weights = model.in_single_precision(seats)
    parts = zip(*(Tables.of(now.sheets)[:4] for now in rounds), strict=True)
    tables = Tables(*(np.concatenate(part, axis=-1) for part in parts), False)
    is_open = np.array(
        [[[cell in sheet.open_cells for cell in CELLS] for sheet in now.sheets] for now in rounds]
    )
    games, seers = Games(tables, is_open.T), np.array([now.seer for now in rounds])
    origins, places = np.arange(len(rounds)), np.full(len(rounds), seat)
    is_counted = seats > 2  # With two players, `early_gain` has the first of these rounds.
    while len(going_on := np.flatnonzero(~games.over)):
        games, origins = games.turned(seers).take(going_on), origins[going_on]
        places = ((places - seers) % seats)[going_on]
        step = play_round(weights, games, rng, np.zeros((seats, len(origins)), bool))
        stated = model.before_round(weights, games.tables, 0 * origins)
        errors[origins] += is_counted * (step.expected - stated)[places, np.arange(len(origins))]
        games, seers, is_counted = step.after, step.next_seers, True
    return errors


def rivals_of(now, seat, made, rng):
    """The other moves that look best, one of each worth, with how much worse than the one made they look."""
    options = {option.action: option.worth for option in win_options(now, seat)}
    own = options.pop(made)
    shuffled = sorted(options, key=lambda _action: rng.random())
    by_gap = {round(own - options[action], 9): action for action in shuffled}
    if (
        now.phase != "predict"
    ):  # The model does not tell colours apart, so only equal cells may really differ.
        by_gap.pop(0, None)
    return {gap: by_gap[gap] for gap in sorted(by_gap)[:RIVALS] if gap <= REACH}


def sampling_rate(now, seat, lead, plan):
    chance = win_chances(now)[seat]
    is_late = any(sheet.crosses >= 6 or sheet.cells_left <= 6 for sheet in now.sheets)
    rate = (plan.late if is_late else plan.early) * (1 if now.phase == "predict" else plan.at_the_dice)
    return rate * max(0.1, 4 * chance * (1 - chance)) / (1 + max(0, lead) / CLOSE)


def rollouts(before, events, rng):
    """The endings after each of some moves."""
    game, now, seat = Game(replace(before.setup, real_dice=True), before.events), before.round, before.actor
    if len(now.sheets) == 2:
        return [all_endings(game.apply(event), now.number, seat) for event in events]
    throws = rng.integers(len(FACES), size=(ROUNDS, now.rules.throws, now.rules.dice))
    return [sampled_endings(game.apply(event), now.number, seat, throws) for event in events]


def examined(before, event, plan, rng):
    """What a decision adds to the `ITEMS`, which is nothing unless it is sampled."""
    now, seat = before.round, before.actor
    rivals = rivals_of(now, seat, action_of(now, event), rng)
    if not rivals or rng.random() >= (rate := sampling_rate(now, seat, min(rivals), plan)):
        return 0
    events = [event, *(event_for(now, action) for action in rivals.values())]
    choosing = rollouts(before, events, rng)
    chosen = np.argmax([early_gain(choosing[0], endings, seat) for endings in choosing])
    if not chosen:
        return np.array([1, 0, 0, 0])
    made, better = rollouts(before, [event, events[chosen]], rng)
    early = early_gain(made, better, seat) / rate
    return np.array(
        [1, early + late_gain(made, better, seat, rng) / rate, early, early * (now.phase == "predict")]
    )


def given_away(plan, games, seed):
    rows = []  # one for each game
    for number in range(games):
        game, seats = Match(plan.bots, seed).play(number)
        rng = np.random.default_rng(game.setup.luck("rollouts"))
        own = [seat for seat, bot in zip(seats, plan.bots, strict=True) if bot == plan.bots[0]]
        steps = [step for step in game.history() if step[0].phase != "throw" and step[0].actor in own]
        rows.append(sum((examined(*step, plan, rng) for step in steps), np.zeros(len(ITEMS))))
        if len(rows) > 1:
            sampled, *losses = np.transpose(rows)
            told = (
                f"{item} {with_interval(loss / len(own))}"
                for item, loss in zip(ITEMS[1:], losses, strict=True)
            )
            print(f"{len(rows)} games, {sampled.sum():.0f} {ITEMS[0]}:", "; ".join(told), end=", ")
            print(f"{time.process_time():.0f} s of CPU", flush=True)


if __name__ == "__main__":
    part, games, seed = [*sys.argv[1:], *("two", "60", "rollouts")[len(sys.argv) - 1 :]]
    given_away(PLANS[part], int(games), seed)
