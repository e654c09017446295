"""The exercises and worked examples of the ideas of lessons 3 to 10, each solved a second way."""

import re
from itertools import combinations, product
from math import ceil, inf
from statistics import mean, pstdev, pvariance

import numpy as np
import pytest
from scipy import stats
from scipy.optimize import brentq
from scipy.stats import binom, norm

from tests.content.test_further_exercises import cells, chain, first, from_on, paths, share
from tests.content.test_inference_exercises import numbers, right_region, values
from tests.depth import at_depth
from wizardprob.classroom import marking as m
from wizardprob.classroom.course import VARIANTS, find_lesson
from wizardprob.classroom.lessons.text import Prose
from wizardprob.support.language import LANGUAGES, language

LESSONS = [find_lesson(number) for number in range(3, 11)]
ADDED = {name: lesson for lesson in LESSONS for name in lesson.makers if name not in lesson.in_text}
IDEAS = {name: idea for lesson in LESSONS for name, idea in lesson.ideas().items()}


def urn(*pairs):
    """Each value as often as its weight says."""
    return [value for value, weight in pairs for _ball in range(weight)]


def root(function, low=0, high=1):
    return brentq(function, low, high, xtol=1e-12)


def two_routes(short, long, usual, often, jam):
    bike, bus = [short, long], urn((usual, often), (jam, 100 - often))
    assert mean(bike) == mean(bus)
    return f"take {mean(bike)} minutes.* {pstdev(bike):g} minute by bike and {pstdev(bus):g} minutes by bus"


def variance_of_three(low, high, each, middle):
    results = urn((low, each), (high, each), (middle, 100 - 2 * each))
    assert mean(results) == middle
    return pvariance(results)


def expected_value(fields, top, small, loss):
    wheel = urn((top, 1), (small, 3), (-loss, fields - 4))
    return [wheel.count(-loss) / fields, mean(wheel), sum(10 * wheel)]


def standard_deviation(*pairs):
    results = urn(*zip(pairs[::2], pairs[1::2], strict=True))
    return [mean(results), pvariance(results), pstdev(results)]


def deciding_by_expectation(stake, wizard, fool):
    def gain(top):
        return mean([top, fool, 0, 0, 0, 0]) - stake

    return [gain(wizard) + stake, gain(wizard), root(gain, 0, 100)]


def best_last_move(most, p):
    chances = [binom.pmf(1, n, p / 100) for n in range(1, most + 1)]
    assert max(chances) == chances[1]
    return chances


def best_stopping(offers, tries):
    """Every choice of the least offer to take at each try but the last, played on every run of offers."""

    def taken(run, limits):
        return next(offer for offer, least in zip(run, (*limits, 0), strict=True) if offer >= least)

    runs, policies = list(product(offers, repeat=tries)), product(set(offers), repeat=tries - 1)
    return max(np.mean([taken(run, limits) for run in runs]) for limits in policies)


def as_far(n, p, seen):
    """The counts that are at least as far from the mean as the one seen."""
    return [k for k in range(n + 1) if abs(k - n * p) >= abs(seen - n * p)]


def as_far_off(n, seen):
    below, above = ([k for k in as_far(n, 1 / 4, seen) if (4 * k < n) == side] for side in (True, False))
    return (below[0], below[-1]), (above[0], above[-1])


def left_region(n, p, level):
    return ((0, binom.ppf(level, n, p) - 1),)


def two_sided_test(percent, n, level):
    law = binom(n, percent / 100)
    low, high = law.ppf(level / 200) - 1, law.isf(level / 200) + 1
    return [
        law.cdf(low + 1),
        law.cdf(low),
        law.sf(high - 2),
        law.sf(high - 1),
        law.cdf(low) + law.sf(high - 1),
    ]


def reach(n, p, factor=1.96):
    return factor * binom.std(n, p) / n


def ends(n, k):
    return [k / n + side * reach(n, k / n) for side in (-1, 1)]


