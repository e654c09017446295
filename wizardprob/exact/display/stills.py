"""Our plotly figures as still pictures, for where plotly does not draw: exports, code hosts, JupyterLite."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from html import unescape
from math import ceil
from typing import Any

from wizardprob.exact.display import still_axes
from wizardprob.exact.display.still_axes import HEIGHT, LEFT, LETTER, RIGHT, WIDTH
from wizardprob.support.charts import text
from wizardprob.support.display import Drawing, Picture
from wizardprob.support.figures import percent

Spec = Mapping[str, Any]
COLOURS = ("#6b4fc4", "#f0a030")
DARKEST = "#9d84e6"  # of a heat map: black reads on it
_CELL, _LONGEST_NAME = 20, 24


def still(traces: Sequence[Spec], layout: Spec) -> Picture:
    """The picture of bars or of heat maps."""
    if traces[0]["type"] == "bar":
        return Picture(_bars(traces, layout))
    most = max(share for trace in traces for row in trace["z"] for share in row)
    return Picture(*(_heat_map(trace, layout, most) for trace in traces))


def _title(layout: Spec, axis: str) -> str:
    return unescape(layout.get(axis, {}).get("title", {}).get("text", ""))


def _names(marks: Sequence[str]) -> list[str]:
    names = map(unescape, marks)
    return [name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…" for name in names]


def trace_bars(traces: Sequence[Spec], title: str, fill: Callable[[int, int], str], is_percent: bool) -> str:
    """Plotly's traces as bars with both axes. `fill` is given the numbers of a trace and of its bar."""
    names = _names([x for x in traces[0]["x"] if isinstance(x, str)])
    places = [range(len(names)) if names else trace["x"] for trace in traces]
    series = {str(n): dict(zip(places[n], trace["y"], strict=True)) for n, trace in enumerate(traces)}
    numbers = [{x: number for number, x in enumerate(each)} for each in places]
    return still_axes.bars(series, title, lambda n, x: fill(n, numbers[n][x]), is_percent, names)


def legend(entries: Iterable[tuple[str, str]], left: float) -> str:
    """Names in a row, each after a square of its colour."""
    shapes = ""
    for name, colour in entries:
        shapes += f'<path d="M{left:g} 5h10v10h-10z" fill="{colour}"/>'
        shapes += text(name, left + 14, 14, 'text-anchor="start"')
        left += 24 + LETTER * len(name)
    return shapes


def _bars(traces: Sequence[Spec], layout: Spec) -> Drawing:
    up, across = _title(layout, "yaxis"), _title(layout, "xaxis")
    bars = trace_bars(traces, across, lambda trace, _bar: COLOURS[trace], "tickformat" in layout["yaxis"])
    shapes = text(up, 6, 14, 'text-anchor="start"') + f'<g transform="translate(0 16)">{bars}</g>'
    if len(traces) > 1:
        shapes += legend(zip((trace["name"] for trace in traces), COLOURS, strict=True), RIGHT - 220)
    return Drawing(shapes, (WIDTH, HEIGHT + 16), f"{up}: {across}")


def _heat_map(trace: Spec, layout: Spec, most: float) -> Drawing:
    across, down = (_title(layout, axis + trace[axis][1:]) for axis in ("xaxis", "yaxis"))
    columns, rows = _names(trace["x"]), _names(trace["y"])
    left, top = max(LEFT, 12 + LETTER * max(map(len, rows))), 26
    width, height = min((RIGHT - left) / len(columns), 70), min(_CELL, 1200 / len(rows))
    shapes, bottom = [text(down, 6, 16, 'text-anchor="start"')], top + height * len(rows)
    for i, shares in enumerate(trace["z"]):
        for j, share in enumerate(shares):
            x, y = left + j * width, top + i * height
            if opacity := round(share / most, 2):
                outline = f"M{x:.1f} {y:.1f}h{width:.1f}v{height:.1f}h{-width:.1f}z"
                shapes.append(f'<path d="{outline}" fill="{DARKEST}" opacity="{opacity}"/>')
            if share and width >= 7 * LETTER and height == _CELL:
                shapes.append(text(trace["text"][i][j], x + width / 2, y + 14))
    for i in range(0, len(rows), ceil(14 / height)):
        shapes.append(text(rows[i], left - 6, top + (i + 0.5) * height + 4, 'text-anchor="end"'))
    for j in range(0, len(columns), ceil(LETTER * (1 + max(map(len, columns))) / width)):
        shapes.append(text(columns[j], left + (j + 0.5) * width, bottom + 14))
    right = left + width * len(columns)
    shapes.append(f'<path d="M{left:g} {top}H{right:g}V{bottom:g}H{left:g}z" fill="none" stroke="#999"/>')
    shapes.append(text(across, (left + right) / 2, bottom + 32))
    shapes.append(legend([(percent(most), DARKEST)], RIGHT - 50))
    return Drawing("".join(shapes), (WIDTH, bottom + 40), f"{down} × {across}")
