"""What a pupil does on a lesson's page."""

from playwright.sync_api import expect

from tests.browser.table import rested


def opened(server, page, path):
    server.open(page, path)
    expect(page.locator("[data-do=guess]").first).to_be_visible()
    return page


def tap(page, control):
    """Press a control, and wait until the kernel has answered."""
    rested(control).click()
    expect(page.locator(".wp[data-busy]")).to_have_count(0)


def guess_and_reveal(page):
    """Make the topmost open guess, then look at its answer."""
    panel = page.locator(".wp", has=page.locator("[data-do=guess]")).first
    for choice in panel.locator(".wp-choice").all():
        tap(page, choice.locator("button").last)
    tap(page, panel.locator("[data-do=guess]"))
    tap(page, page.locator("[data-do=reveal]").first)


def answer(page, index, text):
    field = page.locator(f"[name=answer{index}]")
    field.fill(text)
    field.press("Enter")
    return page.locator(".wp-exercise", has=field)


def go_to_step(page, title):
    """On a paced page, choose a step from the list of all by the beginning of its title."""
    page.locator(".path-fold").click()
    page.locator(f'.period a[title^="{title}"]').first.click()
    return page.locator(".step[data-shown]")
