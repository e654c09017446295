"""The kinds of answer that are typed in one line: a number, a term, a region and an interval."""

from wizardprob.classroom.marking import (
    Exercise,
    IntervalExercise,
    RegionExercise,
    TermExercise,
    WrittenMistake,
)
from wizardprob.support.language import InputError, _
from wizardprob.views.lesson.kinds.base import KindView, line
from wizardprob.views.lesson.kinds.bounds import interval_controls, region_controls
from wizardprob.views.lesson.typing_aids import CALCULATING


class NumberView(KindView[Exercise]):
    """A number or a calculation, with its unit beside it."""

    def fields(self, label: str, text: str, checked: str) -> object:
        return line(label, self.name, text, placeholder=_("Your answer"), unit=self.exercise.unit)

    def advice_for_author(self) -> str:
        exercise = self.exercise
        if exercise.kind == "chance" and not 0 <= exercise.answer <= 1:
            raise InputError(
                _('{working} is no chance. For other numbers, add kind="number".', working=exercise.working)
            )
        by_value = [mistake for mistake in exercise.mistakes if not isinstance(mistake, WrittenMistake)]
        if any(mistake.value == exercise.answer for mistake in by_value):
            return _("A mistake gives the right answer in: {question}", question=exercise.question)
        return ""


class TermView(KindView[TermExercise]):
    """A term."""

    def fields(self, label: str, text: str, checked: str) -> object:
        example = _("A term, such as {example}", example="2p(1-p)^4")
        return line(label, self.name, text, placeholder=example)


class RegionView(KindView[RegionExercise]):
    """A region, set on a number line or by its bounds, or typed."""

    keys = "≤≥{};…"

    def fields(self, label: str, text: str, checked: str) -> object:
        typed = line(label, self.name, text, placeholder=_("Or type it here"))
        return region_controls(self.exercise, self.name, text), typed


class IntervalView(KindView[IntervalExercise]):
    """An interval, given by its two ends or typed in one line."""

    keys = CALCULATING + "±"

    def fields(self, label: str, text: str, checked: str) -> object:
        typed = line(label, self.name, text, placeholder=_("Or type it here"))
        return interval_controls(self.exercise, self.name, text), typed
