"""An exercise that a teacher has written: a text with variables, its working, and typical mistakes."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from wizardprob.classroom.marking import AnyExercise, Exercise, Mistake, TextExercise, Variant
from wizardprob.classroom.marking.answers import worked_out
from wizardprob.classroom.written.formulas import Values, filled, result_of, working_of
from wizardprob.classroom.written.variables import FieldError, Line, Variable, combinations
from wizardprob.support.language import LANGUAGES, InputError, _, language
from wizardprob.support.records import Check, Within

LONGEST_TEXT = 2000
LONGEST_UNIT = 20
MOST_VARIABLES = 8
MOST_MISTAKES = 5
MOST_HINTS = 3
_LEFT_SIDE = re.compile(r"^(?:[PE] ?(?:\([^()]*\))? *)?=")  # such as 'P(X = 2) ='

Text = Annotated[str, Within(0, LONGEST_TEXT)]
Lang = Annotated[str, Check(LANGUAGES.__contains__)]
AnswerKind = Literal["chance", "number", "words"]


class TypicalMistake(NamedTuple):
    """A wrong working, and what a pupil is told who arrives at its result."""

    working: Line
    hint: Line


class FieldRemark(NamedTuple):
    """What the check has to say about one field. An error keeps the exercise from being set."""

    field: str
    message: str
    is_error: bool = True


@dataclass(frozen=True)
class WrittenExercise:
    """All as it was typed, in the language `lang`, so that an unfinished one can be kept too.

    >>> urn = WrittenExercise(
    ...     "en",
    ...     "Of {r+b} balls, {r} are red. How likely is red?",
    ...     (Variable("r", "2 to 5"), Variable("b", "3; 7")),
    ...     working="r/(r+b)",
    ... )
    >>> urn.variant(0).question, urn.variant(0).working_text
    ('Of 7 balls, 4 are red. How likely is red?', '4/(4+3) = 4/7 ≈ 57.1 %')
    """

    lang: Lang
    question: Text = ""
    variables: Annotated[tuple[Variable, ...], Within(0, MOST_VARIABLES)] = ()
    conditions: Line = ""
    kind: AnswerKind = "chance"
    working: Line = ""
    unit: Annotated[str, Within(0, LONGEST_UNIT)] = ""
    explanation: Text = ""  # of an answer in words, the model answer
    mistakes: Annotated[tuple[TypicalMistake, ...], Within(0, MOST_MISTAKES)] = ()
    hints: Annotated[tuple[Line, ...], Within(0, MOST_HINTS)] = ()
    level: Literal[1, 2, 3] = 1

    def variant(self, number: int) -> AnyExercise:
        """The exercise with one choice of values. Neighbouring numbers differ, if any do."""
        [values] = Variant(number).combination(self.combinations())
        return self._with(values)

    def combinations(self) -> list[Values]:
        """The variables' values in each of the variants."""
        return combinations(self.variables, self.conditions, self.lang)

    def remarks(self) -> list[FieldRemark]:
        """What is wrong or doubtful in any variant, at most once for each field."""
        found: dict[str, FieldRemark] = {}
        for remark in self._remarks():
            found.setdefault(remark.field, remark)
        return list(found.values())

    def _remarks(self) -> Iterator[FieldRemark]:
        try:
            every = self.combinations()
        except FieldError as error:
            yield FieldRemark(error.field, str(error))
            return
        made: list[tuple[Values, AnyExercise]] = []
        faults: list[tuple[Values, FieldError]] = []
        for values in every:
            try:
                made.append((values, self._with(values)))
            except FieldError as error:
                faults.append((values, error))
        for values, fault in faults:
            is_general = not made and len({str(other) for _values, other in faults}) == 1
            yield FieldRemark(fault.field, str(fault) if is_general else _with_values(values, fault))
        if self.kind != "words":
            yield from self._unanswerable(made)
            yield from self._coinciding(made)
        if not faults and self.variables and len({exercise.question for _values, exercise in made}) == 1:
            yield FieldRemark(
                "question", _("No variable changes the text, so all get the same."), is_error=False
            )

    def _unanswerable(self, made: list[tuple[Values, AnyExercise]]) -> Iterator[FieldRemark]:
        """Two variants that read alike must have one answer."""
        seen: dict[str, tuple[Values, AnyExercise]] = {}
        for values, exercise in made:
            other_values, other = seen.setdefault(exercise.question, (values, exercise))
            if other.answer_text != exercise.answer_text:
                name = next(name for name in values if values[name] != other_values[name])
                message = _("The answer depends on {name}, which the text does not give.", name=name)
                yield FieldRemark("question", message)

    def _coinciding(self, made: list[tuple[Values, AnyExercise]]) -> Iterator[FieldRemark]:
        message = _("This gives the right answer, so it is left out there.")
        for values, _exercise in made:
            answer = worked_out(self._read("working", _calculation, self.working, values)).value
            for index, mistake in self._mistakes(values).items():
                if mistake.value == answer:
                    yield FieldRemark(f"mistake.{index}", _with_values(values, message), is_error=False)

    def _with(self, values: Values) -> AnyExercise:
        question = self._read("question", filled, self.question, values)
        explanation = self._read("explanation", filled, self.explanation, values)
        typed = [self._read(f"hint.{n}", filled, hint, values) for n, hint in enumerate(self.hints)]
        hints = tuple(filter(None, typed))
        if not question:
            raise FieldError("question", _("The text of the exercise is missing."))
        if self.kind == "words":
            if not explanation:
                raise FieldError("explanation", _("A model answer is missing."))
            return TextExercise(question, "", explanation, level=self.level, hints=hints)
        working = self._read("working", _calculation, self.working, values)
        answer = worked_out(working).value
        if self.kind == "chance" and not 0 <= answer <= 1:
            raise FieldError("working", _("The result is no chance, since it is not between 0 and 1."))
        mistakes = tuple(mistake for mistake in self._mistakes(values).values() if mistake.value != answer)
        unit = self.unit.strip() if self.kind == "number" else ""
        return Exercise(
            question, explanation, working, mistakes, self.kind, unit=unit, level=self.level, hints=hints
        )

    def _mistakes(self, values: Values) -> dict[int, Mistake]:
        found = {}
        for index, (working, hint) in enumerate(self.mistakes if self.kind != "words" else ()):
            field = f"mistake.{index}"
            if working.strip() and not hint.strip():
                raise FieldError(field, _("Say what a pupil is told who makes this mistake."))
            if hint.strip():
                working = self._read(field, _calculation, working, values)
                found[index] = Mistake(working, self._read(field, filled, hint, values))
        return found

    def _read(self, field: str, reader: Callable[[str, Values], str], text: str, values: Values) -> str:
        try:
            with language(self.lang):
                return reader(text.strip(), values)
        except InputError as error:
            raise FieldError(field, error) from None


def _calculation(formula: str, values: Values) -> str:
    """An exercise reads its working as it would a sentence. Brackets end any doubt, as of a last '!'."""
    working = working_of(_LEFT_SIDE.sub("", formula).rstrip("= "), values)
    meant = result_of(working).value
    with suppress(InputError):
        if worked_out(working).value == meant:
            return working
    worked_out(f"({working})")
    return f"({working})"


def _with_values(values: Values, message: object) -> str:
    listed = "; ".join(f"{name} = {value.shown}" for name, value in values.items())
    return _("With {values}: {message}", values=listed, message=message)
