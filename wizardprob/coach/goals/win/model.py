"""The learned chance to win before a round. `scripts/train_win.py` rebuilds its weights from self-play.

A small network reads each seat's X, open cells and place after the Seer. It does not read the points. It says
what each seat can expect on top of them, and how surely a lead decides, for each of a few ways that the game
may go. The chances are a mixture of one softmax for each way. So more points never lower a player's chance,
and one pass of the network values all endings of a round that differ only in points and fool cells.
"""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wizardprob.coach.goals.win.tables import Tables
from wizardprob.coach.practice.kernel import Floats
from wizardprob.coach.practice.solver import Indices
from wizardprob.coach.products import matrix_product
from wizardprob.faces import COLOURS
from wizardprob.game.setup import MAX_PLAYERS
from wizardprob.game.sheet import BONUS, CROSSES_TO_END
from wizardprob.rules import NUMBERS

WAYS = 3  # the parts of the mixture
FOOL_FACTORS = 2  # numbers that describe the worth of a set of open fool cells
POINTS_SCALE = 4  # an output of 1 stands for so many points
_CELLS_LEFT = (1, 2, 3, 4, 5, 7, 9, 12, 15, 18)
_PLACES = sum(range(MAX_PLAYERS + 1))  # one for each seat of each size of table
FEATURES = 2 * (CROSSES_TO_END - 1) + len(NUMBERS) * len(COLOURS) + len(_CELLS_LEFT) + _PLACES + 1
OUTPUTS = 3 * WAYS + FOOL_FACTORS
_LEAST_LOGIT = -50  # far below any rounding; numpy is slow with numbers that nearly underflow
_SEATS_AT_ONCE = 1000  # so that the layers stay in the processor's cache
_DECIDED = 1000  # a sharpness at which one point more wins for certain


class Weights(NamedTuple):
    """What is learned. All seats share it."""

    first: Floats  # [hidden, feature]
    own: Floats  # [hidden, hidden]
    pooled: Floats  # [hidden, 2 × hidden], for the mean and the maximum over the seats
    bias: Floats  # [hidden, 1]
    last: Floats  # [output, hidden]
    fool_sets: Floats  # [factor, fool cells used]


class TemperedWeights(Weights):
    """For four or five players. In games of masters a lead holds less surely than in the simulator's."""

    sharpness_kept = 0.85


class Layers(NamedTuple):
    """What the network computes, each as [unit, seat, table]."""

    first: Floats
    pooled: Floats  # without the axis of the seats
    second: Floats
    outputs: Floats


class Forecast(NamedTuple):
    """What turns points and fool cells into chances. The trailing axes count the tables."""

    shares: Floats  # [way], how likely each way is
    sharpness: Floats  # [way], the logarithm of the odds that one point brings
    prospects: Floats  # [way, seat], in points
    fool_factors: Floats  # [factor, seat]

    def take(self, tables: Indices) -> "Forecast":
        """The forecasts for an array of tables."""
        return Forecast(*(part.take(tables, axis=-1) for part in self))


def weights_path(seats: int) -> Path:
    """The file with the weights: one for two players, one for all larger tables."""
    return Path(__file__).with_name("two.bin" if seats == 2 else "more.bin")


def shapes(hidden: int) -> list[tuple[int, int]]:
    """The shape of each of the `Weights`."""
    layers = [(hidden, FEATURES), (hidden, hidden), (hidden, 2 * hidden), (hidden, 1), (OUTPUTS, hidden)]
    return [*layers, (FOOL_FACTORS, 2 ** len(NUMBERS))]


def unpack(numbers: Floats, hidden: int) -> Weights:
    """The weights as views of one flat array."""
    ends = np.cumsum([rows * columns for rows, columns in shapes(hidden)])
    parts = np.split(numbers, ends[:-1])
    return Weights(*(part.reshape(shape) for part, shape in zip(parts, shapes(hidden), strict=True)))


@cache
def learned(seats: int) -> Weights:
    """The weights for a size of table. The file is 32-bit floats: the layers' width, then the weights."""
    hidden, *_weights = numbers = np.frombuffer(weights_path(seats).read_bytes(), "<f4").astype(float)
    weights = unpack(numbers[1:], int(hidden))
    return TemperedWeights(*weights) if seats >= 4 else weights


@cache
def in_single_precision(seats: int) -> Weights:
    """The same weights for rough work, which is quicker so."""
    weights = learned(seats)
    parts: list[Any] = [part.astype(np.float32) for part in weights]
    return type(weights)(*parts)


