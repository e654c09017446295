"""A picture in shades of grey as a PNG file, for programs that know no shapes. It needs no library."""

import struct
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import cycle, pairwise
from math import dist
from pathlib import Path

from wizardprob.views.print.word.shapes import Artwork, Lettering, Outline, Paint, Point, between

PIXELS = 7  # for each mm
_LETTER_WIDTH, _BASELINE = 10, 16


def png_of(artwork: Artwork) -> bytes:
    """The file, with 8 bits for each pixel."""
    canvas = _Canvas(round(artwork.width * PIXELS), round(artwork.height * PIXELS))
    for shape in artwork.shapes:
        if isinstance(shape, Lettering):
            canvas.write(shape)
        else:
            canvas.draw(shape)
    head = struct.pack(">IIBBBBB", len(canvas.rows[0]), len(canvas.rows), 8, 0, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in canvas.rows))
    return b"\x89PNG\r\n\x1a\n" + _chunk(b"IHDR", head) + _chunk(b"IDAT", pixels) + _chunk(b"IEND", b"")


def _chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))


class _Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.rows = [bytearray(b"\xff" * width) for _row in range(height)]

    def draw(self, outline: Outline) -> None:
        runs = [[(x * PIXELS, y * PIXELS) for x, y in run] for run in outline.runs]
        if outline.fill:
            self._fill(runs, outline.fill)
        if outline.stroke:
            dashes = [length * PIXELS for length in outline.dashes]
            for run in runs:
                for start, end in _dashed(run, dashes) if any(dashes) else pairwise(run):
                    self._fill([_widened(start, end, max(1, outline.thickness * PIXELS))], outline.stroke)

    def write(self, words: Lettering) -> None:
        """All letters have one size, which is about that of the smallest in a picture."""
        letters = "".join(each if each in glyphs() else plain(each) for each in words.text)
        left = round(words.x * PIXELS - words.anchor * len(letters) * _LETTER_WIDTH)
        top, shade = round(words.y * PIXELS) - _BASELINE, _shade(words.paint)
        for place, letter in enumerate(letters):
            for down, bits in enumerate(glyphs().get(letter, glyphs()["?"])):
                for across in range(_LETTER_WIDTH if bits else 0):
                    if bits >> (_LETTER_WIDTH - 1 - across) & 1:
                        x = left + place * _LETTER_WIDTH + across
                        self._cover(top + down, x, x + 1 + words.is_bold, shade)

    def _fill(self, runs: Sequence[Sequence[Point]], paint: Paint) -> None:
        """Row by row, between each two edges that cross its middle."""
        crossings = defaultdict(list)
        for run in runs:
            for (x0, y0), (x1, y1) in pairwise([*run, run[0]]):
                for row in range(_nearest(min(y0, y1)), _nearest(max(y0, y1))):
                    crossings[row].append(_nearest(x0 + (x1 - x0) * (row + 0.5 - y0) / (y1 - y0)))
        shade = _shade(paint)
        for row, places in crossings.items():
            places.sort()
            for left, right in zip(places[::2], places[1::2], strict=True):
                self._cover(row, left, right, shade)

    def _cover(self, row: int, left: int, right: int, shade: bytes) -> None:
        if 0 <= row < len(self.rows):
            stretch = slice(max(0, left), max(0, right))
            self.rows[row][stretch] = self.rows[row][stretch].translate(shade)


def _nearest(place: float) -> int:
    """Unlike `round`, it treats all halves alike, so that a line of one pixel never vanishes."""
    return int((place + 0.501) // 1)


@lru_cache(maxsize=64)
def _shade(paint: Paint) -> bytes:
    """What becomes of each grey under the paint."""
    red, green, blue = bytes.fromhex(paint.colour)
    grey = 0.3 * red + 0.59 * green + 0.11 * blue
    return bytes(round(below + paint.opacity * (grey - below)) for below in range(256))


def _widened(start: Point, end: Point, thickness: float) -> list[Point]:
    """The corners of a thick line."""
    scale = thickness / 2 / (dist(start, end) or 1)
    across, down = (start[1] - end[1]) * scale, (end[0] - start[0]) * scale
    corners = ((start, 1), (end, 1), (end, -1), (start, -1))
    return [(x + side * across, y + side * down) for (x, y), side in corners]


def _dashed(run: Sequence[Point], dashes: Sequence[float]) -> Iterator[tuple[Point, Point]]:
    pattern = zip(cycle(dashes), cycle((True, False)))
    left, is_drawn = next(pattern)
    for start, end in pairwise(run):
        while (length := dist(start, end)) > left:
            cut = between(start, end, left / length)
            if is_drawn:
                yield start, cut
            start, (left, is_drawn) = cut, next(pattern)
        if is_drawn:
            yield start, end
        left -= length


@cache
def glyphs() -> dict[str, list[int]]:
    """The rows of each letter, with a bit for each pixel."""
    _source, *lines = Path(__file__).with_name("glyphs.txt").read_text("utf-8").splitlines()
    drawn = {line[0]: [int(line[at : at + 3], 16) for at in range(2, len(line), 3)] for line in lines}
    return drawn | {" ": []}


def plain(letter: str) -> str:
    """What stands for a letter without a glyph: 2 for ₂, or S for Ş. If that has none, '?' is shown."""
    parts = unicodedata.normalize("NFKD", letter)
    return "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))
