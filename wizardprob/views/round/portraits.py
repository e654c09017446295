"""The bots' faces, and the cup for a winner. Each is drawn on a square of 48 and needs no style sheet."""

from functools import cache

from markupsafe import Markup

from wizardprob.state.table.characters import CHARACTERS, level_of
from wizardprob.support.language import _
from wizardprob.views.kit.markup import h, join

_INK, _WHITE, _GOLD = "#23202b", "#fffdf9", "#f5c431"


def _shape(outline: str, colour: str) -> Markup:
    return h("path", d=outline, fill=colour)


def _line(course: str, colour: str = _INK, width: float = 1.2) -> Markup:
    return h("path", d=course, fill="none", stroke=colour, stroke_width=width, stroke_linecap="round")


def _oval(x: float, y: float, across: float, down: float, colour: str) -> Markup:
    return h("ellipse", cx=x, cy=y, rx=across, ry=down, fill=colour)


def _pair(apart: float, y: float, radius: float, colour: str) -> Markup:
    """Two circles, one on each side of the middle."""
    return join(_oval(24 + side * apart, y, radius, radius, colour) for side in (-1, 1))


def _ground(colour: str) -> Markup:
    return h("rect", width=48, height=48, rx=14, fill=colour)


def _chick() -> Markup:
    head = _line("M24 14l-3-6M24 14l1-7M24 14l5-5", "#e0a010", 2), _oval(24, 27, 15, 14, _GOLD)
    eyes = _pair(6, 24, 4.5, _WHITE), _oval(19.5, 22.5, 2, 2, _INK), _oval(31, 26, 2, 2, _INK)
    return join(_ground("#cfe8f7"), head, eyes, _shape("M20 30h8l-4 6z", "#e2681b"))


def _mouse() -> Markup:
    ears = _pair(12, 15, 8.5, "#a9a4b3"), _pair(12, 15, 5.5, "#f3b9c4")
    head = _oval(24, 29, 13.5, 12.5, "#bfbac8"), _pair(5, 26, 2.1, _INK), _oval(24, 31.5, 2.4, 1.9, "#d9607a")
    whiskers = _line("M17 32l-8-1M17 34l-7 3M31 32l8-1M31 34l7 3M21 35.5q3 2.5 6 0", width=0.9)
    return join(_ground("#dff1dc"), ears, head, whiskers)


def _raccoon() -> Markup:
    head = _shape("M9 22l1-14 11 7h6l11-7 1 14 4 8q-8 12-19 12T5 30z", "#8d8a96")
    mask = _shape("M8 29q4-11 16-5 12-6 16 5-7 5-16-1-9 6-16 1z", "#34303d")
    eyes = _pair(7.5, 26.5, 2.7, _WHITE), _pair(7, 26.5, 1.4, _INK)
    snout = _oval(24, 35, 7, 5.5, _WHITE), _oval(24, 32.5, 2.6, 1.9, _INK), _line("M21 36.5q4 2.5 7-1")
    return join(_ground("#fdeab4"), head, mask, eyes, snout)


def _bear() -> Markup:
    head = _pair(12, 14, 6, "#8a5a34"), _pair(12, 14, 3, "#d9b38c"), _oval(24, 27, 16, 14.5, "#9c6a3f")
    snout = _oval(24, 32.5, 7.5, 6, "#ecd2b2"), _oval(24, 30, 3.2, 2.2, _INK)
    return join(
        _ground("#d6e4fa"), head, snout, _line("M15 24q2.5-3 5 0M28 24q2.5-3 5 0M20.5 34.5q3.5 3 7 0")
    )


