"""The checks of lab 3: formulas in p. Only a check that is run loads sympy."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import product
from math import prod

from wizardprob.labs.calling import CallResult, Submitted
from wizardprob.support.language import _

# The game's two chances make the plainest counterexamples. The third catches terms that agree only there.
_CHANCES = (Fraction(1, 3), Fraction(1, 6), Fraction(137, 1009))


def _compare(result: CallResult, expected: Callable[[Fraction], Fraction]) -> None:
    """The value must be an exact term in p alone, with the expected value at each of the chances."""
    import sympy

    term = sympy.S(result.of_type((sympy.Expr, int, Fraction), "sympy.Expr"))
    p = result.arguments[-1]
    if term.free_symbols - {p}:
        raise result.failure(_("The only symbol in it should be the p that was passed in."))
    if term.has(sympy.Float):
        raise result.failure(_("It holds a decimal, so it is not exact. Use sympy.Rational(1, 3) for 1 / 3."))
    for chance in _CHANCES:
        value = term.doit().subs(p, sympy.Rational(chance))
        if value != sympy.Rational(expected(chance)):
            raise result.failure(
                _(
                    "For p = {p} that is {value}, but the chance is {expected}.",
                    p=chance,
                    value=value,
                    expected=expected(chance),
                )
            )


def _symbol() -> object:
    import sympy

    return sympy.Symbol("p")


def by_paths(n: int, k: int, p: Fraction) -> Fraction:
    """The chance of exactly k successes in n trials, as a sum over all paths."""
    paths = (path for path in product((True, False), repeat=n) if sum(path) == k)
    return sum(
        (prod((p if success else 1 - p for success in path), start=Fraction(1)) for path in paths), Fraction()
    )


def after_throws(dice: int, number: int, throws: int, p: Fraction, *, sheds: bool) -> Fraction:
    """The chance of ending on a number. With `sheds`, a Seer stops on it and rethrows a surplus."""
    law = {0: Fraction(1)}
    for _throw in range(throws):
        after = dict.fromkeys(range(dice + 1), Fraction())
        for have, chance in law.items():
            kept, thrown = (number, have - number) if sheds and have >= number else (have, dice - have)
            for new in range(thrown + 1):
                after[kept + new] += chance * by_paths(thrown, new, p)
        law = after
    return law[number]


def check_exactly(exactly: Submitted) -> None:
    """The binomial term."""
    for n in range(1, 8):
        for k in range(n + 1):
            _compare(exactly(n, k, _symbol()), partial(by_paths, n, k))


def check_best_p(best_p: Submitted) -> None:
    """The binomial term is largest at k/n."""
    import sympy

    for n, k in ((2, 1), (3, 1), (7, 3), (7, 1), (7, 5), (10, 4)):
        result = best_p(n, k)
        if result.value != sympy.Rational(k, n):
            raise result.expecting(sympy.Rational(k, n))


def check_keep_all(keep_all: Submitted) -> None:
    """The count when no match is ever rethrown."""
    for dice, number, throws in ((1, 1, 1), (1, 1, 2), (1, 0, 3), (2, 1, 2), (3, 2, 3), (7, 3, 3), (7, 5, 2)):
        _compare(
            keep_all(dice, number, throws, _symbol()),
            partial(after_throws, dice, number, throws, sheds=False),
        )


def check_hit_chance(hit_chance: Submitted) -> None:
    """The chance of a hit under 'keep-matches'."""
    for dice, number, throws in ((2, 1, 1), (2, 2, 2), (2, 1, 2), (3, 1, 2), (3, 2, 3), (7, 3, 3), (7, 1, 3)):
        _compare(
            hit_chance(dice, number, throws, _symbol()),
            partial(after_throws, dice, number, throws, sheds=True),
        )


CHECKS: dict[str, Callable[[Submitted], None]] = {
    "exactly": check_exactly,
    "best_p": check_best_p,
    "keep_all": check_keep_all,
    "hit_chance": check_hit_chance,
}
