"""The input of each kind of exercise: its fields, and the way from them to one text and back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import singledispatch
from typing import Any, ClassVar, Generic, TypeVar

from markupsafe import Markup

from wizardprob.classroom.marking import (
    AnyExercise,
    ChoiceExercise,
    ErrorExercise,
    Exercise,
    IntervalExercise,
    RegionExercise,
    TermExercise,
    TextExercise,
)
from wizardprob.classroom.marking.diagrams import Diagram, DiagramNumber
from wizardprob.classroom.marking.fields import as_fields, as_one_text
from wizardprob.classroom.marking.tokens import MAX_TEXT
from wizardprob.support.language import N_, _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h
from wizardprob.views.lesson.bounds import AS_TYPED, interval_controls, region_controls, with_unit
from wizardprob.views.lesson.diagrams import diagram
from wizardprob.views.lesson.typing_aids import CALCULATING, aids, reading_of
from wizardprob.views.print.paper import listed

Kind = TypeVar("Kind", bound=AnyExercise)


@dataclass(frozen=True)
class Input(Generic[Kind]):
    """One line of text, which takes any answer. Each kind of exercise changes what it needs to."""

    exercise: Kind
    name: str  # of the field; several are called `name.0`, `name.1` and so on

    keys: ClassVar[str] = CALCULATING
    button: ClassVar[str] = N_("Check")

    def form(self, label: str, value: object, text: str = "", checked: str = "") -> Markup:
        """The fields, holding `text`, with a button that gives `value` to `do_check`.

        `checked` is the answer that was marked last. A text that the fields could not hold whole gets a line.
        """
        if not self.can_hold(text):
            line = Input(self.exercise, self.name)
            fields = listed(self.exercise), line.fields(label, text, checked)
            return c.form("check", fields, submit=_(line.button), value=value, below=line.aids(text))
        own_fields = self.fields(label, text, checked)
        return c.form("check", own_fields, submit=_(self.button), value=value, below=self.aids(text))

    def text_in(self, fields: Mapping[str, str]) -> str | None:
        """What stands in the form, as one text; None if its fields were not sent."""
        if self.name in fields:
            return fields[self.name]
        if fields.keys() & self.names:
            return as_one_text([fields.get(name, "") for name in self.names])
        return None

    @property
    def names(self) -> Sequence[str]:
        """The names of the fields, where there are several."""
        return ()

    def can_hold(self, text: str) -> bool:
        """Whether the fields can show all of an answer."""
        return True

    def fields(self, label: str, text: str, checked: str) -> object:
        """What stands before the button."""
        return _line(label, self.name, text, placeholder=_("Your answer"))

    def aids(self, text: str) -> Markup | None:
        """What stands below the button."""
        return aids([reading_of(self.exercise, self.name, text)], self.keys)


@singledispatch
def input_for(exercise: AnyExercise, name: str) -> Input[Any]:
    """The input of an exercise's kind."""
    return Input(exercise, name)


@input_for.register(Exercise)
class NumberInput(Input[Exercise]):
    """A number or a calculation, with its unit beside it."""

    def fields(self, label: str, text: str, checked: str) -> object:
        return _line(label, self.name, text, placeholder=_("Your answer"), unit=self.exercise.unit)


@input_for.register(TermExercise)
class TermInput(Input[TermExercise]):
    """A term."""

    def fields(self, label: str, text: str, checked: str) -> object:
        example = _("A term, such as {example}", example="2p(1-p)^4")
        return _line(label, self.name, text, placeholder=example)


@input_for.register(RegionExercise)
class RegionInput(Input[RegionExercise]):
    """A region, set on a number line or by its bounds, or typed."""

    keys = "≤≥{};…"

    def fields(self, label: str, text: str, checked: str) -> object:
        line = _line(label, self.name, text, placeholder=_("Or type it here"))
        return region_controls(self.exercise, self.name, text), line


@input_for.register(IntervalExercise)
class IntervalInput(Input[IntervalExercise]):
    """An interval, given by its two ends or typed in one line."""

    keys = CALCULATING + "±"

    def fields(self, label: str, text: str, checked: str) -> object:
        line = _line(label, self.name, text, placeholder=_("Or type it here"))
        return interval_controls(self.exercise, self.name, text), line


