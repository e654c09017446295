"""Exercises about reasons: choose an answer, find the error, or explain in one's own words."""

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from html import escape
from string import ascii_uppercase

from wizardprob.classroom.marking.base import AnyExercise, Effort, Feedback, Mistake, right
from wizardprob.classroom.marking.exercises import Exercise, Kind
from wizardprob.classroom.marking.fields import Blank, as_fields, as_one_text, check_field
from wizardprob.classroom.marking.tokens import MAX_TEXT, cleaned
from wizardprob.classroom.marking.vocabulary import folded, vocabulary
from wizardprob.support.language import InputError, _, either, quoted

FEWEST_WORDS = 3  # of an explanation
_STEM = 4  # letters by which two words count as the same


@dataclass(frozen=True)
class ChoiceExercise(AnyExercise):
    """A question with options, of which `right` is one. A mistake names a wrong option by its text.

    >>> ChoiceExercise("Is red due?", "", ("yes", "no"), "no").answer_text
    'B) no'
    """

    is_calculated = False
    options: Sequence[str]
    right: str
    mistakes: tuple[Mistake, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "options", tuple(self.options))
        if not 2 <= len(set(self.options)) == len(self.options) <= len(ascii_uppercase):
            raise InputError(_("A choice needs from 2 to 26 different options."))
        for option in (self.right, *(mistake.working for mistake in self.mistakes)):
            if option not in self.options:
                raise InputError(_("{given} is not one of the options.", given=quoted(option)))

    @property
    def lettered(self) -> dict[str, str]:
        """The options by their letters."""
        return dict(zip(ascii_uppercase, self.options, strict=False))

    @property
    def answer_text(self) -> str:
        return self._with_letter(self.right)

    @property
    def typical_mistakes(self) -> tuple[Mistake, ...]:
        return tuple(Mistake(self._with_letter(option), hint) for option, hint in self.mistakes)

    def _with_letter(self, option: str) -> str:
        return f"{ascii_uppercase[self.options.index(option)]}) {option}"

    def check(self, text: str) -> Feedback:
        names = {_plain(option): option for option in self.options}
        for letter, option in self.lettered.items():
            names |= {_plain(name): option for name in (letter, f"{letter})", self._with_letter(option))}
        if (chosen := names.get(_plain(text))) is None:
            raise InputError(_("Choose {letters}.", letters=either(*self.lettered)))
        if chosen == self.right:
            return right()
        if hint := dict(self.mistakes).get(chosen):
            return Feedback("mistake", hint)
        return Feedback("wrong", _("Try that answer on a small example."))

    def _effort(self, text: str, feedback: Feedback) -> Effort:
        return Effort.PLAUSIBLE


@dataclass(frozen=True)
class ErrorExercise(AnyExercise):
    """Someone's solution in steps, which goes wrong in the step `wrong_step`, counted from 1.

    With a `working`, pupils also give the right result. An answer is the step, a bar and that result.

    >>> steps = ("One try hits with 1/6.", "So three tries hit with 3/6.")
    >>> ErrorExercise("Where is the error?", "", steps, 2, "1-(5/6)^3").check("2 | 42.1 %").verdict
    'right'
    """

    steps: Sequence[str]
    wrong_step: int
    working: str = ""
    mistakes: tuple[Mistake, ...] = ()  # in the corrected result
    kind: Kind = "chance"
    _: KW_ONLY
    unit: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "steps", tuple(self.steps))
        if self.wrong_step not in range(1, len(self.steps) + 1):
            raise self._no_such_step()

    @property
    def correction(self) -> Exercise | None:
        """The right result as an exercise of its own, if it is asked for."""
        exercise = Exercise(self.question, "", self.working, self.mistakes, self.kind, unit=self.unit)
        return exercise if self.working else None

    @property
    def answer_text(self) -> str:
        step = self._step_text
        return as_one_text([step, self.correction.answer_text]) if self.correction else step

    @property
    def working_text(self) -> str:
        step = self._step_text
        return as_one_text([step, self.correction.working_text]) if self.correction else step

    @property
    def working_html(self) -> str:
        return escape(self._step_text) + (f"<br>{self.correction.working_html}" if self.correction else "")

    @property
    def typical_mistakes(self) -> tuple[Mistake, ...]:
        mistakes = self.correction.typical_mistakes if self.correction else ()
        return tuple(Mistake(as_one_text([self._step_text, figure]), hint) for figure, hint in mistakes)

    @property
    def _step_text(self) -> str:
        return _("Step {number}", number=self.wrong_step)

    def _no_such_step(self) -> InputError:
        return InputError(_("Choose a step from 1 to {last}.", last=len(self.steps)))

    def check(self, text: str) -> Feedback:
        fields = as_fields(cleaned(text, MAX_TEXT), 2)
        any_step = Exercise(_("Step {number}", number=""), "", "0", kind="number")
        named = check_field(Blank("", any_step), fields, 0)
        step = named.answer.value if named and named.answer else 0
        if len(fields) > 2 or step not in range(1, len(self.steps) + 1):
            raise self._no_such_step()
        feedback = check_field(Blank("", self.correction), fields, 1) if self.correction else None
        parts = (step == self.wrong_step, feedback and feedback.verdict == "right") if self.correction else ()
        if step < self.wrong_step:
            return Feedback("wrong", _("That step is still right."), parts=parts)
        if step > self.wrong_step:
            return Feedback("wrong", _("Something goes wrong before that step."), parts=parts)
        if feedback is None and self.correction:
            return Feedback("close", _("That is the step. Now give the right result."), parts=parts)
        return (feedback or right())._replace(parts=parts)

    def _effort(self, text: str, feedback: Feedback) -> Effort:
        return self.correction.effort(as_fields(text, 2)[1]) if self.correction else Effort.PLAUSIBLE


@dataclass(frozen=True)
class TextExercise(AnyExercise):
    """A question that is answered in words. A person marks it, so its verdict is 'open'.

    `model` is the model answer, and `criteria` are what a good answer says.
    """

    is_in_words, is_calculated = True, False
    model: str
    criteria: Sequence[str] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "criteria", tuple(self.criteria))

    @property
    def answer_text(self) -> str:
        return self.model

    def check(self, text: str) -> Feedback:
        if _plain(text) == _plain(self.model):
            return right()
        if len(re.findall(r"\w+", text)) < FEWEST_WORDS:
            raise InputError(_("Write your answer as a sentence or two."))
        return Feedback("open", _("Your answer is noted for your teacher. Compare it with the model answer."))

    def _effort(self, text: str, feedback: Feedback) -> Effort:
        """An earnest explanation has a few words, and one of them is on the subject."""
        if len(set(re.findall(r"[^\W\d]{2,}", folded(text)))) < FEWEST_WORDS:
            return Effort.IDLE
        subject = _stems(" ".join([self.question, self.model, *self.criteria]))
        return Effort.EARNEST if _stems(text) & subject else Effort.PLAUSIBLE


def _stems(text: str) -> set[str]:
    words = set(re.findall(r"[^\W\d]+", folded(text))) - vocabulary().changing
    return {word[:_STEM] for word in words if len(word) >= _STEM}


def _plain(text: str) -> str:
    return cleaned(text, MAX_TEXT).casefold()
