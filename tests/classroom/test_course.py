"""Each exercise is solved a second time, from the numbers in its question, by the core or by counting."""

import re
from fractions import Fraction as F
from importlib import import_module
from itertools import combinations, pairwise, product
from statistics import pstdev

import pytest
from scipy import stats

import wizardprob as wp
from tests.depth import at_depth
from wizardprob.classroom import course
from wizardprob.classroom.marking import Variant, WrittenMistake
from wizardprob.rules import Rules
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import LANGUAGES, language

RELEASED = range(1, 9)  # The lessons whose first four exercises keep their numbers for good.
MAKERS = {
    make.__name__: make
    for lesson in RELEASED
    for make in import_module(f"wizardprob.content.lesson{lesson}.lesson").EXERCISES[:4]
}
NO_FOOLS = {"fools_used": range(1, 6)}


def throw(dice=7):
    return wp.odds("red 1", policy="stand", card=Rules(dice=dice)).final


def reds(dice=7, joker="blue"):
    return throw(dice).map(lambda shown: shown.count("red", joker))


def seer(number, have, left=1, policy="keep-matches"):
    dice = wp.Dice(red=have, green=7 - have)
    return wp.odds(("red", number), joker="red", policy=policy, dice=dice, throws_left=left, **NO_FOOLS)


def within(tries, joker="blue"):
    return wp.solve(lambda dice: dice.count("red", joker), 1, tries).value


def neither(throws, wizard, coloured, both):
    with_wizard, with_colour = set(range(wizard)), set(range(wizard - both, wizard - both + coloured))
    assert with_wizard | with_colour <= set(range(throws))
    return len(set(range(throws)) - with_wizard - with_colour)


def mean(*pairs):
    assert sum(weight for _value, weight in pairs) == 100
    return F(sum(value * weight for value, weight in pairs), 100)


def rider_stays(number):
    dice = wp.Dice(red=number - 1, yellow=2, blue=6 - number)
    rider = wp.odds(
        ("red", number),
        seer="blue 1",
        joker="blue",
        dice=dice,
        throws_left=1,
        policy=lambda d, _left: d.without("yellow"),
        **NO_FOOLS,
    )
    return rider.stay.points


SECOND_WAY = {
    "relative_frequency": lambda throws, count: F(count, throws * Rules().dice),
    "expected_count": lambda throws: throws * reds().mean(),
    "colour_missing": lambda n: reds(n)[0],
    "one_path": lambda n: within(n) - within(n - 1),
    "several_paths": lambda k: F(sum(path.count(0) == k for path in product(range(6), repeat=3)), 216),
    "tries_with_joker": lambda n: within(n, "red"),
    "after_a_wait": lambda _wait, n: within(n),
    "count_paths": lambda n, k: len(list(combinations(range(n), k))),
    "without_joker": lambda n, k: reds(n)[k],
    "with_joker": lambda n, k: reds(n, "red")[k],
    "so_many_or_more": lambda n, k: reds(n, "red").at_least(k),
    "missing_cell": neither,
    "within_a_row": lambda _throws, wizard, _coloured, both: wp.Distribution({1: both, 0: wizard - both})[1],
    "given_the_fools": lambda fools, k: (
        throw().given(lambda d: d["fool"] == fools).map(lambda d: d["red"])[k]
    ),
    "both_at_once": lambda k, fools: throw().chance(lambda d: (d["red"], d["fool"]) == (k, fools)),
    "too_few": lambda number, have: seer(number, have).hit,
    "too_many": lambda number, have: seer(number, have).hit,
    "two_steps": lambda number, have: seer(number, have, 2).hit,
    "keep_them_all": lambda k: wp.odds(("red", k), joker="blue", policy=lambda d, _left: d.only("red")).hit,
    "from_a_table": lambda number, hit, one, two: mean((number, hit), (-1, one), (-2, two)),
    "last_die": lambda number, have: seer(number, have).points,
    "fool_scoring": lambda one, two, share, _zero: (
        mean((1, one), (2, two), (0, 100 - one - two)) * share / 100
    ),
    "risk": lambda number, hit: pstdev([number] * hit + [-1] * (100 - hit)),
    "leave_some": lambda number, have, n: (
        seer(number, have).keeping(wp.Dice(red=have, green=7 - have - n)).hit
    ),
    "best_move": lambda number, have: seer(number, have, policy="best-hit").hit,
    "one_step_back": lambda hit, to_a, a, b: mean((100, hit), (a, to_a), (b, 100 - hit - to_a)) / 100,
    "stay_in": rider_stays,
    "usual_spread": lambda n: stats.binom.std(n, 1 / 6),
    "interval": lambda n, k, level, *_factor: stats.norm.interval(
        level / 100, k / n, stats.binom.std(n, k / n) / n
    )[1],
    "chi_square": lambda *counts: stats.chisquare(counts).statistic,
    "false_alarms": lambda groups, level: stats.binom.sf(0, groups, level / 100),
}


