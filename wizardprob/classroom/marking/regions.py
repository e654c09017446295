"""Exercises whose answer is a region: a set of whole numbers, or an interval."""

import math
import re
from dataclasses import KW_ONLY, dataclass

from wizardprob.classroom.marking.base import AnyExercise, Feedback, Mistake, right, wrong
from wizardprob.classroom.marking.bounds import Stretch, read_region
from wizardprob.classroom.marking.calculation import Answer, too_large
from wizardprob.classroom.marking.exercises import Exercise, Kind
from wizardprob.classroom.marking.question import question_of
from wizardprob.classroom.marking.reading import Reading, by_author, by_pupil
from wizardprob.support.language import InputError, _, quoted

Runs = tuple[tuple[float, float], ...]  # first and last of each run of whole numbers; may be infinite


@dataclass(frozen=True)
class RegionExercise(AnyExercise):
    """A question whose answer is a set of whole numbers from 0 to `highest`, or without an end.

    >>> reject = RegionExercise("When do we reject?", "", "X >= 83", highest=420)
    >>> reject.answer_text, reject.check("more than 82 fools").verdict
    ('{83; …; 420}', 'right')
    """

    working: str  # the region, as a pupil could type it
    mistakes: tuple[Mistake, ...] = ()
    highest: int | None = None

    @property
    def answer(self) -> Runs:
        """The first and the last number of each run."""
        return by_author(self._read, self.working)

    @property
    def answer_text(self) -> str:
        return _as_set(self.answer)

    @property
    def typical_mistakes(self) -> tuple[Mistake, ...]:
        return tuple(Mistake(_as_set(by_author(self._read, text)), hint) for text, hint in self.mistakes)

    def runs(self, text: str) -> Runs:
        """The first and the last number of each run of a typed region. It raises as `check` does."""
        return by_pupil(self._read, text)[1]

    def check(self, text: str) -> Feedback:
        runs = self.runs(text)
        if runs == self.answer:
            return right()
        hints = (hint for working, hint in self.mistakes if runs == by_author(self._read, working))
        return Feedback("mistake", hint) if (hint := next(hints, "")) else self._otherwise(runs, self.answer)

    def _otherwise(self, runs: Runs, answer: Runs) -> Feedback:
        ends, true_ends = [end for run in runs for end in run], [end for run in answer for end in run]
        if any(end > self._last for end in ends):
            return Feedback("wrong", _("The count cannot be more than {highest}.", highest=self.highest))
        inner_ends = set(true_ends) - {0, self._last}
        if ends and all(first == last for first, last in runs) and set(ends) == inner_ends:
            advice = _("That is where the region begins or ends. Now give all of it, with ≥ or ≤.")
            return Feedback("close", advice)
        if _is_opposite(runs, answer, self._last):
            return Feedback("mistake", _("Those are all the other numbers. Which side is asked for?"))
        gaps = [abs(a - b) for a, b in zip(ends, true_ends, strict=False) if a != b]
        if len(ends) == len(true_ends) and max(gaps) == 1:
            advice = _("Look at each end again: does that number itself belong to the region?")
            return Feedback("wrong", advice)
        return wrong()

    @property
    def _last(self) -> float:
        return math.inf if self.highest is None else self.highest

    def _read(self, text: str, decimal_mark: str) -> tuple[Reading, Runs]:
        stretches = read_region(text, question_of(self.question), decimal_mark, is_whole=True)
        runs: list[tuple[float, float]] = []
        for first, last in sorted(map(self._run, stretches)):
            if runs and first <= runs[-1][1] + 1:
                runs[-1] = runs[-1][0], max(last, runs[-1][1])
            elif first <= last:
                runs.append((first, last))
        plain = _as_set(tuple(runs))
        latex = re.sub("[{}]", r"\\\g<0>", plain).replace("…", r"\ldots").replace("∪", r"\cup")
        return Reading(plain, latex), tuple(runs)

    def _run(self, stretch: Stretch) -> tuple[float, float]:
        """The first and last whole number of a stretch."""
        low, high, without_low, without_high = stretch
        if any(end and abs(end.value) > 10**15 for end in (low, high)):
            raise too_large()
        if low and low is high and low.value % 1:
            raise InputError(_("{given} is not a whole number.", given=quoted(low.typed)))
        first = 0 if not low else math.floor(low.value) + 1 if without_low else math.ceil(low.value)
        last = self._last if not high else math.ceil(high.value) - 1 if without_high else high.value // 1
        return max(first, 0), last


