"""A picture with its sentence and table, and a plotly figure that the browser updates in place."""

import json
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from markupsafe import Markup

from wizardprob.support.figures import Number, percent, with_one_in
from wizardprob.support.language import _, record
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h

Figure = dict[str, Any]
Rows = Sequence[Sequence[object]]  # the first holds the headings, and the first column names the rows

# The browser replaces these by the colours of its theme.
ACCENT, SECOND, MUTED, INK = "var(--wp-accent)", "var(--wp-second)", "var(--wp-bar)", "var(--wp-ink)"


def described(picture_html: object, sentence: str, rows: Rows, *, is_calm: bool = False) -> Markup:
    """A picture for the screen, a sentence that says what it shows, and its figures as a folded table.

    On a screen that `is_calm`, only a screen reader gets the sentence without opening the fold.
    """
    if not sentence or len(rows) < 2:
        raise ValueError("A picture needs a sentence, and a table with headings and figures.")
    label = _("The figures as a table")
    head, *body = map(list, rows)
    again = h("p.wp-small", sentence, aria_hidden=True) if is_calm else None
    fold = h("details.wp-details.wp-as-table", h("summary", label), again, c.data_table(label, head, body))
    return h("div.wp-described", picture_html, h("p.wp-hidden" if is_calm else "p.wp-small", sentence), fold)


def chart(
    figure: Figure,
    label: str,
    sentence: str,
    rows: Rows,
    *,
    key: str = "chart",
    height: int = 260,
    is_calm: bool = False,
) -> Markup:
    """A chart of `{"data": […], "layout": {…}}`, which is `described`. The label is its title."""
    layout = {"separators": record().decimal_mark + record().group_mark, **figure.get("layout", {})}
    text = json.dumps({"data": figure["data"], "layout": layout}, default=_plain, separators=(",", ":"))
    style = f"height:{height}px"
    holder = h("div.wp-chart", role="img", aria_label=label, data_key=key, data_figure=text, style=style)
    return described(holder, sentence, rows, is_calm=is_calm)


def _plain(value: Any) -> object:
    """Fractions, ranges and numpy's arrays in a form that JSON has."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if hasattr(value, "__iter__") else float(value)


def chance_bars(chances: Mapping[Any, Number], title: str, marked: Sequence[object] = ()) -> Figure:
    """A bar for each outcome with its percent on top. The `marked` ones stand out, by an outline too."""
    bars = {
        "type": "bar",
        "x": [str(outcome) for outcome in chances],
        "y": list(chances.values()),
        "text": [percent(chance, 0) if chance >= 0.01 else "" for chance in chances.values()],
        "textposition": "outside",
        "cliponaxis": False,
        "hovertext": [with_one_in(chance) for chance in chances.values()],
        "hoverinfo": "text",
        "marker": {
            "color": [ACCENT if outcome in marked or not marked else MUTED for outcome in chances],
            "line": {"color": INK, "width": [2 if outcome in marked else 0 for outcome in chances]},
        },
    }
    top = 1.15 * float(max(chances.values()))
    axes = {
        "xaxis": {"type": "category", "title": {"text": title}},
        "yaxis": {"visible": False, "range": [0, top]},
    }
    return {"data": [bars], "layout": axes}


def plotly_file() -> Path | None:
    """plotly.js in the installed plotly package. Importing that package would take seconds."""
    package = find_spec("plotly")
    return (
        Path(package.origin).parent / "package_data" / "plotly.min.js" if package and package.origin else None
    )
