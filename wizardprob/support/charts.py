"""The scales of charts, and SVG shapes for the still pictures of plotly's figures."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from itertools import pairwise
from math import ceil, floor, log10
from typing import Any

from wizardprob.support.direction import in_order, without_controls
from wizardprob.support.figures import Number, decimal, percent

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 520, 190, 52, 505, 10, 152
LETTER = 6.2  # about the width of one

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


def upright_axis(series: Series, is_percent: bool) -> tuple[AxisScale, str]:
    """The scale for the values of all series, and its lines and marks."""
    marks = upright_marks(all_heights(series), is_percent)
    scale = AxisScale(float(min(marks)), float(max(marks)), BOTTOM, TOP)
    drawing = ""
    for mark, label in marks.items():
        drawing += f'<path d="M{LEFT} {scale(mark)}H{RIGHT}" stroke="{"#ccc" if mark else "#000"}"></path>'
        drawing += text(label, LEFT - 5, scale(mark) + 4, 'text-anchor="end"')
    return scale, drawing


def level_axis(scale: AxisScale, title: str, gap: float = 1, names: Sequence[str] = ()) -> str:
    """Marks for numbers that lie at least `gap` apart or, given their `names`, for 0, 1, 2 and so on."""
    if names:
        crowding = len(names) * LETTER * (1 + max(map(len, names))) / (RIGHT - LEFT)
        lines = min(ceil(crowding), 2 if title else 3)
        places = range(0, len(names), ceil(crowding / lines))
        marks = [text(names[x], scale(x), BOTTOM + 12 + 11 * (i % lines)) for i, x in enumerate(places)]
    else:
        marks = [text(label, scale(x), BOTTOM + 14) for x, label in level_marks(scale, gap, 12).items()]
    return "".join(marks) + text(title, (LEFT + RIGHT) / 2, HEIGHT - 6)


def bars(
    series: Series, axis: str, fill: Callable[[int, Any], str], is_percent: bool, names: Sequence[str] = ()
) -> str:
    """The series' bars side by side, with both axes. `fill` is given a series' number and an outcome."""
    outcomes = sorted({x for points in series.values() for x in points})
    gap = min((b - a for a, b in pairwise(outcomes)), default=1)
    across = AxisScale(outcomes[0] - gap / 2, outcomes[-1] + gap / 2, LEFT, RIGHT)
    up, drawing = upright_axis(series, is_percent)
    width = max(0.8 * gap * (RIGHT - LEFT) / (across.high - across.low or gap) / len(series), 0.5)
    for place, points in enumerate(series.values()):
        outlines: dict[str, dict[str, None]] = {}  # Bars that would look the same are drawn once.
        for x, y in points.items():
            left = across(x) + (place - len(series) / 2) * width
            bar = f"M{left:.1f} {up(0)}V{up(y)}h{width:.1f}V{up(0)}z"
            outlines.setdefault(fill(place, x), {})[bar] = None
        for shade, outline in outlines.items():
            edge = 0.4 if width > 2 else 0
            drawing += (
                f'<path d="{"".join(outline)}" fill="{shade}" stroke="#000" stroke-width="{edge}"></path>'
            )
    return drawing + level_axis(across, axis, gap, names)