def _is_opposite(runs: Runs, others: Runs, last: float) -> bool:
    both = sorted([*runs, *others])
    starts = [0, *(end + 1 for _first, end in both[:-1])]
    return bool(runs) and [first for first, _end in both] == starts and both[-1][1] == last


def _members(first: float, last: float) -> list[str]:
    if last == math.inf:
        return [f"{first}", f"{first + 1}", "…"]
    is_long = last - first > 2
    return [f"{first}", "…", f"{last}"] if is_long else [f"{n}" for n in range(int(first), int(last) + 1)]


def _as_set(runs: Runs) -> str:
    return " ∪ ".join("{" + "; ".join(_members(*run)) + "}" for run in runs) or "{}"


@dataclass(frozen=True)
class IntervalExercise(AnyExercise):
    """A question whose answer is an interval. Each end is marked as a number is.

    >>> IntervalExercise("Which?", "", "0.22 - 0.0406", "0.22 + 0.0406").check("18 % to 26 %").verdict
    'right'
    """

    lower: str
    upper: str
    mistakes: tuple[Mistake, ...] = ()  # each an interval, such as "[0.2; 0.24]"
    kind: Kind = "chance"
    _: KW_ONLY
    unit: str = ""
    places: int | None = None

    @property
    def ends(self) -> tuple[Exercise, Exercise]:
        """The lower and the upper end, each as an exercise of its own."""
        return self._end(self.lower), self._end(self.upper)

    @property
    def answer_text(self) -> str:
        return self.text_of(*(end.figure for end in self.ends))

    @property
    def working_text(self) -> str:
        return "; ".join([*(end.working_text for end in self.ends), self.answer_text])

    @property
    def working_html(self) -> str:
        return "<br>".join([*(end.working_html for end in self.ends), self.answer_text])

    @property
    def typical_mistakes(self) -> tuple[Mistake, ...]:
        ends = ((self.ends_of(working), hint) for working, hint in self.mistakes)
        return tuple(Mistake(self.text_of(low.figure, high.figure), hint) for (low, high), hint in ends)

    def text_of(self, lower: str, upper: str) -> str:
        """The answer that has what stands in two fields as its ends; nothing if both are empty."""
        return f"[{lower}; {upper}]" if lower or upper else ""

    def fields(self, text: str) -> tuple[str, str] | None:
        """What stands in the two fields, or None if the answer is written in another way."""
        ends = re.fullmatch(r"\[(.*); (.*)\]", text)
        return (ends[1], ends[2]) if ends else None if text else ("", "")

    def check(self, text: str) -> Feedback:
        given = by_pupil(self._read, text)[1]
        lower, upper = (end.check_number(number) for end, number in zip(self.ends, given, strict=True))
        if lower.verdict == upper.verdict == "right":
            return right()
        for working, hint in self.mistakes:
            pairs = zip(self.ends_of(working), given, strict=True)
            if all(end.check_number(number).verdict == "right" for end, number in pairs):
                return Feedback("mistake", hint)
        if "wrong" not in (lower.verdict, upper.verdict):
            return Feedback("close", (upper if lower.verdict == "right" else lower).message)
        if lower.verdict == "right":
            return Feedback("wrong", _("The lower end is right. Check the upper one."))
        if upper.verdict == "right":
            return Feedback("wrong", _("The upper end is right. Check the lower one."))
        return wrong()

    def _end(self, working: str) -> Exercise:
        return Exercise("", "", working, kind=self.kind, places=self.places)

    def ends_of(self, working: str) -> tuple[Exercise, Exercise]:
        lower, upper = by_author(self._read, working)
        return self._end(str(lower.value)), self._end(str(upper.value))

    def _read(self, text: str, decimal_mark: str) -> tuple[Reading, list[Answer]]:
        """Whether the ends belong to the interval makes no difference, and two numbers will do."""
        question = question_of(f"{self.question} lower upper?", self.unit)
        stretches = read_region(text, question, decimal_mark, is_whole=False)
        ends = list(dict.fromkeys(end for stretch in stretches for end in (stretch.low, stretch.high)))
        if len(ends) != 2 or not (ends[0] and ends[1]):
            raise InputError(_("Give one interval with both its ends, such as [3; 8]."))
        lower, upper = sorted(filter(None, ends), key=lambda end: end.value)
        plain = lower.typed if "±" in lower.typed else self.text_of(lower.typed, upper.typed)
        return Reading(plain, rf"\left[{lower.latex}; {upper.latex}\right]"), [lower, upper]
