"""A throw of which only some counts are known, such as "I have 1, the Seer has 3, one fool".

Faces that no bet and no rule tells apart are of one *kind*. The first face of a kind stands in for its dice.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from wizardprob.dice import Dice, outcomes
from wizardprob.faces import FACES, Face
from wizardprob.game.events import Amount
from wizardprob.rules import Rules
from wizardprob.support.language import either, pgettext

Faces = tuple[Face, ...]


def counts_suffice(rules: Rules) -> bool:
    """Whether a whole round can go by counts. Under some cards it matters which dice the Seer took."""
    return not (rules.kept_stay or rules.turn)


def showing(dice: Dice, faces: Faces) -> int:
    """How many dice show one of these faces."""
    return sum(dice[face] for face in faces)


@lru_cache(maxsize=32)
def throws_that_fit(kept: Dice, size: int, amounts: tuple[Amount, ...]) -> Sequence[Dice]:
    """Every way in which `size` dice can lie that has the kept ones and these amounts."""
    if not amounts:
        return [kept + thrown for thrown, _ways in outcomes(size - len(kept))]
    faces, number = amounts[-1]
    return [dice for dice in throws_that_fit(kept, size, amounts[:-1]) if showing(dice, faces) == number]


def kinds_of(groups: Sequence[Faces]) -> tuple[Faces, ...]:
    """The faces that are in the same groups, for each kind that is in any. The rest count for nothing."""
    alike: dict[tuple[bool, ...], list[Face]] = defaultdict(list)
    for face in FACES:
        alike[tuple(face in group for group in groups)].append(face)
    return tuple(tuple(faces) for memberships, faces in alike.items() if any(memberships))


def kind_of(face: Face, kinds: Sequence[Faces]) -> Faces:
    """The faces that are alike to this one."""
    rest = tuple(other for other in FACES if not any(other in kind for kind in kinds))
    return next((kind for kind in kinds if face in kind), rest)


def stand_ins(dice: Dice, kinds: Sequence[Faces]) -> Dice:
    """The dice with one face for each kind."""
    return Dice([kind_of(face, kinds)[0] for face in dice])


def still_open(throws: Sequence[Dice], groups: Sequence[Faces]) -> list[Faces]:
    """The counts in which the throws differ, as far as a round that looks only at the groups can tell.

    So without such a count, all the throws are alike.
    """

    def differing(candidates: Iterable[Faces]) -> list[Faces]:
        first = throws[0]
        return [each for each in candidates if any(showing(d, each) != showing(first, each) for d in throws)]

    return differing(dict.fromkeys(groups)) or differing(kinds_of(groups))


def faces_name(faces: Faces) -> str:
    """Some faces that are counted together, such as 'red or wizard'."""
    return either(*(face.label for face in faces))


def kind_name(face: Face, kinds: Sequence[Faces]) -> str:
    """What is known of the die that a face stands in for."""
    kind = kind_of(face, kinds)
    return faces_name(kind) if kind in kinds else pgettext("die", "other")


def dice_name(dice: Dice, kinds: Sequence[Faces]) -> str:
    """Dice in words. With `kinds` they are stand-ins, and only their kinds are named."""
    if not kinds:
        return str(dice)
    counted_first = sorted(dice, key=lambda face: kind_of(face, kinds) not in kinds)
    names = Counter(kind_name(face, kinds) for face in counted_first)
    return ", ".join(f"{number} × {name}" for name, number in names.items())
