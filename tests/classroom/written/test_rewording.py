"""A reworded exercise keeps its numbers and its answer in every variant."""

from dataclasses import replace

import pytest

from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.written.rewording import Rewording
from wizardprob.support.language import InputError, language
from wizardprob.support.records import read, write

PENALTIES = find_lesson(2).numbered("one_scores")


def reworded(question):
    start = Rewording.of(PENALTIES, 0)
    return replace(start, texts=(question, *start.texts[1:]))


def test_new_words_hold_for_all_numbers():
    rewording = read(Rewording, write(reworded("Ben hits {b} %, Lea {a} %. Just one hit?")))
    assert rewording.remarks() == []
    for variant in range(60):
        exercise = rewording.applied(PENALTIES, variant)
        ben, lea = (int(word) for word in exercise.question.split() if word.isdigit())
        assert exercise.answer * 10_000 == lea * (100 - ben) + ben * (100 - lea)
        assert f"Mia scores a penalty with a chance of {lea} %" in PENALTIES(variant).question


def test_it_stays_in_its_language_and_outlasts_a_new_wording():
    with language("de"):
        rewording = reworded("Lea {a} %, Ben {b} %")
    exercise = rewording.applied(lambda variant: replace(PENALTIES(variant), question="Other words"), 0)
    assert exercise.question.startswith("Lea ") and "Pfad" in exercise.explanation + exercise.mistakes[0].hint


@pytest.mark.parametrize(
    ("question", "words"), [("Lea 60 %, Ben {b} %", "{a} must stay"), ("{a} {b} {z}", "no gap {z}")]
)
def test_a_number_cannot_be_typed_over(question, words):
    [remark] = reworded(question).remarks()
    assert words in remark.message and remark.is_error


def test_gaps_that_do_not_fit_the_variants_are_damage():
    with pytest.raises(InputError, match="damaged"):
        read(Rewording, write(reworded("{a} {b}")) | {"variants": [0]})


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "de"])
def test_unchanged_words_give_every_exercise_back(lang):
    with language(lang):
        for lesson in map(find_lesson, LESSONS):
            for numbered in map(lesson.numbered, lesson.makers):
                rewording = read(Rewording, write(Rewording.of(numbered, 7)))
                assert rewording.remarks() == [] and 7 in rewording.variants
                for variant in range(0, 60, 7):
                    assert rewording.applied(numbered, variant) == numbered(rewording.variant_for(variant))
