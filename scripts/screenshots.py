"""Retake the manual's pictures.

python -m scripts.screenshots
"""

import base64
import re
import tempfile
from pathlib import Path
from random import Random

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser import harness
from tests.browser.table import play_until, settle, tap
from tests.hosts.server.rooms import Class, check
from tests.site.serving import WebSpace
from wizardprob.classroom.course import find_lesson
from wizardprob.hosts.browser.site import site_files

IMAGES = Path(__file__).parents[1] / "docs" / "images"
MATCHES = "[data-do=die]:is([data-face=red], [data-face=wizard])"


def still(page: Page) -> bytes:
    """The screen, once charts have come to rest."""
    page.mouse.move(0, 0)
    page.wait_for_timeout(2500)
    return page.screenshot()


def round_in_lab(browser: Browser, lab: harness.Server) -> bytes:
    """The packaged notebook, in the middle of a round with too few matches."""
    page = harness.new_page(browser.new_context(viewport={"width": 1280, "height": 860}))
    settle(lab.open(page, "en/round"))
    tap(page, "throw")
    while page.locator(MATCHES).count() != 2:
        tap(page, "again")
        tap(page, "throw")
    for match in page.locator(MATCHES).all():
        match.click()
        settle(page)
    page.locator(".js-plotly-plot").wait_for()
    page.locator(".jp-WindowedPanel-outer").evaluate("notebook => notebook.scrollTo(0, 0)")
    return still(page)


def phones(browser: Browser, site: WebSpace) -> bytes:
    """Three screens of the site, side by side: the companion, the ladder and a game."""
    page = harness.new_page(browser.new_context(**harness.PHONE))
    page.goto(site.base + "en/check.html")
    settle(page)
    tap(page, "company", "4 rider")
    tap(page, "predict", "blue 4", "red 2")
    tap(page, "joker", "blue")
    tap(page, "count", 1, 3, 1)
    page.locator(".wp-verdict", has_text="★").wait_for()
    screens = [still(page)]
    page.goto(site.base + "en/play.html")
    settle(page)
    screens.append(still(page))
    tap(page, "challenge", "casual")
    tap(page, "predict", "red 3")
    play_until(page, "seer")
    screens.append(still(page))
    sheet = browser.new_page(viewport={"width": 1200, "height": 100})
    style = "width:375px;border:1px solid #999;border-radius:14px"
    pictures = (
        f'<img style="{style}" src="data:image/png;base64,{base64.b64encode(s).decode()}">' for s in screens
    )
    sheet.set_content(f'<body style="display:flex;align-items:start;gap:24px">{"".join(pictures)}</body>')
    return sheet.screenshot(full_page=True)


def lesson_step(browser: Browser, app: harness.Server) -> bytes:
    """A step of lesson 1 on a tablet, after a hundred throws of one die."""
    tablet = browser.new_context(viewport={"width": 1024, "height": 1080}, reduced_motion="reduce")
    page = harness.new_page(tablet, paced=True)
    settle(app.open(page, "en/lesson1"))
    page.locator("a[rel=next]:visible").click()
    page.get_by_role("button", name="100 ×", exact=True).click()
    return still(page)


def room(browser: Browser, app: harness.Server) -> bytes:
    """The teacher's page of a room in which simulated pupils answer at random."""
    opened, luck, lesson = Class(app, "lesson2"), Random(2), find_lesson(2)
    opened.teacher.act("give_names", "on")
    for _pupil in range(8):
        pupil = opened.pupil("")
        for number, exercise in enumerate(list(lesson.exercises().values())[: luck.randint(3, 6)]):
            wrong = [mistake.working for mistake in exercise.typical_mistakes] + ["1/5", "0.3"]
            for text in wrong[: luck.choice([0, 0, 0, 1, 1, 3])] + [exercise.answer_text] * (
                luck.random() < 0.8
            ):
                check(pupil, number, text)
    page = harness.new_page(browser.new_context(viewport={"width": 1100, "height": 860}))
    page.goto(re.findall('data-copy="([^"]+)"', opened.teacher.html)[-1])
    return page.locator("[data-panel]").nth(1).screenshot()


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        chromium = harness.launch_chromium(playwright)
        with WebSpace(site_files()) as site:
            (IMAGES / "phones.png").write_bytes(phones(chromium, site))
        with harness.Server("lab", folder) as lab:
            (IMAGES / "round.png").write_bytes(round_in_lab(chromium, lab))
        with harness.Server("app", folder) as app:
            (IMAGES / "room.png").write_bytes(room(chromium, app))
            (IMAGES / "lesson.png").write_bytes(lesson_step(chromium, app))
