"""The Markov chain of a Seer whose policy looks only at the matches."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property, reduce
from typing import Any

from wizardprob.exact import libraries, wording
from wizardprob.exact.chain import Chain, RethrownCounts, times
from wizardprob.exact.distribution import Distribution
from wizardprob.exact.policies import Strategy, hit_lumping
from wizardprob.exact.policy import moves, positions
from wizardprob.exact.question import Question
from wizardprob.exact.state_diagram import state_diagram
from wizardprob.exact.tree import finer, tree_of
from wizardprob.rules import Bet, Position, check_within
from wizardprob.support.display import Drawing, Listing, Picture, Shown, shaded
from wizardprob.support.figures import fraction, in_full, short_percent
from wizardprob.support.language import InputError, _

MAX_POWER = 100
_LONGEST_ENTRY = 11  # characters of a fraction, up to which a matrix shows fractions


class Matrix(Shown, Sequence[tuple[Fraction, ...]]):
    """Exact chances of going from the row's number of matches to the column's.

    `m[1, 3]` is an entry, `m ** 2` a power and `m @ other` a product. `numpy.array(m)` has floats, and
    `sympy.Matrix(list(m))` the fractions.

    >>> from wizardprob import odds
    >>> m = odds("red 3", policy="keep-matches").chain.matrix()
    >>> m[4, 3], (m ** 2)[4, 3]
    (Fraction(2, 3), Fraction(8, 9))
    """

    _plumbing = ("count", "index")

    def __init__(self, rows: Iterable[Iterable[Fraction | int]], title: str = "") -> None:
        self._rows, self._title = tuple(tuple(map(Fraction, row)) for row in rows), title

    def __getitem__(self, place: Any) -> Any:
        return self._rows[place[0]][place[1]] if isinstance(place, tuple) else self._rows[place]

    def __len__(self) -> int:
        return len(self._rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Matrix) and self._rows == other._rows

    def __matmul__(self, other: "Matrix") -> "Matrix":
        if not isinstance(other, Matrix) or len(other) != len(self):
            return NotImplemented
        return Matrix(times(row, other) for row in self)

    def __pow__(self, exponent: int) -> "Matrix":
        exponent = exponent.__index__() if hasattr(exponent, "__index__") else exponent
        check_within(_("The exponent"), exponent, range(MAX_POWER + 1))
        states = range(len(self))
        unit = Matrix([int(row == column) for column in states] for row in states)
        return Matrix(reduce(Matrix.__matmul__, [self] * exponent, unit), _("Rethrows: {n}", n=exponent))

    def __array__(self, dtype: object = None, copy: object = None) -> libraries.Array:
        import numpy

        return numpy.array(self._rows, float)

    def _parts(self) -> list[Listing]:
        is_short = all(0 < len(fraction(chance)) <= _LONGEST_ENTRY for row in self for chance in row)
        written = fraction if is_short else short_percent
        table = [[_("from ↓ to →"), *map(str, range(len(self)))]]
        table += [[str(have), *(shaded(written(x), float(x)) for x in row)] for have, row in enumerate(self)]
        return [Listing(table, title=self._title)]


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
            check_within("throws_left", throws_left, range(1, len(self._rethrows) + 1))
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
