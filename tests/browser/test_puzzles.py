"""Getting better on a phone: from a game's review to a solved puzzle."""

from playwright.sync_api import expect

from tests.browser.harness import scrolls_sideways, serious_violations
from tests.browser.table import control, settle, tap, unfold
from tests.views.puzzles.test_puzzles import BOT, played
from wizardprob.game import save_game


def check(page):
    assert not scrolls_sideways(page) and serious_violations(page, ".wp") == []
    sizes = page.locator(".wp button:visible, .wp summary:visible").evaluate_all(
        "controls => controls.map(each => Math.min(each.offsetWidth, each.offsetHeight))"
    )
    assert min(sizes) >= 44


def test_saved_games_become_puzzles_that_work_by_keyboard(app, new_page, tmp_path):
    files = [tmp_path / f"{seed}.json" for seed in range(2)]
    for seed, file in enumerate(files):
        save_game(played("Zoë", BOT, seed=seed), file)
    phone = app.open(new_page(phone=True, color_scheme="dark"), "de/puzzles")
    settle(phone)
    check(phone)
    unfold(phone, "Spiele hinzufügen")
    phone.locator("input[type=file]").set_input_files(files)
    expect(phone.locator(".wp-table").first).to_be_visible()
    settle(phone)
    check(phone)
    control(phone, "practise").press("Enter")
    expect(phone.locator(".wp-players")).to_be_in_viewport(ratio=1)
    check(phone)
    question = phone.locator(".wp-moment").inner_text()
    phone.reload()
    expect(phone.locator(".wp-moment")).to_have_text(question, use_inner_text=True)
    settle(phone)
    control(phone, "solution").press("Enter")
    expect(control(phone, "practise")).to_be_focused()
    expect(control(phone, "practise")).to_be_in_viewport(ratio=1)
    check(phone)
    tap(phone, "overview")
    assert not phone.errors
