"""Formulas as TeX, which Moodle's MathJax filter draws. Its cleaning would take MathML out."""

import re
from html import escape
from xml.etree.ElementTree import Element, fromstring

_FORMULA = re.compile("<math .*?</math>", re.DOTALL)
_SIGNS = {"·": r"\cdot ", "≈": r"\approx ", "…": r"\ldots ", "Φ": r"\Phi ", "−": "-", "%": r"\%", ",": "{,}"}
_SHAPES = {
    "mfrac": r"\frac{{{0}}}{{{1}}}",
    "msup": "{{{0}}}^{{{1}}}",
    "mover": r"\overline{{{0}}}",
}


def with_tex(html: str) -> str:
    r"""HTML whose MathML is TeX between \( and \).

    >>> from wizardprob.exact.mathml import mathml
    >>> print(with_tex(mathml(r"\binom{7}{2} \cdot \left(\frac{1}{6}\right)^2")))
    \(\binom{7}{2}\cdot {\left(\frac{1}{6}\right)}^{2}\)
    """
    return _FORMULA.sub(lambda formula: rf"\({escape(_tex(fromstring(formula[0])), False)}\)", html)


def _tex(node: Element) -> str:
    text, parts = node.text or "", [_tex(child) for child in node]
    if node.tag == "mfrac" and node.get("linethickness"):
        return rf"\binom{{{parts[0]}}}{{{parts[1]}}}"
    if node.tag in _SHAPES:
        return _SHAPES[node.tag].format(*parts)
    if node.tag == "msqrt":
        return rf"\sqrt{{{''.join(parts)}}}"
    if node.tag == "mtext":
        return rf"\text{{{text}}}"
    if node.tag == "mrow" and not parts:  # before a sign with which a piece of a long formula begins
        return "{}"
    if node.tag == "mspace":
        return r"\,"
    if node.get("minsize"):  # a bracket of a binomial coefficient
        return ""
    side = {"prefix": r"\left", "postfix": r"\right"}.get(node.get("form", ""), "")
    return side + "".join(_SIGNS.get(sign, sign) for sign in text) + "".join(parts)
