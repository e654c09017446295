"""The exercises and worked examples of the ideas of lessons 1 and 2, each solved a second way.

The second way starts from the numbers in the question. It lists equally likely outcomes, and counts them.
"""

import re
from fractions import Fraction as F
from itertools import count, permutations, product

import pytest
from scipy import stats

from tests.content.test_further_exercises import (
    first,
    from_on,
    given,
    paths,
    result,
    share,
    two_stages,
    value,
)
from tests.depth import at_depth
from wizardprob.classroom.course import VARIANTS, find_lesson
from wizardprob.classroom.lessons.folder import CONTENT
from wizardprob.classroom.marking import ChoiceExercise, ErrorExercise, Exercise, TextExercise
from wizardprob.support.figures import percent
from wizardprob.support.language import LANGUAGES, _, language

LESSONS = {number: find_lesson(number) for number in (1, 2)}
ADDED = {name: each for each in LESSONS.values() for name in each.makers if name not in each.in_text}
IDEAS = {name: idea for each in LESSONS.values() for name, idea in each.ideas().items()}


def numbered(last):
    return range(1, last + 1)


def how_many(last, event):
    return sum(map(event, numbered(last)))


def marbles(red, blue):
    return [True] * red + [False] * blue


def chances(*shares):
    """All outcomes of independent stages, each of which succeeds with so many per cent."""
    return product(*(first(each.numerator, each.denominator) for each in (F(n, 100) for n in shares)))


def spins(fields, red, times=2):
    return list(product(first(red, fields), repeat=times))


def with_replacement(red, blue):
    return list(product(marbles(red, blue), repeat=2))


def without_replacement(red, blue):
    return list(permutations(marbles(red, blue), 2))


def alike(pair):
    return pair[0] == pair[1]


def unlike(pair):
    return pair[0] != pair[1]


def none(outcome):
    return not any(outcome)


def not_all(outcome):
    return not all(outcome)


def branches(pairs):
    """The chances on a tree's branches, without those of its paths."""
    entries = two_stages(pairs)
    return [entries[place] for place in (0, 1, 3, 5, 6, 8)]


def after_blues(fields, red, wait, times, event):
    """The chance of an event in the next spins, among all runs that began with so many blues."""
    p, spun = F(red, fields), wait + times
    fitting = paths(spun, p, lambda run: none(run[:wait]) and event(run[wait:]))
    return fitting / paths(spun, p, lambda run: none(run[:wait]))


def in_turn(fields, turns):
    """What comes up if all fields take their turn equally often."""
    assert turns % len(fields) == 0
    return [fields[turn % len(fields)] for turn in range(turns)]


def sure_or_not(_one, last, limit):
    fitting = how_many(last, lambda n: n < limit)
    return {0: "impossible", last: "certain"}.get(fitting, "possible, but not certain")


def who_hits_better(mia, mia_hits, ben, ben_hits):
    lead = share(first(mia_hits, mia), bool) - share(first(ben_hits, ben), bool)
    return "Mia" if lead > 0 else "Ben" if lead < 0 else "both the same"


def suspicious_die(throws, reds):
    low, high = stats.binomtest(reds, throws).proportion_ci(0.99)
    if low > 1 / 6:
        return "It is clearly more than 1/6."
    return (
        "It is close to 1/6." if high - low < 0.06 and high > 1 / 6 else "There are too few throws to tell."
    )


def prizes_to_buy(fields, balls, pens, turns):
    won = in_turn("b" * balls + "p" * pens + "-" * (fields - balls - pens), turns)
    return [won.count(prize) for prize in "bp-"]


def before_and_after(fields, red):
    runs = spins(fields, red, 3)
    return [share((run for run in runs if all(run[:seen])), all) for seen in range(3)]


def late_in_the_rain(rain, wet, dry):
    days = [first(wet if is_wet else dry, 100) for is_wet in first(rain, 100)]
    return share((is_late for day in days for is_late in day), bool)


def at_least_one(tries, each):
    """By the first success, whenever it comes."""
    return sum(F(100 - each, 100) ** failures * F(each, 100) for failures in range(tries))