def _fox() -> Markup:
    head = _shape("M8 6l12 9h8l12-9 2 22-18 14L6 28z", "#e2681b")
    ears = _shape("M10.5 11l6 5-7 3zM37.5 11l-6 5 7 3z", "#5c2a10")
    cheeks = _shape("M6 28q13-2 18 10 5-12 18-10L24 42z", _WHITE)
    eyes = _line("M14 23l6 2.5M34 23l-6 2.5", width=2.2)
    return join(_ground("#d3eeea"), head, ears, cheeks, eyes, _oval(24, 39, 2.6, 2.2, _INK))


def _owl() -> Markup:
    head = _shape("M8 7l9 6q7-2 14 0l9-6v21q0 14-16 14T8 28z", "#6d5a8f")
    eyes = _pair(7.5, 24, 7.5, _GOLD), _pair(7.5, 24, 6.2, _WHITE), _pair(7, 24, 2.8, _INK)
    feathers = _line("M16 36q2 2 4 0M28 36q2 2 4 0M22 38.5q2 2 4 0", "#cfc3e6")
    return join(_ground("#f8dfe4"), head, eyes, _shape("M21.5 29h5L24 35z", "#f0952f"), feathers)


def _dragon() -> Markup:
    horns = _shape("M13 19Q7 13 9 4q4 7 10 9zM35 19q6-6 4-15-4 7-10 9z", _GOLD)
    head = _shape("M24 8l3 4q9 1 10 10l6 1-7 6q0 14-12 14T12 29l-7-6 6-1q1-9 10-10z", "#2f9e63")
    eyes = _shape("M14 20l8 4q-6 4-8-4zM34 20l-8 4q6 4 8-4z", _GOLD), _line("M18 22.5v2M30 22.5v2")
    snout = _oval(24, 34.5, 9, 6, "#74cf9b"), _pair(3.5, 32.5, 1.1, _INK), _line("M18 36.5q6 3 12 0")
    return join(
        _ground("#33265c"),
        horns,
        head,
        eyes,
        snout,
        _shape("M19 37l1 3 1.5-2.4zM29 37l-1 3-1.5-2.4z", _WHITE),
    )


def _somebody() -> Markup:
    head, shoulders = _oval(24, 18, 7.5, 7.5, "#8f7bcf"), _shape("M10 40q1-12 14-12t14 12z", "#8f7bcf")
    return join(_ground("#ece6fa"), head, shoulders)


def _cup() -> Markup:
    handles = _line("M14 12H7q0 11 10 12M34 12h7q0 11-10 12", "#d99a0b", 2.6)
    bowl = _shape("M13 7h22v10q0 11-8.5 13v5h-5v-5Q13 28 13 17z", _GOLD)
    star = _shape("M24 11l1.8 4 4.2.4-3.2 2.9 1 4.2-3.8-2.2-3.8 2.2 1-4.2-3.2-2.9 4.2-.4z", _WHITE)
    return join(handles, bowl, star, _shape("M17 35h14l2 7H15z", "#5236a3"))


_DRAWINGS = {
    "random": _chick,
    "novice": _mouse,
    "greedy": _raccoon,
    "casual": _bear,
    "ambitious": _fox,
    "expert": _owl,
    "master": _dragon,
}


def _picture(drawing: Markup) -> Markup:
    return h("svg.wp-portrait", drawing, viewBox="0 0 48 48", width=48, height=48, aria_hidden=True)


@cache
def portrait(bot: str | None) -> Markup | None:
    """A character's face, which screen readers skip. A person has none, nor has a Seer with a policy."""
    return _picture(_DRAWINGS[bot]()) if bot in _DRAWINGS else None


@cache
def somebody() -> Markup:
    """What stands for a person beside the characters."""
    return _picture(_somebody())


def cup() -> Markup:
    """The picture for a person who has won."""
    return _picture(_cup())


def level_name(bot: str) -> str:
    """Where a bot stands on the ladder."""
    level = level_of(bot)
    return _("Level {n}", n=level) if level else _("No level")


def bot_label(bot: str) -> str:
    """A bot in a list to choose from."""
    return f"{CHARACTERS[bot].name} · {level_name(bot)}"
