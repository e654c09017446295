"""What all kinds of exercise have in common."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum
from fractions import Fraction
from html import escape
from itertools import product
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar
from zlib import crc32

from wizardprob.classroom.marking.answers import worked_out
from wizardprob.classroom.marking.calculation import Answer
from wizardprob.classroom.marking.reading import Reading, Unclear, by_pupil
from wizardprob.faces import COLOURS
from wizardprob.support.language import InputError, _, quoted

T = TypeVar("T")
Verdict = Literal["right", "close", "mistake", "wrong", "open"]  # 'open' is for a person to mark
VARIANTS = 60  # every exercise repeats itself after so many
ALL_VARIANTS = VARIANTS + 3  # with the spare ones, which only tests take
LEVELS = {1: "I", 2: "II", 3: "III"}
MOST_PATHS_TO_DRAW = 12


class Variant(NamedTuple):
    """Picks an exercise's numbers. Variant 0 is the one in the notebook; neighbours always differ."""

    number: int
    is_spare: bool = False

    def of(self, *options: T, for_tests: Sequence[T] = ()) -> T:
        """One of the options. Up to three more `for_tests` come on no page and in no practice."""
        if self.is_spare and for_tests:
            return for_tests[self.number % len(for_tests)]
        return options[self.number % len(options)]

    def combination(self, *choices: Iterable[Any], where: Callable[..., object] | None = None) -> Any:
        """A tuple with one of each of the choices, for which `where` holds. Up to 60 take turns, well mixed.

        >>> Variant(0).combination(range(4, 9), range(1, 6), where=lambda n, k: k < n)
        (4, 3)
        """
        allowed = [values for values in product(*choices) if where is None or where(*values)]
        if not allowed:
            raise InputError(_("No combination of these numbers is allowed."))
        order = sorted(range(len(allowed)), key=lambda index: crc32(b"%d" % index))
        turns = max(count for count in range(1, min(len(order), VARIANTS) + 1) if count != VARIANTS - 1)
        return allowed[order[self.number % VARIANTS % turns]]

    @property
    def colour(self) -> str:
        """The name of a colour."""
        return self.of(*COLOURS).label


class Mistake(NamedTuple):
    """A typical wrong answer, as a pupil could type it, and what to tell a pupil who gave it."""

    working: str
    hint: str

    @property
    def value(self) -> Fraction:
        """What the wrong calculation gives."""
        return worked_out(str(self.working)).value


class WrittenMistake(Mistake):
    """A mistake that shows only in how it is written: 3/6 tells of added chances, while 1/2 tells nothing."""


class Feedback(NamedTuple):
    """How an answer was marked."""

    verdict: Verdict
    message: str
    answer: Answer | None = None  # if a number was asked for
    parts: tuple[bool | None, ...] = ()  # of an answer in several fields: which are right; None if empty


class Effort(IntEnum):
    """Whether an answer was worked for, or typed to get at the solution."""

    IDLE = 0
    PLAUSIBLE = 1  # it may have been worked for
    EARNEST = 2  # it is right, close, or a typical mistake


