"""Numbers as people write them, and the sums and products of independent whole numbers with weights."""

from collections import defaultdict
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from math import gcd, isfinite, log2
from numbers import Rational, Real

from wizardprob.support.language import InputError, _

Exact = int | Fraction
Weights = dict[int, int]

MAX_STEPS = 10_000_000  # each one an operation on short numbers: a few seconds in all
MAX_OUTCOMES = 1_000_000
MAX_BITS = 500_000_000  # of all the weights of a result
_BITS_IN_A_STEP = 1000
_TYPED_DIGITS = 15


def as_written(number: object) -> Exact | None:
    """A number exactly as it was typed, in Python or numpy; None for anything else.

    Nobody types all the digits of a float. Such a one stands for the simple fraction beside it, if any.

    >>> as_written(0.7), as_written(1 / 6), as_written(1 - 0.7), as_written(2.0), as_written(float("nan"))
    (Fraction(7, 10), Fraction(1, 6), Fraction(3, 10), 2, None)
    """
    if isinstance(number, int):
        return int(number)
    if isinstance(number, Rational):
        return ratio(int(number.numerator), int(number.denominator))
    if not isinstance(number, Real | Decimal) or not isfinite(number):
        return None
    typed = Decimal(str(number))
    value = Fraction(typed)
    if isinstance(number, float) and len(typed.as_tuple().digits) >= _TYPED_DIGITS:
        simple = value.limit_denominator(10**4)
        value = simple if abs(simple - value) < abs(value) / 10**14 else value
    return ratio(value.numerator, value.denominator)


def ratio(numerator: int, denominator: int) -> Exact:
    """A quotient, which is an int if it is whole."""
    return Fraction(numerator, denominator) if numerator % denominator else numerator // denominator


def _too_large() -> InputError:
    return InputError(
        _("That is too large to work out exactly. Use fewer terms or outcomes, or simulate it with sample().")
    )


def _bits(weights: Weights) -> float:
    return log2(sum(weights.values()))


def combined(first: Weights, second: Weights, operation: Callable[[int, int], int]) -> Weights:
    """The weights of an operation on two independent numbers."""
    length = (1 + _bits(first) / _BITS_IN_A_STEP) * (1 + _bits(second) / _BITS_IN_A_STEP)
    if len(first) * len(second) * length > MAX_STEPS:
        raise _too_large()
    result: Weights = defaultdict(int)
    for x, x_weight in first.items():
        for y, y_weight in second.items():
            result[operation(x, y)] += x_weight * y_weight
        if len(result) > MAX_OUTCOMES:
            raise _too_large()
    return result


def summed(weights: Weights, n: int) -> Weights:
    """The weights of the sum of n independent numbers.

    They are the coefficients of a polynomial's n-th power. Where the sums lie close together, each follows
    from those before it. Where they lie far apart, one term is added at a time.
    """
    low = min(weights)
    if not n or len(weights) == 1:
        return {n * low: 1}
    if n > MAX_OUTCOMES:
        raise _too_large()
    step = gcd(*(x - low for x in weights))
    places = n * (max(weights) - low) // step + 1
    sums, bits = _number_of_sums(len(weights), n, places), n * _bits(weights)
    steps = min(places, n * sums) * len(weights)
    if sums > MAX_OUTCOMES or sums * bits > MAX_BITS or steps * (1 + bits / _BITS_IN_A_STEP) > MAX_STEPS:
        raise _too_large()
    if places <= n * sums:
        power = _power({(x - low) // step: weight for x, weight in weights.items()}, n)
        return {n * low + place * step: weight for place, weight in enumerate(power)}
    result = weights
    for _term in range(n - 1):
        result = combined(result, weights, int.__add__)
    return result


def _number_of_sums(outcomes: int, n: int, places: int) -> int:
    """At most how many different sums there are: one for each choice of n outcomes, and for each place."""
    choices = 1
    for more in range(1, outcomes):
        choices = choices * (n + more) // more
        if choices > min(places, MAX_OUTCOMES):
            break
    return min(choices, places)


def _power(factors: Weights, n: int) -> list[int]:
    """The coefficients of P = Qⁿ, by comparing those of P′ · Q and n · Q′ · P. Q has a constant term."""
    (_zero, constant), *others = sorted(factors.items())
    power = [constant**n]
    for m in range(1, n * max(factors) + 1):
        terms = (((n + 1) * j - m) * factor * power[m - j] for j, factor in others if j <= m)
        power.append(sum(terms) // (m * constant))
    return power
