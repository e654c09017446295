import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.classroom.data.test_layouts import GROUPS, THROWS, table, text
from tests.views.device import Device
from tests.views.screen import Screen
from wizardprob.faces import FACES
from wizardprob.support.language import LANGUAGES
from wizardprob.views.kit.panel import File
from wizardprob.views.teacher.classdata import ClassDataPanel

TABLE = "red;yellow;green;blue;wizard;fool\n2;1;0;1;2;1\n7;0;0;0;0;0\n"
ROW = ["12", "11", "12", "12", "11", "12"]
FORMAT_1 = json.loads(Path(__file__).with_name("class-data-format-1.json").read_text("utf-8"))


def call(panel, group, cells):
    panel.act("total", **{f"{face}{group}": str(cell) for face, cell in zip(FACES, cells, strict=True)})


def offer(panel, **files):
    return panel.act("upload", files=[File(f"{name}.csv", text.encode()) for name, text in files.items()])


def accept(panel):
    return Screen(panel).tap("accept_tables")


def upload(panel, **files):
    offer(panel, **files)
    return accept(panel)


def opened(device, lang="en"):
    return device.open(ClassDataPanel(lang)).panel


def test_called_totals_files_and_pasted_tables_pool():
    panel = ClassDataPanel()
    call(panel, 2, ROW)
    panel.act("upload", files=[File("a.csv", TABLE.encode("utf-16"))])
    panel.act("paste", pasted=table().replace(";", "\t"))
    assert "Throws: 10. Dice counted: 70." in panel.html
    assert "Throws: 18. Dice counted: 126." in accept(panel).text
    assert "Throws: 16." in Screen(panel).tap("remove", panel.throws.items[1].key).text


@pytest.mark.parametrize(
    ("cells", "dice", "note"),
    [
        (["14", "", "", "", "", ""], 70, ""),
        (["13", *ROW[1:]], 141, "Group 2: 71 is no multiple of 7"),
        (["1.5", *ROW[1:]], 70, "is not a count"),
        (["-2", *ROW[1:]], 70, "is not a count"),
    ],
)
def test_an_unfinished_or_doubtful_row(cells, dice, note):
    panel = ClassDataPanel(tests=False)
    call(panel, 0, ROW)
    call(panel, 1, cells)
    assert f"Dice counted: {dice}." in panel.html
    assert note in panel.html if note else "Group 2:" not in panel.html


def test_a_bad_file_is_named_and_the_good_ones_are_counted_once():
    panel = ClassDataPanel(tests=False)
    good = File("<b>Zoë\u202e.csv", TABLE.encode())
    panel.act("upload", files=[File("bad.csv", b"%PDF"), good, good])
    assert "bad.csv: This is no CSV" in panel.html
    assert "&lt;b&gt;Zoë.csv has the same throws as" in panel.html
    assert "<b>Zoë" not in panel.html
    assert "Throws: 2." in accept(panel).text


def test_a_file_of_groups_that_were_typed_stays_out():
    panel = ClassDataPanel()
    for group, throw in enumerate(THROWS):
        call(panel, group, throw)
    offer(panel, all=table())
    assert "all.csv has the same totals as Group 1 … Group 6 together" in panel.html
    assert "accept_tables" not in [button["data-do"] for button in Screen(panel).buttons]
    assert "Throws: 6." in panel.html


def test_a_group_that_is_in_a_file_stays_out_until_it_is_decided():
    device = Device()
    panel = opened(device)
    rows = [[name, *throw] for name, throw in zip("ABABAB", THROWS, strict=True)]
    upload(panel, form=text([["Team", *FACES], *rows]))
    call(panel, 0, [5, 4, 4, 2, 2, 4])
    panel = opened(device)
    assert "Group 1 has the same totals as a part of form.csv" in panel.html
    assert "Throws: 6." in panel.html
    assert "Throws: 9." in Screen(panel).tap("count_group").text


def test_a_longer_version_of_a_file_is_noticed_after_a_reload_and_can_replace_it():
    device = Device()
    upload(opened(device), a=table(THROWS[:4]))
    panel = opened(device)
    offer(panel, a=table())
    assert "All throws of a.csv are also in a.csv" in panel.html
    screen = Screen(panel).tap("settle_doubt").tap("accept_tables")
    assert "Throws: 6." in screen.tap("remove", panel.throws.items[0].key).text


def test_removing_can_be_undone_and_a_double_tap_removes_one():
    device = Device()
    panel = opened(device)
    call(panel, 0, ROW)
    upload(panel, a=TABLE, b=table())
    group, file, _other = (item.key for item in panel.throws.items)
    for key in (file, file, group, group):
        panel.act("remove", key)
    assert "Throws: 6." in panel.html
    panel = opened(device)
    call(panel, 0, [7] * 6)
    screen = Screen(panel).tap("put_back").tap("put_back")
    assert "Throws: 24." in screen.text
    assert panel.throws.grid[:2] == [("7",) * 6, tuple(ROW)]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    "groups", [[ROW], [THROWS[0]], [THROWS[0], ROW, [13, *ROW[1:]]], [ROW, ROW, [24, 22, 24, 24, 22, 24]]]
)
def test_the_panel_reads_its_own_totals(lang, groups):
    device = Device()
    panel = opened(device, lang)
    for index, cells in enumerate(groups):
        call(panel, index, cells)
    if len(groups) > 1:
        upload(panel, Summe=table([(7, 0, 0, 0, 0, 0), (0, 7, 0, 0, 0, 0)]), Mittelwert=GROUPS)
    panel.act("totals")
    other = ClassDataPanel()
    other.act("upload", files=[File(*device.downloads[-1])])
    accept(other)
    assert [item.source.counts for item in other.throws.items] == [
        item.source.counts for item in panel.throws.items
    ]


