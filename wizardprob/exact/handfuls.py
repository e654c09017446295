"""Dice of any die as a user sees them, and as the lattice codes them."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain, combinations_with_replacement, repeat
from typing import Any

from wizardprob.dice import Dice
from wizardprob.exact.lattice import Code, Lattice
from wizardprob.exact.roll import Roll, no_such_face
from wizardprob.faces import FACES, parse_face
from wizardprob.support.language import InputError, _, quoted


class Handfuls:
    """Up to so many dice of one die: `Dice` if it has the game's faces by their own names, else `Roll`s."""

    def __init__(self, die: Mapping[Any, int], dice: int) -> None:
        self._is_the_games = all(face in FACES for face in die)
        self._named = tuple(die)
        die = {face: die.get(face, 0) for face in FACES} if self._is_the_games else die
        die = {face: weight for face, weight in die.items() if weight}
        self.faces, self.weights = tuple(die), tuple(die.values())
        self.lattice = Lattice(len(die), dice)
        self._singles = dict(zip(self.faces, self.lattice.singles, strict=True))
        rolls = map(self._made_of, combinations_with_replacement(self.faces, dice))
        self.rolls = dict(zip(self.lattice.levels[-1], rolls, strict=True))  # those of all the dice

    def _made_of(self, faces: Iterable[Any]) -> Dice | Roll:
        if self._is_the_games:
            return Dice(faces)
        roll = Roll(faces)
        roll._faces = self._named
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
        if isinstance(given, Dice):  # from `odds`, for a die that names the game's faces in other words
            own = {parse_face(face): face for face in self.faces}
            return [own.get(face, face) for face in given]
        if isinstance(given, str):
            named = {str(face): face for face in self.faces}
            words = re.findall(r"[^\s,;]+", given)
            run_together = len(words) == 1 and words[0] not in named
            return [named.get(word, word) for word in (words[0] if run_together else words)]
        if isinstance(given, Iterable) and not isinstance(given, Mapping):
            return list(given)
        raise InputError(_("{given} are not dice. Give a list of the faces that lie.", given=quoted(given)))
