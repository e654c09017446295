"""How much of the win a bot gives away in a game against masters, by rollouts with the luck taken out.

OPENBLAS_NUM_THREADS=1 python -m tests.benchmarks.given_away PART [GAMES] [SEED]

two, four   the master, at a table of that size
check       the expert in a game of two, whose loss is known from its matches against the master

What is given away in a game is the sum, over a player's decisions, of the best move's worth less that of the
move made. Decisions are sampled, the close ones more often, and each is weighted accordingly. The move made
and its nearest rivals are rolled out: to the end of the round by masters with the same dice, and from there
by the quick players of `scripts/win_simulator.py`.

The best of some noisy figures looks better than it is. So there are two sets of rollouts, and a move that is
chosen on one is valued on the other. That errs low, since the choice may be wrong. Choosing and valuing on
the same rollouts errs high.
"""

import sys
import time
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from scripts.win_simulator import Games, play_round
from tests.benchmarks.master import luck
from wizardprob.coach import bot_move, win_chances
from wizardprob.coach.goals.win import model
from wizardprob.coach.goals.win.outlook import win_options
from wizardprob.coach.goals.win.tables import Tables
from wizardprob.coach.match import Match
from wizardprob.faces import FACES
from wizardprob.game import Game
from wizardprob.game.actions import action_of, event_for
from wizardprob.rules import CELLS


class Plan(NamedTuple):
    bots: tuple[str, ...]  # All seats of the first are examined.
    reach: float  # how much worse than the move made a rival may look to the master
    rivals: int
    rounds: int  # how often each set of rollouts finishes the round
    games: int  # how often it finishes the game after each of those
    rate: dict[str, float]  # at which the closest decisions are sampled: predictions, and the others
    chooses_by_whole_game: bool  # With four players, that is too noisy for so few rollouts.


PLANS = {
    "two": Plan(("master",) * 2, 0.02, 2, 12, 3, {"predict": 0.2, "": 0.1}, True),
    "check": Plan(("expert", "master"), 0.02, 2, 3, 3, {"predict": 0.5, "": 0.5}, True),
    "four": Plan(("master",) * 4, 0.03, 3, 2, 16, {"predict": 0.25, "": 0.03}, False),
}
CLOSE = 0.005  # A decision with this lead over the next move is sampled half as often.


def to_end_of_round(game, dice):
    """The next round, and the chances before it without the luck on the way. `dice` is [throw, position]."""
    lucky, number = 0, game.round.number
    while not game.over and game.round.number == number:
        before = game.round
        if before.phase == "throw":
            game = game.throw([FACES[dice[before.throw - 1, place]] for place in before.in_the_air])
            lucky += luck(before, game.round)
        else:
            game = bot_move(game, "master")
    return game.round, by_model(game.round) - lucky


def by_model(now):
    if now.phase == "over":
        return np.array(win_chances(now))
    return model.before_round(model.learned(len(now.sheets)), Tables.of(now.sheets), np.array([now.seer]))[
        :, 0
    ]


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
    while len(going_on := np.flatnonzero(~games.over)):
        games, origins = games.turned(seers).take(going_on), origins[going_on]
        places = ((places - seers) % seats)[going_on]
        step = play_round(weights, games, rng, np.zeros((seats, len(origins)), bool))
        stated = model.before_round(weights, games.tables, 0 * origins)
        errors[origins] += (step.expected - stated)[places, np.arange(len(origins))]
        games, seers = step.after, step.next_seers
    return errors


