"""Figures on the screen: percent first, with the fraction and "1 in N" one tap away."""

from fractions import Fraction

from markupsafe import Markup

from wizardprob.support.figures import Number, decimal, one_in, percent
from wizardprob.support.language import _
from wizardprob.views.kit.markup import h


def figure(text: str, label: object, *behind: object, key: str | None = None) -> Markup:
    """A large figure with its label. A tap shows what is `behind` it."""
    face = h("span.wp-value", text), h("span.wp-label", label)
    lines = [h("span", line) for line in behind if line]
    if not lines:
        return h("div.wp-figure", face, data_key=key)
    return h("details.wp-figure", h("summary", face), h("div.wp-behind", lines), data_key=key)


def _exactly(value: Number) -> Markup | str:
    if isinstance(value, float):
        return _("approximate")
    return h("span.wp-fraction", f"= {Fraction(value)}", data_exact=str(Fraction(value)))


def chance(value: Number, label: object, *behind: object, key: str | None = None) -> Markup:
    """A chance. The label says whether it is for exactly, at least or at most."""
    return figure(percent(value), label, one_in(value), _exactly(value), *behind, key=key)


def points(value: Number, label: object, *behind: object, key: str | None = None) -> Markup:
    """Expected points."""
    return figure(decimal(value, signed=True), label, _exactly(value), *behind, key=key)


def figures(*children: object) -> Markup:
    """Figures side by side."""
    return h("div.wp-figures", children)
