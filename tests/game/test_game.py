from dataclasses import replace

import pytest

import wizardprob as wp
from wizardprob.cards import find_card
from wizardprob.game import Game, Player, Setup, Sheet
from wizardprob.game.events import Predict, Undone
from wizardprob.game.round import Round
from wizardprob.rules import CELLS, parse_prediction


def table(*cells, card=None, dice=None, **settings):
    """A game with real dice in which the cells are predicted and wizards count as red."""
    deck = card and [find_card(card)]
    game = Game(Setup(list("ABCDE"[: len(cells)]), real_dice=True, deck=deck, **settings))
    for cell in cells:
        game = game.predict(cell)
    return game.name_joker("red").throw(dice) if dice else game


@pytest.mark.parametrize(
    ("cells", "seer"),
    [
        (["red 5", "blue 1", "green 2"], 2),
        (["red 1", "blue 3", "green 3"], 1),
        (["red 1", "red 5", "blue 1"], 2),
        (["red 1", "red 5"], 0),
    ],
)
def test_the_next_seer(cells, seer):
    assert table(*cells).round.next_seer() == seer


def test_riders_decide_first_and_those_who_stay_score_with_the_seer():
    game = table("red 3", "blue 1", "green 2", dice="r r b g y y f")
    with pytest.raises(wp.InputError, match="other players first"):
        game.rethrow([0])
    game = game.stay(2).score(1).rethrow([2, 3, 4, 5, 6]).throw("w y y y y").stay().score().score()
    assert [str(sheet) for sheet in game.sheets] == ["red 3 X", "blue 1 X", "green 2 -2"]
    assert (game.round.number, game.actor) == (2, 2)


@pytest.mark.parametrize("counts", [False, True])
def test_a_fool_scoring_is_a_choice_even_on_a_hit(counts):
    game = table("red 3", dice="r r w f f b b", fools_count_as_x=counts)
    assert game.score().sheets[0].score == 3
    sheet = game.score(fool=True).sheets[0]
    assert (sheet.score, sheet.crosses, sheet.fools_used) == (0, counts, {2})


def test_a_player_with_no_legal_cell_sits_the_round_out():
    nearly_full = Sheet.parse(", ".join(f"{cell} -1" for cell in CELLS[1:]))
    now = Round.begin((Sheet(), nearly_full, Sheet())).apply(Predict(0, CELLS[0]))
    assert now.waiting == (2,)


@pytest.mark.parametrize(
    ("game", "move", "words"),
    [
        (Game(Setup(["A", "B"])).predict("red 3"), lambda g: g.predict("red 3"), "taken this round"),
        (table("red 3", dice="7 red").score(), lambda g: g.predict("red 3"), "on the sheet already"),
        (table("red 3"), lambda g: g.throw("7 red"), "joker colour first"),
        (table("red 3").name_joker("red"), lambda g: g.throw("6 red"), "now: 7. Given: 6"),
        (table("red 3").name_joker("red"), lambda g: g.throw(), "real dice"),
        (table("red 3", dice="r 6f"), lambda g: g.score(fool=True), "No fool scoring"),
        (table("red 3", dice="7 red"), lambda g: g.rethrow([7]), "dice on the table"),
        (table("red 3", dice="7 red"), lambda g: g.rethrow([]), "at least one"),
        (table("red 3", dice="7 red"), lambda g: g.turn([0], ["blue"]), "cannot be turned"),
        (table("red 3", "red 2", dice="7 red"), lambda g: g.score(0), "not that player's turn"),
        (table("red 3", card="fools-stick", dice="r 6f"), lambda g: g.rethrow([1]), "must stay"),
        (table("red 3", card="small-cup", dice="7 red"), lambda g: g.rethrow(range(4)), "at most 3"),
        (table("red 3", card="turn-two", dice="7 red"), lambda g: g.turn(range(3), "bbb"), "at most 2"),
        (
            table("red 3", card="turn-two", dice="7 red").turn([0], "b"),
            lambda g: g.turn([1], "b"),
            "cannot be turned",
        ),
        (
            table("red 3", card="two-throws", dice="7 red").rethrow([0]).throw("b"),
            lambda g: g.rethrow([0]),
            "No throw",
        ),
        (
            table("red 3", card="kept-stay-kept", dice="7 red").rethrow([0]).throw("r"),
            lambda g: g.rethrow([1]),
            "must stay",
        ),
    ],
)
def test_an_illegal_move_says_why(game, move, words):
    with pytest.raises(wp.InputError, match=words):
        move(game)


