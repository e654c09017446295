"""Results piled up: a tile for each trial while there is room, and then bars. `web/piles.js` lets them fall.

What has the class `wp-at-rest` is true only of the finished picture.
"""

from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from markupsafe import Markup

from wizardprob.classroom.lessons.pictures import Pile
from wizardprob.support.charts import upright_marks
from wizardprob.support.colours import ACCENT, MUTED, SECOND
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _, ngettext
from wizardprob.views.drawings.axes import LEFT, STYLE, Columns, ground, legend, upright
from wizardprob.views.drawings.bars import MOST_LABELLED
from wizardprob.views.drawings.illustration import PHONE_WIDTH, Illustration, words
from wizardprob.views.kit.chart_words import classes, highest_bar
from wizardprob.views.kit.markup import h, join

_TOP, _BASE = 24, 174
_HEIGHT = _BASE - _TOP
_WIDEST, _LARGEST_TILE, _SMALLEST_TILE = 96, 24, 4
_MOST_TILES = 200
_FILLED = 0.86  # of its slot, by a pile
_LAW = {"fill": SECOND, "fill_opacity": 0.12, "stroke": SECOND, "stroke_width": 1.2}


class Stacking(NamedTuple):
    """How wide a pile is, and how high one trial makes it. Bars have no tiles `in_row`."""

    width: float
    rise: float
    in_row: int = 0

    def height(self, count: int) -> float:
        """Of a pile, whose last row may not be full."""
        return self.rise * (ceil(count / self.in_row) * self.in_row if self.in_row else count)


def draw_pile(pile: Pile) -> Illustration:
    """The piles, in front of the outline that the law expects for so many trials."""
    total = sum(pile.counts.values())
    chances = {x: float(pile.law.get(x, 0)) for x in pile.counts} if pile.law else {}
    tallest = max(1, *pile.counts.values(), *(total * chance for chance in chances.values()))
    is_labelled = len(pile.counts) <= MOST_LABELLED
    if is_labelled:
        left, grid = float(LEFT), Markup()
        columns = Columns.over(list(pile.counts), left)
        stacking = _stacking(min(_FILLED * columns.width, _WIDEST), tallest, total)
    else:
        marks = upright_marks([tallest, 10], is_percent=False)
        _up, left, grid = upright(marks, _TOP, _BASE)
        columns = Columns.over(list(pile.counts), left)
        stacking = Stacking(_FILLED * columns.width, _HEIGHT / float(max(marks)))
    # Before the first trial, the law has the whole height.
    certainty = total * stacking.rise or _HEIGHT / max(chances.values(), default=1)
    law_tops = {x: round(_BASE - certainty * chance, 1) for x, chance in chances.items()}
    if is_labelled:
        outline = columns.outline(law_tops, _BASE, stacking.width / columns.width)
    else:
        outline = columns.silhouette(law_tops, _BASE)
    piles, labels = [], []
    for x, count in pile.counts.items():
        if count:
            piles.append(_one_pile(x, count, columns.middles[x], stacking, _colour(pile, x)))
            top = min(_BASE - stacking.height(count), law_tops.get(x, _BASE))
            share = percent(Fraction(count, total), 0)
            labels.append(is_labelled and words(share, columns.middles[x], top - 5))
    axis, end = columns.axis(pile.axis, _BASE, pile.names)
    key, end = legend([(_("expected from the exact chances"), _LAW)] if pile.law else [], end)
    drawing = join(
        h("g.wp-at-rest", total > 0 and grid, labels),
        outline and h("path", d=outline, **_LAW | {"stroke": "none"}),
        h("g.wp-piles", piles, data_base=_BASE, data_ceiling=_TOP, data_rise=f"{stacking.rise:.6g}"),
        outline and h("path.wp-law", d=outline, **_LAW | {"fill": "none"}),
        ground(left, _BASE),
        axis,
        key,
    )
    return Illustration(drawing, (PHONE_WIDTH, end), _sentence(pile, total), _rows(pile, total), style=STYLE)


def _stacking(width: float, tallest: float, total: int) -> Stacking:
    """The largest tiles with which the tallest pile fits, or else bars."""
    if total <= _MOST_TILES:
        for in_row in range(ceil(width / _LARGEST_TILE), floor(width / _SMALLEST_TILE) + 1):
            side = width / in_row
            if ceil(tallest / in_row) * side <= _HEIGHT:
                return Stacking(width, side / in_row, in_row)
    return Stacking(width, _HEIGHT / tallest)


def _colour(pile: Pile, outcome: int) -> str:
    """Of two answers, the "no" is pale."""
    return MUTED if len(pile.names) == 2 and not outcome else ACCENT


def _one_pile(outcome: int, count: int, middle: float, stacking: Stacking, colour: str) -> Markup:
    left, marks = middle - stacking.width / 2, {"fill": colour, "data_outcome": outcome, "data_count": count}
    if not stacking.in_row:
        height = stacking.height(count)
        box = {"x": left, "y": _BASE - height, "width": stacking.width, "height": height}
        return h("rect", **{name: f"{value:.1f}" for name, value in box.items()}, **marks)
    side, tiles = stacking.width / stacking.in_row, ""
    inset = 0.2 * side  # The stroke, whose corners are round, takes most of it back.
    for number in range(count):
        row, place = divmod(number, stacking.in_row)
        x, y, inner = left + place * side + inset, _BASE - (row + 1) * side + inset, side - 2 * inset
        tiles += f"M{x:.1f} {y:.1f}H{x + inner:.1f}V{y + inner:.1f}H{x:.1f}Z"
    return h("path", d=tiles, stroke=colour, stroke_width=f"{0.28 * side:.1f}", **marks)


def _name(pile: Pile, outcome: int) -> object:
    return _("“{name}”", name=pile.names[outcome]) if pile.names else outcome


def _sentence(pile: Pile, total: int) -> str:
    if not total:
        return _("The results will pile up here.")
    trials = ngettext("There has been {n} trial.", "There have been {n} trials.", total, n=decimal(total, 0))
    return f"{trials} {highest_bar({_name(pile, x): Fraction(n, total) for x, n in pile.counts.items()})}"


def _rows(pile: Pile, total: int) -> list[list[object]]:
    exact = [_("Exact chance")] if pile.law else []
    rows: list[list[object]] = [[pile.axis or _("result"), _("Counted"), _("Relative frequency"), *exact]]
    for name, group in classes(list(pile.counts)).items():
        count = sum(pile.counts[x] for x in group)
        share = percent(Fraction(count, total)) if total else "–"
        exact = [percent(sum(pile.law.get(x, 0) for x in group))] if pile.law else []
        rows.append([pile.names[group[0]] if pile.names else name, decimal(count, 0), share, *exact])
    return rows
