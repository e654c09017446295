"""How results show themselves, in a notebook, on a host that strips styles, and in a terminal."""

import re
import subprocess
import sys
from collections import Counter
from html import unescape
from itertools import product
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

import wizardprob as wp
from wizardprob.support.language import language

D6 = wp.Distribution(range(1, 7))
PAIR = wp.Distribution({(0, "a"): 1, (0, "b"): 3, (1, "b"): 4}, labels=["fools", "letter"])
NASTY = "<b>$x$ & 'y' \"z\" %{w} {0}\x1b"


def cells(result):
    rows = re.findall("<tr>(.*?)</tr>", result._repr_html_())
    return [
        [
            unescape(re.sub("<img.*?>(&nbsp;)?|<.*?>", "", c)).strip()
            for c in re.findall("<t[dh].*?>(.*?)</t[dh]>", row)
        ]
        for row in rows
    ]


def pictures(html):
    addresses = re.findall('<img src="data:image/svg[+]xml,(.*?)"', html)
    return [ElementTree.fromstring(unquote(address)) for address in addresses]


def words(picture):
    return [element.text for element in picture.iter() if element.text]


def test_a_pair_is_a_two_way_table_with_its_sums():
    assert cells(PAIR) == [
        ["fools ↓", "a", "b", "Sum"],
        ["0", "12.5 %", "37.5 %", "50.0 %"],
        ["1", "0 %", "50.0 %", "50.0 %"],
        ["Sum", "12.5 %", "87.5 %", "100 %"],
    ]
    assert "Columns: letter" in repr(PAIR.given(lambda seen: seen[0] == 0))
    assert cells(PAIR.marginal(1, 0))[0] == ["letter ↓", "0", "1", "Sum"]


def test_a_small_triple_is_one_table_and_a_large_one_a_table_for_each_step():
    assert cells(wp.Distribution(product("ab", "cd", "e"), list("xyz")))[1] == ["a", "c", "25.0 %", "25.0 %"]
    large = wp.Distribution(product(range(7), repeat=3), list("xyz"))
    assert re.findall("Rows: .*", repr(large)) == ["Rows: x. Columns: y.", "Rows: y. Columns: z."]
    layout = large.figure().layout
    assert [layout[axis].title.text for axis in ("yaxis", "xaxis", "yaxis2", "xaxis2")] == list("xyyz")


def test_a_pair_too_wide_for_a_table_is_turned_or_listed_in_columns():
    assert cells(wp.Distribution(product("ab", range(30)), ["x", "y"]))[0] == ["y ↓", "a", "b", "Sum"]
    assert cells(wp.Distribution(product(range(50), repeat=2), ["x", "y"]))[0][:3] == ["x", "y", "chance"]


@pytest.mark.parametrize("law", [D6.sum_of(30), D6.sum_of(50) / 50, wp.Distribution(range(-99, 99))])
def test_many_numbers_are_gathered_in_ranges_that_hold_them_all(law):
    rows = cells(law)[1:]
    ends = [[float(end) for end in row[0].split(" to ")] for row in rows]
    assert (ends[0][0], ends[-1][-1]) == (min(law), max(law)) and len(rows) <= 26
    for (low, *_, high), row in zip(([*end, end[-1]] for end in ends), rows, strict=True):
        chance = law.at_most(high) + law.at_least(low) - 1
        assert float(row[1].strip("<> %")) == pytest.approx(100 * chance, abs=0.06)


def test_fractions_too_long_to_print_are_left_out():
    tiny = wp.Distribution({"never": 1, "always": 10**5000})
    assert cells(tiny)[2][-1] == "about 1 in 10^5000"
    assert "< 0.0001 %" in tiny.figure().data[0].hovertext[1]


def test_dice_are_drawn_and_named():
    html = wp.Dice("r r f")._repr_html_()
    assert len(pictures(html)) == 3 and html.endswith("2 × red, 1 × fool")
    kept = wp.solve(sum, dice=3, die=range(1, 7)).policy([1, 5, 6], 1)._repr_html_()
    assert [picture[1].get("d").count("M") for picture in pictures(kept)] == [5, 6]
    assert kept.endswith("5, 6")
    assert not pictures(D6._repr_html_())


def test_keeps_are_tables_and_still_sequences():
    keeps = wp.odds("red 2", dice="r r r w f g b", throws_left=1).keeps
    assert [row[0] for row in cells(keeps)[1:]] == list(map(str, keeps[:15]))
    assert cells(keeps[15:])[1][0] == str(keeps[15]) and isinstance(keeps, tuple)
    best = wp.solve(sum, dice=2, die=range(1, 7)).keeps([2, 5], 1)
    assert cells(best)[1:3] == [["keep 5", "8.500", "17/2"], ["score now", "7.000", "7"]]


