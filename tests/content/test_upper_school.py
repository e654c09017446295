"""Every longer task is solved a second way, from the numbers in its English text."""

import re
from fractions import Fraction
from itertools import count, permutations, product
from operator import ne

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import brentq
from scipy.stats import binom, norm

from tests.depth import at_depth
from wizardprob.classroom.assignments.formal import formally
from wizardprob.classroom.lessons.long_tasks import long_tasks
from wizardprob.classroom.marking import Exercise, IntervalExercise, RegionExercise
from wizardprob.classroom.marking.answers import worked_out
from wizardprob.classroom.marking.base import VARIANTS
from wizardprob.classroom.marking.diagrams import Diagram
from wizardprob.support.language import LANGUAGES, language

pytestmark = pytest.mark.slow
TASKS = long_tasks()
OPERATORS = {  # the German ones are in the IQB's basic stock
    "en": r"\b(State|Calculate|Determine|Describe|Explain|Show|Investigate|Assess)\b",
    "de": r"\b(Geben|Berechnen|Bestimmen|Ermitteln|Beschreiben|Erläutern|Zeigen|Untersuchen|Beurteilen) Sie",
}


def numbers(text):
    found = re.findall(r"\d+(?:\.\d+|/\d+)?", text.replace("H₀", ""))
    return [int(each) if each.isdigit() else float(Fraction(each)) for each in found]


def key(part):
    """What the product takes for right."""
    if isinstance(part, Diagram):
        return numbers(part.answer_text)
    if isinstance(part, IntervalExercise):
        return [float(end.answer) for end in part.ends]
    if isinstance(part, RegionExercise):
        return [k for first, last in part.answer for k in range(first, last + 1)]
    return float(part.answer)


def mean_of(values):
    values = list(values)
    return sum(values) / len(values)


def right_region(n, p, level):
    return np.flatnonzero(binom.sf(np.arange(n + 1) - 1, n, p) <= level).tolist()


def free_throws(context, a, b, c, d):
    p = numbers(context)[0] / 100
    assert key(a) == approx(binom.pmf(1, 2, p))
    assert key(b) == approx(binom.mean(*numbers(b.question), p))
    term = re.search(r"is (1 − .*)\.$", c.question)[1]
    term = re.sub("[⁰¹²³⁴-⁹]+", r"^\g<0>", term).translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789"))
    assert float(worked_out(term).value) == approx(binom.sf(1, *numbers(c.model), 1 - p))
    n = numbers(d.question)[-1]
    assert key(d) == approx(brentq(lambda x: binom.pmf(n - 1, n, x) - binom.pmf(n, n, x), 0.1, 0.99))


def festival(context, a, b, c, d):
    young, _age, camping, both, _age = numbers(context)
    guests = set(range(100))
    under, camps = set(range(young)), set(range(young - both, young - both + camping))
    cells = [
        len(row & col) for row in (under, guests - under, guests) for col in (camps, guests - camps, guests)
    ]
    assert key(a) == cells[:-1] and min(cells) > 0 and camps <= guests
    assert key(b) == approx(mean_of(guest in camps for guest in under))
    assert young * camping != 100 * both
    assert numbers(c.model)[-2:] == approx([young * camping / 10_000, both / 100])
    younger, _age, older, overall, _age = numbers(d.question)
    assert [round(100 * key(d))] == [x for x in guests if x * younger + (100 - x) * older == 100 * overall]


def two_tariffs(context, a, b, c, d):
    up, down, *start = numbers(context)
    matrix = np.array([[100 - up, up], [down, 100 - down]]) / 100
    assert key(a) == approx(matrix.ravel().tolist())
    assert key(b) == approx((start @ matrix)[0])
    assert key(c) == approx((matrix @ matrix)[0, 1])
    assert key(d) == approx((start @ np.linalg.matrix_power(matrix, 200))[0])


def golden_balls(context, a, b, c, d):
    gold, white, stake, prize = numbers(context)
    urn = [prize] * gold + [0] * white
    paid = [sum(pair) for pair in permutations(urn, 2)]
    assert key(a) == approx(mean_of(each == 0 for each in paid))
    assert numbers(b.question) == approx([mean_of(paid)])
    assert numbers(b.model)[:2] == approx([mean_of(each == n * prize for each in paid) for n in (1, 2)])
    assert key(c) == approx(numbers(c.question)[0] * (stake - mean_of(paid)))
    assert numbers(d.model)[-1] == approx(mean_of(map(sum, product(urn, urn)))) == mean_of(paid)


