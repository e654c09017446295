"""Whole games, and all the ways in which one must not get lost."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.harness import scrolls_sideways, serious_violations
from tests.browser.table import control, go_on, phase, play_until, resume_code, settle, tap, unfold
from wizardprob.game.saving import from_code, load_game

NAMES = ["<b>Zoë</b>", "$x$ =1+1"]

ENDING = """
from wizardprob.game import Game, Player, Setup
from wizardprob.ui import play_game
sheet = "red 5 x, red 4 x, blue 5 x, blue 4 x, green 5 x, green 4 x, yellow 5 x"
play_game(game=Game(Setup(["W" * 40, Player("Bot", "ambitious")], seed=1, sheets=[sheet, sheet])))
"""


def start(server, page, *names, seed="4"):
    """A game of the named people; one alone plays against the bot."""
    server.open(page, "en/play")
    settle(page)
    for seat, name in enumerate(names):
        page.locator(f"[name=bot{seat}]").select_option("")
        page.locator(f"[name=name{seat}]").fill(name)
    unfold(page, "Cards, seed and rules")
    page.locator("[name=seed]").fill(seed)
    tap(page, "start")


def expect_result(page, server):
    game = from_code(resume_code(page))
    on_disk = list(map(load_game, server.data.rglob("*.json")))
    assert game.over and on_disk == ([game] if server.kind == "lab" else [])
    expect(page.locator(".wp-winner")).to_contain_text(game.setup.players[game.winners[0]].name)
    expect(page.locator(".wp-sheet .wp-count")).to_have_text([f"Score: {s.score}" for s in game.sheets])
    assert not page.errors


def test_the_end_of_a_game_and_its_review_in_jupyterlab(lab, page):
    lab.run(page, ENDING)
    settle(page)
    play_until(page, "over")
    expect_result(page, lab)
    tap(page, "reviewed")
    axis = page.locator(".wp-review .xtick text").first
    expect(axis).to_have_css("fill", "rgb(35, 32, 43)")
    assert serious_violations(page, ".wp") == []
    page.get_by_role("menuitem", name="Settings").click()
    for entry in ("Theme", "JupyterLab Dark"):
        page.locator(".lm-Menu").get_by_text(entry, exact=True).click()
    expect(axis).to_have_css("fill", "rgb(241, 238, 247)")
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    assert serious_violations(page, ".wp") == []


def test_the_end_of_a_game_in_the_app_on_a_phone(folder, phone):
    folder.run(phone, ENDING)
    settle(phone)
    seen = set()
    while True:
        assert not scrolls_sideways(phone)
        if (now := phase(phone)) not in seen:
            seen.add(now)
            assert serious_violations(phone, ".wp") == []
        if now == "over":
            break
        go_on(phone, touch=True)
    assert seen >= {"predict", "joker", "throw", "ride", "seer", "result"}
    expect_result(phone, folder)


def test_a_game_survives_a_killed_kernel_and_names_stay_text(server, page):
    start(server, page, *NAMES)
    play_until(page, "result")
    play_until(page, "seer")
    code, shown = resume_code(page), page.locator(".wp-players").inner_text()
    server.kill_kernels()
    expect(page.locator(".wp-warning")).to_contain_text("has stopped")
    expect(page.locator(".wp-warning")).to_contain_text("kept in this browser")
    server.shut_down_kernels()
    server.open(page, "en/play")
    settle(page)
    assert (resume_code(page), page.locator(".wp-players").inner_text()) == (code, shown)
    expect(page.locator(".wp-sheet .wp-name")).to_have_text(NAMES)
    play_until(page, "result")


def reload(page):
    page.reload()
    settle(page)


def leave(page):
    if not control(page, "leave").is_visible():
        unfold(page, "Save or open a game")
    tap(page, "leave")


def resume(page, name):
    page.locator("[data-do=resume]", has_text=name).click()
    settle(page)


def test_resuming_seven_times_loses_no_other_game_and_deleting_takes_one(app, page):
    start(app, page, "Ada")
    go_on(page)
    first = resume_code(page)
    leave(page)
    page.locator("[name=name0]").fill("Bea")
    tap(page, "start")
    for _time in range(7):
        reload(page)
        leave(page)
        resume(page, "Bea")
    leave(page)
    expect(page.locator("[data-do=resume]")).to_contain_text(["Bea", "Ada"])
    page.get_by_label("Delete: Ada").click()
    expect(page.locator("[data-do=resume]")).to_have_text([re.compile("Bea")])
    reload(page)
    tap(page, "undelete_entry")
    resume(page, "Ada")
    assert resume_code(page) == first


def test_a_new_game_with_an_old_seed_and_an_undone_move_survive_a_reload(app, page):
    start(app, page, "Ada", seed="7b")
    play_until(page, "result")
    go_on(page)
    leave(page)
    tap(page, "start")
    play_until(page, "throw")
    newer = resume_code(page)
    reload(page)
    assert resume_code(page) == newer
    tap(page, "undo")
    reload(page)
    assert phase(page) == "joker"
    leave(page)
    expect(page.locator("[data-do=resume]")).to_contain_text(["Round 1", "Round 2"])


def test_a_game_that_the_release_left_in_the_browser_opens(app, page):
    stored = json.loads(
        (Path(__file__).parents[1] / "views" / "table" / "format-1-storage.json").read_text("utf-8")
    )
    app.open(page, "en/play")
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    reload(page)
    resume(page, "Zoë")
    assert from_code(resume_code(page)) == from_code(json.loads(next(iter(stored.values())))["data"]["code"])
    tap(page, "cell", "blue 2")
    expect(control(page, "guess")).to_be_visible()


def test_without_storage_a_file_or_a_code_takes_the_game_to_another_browser(app, new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.add_init_script(
        "Storage.prototype.setItem = () => { throw new DOMException('QuotaExceededError'); }"
    )
    start(app, page, "Ada")
    expect(page.locator(".wp-warning")).to_contain_text("cannot store")
    play_until(page, "result")
    unfold(page, "Save or open a game")
    page.get_by_role("button", name="Copy the resume code").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    code = page.evaluate("navigator.clipboard.readText()")
    with page.expect_download() as download:
        tap(page, "download")

    other = new_page()
    other.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })")
    app.open(other, "en/play")
    unfold(other, "Continue a saved game")
    other.get_by_label("Paste a resume code").fill(code[:-9])
    other.keyboard.press("Enter")
    expect(other.locator(".wp-messages")).to_contain_text("incomplete or mistyped")
    other.locator("[type=file]").set_input_files(download.value.path())
    expect(other.locator("[data-copy]")).to_have_attribute("data-copy", code)
    other.locator("[type=file]").set_input_files({"name": "a", "mimeType": "a/b", "buffer": bytes(2_000_000)})
    expect(other.locator(".wp-warning")).to_contain_text("too large")
    assert resume_code(other) == code


def test_fifty_quick_clicks_leave_one_chart_and_a_legal_game(app, page):
    start(app, page, "Ada")
    play_until(page, "seer")
    before = from_code(resume_code(page))
    page.evaluate(
        """async () => {
          for (let n = 0; n < 50; n++) {
            const buttons = document.querySelectorAll("[data-do=die],[data-focus]:enabled");
            buttons[(5 * n) % buttons.length].click();
            await new Promise((done) => setTimeout(done, 25));
          }
        }"""
    )
    settle(page)
    expect(page.locator(".wp-messages")).not_to_contain_text("no fault of yours")
    assert len(from_code(resume_code(page)).events) > len(before.events)
    play_until(page, "seer")
    expect(page.locator(".js-plotly-plot")).to_have_count(1)
    expect(control(page, "undo")).to_have_count(1)
    assert not page.errors