SECOND_WAY = {
    "numbers_below": lambda _one, last, limit: how_many(last, lambda n: n < limit),
    "sure_or_not": sure_or_not,
    "numbers_from": lambda _one, last, least: how_many(last, lambda n: n >= least),
    "multiples_drawn": lambda _one, last, step: how_many(last, lambda n: n % step == 0),
    "three_events": lambda _one, last, limit, least: [
        how_many(last, event) for event in (lambda n: n % 2 == 0, lambda n: n < limit, lambda n: n >= least)
    ],
    "numbers_between": lambda _one, last, low, high: how_many(last, lambda n: low < n <= high),
    "share_of_hits": lambda throws, hits: share(first(hits, throws), bool),
    "ways_to_school": lambda walk, bike, bus: [
        share("w" * walk + "c" * bike + "b" * bus, way.__eq__) for way in "wcb"
    ],
    "back_to_the_count": lambda shots, saved: from_on(lambda n: F(n, shots) >= F(saved, 100)),
    "who_hits_better": who_hits_better,
    "pets_in_class": lambda owners, others: share(marbles(owners, others), bool),
    "two_days_of_training": lambda a, of_a, b, of_b: share(first(a, of_a) + first(b, of_b), bool),
    "one_gold_field": lambda fields: share(first(1, fields), bool),
    "red_marble": lambda red, blue: share(marbles(red, blue), bool),
    "class_list": lambda _one, last, step: share(numbered(last), lambda n: n % step == 0),
    "win_or_lose": lambda tickets, prizes: percent(share(first(prizes, tickets), bool)),
    "fill_the_bag": lambda red, one, n: from_on(lambda blue: share(marbles(red, blue), bool) <= F(one, n)),
    "paper_cup": lambda throws, on_side: share(first(on_side, throws), bool),
    "shares_of_a_run": lambda *run: [share(first(run[i + 1], run[i]), bool) for i in (0, 2, 4)],
    "pooled_flips": lambda of_a, a, of_b, b: share(first(a, of_a) + first(b, of_b), bool),
    "suspicious_die": suspicious_die,
    "hidden_marbles": lambda n, draws, reds: max(
        range(n), key=lambda red: stats.binom.pmf(reds, draws, red / n)
    ),
    "faulty_lamps": lambda *run: F(*reversed(max(zip(run[::2], run[1::2], strict=True)))),
    "sixes_expected": lambda throws: in_turn(numbered(6), throws).count(6),
    "reds_expected": lambda fields, red, turns: sum(in_turn(first(red, fields), turns)),
    "prizes_to_buy": prizes_to_buy,
    "prizes_will_last": lambda fields, red, prizes: next(
        turns for turns in count(0, fields) if sum(in_turn(first(red, fields), turns)) == prizes
    ),
    "ice_and_sauce": lambda kinds, sauces: len([*product(range(kinds), range(sauces))]),
    "two_ones": lambda _a, a, _b, b: share(product(numbered(a), numbered(b)), lambda pair: pair == (1, 1)),
    "both_numbers_small": lambda _one, last, most: share(
        product(numbered(last), repeat=2), lambda pair: max(pair) <= most
    ),
    "missing_branch": lambda hits: [share(chances(hits), none)],
    "second_fork": lambda fields, red: branches(spins(fields, red))[1:],
    "bag_then_spinner": lambda red, blue, n, k: branches(product(marbles(red, blue), first(k, n))),
    "paths_of_a_menu": lambda *courses: len([*product(*map(range, courses))]),
    "bus_and_train": lambda bus, train: branches(chances(bus, train)),
    "wrong_branch": lambda red, blue: share(with_replacement(red, blue), lambda pair: not pair[1]),
    "share_of_a_share": lambda children: len(range(children)[::2][::3]),
    "red_twice": lambda fields, red: share(spins(fields, red), all),
    "third_level": lambda *levels: share(chances(*levels), lambda cleared: cleared == (True, True, False)),
    "hit_and_miss": lambda mia, ben: share(chances(mia, ben), lambda hits: hits == (True, False)),
    "sum_for_product": lambda mia, ben: share(chances(mia, ben), all),
    "add_two_paths": lambda a, n, b, _n: share(range(n), lambda game: game < a or game >= n - b),
    "same_colour": lambda fields, red: share(spins(fields, red), alike),
    "different_colours": lambda red, blue: share(with_replacement(red, blue), unlike),
    "late_in_the_rain": late_in_the_rain,
    "stays_dry": lambda rain: share(chances(rain), none),
    "blank_ticket": lambda main, small: share(range(100), lambda ticket: main <= ticket < 100 - small),
    "not_both_hit": lambda mia, ben: share(chances(mia, ben), lambda hits: sum(hits) <= 1),
    "anything_but_two_reds": lambda red, blue: share(with_replacement(red, blue), not_all),
    "opposite_mixed_up": lambda fields, red: share(spins(fields, red), not_all),
    "never_red": lambda fields, red: share(spins(fields, red), none),
    "never_and_once": lambda fields, red: [
        share(spins(fields, red, times), event) for times, event in ((2, any), (3, none), (3, any))
    ],
    "balloon_darts": at_least_one,
    "cracked_egg": at_least_one,
    "next_spin": lambda *setting: after_blues(*setting, 1, all),
    "two_more_blues": lambda *setting: after_blues(*setting, 2, none),
    "before_and_after": before_and_after,
    "red_at_last": lambda *setting: after_blues(*setting, 3, any),
    "due_by_mistake": lambda *setting: after_blues(*setting, 1, all),
    "one_sweet_less": lambda sweets, red: share(first(red, sweets)[1:], bool),
    "two_red_marbles": lambda red, blue: share(without_replacement(red, blue), all),
    "matching_socks": lambda black, white: share(without_replacement(black, white), alike),
    "girl_and_boy": lambda girls, boys: share(without_replacement(girls, boys), unlike),
    "put_back_or_not": lambda red, blue: [
        share(draws(red, blue), event)
        for draws in (with_replacement, without_replacement)
        for event in (all, none)
    ],
}
BY_THEIR_WORDS = {"may_we_count", "name_the_opposite"}


