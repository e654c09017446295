"""The axes and bars of the still pictures of plotly's figures, as SVG."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil
from typing import Any

from wizardprob.support.charts import AxisScale, Series, all_heights, level_marks, text, upright_marks

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 520, 190, 52, 505, 10, 152
LETTER = 6.2  # about the width of one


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
