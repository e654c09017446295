"""One variant of an assignment's item as Moodle's questions."""

import re
from collections.abc import Mapping, Sequence
from math import gcd, lcm
from string import ascii_lowercase
from typing import NamedTuple
from xml.etree.ElementTree import Element

from markupsafe import Markup

from wizardprob.classroom.assignments.problem import Problem
from wizardprob.classroom.marking import AnyExercise
from wizardprob.support.language import _
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson.kinds import view_of
from wizardprob.views.print.moodle.elements import element, html_element, text_element
from wizardprob.views.print.moodle.fields import WordsField
from wizardprob.views.print.moodle.form import PLACEHOLDER, Form

_PENALTY = 0.3333333  # for each further try, if the quiz allows any; Moodle's usual one


class QuizPart:
    """An exercise as its kind describes it. `letter` is empty unless the problem has several."""

    def __init__(self, exercise: AnyExercise, letter: str, *, is_gap: bool) -> None:
        self.exercise, self.letter, self.form = exercise, letter, Form()
        view = view_of(exercise)
        self._fields = view.in_cloze(self.form) if is_gap else view.in_quiz(self.form)
        self.solution = join(letter and h("p", self._lead), view.solution_in_quiz(self.form))

    @property
    def is_by_hand(self) -> bool:
        """Whether the teacher marks it."""
        return any(isinstance(field, WordsField) for field in self.form.fields)

    @property
    def question(self) -> Markup:
        """What it asks."""
        return h("p", self._lead, self.exercise.question)

    @property
    def html(self) -> Markup:
        """What it asks, in which form to answer, and the placeholders of its fields."""
        return join(self.question, self.form.how_to_answer(), self._fields)

    @property
    def is_one_field(self) -> bool:
        """Whether its only field comes last, where Moodle puts that of a question that is no cloze."""
        return len(self.form.fields) == 1 and self._fields.endswith("-->")

    @property
    def _lead(self) -> Markup | None:
        return h("strong", f"{self.letter}) ") if self.letter else None


class QuizQuestion(NamedTuple):
    """The parts that one question asks. Those may rest on earlier ones, so it shows all up to its last."""

    parts: Sequence[QuizPart]
    shown: Sequence[QuizPart]
    context: str

    @property
    def letters(self) -> str:
        """Such as 'a, b, d'; nothing for an exercise without parts."""
        return ", ".join(part.letter for part in self.parts)

    @property
    def points(self) -> int:
        """What it counts."""
        return sum(part.exercise.points for part in self.parts)

    def as_xml(self, name: str) -> Element:
        """A question of its field's own type, or else a cloze."""
        solution = join(part.solution for part in self.parts)
        pictures = {file: content for part in self.parts for file, content in part.form.pictures.items()}
        first = self.parts[0]
        if len(self.parts) == 1 and first.is_one_field:
            (field,) = first.form.fields
            type, settings = field.type, field.settings(solution)
            text = self._text({first: Markup(PLACEHOLDER.sub("", first.html))})
        else:
            type, settings, text = "cloze", [], self._cloze()
        hints = [] if first.is_by_hand else self._hints()
        return element(
            "question",
            text_element("name", name),
            html_element("questiontext", text, pictures),
            html_element("generalfeedback", solution, pictures),
            element("defaultgrade", self.points),
            element("penalty", _PENALTY),
            *settings,
            *(html_element("hint", hint) for hint in hints),
            type=type,
        )

    def _cloze(self) -> Markup:
        """A gap's marks are whole numbers. These are the smallest that give each part its share."""
        totals = [sum(field.weight for field in part.form.fields) for part in self.parts]
        units = [
            p.exercise.points * lcm(*totals) // total for p, total in zip(self.parts, totals, strict=True)
        ]
        smallest = [unit // gcd(*units) for unit in units]
        return self._text({part: _with_gaps(part, n) for part, n in zip(self.parts, smallest, strict=True)})

    def _text(self, asked: Mapping[QuizPart, Markup]) -> Markup:
        elsewhere = h("p", h("em", _("For reference; not to be answered here:")))
        parts = [
            asked.get(part) or _without_braces(h("blockquote", elsewhere, part.question))
            for part in self.shown
        ]
        return join(self.context and _without_braces(h("p", self.context)), parts)

    def _hints(self) -> list[Markup]:
        """For each further try, the next hint of each part."""
        count = max(len(part.exercise.hints) for part in self.parts)
        return [
            join(
                h("p", part.letter and f"{part.letter}) ", hint)
                for part in self.parts
                for hint in part.exercise.hints[step : step + 1]
            )
            for step in range(count)
        ]


def questions_of(problem: Problem) -> list[QuizQuestion]:
    """One for all that Moodle marks, and one for each part that the teacher marks."""
    letters = ascii_lowercase if len(problem.parts) > 1 else [""]
    is_gap = len(problem.parts) > 1
    parts = [
        QuizPart(each, letter, is_gap=is_gap) for each, letter in zip(problem.parts, letters, strict=False)
    ]
    groups = [[part for part in parts if not part.is_by_hand], *([part] for part in parts if part.is_by_hand)]
    return [
        QuizQuestion(group, parts[: parts.index(group[-1]) + 1], problem.context) for group in groups if group
    ]


def _with_gaps(part: QuizPart, unit: int) -> Markup:
    def gap(placeholder: re.Match[str]) -> str:
        field = part.form.fields[int(placeholder[1])]
        return field.gap(unit * field.weight)

    return Markup(PLACEHOLDER.sub(gap, _without_braces(part.html)))


def _without_braces(html: Markup) -> Markup:
    """In a cloze, a brace of the text could begin a gap."""
    return Markup(str(html).replace("{", "&#123;"))
