"""Getting to the dice: the start page, its links, and what a page costs and leaves behind."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.harness import scrolls_sideways, serious_violations, wait_for_lab_kernel, wait_until
from wizardprob.views.pages import build_page

MENU_ENTRIES = sum(block.html.count("<li") for block in build_page("start", "en").blocks)
THROW = ".wp [data-do=throw]:visible"


@pytest.fixture(params=["folder", "extension"])
def voila(request):
    return request.getfixturevalue(request.param)


def test_lab_opens_on_dice_and_its_links_lead_to_running_notebooks(lab, page):
    lab.open(page, "en/start")
    expect(page.locator(THROW)).to_have_text("Throw the dice")
    page.get_by_role("link", name="Deutsch", exact=True).click()
    page.get_by_role("link", name="Spielen", exact=True).click()
    expect(page.locator(".wp[lang=de] [data-do=start]")).to_be_visible()
    assert page.errors == []


def test_lab_runs_no_code_by_itself_that_is_not_ours(lab, page):
    notebook = json.loads((lab.folder / "en/round.ipynb").read_bytes())
    notebook["cells"][-1]["source"].append("\nopen('ran', 'w').close()")
    notebook["cells"][0]["source"] = ["[Onward](check.ipynb)"]
    (lab.folder / "en/changed.ipynb").write_text(json.dumps(notebook))
    lab.open(page, "en/changed")
    wait_for_lab_kernel(page)
    page.get_by_role("link", name="Onward").click()
    expect(page.locator(".wp:visible")).to_be_visible()
    assert page.locator(".wp").count() == 1
    assert not (lab.folder / "en/ran").exists()


SLOW_SESSIONS = """
const real = window.fetch;
window.fetch = async (request, ...more) => {
  const response = await real(request, ...more);
  const starts = request.method === "POST" && request.url.includes("api/sessions");
  if (starts) await new Promise((resolve) => setTimeout(resolve, 2000));
  return response;
};
"""


@pytest.mark.parametrize("by_itself", [True, False])
def test_a_notebook_runs_in_lab_though_its_kernel_is_slow_to_come(lab, page, by_itself):
    page.add_init_script(SLOW_SESSIONS)
    lab.open(page, "en/check" if by_itself else lab.notebook("from wizardprob import ui\nui.check_odds()"))
    expect(page.locator(".wp")).to_be_visible()


def test_the_start_page_leads_to_the_dice_and_back_on_a_phone(voila, phone):
    voila.open(phone, "en/start")
    phone.get_by_role("link", name="Deutsch").click()
    expect(phone.locator("html")).to_have_attribute("lang", "de")
    expect(phone.get_by_role("listitem")).to_have_count(MENU_ENTRIES)
    assert not scrolls_sideways(phone)
    assert serious_violations(phone) == []
    phone.get_by_role("link", name="eine einzelne Runde").click()
    expect(phone.locator(THROW)).to_be_visible()
    expect(phone.locator(".loading")).to_have_count(0)
    assert phone.url == f"{voila.base}voila/render/de/round.ipynb"
    assert "import" not in phone.locator("body").inner_text()
    assert not scrolls_sideways(phone)
    assert serious_violations(phone) == []
    phone.get_by_role("link", name="Startseite").click()
    expect(phone.get_by_role("listitem")).to_have_count(MENU_ENTRIES)
    assert phone.errors == []


def test_leaving_or_closing_a_page_frees_its_kernel(voila, new_page):
    page = voila.open(new_page(), "en/round")
    page.locator(THROW).click()
    expect(page.locator("[data-do=die]")).to_have_count(7)
    (first,) = voila.kernels()
    page.reload()
    expect(page.locator("[data-do=die]")).to_have_count(7)
    wait_until(lambda: first not in voila.kernels(), "the first kernel to end")
    page.close(run_before_unload=True)
    wait_until(lambda: not voila.kernel_processes(), "the second kernel to end")


def test_a_kernel_is_freed_without_beforeunload_as_on_a_tablet(folder, page):
    page.add_init_script("addEventListener('beforeunload', (event) => event.stopImmediatePropagation())")
    folder.open(page, "en/round").locator(THROW).click()
    page.get_by_role("link", name="Start page").click()
    wait_until(lambda: not folder.kernel_processes(), "the kernel to end")


# The page is too busy to look for a widget while its two seconds run out.
STALLING = """
const real = window.setTimeout;
window.setTimeout = (run, wait, ...more) => real(run, wait === 100 ? 8000 : wait, ...more);
"""


def test_no_panel_is_lost_on_a_slow_device(folder, page):
    page.add_init_script(STALLING)
    folder.run(page, "from wizardprob.ui import check_odds\ncheck_odds()", "check_odds()", "check_odds()")
    expect(page.locator(".wp")).to_have_count(3)
    assert page.errors == []


def test_a_teachers_own_cells_are_shown_in_the_app(folder, page):
    latex = "from IPython.display import Latex, Markdown\ndisplay(Latex('$x^$'), Markdown('**bold**'))"
    folder.run(
        page, "import sympy\nsympy.Rational(91, 216)", latex, "import ipywidgets\nipywidgets.IntSlider()"
    )
    expect(page.locator("mfrac")).to_have_text("91216")
    expect(page.locator("pre")).to_have_text("$x^$")
    expect(page.locator("strong")).to_have_text("bold")
    expect(page.get_by_role("slider")).to_be_visible()
