"""A panel's chart where plotly does not run: its bars or, if it has none, its lines and dots."""

import re
from collections.abc import Mapping, Sequence
from html import unescape
from typing import Any

from wizardprob.exact.display.still_axes import HEIGHT, LEFT, RIGHT, WIDTH, level_axis, upright_axis
from wizardprob.exact.display.stills import legend, trace_bars
from wizardprob.support import colours
from wizardprob.support.charts import AxisScale
from wizardprob.support.display import Drawing
from wizardprob.views.kit.charts import ACCENT, INK, MUTED, SECOND, Figure

_THEME = {
    ACCENT: colours.ACCENT,
    SECOND: colours.SECOND,
    "var(--wp-good)": colours.GOOD,
    "var(--wp-bad)": colours.BAD,
    MUTED: colours.MUTED,
    INK: "#23202b",
}
_LEGEND = 18  # its height

Trace = Mapping[str, Any]


def still_chart(figure: Figure, label: str) -> Drawing:
    """The drawing of what `chart` has sent to the browser."""
    traces = [trace for trace in figure["data"] if trace["x"]]
    bars = [trace for trace in traces if trace.get("type") == "bar"]
    x_axis, y_axis = (figure["layout"].get(axis, {}) for axis in ("xaxis", "yaxis"))
    title = unescape(x_axis.get("title", {}).get("text", ""))
    unit = 100 if "%" in y_axis.get("ticksuffix", "") else 1
    is_percent = unit == 100 or "%" in y_axis.get("tickformat", "") or not y_axis.get("visible", True)
    shown = [{**trace, "y": [y / unit for y in trace["y"]]} for trace in bars or traces]
    if bars:
        plot = trace_bars(shown, title, lambda n, bar: _colour(shown[n], n, bar), is_percent)
    else:
        plot = _lines(shown, title, is_percent) if shown else ""
    named = [
        (unescape(trace["name"]), _colour(trace, n)) for n, trace in enumerate(shown) if trace.get("name")
    ]
    shapes = f'{legend(named, left=8)}<g transform="translate(0 {_LEGEND})">{plot}</g>'
    return Drawing(shapes, (WIDTH, HEIGHT + _LEGEND), label)


def _colour(trace: Trace, number: int, point: int = 0) -> str:
    given = trace.get("line", {}).get("color") or trace.get("marker", {}).get("color", "")
    colour = given[point] if isinstance(given, list) else given
    return colour if re.fullmatch(r"#\w+", colour) else _THEME.get(colour, [*_THEME.values()][number % 6])


def _lines(traces: Sequence[Trace], title: str, is_percent: bool) -> str:
    xs = [x for trace in traces for x in trace["x"]]
    across = AxisScale(min(xs), max(xs), LEFT, RIGHT)
    heights = {str(number): dict(enumerate(trace["y"])) for number, trace in enumerate(traces)}
    up, drawing = upright_axis(heights, is_percent)
    for number, trace in enumerate(traces):
        points = [f"{across(x)} {up(y)}" for x, y in zip(trace["x"], trace["y"], strict=True)]
        is_line = "lines" in trace.get("mode", "lines")
        path = "M" + "L".join(points) if is_line else "".join(f"M{point}h0" for point in points)
        pen = f'stroke="{_colour(trace, number)}" stroke-width="{2 if is_line else 7}" stroke-linecap="round"'
        drawing += f'<path d="{path}" fill="none" {pen}/>'
    return drawing + level_axis(across, title, gap=1 if max(xs) > 1 else 0.1)
