"""What stands below the field in use: what was read of it, and keys for signs. See web/answers.js."""

from collections.abc import Sequence

from markupsafe import Markup

from wizardprob.classroom.marking import AnyExercise, Reading, Unclear
from wizardprob.support.language import N_, InputError, _
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson.typesetting import typeset

CALCULATING = "/^()%√"
_KEY_NAMES = {
    "/": N_("divided by"),
    "^": N_("to the power of"),
    "(": N_("opening bracket"),
    ")": N_("closing bracket"),
    "%": N_("per cent"),
    "√": N_("square root"),
    "±": N_("plus or minus"),
    "≤": N_("less than or equal to"),
    "≥": N_("greater than or equal to"),
    "{": N_("opening brace"),
    "}": N_("closing brace"),
    ";": N_("semicolon"),
    "…": N_("and so on"),
}


def aids(readings: Sequence[Markup | None], keys: str) -> Markup:
    """The place for the readings of an answer's fields, and the keys, which wait until a field is used."""
    buttons = [h("button", key, type="button", aria_label=_(_KEY_NAMES[key])) for key in keys]
    toolbar = h("div", buttons, role="toolbar", aria_label=_("Signs"), hidden=True)
    return h(
        "div.wp-aids",
        h("div.wp-readings", readings, aria_live="polite"),
        h("div.wp-signs", toolbar, data_scripted=True),
    )


def reading_of(exercise: AnyExercise, field: str, text: str, name: str = "") -> Markup | None:
    """What is read of the text in a field, if it holds any. One of several fields is told by its `name`."""
    if not text.strip():
        return None
    formula = _formula(exercise, text)
    lead = h("span.wp-small", f"{name}:" if name else _("Read as:"))
    return h("div.wp-reading", formula and [lead, " ", formula], data_of=field)


def shown(reading: Reading) -> Markup:
    """A reading as mathematics, or else as text."""
    return typeset(reading.latex) if reading.latex else join(reading.text)


def _formula(exercise: AnyExercise, text: str) -> Markup | None:
    """What cannot be read may be half typed, so nothing is said of it until it is checked."""
    try:
        return shown(exercise.read(text))
    except Unclear as unclear:
        return join(join(" ", _("or"), " ").join(map(shown, unclear.readings)), " ?")
    except InputError:
        return None
