import csv
import json
from fractions import Fraction

import pytest

import wizardprob as wp
from tests.depth import at_depth
from tests.views.device import Device
from tests.views.screen import Screen
from wizardprob import ui
from wizardprob.support.figures import in_full
from wizardprob.views.kit.panel import File
from wizardprob.views.odds.explorer import OddsPage


@pytest.mark.parametrize("card", wp.load_deck()[:: at_depth(11, 1)], ids=lambda card: card.name)
@pytest.mark.parametrize("seer", [None, "blue 4"])
def test_each_card_stands_beside_the_plain_round(card, seer):
    page, dice = OddsPage(), "r r w f b g y" if card.rules.late_prediction else None
    page.act("choose", "role:rider" if seer else "role:seer")
    page.act("tab", "cards")
    page.act("card", card.name)
    page.act("minus", 2)
    for face in (dice or "").split():
        page.act("enter", face)
    for odds in (
        wp.odds("red 3", seer=seer),
        wp.odds("red 3", seer=seer, card=card, dice=dice, largest_minus=2),
    ):
        assert f'data-exact="{odds.points}"' in page.html
    for tab in ("throws", "policies", "together", "working"):
        page.act("tab", tab)
        assert "wp-bad" not in page.html


def test_an_uploaded_deck_stays_text_and_a_faulty_one_changes_nothing():
    page = OddsPage()
    page.act("tab", "cards")
    page.act("deck", files=[File("a.toml", b'[[card]]\nname = "<b>x</b>"\nthrows = 1')])
    page.act("deck", files=[File("b.toml", b'[[card]]\nname = "y"\nthrows = 0')])
    assert "throws must be" in page.html
    assert "&lt;b&gt;x" in page.html and "<b>x" not in page.html
    assert 'data-exact="560/2187"' in page.html


def downloaded(device):
    return list(csv.reader(device.downloads[-1][1].decode("utf-8-sig").splitlines()))


@pytest.mark.parametrize("seer", [None, "red 4", "blue 1"])
def test_the_count_that_decides_has_the_table_and_the_download(seer):
    device, odds = Device(), wp.odds("red 3", seer=seer)
    page = device.open(OddsPage()).panel
    page.act("seer", seer or "")
    screen = Screen(page).tap("export", "csv")

    assert in_full(odds.hit) in screen.text.split(" 3 X ")[1].split("Tap a figure")[0]
    assert Fraction(*(int(cell.strip('="')) for cell in downloaded(device)[4][2:4])) == odds.hit
    assert "best-points" not in screen.text and "best-hit" not in screen.tap("tab", "policies").text


def test_the_count_throw_by_throw_agrees_with_the_dice():
    seers, riders = wp.odds("red 3"), wp.odds("red 2", seer="red 4")
    for throw in (1, 2, 3):
        assert seers.count_after(throw) == seers.after(throw).map(lambda dice: dice.count("red", "red"))
    assert riders.count_after(1) == seers.count_after(1) and riders.count_after(3) == riders.count
    assert riders.count_after(1)[2] < riders.count_after(2)[2] < riders.hit


@pytest.mark.slow
def test_who_hits_together_is_shown_downloaded_and_kept():
    device = Device()
    screen = device.open(OddsPage()).tap("tab", "together").tap("export_hits", "csv")
    assert "1573848323353231/3427648537559040" in screen.values("data-exact")
    assert [row[:2] for row in downloaded(device)[1:]] == [
        ["no", "no"],
        ["no", "yes"],
        ["yes", "no"],
        ["yes", "yes"],
    ]
    screen.panel.act("other", "1:green 1")
    screen = device.open(OddsPage())
    assert str(wp.line_up("red 3, blue 1, green 1").hits[True, True, True]) in screen.values("data-exact")
    assert not screen.tap("choose", "blue 1", "green 1", "role:rider").failed


def keep_reds(dice, throws_left):
    return dice.only("red")


@pytest.mark.slow
def test_an_own_policy_is_explored_and_stays_in_the_list():
    calls = []

    def counted(dice, throws_left):
        calls.append(dice)
        return dice if throws_left == 1 else dice.only("red")

    explorer = ui.explore_odds(policy=counted, joker="red")
    calls.clear()
    explorer.act("choose", "red 2")
    explorer.policy = "stand"
    assert explorer.odds.hit == Fraction(21 * 2**5, 3**7)
    explorer.act("choose", "policy:own")
    assert (explorer.policy, calls) == (counted, [])
    # A wizard is rethrown, so a die ends as a match with 1/6 + 5/6 * 1/3 = 4/9.
    assert explorer.odds.hit == 21 * Fraction(4, 9) ** 2 * Fraction(5, 9) ** 5
    assert "follows your own policy (counted)" in explorer.html


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        (lambda dice, left: 1 / 0, "ZeroDivisionError"),
        (lambda dice: dice, "TypeError"),
        (lambda dice, left: None, "must return the Dice to keep"),
        (lambda dice, left: wp.Dice(red=7), "not there"),
    ],
)
def test_a_faulty_policy_is_refused_with_its_cause(policy, cause):
    explorer = ui.explore_odds(policy="stand")
    before = explorer.html
    with pytest.raises(wp.InputError, match=cause):
        explorer.policy = policy
    assert (explorer.policy, explorer.html) == ("stand", before)


@pytest.mark.slow
def test_a_card_that_forbids_what_a_policy_does_is_told_on_the_page():
    explorer = ui.explore_odds(policy=keep_reds)
    explorer.act("card", "fools-stick")
    assert explorer.odds is None and "The policy was given" in explorer.html
    explorer.act("card", "")
    assert explorer.odds.hit == wp.odds("red 3", policy=keep_reds).hit


@pytest.mark.slow
def test_a_function_is_not_stored_and_no_stored_screen_takes_it_away():
    page, later = OddsPage(), OddsPage()
    page.take_policy(keep_reds)
    later.restore(json.loads(json.dumps(page.snapshot())))
    assert later.choices.policy == "best-points"
    page.restore(later.snapshot())
    assert page.choices.policy is keep_reds