@input_for.register(ChoiceExercise)
class ChoiceInput(Input[ChoiceExercise]):
    """The options, and a list of their letters."""

    def can_hold(self, text: str) -> bool:
        lettered = self.exercise.lettered
        return text in ("", *lettered, *(f"{letter}) {option}" for letter, option in lettered.items()))

    def fields(self, label: str, text: str, checked: str) -> object:
        letters = {"": _("Your answer")} | {letter: letter for letter in self.exercise.lettered}
        return listed(self.exercise), c.select(label, self.name, letters, text[:1], bare=True)

    def aids(self, text: str) -> None:
        return None


@input_for.register(TextExercise)
class WordsInput(Input[TextExercise]):
    """Some lines of text."""

    button = N_("Done")

    def fields(self, label: str, text: str, checked: str) -> object:
        return h("div.wp-whole-line", c.text_area(label, self.name, text, maxlength=MAX_TEXT))

    def aids(self, text: str) -> None:
        return None


@input_for.register(ErrorExercise)
class ErrorInput(Input[ErrorExercise]):
    """The steps, a list of their numbers, and perhaps a field for the right result."""

    @property
    def names(self) -> Sequence[str]:
        return [f"{self.name}.{index}" for index in range(2 if self.exercise.correction else 1)]

    def can_hold(self, text: str) -> bool:
        fields = as_fields(text, len(self.names))
        return len(fields) == len(self.names) and self._chosen(fields[0]) is not None

    def fields(self, label: str, text: str, checked: str) -> object:
        step, result = as_fields(text, 2)
        choice = c.select(_("The first wrong step"), self.names[0], self._steps, self._chosen(step))
        if correction := self.exercise.correction:
            field = _line(_("The right result"), self.names[1], result, unit=correction.unit, bare=False)
            return listed(self.exercise), choice, field
        return listed(self.exercise), choice

    def aids(self, text: str) -> Markup | None:
        if correction := self.exercise.correction:
            return aids([reading_of(correction, self.names[1], as_fields(text, 2)[1])], self.keys)
        return None

    @property
    def _steps(self) -> dict[str, str]:
        numbers = range(1, len(self.exercise.steps) + 1)
        return {"": "–"} | {str(number): _("Step {number}", number=number) for number in numbers}

    def _chosen(self, step: str) -> str | None:
        return next((number for number, name in self._steps.items() if step.strip() in (number, name)), None)


@input_for.register(Diagram)
class DiagramInput(Input[Diagram]):
    """A tree or a table. Each field that is as it was checked shows whether it is right."""

    @property
    def names(self) -> Sequence[str]:
        blanks = [entry for entry in self.exercise.entries.values() if not entry.given]
        return [f"{self.name}.{index}" for index in range(len(blanks))]

    def can_hold(self, text: str) -> bool:
        return not text or len(as_fields(text, 0)) == len(self.names)

    def fields(self, label: str, text: str, checked: str) -> object:
        names = self.names
        texts, earlier = as_fields(text, len(names)), as_fields(checked, len(names))
        parts = self.exercise.mark(checked).parts

        def blank(index: int, entry: DiagramNumber) -> Markup:
            is_right = parts[index] if parts and texts[index].split() == earlier[index].split() else None
            return _marked(_line(entry.name, names[index], texts[index]), is_right)

        return diagram(self.exercise, blank)

    def aids(self, text: str) -> Markup:
        cells = zip(self.exercise.blanks, self.names, as_fields(text, len(self.names)), strict=True)
        return aids(
            [reading_of(blank.exercise, name, cell, blank.name) for blank, name, cell in cells], self.keys
        )


def _line(
    label: str, name: str, text: str, *, placeholder: str | None = None, unit: str = "", bare: bool = True
) -> Markup:
    settings = {"maxlength": MAX_TEXT, "placeholder": placeholder, "data_takes_signs": True, **AS_TYPED}
    return c.labelled(
        label, with_unit(h("input", name=name, value=text, type="text", **settings), unit), bare
    )


def _marked(field: Markup, is_right: bool | None) -> Markup:
    """A field with a tick or a cross. The elements are the same without one, so that it keeps the focus."""
    sign, word = {True: ("✓", _("right")), False: ("✗", _("not right")), None: ("", "")}[is_right]
    mark = h("span.wp-mark", h("span", sign, aria_hidden=True), h("span.wp-hidden", word))
    return h("div.wp-marked", field, mark, data_right=None if is_right is None else str(is_right).lower())
