"""Calculations with variables: in a working, in a condition, and between braces in a text."""

import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from wizardprob.classroom.marking.calculation import Answer, answer_of
from wizardprob.classroom.marking.functions import FUNCTIONS, NEXT, with_arguments_parted
from wizardprob.classroom.marking.numerals import digits_of, without_doubt
from wizardprob.classroom.marking.tokens import cleaned, tokens
from wizardprob.support.figures import decimal, with_point
from wizardprob.support.language import InputError, _, not_possible, quoted, record

NAME = r"[^\W\d_]\w*"
_PIECES = re.compile(rf"[0-9]+(?:[.,][0-9]+)*|{NAME}|\*\*|\S")
_SIGNS = {sign: sign for sign in "+-*/:^()%!√"} | {"**": "^", "÷": ":", "[": "(", "]": ")", NEXT: "; "}
_SIGNS |= dict.fromkeys("·⋅×", "*") | dict.fromkeys(("sqrt", "wurzel"), "√")
_WHOLE_FUNCTIONS = ("c", "ncr", "binom", "comb")
_COMPARISONS: dict[str, Callable[[Fraction, Fraction], bool]] = {
    **dict.fromkeys(("<=", "≤"), operator.le),
    **dict.fromkeys((">=", "≥"), operator.ge),
    **dict.fromkeys(("!=", "≠", "<>"), operator.ne),
    **{"<": operator.lt, ">": operator.gt, "=": operator.eq},
}
_MOST_PLACES = 6  # of a decimal that is shown whole


class Value(NamedTuple):
    """What a variable stands for in one variant."""

    shown: str  # in a text
    working: str = ""  # in a calculation; empty for a word


Values = Mapping[str, Value]


def working_of(formula: str, values: Values, *, with_functions: bool = True) -> str:
    """A formula with numbers for its variables, in the notation of an exercise's working.

    >>> working_of("1 - 2p(1-p)^n", {"p": Value("1/6", "1/6"), "n": Value("3", "3")})
    '1-2*(1/6)*(1-(1/6))^3'
    """
    pieces = _pieces(formula, record().decimal_mark)
    if not pieces:
        raise InputError(_("A calculation is missing."))
    written: list[str] = []
    for piece, following in pairwise((*pieces, "")):
        is_call = piece not in values and piece.lower() in FUNCTIONS and following == "("
        if is_call and not (with_functions or piece.lower() in _WHOLE_FUNCTIONS):
            raise not_possible(piece)
        text = piece if is_call else _written(piece, values, is_alone=len(pieces) == 1)
        if written and re.search(r"[0-9)%!]$", written[-1]) and re.match(r"[\w(√]", text):
            written.append("*")
        written.append(text)
    return "".join(written)


@lru_cache(maxsize=256)
def _pieces(formula: str, decimal_mark: str) -> tuple[str, ...]:
    text = cleaned(formula).replace("{", "").replace("}", "")
    text = with_arguments_parted(re.sub(r"\(([^()]+) (?:choose|über) ([^()]+)\)", r" C(\1; \2)", text))
    if re.search(r"[0-9] [0-9]", text):
        raise InputError(_("A sign is missing between two numbers."))
    without_doubt(re.sub(r"\(", " (", text), decimal_mark)
    return tuple(_PIECES.findall(text))


def _written(piece: str, values: Values, *, is_alone: bool) -> str:
    if piece in values:
        working = values[piece].working
        if not working:
            raise InputError(_("{name} stands for words, so it cannot be calculated with.", name=piece))
        return working if is_alone or re.fullmatch(r"[0-9.]+%?", working) else f"({working})"
    if piece[0] in "0123456789":
        return digits_of(piece)
    if piece.lower() in _SIGNS:
        return _SIGNS[piece.lower()]
    if re.fullmatch(NAME, piece):
        raise InputError(_("There is no variable {given}.", given=quoted(piece)))
    raise InputError(_("{given} is not understood here.", given=quoted(piece)))


@lru_cache(maxsize=4096)
def result_of(working: str) -> Answer:
    """What a working without variables comes to."""
    return answer_of(tokens(working, {}, "."))


def value_of(formula: str, values: Values, *, with_functions: bool = True) -> Value:
    """A formula's result, as a whole number, a decimal or a fraction. A plain number stays as it is written.

    >>> [value_of(formula, {}).shown for formula in ("2/8", "1-2/8", "1-0.25", "25%", "sqrt(2)")]
    ['2/8', '3/4', '0.75', '25 %', '1.414']
    """
    working = working_of(formula, values, with_functions=with_functions)
    result = result_of(working)
    if result.inexact:
        return Value(decimal(result.value, 3), working)
    is_plain = re.fullmatch(r"-?[0-9.]+(%|/[0-9]+)?", working) and not names_in(formula)
    return plain_value(working if is_plain else number_text(result.value, as_decimal=result.rounded))


def plain_value(working: str) -> Value:
    """The value that is one number, fraction or percentage."""
    return Value(working.replace(".", record().decimal_mark).replace("%", " %"), working)


def number_text(number: Fraction, *, as_decimal: bool) -> str:
    """A number without loss, with a point if it is a decimal."""
    places = next((n for n in range(_MOST_PLACES + 1) if (number * 10**n).denominator == 1), None)
    return with_point(number, places) if places and as_decimal else str(number)


def holds(conditions: str, values: Values) -> bool:
    """Whether comparisons are all true. Semicolons part them, and each may be a chain.

    >>> holds("1 < k <= 4; k ≠ 3", {"k": Value("2", "2")})
    True
    """
    signs = "|".join(sorted(_COMPARISONS, key=len, reverse=True))
    parted = re.split(r";|,\s|\b(?:and|und)\b", with_arguments_parted(conditions))
    for condition in filter(str.strip, parted):
        parts = re.split(f"({signs})", condition)
        if len(parts) == 1:
            raise InputError(_("A condition compares two things, as in k < n."))
        sides = [result_of(working_of(side, values, with_functions=False)).value for side in parts[::2]]
        if not all(
            _COMPARISONS[sign](*pair) for sign, pair in zip(parts[1::2], pairwise(sides), strict=True)
        ):
            return False
    return True


def filled(text: str, values: Values) -> str:
    """A text with what its braces come to. A set without variables keeps its braces.

    >>> filled("Draw {k+1} of {1; 2; 3}.", {"k": Value("1", "1")})
    'Draw 2 of {1; 2; 3}.'
    """

    def inside(braces: re.Match[str]) -> str:
        formula = braces[1].strip()
        if formula in values:
            return values[formula].shown
        is_set = re.search("[;,]", formula) and "(" not in formula and not values.keys() & names_in(formula)
        return braces[0] if is_set else value_of(formula, values).shown

    if re.search("[{}]", re.sub(r"\{[^{}]*\}", "", text)):
        raise InputError(_("A brace is not paired. Write a variable like {example}.", example="{n}"))
    return re.sub(r"\{([^{}]*)\}", inside, text)


def names_in(formula: str) -> set[str]:
    """The words of a formula."""
    return set(re.findall(NAME, formula))
