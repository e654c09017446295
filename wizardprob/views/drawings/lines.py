"""Shares or means against the number of trials. `web/piles.js` lets a line grow."""

from itertools import cycle

from wizardprob.classroom.lessons.pictures import Lines
from wizardprob.support.charts import AxisScale, all_heights, upright_marks
from wizardprob.support.colours import ACCENT, BAD, GOOD, INK, SECOND, SOFT_INK
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _, ngettext
from wizardprob.views.drawings.axes import LEFT, LINE, RIGHT, STYLE, ground, legend, numbered, titled, upright
from wizardprob.views.drawings.illustration import PHONE_WIDTH, Illustration, words
from wizardprob.views.kit.chart_words import Written, named
from wizardprob.views.kit.markup import h, join

_HEIGHT = 150
_PENS = (
    (ACCENT, None),
    (GOOD, "7 3"),
    (BAD, "2 2"),
    (INK, "7 3 2 3"),
    (SECOND, "12 4"),
    (SOFT_INK, "1 4"),
)
_ROWS_AT = [factor * 10**power for power in range(5) for factor in (1, 2, 5)]  # trials


def draw_lines(lines: Lines) -> Illustration:
    """A line for each series, with a dot where it ends."""
    pens = {
        name: {"stroke": colour, "stroke_width": 2, "stroke_dasharray": dashes}
        for name, (colour, dashes) in zip(lines.series, cycle(_PENS))
    }
    keys, top = legend(((name, pen) for name, pen in pens.items() if name), LINE)
    base, heights = top + 12 + _HEIGHT, [*all_heights(lines.series), lines.level or 0]
    marks = upright_marks(heights if any(heights) else [1], lines.shares)
    up, left, grid = upright(marks, top + 12, base)
    across = AxisScale(0, max(10, *map(max, lines.series.values())), left, RIGHT - 10)
    shapes = [words(lines.axis, LEFT, LINE - 4, text_anchor="start", fill=SOFT_INK), keys, grid]
    shapes.append(ground(left, up(0)))
    if lines.level is not None:
        d = f"M{left} {up(lines.level):g}H{RIGHT}"
        shapes.append(h("path", d=d, stroke=SECOND, stroke_width=2, stroke_dasharray="2 3"))
    for name, values in lines.series.items():
        points, last = " ".join(f"{across(x):g},{up(y):g}" for x, y in values.items()), max(values)
        line = h("polyline", points=points, fill="none", data_series=name, data_origin=left, **pens[name])
        dot = h("circle", cx=across(last), cy=up(values[last]), r=3.5, fill=pens[name]["stroke"])
        shapes += [line, dot]
    title, end = titled(_("trials"), base + LINE)
    written = percent if lines.shares else decimal
    drawing = join(shapes, numbered(across, 1, base), title)
    return Illustration(
        drawing, (PHONE_WIDTH, end), _sentence(lines, written), _rows(lines, written), style=STYLE
    )


def _sentence(lines: Lines, written: Written) -> str:
    sentences = []
    for name, values in lines.series.items():
        last = max(values)
        ending = ngettext(
            "After {n} trial, the line is at {value}.",
            "After {n} trials, the line is at {value}.",
            last,
            n=decimal(last, 0),
            value=written(values[last]),
        )
        sentences.append(named(name or lines.axis, ending))
    if lines.level is not None:
        sentences.append(_("The level dotted line is at {value}.", value=written(lines.level)))
    return " ".join(sentences)


def _rows(lines: Lines, written: Written) -> list[list[object]]:
    """The values after round numbers of trials, and at each line's end."""
    series = lines.series.values()
    shown = {n for values in series for n in (*_ROWS_AT, max(values)) if n in values}
    rows: list[list[object]] = [[_("trials"), *(name or lines.axis for name in lines.series)]]
    for n in sorted(shown):
        rows.append([decimal(n, 0), *(written(values[n]) if n in values else "" for values in series)])
    return rows
