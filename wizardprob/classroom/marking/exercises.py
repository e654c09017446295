"""An exercise whose answer is a number, and how an answer to it is marked."""

import re
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Literal

from wizardprob.classroom.marking.answers import read_number, worked_out
from wizardprob.classroom.marking.base import (
    AnyExercise,
    Effort,
    Feedback,
    Mistake,
    WrittenMistake,
    right,
    wrong,
)
from wizardprob.classroom.marking.calculation import Answer
from wizardprob.classroom.marking.functions import NEXT, with_arguments_parted
from wizardprob.classroom.marking.question import question_of
from wizardprob.classroom.marking.reading import Reading, by_pupil
from wizardprob.classroom.marking.rounding import fits, is_cut_off, rounds_to, to_places
from wizardprob.exact.mathml import latex_figure, mathml
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import InputError, _, quoted, record

Kind = Literal["chance", "number"]
_LONGEST_FRACTION = 10**7
_NEARLY = Fraction(1, 50)
_FARTHEST = 4  # the factor by which a bare figure may miss the answer, and still show some work


@dataclass(frozen=True)
class Exercise(AnyExercise):
    """A question whose answer is a chance or another number: what `working` comes to.

    >>> two = Exercise("How likely are two sixes?", "Multiply along the path.", "1/6*1/6")
    >>> two.answer_text, two.check("about 2.8 percent").verdict
    ('1/36 ≈ 2.78 %', 'right')
    """

    is_one_number = True
    working: str  # in the notation that pupils type, with a point for decimals
    mistakes: tuple[Mistake, ...] = ()
    kind: Kind = "chance"
    _: KW_ONLY
    unit: str = ""  # of a number, such as "€". It stands beside the field, and an answer may leave it out
    places: int | None = None  # the decimals that the question asks for; of a chance, those of its percentage

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "working", str(self.working))
        if self.kind not in ("chance", "number"):
            raise InputError(_("{given} is not a kind. Use chance or number.", given=quoted(self.kind)))

    @property
    def answer(self) -> Fraction:
        """The exact answer; a root to thirty digits."""
        return worked_out(self.working).value

    @property
    def answer_text(self) -> str:
        """The answer as the end of a calculation, such as '91/216 ≈ 42.1 %'."""
        fraction, sign, _digits = self._result()
        if fraction:
            return f"{fraction} {sign} {self.figure}"
        return self.figure if sign == "=" else f"≈ {self.figure}"

    @property
    def figure(self) -> str:
        """The answer as a percentage or a decimal, to three digits or so."""
        digits = self._result()[2]
        return percent(self.answer, digits) if self.kind == "chance" else _ungrouped(self.answer, digits)

    @property
    def shortest(self) -> str:
        """The answer for a narrow place: the fraction if that is worth showing, else the figure."""
        return self._result()[0] or self.figure

    @property
    def working_text(self) -> str:
        """The calculation and its result, as one line of text."""
        working, result = as_written(self.working), self.answer_text
        if result.split()[0] == working:
            return result
        return f"{working} {result}" if result.startswith("≈") else f"{working} = {result}"

    @property
    def working_html(self) -> str:
        """The calculation and its result, as MathML."""
        return mathml(self.working_latex)

    @property
    def working_latex(self) -> str:
        """The same as LaTeX."""
        fraction, sign, digits = self._result()
        steps = dict.fromkeys(worked_out(step).latex for step in (self.working, fraction) if step)
        figure = latex_figure(self.answer, chance=self.kind == "chance", digits=digits)
        if list(steps) == [figure] or (self.kind == "number" and self.working.isdigit() and not digits):
            return next(iter(steps))
        return " = ".join(steps) + (" = " if sign == "=" else r" \approx ") + figure

    @property
    def typical_mistakes(self) -> tuple[Mistake, ...]:
        return tuple(Mistake(self._printed(mistake), mistake.hint) for mistake in self.mistakes)

    def _printed(self, mistake: Mistake) -> str:
        if isinstance(mistake, WrittenMistake):
            return as_written(mistake.working)
        value = mistake.value
        if self.kind == "chance" and 0 <= value <= 1:
            return percent(value)
        return _ungrouped(value, 0 if value.denominator == 1 else 2 if abs(value) >= 1 else 3)

    def _result(self) -> tuple[str, str, int]:
        """The fraction if it is worth showing, the sign before the figure, and the figure's decimals."""
        answer = self.answer
        shown = answer * 100 if self.kind == "chance" else answer
        most = 1 if abs(shown) >= 10 else 2 if abs(shown) >= 1 else 3  # for three digits in all
        nearest_end = min(abs(shown), abs(100 - shown)) if self.kind == "chance" else abs(shown)
        while 0 < nearest_end * 10**most < (10 if nearest_end == abs(shown) else 1):
            most += 1
        digits = next((n for n in range(most) if (shown * 10**n).denominator == 1), most)
        digits = digits if self.places is None else self.places
        is_exact = (shown * 10**digits).denominator == 1
        is_decimal = worked_out(self.working).rounded or re.search(r"[0-9]/10+(?![0-9^])", self.working)
        is_plain = 1 < answer.denominator < _LONGEST_FRACTION and not is_decimal
        return str(answer) if is_plain else "", "=" if is_exact else "≈", digits

    def check(self, text: str) -> Feedback:
        exact, last = by_pupil(self._read, text)[1]
        feedback = self.check_number(exact)
        may_end_well = feedback.verdict == "close" and not exact.step and last.step  # 1 - 0.67^3 = 0.70
        return self.check_number(last) if may_end_well else feedback

    def _read(self, text: str, decimal_mark: str) -> tuple[Reading, list[Answer]]:
        return read_number(question_of(self.question, self.unit), self.kind == "number", text, decimal_mark)

    def check_number(self, answer: Answer) -> Feedback:
        """Mark a number that has been read already."""
        key, mistake = worked_out(self.working), self._mistake(answer)
        if self._fits(answer, key) and not (mistake and _is_rather(mistake.value, key.value, answer)):
            return right()._replace(answer=answer)
        feedback = Feedback("mistake", mistake.hint) if mistake else self._otherwise(answer)
        return feedback._replace(answer=answer)

    def _effort(self, text: str, feedback: Feedback) -> Effort:
        value = feedback.answer.value if feedback.answer else Fraction(0)
        is_copied = text.strip() in re.findall(r"[0-9]+", self.question)
        is_calculation = len(re.findall(r"[0-9]+(?:[.,][0-9]+)?", text)) > 2
        if value in (0, 1) or is_copied or (value == Fraction(1, 2) and not is_calculation):
            return Effort.IDLE
        if feedback.verdict != "wrong":
            return Effort.EARNEST
        if self.kind == "chance" and not 0 < value < 1:
            return Effort.IDLE
        is_near = abs(self.answer) / _FARTHEST <= abs(value) <= abs(self.answer) * _FARTHEST
        return Effort.PLAUSIBLE if is_calculation or is_near else Effort.IDLE

    def _fits(self, answer: Answer, target: Answer) -> bool:
        is_explained = fits(answer, target, self._scale(target.value))
        if self.places is None:
            return is_explained
        places = self.places + 2 * (self.kind == "chance")
        asked = to_places(target.value, places)
        return answer.value == asked or (is_explained and to_places(answer.value, places) == asked)

    def _scale(self, target: Fraction) -> Fraction:
        """What an error is measured against. Close to certainty, it is the chance of the opposite."""
        return min(target, 2 * (1 - target)) if self.kind == "chance" and 0 < target < 1 else abs(target)

    def _mistake(self, answer: Answer) -> Mistake | None:
        """The nearest typical mistake that the answer is, even if rounded to one digit, as in '0.5 %'."""
        is_fine = answer.value and answer.step and answer.step <= Fraction(1, 100)
        may_be_short = is_fine and not rounds_to(self.answer, answer)

        def is_made(mistake: Mistake) -> bool:
            made = worked_out(str(mistake.working))
            if isinstance(mistake, WrittenMistake):
                return made.latex == answer.latex
            return self._fits(answer, made) or bool(may_be_short and rounds_to(made.value, answer))

        made = filter(is_made, self.mistakes)
        return min(made, key=lambda mistake: abs(mistake.value - answer.value), default=None)

    def _otherwise(self, answer: Answer) -> Feedback:
        if self.kind == "chance" and not 0 <= answer.value <= 1:
            as_percent = answer._replace(value=answer.value / 100, step=answer.step and answer.step / 100)
            if self._fits(as_percent, worked_out(self.working)):
                return Feedback("close", _("Do you mean per cent? Then put the % sign after the number."))
            return Feedback("wrong", _("A chance lies between 0 and 1, that is between 0 % and 100 %."))
        if self.places is not None and fits(answer, worked_out(self.working), self._scale(self.answer)):
            return Feedback("close", _("That is close. Round only at the end, and as the question asks."))
        is_decimal = answer.rounded or re.fullmatch(r"\\frac{\d+}{10+}", answer.latex)
        if not is_decimal:  # Nothing was rounded, so the method is at fault, however near it comes.
            return wrong()
        if rounds_to(self.answer, answer):
            return Feedback("close", _("That is close. Give three digits, or type the calculation itself."))
        if abs(answer.value - self.answer) <= _NEARLY * self._scale(self.answer):
            if is_cut_off(self.answer, answer):
                return Feedback("close", _("That is close. Check how you have rounded the last digit."))
            advice = _("That is close, but not right. Type the calculation itself, with exact fractions.")
            return Feedback("close", advice)
        return wrong()


def _is_rather(mistake: Fraction, key: Fraction, answer: Answer) -> bool:
    """Whether an answer that fits both is the mistake. The key, rightly rounded, is not."""
    is_nearer = abs(mistake - answer.value) < abs(key - answer.value)
    return is_nearer and (mistake == answer.value or not rounds_to(key, answer))


def _ungrouped(value: Fraction, digits: int) -> str:
    """A figure without marks for thousands, which would leave it open to two readings."""
    return decimal(value, digits).replace(record().group_mark, "")


def as_written(working: str) -> str:
    """An author's calculation in the notation of the current language."""
    working = with_arguments_parted(working).replace(NEXT, ";").replace(".", record().decimal_mark)
    working = working.replace("*", " · ").replace("sqrt", "√")
    binomial = record().binomial.format(n=r"\g<1>", k=r"\g<2>")
    return re.sub(r"C\((\w+); ?(\w+)\)", binomial, " ".join(working.split()))
