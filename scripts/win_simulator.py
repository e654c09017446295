"""Self-play at many tables at once, under the plain rules: the games that `train_win.py` learns from.

The players predict by margins and the auction, as the `master` does at a larger table. With the dice, each
plays for their own margins, and riders expect a Seer who plays for the round's points. The Seer always has
seat 0: the seats turn after each round. Dice are faces 0 to 5, and cells are places in `CELLS`.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from wizardprob.coach.goals.win import model
from wizardprob.coach.goals.win.bidding import EVERY_CELL, UNAVAILABLE, Bid, BiddingModel, after_each_cell
from wizardprob.coach.goals.win.endings import after_endings
from wizardprob.coach.goals.win.margins import OpenRound, margins
from wizardprob.coach.goals.win.searching import Contest, entrant
from wizardprob.coach.goals.win.tables import FOOL_BITS, Gains, Tables
from wizardprob.coach.practice.kernel import Floats
from wizardprob.coach.practice.solver import Indices
from wizardprob.coach.round.plans import habits_of
from wizardprob.coach.round.stakes import round_points
from wizardprob.coach.round.tree import RoundTree, ThrowLayer, lens
from wizardprob.coach.round.views import View, view
from wizardprob.faces import COLOURS, FACES, Face
from wizardprob.game.sheet import CROSSES_TO_END
from wizardprob.rules import CELLS, NUMBERS, PLAIN

COUNTS = PLAIN.dice + 1
COLUMNS = len(NUMBERS)
FOOL = FACES.index(Face.FOOL)
GIVES_JOKERS_AWAY = np.array([True, False, False, False, False])  # by the Seer's column
DICE_SAMPLES = 24  # times that each round's dice are played, to average out their luck
IRRATIONALS = np.sqrt([2, 3, 5, 7, 11, 13, 17, 19, 23, 29])  # their multiples spread evenly
MANNER = BiddingModel(0.3, (1, 0.5))
SITS_OUT = -1  # in place of a cell
CLOSED = -9.0  # the margin of a fool scoring that is not open


class Games(NamedTuple):
    """Games before a round."""

    tables: Tables
    is_open: np.typing.NDArray[np.bool]  # [cell, seat, table]

    @property
    def over(self) -> np.typing.NDArray[np.bool]:
        """Which games have ended."""
        return ((self.tables.crosses >= CROSSES_TO_END) | ~self.is_open.any(axis=0)).any(axis=0)

    def take(self, tables: Indices) -> "Games":
        """Some of the games."""
        return Games(self.tables.take(tables), self.is_open[..., tables])

    def turned(self, seers: Indices) -> "Games":
        """The games with their seats turned, so that these have seat 0."""
        seats = (np.arange(self.tables.seats)[:, None] + seers) % self.tables.seats
        *sheets, is_open = (
            array[..., seats, np.arange(len(seers))] for array in (*self.tables[:4], self.is_open)
        )
        return Games(Tables(*sheets, self.tables.fools_count_as_x), is_open)


def new_games(
    rng: np.random.Generator, seats: int, size: int, fools_count_as_x: bool, made_up: float
) -> Games:
    """Games at their start or, for the share `made_up`, with random sheets that good play may not reach."""
    is_made_up = rng.random(size) < made_up
    used = is_made_up * rng.integers(0, len(CELLS), size) - (rng.random((seats, size)) < 0.03)
    used = np.maximum(used, 0)
    is_open = rng.random((len(CELLS), seats, size)).argsort(axis=0) >= used
    crosses = rng.binomial(used, rng.uniform(0.15, 0.6, size))
    crosses = np.where(crosses < CROSSES_TO_END, crosses, rng.integers(5, CROSSES_TO_END, crosses.shape))
    fool_chances = np.array([0.12, 0.09, 0.04, 0.012, 0.003])[:, None, None] * used
    fools_used = np.tensordot(FOOL_BITS, rng.random(fool_chances.shape) < fool_chances, 1)
    points = is_made_up * np.round(rng.normal(2.0 * crosses, rng.uniform(1, 6, size)))
    open_cells = is_open.reshape(len(COLOURS), COLUMNS, seats, size).sum(axis=0)
    return Games(Tables(points, crosses, fools_used, open_cells, fools_count_as_x), is_open)


def fool_margins(own: Floats, fools_used: Indices) -> Floats:
    """The margin of the fool scoring for each number of fools, from margins as [ending, …, table]."""
    is_open = FOOL_BITS[:, None] & fools_used == 0
    by_fools = np.full((COUNTS, *own.shape[1:]), CLOSED, own.dtype)
    by_fools[1 : 1 + len(FOOL_BITS)] = np.where(
        is_open.reshape(len(is_open), *[1] * (own.ndim - 2), -1), own[COUNTS:], CLOSED
    )
    return by_fools


def matches(colour: int, joker: int) -> tuple[Face, ...]:
    """The faces that count for a colour."""
    return PLAIN.matches(COLOURS[colour], COLOURS[joker])


def places_by_code(throw: ThrowLayer) -> Indices:
    """Where each lying position is, by its code: the sum of 8 to the power of each die's kind."""
    codes = throw.counts @ COUNTS ** np.arange(throw.counts.shape[1])
    places = np.zeros(codes.max() + 1, np.intp)
    places[codes] = np.arange(len(codes))
    return places