def variants(name):
    return [MAKERS[name](Variant(number)) for number in range(course.VARIANTS)]


def given(exercise):
    return tuple(map(int, re.findall(r"\d+", exercise.question)))


def distinct(name):
    return {(given(exercise), exercise.working): exercise for exercise in variants(name)}.values()


@pytest.mark.parametrize("name", sorted(MAKERS.keys() - {"one_die"}))
def test_the_answer_follows_from_the_question(name):
    for exercise in distinct(name):
        expected = SECOND_WAY[name](*given(exercise))
        assert exercise.answer == (pytest.approx(expected, 1e-5) if isinstance(expected, float) else expected)


def test_the_faces_of_one_die_are_counted():
    fits = [
        lambda d: not d.only("wizard", "fool"),
        lambda d: not d["fool"],
        lambda d: d.count("green", "green"),
    ]
    assert [e.answer for e in variants("one_die")[:3]] == [throw(1).chance(event) for event in fits]


def test_no_table_of_counts_speaks_against_a_fair_die_as_its_solution_says():
    assert max(exercise.answer for exercise in variants("chi_square")) < stats.chi2.isf(0.05, 5)


@pytest.mark.parametrize("name", MAKERS)
def test_both_languages_ask_about_the_same_numbers(name):
    with language("de"):
        german = variants(name)
    for de, en in zip(german, variants(name), strict=True):
        assert de.question != en.question
        assert (sorted(given(de)), de.working) == (sorted(given(en)), en.working)


@pytest.mark.parametrize("name", MAKERS)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_right_answers_pass_and_each_typical_mistake_gets_its_own_hint(name, lang):
    with language(lang):
        for exercise in list(distinct(name))[:: at_depth(8, 1)]:
            rounded = (
                percent(exercise.answer, 2) if exercise.kind == "chance" else decimal(exercise.answer, 3)
            )
            for text in (exercise.working, str(exercise.answer), rounded, exercise.working_text):
                assert exercise.check(text).verdict == "right", text
            assert len(exercise.mistakes) >= 2 and "<math" in exercise.working_html
            for mistake in exercise.mistakes:
                hints = [other.hint for other in exercise.mistakes if other.value == mistake.value]
                rounded = [] if isinstance(mistake, WrittenMistake) else [f"{float(mistake.value):.5g}"]
                for text in (mistake.working, *rounded):
                    verdict, message = exercise.check(text)[:2]
                    assert verdict == "mistake" and message in hints, (exercise.question, text)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        *[(text, "right") for text in ("19/27", "0,704", "0.70", "70 %", "70,37%", "0.703", "1-0.667^3")],
        *[(text, "close") for text in ("0.7 + 0.01", "70.4", "0.71", "7/10")],
        *[(text, "mistake") for text in ("91/216", "42 %", "0,296", "1")],
        *[(text, "wrong") for text in ("0.5", "3/5", "-0.704", "12", "151/216")],
    ],
)
def test_rounding_is_forgiven_but_a_wrong_fraction_is_not(text, verdict):
    assert course.exercises(2)[2].check(text).verdict == verdict


def test_a_count_must_be_exact_and_one_digit_is_too_few():
    assert [course.exercises(1)[2].check(text).verdict for text in ("35", "35,0", "35.1")] == [
        "right",
        "right",
        "close",
    ]
    assert course.exercises(1)[3].check("0.6").verdict == "close"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_decimal_mark_from_the_other_language_is_understood(lang):
    with language(lang):
        assert {course.exercises(6)[1].check(text).verdict for text in ("2,33", "2.33")} == {"right"}


