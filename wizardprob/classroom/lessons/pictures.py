"""What a lesson can show, as plain descriptions. `views/drawings` draws most of them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from wizardprob.classroom.events import TwoWay
from wizardprob.classroom.marking import Branch, stages
from wizardprob.exact.odds import Odds
from wizardprob.exact.paths import Path, PathTree
from wizardprob.faces import Face
from wizardprob.support.figures import Number, decimal
from wizardprob.support.language import _

if TYPE_CHECKING:
    from wizardprob.exact.formulas import Working

BAR = "\N{COMBINING MACRON}"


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
    """A tree diagram. `event` is asked with the labels along each path, and its paths are bold.

    So many `counters` run down it, if every path gets a whole number. Nodes with the label `red` are red.
    """

    branches: Sequence[Branch]
    caption: str
    event: Callable[[tuple[str, ...]], bool] = lambda _path: False
    counters: int = 0
    red: str = ""


@dataclass(frozen=True)
class TwoEvents:
    """A two-way table, a unit square and a Venn diagram. `a` and `b` name each event and its opposite.

    The `cells` are counts, with a row for `a` and its opposite. `given` is the event that is known.
    """

    a: tuple[str, str]
    b: tuple[str, str]
    cells: Sequence[Sequence[int]]
    caption: str
    given: Literal["a", "b"] | None = None


@dataclass(frozen=True)
class Transitions:
    """A diagram of 2 to 4 states, in which the distribution `start` flows for so many `steps`.

    Numbers are written as in an exercise, and `chances[from][to]` holds in every language.
    """

    states: Sequence[str]
    chances: Sequence[Sequence[object]]
    caption: str
    start: Sequence[object] = ()
    steps: int = 0


@dataclass(frozen=True)
class Intervals:
    """The limits of many confidence intervals for the chance p. With a `top`, the axis runs from 0 to it."""

    limits: Sequence[tuple[float, float]]
    p: Fraction
    caption: str
    top: float = 0


@dataclass(frozen=True)
class Bars:
    """The chances of whole numbers, of which the `marked` ones stand out.

    Dashed lines stand at the `limits`, a `curve` runs through its points, and the axis includes the `span`.
    """

    chances: Mapping[int, Number]
    axis: str
    caption: str
    marked: Collection[int] | None = None
    limits: Sequence[float] = ()
    curve: Mapping[float, float] = field(default_factory=dict)
    span: Sequence[int] = ()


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
class Pile:
    """How often each outcome has come so far, with the exact `law` behind. `names` replace the numbers."""

    counts: Mapping[int, int]
    axis: str
    names: Sequence[str] = ()
    law: Mapping[int, Number] | None = None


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
Picture = (
    DiceRow
    | TwoDice
    | Tree
    | TwoEvents
    | Transitions
    | Intervals
    | Bars
    | BarsCompared
    | Lines
    | Pile
    | Table
    | Figures
    | str
)


def two_way_table(table: TwoWay, a: tuple[str, str], b: tuple[str, str], caption: str = "") -> Table:
    """The four cells with their sums. `a` and `b` name each event and its opposite."""
    sides, total = (True, False, None), _("Sum")
    rows = [["", *b, total]]
    for name, side in zip((*a, total), sides, strict=True):
        rows.append([name, *(decimal(table.count(side, other), 0) for other in sides)])
    return Table(rows, _("Two-way table"), lambda row, column: row == column == 0, caption)


def barred(letter: str) -> str:
    """The name of the opposite event."""
    return letter + BAR


def reds_axis() -> str:
    """The axis of a chart of counts."""
    return _("dice that count as red")


def joker_names() -> dict[bool, str]:
    """Whether the wizards count, in words."""
    return {False: _("without wizards"), True: _("with wizards")}


def red_tree(tree: PathTree, event: Callable[[Path], bool], caption: str, counters: int = 0) -> Tree:
    """A tree in which a success is a red die."""
    red = "R"
    branches = stages({red: str(tree.p), barred(red): str(1 - tree.p)}, tree.stages, [red] * tree.stop)
    caption += " " + _("R means red; R with a bar means not red.")
    return Tree(branches, caption, lambda path: event(tuple(label == red for label in path)), counters, red)


def working_for(asked: Odds, figure: Literal["hit", "points"] = "hit") -> "Working":
    """The formulas behind some odds. Only this call loads sympy."""
    from wizardprob.exact.working import working

    return working(asked, figure)