def passengers(context, a, b, _c, d):
    n, users = numbers(context)[:2]

    def reach(size):
        return 2 * binom.std(size, users / n) / size

    assert key(a) == approx(users / n)
    assert key(b) == approx([users / n - reach(n), users / n + reach(n)])
    assert reach(int(key(d))) == approx(reach(n) * numbers(d.question)[0])


def bruised_apples(context, a, b, _c, _d):
    _share, p, level, n, _p, *pairs = numbers(context)
    table = dict(zip(pairs[::2], pairs[1::2], strict=True))
    assert list(table.values()) == approx(binom.cdf(list(table), n, p).tolist(), abs=0.000501)
    assert key(a) == approx(binom.sf(numbers(a.question)[0] - 1, n, p), abs=0.000501)
    assert key(b) == right_region(n, p, level / 100)
    assert table[key(b)[0] - 2] < 0.95 < table[key(b)[0] - 1]
    assert right_region(n, p, 0.01) != key(b)


def returned_orders(context, a, b, c, d):
    share, n = numbers(context)
    law = binom(n, share / 100)
    assert numbers(a.question) == approx([law.mean(), law.std()]) and law.std() > 3
    assert key(b) == approx([law.mean() - 2 * law.std(), law.mean() + 2 * law.std()])
    assert law.sf(numbers(c.question)[0] - 1) < 0.003
    mean, sigma = numbers(d.question)
    assert [key(d)] == approx([mean / m for m in range(mean + 1, 999) if mean * (m - mean) == sigma**2 * m])


def late_parcels(context, a, b, c, d):
    p = numbers(context)[0] / 100
    n, k = numbers(a.question)
    assert key(a) == approx(binom.pmf(k, n, p))
    low, high, _n = numbers(b.question)
    assert key(b) == approx(binom.pmf(range(low, high), n, p).sum())
    assert key(c) == next(m for m in count(1) if binom.sf(0, m, p) >= numbers(c.question)[0] / 100)
    assert key(d) == approx(binom.pmf(3, 5, binom.cdf(1, *numbers(d.question), p)))


def solar_cells(context, a, b, c, d):
    faulty, found, alarm = (share / 100 for share in numbers(context))
    prior, rates = np.array([faulty, 1 - faulty]), np.array([found, alarm])
    tree = [[p, rate, p * rate, 1 - rate, p * (1 - rate)] for p, rate in zip(prior, rates, strict=True)]
    assert key(a) == approx(np.ravel(tree).tolist())
    assert numbers(a.question) == approx([100 * prior @ rates])
    once = prior * rates / (prior @ rates)
    assert key(b) == approx(once[1])
    assert key(c) == approx((once * rates / (once @ rates))[0])
    assert faulty * found / (prior @ [found, key(d)]) == approx(numbers(d.question)[0] / 100)
    assert key(d) < alarm


def hired_cars(context, a, b, c, _d):
    ab, ac, ba, bc, ca, cb, *start = numbers(context)
    moving = np.array([[0, ab, ac], [ba, 0, bc], [ca, cb, 0]]) / 100
    matrix = moving + np.diag(1 - moving.sum(axis=1))
    assert key(a) == approx(matrix.ravel().tolist())
    assert numbers(b.explanation) == approx((start @ matrix).tolist())
    assert key(b) == approx((start @ matrix @ matrix)[0])
    assert [key(c)] * 3 == approx(np.linalg.matrix_power(matrix, 200)[:, 0].tolist())


