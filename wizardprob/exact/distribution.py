"""An exact probability distribution."""

import random
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, compress, product
from math import gcd, lcm, prod, sqrt
from numbers import Integral, Number
from operator import add, itemgetter, mul
from typing import Any, NoReturn, TypeVar, cast

from wizardprob.exact import libraries
from wizardprob.exact.arithmetic import Weights, combined, summed, too_large
from wizardprob.exact.display.law_tables import Law, listings, places_of, sorted_outcomes
from wizardprob.exact.written import (
    MAX_OUTCOMES,
    MAX_SAMPLE,
    Exact,
    Quotient,
    as_written,
    exact_bound,
    exact_number,
    outcomes_over,
    ratio,
    spelled_like,
    tally,
    whole_weights,
)
from wizardprob.support.display import Listing, Shown
from wizardprob.support.figures import decimal
from wizardprob.support.language import N_, InputError, _, quoted

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
Labels = str | Sequence[str]


class Distribution(Shown, Mapping[T, Fraction]):
    """Outcomes and their chances, which add up to exactly 1.

    It is made from a list of equally likely outcomes, or from a mapping of outcomes to weights. Decimals are
    read as written, so 0.7 is 7/10. `labels` says what the outcomes are; tuples take a label for each place.

    >>> d6 = Distribution(range(1, 7))
    >>> d6[6], d6.at_least(5), Distribution({"heads": 0.7, "tails": 0.3})["heads"]
    (Fraction(1, 6), Fraction(1, 3), Fraction(7, 10))

    Distributions of numbers calculate with `+`, `-`, `*`, `/`, `abs` and `sum`. Two operands are always
    independent: `d6 + d6` throws two dice, and `2 * d6` doubles one.

    >>> (d6 + d6)[7], (2 * d6)[7], abs(d6 - d6).mean()
    (Fraction(1, 6), Fraction(0, 1), Fraction(35, 18))

    `pandas.DataFrame(d6)` and `numpy.array(d6)` have two columns: the outcomes and their chances.
    """

    __array_ufunc__ = None  # With this, a numpy number on the left leaves the calculation to us.
    _is_in_floats = False
    labels: tuple[str, ...]

    def __init__(self, weights: Mapping[T, Any] | Iterable[T], labels: Labels = ()) -> None:
        if isinstance(weights, Distribution):
            self._is_in_floats, labels = weights._is_in_floats, labels or weights.labels
            weights = weights._weights
        self._weights: dict[T, int] = whole_weights(
            weights if isinstance(weights, Mapping) else tally(weights)
        )
        self._total = sum(self._weights.values())
        self.labels = (labels,) if isinstance(labels, str) else tuple(map(str, labels))
        if len(self.labels) > 1 and len(self.labels) != places_of(self._weights):
            raise InputError(_("Give one label, or one for each place of the outcomes."))

    @classmethod
    def in_floats(cls, weights: Mapping[T, Any], labels: Labels = ()) -> "Distribution[T]":
        """A distribution whose weights are rounded already. It answers in floats, and shows no fractions.

        >>> Distribution.in_floats({0: 0.75, 1: 0.25}).mean()
        0.25
        """
        law = cls(weights, labels)
        law._is_in_floats = True
        return law

    def _derived(self, weights: Mapping[U, Any], labels: Labels = ()) -> "Distribution[U]":
        return (
            Distribution.in_floats(weights, labels) if self._is_in_floats else Distribution(weights, labels)
        )

    def _quotient(self, numerator: int, denominator: int) -> Fraction:
        if self._is_in_floats:
            return cast(Fraction, numerator / denominator)
        return Fraction(numerator, denominator)

    def _key(self, outcome: Any) -> Any:
        """A number finds the outcome that is written like it: 0.1 finds 1/10, and 1/10 finds 0.1."""
        outcome = spelled_like(next(iter(self._weights)), outcome)
        if outcome in self._weights or (number := as_written(outcome)) is None:
            return outcome
        return self._by_number.get(number, outcome)

    @cached_property
    def _by_number(self) -> dict[Exact | None, T]:
        return {as_written(outcome): outcome for outcome in self._weights}

    def __getitem__(self, outcome: T) -> Fraction:
        return self._quotient(self._weights.get(self._key(outcome), 0), self._total)

    def __contains__(self, outcome: object) -> bool:
        return self._key(outcome) in self._weights

    def __len__(self) -> int:
        return len(self._weights)

    def __iter__(self) -> Iterator[T]:
        return iter(self._ordered)

    @cached_property
    def _ordered(self) -> list[T]:
        return sorted_outcomes(self._weights)

    @cached_property
    def _law(self) -> Law:
        weights = {outcome: self._weights[outcome] for outcome in self}
        return Law(weights, self._total, self.labels, self._is_in_floats)

    def map(self, function: Callable[[T], U], labels: Labels = ()) -> "Distribution[U]":
        """The distribution of a function of the outcome, such as the number of fools.

        A function that returns a `Distribution` is a second stage, such as a coin for each pip.

        >>> d6, coin = Distribution(range(1, 7)), Distribution([0, 1])
        >>> d6.map(lambda pips: pips % 3)[0], d6.map(coin.sum_of).mean()
        (Fraction(1, 3), Fraction(7, 4))
        """
        weights: dict[U, int] = defaultdict(int)
        stages, size = [], 0
        for outcome, weight in zip(self._each(function), self._weights.values(), strict=True):
            if type(outcome) is not Distribution:
                weights[outcome] += weight
            elif (size := size + len(outcome)) > MAX_OUTCOMES:
                raise too_large()
            else:
                stages.append((outcome, weight))
        if stages and weights:
            stages.append((Distribution(weights), sum(weights.values())))
        if any(stage._is_in_floats for stage, _weight in stages):
            return Distribution.in_floats(_mixed(stages), labels)
        return self._derived(_mixed(stages) if stages else weights, labels)

    def _each(self, function: Callable[[T], Any]) -> Iterator[Any]:
        if not callable(function):
            text = N_("{given} is not a function of the outcome. Give one such as {example}.")
            raise InputError(_(text, given=quoted(function), example="lambda x: x == 6"))
        return map(function, self._weights)

    def _where(self, event: Callable[[T], object]) -> dict[T, int]:
        """The weights of the outcomes for which an event holds."""
        answers = list(self._each(event))
        if all(answer is None for answer in answers):
            raise InputError(_("The function returned nothing. It must return True or False."))
        return dict(compress(self._weights.items(), answers))

    def joint(self, *others: "Distribution[Any]") -> "Distribution[tuple[Any, ...]]":
        """The joint law with independent distributions, as tuples. Here is the higher of two dice:

        >>> d6 = Distribution(range(1, 7))
        >>> d6.joint(d6).map(max)[6]
        Fraction(11, 36)
        """
        laws = [self, *map(_operand, others)]
        if prod(map(len, laws)) > MAX_OUTCOMES:
            raise too_large()
        ways = map(prod, product(*(law._weights.values() for law in laws)))
        weights = dict(zip(product(*(law._weights for law in laws)), ways, strict=True))
        labels = [law.labels[0] for law in laws] if all(len(law.labels) == 1 for law in laws) else ()
        return next((law for law in laws if law._is_in_floats), self)._derived(weights, labels)

    def marginal(self, *places: int) -> "Distribution[Any]":
        """Of a joint law, the law of some places alone. They are counted from 0, as in a tuple.

        >>> Distribution([(0, "a", 1), (0, "b", 1), (1, "b", 2)]).marginal(0, 2)[0, 1]
        Fraction(2, 3)
        """
        size = self._law.places
        if not size:
            raise InputError(_("Only a joint law has marginals: its outcomes are tuples of one length."))
        if not places or not all(isinstance(place, Integral) and -size <= place < size for place in places):
            raise InputError(_("Name one or more places from 0 to {last}.", last=size - 1))
        return self.map(cast(Any, itemgetter(*places)), [self._law.heads[place] for place in places])

    def given(self, condition: Callable[[T], object]) -> "Distribution[T]":
        """The distribution when the condition is known to hold.

        >>> Distribution(range(1, 7)).given(lambda pips: pips > 4)[6]
        Fraction(1, 2)
        """
        weights = self._where(condition)
        if not weights:
            raise InputError(_("That condition never holds, so nothing can be said given it."))
        return self._derived(weights, self.labels)

    def chance(self, event: Callable[[T], object]) -> Fraction:
        """The chance that the event holds.

        >>> Distribution(range(1, 7)).chance(lambda pips: pips % 2 == 0)
        Fraction(1, 2)
        """
        return self._quotient(sum(self._where(event).values()), self._total)

    def exactly(self, outcome: T) -> Fraction:
        """The chance of exactly this outcome, which `distribution[outcome]` gives too.

        >>> Distribution(range(1, 7)).exactly(6)
        Fraction(1, 6)
        """
        return self[outcome]

    def at_least(self, number: float | Fraction) -> Fraction:
        """The chance of this number or more.

        >>> Distribution(range(1, 7)).at_least(5)
        Fraction(1, 3)
        """
        bound = exact_bound(number)
        return self.chance(lambda outcome: exact_number(outcome) >= bound)

    def at_most(self, number: float | Fraction) -> Fraction:
        """The chance of this number or less.

        >>> Distribution(range(1, 7)).at_most(5)
        Fraction(5, 6)
        """
        bound = exact_bound(number)
        return self.chance(lambda outcome: exact_number(outcome) <= bound)

    @cached_property
    def _scaled(self) -> tuple[Weights, int]:
        """The weights of the outcomes' numerators, and their common denominator."""
        numbers = [(exact_number(outcome), weight) for outcome, weight in self._weights.items()]
        scale, common = lcm(*{x.denominator for x, _weight in numbers}), gcd(*self._weights.values())
        weights: Weights = defaultdict(int)
        for x, weight in numbers:
            weights[x.numerator * (scale // x.denominator)] += weight // common
        return weights, scale

    def _moment(self, power: int) -> Fraction:
        weights, scale = self._scaled
        return Fraction(sum(x**power * w for x, w in weights.items()), sum(weights.values()) * scale**power)

    def mean(self) -> Fraction:
        """The expected value.

        >>> Distribution(range(1, 7)).mean()
        Fraction(7, 2)
        """
        return self._quotient(*self._moment(1).as_integer_ratio())

    def variance(self) -> Fraction:
        """The expected squared distance from the mean.

        >>> Distribution(range(1, 7)).variance()
        Fraction(35, 12)
        """
        return self._quotient(*(self._moment(2) - self._moment(1) ** 2).as_integer_ratio())

    def std(self) -> float:
        """The standard deviation: the root of the variance, as a float.

        >>> round(Distribution(range(1, 7)).std(), 4)
        1.7078
        """
        return sqrt(self.variance())

    def quantile(self, share: float | Fraction) -> Exact:
        """The smallest outcome for which `at_most` reaches this share, from 0 to 1.

        >>> Distribution(range(1, 11)).quantile(0.9)
        9
        """
        level = as_written(share)
        if level is None or not 0 <= level <= 1:
            raise InputError(_("A quantile needs a share from 0 to 1, not {given}.", given=quoted(share)))
        weights, scale = self._scaled
        numbers = sorted(weights)
        reached = list(accumulate(weights[x] for x in numbers))
        found = ratio(numbers[bisect_left(reached, level * reached[-1])], scale)
        return found if isinstance(found, int) else Quotient(found)

    def median(self) -> Exact:
        """The quantile of 1/2. As in scipy, it is the lower outcome where two share the middle.

        >>> Distribution(range(1, 7)).median()
        3
        """
        return self.quantile(Fraction(1, 2))

    def sum_of(self, n: int) -> "Distribution[Any]":
        """The sum of n independent outcomes. A few thousand ordinary dice are possible.

        >>> Distribution(range(1, 7)).sum_of(3)[10]
        Fraction(1, 8)
        """
        if not isinstance(n, Integral) or n < 0:
            raise InputError(_("{given} is no number of terms. Use a whole number from 0.", given=quoted(n)))
        weights, scale = self._scaled
        return self._derived(outcomes_over(summed(weights, int(n)), scale))

    def _with(self, other: object, operation: Callable[[int, int], int]) -> "Distribution[Any]":
        """The sum or product with a number or an independent distribution."""
        second = _operand(other)
        (left, left_scale), (right, right_scale) = self._scaled, second._scaled
        if operation is add:
            left = {x * right_scale: weight for x, weight in left.items()}
            right = {y * left_scale: weight for y, weight in right.items()}
        weights = outcomes_over(combined(left, right, operation), left_scale * right_scale)
        return (second if second._is_in_floats else self)._derived(weights)

    def __add__(self, other: object) -> "Distribution[Any]":
        return self._with(other, add)

    def __mul__(self, other: object) -> "Distribution[Any]":
        return self._with(other, mul)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Distribution[Any]":
        return self * -1

    def __abs__(self) -> "Distribution[Any]":
        weights, scale = self._scaled
        folded = {abs(x): weights.get(x, 0) + (weights.get(-x, 0) if x else 0) for x in weights}
        return self._derived(outcomes_over(folded, scale))

    def __sub__(self, other: object) -> "Distribution[Any]":
        return self + -_operand(other)

    def __rsub__(self, other: object) -> "Distribution[Any]":
        return -self + other

    def __truediv__(self, other: object) -> "Distribution[Any]":
        divisor = _operand(other).map(exact_number)
        if 0 in divisor:
            raise InputError(_("That would divide by 0."))
        return self * divisor.map(lambda number: 1 / Fraction(number))

    def __rtruediv__(self, other: object) -> "Distribution[Any]":
        return _operand(other) / self

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Number):
            self._compared(other)
        return super().__eq__(other)

    def _compared(self, _other: object) -> NoReturn:
        raise TypeError(
            _(
                "A distribution is not one number, so it cannot be compared. Ask for a chance, as in "
                "a.exactly(3), a.at_least(3) or (a - b).chance(lambda lead: lead > 0). The higher of two is "
                "a.joint(b).map(max)."
            )
        )

    __lt__ = __le__ = __gt__ = __ge__ = _compared

    def sample(self, size: int, seed: int | str | None = None) -> list[T]:
        """Up to ten million independent outcomes, drawn with exactly these chances. A seed repeats them.

        >>> len(Distribution(range(1, 7)).sample(100, seed=1))
        100
        """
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
        """A pandas DataFrame: each "outcome" with its "probability", a float, and its exact "fraction".

        Dice get a column for each face, and tuples the columns "outcome_0", "outcome_1" and so on.
        It needs pandas, which `wizardprob[pandas]` brings.

        >>> list(Distribution(range(1, 7)).to_frame())
        ['outcome', 'probability', 'fraction']
        """
        return libraries.chances_frame(self)

    def to_scipy(self) -> Any:
        """The same law as a discrete distribution of `scipy.stats`, in floats.

        >>> float(Distribution(range(1, 5)).to_scipy().cdf(3))
        0.75
        """
        weights, scale = self._scaled
        total = sum(weights.values())
        return libraries.scipy_law({ratio(x, scale): weight / total for x, weight in weights.items()})

    def figure(self, title: str | None = None, *, sample: Iterable[T] | None = None) -> libraries.Figure:
        """A plotly figure: bars or, for a joint law, a heat map. `title` says what the outcomes are.

        A `sample` is set beside the exact law. It is a list of outcomes, or a mapping to how often each came.

        >>> d6 = Distribution(range(1, 7))
        >>> [bars.name for bars in d6.figure(sample=d6.sample(60)).data]
        ['exact', 'sample of 60']
        """
        from wizardprob.exact.display.law_figures import law_figure

        seen = None if sample is None else Distribution(sample).map(self._key)._law
        return law_figure(self._law, title, seen)

    def __array__(self, dtype: object = None, copy: object = None) -> libraries.Array:
        """Without this, pandas and numpy would take the outcomes and drop their chances."""
        return libraries.chances_array(self)

    def _parts(self) -> list[Listing]:
        return listings(self._law)


def _operand(other: object) -> Distribution[Any]:
    if isinstance(other, Distribution):
        return other
    if (number := as_written(other)) is None:
        raise InputError(
            _(
                "A distribution calculates with numbers and distributions, not with {given}.",
                given=quoted(other),
            )
        )
    return Distribution({number: 1})


def mixture(parts: Sequence[Distribution[T]]) -> Distribution[T]:
    """The outcome of one of several equally likely distributions."""
    if len(parts) == 1:
        return parts[0]
    return Distribution(_mixed([(part, 1) for part in parts]), parts[0].labels)


def _mixed(parts: Sequence[tuple[Distribution[T], int]]) -> dict[T, int]:
    """The weights of the outcome of one of several distributions, each of which has a weight."""
    total = lcm(*(part._total for part, _share in parts))
    weights: dict[T, int] = defaultdict(int)
    for part, share in parts:
        scale = share * (total // part._total)
        for outcome, weight in part._weights.items():
            weights[outcome] += weight * scale
    return weights
