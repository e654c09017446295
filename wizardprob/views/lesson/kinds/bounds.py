"""Controls that set a region or an interval by its bounds. See web/bounds.js.

They have no names and no state of their own: they write the answer into its ordinary field, and follow it.
"""

import json
import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from wizardprob.classroom.marking import IntervalExercise, RegionExercise
from wizardprob.support.language import InputError, _, pgettext
from wizardprob.views.kit.markup import h

_EMPTY = "?"  # stands for a bound that is not set yet
AS_TYPED = {"autocomplete": "off", "autocapitalize": "off", "autocorrect": "off", "spellcheck": "false"}


class Shape(NamedTuple):
    """A form that a region can have."""

    name: str
    template: str  # the answer, with {} for each bound
    labels: tuple[str, ...]  # of the bounds
    inside: tuple[bool, ...]  # for each stretch before, between and after the bounds, whether it belongs


def region_controls(exercise: RegionExercise, field: str, text: str) -> Markup:
    """A choice of shapes, a number line and a field for each bound. Nothing in them depends on the key."""
    shapes = _shapes("n" if exercise.highest is None else "X")
    template, bounds = _region_in(exercise, shapes, text)
    tiles = h("div.wp-shapes", map(_tile, shapes), role="group", aria_label=_("The shape of the region"))
    line = h("div.wp-number-line", h("div.wp-axis"), data_highest=exercise.highest, aria_hidden=True)
    prompt = h("p.wp-small", _("Choose the shape of the region, and then set its bounds."))
    fields = h("div.wp-bounds", prompt, _whole_bound(), _whole_bound())
    return _controls(field, template, bounds, tiles, line, fields)


def interval_controls(exercise: IntervalExercise, field: str, text: str) -> Markup:
    """A field for each end."""
    ends = [
        h(
            "label.wp-field",
            h("span.wp-label", label),
            with_unit(h("input", type="text", data_takes_signs=True, **AS_TYPED), exercise.unit),
        )
        for label in (_("Lower end"), _("Upper end"))
    ]
    bounds = _without_empty(exercise.fields(text) or ())
    return _controls(field, exercise.text_of("{}", "{}"), bounds, h("div.wp-bounds", ends))


def with_unit(control: Markup, unit: str) -> Markup:
    """A field, and beside it the unit of its number."""
    return h("span.wp-with-unit", control, h("span", unit)) if unit else control


def _controls(field: str, template: str, bounds: Sequence[str], *children: Markup) -> Markup:
    return h(
        "div.wp-by-bounds",
        children,
        data_scripted=True,
        data_writes=field,
        data_template=template,
        data_bounds=json.dumps(bounds),
        data_empty=_EMPTY,
    )


def _without_empty(bounds: Sequence[str]) -> list[str]:
    return ["" if bound == _EMPTY else bound for bound in bounds]


def _shapes(letter: str) -> tuple[Shape, Shape, Shape, Shape]:
    below, above = f"{letter} ≤ {{}}", f"{letter} ≥ {{}}"
    at_most, at_least = _("at most"), _("at least")
    return (
        Shape(pgettext("region", "left"), below, (at_most,), (True, False)),
        Shape(pgettext("region", "right"), above, (at_least,), (False, True)),
        Shape(pgettext("region", "middle"), f"{{}} ≤ {below}", (at_least, at_most), (False, True, False)),
        Shape(
            pgettext("region", "both sides"),
            f"{below} {_('or')} {above}",
            (at_most, _("or at least")),
            (True, False, True),
        ),
    )


def _region_in(exercise: RegionExercise, shapes: Sequence[Shape], text: str) -> tuple[str, list[str]]:
    """The template and the bounds that give the same region as a text, or nothing if no shape does."""
    for shape in shapes:
        pattern = rf"([0-9]+|{re.escape(_EMPTY)})".join(map(re.escape, shape.template.split("{}")))
        if written := re.fullmatch(pattern, text):
            return shape.template, _without_empty(written.groups())
    try:
        runs = exercise.runs(text)
    except InputError:
        return "", []
    at_most, at_least, between, both_sides = (shape.template for shape in shapes)
    highest = math.inf if exercise.highest is None else exercise.highest
    match runs:
        case [(first, last)] if last == highest:
            return at_least, [str(first)]
        case [(0, last)]:
            return at_most, [str(last)]
        case [(first, last)]:
            return between, [str(first), str(last)]
        case [(0, left), (right, last)] if last == highest:
            return both_sides, [str(left), str(right)]
    return "", []


def _tile(shape: Shape) -> Markup:
    picture = h("span.wp-shape", [h("i", data_inside=is_inside) for is_inside in shape.inside])
    return h(
        "button",
        picture,
        shape.name,
        type="button",
        aria_pressed=False,
        data_template=shape.template,
        data_labels=json.dumps(shape.labels, ensure_ascii=False),
    )


def _whole_bound() -> Markup:
    """The script names it after the shape that is chosen."""
    return h(
        "div.wp-bound",
        h("span.wp-label", aria_hidden=True),
        h("button", "−", type="button", data_step=-1, aria_label=_("One less")),
        h("input", type="text", inputmode="numeric", maxlength=9, **AS_TYPED),
        h("button", "+", type="button", data_step=1, aria_label=_("One more")),
        role="group",
        hidden=True,
    )
