"""A lesson's pictures for paper, where no script draws the charts. They can be read in black and white."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import cycle
from math import ceil, floor, log10

from markupsafe import Markup

from wizardprob.classroom.lessons.pictures import Bars, BarsCompared, Figures, Lines, Picture
from wizardprob.support.figures import Number, decimal, percent
from wizardprob.support.language import _
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson.pictures import drawn

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 520, 190, 52, 505, 10, 152
FILLS = ("#333", "#bbb", "#fff", "#777")
DASHES = ("none", "7 3", "2 2", "7 3 2 3", "12 4", "1 5")

Series = Mapping[str, Mapping[int, Number]]


def printed(picture: Picture) -> Markup:
    """A picture as HTML that needs no script."""
    match picture:
        case Bars():
            marked = {x: y for x, y in picture.chances.items() if x in picture.marked}
            chart = _bars({"": picture.chances}, picture.axis, is_percent=True, dark=marked)
            return h("figure", chart, h("figcaption", picture.caption))
        case BarsCompared():
            chart = _bars(picture.series, picture.axis, is_percent=picture.chances)
            return h("figure", chart, h("figcaption", picture.caption))
        case Lines():
            return h("figure", _lines(picture), h("figcaption", picture.axis))
        case Figures():
            return join(h("p", f"{label}: ", h("b", text)) for label, text in picture.by_label.items())
    return drawn(picture)


@dataclass(frozen=True)
class Scale:
    """Maps the values from `low` to `high` on the places from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: Number) -> float:
        share = (float(value) - self.low) / ((self.high - self.low) or 1)
        return round(self.start + share * (self.end - self.start), 1)


def _step(span: float, most: int) -> Fraction:
    """A round distance between marks, so that about `most` of them cover the span."""
    rough = (span or 1) / most
    power = Fraction(10) ** floor(log10(rough))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)


def _upright_axis(series: Series, is_percent: bool) -> tuple[Scale, list[Markup]]:
    values = [0.0, *(float(y) for points in series.values() for y in points.values())]
    step = _step(max(values) - min(values), 5)
    marks = [step * n for n in range(floor(min(values) / step), ceil(max(values) / step) + 1)]
    scale = Scale(float(marks[0]), float(marks[-1]), BOTTOM, TOP)
    digits = max(0, -floor(log10(step * 100 if is_percent else step)))
    drawing = []
    for mark in marks:
        label = percent(mark, digits) if is_percent else decimal(mark, digits)
        drawing.append(h("path", d=f"M{LEFT} {scale(mark)}H{RIGHT}", stroke="#ccc" if mark else "#000"))
        drawing.append(h("text", label, x=LEFT - 5, y=scale(mark) + 4, text_anchor="end"))
    return scale, drawing


def _level_axis(scale: Scale, title: str) -> list[Markup]:
    step = max(1, int(_step(scale.high - scale.low, 12)))
    marks = range(ceil(scale.low / step) * step, floor(scale.high) + 1, step)
    labels = [h("text", decimal(mark, 0), x=scale(mark), y=BOTTOM + 14) for mark in marks]
    return [*labels, h("text", title, x=(LEFT + RIGHT) / 2, y=HEIGHT - 6)]


def _bars(series: Series, axis: str, *, is_percent: bool, dark: Mapping[int, Number] | None = None) -> Markup:
    """If any outcomes are `dark`, the others are light."""
    outcomes = [x for points in series.values() for x in points]
    across = Scale(min(outcomes) - 0.5, max(outcomes) + 0.5, LEFT, RIGHT)
    up, drawing = _upright_axis(series, is_percent)
    width = 0.8 * (RIGHT - LEFT) / (across.high - across.low) / len(series)
    for place, (points, fill) in enumerate(zip(series.values(), cycle(FILLS))):
        for x, y in points.items():
            left = across(x) + (place - len(series) / 2) * width
            outline = f"M{left:.1f} {up(0)}V{up(y)}h{width:.1f}V{up(0)}z"
            shade = FILLS[1] if dark and x not in dark else fill
            drawing.append(h("path", d=outline, fill=shade, stroke="#000", stroke_width=0.4))
    keys = [h("path", d="M1 1h22v8H1z", fill=fill, stroke="#000") for fill in FILLS]
    return _chart([*drawing, *_level_axis(across, axis)], axis, list(series), keys)


def _lines(lines: Lines) -> Markup:
    across = Scale(0, max(x for points in lines.series.values() for x in points), LEFT, RIGHT)
    up, drawing = _upright_axis(lines.series, lines.shares)
    for points, dashes in zip(lines.series.values(), cycle(DASHES)):
        corners = " ".join(f"{across(x)},{up(y)}" for x, y in points.items())
        drawing.append(h("polyline", points=corners, fill="none", stroke="#000", stroke_dasharray=dashes))
    if lines.level is not None:
        drawing.append(
            h("path", d=f"M{LEFT} {up(lines.level)}H{RIGHT}", stroke="#777", stroke_dasharray="2 3")
        )
    keys = [h("path", d="M0 5h24", stroke="#000", stroke_dasharray=dashes) for dashes in DASHES]
    return _chart([*drawing, *_level_axis(across, _("trials"))], lines.axis, list(lines.series), keys)


def _chart(drawing: Sequence[Markup], label: str, names: Sequence[str], keys: Sequence[Markup]) -> Markup:
    box = f"0 0 {WIDTH} {HEIGHT}"
    chart = h(
        "svg.chart", drawing, viewBox=box, role="img", aria_label=label, font_size=11, text_anchor="middle"
    )
    legend = [
        h("span.option", h("svg", key, width=24, height=10), " ", name)
        for name, key in zip(names, cycle(keys))
    ]
    return join(chart, h("p.wp-small", legend) if len(names) > 1 else None)
