"""A pupil's work on a tablet that others use too."""

import json
from pathlib import Path

import pytest

from tests.views.device import Device
from tests.views.lessons import LessonPage
from tests.views.screen import Screen

RELEASED = Path(__file__).parents[2] / "state/lesson/lesson-format-1"


@pytest.fixture
def page():
    """Merle has guessed, solved one exercise and typed the answer to another."""
    page = LessonPage(3)
    page.nickname("Merle")
    page.send(page["Guesses"], "choose", "joker 1", three="12")
    page.send(page["Guesses"], "guess")
    page.check(0, "21")
    page.type(1, "5/36 + ")
    return page


def is_mias(page):
    return page.work.guesses == {"three": 12, "joker": 1} and [page.field(0), page.field(1)] == [
        "21",
        "5/36 + ",
    ]


@pytest.mark.slow
def test_a_reload_brings_everything_back_and_writes_no_copy(page):
    for _reload in range(9):
        page = LessonPage(3, device=page.device)
        assert is_mias(page)
        page.check(2, f"1/{_reload + 2}")
    assert len(page.device.entries) == 1


def test_a_guess_that_is_set_but_not_made_survives_a_reload():
    page = LessonPage(3)
    page.send(page["Guesses"], "choose", "joker 2", three="12")
    page = LessonPage(3, device=page.device)
    assert page.send(page["Guesses"], "guess") and page.work.guesses == {"three": 12, "joker": 2}


@pytest.mark.parametrize("how", ["left open", "reloaded", "reloaded twice", "new tab"])
def test_after_a_pause_every_panel_asks_first_and_nothing_is_lost(page, how):
    device = page.device
    device.wait(minutes=1 if how == "new tab" else 16)
    for _reload in range({"left open": 0, "reloaded twice": 2}.get(how, 1)):
        page = LessonPage(3, device=device, same_tab=how != "new tab")
    asking = [part for part in page.parts if "carry on" in part.html]
    assert page.is_asking and asking == [part for part in page.parts if "wp-picture" not in part.html]
    assert "5/36" not in page.html and "answer0" not in page.html

    before = json.dumps(list(device.entries.values()))
    assert "whose work" in page.send(page["Exercises"], "check", 2, answer2="1/2").text
    page.send(page["Exercises"], "_typed", answer0="9")
    assert json.dumps(list(device.entries.values())) == before

    Screen(page["Exercises"]).tap("resume")
    assert is_mias(page) and not page.is_asking


def test_an_empty_device_asks_nothing():
    page = LessonPage(3, same_tab=False)
    page.device.wait(minutes=60)
    page.type(0, "2")
    page.type(0, "")
    assert not page.is_asking and not page.device.entries


def test_the_next_pupil_begins_with_nothing_and_both_find_their_work(page):
    page.send(page["Simulation"], "run", 10)
    Screen(page.last).tap("next_pupil")
    assert not page.work and not page["Simulation"].results and page.field(1) == ""
    assert not LessonPage(3, device=page.device).work
    page.nickname("<b>Ben</b>\u202e")
    page.check(0, "7")
    assert "<b>" not in page.html and "\u202e" not in page.html
    page.tap_entry("resume", "Merle")
    assert is_mias(page)
    page.tap_entry("resume", "Ben")
    assert page.field(0) == "7" and len(page.device.entries) == 2


def test_a_tap_meant_for_the_last_pupil_changes_nothing(page):
    mia = page.work.pupil
    Screen(page.first).tap("next_pupil")
    assert "another pupil" in page.send(page["Exercises"], "check", 0, answer0="3", pupil=mia).text
    page.send(page["Exercises"], "_typed", answer0="3", pupil=mia)
    assert not page.work


def test_one_pupils_work_is_deleted_and_brought_back(page):
    Screen(page.first).tap("next_pupil")
    page.nickname("Ben")
    page.tap_entry("delete_entry", "Merle")
    assert page.work.nickname == "Ben"
    page.tap_entry("delete_entry", "Ben")
    assert not page.work
    page = LessonPage(3, device=page.device)
    page.tap_entry("undelete_entry", "Merle")
    page.tap_entry("resume", "Merle")
    assert is_mias(page) and "Deleted: Ben" in page.text


def test_clearing_the_device_leaves_nothing(page):
    page.send(page["Simulation"], "run", 10)
    Screen(page.last).tap("clear_device")
    assert not page.device.entries and not page.work and "Merle" not in page.html
    assert not page["Simulation"].results


def test_work_stays_a_school_year(page):
    page.device.wait(days=399)
    assert "Merle" in LessonPage(3, device=page.device).text
    page.device.wait(days=2)
    assert "Merle" not in LessonPage(3, device=page.device).text


def test_two_tabs_overwrite_nothing(page):
    other = LessonPage(3, device=page.device)
    page.check(2, "1/11")
    other.check(3, "1/13")
    assert ["1/11" in str(page.device.entries), "1/13" in str(page.device.entries)] == [True, True]


def test_the_download_has_name_and_unchecked_answers_and_loads_elsewhere(page):
    content = page.download("Zoë")
    assert page.device.downloads[-1][0] == "lesson-3-answers.txt" and "Zo" not in str(page.device.entries)
    assert all(part in content.decode() for part in ("Zoë", "21 (right)", "5/36 + (not checked)"))
    elsewhere = LessonPage(3, "de")
    elsewhere.check(0, "7")
    for _again in range(2):
        assert not elsewhere.load(content).failed and is_mias(elsewhere)
    assert len(elsewhere.device.entries) == 2 and "Zo" not in str(elsewhere.device.entries)


def test_a_wrong_file_is_refused_and_the_work_stays(page):
    assert "answers to lesson 2" in page.load(LessonPage(2).download()).text
    assert "not a file of answers" in page.load(b"\x89PNG\r\n").text
    assert is_mias(page)


def test_a_damaged_entry_says_so_and_harms_no_other(page):
    page.device.entries["lesson/3", "broken"] = {"data": {"format": 2}, "time": page.device.now}
    page = LessonPage(3, device=page.device, same_tab=False)
    assert page.tap_entry("resume", "damaged").failed
    page.tap_entry("resume", "Merle")
    assert is_mias(page)


def test_the_releases_entry_opens_and_is_replaced_by_the_first_change():
    device = Device(json.loads((RELEASED / "storage.json").read_bytes()))
    page = LessonPage(5, device=device)
    Screen(page.first).tap("resume")
    assert "Your guess: 37 %" in page.text and "That is right" in page.text and page.field(2) == "0,123"
    page.check(1, "1/2")
    [entry] = device.found(["lesson/5"])
    assert entry["format"] == 2 and entry["data"]["attempts"]["two_steps"] == ["0,123"]