def seer_plan(seen: View, entry: Floats, fool: Floats) -> tuple[Floats, list[Indices]]:
    """The Seer's margin for each case and, for each throw but the last, the target of the best move."""
    payoff = np.maximum(entry[seen.counts[0]], fool[seen.fools])[:, None]
    last = PLAIN.throws - 1
    flying, targets = seen.mean(last, payoff[seen.shown(last)]), []
    for throw in reversed(range(last)):
        worth = np.concatenate([payoff[seen.shown(throw)], flying])
        labels = np.broadcast_to(np.arange(len(worth), dtype=worth.dtype)[:, None, None], worth.shape)
        best = seen.best(throw, np.concatenate([worth, labels], axis=1), 0)
        flying, targets = seen.mean(throw, best[:, :1]), [best[:, 1].astype(np.intp), *targets]
    return flying[0, 0], targets


@cache
def typical_seer(tree: RoundTree, column: int) -> list[tuple[Floats, Floats]]:
    """For each rethrow: how likely the Seer scores each position, and moves from it to each next one."""
    steps = []
    for throw, (moves, chances) in enumerate(habits_of(tree, round_points(PLAIN, frozenset({1}), 0), column)):
        lying, landing = (len(tree.throws[number].lying) for number in (throw, throw + 1))
        onward = tree.expected[throw + 1](np.eye(landing))
        scores = moves.mean(np.concatenate([np.ones(lying), np.zeros(onward.shape[1])]), chances)
        moving = moves.mean(np.concatenate([np.zeros((landing, lying)), onward], axis=1), chances)
        steps.append((scores[:, None].astype(np.float32), moving.T.astype(np.float32)))
    return steps


def rider_plan(tree: RoundTree, column: int, entry: Floats, fool: Floats) -> tuple[Floats, list[Floats]]:
    """A rider's margin for each case and, for each throw but the last, the margin of staying in."""
    payoffs = [
        np.maximum(entry[counts], fool[fools]) for counts, fools in zip(tree.rider, tree.fools, strict=True)
    ]
    best, stays = payoffs[-1], []
    for payoff, (scores, moving) in reversed(list(zip(payoffs, typical_seer(tree, column), strict=False))):
        stays.insert(0, scores * payoff + moving @ best)
        best = np.maximum(payoff, stays[0])
    return tree.expected[0](best.T)[:, 0], stays


