"""Trees, two events, transitions and intervals: what is drawn is measured, and compared with a second way."""

import re
from collections import Counter
from fractions import Fraction as F
from itertools import product
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy import stats

import wizardprob as wp
from tests.views.lesson.test_derivations import builder, opened, solve, steps_of
from tests.views.screen import Screen
from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.intervals import LEVELS, SIZES, blue_intervals, coverage, sampled_intervals
from wizardprob.classroom.lessons.pictures import Transitions, Tree, TwoEvents
from wizardprob.classroom.marking import Branch, stages
from wizardprob.rules import Rules
from wizardprob.support.colours import ACCENT, BAD
from wizardprob.support.language import language
from wizardprob.views.drawings import illustration_of
from wizardprob.views.print.lesson_text import lesson_text
from wizardprob.views.print.word.elements import read_html
from wizardprob.views.print.word.shapes import artwork_of

SIXTH = F(1, 6)


def of_lesson(number, name):
    return illustration_of(find_lesson(number).pictures()[name]())


def svgs(illustration):
    return list(ElementTree.fromstring(illustration.svg()).iter("svg"))


def piles(illustration):
    return [group for group in svgs(illustration)[0].iter("g") if group.get("data-via")]


def test_each_outcome_of_three_dice_is_one_counter_at_the_end_of_its_path():
    paths = Counter(tuple(face != 0 for face in throw) for throw in product(range(6), repeat=3))
    drawing = of_lesson(3, "three-dice")
    assert [len(pile) for pile in piles(drawing)] == [paths[path] for path in sorted(paths)]
    assert [pile.get("fill") == ACCENT for pile in piles(drawing)] == [sum(p) == 1 for p in sorted(paths)]
    assert drawing.sentence == "The 3 bold paths get 15 of the 216 counters. That is 6.9 %."
    assert drawing.rows[2] == ["R → R → not R (bold)", "1/6 · 1/6 · 5/6", "5/216", "5"]


@pytest.mark.parametrize(("lesson", "name"), [(2, "players"), (2, "tries"), (3, "three-dice"), (4, "bayes")])
def test_counters_run_along_drawn_branches_and_none_hides_another(lesson, name):
    drawing = of_lesson(lesson, name)
    branches = {tuple(re.findall(r"\d+", path.get("d"))) for path in svgs(drawing)[0].iter("path")}
    for pile in piles(drawing):
        way = re.findall(r"\d+", pile.get("data-via"))[:-2]
        assert way and {tuple(way[start : start + 4]) for start in range(0, len(way), 4)} <= branches
    x, y, r = np.array(
        [[dot.get(a) for a in ("cx", "cy", "r")] for p in piles(drawing) for dot in p], float
    ).T
    distances = np.hypot(x - x[:, None], y - y[:, None]) + 99 * np.eye(len(x))
    assert distances.min() >= 2 * r.max()
    assert (x + r).max() <= drawing.size[0] <= 360 and (y + r).max() <= drawing.size[1]


def test_the_rounds_for_bayes_are_those_of_the_table():
    cells = [int(cell) for row in steps_of("bayes")["table"].cells for cell in row]
    assert [len(pile) for pile in piles(of_lesson(4, "bayes"))] == cells


def test_a_tree_may_have_three_branches_and_draw_without_replacement():
    def grown(left, draws):
        return [
            Branch(ball, f"{left.count(ball)}/{len(left)}", grown(left.replace(ball, "", 1), draws - 1))
            for ball in sorted(set(left) if draws else ())
        ]

    urn = "aaabb<"
    drawing = illustration_of(Tree(grown(urn, 2), "", lambda path: path[0] == path[1], counters=30))
    pairs = Counter((urn[i], urn[j]) for i, j in product(range(6), repeat=2) if i != j)
    assert [len(pile) for pile in piles(drawing)] == [pairs[pair] for pair in sorted(pairs)]
    assert "8 of the 30" in drawing.sentence


