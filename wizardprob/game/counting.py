"""A throw of which only some counts are known, such as "I have 1, the Seer has 3, one fool"."""

from collections import defaultdict
from collections.abc import Sequence

from wizardprob.dice import Dice, outcomes
from wizardprob.faces import FACES, Face
from wizardprob.game.events import Amount

Faces = tuple[Face, ...]


def _showing(dice: Dice, faces: Faces) -> int:
    return sum(dice[face] for face in faces)


def throws_that_fit(kept: Dice, size: int, amounts: Sequence[Amount]) -> list[Dice]:
    """Every way in which `size` dice can lie that has the kept ones and these amounts."""
    throws = (kept + thrown for thrown, _ways in outcomes(size - len(kept)))
    return [dice for dice in throws if all(_showing(dice, faces) == number for faces, number in amounts)]


def still_open(throws: Sequence[Dice], groups: Sequence[Faces]) -> list[Faces]:
    """The counts in which the throws differ, as far as a round that looks only at the groups can tell.

    Faces that are in the same groups are alike to it. So without such a count, all the throws are alike.
    """
    alike: dict[tuple[bool, ...], list[Face]] = defaultdict(list)
    for face in FACES:
        alike[tuple(face in group for group in groups)].append(face)

    def differing(candidates: Sequence[Faces]) -> list[Faces]:
        return [faces for faces in candidates if len({_showing(dice, faces) for dice in throws}) > 1]

    kinds = [tuple(faces) for memberships, faces in alike.items() if any(memberships)]
    return differing(list(dict.fromkeys(groups))) or differing(kinds)
