"""What charts share: their size, a legend, the two axes, and the places of bars."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import gcd
from textwrap import wrap
from typing import Any

from markupsafe import Markup

from wizardprob.support.charts import AxisScale, level_marks
from wizardprob.support.colours import GRID, INK, SOFT_INK
from wizardprob.views.drawings.illustration import PHONE_WIDTH, words
from wizardprob.views.kit.chart_words import outcome_name
from wizardprob.views.kit.markup import h, join

STYLE = "wp-plot"
LEFT, RIGHT = 4, PHONE_WIDTH - 8
LINE, LETTER = 17, 7.4  # the height of a line of text, and about the width of a letter
MOST_NAMED = 12  # bars that each have their name below them
_KEY = 24  # the width of a legend's sample


def legend(samples: Iterable[tuple[str, Mapping[str, object]]], top: float = 0) -> tuple[Markup, float]:
    """Each name after a sample with its attributes, in as many lines as they need; and where they end.

    A sample that has a fill is a box, and any other a line.
    """
    shapes, x, y = [], PHONE_WIDTH, top
    for name, pen in samples:
        width = round(_KEY + 5 + LETTER * len(name))
        if x + width > PHONE_WIDTH:
            x, y = LEFT, y + LINE
        if "fill" in pen:
            shapes.append(h("rect", x=x, y=y - 14, width=_KEY, height=11, **pen))
        else:
            shapes.append(h("path", d=f"M{x} {y - 8:g}H{x + _KEY}", **pen))
        shapes.append(words(name, x + _KEY + 5, y - 4, text_anchor="start"))
        x += width + 10
    return join(shapes), y


def upright(marks: Mapping[Fraction, str], top: float, bottom: float) -> tuple[AxisScale, float, Markup]:
    """The scale that spans the marks, where the chart begins beside their labels, and their lines."""
    scale = AxisScale(float(min(marks)), float(max(marks)), bottom, top)
    left = round(LEFT + 8 + LETTER * max(map(len, marks.values())))
    grid = "".join(f"M{left} {scale(mark):g}H{RIGHT}" for mark in marks if mark)
    labels = [words(label, left - 5, scale(mark) + 4) for mark, label in marks.items()]
    return (
        scale,
        left,
        join(grid and h("path", d=grid, stroke=GRID), h("g", labels, text_anchor="end", fill=SOFT_INK)),
    )


def ground(left: float, y: float) -> Markup:
    """The line on which the bars stand."""
    return h("path", d=f"M{left:g} {y:g}H{RIGHT}", stroke=INK)


def numbered(scale: AxisScale, gap: float, y: float) -> Markup:
    """Round numbers below a chart, as many as have room."""
    longest = len(outcome_name(round(max(abs(scale.low), abs(scale.high))))) + (scale.low < 0)
    marks = level_marks(scale, gap, int((scale.end - scale.start) / (LETTER * (longest + 2))))
    marks = {at: label for at, label in marks.items() if _is_whole(label, scale(at))}
    ticks = "".join(f"M{scale(mark):g} {y:g}V{y + 4:g}" for mark in marks)
    labels = [words(label, scale(mark), y + LINE) for mark, label in marks.items()]
    return join(ticks and h("path", d=ticks, stroke=INK), labels)


def _is_whole(number: str, middle: float) -> bool:
    """Whether a number ends before the picture's right edge."""
    return middle + LETTER * sum(map(str.isdigit, number)) / 2 <= PHONE_WIDTH


def titled(title: str, top: float) -> tuple[Markup, float]:
    """The title of the level axis, and where the picture ends below it."""
    lines = wrap(title, int(PHONE_WIDTH / LETTER))
    shapes = [words(line, PHONE_WIDTH / 2, top + LINE * n, fill=SOFT_INK) for n, line in enumerate(lines, 1)]
    return join(shapes), top + LINE * len(lines) + 6


@dataclass(frozen=True)
class Columns:
    """Where the bar of each outcome stands, and how wide its slot is. Few have names, and many a scale."""

    middles: Mapping[Any, float]
    width: float
    scale: AxisScale | None = None
    gap: float = 1

    @classmethod
    def over(cls, outcomes: Sequence[Any], left: float, span: Sequence[float] = ()) -> "Columns":
        """The columns from `left` on. With a `span`, they are on a scale that includes it."""
        if len(outcomes) > 1 and all(isinstance(x, int) for x in outcomes):  # They keep their distances.
            step = 1 if span else gcd(*(x - outcomes[0] for x in outcomes))
            evenly = range(min(outcomes), max(outcomes) + 1, step)
            outcomes, span = (evenly, span) if len(evenly) <= MOST_NAMED else (outcomes, span or outcomes)
        if len(outcomes) <= MOST_NAMED and not span:
            width = (RIGHT - left) / len(outcomes)
            return cls({x: left + width * (n + 0.5) for n, x in enumerate(outcomes)}, width)
        gap = float(min((b - a for a, b in pairwise(sorted(outcomes))), default=1))
        low, high = float(min(*outcomes, *span)) - gap / 2, float(max(*outcomes, *span)) + gap / 2
        scale = AxisScale(low, high, left, RIGHT)
        return cls({x: scale(x) for x in sorted(outcomes)}, gap * (RIGHT - left) / (high - low), scale, gap)

    def axis(self, title: str, y: float, names: Sequence[str] = ()) -> tuple[Markup, float]:
        """All that stands below the bars, and where the picture ends."""
        if self.scale:
            marks, depth = numbered(self.scale, self.gap, y), 1
        else:
            letters = max(4, int(self.width / LETTER))
            labels = [
                wrap(name, letters, break_long_words=False)
                for name in names or map(outcome_name, self.middles)
            ]
            depth = max(map(len, labels))
            marks = join(
                words(line, x, y + LINE * n)
                for x, lines in zip(self.middles.values(), labels, strict=True)
                for n, line in enumerate(lines, 1)
            )
        heading, end = titled(title, y + LINE * depth)
        return join(marks, heading), end

    def outline(self, tops: Mapping[Any, float], base: float, share: float = 0.8, shift: float = 0) -> str:
        """A path round bars that fill a `share` of their slots. Neighbours too narrow to part are joined."""
        if self.width >= 5 or shift:
            half = share * self.width / 2
            places = ((self.middles[x] + shift, top) for x, top in tops.items() if top != base)
            return "".join(f"M{x - half:.1f} {base:g}V{top:g}H{x + half:.1f}V{base:g}Z" for x, top in places)
        return self.silhouette(tops, base)

    def silhouette(self, tops: Mapping[Any, float], base: float) -> str:
        """A path round bars with no room between neighbours."""
        runs: list[list[tuple[float, float]]] = []  # the middle and the top of each bar
        for x, top in sorted((self.middles[x], top) for x, top in tops.items()):
            if not runs or x - runs[-1][-1][0] > 1.5 * self.width + 0.1:
                runs.append([])
            runs[-1].append((x, top))
        return "".join(self._staircase(run, base) for run in runs)

    def _staircase(self, run: Sequence[tuple[float, float]], base: float) -> str:
        half = max(self.width / 2, 0.3)
        steps: dict[str, float] = {}  # Of bars that end at the same place, the highest is drawn.
        for x, top in run:
            end = f"{x + half:.1f}"
            steps[end] = min(top, steps.get(end, top))
        stairs = "".join(f"V{top:g}H{end}" for end, top in steps.items())
        return f"M{run[0][0] - half:.1f} {base:g}{stairs}V{base:g}Z"