def test_too_many_files_get_one_message():
    panel = ClassDataPanel(tests=False)
    offer(panel, **{f"f{n}": table([THROWS[n % 6]]) for n in range(400)})
    assert (panel.html.count("wp-bad"), len(panel.throws.waiting)) == (1, 40)
    assert "360 files were not added" in panel.html
    panel = ClassDataPanel()
    offer(panel, **{f"f{n}": "%PDF" for n in range(400)})
    assert panel.html.count("wp-bad") == 6
    assert "395 more files were not added" in panel.html


@pytest.mark.slow
def test_a_long_upload_shows_its_progress():
    reply = offer(ClassDataPanel(), a=table(THROWS * 4000), b=TABLE)
    shares = [effect.message["done"] for effect in reply.effects]
    assert shares == sorted(shares)
    assert len([share for share in shares if 0 < share < 0.5]) >= 1


def test_the_tests_load_no_large_library():
    code = (
        "import sys; from wizardprob.views.teacher.classdata import ClassDataPanel, File;"
        "p = ClassDataPanel();"
        f"p.act('upload', files=[File('a', {TABLE.encode()!r})]); p.act('accept_tables', 1);"
        "print('p-value' in p.html, *{'scipy', 'numpy', 'sympy', 'openpyxl', 'plotly'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["True"]


def test_a_class_comes_back_whole_after_a_year():
    device = Device()
    panel = opened(device)
    panel.act("total", **{"class": "8b"})
    call(panel, 0, ROW)
    upload(panel, a=table() + "Summe;8;8;9;6;4;7")
    panel.act("face", "fool")
    device.wait(days=365)
    again = opened(device)
    assert "The totals in line 8 are left out" in again.html
    assert again.html == panel.html


@pytest.mark.slow
def test_opening_classes_neither_copies_nor_evicts():
    device = Device()
    for number in range(12):
        panel = opened(device)
        panel.act("new_class")
        panel.act("total", **{"class": f"class {number}"})
        call(panel, 0, ROW)
    before = json.dumps(list(device.entries.values()))
    for _reload in range(9):
        device.open(ClassDataPanel()).tap("open_class").tap("entry", "tables", "grid")
    assert len(device.entries) == 12
    assert json.dumps(list(device.entries.values())) == before


def test_deleting_takes_one_class_and_can_be_undone_after_a_reload():
    device = Device()
    panel = opened(device)
    for name in ("8a", "8b"):
        panel.act("new_class")
        panel.act("total", **{"class": name})
        upload(panel, a=TABLE)
    Screen(panel).tap("delete_entry")
    screen = device.open(ClassDataPanel())
    assert "8a 2 throws" in screen.text
    assert "Deleted: 8b" in screen.text
    assert "Dice counted" not in screen.text
    assert "Dice counted: 14." in screen.tap("undelete_entry").text


def test_clearing_the_device_leaves_nothing():
    device = Device()
    panel = opened(device)
    upload(panel, a=TABLE)
    panel.act("clear_device")
    assert (panel.html, device.entries) == (ClassDataPanel().html, {})


def test_two_tabs_that_change_one_class_both_keep_their_work():
    device = Device()
    call(opened(device), 0, ROW)
    one, other = opened(device), opened(device)
    upload(one, a=TABLE)
    upload(other, b=table())
    assert sorted(entry["data"]["uploaded"][0]["source"]["name"] for entry in device.entries.values()) == [
        "a.csv",
        "b.csv",
    ]


def test_the_releases_totals_open_whole_and_stay_one_entry():
    device = Device(FORMAT_1)
    screen = device.open(ClassDataPanel())
    assert "Class without a name (Group 1: 20, 10, 10, 10, 10, 10) 20 throws" in screen.text
    panel = screen.tap("open_class").panel
    (stored,) = (json.loads(entry)["data"] for entry in FORMAT_1.values())
    assert list(map(list, panel.throws.grid)) == stored
    call(panel, 4, ROW)
    assert "Throws: 30." in opened(device).html
    assert len(device.entries) == 1


@pytest.mark.parametrize("data", [None, "x", {"a": 1}, [], [[1] * 6], [["1"]], [ROW] * 41])
def test_a_damaged_entry_says_so_and_can_be_deleted(data):
    device = Device({"wizardprob|class-data|1": json.dumps({"time": 0, "data": data})})
    screen = device.open(ClassDataPanel()).tap("open_class")
    assert "damaged and cannot be opened" in screen.text
    assert "Deleted: Damaged class data" in screen.tap("delete_entry").text
