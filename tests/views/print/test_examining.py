"""Standard worksheets, tests, unit plans and lessons as texts."""

import re
import subprocess
import sys

import pytest

from tests.classroom.marking.samples import lesson_of_all_kinds, samples
from tests.views.print.pages import text_of
from wizardprob.classroom.assignments.automatic import class_test, lesson_worksheet
from wizardprob.classroom.course import LESSONS, VERSIONS, find_lesson
from wizardprob.classroom.marking import Exercise
from wizardprob.support.language import InputError
from wizardprob.views.lesson.kinds import view_of
from wizardprob.views.print.lesson_text import lesson_text
from wizardprob.views.print.papers import scheme


def lessons(*numbers):
    return [find_lesson(number) for number in numbers]


def with_new_wording(folder):
    """The lesson of all kinds, with each question in four wordings, of which the worksheets take two."""
    code = lesson_of_all_kinds(folder) / "lesson.py"
    worded = r"return replace(\1, question=\1.question + str(v.number % 4))"
    text = re.sub(r"return (samples\(\)\['\w+'\])", worded, code.read_text("utf-8"))
    code.write_text(text + "\nfrom dataclasses import replace\n", "utf-8")
    return find_lesson(code.parent)


@pytest.mark.parametrize("lesson", lessons(*LESSONS), ids=lambda lesson: lesson.name)
def test_the_standard_worksheets_share_no_answer_with_the_page_or_each_other(lesson):
    on_page = {task.explanation: task.answer_text for task in lesson.exercises().values()}
    for item in lesson_worksheet(lesson).items:
        [first], [second] = (item.version(version).parts for version in VERSIONS)
        assert first != second
        if isinstance(first, Exercise) and len(lesson.makers) > 4:
            assert len({first.answer_text, second.answer_text, on_page.get(first.explanation)}) == 3
            assert not {first, second} & {
                task for task in lesson.exercises().values() if type(task) is Exercise
            }


@pytest.mark.slow
def test_a_test_keeps_to_the_levels_and_names_what_is_missing(tmp_path):
    own = [with_new_wording(tmp_path)]
    test = class_test(own, [2, 3], reach="all")
    assert ([item.source.name for item in test.items], test.points, test.time) == (["term", "text"], 7, 15)
    assert list(test.grading.needed(test.points).values()) == [6, 5, 4, 3, 1.5, 0]
    assert "The same in both versions: 1." in text_of(scheme(test))
    with pytest.raises(InputError, match="no exercise"):
        class_test(own, [3], reach="main")


@pytest.mark.parametrize("points", range(1, 6))
def test_the_shares_of_a_scheme_add_up_in_halves(points):
    for exercise in samples().values():
        shares = [share for share, _what in view_of(exercise).scheme(points)]
        assert sum(shares) == points and all(share > 0 and share.denominator <= 2 for share in shares)


@pytest.mark.parametrize("lesson", lessons(*LESSONS), ids=lambda lesson: lesson.name)
def test_a_lessons_text_has_every_question_and_needs_no_script(lesson, monkeypatch):
    monkeypatch.setattr("wizardprob.views.print.lesson_text.TRIALS", 5)
    document = lesson_text(lesson)
    text = text_of(document)
    for asked in (*lesson.guesses().values(), *lesson.exercises().values()):
        assert asked.question in text
    assert not [
        mark
        for mark in ("data-do", "data-figure", "<input", "page:", ":::")
        if mark in document[1].partition("<body")[2]
    ]


@pytest.mark.slow
def test_the_first_screens_for_teacher_and_practice_load_no_large_library():
    code = "import sys; from wizardprob.views.pages import build_page\n"
    code += "[build_page(name, 'de', prose=False) for name in ('teacher', 'practice')]\n"
    code += "print(*{'sympy', 'numpy', 'openpyxl'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.split() == []
