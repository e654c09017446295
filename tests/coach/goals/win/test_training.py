import numpy as np
import pytest

import wizardprob as wp
from scripts import train_win
from scripts.win_simulator import Play, fool_margins, new_games
from wizardprob.coach.goals.win import model
from wizardprob.rules import CELLS


def test_the_gradient_is_the_slope_of_the_loss():
    rng = np.random.default_rng(1)
    numbers = train_win.first_weights(rng, 8).astype(float)
    weights, tables = model.unpack(numbers, 8), new_games(rng, 3, 20, False, 1).tables
    tables.points[:] = rng.integers(3, size=tables.points.shape)
    seers, targets = np.zeros(20, int), rng.dirichlet([1, 1, 1], 20).T
    samples = train_win.Samples(model.features(tables, seers), tables.points, tables.fools_used, targets)
    slopes = np.concatenate([part.ravel() for part in train_win.gradient(weights, samples)[0]])

    def loss():
        chances = model.before_round(weights, tables, seers)
        return -((targets + train_win.FLOOR) * np.log(chances + train_win.FLOOR)).sum() / 20

    direction, before = 1e-7 * rng.normal(size=len(numbers)), loss()
    numbers += direction
    assert loss() - before == pytest.approx(slopes @ direction, rel=1e-3)


def test_the_simulated_dice_agree_with_the_exact_odds():
    rng = np.random.default_rng(1)
    play = Play(model.learned(3), new_games(rng, 3, 1, False, 0), rng)
    points = play.gains.points.T[..., None].astype(np.float32)
    play.entry[:], play.fool[:] = points[:8], fool_margins(points, np.zeros(1, int))
    cells = ["red 4", "red 3", "blue 1"]
    places = np.array([[[cell.key for cell in CELLS].index(key)] for key in cells])
    scored = play.gains.points[places % 5, play.throw(places, 20_000)[..., 0]].mean(axis=1)
    exact = [wp.odds(cells[0]).points, *(wp.odds(cell, seer=cells[0]).points for cell in cells[1:])]
    assert scored == pytest.approx(np.array(exact, float), abs=0.05)


def test_a_seed_decides_the_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(train_win, "GAMES", 2)
    monkeypatch.setattr(train_win, "BATCH", 8)
    for name in "first", "again":
        train_win.train(train_win.Recipe((2,), 4, (train_win.Stage(1, 1),)), tmp_path / name)
    first = (tmp_path / "first").read_bytes()
    assert first == (tmp_path / "again").read_bytes()
    assert np.isfinite(np.frombuffer(first, "<f4")).all()
