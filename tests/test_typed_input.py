import pytest

from wizardprob import Dice, InputError
from wizardprob.rules import parse_fool_cells, parse_prediction
from wizardprob.support.language import language


@pytest.mark.parametrize(
    "text",
    ["green 5", "GRÜN 5", "gruen5", "5 Green", "grün-5", "grün – 5", " gru\u0308n,\u00a05 ", "gr 5", "5g"],
)
def test_predictions(text):
    assert parse_prediction(text) == ("green", 5)


@pytest.mark.parametrize(
    "text", ["", "red", "3", "red 0", "red 6", "red 3.5", "-3 red", "fool 2", "pink 1", None]
)
def test_no_predictions(text):
    with pytest.raises(InputError):
        parse_prediction(text)


@pytest.mark.parametrize(
    "text",
    [
        "r r r w w f f",
        "R,R,R, W,W, N,N",
        "rrrwwff",
        "3 red 2 wizard 2 fool",
        "3 rote, 2 Zauberer, 2 Narren",
        "red 3 joker 2 fools 2",
        "3r 2w 2f",
        "r3 w2 f f",
        "r r r 2w f f",
        "3 × red, 2x wizard; fool x2",
    ],
)
def test_dice(text):
    assert Dice(text).counts == (3, 0, 0, 0, 2, 2)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("red 2 blue 4 fool", "not clear"),
        ("1 2 3 4 5 6 6", "not clear"),
        ("r r q", "'q' is not on the dice"),
        ("99 red", "at most 12"),
        ("r" * 5000, "too long"),
        ((1, 2), "six counts"),
        ((1, 2, -1, 0, 0, 0), "not a number of dice"),
    ],
)
def test_no_dice(given, words):
    with pytest.raises(InputError, match=words):
        Dice(given)


def test_a_bare_g_is_ambiguous_in_german_only():
    assert Dice("g") == Dice(green=1)
    with language("de"):
        assert Dice("ge gr") == Dice(yellow=1, green=1)
        for read in (lambda: Dice("r g"), lambda: Dice("rgb"), lambda: parse_prediction("g 3")):
            with pytest.raises(InputError, match=r"Gelb.*Grün.*ge.*gr"):
                read()


@pytest.mark.parametrize("lang", ["de", "en"])
def test_dice_read_back_as_they_are_shown(lang):
    dice = Dice((1, 2, 1, 1, 1, 1))
    with language(lang):
        assert Dice(str(dice)) is dice


def test_fool_cells():
    assert parse_fool_cells("1, 2") == parse_fool_cells("2 1") == parse_fool_cells([1, 2]) == {1, 2}
