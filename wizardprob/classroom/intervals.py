"""The confidence interval for a chance as schools teach it, and how often it contains the truth."""

from fractions import Fraction
from functools import lru_cache
from math import sqrt
from random import Random
from statistics import NormalDist

from wizardprob.classroom.data.significance import exactly
from wizardprob.classroom.lessons.pictures import Intervals
from wizardprob.faces import FACES
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _

LEVELS, SIZES = (80, 90, 95, 99), (150, 600, 2400)  # to explore: in per cent, and in dice
_SAMPLES, _TOP = 100, 0.35


def interval(count: int, n: int, level: Fraction) -> tuple[float, float]:
    """h ± z · √(h · (1 − h) / n), with the two decimals of z that a schoolbook has.

    >>> [round(limit, 3) for limit in interval(150, 600, Fraction(95, 100))]
    [0.215, 0.285]
    """
    share, z = count / n, round(NormalDist().inv_cdf(float(1 + level) / 2), 2)
    reach = z * sqrt(share * (1 - share) / n)
    return share - reach, share + reach


def covers(count: int, n: int, level: Fraction, p: Fraction) -> bool:
    """Whether the interval from so many successes contains p."""
    low, high = interval(count, n, level)
    return low <= float(p) <= high


@lru_cache(maxsize=32)
def coverage(n: int, level: Fraction, p: Fraction) -> float:
    """The chance that a sample's interval contains p. The formula is approximate, so it is not the level."""
    return sum(chance for count, chance in enumerate(_chances(n, p)) if covers(count, n, level, p))


def sampled_intervals(
    luck: Random, p: Fraction, *, n: int, level: Fraction, samples: int, caption: str, top: float = 0
) -> Intervals:
    """The intervals from so many samples of n trials each."""
    counts = luck.choices(range(n + 1), _chances(n, p), k=samples)
    return Intervals([interval(count, n, level) for count in counts], p, caption, top)


def blue_intervals(luck: Random, n: int, level: int) -> Intervals:
    """Samples of n fair dice, at a level in per cent. All share an axis, so that widths can be compared."""
    p, confidence = Fraction(1, len(FACES)), Fraction(level, 100)
    caption = _(
        "Each line is the {level} interval for blue from {n} simulated fair dice. In the long run, {share} "
        "of such intervals contain p.",
        level=percent(confidence, 0),
        n=decimal(n, 0),
        share=percent(coverage(n, confidence, p)),
    )
    return sampled_intervals(luck, p, n=n, level=confidence, samples=_SAMPLES, caption=caption, top=_TOP)


@lru_cache(maxsize=8)
def _chances(n: int, p: Fraction) -> list[float]:
    return [exactly(count, n, float(p)) for count in range(n + 1)]
