"""Bars, lines and piles are drawn to scale, and their sentences and tables tell the same figures."""

import re
from fractions import Fraction

import pytest
from scipy.stats import binom

from tests.views.charts import bars_of, boxes, charts_in, level_reader, upright_reader
from wizardprob.classroom.hypothesis import visible_chances
from wizardprob.classroom.lessons.experiments import running_means
from wizardprob.classroom.lessons.pictures import Bars, BarsCompared, Lines, Pile
from wizardprob.support.colours import ACCENT, MUTED, SECOND
from wizardprob.support.language import language
from wizardprob.views.drawings import illustration_of
from wizardprob.views.kit.charts import chart
from wizardprob.views.lesson.pictures import drawn
from wizardprob.views.print.pictures import printed
from wizardprob.views.print.word.elements import read_html
from wizardprob.views.print.word.shapes import artwork_of

COINS = {0: Fraction(1, 8), 1: Fraction(3, 8), 2: Fraction(3, 8), 3: Fraction(1, 8)}


def svg_of(picture):
    (found,) = charts_in(drawn(picture))
    return found


@pytest.mark.parametrize("n", [11, 70, 5000])
def test_bars_can_be_read_off_their_axes_and_the_table_adds_up(n):
    chances = visible_chances(n, 0.5)
    picture = Bars(chances, "k", "Caption", range(n // 2 + 1, n + 1))
    dark, light = (bars_of(svg_of(picture), fill) for fill in (ACCENT, MUTED))
    assert min(dark) == n // 2 + 1 == max(light) + 1
    for k, height in (dark | light).items():
        assert height == pytest.approx(binom.pmf(k, n, 0.5), abs=max(chances.values()) / 200)
    _head, *rows = illustration_of(picture).rows
    assert len(rows) <= 20
    for name, share in rows:
        ends = [int(end.replace(",", "")) for end in name.split(" to ")]
        exact = binom.cdf(ends[-1], n, 0.5) - binom.cdf(ends[0] - 1, n, 0.5)
        assert float(share[:-2]) == pytest.approx(100 * exact, abs=0.051)


@pytest.mark.parametrize(("last", "is_labelled"), [(110, False), (114, True)])
def test_a_number_that_the_edge_would_cut_is_left_off_the_axis(last, is_labelled):
    shown = drawn(Bars(dict.fromkeys(range(45, last + 1), Fraction(1, 100)), "k", "Caption"))
    assert ">100</text>" in shown and (">110</text>" in shown) == is_labelled


def test_the_sentence_names_the_highest_bars_and_adds_up_only_a_law():
    assert illustration_of(Bars(COINS, "heads", "", [0, 1])).sentence == (
        "The highest bars are at 1 and 2, with 37.5 % each. The marked bars make up 50.0 %."
    )
    assert illustration_of(Bars(COINS, "heads", "", [0])).sentence.endswith("The marked bar has 12.5 %.")
    no_law = Bars({1: 0.3, 2: 0.6, 3: 0.5}, "dice", "", [1, 2])
    assert illustration_of(no_law).sentence == "The highest bar is at 2, with 60.0 %."
    with language("de"):
        assert "bei 2 und erreicht 60,0 %" in illustration_of(no_law).sentence


def test_bars_may_have_names_which_stay_text():
    assert [text.text for text in svg_of(Bars({"<b>": 0.25, "&": 0.75}, "", "")).iter("text")] == [
        *("25 %", "75 %", "<b>", "&")
    ]


@pytest.mark.parametrize("outcomes", [(-1, 2, 8), (0, 10, 30), (0, 5, 100)])
def test_whole_numbers_keep_their_distances(outcomes):
    found = svg_of(Bars(dict.fromkeys(outcomes, 1 / 3), "points", ""))
    middles = [(left + right) / 2 for left, right, _top in boxes(found.find(f"path[@fill='{ACCENT}']"))]
    assert list(map(level_reader(found), middles)) == pytest.approx(outcomes, abs=0.1)


@pytest.mark.parametrize(
    "picture",
    [
        Bars(visible_chances(420, 0.5), "k", "", range(200), limits=[199.5], curve={200: 0.01, 210: 0.04}),
        BarsCompared({"a": COINS, "b": COINS}, "heads", ""),
        Lines({"a": {1: 0, 2: 0.5}, "b": {1: 1, 2: 1}}, "share", level=0.5),
    ],
)
def test_word_can_draw_every_shape(picture):
    (svg,) = read_html(printed(picture)).find("svg")
    assert len(artwork_of(svg, 170).shapes) >= sum(
        shape.tag not in ("svg", "g") for shape in svg_of(picture).iter()
    )


def test_compared_bars_may_point_down():
    picture = BarsCompared({"a": {1: 2, 2: -1.5}, "b": {1: 0.5, 2: 3}}, "n", "", chances=False)
    found = svg_of(picture)
    assert bars_of(found, ACCENT) == pytest.approx({1: 2, 2: -1.5}, abs=0.02)
    assert bars_of(found, SECOND) == pytest.approx({1: 0.5, 2: 3}, abs=0.02)
    assert illustration_of(picture).rows[2] == [2, "-1.50", "3.00"]


@pytest.mark.parametrize("results", [[0], [1, 0, 0] * 3001])
def test_a_line_passes_through_its_means_and_has_a_short_table(results):
    picture = Lines({"": running_means(results)}, "share")
    found, shown = svg_of(picture), illustration_of(picture)
    x, y = map(float, found.find("polyline").get("points").split()[-1].split(","))
    assert level_reader(found)(x) == pytest.approx(len(results), rel=0.01)
    assert upright_reader(found)(y) == pytest.approx(sum(results) / len(results), abs=0.002)
    assert shown.rows[-1][0] == f"{len(results):,}" and len(shown.rows) <= 15
    assert shown.sentence.endswith(f"the line is at {shown.rows[-1][1]}.")


def test_a_pile_has_a_tile_for_each_trial():
    counts = {0: 9, 1: 41, 2: 0, 3: 1}
    tiles = {
        int(path.get("data-outcome")): set(re.findall("M[^M]*", path.get("d")))
        for path in svg_of(Pile(counts, "heads")).findall("g[@class='wp-piles']/path")
    }
    assert {outcome: len(each) for outcome, each in tiles.items()} == {0: 9, 1: 41, 3: 1}


def test_a_pile_that_is_as_expected_just_fills_the_law():
    found = svg_of(Pile({heads: int(800 * chance) for heads, chance in COINS.items()}, "heads", law=COINS))
    tops = [float(bar.get("y")) for bar in found.findall("g[@class='wp-piles']/rect")]
    assert tops == [top for _left, _right, top in boxes(found.find("path[@class='wp-law']"))]
    assert len(set(tops)) == 2


def test_paper_has_the_svg_of_the_screen_and_nothing_to_tap():
    picture = Bars(COINS, "heads", "Three coins.")
    shapes = illustration_of(picture).shapes
    assert shapes in printed(picture) and shapes in drawn(picture) and "<details" not in printed(picture)


@pytest.mark.parametrize(("sentence", "rows"), [("", [["k"], [1]]), ("It rises.", [["k"]])])
def test_no_chart_is_drawn_without_its_sentence_and_figures(sentence, rows):
    with pytest.raises(ValueError, match="needs a sentence"):
        chart({"data": []}, "label", sentence, rows)
