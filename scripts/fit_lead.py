"""Fit the weights of the coach's estimate at a table, and write them to wizardprob/coach/goals/lead.json.

python scripts/fit_lead.py      (about a quarter of an hour)

Experts play each other, at first with nothing but a liking for the Seer's role. The weights make the lead
expected before a round equal what the round brought, without its luck, plus the lead expected after it
(least-squares temporal differences). The next generation plays by the result. In some rounds, which are no
samples, other bots predict, to bring in sheets that experts avoid. All seeds start with "fit".
"""

from collections.abc import Iterator

import numpy as np
from scipy.optimize import nnls

from wizardprob.coach.bots import bot_move
from wizardprob.coach.choosing import playing_for
from wizardprob.coach.goals import lead as estimate
from wizardprob.coach.goals.lead import Lead
from wizardprob.coach.practice.kernel import Floats
from wizardprob.coach.round.luck import luck
from wizardprob.coach.round.stakes import standing
from wizardprob.game import Game, Setup, Sheet
from wizardprob.game.round import Phase, Round
from wizardprob.game.setup import MAX_PLAYERS
from wizardprob.rules import NUMBERS

GENERATIONS = (40, 100, 260)  # games with two players; a larger table is noisier, and gets twice as many
PREDICTORS = ("random", "greedy", None, None, None, None, None, None)  # one is drawn for each round
RIDGE = 1
TRUST_IN_CELLS = 0.5  # chosen by matches against ambitious bots
SWEEPS = 60  # well over the length of a game


def design(now: Round) -> Floats:
    """A row for each seat: every feature times every phase."""
    table = list(map(standing, now.sheets))
    left = estimate.rounds_left(table)
    rows = (
        estimate.features(sheet, np.array(float(seat == now.seer)), left) for seat, sheet in enumerate(table)
    )
    return np.array([np.outer(np.concatenate(row), estimate.phases(left)).ravel() for row in rows])


def ahead(values: Floats) -> Floats:
    """Each seat's value less the average of the others'."""
    return (values - values.mean(axis=0)) * len(values) / (len(values) - 1)


def samples(players: int, seed: str, lead: Lead) -> Iterator[tuple[Floats, Floats, Floats]]:
    """For each round of experts: the features before it, the lead it brought without luck, those after it."""
    game, expert = Game(Setup([str(seat) for seat in range(players)], seed)), playing_for(lead)
    while not game.over:
        start, lucky = game.round, np.zeros(players)
        other = PREDICTORS[game.setup.luck("predictor", start.number) % len(PREDICTORS)]
        while not game.over and game.round.number == start.number:
            before = game.round
            game = bot_move(game, other if other and game.phase is Phase.PREDICT else expert)
            if before.phase is Phase.THROW and not other:
                lucky += luck(before, game.round.position, lead)
        if not other:
            scores = np.array([[sheet.score for sheet in now.sheets] for now in (start, game.round)])
            yield ahead(design(start)), ahead(scores[1] - scores[0]) - lucky, ahead(design(game.round))


def consistent(before: Floats, brought: Floats, after: Floats) -> Floats:
    """The weights, none negative, with which `before` predicts `brought` plus `after` best."""
    root = np.linalg.cholesky(before.T @ before + RIDGE * np.eye(before.shape[1]))
    weights = np.zeros(before.shape[1])
    for _sweep in range(SWEEPS):
        weights = nnls(root.T, np.linalg.solve(root, before.T @ (brought + after @ weights)))[0]
    return weights


def fit(players: int) -> Floats:
    """The weights for one size of table."""
    groups = estimate.features(standing(Sheet()), np.array(1.0), np.array(1.0))
    weights = np.zeros((sum(map(len, groups)), len(estimate.phases(np.array(1.0)))))
    weights[sum(map(len, groups[:-3]))] = 1  # the role
    found: list[tuple[Floats, Floats, Floats]] = []
    for generation, games in enumerate(GENERATIONS):
        lead, found = Lead(win=0, weights=weights), found if generation > 1 else []
        for game in range(games * min(players - 1, 2)):
            found += samples(players, f"fit {generation} {game}", lead)
        before, brought, after = (np.concatenate(part) for part in zip(*found, strict=True))
        weights = consistent(before, brought, after).reshape(weights.shape)
        error = np.std(brought + (after - before) @ weights.ravel())
        print(f"{players} players, generation {generation}: off by {error:.2f} points a round", flush=True)
    return weights


def pooled(fits: list[Floats]) -> Floats:
    """One set of weights for the larger tables. Their fits disagree most on the cells, which count less."""
    weights: Floats = np.mean(fits, axis=0)
    weights[: 2 * len(NUMBERS)] *= TRUST_IN_CELLS
    return weights.round(3)


if __name__ == "__main__":
    two, *more = (fit(players).round(3) for players in range(2, MAX_PLAYERS + 1))
    text = f'{{\n"two": {two.tolist()},\n"more": {pooled(more).tolist()}\n}}\n'
    estimate.WEIGHTS.write_text(text, "utf-8")
