"""Numbers, outcomes and weights as people write them, read exactly."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from math import inf, isfinite, isnan, lcm
from numbers import Integral, Rational, Real
from typing import Any, TypeVar

from wizardprob.dice import Dice
from wizardprob.exact.roll import Roll
from wizardprob.faces import Face, parse_face
from wizardprob.rules import check_within
from wizardprob.support.language import N_, InputError, _, quoted

T = TypeVar("T", bound=Hashable)
Exact = int | Fraction

MAX_OUTCOMES = 1_000_000
MAX_SAMPLE = 10_000_000
_TYPED_DIGITS = 15
_PLAIN_DENOMINATOR = 10**9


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


def _reading_floats(method: Callable[[Any, Any], Any]) -> Any:
    def exact_method(self: Fraction, other: object) -> Any:
        number = as_written(other) if isinstance(other, float) else None
        is_plain = number is not None and number.denominator <= _PLAIN_DENOMINATOR  # else a root or the like
        result = method(self, number if is_plain else other)
        return Quotient(result) if type(result) is Fraction else result

    return exact_method


class Quotient(Fraction):
    """An outcome such as 3/10. It reads the floats that it meets as written, so it is at most 0.3.

    >>> Quotient(3, 10) <= 0.3, Fraction(3, 10) <= 0.3, abs(Quotient(33, 10) - 3.5) == 0.2
    (True, False, True)
    """

    __slots__ = ()
    __eq__ = _reading_floats(Fraction.__eq__)
    __lt__, __le__ = map(_reading_floats, [Fraction.__lt__, Fraction.__le__])
    __gt__, __ge__ = map(_reading_floats, [Fraction.__gt__, Fraction.__ge__])
    __add__, __radd__ = map(_reading_floats, [Fraction.__add__, Fraction.__radd__])
    __sub__, __rsub__ = map(_reading_floats, [Fraction.__sub__, Fraction.__rsub__])
    __mul__, __rmul__ = map(_reading_floats, [Fraction.__mul__, Fraction.__rmul__])
    __truediv__, __rtruediv__ = map(_reading_floats, [Fraction.__truediv__, Fraction.__rtruediv__])
    __hash__ = Fraction.__hash__

    def __abs__(self) -> "Quotient":
        return Quotient(super().__abs__())

    def __neg__(self) -> "Quotient":
        return Quotient(super().__neg__())

    def __repr__(self) -> str:
        return repr(Fraction(self))


def outcomes_over(numerators: Mapping[int, int], denominator: int) -> dict[Exact, int]:
    """The weights of the quotients. If any is not whole, all are `Quotient`s, so that all calculate alike."""
    if any(x % denominator for x in numerators):
        return {Quotient(x, denominator): weight for x, weight in numerators.items()}
    return {x // denominator: weight for x, weight in numerators.items()}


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
    if any(isinstance(outcome, float) and isnan(outcome) for outcome in counts):
        raise InputError(_("That list has missing values (nan). Leave them out first."))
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
        example = f".map(lambda outcome: outcome == {outcome!r})"
        if isinstance(outcome, Dice):
            example = f".map(lambda dice: dice[{Face.RED.label!r}])"
        elif isinstance(outcome, tuple):
            example = ".map(sum)"
        text = N_("{given} is no exact number. Turn the outcomes into numbers first, as in {example}.")
        raise InputError(_(text, given=quoted(outcome), example=example))
    return number


def exact_bound(number: float | Fraction) -> float | Fraction:
    if number in (inf, -inf):
        return number
    if (bound := as_written(number)) is None:
        raise InputError(_("A number is needed here, not {given}.", given=quoted(number)))
    return bound


def whole_within(field: str, given: Any, allowed: range) -> int:
    """A whole number in a range, which may be one of numpy's. An error names the field."""
    number = int(given) if isinstance(given, Integral) and not isinstance(given, bool) else given
    check_within(field, number, allowed)
    return int(number)


def spelled_like(known: object, given: Any) -> Any:
    """An outcome in the form of a known one: dice may be given in any order, and faces in any language."""
    if isinstance(known, Dice) and isinstance(given, str | list | tuple):
        return Dice(given)
    if isinstance(known, Face) and isinstance(given, str):
        return parse_face(given)
    if (
        isinstance(known, Roll)
        and isinstance(given, list | tuple)
        and all(map(known._faces.__contains__, given))
    ):
        return tuple(sorted(given, key=known._faces.index))
    return tuple(given) if isinstance(given, list) else given
