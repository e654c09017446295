"""How much room words take in a picture, where no browser can be asked."""

from unicodedata import combining

_NARROW, _WIDE = "fijlrtI/.,:;()'| \xa0\u202f", "mwMW%→✗"


def text_width(text: str, size: float) -> float:
    """An estimate for the common fonts without serifs, in the unit of `size`."""
    return size * sum(map(_share, text))


def _share(letter: str) -> float:
    if combining(letter):
        return 0
    if letter in _NARROW:
        return 0.36
    if letter in _WIDE or ord(letter) >= 0x2E80:  # From there on, letters are square.
        return 0.95
    return 0.7 if letter.isupper() else 0.6
