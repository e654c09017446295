"""Exercises with a tree or a table to fill in."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from wizardprob.classroom.marking.answers import worked_out
from wizardprob.classroom.marking.base import AnyExercise, Effort, Feedback
from wizardprob.classroom.marking.exercises import Exercise, Kind, as_written
from wizardprob.classroom.marking.fields import Blank, as_one_text, check_blanks
from wizardprob.support.language import InputError, _

MAX_BLANKS = 40
_MOST_PLACES, _LARGEST_DENOMINATOR = 6, 1000


class Branch(NamedTuple):
    """A branch of a tree, and those that grow from its end."""

    label: str
    chance: str  # as a pupil could type it
    then: Sequence["Branch"] = ()
    given: bool = False  # whether its chance is shown


def stages(chances: Mapping[str, str], count: int, stop_at: Collection[str] = ()) -> tuple[Branch, ...]:
    """The tree of one experiment that is repeated `count` times, or until a result in `stop_at`."""
    if count < 1:
        return ()
    later = stages(chances, count - 1, stop_at)
    return tuple(Branch(name, chance, () if name in stop_at else later) for name, chance in chances.items())


class DiagramNumber(NamedTuple):
    """A number of a tree or table: given, or to be filled in."""

    name: str
    working: str
    text: str  # as the solution shows it
    given: bool


@dataclass(frozen=True)
class Diagram(AnyExercise):
    """What trees and tables share. An answer has a field for each entry that is not given."""

    @property
    @abstractmethod
    def entries(self) -> Mapping[tuple[int, ...], DiagramNumber]:
        """All its numbers by their places, in the order of the fields."""

    @property
    def blanks(self) -> tuple[Blank, ...]:
        """The numbers to fill in."""
        wanted = [entry for entry in self.entries.values() if not entry.given]
        kind: Kind = getattr(self, "kind", "chance")
        return tuple(Blank(e.name, Exercise(self.question, "", e.working, kind=kind)) for e in wanted)

    @property
    def answer_text(self) -> str:
        return as_one_text([entry.text for entry in self.entries.values() if not entry.given])

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 1 <= len(self.blanks) <= MAX_BLANKS:
            raise InputError(_("An exercise can have from 1 to {limit} fields to fill in.", limit=MAX_BLANKS))

    def _effort(self, text: str, feedback: Feedback) -> Effort:
        right = feedback.parts.count(True)
        if not right:
            return Effort.IDLE
        return Effort.EARNEST if 2 * right >= len(feedback.parts) else Effort.PLAUSIBLE


def _entry(name: str, working: str, given: bool) -> DiagramNumber:
    """A plain number or fraction is shown as it was written, and a calculation by its result."""
    if worked_out(working).step or working.replace("/", "", 1).isdigit():
        return DiagramNumber(name, working, as_written(working), given)
    result = Exercise("", "", working, kind="number")
    if "/" not in result.shortest:  # A product of decimals is shown whole, so that the paths add up.
        places = (n for n in range(_MOST_PLACES + 1) if (result.answer * 10**n).denominator == 1)
        result = replace(result, places=next(places, None))
        is_short_fraction = "." not in working and result.answer.denominator <= _LARGEST_DENOMINATOR
        if result.places is None and is_short_fraction:  # as for 10/11*1/10
            return DiagramNumber(name, working, str(result.answer), given)
    return DiagramNumber(name, working, result.shortest, given)


@dataclass(frozen=True)
class TreeExercise(Diagram):
    """A tree in which pupils write the chance of each branch, and with `paths` that of each path.

    >>> TreeExercise("Two tries for red.", "", stages({"red": "1/6", "other": "5/6"}, 2, ["red"])).answer_text
    '1/6 | 1/6 | 5/6 | 1/6 | 5/36 | 5/6 | 25/36'
    """

    branches: Sequence[Branch]
    paths: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "branches", _checked(self.branches))
        super().__post_init__()

    @cached_property
    def entries(self) -> Mapping[tuple[int, ...], DiagramNumber]:
        """A place is the numbers of the branches that lead there. That of a path's chance ends in -1."""
        return dict(self._entries(self.branches, (), ()))

    def _entries(
        self, branches: Sequence[Branch], place: tuple[int, ...], before: tuple[Branch, ...]
    ) -> Iterator[tuple[tuple[int, ...], DiagramNumber]]:
        for index, branch in enumerate(branches):
            path = (*before, branch)
            labels = " → ".join(step.label for step in path)
            yield (*place, index), _entry(_("Branch {path}", path=labels), branch.chance, branch.given)
            yield from self._entries(branch.then, (*place, index), path)
            if self.paths and not branch.then:
                product = "*".join(f"({step.chance})" for step in path)
                yield (*place, index, -1), _entry(_("Whole path {path}", path=labels), product, False)

    def check(self, text: str) -> Feedback:
        advice = _("The branches from one point add up to 1.")
        if self.paths:
            advice += " " + _("Along a path, multiply.")
        return check_blanks(self.blanks, text, advice)


