"""Exact results for pandas, numpy and scipy. Each library is imported when it is asked for."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from numbers import Real
from typing import Any

from wizardprob.dice import Dice
from wizardprob.exact.display.law_tables import places_of
from wizardprob.faces import FACES
from wizardprob.support.language import _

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
    if places_of(outcomes):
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


def scipy_law(chances: Mapping[int | Fraction, float]) -> Any:
    """A discrete distribution of scipy's."""
    from scipy.stats import rv_discrete

    numbers = [x if isinstance(x, int) and abs(x) < 2**53 else float(x) for x in chances]
    return rv_discrete(values=(numbers, list(chances.values())))
