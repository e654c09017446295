"""A unit of every length that a school year offers."""

import pytest

from tests.depth import at_depth
from wizardprob.classroom.assignments.automatic import period_sheet, unit_test
from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.lessons.unit_plan import (
    lesson_and_name,
    lessons_of_year,
    school_years,
    unit_lengths,
    unit_plan,
)
from wizardprob.support.language import LANGUAGES, language


def all_set(periods):
    return [exercise for period in periods for exercise in (*period.exercises, *period.homework_exercises)]


def test_every_lesson_suits_some_year():
    assert {lesson for year in school_years() for lesson in lessons_of_year(year)} == set(LESSONS)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("year", school_years())
def test_each_length_is_filled_with_whole_periods_and_nothing_is_set_twice(year, lang):
    with language(lang):
        for length in unit_lengths(year):
            periods = unit_plan(year, length)
            assert len(periods) == length
            for period in periods:
                assert period.aim and period.opening and period.content and period.homework
                assert len(period.exercises) >= 3, (length, period.topic)
            assert len(set(all_set(periods))) == len(all_set(periods))


@pytest.mark.parametrize(("year", "length"), [(8, 16), (12, 24)])
def test_a_full_unit_gives_each_idea_a_period_of_its_own(year, length):
    periods = unit_plan(year, length)
    ideas = [idea for n in lessons_of_year(year) for idea in find_lesson(n).ideas().values()]
    taught = [period.aim for period in periods if period.topic.startswith("Lesson")]
    assert len(periods) == length and taught == [idea.aim for idea in ideas]
    assert [period.topic for period in periods[-2:]] == ["Practice", "Class test"]


@pytest.mark.parametrize("year", school_years())
def test_practice_and_the_test_ask_only_about_lessons_that_came_before(year):
    for length in unit_lengths(year):
        taught = set()
        for period in unit_plan(year, length):
            lessons = {lesson_and_name(exercise)[0].number for exercise in all_set([period])}
            if period.topic.startswith("Lesson"):
                taught |= lessons
            elif not period.topic.startswith("Revision"):
                assert lessons <= taught
        assert lessons == taught


@pytest.mark.parametrize(("year", "length"), [(8, 3), (8, 16), (12, 9), (12, 24)][: at_depth(1, None)])
def test_a_units_test_fills_its_time_with_what_was_kept_or_worked_but_in_new_numbers(year, length):
    periods = unit_plan(year, length)
    test = unit_test(periods)
    names = {item.source.id for item in test.items}
    assert names <= {exercise for period in periods for exercise in period.exercises}
    assert names & set(periods[-1].exercises) and 30 <= test.needed_time <= 45
    assert sum(item.points for item in test.items if item.level == 3) <= 0.4 * test.points
    for period in periods[:-1]:
        sheet = period_sheet(period, "worksheet")
        assert test.questions.isdisjoint(item.problem(0).text for item in sheet.items)
