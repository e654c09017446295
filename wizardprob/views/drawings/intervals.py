"""Many confidence intervals side by side. Those that miss the true chance are bold, and have a cross."""

from math import ceil, floor

from markupsafe import Markup

from wizardprob.classroom.lessons.pictures import Intervals
from wizardprob.support.charts import AxisScale, round_step
from wizardprob.support.colours import ACCENT, BAD, GRID, INK, SOFT_INK
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _, ngettext
from wizardprob.views.drawings.illustration import PHONE_WIDTH, Illustration
from wizardprob.views.drawings.motion import appearing
from wizardprob.views.drawings.names import name_at
from wizardprob.views.kit.markup import h, join

_LEFT, _RIGHT, _TOP, _BOTTOM, _HEIGHT = 40, PHONE_WIDTH - 16, 10, 250, 280
_SECONDS = 5


def draw_intervals(picture: Intervals) -> Illustration:
    """They appear one after the other."""
    limits, p = picture.limits, float(picture.p)
    misses = [not low <= p <= high for low, high in limits]
    lowest = 0 if picture.top else min(p, *(low for low, _high in limits))
    highest = max(picture.top, p, *(high for _low, high in limits))
    step = round_step(highest - lowest, 8)
    marks = [step * n for n in range(floor(lowest / step), ceil(round(highest / step, 9)) + 1)]
    up = AxisScale(float(marks[0]), float(marks[-1]), _BOTTOM, _TOP)
    across = AxisScale(0, len(limits) + 1, _LEFT, _RIGHT)
    digits = 0 if (100 * step).denominator == 1 else 1

    grid = h("path", d="".join(f"M{_LEFT} {up(mark)}H{_RIGHT}" for mark in marks), stroke=GRID)
    scale = [name_at(f"{decimal(100 * mark, digits)} %", _LEFT - 4, up(mark)) for mark in marks]
    drawn = [
        _interval(across(number), up(low), up(high), is_above=low > p, misses=miss)
        for number, ((low, high), miss) in enumerate(zip(limits, misses, strict=True), 1)
    ]
    tally = _("× misses p: {count} of {n}", count=sum(misses), n=len(limits))
    shapes = join(
        grid,
        h("g", scale, text_anchor="end", font_size=12, fill=SOFT_INK),
        appearing(drawn, 0, spread=_SECONDS, fill="none", stroke=ACCENT, stroke_width=1),
        h("path", d=f"M{_LEFT} {up(p)}H{_RIGHT + 3}", stroke=INK, stroke_width=1.5),
        name_at("p", _RIGHT + 10, up(p) - 2, font_weight=700),
        appearing(name_at(tally, PHONE_WIDTH / 2, _HEIGHT - 12, fill=BAD, font_weight=700), _SECONDS),
    )
    sentence = ngettext(
        "Of {all} intervals, {n} misses the true chance p = {p}.",
        "Of {all} intervals, {n} miss the true chance p = {p}.",
        sum(misses),
        all=len(limits),
        p=percent(picture.p),
    )
    rows = [[_("Sample"), _("Interval"), _("Contains p")]]
    for number, ((low, high), miss) in enumerate(zip(limits, misses, strict=True), 1):
        written = f"[{decimal(100 * low)} %; {decimal(100 * high)} %]"
        rows.append([str(number), written, _("no") if miss else _("yes")])
    return Illustration(shapes, (PHONE_WIDTH, _HEIGHT), sentence, rows, picture.caption, moves=True)


def _interval(x: float, bottom: float, top: float, *, is_above: bool, misses: bool) -> Markup:
    """A line with a mark at the sample's share. A miss has a cross at the end that is further from p."""
    line = f"M{x} {bottom}V{top}M{x - 1.2:.1f} {(bottom + top) / 2:.1f}H{x + 1.2:.1f}"
    if not misses:
        return h("path", d=line)
    y = top - 8 if is_above else bottom + 8
    cross = "".join(f"M{x - 3.5:.1f} {y - rise:.1f}L{x + 3.5:.1f} {y + rise:.1f}" for rise in (3.5, -3.5))
    return h("path", d=line + cross, stroke=BAD, stroke_width=2.4)
