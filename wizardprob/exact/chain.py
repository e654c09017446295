"""A policy that looks only at the number of matches, as a Markov chain."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from itertools import accumulate
from math import comb
from typing import Any, NamedTuple

from wizardprob.exact import wording
from wizardprob.exact.display.state_diagram import state_diagram
from wizardprob.exact.distribution import Distribution
from wizardprob.exact.matrix import Matrix, times
from wizardprob.exact.question import Question
from wizardprob.exact.strategies import Strategy, hit_lumping
from wizardprob.exact.tree import finer, tree_of
from wizardprob.exact.walk import moves, positions
from wizardprob.exact.written import whole_within
from wizardprob.faces import FACES
from wizardprob.rules import Bet, Position
from wizardprob.support.display import Drawing, Listing, Picture, Shown
from wizardprob.support.figures import in_full
from wizardprob.support.language import InputError, _


class RethrownCounts(NamedTuple):
    """How many of the matches, and how many of the other dice, are rethrown."""

    matches: int
    others: int


def binomial_chance(n: int, k: int, p: Any) -> Any:
    """The chance of exactly k successes in n trials. `p` is a Fraction or a symbol."""
    return comb(n, k) * p**k * (1 - p) ** (n - k) if 0 <= k <= n else 0 * p


def match_chance(bet: Bet) -> Fraction:
    """The chance that one die counts for a bet."""
    return Fraction(len(bet.matches), len(FACES))


@dataclass(frozen=True)
class Chain:
    """A bet, and what is rethrown with 0, 1, 2 … matches on the table.

    The lessons and formulas calculate with it. The formulas also take the `chain` of a result of `odds`.
    """

    bet: Bet
    moves: tuple[RethrownCounts, ...]

    def __post_init__(self) -> None:
        dice = self.bet.rules.dice
        fits = [0 <= m <= have and 0 <= o <= dice - have for have, (m, o) in enumerate(self.moves)]
        if len(fits) != dice + 1 or not all(fits):
            raise InputError(_("A policy needs one move for each count, with dice that are on the table."))

    @classmethod
    def keeping_matches(cls, bet: Bet) -> "Chain":
        """The policy `keep-matches`."""
        dice, number = bet.rules.dice, bet.prediction.number
        moves = (
            RethrownCounts(0, dice - n) if n < number else RethrownCounts(n - number, 0)
            for n in range(dice + 1)
        )
        return cls(bet, tuple(moves))

    @classmethod
    def all_or_nothing(cls, bet: Bet) -> "Chain":
        """Score on a hit, else rethrow everything."""
        dice, number = bet.rules.dice, bet.prediction.number
        return cls(
            bet,
            tuple(
                RethrownCounts(0, 0) if n == number else RethrownCounts(n, dice - n) for n in range(dice + 1)
            ),
        )

    def first_throw(self, p: Any = None) -> list[Any]:
        """The chance of each count after the first throw, when a die matches with chance `p`."""
        dice = self.bet.rules.dice
        return [binomial_chance(dice, n, match_chance(self.bet) if p is None else p) for n in range(dice + 1)]

    def matrix(self, p: Any = None) -> list[list[Any]]:
        """The chance of going from the row's count to the column's in one rethrow."""
        p, counts = match_chance(self.bet) if p is None else p, range(len(self.moves))
        return [
            [binomial_chance(sum(move), to - (have - move.matches), p) for to in counts]
            for have, move in enumerate(self.moves)
        ]

    def throw_by_throw(self, p: Any = None) -> list[list[Any]]:
        """The chance of each count after each throw."""
        rethrows = [self.matrix(p)] * (self.bet.rules.throws - 1)
        return list(accumulate(rethrows, times, initial=self.first_throw(p)))

    @property
    def hit(self) -> Fraction:
        """The chance of exactly the predicted count in the end."""
        return Fraction(self.throw_by_throw()[-1][self.bet.prediction.number])


class MarkovChain(Shown):
    """The Seer's number of matches, throw by throw. It shows as its state diagram and its matrix.

    A count at which the Seer scores stays as it is. If the policy also looks at the rethrows left, each
    rethrow has a matrix of its own. `p` is the chance that one die matches.

    >>> from wizardprob import odds
    >>> o = odds("red 3", policy="keep-matches")
    >>> o.chain.p, o.chain.hit == o.hit
    (Fraction(1, 3), True)
    """

    def __init__(self, question: Question, bet: Bet, strategy: Strategy) -> None:
        if question.seer:
            raise _no_chain(_("your count depends on what the Seer keeps for another prediction"), "")
        self.p = strategy.tree.chance_of(bet.matches)
        self._question, self._bet = question, bet
        self._rethrows = _rethrows(bet, strategy, question.start)

    def _first(self, p: Any) -> list[Any]:
        """The chances of the counts after the first throw or, mid-round, on the table."""
        shown, dice = self._question.start.dice, self._bet.rules.dice
        if shown:
            return [p**0 * int(count == self._bet.count(shown)) for count in range(dice + 1)]
        return Chain.keeping_matches(self._bet).first_throw(p)

    def _hit(self, p: Any) -> Any:
        last = reduce(times, (chain.matrix(p) for chain in self._rethrows.values()), self._first(p))
        number = self._bet.prediction.number
        return last[number] if number < len(last) else 0 * p

    @property
    def start(self) -> Distribution[int]:
        """The number of matches before the first rethrow.

        >>> from wizardprob import odds
        >>> odds("red 3", policy="keep-matches").chain.start[3]
        Fraction(560, 2187)
        """
        return Distribution(dict(enumerate(self._first(self.p))), _("matches"))

    @cached_property
    def hit(self) -> Fraction:
        """The chance of the predicted count: `start` times the matrix of each rethrow."""
        return Fraction(self._hit(self.p))

    def matrix(self, throws_left: int | None = None) -> Matrix:
        """The transition matrix of one rethrow. Give `throws_left` if the rethrows are not played alike.

        >>> from wizardprob import odds
        >>> odds("red 3", policy="best-hit").chain.matrix(throws_left=1)[2, 3]
        Fraction(4, 9)
        """
        if not self._rethrows:
            raise InputError(_("No rethrow is left, so there is nothing to decide."))
        if throws_left is not None:
            throws_left = whole_within("throws_left", throws_left, range(1, len(self._rethrows) + 1))
            title = _("Rethrows left: {left}.", left=throws_left).rstrip(".")
            return Matrix(self._rethrows[throws_left].matrix(self.p), title)
        if len(set(self._rethrows.values())) > 1:
            raise InputError(
                _("This policy plays the rethrows differently. Name one, as in matrix(throws_left=1).")
            )
        return Matrix(self._rethrows[1].matrix(self.p), _("One rethrow"))

    def diagram(self, throws_left: int | None = None) -> Picture:
        """The state diagram of one rethrow or, if they are not played alike, of each.

        >>> from wizardprob import odds
        >>> "4 → 3 (67 %), 4 (33 %)" in repr(odds("red 3", policy="keep-matches").chain.diagram())
        True
        """
        matrices = self._matrices() if throws_left is None else [self.matrix(throws_left)]
        return Picture(*map(self._diagram, matrices or [self.matrix()]))

    def _diagram(self, matrix: Matrix) -> Drawing:
        return state_diagram(matrix, self._bet.prediction.number, matrix._title)

    def _matrices(self) -> list[Matrix]:
        are_alike = len(set(self._rethrows.values())) == 1
        return [self.matrix()] if are_alike else list(map(self.matrix, self._rethrows))

    def polynomial(self) -> Any:
        """The chance of the hit with these moves, as a sympy polynomial in `sympy.Symbol("p")`.

        >>> from wizardprob import odds
        >>> odds("red 3", policy="stand").chain.polynomial().factor()
        35*p**3*(p - 1)**4
        """
        import sympy

        return self._hit(sympy.Poly(sympy.Symbol("p"))).as_expr()

    def _as_chain(self) -> Chain:
        """For the written formulas, which know one matrix, the game's die and whole rounds."""
        chains, is_whole = set(self._rethrows.values()), self._question.start == self._bet.rules.start
        if len(chains) != 1 or not is_whole or self.p != match_chance(self._bet):
            raise InputError(
                _(
                    "This formula is for a whole round with the game's die, whose rethrows are played alike. "
                    "Ask the chain itself for its matrix() or polynomial()."
                )
            )
        return chains.pop()

    def _parts(self) -> list[Listing | Drawing]:
        cell = self._bet.prediction
        rows = [
            [_("The Markov chain of the matches for {cell}", cell=cell), ""],
            [_("Chance p that a die matches"), in_full(self.p)],
            [wording.hit_label(cell, rider=False), in_full(self.hit)],
        ]
        parts: list[Listing | Drawing] = [
            Listing(rows, wording.assumptions(self._question, (self._bet.joker,)))
        ]
        for matrix in self._matrices():
            parts += [self._diagram(matrix), *matrix._parts()]
        return parts


