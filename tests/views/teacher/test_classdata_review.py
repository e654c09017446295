"""An upload is shown as it was read, and counted only once it is accepted."""

import json
from pathlib import Path
from random import Random

import pytest

from tests.classroom.data.test_layouts import FILES, THROWS, numbered, random_throws, table, turned
from tests.classroom.data.test_ordinary_sheets import FILES as ORDINARY
from tests.classroom.data.test_ordinary_sheets import FOLDER
from tests.fuzzing import replace_a_value
from tests.views.device import Device
from tests.views.screen import Screen
from tests.views.teacher.test_classdata_panel import accept, offer, opened
from wizardprob.classroom.data.table import ROLES
from wizardprob.state.class_throws import read_class, write_class
from wizardprob.support.language import LANGUAGES, InputError
from wizardprob.views.kit.panel import File
from wizardprob.views.teacher.classdata import ClassDataPanel

FORMAT_2 = json.loads(Path(__file__).with_name("class-data-format-2.json").read_text("utf-8"))


def counted(panel):
    return list(panel.throws.pooled().counts.values())


def shown(path, lang="en", device=None):
    panel = opened(device or Device(), lang)
    panel.act("upload", files=[File(path.name, path.read_bytes())])
    return panel


def tick(panel, name):
    screen = Screen(panel)
    return screen.press(next(button for button in screen.buttons if button.get("aria-label") == name))


def give_role(panel, column, role):
    value = f"1 0 {column} {ROLES.index(role)}"
    assert value in Screen(panel).values("value")
    panel.act("column_role", value)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", ORDINARY)
def test_nothing_is_counted_before_one_tap_and_then_the_right_dice(name, lang):
    panel = shown(FOLDER / f"{name}.csv", lang)
    assert not any(counted(panel))
    assert not accept(panel).failed
    assert counted(panel) == ORDINARY[name][0]


def test_ticks_and_roles_change_the_totals_and_survive_a_reload():
    device = Device()
    panel = shown(FOLDER / "guess-column.csv", device=device)
    tick(panel, "column B")
    tick(panel, "column C")
    give_role(panel, 1, "fool")
    give_role(panel, 6, "red")
    again = opened(device)
    assert again.html == panel.html
    accept(again)
    assert counted(again) == [15, 25, 25, 25, 25, 25]


def test_the_rows_of_a_table_that_stays_out_show_no_tick():
    ticks = Screen(shown(FOLDER / "guess-beside-throws.csv")).values("aria-checked")
    assert ticks == ["false"] * 3 + ["true"] * 3


def test_a_table_without_a_header_is_counted_once_it_has_roles():
    panel = ClassDataPanel()
    offer(panel, a="0;0;0;0;0;7\n0;0;0;0;7;0\n3;4;0;0;0;0\n")
    assert "No row names the six faces" in panel.html
    for column, face in enumerate(ROLES[:6]):
        give_role(panel, column, face)
    accept(panel)
    assert counted(panel) == [3, 4, 0, 0, 7, 7]


@pytest.mark.parametrize(("decision", "throws"), [("1 0 3 1", 6), ("1 0 3 0", 4)])
def test_hidden_rows_can_be_decided_after_the_rest_is_counted(decision, throws):
    device = Device()
    assert "Throws: 4." in accept(shown(FILES / "hidden-rows.xlsx", device=device)).text
    screen = Screen(opened(device)).tap("settle_doubt", decision)
    assert f"Throws: {throws}." in screen.text
    assert not screen.panel.throws.waiting


def test_what_is_left_undecided_gets_a_note_and_no_cell_is_kept():
    device = Device()
    panel = opened(device)
    offer(panel, a=table() + "Kim;1;1;1;1;1;1")
    screen = accept(panel).tap("discard_tables")
    assert "Line 8 adds up to 6, but a throw has 7 dice. That is left out." in screen.text
    assert [entry["data"]["waiting"] for entry in device.entries.values()] == [[]]


def test_a_second_tap_counts_nothing_twice_and_no_file_that_came_later():
    panel = ClassDataPanel()
    offer(panel, a=table() + "7;9")
    panel.act("accept_tables", "1")
    offer(panel, b=table([(7, 0, 0, 0, 0, 0)]))
    panel.act("accept_tables", "1")
    assert panel.throws.pooled().throws == len(THROWS)


@pytest.mark.parametrize("lay_out", [table, lambda throws: turned(numbered(throws))])
def test_a_long_or_wide_table_is_shown_in_pages_and_a_doubt_leads_to_its_row(lay_out):
    throws = random_throws(Random(1), 900)
    panel = ClassDataPanel()
    offer(panel, a=lay_out([*throws[:500], [1] * 6, *throws[500:]]))
    assert len(panel.html) < 60_000
    assert "doubt" not in Screen(panel).values("data-state")
    assert "doubt" in Screen(panel).tap("table_page").values("data-state")
    assert "Throws: 900." in accept(panel).text


def test_a_class_of_the_second_release_opens_with_all_that_it_counted():
    device, (entry,) = Device(), FORMAT_2["entries"]
    device.entries[entry["kind"], entry["id"]] = entry
    panel = device.open(ClassDataPanel()).tap("open_class").panel
    assert counted(panel) == FORMAT_2["counts"]
    assert "counted twice" in panel.html
    assert read_class(json.loads(json.dumps(write_class(panel.throws)))) == panel.throws


def test_a_damaged_proposal_is_refused_or_can_be_shown():
    panel, luck = shown(FOLDER / "total-with-a-slip.csv"), Random(1)
    stored = json.dumps(write_class(panel.throws))
    for _try in range(100):
        data = json.loads(stored)
        replace_a_value(data["waiting"], luck)
        try:
            panel.throws = read_class(data)
        except InputError as error:
            assert "damaged" in str(error)
        else:
            panel.refresh()
            assert not Screen(panel).failed
