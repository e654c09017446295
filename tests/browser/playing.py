"""A game at the table, for tests that are about what happens around it."""

from playwright.sync_api import expect

from tests.browser.table import go_on, resume_code, tap
from wizardprob.game.saving import from_code


def start_game(page, name):
    """Sit down against a bot."""
    page.locator("[name=name0]").fill(name)
    tap(page, "start")
    expect(page.locator("[data-phase=predict]")).to_be_visible()


def play_on(page, taps):
    for _ in range(taps):
        go_on(page)


def shown_game(page):
    return from_code(resume_code(page))
