"""Learn the chance to win from self-play, and write the weights to wizardprob/coach/goals/win.

OPENBLAS_NUM_THREADS=1 python -m scripts.train_win two|more [--refine N] [--into FOLDER]

Each generation plays a batch of games with the current weights (`win_simulator.py`), and then takes steps of
gradient descent on the recent rounds. A round's target is the chance after its predictions with the dice's
luck averaged out, plus a share of the error that the next round's target reveals: TD(λ) without the luck.
"""

import argparse
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from scripts.win_simulator import Games, new_games, play_round
from wizardprob.coach.goals.win import model
from wizardprob.coach.goals.win.model import Weights
from wizardprob.coach.practice.kernel import Floats
from wizardprob.coach.practice.solver import Indices

SEED = 2019
GAMES = 128  # in a generation
MADE_UP = 0.4  # the share of games that start from random sheets
EXPLORING = 0.08  # the share of rounds with random predictions; they are no samples
BATCH = 256
FLOOR = 0.01  # added to chances and targets in the loss, so that noise far out in a tail does not dominate


class Stage(NamedTuple):
    """A stretch of training. It starts with no rounds in memory."""

    generations: int
    fading: int  # the generations over which the learning rate would fade to nearly nothing
    rate: float = 3e-3
    passes: int = 8  # how often a round is learned from, on average
    remembered: float = 0.35  # the share of the generations so far whose rounds are still learned from
    trace: float = 0.7  # λ
    decay: float = 0.01  # of the weights, for each unit of the rate
    averaging: float = 1  # how far the weights that play move toward the learner's at each step


def refining(generations: int) -> Stage:
    """The second stage: slower, with more memory, and with the noise of the last steps averaged away."""
    return Stage(generations, generations, 2e-3, 14, 0.7, 0.75, 0.08, 0.004)


# The last stages for two players remember all their rounds, and their targets take less of the later noise.
POLISHING = Stage(110, 110, 1.5e-3, 12, 1, 0.4, 0.05, 0.003), Stage(201, 330, 1.5e-3, 12, 1, 0.3, 0.03, 0.002)


class Recipe(NamedTuple):
    """What differs between the two sets of weights."""

    seats: tuple[int, ...]  # the sizes of table, which take turns
    hidden: int
    stages: tuple[Stage, ...]


RECIPES = {
    "two": Recipe((2,), 64, (Stage(200, 200), refining(70), *POLISHING)),
    "more": Recipe((3, 4, 3, 5), 48, (Stage(55, 180), refining(108))),
}


class Samples(NamedTuple):
    """Rounds at tables of one size. The last axis counts them."""

    features: np.typing.NDArray[np.bool]
    points: Floats
    fools_used: Indices
    targets: Floats

    @classmethod
    def joined(cls, parts: "list[Samples]") -> "Samples":
        """All the parts as one."""
        return cls(*(np.concatenate(arrays, axis=-1) for arrays in zip(*parts, strict=True)))

    def take(self, rounds: Indices) -> "Samples":
        """Some of the rounds."""
        return Samples(*(array.take(rounds, axis=-1) for array in self))


def self_play(weights: Weights, games: Games, trace: float, rng: np.random.Generator) -> Samples:
    """The rounds of these games, played to their ends."""
    played = []
    while games.tables.size:
        seats, size = games.tables.seats, games.tables.size
        at_random = (rng.random(size) < EXPLORING) & (rng.random((seats, size)) < 0.6)
        step = play_round(weights, games, rng, at_random)
        going_on = np.flatnonzero(~step.after.over)
        played.append((games.tables, step, going_on, ~at_random.any(axis=0)))
        games = step.after.turned(step.next_seers).take(going_on)
    parts, errors = [], np.zeros((games.tables.seats, 0))
    for tables, step, going_on, is_sample in reversed(played):
        targets, seers = step.expected.copy(), np.zeros(tables.size, np.intp)
        turned_back = (np.arange(tables.seats)[:, None] - step.next_seers[going_on]) % tables.seats
        targets[:, going_on] += trace * np.take_along_axis(errors, turned_back, axis=0)
        errors = (targets - model.before_round(weights, tables, seers)) * is_sample
        rounds = Samples(model.features(tables, seers), tables.points, tables.fools_used, targets)
        parts.append(rounds.take(np.flatnonzero(is_sample)))
    return Samples.joined(parts)


def gradient(weights: Weights, samples: Samples) -> tuple[Weights, Floats]:
    """The gradient of the mean cross-entropy, and the chances that the weights give."""
    inputs = samples.features.astype(weights.first.dtype)
    first, pooled, second, outputs = model.layers(weights, inputs)
    expected = model.read_outputs(outputs)
    standings = model.standings(weights, expected, samples.points, samples.fools_used)
    ways = model.softmax(expected.sharpness[:, None] * standings, 1)
    chances = (expected.shares[:, None] * ways).sum(axis=0)
    seats, size = chances.shape

    # Each name says what the loss is differentiated by.
    by_chances = (chances - samples.targets).astype(chances.dtype) / (chances + FLOOR) / size
    by_shares = (by_chances * ways).sum(axis=1)
    by_logits = expected.shares[:, None] * ways * (by_chances - by_shares[:, None])
    by_standings = by_logits * expected.sharpness[:, None]
    by_fool_cells = by_standings.sum(axis=0)
    shared = [
        expected.shares * (by_shares - (expected.shares * by_shares).sum(axis=0)),
        (by_standings * standings).sum(axis=1),
    ]
    by_outputs = np.concatenate(
        [
            np.repeat(np.concatenate(shared)[:, None] / seats, seats, axis=1),
            model.POINTS_SCALE * by_standings,
            by_fool_cells * weights.fool_sets[:, samples.fools_used],
        ]
    )
    by_fool_sets = [
        np.bincount(samples.fools_used.ravel(), (by_fool_cells * factor).ravel(), weights.fool_sets.shape[1])
        for factor in expected.fool_factors
    ]
    by_second = np.tensordot(weights.last.T, by_outputs, 1) * (second > 0)
    by_context = by_second.sum(axis=1)
    by_mean, by_max = np.split((weights.pooled.T @ by_context)[:, None], 2)
    is_max = first == pooled[len(first) :, None]
    by_first = (np.tensordot(weights.own.T, by_second, 1) + by_mean / seats + by_max * is_max) * (first > 0)

    def by_matrix(after: Floats, before: Floats) -> Floats:
        return after.reshape(len(after), -1) @ before.reshape(len(before), -1).T

    by_weights = Weights(
        first=by_matrix(by_first, inputs),
        own=by_matrix(by_second, first),
        pooled=by_matrix(by_context, pooled),
        bias=by_context.sum(axis=1, keepdims=True),
        last=by_matrix(by_outputs, second),
        fool_sets=np.array(by_fool_sets),
    )
    return by_weights, chances


