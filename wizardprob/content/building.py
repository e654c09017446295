"""Derivations that pupils build themselves: a few small tasks, each of which opens the next.

Unlike an exercise, a task has fixed numbers and may lean on the tasks before it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from itertools import combinations
from typing import NamedTuple

from wizardprob.classroom.marking import AnyExercise, Feedback
from wizardprob.classroom.marking.base import right
from wizardprob.support.language import _, current_language

RED, OTHER = "R", "N"  # A path is a word of these letters.

# The lesson in whose `building.py` each is made, by a function of its name.
BUILDS = {
    "long-run": 1,
    "outcomes": 1,
    "players": 2,
    "tree": 2,
    "enough-tries": 2,
    "deck": 2,
    "paths": 3,
    "formula": 3,
    "one-die-table": 4,
    "seven-dice-table": 4,
    "bayes": 4,
    "small-game": 5,
    "entries": 5,
    "limit": 5,
    "last-die": 6,
    "scatter": 6,
    "best-number": 6,
    "wizards-worth": 6,
    "fools-worth": 6,
    "game-report": 6,
    "last-throw": 7,
    "step-back": 7,
    "first-throw": 7,
    "staying-in": 7,
}


class Build(NamedTuple):
    """Tasks by the ids that pupils' work is stored by."""

    title: str
    tasks: Mapping[str, AnyExercise]


def find_build(name: str) -> Build:
    """One of `BUILDS`, in the current language."""
    return _made(name, current_language())


@cache
def _made(name: str, _lang: str) -> Build:
    module = import_module(f"wizardprob.content.lesson{BUILDS[name]}.building")
    build: Build = getattr(module, name.replace("-", "_"))()
    return build


@dataclass(frozen=True)
class GrowTree(AnyExercise):
    """Grow the tree for so many tries at red. An answer lists the paths after which it forks again."""

    tries: int

    @property
    def answer_text(self) -> str:
        return " ".join(OTHER * failed for failed in range(1, self.tries))

    def check(self, text: str) -> Feedback:
        forks = set(text.split())
        if any(RED in path for path in forks):
            return Feedback("mistake", _("A die that shows red is not thrown again, so its path ends there."))
        if any(len(path) >= self.tries for path in forks):
            return Feedback("mistake", _("One of your paths has more throws than are allowed."))
        if forks != set(self.answer_text.split()):
            return Feedback("wrong", _("One path stops although it has no red and a try is left."))
        return right()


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
