"""The Seer's policies at work: the moves that each one chooses, and what best play is worth."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache, partial
from operator import mul

from wizardprob.dice import FAIR, Counts, Dice
from wizardprob.exact.faults import failure, kept_too_much, policy_was_given
from wizardprob.exact.lattice import keep_values
from wizardprob.exact.tree import UNLUMPED, Lumping, PositionTree, telling_apart, tree_of
from wizardprob.faces import COLOURS, FACES, Face, plain
from wizardprob.rules import SCORE, Bet, Move, Position, Prediction, Rules
from wizardprob.support.caching import ENTRY, charge, sized, small
from wizardprob.support.language import N_, InputError, _, quoted

OwnPolicy = Callable[[Dice, int], Dice]
Policy = str | OwnPolicy
Payoff = Callable[[Dice], int]

DEFAULT_POLICY = "best-points"
POLICIES = {
    "stand": N_("scores the first throw"),
    "keep-matches": N_("keeps the matches"),
    "best-hit": N_("plays for the best chance of an X"),
    "best-points": N_("plays for the most expected points"),
}


def parse_policy(given: Policy) -> Policy:
    """A policy's proper name, or the user's own function."""
    if callable(given) or given in tuple(POLICIES):
        return given
    name = plain(given).replace("_", "-").replace(" ", "-") if isinstance(given, str) else ""
    if name not in POLICIES:
        raise InputError(
            _("{given} is not a policy. Use {names}.", given=quoted(given), names=", ".join(POLICIES))
        )
    return name


def policy_name(policy: Policy) -> str:
    """What to call a policy."""
    return policy if isinstance(policy, str) else getattr(policy, "__name__", type(policy).__name__)


def effort(move: Move) -> tuple[int, int]:
    """What breaks a tie between equally good moves: the fewest dice rethrown, then the fewest turned."""
    return len(move.picked) - len(move.turn_to), len(move.turn_to)


def hit_lumping(bet: Bet) -> Lumping:
    """All that a hit depends on."""
    return telling_apart(bet.matches)


def points_lumping(bet: Bet) -> Lumping:
    """All that the points depend on."""
    return telling_apart(bet.matches, [Face.FOOL])


def on_a_hit(bet: Bet) -> Callable[[Position], bool]:
    """When a rider leaves who scores at the first hit."""
    return lambda position: bet.hits(position.dice)


class Strategy:
    """A policy at work on one bet, over the coarsest tree that it needs. This one always scores."""

    def __init__(self, tree: PositionTree) -> None:
        self.tree = tree
        self._choices: dict[Position, list[Move]] = {}

    def chosen(self, position: Position) -> list[Move]:
        """The moves among whose physical forms the Seer picks at random; none to score."""
        if position not in self._choices:
            self._choices[position] = self._chosen(position)
            charge(ENTRY + 100 + 64 * len(self._choices[position]))
        return self._choices[position]

    def _chosen(self, position: Position) -> list[Move]:
        return []

    def allowed(self, position: Position) -> list[Move]:
        """The moves that are as good as the chosen ones, whatever their size; none to score."""
        return self.chosen(position)


class KeepMatches(Strategy):
    """With too few matches rethrow the rest, with too many the surplus, as far as the rules allow."""

    def __init__(self, bet: Bet, die: Counts) -> None:
        super().__init__(tree_of(bet.rules, hit_lumping(bet), die))
        self.bet = bet

    def _chosen(self, position: Position) -> list[Move]:
        surplus = self.bet.count(position.dice) - self.bet.prediction.number

        def helps(picked: Dice) -> bool:
            matches = self.bet.count(picked)
            return matches == 0 if surplus < 0 else len(picked) == matches <= surplus

        picks = (position.dice - kept for kept in self.tree.keeps(position))
        limit = self.tree.rules.rethrow_limit(position)
        moves = [Move(picked) for picked in picks if len(picked) <= limit and helps(picked)]
        most = max(map(effort, moves), default=None)
        return [move for move in moves if effort(move) == most]


class BestPlay(Strategy):
    """Maximises the expectation of a payoff, by backward induction.

    `worth` and `expected` are whole numbers, scaled by the tree's unit once for each throw still to land.
    """

    def __init__(self, tree: PositionTree, payoff: Payoff) -> None:
        super().__init__(tree)
        self.payoff = cache(payoff)
        self.worth = cache(self._worth)
        self.expected = cache(self._expected)
        self._keeping = cache(lambda *stage: cache(partial(self._best_keeping, *stage)))

    def _scoring(self, position: Position) -> int:
        return int(self.payoff(position.dice) * self.tree.unit**position.throws_left)

    def _worth(self, position: Position) -> int:
        charge(ENTRY + 40)
        if not position.throws_left:
            return self.payoff(position.dice)
        keeping = self._keeping(position.throws_left, position.turn_used)
        return max([self._scoring(position), *map(keeping, self.tree.keeps(position))])

    def _best_keeping(self, throws_left: int, turn_used: bool, kept: Dice) -> int:
        """The worth of the best move with this keep: a rethrow of the others, or a turn to some faces."""
        charge(ENTRY)
        return max(map(self.expected, self.tree.after_keeping(throws_left, turn_used, kept)))

    def _expected(self, position: Position) -> int:
        charge(ENTRY + 60 + self.tree.weight_bytes * (position.throws_left + 1))
        positions, weights = self.tree.landings(position)
        return sum(map(mul, weights, map(self.worth, positions)))

    def value(self, position: Position) -> Fraction:
        """The expected payoff from any position, whether or not all its dice have landed."""
        return Fraction(
            self.expected(self.tree.lumped(position)), self.tree.unit ** (position.throws_left + 1)
        )

    def allowed(self, position: Position) -> list[Move]:
        best = self.worth(position)
        if best == self._scoring(position):
            return []
        rules, keeping = self.tree.rules, self._keeping(position.throws_left, position.turn_used)
        picks = (position.dice - kept for kept in self.tree.keeps(position) if keeping(kept) == best)
        moves = (move for picked in picks for move in rules.moves_picking(position, picked, self.tree.faces))
        return [move for move in moves if self.expected(rules.after(position, move)) == best]

    def _chosen(self, position: Position) -> list[Move]:
        moves = self.allowed(position)
        least = min(map(effort, moves), default=None)
        return [move for move in moves if effort(move) == least]


class FreeBestPlay(BestPlay):
    """The same where any dice may be rethrown and none turned. There the lattice values all keeps at once."""

    def __init__(self, tree: PositionTree, payoff: Payoff) -> None:
        super().__init__(tree, payoff)
        self._values = keep_values(self.payoff, tree.rules.dice, tree.rules.throws, tree.sides)
        charge(sum(map(len, self._values)) * (ENTRY + tree.weight_bytes * tree.rules.throws))

    def _best_keeping(self, throws_left: int, turn_used: bool, kept: Dice) -> int:
        return self._values[throws_left - 1][kept]

    def _expected(self, position: Position) -> int:
        return self._values[position.throws_left][position.dice]


class Own(Strategy):
    """A user's function of the dice and the throws left, which returns the dice to keep."""

    def __init__(self, rules: Rules, policy: OwnPolicy, die: Counts) -> None:
        super().__init__(tree_of(rules, UNLUMPED, die))
        self.policy = policy

    def _chosen(self, position: Position) -> list[Move]:
        dice = position.dice
        where = policy_was_given(dice, position.throws_left)
        try:
            keep = self.policy(dice, position.throws_left)
        except Exception as error:
            raise InputError(failure(where, error)) from error
        if not isinstance(keep, Dice):
            raise InputError(
                _(
                    "{where} and returned {given}. It must return the Dice to keep, like dice.only('red').",
                    where=where,
                    given=quoted(keep),
                )
            )
        if not keep <= dice:
            raise InputError(kept_too_much(where, keep))
        move = Move(dice - keep)
        try:
            self.tree.rules.check(position, move)
        except InputError as error:
            raise InputError(f"{where}. {error}") from None
        return [] if move == SCORE else [move]


