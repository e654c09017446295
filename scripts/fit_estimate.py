"""Fit the weights of the coach's estimate at a table, and write them to wizardprob/coach/estimate.json.

python scripts/fit_estimate.py [PLAYERS...]

Experts play each other, at first with nothing but a liking for the Seer's role. The final lead, less the luck
of the throws, is regressed on the features before each round, and the next generation plays by the result.
Random openings bring in sheets that an expert would avoid. All seeds start with "fit".
"""

import json
import sys

import numpy as np

from wizardprob.coach import estimate
from wizardprob.coach.bots import bot_move, playing_for
from wizardprob.coach.estimate import Lead
from wizardprob.coach.kernel import Floats
from wizardprob.coach.luck import luck
from wizardprob.coach.stakes import standing
from wizardprob.game import Game, Setup, Sheet
from wizardprob.game.round import Phase

GENERATIONS = (100, 150, 250)  # games with two players; with more, fewer games give as many sheets
OPENINGS = (0, 0, 2, 4, 7)  # rounds of random predictions
RIDGE = 0.3


def design(sheets: tuple[Sheet, ...], seer: int) -> Floats:
    """A row for each seat: every feature times every phase."""
    table = list(map(standing, sheets))
    left = estimate.rounds_left(table)
    rows = (estimate.features(sheet, np.array(float(seat == seer)), left) for seat, sheet in enumerate(table))
    return np.array([np.outer(np.concatenate(row), estimate.phases(left)).ravel() for row in rows])


def ahead(values: Floats) -> Floats:
    """Each seat's value less the average of the others'."""
    return (values - values.mean(axis=0)) * len(values) / (len(values) - 1)


def samples(players: int, seed: str, opening: int, lead: Lead) -> list[tuple[Floats, Floats]]:
    """For each round after the opening: the features, and the lead that was still to come without luck."""
    game, bot = Game(Setup([str(seat) for seat in range(players)], seed)), playing_for(lead)
    lucky: dict[int, Floats] = {}
    while not game.over:
        before = game.round
        game = bot_move(game, "random" if before.number <= opening and game.phase is Phase.PREDICT else bot)
        if before.phase is Phase.THROW and before.number > opening:
            brought = luck(before, game.round.position, lead)
            lucky[before.number] = lucky.get(before.number, 0) + np.array(brought)
    rest, found = ahead(np.array([sheet.score for sheet in game.sheets])), []
    for number in sorted(lucky, reverse=True):
        sheets = game.rounds[number - 2].sheets if number > 1 else (Sheet(),) * players
        rest = rest - lucky[number]
        so_far = ahead(np.array([sheet.points for sheet in sheets]))
        found.append((ahead(design(sheets, game.rounds[number - 1].seer)), rest - so_far))
    return found


def fit(players: int) -> Floats:
    """The weights for one size of table."""
    groups = estimate.features(standing(Sheet()), np.array(1.0), np.array(1.0))
    weights = np.zeros((sum(map(len, groups)), len(estimate.phases(np.array(1.0)))))
    weights[sum(map(len, groups[:3])), 0] = 1
    for generation, games in enumerate(GENERATIONS):
        lead = Lead(win=0, weights=weights)
        found = [
            sample
            for game in range(games * 3 // (players + 1))
            for sample in samples(players, f"fit {generation} {game}", OPENINGS[game % len(OPENINGS)], lead)
        ]
        rows, leads = (np.concatenate(part) for part in zip(*found, strict=True))
        solved = np.linalg.solve(rows.T @ rows + RIDGE * np.eye(weights.size), rows.T @ leads)
        weights = solved.reshape(weights.shape)
        print(f"{players} players, generation {generation}: {np.std(leads - rows @ solved):.2f} unexplained")
    return weights


if __name__ == "__main__":
    for size in sys.argv[1:] or ("2", "3", "4", "5"):
        fitted = fit(int(size)).round(3).tolist()
        known = json.loads(estimate.WEIGHTS.read_text("utf-8")) | {size: fitted}
        lines = (f'"{players}": {json.dumps(rows)}' for players, rows in known.items())
        estimate.WEIGHTS.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