def _no_chain(reason: str, hint: str | None = None) -> InputError:
    hint = (
        _("Under the plain rules, policy='keep-matches' and 'best-hit' have one.") if hint is None else hint
    )
    return InputError(
        f"{_('The matches alone are no Markov chain here: {reason}.', reason=reason)} {hint}".strip()
    )


def _rethrows(bet: Bet, strategy: Strategy, start: Position) -> dict[int, Chain]:
    """What is rethrown with each count, by the rethrows left. An error says why the count does not tell."""
    tree = tree_of(bet.rules, finer(strategy.tree.lumping, hit_lumping(bet)), strategy.tree.die)
    seen: dict[tuple[int, int], tuple[RethrownCounts, Position]] = {}
    for position in positions([strategy], tree, start):
        for picked, turn_to in moves(strategy, tree, position):
            if turn_to:
                raise _no_chain(_("the policy turns dice"))
            rethrown = RethrownCounts(bet.count(picked), len(picked) - bet.count(picked))
            at = position.throws_left, bet.count(position.dice)
            known, where = seen.setdefault(at, (rethrown, position))
            if known != rethrown:
                raise _no_chain(_difference(where, position))
    scores = RethrownCounts(0, 0)
    for (left, count), (rethrown, _where) in seen.items():
        later = {move for (n, have), (move, _at) in seen.items() if n < left and have == count}
        if rethrown == scores and later - {scores}:
            raise _no_chain(
                _("with a count of {count} the policy scores early, but plays on later", count=count)
            )
    anywhen = {count: rethrown for (_left, count), (rethrown, _where) in seen.items()}

    def move(left: int, count: int) -> RethrownCounts:
        """A count that cannot occur now is played as at another throw, if it can occur there."""
        return seen[left, count][0] if (left, count) in seen else anywhen.get(count, scores)

    counts = range(bet.rules.dice + 1)
    return {
        left: Chain(bet, tuple(move(left, n) for n in counts)) for left in range(start.throws_left, 0, -1)
    }


def _difference(first: Position, second: Position) -> str:
    if first == second:
        return _("with {dice} the policy picks among different moves at random", dice=first.dice)
    if first.dice == second.dice:
        return _("with {dice} the move depends on the earlier moves", dice=first.dice)
    return _(
        "the policy plays ({first}) and ({second}) differently, although they have as many matches",
        first=first.dice,
        second=second.dice,
    )
