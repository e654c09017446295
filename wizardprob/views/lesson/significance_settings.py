"""What is typed into the explorer of tests, and the numbers that it stands for."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from wizardprob.classroom.hypothesis import HypothesisTest, Side
from wizardprob.classroom.marking import Unclear
from wizardprob.classroom.marking.answers import parse_answer
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import InputError, _, quoted, record

MOST_TRIALS = 5000
RAREST = Fraction(1, 10_000)


class SignificanceSettings(NamedTuple):
    """A test, and if they are given, another chance to try it on and an observed count."""

    test: HypothesisTest
    truth: float | None
    observed: int | None


def labels() -> dict[str, str]:
    """The label of each field."""
    return {
        "n": _("Trials n"),
        "p": _("p₀ of the null hypothesis"),
        "level": _("Level α"),
        "truth": _("True chance p₁ (optional)"),
        "count": _("Count k (optional)"),
    }


def read_settings(texts: Mapping[str, str], side: Side) -> SignificanceSettings:
    """The settings in the fields. The message for a mistake names its field."""
    n = _whole(texts, "n", 1, MOST_TRIALS)
    test = HypothesisTest(n, _chance(texts, "p"), _chance(texts, "level"), side)
    truth = _chance(texts, "truth") if texts["truth"].strip() else None
    count = _whole(texts, "count", 0, n) if texts["count"].strip() else None
    return SignificanceSettings(test, truth, count)


def _number(texts: Mapping[str, str], name: str) -> Fraction:
    try:
        return parse_answer(texts[name]).value
    except Unclear as question:
        raise _refusal(name, str(question)) from None
    except InputError:
        problem = _("{given} is not a number.", given=quoted(texts[name]))
        raise _refusal(name, problem if texts[name].strip() else _("Enter a number.")) from None


def _whole(texts: Mapping[str, str], name: str, least: int, most: int) -> int:
    ungrouped = re.sub(rf"(?<=[1-9])[{record().group_mark}](?=[0-9]{{3}}\b)", "", texts[name])  # 5,000
    number = _number({name: ungrouped}, name)
    if number.denominator != 1 or not least <= number <= most:
        raise _refusal(
            name, _("Use a whole number from {least} to {most}.", least=least, most=decimal(most, 0))
        )
    return int(number)


def _chance(texts: Mapping[str, str], name: str) -> float:
    number = _number(texts, name)
    if not RAREST <= number <= 1 - RAREST:
        raise _refusal(
            name,
            _(
                "Use a chance from {least} to {most}, such as 1/6 or 5 %.",
                least=percent(RAREST, 2),
                most=percent(1 - RAREST, 2),
            ),
        )
    return float(number)


def _refusal(name: str, problem: str) -> InputError:
    return InputError(f"{labels()[name]}: {problem}")