def claim_and_interval(n, k, sure):
    low, high = norm.interval(sure / 100, k / n, reach(n, k / n, 1))
    return "|".join(f"^{percent} %" for percent in range(100) if low <= percent / 100 <= high)


def confidence_intervals(n, k, _sure, claim):
    low, high = ends(n, k)
    assert low < claim / 100 < high
    return [k / n, (high - low) / 2, low, high]


def all_faces_at_once(*given):
    *counts, level = given
    test, expected = stats.chisquare(counts), mean(counts)
    assert test.pvalue > level / 100
    return [expected, (counts[0] - expected) ** 2 / expected, test.statistic]


def from_table(table, n, p):
    assert table[1::2] == pytest.approx(binom.cdf(table[::2], n, p), abs=5e-5)


def upper_tail(n, p, *rest):
    from_table(rest[:-1], n, p)
    return round(binom.sf(rest[-1] - 1, n, p), 4)


def left_from_table(p, n, level, _p, *table):
    from_table(table, n, p)
    assert table[1] < level / 100 < table[-1] and level / 100 not in table
    return left_region(n, p, level / 100)


def name_the_error(claim, limit, found, truth):
    errors = {(True, True): "type I ", (False, False): "type II "}
    return errors.get((truth <= claim, found >= limit), "right")


def right_sided_test(percent, n, level):
    law = binom(n, percent / 100)
    last_kept = law.isf(level / 100)
    return [law.mean(), law.sf(last_kept - 1), law.sf(last_kept)]


def left_sided_test(percent, n, seen, level):
    law = binom(n, percent / 100)
    first_kept = law.ppf(level / 100)
    assert seen >= first_kept
    return law.cdf([first_kept - 1, first_kept])


def bell(n, p):
    return norm(binom.mean(n, p), binom.std(n, p))


def areas_under_the_bell(n, low, high):
    law = bell(n, 1 / 2)
    area = law.cdf(high + 0.5) - law.cdf(low - 0.5)
    assert area == pytest.approx(sum(binom.pmf(range(low, high + 1), n, 1 / 2)), abs=1e-3)
    return [law.std(), norm.ppf(law.cdf(high + 0.5)), norm.ppf(law.cdf(low - 0.5)), area]


def rest_of_the_bell(z, left):
    assert left == round(norm.cdf(z), 4)
    return round(norm.sf(z), 4)


def unknown_share(sure, points, factor):
    assert factor == round(norm.isf((100 - sure) / 200), 2)
    worst = max(p * (100 - p) for p in range(101))
    return ((from_on(lambda n: factor * worst**0.5 <= points * n**0.5 + 1e-9), inf),)


def how_many_trials(percent, _sure, points):
    p = percent / 100
    n = root(lambda n: 1.96 * (p * (1 - p) / n) ** 0.5 - points / 100, 1, 10**6)
    return [n, reach(ceil(n), p)]


def counting_paths(n, p, k):
    fitting = [path for path in product((0, 1), repeat=n) if sum(path) == k]
    return [paths(n, p / 100, fitting[0].__eq__), len(fitting), paths(n, p / 100, fitting.__contains__)]


def binomial_formula(n, answers, k):
    one, fitting, _all = counting_paths(n, 100 / answers, k)
    return [fitting, one, share(product(range(answers), repeat=n), lambda guesses: guesses.count(0) == k)]


def people(everyone, a, b, both):
    """Each person as a pair: whether A holds, and whether B does."""
    return [(i < a, a - both <= i < a - both + b) for i in range(everyone)]


def among(pairs, known, holds=True):
    """The share with the other event, among the pairs whose event number `known` holds, or does not."""
    return share((pair for pair in pairs if pair[known] == holds), lambda pair: pair[1 - known])


def conditional_chance(*given):
    pairs = people(*given)
    return [pairs.count((True, False)), among(pairs, 0), among(pairs, 1)]