def features(tables: Tables, seers: Indices) -> np.typing.NDArray[np.bool]:
    """The network's input, as [feature, seat, table]. A count is a row of flags: more than 0, than 1, …"""

    def above(counts: Indices, limits: range | tuple[int, ...]) -> np.typing.NDArray[np.bool]:
        return counts > np.array(limits)[:, None, None]

    seats = tables.seats
    crosses = above(tables.crosses, range(CROSSES_TO_END - 1))
    places = sum(range(seats)) + (np.arange(seats)[:, None] - seers) % seats
    return np.concatenate(
        [
            crosses,
            ~crosses & tables.fools_count_as_x,
            *(above(column, range(len(COLOURS))) for column in tables.open_cells),
            ~above(tables.open_cells.sum(axis=0), _CELLS_LEFT),
            places == np.arange(_PLACES)[:, None, None],
            np.ones_like(crosses[:1]),
        ]
    )


def _through(matrix: Floats, units: Floats) -> Floats:
    return matrix_product(matrix, units.reshape(len(units), -1)).reshape(len(matrix), *units.shape[1:])


def layers(weights: Weights, inputs: Floats) -> Layers:
    """One pass of the network."""
    first = np.maximum(_through(weights.first, inputs), 0)
    pooled = np.concatenate([first.mean(axis=1), first.max(axis=1)])
    context = matrix_product(weights.pooled, pooled) + weights.bias
    second = np.maximum(_through(weights.own, first) + context[:, None], 0)
    return Layers(first, pooled, second, _through(weights.last, second))


def softmax(logits: Floats, axis: int) -> Floats:
    """Chances in proportion to the exponentials."""
    odds = logits - logits.max(axis=axis, keepdims=True)
    np.exp(np.maximum(odds, _LEAST_LOGIT, out=odds), out=odds)
    odds /= odds.sum(axis=axis, keepdims=True)
    return np.asarray(odds)


def read_outputs(outputs: Floats) -> Forecast:
    """The forecast that the network's outputs stand for."""
    shares, sharpness, prospects, fool_factors = np.split(outputs, [WAYS, 2 * WAYS, 3 * WAYS])
    return Forecast(
        softmax(shares.mean(axis=1), 0),
        np.exp(sharpness.mean(axis=1) - 1),
        POINTS_SCALE * prospects,
        fool_factors,
    )


def forecast(weights: Weights, tables: Tables, seers: Indices) -> Forecast:
    """The forecast before a round with these Seers. Where the game is over, it gives the exact result."""
    finished = tables.crosses >= CROSSES_TO_END
    over = (finished | (tables.open_cells.sum(axis=0) <= 0)).any(axis=0)
    outputs = np.zeros((OUTPUTS, *finished.shape), weights.last.dtype)
    if not over.all():
        inputs, step = features(tables, seers), _SEATS_AT_ONCE // tables.seats
        for start in range(0, tables.size, step):
            some = inputs[..., start : start + step].astype(outputs.dtype)
            outputs[..., start : start + step] = layers(weights, some).outputs
    result = read_outputs(outputs)
    if isinstance(weights, TemperedWeights):
        result.sharpness[...] *= weights.sharpness_kept
    result.shares[:, over] = np.eye(WAYS, 1)
    result.sharpness[:, over] = _DECIDED
    result.prospects[..., over] = BONUS * finished[:, over]
    result.fool_factors[..., over] = 0
    return result


def standings(weights: Weights, expected: Forecast, points: Floats, fools_used: Indices) -> Floats:
    """The final points that each way foresees, but for an amount shared by all: [way, seat, …]."""
    fool_cells = (expected.fool_factors * weights.fool_sets.take(fools_used, axis=1)).sum(axis=0)
    return np.asarray(expected.prospects + (points.astype(fool_cells.dtype) + fool_cells))


def chances(weights: Weights, expected: Forecast, points: Floats, fools_used: Indices) -> Floats:
    """Each seat's chance to win, as [seat, …]."""
    ways = softmax(expected.sharpness[:, None] * standings(weights, expected, points, fools_used), 1)
    return np.asarray((expected.shares[:, None] * ways).sum(axis=0))


def before_round(weights: Weights, tables: Tables, seers: Indices) -> Floats:
    """Each seat's chance to win before a round with these Seers, as [seat, table]."""
    return chances(weights, forecast(weights, tables, seers), tables.points, tables.fools_used)
