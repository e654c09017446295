"""What holds for the ideas of every lesson, and for the exercises that stand only in them."""

import re
from collections import Counter
from itertools import pairwise

import pytest

from tests.depth import at_depth
from wizardprob.classroom.course import LESSONS, VARIANTS, find_lesson
from wizardprob.support.language import LANGUAGES, language

IN_TEXT = {  # Pupils' work is kept by these names, and teachers know them by their places.
    1: (
        "one_die relative_frequency expected_count colour_missing raffle drawing_pin two_wheels sum_of_two "
        "sticker_packs evening_out whose_estimate"
    ),
    2: (
        "one_path several_paths tries_with_joker after_a_wait two_lights one_scores chances_summed "
        "any_chance tickets_needed overdue_number two_cards homework_check"
    ),
    3: (
        "count_paths without_joker with_joker so_many_or_more bars_of_event seeds guessing_a_quiz "
        "overbooked last_hit_decides twice_the_faces cards_not_dice"
    ),
    4: (
        "missing_cell within_a_row given_the_fools both_at_once school_survey late_by_bus made_independent "
        "same_dice spam_filter positive_test knew_or_guessed"
    ),
    5: (
        "too_few too_many two_steps keep_them_all weather_matrix hired_bikes entries_squared all_or_nothing "
        "all_must_match steady_share won_a_few"
    ),
    6: (
        "from_a_table last_die fool_scoring risk two_spins phone_insurance never_scored safest_or_best "
        "spread_of_prizes fair_game turned_out_badly"
    ),
    7: (
        "leave_some best_move one_step_back stay_in quiz_show one_taker moves_averaged second_spin "
        "worth_of_staying when_to_stop more_dice"
    ),
    8: (
        "usual_spread interval chi_square false_alarms p_value not_significant two_sided_region "
        "poll_interval many_tests chi_square_error picked_afterwards narrower_interval"
    ),
    9: (
        "hypotheses region_from_table second_kind left_region first_kind quiz_region decision_table "
        "sample_check alarm_tree limit_error all_in_a_row which_null"
    ),
    10: (
        "sigma_interval normal_at_most sample_size at_least_one sigmas_away spread_table may_we_approximate "
        "usual_guests filling_machine size_for_any_p logarithm_error two_hospitals"
    ),
}
each_lesson = pytest.mark.parametrize(
    "lesson", [*map(find_lesson, LESSONS)], ids=[f"lesson{number}" for number in LESSONS]
)


def added(lesson):
    return [name for name in lesson.makers if name not in lesson.in_text]


def texts_of(idea):
    told = (idea.title, idea.aim, idea.opening, idea.activity, idea.rule, idea.can, idea.example.question)
    return [*told, *(line.text for line in idea.example.lines)]


def digits(text):
    return sorted(re.findall(r"\d+", text))


@pytest.mark.parametrize("number", LESSONS)
def test_the_exercises_of_the_text_keep_their_names_and_numbers(number):
    lesson, names = find_lesson(number), IN_TEXT[number].split()
    assert list(lesson.makers)[: len(names)] == lesson.in_text == names
    assert {*lesson.unplaced_exercises, *lesson.on_worksheet[:4], *lesson.for_points} <= set(names)


def test_no_two_lessons_have_an_exercise_of_one_name():
    names = Counter(name for number in LESSONS for name in find_lesson(number).makers)
    assert [name for name, count in names.items() if count > 1] == []


@each_lesson
def test_each_exercise_belongs_to_exactly_one_idea(lesson):
    listed = Counter(name for idea in lesson.ideas().values() for name in idea.exercises)
    assert listed == Counter(list(lesson.makers))


@each_lesson
def test_an_idea_fills_a_period_and_its_practice_rises(lesson):
    for name, idea in lesson.ideas().items():
        assert len(idea.practice) >= 3 and len(idea.homework) in (1, 2) and idea.review, name
        levels = [lesson.task(each).level for each in (idea.way_in, *idea.practice)]
        assert levels == sorted(levels) and levels[0] == 1, name
        assert not lesson.task(idea.way_in).is_in_words, name
        assert sum(not lesson.task(each).is_in_words for each in idea.practice) >= 2, name


@each_lesson
@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_lines_of_a_worked_example_compute(lesson, lang):
    with language(lang):
        for name, idea in lesson.ideas().items():
            worked = [line for line in idea.example.lines if line.working]
            assert len(idea.example.lines) >= 2 and worked, name
            for line in worked:
                result = line.result
                assert "<math" in result.working_html
                assert line.kind == "number" or 0 <= result.answer <= 1, (name, line)


@each_lesson
def test_an_idea_is_whole_in_both_languages(lesson):
    with language("de"):
        german = lesson.ideas()
    for name, en in lesson.ideas().items():
        de = german[name]
        assert all(texts_of(en)) and all(texts_of(de)), name
        assert [a for a, b in zip(texts_of(en), texts_of(de), strict=True) if a == b] == []
        assert de.exercises == en.exercises and digits(de.example.question) == digits(en.example.question)
        assert en.can.startswith("I ") and de.can.startswith("Ich "), name


@each_lesson
def test_an_added_exercise_has_15_answers_unless_it_is_a_choice_or_in_words(lesson):
    for name in added(lesson):
        answers = []
        for exercise in map(lesson.numbered(name), range(VARIANTS + 1)):
            answers.append(exercise.answer_text)
            if len(set(answers)) >= at_depth(15, VARIANTS):
                break
        assert len(set(answers)) >= (15 if exercise.is_calculated else 2), name
        assert all(a != b for a, b in pairwise(answers)), f"Neighbouring variants of {name} have one answer."


@each_lesson
def test_an_added_exercise_is_marked_as_it_says_in_both_languages(lesson):
    for name in added(lesson):
        for variant in range(0, VARIANTS, at_depth(VARIANTS, 7)):
            said = {}
            for lang in LANGUAGES:
                with language(lang):
                    exercise = lesson.numbered(name)(variant)
                    said[lang] = (exercise.question, *exercise.hints)
                    assert len(exercise.hints) >= 2, name
                    if not exercise.is_in_words:
                        assert exercise.check(exercise.answer_text).verdict == "right", name
                    for mistake in exercise.typical_mistakes:
                        assert exercise.check(mistake.working).verdict == "mistake", (name, variant, mistake)
            assert [en for en, de in zip(said["en"], said["de"], strict=True) if en == de] == []
            assert digits(said["en"][0]) == digits(said["de"][0]), name