def _checked(branches: Sequence[Branch]) -> tuple[Branch, ...]:
    checked = tuple(Branch(str(b.label), str(b.chance), _checked(b.then), b.given) for b in branches)
    if checked and sum(worked_out(branch.chance).value for branch in checked) != 1:
        labels = ", ".join(branch.label for branch in checked)
        raise InputError(_("The chances of the branches {labels} do not add up to 1.", labels=labels))
    return checked


@dataclass(frozen=True)
class TableExercise(Diagram):
    """A table to fill in. With `totals` it gets a last row and column of sums, as a two-way table has.

    `given` holds the (row, column) of each number that is shown, counted from 0, the sums included.

    >>> TableExercise("", "", ("A", "not A"), ("B", "not B"), ((5, 3), (1, 1)), given=[(0, 0)]).answer_text
    '3 | 8 | 1 | 1 | 2 | 6 | 4 | 10'
    """

    rows: Sequence[str]
    columns: Sequence[str]
    cells: Sequence[Sequence[object]]  # whole numbers, fractions or workings
    given: Collection[tuple[int, int]] = ()
    totals: bool = True
    kind: Kind = "number"
    turned: bool = False  # whether its rows are shown as columns, which changes nothing in an answer

    def __post_init__(self) -> None:
        object.__setattr__(self, "rows", tuple(map(str, self.rows)))
        object.__setattr__(self, "columns", tuple(map(str, self.columns)))
        object.__setattr__(self, "cells", tuple(tuple(map(str, row)) for row in self.cells))
        object.__setattr__(self, "given", frozenset((row, column) for row, column in self.given))
        if [len(row) for row in self.cells] != [len(self.columns)] * len(self.rows):
            raise InputError(_("A table needs one cell for each row and column."))
        if not set(self.given) <= set(self.entries):
            raise InputError(_("A given cell lies outside the table. Rows and columns count from 0."))
        super().__post_init__()

    @property
    def headings(self) -> tuple[list[str], list[str]]:
        """The names of the rows and of the columns, with those of the sums."""
        total = [_("Total")] if self.totals else []
        return [*self.rows, *total], [*self.columns, *total]

    @cached_property
    def entries(self) -> Mapping[tuple[int, ...], DiagramNumber]:
        workings = [[str(cell) for cell in row] for row in self.cells]
        if self.totals:
            workings = [[*row, _sum(row)] for row in workings]
            workings.append([_sum(column) for column in zip(*workings, strict=True)])
        rows, columns = self.headings
        return {
            (i, j): _entry(f"{rows[i]}, {columns[j]}", working, (i, j) in self.given)
            for i, row in enumerate(workings)
            for j, working in enumerate(row)
        }

    def check(self, text: str) -> Feedback:
        advice = _("Each row and each column adds up to its total.") if self.totals else ""
        return check_blanks(self.blanks, text, advice)


def _sum(workings: Sequence[str]) -> str:
    """The sum in the manner of its parts: a percentage, a decimal or a fraction."""
    parts = [worked_out(working) for working in workings]
    total = sum(part.value for part in parts)
    if all(working.endswith("%") for working in workings) and all(part.step for part in parts):
        return f"{float(total * 100):.12g} %"
    is_decimal = all(part.step for part in parts) and any(part.rounded for part in parts)
    return f"{float(total):.12g}" if is_decimal else str(total)
