"""A teacher marks hand-ins: points, grades, her own marks and the feedback."""

import csv
import io
import json
from dataclasses import replace
from fractions import Fraction

import pytest
from markupsafe import Markup

from tests.state.hand_ins.test_hand_in_versions import FORMAT_2
from tests.views.assignments import HOMEWORK, WORDS, work_on
from tests.views.device import Device
from tests.views.screen import Screen
from wizardprob.classroom.assignments.assignment import Assignment, Item
from wizardprob.classroom.assignments.grades import SCALES, Scale
from wizardprob.classroom.assignments.saving import FORMAT, KIND, assignment_code, assignment_file, read_code
from wizardprob.classroom.assignments.sources import LessonExercise
from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.lessons.assigned import assigned_lesson
from wizardprob.classroom.written.rewording import Rewording
from wizardprob.state.lesson.answers_file import Answers, answers_code
from wizardprob.state.lesson.commands import CheckAnswer
from wizardprob.state.store import Store
from wizardprob.support.language import InputError, language
from wizardprob.views.kit.panel import File
from wizardprob.views.print.word.elements import read_html
from wizardprob.views.teacher.hand_ins import HandInsTab
from wizardprob.views.teacher.scale_form import parse_scale

pytestmark = pytest.mark.slow
LESSON = assigned_lesson(HOMEWORK)
FORGED = replace(HOMEWORK, items=(replace(HOMEWORK.items[0], marks=(50,)), *HOMEWORK.items[1:]))


class Tab(HandInsTab):
    name, kinds = "teacher", ("hand-ins", KIND)

    def __init__(self):
        self.store = Store()
        self.take_up_hand_ins(None)
        super().__init__("en", store=self.store)

    def render(self):
        return self.hand_ins_tab()

    def restore(self, data):
        super().restore(data)
        self.take_up_hand_ins(next(iter(self.store.entries("hand-ins")), None))

    def entries_shown(self):
        return self.store.entries("hand-ins")


class Teacher:
    """The page is loaded anew after each action, so all that it shows was kept."""

    def __init__(self, assignment=HOMEWORK, **works):
        self.device = Device()
        if assignment:
            self.device.entries[KIND, "a"] = {"data": FORMAT.write(assignment), "time": self.device.now}
        self.panel = self.tab()
        self.read(**works)

    def tab(self):
        panel = Tab()
        self.device.open(panel)
        return panel

    def act(self, do, value="", **more):
        self.panel.act(do, value, **more)
        assert not Screen(self.panel).failed, Screen(self.panel).text
        self.panel = self.tab()

    def read(self, **works):
        self.act("codes", codes=" ".join(answers_code(work, name) for name, work in works.items()))

    def button(self, name, exercise, points):
        """The value of the button on that pupil's sheet."""
        row = next(row for row in self.panel.marked_work()[1] if row.name == name)
        self.act("open_sheet", row.key)
        values = [
            button["data-value"] for button in Screen(self.panel).buttons if button["data-do"] == "mark"
        ]
        return next(v for v in values if v.startswith(f"{row.key} {exercise} ") and v.endswith(f" {points}"))

    def mark(self, name, exercise, points):
        value = self.button(name, exercise, points)
        self.act("mark", value)

    @property
    def text(self):
        return Screen(self.panel).text

    @property
    def table(self):
        self.act("download_work", "csv")
        head, *lines = csv.reader(io.StringIO(self.device.downloads[-1][1].decode("utf-8-sig")))
        return {line[0]: dict(zip((name.strip('="') for name in head), line, strict=True)) for line in lines}

    def result(self, name):
        return tuple(self.table[name].values())[2:4]


def ada():
    return work_on(LESSON, [("1", "0.9"), ("1", True), ("3", WORDS)], "ada")


def ben():
    return work_on(LESSON, [("1", "0.9"), ("2", True)], "ben")


def test_words_leave_the_grade_unknown_until_they_are_marked():
    teacher = Teacher(Ada=ada(), Ben=ben(), Cem=work_on(LESSON, [], "cem"))
    assert "Ada 5 + ? ?" in teacher.text and "1 answer waits" in teacher.text
    assert [teacher.result(name) for name in ("Ada", "Ben", "Cem")] == [
        ("not marked yet", "not marked yet"),
        ("2", "F"),  # 18 %
        ("0", ""),
    ]
    teacher.mark("Ada", "3", "7/2")
    assert teacher.result("Ada") == ("8.5", "B") and "waits" not in teacher.text  # 77 %


