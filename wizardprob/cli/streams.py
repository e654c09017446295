"""Output that keeps its signs, such as ≈ and χ, wherever it is sent, and that cannot steer a terminal."""

import codecs
import io
import os
import sys
import unicodedata
from typing import TextIO

from wizardprob.support.direction import for_terminals

_PLAIN = {
    **{"≈": "~", "≤": "<=", "≥": ">=", "≠": "!=", "±": "+/-", "−": "-", "×": "x", "·": "*", "√": "sqrt"},
    **{"χ": "chi", "α": "alpha", "σ": "sigma", "μ": "mu", "²": "^2", "³": "^3", "→": "->", "←": "<-"},
    **{"–": "-", "—": "-", "„": '"', "“": '"', "”": '"', "‚": "'", "‘": "'", "’": "'"},
    **{"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ß": "ss", "�": "?"},
}


def _in_ascii(character: str) -> str:
    without_accents = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _PLAIN.get(character) or without_accents or ascii(character)[1:-1]


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_in_ascii, error.object[error.start : error.end])), error.end


class PlainText(io.TextIOBase):
    """Passes text on without its control characters, whichever command or library writes it.

    It has no buffer or file number, by which click or `input` would write past it, and does not call itself
    a terminal, so nothing sends it colours.
    """

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return self._stream.encoding

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        return self._stream.write(for_terminals(text))

    def flush(self) -> None:
        if not self._stream.closed:
            self._stream.flush()


def prepare_streams() -> None:
    """Write only plain text, and UTF-8 to files and pipes. In another encoding, spell out what it lacks."""
    codecs.register_error("wizardprob.spell_out", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            keep_encoding = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if keep_encoding else "utf-8", errors="wizardprob.spell_out")
    if not isinstance(sys.stdout, PlainText):
        sys.stdout = PlainText(sys.stdout)
    if not isinstance(sys.stderr, PlainText):
        sys.stderr = PlainText(sys.stderr)
