"""A class test is not to be known beforehand: neither its set, nor any of its questions."""

import io
import json
import re
import zipfile
from html import escape
from pathlib import Path

import pytest

from tests.classroom.marking.samples import lesson_of_all_kinds
from tests.depth import at_depth
from tests.views.device import Device
from wizardprob.classroom.course import LESSONS, VERSIONS, find_lesson
from wizardprob.classroom.lessons.class_test import class_test, known_exercises, new_question
from wizardprob.classroom.marking.base import VARIANTS
from wizardprob.support.language import LANGUAGES, InputError, language
from wizardprob.views.pages import build_page
from wizardprob.views.print.examining import exam_paper
from wizardprob.views.print.worksheets import worksheet
from wizardprob.views.teacher.page import TeacherPanel


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_exercise_repeats_a_question_of_any_page_or_standard_worksheet(lang):
    """A set only chooses exercises and their `start`."""
    with language(lang):
        lessons = list(map(find_lesson, LESSONS))
        sheets = [worksheet(number, None, version)[1] for number in LESSONS for version in VERSIONS]
        pages = [build_page(lesson.name, lang, solutions=True, prose=False) for lesson in lessons]
        seen = " ".join([*sheets, *(panel.html for page in pages for panel in page.panels)])
        seen = seen.replace("\xa0", " ")

        def was_seen(exercise):
            return escape(exercise.question).replace("\xa0", " ") in seen

        left_out = set()
        for lesson in lessons:
            known = known_exercises(lesson)
            assert all(map(was_seen, known))
            for name in lesson.makers:
                questions = [new_question(lesson, name, start, known) for start in range(0, VARIANTS, 7)]
                asked = {each.question: each for found in filter(None, questions) for each in found.versions}
                assert [text for text, exercise in asked.items() if was_seen(exercise)] == []
                left_out |= set() if all(questions) else {name}
    assert left_out == {"may_we_approximate"}  # Only its options change.


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_printed_paper_repeats_one(lang):
    with language(lang):
        for seed, numbers in enumerate([*([number] for number in LESSONS), [2, 3, 4], [6, 7], LESSONS]):
            lessons = list(map(find_lesson, numbers))
            test = class_test(lessons, seed=seed, minutes=90)
            papers = "".join(exam_paper(test, version)[1] for version in VERSIONS).replace("\xa0%", " %")
            known = [exercise for lesson in lessons for exercise in known_exercises(lesson)]
            assert escape(test.questions[0].versions[0].question) in papers
            assert [each.question for each in known if escape(each.question) in papers] == []


@pytest.mark.slow
def test_exercises_with_fixed_numbers_give_no_test(tmp_path):
    with pytest.raises(InputError, match="no exercise with other numbers than on the page"):
        class_test([find_lesson(lesson_of_all_kinds(tmp_path))])


def all_of(path):
    """A file's name and content, unpacked."""
    content = Path(path).read_bytes()
    if path.endswith(".docx"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    return path + content.decode()


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--docx", "--lang", "de"]])
def test_the_command_draws_the_set_and_prints_it_on_the_scheme_alone(options, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tests = [json.loads(cli("class-test", 2, 3, *options, "--json").out) for _run in range(3)]
    assert len({test["seed"] for test in tests}) == 3
    test = tests[-1]
    *papers, scheme = map(all_of, test["files"])
    assert test["seed"] >= 10**8 and str(test["seed"]) in scheme
    assert not any(str(test["seed"]) in text for text in (*papers, *test["files"]))
    assert all(text.count(test["label"]) >= 2 for text in (*papers, scheme))
    again = cli("class-test", 2, 3, *options, "--seed", test["seed"], "--json")
    assert (json.loads(again.out), again.err) == (test, "")


def teacher(device):
    panel = TeacherPanel("en")
    device.open(panel)
    panel.act("tab", "test", **{"test-lesson2": "on"})
    return panel


def set_of(panel, device, **fields):
    panel.act("print", "scheme", **fields)
    return re.search(r"Set (\d+)\.", device.downloads[-1][1].decode())[1]


@pytest.mark.slow
def test_each_teacher_gets_a_set_of_her_own_from_the_same_first_screen():
    first, second = TeacherPanel("en"), TeacherPanel("en")
    assert first.snapshot()["secret"] == second.snapshot()["secret"] == ""  # A site's build draws nothing.
    assert len({set_of(teacher(device), device) for device in (Device(), Device(), Device())}) == 3


@pytest.mark.slow
def test_the_scheme_fits_a_paper_from_before_a_reload_and_its_set_makes_that_again():
    device, elsewhere = Device(), Device()
    teacher(device).act("print", "test A")
    panel = teacher(device)
    drawn = set_of(panel, device)
    (paper_name, paper), (scheme_name, _scheme) = device.downloads
    assert scheme_name == paper_name.replace("-A.html", "-scheme-AB.html")
    assert drawn not in panel.html + paper_name + paper.decode()
    teacher(elsewhere).act("print", "test A", **{"test-seed": drawn})
    assert elsewhere.downloads == [(paper_name, paper)]


@pytest.mark.parametrize(
    ("field", "usual", "other"),
    [
        ("test-lesson3", "", "on"),
        ("test-minutes", "45", "15"),
        ("test-level3", "on", ""),
        ("test-main", "", "on"),
    ][:: at_depth(4, 1)],
)
def test_the_scheme_of_a_rehearsal_with_other_choices_does_not_give_the_set_away(field, usual, other):
    device = Device()
    panel = teacher(device)
    first = set_of(panel, device)
    assert set_of(panel, device, **{field: other}) != first
    assert set_of(panel, device, **{field: usual}) == first


@pytest.mark.slow
def test_the_scheme_of_a_printed_paper_can_still_be_had_after_another_was_drawn():
    device = Device()
    panel = teacher(device)
    first = set_of(panel, device)
    assert "test-draw" not in panel.html
    panel.act("another_test", **{"test-seed": first})
    panel = teacher(device)
    assert set_of(panel, device) != first
    assert 'name="test-draw"' in panel.html
    assert set_of(panel, device, **{"test-draw": "1"}) == first
