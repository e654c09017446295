"""Panels among ipywidgets' containers, and in a notebook that was saved."""

from playwright.sync_api import expect

from tests.browser.harness import scrolls_sideways, wait_for_lab_kernel, wait_until
from tests.browser.test_panel import NO_TIME_TO_START

IMPORTS = "from ipywidgets import *\nfrom wizardprob import ui\nfrom wizardprob.ui import play_round as panel"
PAIRS = [
    "HBox([ui.explore_odds(), panel()])",
    "Box([VBox([panel()]), VBox([IntSlider(), panel()])])",
    "GridBox([panel(), panel()], layout={'grid_template_columns': 'auto auto'})",
    "TwoByTwoLayout(top_left=panel(), top_right=panel())",
    "AppLayout(left_sidebar=panel(), center=panel(), pane_widths=[1, 1, 0])",
    "grid = GridspecLayout(1, 2); grid[0, 0], grid[0, 1] = panel(), panel(); grid",
    "out = Output(); out.append_display_data(panel()); HBox([out, panel()])",
]


def boxes(page):
    return [panel.bounding_box() for panel in page.locator(".wp").all()]


def saved_with(text, page, file):
    """Save the notebook until its file has the text, and return all of it."""

    def saved():
        page.keyboard.press("ControlOrMeta+s")
        page.wait_for_timeout(500)
        content = file.read_text("utf-8")
        return text in content and content

    return wait_until(saved, "the saved notebook")


def test_two_panels_share_a_row(server, new_page):
    page = new_page(viewport={"width": 1280, "height": 12000})
    server.run(page, IMPORTS, *PAIRS)
    expect(page.locator(".wp .js-plotly-plot")).to_have_count(2 * len(PAIRS))
    found = boxes(page)
    for code, left, right in zip(PAIRS, found[::2], found[1::2], strict=True):
        assert min(left["width"], right["width"]) > 350, code
        assert left["x"] + left["width"] <= right["x"] + 1 and right["x"] + right["width"] <= 1280, code


def test_a_row_breaks_on_a_phone(folder, phone):
    folder.run(phone, IMPORTS, PAIRS[0])
    expect(phone.locator(".wp .js-plotly-plot")).to_have_count(2)
    assert [box["width"] > 330 for box in boxes(phone)] == [True, True]
    assert not scrolls_sideways(phone)


def test_a_chart_is_drawn_when_its_tab_or_fold_is_opened(server, new_page):
    page = new_page(viewport={"width": 1280, "height": 4000})
    tabs = "tab = Tab([Label(), panel()], titles=['First', 'Second']); stack = Stack([Label(), panel()])"
    linked = "link((tab, 'selected_index'), (stack, 'selected_index'))"
    server.run(page, IMPORTS, f"{tabs}\n{linked}\nVBox([tab, stack, Accordion([panel()], titles=['Fold'])])")
    page.get_by_text("Second", exact=True).click()
    page.get_by_text("Fold", exact=True).click()
    expect(page.locator(".wp .js-plotly-plot:visible")).to_have_count(3)
    assert min(box["width"] for box in boxes(page)) > 700


def test_a_layout_is_honoured_even_in_a_slow_browser(server, page):
    page.add_init_script(NO_TIME_TO_START)
    layout = "Layout(width='420px', height='300px')"
    server.run(page, IMPORTS, f"odds = ui.explore_odds(prediction='blue 4'); odds.layout = {layout}; odds")
    expect(page.locator(".wp")).to_contain_text("Chance of exactly 4")
    frame = page.locator(".wp-widget")
    expect(frame).to_have_css("width", "420px")
    expect(frame).to_have_css("height", "300px")
    expect(frame).to_have_css("overflow-y", "auto")


def test_a_layout_is_honoured_when_it_is_given_later(server, page):
    later = "odds.add_class('mine'); odds.layout = Layout(width='420px')"
    button = f"button = Button(description='Later')\n@button.on_click\ndef change(_button): {later}"
    server.run(page, IMPORTS, "odds = ui.explore_odds(prediction='blue 4')", button, "VBox([button, odds])")
    expect(page.locator(".wp")).to_contain_text("Chance of exactly 4")
    page.get_by_role("button", name="Later").click()
    expect(page.locator(".wp-widget.mine")).to_have_css("width", "420px")


def test_a_reopened_notebook_shows_the_last_screen(lab, new_page):
    page, path = new_page(), lab.notebook(IMPORTS, "HBox([panel(seed=1)])")
    lab.open(page, path)
    page.get_by_role("button", name="Throw the dice").click()
    expect(page.get_by_text("Throw 1 of 3")).to_have_count(1)  # The still picture has made way.
    saved_with("Throw 1 of 3", page, lab.folder / path)
    page.close()
    lab.shut_down_kernels()
    later = new_page()
    later.goto(lab.url(path))
    wait_for_lab_kernel(later)
    expect(later.get_by_text("Throw 1 of 3")).to_be_visible()
    expect(
        later.get_by_text("widget: model not found").or_(later.get_by_text("Loading widget"))
    ).to_be_hidden()


def test_the_saved_state_of_a_lessons_widgets_holds_no_answer(own_server, page, tmp_path):
    settings = (
        tmp_path / "settings" / "@jupyter-widgets" / "jupyterlab-manager" / "plugin.jupyterlab-settings"
    )
    settings.parent.mkdir(parents=True)
    settings.write_text('{"saveState": true}', "utf-8")
    lab = own_server("lab", env={"JUPYTERLAB_SETTINGS_DIR": str(tmp_path / "settings")})
    lesson = "from wizardprob.ui.lesson import Lesson\nlesson = Lesson(1, 'en')"
    path = lab.notebook(f"{lesson}\ndisplay(lesson.guess('no-red'), lesson.answer('no-red'))")
    lab.open(page, path)
    page.locator("[data-do=guess]").click()
    page.locator("[data-do=reveal]").click()
    expect(page.locator(".wp").last).to_contain_text("78125/279936")
    page.locator(".wp").last.focus()
    saved = saved_with("widget-state", page, lab.folder / path)
    assert "not one of them shows red" in saved and "78125" not in saved
