"""Each picture that is SVG is drawn by one function, for the screen, for paper and for Word."""

from collections.abc import Callable
from typing import Any

from wizardprob.classroom.lessons import pictures
from wizardprob.views.drawings.illustration import Illustration

_DRAWERS: dict[type, Callable[[Any], Illustration]] = {}


def illustration_of(picture: pictures.Picture) -> Illustration | None:
    """The drawing of a picture. Tables, dice and text have none."""
    draw = _DRAWERS.get(type(picture))
    return draw(picture) if draw else None
