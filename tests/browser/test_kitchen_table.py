"""A real game on a phone of 375 × 667: few taps, and none of them after scrolling."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import scrolls_sideways, serious_violations
from tests.browser.table import control, go_on, phase, play_until, rested, resume_code, settle, tap, unfold
from wizardprob.faces import parse_face
from wizardprob.game.saving import from_code

NAMES = ["Annabel", "Ben", "Christopher", "Dora", "Emil"]
PREDICTIONS = ["red 4", "blue 2", "green 3", "red 3", "yellow 1"]
TOO_SMALL = """[...document.querySelectorAll(".wp-moment button")]
  .filter((button) => Math.min(button.offsetWidth, button.offsetHeight) < 44)
  .map((button) => button.outerHTML)"""


class Finger:
    """Counts its taps, and touches only what is on the screen."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, do, *values, seat=None):
        for value in values or [None]:
            box = rested(control(self.page, do, value, seat)).bounding_box()
            self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.taps += 1
            settle(self.page)
            self.check_fit()

    def enter(self, dice):
        self.tap("enter", *(parse_face(letter).value for letter in dice.split()))

    def check_fit(self):
        page = self.page
        assert page.evaluate("scrollY") == 0 and not scrolls_sideways(page)
        expect(page.locator(".wp-players > li").last).to_be_in_viewport(ratio=1)
        assert page.evaluate(TOO_SMALL) == []


def sit_down(app, phone, players, dice, lang="en"):
    app.open(phone, f"{lang}/play")
    settle(phone)
    for _seat in range(players - 2):
        tap(phone, "add_seat")
    phone.locator("[name=bot1]").select_option("")
    for seat, name in enumerate(NAMES[:players]):
        phone.locator(f"[name=name{seat}]").fill(name)
    tap(phone, "dice", dice)
    tap(phone, "start")
    phone.evaluate("scrollTo(0, 0)")
    return Finger(phone)


def scores(page):
    return [sheet.score for sheet in from_code(resume_code(page)).sheets]


def test_a_round_for_four_with_real_dice_takes_at_most_28_taps(app, phone):
    finger = sit_down(app, phone, 4, "real")
    finger.tap("predict", *PREDICTIONS[:4])
    finger.tap("joker", "red")
    finger.enter("r w b g g y f")
    finger.tap("stay", "all")
    expect(phone.locator("[data-do=die][aria-pressed=true]")).to_have_text(["red", "wizard"])
    finger.tap("rethrow")
    finger.enter("r b b g y")
    finger.tap("score", seat=1)
    finger.tap("score", seat=3)
    finger.tap("stay", seat=2)
    expect(phone.locator("[data-do=die][aria-pressed=true]")).to_have_text(["red", "wizard", "red"])
    finger.tap("rethrow")
    finger.enter("r g g y")
    finger.tap("next")
    assert (phase(phone), scores(phone)) == ("predict", [4, 2, -1, 3])
    assert finger.taps <= 28


def test_the_same_round_by_its_results_takes_at_most_14_taps(app, phone):
    finger = sit_down(app, phone, 4, "results")
    finger.tap("predict", *PREDICTIONS[:4])
    finger.tap("record", "red 4 X", "blue 2 X", "green 3 -1", "red 3 X")
    finger.tap("next")
    assert (phase(phone), scores(phone)) == ("predict", [4, 2, -1, 3])
    assert finger.taps <= 14


def test_a_typed_seed_is_gone_from_the_next_games_form_also_after_a_reload(app, phone):
    app.open(phone, "en/play")
    unfold(phone, "Cards, seed and rules")
    phone.locator("[name=seed]").fill("7b")
    tap(phone, "start")
    assert from_code(resume_code(phone)).setup.seed == "7b"
    unfold(phone, "Save or open a game")
    tap(phone, "leave")
    phone.reload()
    tap(phone, "start")
    assert from_code(resume_code(phone)).setup.seed != "7b"


def test_five_players_fit_and_half_entered_dice_survive_a_reload(app, phone):
    finger = sit_down(app, phone, 5, "real", "de")
    finger.tap("predict", *PREDICTIONS)
    finger.tap("joker", "red")
    finger.enter("r w r")
    phone.reload()
    expect(phone.locator(".wp-tray button")).to_have_text(["Rot", "Wizard", "Rot"])
    settle(phone)
    finger.enter("r g y f")
    assert serious_violations(phone, ".wp") == []
    finger.tap("correct", "", 2, "blue")
    assert serious_violations(phone, ".wp") == []
    # Two riders tap in the same instant.
    both = '[data-do=score][data-value*="@1@"], [data-do=score][data-value*="@4@"]'
    phone.locator(both).evaluate_all("buttons => buttons.forEach((button) => button.click())")
    expect(phone.locator(".wp-result")).to_have_count(2)
    finger.tap("stay", "all")
    finger.tap("hint")
    assert from_code(resume_code(phone)).throws_undone == 0
    assert phone.locator("[data-awake]").count() == 1
    tap(phone, "score")
    play_until(phone, "result")
    expect(phone.locator("[data-phase=result] .wp-badge")).to_be_visible()
    assert phone.locator(".wp-part").evaluate_all("all => all.every((e) => e.scrollWidth <= e.clientWidth)")


@pytest.mark.parametrize(("motion", "rolling"), [("no-preference", 7), ("reduce", 0)])
def test_dice_roll_unless_motion_is_reduced(app, new_page, motion, rolling):
    page = app.open(new_page(reduced_motion=motion), "en/round")
    go_on(page)
    names = page.locator(".wp-tray svg").evaluate_all(
        "dice => dice.map((die) => getComputedStyle(die).animationName)"
    )
    assert (len(names), names.count("wp-roll")) == (7, rolling)


def test_under_the_longest_card_the_page_moves_by_itself_to_show_card_and_players(folder, phone):
    folder.run(
        phone,
        "from wizardprob import cards, game, ui\n"
        f"setup = game.Setup({NAMES}, real_dice=True, deck=[cards.find_card('turn-two')])\n"
        "played = game.Game(setup)\n"
        f"for cell in {PREDICTIONS}: played = played.predict(cell)\n"
        "ui.play_game('de', game=played.name_joker('red').throw('r w r r g y f'))",
    )
    for do, value in ("stay", "all"), ("turning", ""):
        tap(phone, do, value)
        for part in phone.locator(".wp-card"), phone.locator(".wp-players"):
            expect(part).to_be_in_viewport(ratio=0.99)


def test_the_sheets_lie_open_and_a_new_game_starts_at_the_top(app, phone):
    sit_down(app, phone, 5, "real")
    expect(phone.locator(".wp-sheets")).to_be_visible()
    unfold(phone, "Save or open a game")
    tap(phone, "leave")
    expect(control(phone, "resume")).to_be_in_viewport()
