"""What the exercises for years 6 to 8 share: spinners, bags of marbles, and ways to pick their numbers."""

from collections.abc import Iterable, Mapping
from math import gcd

from wizardprob.classroom.marking import Mistake, Variant
from wizardprob.support.language import _


def mixed(v: Variant, numbers: Iterable[int]) -> int:
    """One of the numbers, in an order from which the next cannot be guessed."""
    [number] = v.combination(numbers)
    return int(number)


def whole_and_part(v: Variant, wholes: Iterable[int]) -> tuple[int, int]:
    """A whole and at least two of its parts. The fraction is in lowest terms, so no two variants share it."""
    whole, part = v.combination(wholes, range(2, 12), where=lambda n, k: k < n - 1 and gcd(n, k) == 1)
    return whole, part


def spinner(fields: int, red: int, task: str) -> str:
    """A task about a spinner with red and blue fields."""
    setting = _(
        "A spinner has {fields} equal fields. Of these, {red} are red and the others blue.",
        fields=fields,
        red=red,
    )
    return f"{setting} {task}"


def bag(red: int, blue: int, task: str) -> str:
    """A task about a bag of marbles."""
    setting = _("A bag holds {red} red and {blue} blue marbles.", red=red, blue=blue)
    return f"{setting} {task}"


def with_error(story: str) -> str:
    """The question for Ben's solution, which goes wrong."""
    return story + " " + _("Find his error. Give the right result.")


def conclusion(result: str) -> str:
    """The last step of Ben's solution."""
    return _("So the answer is {result}.", result=result)


def all_but(right: str, feedback: Mapping[str, str]) -> tuple[Mistake, ...]:
    """The mistakes of a choice in which each option is sometimes right."""
    return tuple(Mistake(option, hint) for option, hint in feedback.items() if option != right)


def part_by_rest(working: str) -> Mistake:
    """A share with only the others in its denominator."""
    return Mistake(working, _("Your denominator counts only the others. It must count all."))
