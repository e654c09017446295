"""Bar charts: one law with some bars marked, or several series side by side."""

from itertools import cycle

from markupsafe import Markup

from wizardprob.classroom.lessons.pictures import Bars, BarsCompared
from wizardprob.support.charts import AxisScale, all_heights, upright_marks
from wizardprob.support.colours import ACCENT, GOOD, INK, MUTED, SECOND
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _
from wizardprob.views.drawings.axes import LEFT, STYLE, Columns, ground, legend, upright
from wizardprob.views.drawings.illustration import PHONE_WIDTH, Illustration, words
from wizardprob.views.kit.chart_words import chance_rows, highest_bar, highest_bars
from wizardprob.views.kit.markup import h, join

MOST_LABELLED = 9  # bars that have their figure on top, in place of an axis
_HEIGHT, _LOW_HEIGHT = 140, 90
_SHADES = ((ACCENT, 1), (SECOND, 0.55), (GOOD, 0.8), (MUTED, 0.5))  # They differ in black and white too.
_UNSEEN = 0.001  # the chance that the bars of a law may leave out


def draw_bars(bars: Bars) -> Illustration:
    """The chances, with the marked ones dark."""
    chances, span = bars.chances, [*bars.span, *bars.limits, *bars.curve]
    top = 10
    base = top + (_LOW_HEIGHT if bars.span else _HEIGHT)
    is_labelled = len(chances) <= MOST_LABELLED and not span
    if is_labelled:
        up, left, grid = AxisScale(0, float(max(chances.values())), base, top + 10), float(LEFT), Markup()
    else:
        marks = upright_marks([*chances.values(), *bars.curve.values()], is_percent=True, most=4)
        up, left, grid = upright(marks, top, base)
    columns = Columns.over(list(chances), left, span)
    shapes = [grid]
    for is_dark, fill in ((False, MUTED), (True, ACCENT)):
        tops = {x: up(y) for x, y in chances.items() if (bars.marked is None or x in bars.marked) == is_dark}
        if outline := columns.outline(tops, base):
            shapes.append(h("path", d=outline, fill=fill))
    if is_labelled:
        shown = ((x, y) for x, y in chances.items() if y >= 0.01)
        shapes += [words(percent(y, 0), columns.middles[x], up(y) - 5) for x, y in shown]
    if across := columns.scale:
        if points := " ".join(f"{across(x):g},{up(y):g}" for x, y in bars.curve.items()):
            shapes.append(h("polyline", points=points, fill="none", stroke=SECOND, stroke_width=2))
        if limits := "".join(f"M{across(x):g} {top}V{base}" for x in bars.limits):
            shapes.append(h("path", d=limits, stroke=INK, stroke_dasharray="4 3"))
    axis, end = columns.axis(bars.axis, base)
    sentence = f"{highest_bar(chances)} {_marked_sum(bars)}".strip()
    rows = chance_rows(bars.axis, {"": chances})
    drawing = join(shapes, ground(left, base), axis)
    return Illustration(drawing, (PHONE_WIDTH, end), sentence, rows, bars.caption, STYLE)


def _marked_sum(bars: Bars) -> str:
    """Only the chances of one law may be added. Near 0 and 1, what it leaves out would show."""
    chances = [chance for outcome, chance in bars.chances.items() if outcome in (bars.marked or ())]
    if len(chances) == 1:
        return _("The marked bar has {chance}.", chance=percent(chances[0]))
    marked, whole = sum(chances), sum(bars.chances.values())
    if abs(float(whole) - 1) > _UNSEEN or not 10 * _UNSEEN < float(marked) < 1 - 10 * _UNSEEN:
        return ""
    if whole == 1:
        return _("The marked bars make up {chance}.", chance=percent(marked))
    return _("The marked bars make up about {chance}.", chance=percent(marked, 0))


def draw_bars_compared(bars: BarsCompared) -> Illustration:
    """For each outcome, a bar of each series."""
    shades = dict(zip(bars.series, cycle(_SHADES)))
    keys, top = legend(
        (name, {"fill": colour, "fill_opacity": opacity})
        for name, (colour, opacity) in shades.items()
        if name
    )
    base = top + 12 + _HEIGHT
    up, left, grid = upright(upright_marks(all_heights(bars.series), bars.chances), top + 12, base)
    outcomes = sorted({x for heights in bars.series.values() for x in heights})
    columns, share = Columns.over(outcomes, left), 0.8 / len(bars.series)
    shapes = [keys, grid]
    for place, (name, heights) in enumerate(bars.series.items()):
        shift = (place - (len(bars.series) - 1) / 2) * share * columns.width
        if outline := columns.outline({x: up(y) for x, y in heights.items()}, up(0), share, shift):
            shapes.append(h("path", d=outline, fill=shades[name][0], fill_opacity=shades[name][1]))
    axis, end = columns.axis(bars.axis, base)
    if bars.chances:
        rows = chance_rows(bars.axis, bars.series, _("Share"))
    else:
        rows = [[bars.axis, *bars.series]]
        rows += [
            [x, *(decimal(each[x]) if x in each else "" for each in bars.series.values())] for x in outcomes
        ]
    sentence = highest_bars(bars.series, percent if bars.chances else decimal)
    drawing = join(shapes, ground(left, up(0)), axis)
    return Illustration(drawing, (PHONE_WIDTH, end), sentence, rows, bars.caption, STYLE)
