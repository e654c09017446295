"""What the lessons on tests and on large samples share: a binomial count, simulated, summed and drawn."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import comb
from random import Random

from wizardprob.classroom.data.significance import at_most, exactly
from wizardprob.classroom.hypothesis import visible_chances
from wizardprob.classroom.lessons.pictures import Bars
from wizardprob.classroom.marking import Variant
from wizardprob.classroom.marking.base import VARIANTS
from wizardprob.faces import FACES
from wizardprob.support.figures import decimal

ONE_FACE = Fraction(1, len(FACES))


def successes(luck: Random, n: int, p: Fraction = ONE_FACE) -> int:
    """The number of successes in n trials, played one by one."""
    limit = float(p)
    return sum([luck.random() < limit for _trial in range(n)])


def chance_of(counts: Iterable[int], n: int, p: Fraction = ONE_FACE) -> Fraction:
    """The exact chance that the number of successes is one of these."""
    hit, miss = p.numerator, p.denominator - p.numerator
    return Fraction(sum(comb(n, k) * hit**k * miss ** (n - k) for k in counts), p.denominator**n)


def chances_of_counts(n: int) -> dict[int, float]:
    """The chance of each number of successes with one face."""
    return {count: exactly(count, n, float(ONE_FACE)) for count in range(n + 1)}


def marked_bars(n: int, p: Fraction, is_marked: Callable[[int], bool], axis: str, caption: str) -> Bars:
    """The binomial distribution, in which some counts stand out."""
    chances = visible_chances(n, float(p))
    return Bars(chances, axis, caption, list(filter(is_marked, chances)))


def as_working(chance: float) -> str:
    """A chance as a calculator shows it, for a sum too long to write down."""
    return f"{chance:.5f}"


def cumulative(counts: range, n: int, p: float) -> str:
    """A few lines of a table of cumulative chances, as running text."""
    return "; ".join(f"P(X ≤ {k}) ≈ {decimal(at_most(k, n, p), 4)}" for k in counts)


def rotated(v: Variant, options: Sequence[str]) -> list[str]:
    """The options of a choice, so that the right one has another letter in the next variant."""
    first = (v.number + 1) % VARIANTS % len(options)
    return [*options[first:], *options[:first]]
