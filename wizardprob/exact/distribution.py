"""An exact probability distribution."""

import random
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import gcd, lcm
from numbers import Integral, Rational
from typing import Any, TypeVar, cast

from wizardprob.exact import libraries
from wizardprob.support.figures import columns, decimal, html_table, one_in, percent
from wizardprob.support.language import InputError, _, quoted

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
_ROWS_SHOWN = 15
MAX_SAMPLE = 10_000_000


class Distribution(Mapping[T, Fraction]):
    """Outcomes and their chances, which add up to exactly 1. It is made from whole or fractional weights.

    >>> die = Distribution({pips: 1 for pips in range(1, 7)})
    >>> die[6], die.at_least(5), die.mean(), die.given(lambda pips: pips > 4)[6]
    (Fraction(1, 6), Fraction(1, 3), Fraction(7, 2), Fraction(1, 2))
    """

    def __init__(self, weights: Mapping[T, int] | Mapping[T, Fraction]) -> None:
        values: list[Any] = list(weights.values())
        exact = all(type(weight) is int or isinstance(weight, Rational) for weight in values)
        if not exact or not any(values) or min(values) < 0:
            raise InputError(_("Weights must be whole numbers or Fractions, none negative and not all 0."))
        scale = lcm(*{weight.denominator for weight in values})
        self._weights = {outcome: int(weight * scale) for outcome, weight in weights.items() if weight}
        self._total = sum(self._weights.values())

    def __getitem__(self, outcome: T) -> Fraction:
        return Fraction(self._weights.get(outcome, 0), self._total)

    def __contains__(self, outcome: object) -> bool:
        return outcome in self._weights

    def __len__(self) -> int:
        return len(self._weights)

    def __iter__(self) -> Iterator[T]:
        return iter(self._ordered)

    @cached_property
    def _ordered(self) -> list[T]:
        with suppress(TypeError):
            return sorted(self._weights, key=lambda outcome: cast(Any, getattr(outcome, "counts", outcome)))
        return list(self._weights)

    def map(self, function: Callable[[T], U]) -> "Distribution[U]":
        """The distribution of a function of the outcome, such as the number of fools."""
        weights: dict[U, int] = defaultdict(int)
        for outcome, weight in self._weights.items():
            weights[function(outcome)] += weight
        return Distribution(weights)

    def given(self, condition: Callable[[T], object]) -> "Distribution[T]":
        """The distribution when the condition is known to hold."""
        weights = {outcome: weight for outcome, weight in self._weights.items() if condition(outcome)}
        if not weights:
            raise InputError(_("That condition never holds, so nothing can be said given it."))
        return Distribution(weights)

    def chance(self, event: Callable[[T], object]) -> Fraction:
        """The chance that the event holds."""
        return Fraction(sum(w for outcome, w in self._weights.items() if event(outcome)), self._total)

    def exactly(self, outcome: T) -> Fraction:
        """The chance of exactly this outcome."""
        return self[outcome]

    def at_least(self, number: int | Fraction) -> Fraction:
        """The chance of this number or more."""
        return self.chance(lambda outcome: _number(outcome) >= number)

    def at_most(self, number: int | Fraction) -> Fraction:
        """The chance of this number or less."""
        return self.chance(lambda outcome: _number(outcome) <= number)

    def mean(self) -> Fraction:
        """The expected value."""
        return Fraction(sum(_number(outcome) * w for outcome, w in self._weights.items()), self._total)

    def variance(self) -> Fraction:
        """The expected squared distance from the mean."""
        return self.map(lambda outcome: _number(outcome) ** 2).mean() - self.mean() ** 2

    def sample(self, size: int, seed: int | str | None = None) -> list[T]:
        """Independent outcomes, drawn with exactly these chances. One seed always gives the same."""
        if not isinstance(size, Integral) or not 0 <= size <= MAX_SAMPLE:
            raise InputError(
                _(
                    "{given} is no size of a sample. Use a whole number up to {most}.",
                    given=quoted(size),
                    most=decimal(MAX_SAMPLE, 0),
                )
            )
        luck = random.Random(None if seed is None else str(seed))
        outcomes = self._ordered
        bounds = list(accumulate(self._weights[outcome] for outcome in outcomes))
        common = gcd(*bounds)  # so that equal distributions give equal samples
        bounds = [bound // common for bound in bounds]
        return [outcomes[bisect_right(bounds, luck.randrange(bounds[-1]))] for _draw in range(size)]

    def to_frame(self) -> libraries.DataFrame:
        """A pandas DataFrame: each outcome with its "probability", a float, and its exact "fraction"."""
        return libraries.chances_frame(self)

    def figure(self, title: str | None = None) -> libraries.Figure:
        """A plotly bar chart. `title` says what the outcomes are."""
        return libraries.chances_figure(self, title)

    def __array__(self, dtype: object = None, copy: object = None) -> libraries.Array:
        """Without this, pandas and numpy would take the outcomes and drop their chances."""
        return libraries.chances_array(self)

    def _shown(self) -> tuple[list[list[str]], str]:
        likeliest = set(sorted(self, key=self._weights.__getitem__, reverse=True)[:_ROWS_SHOWN])
        rows = [[str(x), percent(self[x]), one_in(self[x]), str(self[x])] for x in self if x in likeliest]
        note = _("The {shown} likeliest of {total} outcomes.", shown=len(rows), total=len(self))
        head = [_("exactly"), _("chance"), _("1 in N"), _("fraction")]
        return [head, *rows], note if len(rows) < len(self) else ""

    def __repr__(self) -> str:
        rows, note = self._shown()
        return f"{columns(rows)}\n{note}".strip()

    def _repr_html_(self) -> str:
        return html_table(*self._shown())


def _number(outcome: object) -> int | Fraction:
    if not isinstance(outcome, Rational):
        raise InputError(
            _(
                "{given} is no exact number. Pick one first, as in .map(lambda dice: dice['red']).",
                given=quoted(outcome),
            )
        )
    return cast(Fraction, outcome)


def mixture(parts: Sequence[Distribution[T]]) -> Distribution[T]:
    """The outcome of one of several equally likely distributions."""
    if len(parts) == 1:
        return parts[0]
    outcomes = dict.fromkeys(outcome for part in parts for outcome in part)
    return Distribution({outcome: sum((part[outcome] for part in parts), Fraction()) for outcome in outcomes})
