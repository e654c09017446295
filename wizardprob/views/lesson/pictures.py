"""Draws what `content/pictures.py` describes."""

from collections.abc import Callable
from functools import lru_cache
from itertools import cycle

from markupsafe import Markup

from wizardprob.classroom.lessons.pictures import (
    Bars,
    BarsCompared,
    DiceRow,
    Figures,
    Lines,
    Picture,
    Table,
    TwoDice,
)
from wizardprob.faces import FACES, Face
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _
from wizardprob.views.drawings import illustration_of
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.charts import ACCENT, MUTED, SECOND, Figure, chance_bars, chart
from wizardprob.views.kit.dice import dice_row, symbol
from wizardprob.views.kit.figures import figure, figures
from wizardprob.views.kit.markup import h
from wizardprob.views.lesson.part import Part, PartGroup

_MOST_LABELLED_BARS = 12
_MOST_DOTS = 30
_DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")
_HATCHED = {"color": SECOND, "pattern": {"shape": "/", "fillmode": "overlay", "size": 6, "solidity": 0.2}}


@lru_cache(maxsize=128)
def drawn_once(make: Callable[[], Picture], _lang: str) -> Markup:
    """A lesson's picture, which is the same for every pupil."""
    return drawn(make())


class PicturePanel(Part):
    """A picture that gives nothing away, and so is the same for every pupil."""

    def __init__(self, group: PartGroup, make: Callable[[], Picture]) -> None:
        self.make = make
        super().__init__(group)

    def render(self) -> Markup:
        return h("div.wp-lesson", drawn_once(self.make, self.lang))


def drawn(picture: Picture) -> Markup:
    """A picture as HTML."""
    if illustration := illustration_of(picture):
        return illustration.on_screen()
    match picture:
        case str():
            return c.fine_print(picture)
        case DiceRow():
            return dice_row(picture.faces)
        case TwoDice():
            return _captioned(_two_dice(picture.face), picture.caption)
        case Bars():
            return _captioned(chart(_bars(picture), picture.caption), picture.caption)
        case BarsCompared():
            return _captioned(chart(_side_by_side(picture), picture.caption), picture.caption)
        case Lines():
            return chart(_lines(picture), picture.axis, height=240 + 20 * len(picture.series))
        case Table():
            return _captioned(_table(picture), picture.caption)
        case Figures():
            return figures([figure(text, label) for label, text in picture.by_label.items()])
    raise TypeError(f"{picture!r} is not a picture.")


def _captioned(content: Markup, caption: str) -> Markup:
    return h("figure.wp-picture", content, h("figcaption", caption)) if caption else content


def _two_dice(counted: Face) -> Markup:
    def head(face: Face, scope: str) -> Markup:
        return h("th", symbol(face), h("span.wp-hidden", face.label), scope=scope)

    def cell(*pair: Face) -> Markup:
        return h("td", pair.count(counted), data_reds=pair.count(counted))

    rows = [h("tr", head(first, "row"), [cell(first, second) for second in FACES]) for first in FACES]
    return h("table.wp-pairs", h("tbody", h("tr", h("td"), [head(face, "col") for face in FACES]), rows))


def _bars(bars: Bars) -> Figure:
    if len(bars.chances) <= _MOST_LABELLED_BARS:
        return chance_bars(bars.chances, bars.axis, list(bars.marked))
    plot = _side_by_side(BarsCompared({"": bars.chances}, bars.axis, bars.caption))
    colours = [ACCENT if outcome in bars.marked or not bars.marked else MUTED for outcome in bars.chances]
    plot["data"][0]["marker"] = {"color": colours}
    return plot


def _side_by_side(bars: BarsCompared) -> Figure:
    """The second series is hatched, as well as of another colour. Plotly colours any further ones."""
    markers = [{"color": ACCENT}, _HATCHED]
    written = percent if bars.chances else decimal
    traces = [
        {
            "type": "bar",
            "name": name,
            "x": list(values),
            "y": list(values.values()),
            "marker": markers[number] if number < len(markers) else {},
            "hovertext": [written(value) for value in values.values()],
            "hoverinfo": "text",
        }
        for number, (name, values) in enumerate(bars.series.items())
    ]
    xaxis: dict[str, object] = {"title": {"text": bars.axis}}
    if max(map(len, bars.series.values())) <= _MOST_LABELLED_BARS:
        xaxis["dtick"] = 1
    yaxis = {"tickformat": ".0%"} if bars.chances else {}
    return {"data": traces, "layout": {"xaxis": xaxis, "yaxis": yaxis, "showlegend": len(traces) > 1}}


def _lines(lines: Lines) -> Figure:
    traces = [
        {
            "x": list(values),
            "y": list(values.values()),
            "name": name,
            "mode": "lines+markers" if max(values) <= _MOST_DOTS else "lines",
            "line": {"dash": dash},
            "hoverinfo": "skip",
        }
        for (name, values), dash in zip(lines.series.items(), cycle(_DASHES))
    ]
    xaxis: dict[str, object] = {"title": {"text": _("trials")}, "rangemode": "tozero", "tickformat": ",d"}
    if max(max(values) for values in lines.series.values()) < 10:
        xaxis["dtick"] = 1
    yaxis = {
        "title": {"text": lines.axis},
        "rangemode": "tozero",
        "tickformat": ".0%" if lines.shares else "",
    }
    level = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": lines.level, "y1": lines.level}
    shapes = [] if lines.level is None else [level | {"line": {"dash": "dot", "color": SECOND}}]
    layout = {"xaxis": xaxis, "yaxis": yaxis, "shapes": shapes, "showlegend": any(lines.series)}
    return {"data": traces, "layout": layout}


def _table(table: Table) -> Markup:
    head, *rows = table.rows
    body = []
    for row, (name, *cells) in enumerate(rows):
        marked = [h("td", cell, data_marked=table.marked(row, column)) for column, cell in enumerate(cells)]
        body.append(h("tr", h("th", name, scope="row"), marked))
    top = h("tr", [h("th", cell, scope="col") if cell != "" else h("td") for cell in head])
    whole = h("table.wp-table.wp-tight", h("thead", top), h("tbody", body))
    return c.scrolling(table.label, whole)
