"""Keeping a user's text from reordering the sentence around it, or from steering a terminal."""

import re

_CONTROLS = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # all of Unicode's Bidi_Control
_RIGHT_TO_LEFT = (
    "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"  # whole blocks
)
_CONTROL = re.compile(f"[{_CONTROLS}]")
# All control characters but those that are white space.
_ANY_CONTROL = re.compile(f"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f{_CONTROLS}]")
_FOR_TERMINALS = re.compile("(?!\r\n)[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066\u2067]")
_WORDS = re.compile(f"[{_RIGHT_TO_LEFT}]+(?:[ \u200c\u200d-]+[{_RIGHT_TO_LEFT}]+)*")
_ISOLATED = "\u2068\\g<0>\u2069"


def without_controls(text: str) -> str:
    r"""The text without the invisible characters that change the direction of writing or steer a terminal.

    >>> without_controls("Zoë\u202e\x1b")
    'Zoë'
    """
    return _ANY_CONTROL.sub("", text)


def for_terminals(text: str) -> str:
    r"""Lines with a visible sign for each character that a terminal would obey, but for tabs and line ends.

    >>> for_terminals("Zoë\x1b[2J\n")
    'Zoë�[2J\n'
    """
    return _FOR_TERMINALS.sub("\N{REPLACEMENT CHARACTER}", text)


def in_order(text: str) -> str:
    """A line as it is to be shown: with its right-to-left words isolated, and no other change of direction.

    An Arabic or Hebrew name would otherwise change places with a number or a second name beside it.
    """
    return text if text.isascii() else _WORDS.sub(_ISOLATED, _CONTROL.sub("", text))
