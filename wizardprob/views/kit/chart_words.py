"""What bars show, as a sentence and as a table that stays short."""

from collections.abc import Callable, Mapping
from math import ceil
from typing import Any

from wizardprob.support.charts import Series
from wizardprob.support.figures import Number, decimal, percent
from wizardprob.support.language import _, ngettext

Written = Callable[[Number], str]
MOST_ROWS = 20
_MOST_NAMED = 3


def outcome_name(outcome: object) -> str:
    """What stands under a bar."""
    return decimal(outcome, 0) if isinstance(outcome, int) else str(outcome)


def highest_bar(heights: Mapping[Any, Number], written: Written = percent) -> str:
    """Where the highest bars stand, and how high they are.

    >>> highest_bar({0: 0.25, 1: 0.5, 2: 0.25})
    'The highest bar is at 1, with 50.0 %.'
    >>> highest_bar({0: 0.5, 1: 0.5})
    'The highest bars are at 0 and 1, with 50.0 % each.'
    """
    top = max(heights.values())
    # Floats may differ in their last digits where the chances are equal.
    *others, last = [outcome_name(x) for x, y in heights.items() if top - y <= abs(float(top)) / 1e10]
    if len(others) >= _MOST_NAMED:
        others = [others[0], "…"]
    return ngettext(
        "The highest bar is at {places}, with {height}.",
        "The highest bars are at {places}, with {height} each.",
        len(others) + 1,
        places=_("{first} and {last}", first=", ".join(others), last=last) if others else last,
        height=written(top),
    )


def highest_bars(series: Series, written: Written = percent) -> str:
    """The same for each series, after its name."""
    return " ".join(named(name, highest_bar(heights, written)) for name, heights in series.items())


def named(name: str, sentence: str) -> str:
    """A sentence about one series. A single series may have no name."""
    if name[:2].isalpha():  # A word begins the sentence, while α must stay α.
        name = name[0].upper() + name[1:]
    return f"{name}: {sentence}" if name else sentence


def classes(outcomes: list[Any]) -> dict[str, list[Any]]:
    """The outcomes by the names of a table's rows. Of many, several neighbours share a row.

    >>> [*classes([*range(50)])][-2:]
    ['45 to 47', '48 to 49']
    """
    size = ceil(len(outcomes) / MOST_ROWS)
    groups = [outcomes[start : start + size] for start in range(0, len(outcomes), size)]
    return {_class_name(outcome_name(group[0]), outcome_name(group[-1])): group for group in groups}


def _class_name(first: str, last: str) -> str:
    return first if first == last else _("{first} to {last}", first=first, last=last)


def chance_rows(axis: str, series: Series, nameless: str = "") -> list[list[object]]:
    """A column of chances for each series. Those of the outcomes in one row are added up."""
    outcomes = [*dict.fromkeys(x for chances in series.values() for x in chances)]
    rows: list[list[object]] = [[axis, *(name or nameless or _("Chance") for name in series)]]
    for name, group in classes(outcomes).items():
        rows.append([name, *(percent(sum(each.get(x, 0) for x in group)) for each in series.values())])
    return rows
