"""Every number in the lessons' prose, in both languages, against the core.

FIGURES lists, in the order of the text, what each number must be. A number that is not listed fails the test.
Two kinds need no entry: those in a calculation whose result stands beside it, since the calculation is
carried out, and the whole numbers up to seven, which name dice, counts and lessons. Those must be the same
in both languages, and where one is a result it has a test of its own below. The ideas' worked examples are
solved in test_lower_ideas.py and test_upper_ideas.py.
"""

import json
import re
from contextlib import suppress
from fractions import Fraction as F
from itertools import combinations, pairwise, permutations, product

import pytest
from scipy import stats

import wizardprob as wp
from tests.content.inference_figures import INFERENCE
from wizardprob.classroom import course
from wizardprob.classroom.marking.answers import worked_out
from wizardprob.rules import Rules
from wizardprob.support.language import LANGUAGES, InputError, language
from wizardprob.support.packaged import PACKAGED

NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?(?:/\d+)?(?:[ -]?%)?")
MATH = re.compile(r"(\$\$?)(.+?)\1", re.DOTALL)
ALL_FOOLS = range(1, 6)
FROM_IDEAS = {"idea", "summary"}  # the tags of the cells that are made from a lesson's ideas


def cells(lesson, lang, folder="solutions"):
    return json.loads((PACKAGED / lang / folder / f"lesson{lesson}.ipynb").read_bytes())["cells"]


def prose(lesson, lang, folder="solutions"):
    """The texts of the markdown cells, with numbers written the English way and without grouping."""
    kept = [c for c in cells(lesson, lang, folder) if FROM_IDEAS.isdisjoint(c["metadata"].get("tags", ()))]
    texts = ["".join(c["source"]) for c in kept if c["cell_type"] == "markdown"]
    grouping, mark = ("\u202f", ",") if lang == "de" else (",", ".")
    for pattern, plain in [
        (r"`[^`]*`|^# .*|^> \*\*.*", ""),
        (rf"(?<=\d)(?:{grouping}|\\,)(?=\d{{3}})", ""),
        (rf"(?<=\d)(?:{re.escape(mark)}|\{{,\}})(?=\d)", "."),
        (r"\u00a0%|\\,\\%", "%"),
    ]:
        texts = [re.sub(pattern, plain, text) for text in texts]
    return texts


def typed(latex):
    """A formula as a pupil would type it."""
    text = re.sub(r"\\left|\\right", "", latex).replace(r"\cdot", "*")
    text = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"(\1/\2)", text)
    text = re.sub(r"\\binom\{(\d+)\}\{(\d+)\}", r"C(\1;\2)", text)
    text = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", text)
    return text.replace(r"\sqrt", "sqrt").replace("{", "(").replace("}", ")").strip()


def says(text, value):
    """Whether a number as written is the value: exactly, or rounded if it has decimals or a % sign."""
    written = worked_out(text)
    return abs(written.value - F(value)) <= (written.step / 2 if written.rounded and written.step else 0)


def results(formula):
    """Carries out a formula's calculations, and gives the numbers that are left to check."""
    left = []
    worked = []
    for sign, side in re.findall(r"(^|=|\\approx)(.+?)(?==|\\approx|$)", formula.strip()):
        with suppress(InputError):
            worked.append((sign, typed(side), worked_out(typed(side)).value))
            continue
        left += NUMBER.findall(typed(side))
    for (_sign, _before, value), (sign, text, after) in pairwise(worked):
        assert value == after if sign == "=" else says(text, value), formula
    if worked:
        last = worked[-1][1]
        left += NUMBER.findall(last) if len(worked) == 1 else [last.strip("()")]
    return left


def numbers(text):
    found = []
    for index, part in enumerate(MATH.split(text)):
        found += NUMBER.findall(part) if index % 3 == 0 else results(part) if index % 3 == 2 else []
    return [number.replace("-%", "%") for number in found]


def is_small(number):
    return re.fullmatch("-?[0-7]", number)


def check(texts, figures):
    quoted = [number for text in texts for number in numbers(text) if not is_small(number)]
    for position, (number, value) in enumerate(zip(quoted, figures, strict=False)):
        assert says(number, value), f"number {position} of {quoted} is {number}, not {float(value)}"
    assert len(quoted) == len(figures), f"unchecked: {quoted[len(figures) :]}"


def throw(dice=7):
    return wp.odds("red 1", policy="stand", card=Rules(dice=dice)).final


def reds(dice=7, joker="blue"):
    return throw(dice).map(lambda shown: shown.count("red", joker))


def red_within(tries):
    return wp.solve(lambda dice: dice["red"], 1, tries).value


def lesson1():
    p = reds(1)[1]
    return [p, 1, 20, F(4, 20), 36, 36 * reds(2)[0], 36 * reds(2)[1], reds()[0], reds()[1], 1 / reds()[7]]


