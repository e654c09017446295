"""Exact results for pandas, numpy and plotly. Each library is imported when it is asked for."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from html import escape
from numbers import Real
from typing import Any

from wizardprob.dice import Dice
from wizardprob.faces import FACES
from wizardprob.support.figures import in_full
from wizardprob.support.language import _, record

# These libraries are not imported for their types.
DataFrame = Any
Figure = Any
Array = Any
Chances = Mapping[Any, Fraction]


def frame(columns: Mapping[str, Sequence[object]]) -> DataFrame:
    """A pandas DataFrame with these columns."""
    try:
        import pandas
    except ModuleNotFoundError as missing:
        hint = _("to_frame needs pandas. In a notebook, install it with: %pip install pandas")
        raise ModuleNotFoundError(hint, name="pandas") from missing
    return pandas.DataFrame(columns)


def chances_frame(chances: Chances) -> DataFrame:
    """A row for each outcome, with its chance as a float and as a fraction."""
    fractions = list(chances.values())
    figures: dict[str, Sequence[object]] = {"probability": list(map(float, fractions)), "fraction": fractions}
    return frame(_outcome_columns(list(chances)) | figures)


def _outcome_columns(outcomes: list[Any]) -> dict[str, Sequence[object]]:
    """Dice get a column for each face, and tuples of one length a column for each place."""
    if all(isinstance(outcome, Dice) for outcome in outcomes):
        return {face.value: [dice[face] for dice in outcomes] for face in FACES}
    if all(type(outcome) is tuple for outcome in outcomes) and len(set(map(len, outcomes))) == 1:
        return {f"outcome_{place}": column for place, column in enumerate(zip(*outcomes, strict=True))}
    return {"outcome": outcomes}


def chances_array(chances: Chances) -> Array:
    """Two columns: the outcomes and their chances. They are floats if the outcomes are numbers."""
    import numpy

    are_numbers = all(isinstance(outcome, Real) and not isinstance(outcome, bool) for outcome in chances)
    array = numpy.empty((len(chances), 2), float if are_numbers else object)
    for row, (outcome, chance) in enumerate(chances.items()):
        array[row, 0], array[row, 1] = outcome, float(chance)
    return array


def chances_figure(chances: Chances, title: str | None) -> Figure:
    """A plotly bar chart. Numbers stand on a scale, and other outcomes side by side."""
    are_numbers = all(type(outcome) in (int, float, Fraction) for outcome in chances)
    bars = {
        "type": "bar",
        "x": [_on_scale(outcome) if are_numbers else _plain_text(outcome) for outcome in chances],
        "y": [float(chance) for chance in chances.values()],
        "hovertext": [f"{_plain_text(outcome)}: {in_full(chance)}" for outcome, chance in chances.items()],
        "hoverinfo": "text",
    }
    x_axis: dict[str, object] = {"title": {"text": _plain_text(title or _("exactly"))}}
    x_axis["type"] = "linear" if are_numbers else "category"
    if len(chances) <= 20:
        x_axis["tickvals"] = bars["x"]
    return figure([bars], {"xaxis": x_axis, "yaxis": {"title": {"text": _("chance")}, "tickformat": ".1~%"}})


def figure(traces: Sequence[Mapping[str, object]], layout: Mapping[str, object]) -> Figure:
    """A plotly Figure that writes numbers as the current language does."""
    from plotly.graph_objects import Figure

    return Figure(list(traces), {"separators": record().decimal_mark + record().group_mark, **layout})


def _on_scale(number: int | float | Fraction) -> float:
    return float(number) if isinstance(number, Fraction) else number


def _plain_text(outcome: Hashable) -> str:
    """plotly reads tags, and LaTeX between dollar signs."""
    return escape(str(outcome), quote=False).replace("$", "&#36;")
