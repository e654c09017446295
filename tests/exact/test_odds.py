import pickle
import subprocess
import sys
from fractions import Fraction
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wizardprob as wp
from wizardprob.exact.lookup import all_keeps, all_odds
from wizardprob.exact.strategies import POLICIES
from wizardprob.faces import COLOURS, FACES
from wizardprob.rules import CELLS

rolls = st.lists(st.sampled_from(FACES), min_size=7, max_size=7).map(wp.Dice)


def keep_reds(dice, throws_left):
    return dice.only("red")


@pytest.mark.parametrize(("throw", "p"), [(1, Fraction(1, 6)), (2, Fraction(11, 36)), (3, Fraction(91, 216))])
def test_keeping_every_red_is_binomial(throw, p):
    reds = wp.odds("red 3", joker="blue", policy=keep_reds).after(throw).map(lambda dice: dice["red"])
    assert dict(reds) == {k: comb(7, k) * p**k * (1 - p) ** (7 - k) for k in range(8)}
    assert (reds.mean(), reds.variance()) == (7 * p, 7 * p * (1 - p))


@settings(max_examples=40)
@given(
    st.sampled_from(CELLS),
    st.sampled_from(COLOURS),
    st.sampled_from(list(POLICIES)),
    rolls,
    st.integers(0, 2),
)
def test_distributions_sum_to_one_and_agree_with_the_figures(cell, joker, policy, dice, left):
    odds = wp.odds(cell, joker=joker, policy=policy, dice=dice, throws_left=left)
    assert sum(odds.final.values()) == sum(odds.count.values()) == 1
    assert odds.final.chance(lambda dice: dice.count(cell.colour, joker) == cell.number) == odds.hit
    assert odds.after(3 - left) == {dice: 1}
    if policy.startswith("best"):
        aim = policy.removeprefix("best-")
        assert getattr(odds.keeps[0], aim) == getattr(odds, aim)
        assert all(move.count[cell.number] == move.hit for move in odds.keeps[:3])


def test_a_bad_keep_is_flagged_and_all_equally_good_keeps_pass():
    odds = wp.odds("red 2", joker="red", policy="best-hit", dice="r r r w w f g", throws_left=1)
    assert len(odds.keeps) == 4 * 3 * 2 * 2
    assert odds.keeping("r r f g").cost == Fraction(32, 81) - Fraction(8, 27)
    assert odds.keeping("r f g").cost == odds.keeping("w f g").cost == 0
    assert odds.keeping(odds.question.start.dice).hit == 0


@pytest.mark.parametrize(
    ("cell", "policy", "joker"),
    [("red 3", "best-points", "red"), ("red 1", "best-hit", "yellow"), ("blue 1", "best-points", "red")],
)
def test_the_default_joker_is_the_best_one(cell, policy, joker):
    assert wp.odds(cell, policy=policy).joker == joker


def test_the_joker_colour_was_named_before_the_dice_fell():
    assert wp.odds("red 3", dice="r r r w w f g").joker == "red"
    assert wp.odds("red 3", dice="r r r w w f g", card="late-prediction").joker == "yellow"


def test_a_rider_takes_each_tied_joker_colour_as_equally_likely():
    odds = wp.odds("green 2", seer="blue 1")
    named = [wp.odds("green 2", seer="blue 1", joker=joker) for joker in ("red", "yellow", "green")]
    assert (odds.joker, odds.jokers) == (None, ("red", "yellow", "green"))
    assert [case.hit for case in odds.cases.values()] == [case.hit for case in named]
    assert odds.points == sum(case.points for case in named) / 3
    assert odds.hit_range[0] == sum(case.hit_range[0] for case in named) / 3
    assert odds.count[2] == odds.hit


def test_a_rider_scores_now_or_stays_in():
    table = {"seer": "blue 4", "joker": "blue", "dice": "r g w f b b y"}
    hit, miss = wp.odds("green 1", **table), wp.odds("green 2", **table)
    assert (hit.score_now, hit.should_score) == ((1, 1), True)
    assert hit.stay.hit < 1
    assert (miss.score_now, miss.stay, miss.should_score) == ((0, 0), (miss.hit, miss.points), False)


@pytest.mark.parametrize(
    ("policy", "words"),
    [
        (lambda dice, left: 1 / 0, "ZeroDivisionError"),
        (lambda dice, left: "red", "must return the Dice"),
        (lambda dice, left: wp.Dice("b"), "not there: 1 × blue"),
        (lambda dice, left: wp.Dice(), "must stay as they lie: 1 × fool"),
    ],
)
def test_a_faulty_policy_gets_an_error_that_names_the_dice(policy, words):
    with pytest.raises(wp.InputError, match=f"6 × red, 1 × fool.*{words}"):
        print(wp.odds("red 3", joker="red", policy=policy, dice="6 red 1 fool", card="fools-stick").hit)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"dice": "r r"}, "7 dice, but 2"),
        ({"throws_left": 3}, "0 to 2"),
        ({"policy": "best"}, "best-hit"),
        ({"joker": "wizard"}, "not a colour"),
        ({"seer": "red 3"}, "another cell"),
        ({"fools_used": [6]}, "1 to 5"),
        ({"card": "strike-out"}, "--largest-minus"),
        ({"card": "late-prediction"}, "first throw"),
        ({"card": "turn-two", "dice": "7 red", "throws_left": 1}, "--turn-used"),
        ({"card": "kept-stay-kept", "dice": "7 red", "throws_left": 1}, "--locked"),
    ],
)
def test_a_question_that_cannot_be_answered_says_why(given, words):
    with pytest.raises(wp.InputError, match=words):
        wp.odds("red 3", **given)


def test_the_table_ranks_every_open_cell():
    table = wp.table(seer="blue 4", taken="red 1, red 2")
    assert len(table) == 17
    assert [row.points for row in table] == sorted((row.points for row in table), reverse=True)
    assert all(row.hit == wp.odds(row.prediction, seer="blue 4").hit for row in table)


@pytest.mark.slow
def test_looked_up_figures_are_those_asked_for_directly():
    question = wp.table(fools_used=[1]).question
    for seer, joker, cell, odds in list(all_odds(question))[::37]:
        direct = wp.odds(cell, seer=seer, joker=joker, fools_used=[1])
        assert (odds.hit, odds.points) == (direct.hit, direct.points)
    for at, keep in list(all_keeps(question))[::23]:
        dice = wp.Dice(blue=at.matches, fool=at.fools, green=7 - at.matches - at.fools)
        joker = "blue" if at.own_joker else "red"
        direct = wp.odds(
            ("blue", at.number), joker=joker, dice=dice, throws_left=at.throws_left, fools_used=[1]
        )
        assert direct.keeping(wp.Dice(blue=keep.matches, fool=keep.fools, green=keep.others)).cost == 0


def test_results_show_themselves():
    odds = wp.odds("red 3", joker="red", policy="best-hit")
    for shown in repr(odds), odds._repr_html_():
        assert all(words in shown for words in ("exactly 3", "80.3 %", "8399543696/10460353203", "best-hit"))
    assert "15 likeliest of 792" in repr(odds.final)
    assert pickle.loads(pickle.dumps(odds.final)) == odds.final


def test_the_core_loads_no_heavy_library():
    code = "import sys, wizardprob.cli as c; c.main(['odds', 'red', '3']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "wizardprob.exact.odds" in loaded
    assert not {"numpy", "scipy", "sympy", "plotly", "ipywidgets"} & set(loaded.split())
