"""A class test is not to be known beforehand: neither its set, nor any of its questions."""

import io
import json
import zipfile
from dataclasses import replace
from html import unescape
from math import comb
from pathlib import Path

import pytest

from tests.classroom.marking.samples import lesson_of_all_kinds
from tests.depth import at_depth
from tests.views.print.pages import text_of
from wizardprob.classroom.assignments.assignment import Item
from wizardprob.classroom.assignments.automatic import (
    class_test,
    known_questions,
    lesson_homework,
    lesson_worksheet,
    new_variants,
)
from wizardprob.classroom.assignments.numbers import renewed
from wizardprob.classroom.assignments.sources import LessonExercise
from wizardprob.classroom.course import LESSONS, VERSIONS, find_lesson
from wizardprob.classroom.lessons.unit_plan import lessons_of_year, school_years, unit_plan
from wizardprob.classroom.marking import TreeExercise
from wizardprob.classroom.marking.base import ALL_VARIANTS, VARIANTS
from wizardprob.classroom.written.rewording import Rewording
from wizardprob.support.language import LANGUAGES, InputError, language
from wizardprob.views.lesson.kinds import view_of
from wizardprob.views.pages import build_page
from wizardprob.views.print.papers import paper


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize("year", [8, *school_years()][: at_depth(1, None)])
def test_a_test_has_only_what_the_periods_of_its_unit_have_worked(year):
    worked = {each for period in unit_plan(year) for each in (*period.exercises, *period.homework_exercises)}
    lessons = list(map(find_lesson, lessons_of_year(year)))
    for seed in range(3):
        assert {item.source.id for item in class_test(lessons, minutes=90, seed=seed).items} <= worked
    assert {item.source.id for item in lesson_homework(lessons[0]).items} <= worked


@pytest.mark.parametrize(
    ("seed", "version", "answers"),
    [
        (None, "A", ["625/7776", "45", "5/9", "11/36"]),
        (None, "B", ["3125/46656", "42.5", "65/81", "4651/7776"]),
        (7, "A", ["625/7776", "5/72", "65/81", "4651/7776"]),
        (7, "B", ["3125/46656", "25/72", "19/27", "11/36"]),
    ],
)
def test_a_worksheets_set_has_the_answers_that_format_2_printed(seed, version, answers):
    sheet = lesson_worksheet(find_lesson(2), seed)
    assert [item.version(version).parts[0].answer_text.split()[0] for item in sheet.items[:4]] == answers


@pytest.mark.parametrize("seed", [None, 7])
def test_the_worksheet_on_trees_has_one_to_fill_in_and_one_to_draw(seed):
    *_others, to_fill_in, to_draw = lesson_worksheet(find_lesson(2), seed).items
    for version in VERSIONS:
        assert isinstance(to_fill_in.version(version).parts[0], TreeExercise)
        assert (
            "Draw the tree" in to_draw.version(version).text
            and to_draw.version(version).parts[0].paths_to_draw
        )


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_exercise_repeats_a_question_of_any_page_or_standard_worksheet(lang):
    """A set only chooses exercises and their `start`."""
    with language(lang):
        lessons = list(map(find_lesson, LESSONS))
        sheets = [paper(lesson_worksheet(lesson), version) for lesson in lessons for version in VERSIONS]
        pages = [build_page(lesson.name, lang, solutions=True, prose=False) for lesson in lessons]
        screens = [unescape(panel.html) for page in pages for panel in page.panels]
        seen = squeezed(" ".join([*map(text_of, sheets), *screens]))
        left_out = set()
        for lesson in lessons:
            assert all(squeezed(question) in seen for question in known_questions(lesson))
            for name in lesson.makers:
                source = LessonExercise(lesson.number, name)
                pairs = [new_variants(source, start) for start in range(0, VARIANTS, 7)]
                asked = {source.problem(variant).text for pair in filter(None, pairs) for variant in pair}
                assert [text for text in asked if squeezed(text) in seen] == []
                left_out |= set() if all(pairs) else {name}
    assert left_out == {"may_we_count", "may_we_approximate"}  # Only their options change.


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_printed_paper_repeats_one(lang):
    with language(lang):
        for seed, numbers in enumerate([*([number] for number in LESSONS), [2, 3, 4], [6, 7], LESSONS]):
            lessons = list(map(find_lesson, numbers))
            test = class_test(lessons, seed=seed, minutes=90, reach="all")
            papers = squeezed("".join(text_of(paper(test, version)) for version in VERSIONS))
            known = [question for lesson in lessons for question in known_questions(lesson)]
            assert all(squeezed(question) in papers for question in test.questions)
            assert [question for question in known if squeezed(question) in papers] == []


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
    return path + content.decode(errors="replace")  # A drawing brings a PNG along.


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