@sized(small, maxsize=256, is_costly=True)
def _named(name: str, bet: Bet, die: Counts) -> Strategy:
    best = FreeBestPlay if bet.rules.rethrows_are_free and not bet.rules.turn else BestPlay
    if name == "best-hit":
        return best(tree_of(bet.rules, hit_lumping(bet), die), bet.hits)
    if name == "best-points":
        return best(tree_of(bet.rules, points_lumping(bet), die), bet.points)
    if name == "keep-matches":
        return KeepMatches(bet, die)
    return Strategy(tree_of(bet.rules, telling_apart(), die))


def strategy_for(policy: Policy, bet: Bet, die: Counts = FAIR) -> Strategy:
    """The policy at work on the Seer's bet. A user's function may change, so its work is never shared."""
    if not isinstance(policy, str):
        return Own(bet.rules, policy, die)
    given_away = bet.joker not in (None, bet.prediction.colour)
    return _named(policy, replace(bet, joker=None) if given_away else bet, die)


def strategy_source(policy: Policy, bet: Bet, die: Counts) -> Callable[[], Strategy]:
    """What a result holds in place of a shared strategy, whose memory it would keep from being freed."""
    source = partial(strategy_for, policy, bet, die)
    return source if isinstance(policy, str) else cache(source)


def opening_value(goal: str, bet: Bet, start: Position, die: Counts = FAIR) -> Fraction:
    """The Seer's value under a best-* policy before any throw, shared by colours that are alike."""
    kinds = {face: (face in bet.rules.sticky, weight) for face, weight in zip(FACES, die, strict=True)}
    colour = bet.prediction.colour
    first = next(other for other in COLOURS if kinds[other] == kinds[colour])
    joker = first if bet.joker == colour else None
    return _best_value(
        goal, replace(bet, prediction=Prediction(first, bet.prediction.number), joker=joker), start, die
    )


@lru_cache(maxsize=256)
def _best_value(goal: str, bet: Bet, start: Position, die: Counts) -> Fraction:
    strategy = strategy_for(goal, bet, die)
    assert isinstance(strategy, BestPlay)
    return strategy.value(start)
