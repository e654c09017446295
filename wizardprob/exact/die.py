"""Any die, read from what a user gives: its faces, each with a whole weight."""

from collections.abc import Hashable, Iterable, Mapping
from math import gcd, log10
from typing import Any

from wizardprob.dice import FAIR, Counts, Dice
from wizardprob.exact.display.law_tables import sorted_outcomes
from wizardprob.exact.distribution import Distribution
from wizardprob.exact.roll import no_such_face
from wizardprob.faces import FACES, Face, parse_face
from wizardprob.support.figures import decimal
from wizardprob.support.language import InputError, _, quoted

DieLike = Iterable[Hashable] | Mapping[Any, Any]
MAX_FACES = 1000
MAX_DIGITS = 3000  # Python refuses to print a whole number of over 4,300 digits.


def read_die(given: DieLike) -> dict[Any, int]:
    """The faces, in order where they have one, with the smallest whole weights."""
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise InputError(
            _(
                "{given} is not a die. Give a list of faces, such as [1, 2, 3, 4], or a weight for each "
                "face, such as {example}.",
                given=quoted(given),
                example="dict(red=2, blue=1)",
            )
        )
    law = Distribution(given)
    if len(law) > MAX_FACES:
        raise InputError(_("A die can have at most {most} different faces.", most=decimal(MAX_FACES, 0)))
    common = gcd(*law._weights.values())
    faces = sorted_outcomes(given) if isinstance(given, Mapping) else law
    return {face: law._weights.get(face, 0) // common for face in faces}


def game_die(given: DieLike | None) -> Counts:
    """The weight of each of the game's faces, which may be named in any language or be left out."""
    if given is None:
        return FAIR
    weights = dict.fromkeys(FACES, 0)
    for name, weight in read_die(given).items():
        if not isinstance(name, str):
            raise InputError(
                _(
                    "This die has the face {given}, but predictions need the game's faces, as in {example}. "
                    "For other faces, use solve.",
                    given=quoted(name),
                    example="dict(red=1, yellow=1, green=1, blue=1, wizard=2, fool=1)",
                )
            )
        weights[parse_face(name)] += weight
    return FAIR if len(set(weights.values())) == 1 else tuple(weights.values())


def face_chances(die: Counts) -> Distribution[Face]:
    """The law of one of the game's dice."""
    return Distribution(dict(zip(FACES, die, strict=True)), _("face"))


def check_faces(dice: Dice, die: Counts) -> None:
    """Raise an error if the dice show a face that the die lacks."""
    for face, shown, weight in zip(FACES, dice.counts, die, strict=True):
        if shown and not weight:
            raise no_such_face(face.label)


def digits_needed(total_weight: int, dice_thrown: int) -> int:
    """About how long the denominators get when so many dice fall. Raises an error if that is too long."""
    digits = round(log10(total_weight) * dice_thrown)
    if digits > MAX_DIGITS:
        raise InputError(
            _(
                "With this die's weights the exact fractions would have about {digits} digits, and at most "
                "{most} are possible. Round the weights.",
                digits=decimal(digits, 0),
                most=decimal(MAX_DIGITS, 0),
            )
        )
    return digits


def effort_per_step(digits: float) -> float:
    """The time and memory that weights of this length take, against short ones."""
    return max(1, digits / 200)
