"""Dice of any die as a user sees them, and as the lattice codes them."""

import re
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from itertools import chain, combinations_with_replacement, repeat
from typing import Any

from wizardprob.dice import Dice
from wizardprob.exact.die import game_die, no_such_face
from wizardprob.exact.lattice import Code, Lattice
from wizardprob.faces import COLOURS, FACES, WORDS, plain
from wizardprob.support.display import Drawn
from wizardprob.support.language import InputError, _, quoted
from wizardprob.support.symbols import drawn_dice


class Roll(tuple[Any, ...]):
    """Dice with faces other than the game's: a tuple of the faces that lie, in rising order.

    >>> from wizardprob import solve
    >>> kept = solve(sum, dice=3, die=range(1, 7)).policy([6, 1, 5], throws_left=2)
    >>> kept, sum(kept), kept.count(6), kept.counts
    ((5, 6), 11, 1, (0, 0, 0, 0, 1, 1))
    """

    _faces: Sequence[Hashable]

    @property
    def counts(self) -> tuple[int, ...]:
        """How many dice show each face of the die, from its lowest face to its highest."""
        return tuple(map(self.count, self._faces))

    def _drawn_(self) -> Drawn:
        return drawn_dice(self, ", ".join(map(str, self)) or _("no dice"))

    def _repr_html_(self) -> str:
        return self._drawn_().html


def _are_the_games(faces: Collection[object]) -> bool:
    """Whether faces are the game's. A few words like 'b' and 'w' may mean something else, so they are not."""
    if all(face in FACES for face in faces):
        return True
    return len(faces) > len(COLOURS) and all(isinstance(face, str) and plain(face) in WORDS for face in faces)


class Handfuls:
    """Up to so many dice of one die: `Dice` if it has the game's faces, else `Roll`s."""

    def __init__(self, die: Mapping[Any, int], dice: int) -> None:
        self._is_the_games = _are_the_games(die)
        if self._is_the_games:
            die = {face: weight for face, weight in zip(FACES, game_die(die), strict=True) if weight}
        self.faces, self.weights = tuple(die), tuple(die.values())
        self.lattice = Lattice(len(die), dice)
        self._singles = dict(zip(self.faces, self.lattice.singles, strict=True))
        rolls = map(self._made_of, combinations_with_replacement(self.faces, dice))
        self.rolls = dict(zip(self.lattice.levels[-1], rolls, strict=True))  # those of all the dice

    def _made_of(self, faces: Iterable[Any]) -> Dice | Roll:
        if self._is_the_games:
            return Dice(faces)
        roll = Roll(faces)
        roll._faces = self.faces
        return roll

    def decoded(self, code: Code) -> Dice | Roll:
        """The dice that a code stands for."""
        return self._made_of(chain.from_iterable(map(repeat, self.faces, self.lattice.counts(code))))

    def singles(self, given: Any) -> list[Code]:
        """The code of each of the dice that a user gives: as a list of faces, or as text like '1 1 6'."""
        faces = list(Dice(given)) if self._is_the_games else self._listed(given)
        for face in faces:
            if face not in self.faces:
                raise no_such_face(face)
        return [self._singles[face] for face in faces]

    def _listed(self, given: object) -> list[Any]:
        if isinstance(given, str):
            named = {str(face): face for face in self.faces}
            words = re.findall(r"[^\s,;]+", given)
            run_together = len(words) == 1 and words[0] not in named
            return [named.get(word, word) for word in (words[0] if run_together else words)]
        if isinstance(given, Iterable) and not isinstance(given, Mapping):
            return list(given)
        raise InputError(_("{given} are not dice. Give a list of the faces that lie.", given=quoted(given)))
