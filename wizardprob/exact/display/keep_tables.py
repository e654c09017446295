"""Ranked keeps, which show as a table of drawn dice."""

from collections.abc import Sequence
from typing import Any

from wizardprob.exact.display.law_tables import LIKELIEST, cell
from wizardprob.exact.options import Keep
from wizardprob.support.display import Listing, Shown, filled
from wizardprob.support.figures import decimal, fraction, percent
from wizardprob.support.language import _


def _best_rows(head: list[str], rows: Sequence[list[str]], total: int) -> list[Listing]:
    note = _(
        "The first {shown} of {total} moves. keeps[{shown}:] has the others.", shown=len(rows), total=total
    )
    return [Listing([head, *rows], note if len(rows) < total else "")]


def _keeping(kept: Any, scores: bool) -> str:
    if scores:
        return _("score now")
    return filled(_("keep {dice}"), dice=cell(kept)) if kept else _("rethrow all")


class Keeps(Shown, tuple[Keep, ...]):
    """The Seer's moves, best first: a tuple of `Keep`s."""

    _plumbing = ("count", "index")

    def __getitem__(self, place: Any) -> Any:
        found = super().__getitem__(place)
        return Keeps(found) if isinstance(place, slice) else found

    def _parts(self) -> list[Listing]:
        def move(keep: Keep) -> str:
            if keep.turn_to:
                return filled(
                    _("turn {picked} to {faces}"), picked=cell(keep.picked), faces=cell(keep.turn_to)
                )
            return _keeping(keep.keep, scores=not keep.picked)

        rows = [[move(keep), percent(keep.hit), decimal(keep.points)] for keep in self[:LIKELIEST]]
        return _best_rows([_("move"), _("exact hit"), _("expected points")], rows, len(self))


class KeepValues(Shown, list[tuple[Any, Any]]):
    """The keeps for a goal, best first: a list of pairs of the dice to keep and their value."""

    _plumbing = tuple(dir(list))

    def __init__(self, pairs: Sequence[tuple[Any, Any]], dice: int, is_chance: bool) -> None:
        super().__init__(pairs)
        self._dice, self._is_chance = dice, is_chance

    def __getitem__(self, place: Any) -> Any:
        found = super().__getitem__(place)
        return KeepValues(found, self._dice, self._is_chance) if isinstance(place, slice) else found

    def _parts(self) -> list[Listing]:
        rows = [
            [
                _keeping(kept, len(kept) == self._dice),
                percent(x) if self._is_chance else decimal(x, 3),
                fraction(x),
            ]
            for kept, x in self[:LIKELIEST]
        ]
        value = _("goal reached") if self._is_chance else _("expected value")
        return _best_rows([_("move"), value, _("fraction")], rows, len(self))
