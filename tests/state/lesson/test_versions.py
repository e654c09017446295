"""What becomes of a file's work on a device that may hold a version of it."""

import pytest

from tests.state.hand_ins.test_hand_in_versions import FORMAT_1, FORMAT_2, LESSON, WORDS, reopened, typing
from wizardprob.state.lesson.answers_file import read_answers
from wizardprob.state.lesson.commands import CheckAnswer, LookUp, TypeAnswers
from wizardprob.state.lesson.versions import Arrival, arrive, contents_of
from wizardprob.state.lesson.work import Work

FIRST = typing(Work(LESSON, "a"), "First")


def doing(work, *commands):
    later = reopened(work)
    for command in commands:
        command.apply(later)
    return later


def in_file(path):
    return read_answers(LESSON, path.read_bytes()).work


@pytest.mark.parametrize(
    ("file", "held", "arrival"),
    [
        (FIRST, typing(Work(LESSON, "b"), "First"), Arrival.NEW),
        (FIRST, FIRST, Arrival.SAME),
        (FIRST, doing(FIRST, CheckAnswer("a", "one_die", "4/6")), Arrival.EARLIER),
        (typing(FIRST, "Corrected"), FIRST, Arrival.LATER),
        (typing(FIRST, ""), FIRST, Arrival.LATER),
        (FIRST, typing(FIRST, "Corrected"), Arrival.BESIDE),
        (typing(FIRST, "At home"), typing(FIRST, "At school"), Arrival.BESIDE),
        (in_file(FORMAT_2 / "dana-first.txt"), in_file(FORMAT_2 / "dana-corrected.txt"), Arrival.EARLIER),
        (in_file(FORMAT_2 / "dana-corrected.txt"), in_file(FORMAT_2 / "dana-first.txt"), Arrival.LATER),
        (in_file(FORMAT_2 / "finn-a.txt"), in_file(FORMAT_2 / "finn-b.txt"), Arrival.BESIDE),
        (in_file(FORMAT_1 / "gus-first.txt"), in_file(FORMAT_1 / "gus-first.txt"), Arrival.SAME),
        (in_file(FORMAT_1 / "gus-corrected.txt"), in_file(FORMAT_1 / "gus-first.txt"), Arrival.NEW),
    ],
)
def test_the_devices_work_is_replaced_only_by_what_came_from_it(file, held, arrival):
    entry = "" if arrival in (Arrival.NEW, Arrival.BESIDE) else "entry"
    opened = held if arrival is Arrival.EARLIER else file
    assert arrive(reopened(file), {"entry": reopened(held)}) == (arrival, entry, opened)


def test_an_old_file_does_not_make_a_solution_unseen():
    held = doing(typing(FIRST, "Other"), CheckAnswer("a", "one_die", "1/6"), LookUp("a", "one_die"))
    arrival, _entry, work = arrive(reopened(FIRST), {"entry": held})
    assert arrival is Arrival.BESIDE and work.knew_solution("one_die")


def test_what_follows_a_load_is_later_than_both_the_file_and_the_devices_work():
    file = typing(FIRST, "Same")
    held = doing(typing(FIRST, "Same"), CheckAnswer("a", "one_die", "4/6"))
    later = contents_of(typing(arrive(reopened(file), {"entry": reopened(held)})[2], "Corrected"))
    assert later.comes_from(contents_of(file)) and later.comes_from(contents_of(held))


def test_a_command_that_changes_nothing_is_no_change():
    work = reopened(typing(FIRST, "Second", now=1000))
    edits = dict(work.edits)
    TypeAnswers("a", {WORDS: "Second"}).apply(work, 2000)
    assert (work.changed, work.edits) == (1000, edits)
