"""The grid on the projector, into which each group calls its six totals."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wizardprob.classroom.data.sources import miscount
from wizardprob.classroom.data.words import label
from wizardprob.faces import FACES
from wizardprob.support.language import _, quoted

MAX_GROUPS = 40
MAX_DIGITS = 5
BLANK = ("",) * len(FACES)

Grid = list[tuple[str, ...]]  # what was typed, a row for each group


class CalledOut(NamedTuple):
    """A group's totals once all six are there, and anything that is wrong with them."""

    counts: tuple[int, ...] | None
    problem: str = ""


def call(cells: Sequence[str]) -> CalledOut:
    """Read one row. A miscount is pointed out but counted, so that a lesson need not wait for a recount.

    >>> call(["3", "2", "0", "4", "3", "2"]), call(["3", "2", "", "", "", ""])
    (CalledOut(counts=(3, 2, 0, 4, 3, 2), problem=''), CalledOut(counts=None, problem=''))
    """
    texts = list(map(label, cells))
    for cell, text in zip(cells, texts, strict=True):
        if not re.fullmatch(f"[0-9]{{0,{MAX_DIGITS}}}", text):
            return CalledOut(None, _("{given} is not a count. This group is left out.", given=quoted(cell)))
    if not all(texts) or not any(counts := tuple(map(int, texts))):
        return CalledOut(None)
    return CalledOut(counts, miscount(counts))


def group_name(index: int) -> str:
    """The name of the group in a row of the grid."""
    return _("Group {number}", number=index + 1)
