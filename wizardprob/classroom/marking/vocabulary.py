"""The words that an answer may hold, from each language's `locale/CODE/answers.json`."""

import json
import unicodedata
from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import NamedTuple

from wizardprob.support.language import current_language
from wizardprob.support.locales import LOCALE_FOLDER

Phrases = Mapping[str, str]  # a word or several, and what they stand for
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "’": "'"})


class Vocabulary(NamedTuple):
    """The words of all languages, each as `folded` gives it."""

    signs: Phrases  # in a calculation
    regions: Phrases  # in a region
    periods: tuple[str, ...]  # recurring
    numbers: Mapping[str, int]  # up to 99, each as one word
    multiples: Mapping[str, int]  # hundred, dozen
    parts: Mapping[str, int]  # half, third, sixths
    endings: tuple[str, ...]  # what is written in one word with a number: -mal, -drittel
    part_endings: tuple[str, ...]  # make a part of any other number: six-th
    harmless: frozenset[str]  # may be left out without changing the value
    changing: frozenset[str]  # not harmless, even if the question uses them
    measures: Phrases  # harmless only as the unit that is asked for
    things: Phrases  # harmless beside a unit only if the question asks about them
    topics: Phrases  # harmless only if the question is on the same topic: 'variance'
    cues: Phrases  # further words by which a question shows its topic


def folded(word: str) -> str:
    """A word in lower case, and with umlauts spelled out."""
    return unicodedata.normalize("NFKC", word).casefold().translate(_UMLAUTS)


def vocabulary() -> Vocabulary:
    """The words of all languages. Where two of them disagree, the current one decides."""
    return _vocabulary(current_language())


@cache
def _vocabulary(lang: str) -> Vocabulary:
    paths = sorted(LOCALE_FOLDER.glob("*/answers.json"), key=lambda path: (path.parent.name == lang, path))
    files = [json.loads(path.read_bytes()) for path in paths]

    def phrases(key: str) -> dict[str, str]:
        lists = [item for file in files for item in file.get(key, {}).items()]
        return {folded(phrase): meaning for meaning, text in lists for phrase in text.split(", ")}

    def values(key: str) -> dict[str, int]:
        return {folded(word): value for file in files for word, value in file.get(key, {}).items()}

    def words(key: str, sources: list[dict[str, list[str]]] = files) -> frozenset[str]:
        return frozenset(folded(" ".join(line for file in sources for line in file.get(key, []))).split())

    topics, signs, regions = phrases("topics"), phrases("signs"), phrases("regions")
    whole_phrases = dict.fromkeys(topics, "word")
    changing = words("changing") - words("harmless", files[-1:])
    numbers = values("numbers")
    for (ten, tens), (one, ones) in product(list(numbers.items()), repeat=2):
        if tens >= 20 and 0 < ones < 10:  # thirty-five, five and thirty
            joined = [one + word + ten for word, sign in signs.items() if sign == "and"]
            numbers |= dict.fromkeys([ten + one, *joined], tens + ones)
    wholes = (numbers | values("multiples")).items()
    parts = {word + ending: n for ending in words("part_endings") for word, n in wholes if n}
    return Vocabulary(
        signs=whole_phrases | regions | signs,
        regions=whole_phrases | signs | regions,
        periods=tuple(sorted(words("periods"))),
        numbers=numbers,
        multiples=values("multiples"),
        parts=parts | values("parts"),
        endings=(*values("parts"), *values("multiples"), *(w for w, sign in signs.items() if sign == "*")),
        part_endings=tuple(sorted(words("part_endings"))),
        harmless=words("harmless").union(phrases("things")) - changing,
        changing=changing,
        measures=phrases("measures"),
        things=phrases("things"),
        topics=topics,
        cues=phrases("cues"),
    )
