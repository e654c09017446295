"""Odds with other dice. test_brute_force.py checks their values on small games."""

from fractions import Fraction

import pytest

import wizardprob as wp
from wizardprob.classroom.classdata import read_class_data
from wizardprob.exact.lookup import all_keeps, all_odds
from wizardprob.faces import COLOURS, FACES
from wizardprob.support.language import language

TWO_WIZARDS = {"red": 1, "yellow": 1, "green": 1, "blue": 1, "wizard": 2, "fool": 1}
UNEVEN = {"red": 22, "yellow": 31, "green": 21, "blue": 26, "wizard": 25, "fool": 15}


@pytest.mark.parametrize(
    "die",
    [
        TWO_WIZARDS,
        [*FACES, "wizard"],
        iter(["rot", "gelb", "grün", "blau", "Zauberer", "Zauberer", "Narr"]),
        {"rot": 0.05, "red": 0.05, "y": 0.1, "green": 0.1, "blue": 0.1, "wizard": 0.2, "fool": 0.1},
        wp.Distribution(TWO_WIZARDS),
        wp.Dice("r y g b w w f"),
    ],
)
def test_a_die_may_be_given_in_many_ways(die):
    o = wp.odds("red 5", joker="red", policy="best-hit", die=die)
    assert o.hit == o.count[5] == Fraction(54388866887951040, 79792266297612001)
    assert o.die["wizard"] == Fraction(2, 7)


def test_the_counted_throws_of_a_class_are_a_die(tmp_path):
    path = tmp_path / "throws.csv"
    path.write_text("group,red,yellow,green,blue,wizard,fool\nA,22,31,21,26,25,15\n")
    o = wp.odds("yellow 1", joker="red", policy="stand", die=read_class_data(path).counts)
    assert o.hit == 7 * Fraction(31, 140) * Fraction(109, 140) ** 6


def test_equal_weights_are_the_games_die():
    o = wp.odds("red 3", die=dict.fromkeys(FACES, 1 / 6))
    assert (o.hit, o.assumptions) == (wp.odds("red 3").hit, wp.odds("red 3").assumptions)


@pytest.mark.parametrize("card", [None, "fools-stick"])
def test_each_colour_has_odds_of_its_own(card):
    fair = wp.odds("red 2", card=card).points
    each = [wp.odds((colour, 2), die=UNEVEN, card=card) for colour in COLOURS]
    assert len({fair, *(o.points for o in each)}) == 5
    assert all(o.points == o.score.mean() for o in each)
    assert wp.odds("red 2", card=card).points == fair


def test_the_best_joker_depends_on_the_die():
    mostly_red = {"red": 10, "blue": 1, "wizard": 3}
    for cell in "red 3", "blue 3":
        named = {joker: wp.odds(cell, joker=joker, die=mostly_red).points for joker in COLOURS}
        assert wp.odds(cell, die=mostly_red).points == max(named.values())
    assert wp.odds("red 3").joker == "red" != wp.odds("red 3", die=mostly_red).joker


def test_a_table_has_the_odds_of_each_cell():
    for row in wp.table(die=iter([*FACES, "blue"])):
        assert row.points == wp.odds(row.prediction, die=[*FACES, "blue"]).score.mean()


def test_a_line_up_has_each_players_odds_where_the_wizards_are_given_away():
    both = wp.line_up(["red 1", "yellow 2"], die=iter(wp.Dice("r r y y y g b w f")))
    seer, rider = (
        wp.odds(cell, seer=seer, die=wp.Dice("r r y y y g b w f"))
        for cell, seer in [("red 1", None), ("yellow 2", "red 1")]
    )
    assert len(both.jokers) == 3
    assert (both.points.marginal(0), both.points.marginal(1)) == (seer.score, rider.score)
    assert (both.hits.marginal(0)[True], both.hits.marginal(1)[True]) == (seer.hit, rider.hit)


def test_a_die_with_one_face():
    o = wp.odds("red 5", die=["red"])
    assert (o.hit, o.points, dict(o.throws)) == (0, -2, {1: 1})


def test_the_die_is_among_the_assumptions():
    assert "wizard 28.6 %" in wp.table(die=TWO_WIZARDS).assumptions
    with language("de"):
        assert "Wizard 28,6 %" in wp.line_up("red 3", die=TWO_WIZARDS).assumptions


def test_a_face_that_the_die_lacks_neither_lies_nor_is_turned_to():
    die = ["red", "blue", "fool"]
    with pytest.raises(wp.InputError, match="never shows 'wizard'"):
        wp.odds("red 3", die=die, dice="r r w b b f f")
    o = wp.odds("red 3", die=die, dice="r r b b b f f", card="turn-two")
    assert {face for move in o.keeps for face in move.turn_to} == set(die)
    with pytest.raises(wp.InputError, match="never shows 'wizard'"):
        o.keeping("r r b b f f", turn_to="w")


@pytest.mark.parametrize("figures", [all_odds, all_keeps])
def test_what_takes_the_colours_as_alike_refuses_another_die(figures):
    with pytest.raises(wp.InputError, match="game's own dice"):
        next(figures(wp.table(die=TWO_WIZARDS).question))


@pytest.mark.parametrize(
    ("die", "cause"),
    [
        (range(1, 7), "need the game's faces"),
        (["red", "pink"], "'pink' is not on the dice"),
        (6, "not a die"),
        ("red", "not a die"),
        ([], "at least one"),
        ([["red"]], "no list of"),
        ({"red": -1, "blue": 2}, "none negative"),
        ({"red": float("nan")}, "must be numbers"),
        (dict.fromkeys(FACES, 0), "not all 0"),
        (range(10**12), "too long"),
        (range(5000), "at most 1,000 different faces"),
        ({"red": 1e-300, "blue": 1}, "about 6,300 digits"),
    ],
)
def test_a_bad_die_is_refused_with_its_cause(die, cause):
    for ask in (
        lambda: wp.odds("red 3", die=die),
        lambda: wp.table(die=die),
        lambda: wp.line_up("r3", die=die),
    ):
        with pytest.raises(wp.InputError, match=cause):
            ask()


def test_the_longest_weights_that_are_allowed_can_be_shown():
    o = wp.odds("red 3", die={"red": 10**142, "blue": 10**142 + 1, "fool": 1})
    assert str(o.hit) in repr(o)
    assert repr(o.score)
