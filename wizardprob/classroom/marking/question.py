"""Which words of an answer may be left out: the harmless ones, and those of the sentence that asks."""

import re
from collections.abc import Iterator, Set
from functools import lru_cache
from itertools import pairwise
from math import prod
from typing import NamedTuple

from wizardprob.classroom.marking.tokens import Token, cleaned, spelled_out
from wizardprob.classroom.marking.vocabulary import folded, vocabulary
from wizardprob.support.language import current_language

NAMING = ("=", "is")  # the kinds of token between a name and its value
_LABELS = tuple("pwxnkhaφ")  # what any result may be called
_COUNTING = ("number", *"=≠<>≤≥^.∩∪∧∨¬\u0304\u0305")
_SAME = {"=": ("=", 0), "≥": (">", -1), ">": ("≥", 1), "≤": ("<", 1), "<": ("≤", -1)}  # ≥ 2 is > 1
_ENDINGS = ("e", "en", "er", "et", "te", "s")  # by which the forms of a word differ
_FILLING = (*NAMING, "so", "or", "and", "article", "gap", *".,;?„“”")
_OF_THE_SETTING = {"one trial", "rate", "rejection"}  # the topics that name no other quantity
_SENTENCE_END = re.compile(r"(?<!m [0-9])\. |(?<=\?) ")  # unlike 'im 4. Wurf'


class QuestionWords(NamedTuple):
    """What an answer may repeat of its question. Nothing in it tells of the key."""

    words: Set[str]  # harmless here, beyond those that always are
    foreign: Set[str]  # harmless elsewhere, such as 'throws' where fools are counted
    said: Set[str]  # all words and numbers of what is asked
    pairs: Set[tuple[str, str]]  # tokens that stand side by side there, or as in 'with 30 throws'
    unit: str
    events: Set[str]  # the counts that it names, such as "≥2" and ">1" for 'at least 2'
    total: int  # the product of its numbers: 210 for 30 throws of 7 dice

    def allows(self, token: Token) -> bool:
        """Whether a token says nothing about the value."""
        known = vocabulary()
        if token.kind != "word":
            return token.kind in _FILLING
        is_harmless = token.text not in known.topics and set(token.text.split()) <= known.harmless
        return (is_harmless and token.text not in self.foreign) or token.text in self.words

    def allows_label(self, token: Token) -> bool:
        """Whether a letter or a name may stand for what is asked. P(X ≤ 9) does not, for 'exactly 9'."""
        known = vocabulary()
        inside = spelled_out(token.typed.partition("(")[2], known.signs)
        words = {each.text for each in inside if each.kind == "word" and each.text[1:]}
        nones = {word for word in words if known.cues.get(word) == "none"}
        event = "".join(e.text if e.kind == "number" else e.kind for e in inside if e.kind in _COUNTING)
        event += "=0" * len(nones)  # Where 'no red' is asked for, P(red) is something else.
        is_asked = {event, f"={event}"} & self.events if event else not (words and "=0" in self.events)
        plain = known.harmless - {*known.things, *known.topics}
        if not is_asked or words - nones - plain - self.said - self.words:
            return False
        if token.text in known.topics:
            return token.text in self.words and token.text != self.unit
        return token.kind == "name" or token.text in _LABELS


def question_of(text: str, unit: str = "") -> QuestionWords:
    """The words of a question. Without a `unit`, the measure that it names last is the one asked for."""
    return _question(text, folded(unit), current_language())


@lru_cache(maxsize=512)
def _question(text: str, unit: str, _language: str) -> QuestionWords:
    known = vocabulary()
    sentences = [spelled_out(each, known.signs) for each in _SENTENCE_END.split(cleaned(text, len(text)))]
    pieces = [token for sentence in sentences for token in sentence]
    asked = [token for sentence in sentences for token in _asked(sentence)] or pieces
    said = [*(token.text for token in asked), unit]
    topics = _topics(said) | (_topics([token.text for token in pieces]) & _OF_THE_SETTING)
    measure = [known.measures[word] for word in (*(t.text for t in pieces), unit) if word in known.measures]
    words = {token.text for token in asked if token.kind == "word" and len(token.text) > 1}
    stems = {word.rstrip("enrst") for word in words - known.changing}
    words |= {stem + ending for stem in stems if len(stem) > 3 for ending in _ENDINGS}
    words -= {*known.changing, *known.measures}
    words |= {phrase for phrase, topic in known.topics.items() if topic in topics}
    words |= {word for word, meaning in known.measures.items() if [meaning] == measure[-1:]}
    words |= {word for word, thing in known.things.items() if thing in map(known.things.get, said)}
    foreign = {word for word, cue in known.cues.items() if cue == "new value" and "rise" in topics}
    foreign.update(known.things if unit else ())
    numbers = [token.text for token in pieces if token.kind == "number"]
    settings = [(word, number) for word, cue in known.cues.items() if cue == "setting" for number in numbers]
    is_opposite = "type II" in topics or "not" in map(known.cues.get, said)
    events = {*_events(asked, False)} or {*_events(pieces, is_opposite)}
    counts = [*said, *"1" * ("one trial" in topics)] if numbers else "123456789"
    events = events or {f"={count}" for count in counts}
    events |= {"=0" for word in said if known.cues.get(word) == "none"}
    events |= {"2."} if "type II" in topics else set()  # P(Fehler 2. Art)
    pairs = set(filter(all, [*pairwise(said), *settings]))
    total = prod(int(number) for number in numbers if number.isdecimal())
    return QuestionWords({*words, unit}, foreign, {*said} - {""}, pairs, unit, events, total)


def _asked(sentence: list[Token]) -> list[Token]:
    """A sentence that asks, without what it only compares with: 'at least as good as drawing'."""
    cues = [vocabulary().cues.get(token.text) for token in sentence]
    ends = [i for i, token in enumerate(sentence[:-1]) if token.kind in _SAME and cues[i + 1] == "as"]
    is_asking = "task" in cues or any(token.kind == "?" for token in sentence)
    return sentence[: min(ends, default=None)] if is_asking else []


def _topics(said: list[str]) -> set[str | None]:
    known = vocabulary()
    topics = {known.cues.get(word) for phrase in said for word in phrase.split()}
    return topics | {known.topics.get(phrase) for phrase in said if phrase not in known.changing}


def _events(pieces: list[Token], is_opposite: bool) -> Iterator[str]:
    """A type II error is the opposite of the event for which the question's test rejects."""
    for token, after in pairwise(pieces):
        cue, count = vocabulary().cues.get(token.text), int(after.text) if after.text.isdecimal() else 1
        sign = "=" if cue == "exactly" else token.kind.strip("=")
        sign, count = ("≥", 1) if cue == "tries" else (sign, count)  # Up to 3 tries, for at least one hit
        sign = {"≥": "<", "≤": ">"}.get(sign, "") if is_opposite else sign
        if sign in _SAME:
            yield from (f"{sign}{count}", f"{_SAME[sign][0]}{count + _SAME[sign][1]}")
