"""What every lesson is made of, and the pieces that several exercises share."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from wizardprob.classroom.marking import AnyExercise, Mistake, Variant
from wizardprob.rules import PLAIN
from wizardprob.support.figures import percent
from wizardprob.support.language import InputError, _

DICE = PLAIN.dice


class Step(NamedTuple):
    """A part of the 45 minutes."""

    minutes: int
    activity: str


class Misconception(NamedTuple):
    """What pupils tend to believe, and what helps."""

    belief: str
    remedy: str


@dataclass(frozen=True)
class Plan:
    """A lesson as the teacher needs to know it, in the language in which it was made."""

    title: str
    question: str
    aim: str = ""
    years: tuple[int, int] = (5, 13)  # first and last, counted as in Germany and the United States
    prior: str = ""
    warm_up: str = ""  # for pupils: five minutes with real dice, while the notebook starts
    steps: tuple[Step, ...] = ()
    closing: str = ""
    skip: str = ""
    misconceptions: tuple[Misconception, ...] = ()
    german: str = ""  # topics within the Leitidee "Daten und Zufall"
    common_core: tuple[str, ...] = ()
    gcse: tuple[str, ...] = ()
    second_period: tuple[Step, ...] = ()  # all of another 45 minutes, if the lesson needs them

    @property
    def timing(self) -> tuple[Step, ...]:
        """The whole period: real dice, the notebook, and a closing talk."""
        start = _("Real dice, while the notebook starts: {task}", task=self.warm_up)
        first = [Step(5, start)] if self.warm_up else []
        last = [Step(5, self.closing)] if self.closing else []
        return *first, *self.steps, *last


@dataclass(frozen=True)
class Guess:
    """A question to guess at: either a chance, or a choice among `options`, of which some are `right`."""

    question: str
    chance: Fraction | None = None
    options: tuple[str, ...] = ()
    right: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        """An author may give the chance as a float, and one right option by itself."""
        if self.chance is not None and not isinstance(self.chance, Fraction):
            object.__setattr__(self, "chance", Fraction(self.chance).limit_denominator(10**9))
        object.__setattr__(self, "right", (self.right,) if isinstance(self.right, int) else tuple(self.right))

    @property
    def answer_text(self) -> str:
        """The exact answer, in short."""
        if self.chance is not None:
            return percent(self.chance)
        either = " " + _("or") + " "
        return either.join(self.options[index] for index in self.right)


@dataclass(frozen=True)
class Derivation:
    """A few exercises in an order, each of which opens the next. They have fixed numbers.

    A function without arguments returns it, `DERIVATIONS` lists that function, and the text places it with
    `::: explore NAME`, where a hyphen stands for each underscore. Pupils' work is kept by the steps' names.

    on_paper      a task that stands for the steps in the printed text; without one, the steps are printed
    after_answer  whether `after=GUESS` waits for the exact answer, and not just for the guess

    >>> from wizardprob.authoring import Exercise
    >>> outcomes = Exercise("How many outcomes have two coins?", "", "2*2", kind="number")
    >>> heads = Exercise("So how likely are two heads?", "", "1/4")
    >>> list(Derivation("two coins", {"outcomes": outcomes, "heads": heads}).steps)
    ['outcomes', 'heads']
    """

    title: str
    steps: Mapping[str, AnyExercise]
    on_paper: str = ""
    after_answer: bool = False

    def __post_init__(self) -> None:
        steps = self.steps if isinstance(self.steps, Mapping) else {}
        are_named = all(isinstance(name, str) and re.fullmatch(r"[\w-]+", name) for name in steps)
        are_exercises = all(isinstance(step, AnyExercise) for step in steps.values())
        if not (steps and are_named and are_exercises):
            raise InputError(
                _("Give the steps as a dictionary of exercises, named with letters, digits and hyphens.")
            )


def best_of(question: str, worth: dict[str, Fraction]) -> Guess:
    """A choice in which the options that are worth most are right."""
    right = tuple(index for index, value in enumerate(worth.values()) if value == max(worth.values()))
    return Guess(question, options=tuple(worth), right=right)


def comparison(question: str, options: tuple[str, str, str], value: Fraction, yardstick: Fraction) -> Guess:
    """A choice among three options that say 'smaller', 'the same' and 'greater'."""
    return Guess(question, options=options, right=((value >= yardstick) + (value > yardstick),))


def exercises_step(minutes: int) -> Step:
    """The time for the exercises."""
    return Step(minutes, _("Exercises, alone or in pairs. They are checked on the spot."))


def position(v: Variant, number: int, have: int) -> str:
    """The opening of a question about a Seer in the middle of a round."""
    return (
        _(
            "You have predicted {colour} {number}. With the wizards, which count as {colour}, you have "
            "{have} × {colour} so far.",
            colour=v.colour,
            number=number,
            have=have,
        )
        + " "
    )


def exactly(n: int, k: int, faces: int = 1, sides: int = 6) -> str:
    """The binomial term for exactly k of n dice, when `faces` of the `sides` count."""
    return f"C({n},{k})*({faces}/{sides})^{k}*({sides - faces}/{sides})^{n - k}"


def at_least(n: int, k: int, faces: int = 1, sides: int = 6) -> str:
    """The term for at least k of n dice, by way of the opposite event."""
    return " - ".join(["1", *(exactly(n, fewer, faces, sides) for fewer in range(k))])


def as_decimal(working: str) -> str:
    """A calculation whose result a table shows as a decimal, not as a fraction."""
    return f"({working})*1.0"


def joker_forgotten(working: str) -> Mistake:
    """The calculation with one face of six where two count."""
    return Mistake(
        working, _("You have left out the wizards. They count too, so two of the six faces are matches.")
    )


def at_least_for_exactly(working: str) -> Mistake:
    """The chance of at least so many, where exactly so many were asked for."""
    return Mistake(
        working,
        _(
            "That is the chance of at least so many. The question says exactly: one too many is a miss as "
            "well."
        ),
    )


def one_path_only(working: str) -> Mistake:
    """The chance of one order of the dice, where any order will do."""
    return Mistake(working, _("That is the chance of a single path. In how many orders can it happen?"))


def opposite(working: str) -> Mistake:
    """The chance of the opposite event."""
    return Mistake(working, _("That is the chance of the opposite. One step is missing."))


def chances_added(working: str) -> Mistake:
    """Chances of events that can happen together, added up."""
    return Mistake(
        working,
        _(
            "You have added chances of events that can happen together. Try the opposite: it does not happen "
            "at all."
        ),
    )


def paths_taken_as_equal(working: str) -> Mistake:
    """The share of the paths that fit, where the branches have different chances."""
    return Mistake(
        working, _("You have counted paths as if all were equally likely. Write the chances on the branches.")
    )


def throws_multiplied(working: str) -> Mistake:
    """The chance for one throw, times the number of throws."""
    return Mistake(
        working, _("More throws do not multiply the chance: it would soon pass 100 %. Follow a tree instead.")
    )


def minus_forgotten(working: str) -> Mistake:
    """An expected value without the rounds that cost points."""
    return Mistake(working, _("You have counted only the hits. The minus points belong in the sum too."))


def root_forgotten(working: str) -> Mistake:
    """The variance in place of the standard deviation."""
    return Mistake(working, _("That is the variance. The standard deviation is its square root."))
