"""Grading scales: which share of the points each grade needs."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import ceil
from typing import Literal

from wizardprob.support.language import InputError, _

ScaleKind = Literal["1-6", "15-0", "A-F"]
_GRADES: dict[ScaleKind, tuple[str, ...]] = {
    "1-6": tuple("123456"),
    "15-0": tuple(map(str, range(15, -1, -1))),
    "A-F": tuple("ABCDEF"),
}


@dataclass(frozen=True)
class Scale:
    """`shares` has the per cent of the points that each grade needs, from the best down to the last's 0.

    >>> SCALES["1-6"].grade(Fraction(21), of=30), SCALES["15-0"].grade(Fraction(21), of=30)
    ('2', '10')
    """

    kind: ScaleKind
    shares: tuple[Fraction, ...]

    def __post_init__(self) -> None:
        falls = all(better > worse for better, worse in pairwise(self.shares))
        if not (len(self.shares) == len(self.grades) and falls and self.shares[0] <= 100) or self.shares[-1]:
            raise InputError(_("Each grade must need less than the one before it, from 100 % down to 0 %."))

    @property
    def grades(self) -> tuple[str, ...]:
        """Their names, the best first."""
        return _GRADES[self.kind]

    @property
    def name(self) -> str:
        """What the scale is called in a list."""
        if self.kind == "15-0":
            return _("0 to 15 points")
        return _("Grades {best} to {worst}", best=self.grades[0], worst=self.grades[-1])

    @property
    def word(self) -> str:
        """What stands before a pupil's grade."""
        return _("Grade points") if self.kind == "15-0" else _("Grade")

    def needed(self, of: int | Fraction) -> dict[str, Fraction]:
        """The points that each grade needs out of so many, in halves."""
        halves = [ceil(2 * of * Fraction(share) / 100) for share in self.shares]
        return {grade: Fraction(count, 2) for grade, count in zip(self.grades, halves, strict=True)}

    def grade(self, points: Fraction, of: int | Fraction) -> str:
        """The best grade that so many points earn."""
        return next(grade for grade, needed in self.needed(of).items() if points >= needed)


def _scale(kind: ScaleKind, *shares: int) -> Scale:
    return Scale(kind, tuple(map(Fraction, shares)))


SCALES = {
    scale.kind: scale
    for scale in (
        _scale("1-6", 85, 70, 55, 40, 20, 0),
        _scale("15-0", 95, 90, 85, 80, 75, 70, 65, 60, 55, 50, 45, 40, 33, 27, 20, 0),
        _scale("A-F", 85, 70, 55, 40, 20, 0),
    )
}


def usual_scale() -> Scale:
    """That of the schools which speak the current language."""
    grades = tuple(_("A B C D E F").split())
    return next((scale for scale in SCALES.values() if scale.grades == grades), SCALES["A-F"])
