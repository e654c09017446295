"""The pictures of a die's faces: the game's six by their English names, and pips by their number."""

from collections.abc import Iterable
from functools import cache
from html import escape

from wizardprob.support.display import Drawn, image

FILLS = {
    "red": "#d23b3b",
    "yellow": "#f5c431",
    "green": "#23884f",
    "blue": "#2b6fd6",
    "wizard": "#5b3aa6",
    "fool": "#e9e4d8",
}
_DARK_INK = ("yellow", "fool")
# A heart, a star, a clover leaf, a drop, a pointed hat and a cap with bells, on a square of 48.
_SYMBOLS = {
    "red": "M24 38C14 30 10 25 10 19a7.4 7.4 0 0 1 14-3 7.4 7.4 0 0 1 14 3c0 6-4 11-14 19z",
    "yellow": "M24 8l4.5 10.5 11.4 1-8.6 7.6 2.5 11.2L24 32.4l-9.8 5.9 2.5-11.2-8.6-7.6 11.4-1z",
    "green": "M19 21a7 7 0 1 1 10 0 7 7 0 1 1-3.5 9l2.5 9h-8l2.5-9a7 7 0 1 1-3.5-9z",
    "blue": "M24 8c5 8 11 14 11 21a11 11 0 0 1-22 0c0-7 6-13 11-21z",
    "wizard": "M29 7l-1 7 5 18 8 3c-6 6-28 6-34 0l8-3 6-18zM24 21l-1.2 3.3-3.3 1.2 3.3 1.2"
    "L24 30l1.2-3.3 3.3-1.2-3.3-1.2z",
    "fool": "M14 33c0-6-2-10-6-11 4-4 9-3 12 1 0-4 1-8 4-11 3 3 4 7 4 11 3-4 8-5 12-1-4 1-6 5-6 11z"
    "M14 35h20v4H14zM8 23a2.5 2.5 0 1 0 .01 0zM40 23a2.5 2.5 0 1 0 .01 0z"
    "M24 6.5a2.5 2.5 0 1 0 .01 0z",
}
# The places of the pips, counted row by row on a grid of three by three.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568", 7: "0234568", 8: "01235678"}


def shapes(face: str | int) -> str:
    """What an SVG of 48 by 48 holds to show a face."""
    body = '<rect x="1" y="1" width="46" height="46" rx="10" fill="{}" stroke="{}"></rect>'
    if isinstance(face, int):
        places = (divmod(int(place), 3) for place in _PIPS[face])
        dots = "".join(f"M{12 + 12 * column} {12 + 12 * row}h0" for row, column in places)
        pips = f'<path d="{dots}" stroke="#23202b" stroke-width="9" stroke-linecap="round"></path>'
        return body.format("#fff", "#777") + pips
    ink = "#33291a" if face in _DARK_INK else "#fff"
    mark = f'<path d="{_SYMBOLS[face]}" fill="{ink}" fill-rule="evenodd"></path>'
    return body.format(FILLS[face], "#0004") + mark


@cache
def _picture(face: str | int) -> str:
    return image(shapes(face), (48, 48), shown_width=20)


def drawn_dice(faces: Iterable[object], words: str) -> Drawn:
    """Dice as pictures, and then in words. If any face has no picture, the words stand alone."""
    listed = list(faces)
    known = [face for face in listed if isinstance(face, str) or type(face) is int]
    if not listed or known != listed or not all(face in FILLS or face in _PIPS for face in known):
        return Drawn(words)
    return Drawn(words, f"{''.join(map(_picture, known))}&nbsp;{escape(words)}")
