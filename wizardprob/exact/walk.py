"""Every way a round can go under one strategy: forwards for distributions, backwards for values."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from fractions import Fraction
from functools import cache, partial
from itertools import chain
from math import lcm
from operator import attrgetter, mul
from typing import NamedTuple

from wizardprob.dice import NO_DICE, Dice, outcomes
from wizardprob.exact.distribution import Distribution
from wizardprob.exact.process import Process, ProcessThrow
from wizardprob.exact.strategies import Payoff, Strategy
from wizardprob.exact.tree import Lumping, PositionTree, finer, tree_of
from wizardprob.rules import SCORE, Move, Position
from wizardprob.support.caching import ENTRY, sized

Steps = dict[Position, int]  # where the Seer's equally likely moves lead, and how many lead there


class EarlyThrow(NamedTuple):
    """A throw before the last, and the Seer's answer to it."""

    in_the_air: list[Position]
    steps: dict[Position, Steps]  # for each way the dice land; empty where the Seer scores
    ties: int  # a common multiple of the numbers of equally likely moves, so that shares stay whole


class Walk:
    """The positions that a strategy reaches from some starts, which all have the same throws left."""

    def __init__(
        self, strategy: Strategy, lumping: Lumping, starts: Iterable[Position], any_size: bool
    ) -> None:
        self._seer_tree = strategy.tree
        self._moves = strategy.allowed if any_size else strategy.chosen
        self.tree = tree_of(strategy.tree.rules, lumping, strategy.tree.die)
        self._physical = cache(partial(self.tree.refined, strategy.tree))
        self.starts = {start: self.tree.lumped(start) for start in starts}
        self.stages: list[EarlyThrow] = []
        air = list(dict.fromkeys(self.starts.values()))
        while air and air[0].throws_left:
            landed = dict.fromkeys(chain.from_iterable(self.tree.landings(start).positions for start in air))
            steps = {position: self._steps(position) for position in landed}
            ties = lcm(*{sum(step.values()) for step in steps.values() if step})
            self.stages.append(EarlyThrow(air, steps, ties))
            air = list(dict.fromkeys(after for step in steps.values() for after in step))
        self._last_throw = air  # No choice follows it, so it needs no stage.
        self._physical.cache_clear()

    def first_steps(self, start: Position) -> Steps:
        """Where the Seer's moves lead from a start whose dice have all landed; nowhere if the Seer scores."""
        return self.stages[0].steps[self.starts[start]] if self.stages else {}

    def _steps(self, position: Position) -> Steps:
        rules = self.tree.rules
        steps: Steps = {}
        for lumped in self._moves(self._seer_tree.lumped(position)):
            for move, ways in self._physical(rules.free(position), lumped):
                after = rules.after(position, move)
                steps[after] = steps.get(after, 0) + ways
        return steps

    def process(self, numbers: range) -> Process:
        """From the one start: the throws that have these numbers in the round."""
        tree, (start,) = self.tree, self.starts.values()
        throws = [
            ProcessThrow(tree.landings, tree.unit, attrgetter("dice"), stage.steps.__getitem__, stage.ties)
            for stage in self.stages
        ]
        last = ProcessThrow(
            lambda air: tree.rolls(air.dice), tree.unit, lambda dice: dice, lambda _dice: {}, 1
        )
        return Process([*throws, last], start, numbers[0])

    def reached(self) -> dict[Position, Fraction]:
        """From the one start: the chance that the Seer has to decide at each position."""
        air: dict[Position, Fraction] = dict.fromkeys(self.starts.values(), Fraction(1))
        reached: dict[Position, Fraction] = defaultdict(Fraction)
        for stage in self.stages:
            for start, chance in air.items():
                for position, ways in zip(*self.tree.landings(start), strict=True):
                    reached[position] += chance * ways / self.tree.unit
            air = defaultdict(Fraction)
            for position, steps in stage.steps.items():
                for after, ways in steps.items():
                    air[after] += reached[position] * ways / sum(steps.values())
        return dict(reached)

    def lying(
        self, throws: int | None = None, until: Callable[[Position], bool] | None = None
    ) -> Distribution[Dice]:
        """From the one start: the dice after so many throws, when the Seer scores, or once `until` holds."""
        air: Steps = dict.fromkeys(self.starts.values(), 1)
        done: dict[Dice, int] = {}
        for stage in self.stages[: throws and throws - 1]:
            landed: Steps = defaultdict(int)
            for start, weight in air.items():
                for position, ways in zip(*self.tree.landings(start), strict=True):
                    landed[position] += weight * ways
            air = defaultdict(int)
            done = {dice: weight * self.tree.unit * stage.ties for dice, weight in done.items()}
            for position, weight in landed.items():
                steps, dice = stage.steps[position], position.dice
                if not steps or (until and until(position)):
                    done[dice] = done.get(dice, 0) + weight * stage.ties
                    continue
                share = weight * (stage.ties // sum(steps.values()))
                for after, ways in steps.items():
                    air[after] += share * ways
        lying = defaultdict(int, {dice: weight * self.tree.unit for dice, weight in done.items()})
        for start, weight in air.items():
            for dice, ways in zip(*self.tree.rolls(start.dice), strict=True):
                lying[dice] += weight * ways
        return Distribution(lying)

    def values(
        self,
        payoff: Payoff,
        leave_from: int | None = None,
        pick: Callable[[Iterable[int]], int] | None = None,
    ) -> dict[Position, Fraction]:
        """The expected payoff from each start.

        From stage `leave_from` on, the player scores whenever that beats staying in.
        With `pick` (min or max), the Seer picks among the moves that way instead of at random.
        """
        return self._backwards(payoff, leave_from, pick)[0]

    def leaving(self, payoff: Payoff) -> set[Position]:
        """The positions before the last throw at which scoring brings at least as much as staying in."""
        return self._backwards(payoff, 0, None)[1]

    def _backwards(
        self, payoff: Payoff, leave_from: int | None, pick: Callable[[Iterable[int]], int] | None
    ) -> tuple[dict[Position, Fraction], set[Position]]:
        payoff, leaving = cache(payoff), set()
        rolls = {start: self.tree.rolls(start.dice) for start in self._last_throw}
        later = {start: sum(map(mul, ways, map(payoff, dice))) for start, (dice, ways) in rolls.items()}
        scale = self.tree.unit
        for index, stage in reversed(list(enumerate(self.stages))):
            scale *= stage.ties
            may_leave = leave_from is not None and index >= leave_from
            worth: dict[Position, int] = {}
            for position, steps in stage.steps.items():
                score = stay = payoff(position.dice) * scale
                if steps and pick:
                    stay = pick(map(later.__getitem__, steps)) * stage.ties
                elif steps:
                    share = stage.ties // sum(steps.values())
                    stay = sum(map(mul, steps.values(), map(later.__getitem__, steps))) * share
                if may_leave and score >= stay:
                    leaving.add(position)
                    stay = score
                worth[position] = stay
            landings = zip(stage.in_the_air, map(self.tree.landings, stage.in_the_air), strict=True)
            later = {start: sum(map(mul, ways, map(worth.__getitem__, to))) for start, (to, ways) in landings}
            scale *= self.tree.unit
        return {start: Fraction(later[lumped], scale) for start, lumped in self.starts.items()}, leaving


def _size(walk: Walk) -> int:
    """About how many bytes a walk holds."""
    steps = [step for stage in walk.stages for step in stage.steps.values()]
    return 2000 + 2 * ENTRY * len(walk.starts) + 280 * len(steps) + 50 * sum(map(len, steps))


_shared = sized(_size, maxsize=64)(Walk)


def walk(strategy: Strategy, lumping: Lumping, *starts: Position, any_size: bool = False) -> Walk:
    """The walk that tells apart what the strategy and the lumping do; `any_size` lifts the tie rule."""
    return _shared(strategy, finer(strategy.tree.lumping, lumping), starts, any_size)


def positions(strategies: Collection[Strategy], tree: PositionTree, start: Position) -> list[Position]:
    """Wherever the Seer may have to decide. Where kept dice stay kept, only what the strategies reach."""
    rules = tree.rules
    if rules.kept_stay:
        stages = (stage for strategy in strategies for stage in walk(strategy, tree.lumping, start).stages)
        return list({position: None for stage in stages for position in stage.steps})
    return [
        Position(dice, left, NO_DICE, turn_used)
        for left in range(start.throws_left, 0, -1)
        for turn_used in ((False, True) if rules.turn and left < rules.start.throws_left else (False,))
        for dice, _ways in outcomes(rules.dice, tree.sides)
    ]


def moves(strategy: Strategy, tree: PositionTree, position: Position) -> list[Move]:
    """The moves among which a strategy picks, as a finer tree sees them."""
    chosen, free = strategy.chosen(strategy.tree.lumped(position)), tree.rules.free(position)
    return [move for lumped in chosen for move, _ways in tree.refined(strategy.tree, free, lumped)] or [SCORE]