def independent_events(*given):
    pairs = people(*given)
    return [among(pairs, 0, holds=False), among(pairs, 0), share(pairs, all)]


def are_they_independent(*given):
    early, late = (among(people(*given), 0, holds) for holds in (True, False))
    return "are independent" if early == late else "more often" if early > late else "less often"


def caused(cause, with_it, without):
    """Ten thousand pairs of cause and effect, from three percentages."""
    return [(a, b) for a in first(cause, 100) for b in first(with_it if a else without, 100)]


def effect_to_cause(*given):
    pairs = caused(*given)
    return [share(pairs, all), pairs.count((False, True)) / len(pairs), among(pairs, 1)]


def after(start, matrix, steps):
    return start @ np.linalg.matrix_power(matrix, steps)


def states_and_transitions(lamps, fails, _state):
    return [*binom.pmf(range(lamps + 1), lamps, fails / 100), binom.cdf(lamps, lamps, fails / 100)]


def three_lunches(a_to_b, a_to_c, b_to_a, c_to_a):
    moves = np.array([[0, a_to_b, a_to_c], [b_to_a, 0, 0], [c_to_a, 0, 0]]) / 100
    return (moves + np.diag(1 - moves.sum(axis=1))).flatten()


def two_stickers(kinds):
    left = {lacking: [len(set(range(lacking)) - {drawn}) for drawn in range(kinds)] for lacking in (2, 1, 0)}
    return [left[before].count(then) / kinds for before in left for then in left]


def step_by_step(a, b, leave, come, years):
    return [*after([a, b], chain(leave, come), 1), after([a, b], chain(leave, come), years)[0]]


def settled(total, leave, come):
    return after([total, 0], chain(leave, come), 5000)[0]


def which_is_steady(leave, come):
    in_a = settled(1, leave, come)
    pairs = [(round(total * in_a), total) for total in range(100, 5000, 50)]
    return "|".join(f"^A: {a}, B: {total - a}$" for a, total in pairs)


def delivery_promise(percent, n, seen, level):
    ((_first, last),) = left_region(n, percent / 100, level / 100)
    is_significant = binom.cdf(seen, n, percent / 100) <= level / 100
    return rf"ends at {last:g}\..*" + (
        "is rejected.* type I " if is_significant else "not rejected.* type II "
    )


