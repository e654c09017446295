"""The panels' traits: read, set, linked and observed."""

import pytest
import traitlets

import wizardprob as wp
from tests.views.device import Device
from wizardprob import ui
from wizardprob.coach import advise
from wizardprob.game import Game, Setup


def test_the_explorer_is_set_and_observed():
    panel, seen = ui.explore_odds("de", prediction="blue 4"), []
    panel.observe(lambda change: seen.append((panel.prediction, change.new.hit)), "odds")
    panel.prediction = "Grün 2"
    panel.act("tab", "policies")
    panel.act("choose", "red 5")
    assert seen == [(cell, wp.odds(cell).hit) for cell in ("green 2", "red 5")]
    panel.seer, panel.joker, panel.policy, panel.card = ("blue", 4), "rot", "stand", wp.load_deck()[0]
    given = {"seer": "blue 4", "joker": "red", "policy": "stand", "card": wp.load_deck()[0].name}
    assert {name: getattr(panel, name) for name in given} == given
    assert f'data-exact="{wp.odds("red 5", **given).points}"' in panel.html
    panel.seer = panel.card = None
    assert panel.odds.hit == wp.odds("red 5", joker="red", policy="stand").hit


def test_panels_are_linked_both_ways():
    explorer, round_, companion = ui.explore_odds(prediction="blue 4"), ui.play_round(), ui.check_odds()
    traitlets.link((explorer, "prediction"), (round_, "prediction"))
    traitlets.link((explorer, "lang"), (round_, "lang"))
    traitlets.dlink((explorer, "prediction"), (companion, "prediction"))
    round_.act("choose", "green 5")
    round_.act("language", "de")
    assert (explorer.odds.hit, companion.odds.hit) == (wp.odds("green 5").hit,) * 2
    assert "Grün 5" in explorer.html and str(round_.game.round.predictions[0].key) == "green 5"


@pytest.mark.parametrize(
    ("make", "name", "value"),
    [
        (ui.explore_odds, "prediction", "red 9"),
        (ui.explore_odds, "prediction", "card:double-round"),
        (ui.explore_odds, "policy", "nap"),
        (ui.explore_odds, "odds", None),
        (ui.check_odds, "sheet", "red 3 xxx"),
        (ui.play_game, "game", 3),
        (ui.play_round, "lang", "xx"),
        (ui.teacher_page, "lesson", 99),
    ],
)
def test_a_bad_value_raises_and_changes_nothing(make, name, value):
    panel = make()
    before = getattr(panel, name), panel.html
    with pytest.raises(traitlets.TraitError):
        setattr(panel, name, value)
    assert (getattr(panel, name), panel.html) == before


def test_the_game_is_followed_and_handed_in():
    table, games = ui.play_game(), []
    table.observe(lambda change: games.append(change.new), "game")
    assert table.game is None
    table.game = game = Game(Setup(["Ada", "Ben"], seed=1)).predict("red 3")
    assert games == [game] and "Ben" in table.html
    table.game = None
    assert games == [game, None]


def test_the_companion_the_class_and_the_teachers_page():
    companion = ui.advisor("de", sheet="Rot 5 x")
    assert (companion.sheet, str(companion.advice.best)) == ("red 5 X", str(advise("red 5 x").best))
    page = ui.teacher_page()
    page.lesson = 3
    page.act("paste", pasted="red;yellow;green;blue;wizard;fool\n2;1;1;1;1;1")
    page.act("accept_tables", 1)
    assert (page.panel.lesson, page.data.dice, ui.class_data().data.dice) == (3, 7, 0)


@pytest.mark.parametrize("cell", ["blue 4", "red 3"])
def test_a_given_value_wins_over_the_screen_that_a_browser_kept(cell):
    device = Device()
    device.open(ui.explore_odds().panel).tap("choose", "green 1")
    assert device.open(ui.explore_odds().panel).panel.choices.cell.key == "green 1"
    assert device.open(ui.explore_odds(prediction=cell).panel).panel.choices.cell.key == cell
