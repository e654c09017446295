"""Formulas as MathML, which browsers draw by themselves: no script and no request to anyone."""

import re
from collections.abc import Iterator
from functools import lru_cache

from wizardprob.support.figures import Number, decimal, percent

# Chromium stretches brackets only with a mathematical font, and looks for just one unless it is told more.
FONTS = "'STIX Two Math','Cambria Math','Latin Modern Math','Noto Sans Math','DejaVu Math TeX Gyre',math"
_COMMA_IN_A_NUMBER = re.compile("</mn><mrow><mo>&#x0002C;</mo></mrow><mn>")  # else a gap follows it
_SHORT = 50  # characters of LaTeX that stay in one piece within a sentence
_LONG = 160  # characters of LaTeX after which a product is cut too
_PIECE = re.compile(r"\\left|\\right|\\begin|\\end|\\approx|\\cdot|\\.|[{}()=+]| - ")
_LONG_FACTOR = re.compile(r"\\cdot (?:\\left\(- )?\\frac\{(?:\d+\}\{)?\d{11}")


@lru_cache(maxsize=512)
def mathml(latex: str, *, large: bool = True) -> str:
    """LaTeX as HTML. Browsers never break a formula, so a long one comes in parts that can wrap."""
    from latex2mathml.converter import convert

    style = f"font-family:{FONTS}" + (";padding:.3em 0" if large else "")
    head = f'<math displaystyle="{str(large).lower()}" style="{style}">'
    pieces = _parts(latex) if large or len(latex) > _SHORT else [latex]
    parts = (re.sub("^<math[^>]*>", head, convert(part)) for part in pieces)
    return _COMMA_IN_A_NUMBER.sub(",", "<wbr>".join(parts))


def _parts(latex: str) -> Iterator[str]:
    """The formula, cut outside all brackets: before each =, ≈, + and minus, and within a long product."""
    depth = start = 0
    for piece in _PIECE.finditer(latex):
        depth += (piece[0] in ("{", "(", r"\left", r"\begin")) - (piece[0] in ("}", ")", r"\right", r"\end"))
        is_relation = piece[0] in ("=", "+", " - ", r"\approx") and not latex.endswith(
            "= ", 0, piece.start() + 1
        )
        is_long = piece[0] == r"\cdot" and piece.start() - start > _LONG
        if (
            not depth
            and piece.start()
            and (is_relation or is_long or _LONG_FACTOR.match(latex, piece.start()))
        ):
            yield ("{}" if start else "") + latex[start : piece.start()]
            start = piece.start()
    yield ("{}" if start else "") + latex[start:]


def latex_figure(value: Number, *, chance: bool, digits: int) -> str:
    """A rounded figure in LaTeX, with the marks of the current language."""
    text = percent(value, digits) if chance else decimal(value, digits)
    return text.replace(",", "{,}").replace(" %", r"\,\%")
