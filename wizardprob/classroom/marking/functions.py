"""The functions of school calculators and of school books: binomcdf, Bcd, F(n; p; k), Φ, invNorm, ln."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import accumulate, takewhile
from math import comb, log, log10
from statistics import NormalDist

from wizardprob.classroom.data.significance import at_most, exactly
from wizardprob.classroom.marking.reading import several_readings
from wizardprob.support.language import InputError, _

MAX_COUNT = 1000  # the n of a binomial coefficient or a factorial
MAX_TRIALS = 10_000
NEXT = "⁏"  # a semicolon of its own, for that between a function's arguments


def count(value: Fraction) -> int:
    """A number that a factorial or a binomial coefficient takes."""
    if value.denominator != 1 or not 0 <= value <= MAX_COUNT:
        raise InputError(
            _("Factorials and binomial coefficients take whole numbers from 0 to {limit}.", limit=MAX_COUNT)
        )
    return value.numerator


def _binomial(*arguments: Fraction, is_summed: bool) -> float:
    """The place of p tells the order: (n; p; k) as in books and for TI, (k; n; p) for Casio."""
    if 0 < arguments[-1] < 1:
        *ends, n, p = arguments
    else:
        n, p, *ends = arguments
    counts = [Fraction(0), *ends, n, Fraction(MAX_TRIALS)]
    if not 0 < p < 1 or counts != sorted(counts) or any(number % 1 for number in counts):
        raise ValueError
    if not is_summed:
        (k,) = ends
        return exactly(int(k), int(n), float(p))
    first, last = counts[:2] if len(ends) == 1 else ends
    return at_most(int(last), int(n), float(p)) - at_most(int(first) - 1, int(n), float(p))


def _normal(mean_and_sigma: tuple[Fraction, ...], is_sigma_first: bool) -> NormalDist:
    mean, sigma = (mean_and_sigma[::-1] if is_sigma_first else mean_and_sigma) or (0, 1)
    return NormalDist(float(mean), float(sigma))


def _between(low: Fraction, high: Fraction, *more: Fraction, is_sigma_first: bool = False) -> float:
    normal = _normal(more, is_sigma_first)
    return normal.cdf(float(high)) - normal.cdf(float(low))


def _quantile(chance: Fraction, *more: Fraction, is_sigma_first: bool = False) -> float:
    return _normal(more, is_sigma_first).inv_cdf(float(chance))


# Each raises ValueError or TypeError for arguments that do not fit. A message then names its arguments.
_BY_NAMES: dict[str, tuple[Callable[..., float], str]] = {
    "c ncr binom comb": (lambda n, k: comb(count(n), count(k)), "n; k"),
    "b bpd binompdf binomialpdf binomialpd binompd": (partial(_binomial, is_summed=False), "n; p; k"),
    "f bcd binomcdf binomialcdf binomialcd binomcd": (partial(_binomial, is_summed=True), "n; p; k"),
    "φ phi": (lambda z: NormalDist().cdf(float(z)), "z"),
    "normalcdf normcdf": (_between, "a; b; μ; σ"),
    "normcd ncd": (partial(_between, is_sigma_first=True), "a; b; σ; μ"),
    "invnorm": (_quantile, "p; μ; σ"),
    "invnormcd invn": (partial(_quantile, is_sigma_first=True), "p; σ; μ"),
    "ln": (lambda x: log(x), "x"),  # not `log` itself, which would take a base
    "log lg": (log10, "x"),
}
FUNCTIONS = {name: function for names, function in _BY_NAMES.items() for name in names.split()}
_IN_DOUBT = {"normCDf": ("NormCD", "normalcdf"), "φ": ("Φ",)}  # ClassPad or TI? And φ is the density.
_DEEPER = {"(": 1, ")": -1}
_CALL = re.compile(rf"(?<![^\W\d])({'|'.join(FUNCTIONS)}) ?\(", re.IGNORECASE)
_WITH_INDEX = re.compile(r"\b([BF])_?[{(]? ?([0-9]+) ?; ?([0-9.,/% ]+)[})]? ?\(([0-9]+)\)")  # F_20;0.3(5)


def call(name: str, arguments: list[Fraction]) -> Fraction:
    """The value of a function."""
    work, names = FUNCTIONS[name]
    try:
        return Fraction(work(*arguments))
    except (ValueError, TypeError, ArithmeticError):
        form = f"{name_of(name)}({names})"
        raise InputError(_("{form} cannot be worked out with these numbers.", form=form)) from None


def name_of(name: str) -> str:
    """A function's name as it is shown."""
    return "Φ" if name == "phi" else name.upper() if len(name) == 1 else name


def with_arguments_parted(text: str) -> str:
    """A text in which `NEXT` parts the arguments of each function, so that commas are left for decimals.

    >>> with_arguments_parted("C(7,3) Φ(0,25) F(9, 0,5, 2) F(9,0.5,2)").replace(NEXT, ";")
    'C(7;3) Φ(0,25) F(9; 0,5; 2) F(9;0.5;2)'
    """
    if name := re.search(r"(?:normCDf|φ)(?= ?\()", text):
        raise several_readings(name[0], *(text.replace(name[0], meant) for meant in _IN_DOUBT[name[0]]))
    text = _WITH_INDEX.sub(r"\1(\2; \3; \4)", re.sub(r"(?<=[-(,;])E99\b", "1E99", text))
    chars = list(text)
    for function in _CALL.finditer(text):
        start = function.end()
        depths = takewhile(lambda depth: depth >= 0, accumulate(_DEEPER.get(c, 0) for c in text[start:]))
        own = {place: text[place] for place, depth in enumerate(depths, start) if not depth}
        semicolons = [place for place, char in own.items() if char in ";|∣"]
        commas = [place for place, char in own.items() if char == ","]
        spaced = [place for place in commas if own.get(place + 1) == " " and "." not in own.values()]
        is_one_decimal = len(commas) == 1 and FUNCTIONS.get(function[1].lower()) is not FUNCTIONS["c"]
        for place in semicolons or spaced or ([] if is_one_decimal else commas):
            chars[place] = NEXT
    return "".join(chars)
