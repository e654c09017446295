"""The automatic paper for the upper school."""

from collections import Counter

import pytest

from tests.depth import at_depth
from wizardprob.classroom.assignments.klausur import klausur
from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.support.language import InputError, language

pytestmark = pytest.mark.slow


def lessons(*numbers):
    return [find_lesson(number) for number in numbers]


@pytest.mark.parametrize("minutes", [45, 60, 90, 135, 180, 300])
def test_it_fills_the_time_with_both_parts_and_the_usual_shares(minutes):
    for seed in range(at_depth(2, 10)):
        paper = klausur(lessons(*LESSONS), minutes, seed)
        problems = [item.version("A") for item in paper.items]
        assert paper.time == minutes and 1.5 <= minutes / paper.points <= 2.5
        aids = [problem.with_aids for problem in problems]
        assert aids == sorted(aids)
        assert 0.2 < sum(each.points for each in problems if not each.with_aids) / paper.points < 0.4
        assert len(paper.lessons) == min(len(problems), 7)
        by_level = Counter()
        for part in (part for problem in problems for part in problem.parts):
            by_level[part.level] += part.points / paper.points
        assert 0.54 > by_level[2] > 0.45 and 0.33 > by_level[1] > by_level[3] > 0.22


def test_it_has_the_published_grid_of_grade_points():
    grading = klausur(lessons(9), seed=1).grading
    earned = [grading.grade(points, 100) for points in (95, 94, 45, 44, 40, 39, 33, 32, 27, 26, 20, 19)]
    assert earned == ["15", "14", "5", "4", "4", "3", "3", "2", "2", "1", "1", "0"]


def test_no_calculated_answer_of_version_a_is_right_in_b():
    for seed in range(at_depth(2, 100)):
        for item in klausur(lessons(*LESSONS), 300, seed).items:
            pairs = zip(item.version("A").parts, item.version("B").parts, strict=True)
            answers = [{one.answer_text, other.answer_text} for one, other in pairs if one.is_calculated]
            assert set(map(len, answers)) == {2}


def test_it_keeps_to_the_lessons_and_is_shorter_if_they_run_out():
    paper = klausur(lessons(2, 9), 135, seed=4)
    assert (paper.lessons, paper.points, paper.time) == ([9], 22, 45)


def test_a_set_makes_the_same_paper_in_either_language_and_none_is_drawn_twice():
    first = klausur(lessons(8, 9, 10), seed=5)
    with language("de"):
        assert klausur(lessons(8, 9, 10), seed=5) == first
    assert klausur(lessons(8, 9, 10), seed=6).items != first.items
    drawn = klausur(lessons(8, 9, 10))
    assert klausur(lessons(8, 9, 10), seed=drawn.drawn.seed) == drawn


@pytest.mark.parametrize(
    ("numbers", "minutes", "message"),
    [((1, 2), 90, "needs lesson 3, 4, 5, 6, 8, 9 or 10"), ((), 90, "needs lesson"), ((9,), 30, "45 to 300")],
)
def test_what_cannot_be_made_is_refused_with_its_cause(numbers, minutes, message):
    with pytest.raises(InputError, match=message):
        klausur(lessons(*numbers), minutes)
