"""The fields in which a teacher chooses a grading scale, and changes what each grade needs."""

import re
from collections.abc import Mapping
from fractions import Fraction

from markupsafe import Markup

from wizardprob.classroom.assignments.grades import SCALES, Scale
from wizardprob.support.language import InputError, _, quoted
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join


def scale_form(scale: Scale, do: str) -> Markup:
    """Both the list of scales and the button call `do`, which passes its fields to `scale_in`."""
    kinds = {kind: each.name for kind, each in SCALES.items()}
    fields = [
        c.field(f"{grade} ≥", _field(scale, grade), _shown(share), type="number", step="any", min=0, max=100)
        for grade, share in zip(scale.grades[:-1], scale.shares, strict=False)
    ]
    return join(
        c.select(_("Grading scale"), "scale", kinds, scale.kind, do=do),
        c.fine_print(_("The share of the points that each grade needs, in per cent:")),
        c.form(do, h("div.wp-row.wp-shares", fields), submit=_("Use these shares")),
    )


def scale_in(fields: Mapping[str, str], scale: Scale) -> Scale:
    """The scale that the form of `scale` describes. Another kind begins with its usual shares."""
    chosen = next((each for each in SCALES.values() if each.kind == fields.get("scale")), scale)
    if chosen.kind != scale.kind:
        return chosen
    shares = [
        parse_share(fields.get(_field(scale, grade), _shown(share)))
        for grade, share in zip(scale.grades[:-1], scale.shares, strict=False)
    ]
    return Scale(scale.kind, (*shares, Fraction(0)))


def parse_scale(text: str) -> Scale:
    """A scale by its kind, perhaps with its shares. The last grade's 0 may be left out.

    >>> parse_scale("1-6:90/75/60/45/20").grade(Fraction(17), of=20)
    '2'
    """
    kind, _colon, shares = text.strip().upper().replace("–", "-").partition(":")
    kinds = {
        name: scale for each, scale in SCALES.items() for name in (each, "-".join(each.split("-")[::-1]))
    }
    if kind not in kinds:
        raise InputError(
            _("{given} is not possible here. Use {names}.", given=quoted(kind), names=", ".join(SCALES))
        )
    if not shares:
        return kinds[kind]
    given, count = [parse_share(share) for share in shares.split("/")], len(kinds[kind].grades) - 1
    if len(given) < count or any(given[count:]):
        raise InputError(_("This scale needs {n} percentages, with / between them.", n=count))
    return Scale(kinds[kind].kind, (*given[:count], Fraction(0)))


def parse_share(text: str) -> Fraction:
    """A percentage as a teacher types it.

    >>> parse_share(" 87,5 %")
    Fraction(175, 2)
    """
    if not (found := re.fullmatch(r"([0-9]{1,3}(?:[.,][0-9]{1,2})?)\s?%?", text.strip())):
        raise InputError(_("{given} is not a percentage. Type one such as 85.", given=quoted(text)))
    return Fraction(found[1].replace(",", "."))


def _field(scale: Scale, grade: str) -> str:
    return f"share-{scale.kind}-{grade}"


def _shown(share: Fraction) -> str:
    """With a point in any language, as a field for numbers needs it."""
    return f"{round(float(share), 2):g}"