@dataclass(frozen=True)
class AnyExercise(ABC):
    """A question in one language. An answer is one text of up to 2,000 characters, its fields joined by `|`.

    level   1 to reproduce, 2 to connect, 3 to generalise and judge
    points  its weight in a class test; by default one more than the level
    hints   opened one at a time, the gentlest first

    If pupils will draw a tree, `paths_to_draw` says how many paths it has, and paper leaves room for them.
    """

    is_in_words: ClassVar[bool] = False  # whether a person has to mark each answer
    is_one_number: ClassVar[bool] = False
    is_calculated: ClassVar[bool] = True  # whether other numbers in the question call for another answer
    _substance: ClassVar[str] = "[2-9]|1[0-9]"  # what a wrong answer has if it may have been worked for

    question: str
    explanation: str  # shown with the solution
    _: KW_ONLY
    level: int = 1
    points: int = 0
    hints: tuple[str, ...] = ()
    paths_to_draw: int = 0

    def __post_init__(self) -> None:
        if self.level not in LEVELS:
            raise InputError(_("{given} is not a level. Use 1, 2 or 3.", given=quoted(self.level)))
        if type(self.points) is not int or self.points < 0:
            raise InputError(_("Points are a whole number above 0, not {given}.", given=quoted(self.points)))
        if type(self.paths_to_draw) is not int or not 0 <= self.paths_to_draw <= MOST_PATHS_TO_DRAW:
            raise InputError(_("Paper has room for a tree of up to {n} paths.", n=MOST_PATHS_TO_DRAW))
        object.__setattr__(self, "points", self.points or self.level + 1)
        object.__setattr__(self, "hints", (self.hints,) if isinstance(self.hints, str) else tuple(self.hints))
        if (given := getattr(self, "mistakes", None)) is not None:  # also a list, pairs, or a single one
            pairs = (given,) if isinstance(given, Mistake) else given
            mistakes = tuple(pair if isinstance(pair, Mistake) else Mistake(*pair) for pair in pairs)
            object.__setattr__(self, "mistakes", mistakes)

    @property
    @abstractmethod
    def answer_text(self) -> str:
        """The right answer, in a form that `check` takes."""

    @abstractmethod
    def check(self, text: str) -> Feedback:
        """Mark a typed answer. One that cannot be read raises `InputError`, and one in doubt `Unclear`."""

    def read(self, text: str) -> Reading:
        """What a typed answer is understood to say, without a verdict. It raises as `check` does."""
        return by_pupil(self._read, text)[0]

    def _read(self, text: str, decimal_mark: str) -> tuple[Reading, object]:
        return Reading(text, ""), self.check(text)

    def for_people(self, text: str) -> str:
        """An answer as a teacher is shown it. One that was tapped is kept in a shorthand."""
        return text

    @property
    def working_text(self) -> str:
        """The solution as one line of text."""
        return self.answer_text

    @property
    def working_html(self) -> str:
        """The solution as HTML."""
        return escape(self.working_text)

    @property
    def typical_mistakes(self) -> tuple[Mistake, ...]:
        """The typical wrong answers as a teacher's page prints them, each with its hint."""
        return ()

    def mark(self, text: str) -> Feedback:
        """Like `check`, for an answer that is handed in already: what is refused or unclear is open."""
        try:
            return self.check(text)
        except InputError as error:
            return Feedback("open", str(error))

    def effort(self, text: str) -> Effort:
        """How much work an answer shows."""
        try:
            feedback = self.check(text)
        except InputError as error:
            return Effort.PLAUSIBLE if isinstance(error, Unclear) else Effort.IDLE
        return Effort.EARNEST if feedback.verdict == "right" else self._effort(text, feedback)

    def _effort(self, text: str, feedback: Feedback) -> Effort:
        """Of an answer that is not right. A term, region or interval needs more than a bare number."""
        is_bare = re.fullmatch(r"\W*(?:[0-9.,/]+|[a-z])[\s%]*", text)
        is_bound = re.match(r"\s*[<>≤≥]", text)
        if is_bare and not is_bound:
            return Effort.IDLE
        if feedback.verdict != "wrong":
            return Effort.EARNEST
        return Effort.PLAUSIBLE if re.search(self._substance, text) else Effort.IDLE

    def score(self, text: str) -> Fraction | None:
        """The points that an answer earns, in halves, or None if a person has to mark it."""
        feedback = self.mark(text)
        if feedback.verdict == "open":
            return None
        if feedback.parts:
            share = Fraction(feedback.parts.count(True), len(feedback.parts))
        else:
            share = {"right": Fraction(1), "close": Fraction(1, 2)}.get(feedback.verdict, Fraction(0))
        return Fraction(int(2 * share * self.points), 2)


def right() -> Feedback:
    """The feedback on a right answer."""
    return Feedback("right", _("That is right."))


def wrong() -> Feedback:
    """The feedback on a wrong answer about which nothing more is known."""
    return Feedback("wrong", _("Read the question again, and try a sketch or a smaller example."))
