"""The explorers of tests and of the sigma rules, against scipy."""

from itertools import product

import numpy as np
import pytest
from scipy.stats import binom

from tests.views.charts import bars_of, charts_in
from tests.views.device import Device
from tests.views.lessons import LessonPage
from tests.views.screen import Screen
from wizardprob.classroom.hypothesis import HypothesisTest
from wizardprob.support.colours import ACCENT
from wizardprob.views.lesson.significance import SignificancePage


def figures(panel):
    return charts_in(panel.html)


def shaded(figure):
    return sum(bars_of(figure, ACCENT).values())


def explored(side="right", lang="en", **fields):
    panel = SignificancePage(lang)
    panel.act("side", side, **fields)
    return panel


@pytest.mark.parametrize("side", ["left", "right", "both"])
@pytest.mark.parametrize("n", [1, 7, 70, 420, 5000])
def test_the_region_and_both_errors_are_scipys(n, side):
    counts = np.arange(n + 1)
    for p, level in product((0.0003, 1 / 6, 0.5, 0.97), (0.001, 0.05, 0.6)):
        tail = level / 2 if side == "both" else level
        left, right = binom.cdf(counts, n, p) <= tail, binom.sf(counts - 1, n, p) <= tail
        rejected = {"left": left, "right": right, "both": left | right}[side]
        test, truth = HypothesisTest(n, p, level, side), 0.9 * p + 0.02
        assert [k for part in test.region for k in part] == list(counts[rejected])
        assert test.chance_to_reject(p) == pytest.approx(binom.pmf(counts[rejected], n, p).sum(), rel=1e-8)
        assert test.chance_to_keep(truth) == pytest.approx(
            binom.pmf(counts[~rejected], n, truth).sum(), rel=1e-8
        )


def test_a_tail_that_equals_the_level_belongs_to_the_region():
    assert HypothesisTest(2, 0.1, 0.01, "right").region == [range(2, 3)]
    assert HypothesisTest(4, 0.5, 0.125, "both").region == [range(1), range(4, 5)]


def test_the_shaded_bars_are_the_two_errors():
    panel = explored("both", n="5,000", p="1/6", level="0.05", truth="18 %")
    low, high = binom.ppf(0.025, 5000, 1 / 6) - 1, binom.isf(0.025, 5000, 1 / 6) + 1
    first = binom.cdf(low, 5000, 1 / 6) + binom.sf(high - 1, 5000, 1 / 6)
    second = binom.cdf(high - 1, 5000, 0.18) - binom.cdf(low, 5000, 0.18)
    assert list(map(shaded, figures(panel))) == pytest.approx([first, second], abs=2e-4)
    text = Screen(panel).text
    assert f"{{0; …; {low:.0f}}} ∪ {{{high:.0f}; …; 5000}}" in text and len(panel.html) < 40_000
    assert f"{100 * first:.2f} %" in text and f"{100 * second:.2f} %" in text


def test_a_count_gets_its_verdict_and_its_chances():
    text = Screen(explored(lang="de", level="0,05", count="18")).text
    assert "18 liegt im Ablehnungsbereich" in text and "3,59 %" in text
    assert "17 lies outside" in Screen(explored(count="17")).text


def test_odd_tests_are_explained_and_only_the_impossible_is_0():
    assert "can never reject" in Screen(explored(n="1")).text
    assert "no type II error" in Screen(explored(truth="0.1")).text
    assert "< 0.0001 %" in Screen(explored(n="5000", truth="0.9")).text
    assert len(figures(explored(truth=" "))) == 1


@pytest.mark.parametrize(
    ("field", "text", "complaint"),
    [
        ("n", "5001", "Trials n: Use a whole number from 1 to 5,000"),
        ("n", "7.5", "Trials n: Use a whole"),
        ("n", "", "Trials n: Enter a number"),
        ("p", "1", "null hypothesis: Use a chance"),
        ("level", "5", "Level α: Use a chance"),
        ("truth", "<b>", "'<b>' is not a number"),
        ("count", "71", "from 0 to 70"),
    ],
)
def test_a_mistake_names_its_field_and_leaves_the_last_test(field, text, complaint):
    screen = Screen(explored(**{field: text}))
    assert complaint in screen.text and "{18; …; 70}" in screen.text


def test_the_page_is_as_it_was_after_a_reload():
    device, before, after = Device(), SignificancePage("en"), SignificancePage("en")
    device.open(before)
    before.receive({"do": "side", "value": "left", "fields": {"n": "50", "p": "80 %", "truth": "0.7"}})
    device.open(after)
    assert "{0; …; 34}" in Screen(after).text


def test_the_lessons_open_on_their_own_tests():
    assert "{0; …; 54} ∪ {86; …; 420}" in Screen(LessonPage(8, solutions=True)["TwoSided"]).text
    assert "50.93 %" in Screen(LessonPage(9, solutions=True)["Significance"]).text
    assert "{18;" not in Screen(LessonPage(9)["Significance"]).text


@pytest.mark.parametrize(("n", "p", "sigmas"), [(180, 6, 1), (7, 36, 1), (5000, 2, 3), (720, 3, 2)])
def test_the_bell_shows_the_exact_share_within_some_sigmas(n, p, sigmas):
    bell = LessonPage(10, solutions=True)["Bell"]
    for choice in (f"n {n}", f"p 1/{p}", f"sigmas {sigmas}"):
        bell.act("choose", choice)
    near = [k for k in range(n + 1) if (p * k - n) ** 2 <= sigmas**2 * n * (p - 1)]
    text = Screen(bell).text
    assert f"{100 * binom.pmf(near, n, 1 / p).sum():.1f} %" in text and f"{near[0]} ≤ X ≤ {near[-1]}" in text
    assert ("do not rely" in text) == (n == 7)


def test_the_bell_has_a_calculator_for_phi():
    bell = LessonPage(10, "de", solutions=True)["Bell"]
    bell.act("phi", z="(130,5 - 120) : 10")
    assert "85,31 %" in Screen(bell).text
    bell.act("phi", z="-9")
    assert "von −8 bis 8" in Screen(bell).text and "85,31 %" in Screen(bell).text


@pytest.mark.parametrize("lang", ["de", "en"])
@pytest.mark.parametrize("p", ["0,125", "0.125", "12,5 %", ".125", "1/8"])
def test_a_chance_may_have_either_decimal_mark(lang, p):
    assert explored(lang=lang, p=p).settings.test.p == 1 / 8