def test_any_mark_can_be_overruled_and_taken_back():
    teacher = Teacher(Ben=ben())
    teacher.mark("Ben", "1", 3)
    assert teacher.result("Ben") == ("5", "D") and "your mark, in place of 0" in teacher.text
    teacher.mark("Ben", "1", "")
    assert teacher.result("Ben") == ("2", "F")


def test_a_second_hand_in_keeps_the_marks_of_unchanged_answers_and_asks_about_the_others():
    work = ada()
    teacher = Teacher(Ada=work)
    teacher.mark("Ada", "1", 4)
    teacher.mark("Ada", "3", 1)
    teacher.act("open_sheet", "", **{"remark-1": "Well done"})
    CheckAnswer("ada", "3", "Each draw is independent of the others.").apply(work)
    teacher.read(Ada=work)
    line = teacher.table["Ada"]
    assert (line["Marks 1"], line["Marks 3"], line["Remark"]) == ("4", "not marked yet", "Well done")
    assert f"The answer has changed. You gave 1 for this one: {WORDS}" in teacher.text
    teacher.mark("Ada", "3", 4)
    assert teacher.result("Ada")[0] == "8"
    teacher.act("choose_version", 1)
    assert teacher.result("Ada")[0] == "5"


def test_a_row_that_is_parted_again_leaves_each_pupil_their_own_remark():
    teacher = Teacher(Ada=ada(), Ben=ben())
    teacher.act("remark", **{"remark-1": "For Ada", "remark-2": "For Ben"})
    teacher.act("merge_rows", 2, merge_into2="1")
    teacher.act("choose_version", 1)
    teacher.mark("Ada", "1", 4)
    teacher.act("unmerge_rows", 1)
    assert [(line["Marks 1"], line["Remark"]) for line in teacher.table.values()] == [
        ("4", "For Ada"),
        ("0", "For Ben"),
    ]


def test_a_second_tab_shows_the_firsts_marks_and_adds_to_them():
    teacher = Teacher(Ada=ada(), Ben=ben())
    value, other = teacher.button("Ben", "1", 3), teacher.tab()
    teacher.mark("Ada", "3", 4)
    other.receive({"do": "mark", "value": value, "entries": teacher.device.found(other.kinds)})
    teacher.panel = teacher.tab()
    assert (teacher.result("Ada")[0], teacher.result("Ben")[0]) == ("9", "5")


def test_the_scale_and_the_attempt_that_counts_can_be_changed():
    teacher = Teacher(replace(HOMEWORK, scale=SCALES["15-0"]), Ada=ada())
    teacher.mark("Ada", "3", 4)
    assert teacher.result("Ada") == ("9", "12") and "Grade points" in teacher.text  # 82 %
    teacher.act("class_scale", scale="1-6")
    assert teacher.result("Ada") == ("9", "2")
    teacher.act("class_scale", scale="1-6", **{"share-1-6-1": "80,5 %"})
    assert teacher.result("Ada") == ("9", "1")
    teacher.act("counted_attempt", "first")
    assert teacher.result("Ada") == ("4", "5") and "The first attempt counts." in teacher.text


@pytest.mark.parametrize(("share", "why"), [("60", "less than the one before"), ("x", "not a percentage")])
def test_a_scale_that_makes_no_sense_is_refused(share, why):
    teacher = Teacher(Ben=ben())
    teacher.panel.act("class_scale", scale="A-F", **{"share-A-F-A": share})
    assert why in teacher.text and teacher.panel.hand_ins.markings == {}


def test_a_scale_is_read_as_people_write_it():
    assert parse_scale("0–15") == SCALES["15-0"] and parse_scale("a-f") == SCALES["A-F"]
    assert parse_scale("1-6:90/75,5/60/45/20/0") == Scale("1-6", (90, Fraction(151, 2), 60, 45, 20, 0))
    for text in "1-5", "1-6:90/80", "1-6:90/80/70/60/50/40":
        with pytest.raises(InputError):
            parse_scale(text)


def test_a_lesson_counts_its_main_path_until_she_chooses_more():
    work = work_on(find_lesson(2), [("one_path", True), ("overdue_number", WORDS)])
    teacher = Teacher(None, Ada=work)
    assert teacher.table["Ada"]["Marks (of 11)"] == "2"
    teacher.act("count_exercise", "overdue_number")
    teacher.mark("Ada", "overdue_number", 3)
    assert teacher.table["Ada"]["Marks (of 15)"] == "5"


