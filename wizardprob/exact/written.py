"""Numbers, outcomes and weights as people write them, read exactly."""

from collections import Counter
from collections.abc import Hashable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from math import inf, isfinite, lcm
from numbers import Rational, Real
from typing import Any, TypeVar

from wizardprob.support.language import InputError, _, quoted

T = TypeVar("T", bound=Hashable)
Exact = int | Fraction

MAX_OUTCOMES = 1_000_000
MAX_SAMPLE = 10_000_000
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


def tally(outcomes: Any) -> Mapping[Any, int]:
    """How often each outcome is in a list."""
    if hasattr(outcomes, "keys"):  # pandas: nothing tells a column of outcomes from one of counts
        raise InputError(
            _("Are these outcomes or weights? Give .tolist() for one, .to_dict() for the other.")
        )
    counts: Counter[Any] = Counter()
    try:
        rest = iter(outcomes.tolist() if hasattr(outcomes, "tolist") else outcomes)
        while some := list(islice(rest, MAX_OUTCOMES // 10)):
            counts.update(some)
            if len(counts) > MAX_OUTCOMES or counts.total() > MAX_SAMPLE:
                raise InputError(
                    _("That list is too long. Give a mapping of outcomes to weights, or fewer of them.")
                )
    except TypeError as error:
        raise InputError(
            _(
                "{given} is no mapping to weights, and no list of numbers, texts, tuples or the like.",
                given=quoted(outcomes),
            )
        ) from error
    if not counts:
        raise InputError(_("A distribution needs at least one outcome."))
    return counts


def whole_weights(weights: Mapping[T, Any]) -> dict[T, int]:
    """Whole numbers in the proportions of the weights, without those that are 0."""
    values = [weight if type(weight) is int else as_written(weight) for weight in weights.values()]
    numbers = [value for value in values if value is not None and value >= 0]
    if len(numbers) < len(values) or not any(numbers):
        raise InputError(_("Weights must be numbers, none negative and not all 0."))
    scale = lcm(*{number.denominator for number in numbers})
    return {outcome: int(number * scale) for outcome, number in zip(weights, numbers, strict=True) if number}


def exact_number(outcome: object) -> Exact:
    if (number := as_written(outcome)) is None:
        raise InputError(
            _(
                "{given} is no exact number. Pick one first, as in .map(lambda dice: dice['red']).",
                given=quoted(outcome),
            )
        )
    return number


def exact_bound(number: float | Fraction) -> float | Fraction:
    if number in (inf, -inf):
        return number
    if (bound := as_written(number)) is None:
        raise InputError(_("A number is needed here, not {given}.", given=quoted(number)))
    return bound