@pytest.mark.parametrize(
    "picture",
    [
        Tree(stages({"R": "1/6", "N": "5/6"}, 2), "", counters=30),
        Transitions("AB", [["0.7", "0.6"], ["0.3", "0.4"]], "The columns add up to 1."),
    ],
)
def test_a_description_that_cannot_be_true_is_refused(picture):
    with pytest.raises(ValueError, match=r"shared out|add up to 1"):
        illustration_of(picture)


def area(path):
    left, top, right, bottom = map(float, re.findall(r"[\d.]+", path.get("d"))[:4])
    return (right - left) * (bottom - top)


@pytest.mark.parametrize("cells", [[[9, 1], [30, 60]], [[5, 0], [7, 0]], [[0, 3], [4, 1]]])
@pytest.mark.parametrize("given", ["a", "b", None])
def test_the_three_views_have_the_same_cells_and_the_squares_areas_are_the_shares(cells, given):
    views = svgs(illustration_of(TwoEvents(("A", "not A"), ("B", "not B"), cells, "", given)))
    counts = np.ravel(cells)
    for view in views:
        assert Counter(text.text for text in view.iter("text")) >= Counter(map(str, counts))
    fills = [
        [(path.get("fill"), path.get("fill-opacity")) for path in view.findall("path")] for view in views
    ]
    assert fills[0] == fills[1] == fills[2] and len(set(fills[0])) == 4
    areas = np.array([area(path) for path in views[1].findall("path")])
    assert areas / areas.sum() == pytest.approx(counts / counts.sum(), abs=0.002)
    frames = [area(path) / areas.sum() for path in views[1].iter("path") if path.get("stroke-width") == "3"]
    kept = {"a": [counts[:2].sum()], "b": [counts[::2].sum()], None: []}[given]
    assert frames == pytest.approx(np.divide(kept, counts.sum()).tolist(), abs=0.002)


def test_the_sentence_gives_the_conditional_probability():
    assert "'A' holds in 1 of 4 cases. That is 25.0 %" in of_lesson(4, "given-a-colour").sentence
    assert f"{1 - (4 / 5) ** 7:.1%}".replace("%", " %") in of_lesson(4, "no-fool").sentence
    explorer = Screen(opened(4)["Events"])
    for known, cases in [("a", 21 * 5**5), ("b", 7 * 5**6), ("", 6**7)]:
        assert f"in {21 * 5 * 4**4:,} of {cases:,} cases" in explorer.tap("given", known).text


@pytest.mark.parametrize(("name", "dice"), [("one-die-chain", 1), ("small-game", 2)])
def test_the_flow_is_that_of_the_game(name, dice):
    round_ = wp.odds(("red", dice), joker="red", policy="keep-matches", card=Rules(dice=dice))
    laws = [round_.after(throw).map(lambda lying: lying.count("red", "red")) for throw in (1, 2, 3)]
    rows = of_lesson(5, name).rows
    assert [list(map(F, row[1:])) for row in rows[-3:]] == [[law[n] for n in range(dice + 1)] for law in laws]
    with language("de"):
        columns = list(zip(*of_lesson(5, name).rows, strict=True))
    assert columns[1][0] == "von 0" and [column[1:] for column in columns] == [row[1:] for row in rows]


def test_as_many_dots_take_an_arrow_as_flow_along_it():
    drawing = illustration_of(Transitions("AB", [["3/4", "1/4"], ["1/3", "2/3"]], "", (24, 12), steps=1))
    assert [len(dots) for dots in piles(drawing)] == [18, 6, 4, 8]
    assert drawing.sentence.endswith("22 in state A; 14 in state B.")
    assert all(group.get("class") == "wp-motion" for group in piles(drawing))


@pytest.mark.parametrize(("n", "level"), list(product(SIZES, LEVELS)))
def test_the_coverage_is_that_of_scipys_binomial_and_near_the_level(n, level):
    counts = np.arange(n + 1)
    z, h = round(stats.norm.ppf(0.5 + level / 200), 2), counts / n
    covering = counts[(h - 1 / 6) ** 2 * n <= z**2 * h * (1 - h)]
    assert coverage(n, F(level, 100), SIXTH) == pytest.approx(stats.binom.pmf(covering, n, 1 / 6).sum())
    assert coverage(n, F(level, 100), SIXTH) == pytest.approx(level / 100, abs=0.03)


