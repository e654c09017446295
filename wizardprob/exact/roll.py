"""Dice with faces other than the game's, as a user's functions get them."""

from collections.abc import Hashable, Sequence
from typing import Any

from wizardprob.faces import MAX_TYPED, WORDS, plain
from wizardprob.support.display import Drawn
from wizardprob.support.language import InputError, _, quoted
from wizardprob.support.symbols import drawn_dice


class Roll(tuple[Any, ...]):
    """Dice with faces other than the game's: a tuple of the faces that lie, in rising order.

    `roll.count(face)` counts a face, and for one that is a word so does `roll[face]`.

    >>> from wizardprob import solve
    >>> kept = solve(sum, dice=3, die=range(1, 7)).policy([6, 1, 5], throws_left=2)
    >>> kept, sum(kept), kept.count(6), kept.counts
    ((5, 6), 11, 1, (0, 0, 0, 0, 1, 1))
    """

    _faces: Sequence[Hashable]  # all that the die was given, even with a weight of 0

    def count(self, face: Any) -> int:
        """How many dice show a face. A word that is not on the die is taken for a slip."""
        if isinstance(face, str) and face not in self._faces:
            raise no_such_face(face)
        return super().count(face)

    def __getitem__(self, place: Any) -> Any:
        return self.count(place) if isinstance(place, str) else super().__getitem__(place)

    @property
    def counts(self) -> tuple[int, ...]:
        """How many dice show each face of the die, from its lowest face to its highest."""
        return tuple(map(super().count, self._faces))

    def _drawn_(self) -> Drawn:
        faces = (WORDS.get(plain(face), face) if _is_a_word(face) else face for face in self)
        return drawn_dice(faces, ", ".join(map(str, self)) or _("no dice"))

    def _repr_html_(self) -> str:
        return self._drawn_().html


def _is_a_word(face: object) -> bool:
    """A letter such as 'b' may stand for something other than the game's face."""
    return isinstance(face, str) and 1 < len(face) <= MAX_TYPED


def no_such_face(face: object) -> InputError:
    """The error for a face that cannot fall."""
    return InputError(_("This die never shows {face}.", face=quoted(face)))
