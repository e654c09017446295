"""The number line, the keys and the reading in each engine."""

from tests.browser.harness import Server

REGION = "[data-key=region_from_table]"


def test_a_region_is_set_on_the_line_and_typed_with_a_key(engine, tmp_path):
    def text():
        return engine.evaluate("document.querySelector('[name=answer1]').value")

    with Server("app", tmp_path) as server:
        engine.open(server.url("en/lesson9") + "#region_from_table")
        engine.wait_for("document.documentElement.hasAttribute('data-ready')")
        engine.tap(f"{REGION} .wp-shapes button", "left")
        engine.tap(f"{REGION} .wp-number-line")
        assert text() in ("X ≤ 122", "X ≤ 123")  # the middle of 0 to 245
        engine.type("[name=answer1]", "X")
        engine.tap(f"{REGION} .wp-signs button", "≥")
        assert text() == "X≥" and engine.evaluate("document.activeElement.name") == "answer1"
        engine.type("[name=answer1]", "X > 51")
        engine.wait_for(f"document.querySelector('{REGION} .wp-bound input').value === '52'")
        assert "245" in engine.evaluate(f"document.querySelector('{REGION} math').textContent")
        engine.tap(f"{REGION} [type=submit]")
        engine.wait(f"{REGION} .wp-good")