def test_an_answer_is_marked_as_it_reads_in_the_pupils_language():
    with language("de"):
        work = work_on(LESSON, [("1", True)])
        code = answers_code(work, "Ada")
    teacher = Teacher(Ben=ben())
    teacher.act("codes", codes=code)
    assert teacher.result("Ada")[0] == "5"


def test_a_hand_in_with_other_points_does_not_pass_for_hers():
    teacher = Teacher(Ben=ben(), Eve=work_on(assigned_lesson(FORGED), [("1", True)], "eve"))
    assert list(teacher.table) == ["Ben"] and "an assignment of yours: Eve" in teacher.text
    teacher.act("handed_lesson", assigned_lesson(FORGED).id)
    assert "1 (50 marks)" in teacher.text and "Grade" not in teacher.text
    Screen(teacher.panel).tap("remove_row")
    teacher.act("handed_lesson", LESSON.id)
    assert "Eve" not in teacher.text


def test_other_points_under_her_assignments_id_are_refused():
    data = Answers(ben(), "Eve", "en").data() | {"assignment": assigned_lesson(FORGED).definition}
    with pytest.raises(InputError, match="damaged"):
        Answers.from_data(data, lambda _id: LESSON)


@pytest.mark.parametrize("by_file", [False, True])
def test_on_another_device_she_says_that_it_is_hers(by_file):
    teacher = Teacher(None, Ben=ben())
    assert "not on this device" in teacher.text
    if by_file:
        teacher.act("own_assignment_file", files=[File(*assignment_file(HOMEWORK))])
    else:
        teacher.act("accept_assignment", LESSON.id)
    assert teacher.result("Ben") == ("2", "F")


def test_the_marks_outlast_her_assignment_and_a_hand_in_read_again_is_no_new_one():
    work = ben()
    teacher = Teacher(replace(HOMEWORK, title="Renamed"), Ben=work)
    del teacher.device.entries[KIND, "a"]
    teacher.panel = teacher.tab()
    teacher.read(Ben=work)
    assert teacher.result("Ben") == ("2", "F") and len(teacher.panel.hand_ins.versions) == 1


def test_each_pupil_has_a_page_of_feedback_with_only_their_own():
    teacher = Teacher(Ada=ada(), Ben=ben())
    teacher.act("print_feedback", **{"remark-2": "<b>Draw a tree</b>"})
    _head, *pages = teacher.device.downloads[-1][1].decode().split("<section")
    first, second = (Markup("<section" + page).striptags() for page in pages)
    assert "5 + ? of 11 marks · not marked yet" in first and "Grade:" not in first and WORDS in first
    assert "2 of 11 marks · Grade: F" in second and "<b>Draw a tree</b>" in second
    assert "Draw a tree" not in first and WORDS not in second


def test_a_class_that_format_2_kept_can_be_marked_and_words_that_its_code_lacks_are_no_zero():
    stored = json.loads((FORMAT_2 / "storage.json").read_text("utf-8"))
    teacher = Teacher(None, Ada=ada())
    old = next(entry for entry in stored if entry["kind"] == "hand-ins")
    teacher.device.entries = {("hand-ins", "old"): old}
    teacher.panel = teacher.tab()
    name = next(iter(teacher.table))
    teacher.mark(name, "one_die", "1/2")
    assert teacher.table[name]["Marks 1"] == "0.5"

    teacher.device.entries = {}
    teacher.panel = teacher.tab()
    teacher.act("codes", codes=(FORMAT_2 / "emil-code.txt").read_text("utf-8"))
    teacher.act("count_exercise", "whose_estimate")
    assert [line["Marks 11"] for line in teacher.table.values()] == ["not marked yet"]


def test_work_on_a_reworded_exercise_from_a_link_is_marked_as_hers():
    item = HOMEWORK.items[0]
    source = replace(item.source, rewording=Rewording.of(item.source.numbered, 3))
    hers = replace(HOMEWORK, items=(replace(item, source=source),))
    theirs = assigned_lesson(read_code(assignment_code(hers)))
    assert Teacher(hers, Ada=work_on(theirs, [("1", True)])).result("Ada") == ("5", "A")


def test_a_pupils_tree_is_shown_as_a_tree_beside_the_right_one():
    homework = Assignment((Item(LessonExercise(2, "two_lights")),), "homework")
    work = work_on(assigned_lesson(homework), [("1", "0.123 | | | | | | | | ")], "ada")
    teacher = Teacher(homework, Ada=work)
    teacher.button("Ada", "1", "0")
    hers, right = (svg.text for svg in read_html(teacher.panel.html).find("svg"))
    assert "0.123 ✗" in hers and "–" in hers and "✗" not in right and "–" not in right
