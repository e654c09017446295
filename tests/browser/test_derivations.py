from itertools import combinations

from playwright.sync_api import expect

from tests.browser.harness import scrolls_sideways, serious_violations
from tests.browser.lessons import opened, tap
from tests.browser.table import settle
from tests.browser.test_rooms import choose, is_sound, join, open_room


def guess(page):
    panel = page.locator(".wp", has=page.locator("[data-do=guess]")).first
    for choice in panel.locator(".wp-choice").all():
        tap(page, choice.locator("button").last)
    tap(page, panel.locator("[data-do=guess]"))


def boxes_of(elements):
    return elements.evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")


def overlap(one, other):
    sides = (("left", "right"), ("top", "bottom"))
    return all(min(one[end], other[end]) - max(one[start], other[start]) > 0.5 for start, end in sides)


def test_a_tree_is_grown_on_a_phone_and_outlives_a_reload(app, new_page):
    phone = new_page(phone=True, viewport={"width": 360, "height": 640})
    guess(opened(app, phone, "de/lesson2"))
    panel = phone.locator(".wp", has_text="der Baum für drei Versuche")
    for path in ("N", "NN"):
        tap(phone, panel.locator(f"[data-value='grow fork {path}']"))
    tap(phone, panel.get_by_role("button", name="Der Baum ist fertig"))
    panel.locator("[name='tree-label.0']").fill("1/6")
    panel.locator("[name='tree-label.0']").press("Enter")
    expect(panel).to_contain_text("Bisher stimmt alles")
    assert panel.locator(".wp-diagram").evaluate("box => box.scrollWidth <= box.clientWidth")
    assert not scrolls_sideways(phone) and not serious_violations(phone, ".wp")
    for width in (820, 360):
        phone.set_viewport_size({"width": width, "height": 640})
        fields, nodes = (boxes_of(panel.locator(f".wp-branches {each}")) for each in ("input", "rect"))
        assert len(fields) == 10 and min(min(box["width"], box["height"]) for box in fields) >= 40
        assert not [pair for pair in combinations(fields + nodes, 2) if overlap(*pair)]
    panel.locator("[name='tree-label.0']").press("Tab")
    expect(panel.get_by_role("textbox", name="Ganzer Pfad Rot", exact=True)).to_be_focused()
    phone.reload()
    expect(panel.locator("[data-right=true] input")).to_have_value("1/6")


def test_paths_are_collected_by_tapping(app, phone):
    guess(opened(app, phone, "en/lesson3"))
    for places in ((1, 2), (1, 3), (2, 4)):
        for place in places:
            tap(phone, phone.get_by_role("button", name=f"Die {place} is red"))
        tap(phone, phone.get_by_role("button", name="Add this path"))
    expect(phone.locator(".wp-paths > li")).to_have_count(3)
    assert not scrolls_sideways(phone) and not serious_violations(phone, ".wp")


def test_a_teacher_follows_the_steps_of_a_derivation_in_a_room(own_server, page, phone):
    open_room(own_server("app"), page, "Open a room for a class")
    settle(page)
    phone.goto(page.locator("[data-copy]").first.get_attribute("data-copy"))
    join(phone, "Mia")
    choose(page, "activity", "lesson2")
    expect(phone.locator("[data-do=guess]").first).to_be_visible()
    guess(phone)
    tap(phone, phone.locator("[data-value='grow fork N']"))
    tap(phone, phone.get_by_role("button", name="The tree is complete"))
    expect(page.locator(".wp-step-work")).to_contain_text("Mia··✗")
    tap(phone, phone.locator("[data-value='grow fork NN']"))
    tap(phone, phone.get_by_role("button", name="The tree is complete"))
    expect(page.locator(".wp-step-work")).to_contain_text("Mia··(✓)")
    assert is_sound(page) and is_sound(phone)
