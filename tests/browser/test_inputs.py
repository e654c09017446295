"""The keys, the number line and the reading, under a finger and from a keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Server, scrolls_sideways, serious_violations
from tests.classroom.marking.samples import lesson_of_all_kinds


@pytest.fixture(scope="module")
def kinds(chromium_path, tmp_path_factory):
    """`kinds(page, lang)` opens a lesson with one exercise of each kind, and unfolds them all."""
    home = tmp_path_factory.mktemp("kinds")
    with Server("app", home / "server", options=["--lesson", lesson_of_all_kinds(home)]) as server:

        def opened(page, lang="en"):
            server.open(page, f"{lang}/kinds")
            page.locator("details[data-key^=level]").evaluate_all("all => all.forEach(f => (f.open = true))")
            return page

        yield opened


def card(page, kind):
    return page.locator(f".wp-exercise[data-key={kind}]")


def place(locator):
    """Where an element lies in the page, however that is scrolled."""
    return locator.evaluate("element => element.getBoundingClientRect().top + scrollY")


def point(exercise, share):
    """The point of the window at that share of the number line."""
    exercise.locator(".wp-number-line").scroll_into_view_if_needed()
    axis = exercise.locator(".wp-axis").bounding_box()
    return axis["x"] + share * axis["width"], axis["y"]


def swipe(page, start, end):
    finger = page.context.new_cdp_session(page)
    path = [[a + (b - a) * step / 8 for a, b in zip(start, end, strict=True)] for step in range(9)]
    for step, (x, y) in enumerate(path):
        kind = "touchMove" if step else "touchStart"
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_keys_insert_at_the_caret_without_python_and_never_take_the_focus(kinds, phone):
    phone.add_init_script("""const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (data) { if (!window.isMute) send.call(this, data); };""")
    number = card(kinds(phone), "number")
    expect(phone.get_by_role("toolbar")).to_have_count(0)
    field = number.locator("input")
    field.tap()
    field.evaluate("field => { window.isMute = true; field.onblur = () => (window.wasLeft = true); }")
    phone.keyboard.type("162")
    phone.keyboard.press("ArrowLeft")
    for key in (")", "^"):
        number.get_by_text(key, exact=True).tap()
    field.evaluate("field => field.setSelectionRange(1, 1)")
    number.get_by_role("button", name="divided by").tap()
    phone.keyboard.press("Home")
    number.get_by_role("button", name="opening bracket").tap()
    expect(field).to_have_value("(1/6)^2")
    assert phone.evaluate("window.wasLeft") is None
    phone.reload()
    expect(field).to_have_value("(1/6)^2")
    expect(number.locator(".wp-reading msup mfrac")).to_be_visible()


def test_nothing_moves_while_a_pupil_types_or_goes_on_to_the_next_field(kinds, phone):
    number, following = card(kinds(phone, "de"), "number"), card(phone, "term").locator("input")
    field = number.locator("input")
    before = place(field)
    field.tap()
    below = place(following)
    room = number.locator(".wp-readings")
    for text, shown in [("5", "5"), ("5/", ""), ("(5/6)^3/(1-(5/6)^4)", "4")]:
        field.fill(text)
        expect(field).to_have_attribute("value", text)
        expect(room).to_contain_text(shown)
        assert (place(field), place(following)) == (before, below)
    assert room.evaluate("room => room.scrollHeight <= room.clientHeight")
    following.tap()
    assert place(following) == below
    expect(phone.get_by_role("toolbar")).to_have_count(1)
    expect(card(phone, "term").get_by_role("toolbar")).to_be_visible()


def test_nothing_moves_when_a_pupil_goes_on_from_a_tree_that_was_checked(kinds, phone):
    tree, following = card(kinds(phone), "tree"), card(phone, "table").locator("input").first
    tree.locator("input").first.fill("1/6")
    tree.get_by_role("button", name="Check").tap()
    expect(tree).to_contain_text("Right so far")
    before = place(following)
    following.tap()
    assert place(following) == before


def test_a_region_is_set_with_a_finger_and_outlives_a_reload(kinds, phone):
    region = card(kinds(phone, "de"), "region")
    field, before = region.locator("[name]"), place(region.locator("[name]"))
    region.get_by_role("button", name="beidseitig").tap()
    phone.touchscreen.tap(*point(region, 0.1))
    expect(field).to_have_value("X ≤ 42 oder X ≥ ?")
    swipe(phone, point(region, 0.55), point(region, 1.02))
    expect(field).to_have_value("X ≤ 42 oder X ≥ 420")
    x, y = point(region, 0.5)
    swipe(phone, (x, y), (x + 2, y - 60))  # That scrolls the page.
    region.get_by_role("button", name="rechts").tap()
    expect(field).to_have_value("X ≥ 42")
    region.get_by_role("textbox", name="mindestens").fill("82")
    region.get_by_role("button", name="Eins mehr").tap()
    expect(region.locator(".wp-reading")).to_contain_text("{83;…;420}")
    assert place(field) == before
    assert not scrolls_sideways(phone) and not serious_violations(phone, ".wp")
    phone.reload()
    expect(region.get_by_role("button", name="rechts")).to_have_attribute("aria-pressed", "true")
    expect(region.get_by_role("textbox", name="mindestens")).to_have_value("83")
    region.get_by_role("button", name="Prüfen").tap()
    expect(region.locator(".wp-good")).to_be_visible()
    assert not phone.errors


def test_a_late_reply_does_not_take_a_bound_back(kinds, page):
    page.add_init_script("""const send = WebSocket.prototype.send;
        window.held = null;
        WebSocket.prototype.send = function (data) {
          if (held) held.push(() => send.call(this, data)); else send.call(this, data);
        };""")
    region = card(kinds(page), "region")
    field, bound = region.locator("[name]"), region.get_by_role("textbox", name="at least")
    region.get_by_role("button", name="right").click()
    page.evaluate("held = []")
    bound.fill("8")
    page.wait_for_function("held.length > 0")
    bound.fill("83")
    page.evaluate("held.shift()()")
    expect(field).to_have_attribute("value", "X ≥ 8")
    assert (field.input_value(), bound.input_value()) == ("X ≥ 83", "83")
    expect(region.locator(".wp-reading")).to_have_attribute("data-stale", "")


def test_a_region_and_the_keys_need_no_pointer_and_typed_text_moves_the_line(kinds, page):
    region = card(kinds(page), "region")
    field = region.locator("[name]")
    region.get_by_role("button", name="middle").focus()
    for key in ("Enter", "Tab", "Tab", "Tab", "3", "ArrowUp", "Tab", "Tab", "Tab", "9", "ArrowDown"):
        page.keyboard.press(key)
    expect(field).to_have_value("4 ≤ X ≤ 8")
    field.fill("X ")
    for key in ("Tab", "Tab", "ArrowRight", "Enter", "2", "1", "0"):
        page.keyboard.press(key)
    expect(field).to_have_value("X ≥210")
    expect(region.get_by_role("textbox", name="at least")).to_have_value("210")
    handle = region.locator(".wp-handle").bounding_box()
    assert handle["x"] + handle["width"] / 2 == pytest.approx(point(region, 0.5)[0], abs=1)


def test_a_line_without_an_end_grows_with_its_bound(app, page):
    app.open(page, "en/solutions/lesson10")
    region = card(page, "sample_size").first  # The teacher's copy has it again in its idea.
    region.get_by_role("button", name="right").click()
    expect(region.locator(".wp-scale-mark").last).to_have_text("100")
    page.mouse.click(*point(region, 1.005))
    expect(region.locator(".wp-scale-mark").last).to_have_text("200")
    region.get_by_role("textbox", name="at least").fill("3500")
    page.mouse.click(*point(region, 0.5))
    assert int(region.locator("[name]").input_value().removeprefix("n ≥ ")) == pytest.approx(2500, abs=10)


def test_an_interval_is_given_by_its_ends(kinds, phone):
    interval = card(kinds(phone, "de"), "interval")
    for name, text in (("Untere Grenze", "17,9"), ("Obere Grenze", "26,1")):
        interval.get_by_label(name).tap()
        phone.keyboard.type(text)
        interval.get_by_role("button", name="Prozent").tap()
    phone.keyboard.press("Enter")
    expect(interval.locator(".wp-good")).to_be_visible()
    phone.reload()
    expect(interval.get_by_label("Obere Grenze")).to_have_value("26,1%")


def test_the_keys_and_the_reading_of_a_cell_rise_into_a_low_window(kinds, new_page):
    phone = kinds(new_page(phone=True, viewport={"width": 375, "height": 280}))
    tree = card(phone, "tree")
    cells = tree.locator("input")
    cells.nth(2).fill("5/6")
    cells.first.fill("1/7")
    cells.first.evaluate("cell => cell.scrollIntoView({ block: 'start' })")
    expect(tree.locator(".wp-reading:visible math")).to_have_text("17")
    expect(tree.get_by_role("toolbar")).to_be_in_viewport(ratio=0.95)
    cell = cells.first.bounding_box()
    assert tree.locator(".wp-aids").bounding_box()["y"] >= cell["y"] + cell["height"]


def test_a_confirmed_reading_takes_the_place_of_the_text(kinds, phone):
    number = card(kinds(phone, "de"), "number")
    field = number.locator("input")
    field.fill("1/36 Dinger")
    field.press("Enter")
    expect(number.locator("[data-do=confirm] mfrac")).to_be_visible()
    expect(number.get_by_role("toolbar")).to_have_count(0)
    field.tap()
    expect(number.get_by_role("toolbar")).to_be_visible()
    assert not serious_violations(phone, ".wp")
    number.locator("[data-do=confirm]").tap()
    expect(number.locator(".wp-good")).to_be_visible()
    phone.reload()
    expect(field).to_have_value("1/36")
