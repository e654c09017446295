"""No command loses a file of the user's, and files that belong together are written all or not at all."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.depth import at_depth
from wizardprob.classroom.export import export
from wizardprob.hosts.jupyter.notebooks import copy_notebooks
from wizardprob.support.writing import write_files

WRITERS = [
    "worksheet 3",
    "worksheet 3 --docx --seed 2 --tally --repository OWNER/REPOSITORY",
    "worksheet --unit-plan 9",
    "class-test 2 --seed 471147114 --docx",
    "export red 3 --out count.xlsx",
    "export red 3 --out count.csv",
    "table --html odds.html",
    "link OWNER/REPOSITORY --qr code.png",
    "match --bots greedy,random --games 2 --save games",
]
QUICK_WRITERS = [line for line in WRITERS if "--html" not in line]


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("line", at_depth(QUICK_WRITERS, WRITERS))
def test_a_command_keeps_what_it_finds_and_says_so(line, cli):
    assert cli(*line.split()).status == 0
    first = contents(".")
    assert cli(*line.split()).err == ""
    assert contents(".") == first
    for name in first:
        Path(name).write_text(f"my own {name}")
    mine, run = contents("."), cli(*line.split())
    now = contents(".")
    assert run.status == 0
    assert {name: now[name] for name in first} == first
    assert sorted(now[name] for name in now.keys() - first) == sorted(mine.values())
    assert all(Path(name).name in run.err for name in now)


@pytest.mark.slow
def test_another_process_on_another_day_writes_the_same_bytes(cli):
    for line in QUICK_WRITERS:
        cli(*line.split())
    first = contents(".")
    script = f"from wizardprob.cli import main\nfor line in {QUICK_WRITERS}: main(line.split())"
    elsewhere = os.environ | {"PYTHONHASHSEED": "7", "TZ": "FAR-13"}
    subprocess.run([sys.executable, "-c", script], env=elsewhere, check=True, capture_output=True)
    assert contents(".") == first


def test_the_standard_set_and_set_1_lie_side_by_side(cli):
    cli("worksheet", 3)
    standard = contents(".")
    assert cli("worksheet", 3, "--seed", 1).err == ""
    assert standard.items() < contents(".").items()
    assert len(contents(".")) == len(standard) + 3


def test_a_folder_in_the_place_of_the_key_leaves_no_sheets(cli):
    Path("lesson3-set2-key-AB.html").mkdir()
    run = cli("worksheet", 3, "--seed", 2)
    assert (run.status, contents(".")) == (2, {})
    assert "lesson3-set2-key-AB.html is a folder" in run.err


def test_a_file_in_the_place_of_the_folder_is_named(cli):
    Path("print").write_text("mine")
    run = cli("worksheet", "--tally", "--out", "print")
    assert (run.status, contents(".")) == (2, {"print": b"mine"})
    assert "Not a directory" in run.err


def test_an_earlier_set_has_one_number():
    Path("key-earlier1.html").write_text("oldest")
    write_files({Path("sheet.html"): b"1", Path("key.html"): b"one"})
    write_files({Path("sheet.html"): b"2", Path("key.html"): b"two"})
    assert contents(".") == {
        "key-earlier1.html": b"oldest",
        "sheet-earlier2.html": b"1",
        "key-earlier2.html": b"one",
        "sheet.html": b"2",
        "key.html": b"two",
    }


def test_a_name_in_the_set_is_not_taken_for_an_earlier_file():
    Path("a.txt").write_text("mine")
    write_files({Path("a.txt"): b"1", Path("a-earlier1.txt"): b"2"})
    assert contents(".") == {"a.txt": b"1", "a-earlier1.txt": b"2", "a-earlier2.txt": b"mine"}


@given(st.lists(st.dictionaries(st.sampled_from(["a", "b.x", "a-earlier1"]), st.binary(max_size=1))))
def test_nothing_that_was_written_is_ever_lost(tmp_path_factory, sets):
    folder, written = tmp_path_factory.mktemp("sets"), set()
    for files in sets:
        write_files({folder / name: content for name, content in files.items()})
        written |= set(files.values())
        assert files.items() <= contents(folder).items()
        assert set(contents(folder).values()) == written


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "full"), KeyboardInterrupt()])
@pytest.mark.parametrize(
    ("call", "nth"), [*(("fsync", n) for n in range(3)), ("rename", 0), *(("replace", n) for n in range(3))]
)
def test_a_failure_at_any_step_changes_nothing(call, nth, failure, monkeypatch):
    Path("theirs").write_text("theirs")
    Path("ours").write_text("ours")
    before, real, calls = contents("."), getattr(os, call), iter(range(100))

    def failing(*args):
        if next(calls) == nth:
            raise failure
        return real(*args)

    monkeypatch.setattr(os, call, failing)
    with pytest.raises(type(failure)):
        write_files({Path(name): b"new" for name in ("theirs", "ours", "free")}, ours=[Path("ours")])
    assert contents(".") == before


@pytest.mark.skipif(sys.platform == "win32", reason="Links need a privilege there.")
def test_what_a_link_points_to_stays(cli):
    Path("thesis.csv").write_text("mine")
    Path("count.csv").symlink_to("thesis.csv")
    cli("export", "red", "3", "--out", "count.csv")
    assert Path("thesis.csv").read_text() == Path("count-earlier1.csv").read_text() == "mine"


def test_a_new_lesson_and_the_notebooks_add_to_what_is_there(cli):
    Path("wizardprob-lessons.txt").write_text("# mine\n")
    assert cli("lesson", "new", "coins").err == ""
    assert Path("wizardprob-lessons.txt").read_text() == "# mine\ncoins\n"
    Path("work/en").mkdir(parents=True)
    Path("work/en/start.ipynb").write_text("mine")
    assert copy_notebooks(Path("work")) == ["en/start.ipynb"]
    assert Path("work/en/start.ipynb").read_text() == "mine"


def test_a_library_call_replaces_the_file_that_it_is_given():
    export({0: 1}, "law.csv")
    export({1: 1}, "law.csv")
    assert list(contents(".")) == ["law.csv"]
    assert contents(".")["law.csv"].splitlines()[1] == b"1,1,1,1"
