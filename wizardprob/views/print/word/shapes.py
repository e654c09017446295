"""Reads a picture's SVG as outlines and words, in mm from its top left.

Pictures keep to what is read here: `g`, `line`, `rect`, `circle`, `polyline`, `polygon`, `text`, and `path`
with the absolute commands M L H V C Q Z. Anything else raises `ValueError`, so that nothing goes missing.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import cos, pi, sin
from typing import NamedTuple

from wizardprob.views.drawings.text_width import text_width
from wizardprob.views.print.word.elements import Element

Point = tuple[float, float]
UNIT = 0.25  # in mm, as in worksheets.css
_INHERITED = {
    "fill": "currentColor",
    "fill-opacity": "1",
    "stroke": "none",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "stroke-dasharray": "none",
    "font-size": "16",
    "font-weight": "400",
    "text-anchor": "start",
    "text-decoration": "none",
}
_GEOMETRY = {"x", "y", "x1", "y1", "x2", "y2", "cx", "cy", "r", "rx", "width", "height", "points", "d"}
_DISPENSABLE = re.compile(r"class|style|role|viewbox|stroke-line(cap|join)|(aria|data)-.*")
_NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_NUMBERS_OF_A_STEP = {"M": 2, "L": 2, "H": 1, "V": 1, "Q": 4, "C": 6}
_PIECES_OF_A_CURVE, _PIECES_OF_A_CORNER = 16, 6


class Paint(NamedTuple):
    """A colour as six hex digits, and how much it covers."""

    colour: str
    opacity: float = 1


class Outline(NamedTuple):
    """Runs of straight lines. A circle or rectangle also has the name of its shape in Word."""

    runs: Sequence[Sequence[Point]]
    fill: Paint | None
    stroke: Paint | None
    thickness: float
    dashes: Sequence[float] = ()
    preset: str = ""
    radius: float = 0  # of its corners


class Lettering(NamedTuple):
    """A line of text. `anchor` is the share of it that lies to the left of x, and y is its baseline."""

    text: str
    x: float
    y: float
    size: float
    anchor: float
    paint: Paint
    is_bold: bool = False


class Artwork(NamedTuple):
    """A whole picture. Later shapes cover earlier ones."""

    width: float
    height: float
    shapes: Sequence[Outline | Lettering]


def artwork_of(svg: Element, widest: float) -> Artwork:
    """The picture at its size on paper, or smaller if it would be wider than so many mm."""
    left, top, width, height = _numbers(svg.attributes["viewbox"])
    if left or top:
        raise ValueError("A picture's viewBox begins at 0 0.")
    unit = min(UNIT, widest / width)
    return Artwork(width * unit, height * unit, list(_shapes(svg, _INHERITED, unit)))


def _shapes(element: Element, inherited: Mapping[str, str], unit: float) -> Iterator[Outline | Lettering]:
    if "wp-motion" in element.classes:
        return
    for name in element.attributes.keys() - _INHERITED.keys() - _GEOMETRY:
        if not _DISPENSABLE.fullmatch(name):
            raise ValueError(f"Word cannot draw the attribute '{name}' of <{element.tag}>.")
    look = {name: element.attributes.get(name, value) for name, value in inherited.items()}
    if element.tag in ("svg", "g"):
        for child in element.elements:
            yield from _shapes(child, look, unit)
    elif element.elements:
        raise ValueError(f"Word cannot draw <{element.elements[0].tag}> within <{element.tag}>.")
    elif element.tag == "text":
        yield from _lettering(element, look, unit)
    else:
        runs = [[(x * unit, y * unit) for x, y in run] for run in _runs(element) if len(run) > 1]
        fill = None if element.tag == "line" else _paint(look, "fill")
        thickness = float(look["stroke-width"]) * unit
        stroke = _paint(look, "stroke") if thickness else None
        dashes = [length * unit for length in _numbers(look["stroke-dasharray"])]
        preset = {"circle": "ellipse", "rect": "rect"}.get(element.tag, "")
        if runs:
            yield Outline(runs, fill, stroke, thickness, dashes, preset, _lengths(element, "rx")[0] * unit)


def _lettering(text: Element, look: Mapping[str, str], unit: float) -> Iterator[Outline | Lettering]:
    """Word's text has no overline, so that becomes a line."""
    x, y = (length * unit for length in _lengths(text, "x y"))
    size, paint = float(look["font-size"]) * unit, _paint(look, "fill")
    anchor = {"start": 0, "middle": 0.5, "end": 1}[look["text-anchor"]]
    is_bold = look["font-weight"] in ("bold", "600", "650", "700", "800")
    if not paint or not text.text:
        return
    yield Lettering(text.text, x, y, size, anchor, paint, is_bold)
    if look["text-decoration"] == "overline":
        width, above = text_width(text.text, size), y - 0.9 * size
        yield Outline([[(x - anchor * width, above), (x + (1 - anchor) * width, above)]], None, paint, unit)