# From the numbers of the English question to the answer. For a choice or an answer in words, to a pattern.
SECOND_WAY = {
    "wheel_average": lambda spins, high, often, low: mean(urn((high, often), (low, spins - often))),
    "club_raffle": lambda tickets, price, main, n, small: mean(
        prize - price for prize in urn((main, 1), (small, n), (0, tickets - n - 1))
    ),
    "coin_prizes": lambda *prizes: pstdev(prizes),
    "variance_of_three": variance_of_three,
    "goals_spread": lambda none, one: pstdev(urn((0, none), (1, one), (2, 100 - none - one))),
    "two_routes": two_routes,
    "fair_stake": lambda prize, p: mean(urn((prize, p), (0, 100 - p))),
    "fair_prize": lambda fields, stake, n, small: from_on(
        lambda main: mean(urn((main, 1), (small, n), (0, fields - n - 1))) >= stake
    ),
    "parcel_insurance": lambda worth, refund, fee: root(lambda p: (p * worth - fee) - p * refund),
    "one_of_two_wheels": lambda fields, stars: share(
        product(first(stars, fields), repeat=2), lambda pair: sum(pair) == 1
    ),
    "keep_or_toss": lambda sure, *sides: max(sure, mean(sides)),
    "selling_a_bike": lambda high, p, low: best_stopping(urn((high, p // 10), (low, 10 - p // 10)), 2),
    "above_expectation": lambda n, fools: fools - binom.mean(n, 1 / 6),
    "as_far_off": as_far_off,
    "tasting_p_value": lambda k, n: stats.binomtest(k, n).pvalue,
    "needless_alarms": lambda p, n: binom.mean(n, p / 100),
    "chance_of_alarm": lambda p, n, low, high: 1 - sum(binom.pmf(range(low + 1, high), n, p / 100)),
    "pea_region": lambda p, n, level: (
        left_region(n, p / 100, level / 200) + right_region(n, p / 100, level / 200)
    ),
    "unnoticed_wheel": lambda n, low, high, p: sum(binom.pmf(range(low + 1, high), n, p / 100)),
    "plus_or_minus": lambda middle, points: list(
        stats.uniform((middle - points) / 100, points / 50).support()
    ),
    "claim_and_interval": claim_and_interval,
    "subscribers_interval": lambda readers, n, k, *_rest: [readers * end for end in ends(n, k)],
    "intervals_that_miss": lambda n, sure: binom.sf(0, n, 1 - sure / 100),
    "one_summand": lambda expected, seen: stats.chisquare([seen, 2 * expected - seen]).statistic / 2,
    "unequal_fields": lambda *counts: (
        stats.chisquare(counts, np.array([2, 1, 1]) * sum(counts) / 4).statistic
    ),
    "upper_tail": upper_tail,
    "new_advert": lambda p, n, level: right_region(n, p / 100, level / 100),
    "name_the_error": name_the_error,
    "left_from_table": left_from_table,
    "fewer_complaints": lambda old, n, level, new: binom.sf(
        binom.ppf(level / 100, n, old / 100) - 1, n, new / 100
    ),
    "delivery_promise": delivery_promise,
    "sigma_of_count": lambda n, p, _one: binom.std(n, p),
    "rest_of_the_bell": rest_of_the_bell,
    "body_height": lambda mu, sigma, limit: norm.cdf(limit, mu, sigma),
    "usable_boards": lambda mu, sigma, low, high: norm.sf(low, mu, sigma) - norm.sf(high, mu, sigma),
    "enough_guests": lambda n, p, k: bell(n, p / 100).sf(k - 0.5),
    "margin_of_poll": lambda n, p, _sure, factor, _one: reach(n, p, factor),
    "unknown_share": unknown_share,
    "one_given_order": lambda p, hits: stats.geom.pmf(hits + 1, 1 - p / 100),
    "one_miss_anywhere": lambda n, p: paths(n, p / 100, lambda path: path.count(0) == 1),
    "choose_a_team": lambda n, k: len(list(combinations(range(n), k))),
    "green_mornings": lambda p, n: counting_paths(n, p, 2),
    "numbers_put_in": lambda n, p, _paths, k, _k: paths(n, p, lambda path: sum(path) == k),
    "bars_added": lambda *given: share(
        urn(*zip(given[:-1:2], given[1::2], strict=True), (3, 100 - sum(given[1::2]))),
        lambda x: x <= given[-1],
    ),
    "at_most_one_broken": lambda n, p: binom.cdf(1, n, p / 100),
    "between_two_counts": lambda n, p, low, high: binom.cdf(high, n, p / 100) - binom.cdf(low, n, p / 100),
    "rest_of_the_rows": lambda *four: [
        cells(urn(*zip(product((True, False), repeat=2), four, strict=True)))[place]
        for place in (2, 5, 6, 7, 8)
    ],
    "from_percentages": lambda *given: among(people(100, *given), 0, holds=False),
    "both_independent": lambda a, b: share(caused(a, b, b), all),
    "independent_table": lambda a, b: [cell / 100**2 for cell in cells(caused(a, b, b))[:-1]],
    "are_they_independent": are_they_independent,
    "two_alarm_clocks": lambda old, both: root(lambda rings: binom.pmf(0, 1, rings) * old - both),
    "true_alarms": lambda real, false: share(first(real, real + false), bool),
    "two_machines": lambda *given: share(caused(*given), lambda pair: pair[1]),
    "was_it_raining": lambda *given: among(caused(*given), 1),
    "missing_arrow": lambda b, c: share(range(100), lambda person: person >= b + c),
    "three_lunches": three_lunches,
    "two_stickers": two_stickers,
    "those_who_stay": lambda members, leave, new: after([members, new], chain(leave, 100), 1)[0],
    "two_years_on": lambda a, *moves: [
        x / 100 for years in (1, 2) for x in after([a, 100 - a], chain(*moves), years)
    ],
    "net_flow": lambda town, around, *moves: after([town, around], chain(*moves), 1)[0] - town,
    "found_by_then": lambda p, days: after([1, 0], chain(p, 0), days)[1],
    "which_is_steady": which_is_steady,
    "steady_scooters": settled,
    "wanted_share": lambda come, goal: root(lambda leave: settled(100, 100 * leave, come) - goal),
}
# From the numbers of an example's question to the results of its lines.
EXAMPLES = {
    "expected_value": expected_value,
    "standard_deviation": standard_deviation,
    "deciding_by_expectation": deciding_by_expectation,
    "best_last_move": best_last_move,
    "working_backwards": lambda most: [best_stopping(range(1, 7), tries) for tries in range(1, most + 1)],
    "how_surprising": lambda n, k, _level: [
        binom.mean(n, 0.5),
        binom.sf(k - 1, n, 0.5),
        stats.binomtest(k, n).pvalue,
    ],
    "two_sided_test": two_sided_test,
    "confidence_intervals": confidence_intervals,
    "all_faces_at_once": all_faces_at_once,
    "right_sided_test": right_sided_test,
    "two_errors": lambda p, k, n, truth: [binom.sf(k - 1, n, p / 100), binom.cdf(k - 1, n, truth / 100)],
    "left_sided_test": left_sided_test,
    "usual_range": lambda n, p, k: [
        binom.mean(n, p / 100),
        binom.std(n, p / 100),
        norm.ppf(bell(n, p / 100).cdf(k)),
    ],
    "areas_under_the_bell": areas_under_the_bell,
    "how_many_trials": how_many_trials,
    "counting_paths": counting_paths,
    "binomial_formula": binomial_formula,
    "at_least_at_most": lambda n, p, k: [*binom.pmf(range(k), n, p / 100), binom.sf(k - 1, n, p / 100)],
    "conditional_chance": conditional_chance,
    "independent_events": independent_events,
    "effect_to_cause": effect_to_cause,
    "states_and_transitions": states_and_transitions,
    "step_by_step": step_by_step,
    "in_the_long_run": lambda *given: [settled(*given)] * 2,
}


@pytest.mark.parametrize("name", ADDED)
def test_the_answer_follows_from_the_question(name):
    for exercise in map(ADDED[name].numbered(name), range(0, VARIANTS, at_depth(23, 1))):
        expected = SECOND_WAY[name](*numbers(exercise.question))
        if isinstance(exercise, m.ChoiceExercise):
            assert [option for option in exercise.options if re.search(expected, option)] == [exercise.right]
        elif isinstance(exercise, m.TextExercise):
            assert re.search(expected, exercise.model), exercise.question
        elif isinstance(exercise, m.RegionExercise):
            assert exercise.answer == expected, exercise.question
        else:
            assert values(exercise) == pytest.approx(expected), exercise.question


@pytest.mark.parametrize("name", IDEAS)
def test_the_lines_of_a_worked_example_follow_from_its_question(name):
    example = IDEAS[name].example
    results = [float(m.Exercise("", "", line.working).answer) for line in example.lines if line.working]
    assert results == pytest.approx(EXAMPLES[name](*numbers(example.question)))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_an_activity_names_steps_that_its_lesson_has(lang):
    with language(lang):
        for lesson in LESSONS:
            text = "\n".join(block.markdown for block in lesson.blocks() if isinstance(block, Prose))
            headings = set(re.findall(r"(?m)^## (.+)$", text))
            for name, idea in lesson.ideas().items():
                named = re.findall(r"(?<= )['„](.+?)['“](?!\w)", idea.activity)
                assert named and set(named) <= headings, name
