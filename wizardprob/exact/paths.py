"""The tree diagram of repeated trials."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from wizardprob.support.language import InputError, _

Path = tuple[bool, ...]  # success or not, stage by stage
MAX_STAGES = 6


@dataclass(frozen=True)
class PathTree:
    """Independent trials that succeed with chance `p`. With `stop`, a path ends at its first success."""

    p: Fraction
    stages: int
    stop: bool = False

    def __post_init__(self) -> None:
        if not 1 <= self.stages <= MAX_STAGES or not 0 <= self.p <= 1:
            raise InputError(_("A tree needs 1 to {most} stages and a chance from 0 to 1.", most=MAX_STAGES))

    def paths(self, start: Path = ()) -> Iterator[Path]:
        """Every whole path that begins so, from top to bottom."""
        if len(start) == self.stages or (self.stop and any(start)):
            yield start
        else:
            yield from self.paths((*start, True))
            yield from self.paths((*start, False))

    def branches(self, path: Path) -> list[Fraction]:
        """The chances along a path."""
        return [self.p if success else 1 - self.p for success in path]