@pytest.mark.slow
def test_no_exercise_of_a_test_is_alike_in_both_versions():
    for lesson in map(find_lesson, LESSONS):
        for name in lesson.makers:
            source = LessonExercise(lesson.number, name)
            for pair in filter(None, (new_variants(source, start) for start in (0, 29, 59))):
                assert not Item(source, pair).is_alike, name


def binomial(n, k, p):
    return comb(n, k) * p**k * (1 - p) ** (n - k)


@pytest.mark.parametrize(
    ("lesson", "name", "answers"),
    [
        (2, "after_a_wait", [1 - binomial(n, 0, 1 / 6) for n in (3, 7, 3)]),
        (4, "given_the_fools", [binomial(n, k, 1 / 5) for n, k in ((4, 1), (3, 2), (4, 3))]),
        (
            4,
            "both_at_once",
            [
                binomial(7, fools, 1 / 6) * binomial(7 - fools, k, 1 / 5)
                for k, fools in ((4, 2), (1, 2), (1, 3))
            ],
        ),
        (6, "last_die", [11 / 3] * 3),
        (6, "risk", [7 * 0.21**0.5, 5 * 0.21**0.5, 4 * 0.24**0.5]),
        (7, "leave_some", [binomial(n, k, 1 / 3) for n, k in ((4, 1), (4, 3), (6, 3))]),
        (7, "stay_in", [34 / 36] * 3),
        (8, "chi_square", [7.6, 5.4, 6]),
    ],
)
def test_spare_variants_are_right_and_only_tests_get_them(lesson, name, answers):
    source = LessonExercise(lesson, name)
    spares = [source.problem(variant).parts[0] for variant in range(VARIANTS, ALL_VARIANTS)]
    assert [float(spare.answer) for spare in spares] == pytest.approx(answers)
    assert not any(view_of(spare).advice_for_author() for spare in spares)
    in_practice = {source.folder.numbered(name)(variant).question for variant in range(ALL_VARIANTS)}
    assert in_practice.isdisjoint(spare.question for spare in spares)
    on_sheet = renewed(Item(source), set(), for_exam=False)
    assert {on_sheet.problem(variant).text for variant in range(ALL_VARIANTS)} == in_practice


def test_a_rewording_holds_for_a_spare_variant_too():
    source = LessonExercise(2, "after_a_wait")
    rewording = Rewording.of(source.numbered, 3)
    rewording = replace(rewording, texts=("So: " + rewording.texts[0], *rewording.texts[1:]))
    item = Item(replace(source, rewording=rewording), (3, VARIANTS + 1))
    assert (
        item.version("B").text == item.trimmed.version("B").text == "So: " + source.problem(VARIANTS + 1).text
    )


def test_the_exercises_of_ideas_come_only_when_asked_for_and_then_those_kept_for_review():
    lesson = find_lesson(1)

    def names(reach):
        return {item.source.name for item in class_test([lesson], seed=3, reach=reach).items}

    ideas, asked = lesson.ideas().values(), names("ideas")
    assert names("taught") | names("all") <= set(lesson.in_text)
    assert asked - set(lesson.in_text) and asked.isdisjoint(idea.way_in for idea in ideas)
    assert not any(asked.isdisjoint(idea.exercises) for idea in ideas)
    assert sum(not asked.isdisjoint(idea.review) for idea in ideas) > len(ideas) / 2
