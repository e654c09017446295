"""An exercise of the catalogue in a teacher's own words. Its numbers, and so its answer, stay ours."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import count, product
from string import ascii_lowercase
from typing import Annotated

from wizardprob.classroom.marking import AnyExercise
from wizardprob.classroom.marking.base import ALL_VARIANTS, VARIANTS
from wizardprob.classroom.written.exercise import FieldRemark, Lang, Text
from wizardprob.support.language import _, current_language, language
from wizardprob.support.records import Within

Numbered = Callable[[int], AnyExercise]  # from the number of a variant to the exercise
MOST_TEXTS = 12
_NUMBER = r"-?[0-9]+(?:[.,/ ][0-9]+)*"
_TOKEN = re.compile(rf"{_NUMBER}|\w+|\S")
_GAP = re.compile(r"\{([a-z]{1,2})\}")
_ALIKE = 0.7  # the share of its words that a variant has in common with the one that is reworded


@dataclass(frozen=True)
class Rewording:
    """The question, the explanation and the hints, with gaps such as {a} for whatever changes or counts.

    `gaps` has each gap's text in each of `variants`, which are those that tell the same story. So a rewording
    does not depend on how a later release words the exercise.
    """

    lang: Lang
    texts: Annotated[tuple[Text, ...], Within(2, MOST_TEXTS)]
    variants: Annotated[tuple[Annotated[int, Within(0, ALL_VARIANTS - 1)], ...], Within(1, ALL_VARIANTS)]
    gaps: dict[str, tuple[Text, ...]]
    needed: tuple[str, ...]  # the gaps without which the question cannot be answered

    def __post_init__(self) -> None:
        if any(len(fillings) != len(self.variants) for fillings in self.gaps.values()):
            raise ValueError("gaps")
        if not self.gaps.keys() >= set(self.needed):
            raise ValueError("needed")

    def __hash__(self) -> int:
        return hash((self.texts, self.variants))

    @staticmethod
    def of(numbered: Numbered, variant: int) -> "Rewording":
        """A variant's own words in the current language, ready to be changed."""
        every = {number: _texts(numbered(number)) for number in range(ALL_VARIANTS)}
        base = every[variant]
        alike = {number: texts for number, texts in every.items() if _is_alike(base, texts)}
        names = ("".join(letters) for size in count(1) for letters in product(ascii_lowercase, repeat=size))
        named: dict[tuple[str, ...], str] = {}
        templates = []
        for place, text in enumerate(base):
            fixed, columns = _parted(text, [texts[place] for texts in alike.values()])
            for column in columns:
                named[column] = named.get(column) or next(names)
            gaps = [f"{{{named[column]}}}" for column in columns]
            templates.append("".join(part + gap for part, gap in zip(fixed, [*gaps, ""], strict=True)))
        needed = tuple(dict.fromkeys(_GAP.findall(templates[0])))
        gaps_by_name = {name: column for column, name in named.items()}
        return Rewording(current_language(), tuple(templates), tuple(alike), gaps_by_name, needed)

    def variant_for(self, variant: int) -> int:
        """The variant itself, or one in its place if it tells another story."""
        usual = [each for each in self.variants if each < VARIANTS] or self.variants
        return variant if variant in self.variants else usual[variant % len(usual)]

    def different(self) -> list[int]:
        """The first variant of each question."""
        firsts: dict[tuple[str, ...], int] = {}
        for place, variant in enumerate(self.variants):
            firsts.setdefault(tuple(self.gaps[name][place] for name in self.needed), variant)
        return list(firsts.values())

    def only(self, variants: Collection[int]) -> "Rewording":
        """For some of its variants alone."""
        places = [place for place, variant in enumerate(self.variants) if variant in variants]
        gaps = {name: tuple(self.gaps[name][place] for place in places) for name in sorted(self.gaps)}
        return replace(self, variants=tuple(self.variants[place] for place in places), gaps=gaps)

    def applied(self, numbered: Numbered, variant: int) -> AnyExercise:
        """A variant in these words."""
        variant = self.variant_for(variant)
        row = {name: fillings[self.variants.index(variant)] for name, fillings in self.gaps.items()}
        question, explanation, *hints = (
            _GAP.sub(lambda gap: row.get(gap[1], gap[0]), text).strip() for text in self.texts
        )
        with language(self.lang):
            exercise = numbered(variant)
        return replace(exercise, question=question, explanation=explanation, hints=tuple(filter(None, hints)))

    def remarks(self) -> list[FieldRemark]:
        """What keeps these words from being used, for the fields 'text.0', 'text.1' and so on."""
        found = []
        for place, text in enumerate(self.texts):
            unknown = [name for name in _GAP.findall(text) if name not in self.gaps]
            missing = [name for name in self.needed if not place and name not in _GAP.findall(text)]
            if unknown:
                message = _("There is no gap {gap}.", gap=f"{{{unknown[0]}}}")
            elif missing:
                message = _(
                    "{gap} must stay in the text, since the solution rests on it.", gap=f"{{{missing[0]}}}"
                )
            elif not place and not text.strip():
                message = _("The text of the exercise is missing.")
            else:
                continue
            found.append(FieldRemark(f"text.{place}", message))
        return found


def _texts(exercise: AnyExercise) -> tuple[str, ...]:
    return (exercise.question, exercise.explanation, *exercise.hints)


def _matcher(first: str, second: str) -> SequenceMatcher[str]:
    """It compares words, and takes any two numbers as equal."""
    return SequenceMatcher(None, _words(first), _words(second), autojunk=False)


def _words(text: str) -> list[str]:
    return ["0" if re.fullmatch(_NUMBER, token) else token for token in _TOKEN.findall(text)]


def _is_alike(base: Sequence[str], other: Sequence[str]) -> bool:
    return len(base) == len(other) and _matcher(base[0], other[0]).ratio() >= _ALIKE


def _parted(text: str, versions: Sequence[str]) -> tuple[list[str], list[tuple[str, ...]]]:
    """The parts of a text that all its versions share, and what stands between them in each."""
    tokens = list(_TOKEN.finditer(text))
    places = [_places(text, version) for version in versions]
    shared = [
        index
        for index, token in enumerate(tokens)
        if not re.fullmatch(_NUMBER, token[0]) and all(index in found for found in places)
    ]
    fixed, columns, ends = [""], [], [0] * len(versions)
    for index in [*shared, None]:
        spans = [
            (len(v), len(v)) if index is None else found[index]
            for v, found in zip(versions, places, strict=True)
        ]
        between = [v[end:start] for v, end, (start, _stop) in zip(versions, ends, spans, strict=True)]
        if len(set(between)) == 1 and not between[0].strip():
            fixed[-1] += between[0]
        else:
            before = " " * all(each[:1] == " " for each in between)
            after = " " * all(each[len(before) :][-1:] == " " for each in between)
            fixed[-1] += before
            columns.append(tuple(each[len(before) : len(each) - len(after)] for each in between))
            fixed.append(after)
        fixed[-1] += "" if index is None else tokens[index][0]
        ends = [stop for _start, stop in spans]
    return fixed, columns


def _places(text: str, version: str) -> dict[int, tuple[int, int]]:
    """Where a version has the text's tokens, by their index."""
    spans = [token.span() for token in _TOKEN.finditer(version)]
    blocks = _matcher(text, version).get_matching_blocks()
    return {block.a + n: spans[block.b + n] for block in blocks for n in range(block.size)}