@pytest.mark.parametrize("name", MAKERS)
def test_neighbouring_variants_never_have_the_same_answer(name):
    answers = [MAKERS[name](Variant(number)).answer for number in range(course.VARIANTS + 1)]
    assert all(a != b for a, b in pairwise(answers)) and answers[0] == answers[-1]


@pytest.mark.slow
@pytest.mark.parametrize("lesson", course.LESSONS)
def test_versions_differ_in_every_answer_and_a_seed_repeats(lesson):
    for seed in (None, *range(12)):
        a, b = (course.exercises(lesson, seed, version) for version in course.VERSIONS)
        assert all(x.answer_text != y.answer_text for x, y in zip(a, b, strict=True))
        assert a == course.exercises(lesson, seed)
    assert len({repr(course.exercises(lesson, seed)) for seed in range(12)}) > 6


@pytest.mark.parametrize("lesson", course.LESSONS)
def test_a_lesson_fills_35_minutes_after_five_with_real_dice(lesson):
    plan = course.plan(lesson)
    assert (plan.timing[0].minutes, sum(s.minutes for s in plan.steps), plan.timing[-1].minutes) == (5, 35, 5)
    assert sum(step.minutes for step in plan.second_period) in (0, 45)


PRACTISED_IN = {  # for each code that a lesson claims, an exercise or a derivation that works on it
    1: {
        **dict.fromkeys(("7.SP.C.5", "7.SP.C.7"), "one_die"),
        **dict.fromkeys(("7.SP.C.6", "P3"), "drawing_pin"),
        **dict.fromkeys(("7.SP.C.8", "P6", "P7"), "two_wheels"),
        **{"P1": "relative_frequency", "P2": "expected_count", "P5": "whose_estimate"},
    },
    2: {
        "7.SP.C.8": "several_paths",
        "HSS-CP.B.8": "two_cards",
        "P4": "two_lights",
        "P6": "tree",
        "P8": "one_scores",
    },
    3: {"HSS-CP.B.9": "without_joker", "HSS-MD.A.1": "bars_of_event", "P6": "paths", "P8": "seeds"},
    4: {
        **{"HSS-CP.A.2": "made_independent", "HSS-CP.A.3": "same_dice", "HSS-CP.A.5": "late_by_bus"},
        **dict.fromkeys(("HSS-CP.A.4", "P1", "P6"), "school_survey"),
        **dict.fromkeys(("HSS-CP.B.6", "P9"), "within_a_row"),
    },
    5: {"HSS-MD.B.7": "won_a_few"},
    6: {"HSS-MD.A.2": "from_a_table", "HSS-MD.A.3": "last_die", "HSS-MD.B.5": "safest_or_best"},
    7: {"HSS-MD.B.5": "quiz_show", "HSS-MD.B.7": "best_move"},
    8: {"HSS-IC.A.1": "poll_interval", "HSS-IC.A.2": "p_value"},
    9: {"HSS-IC.A.1": "hypotheses", "HSS-IC.A.2": "left_region", "HSS-MD.B.7": "which_null"},
    10: {"HSS-ID.A.4": "filling_machine"},
}


@pytest.mark.parametrize("number", course.LESSONS)
def test_a_lesson_claims_only_the_codes_that_it_works_on(number):
    lesson = course.find_lesson(number)
    assert {*lesson.plan().common_core, *lesson.plan().gcse} == set(PRACTISED_IN[number])
    assert set(PRACTISED_IN[number].values()) <= {*lesson.makers, *lesson.derivations}


def test_german_plans_name_no_foreign_curriculum():
    assert course.curriculum()[0][2:] == ("Common Core", "GCSE")
    with language("de"):
        assert {len(row) for row in course.curriculum()} == {2} and "GCSE" not in course.curriculum_note()


def test_the_choices_have_the_answers_that_the_prose_gives():
    choices = {name: g.answer_text for n in RELEASED for name, g in course.guesses(n).items() if g.options}
    assert choices == {
        "commonest": "1",
        "due": "just the same",
        "joker": "it more than doubles",
        "no-fool": "it rises",
        "number": "4",
        "wizards": "give them away",
        "fools": "0.2",
        "last": "2 or 3",
        "rider": "take the minus point now",
    }


@pytest.mark.parametrize("call", [lambda: course.plan(99), lambda: course.exercises(1, version="C")])
def test_an_unknown_lesson_or_version_is_refused(call):
    with pytest.raises(wp.InputError, match="Use"):
        call()