class Play:
    """One round at many tables."""

    def __init__(self, weights: model.Weights, games: Games, rng: np.random.Generator) -> None:
        self.weights, self.games, self.rng = weights, games, rng
        self.tables = tables = games.tables
        self.gains = Gains.of(PLAIN, tables.fools_count_as_x)
        now = OpenRound(tables, 0, [self.gains] * tables.seats, {})
        samples = {2: 4, 3: 4}.get(tables.seats, tables.seats - 1)
        shifts = rng.random((len(IRRATIONALS), 1, tables.size))
        self.stakes = margins(
            weights, now, (IRRATIONALS[:, None, None] * np.arange(samples)[:, None] + shifts) % 1
        )
        own = self.stakes.own.transpose(0, 2, 1, 3).astype(np.float32)
        self.entry = own[:, :COUNTS]  # [seat, count, column, table]
        self.fool = np.array(list(map(fool_margins, own, tables.fools_used)))  # [seat, fools, column, table]
        self.every = np.arange(tables.size)

    def seer_margins(self) -> Floats:
        """The Seer's margin for each cell, as [cell, table]."""
        by_column = np.empty((COLUMNS, self.tables.size))
        for away in True, False:
            columns = np.flatnonzero(away == GIVES_JOKERS_AWAY)
            entry, fool = (part[0][:, columns].reshape(COUNTS, -1) for part in (self.entry, self.fool))
            worth, _targets = seer_plan(view(PLAIN, (matches(0, int(away)),)), entry, fool)
            by_column[columns] = worth.reshape(len(columns), -1)
        return np.tile(by_column, (len(COLOURS), 1))

    def rider_margins(self, seat: int) -> Floats:
        """A rider's margin for each cell, as [cell, the Seer's cell, table]."""
        entry, fool = (part[seat].reshape(COUNTS, -1) for part in (self.entry, self.fool))
        worth = np.empty((2, COLUMNS, COLUMNS, self.tables.size), np.float32)
        for colour, column in product(range(2), range(COLUMNS)):
            joker = 2 * GIVES_JOKERS_AWAY[column]
            tree = lens(PLAIN, matches(0, joker), matches(colour, joker)).tree
            worth[colour, :, column] = rider_plan(tree, column, entry, fool)[0].reshape(COLUMNS, -1)
        colours, columns = np.divmod(EVERY_CELL, COLUMNS)
        return worth[1 * (colours != colours.T), columns, columns.T]

    def predict(self, manner: BiddingModel, at_random: np.typing.NDArray[np.bool]) -> tuple[Indices, Indices]:
        """Each seat's cell, and the next Seers. `at_random` says by seat and table who takes any cell."""
        is_free = self.games.is_open.copy()
        riders = {seat: self.rider_margins(seat) for seat in range(1, self.tables.seats)}
        colours, columns = np.divmod(EVERY_CELL, COLUMNS)
        own, seers_colour, bids = self.seer_margins(), colours, Bid(0 * columns, columns)
        cells, bid = [], bids
        for seat in range(self.tables.seats):
            if seat:
                own = riders.pop(seat)[:, 0]
                bids = bid.after(0, seers_colour, seat, EVERY_CELL)
            later = {other: np.where(is_free[:, other, None], riders[other], UNAVAILABLE) for other in riders}
            worth = own + after_each_cell(self.stakes, 0, seers_colour, bids, later, manner)[0][seat]
            lots = self.rng.random(worth.shape)
            worth = np.where(at_random[seat], lots, worth + 1e-7 * lots)
            cell = np.where(is_free[:, seat], worth, -np.inf).argmax(axis=0)
            plays = is_free[:, seat].any(axis=0)
            cells.append(np.where(plays, cell, SITS_OUT))
            is_free[cell[plays], :, self.every[plays]] = False
            if seat:
                made = bid.after(0, seers_colour, seat, cell)
                bid = Bid(*(np.where(plays, new, old) for new, old in zip(made, bid, strict=True)))
            else:
                seers_colour, bid = cell // COLUMNS, Bid(0 * cell, cell % COLUMNS)
                riders = {other: gains[:, cell, self.every][:, None] for other, gains in riders.items()}
        return np.array(cells), bid.holder

    def throw(self, cells: Indices, samples: int) -> Indices:
        """Each seat's ending, as [seat, sample, table], when the dice are played several times."""
        colours, columns = np.divmod(cells, COLUMNS)
        given_to = (colours[0] + self.rng.integers(1, len(COLOURS), self.tables.size)) % len(COLOURS)
        jokers = np.where(GIVES_JOKERS_AWAY[columns[0]], given_to, colours[0])
        seats = np.arange(self.tables.seats)[:, None]
        entry, fool = (part[seats, :, columns, self.every].swapaxes(1, 2) for part in (self.entry, self.fool))
        seer = SeerAtTheDice(colours[0], jokers, entry[0], fool[0])
        riders = [
            RiderAtTheDice(colours[0], columns[0], colours[seat], jokers, entry[seat], fool[seat])
            for seat in range(1, len(cells))
        ]
        shape = (PLAIN.dice, samples, self.tables.size)
        dice, kept = np.zeros(shape, np.int8), np.zeros(shape, bool)
        endings = np.full((len(cells), *shape[1:]), -1)
        for throw in range(PLAIN.throws):
            dice = np.where(kept, dice, self.rng.integers(0, len(FACES), shape, np.int8))
            kept = seer.keeps(throw, dice)
            fools, wizards = (dice == FOOL).sum(axis=0), (dice == FACES.index(Face.WIZARD)).sum(axis=0)
            for seat in range(len(cells)):
                counts = (dice == colours[seat]).sum(axis=0) + wizards * (colours[seat] == jokers)
                plain, foolish = entry[seat][counts, self.every], fool[seat][fools, self.every]
                scores = kept.all(axis=0)
                if seat and throw < PLAIN.throws - 1:
                    scores |= np.maximum(plain, foolish) >= riders[seat - 1].staying(throw, dice)
                ending = np.where(foolish > plain, COUNTS + fools - 1, counts)
                endings[seat] = np.where(scores & (endings[seat] < 0), ending, endings[seat])
        return endings

    def after(self, cells: Indices, endings: Indices) -> Games:
        """The games after endings that are given as [seat, sample, table], with the samples outermost."""
        origins = np.tile(self.every, endings.shape[1])
        before, games = self.tables.take(origins), self.games.take(origins)
        for seat, cell in enumerate(cells[:, origins]):
            games.tables.write(seat, self.gains, cell % COLUMNS, endings[seat].ravel())
            plays = cell != SITS_OUT
            games.is_open[cell[plays], seat, np.flatnonzero(plays)] = False
            for sheets, unchanged in zip(games.tables[:4], before[:4], strict=True):
                sheets[..., seat, ~plays] = unchanged[..., seat, ~plays]
        return games

    def searched(self, cells: Indices, tables: Indices) -> Floats:
        """For two players at some tables: the Seer's chance by the joint search, with the best joker."""
        colours, columns = np.divmod(cells[:, tables], COLUMNS)
        best = np.zeros(len(tables))
        for colour in range(2):
            group = np.flatnonzero((colours[0] != colours[1]) == colour)
            if not len(group):
                continue
            sheets = self.tables.take(tables[group])
            entrants = [entrant(PLAIN, sheets, seat, columns[seat, group], self.gains) for seat in range(2)]
            pending = [player.pending for player in entrants]
            chances = after_endings(self.weights, sheets, pending, np.full(len(group), colour))
            for joker in range(2 + colour):
                contest = Contest(PLAIN, entrants, [matches(0, joker), matches(colour, joker)], chances)
                best[group] = np.maximum(best[group], contest.at(PLAIN.start)[0])
        return best


