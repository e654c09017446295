"""What the cells of a header say about the columns below them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from wizardprob.classroom.data import words
from wizardprob.classroom.data.sheets import Row, cell_at
from wizardprob.classroom.data.words import count_in, face_in, face_in_phrase, label, says, words_in
from wizardprob.faces import FACES, Face
from wizardprob.support.language import _

_NAME, _PHRASE, _LETTER, _ASIDE = range(4)  # "red" beats "red dice", which beats "r", which beats "red in %"
_FEWEST_FACES = 4  # make a row a header, complete or not
_NUMBERED_THINGS = words.DIE | words.THROW | words.GROUP
_MOST_NUMBERS = 4  # in one cell

Columns = dict[int, Face]  # of one table, by their index in the row


def pips_key() -> str:
    """The faces that the pips of an ordinary die stand for.

    >>> pips_key()
    '1 = red, 2 = yellow, 3 = green, 4 = blue, 5 = wizard, 6 = fool'
    """
    return ", ".join(f"{pips} = {face.label}" for pips, face in words.PIPS.items())


def ordinary_dice() -> str:
    """That key as a sentence, whose lines break only between its entries."""
    return _("With ordinary dice: {key}.", key=pips_key().replace(" = ", "\xa0=\xa0"))


def named_columns(cells: Sequence[str], below: Sequence[Row]) -> list[Columns]:
    """The faces' columns for each of the tables side by side. A face may be missing, or be there twice."""
    claims = _claims(cells)
    if len(claims) < _FEWEST_FACES:
        return []
    named = [[column for column, rank in ranks.items() if rank <= _PHRASE] for ranks in claims.values()]
    best = [[c for c, rank in ranks.items() if rank == min(ranks.values())] for ranks in claims.values()]
    filled = [_with_counts(columns, below) for columns in best]
    for choice in ([_with_counts(columns, below) for columns in named], best, filled):
        if choice[0] and len(set(map(len, choice))) == 1:
            return [dict(zip(columns, claims, strict=True)) for columns in zip(*choice, strict=True)]
    uneven = {column: face for face, columns in zip(claims, filled, strict=True) for column in columns}
    return [uneven] if len(uneven) < 3 * len(FACES) else []  # With so many, it is a list of results.


def _claims(cells: Sequence[str]) -> dict[Face, dict[int, int]]:
    """For each face, the columns that name it and how plainly."""
    claims: dict[Face, dict[int, int]] = defaultdict(dict)
    for column, cell in enumerate(cells):
        if not cell or cell.isdigit():
            continue
        if face := face_in(cell):
            claims[face][column] = _LETTER if 0 < len("".join(words_in(cell))) <= 2 else _NAME
        elif face := face_in_phrase(cell):
            claims[face][column] = _ASIDE if says([cell], words.ASIDE) else _PHRASE
    greens = claims.get(Face.GREEN, {})
    bare = [column for column in greens if label(cells[column]) == "g"]
    if Face.YELLOW not in claims and bare and len(greens) == 2 * len(bare):  # beside "gr", "g" is Gelb
        claims[Face.YELLOW] = {column: greens.pop(column) for column in bare}
    return claims


def _with_counts(columns: list[int], below: Sequence[Row]) -> list[int]:
    """The columns that do not mostly hold text; all of them, if they all do."""

    def holds_counts(column: int) -> bool:
        filled = [cell for _line, cells in below if (cell := cell_at(cells, column).strip())]
        return 2 * sum(count_in(cell) is not None or words.is_formula(cell) for cell in filled) >= len(filled)

    return list(filter(holds_counts, columns)) or columns


def pips_columns(cells: Sequence[str]) -> list[Columns]:
    """Likewise for a header with the numbers 1 to 6, in digits or words."""
    found = []
    for stem, columns in numbered(cells):
        if sorted(columns) != list(words.PIPS) or says([stem], words.ASIDE) or stem in _NUMBERED_THINGS:
            continue
        # Bare numbers out of order need a word before them, or any row of counts could pass for a header.
        first, last = min(columns.values()), max(columns.values())
        is_bare = not any(map(words_in, cells[first : last + 1]))
        has_word = words_in(cell_at(cells, first - 1)) and last - first == len(FACES) - 1
        if not is_bare or has_word or list(columns) == list(words.PIPS):
            found.append({column: words.PIPS[number] for number, column in columns.items()})
    return found[:1] + [other for other in found[1:] if other.keys().isdisjoint(found[0])]


def numbered(cells: Sequence[str]) -> Iterator[tuple[str, dict[int, int]]]:
    """Each series of cells that differ only in a number, such as "die 1", "die 2", with each one's column."""
    series: dict[str, list[dict[int, int]]] = defaultdict(lambda: [{}])
    for column, cell in enumerate(cells):
        for stem, number in _numbers(cell):
            if number in series[stem][-1]:
                series[stem].append({})
            series[stem][-1][number] = column
    return ((stem, columns) for stem, runs in series.items() for columns in runs)


@lru_cache(maxsize=4096)
def _numbers(cell: str) -> list[tuple[str, int]]:
    """Each small number in a cell, which may be a word, with the text around it."""
    tokens = re.findall(r"[^\W\d_]+|[0-9]+(?:[.,:/][0-9]+)*|%", re.sub(r"[.,]0+$", "", label(cell)))
    found = []
    for index, token in enumerate(tokens):
        if token in words.PIP_WORDS or re.fullmatch("[0-9]{1,2}", token):
            # "1 Auge" and "2 Augen" belong together, as do "1st" and "2nd".
            around = " ".join(tokens[:index] + tokens[index + 1 :])
            stem = re.sub(r"\b(st|nd|rd|th)\b|(?<=\w\w\w)[ns]\b", "", around).strip()
            found.append((stem, words.PIP_WORDS.get(token) or int(token)))
        if len(found) == _MOST_NUMBERS:
            break
    return found