def _paint(look: Mapping[str, str], part: str) -> Paint | None:
    colour = "#000" if look[part] == "currentColor" else look[part]
    if colour == "none":
        return None
    if not re.fullmatch("#([0-9a-fA-F]{3}){1,2}", colour):
        raise ValueError(f"Word cannot draw the colour '{colour}'.")
    digits = colour[1:] if len(colour) == 7 else "".join(2 * digit for digit in colour[1:])
    return Paint(digits.upper(), float(look[f"{part}-opacity"]))


def _runs(element: Element) -> list[list[Point]]:
    """A closed run ends where it began."""
    match element.tag:
        case "line":
            return [_points(_lengths(element, "x1 y1 x2 y2"))]
        case "rect":
            x, y, width, height, radius = _lengths(element, "x y width height rx")
            return [_rounded(x, y, x + width, y + height, min(radius, width / 2, height / 2))]
        case "circle":
            x, y, radius = _lengths(element, "cx cy r")
            return [_rounded(x - radius, y - radius, x + radius, y + radius, radius)]
        case "polyline" | "polygon":
            points = _points(_numbers(element.attributes["points"]))
            return [points + points[:1] if element.tag == "polygon" else points]
        case "path":
            return _path(element.attributes["d"])
    raise ValueError(f"Word cannot draw <{element.tag}>.")


def _rounded(left: float, top: float, right: float, bottom: float, radius: float) -> list[Point]:
    """A rectangle with round corners, clockwise from the lower right."""
    left, top, right, bottom = left + radius, top + radius, right - radius, bottom - radius
    points = []
    for quarter, (x, y) in enumerate([(right, bottom), (left, bottom), (left, top), (right, top)]):
        for piece in range(_PIECES_OF_A_CORNER + 1 if radius else 1):
            angle = (quarter + piece / _PIECES_OF_A_CORNER) * pi / 2
            points.append((x + radius * cos(angle), y + radius * sin(angle)))
    return points + points[:1]


def _path(steps: str) -> list[list[Point]]:
    runs: list[list[Point]] = []
    for command, written in re.findall(r"([A-Za-z])([-+\d.,e\s]*)", steps):
        if command == "Z":
            runs[-1].append(runs[-1][0])
            continue
        if command not in _NUMBERS_OF_A_STEP:
            raise ValueError(f"Word cannot draw the command '{command}' of a path.")
        numbers, count = _numbers(written), _NUMBERS_OF_A_STEP[command]
        if command == "M":
            runs.append([])
        for start in range(0, len(numbers), count):
            runs[-1] += _step(command, numbers[start : start + count], runs[-1])
    return runs


def _step(command: str, numbers: Sequence[float], so_far: Sequence[Point]) -> list[Point]:
    match command:
        case "H":
            return [(numbers[0], so_far[-1][1])]
        case "V":
            return [(so_far[-1][0], numbers[0])]
        case "Q" | "C":
            shares = (piece / _PIECES_OF_A_CURVE for piece in range(1, _PIECES_OF_A_CURVE + 1))
            return [_on_curve([so_far[-1], *_points(numbers)], share) for share in shares]
    return _points(numbers)


def _on_curve(controls: Sequence[Point], share: float) -> Point:
    """De Casteljau's construction."""
    while len(controls) > 1:
        controls = [between(start, end, share) for start, end in pairwise(controls)]
    return controls[0]


def between(start: Point, end: Point, share: float) -> Point:
    """The point at a share of the way."""
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def _lengths(element: Element, names: str) -> list[float]:
    return [float(element.attributes.get(name, 0)) for name in names.split()]


def _numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(_NUMBER, text)]


def _points(numbers: Sequence[float]) -> list[Point]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))
