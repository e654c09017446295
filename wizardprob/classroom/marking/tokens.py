"""Cut a typed answer into numbers, signs and words."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from wizardprob.classroom.marking.functions import FUNCTIONS, NEXT, with_arguments_parted
from wizardprob.classroom.marking.numerals import digits_of, number_word, without_doubt
from wizardprob.classroom.marking.vocabulary import Phrases, folded, vocabulary
from wizardprob.support.language import InputError, _, quoted

MAX_LENGTH = 300
MAX_TEXT = 2000  # of an answer in words, or in several fields
_MOST_WORDS = 5  # of one phrase

_DIGITS = r"(?:[1-9][0-9]{0,2}(?:[ '][0-9]{3})+(?![0-9])|[0-9]+|(?<![\w.,)%])(?=[.,][0-9]))(?:[.,][0-9]+)*"
_EVENT = r"\([^()]*(?:[^\W\d_pqnk]|[=<>≤≥|∣])[^()]*\)|\(\w+\)(?=[ ]?[=≈])"  # unlike the factor in p(1-p)
_OTHER_NAMES = r"[φσμfb]\([a-z]\)|(?:χ|chi)[ ]?\^2|p(?:_\w+|[0-9])(?=[ ]?[=≈])"  # Φ(z), χ², p1
_PIECE = re.compile(
    rf"""(?P<name>(?<![^\W\d])(?:(?:[pwevhnt]|var|pr)(?:_\w+)?[ ]?(?:{_EVENT})|{_OTHER_NAMES}))
      | (?P<function>(?<![^\W\d])(?:{"|".join(FUNCTIONS)})(?=[ ]?\()|(?:ln|lg|log)(?=[ ]?[0-9]))
      | (?P<ordinal>(?<=[^\W\d][ ])[1-9]\.(?=[ ]?[^\W\d].*[0-9]))
      | (?P<mixed>(?<![/^])[0-9]+[ ][0-9]{{1,2}}/[0-9]+(?![0-9^]|[.,][0-9]))
      | (?P<periodic>[0-9]+[.,][0-9]*\([0-9]+\))
      | (?P<number>{_DIGITS}(?:[ ]?e[ ]?[-+][ ]?[0-9]+|[ ]?e[0-9]+)?)
      | (?P<word>h[01]\b|[€$£]|[^\W\d_]+(?:['’][^\W\d_]+|-[^\W\d_]{{3,}})*)
      | (?P<sign>\*\*|[<>!]=|=[<>]|->|\+/-|\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_SPELLINGS = {
    **{"*": "· ⋅ ∙ • × ∗ ✕", ":": "÷ ∶", "^": "**", "(": "[", ")": "]", ";": "| ∣", "next": NEXT},
    **{"=": "≈ ≙ ≅ ≃ ~", "so": "-> => → ⇒", "≥": ">= ⩾ ≧", "≤": "<= =< ⩽ ≦", "≠": "!=", "±": "+/-"},
}
_SIGNS = {spelling: sign for sign, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_LOOK_ALIKES = str.maketrans("‐‒–—−⁄∕ˆФ⋯", "-----//^Φ…")
_SMALL_FRACTION = re.compile(r"(\d ?)?([¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+/[₀-₉]+)")
_RAISED = re.compile("⁻?[⁰¹²³⁴-⁹ⁿᵏ][⁰¹²³⁴-⁹ⁿᵏ⁻⁺]*")


class Token(NamedTuple):
    """One piece of an answer."""

    kind: str  # a sign such as '+', or 'number', 'word' and the like
    typed: str  # as it was typed, for messages
    text: str = ""  # a number in digits with a decimal point, or the folded words
    spaced: bool = False  # whether a space stands before it

    @property
    def is_spoken(self) -> bool:
        """Whether it was typed in letters."""
        return self.typed[:1].isalpha()


NOTHING = Token("", "")


def cleaned(text: str, limit: int = MAX_LENGTH) -> str:
    """Typed text with plain digits, dashes and spaces. Raised digits become a power."""
    if not isinstance(text, str):
        raise InputError(_("Text is needed here, not {given}.", given=quoted(text)))
    if len(text) > limit:
        raise InputError(_("That is too long: at most {limit} characters.", limit=limit))
    text = _SMALL_FRACTION.sub(_plain_fraction, text.translate(_LOOK_ALIKES))
    text = _RAISED.sub(lambda m: f"^{m[0]} " if m[0].isalnum() else f"^({m[0]})", text)
    text = unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES)
    text = re.sub(r"\.( ?\.)+", "…", "".join(char for char in text if unicodedata.category(char) != "Cf"))
    return " ".join(text.split())


def _plain_fraction(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", f"{match[1]} {match[2]}" if match[1] else f"({match[2]})")


def tokens(text: str, phrases: Phrases, decimal_mark: str) -> list[Token]:
    """The pieces of a `cleaned` text. Number words become numbers, and `phrases` the signs they stand for.

    >>> [token.kind for token in tokens("square root of thirty-five fools", vocabulary().signs, ".")]
    ['√', 'number', 'word']
    """
    found = spelled_out(without_doubt(with_arguments_parted(text), decimal_mark), phrases)
    return [each._replace(text=digits_of(each.text)) if each.kind == "number" else each for each in found]


def spelled_out(text: str, phrases: Phrases) -> list[Token]:
    """The pieces of any text, whether or not its numbers can be read."""
    pieces, found = list(_pieces(text)), []
    while pieces:
        token, used = _first(pieces, phrases)
        found.append(token)
        del pieces[:used]
    return found


def neighbours(pieces: Sequence[Token], index: int) -> tuple[Token, Token]:
    """The tokens before and after one, or `NOTHING`."""
    return pieces[index - 1] if index else NOTHING, pieces[index + 1] if index + 1 < len(pieces) else NOTHING


def as_typed(pieces: Sequence[Token]) -> str:
    """Some tokens as one text again."""
    return "".join(" " * token.spaced + token.typed for token in pieces).strip().replace(NEXT, ";")


def _pieces(text: str) -> Iterator[Token]:
    for match in _PIECE.finditer(text):
        kind, typed = str(match.lastgroup), match[0]
        spaced = text[match.start() - 1 : match.start()] == " "
        if kind in ("word", "ordinal"):
            yield from _words(typed, spaced)
        elif kind == "sign":
            yield Token(_SIGNS.get(typed, typed), typed, "", spaced)
        else:  # A name counts as its first letters: P for P(X = 2).
            head = re.split("[(_]", typed)[0].replace(" ", "") if kind == "name" else typed
            yield Token(kind, typed, folded(head), spaced)


def _words(typed: str, spaced: bool) -> Iterator[Token]:
    """One word, or those that it is made of: 'two-thirds', 'Chi-Quadrat', 'zweidrittel', 'dreimal'."""
    word = folded(typed)
    parts = [typed] if number_word(word) else typed.split("-")
    for ending in filter(word.endswith, vocabulary().endings):
        parts = [word.removesuffix(ending), ending] if number_word(word.removesuffix(ending)) else parts
    for index, part in enumerate(parts):
        yield Token("word", part, folded(part), spaced or index > 0)


def _first(pieces: list[Token], phrases: Phrases) -> tuple[Token, int]:
    """The token with which the pieces begin, and how many of them it takes. The longest phrase wins."""
    words = [piece.text for piece in takewhile(lambda piece: piece.kind == "word", pieces[:_MOST_WORDS])]
    for length in range(len(words), 0, -1):
        phrase = " ".join(words[:length])
        if length > 1 and phrases.get(phrase) in ("upwards", "downwards") and _is_bound(pieces[1:], phrases):
            continue  # 'or more than 17' is not 'or more'
        if meaning := (phrases[phrase], phrase) if phrase in phrases else number_word(phrase):
            return Token(meaning[0], as_typed(pieces[:length]), meaning[1], pieces[0].spaced), length
    return pieces[0], 1


def _is_bound(pieces: list[Token], phrases: Phrases) -> bool:
    sign, used = _first(pieces, phrases)
    has_number = any(piece.kind == "number" or number_word(piece.text) for piece in pieces[used : used + 1])
    return sign.kind in ("<", ">", "≤", "≥", "to") and has_number