class Rollouts:
    """One set of rollouts for some moves. The first of them is the move that was made."""

    def __init__(self, game, events, plan, rng):
        self.seat, self.plan, self.rng = game.actor, plan, rng
        dice = rng.integers(len(FACES), size=(plan.rounds, game.round.rules.throws, game.round.rules.dice))
        ends = [[to_end_of_round(game.apply(event), each) for each in dice] for event in events]
        self.rounds = [[now for now, _chances in row] for row in ends]
        worth = np.array([[chances[self.seat] for _now, chances in row] for row in ends]).mean(axis=1)
        self.gains_in_round = worth - worth[0]

    def later(self, moves):
        """What the rest of the game adds to the worth of these moves, with the standard errors."""
        rounds = [now for move in moves for now in self.rounds[move] * self.plan.games]
        errors = unforeseen(rounds, self.seat, self.rng).reshape(len(moves), -1)
        return errors.mean(axis=1), errors.std(axis=1, ddof=1) / errors.shape[1] ** 0.5

    @cached_property
    def all_later(self):
        means, spreads = self.later(range(len(self.rounds)))
        return means - means[0], np.hypot(spreads, spreads[0])

    def gains(self):
        """What each move gains over the one made, by the measure that chooses."""
        return self.gains_in_round + (self.all_later[0] if self.plan.chooses_by_whole_game else 0)

    def choice(self):
        """A rival must win by more than its standard error."""
        doubt = self.all_later[1] if self.plan.chooses_by_whole_game else 0
        sure = np.where(np.arange(len(self.rounds)) > 0, self.gains() - doubt - 1e-9, 0)
        return int(sure.argmax())

    def gain(self, move):
        """What a move gains over the one made, to the end of the game."""
        if self.plan.chooses_by_whole_game or not move:
            return self.gains()[move]
        (made, rival), _spreads = self.later([0, move])
        return self.gains_in_round[move] + rival - made


def rivals_of(now, seat, made, plan, rng):
    """The other moves that look best, one of each worth, with how much worse than the one made they look."""
    options = {option.action: option.worth for option in win_options(now, seat)}
    own = options.pop(made)
    shuffled = sorted(options, key=lambda _action: rng.random())
    by_gap = {round(own - options[action], 9): action for action in shuffled}
    if (
        now.phase != "predict"
    ):  # The model does not tell colours apart, so only equal cells may really differ.
        by_gap.pop(0, None)
    return {gap: by_gap[gap] for gap in sorted(by_gap)[: plan.rivals] if gap <= plan.reach}


def examined(before, event, plan, rng):
    """A decision's part in each of the estimates; 0 unless it is sampled."""
    now, seat = before.round, before.actor
    rivals = rivals_of(now, seat, action_of(now, event), plan, rng)
    if not rivals:
        return 0
    chance = win_chances(now)[seat]
    rate = plan.rate.get(now.phase, plan.rate[""]) * max(0.1, 4 * chance * (1 - chance))
    rate /= 1 + max(0, min(rivals)) / CLOSE
    if rng.random() >= rate:
        return 0
    game = Game(replace(before.setup, real_dice=True), before.events)
    events = [event, *(event_for(now, action) for action in rivals.values())]
    first, second = (Rollouts(game, events, plan, rng) for _set in range(2))
    crossed = (first, second.choice()), (second, first.choice())
    in_round = np.mean([valuing.gains_in_round[move] for valuing, move in crossed])
    low = np.mean([valuing.gain(move) for valuing, move in crossed])
    high = (first.gains() + second.gains()).max() / 2
    return np.array([in_round / rate, low / rate, high / rate, 1])


def given_away(plan, games, seed):
    rows = []  # one for each seat that is examined, in each game
    for number in range(games):
        game, seats = Match(plan.bots, seed).play(number)
        rng = np.random.default_rng(game.setup.luck("rollouts"))
        sums = {seat: np.zeros(4) for seat, bot in zip(seats, plan.bots, strict=True) if bot == plan.bots[0]}
        for before, event in game.history():
            if before.phase != "throw" and before.actor in sums:
                sums[before.actor] += examined(before, event, plan, rng)
        rows += sums.values()
        if len(rows) > 1:
            means, halves = np.mean(rows, axis=0), 1.96 * np.std(rows, axis=0, ddof=1) / len(rows) ** 0.5
            in_round, low, high, _count = (
                f"{100 * m:.2f} ± {100 * h:.2f}" for m, h in zip(means, halves, strict=True)
            )
            print(
                f"{number + 1} games, {means[-1] * len(rows):.0f} decisions. In percentage points:"
                f" {low} on the other set ({in_round} to the round's end), {high} on the same."
                f" {time.process_time():.0f} s of CPU",
                flush=True,
            )


if __name__ == "__main__":
    part, games, seed = [*sys.argv[1:], *("two", "60", "rollouts")[len(sys.argv) - 1 :]]
    given_away(PLANS[part], int(games), seed)
