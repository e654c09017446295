"""Practice brings back what this pupil got wrong in a lesson, and never what another one did."""

from tests.views.device import Device
from tests.views.lessons import LessonPage
from tests.views.screen import Screen
from wizardprob.classroom.lessons.tasks import exercise_of
from wizardprob.state.lesson.repetition import standings
from wizardprob.state.lesson.saving import read_work, write_work
from wizardprob.views.lesson.mixed_exercises import MixedExercises

LESSON = 6
TABLE, LAST_DIE, RISK = "6.from_a_table", "6.last_die", "6.risk"


def worked(device, nickname, wrong):
    """A pupil answers exercises of the lesson, by their places, with a typical mistake."""
    page = LessonPage(LESSON, device=device, same_tab=False)
    page.send(page.first, "next_pupil")
    page.nickname(nickname)
    for place in wrong:
        mistaken(page, place)
    return page


def mistaken(page, place):
    lesson = page.work.lesson
    page.check(place, lesson.task(lesson.on_page[place]).mistakes[0].working)


def practice(device):
    panel = MixedExercises("en")
    device.open(panel)
    return panel


def go_on(panel):
    Screen(panel).tap("next")
    return panel.work.tasks[-1]


def solve(panel):
    task = panel.work.tasks[-1]
    key = panel.key(task)
    panel.act("check", key, **{f"answer{key}": panel.work.lesson.task(task).answer_text})


def test_ones_own_mistakes_come_first_with_other_numbers_and_say_why():
    device = Device()
    mia = worked(device, "Mia", [0, 3])
    mia.send(mia["Exercises"], "look_up", 3)
    worked(device, "Mia", [1])
    panel = practice(device)
    assert Screen(panel).text.count("Mia · 0 of 11 solved") == 2
    panel.act("own_work", own6=mia.work.pupil)
    said = {}
    for _turn in range(2):
        task = go_on(panel)
        said[exercise_of(task)] = Screen(panel).text
        assert panel.work.lesson.task(task).answer != panel.work.lesson.task(exercise_of(task)).answer
        solve(panel)
    assert "exercise 1 was not right at the first attempt" in said[TABLE]
    assert "you looked up the solution to exercise 4" in said[RISK]
    assert [standings(panel.work)[name].owed for name in (TABLE, RISK)] == [1, 1]
    go_on(panel)
    assert "In the lesson" not in panel.html and "To repeat: 2" in panel.html
    assert read_work(panel.work.lesson, write_work(panel.work)) == panel.work


def test_no_work_counts_until_it_is_chosen_not_even_under_the_same_nickname():
    device = Device()
    other = worked(device, "Mia", [0, 1])
    panel = practice(device)
    panel.receive({"do": "_typed", "fields": {"nickname": "Mia"}})
    panel.act("topics", lesson6="on", level1="on", level2="on")
    go_on(panel)
    assert "To repeat: 0" in panel.html and "In the lesson" not in panel.html
    panel.act("own_work", own6=other.work.pupil)
    go_on(panel)
    assert "To repeat: 2" in panel.html
    panel.act("own_work", own6="")
    assert "To repeat: 0" in panel.html and "In the lesson" not in panel.html
    panel.act("own_work", own6=other.work.pupil)
    panel.act("next_pupil")
    assert not panel.work.own_work and "What I can do" not in panel.html


def test_a_later_mistake_in_the_lesson_is_brought_back_too_and_shows_in_what_one_can_do():
    device = Device()
    mia = worked(device, "Mia", [0])
    panel = practice(device)
    panel.act("own_work", own6=mia.work.pupil)
    assert sorted(Screen(panel).values("data-ability")) == ["not_yet", "untried", "untried"]
    go_on(panel)
    solve(panel)
    assert sorted(Screen(panel).values("data-ability")) == ["nearly", "untried", "untried"]
    mistaken(mia, 1)
    assert exercise_of(go_on(practice(device))) == LAST_DIE


def test_damaged_work_in_a_lesson_is_not_offered():
    device = Device()
    worked(device, "Mia", [0])
    for entry in device.entries.values():
        entry["data"]["attempts"] = 7
    screen = Screen(practice(device))
    assert "Mia" not in screen.text and "Start practising" in screen.text
