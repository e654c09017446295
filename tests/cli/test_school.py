import csv
import json
import re
from fractions import Fraction

import pytest
from openpyxl import load_workbook

import wizardprob as wp
from wizardprob.classroom.course import exercises, find_lesson, plan

THROWS = "group,fool,wizard,blue,green,yellow,red\n" + "A,1,1,1,1,1,2\n" * 6


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text(THROWS)
    return tmp_path


def test_check_pools_files_and_keeps_english_keys(cli, folder):
    (folder / "b.csv").write_text("Rot;Gelb;Grün;Blau;Wizard;Narr\n7\n;7\nSumme;7", "cp1252")
    data = json.loads(cli("check", "a.csv", "b.csv", "--json", "--lang", "de").out)
    assert data["throws"] == 8
    assert data["counts"] == {"red": 19, "yellow": 13, "green": 6, "blue": 6, "wizard": 6, "fool": 6}
    assert data["chi_square"] == pytest.approx((19**2 + 13**2 + 4 * 6**2) * 6 / 56 - 56)
    assert data["p_value"] == pytest.approx(0.0062, abs=1e-4)
    assert data["rejected"]
    assert "Zeile 4" in data["notes"][0]


def test_check_gives_a_verdict_in_words(cli):
    assert "The counts fit fair dice." in cli("check", "a.csv").out
    assert "Die Anzahlen passen zu fairen Würfeln." in cli("check", "a.csv", "--lang", "de").out


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["check", "a.csv", "none.csv"], "no file none.csv"),
        (["check", "."], "Cannot use ."),
        (["check"], "FILE is missing"),
        (["export", "red 3", "-o", "a.pdf"], ".csv or .xlsx"),
        (["export", "red 3", "-o", "b.csv", "--of", "luck"], "count, dice, red"),
        (["export", "red 3", "-o", "b.csv", "--after", "1"], "dice or one face"),
        (["link", "nothing"], "OWNER/REPOSITORY"),
        (["link", "a/b", "--lesson", "1", "--page", "play"], "not both"),
        (["link", "a/b", "--qr", "a.gif"], ".png or .svg"),
        (["worksheet"], "from 1 to 10"),
        (["worksheet", "1", "99"], "'99' is not a lesson"),
        (["worksheet", "1", "--version", "C"], "A, B"),
        (["worksheet", "1", "-o", "a.csv"], "Cannot use"),
    ],
)
def test_bad_input_gets_a_short_message_and_writes_nothing(cli, folder, args, message):
    status, out, err = cli(*args)
    assert (status, out) == (2, "")
    assert message in err
    assert len(err.splitlines()) <= 2
    assert [path.name for path in folder.iterdir()] == ["a.csv"]


def test_export_writes_the_cores_fractions(cli):
    cli("export", "red", "3", "--joker", "red", "--policy", "best-hit", "-o", "b.xlsx")
    head, *rows = load_workbook("b.xlsx").active.values
    assert head[0] == "Count of the predicted colour (exactly)"
    assert Fraction(int(rows[3][2]), int(rows[3][3])) == Fraction(8399543696, 10460353203)
    assert "best-hit" in rows[0][-1]


def test_export_of_all_faces_for_german_excel(cli, folder):
    cli("export", "rot 3", "--of", "Würfel", "--after", "2", "-o", "b.csv", "--lang", "de")
    _head, *rows = csv.reader((folder / "b.csv").read_text("utf-8-sig").splitlines(), delimiter=";")
    read = {wp.Dice(map(int, row[:6])): Fraction(*(int(n.strip('="')) for n in row[7:9])) for row in rows}
    assert read == dict(wp.odds("red 3").after(2))


def test_link_prints_the_address_first_and_saves_the_code(cli, folder):
    out = cli("link", "OWNER/REPO", "--lesson", "8", "--lang", "de", "--qr", "code.png").out
    assert out.splitlines()[0].endswith("notebooks%2Fde%2Flesson8.ipynb")
    assert (folder / "code.png").read_bytes().startswith(b"\x89PNG")
    assert "█" in cli("link", "OWNER/REPO").out


def test_worksheet_writes_both_versions_the_key_and_the_plan(cli, folder):
    files = json.loads(cli("worksheet", "3", "--seed", "7", "--tally", "-o", "new/here", "--json").out)[
        "files"
    ]
    names = ["lesson3-set7-A", "lesson3-set7-B", "lesson3-set7-key-AB", "lesson3-plan", "tally-sheet"]
    assert {path.stem for path in (folder / "new/here").iterdir()} == set(names)
    assert len(files) == len(names)


def test_the_ideas_solutions_are_written_only_when_asked_for(cli, folder):
    def numbers(name):
        return list(map(int, re.findall(r'<li value="(\d+)"', (folder / name).read_text("utf-8"))))

    lesson = find_lesson(7)
    cli("worksheet", "7", "--ideas", "-o", ".")
    assert [path.name for path in folder.glob("*.html")] == ["lesson7-ideas.html"]
    assert sorted(numbers("lesson7-ideas.html")) == list(range(1, len(lesson.makers) + 1))
    cli("worksheet", "7", "-o", ".")
    assert numbers("lesson7-plan.html") == list(range(1, len(lesson.in_text) + 1))


def test_the_teachers_page_is_on_the_command_line(cli, folder):
    out = " ".join(cli("worksheet", "2", "--notes", "--curriculum", "--hosting").out.split())
    wanted = [
        plan(2).aim,
        plan(2).skip,
        exercises(2)[2].working_text,
        "our own mapping",
        "HSS-MD.B.5",
        "nbgitpuller",
    ]
    assert [text for text in wanted if text not in out] == []
    assert [path.name for path in folder.iterdir()] == ["a.csv"]
