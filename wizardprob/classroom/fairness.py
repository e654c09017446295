"""Observed counts against a fair die: tests, intervals and what they do and do not show."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, ulp

from wizardprob.classroom.data.significance import (
    binomial_test,
    chi_square_power,
    chi_square_tail,
    clopper_pearson,
)
from wizardprob.dice import FAIR
from wizardprob.exact.chain import binomial_chance
from wizardprob.faces import FACES, Face
from wizardprob.rules import PLAIN
from wizardprob.support.display import columns
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import InputError, _

__all__ = ["FaceTest", "Fairness", "fairness"]

CHANCE = Fraction(1, sum(FAIR))
LEVEL = Fraction(5, 100)
LOADED = Fraction(1, 5)  # the chance of one face on the die by which the test's power is told
ENOUGH_DICE = ceil(5 / CHANCE)  # the usual rule for chi-square: every face is expected five times


@dataclass(frozen=True)
class FaceTest:
    """One face: its exact two-sided binomial test, and the Clopper–Pearson interval for its chance."""

    count: int
    p_value: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class Fairness:
    """The tests of some counts. `power` is roughly the chance of noticing a die loaded to `LOADED`."""

    dice: int
    chi_square: float
    p_value: float
    power: float
    faces: Mapping[Face, FaceTest]

    @property
    def too_small(self) -> bool:
        """Whether there are too few dice for the chi-square test."""
        return self.dice < ENOUGH_DICE

    @property
    def rejected(self) -> bool:
        """Whether the counts speak against fair dice."""
        return not self.too_small and self.p_value <= LEVEL

    @property
    def headline(self) -> str:
        """The verdict in a few words."""
        if self.too_small:
            return _("Too few throws for a verdict.")
        return _("The counts speak against fair dice.") if self.rejected else _("The counts fit fair dice.")

    @property
    def verdict(self) -> str:
        """What the p-value means, and which error the verdict may be."""
        if self.too_small:
            return _(
                "The sample is too small: the chi-square test needs at least {dice} dice, "
                "that is {throws} throws.",
                dice=ENOUGH_DICE,
                throws=ceil(ENOUGH_DICE / PLAIN.dice),
            )
        meaning = _(
            "With fair dice, the chance of counts at least this uneven is {chance} (an approximation).",
            chance=_p_value(self.p_value),
        )
        if self.rejected:
            error = _(
                "That is below the {level} limit, so look for a miscount or a faulty die. It is no proof: "
                "fair dice also fail this test in about {level} of all experiments.",
                level=percent(LEVEL, 0),
            )
        else:
            error = _(
                "That is above the {level} limit, so chance is enough to explain the differences. "
                "It does not prove that the dice are fair.",
                level=percent(LEVEL, 0),
            )
        return f"{meaning} {error}"

    @property
    def cautions(self) -> list[str]:
        """What else a reader should know before believing the figures."""
        cautions = []
        if not self.too_small and not self.rejected and self.power < 0.8:
            cautions.append(
                _(
                    "The sample is too small to show a slight fault: dice on which one face has the chance "
                    "{loaded} instead of {fair} would be noticed in only about {power} of such experiments.",
                    loaded=LOADED,
                    fair=CHANCE,
                    power=percent(self.power, 0),
                )
            )
        odd = [face.label for face, test in self.faces.items() if test.p_value <= LEVEL]
        if odd and not self.rejected:
            cautions.append(
                _(
                    "Tested alone, {faces} would stand out. Among six faces that often happens by chance: "
                    "test such a suspicion with new throws.",
                    faces=", ".join(odd),
                )
            )
        return cautions

    @property
    def statistic(self) -> str:
        """The chi-square test in one line."""
        return _(
            "Chi-square test: χ² = {value}, {degrees} degrees of freedom, p-value {p}",
            value=decimal(self.chi_square),
            degrees=len(FACES) - 1,
            p=_p_value(self.p_value),
        )

    def rows(self) -> list[list[str]]:
        """The table of `observed`, with each face's interval and p-value."""
        head, *body = observed({face: test.count for face, test in self.faces.items()})
        head += [_("{level} interval", level=percent(1 - LEVEL, 0)), _("p-value (binomial)")]
        for row, test in zip(body, self.faces.values(), strict=True):
            row += [" – ".join(map(percent, test.interval)), _p_value(test.p_value)]
        return [head, *body]

    def __repr__(self) -> str:
        lines = [columns(self.rows()), "", self.statistic, "", self.headline, self.verdict, *self.cautions]
        return "\n".join(lines)


def _p_value(p: float) -> str:
    return percent(max(p, ulp(0)))  # a float can underflow to 0, but no counts are impossible


def exact_per_throw() -> list[Fraction]:
    """The chances that one throw of fair dice shows a given face exactly 0, 1, 2, … times."""
    return [binomial_chance(PLAIN.dice, count, CHANCE) for count in range(PLAIN.dice + 1)]


def observed(counts: Mapping[Face, int]) -> list[list[str]]:
    """A table of each face's count and relative frequency beside those of a fair die."""
    dice = sum(counts.values())
    head = [_("Face"), _("Counted"), _("Relative frequency"), _("Exact chance"), _("Expected count")]
    return [head] + [
        [face.label, decimal(n, 0), percent(Fraction(n, dice)), percent(CHANCE), decimal(dice * CHANCE, 1)]
        for face, n in counts.items()
    ]


def fairness(counts: Mapping[Face, int]) -> Fairness:
    """Test how often each face fell against a fair die, at the 5 % level."""
    seen = [counts.get(face, 0) for face in FACES]
    dice = sum(seen)
    if min(seen) < 0 or not dice:
        raise InputError(_("A test needs counts of 0 or more, and at least one die."))
    faces = {
        face: FaceTest(count, binomial_test(count, dice, CHANCE), clopper_pearson(count, dice, float(LEVEL)))
        for face, count in zip(FACES, seen, strict=True)
    }
    degrees, expected = len(FACES) - 1, dice * CHANCE
    chi_square = float(sum((count - expected) ** 2 for count in seen) / expected)
    shift = dice * (LOADED - CHANCE) ** 2 / (CHANCE * (1 - CHANCE))
    power = chi_square_power(float(LEVEL), degrees, float(shift))
    return Fairness(dice, chi_square, chi_square_tail(chi_square, degrees), power, faces)
