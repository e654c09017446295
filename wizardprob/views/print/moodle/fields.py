"""What a pupil fills in. Each field can be a question of its own, and most can be a gap in a cloze."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from typing import ClassVar
from xml.etree.ElementTree import Element

from markupsafe import Markup

from wizardprob.views.kit.markup import h
from wizardprob.views.print.moodle.elements import element, html_element, text_element
from wizardprob.views.print.moodle.numbers import NumberKey, Span, written

_NO_UNITS = 3  # Moodle then asks again if anything follows the number, such as the rest of a fraction.
_LINES_FOR_WORDS = 5


class Field:
    """`type` is Moodle's name for the question that has only this field."""

    type: ClassVar[str]
    weight: int = 1  # among the fields of one exercise

    def settings(self, solution: Markup) -> list[Element]:
        """What such a question has besides its texts."""
        raise NotImplementedError

    def gap(self, marks: int) -> str:
        """The field in a cloze's text."""
        raise NotImplementedError


@dataclass
class NumberField(Field):
    """A number, which the first span that holds it marks."""

    type = "numerical"
    key: NumberKey
    weight: int = 1

    def settings(self, solution: Markup) -> list[Element]:
        answers = []
        for span in self.key.spans:
            middle, tolerance = _middle_and_tolerance(span)
            parts = element("text", middle), _feedback(span.hint), element("tolerance", tolerance)
            answers.append(element("answer", *parts, fraction=100 * span.is_right))
        return [*answers, element("unitgradingtype", 0), element("showunits", _NO_UNITS)]

    def gap(self, marks: int) -> str:
        answers = [(":".join(_middle_and_tolerance(s)), s.is_right, s.hint) for s in self.key.spans]
        return _gap(marks, "NUMERICAL", answers)


@dataclass
class ChoiceField(Field):
    """One of some options. Those of a gap stand in a drop-down list, so they are short and plain."""

    type = "multichoice"
    options: Sequence[str]
    right: str
    hints: Mapping[str, str]

    def settings(self, solution: Markup) -> list[Element]:
        answers = []
        for option in self.options:
            parts = element("text", h("p", option)), _feedback(self.hints.get(option, ""))
            answers.append(element("answer", *parts, fraction=100 * (option == self.right), format="html"))
        # The solution names the right option by its letter.
        order = element("shuffleanswers", "false"), element("answernumbering", "ABCD")
        return [element("single", "true"), *order, *answers]

    def gap(self, marks: int) -> str:
        answers = [(option, option == self.right, self.hints.get(option, "")) for option in self.options]
        return _gap(marks, "MULTICHOICE", answers)


class WordsField(Field):
    """Some lines that the teacher marks. A cloze cannot hold them."""

    type = "essay"

    def settings(self, solution: Markup) -> list[Element]:
        return [
            element("responseformat", "plain"),
            element("responserequired", 1),
            element("responsefieldlines", _LINES_FOR_WORDS),
            element("attachments", 0),
            html_element("graderinfo", solution),
            text_element("responsetemplate", "", format="html"),
        ]


def _middle_and_tolerance(span: Span) -> tuple[str, str]:
    return written(Fraction(span.low + span.high, 2)), written(Fraction(span.high - span.low, 2))


def _feedback(hint: str) -> Element:
    return html_element("feedback", h("p", hint) if hint else Markup())


def _gap(marks: int, type: str, answers: Sequence[tuple[str, bool, str]]) -> str:
    listed = "~".join("=" * is_right + answer + _gap_feedback(hint) for answer, is_right, hint in answers)
    return f"{{{marks}:{type}:{listed}}}"


def _gap_feedback(hint: str) -> str:
    """Moodle decodes a gap's entities once, and takes what comes of that for HTML."""
    safe = re.sub(r"[{}~\\]", lambda sign: f"&#{ord(sign[0])};", escape(escape(hint, False), False))
    return safe and f"#{safe}"
