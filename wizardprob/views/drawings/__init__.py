"""Each picture that is SVG is drawn by one function, for the screen, for paper and for Word."""

from collections.abc import Callable
from typing import Any

from wizardprob.classroom.lessons import pictures
from wizardprob.views.drawings.bars import draw_bars, draw_bars_compared
from wizardprob.views.drawings.illustration import Illustration
from wizardprob.views.drawings.intervals import draw_intervals
from wizardprob.views.drawings.lines import draw_lines
from wizardprob.views.drawings.pile import draw_pile
from wizardprob.views.drawings.transitions import draw_transitions
from wizardprob.views.drawings.tree import draw_tree
from wizardprob.views.drawings.two_events import draw_two_events

_DRAWERS: dict[type, Callable[[Any], Illustration]] = {
    pictures.Bars: draw_bars,
    pictures.BarsCompared: draw_bars_compared,
    pictures.Lines: draw_lines,
    pictures.Pile: draw_pile,
    pictures.Tree: draw_tree,
    pictures.TwoEvents: draw_two_events,
    pictures.Transitions: draw_transitions,
    pictures.Intervals: draw_intervals,
}


def illustration_of(picture: pictures.Picture) -> Illustration | None:
    """The drawing of a picture. Tables, dice and text have none."""
    draw = _DRAWERS.get(type(picture))
    return draw(picture) if draw else None
