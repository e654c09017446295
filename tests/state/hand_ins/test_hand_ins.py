"""A class's files and codes, as they really arrive."""

import io
import json
import textwrap
import zipfile
from pathlib import Path

import pytest
from openpyxl import load_workbook

from tests.views.device import Device
from tests.views.screen import Screen
from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.lessons.whole_course import whole_course
from wizardprob.classroom.marking import TextExercise
from wizardprob.state.class_work import ClassWork, Mark
from wizardprob.state.hand_ins.collection import HandIns
from wizardprob.state.hand_ins.reading import MOST_HAND_INS
from wizardprob.state.lesson.answers_file import answers_code, answers_text
from wizardprob.state.lesson.work import Work
from wizardprob.support.language import language
from wizardprob.views.kit.panel import File
from wizardprob.views.teacher.page import TeacherPanel

LESSON = find_lesson(2)
THIRD = "tries_with_joker"  # 19/27
IN_WORDS = next(name for name in LESSON.makers if isinstance(LESSON.task(name), TextExercise))
RELEASED = Path(__file__).parents[1] / "lesson/lesson-format-1"


def work_of(pupil, *attempts, **more):
    return Work(
        LESSON, pupil, attempts={THIRD: list(attempts), IN_WORDS: ["It has no memory of past spins."]}, **more
    )


def marked(*contents):
    hand_ins = HandIns()
    problems = [problem for content in contents for problem in hand_ins.read(content, "file.txt")]
    return ClassWork(LESSON, hand_ins.rows(LESSON, hand_ins.mark(LESSON))), problems


def standing(work):
    return {row.name: row.results[THIRD].mark for row in work.rows}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def test_answers_are_marked_anew_whatever_the_file_says():
    forged = answers_text(work_of("a", "1/2"), "Ada").replace("1/2 (not right)", "19/27 (right)")
    unchecked = answers_text(work_of("b", "1/2", typed={THIRD: "19/27"}), "Ben")
    copied = answers_text(work_of("c", "1/2", "19/27", looked_up={THIRD}), "Cem")
    work, problems = marked(forged, unchecked, copied)
    assert (standing(work), problems) == (
        {"Ada": Mark.WRONG, "Ben": Mark.RIGHT_LATER, "Cem": Mark.LOOKED_UP},
        [],
    )


def test_an_answer_is_read_in_the_pupils_language_and_its_hint_shown_in_the_teachers():
    with language("de"):
        file = answers_text(work_of("a", "3/6", "19 durch 27"), "Ada")
    work, _problems = marked(file)
    assert standing(work) == {"Ada": Mark.RIGHT_LATER} and "More throws" in work.mistakes()[0].hint


def test_a_code_holds_all_that_a_file_holds_and_survives_a_mail_program():
    pupil = work_of("a", "19/27", guesses={"tries": 50})
    code = answers_code(pupil, "Ada")
    quoted = "Dear teacher,\r\n" + "\r\n> ".join(textwrap.wrap(f"mine is {code}, bye", 50))
    (from_code,), (from_file,) = marked(quoted)[0].rows, marked(answers_text(pupil, "Ada"))[0].rows
    assert len(code) < 500 and from_code.texts and from_code == from_file


@pytest.mark.parametrize("order", [1, -1])
def test_of_several_versions_the_most_advanced_counts_and_namesakes_stay_apart(order):
    later = work_of("a", "1/2", "19/27")
    versions = [
        answers_text(work_of("a", "1/2"), "Ada"),
        answers_text(later, "Ada"),
        answers_code(later, "Ada"),
    ]
    work, _problems = marked(*versions[::order], answers_text(work_of("b", "1/3"), "Ada"))
    assert standing(work) == {"Ada": Mark.RIGHT_LATER, "Ada (2)": Mark.WRONG} and work.rows[0].texts


def test_a_platforms_zip_names_nameless_work_by_its_folder_and_tells_what_it_left_out():
    files = {
        "Ada_123_submission/answers.txt": answers_text(work_of("a", "19/27")).encode("utf-16"),
        "__MACOSX/._answers.txt": b"\0\5",
        "Ben/photo.jpg": b"\xff\xd8\xff",
        "Cem/answers.txt": answers_text(work_of("c", "19/27"), "Cem")[:-40],
        "Dana/answers.txt": answers_text(Work(whole_course(), "d"), "Dana"),
    }
    work, problems = marked(zipped(files))
    assert list(standing(work)) == ["Ada_123_submission/answers"]
    for problem, words in zip(problems, ["not a file of answers", "damaged", "for practice"], strict=True):
        assert words in problem


def test_too_many_are_refused_at_once():
    assert "At most 300" in marked(zipped({f"{n}.txt": "" for n in range(MOST_HAND_INS + 1)}))[1][0]
    assert "too large" in marked(zipped({"a.txt": " " * 50_000_000}))[1][0]


def test_collect_reads_files_of_both_formats_and_writes_the_table(cli, tmp_path):
    (tmp_path / "ada.txt").write_text(answers_text(work_of("a", "3/6", "19/27"), "=Ada"), "utf-8-sig")
    (tmp_path / "notes.txt").write_text("Buy milk")
    run = cli(
        "collect", tmp_path, RELEASED / "lesson-2-answers.txt", "--json", "--out", tmp_path / "class.xlsx"
    )
    (lesson,) = json.loads(run.out)["lessons"]
    assert run.status == 0 and "notes.txt" in run.err and len(lesson["pupils"]) == 2
    assert lesson["pupils"][0]["exercises"][THIRD] == {
        "mark": "right_later",
        "attempts": 2,
        "answer": "19/27",
    }
    first = load_workbook(tmp_path / "class.xlsx").active["A2"]
    assert (first.value, first.data_type) == ("=Ada", "s")
    assert "Ada" not in cli("collect", tmp_path, "--anonymous").out
    assert cli("collect", tmp_path / "notes.txt").status == 2
    assert len(json.loads(cli("collect", *RELEASED.glob("*.txt"), "--json").out)["lessons"]) == 8


def test_the_teachers_page_keeps_a_class_until_it_is_deleted():
    device, panel = Device(), TeacherPanel("en")
    device.open(panel).tap("tab", "hand-ins")
    panel.act("hand_ins", files=[File("a.txt", answers_text(work_of("a", "19/27"), "Ada").encode())])
    panel.act("codes", codes=answers_code(work_of("b", "1/2"), "Ben") + " [wizardprob abc]")
    assert "Code 2: These answers are damaged" in Screen(panel).text
    screen = device.open(TeacherPanel("en"))
    assert "Ada" in screen.text and "Ben" in screen.text
    screen = screen.tap("delete_entry")
    assert "Ada" not in screen.text
    assert "Ada" in screen.tap("undelete_entry").tap("open_hand_ins").text


@pytest.mark.parametrize("order", [1, -1])
def test_unchecked_answers_make_a_version_later_and_a_later_code_keeps_a_files_words(order):
    first, typed = work_of("a", "1/2"), work_of("a", "1/2", typed={THIRD: "19/27"})
    work, _problems = marked(*[answers_text(first, "Ada"), answers_text(typed, "Ada L.")][::order])
    assert standing(work) == {"Ada L.": Mark.RIGHT_LATER}
    work, _problems = marked(
        *[answers_text(first, "Ada"), answers_code(work_of("a", "1/2", "19/27"), "Ada")][::order]
    )
    assert standing(work) == {"Ada": Mark.RIGHT_LATER} and work.rows[0].texts