class SeerAtTheDice:
    """Which dice the Seer keeps at each table."""

    def __init__(self, colours: Indices, jokers: Indices, entry: Floats, fool: Floats) -> None:
        self.every = np.arange(len(colours))
        seen = [view(PLAIN, (matches(0, joker),)) for joker in range(2)]
        plans = [seer_plan(case, entry, fool)[1] for case in seen]
        self.targets = np.where(colours == jokers, *map(np.array, plans))
        self.throws = seen[0].throws
        colour_pairs = list(product(range(len(COLOURS)), repeat=2))
        kinds = np.array([view(PLAIN, (matches(*pair),)).kinds for pair in colour_pairs])
        self.kinds = kinds[colours * len(COLOURS) + jokers]  # [table, face]

    def keeps(self, throw: int, dice: Indices) -> np.typing.NDArray[np.bool]:
        """Whether each die is kept. Keeping all is scoring."""
        if throw == PLAIN.throws - 1:
            return np.ones(dice.shape, bool)
        step, kinds = self.throws[throw], self.kinds[self.every, dice]
        target = self.targets[throw][places_by_code(step)[(COUNTS**kinds).sum(axis=0)], self.every]
        onward = [position.dice.counts[: step.counts.shape[1]] for position in step.onward]
        wanted = np.concatenate([step.counts, onward])[target]
        kept = np.zeros(dice.shape, bool)
        for kind in range(wanted.shape[-1]):
            kept |= (kinds == kind) & ((kinds == kind).cumsum(axis=0) <= wanted[..., kind])
        return kept