def first_weights(rng: np.random.Generator, hidden: int) -> Floats:
    """Small random weights, as one flat array. Fool cells start with their worth in the practice game."""
    parts = Weights(
        *(rng.normal(0, columns**-0.5, (rows, columns)) for rows, columns in model.shapes(hidden))
    )
    is_open = np.arange(parts.fool_sets.shape[1]) >> np.arange(5)[:, None] & 1 == 0
    fool_sets = np.array([[1, 0.8, 0.4, 0.13, 0.03], [0.5, -0.5, -0.3, 0, 0]]) @ is_open
    parts = parts._replace(bias=0 * parts.bias, last=0.2 * parts.last, fool_sets=fool_sets)
    return np.concatenate([part.ravel() for part in parts]).astype(np.float32)


class Adam:
    """Kingma and Ba's gradient descent, on a flat array that it changes in place."""

    def __init__(self, numbers: Floats, decay: float) -> None:
        self.decay = decay
        self.numbers, self.mean, self.square, self.steps = numbers, 0 * numbers, 0 * numbers, 0

    def step(self, slopes: Weights, rate: float) -> None:
        """Take one step."""
        slope = np.concatenate([part.ravel() for part in slopes])
        self.steps += 1
        self.mean += 0.1 * (slope - self.mean)
        self.square += 0.005 * (slope**2 - self.square)
        spread = np.sqrt(self.square / (1 - 0.995**self.steps)) + 1e-7
        self.numbers -= rate * (self.mean / (1 - 0.9**self.steps) / spread + self.decay * self.numbers)


def train(recipe: Recipe, path: Path, first_stage: int = 0) -> None:
    """Learn from nothing or, from a later stage on, from the weights in the file."""
    for number, stage in list(enumerate(recipe.stages))[first_stage:]:
        rng = np.random.default_rng([SEED + number, *recipe.seats])
        numbers = np.fromfile(path, "<f4")[1:] if number else first_weights(rng, recipe.hidden)
        for averaged in generations(recipe, stage, numbers, rng):
            path.write_bytes(np.array([recipe.hidden, *averaged], "<f4").tobytes())


def generations(recipe: Recipe, stage: Stage, numbers: Floats, rng: np.random.Generator) -> Iterator[Floats]:
    """The weights after each generation of a stage, as one flat array."""
    averaged, descent = numbers.copy(), Adam(numbers, stage.decay)
    learner, player = (model.unpack(array, recipe.hidden) for array in (numbers, averaged))
    memory: deque[Samples] = deque()
    for generation in range(stage.generations):
        turns, turn = divmod(generation, len(recipe.seats))
        games = new_games(rng, recipe.seats[turn], GAMES, turns % 3 == 2, MADE_UP)
        fresh = self_play(player, games, stage.trace, rng)
        error = np.abs(gradient(player, fresh)[1] - fresh.targets).mean()
        memory.append(fresh)
        while len(memory) > max(3 * len(recipe.seats), stage.remembered * generation):
            memory.popleft()
        rate = stage.rate * (0.02 + (1 - generation / stage.fading) ** 1.5)
        if stage.averaging < 1:  # What is learned already must not be lost to the first few rounds.
            rate *= min(1, len(memory) / 16)
        for _step in range(stage.passes * fresh.points.shape[1] // BATCH):
            descent.step(gradient(learner, draw_batch(memory, rng))[0], rate)
            averaged += stage.averaging * (numbers - averaged)
        seconds = time.process_time()
        print(f"{generation}: {games.tables.seats} seats, off by {error:.4f}, {seconds:.0f} s", flush=True)
        yield averaged


def draw_batch(memory: deque[Samples], rng: np.random.Generator) -> Samples:
    """Random rounds from a few generations with one size of table."""
    seats = len(memory[rng.integers(len(memory))].points)
    alike = [samples for samples in memory if len(samples.points) == seats]
    sources = [alike[index] for index in rng.integers(len(alike), size=4)]
    return Samples.joined(
        [part.take(rng.integers(part.points.shape[1], size=BATCH // 4)) for part in sources]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tables", choices=RECIPES)
    parser.add_argument("--refine", type=int, metavar="N", help="only refine the weights, for N generations")
    parser.add_argument("--into", type=Path)
    given = parser.parse_args()
    recipe = RECIPES[given.tables]
    path = model.weights_path(recipe.seats[0])
    if given.refine:
        recipe = recipe._replace(stages=(recipe.stages[0], refining(given.refine)))
    train(recipe, given.into / path.name if given.into else path, first_stage=int(bool(given.refine)))


if __name__ == "__main__":
    main()
