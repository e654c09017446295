"""One round of the Jupyter app, and a room, in each engine."""

import pytest

import wizardprob as wp
from tests.browser.harness import Server
from tests.hosts.server.rooms import Class
from wizardprob.support.figures import percent


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with Server("folder", tmp_path_factory.mktemp("app")) as server:
        yield server


def press(engine, do, value=None):
    engine.tap(f'[data-do="{do}"]' + (f'[data-value="{value}"]' if value else ""))
    engine.settle()


def test_a_round_is_played(app, engine):
    engine.open(app.url(app.notebook("from wizardprob.ui import play_round\nplay_round('en', seed=3)")))
    press(engine, "choose", "red 3")
    assert engine.read(".wp-value") == percent(wp.odds("red 3").hit)
    engine.wait(".js-plotly-plot .bars path")
    press(engine, "throw")
    press(engine, "die")
    press(engine, "rethrow")
    faces = engine.evaluate(
        "[...document.querySelectorAll('.wp-dice .wp-die')].map((die) => die.dataset.face)"
    )
    assert len(faces) == 7
    press(engine, "score")
    miss = abs(faces.count("red") + faces.count("wizard") - 3)
    assert engine.read(".wp-result b") == (f"-{miss}" if miss else "+3")
    assert engine.outside_requests == []


def test_a_pupil_joins_a_room_and_follows_the_teacher(engine, tmp_path):
    with Server("app", tmp_path / "app") as server:
        room = Class(server)
        engine.open(f"{server.base}room/{room.code}")
        engine.type("[name=name]", "Zoë")
        engine.tap("button[type=submit]")
        engine.wait("html[data-ready] .wp-name-bar")
        room.teacher.act("activity", "/throws")
        engine.wait("html[data-ready] [data-do=throw]")
        press(engine, "throw")
        engine.reload()
        assert "1 throw of yours" in engine.read("[data-panel] p[role=status]")
        room.projector("throws").shows("Dice counted: 7.")
        assert engine.outside_requests == []