def product_rule(fields, red):
    players = spins(fields, red)
    return [sum(a for a, _b in players), players.count((True, False)), share(players, (True, False).__eq__)]


def counting_pairs(_one, last, total):
    sums = [sum(pair) for pair in product(numbered(last), repeat=2)]
    return [len(sums), sums.count(total), share(sums, total.__eq__)]


EXAMPLES = {  # the results of the lines that have a calculation
    "outcomes_and_events": lambda _one, last, least: [len(numbered(last)), how_many(last, least.__le__)],
    "absolute_and_relative": lambda of_a, a, of_b, b: [
        share(first(a, of_a), bool),
        share(first(b, of_b), bool),
    ],
    "equally_likely": lambda *bag: [len(marbles(*bag)), sum(marbles(*bag)), share(marbles(*bag), bool)],
    "large_numbers": SECOND_WAY["shares_of_a_run"],
    "expected_counts": lambda n, red, turns: [share(first(red, n), bool), sum(in_turn(first(red, n), turns))],
    "counting_pairs": counting_pairs,
    "drawing_a_tree": lambda *wheel: [*branches(spins(*wheel))[::3], len(set(spins(*wheel)))],
    "product_rule": product_rule,
    "sum_rule": lambda *wheel: [
        share(spins(*wheel), event) for event in ((True, False).__eq__, (False, True).__eq__, unlike)
    ],
    "the_opposite_event": lambda *wheel: [share(spins(*wheel), event) for event in (all, not_all)],
    "once_or_more": lambda *wheel: [share(spins(*wheel, 3), event) for event in (none, any)],
    "never_due": lambda fields, red, wait: [
        share(spins(fields, red, wait + 1), lambda run: none(run[:wait]) and run[wait]),
        after_blues(fields, red, wait, 1, all),
    ],
    "without_replacement": lambda *bag: two_stages(without_replacement(*bag))[:3],
}


def variants(name):
    return map(ADDED[name].numbered(name), range(0, VARIANTS, at_depth(29, 1)))


@pytest.mark.parametrize("name", sorted(ADDED.keys() - BY_THEIR_WORDS))
def test_the_answer_follows_from_the_question(name):
    for exercise in variants(name):
        expected = SECOND_WAY[name](*given(exercise.question))
        if isinstance(exercise, ChoiceExercise):
            assert exercise.right == expected, exercise.question
        elif isinstance(exercise, TextExercise):
            assert expected in exercise.model, exercise.question
        else:
            assert result(exercise) == expected, exercise.question
        if isinstance(exercise, Exercise | ErrorExercise):
            assert expected not in [mistake.value for mistake in exercise.mistakes], exercise.question


@pytest.mark.parametrize(
    "name", [name for name in ADDED if isinstance(ADDED[name].task(name), ErrorExercise)]
)
def test_bens_result_is_wrong(name):
    for exercise in variants(name):
        bens = exercise.steps[-1].removeprefix("So the answer is ").removesuffix(".")
        assert value(bens) != result(exercise), exercise.question


def test_the_opposite_event_has_just_the_other_outcomes():
    events = {"only hits": all, "no hit at all": none, "at least one hit": any, "at least one miss": not_all}
    for exercise in variants("name_the_opposite"):
        [throws], [event] = given(exercise.question), re.findall("'(.+)'", exercise.question)
        runs = list(product((False, True), repeat=throws))
        opposites = [o for o in exercise.options if all(events[o](run) != events[event](run) for run in runs)]
        assert opposites == [exercise.right]


def test_only_the_right_option_has_equally_likely_outcomes():
    outcomes = {  # A drawing pin and a penalty have none to count.
        "a fair coin: heads or tails": ["heads", "tails"],
        "a fair die: even or odd": [n % 2 for n in numbered(6)],
        "a fair die: six or no six": [n == 6 for n in numbered(6)],
        "the last digit of a ticket from 1 to 100": [n % 10 for n in numbered(100)],
    }
    even = {option for option, each in outcomes.items() if len(set(map(each.count, each))) == 1}
    for exercise in variants("may_we_count"):
        assert even & set(exercise.options) == {exercise.right}


@pytest.mark.parametrize("name", IDEAS)
def test_a_worked_example_follows_from_its_question(name):
    example = IDEAS[name].example
    results = [value(line.working) for line in example.lines if line.working]
    assert results == EXAMPLES[name](*given(example.question))


@pytest.mark.parametrize("number", LESSONS)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_activities_name_every_step_of_the_text_by_its_title(number, lang):
    text = (CONTENT / f"lesson{number}/{lang}.md").read_text("utf-8")
    with language(lang):
        titles = {_("The opening question"), *re.findall(r"(?m)^## (.+)", text)} - {_("Exercises")}
        activities = " ".join(idea.activity for idea in LESSONS[number].ideas().values())
    assert set(re.findall("[“„](.+?)[”“]", activities)) == titles