def test_one_seed_brings_the_same_luck_whatever_is_kept():
    game = Game(Setup(["A"], seed=" Klasse 7B")).predict("red 3").name_joker("red").throw()
    other = Game(Setup(["B"], seed="klasse 7b")).predict("blue 1").name_joker("red").throw()
    assert game.rethrow([2, 5]).throw().round.faces[5] == other.rethrow(range(7)).throw().round.faces[5]
    assert game.round.faces == other.round.faces


def test_undo_takes_back_a_move_and_notes_a_throw():
    before = Game(Setup(["A"], seed=1)).predict("red 3").name_joker("red").throw()
    assert before.score().undo() == before
    undone = before.rethrow([0]).throw().undo()
    assert (undone.round, undone.events[-1]) == (before.round, Undone(1))
    assert undone.rethrow([1]).throw().undo().undo().undo().throws_undone == 3
    with pytest.raises(wp.InputError, match="nothing to undo"):
        Game(before.setup).undo()


def test_undo_passes_over_the_moves_of_bots():
    start = Game(Setup(["A", Player("B", "greedy")], seed=1))
    assert start.predict("red 3").predict("blue 2").undo() == start


def test_odds_at_the_table_are_those_of_the_same_question():
    game = table("red 3", "blue 2", card="turn-two", dice="7 blue").stay().turn([0], "r")
    asked = {"joker": "red", "card": "turn-two", "dice": "r 6b", "throws_left": 1, "turn_used": True}
    assert game.round.odds(0).points == wp.odds("red 3", **asked).points
    assert game.round.odds(1).hit == wp.odds("blue 2", seer="red 3", **asked).hit


def test_a_double_round_and_striking_out():
    sheet, cell, dice = Sheet.parse("blue 1 -2, blue 2 -3"), parse_prediction("red 3"), wp.Dice("3r 4y")
    double = sheet.scored(sheet.bet(cell, None, find_card("double-round").rules), dice)
    struck = sheet.scored(sheet.bet(cell, None, find_card("strike-out").rules), dice)
    assert (double.score, double.crosses, struck.score, struck.largest_minus) == (1, 2, 1, 2)
    assert [Sheet.parse(str(each), cards=True) for each in (double, struck)] == [double, struck]


def test_each_shuffle_holds_every_card_once():
    setup = Setup(["A"], seed=1, deck=wp.load_deck())
    first, second = ([setup.card(n) for n in range(start, start + 11)] for start in (1, 12))
    assert set(first) == set(second) == set(setup.deck)
    assert first != second


@pytest.mark.parametrize("players", [[], list("ABCDEF"), ["A", "a"], [" "], ["x" * 41], ["a\nb"]])
def test_who_cannot_play(players):
    with pytest.raises(wp.InputError):
        Setup(players)


@pytest.mark.parametrize(
    "text",
    [
        "red 5 x, blue 4 -1, green 2 fool 1",
        "ROT 5 X; Blau-4: −1\ngrün – 2 Narr 1,",
        "5 red ✗ blue4 minus 1 gruen2 n1",
    ],
)
def test_a_sheet_as_people_type_it(text):
    assert str(Sheet.parse(text)) == "red 5 X, blue 4 -1, green 2 fool 1"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("red 5", "not an entry"),
        ("red 5 x, red 5 -1", "used once"),
        ("red 5 fool 1, red 4 fool 1", "Fool cell 1"),
        ("red 5 fool 6", "not a fool cell"),
        ("red 3 -5", "-1 to -4"),
        ("red 3 -0", "cannot happen"),
        ("red 3 xx", "one x"),
    ],
)
def test_what_is_no_sheet(text, words):
    with pytest.raises(wp.InputError, match=words):
        Sheet.parse(text)


def test_nine_x_end_the_game_with_a_bonus():
    eight = Sheet.parse(", ".join(f"{cell} x" for cell in CELLS[:8]) + ", blue 1 fool 2")
    assert (eight.finished, eight.score) == (False, 21)
    nine = replace(eight, fools_count_as_x=True)
    assert (nine.finished, nine.score) == (True, 24)
