"""The teacher compares versions, and renames, merges and removes rows, each with a way back."""

import re

import pytest

from tests.state.hand_ins.test_hand_in_versions import FORMAT_2, LESSON, typing
from tests.views.device import Device
from tests.views.screen import Screen
from wizardprob.state.lesson.answers_file import answers_text
from wizardprob.state.lesson.work import Work
from wizardprob.views.kit.panel import File
from wizardprob.views.teacher.page import TeacherPanel


class Teacher:
    """The tab with hand-ins. The page is loaded anew after each action, so all that it shows was kept."""

    def __init__(self, *files):
        self.device, self.panel = Device(), TeacherPanel("en")
        self.device.open(self.panel).tap("tab", "hand-ins")
        self.act("hand_ins", files=files)

    def act(self, do, value="", **more):
        self.panel.act(do, value, **more)
        assert not Screen(self.panel).failed, Screen(self.panel).text
        self.panel = TeacherPanel("en")
        return self.device.open(self.panel)

    def tap(self, do, value=None, *, row=None):
        screen = Screen(self.panel) if row is None else self.row(row)
        offered = [button["data-value"] for button in screen.buttons if button["data-do"] == do]
        assert value is None or str(value) in offered
        return self.act(do, offered[0] if value is None else value)

    def row(self, number):
        self.panel.act("edit_row", number)
        return Screen(self.panel)

    @property
    def names(self):
        return re.findall('<th scope="row"><bdi>(.*?)</bdi>', self.panel.html.split("</tbody>")[0])


def stored(*names):
    return [File(f"{name}.txt", (FORMAT_2 / f"{name}.txt").read_bytes()) for name in names]


@pytest.fixture
def two():
    """Two works that nothing but the teacher can tell to be one pupil's."""
    works = {"Ada": typing(Work(LESSON, "a"), "Mia has more flips."), "Fox": Work(LESSON, "b")}
    return Teacher(*(File("a.txt", answers_text(work, name).encode()) for name, work in works.items()))


def test_the_earlier_version_is_a_tap_away_and_can_be_made_to_count():
    teacher = Teacher(*stored("dana-corrected", "dana-first"))
    assert teacher.names == ["Dana"] and "I trust Ben" not in teacher.panel.html
    text = Screen(teacher.panel).tap("edit_row").text
    assert "Version 1 Dana · dana-first.txt Exercise 11: 'I trust Ben" in text
    assert "Version 2 · counts Dana · dana-corrected.txt Exercise 11: 'Mia: more" in text
    assert "Dana : I trust Ben" in teacher.tap("choose_version", 2, row=1).text
    assert "Dana : Mia: more" in teacher.tap("choose_version", 1, row=1).text


def test_where_the_later_cannot_be_told_the_teacher_is_asked():
    teacher = Teacher(*stored("finn-a", "finn-b"))
    assert teacher.names == ["Finn, version 1", "Finn, version 2"] and "Done (of 1)" in teacher.panel.html
    assert "Finn : Mia: more flips." in teacher.tap("choose_version", 2).text
    assert teacher.names == ["Finn"] and "cannot be told" not in teacher.panel.html


def test_no_name_and_no_file_shows_in_an_anonymous_table():
    teacher = Teacher(*stored("finn-a", "finn-b", "dana-first", "dana-corrected"))
    teacher.tap("remove_row", row=3)
    teacher.act("display", "anonymous")
    assert teacher.names == ["Pupil 1, version 1", "Pupil 1, version 2"]
    assert not re.search("finn|dana", teacher.panel.html, re.IGNORECASE)


def test_a_row_is_renamed_and_gets_its_name_back(two):
    two.act("rename_row", 2, row_name2=" <b>Aaron\n")
    assert two.names == ["&lt;b&gt;Aaron", "Ada"]
    two.act("rename_row", 2, row_name2="")
    assert two.names == ["Ada", "Fox"]


def test_rows_are_merged_and_parted_again(two):
    assert "Ada : Mia has more" in two.act("merge_rows", 2, merge_into2="1").text and two.names == ["Ada"]
    two.tap("unmerge_rows", row=1)
    assert two.names == ["Ada", "Fox"]


def test_a_version_gets_a_row_of_its_own_and_is_merged_back():
    teacher = Teacher(*stored("dana-first", "dana-corrected"))
    assert "same name: Dana, Dana (2)" in teacher.tap("set_version_apart", 2, row=1).text
    assert "Dana : Mia: more" in teacher.act("merge_rows", 2, merge_into2="1").text


def test_a_removed_row_is_in_no_download_and_comes_back(two):
    for row in (2, 1):
        two.act("download_work", "csv")
        assert (b"Fox" in two.device.downloads[-1][1]) == (row == 2)
        two.tap("remove_row", row=row)
    assert two.names == []
    two.tap("bring_back_row", 1)
    assert "Ada : Mia has more" in two.tap("bring_back_row", 2).text and two.names == ["Ada", "Fox"]


def test_the_teacher_is_told_how_long_the_class_is_kept_and_it_is(two):
    two.device.wait(days=1000)
    assert "keeps the class until you delete it" in two.device.open(TeacherPanel("en")).text