def lesson2():
    p = red_within(1)
    tree = [red_within(2) - p, red_within(2)]
    due = [p, 1 - red_within(6), 1 - red_within(5), 600, 600 * p, 600 * p / (600 + 5)]
    early = F(sum(0 in drawn for drawn in permutations(range(11), 3)), 11 * 10 * 9)
    put_back = F(sum(0 in drawn for drawn in product(range(11), repeat=3)), 11**3)
    return [*tree, red_within(3), 3 * p, red_within(3), *due, F(9, 10), early, put_back]


def lesson3():
    plain, helped, p, q = reds(), reds(joker="red"), reds(1)[1], reds(1, "red")[1]
    paths = list(product([0, 1], repeat=7))
    counting = [p, reds(3)[2], len(paths), sum(sum(path) == 3 for path in paths)]
    joker = [
        plain[3],
        p,
        q,
        helped[3],
        (q / p) ** 3,
        helped[3] / plain[3],
        sum(helped.values()),
        plain[1],
        helped[1],
    ]
    return [*counting, *joker, 1]


def lesson4():
    def red(dice):
        return dice["red"] > 0

    def no_fool(dice):
        return dice["fool"] == 0

    def a(dice):
        return dice.count("red", "red") > 0

    def b(dice):
        return not dice.only("wizard", "fool")

    one, seven, helped, plain = throw(1), throw(), reds(joker="red")[3], reds()[3]
    both = throw(2)[wp.Dice("red fool")] / 2  # one of its two orders
    small = [one.chance(a), one.given(b).chance(a), one.given(a).chance(b), both]
    counts = [
        6**7 * share
        for share in (
            seven.chance(no_fool),
            seven.chance(lambda d: not d.only("red", "fool")),
            seven.chance(lambda d: red(d) and no_fool(d)),
        )
    ]
    given = [
        seven.given(no_fool).chance(red),
        seven.chance(red),
        one.given(no_fool).chance(red),
        one.chance(red),
        seven.given(red).chance(no_fool),
    ]
    return [
        seven.chance(red),
        *small,
        *counts,
        *given,
        seven.chance(lambda d: (d["red"], d["fool"]) == (2, 1)),
        helped,
        plain,
        helped / (helped + 3 * plain),
    ]


def keeping(dice=None, left=None, policy="keep-matches", number=3, **more):
    shown = None if dice is None else wp.Dice(red=dice, green=more.get("card", Rules()).dice - dice)
    return wp.odds(("red", number), joker="red", policy=policy, dice=shown, throws_left=left, **more)


def lesson5():
    small = {"number": 2, "card": Rules(dice=2)}
    after = [keeping().after(n).map(lambda dice: dice.count("red", "red")) for n in (1, 2, 3)]
    table = [chance for count in after for chance in (count.at_most(2), count[3], count.at_least(4))]
    fresh = keeping(policy=lambda dice, _left: dice if dice.count("red", "red") == 3 else wp.Dice()).hit
    entries = [keeping(2, 1).hit, keeping(4, 1).hit]
    return [after[0][3], reds(1, "red")[1], keeping(left=1, **small).hit, *entries, *table, fresh]


def points(number, joker="red", fools_used=()):
    return wp.odds(("red", number), joker=joker, fools_used=fools_used).points


def spread(number):
    def score(dice):
        miss = abs(dice.count("red", "red") - number)
        return number if not miss else 0 if dice["fool"] in ALL_FOOLS else -miss

    return wp.odds(("red", number), joker="red").final.map(score).variance() ** 0.5


def lesson6():
    last = reds(1, "red").map(lambda match: 5 if match else -1)
    assert last.mean() == 1
    example = [last[5], 300, 300 * last[5], 300 * last[-1], last.variance() ** 0.5]
    table = [x for n in range(1, 6) for x in (wp.odds(("red", n), joker="red").hit, points(n), spread(n))]
    wizards = [reds(joker="red").mean(), reds().mean(), points(1), points(1, "blue")]
    gain = {n: points(n) - points(n, fools_used=ALL_FOOLS) for n in (3, 5)}
    return [*example, *table, *wizards, points(3), points(3, fools_used=ALL_FOOLS), gain[3], gain[5]]


def rider(prediction):
    dice = "blue blue wizard green green red yellow"
    return wp.odds(
        prediction,
        seer="blue 4",
        joker="blue",
        policy="keep-matches",
        dice=dice,
        throws_left=1,
        fools_used=ALL_FOOLS,
    )


