"""The page on which a pupil works an assignment."""

from dataclasses import replace

import pytest

from tests.views.assignments import EXAM, HOMEWORK, fragment_of, right_answer
from tests.views.device import Device
from tests.views.screen import Screen
from wizardprob.classroom.assignments.saving import assignment_file
from wizardprob.classroom.lessons.assigned import assigned_lesson
from wizardprob.support.language import InputError
from wizardprob.views.kit.panel import File
from wizardprob.views.lesson.assignment import AssignmentPage, AssignmentPanel

OTHER = replace(HOMEWORK, title="Other", items=HOMEWORK.items[1:])


def opened(device, assignment=None, same_tab=True):
    page = AssignmentPage("en")
    device.open(page, same_tab=same_tab)
    if assignment:
        page.receive({"do": "_link", "fragment": fragment_of(assignment)})
    return page


def solve(page, place=0):
    answer = right_answer(page.lesson, page.names[place])
    page.receive({"do": "check", "value": str(place), "fields": {f"answer{place}": answer}})


def test_a_link_opens_the_exercises_with_the_teachers_numbers_and_points():
    text = Screen(opened(Device(), HOMEWORK)).text
    first = HOMEWORK.items[0].version("A").parts[0]
    assert "Paths" in text and " ".join(first.question.split()) in text and "5 marks" in text


def test_the_work_is_back_after_a_reload_without_the_link():
    device = Device()
    solve(opened(device, HOMEWORK))
    assert "Exercises solved: 1 of 3" in Screen(opened(device)).text


def test_the_next_pupil_with_the_same_link_is_asked_and_begins_anew():
    device = Device()
    solve(opened(device, HOMEWORK))
    screen = Screen(opened(device, HOMEWORK))
    assert "Whose work is this?" in screen.text and "That is right" not in screen.text
    assert "Exercises solved: 0 of 3" in screen.tap("next_pupil").text


def test_work_on_one_assignment_never_shows_in_another_and_is_found_again():
    device = Device()
    solve(opened(device, HOMEWORK))
    screen = Screen(opened(device, OTHER))
    assert "Whose work" not in screen.text and "Exercises solved: 0 of 2" in screen.text
    assert "Exercises solved: 1 of 3" in screen.tap("open_assignment").tap("resume").text


def test_a_link_that_is_cut_off_does_not_leave_the_last_assignment_open():
    page = opened(Device(), HOMEWORK)
    page.receive({"do": "_link", "fragment": fragment_of(OTHER)[:-9]})
    assert "cut off" in Screen(page).text and "Paths" not in Screen(page).text


@pytest.mark.parametrize("link", ["https://example.org/a.html#{}", "x?urlpath=a.ipynb%23{}&branch=b"])
def test_a_pasted_link_opens_it(link):
    fragment = fragment_of(HOMEWORK).replace("=", "%3D" if "%" in link else "=")
    page = opened(Device())
    page.act("open_link", link=link.format(fragment))
    assert page.lesson == assigned_lesson(HOMEWORK)


def test_the_teachers_file_opens_it_and_a_file_of_answers_brings_it_to_another_device():
    home, school = Device(), Device()
    page = opened(home)
    page.act("load", files=[File(*assignment_file(HOMEWORK))])
    solve(page)
    page.act("download", name="Ada")
    other = opened(school)
    other.act("load", files=[File(*home.downloads[0])])
    assert "Paths" in Screen(other).text and "Exercises solved: 1 of 3" in Screen(other).text


def test_a_test_opens_on_no_pupils_own_device():
    page = opened(Device())
    page.act("load", files=[File(*assignment_file(EXAM))])
    assert "This is a test" in Screen(page).text and not page.names
    with pytest.raises(InputError, match="This is a test"):
        AssignmentPanel("en", assignment=EXAM)


def test_the_id_follows_exercises_and_points_but_not_the_title():
    id, first, rest = assigned_lesson(HOMEWORK).id, HOMEWORK.items[0], HOMEWORK.items[1:]
    assert assigned_lesson(replace(HOMEWORK, title="New", minutes=20)).id == id
    for item in replace(first, marks=(6,)), replace(first, variants=(0, 2)):
        assert assigned_lesson(replace(HOMEWORK, items=(item, *rest))).id != id
    assert assigned_lesson(EXAM).id != id
