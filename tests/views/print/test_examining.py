"""Class tests, unit plans, the standard worksheets, lessons as texts, and all of them as Word documents."""

import io
import re
import subprocess
import sys
import zipfile
from collections import Counter
from html import escape
from xml.etree import ElementTree

import pytest

from tests.classroom.marking.samples import lesson_of_all_kinds, samples
from wizardprob.classroom.course import LESSONS, VERSIONS, find_lesson, plan
from wizardprob.classroom.lessons.class_test import class_test
from wizardprob.classroom.lessons.unit_plan import lessons_of_year, school_years, unit_plan
from wizardprob.classroom.marking import Exercise
from wizardprob.exact.mathml import mathml
from wizardprob.support.language import InputError, language
from wizardprob.views.lesson.kinds import view_of
from wizardprob.views.print.examining import exam_paper, exam_scheme
from wizardprob.views.print.lesson_text import lesson_text
from wizardprob.views.print.word.elements import read_html
from wizardprob.views.print.word.file import as_word
from wizardprob.views.print.word.formulas import formula
from wizardprob.views.print.worksheets import answer_key, worksheet


def lessons(*numbers):
    return [find_lesson(number) for number in numbers]


def with_new_wording(folder):
    """The lesson of all kinds, with each question in four wordings, of which the worksheets take two."""
    code = lesson_of_all_kinds(folder) / "lesson.py"
    worded = r"return replace(\1, question=\1.question + str(v.number % 4))"
    text = re.sub(r"return (samples\(\)\['\w+'\])", worded, code.read_text("utf-8"))
    code.write_text(text + "\nfrom dataclasses import replace\n", "utf-8")
    return find_lesson(code.parent)


def plain(document):
    return document[1].replace("\xa0%", " %")


@pytest.mark.parametrize("lesson", lessons(*LESSONS), ids=lambda lesson: lesson.name)
def test_the_standard_worksheets_share_no_answer_with_the_page_or_each_other(lesson):
    on_page = {task.explanation: task.answer_text for task in lesson.exercises().values()}
    for first, second in zip(*(lesson.worksheet(None, version) for version in VERSIONS), strict=True):
        assert first != second
        if isinstance(first, Exercise) and len(lesson.makers) > 4:
            assert len({first.answer_text, second.answer_text, on_page.get(first.explanation)}) == 3
            assert not {first, second} & {
                task for task in lesson.exercises().values() if type(task) is Exercise
            }


@pytest.mark.slow
def test_a_test_fills_its_time_from_every_lesson_and_the_scheme_solves_both_papers():
    test = class_test(lessons(2, 3, 4), seed=7)
    assert {question.lesson.number for question in test.questions} == {2, 3, 4}
    assert 27 <= test.points <= 30
    assert max(Counter((each.lesson, each.name) for each in test.questions).values()) == 1
    _head, _overview, *keys = plain(exam_scheme(test)).split('<section class="page')
    for version, key in zip(VERSIONS, keys, strict=True):
        paper = plain(exam_paper(test, version))
        for question in test.questions:
            exercise = question.version(version)
            assert escape(exercise.question) in paper and escape(exercise.question) in key
            assert not exercise.explanation or escape(exercise.explanation) not in paper
    with language("de"):
        again = class_test(lessons(2, 3, 4), seed=7)
    assert [each.name for each in again.questions] == [each.name for each in test.questions]
    assert class_test(lessons(2, 3, 4), seed=8).questions != test.questions


@pytest.mark.slow
def test_a_test_keeps_to_the_levels_and_names_what_is_missing(tmp_path):
    own = [with_new_wording(tmp_path)]
    test = class_test(own, [2, 3])
    assert ([each.name for each in test.questions], test.points, test.minutes) == (["term", "text"], 7, 15)
    assert list(test.grades().values()) == [6, 5, 4, 3, 1.5, 0]
    assert "The same in both versions: 1." in exam_scheme(test)[1]
    with pytest.raises(InputError, match="no exercise"):
        class_test(own, [3], only_main=True)


@pytest.mark.parametrize("points", range(1, 6))
def test_the_shares_of_a_scheme_add_up_in_halves(points):
    for exercise in samples().values():
        shares = [share for share, _what in view_of(exercise).scheme(points)]
        assert sum(shares) == points and all(share > 0 and share.denominator <= 2 for share in shares)


def test_each_year_has_a_unit_with_all_its_periods():
    assert {lesson for year in school_years() for lesson in lessons_of_year(year)} == set(LESSONS)
    for year in school_years():
        topics = [period.topic for period in unit_plan(year)]
        periods = sum(1 + bool(plan(lesson).second_period) for lesson in lessons_of_year(year))
        assert sum(topic.startswith("Lesson") for topic in topics) == periods > 0
        assert topics[-2:] == ["Practice", "Class test"]


@pytest.mark.parametrize("lesson", lessons(*LESSONS), ids=lambda lesson: lesson.name)
def test_a_lessons_text_has_every_question_and_needs_no_script(lesson, monkeypatch):
    monkeypatch.setattr("wizardprob.views.print.lesson_text.TRIALS", 5)
    text = plain(lesson_text(lesson))
    for asked in (*lesson.guesses().values(), *lesson.exercises().values()):
        assert escape(asked.question) in text
    assert not [mark for mark in ("data-do", "data-figure", "<input", "page:", ":::") if mark in text]


def word_parts(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.slow
def test_every_kind_of_exercise_reaches_a_word_document(tmp_path):
    test = class_test([with_new_wording(tmp_path)], minutes=90)
    for document in (exam_paper(test, "A"), exam_scheme(test)):
        name, content = as_word(document)
        parts = {path: ElementTree.fromstring(xml) for path, xml in word_parts(content).items()}
        text = "".join(parts["word/document.xml"].itertext())
        assert name.endswith(".docx") and "<b>maybe" in text and "whole path" in text
        assert all(exercise.question in text for exercise in samples().values())


def test_a_word_sheet_has_its_qr_code_and_the_key_real_formulas():
    sheet = word_parts(as_word(worksheet(2, 1, "A", "https://example.org/en/lesson2.html"))[1])
    assert sheet["word/media/picture0.png"].startswith(b"\x89PNG")
    key = ElementTree.fromstring(word_parts(as_word(answer_key(3, 1))[1])["word/document.xml"])
    assert all(key.findall(f".//{{*}}oMath//{{*}}{kind}") for kind in ("f", "sSup", "m"))


def outline(element):
    inner = " ".join(filter(None, map(outline, element)))
    name = element.tag.partition("}")[2]
    return f"{name}[{inner}]" if name in ("f", "sSup", "d", "rad", "m") else element.text or inner


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"1 - \left(\frac{5}{6}\right)^{3}", "1 − sSup[d[f[5 6]] 3]"),
        (r"\binom{7}{3} \cdot p^{3}", "d[m[7 3]] · sSup[p 3]"),
        (r"\sqrt{2 (1-p)^2}", "rad[2 sSup[d[1 − p] 2]]"),
    ],
)
def test_a_formula_keeps_its_structure(latex, expected):
    written = formula(list(read_html(mathml(latex)).find("math")))
    assert outline(ElementTree.fromstring(f'<all xmlns:m="math">{written}</all>')) == expected


@pytest.mark.slow
def test_the_first_screens_for_teacher_and_practice_load_no_large_library():
    code = "import sys; from wizardprob.views.pages import build_page\n"
    code += "[build_page(name, 'de', prose=False) for name in ('teacher', 'practice')]\n"
    code += "print(*{'sympy', 'numpy', 'openpyxl'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.split() == []
