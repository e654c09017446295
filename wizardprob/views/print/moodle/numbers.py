"""Our marking of a number as the intervals that Moodle understands. They come from asking that marking."""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from wizardprob.classroom.marking import Exercise, Feedback, Mistake
from wizardprob.classroom.marking.answers import worked_out
from wizardprob.classroom.marking.rounding import DIGITS, to_places
from wizardprob.support.figures import with_point
from wizardprob.support.language import _

_USUAL_PLACES = {"chance": 4, "number": 2}
_FINER = 2  # decimals beyond those that are asked for, to which an interval's ends are found
_MOST_ADDED = 3  # decimals that are asked for to tell the answer from a mistake
_ALL_PLACES = 30
_WIDEST = Fraction(1, 100)  # No rounding on the way explains a greater share of the answer.


class Span(NamedTuple):
    """The numbers from `low` to `high`, which are all right, or all get one hint."""

    low: Fraction
    high: Fraction
    is_right: bool
    hint: str = ""

    def meets(self, other: "Span") -> bool:
        """Whether the two have a number in common."""
        return self.low <= other.high and other.low <= self.high


class NumberKey(NamedTuple):
    """The decimals to ask for, and the spans. Moodle shows the first as the right answer."""

    places: int
    spans: list[Span]


def number_key(exercise: Exercise) -> NumberKey:
    """No span that is right meets one that is not."""
    least = _places_to_ask(exercise)
    mistakes = [mistake for mistake in exercise.mistakes if _shows_in_value(exercise, mistake)]
    for places in range(least, least + _MOST_ADDED + 1):
        right = _right_span(exercise, places)
        wrong = [_mistaken_span(mistake, places) for mistake in mistakes]
        if not any(map(right.meets, wrong)):
            break
    shown = to_places(exercise.answer, places)
    spans = [Span(shown, shown, True), right, *wrong]
    spans += _rounded_further(exercise, [exercise.answer, *(mistake.value for mistake in mistakes)], places)
    if exercise.kind == "chance":
        spans += [_in_percent(span) for span in spans]
    return NumberKey(places, _without_conflicts(spans))


def written(value: Fraction) -> str:
    """A decimal that ends, with a point and all its digits.

    >>> written(Fraction(-1, 8000)), written(Fraction(1200))
    ('-0.000125', '1200')
    """
    places = next(places for places in count() if (value * 10**places).denominator == 1)
    return with_point(value, places)


def _marked(exercise: Exercise, value: Fraction, places: int) -> Feedback:
    """What a pupil is told who types a value with so many decimals."""
    return exercise.check_number(worked_out(with_point(to_places(value, places), places)))


def _places_to_ask(exercise: Exercise) -> int:
    """Those that the question names, or else the usual ones, and more where they give too few digits."""
    is_chance = exercise.kind == "chance"
    if exercise.places is not None:
        return exercise.places + 2 * is_chance
    answer = exercise.answer
    telling = min(answer, 1 - answer) if is_chance else answer  # Near certainty, the opposite's digits count.

    def will_do(places: int) -> bool:
        return to_places(answer, places) == answer or abs(telling) * 10**places >= 10 ** (DIGITS - 1)

    return next(filter(will_do, count(_USUAL_PLACES[exercise.kind])))


def _shows_in_value(exercise: Exercise, mistake: Mistake) -> bool:
    """Moodle sees only a value, and 1/2 does not tell that someone has added 1/6 three times."""
    return _marked(exercise, mistake.value, _ALL_PLACES).verdict == "mistake"


def _right_span(exercise: Exercise, places: int) -> Span:
    """It holds the answer with `places` decimals or more, also after the rounded steps that we allow."""
    fine = places + _FINER
    step, middle = Fraction(1, 10**fine), to_places(exercise.answer, fine)
    most = int(abs(middle) * _WIDEST / step)

    def end(direction: int) -> Fraction:
        def is_wrong(steps: int) -> bool:
            return _marked(exercise, middle + direction * steps * step, fine).verdict != "right"

        if is_wrong(1):
            return middle
        return middle + direction * step * bisect_left(range(1, most + 1), True, key=is_wrong)

    ends = end(-1), end(1)
    rounded = {(to_places(value, n), n) for value in (*ends, exercise.answer) for n in range(places, fine)}
    figures = [figure for figure, n in rounded if _marked(exercise, figure, n).verdict == "right"]
    figures += [*ends, to_places(exercise.answer, places)]
    if middle != exercise.answer:  # for those who copy all their calculator's digits
        figures += [middle - step, middle + step]
    return Span(min(figures), max(figures), True)


def _mistaken_span(mistake: Mistake, places: int) -> Span:
    """It holds a mistake's result with `places` decimals or more."""
    fine = places + _FINER
    figures = [to_places(mistake.value, n) for n in range(places, fine + 1)]
    if figures[-1] != mistake.value:
        figures += [figures[-1] + Fraction(side, 10**fine) for side in (-1, 1)]
    return Span(min(figures), max(figures), False, mistake.hint)


def _rounded_further(exercise: Exercise, values: list[Fraction], places: int) -> Iterator[Span]:
    """The figures with fewer decimals that we still take for the answer or for a mistake, such as 0.42."""
    for value in values:
        for n in range(places):
            figure, feedback = to_places(value, n), _marked(exercise, value, n)
            if feedback.verdict == "right":
                yield Span(figure, figure, True)
            elif feedback.verdict == "mistake":
                yield Span(figure, figure, False, feedback.message)


def _in_percent(span: Span) -> Span:
    """Moodle drops a % sign. That does no harm above 1, where a number cannot be meant as a decimal."""
    scaled = span._replace(low=100 * span.low, high=100 * span.high)
    if span.is_right and scaled.low <= 1:
        return scaled._replace(is_right=False, hint=_("Do you mean per cent? Give the chance as a decimal."))
    return scaled


def _without_conflicts(spans: list[Span]) -> list[Span]:
    """A span goes if an earlier one holds it already, or shares a number with it and marks that otherwise."""
    kept: list[Span] = []
    for span in spans:
        is_covered = any(other.low <= span.low and span.high <= other.high for other in kept)
        if not is_covered and all(other.is_right == span.is_right for other in kept if other.meets(span)):
            kept.append(span)
    return kept
