import pytest
from playwright.sync_api import expect

import wizardprob as wp
from tests.browser.harness import scrolls_sideways, serious_violations, wait_until
from wizardprob.support.figures import percent


def drawn(page):
    return page.evaluate("document.querySelector('.js-plotly-plot')?.data?.map((trace) => trace.y) ?? []")


def shows(page, key, fraction):
    expect(page.locator(f"[data-key={key}] [data-exact]")).to_have_attribute("data-exact", str(fraction))


def test_the_odds_page_shows_the_cores_figures(server, page):
    server.open(page, "en/odds")
    page.locator("[data-value='blue 4']").click()
    shows(page, "chosen-hit", wp.odds("blue 4").hit)
    page.get_by_role("button", name="fool", exact=True).click()
    fools = [[float(100 * wp.odds("blue 4").face("fool", n)[k]) for k in range(8)] for n in (1, 2, 3)]
    wait_until(lambda: drawn(page) == fools, "the bars of the fools")

    page.get_by_role("button", name="Other player").click()
    page.get_by_label("The Seer's prediction").select_option("red 5")
    page.locator("[data-value='green 1']").click()
    page.get_by_role("button", name="Policies").click()
    shows(page, "side1-hit", wp.odds("green 1", seer="red 5", policy="keep-matches").hit)

    page.get_by_role("button", name="Cards").click()
    page.get_by_label("Expert card").select_option("fools-stick")
    shows(page, "side0-points", wp.odds("green 1", seer="red 5").points)
    shows(page, "side1-points", wp.odds("green 1", seer="red 5", card="fools-stick").points)
    assert not page.errors


def test_every_tab_fits_a_phone_in_german(app, phone):
    app.open(phone, "de/odds")
    for tab in ("Strategien", "Karten", "Zusammen", "Rechenweg", "Würfe"):
        phone.get_by_role("button", name=tab, exact=True).tap()
        expect(phone.get_by_role("button", name=tab, exact=True)).to_have_attribute("aria-pressed", "true")
        assert not scrolls_sideways(phone)
        assert serious_violations(phone, ".wp") == []
    assert phone.locator(".wp-scroll:has(.wp-exact)").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_no_formula_is_wider_than_a_phone(folder, phone):
    folder.run(
        phone,
        "from wizardprob.ui import explore_odds\n"
        "for given in ({'policy': 'keep-matches', 'card': 'eighth-die'}, {'seer': 'blue 1'}):\n"
        "    panel = explore_odds(**given)\n"
        "    panel.act('tab', 'working')\n"
        "    display(panel)",
    )
    expect(phone.locator(".wp-working")).to_have_count(4)
    overflow = "boxes => boxes.map((box) => box.scrollWidth - box.clientWidth)"
    assert max(phone.locator(".wp-formula").evaluate_all(overflow)) <= 0


def test_own_figures_and_linked_widgets_work_in_the_app(folder, page):
    folder.run(
        page,
        "import ipywidgets, wizardprob as wp\nwp.odds('red 3').count.figure('</script>')",
        "from wizardprob import ui\npanel, text = ui.explore_odds(prediction='blue 4'), ipywidgets.Label()\n"
        "ipywidgets.dlink((panel, 'prediction'), (text, 'value'))\nipywidgets.VBox([text, panel])",
    )
    expect(page.locator(".own-figure .bars .point")).to_have_count(8)
    page.locator("[data-value='green 2']").click()
    expect(page.locator(".widget-label", has_text="green 2")).to_be_visible()
    assert not page.errors and all(
        url.split("/")[2].startswith("127.0.0.1") for url in page.requests if "//" in url
    )


@pytest.fixture
def pocket(cli, tmp_path):
    path = tmp_path / "odds.html"
    assert cli("table", "--html", path).status == 0
    assert path.stat().st_size < 1_000_000
    return path.as_uri()


def test_the_pocket_page_works_offline_and_prints_on_one_page(pocket, new_page):
    phone = new_page(phone=True, offline=True)
    phone.goto(pocket)

    def tap(*controls):
        for name, value in (control.split("=") for control in controls):
            phone.locator(f"[data-do={name}][data-value='{value}']").tap()

    tap("cell=green 4", "matches=2", "fools=1", "left=1")
    best = wp.odds("green 4", dice="g w f r r b y", throws_left=1).keeps[0]
    expect(phone.locator("#keep")).to_contain_text(
        f"Rethrow {len(best.picked)}.Exact hit {percent(best.hit)}"
    )
    assert not scrolls_sideways(phone)
    assert serious_violations(phone, ".wp") == []

    tap("role=rider", "colour=blue", "number=4", "joker=green", "cell=green 2")
    rider = wp.odds("green 2", seer="blue 4", joker="green")
    expect(phone.locator("#full [data-exact]").first).to_have_attribute("data-exact", str(rider.hit))
    expect(phone.locator("[data-value='blue 4']")).to_be_disabled()
    assert (phone.errors, phone.requests) == ([], [pocket])
    for paper in ("A4", "Letter"):
        assert b"/Count 1\n" in phone.pdf(format=paper)

    without_scripts = new_page(phone=True, java_script_enabled=False)
    without_scripts.goto(pocket)
    expect(without_scripts.locator("#card")).to_be_visible()
