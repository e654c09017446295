"""The coach's panel."""

from playwright.sync_api import expect

from tests.browser.harness import scrolls_sideways, serious_violations


def test_a_sheet_is_advised_on_a_phone_and_survives_a_reload(app, phone):
    app.open(phone, "de/advice")
    phone.locator("[name=sheet]").fill("Rot 5 x, Blau 4 -1, Grün 2 Narr 1")
    phone.keyboard.press("Enter")
    expect(phone.locator(".wp-advice")).to_contain_text("Erwarteter Endstand: 32,00.")
    phone.locator('[data-do=cell][data-value="red 3"]').tap()
    for count, face in enumerate(["red", "red", "wizard", "fool", "blue", "green", "yellow"], 1):
        phone.locator(f".wp-keys [data-value={face}]").tap()
        expect(phone.locator(".wp-entry .wp-dice button")).to_have_count(count)
    expect(phone.locator(".wp-advised")).to_have_text("Jetzt werten")
    assert not scrolls_sideways(phone) and serious_violations(phone, ".wp") == []
    phone.locator('[data-do=write][data-value="count 3"]').tap()
    written = "Rot 5 X, Blau 4 -1, Grün 2 Narr 1, Rot 3 X"
    expect(phone.locator("[name=sheet]")).to_have_value(written)
    assert not phone.errors
    phone.reload()
    expect(phone.locator("[name=sheet]")).to_have_value(written)
