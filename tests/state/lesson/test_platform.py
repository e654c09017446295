"""The work of a pupil whose learning platform keeps 4,096 characters."""

import random
import string

import pytest

from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.state.lesson.commands import (
    Another,
    CheckAnswer,
    MakeGuesses,
    OpenAnswers,
    OpenHint,
    TypeAnswers,
)
from wizardprob.state.lesson.platform import KIND, PlatformVisit
from wizardprob.support.language import language


def launched(lesson, code=""):
    visit = PlatformVisit(find_lesson(lesson))
    visit.store.load(
        [KIND], [{"kind": KIND, "id": "work", "time": 0, "data": {"code": code}}] if code else []
    )
    visit.open(None)
    return visit


def give(visit, command, *arguments):
    visit.apply(command(visit.work.pupil, *arguments))


def solve(visit, task):
    give(visit, CheckAnswer, task, visit.lesson.task(task).answer_text)


def report(visit):
    (entry,) = visit.store.entries(KIND)
    assert len(entry.data["code"]) < 4096
    return entry.data


def work_through(visit):
    """Each guess, hint, typical mistake, exercise and step, and each exercise again with other numbers."""
    lesson, work = visit.lesson, visit.work
    give(visit, MakeGuesses, dict.fromkeys(lesson.guesses(), 1))
    give(visit, OpenAnswers, list(lesson.guesses()))
    steps = [step for name in lesson.derivations for step in lesson.steps_of(name)]
    for task in [*lesson.on_page, *steps]:
        for count in range(len(lesson.task(task).hints)):
            give(visit, OpenHint, task, count + 1)
        for text, _hint in lesson.task(task).typical_mistakes:
            if lesson.task(task).mark(text).verdict != "open":
                give(visit, CheckAnswer, task, text)
        solve(visit, task)
    for name in filter(lesson.has_variants, lesson.on_page):
        give(visit, Another, name)
        solve(visit, work.current(name))


def noise(seed):
    """Words that hardly compress."""
    return "".join(random.Random(seed).choices(string.ascii_letters + "äöüßéèñ" + " " * 5, k=2000))


@pytest.mark.slow
@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_that_is_worked_through_is_kept_whole(lesson):
    with language("de"):
        visit = launched(lesson)
        work_through(visit)
        told = report(visit)
        assert (told["warning"], told["score"], told["isComplete"]) == ("", 100, True)
        assert launched(lesson, told["code"]).work == visit.work


def test_only_checked_answers_count_and_a_relaunch_changes_nothing():
    visit = launched(2)
    first = visit.lesson.for_points[0]
    give(visit, TypeAnswers, {first: visit.lesson.task(first).answer_text})
    assert report(visit)["score"] == 0
    solve(visit, first)
    told = report(visit)
    assert 0 < told["score"] < 100
    assert not told["isComplete"]
    again = launched(2, told["code"] + ".")  # as after a commit that was made again
    again.pause()
    assert (again.work, again.score, again.is_asking, again.store.changes) == (
        visit.work,
        told["score"],
        False,
        [],
    )


def test_a_text_that_is_too_long_is_named_and_costs_no_other_answer():
    visit = launched(9)
    lesson = visit.lesson
    numbers = [name for name in lesson.on_page if lesson.task(name).is_one_number]
    in_words = next(name for name in lesson.on_page if lesson.task(name).is_in_words)
    give(visit, TypeAnswers, {numbers[1]: noise(1)})
    give(visit, CheckAnswer, in_words, "Weil " + noise(2)[:1990])
    solve(visit, numbers[0])
    assert "not saved: 'Weil " in report(visit)["warning"]
    assert launched(9, report(visit)["code"]).work.is_solved(numbers[0])
    give(visit, CheckAnswer, in_words, "It is short now.")
    assert report(visit)["warning"] == ""
    assert launched(9, report(visit)["code"]).work.last_attempt(in_words) == "It is short now."


def test_when_nothing_more_fits_the_last_code_stays_and_the_pupil_is_told():
    visit = launched(2)
    names = visit.lesson.for_points
    solve(visit, names[0])
    before = report(visit)["code"]
    give(visit, TypeAnswers, {name: noise(name) for name in visit.lesson.on_page[1:6]})
    assert report(visit)["code"] == before
    assert "not saved" in report(visit)["warning"]


@pytest.mark.slow
def test_endless_practice_keeps_the_score_and_the_newest_tasks():
    visit = launched(4)
    work, names = visit.work, list(filter(visit.lesson.has_variants, visit.lesson.on_page))
    for _round in range(200 // len(names)):
        for name in names:
            work.draw(name)
            work.add_attempt(work.current(name), str(random.Random(work.current(name)).random()))
            work.add_attempt(work.current(name), visit.lesson.task(work.current(name)).answer_text)
    solve(visit, names[0])
    again = launched(4, report(visit)["code"])
    assert (report(visit)["warning"], again.score) == ("", visit.score)
    assert len(again.work.drawn) < len(work.drawn)
    assert list(map(again.work.current, names)) == list(map(work.current, names))


@pytest.mark.parametrize("damage", [lambda code: code[:-9], lambda code: "0" + code, lambda code: "{}"])
def test_work_that_cannot_be_opened_stays_until_the_pupil_goes_on(damage):
    visit = launched(2)
    solve(visit, visit.lesson.on_page[0])
    again = launched(2, damage(report(visit)["code"]))
    assert (again.is_unreadable, bool(again.work), again.store.changes) == (True, False, [])
    solve(again, again.lesson.on_page[1])
    assert launched(2, report(again)["code"]).work == again.work


def test_work_on_another_lesson_is_not_taken_for_this_one():
    visit = launched(2)
    solve(visit, visit.lesson.on_page[0])
    assert launched(3, report(visit)["code"]).is_unreadable


def test_clearing_the_device_does_not_clear_the_platforms_work():
    visit = launched(2)
    solve(visit, visit.lesson.on_page[0])
    before = report(visit)
    visit.store.clear()
    visit.next_pupil()
    assert report(visit) == before
