"""A reloaded page takes a tap only if Python opens the very state that was shown, on every page."""

import random

import pytest

from tests.depth import at_depth
from tests.views.device import Device
from tests.views.screen import Screen
from wizardprob.classroom.pages import page_names
from wizardprob.views.kit.taken import TakenInputs
from wizardprob.views.pages import build_page

SLOW_OR_FINAL = {"clear_device", "language", "print", "review", "look", "fresh", "practise", "download"}


def bases(panels):
    return [panel.reply().settings["basis"] for panel in panels]


@pytest.mark.parametrize("name", page_names())
def test_a_first_visit_opens_the_screen_that_the_page_came_with(name):
    built, opened = (build_page(name, "en", prose=False).panels for _each in range(2))
    if opened:
        Device().open(*opened)
    assert bases(built) == bases(opened)


@pytest.mark.parametrize(
    "name",
    ["play", "practice", "round", "advice", "odds", "puzzles", "teacher", "lesson8"][:: at_depth(2, 1)],
)
def test_a_reload_opens_the_last_screen_and_writes_nothing(name):
    chance, device = random.Random(name), Device()
    panels = build_page(name, "en", prose=False).panels
    device.open(*panels)
    for _reload in range(at_depth(2, 8)):
        for _tap in range(3):
            offers = [(panel, button) for panel in panels for button in Screen(panel).buttons]
            offers = [(panel, button) for panel, button in offers if button["data-do"] not in SLOW_OR_FINAL]
            panel, button = chance.choice([each for each in offers if "data-focus" in each[1]] * 20 + offers)
            Screen(panel).press(button)
        shown, stored = bases(panels), dict(device.entries)
        panels = build_page(name, "en", prose=False).panels
        device.open(*panels)
        assert (bases(panels), device.entries) == (shown, stored), button


def test_an_input_to_a_room_whose_server_was_restarted_is_not_repeated():
    [panel] = build_page("odds", "en", prose=False).panels
    panel.shared_inputs = TakenInputs(10)
    tap = {"do": "language", "value": "de"}
    assert "may not have counted" in panel.receive(tap | {"id": "a", "firstHost": "earlier"}).html
    assert panel.lang == "en"
    panel.receive(tap | {"id": "b", "firstHost": panel.reply().settings["host"]})
    assert panel.lang == "de"