def lesson7():
    last, before = ([keeping(have, left, "best-hit").hit for have in range(8)] for left in (1, 2))
    p, best = reds(1, "red")[1], keeping(policy="best-hit").hit
    opening = [
        keeping().hit,
        best,
        p,
        1 - p,
        reds(2, "red")[1],
        reds(5, "red")[1],
        reds(5, "red").at_least(2),
    ]
    table = [x for have in range(8) for x in (reds(joker="red")[have], before[have])]
    two_dice = keeping(2, 2, "best-hit").keeping(wp.Dice(red=2, green=3)).hit
    greens = [6**4, *(6**4 * reds(4)[n] for n in range(4))]
    riders = [rider("green 3").stay.points, rider("blue 5").stay.points]
    return [
        *opening,
        *last,
        last[2],
        last[4],
        two_dice,
        before[2],
        keeping(2, 2).hit,
        *table,
        *greens,
        *riders,
    ]


FIGURES = dict(enumerate([lesson1, lesson2, lesson3, lesson4, lesson5, lesson6, lesson7], 1)) | INFERENCE
lessons = pytest.mark.parametrize("lesson", course.LESSONS)
languages = pytest.mark.parametrize("lang", LANGUAGES)


@lessons
@languages
def test_every_number_in_the_prose_is_right(lesson, lang):
    check(prose(lesson, lang), FIGURES[lesson]())


@lessons
def test_both_languages_have_the_same_small_numbers_and_formulas(lesson):
    def small(text):
        return sorted(filter(is_small, numbers(text)))

    def calculations(text):
        return [
            re.findall(r"\d+", formula) for _mark, formula in MATH.findall(text) if re.search(r"\d", formula)
        ]

    for german, english in zip(prose(lesson, "de"), prose(lesson, "en"), strict=True):
        assert (small(german), calculations(german)) == (small(english), calculations(english)), english


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("It is 42.1%, or about 9 in 20.", "unchecked"),
        ("It is 42.2%.", "is 42.2%"),
        (r"$1 - \left(\frac{5}{6}\right)^2 \approx 42.1%$", "frac"),
        (r"$\frac{90}{216} = \frac{91}{216}$", "frac"),
    ],
)
def test_the_check_fails_for_an_unchecked_number_a_wrong_one_and_a_wrong_calculation(text, complaint):
    check([r"$1 - \left(\frac{5}{6}\right)^3 \approx 42.1%$"], [F(91, 216)])
    with pytest.raises(AssertionError, match=complaint):
        check([text], [F(91, 216)])


@lessons
@languages
def test_a_pupils_notebook_gives_no_answer_away(lesson, lang):
    open_numbers = {number for text in prose(lesson, lang, "") for number in numbers(text)}
    chances = [guess.chance for guess in course.guesses(lesson).values() if guess.chance]
    assert [n for n in open_numbers for chance in chances if says(n, chance)] == []
    tags = {tag for cell in cells(lesson, lang, "") for tag in cell["metadata"].get("tags", ())}
    assert "solution" not in tags


@lessons
@languages
def test_a_lesson_has_its_plans_title_and_is_mostly_prose(lesson, lang):
    texts = {
        kind: "".join("".join(c["source"]) for c in cells(lesson, lang, "") if c["cell_type"] == kind)
        for kind in ("markdown", "code")
    }
    with language(lang):
        assert texts["markdown"].split(": ", 1)[1].startswith(course.plan(lesson).title)
    assert len(texts["markdown"]) >= 3 * len(texts["code"])
    shown = [
        c
        for c in cells(lesson, lang, "")
        if c["cell_type"] == "code" and "hide-input" not in c["metadata"].get("tags", ())
    ]
    assert bool(shown) == (lesson > 3)


def table_rows(lesson, heading):
    text = next(text for text in prose(lesson, "en") if heading in text)
    lines = text[text.index(heading) :].split("\n\n")[0].splitlines()[2:]
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in lines]


def test_the_best_last_rethrows():
    words = dict(zip(["one", "two", "three", "four", "five", "six", "all"], range(1, 8), strict=True))
    for have, move, _value in table_rows(7, "| Matches | Best last"):
        best = [option.picked for option in keeping(int(have), 1, "best-hit").keeps if not option.cost]
        assert {len(picked) for picked in best} == ({words[w] for w in move.split() if w in words} or {0})
        assert all(picked["red"] == (len(picked) if "match" in move else 0) for picked in best)


def test_the_claims_in_words():
    assert reds()[0] > F(1, 4) and max(reds(), key=reds().get) == 1
    assert len(list(combinations(range(4), 2))) == len(list(permutations(range(3)))) == 6
    assert reds(joker="red")[3] > 3 * reds()[3]
    assert keeping(2, 2, "best-hit").keeps[0].picked == wp.Dice(green=3)
    assert [n for n in range(1, 6) if points(n, "blue") > points(n)] == [1]
    assert round(spread(5) / spread(3)) == 2
    assert points(5, "blue", ALL_FOOLS) < 0
    assert (rider("green 3").score_now.points, rider("blue 5").score_now.points) == (-1, -2)
    assert 2 * stats.binom.std(420, 1 / 6) > 84 - 70 and stats.chi2.mean(5) == 5
    assert f"{stats.binomtest(150, 600, 1 / 6).pvalue:.0e}" == "2e-07"