def test_a_joint_law_is_a_heat_map_with_labelled_axes():
    figure = PAIR.figure()
    [heat] = figure.data
    assert (heat.type, heat.x, heat.y) == ("heatmap", ("a", "b"), ("0", "1"))
    assert [list(row) for row in heat.z] == [[1 / 8, 3 / 8], [0, 1 / 2]]
    assert (figure.layout.xaxis.title.text, figure.layout.yaxis.title.text) == ("letter", "fools")
    [still] = pictures(figure._repr_mimebundle_()["text/html"])
    assert {"letter", "fools", "37.5 %"} <= set(words(still))


def test_a_sample_stands_beside_its_law():
    exact, seen = (D6 / 10).figure(sample=[0.1, 0.1, 0.3, 0.7]).data
    assert exact.x == seen.x == (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7)
    assert (exact.y[-2:], seen.y, seen.name) == ((1 / 6, 0), (0.5, 0, 0.25, 0, 0, 0, 0.25), "sample of 4")
    exact, seen = PAIR.figure(sample=Counter({(1, "a"): 3})).data
    assert (seen.z[1][0], exact.z[1][0], seen.name) == (1, 0, "sample of 3")


def test_a_changed_figure_keeps_no_outdated_picture():
    figure = D6.figure().update_layout(title="Mine")
    assert "text/html" in figure._repr_mimebundle_()
    assert "text/html" not in figure.add_scatter(x=[1], y=[1])._repr_mimebundle_()


def test_without_plotly_a_figure_is_its_picture(monkeypatch):
    monkeypatch.setitem(sys.modules, "plotly", None)
    assert [len(pictures(law.figure()._repr_html_())) for law in (D6, PAIR, wp.table())] == [1, 1, 1]


@pytest.mark.parametrize(
    "result",
    [
        lambda: wp.Distribution([NASTY, "b"], NASTY),
        lambda: wp.Distribution([(NASTY, NASTY)], [NASTY, NASTY]),
        lambda: wp.solve(lambda dice: dice.count(NASTY) == 1, dice=2, die=[NASTY, "b"]).policy,
        lambda: wp.solve(lambda dice: dice.count(NASTY), dice=2, die=[NASTY, "b"]).keeps([NASTY, "b"], 1),
        lambda: wp.solve(lambda dice: dice.count(NASTY), dice=2, die=[NASTY, "b"]).final,
    ],
)
def test_users_text_stays_text(result):
    shown = result()
    html = shown._repr_html_()
    assert "<b>$" not in html and "&lt;b&gt;$x$" in html and "mathjax_ignore" in html
    assert "<b>$x$" in repr(shown) and "\x1b" not in repr(shown)
    if hasattr(shown, "figure"):
        [still] = pictures(shown.figure()._repr_mimebundle_()["text/html"])
        assert any("<b>$x$" in text for text in words(still))


RESULTS = [
    "wp.Distribution([(1, 2)])",
    "wp.odds('red 3')",
    "wp.odds('red 3', seer='blue 1')",
    "wp.odds('red 3', dice='rrwfbgy').keeps",
    "wp.odds('red 3').policy",
    "wp.odds('red 3').policy.compare('stand')",
    "wp.odds('red 3', policy='best-hit').chain",
    "wp.odds('red 3', policy='keep-matches').chain.matrix()",
    "wp.solve(sum, 2, die=[1, 2]).policy",
    "wp.line_up('red 3, blue 1')",
    "wp.table(policy='stand')",
]


@pytest.mark.parametrize("expression", RESULTS)
def test_a_result_shows_itself_and_offers_only_what_help_explains(expression):
    result = eval(expression)
    with language("de"):
        html, text = result._repr_html_(), repr(result)
    assert "<table" in html and not re.search("<(svg|script|style)", html)
    assert not re.search(r"\d\.\d %|object at|1 von [1-9],", text)
    assert not [name for name in dir(result) if name.startswith("_") or name == "question"]
    for name in set(dir(result)) - {"get", "items", "keys", "values"}:
        kinds = type(result).__mro__
        is_explained = getattr(type(result), name).__doc__ if hasattr(type(result), name) else None
        assert is_explained or any(name in (kind.__doc__ or "") for kind in kinds), name


@pytest.mark.slow
def test_the_package_offers_its_names_and_loads_the_large_ones_on_use():
    code = (
        "import sys, wizardprob as wp\n"
        "heavy = {'numpy', 'scipy', 'sympy', 'plotly', 'ipywidgets', 'wizardprob.game', 'wizardprob.ui'}\n"
        "print(*dir(wp), heavy & set(sys.modules))\n"
        "print(wp.game.Game.__name__, wp.ui.play_round.__name__, wp.coach.advise.__name__)"
    )
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert printed.splitlines() == [
        "Dice Distribution InputError coach game line_up load_deck odds set_language solve table ui set()",
        "Game play_round advise",
    ]
