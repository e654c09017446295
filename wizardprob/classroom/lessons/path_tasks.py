"""Two kinds of task about the paths to red, which pupils answer by tapping."""

from dataclasses import dataclass
from itertools import combinations

from wizardprob.classroom.marking import AnyExercise, Feedback
from wizardprob.classroom.marking.base import right
from wizardprob.support.language import InputError, _

RED, OTHER = "R", "N"  # A path is a word of these letters.


def labels() -> dict[str, str]:
    """What each letter of a path stands for."""
    return {RED: _("red"), OTHER: _("not red")}


def in_words(path: str) -> str:
    """Such as 'not red → red'."""
    return " → ".join(labels().get(letter, "?") for letter in path)


@dataclass(frozen=True)
class GrowTree(AnyExercise):
    """Grow the tree for so many tries at red. An answer lists the paths after which it forks again."""

    tries: int

    @property
    def answer_text(self) -> str:
        return " ".join(OTHER * failed for failed in range(1, self.tries))

    def for_people(self, text: str) -> str:
        forks = "; ".join(map(in_words, text.split()))
        return forks and _("Throw again after: {path}", path=forks)

    def check(self, text: str) -> Feedback:
        forks = set(text.split())
        if any(RED in path for path in forks):
            return Feedback("mistake", _("A die that shows red is not thrown again, so its path ends there."))
        if any(len(path) >= self.tries for path in forks):
            return Feedback("mistake", _("One of your paths has more throws than are allowed."))
        if forks == set(self.answer_text.split()):
            return right()
        too_small = _("One path stops although it has no red and a try is left.")
        if not forks:  # An empty answer is no attempt.
            raise InputError(too_small)
        return Feedback("wrong", too_small)


@dataclass(frozen=True)
class CollectPaths(AnyExercise):
    """Find every order in which so many dice can have so many reds. An answer lists the paths."""

    dice: int
    reds: int

    @property
    def answer_text(self) -> str:
        places = range(self.dice)
        choices = combinations(places, self.reds)
        return " ".join("".join(RED if place in chosen else OTHER for place in places) for chosen in choices)

    def check(self, text: str) -> Feedback:
        if set(text.split()) == set(self.answer_text.split()):
            return right()
        return Feedback("wrong", _("There are more. Fix the first red die, and let the other one wander."))
