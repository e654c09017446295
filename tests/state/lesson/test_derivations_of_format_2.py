"""Derivations as the second release stored them. The first had none."""

import json
from pathlib import Path

import pytest

from wizardprob.classroom.course import find_lesson
from wizardprob.state.class_work import ClassWork, Mark, row_of
from wizardprob.state.hand_ins.collection import HandIns
from wizardprob.state.lesson.answers_file import Answers, answers_text, read_answers
from wizardprob.state.lesson.commands import CheckAnswer
from wizardprob.state.lesson.saving import read_work, write_work
from wizardprob.state.lesson.versions import Arrival, arrive
from wizardprob.support.language import InputError

STORED = Path(__file__).parent / "derivations-format-2"
FINISHED = json.loads((STORED / "finished.json").read_bytes())


def in_file(name):
    return read_answers(find_lesson(int(name[0])), (STORED / name).read_bytes())


def handed_in(*names):
    hand_ins = HandIns()
    for name in names:
        assert hand_ins.read((STORED / name).read_bytes(), name) == []
    (lesson,) = hand_ins.lessons
    return ClassWork(lesson, hand_ins.rows(lesson, hand_ins.mark(lesson)))


@pytest.mark.parametrize("number", range(1, 8))
def test_finished_derivations_stay_finished_and_claim_no_first_attempt(number):
    lesson, data = find_lesson(number), FINISHED[number - 1]
    work = read_work(lesson, data)
    assert read_work(lesson, json.loads(json.dumps(write_work(work)))) == work
    results = row_of(Answers(work, "Ida", "de" if number % 2 else "en"), is_final=True).results
    assert [step.replace(":", "/") for step in results if ":" in step] == list(data["built"])
    for key, (text, _is_checked, _is_looked_up) in data["built"].items():
        mark = Mark.IN_WORDS if key == "game-report/report" else Mark.RIGHT_UNCOUNTED
        shown = "Throw again after: not red; not red → not red" if key == "tree/grow" else text
        assert results[key.replace("/", ":")] == (mark, None, " ".join(shown.split()))


def test_a_half_done_derivation_goes_on_where_it_was():
    work = in_file("2-half-done.txt").work
    assert work.reached("players") == ["players:arrivals", "players:share"]
    assert work.attempts["players:share"] == ["2/6"] and not work.is_passed("players:share")
    assert work.reached("tree") == ["tree:grow", "tree:label"] and work.looked_up == {"tree:grow"}
    assert work.field_text("tree:label").startswith("1/6 | 1/6 |") and "tree:label" not in work.attempts
    CheckAnswer(work.pupil, "players:share", "11/36").apply(work)
    again = read_answers(work.lesson, answers_text(work))
    assert row_of(again, is_final=True).results["players:share"].mark is Mark.RIGHT_LATER


def test_collected_paths_and_a_german_decimal_are_kept():
    answers = in_file("3-half-done.txt")
    results = row_of(answers, is_final=False).results
    assert results["paths:four"] == (Mark.UNCHECKED, None, "RRNN RNRN")
    assert results["formula:plain"] == (Mark.RIGHT_UNCOUNTED, None, "7,8 %")
    assert answers.work.reached("formula")[-1] == "formula:helped"


def test_a_corrected_step_does_not_hide_which_version_is_the_later():
    for names in (("2-half-done.txt", "2-corrected.txt"), ("2-corrected.txt", "2-half-done.txt")):
        (row,) = handed_in(*names).rows
        assert row.results["players:share"].answer == "11/36"
    work = in_file("2-half-done.txt").work
    assert arrive(work, {"own": in_file("2-half-done.txt").work})[0] is Arrival.SAME


def test_a_later_code_gets_the_step_in_words_from_the_file_before_it():
    table = handed_in("6-later-code.txt", "6-in-words.txt")
    (row,) = table.rows
    assert row.solved == 1
    assert row.results["game-report:report"].answer == "I took green 2, because my red cells were used."
    assert len(table.texts()) == 2


@pytest.mark.parametrize("built", [[], {"tree": ["N", True, False]}, {"tree/grow": [1, True, False]}])
def test_damaged_steps_are_refused(built):
    with pytest.raises(InputError, match="damaged"):
        read_work(find_lesson(2), FINISHED[1] | {"built": built})
