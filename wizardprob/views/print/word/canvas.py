"""A picture in black and white, with lines and words, as a PNG file. It needs no library."""

import struct
import zlib
from functools import cache
from pathlib import Path
from textwrap import wrap

PIXELS = 7  # for each mm
_LETTER_WIDTH, _LETTER_HEIGHT = 10, 20
_DOT = 3  # the length of a dot in a dotted line


@cache
def _glyphs() -> dict[str, list[int]]:
    """The rows of each letter, with a bit for each pixel."""
    _source, *lines = Path(__file__).with_name("glyphs.txt").read_text("utf-8").splitlines()
    return {line[0]: [int(line[at : at + 3], 16) for at in range(2, len(line), 3)] for line in lines}


class Canvas:
    """All lengths are in mm, from the top left."""

    def __init__(self, width: float, height: float) -> None:
        self._width, self._height = round(width * PIXELS) + 2, round(height * PIXELS) + 2
        self._rows = [bytearray(b"\xff" * self._width) for _row in range(self._height)]

    def line(self, left: float, start: float, right: float, end: float, *, is_dotted: bool = False) -> None:
        """A line from (left, start) to (right, end)."""
        steps = max(1, round(max(abs(right - left), abs(end - start)) * PIXELS))
        for step in range(steps + 1):
            if not (is_dotted and step // _DOT % 2):
                x = round((left + (right - left) * step / steps) * PIXELS)
                y = round((start + (end - start) * step / steps) * PIXELS)
                for across, down in ((0, 0), (0, 1), (1, 0), (1, 1)):
                    self._blacken(x + across, y + down)

    def box(self, left: float, top: float, width: float, height: float) -> None:
        """The outline of a rectangle."""
        for y in (top, top + height):
            self.line(left, y, left + width, y)
        for x in (left, left + width):
            self.line(x, top, x, top + height)

    def write(self, text: str, left: float, middle: float, width: float) -> None:
        """Centred words, in as many lines as that width calls for. An unknown letter shows as '?'."""
        lines = wrap(text.replace("\xa0", " "), max(1, int(width * PIXELS) // _LETTER_WIDTH))
        top = round(middle * PIXELS - len(lines) * _LETTER_HEIGHT / 2)
        for row, line in enumerate(lines):
            start = round((left + width / 2) * PIXELS - len(line) * _LETTER_WIDTH / 2)
            for place, letter in enumerate(line):
                if letter != " ":
                    self._letter(letter, start + place * _LETTER_WIDTH, top + row * _LETTER_HEIGHT)

    def png(self) -> bytes:
        """The file, with 8 bits of grey for each pixel."""
        head = struct.pack(">IIBBBBB", self._width, self._height, 8, 0, 0, 0, 0)
        pixels = zlib.compress(b"".join(b"\0" + row for row in self._rows))
        return b"\x89PNG\r\n\x1a\n" + _chunk(b"IHDR", head) + _chunk(b"IDAT", pixels) + _chunk(b"IEND", b"")

    def _letter(self, letter: str, left: int, top: int) -> None:
        for down, bits in enumerate(_glyphs().get(letter, _glyphs()["?"])):
            for across in range(_LETTER_WIDTH):
                if bits >> (_LETTER_WIDTH - 1 - across) & 1:
                    self._blacken(left + across, top + down)

    def _blacken(self, x: int, y: int) -> None:
        if 0 <= x < self._width and 0 <= y < self._height:
            self._rows[y][x] = 0


def _chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))
