"""Lessons 1 and 2 are for years 6 to 8, so all that pupils read there is in short sentences with one demand.

For the mean and the longest sentence:

    python -m tests.content.test_plain_sentences
"""

import json
import re
from importlib import import_module
from statistics import mean

import pytest

from tests.depth import at_depth
from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.lessons.folder import CONTENT
from wizardprob.classroom.marking import Variant
from wizardprob.support.language import LANGUAGES, language
from wizardprob.support.locales import LOCALE_FOLDER

LESSONS = (1, 2)
MOST_WORDS = 15
FORMAL = json.loads((LOCALE_FOLDER / "de" / "formal.json").read_bytes())
ORDER = re.compile(rf"(?:^|{FORMAL['before_an_order']})(?:{'|'.join(FORMAL['orders'])})\b")
SECOND_QUESTION = re.compile(r"\b(?:und|and) (?:um |in )?(?:wie|was|warum|welche\w*|how|what|why)\b")


def texts_of(exercise):
    yield from (exercise.question, exercise.explanation, getattr(exercise, "model", ""), *exercise.hints)
    yield from (mistake.hint for mistake in getattr(exercise, "mistakes", ()))
    for name in ("options", "steps", "criteria"):
        yield from getattr(exercise, name, ())


def texts(number, lang):
    lesson = find_lesson(number)
    yield from re.sub(
        r"(?m)^(?::::|#).*", "", (CONTENT / f"lesson{number}/{lang}.md").read_text("utf-8")
    ).split("\n")
    code = import_module(f"wizardprob.content.lesson{number}.lesson")
    yield lesson.plan().warm_up
    yield from (guess.question for guess in code.guesses().values())
    yield from (experiment.description for experiment in code.experiments().values())
    for derivation in (make() for make in code.DERIVATIONS):
        yield derivation.on_paper
        yield from (text for step in derivation.steps.values() for text in texts_of(step))
    for make in code.EXERCISES:
        yield from (text for variant in range(at_depth(3, 12)) for text in texts_of(make(Variant(variant))))
    for idea in (make() for make in code.IDEAS):
        yield from (idea.rule, idea.can, idea.example.question, *(line.text for line in idea.example.lines))


def sentences(text):
    """A formula counts as one word. A colon ends no sentence, and nor does the point of 'im 4. Wurf'."""
    plain = re.sub(r"\$+[^$]+\$+", "x", text).replace("*", "")
    return filter(None, re.split(r"(?<=[.?!])(?<!\bim \d\.)[”“']?\s+|\n+", plain.strip()))


def length(sentence):
    return sum(bool(re.search(r"\w", word)) for word in sentence.split())


def all_sentences(lang):
    """Each once, whatever its numbers."""
    with language(lang):
        found = [each for number in LESSONS for text in texts(number, lang) for each in sentences(text)]
    return list({re.sub(r"\d+", "0", each): each for each in found if length(each) > 1}.values())


def demands_more(sentence):
    return len(ORDER.findall(sentence.lower())) > 1 or bool(SECOND_QUESTION.search(sentence))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_sentence_is_short_and_makes_one_demand(lang):
    found = all_sentences(lang)
    assert len(found) > 400
    hard = [each for each in found if length(each) > MOST_WORDS or demands_more(each)]
    assert not hard, "\n".join(hard)


def test_sentences_are_parted_and_two_demands_are_noticed():
    text = "Rot fällt im 4. Wurf. „Nie!“ Es gilt: $P = 0{,}5 + 0{,}1$."
    assert [length(each) for each in sentences(text)] == [5, 1, 3]
    assert demands_more("Berechne den Anteil von Rot und um wie viele es mehr sind.")
    assert demands_more("Zeichne den Baum und markiere die Pfade.")
    assert not demands_more("Addiere die Pfade für Mia und Ben.")


if __name__ == "__main__":
    for code in LANGUAGES:
        lengths = [length(each) for each in all_sentences(code)]
        print(f"{code}: {len(lengths)} sentences, mean {mean(lengths):.1f} words, longest {max(lengths)}")
        print(f"    {sum(n > MOST_WORDS for n in lengths)} are over the limit")
