"""Transition matrices as each language's schoolbooks write them. Code always has `chances[from][to]`.

With row vectors, a row is the state that is left, and a step is v · M. With column vectors, it is a column,
and a step is M · v.
"""

from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import Any, TypeVar

from wizardprob.classroom.lessons.pictures import Table
from wizardprob.classroom.marking import TableExercise
from wizardprob.exact.chain import Chain
from wizardprob.support.figures import decimal
from wizardprob.support.language import _, record

Thing = TypeVar("Thing")


def by_convention(*, rows: Thing, columns: Thing) -> Thing:
    """The one that fits the language's vectors."""
    return columns if record().column_vectors else rows


def in_convention(rows: Sequence[Sequence[Thing]]) -> list[tuple[Thing, ...]]:
    """A table that was written for row vectors, as the language has it."""
    return by_convention(rows=list(map(tuple, rows)), columns=list(zip(*rows, strict=True)))


def sums_to_one() -> str:
    """What checks a transition matrix."""
    return by_convention(rows=_("Each row adds up to 1."), columns=_("Each column adds up to 1."))


def from_states(states: Sequence[object]) -> list[str]:
    """The headings of the states that are left."""
    return [_("from {state}", state=state) for state in states]


def to_states(states: Sequence[object]) -> list[str]:
    """The headings of the states that are reached."""
    return [_("to {state}", state=state) for state in states]


def transition_matrix(
    question: str,
    explanation: str,
    states: Sequence[object],
    chances: Sequence[Sequence[object]],
    given: Collection[tuple[int, int]] = (),
    **options: Any,
) -> TableExercise:
    """A matrix to fill in. An answer has its fields in the same order in every language."""
    headings = from_states(states), to_states(states)
    return vector_table(question, explanation, *headings, chances, given, **options)


def vector_table(
    question: str,
    explanation: str,
    vectors: Sequence[str],
    states: Sequence[str],
    chances: Sequence[Sequence[object]],
    given: Collection[tuple[int, int]] = (),
    **options: Any,
) -> TableExercise:
    """Distributions to fill in, each as a row or as a column."""
    options = {"kind": "chance", "totals": False, "turned": record().column_vectors, **options}
    return TableExercise(question, explanation, vectors, states, chances, given, **options)


def matrix_table(chain: Chain) -> Table:
    """A policy's transition matrix in rounded percent. The steps that end in a hit are marked."""
    corner = by_convention(rows=_("from ↓ to →"), columns=_("to ↓ from →"))
    rows: list[list[object]] = [[corner, *range(len(chain.moves))]]
    rows += [[have, *map(_whole_percent, row)] for have, row in enumerate(chain.matrix())]
    caption = by_convention(
        rows=_(
            "The transition matrix in per cent, rounded: from the row's number of matches to exactly the "
            "column's."
        ),
        columns=_(
            "The transition matrix in per cent, rounded: from the column's number of matches to exactly the "
            "row's."
        ),
    )
    reached, hit = by_convention(rows=1, columns=0), chain.bet.prediction.number
    return Table(in_convention(rows), caption, lambda *cell: cell[reached] == hit, caption)


def _whole_percent(chance: Fraction) -> str:
    return "<1" if 0 < chance < Fraction(1, 100) else decimal(100 * chance, 0)
