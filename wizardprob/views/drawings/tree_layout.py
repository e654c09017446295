"""Where the branches of a tree stand: each path has a row, and each stage a column."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wizardprob.classroom.marking import Branch


class PlacedBranch(NamedTuple):
    """A branch with its paths' rows, which count from 0. Its `place` is as in `TreeExercise.entries`."""

    place: tuple[int, ...]
    path: tuple[Branch, ...]
    top: int
    rows: int
    fork_middle: float  # the height at which it starts

    @property
    def branch(self) -> Branch:
        """The branch itself, which ends its path."""
        return self.path[-1]

    @property
    def middle(self) -> float:
        """The height at which it ends."""
        return self.top + self.rows / 2

    @property
    def stage(self) -> int:
        """Counted from 0."""
        return len(self.place) - 1

    @property
    def is_end(self) -> bool:
        """Whether nothing grows from it."""
        return not self.branch.then


def placed(branches: Sequence[Branch]) -> list[PlacedBranch]:
    """All branches of a tree, each before those that grow from it."""
    return list(_grown(branches, (), (), 0))


def _grown(
    branches: Sequence[Branch], place: tuple[int, ...], path: tuple[Branch, ...], top: int
) -> Iterator[PlacedBranch]:
    fork_middle = top + sum(map(_rows, branches)) / 2
    for index, branch in enumerate(branches):
        here = PlacedBranch((*place, index), (*path, branch), top, _rows(branch), fork_middle)
        yield here
        yield from _grown(branch.then, here.place, here.path, top)
        top += here.rows


def _rows(branch: Branch) -> int:
    return sum(map(_rows, branch.then)) or 1
