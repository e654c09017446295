"""What all charts share: scales, round marks, and text that stays text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from math import ceil, floor, log10
from typing import Any

from wizardprob.support.direction import in_order, without_controls
from wizardprob.support.figures import Number, decimal, percent

Series = Mapping[str, Mapping[Any, Number]]


@dataclass(frozen=True)
class AxisScale:
    """Maps the values from `low` to `high` on the places from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: Number) -> float:
        share = (float(value) - self.low) / ((self.high - self.low) or 1)
        return round(self.start + share * (self.end - self.start), 1)


def round_step(span: float, most: int) -> Fraction:
    """A round distance between marks, so that about `most` of them cover the span."""
    rough = (span or 1) / most
    power = Fraction(10) ** floor(log10(rough))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)


def text(words: str, x: float, y: float, attributes: str = "") -> str:
    """Words at a place."""
    return f'<text x="{x:g}" y="{y:g}" {attributes}>{escape(in_order(without_controls(words)))}</text>'


def chart_text(words: str) -> str:
    """A user's text, so that plotly shows it as it is."""
    return escape(words, quote=False).replace("$", "&#36;").replace("%", "&#37;")


def _digits(step: Fraction) -> int:
    return max(0, -floor(log10(step)))


def all_heights(series: Series) -> list[Number]:
    """The values of all series."""
    return [y for points in series.values() for y in points.values()]


def upright_marks(heights: Iterable[Number], is_percent: bool, most: int = 5) -> dict[Fraction, str]:
    """Round values and their labels, in rising order, that enclose zero and all heights."""
    values = [0.0, *map(float, heights)]
    step = round_step(max(values) - min(values), most)
    marks = [step * n for n in range(floor(min(values) / step), ceil(max(values) / step) + 1)]
    if is_percent:
        return {mark: percent(mark, _digits(100 * step)) for mark in marks}
    return {mark: decimal(mark, _digits(step)) for mark in marks}


def level_marks(scale: AxisScale, gap: float, most: int) -> dict[Fraction, str]:
    """Round values within a scale and their labels, for numbers that lie at least `gap` apart."""
    step = max(round_step(scale.high - scale.low, most), round_step(min(gap, 1), 1))
    marks = (step * n for n in range(ceil(scale.low / step), floor(scale.high / step) + 1))
    return {mark: decimal(mark, _digits(step)) for mark in marks}
