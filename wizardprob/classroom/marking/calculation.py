"""Work out the tree of a calculation, in fractions. Nothing is handed to `eval`."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb, factorial, isqrt
from operator import add, mul, neg, pos, sub, truediv
from typing import NamedTuple

from wizardprob.classroom.marking.functions import call, count
from wizardprob.classroom.marking.grammar import Node, latex, parse
from wizardprob.classroom.marking.tokens import MAX_LENGTH, Token, as_typed
from wizardprob.support.language import InputError, _

MAX_DIGITS = 2000  # of any numerator or denominator on the way
_MAX_BITS = MAX_DIGITS * 10 // 3
_ROOT_BITS = 100  # to which a root is worked out, if it is no fraction
_NOISE = Fraction(1, 10**10)  # by which share such roots, and the floats behind functions, may be off


class Answer(NamedTuple):
    """What a calculation comes to."""

    tree: Node
    value: Fraction
    rounded: bool = False  # it holds a decimal, a percentage or a root, so it may have been rounded
    step: Fraction | None = None  # if it is one plain number: the worth of its last digit
    inexact: bool = False  # it holds a function, or a root that is no fraction
    typed: str = ""

    @property
    def latex(self) -> str:
        """The calculation in LaTeX."""
        return latex(self.tree)

    def equals(self, other: "Answer") -> bool:
        """Whether two values are the same, as far as they can be worked out."""
        if self.inexact or other.inexact:
            return abs(self.value - other.value) <= _NOISE * abs(other.value)
        return self.value == other.value


def answer_of(pieces: list[Token]) -> Answer:
    """What the tokens of one calculation come to."""
    return evaluate(parse(pieces))._replace(typed=as_typed(pieces))


def evaluate(node: Node, letters: Mapping[str, Fraction] | None = None) -> Answer:
    """What a calculation comes to, with these values for its letters."""
    if node.kind == "letter":
        return Answer(node, (letters or {})[node.text])
    if not node.parts:
        return _written(node)
    parts = [evaluate(part, letters) for part in node.parts]
    first, last = parts[0], parts[-1]
    value = applied(node, [part.value for part in parts])
    is_root = node.kind == "√" or (node.kind == "^" and last.value.denominator > 1)
    inexact = node.kind == "function" or (is_root and value**2 != first.value)
    inexact = inexact or any(part.inexact for part in parts)
    rounded = inexact or node.kind in ("%", "‰") or any(part.rounded for part in parts)
    return Answer(node, value, rounded, _step(node, first, last), inexact)


def _step(node: Node, first: Answer, last: Answer) -> Fraction | None:
    """A plain number stays one with a sign, brackets, a per cent sign or a power of ten."""
    is_scientific = node.kind == "*" and last.tree.kind == "^" and last.tree.parts[0].text == "10"
    if first.step and (node.kind in ("(", "negative", "%", "‰") or is_scientific):
        return abs(applied(node, [first.step, last.value][: len(node.parts)]))
    return None


@lru_cache(maxsize=1024)
def _written(node: Node) -> Answer:
    digits, _e, power = node.text.partition("e")
    if abs(int(power or 0)) > MAX_DIGITS - MAX_LENGTH:
        raise too_large()
    whole, _point, decimals = digits.partition(".")
    if node.kind == "periodic":
        return Answer(node, _recurring(whole, *decimals.rstrip(")").split("(")))
    step = Fraction(10) ** (int(power or 0) - len(decimals))
    value = int(whole + decimals) * step
    if node.kind == "endless":  # Digits that repeat are taken to go on. The last may be rounded or cut off.
        repeated = re.fullmatch(r"([0-9]*?)([0-9]+?)\2+", decimals * 2 if len(decimals) == 1 else decimals)
        return Answer(node, _recurring(whole, *repeated.groups()) if repeated else value, True, 2 * step)
    return Answer(node, value, step < 1 or bool(decimals), step)


def _recurring(whole: str, lead: str, period: str) -> Fraction:
    return (int(whole + lead) + Fraction(int(period), 10 ** len(period) - 1)) / Fraction(10) ** len(lead)


def applied(node: Node, values: list[Fraction]) -> Fraction:
    """The value of a sign or a function, from those of its parts."""
    try:
        value = call(node.text, values) if node.kind == "function" else _SIGNS[node.kind](*values)
    except ZeroDivisionError:
        raise InputError(_("That divides by zero.")) from None
    if _bits(value) > _MAX_BITS:
        raise too_large()
    return value


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent == Fraction(1, 2):
        return _root(base)
    if exponent.denominator != 1:
        raise InputError(_("A power must be a whole number. For a root, write sqrt(2)."))
    if max(_bits(base) - 1, 1) * abs(exponent) > _MAX_BITS:  # judged before any work is done
        raise too_large()
    return base**exponent.numerator


def _root(value: Fraction) -> Fraction:
    if value < 0:
        raise InputError(_("A negative number has no square root."))
    top, bottom = value.as_integer_ratio()
    root = Fraction(isqrt(top), isqrt(bottom))
    if root**2 == value:
        return root
    bits = _ROOT_BITS + max(bottom.bit_length() - top.bit_length(), 0) // 2
    return Fraction(isqrt((top << 2 * bits) // bottom), 1 << bits)


_SIGNS: dict[str, Callable[..., Fraction]] = {"+": add, "mixed": add, "-": sub, "*": mul, "^": _power}
_SIGNS |= {"/": truediv, ":": truediv, "among": truediv, "(": pos, "negative": neg, "√": _root}
_SIGNS |= {"%": lambda a: a / 100, "‰": lambda a: a / 1000, "!": lambda a: Fraction(factorial(count(a)))}
_SIGNS |= {"choose": lambda n, k: Fraction(comb(count(n), count(k)))}


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def too_large() -> InputError:
    """The refusal of a number past the limit."""
    return InputError(_("That number has too many digits. Check the powers."))
