"""The kinds of answer that are typed in one line: a number, a term, a region and an interval."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from markupsafe import Markup

from wizardprob.classroom.marking import (
    Exercise,
    IntervalExercise,
    Mistake,
    RegionExercise,
    TermExercise,
    WrittenMistake,
)
from wizardprob.classroom.marking.regions import Runs
from wizardprob.support.language import InputError, _
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson.kinds.base import KindView, Scheme, line
from wizardprob.views.lesson.kinds.bounds import interval_controls, region_controls
from wizardprob.views.lesson.typing_aids import CALCULATING

if TYPE_CHECKING:
    from wizardprob.views.print.moodle.form import Form

_BOUND_TO_SIDE = (
    3  # In Moodle a region's bound counts so many times as much as its side, which can be guessed.
)


class NumberView(KindView[Exercise]):
    """A number or a calculation, with its unit beside it."""

    def fields(self, label: str, text: str, checked: str) -> object:
        return line(label, self.name, text, placeholder=_("Your answer"), unit=self.exercise.unit)

    def in_key(self, scheme: Scheme) -> Markup:
        """The number stands on its own too, and not only at the end of a formula."""
        exercise = self.exercise
        result = h("b", _("Right result:"), f" {exercise.answer_text} {exercise.unit}".rstrip())
        return join(self.explanation() if exercise.working.isdigit() else self.solution(), h("p", result))

    def in_quiz(self, form: "Form") -> Markup:
        unit = self.exercise.unit and h("p", _("Unit: {unit}", unit=self.exercise.unit))
        return join(unit, form.number(self.exercise))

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

    def in_quiz(self, form: "Form") -> Markup:
        how = h("p", h("em", _("Type the term in one line, such as {example}.", example="2p(1-p)^4")))
        return how + form.words(why_by_hand=_("Moodle cannot tell whether two terms are equal."))


class RegionView(KindView[RegionExercise]):
    """A region, set on a number line or by its bounds, or typed."""

    keys = "≤≥{};…"

    def fields(self, label: str, text: str, checked: str) -> object:
        typed = line(label, self.name, text, placeholder=_("Or type it here"))
        return region_controls(self.exercise, self.name, text), typed

    def in_quiz(self, form: "Form") -> Markup:
        """A field for each bound. If there is only one, pupils also choose the side."""
        letter, bounds = "n" if self.exercise.highest is None else "X", self._bounds(self.exercise.answer)
        if not any(bounds):
            raise InputError(_("A region without a bound cannot be asked in Moodle."))
        how = h("p", h("em", _("Give each bound as the whole number that still belongs to the region.")))
        mistakes = [
            (self._bounds(self.exercise.runs(text)), hint) for text, hint in self.exercise.typical_mistakes
        ]
        alike = [(wrong, hint) for wrong, hint in mistakes if _sides(wrong) == _sides(bounds)]

        def bound(run: int, side: str) -> Markup:
            made = tuple(Mistake(str(wrong[run][side]), hint) for wrong, hint in alike)
            number = Exercise("", "", str(bounds[run][side]), made, "number")
            return form.number(number, weight=_BOUND_TO_SIDE, is_whole=True)

        if len(bounds) == len(bounds[0]) == 1:
            (side,) = bounds[0]
            hints = {
                sign: hint for wrong, hint in mistakes for sign in "≤≥" if _sides(wrong) == [sign] != [side]
            }
            return how + h("p", letter, " ", form.choice("≤≥", side, hints), " ", bound(0, side))
        runs = [
            join("≥" in ends and (bound(run, "≥"), " ≤ "), letter, "≤" in ends and (" ≤ ", bound(run, "≤")))
            for run, ends in enumerate(bounds)
        ]
        return how + h("p", join(" ", _("or"), " ").join(runs))

    def _bounds(self, runs: Runs) -> list[dict[str, int]]:
        """For each run, those of its ends that are not the ends of what is possible, by their signs."""
        highest = math.inf if self.exercise.highest is None else self.exercise.highest
        return [
            {sign: int(end) for sign, end, limit in (("≥", first, 0), ("≤", last, highest)) if end != limit}
            for first, last in runs
        ]


def _sides(bounds: list[dict[str, int]]) -> list[str]:
    return ["".join(ends) for ends in bounds]


class IntervalView(KindView[IntervalExercise]):
    """An interval, given by its two ends or typed in one line."""

    keys = CALCULATING + "±"

    def fields(self, label: str, text: str, checked: str) -> object:
        typed = line(label, self.name, text, placeholder=_("Or type it here"))
        return interval_controls(self.exercise, self.name, text), typed

    def in_quiz(self, form: "Form") -> Markup:
        mistakes = [(self.exercise.ends_of(working), hint) for working, hint in self.exercise.mistakes]
        lines = []
        for side, (label, end) in enumerate(
            zip((_("Lower end"), _("Upper end")), self.exercise.ends, strict=True)
        ):
            made = tuple(Mistake(ends[side].working, hint) for ends, hint in mistakes)
            lines.append(
                h("p", f"{label}: ", form.number(replace(end, mistakes=made)), " ", self.exercise.unit)
            )
        return join(lines)
