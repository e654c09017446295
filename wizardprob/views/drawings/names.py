"""The short names of events and states in a drawing, which may have a bar for 'not'."""

from markupsafe import Markup

from wizardprob.classroom.lessons.pictures import BAR
from wizardprob.support.language import _
from wizardprob.views.drawings.illustration import FONT_SIZE, words
from wizardprob.views.drawings.text_width import text_width


def name_at(name: str, x: float, y: float, **attributes: object) -> Markup:
    """A name whose middle is at this height."""
    bar = "overline" if BAR in name else None
    return words(name.replace(BAR, ""), x, y + 0.35 * FONT_SIZE, text_decoration=bar, **attributes)


def width_of(*names: str) -> float:
    """About that of the longest."""
    return max(text_width(name, FONT_SIZE) for name in names)


def spoken(name: str) -> str:
    """A name for a sentence or a table, in which a screen reader would not say the bar."""
    return _("not {event}", event=name.replace(BAR, "")) if BAR in name else name
