"""The words and numbers in a table's cells. Each language lists its words in `locale/CODE/tables.json`."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache

from wizardprob.faces import FACES, MAX_TYPED, WORDS, Face, plain
from wizardprob.support.locales import LOCALE_FOLDER

PIPS = dict(enumerate(FACES, 1))  # how ordinary dice stand in for the game's
_LONGEST_NUMBER = 100  # characters
_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,9}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})(?:e(?:-[0-9]{1,2}|\+?0?[0-9]))?")
_SYMBOLS = dict(zip(FACES, ("🔴🟥❤⚀", "🟡🟨💛⚁", "🟢🟩💚⚂", "🔵🟦💙⚃", "🧙⚄", "🃏🤡⚅"), strict=True))
_LISTS = [json.loads(path.read_bytes()) for path in sorted(LOCALE_FOLDER.glob("*/tables.json"))]


def _all(kind: str) -> frozenset[str]:
    return frozenset(word for lists in _LISTS for word in lists.get(kind, "").split())


def _numbered(kind: str, first: int) -> dict[str, int]:
    entries = (entry for lists in _LISTS for entry in enumerate(lists.get(kind, []), first))
    return {word: number for number, words in entries for word in words.split()}


def _face_words() -> dict[str, Face]:
    entries: Iterable[tuple[str, str]] = (item for lists in _LISTS for item in lists.get("faces", {}).items())
    return {word: Face(face) for face, words in entries for word in words.split()} | WORDS


FACE_WORDS = _face_words()
PIP_WORDS = _numbered("pips", 1)
DIE, THROW, GROUP, RESULT = _all("die"), _all("throw"), _all("group"), _all("result")
TOTAL, COUNT, QUALIFIER = _all("total"), _all("count"), _all("qualifier")
GUESS, EXAMPLE, SOURCE = _all("guess"), _all("example"), _all("source")
UNREAL = _all("unreal") | GUESS  # Beside other figures, these may not come from thrown dice.
STATISTIC = _all("statistic") | GUESS
ASIDE = _all("aside") | STATISTIC  # these mark figures that belong to a face but do not count it
SUMS, SUMMARIES = TOTAL | COUNT, TOTAL | COUNT | ASIDE
_FILLERS = QUALIFIER | THROW | SUMS
_COUNT_WORDS, _UNITS = _numbered("counts", 0), _all("units") | {"×"}


@lru_cache(maxsize=4096)
def label(cell: str) -> str:
    """A cell's text in the form in which words are compared."""
    text = cell.strip()[:MAX_TYPED]
    return text.lower() if text.isascii() else plain(text)


@lru_cache(maxsize=4096)
def words_in(cell: str) -> tuple[str, ...]:
    """The words of a cell, without its numbers.

    >>> words_in("Würfel 1 (in %)")
    ('wuerfel', 'in', '%')
    """
    return tuple(re.findall(r"[^\W\d_]+|[%∑]", label(cell)))


def says(cells: Iterable[str], words: frozenset[str]) -> bool:
    """Whether one of the cells has one of the words."""
    return any(not words.isdisjoint(words_in(cell)) for cell in cells)


def says_only(cells: Iterable[str], words: frozenset[str]) -> bool:
    """Whether a cell has one of the words, and nothing that could be part of a name."""
    return any(says([cell], words) and set(words_in(cell)) - words <= _FILLERS for cell in cells)


def is_example(cells: Iterable[str]) -> bool:
    """Whether a cell says no more than "example"."""
    return any("".join(words_in(cell)) in EXAMPLE for cell in cells)


def _face_symbol(cell: str) -> Face | None:
    """The face that a cell shows as an emoji or as the picture of an ordinary die."""
    shown = [face for face, symbols in _SYMBOLS.items() if any(symbol in cell for symbol in symbols)]
    return shown[0] if len(shown) == 1 else None


@lru_cache(maxsize=4096)
def face_in(cell: str) -> Face | None:
    """The face, if a cell holds nothing but its name or symbol."""
    words = words_in(cell)
    if len(words) == 1:
        return FACE_WORDS.get(words[0])
    return None if words or cell.isascii() else _face_symbol(cell)


@lru_cache(maxsize=4096)
def face_in_phrase(cell: str) -> Face | None:
    """The one face that a question is about. It may also name the game, or other faces in brackets."""
    in_grid = " ".join(re.findall(r"\[([^][]*)\]", cell))  # a form's grid question ends in "[red]"
    without_remarks = re.sub(r"\([^()]*\)", " ", cell)
    last_part = re.split(r"[?:] | [-–] ", cell)[-1]
    for text in (in_grid, without_remarks, cell, last_part):
        faces = {FACE_WORDS[word] for word in words_in(text) if len(word) > 2 and word in FACE_WORDS}
        if len(faces) == 2 and "wizard" in words_in(text):
            faces.remove(Face.WIZARD)
        if len(faces) == 1:
            return faces.pop()
    return face_in(cell) or (None if cell.isascii() else _face_symbol(cell))


@lru_cache(maxsize=4096)
def result_in(cell: str) -> Face | None:
    """The face that one die showed, by its name or its pips.

    >>> [result_in(cell) for cell in ("Rot", "Zauberer (Joker)", "6", "Sechs", "7", "Team Rot")]
    ['red', 'wizard', 'fool', 'fool', None, None]
    """
    pips = PIP_WORDS.get(label(cell)) or count_in(cell) or 0
    return face_in(cell) or PIPS.get(pips) or face_in(cell.partition("(")[0])


def is_blank(cell: str) -> bool:
    """Whether a cell is empty, or holds only a dash or the ruling of a Markdown table."""
    return not label(cell).strip(" :`-")


@lru_cache(maxsize=4096)
def number_in(cell: str) -> float | None:
    """The number in a cell, with or without a percent sign.

    >>> [number_in(cell) for cell in ("0,19", "19 %", "-1", '="2"', "", "nan")]
    [0.19, 19.0, -1.0, 2.0, None, None]
    """
    text = label(cell).replace(",", ".").removesuffix("%").strip()
    text = text[2:-1] if text.startswith('="') and text.endswith('"') else text.lstrip("'≈~ ")
    return float(text) if len(cell) <= _LONGEST_NUMBER and _NUMBER.fullmatch(text) else None


@lru_cache(maxsize=4096)
def count_in(cell: str) -> int | None:
    """The count that a cell holds, if any. A blank or a dash is zero.

    >>> [count_in(cell) for cell in (" 2,0", "2 mal", "two", "||", "3 : 2", "", "–", "2.5", "2 %", "many")]
    [2, 2, 2, 2, 2, 0, 0, None, None, None]
    """
    text = label(cell)
    if is_blank(cell):
        return 0
    if re.fullmatch(r"[i|卌 ]+", text):
        return len(text.replace(" ", "").replace("卌", "|||||"))
    if choice := re.fullmatch(r"[0-9]{1,2} : ([0-9])", text):  # a questionnaire's choice, and its text
        return int(choice[1])
    if (with_unit := re.fullmatch(r"([0-9]{1,9})[ -]?(\D+)", text)) and with_unit[2] in _UNITS:
        return int(with_unit[1])
    number = number_in(cell)
    if number is None or "%" in text:
        return _COUNT_WORDS.get(text)
    return int(number) if number >= 0 and number.is_integer() else None


def is_formula(cell: str) -> bool:
    """Whether a cell holds a formula in place of its value."""
    return cell.startswith("=") and number_in(cell) is None
