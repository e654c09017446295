"""Which differences between two values rounding can explain."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial
from itertools import count, product

from wizardprob.classroom.marking.calculation import Answer, applied, evaluate
from wizardprob.classroom.marking.grammar import Node, number
from wizardprob.support.language import InputError

DIGITS = 3  # significant digits, or decimals, to which a step may be rounded
_MOST_LOST = Fraction(1, 200)  # by all such roundings together, as a share of the answer
_FINE = Fraction(1, 10**5)  # what a sixth digit, or a float, changes

Span = tuple[Fraction, Fraction]  # the least and the greatest of some values


def to_places(value: Fraction, places: int) -> Fraction:
    """A value rounded half up, as at school."""
    size = Fraction(int(abs(value) * 10**places + Fraction(1, 2)), 10**places)
    return -size if value < 0 else size


def rounds_to(value: Fraction, figure: Answer) -> bool:
    """Whether a plain number is a value, rounded."""
    return figure.step is not None and 2 * abs(figure.value - value) <= figure.step


def step_of_sum(node: Node) -> Fraction | None:
    """A sum of plain numbers, such as 2.67 - 0.33, is as good as the plain number that it comes to."""
    steps = list(map(step_of_sum, node.parts)) if node.kind in ("+", "-") else [evaluate(node).step]
    return min(filter(None, steps)) if all(steps) else None


def is_cut_off(value: Fraction, figure: Answer) -> bool:
    """Whether a plain number is a value without its later digits."""
    return figure.step is not None and _has_digits(figure, 2) and 0 < value - figure.value < figure.step


def _has_digits(figure: Answer, digits: int) -> bool:
    """Whether a plain number has so many significant digits."""
    return figure.step is not None and abs(figure.value) >= 10 ** (digits - 1) * figure.step


def fits(answer: Answer, key: Answer, scale: Fraction) -> bool:
    """Whether an answer is the key: exactly, rounded to two digits or more, or rounded on the way.

    `scale` is what an error is measured against.
    """
    if answer.equals(key):
        return True
    if not answer.rounded and not answer.step:
        return False
    as_figure = answer._replace(step=answer.step or step_of_sum(answer.tree))
    if as_figure.step != answer.step and fits(as_figure, key, scale):
        return True
    if answer.step and (key.value.denominator == 1 or answer.value == 1):  # A count or a certainty is exact.
        return False
    keys = [key, *map(evaluate, _from_table(key.tree))] if key.inexact else [key]
    return any(_is_explained(answer, each, scale) for each in keys)


def _is_explained(answer: Answer, key: Answer, scale: Fraction) -> bool:
    error = abs(answer.value - key.value)
    is_fine = _has_digits(answer, 2) or 200 * error <= (answer.step or 0)  # or with one digit, as 0.200
    if is_fine and rounds_to(key.value, answer):
        return True
    if error > _MOST_LOST * scale:
        return False
    low, high = _steps_span(key.tree)
    if answer.step:
        return _has_digits(answer, DIGITS) and low - answer.step / 2 <= answer.value < high + answer.step / 2
    is_rounded_key = _may_be(answer, key.value, DIGITS)
    if _is_short(key.value):  # 210 · 0.167 is 35 if the working has a sixth to round. 7 · 3.01 is never 21.
        return is_rounded_key and low < high
    return is_rounded_key or low <= answer.value <= high or error <= _FINE * scale


def agrees(other: Answer, exact: Answer) -> bool:
    """Whether a form differs from a more exact one by rounding only. A whole number is exact."""
    if other.equals(exact) or not other.rounded:
        return other.equals(exact)
    is_rounded = rounds_to(exact.value, other) if other.step else _may_be(other, exact.value, 2)
    return is_cut_off(exact.value, other) or is_rounded or fits(other, exact, abs(exact.value))


def _may_be(answer: Answer, value: Fraction, digits: int) -> bool:
    """Whether a calculation can come to a value, if its decimals of so many digits are rounded ones."""
    low, high = _span(answer.tree, partial(_unrounded, digits=digits))
    return low <= value <= high


def _unrounded(node: Node, values: list[Fraction], digits: int) -> list[Fraction]:
    """What a decimal may have been before it was rounded."""
    figure = evaluate(node) if node.kind == "%" or "." in node.text else None
    if figure and figure.step and _has_digits(figure, digits):
        return [figure.value - figure.step / 2, figure.value + figure.step / 2]
    return values


@lru_cache(maxsize=512)
def _steps_span(working: Node) -> Span:
    """What an author's working can come to, if any of the steps before its result are rounded."""

    def widened(node: Node, values: list[Fraction]) -> list[Fraction]:
        if len(node.text.partition(".")[2]) > DIGITS:  # a figure from a table, such as 0.0483
            return _unrounded(node, values, 1)
        if node is working or node.kind not in ("*", "/", ":", "^", "√", "function"):
            return values
        long = [value for value in values if not _is_short(value)]
        to_digits = [to_places(value, _places(value) + more) for value in long for more in (0, 1)]
        return values + to_digits + [to_places(value, DIGITS) for value in long if 100 * abs(value) > 1]

    return _span(working, widened)


def _places(value: Fraction) -> int:
    """The decimals that three significant digits take; at least one."""
    return next(places for places in count(1) if abs(value) * 10**places >= 10 ** (DIGITS - 1))


def _is_short(value: Fraction) -> bool:
    """Whether a value ends so soon that nobody would round it."""
    return not value or value == to_places(value, max(_places(value), 2))


def _span(node: Node, widened: Callable[[Node, list[Fraction]], list[Fraction]]) -> Span:
    """The values of a calculation, where `widened` says what else each of its steps may give."""
    values = []
    for corner in product(*({*_span(part, widened)} for part in node.parts)) if node.parts else ():
        with suppress(InputError):  # Only whole numbers can be counts and powers.
            values.append(applied(node, list(corner)))
    values = widened(node, values or [evaluate(node).value])
    return min(values), max(values)


def _from_table(node: Node) -> list[Node]:
    """A working as a table of Φ gives it, with z to two decimals. Midway between two, either will do."""
    if node.text in ("φ", "phi"):
        z = evaluate(node.parts[0]).value
        nearest = to_places(z, 2)
        entries = [nearest, 2 * z - nearest] if 200 * abs(z - nearest) == 1 else [nearest]
        return [node._replace(parts=(number(f"{100 * entry}e-2"),)) for entry in entries]
    return [node._replace(parts=parts) for parts in product(*map(_from_table, node.parts))]