def test_the_samples_miss_as_often_as_they_should():
    many = sampled_intervals(Random(0), SIXTH, n=150, level=F(9, 10), samples=4000, caption="").limits
    hits = sum(low <= 1 / 6 <= high for low, high in many)
    assert stats.binomtest(hits, len(many), coverage(150, F(9, 10), SIXTH)).pvalue > 0.001


def test_just_the_intervals_that_miss_the_line_stand_out_and_are_counted():
    drawing = illustration_of(blue_intervals(Random(3), 600, 80))
    svg = svgs(drawing)[0]
    level = float(re.findall(r"[\d.]+", svg.findall("path")[-1].get("d"))[1])
    lines = svg.find("g[@data-timing]")
    ends = [list(map(float, re.findall(r"[\d.]+", line.get("d"))[1:3])) for line in lines]
    misses = [not top <= level <= bottom for bottom, top in ends]
    assert [line.get("stroke") == BAD and "L" in line.get("d") for line in lines] == misses
    assert [row[2] == "no" for row in drawing.rows[1:]] == misses
    assert f"Of 100 intervals, {sum(misses)} miss" in drawing.sentence and sum(misses) > 5


def test_another_level_keeps_the_samples_and_drawing_again_does_not():
    def limits(screen):
        return np.array(re.findall(r"\[(\S+) %; (\S+) %\]", screen.text), float)

    screen = Screen(opened(8)["ManyIntervals"])
    first, wider = limits(screen), limits(screen.tap("level", 99))
    assert first.shape == (100, 2) and wider.mean(1) == pytest.approx(first.mean(1), abs=0.011)
    assert np.diff(wider) == pytest.approx(np.diff(first) * 2.58 / 1.96, abs=0.03)
    assert not np.allclose(limits(screen.tap("draw")), wider)
    assert np.diff(limits(screen.tap("size", 2400))).mean() == pytest.approx(np.diff(wider).mean() / 2, 0.03)
    assert screen.press({"data-do": "size", "data-value": "99999999"}).failed


@pytest.mark.parametrize(("lesson", "name"), [(2, "players"), (5, "small-game")])
def test_the_picture_of_a_derivation_waits_for_its_last_step(lesson, name):
    page = opened(lesson)
    part = builder(page, name)
    for step, task in steps_of(name).items():
        assert "wp-moves" not in part.html
        solve(page, part, step, task)
    assert of_lesson(lesson, name).sentence in Screen(part).text


@pytest.mark.slow
def test_paper_has_the_pictures_of_derivations_and_explorers():
    for lesson, name in [(5, "small-game"), (8, "intervals")]:
        _file, html = lesson_text(find_lesson(lesson))
        assert " ".join(of_lesson(lesson, name).svg().split()) in " ".join(html.split())


@pytest.mark.parametrize(
    ("lesson", "name"), [(2, "tries"), (4, "no-fool"), (5, "small-game"), (8, "intervals")]
)
def test_word_gets_the_finished_picture_and_nothing_that_only_moves(lesson, name):
    for svg in svgs(of_lesson(lesson, name)):
        passing = {shape for group in svg.findall("g[@class='wp-motion']") for shape in group}
        lasting = [shape for shape in svg.iter() if shape.tag not in ("svg", "g") and shape not in passing]
        element = read_html(ElementTree.tostring(svg, "unicode", short_empty_elements=False)).elements[0]
        bars = [shape for shape in lasting if shape.get("text-decoration")]
        assert len(artwork_of(element, 170).shapes) == len(lasting) + len(bars)


def test_many_steps_are_parted_so_that_each_drawing_fits_a_phone():
    with language("de"):
        drawing = illustration_of(Transitions("AB", [["0.8", "0.2"], ["0.1", "0.9"]], "", (900, 0), steps=6))
    assert max(sketch.size[0] for sketch in drawing.beside) <= 360
    figures = {text.text for svg in svgs(drawing)[1:] for text in svg.iter("text")}
    assert figures >= {figure for row in drawing.rows[1:] for figure in row[3:]} | {"Schritt 6"}