def school_fair(context, a, b, c, d):
    share, stake, top, second = numbers(context)
    wheel = [spot < share // 10 for spot in range(10)]
    paid = np.array([(0, 0, second, top)[sum(spins)] for spins in product(wheel, repeat=3)])
    assert numbers(a.question) == approx([(paid == top).mean(), (paid == second).mean()])
    games, control = numbers(b.question)
    assert key(b) == approx(games * (stake - paid.mean())) and key(b) > 0
    assert control == approx(paid.mean(), abs=0.00501)
    assert key(c) == approx(paid.std())
    assert binom.pmf([1, 2], 2, key(d)) @ [stake, *numbers(d.question)] == approx(stake)


def town_vote(context, a, b, c, d):
    n, yes, factor = numbers(context)
    h = yes / n
    reach = factor * binom.std(n, h) / n
    assert key(a) == approx([h - reach, h + reach])
    length = numbers(a.question)[-1] / 100
    assert length == approx(2 * reach, abs=0.00501) and h - length / 2 < 0.5 < h
    assert numbers(b.model)[0] == approx(100 * (h - reach), abs=0.0501) and h - reach < 0.4995
    _before, asked, p, level = numbers(c.question)
    left = np.flatnonzero(binom.cdf(range(asked), asked, p) <= level / 200).tolist()
    assert key(c) == left + right_region(asked, p, level / 200)
    sizes = np.arange(1, 5000)
    assert key(d) == sizes[h - factor * binom.std(sizes, h) / sizes > 0.5][0]


def new_recipe(context, a, b, c, _d):
    share, n = numbers(context)
    assert key(a) == approx(binom.sf(numbers(a.question)[1] - 1, n, share / 100))
    assert key(b) == right_region(n, share / 100, 0.05)
    limit, truth = numbers(c.question)
    assert key(c) == approx(binom.pmf(range(limit), n, truth).sum()) and limit > key(b)[0]


def olive_oil(context, a, b, c, d):
    label, mean, sigma = numbers(context)
    assert key(a) == approx(norm.cdf(label, mean, sigma))
    assert key(b) == approx(list(norm.interval(numbers(b.question)[0] / 100, mean, sigma)))
    full, share, box = numbers(c.question)
    assert share == approx(100 * norm.sf(full, mean, sigma), abs=0.0501)
    assert key(c) == approx(binom.sf(1, box, share / 100))
    assert norm.cdf(label, mean, key(d)) == approx(numbers(d.question)[0] / 100) and key(d) < sigma


@pytest.mark.parametrize("name", TASKS)
def test_every_variant_is_solved_a_second_way(name):
    with language("en"):
        for variant in range(VARIANTS):
            context, parts = TASKS[name].variant(variant)
            globals()[name](context, *parts)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_each_part_has_an_operator_and_tells_its_answer_from_its_mistakes(task, lang):
    with language(lang):
        shape = [(part.level, part.points) for part in task.variant(0).parts]
        assert len(shape) == 4 and {level for level, _points in shape} == {1, 2, 3}
        for variant in range(at_depth(6, VARIANTS)):
            context, parts = task.variant(variant)
            assert [(part.level, part.points) for part in parts] == shape
            for part in parts:
                assert re.search(OPERATORS[lang], part.question)
                assert part.check(part.answer_text).verdict == "right"
                mistakes = [part.check(answer) for answer, _hint in part.typical_mistakes]
                assert {feedback.verdict for feedback in mistakes} <= {"mistake"}, (variant, part.question)
                words = [context, part.question, part.explanation, *(each.message for each in mistakes)]
                assert list(map(formally, words)) == words


@pytest.mark.parametrize("name", [name for name, task in TASKS.items() if not task.with_aids])
def test_the_part_without_aids_has_short_exact_answers_from_school_arithmetic(name):
    with language("en"):
        for variant in range(VARIANTS):
            for part in TASKS[name].variant(variant).parts:
                ends = part.ends if isinstance(part, IntervalExercise) else [part]
                for exercise in (end for end in ends if isinstance(end, Exercise)):
                    assert not re.search("[a-zΦ]", exercise.working.replace("sqrt", ""))
                    assert exercise.answer.denominator <= 100 or 1000 % exercise.answer.denominator == 0
                    operands = re.findall(r"[\d.]+", exercise.working)
                    assert max(len(each.replace(".", "").strip("0")) for each in operands) <= 3


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_every_variant_has_a_partner_with_other_answers_throughout(task):
    with language("en"):
        answers = [[p.answer_text for p in task.variant(n).parts if p.is_calculated] for n in range(VARIANTS)]
    assert all(any(all(map(ne, first, second)) for second in answers) for first in answers)
