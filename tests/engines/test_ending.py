"""The end of a game in each engine: an SVG that is drawn on a canvas must not keep it from being read."""

from tests.browser.harness import Server
from tests.views.table.test_record import first_that
from wizardprob.game.saving import to_code


def test_the_result_becomes_a_png_and_sound_can_be_switched_on(engine, tmp_path):
    with Server("app", tmp_path / "server") as server:
        engine.open(f"{server.url('en/play')}#game={to_code(first_that((0,)))}")
        engine.wait(".wp-winner", "You win!")
        engine.tap("[data-do=sound]")
        engine.wait("[data-do=sound][aria-pressed=true]")
        content = engine.download("[data-picture]").read_bytes()
        assert content[1:4] == b"PNG" and len(content) > 40_000
