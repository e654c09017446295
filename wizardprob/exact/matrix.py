"""A transition matrix of exact chances."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

from wizardprob.exact import libraries
from wizardprob.exact.written import whole_within
from wizardprob.support.display import Listing, Shown, shaded
from wizardprob.support.figures import fraction, short_percent
from wizardprob.support.language import _

MAX_POWER = 100
_LONGEST_ENTRY = 11  # characters of a fraction, up to which a matrix shows fractions


def times(row: Sequence[Any], matrix: Sequence[Sequence[Any]]) -> list[Any]:
    """A row times a matrix."""
    return [sum(a * b for a, b in zip(row, column, strict=True)) for column in zip(*matrix, strict=True)]


class Matrix(Shown, Sequence[tuple[Fraction, ...]]):
    """Exact chances of going from the row's number of matches to the column's.

    `m[1, 3]` is an entry, `m ** 2` a power and `m @ other` a product. `numpy.array(m)` has floats, and
    `sympy.Matrix(list(m))` the fractions.

    >>> from wizardprob import odds
    >>> m = odds("red 3", policy="keep-matches").chain.matrix()
    >>> m[4, 3], (m ** 2)[4, 3]
    (Fraction(2, 3), Fraction(8, 9))
    """

    _plumbing = ("count", "index")

    def __init__(self, rows: Iterable[Iterable[Fraction | int]], title: str = "") -> None:
        self._rows, self._title = tuple(tuple(map(Fraction, row)) for row in rows), title

    def __getitem__(self, place: Any) -> Any:
        return self._rows[place[0]][place[1]] if isinstance(place, tuple) else self._rows[place]

    def __len__(self) -> int:
        return len(self._rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Matrix) and self._rows == other._rows

    def __matmul__(self, other: "Matrix") -> "Matrix":
        if not isinstance(other, Matrix) or len(other) != len(self):
            return NotImplemented
        return Matrix(times(row, other) for row in self)

    def __pow__(self, exponent: int) -> "Matrix":
        exponent = whole_within(_("The exponent"), exponent, range(MAX_POWER + 1))
        states = range(len(self))
        unit = Matrix([int(row == column) for column in states] for row in states)
        return Matrix(reduce(Matrix.__matmul__, [self] * exponent, unit), _("Rethrows: {n}", n=exponent))

    def __array__(self, dtype: object = None, copy: object = None) -> libraries.Array:
        import numpy

        return numpy.array(self._rows, float)

    def _parts(self) -> list[Listing]:
        is_short = all(0 < len(fraction(chance)) <= _LONGEST_ENTRY for row in self for chance in row)
        written = fraction if is_short else short_percent
        table = [[_("from ↓ to →"), *map(str, range(len(self)))]]
        table += [[str(have), *(shaded(written(x), float(x)) for x in row)] for have, row in enumerate(self)]
        return [Listing(table, title=self._title)]
