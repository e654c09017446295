"""The kinds of answer that are about reasons: a choice, words, and the error in a solution."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from markupsafe import Markup

from wizardprob.classroom.marking import ChoiceExercise, ErrorExercise, TextExercise
from wizardprob.classroom.marking.fields import as_fields
from wizardprob.classroom.marking.tokens import MAX_TEXT
from wizardprob.support.language import N_, _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson.kinds.base import KindView, Scheme, line
from wizardprob.views.lesson.typing_aids import aids, reading_of

if TYPE_CHECKING:
    from wizardprob.views.print.moodle.form import Form


class ChoiceView(KindView[ChoiceExercise]):
    """The options, and a list of their letters."""

    def can_hold(self, text: str) -> bool:
        lettered = self.exercise.lettered
        return text in ("", *lettered, *(f"{letter}) {option}" for letter, option in lettered.items()))

    def fields(self, label: str, text: str, checked: str) -> object:
        letters = {"": _("Your answer")} | {letter: letter for letter in self.exercise.lettered}
        return self.listed(), c.select(label, self.name, letters, text[:1], bare=True)

    def aids(self, text: str) -> None:
        return None

    def listed(self) -> Markup:
        return h("ol.wp-listed", [h("li", option) for option in self.exercise.options], type="A")

    def on_paper(self) -> Markup:
        options = [h("li", f"☐ {letter}) {option}") for letter, option in self.exercise.lettered.items()]
        return h("ul.wp-listed.wp-ticks", options)

    def scheme(self, points: int) -> Scheme:
        return [(Fraction(points), _("The right option, and no other"))]

    def in_quiz(self, form: "Form") -> Markup:
        return form.choice(self.exercise.options, self.exercise.right, dict(self.exercise.mistakes))

    def in_cloze(self, form: "Form") -> Markup:
        letters = {option: letter for letter, option in self.exercise.lettered.items()}
        hints = {letters[option]: hint for option, hint in self.exercise.mistakes}
        choice = form.choice(list(letters.values()), letters[self.exercise.right], hints)
        return self.listed() + h("p", _("Your answer"), ": ", choice)


class WordsView(KindView[TextExercise]):
    """Some lines of text."""

    button = N_("Done")

    def fields(self, label: str, text: str, checked: str) -> object:
        return h("div.wp-whole-line", c.text_area(label, self.name, text, maxlength=MAX_TEXT))

    def aids(self, text: str) -> None:
        return None

    def solution(self) -> Markup:
        model = h("p", h("b", _("Model answer:")), " ", self.exercise.model)
        criteria = [h("li", criterion) for criterion in self.exercise.criteria]
        good_answer = join(h("p", _("A good answer says:")), h("ul.wp-listed", criteria))
        return join(model, good_answer if criteria else None, self.explanation())

    def in_key(self, scheme: Scheme) -> Markup:
        if {what for _points, what in scheme} == set(self.exercise.criteria):
            return WordsView(replace(self.exercise, criteria=())).solution()
        return self.solution()

    def scheme(self, points: int) -> Scheme:
        criteria = self.exercise.criteria
        if not criteria or len(criteria) > 2 * points:
            return [(Fraction(points), _("An answer that says what the model answer says"))]
        halves, spare = divmod(2 * points, len(criteria))
        shares = [halves + 1] * spare + [halves] * (len(criteria) - spare)
        return [(Fraction(share, 2), text) for share, text in zip(shares, criteria, strict=True)]

    def in_quiz(self, form: "Form") -> Markup:
        return h("p", h("em", _("Answer in whole sentences."))) + form.words()


class ErrorView(KindView[ErrorExercise]):
    """The steps, a list of their numbers, and perhaps a field for the right result."""

    @property
    def names(self) -> Sequence[str]:
        return [f"{self.name}.{index}" for index in range(len(self._asked))]

    def can_hold(self, text: str) -> bool:
        fields = as_fields(text, len(self.names))
        return len(fields) == len(self.names) and self._chosen(fields[0]) is not None

    def fields(self, label: str, text: str, checked: str) -> object:
        step, result = as_fields(text, 2)
        choice = c.select(_("The first wrong step"), self.names[0], self._steps, self._chosen(step))
        if correction := self.exercise.correction:
            field = line(_("The right result"), self.names[1], result, unit=correction.unit, bare=False)
            return self.listed(), choice, field
        return self.listed(), choice

    def aids(self, text: str) -> Markup | None:
        if correction := self.exercise.correction:
            return aids([reading_of(correction, self.names[1], as_fields(text, 2)[1])], self.keys)
        return None

    def listed(self) -> Markup:
        return h("ol.wp-listed", [h("li", step) for step in self.exercise.steps])

    def on_paper(self) -> Markup:
        blanks = h("p", [(f"{label}: ", h("span.blank"), " ") for label in self._asked])
        return join(self.listed(), blanks, super().on_paper())

    def scheme(self, points: int) -> Scheme:
        return [(Fraction(points, len(self._asked)), label) for label in self._asked]

    def in_quiz(self, form: "Form") -> Markup:
        steps, wrong = list(self._steps.values())[1:], self.exercise.wrong_step
        hints = dict.fromkeys(steps[: wrong - 1], _("That step is still right."))
        hints |= dict.fromkeys(steps[wrong:], _("Something goes wrong before that step."))
        fields = [form.choice(steps, steps[wrong - 1], hints)]
        if correction := self.exercise.correction:
            fields.append(join(form.number(correction), " ", correction.unit))
        return join(
            self.listed(),
            [h("p", f"{label}: ", field) for label, field in zip(self._asked, fields, strict=True)],
        )

    @property
    def _asked(self) -> list[str]:
        step = _("The first wrong step")
        return [step, _("The right result")] if self.exercise.working else [step]

    @property
    def _steps(self) -> dict[str, str]:
        numbers = range(1, len(self.exercise.steps) + 1)
        return {"": "–"} | {str(number): _("Step {number}", number=number) for number in numbers}

    def _chosen(self, step: str) -> str | None:
        return next((number for number, name in self._steps.items() if step.strip() in (number, name)), None)
