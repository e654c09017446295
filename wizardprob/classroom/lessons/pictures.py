"""What a lesson can show, as plain descriptions. `views/lesson/pictures.py` draws them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from wizardprob.classroom.events import TwoWay
from wizardprob.exact.chain import Chain
from wizardprob.exact.odds import Odds
from wizardprob.exact.paths import Path, PathTree
from wizardprob.faces import Face
from wizardprob.support.figures import Number, decimal
from wizardprob.support.language import _

if TYPE_CHECKING:
    from wizardprob.exact.formulas import Working


@dataclass(frozen=True)
class DiceRow:
    """Some dice, side by side."""

    faces: Sequence[Face]


@dataclass(frozen=True)
class TwoDice:
    """The 36 outcomes of two dice, each with the number of dice that show a face."""

    face: Face
    caption: str


@dataclass(frozen=True)
class Tree:
    """A tree in which the paths of an event are bold. `letter` names the branch of a success."""

    tree: PathTree
    event: Callable[[Path], bool]
    letter: str
    caption: str


@dataclass(frozen=True)
class Bars:
    """The chances of whole numbers, of which the `marked` ones stand out."""

    chances: Mapping[int, Number]
    axis: str
    caption: str
    marked: Collection[int] = ()


@dataclass(frozen=True)
class BarsCompared:
    """One or two series over whole numbers, by name. Without `chances` the heights are plain numbers."""

    series: Mapping[str, Mapping[int, Number]]
    axis: str
    caption: str
    chances: bool = True


@dataclass(frozen=True)
class Lines:
    """Shares or means against the number of trials, by name, and a dotted line at `level`."""

    series: Mapping[str, Mapping[int, Number]]
    axis: str
    shares: bool = True
    level: Number | None = None


@dataclass(frozen=True)
class Table:
    """Rows, the first of which holds the headings. `marked` is asked for each inner (row, column)."""

    rows: Sequence[Sequence[object]]
    label: str
    marked: Callable[[int, int], bool] = lambda _row, _column: False
    caption: str = ""


@dataclass(frozen=True)
class Figures:
    """Large figures, by their labels."""

    by_label: Mapping[str, str]


# Text is fine print.
Picture = DiceRow | TwoDice | Tree | Bars | BarsCompared | Lines | Table | Figures | str


def two_way_table(table: TwoWay, a: tuple[str, str], b: tuple[str, str], caption: str = "") -> Table:
    """The four cells with their sums. `a` and `b` name each event and its opposite."""
    sides, total = (True, False, None), _("Sum")
    rows = [["", *b, total]]
    for name, side in zip((*a, total), sides, strict=True):
        rows.append([name, *(decimal(table.count(side, other), 0) for other in sides)])
    return Table(rows, _("Two-way table"), lambda row, column: row == column == 0, caption)


def matrix_table(chain: Chain) -> Table:
    """A policy's transition matrix in rounded percent."""
    rows: list[list[object]] = [[_("from ↓ to →"), *range(len(chain.moves))]]
    rows += [[have, *map(_whole_percent, row)] for have, row in enumerate(chain.matrix())]
    caption = _(
        "The transition matrix in per cent, rounded: from the row's number of matches to exactly the "
        "column's."
    )
    return Table(rows, caption, lambda _row, column: column == chain.bet.prediction.number, caption)


def _whole_percent(chance: Fraction) -> str:
    return "<1" if 0 < chance < Fraction(1, 100) else decimal(100 * chance, 0)


def reds_axis() -> str:
    """The axis of a chart of counts."""
    return _("dice that count as red")


def joker_names() -> dict[bool, str]:
    """Whether the wizards count, in words."""
    return {False: _("without wizards"), True: _("with wizards")}


def red_tree(tree: PathTree, event: Callable[[Path], bool], caption: str) -> Tree:
    """A tree in which a success is a red die."""
    return Tree(tree, event, "R", caption + " " + _("R means red; R with a bar means not red."))


def working_for(asked: Odds, figure: Literal["hit", "points"] = "hit") -> "Working":
    """The formulas behind some odds. Only this call loads sympy."""
    from wizardprob.exact.working import working

    return working(asked, figure)
