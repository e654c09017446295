"""Whether a person's name can be seen, and be told from the others at a glance."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from string import ascii_lowercase

from wizardprob.faces import plain
from wizardprob.support.language import InputError, _, quoted

# Letters and signs that fonts draw as nothing, and marks that only choose how their neighbour is drawn.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufffc"
    "\U00013441\U00013442\U0001d159\U000e0000-\U000e0fff]"
)
_UNSEEN = ("Cc", "Cf", "Zs", "Zl", "Zp")
# For each Latin letter, the Greek, Cyrillic, Armenian, Cherokee, Lisu and phonetic ones of the same shape.
_SHAPES = {
    **{"A": "ΑАᎪꓮ", "B": "ΒВᏴꓐ", "C": "СϹᏟꓚ", "D": "Ꭰꓓ", "E": "ΕЕᎬꓰ", "F": "Ϝꓝ", "G": "ԌᏀꓖ"},
    **{"H": "ΗНᎻꓧ", "I": "ΙІӀƖꓲ", "J": "ЈͿᎫꓙ", "K": "ΚКᏦꓗ", "L": "ԼᏞꓡ", "M": "ΜМϺᎷꓟ", "N": "Νꓠ"},
    **{"O": "ΟОՕꓳ", "P": "ΡРᏢꓑ", "Q": "Ԛ", "R": "ᎡᏒꓣ", "S": "ЅՏᏚꓢ", "T": "ΤТᎢꓔ", "U": "Սꓴ"},
    **{"V": "ѴᏙꓦ", "W": "ԜᎳꓪ", "X": "ΧХꓫ", "Y": "ΥУҮᎩꓬ", "Z": "ΖᏃꓜ"},
    **{"a": "αаɑ", "b": "ЬᏏ", "c": "сϲᴄ", "d": "ԁ", "e": "еҽ", "g": "ɡց", "h": "һհ", "i": "ιіıɩɪᎥ"},
    **{"j": "јϳȷ", "k": "κкĸ", "l": "ӏǀ", "n": "ո", "o": "οσоօᴏ", "p": "ρр", "q": "ԛզ", "r": "г"},
    **{"s": "ѕꜱ", "u": "υսᴜ", "v": "νѵᴠ", "w": "ԝѡᴡ", "x": "χх×", "y": "γуү", "z": "ᴢ"},
    **{"'": "’‘ʼ`", "3": "ЗƷ", "6": "б"},
}
_AS_LATIN = {ord(other): latin for latin, others in _SHAPES.items() for other in others}
_LAST_EUROPEAN_LATIN = "ž"
_STROKES_AND_RINGS = str.maketrans("I1|0", "lllO")


def is_visible(name: str) -> bool:
    r"""Whether a name shows more than white space.

    >>> is_visible("🎲"), is_visible("\u3164\u200b")
    (True, False)
    """
    return any(not unicodedata.category(char).startswith("M") for char in _seen(name))


def look_alike(name: str, other: str) -> bool:
    r"""Whether two names differ only in capitals, in what cannot be seen, or in letters of the same shape.

    >>> look_alike("Ada", "\u0410da"), look_alike("Ida", "lda"), look_alike("Mia", "Mila")
    (True, True, False)
    """
    return any(_is_same(own, theirs) for own, theirs in zip(_readings(name), _readings(other), strict=True))


def check_name(name: str, others: Iterable[str] = ()) -> None:
    """Refuse a name that nobody could see, or tell from one of the others."""
    if not is_visible(name):
        raise InputError(_("That name cannot be seen. Use letters or digits."))
    for other in others:
        if plain(name) == plain(other):
            raise InputError(_("Two players have the same name. Give each their own."))
        if look_alike(name, other):
            raise InputError(
                _(
                    "The names {one} and {other} look alike. Change one.",
                    one=quoted(other),
                    other=quoted(name),
                )
            )


def check_names(names: Sequence[str]) -> None:
    """Refuse new names for a table unless each can be seen, and told from the others."""
    for place, name in enumerate(names):
        check_name(name, names[:place])


def _seen(name: str) -> str:
    """The characters that leave ink."""
    shown = _BLANK.sub("", name)
    return "".join(char for char in shown if unicodedata.category(char) not in _UNSEEN)


@lru_cache(maxsize=1024)
def _readings(name: str) -> tuple[str, str, str]:
    """The name as it is spelt, in Latin letters, and by its shapes alone. None has spaces or capitals."""
    spelt = _seen(name)
    latin = unicodedata.normalize("NFKD", spelt.translate(_AS_LATIN)).translate(_AS_LATIN)
    return plain(spelt), plain(latin), plain(latin.translate(_STROKES_AND_RINGS)).replace("rn", "m")


def _is_same(own: str, theirs: str) -> bool:
    """A letter of another alphabet among Latin ones may stand for any, as no list of shapes is whole."""
    if len(own) != len(theirs):
        return False
    pairs = [sorted(pair) for pair in zip(own, theirs, strict=True)]
    is_mostly_latin = sum(second.isascii() for _first, second in pairs) > len(pairs) / 2
    return all(
        first == second or (is_mostly_latin and first in ascii_lowercase and _is_foreign(second))
        for first, second in pairs
    )


def _is_foreign(char: str) -> bool:
    is_narrow = unicodedata.east_asian_width(char) != "W"
    return (
        char > _LAST_EUROPEAN_LATIN and is_narrow and unicodedata.category(char).startswith(("L", "N", "Sm"))
    )
