"""A lesson's pictures for paper, where no script draws the charts. They can be read in black and white."""

from collections.abc import Mapping, Sequence
from itertools import cycle

from markupsafe import Markup

from wizardprob.classroom.lessons.pictures import Bars, BarsCompared, Figures, Lines, Picture
from wizardprob.support.charts import (
    HEIGHT,
    LEFT,
    RIGHT,
    WIDTH,
    AxisScale,
    Series,
    bars,
    level_axis,
    upright_axis,
)
from wizardprob.support.figures import Number
from wizardprob.support.language import _
from wizardprob.views.drawings import illustration_of
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson.pictures import drawn

FILLS = ("#333", "#bbb", "#fff", "#777")
DASHES = ("none", "7 3", "2 2", "7 3 2 3", "12 4", "1 5")


def printed(picture: Picture) -> Markup:
    """A picture as HTML that needs no script."""
    if illustration := illustration_of(picture):
        return illustration.on_paper()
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


def _bars(series: Series, axis: str, *, is_percent: bool, dark: Mapping[int, Number] | None = None) -> Markup:
    """If any outcomes are `dark`, the others are light."""

    def fill(place: int, outcome: int) -> str:
        return FILLS[1] if dark and outcome not in dark else FILLS[place % len(FILLS)]

    keys = [h("path", d="M1 1h22v8H1z", fill=fill, stroke="#000") for fill in FILLS]
    return _chart([Markup(bars(series, axis, fill, is_percent))], axis, list(series), keys)


def _lines(lines: Lines) -> Markup:
    across = AxisScale(0, max(x for points in lines.series.values() for x in points), LEFT, RIGHT)
    up, axis = upright_axis(lines.series, lines.shares)
    drawing = [Markup(axis)]
    for points, dashes in zip(lines.series.values(), cycle(DASHES)):
        corners = " ".join(f"{across(x)},{up(y)}" for x, y in points.items())
        drawing.append(h("polyline", points=corners, fill="none", stroke="#000", stroke_dasharray=dashes))
    if lines.level is not None:
        drawing.append(
            h("path", d=f"M{LEFT} {up(lines.level)}H{RIGHT}", stroke="#777", stroke_dasharray="2 3")
        )
    keys = [h("path", d="M0 5h24", stroke="#000", stroke_dasharray=dashes) for dashes in DASHES]
    return _chart([*drawing, Markup(level_axis(across, _("trials")))], lines.axis, list(lines.series), keys)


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