class RiderAtTheDice:
    """What staying in is worth to one rider at each table."""

    def __init__(
        self,
        seers_colours: Indices,
        seers_columns: Indices,
        colours: Indices,
        jokers: Indices,
        entry: Floats,
        fool: Floats,
    ) -> None:
        trees, kinds, tree_numbers = pair_trees()
        self.kinds, numbers = (table[seers_colours, colours, jokers] for table in (kinds, tree_numbers))
        self.every = np.arange(len(colours))
        codes = COUNTS ** (kinds.max() + 1)
        self.stays = np.zeros(
            (PLAIN.throws - 1, max(len(tree.throws[0].lying) for tree in trees), len(colours))
        )
        self.places = np.zeros((PLAIN.throws - 1, len(trees), codes), np.intp)
        self.numbers = numbers
        for number, column in sorted(set(zip(numbers.tolist(), seers_columns.tolist(), strict=True))):
            group = np.flatnonzero((numbers == number) & (seers_columns == column))
            for throw, stay in enumerate(
                rider_plan(trees[number], column, entry[:, group], fool[:, group])[1]
            ):
                self.stays[throw][: len(stay), group] = stay
                places = places_by_code(trees[number].throws[throw])
                self.places[throw, number, : len(places)] = places

    def staying(self, throw: int, dice: Indices) -> Floats:
        """The margin of staying in with these dice."""
        codes = (COUNTS**self.kinds)[self.every, dice].sum(axis=0)
        return self.stays[throw][self.places[throw][self.numbers, codes], self.every]


@cache
def pair_trees() -> tuple[list[RoundTree], Indices, Indices]:
    """The trees for a Seer and a rider; and by their colours and the joker, each face's kind and tree."""
    shape = (len(COLOURS),) * 3
    lenses = [
        lens(PLAIN, matches(seers, joker), matches(own, joker)) for seers, own, joker in np.ndindex(shape)
    ]
    trees = list(dict.fromkeys(seen.tree for seen in lenses))
    kinds = np.array([seen.kinds for seen in lenses]).reshape(*shape, -1)
    return trees, kinds, np.array([trees.index(seen.tree) for seen in lenses]).reshape(shape)


class Step(NamedTuple):
    """What a round of self-play shows."""

    expected: Floats  # [seat, table], the chances after the predictions, without the luck of the dice
    after: Games  # one way that the round went, with the seats not yet turned
    next_seers: Indices


def play_round(
    weights: model.Weights, games: Games, rng: np.random.Generator, at_random: np.typing.NDArray[np.bool]
) -> Step:
    """Play one round of each game."""
    play, size = Play(weights, games, rng), games.tables.size
    cells, next_seers = play.predict(MANNER, at_random)
    is_searched = (cells != SITS_OUT).all(axis=0) & (len(cells) == 2)
    samples = 1 if is_searched.all() else DICE_SAMPLES
    after = play.after(cells, play.throw(cells, samples))
    chances = model.before_round(weights, after.tables, np.tile(next_seers, samples))
    expected = chances.reshape(-1, samples, size).mean(axis=1)
    if is_searched.any():
        seers_chances = play.searched(cells, np.flatnonzero(is_searched))
        expected[:, is_searched] = seers_chances, 1 - seers_chances
    return Step(expected, after.take(np.arange(size)), next_seers)
