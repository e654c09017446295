"""A class's throws beside the exact chances: charts, the table and the verdict."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from markupsafe import Markup

from wizardprob.classroom.classdata import ClassData
from wizardprob.classroom.fairness import CHANCE, Fairness, exact_per_throw, fairness, observed
from wizardprob.faces import FACES, Face
from wizardprob.support.figures import Number, percent, unbroken
from wizardprob.support.language import _
from wizardprob.support.symbols import FILLS
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.chart_words import chance_rows, highest_bar, highest_bars
from wizardprob.views.kit.charts import INK, MUTED, Figure, chart
from wizardprob.views.kit.dice import face_name
from wizardprob.views.kit.markup import h, join

_SHARES = {"tickformat": ".0%", "rangemode": "tozero"}


@lru_cache(maxsize=1)
def _tested(*counts: int) -> Fairness:
    return fairness(dict(zip(FACES, counts, strict=True)))


def overview(data: ClassData, tests: bool) -> Markup:
    """The size of the sample, the chart of the six faces and, with `tests`, the verdict."""
    if not data.sources:
        return h("p.wp-box", _("The chart appears here as soon as the first group's numbers are in."))
    result = _tested(*data.counts.values()) if tests else None
    label = _("Relative frequency of each face, beside the exact chance")
    rows = result.rows() if result else observed(data.counts)
    return c.stack(
        h("h3", data.size, data_size=data.dice),
        chart(_shares(data, result), label, _range_of(data), rows, key="faces", height=320, is_calm=True),
        result and _verdict(result),
    )


def _range_of(data: ClassData) -> str:
    shares = {face.label: Fraction(count, data.dice) for face, count in data.counts.items()}
    lowest = _(
        "The lowest has {share}, and the exact chance is {chance}.",
        share=percent(min(shares.values())),
        chance=percent(CHANCE),
    )
    return f"{highest_bar(shares)} {lowest}"


def _verdict(result: Fairness) -> Markup:
    kind = "warn" if result.too_small or result.rejected else "info"
    return c.note(h("p", h("b", result.headline), " ", result.verdict, data_verdict=True), kind=kind)


def figures(data: ClassData, tests: bool, face: Face) -> Markup | None:
    """The table of counts, the tests' fine print and, for single throws, the number of one face per throw."""
    if not data.sources:
        return None
    result = _tested(*data.counts.values()) if tests else None
    head, *rows = result.rows() if result else observed(data.counts)
    named: list[list[object]] = [[face_name(face), *row[1:]] for face, row in zip(FACES, rows, strict=True)]
    return join(
        h(
            "div.wp-counts",
            c.data_table(_("Observed against exact"), [unbroken(cell) for cell in head], named),
        ),
        result and [h("p", result.statistic), map(c.note, result.cautions)],
        _per_throw(data, face),
    )


def _shares(data: ClassData, result: Fairness | None) -> Figure:
    """Bars for the class. Around them stand its intervals, or else a dot for each group."""
    names = [face.label for face in FACES]
    shares = [count / data.dice for count in data.counts.values()]
    bars: Figure = {
        "type": "bar",
        "x": names,
        "y": shares,
        "showlegend": False,
        "opacity": 0.75,
        "marker": {"color": [FILLS[face] for face in FACES], "line": {"color": INK, "width": 1}},
        "hovertext": list(map(percent, shares)),
        "hoverinfo": "text",
    }
    dots: Figure = {"type": "scatter", "mode": "markers", "hoverinfo": "skip"}
    if result:
        lows, highs = zip(*(test.interval for test in result.faces.values()), strict=True)
        below, above = (
            [abs(end - share) for end, share in zip(ends, shares, strict=True)] for ends in (lows, highs)
        )
        dots |= {
            "name": result.rows()[0][-2],
            "x": names,
            "y": shares,
            "marker": {"color": INK, "size": 5},
            "error_y": {"array": above, "arrayminus": below, "color": INK, "width": 6},
        }
    else:
        dots |= {
            "name": _("single groups"),
            "x": names * len(data.sources),
            "y": [count / sum(source.counts) for source in data.sources for count in source.counts],
            "marker": {"color": "var(--wp-paper)", "size": 7, "line": {"color": INK, "width": 1.5}},
        }
    exact = {
        "type": "line",
        "name": _("fair die: {chance}", chance=CHANCE),
        "showlegend": True,
        "xref": "paper",
        **{"x0": 0, "x1": 1, "y0": CHANCE, "y1": CHANCE},
        "line": {"color": INK, "dash": "dash", "width": 2},
    }
    yaxis = _SHARES | {"title": {"text": _("Relative frequency")}}
    return {"data": [bars, dots], "layout": {"yaxis": yaxis, "shapes": [exact], "showlegend": True}}


def _per_throw(data: ClassData, face: Face) -> Markup | None:
    seen = data.per_throw(face)
    if not any(seen):
        return None
    shares: dict[str, Sequence[Number]] = {
        _("Relative frequency"): [times / sum(seen) for times in seen],
        _("Exact chance"): exact_per_throw(),
    }
    bars = [
        {
            "type": "bar",
            "name": name,
            "x": range(len(seen)),
            "y": values,
            "hoverinfo": "text",
            "hovertext": list(map(percent, values)),
            "marker": {"color": colour, "line": {"color": INK, "width": 1}},
        }
        for (name, values), colour in zip(shares.items(), (FILLS[face], MUTED), strict=True)
    ]
    title = _("Exactly this many in one throw: {face}", face=face.label)
    layout = {"xaxis": {"type": "category", "title": {"text": title}}, "yaxis": _SHARES}
    plot = {"data": bars, "layout": layout}
    series = {name: dict(enumerate(values)) for name, values in shares.items()}
    return c.details(
        _("Throw by throw"),
        c.choice(_("Face"), "face", {option: face_name(option) for option in FACES}, face, bare=True),
        chart(plot, title, highest_bars(series), chance_rows(title, series), key="per-throw"),
        key="per-throw",
    )
