"""Figures for plotly: a distribution as bars or a heat map, alone or beside a sample."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from importlib.util import find_spec
from typing import Any, NamedTuple

from wizardprob.exact.display.law_tables import MOST_ROWS, Law, bulk, cell, sorted_outcomes
from wizardprob.exact.display.stills import COLOURS, DARKEST, Spec, still
from wizardprob.exact.libraries import Figure
from wizardprob.exact.written import as_written
from wizardprob.support.charts import chart_text
from wizardprob.support.figures import decimal, in_full, short_percent
from wizardprob.support.language import InputError, _, record

MOST_MARKS = 20_000  # bars, or cells of a heat map
_WRITTEN_CELLS = 13  # in a row of a heat map, up to which they show their percent
# plotly's own template would add 7 kB to each figure in a notebook.
_AXIS = {"automargin": True}
_TEMPLATE = {"layout": {"xaxis": _AXIS, "yaxis": _AXIS, "margin": {"t": 50}, "colorway": COLOURS}}


class _Map(NamedTuple):
    """A joint law with its last place across and the others down, as in its table."""

    law: Law
    name: str
    rows: list[Any]
    columns: list[Any]


def law_figure(law: Law, title: str | None, sample: Law | None) -> Figure:
    """Bars or, for a joint law, heat maps: one for each step, if its table is cut up so."""
    laws = {_("exact"): law}
    if sample:
        name = _("sample of {n}", n=decimal(sample.total, 0))
        laws[name] = replace(sample, labels=law.labels)
    if law.places > 1 and (sample is None or sample.places == law.places):
        is_long = law.places > 2 and len(law.sides[0].weights) > MOST_ROWS
        steps = zip(*(each.steps() if is_long else [each] for each in laws.values()), strict=True)
        maps = [each for step in steps for each in _maps(dict(zip(laws, step, strict=True)))]
        if sum(len(each.rows) * len(each.columns) for each in maps) <= MOST_MARKS:
            return _heat_maps(maps, title)
    return _bars(laws, title or "; ".join(law.labels) or _("outcome"))


def _maps(laws: dict[str, Law]) -> list[_Map]:
    """A law and its sample get the same rows and columns."""
    rows, columns = (
        sorted_outcomes({x: None for law in laws.values() for x in law.sides[side].weights})
        for side in (0, 1)
    )
    return [_Map(law, name if len(laws) > 1 else "", rows, columns) for name, law in laws.items()]


def _bars(laws: dict[str, Law], title: str) -> Figure:
    """Numbers stand on a scale, and other outcomes side by side."""
    outcomes = sorted_outcomes({x: None for law in laws.values() for x in law.weights})
    are_numbers = all(law.is_of_numbers for law in laws.values())
    x_axis: dict[str, Any] = {"title": {"text": chart_text(title)}}
    x_axis["type"] = "linear" if are_numbers else "category"
    if are_numbers and len(outcomes) > 5 * MOST_ROWS:
        ends = [end for law in laws.values() for end in bulk(law)]
        outcomes = [x for x in outcomes if min(ends) <= x <= max(ends)]
    if len(outcomes) > MOST_MARKS:
        raise InputError(_("These are too many outcomes for a figure. Gather them with map() first."))
    places = {x: _on_scale(x) if are_numbers else chart_text(cell(x)) for x in outcomes}
    if len(outcomes) <= 20:
        x_axis["tickvals"] = list(places.values())
    traces: list[dict[str, Any]] = []
    for (name, law), colour in zip(laws.items(), COLOURS, strict=False):
        weights = [law.weights.get(x, 0) for x in outcomes]
        hover = [f"{chart_text(cell(x))}: {_in_full(law, w)}" for x, w in zip(outcomes, weights, strict=True)]
        traces.append(
            {
                "type": "bar",
                "name": name,
                "x": list(places.values()),
                "y": [weight / law.total for weight in weights],
                "marker": {"color": colour, "pattern": {"shape": "/" if len(traces) else ""}},
                "hovertext": hover,
                "hoverinfo": "text",
            }
        )
    share = _("chance") if len(laws) == 1 else _("chance, and share of the sample")
    return figure(traces, {"xaxis": x_axis, "yaxis": {"title": {"text": share}, "tickformat": ".1~%"}})


def _in_full(law: Law, weight: int) -> str:
    """Very long fractions are slow to reduce, and would not be shown."""
    is_long = law.total.bit_length() > 1000 and weight / law.total > 0
    return in_full(weight / law.total if is_long else law.chance(weight))


def _on_scale(outcome: Any) -> Any:
    number = as_written(outcome)
    return float(number) if isinstance(number, Fraction) else number


def _heat_maps(maps: list[_Map], title: str | None) -> Figure:
    """One below the other, in the same shades."""
    layout: dict[str, Any] = {
        "title": {"text": chart_text(title or "")},
        "height": sum(min(max(300, 140 + 22 * len(each.rows)), 1200) for each in maps),
        "grid": {"rows": len(maps), "columns": 1, "pattern": "independent"},
        "coloraxis": {
            "colorscale": [[0, "#fff"], [1, DARKEST]],
            "cmin": 0,
            "colorbar": {"title": {"text": _("chance")}, "tickformat": ".1~%"},
        },
    }
    traces = []
    for place, (law, name, rows, columns) in enumerate(maps, 1):
        (*down, across), number = law.heads, place if place > 1 else ""
        weights = [[law.weights.get((*row, column), 0) for column in columns] for row in rows]
        layout[f"xaxis{number}"] = _axis(f"{across} ({name})" if name else across)
        layout[f"yaxis{number}"] = _axis("; ".join(down)) | {"autorange": "reversed"}
        traces.append(
            {
                "type": "heatmap",
                "name": name,
                "xaxis": f"x{number}",
                "yaxis": f"y{number}",
                "coloraxis": "coloraxis",
                "x": [chart_text(cell(column)) for column in columns],
                "y": [chart_text(cell(row)) for row in rows],
                "z": [[weight / law.total for weight in row] for row in weights],
                "text": [[short_percent(law.chance(weight)) for weight in row] for row in weights],
                "texttemplate": "%{text}" if len(columns) <= _WRITTEN_CELLS else "",
                "hovertext": [[_in_full(law, weight) for weight in row] for row in weights],
                "hovertemplate": "%{y}; %{x}: %{hovertext}<extra></extra>",
            }
        )
    return figure(traces, layout)


def _axis(title: str) -> dict[str, Any]:
    return {"title": {"text": chart_text(title)}, "type": "category"}


def figure(traces: Sequence[Spec], layout: Spec) -> Figure:
    """A plotly Figure of bars or heat maps. JupyterLite has no plotly, and gets the still picture alone."""
    picture = still(traces, layout)
    if not find_spec("plotly"):
        return picture
    from wizardprob.exact.display import plotly_figure

    marks = record().decimal_mark + record().group_mark
    drawn = plotly_figure.Figure(list(traces), {"separators": marks, "template": _TEMPLATE, **layout})
    drawn._keep_still(picture)
    return drawn
