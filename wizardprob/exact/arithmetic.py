"""The sums and products of independent whole numbers with weights."""

from collections import defaultdict
from collections.abc import Callable
from math import gcd, log2

from wizardprob.exact.written import MAX_OUTCOMES
from wizardprob.support.language import InputError, _

Weights = dict[int, int]

MAX_STEPS = 10_000_000  # each one an operation on short numbers: a few seconds in all
MAX_BITS = 500_000_000  # of all the weights of a result
_BITS_IN_A_STEP = 1000


def too_large() -> InputError:
    """The error for a calculation that is refused."""
    return InputError(
        _("That is too large to work out exactly. Use fewer terms or outcomes, or simulate it with sample().")
    )


def _bits(weights: Weights) -> float:
    return log2(sum(weights.values()))


def combined(first: Weights, second: Weights, operation: Callable[[int, int], int]) -> Weights:
    """The weights of an operation on two independent numbers."""
    length = (1 + _bits(first) / _BITS_IN_A_STEP) * (1 + _bits(second) / _BITS_IN_A_STEP)
    if len(first) * len(second) * length > MAX_STEPS:
        raise too_large()
    result: Weights = defaultdict(int)
    for x, x_weight in first.items():
        for y, y_weight in second.items():
            result[operation(x, y)] += x_weight * y_weight
        if len(result) > MAX_OUTCOMES:
            raise too_large()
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
        raise too_large()
    step = gcd(*(x - low for x in weights))
    places = n * (max(weights) - low) // step + 1
    sums, bits = _number_of_sums(len(weights), n, places), n * _bits(weights)
    steps = min(places, n * sums) * len(weights)
    if sums > MAX_OUTCOMES or sums * bits > MAX_BITS or steps * (1 + bits / _BITS_IN_A_STEP) > MAX_STEPS:
        raise too_large()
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
