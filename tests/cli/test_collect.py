"""`collect` with versions, and what any command sends to a terminal."""

import json
import re
import shutil
import zipfile
from contextlib import suppress
from dataclasses import replace

import click
import pytest
from openpyxl import load_workbook

from tests.state.hand_ins.test_hand_in_versions import FORMAT_2, LESSON, typing
from tests.views.assignments import HOMEWORK, WORDS, fragment_of, work_on
from wizardprob.classroom.assignments.saving import assignment_file
from wizardprob.classroom.lessons.assigned import assigned_lesson
from wizardprob.cli.streams import prepare_streams
from wizardprob.state.lesson.answers_file import answers_text
from wizardprob.state.lesson.work import Work

STEERING = "\x1b]0;title\x07\x1b[2J\x9b1m\r\x08\x7f\u202e"
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]")


def test_the_later_version_counts_and_the_earlier_is_shown(cli):
    files = [FORMAT_2 / "dana-corrected.txt", FORMAT_2 / "dana-first.txt"]
    run = cli("collect", *files)
    assert run.out == cli("collect", *reversed(files)).out and not run.err
    assert "Dana: 'Mia: more flips." in run.out and "dana-first.txt\n  Exercise 11: 'I trust Ben" in run.out
    (dana,) = json.loads(cli("collect", *files, "--json").out)["lessons"][0]["pupils"]
    assert list(dana["texts"].values()) == ["Mia: more flips. About 23 %."]
    assert [each["file"] for each in dana["earlier"]] == ["hand-ins-format-2/dana-first.txt"]


def test_only_what_the_pupil_wrote_stands_in_quotes(cli):
    run = cli("collect", FORMAT_2 / "emil-nameless.txt", FORMAT_2 / "emil-code.txt")
    assert "  Exercise 2: no answer\n" in run.out and "  Exercise 2: '14/70' (right at" in run.out


def test_codes_that_were_pasted_into_a_platform_are_read_from_its_archive_and_its_folders(cli, tmp_path):
    page = tmp_path / "class" / "Emil_17_assignsubmission_onlinetext" / "onlinetext.html"
    page.parent.mkdir(parents=True)
    page.write_text(f"<p>Here it is:</p><p>{(FORMAT_2 / 'emil-code.txt').read_text('utf-8')}</p>", "utf-8")
    archive = shutil.make_archive(tmp_path / "all", "zip", tmp_path / "class")
    for source in (tmp_path / "class", archive):
        (emil,) = json.loads(cli("collect", source, "--json").out)["lessons"][0]["pupils"]
        assert (emil["name"], emil["solved"]) == ("Emil", 3)


@pytest.mark.parametrize("between", ["/", "_/", "_"])
def test_work_without_a_name_goes_by_those_who_sent_it_through_moodle(cli, tmp_path, between):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for sender in ("Emil Özdemir_17", "Ida van Berg_204"):
            name = f"{sender}_assignsubmission_file{between}lesson-1-answers.txt"
            archive.write(FORMAT_2 / "emil-nameless.txt", name)
    rows = json.loads(cli("collect", tmp_path / "class.zip", "--json").out)["lessons"][0]["pupils"]
    assert [row["name"] for row in rows] == ["Emil Özdemir", "Ida van Berg"]


def test_versions_that_cannot_be_ordered_both_get_a_row(cli, tmp_path):
    files = sorted(FORMAT_2.glob("finn*"))
    run = cli("collect", *files, "--out", tmp_path / "class.csv")
    assert run.status == 0 and "cannot be told which version of 'Finn'" in run.err
    assert (tmp_path / "class.csv").read_text("utf-8").count("Finn, version") == 2
    for options in ([], ["--json"]):
        anonymous = cli("collect", *files, "--anonymous", *options)
        assert "finn" not in (anonymous.out + anonymous.err).lower() and "version 2" in anonymous.out


def test_another_table_under_the_same_name_is_kept(cli, tmp_path):
    for file in ("dana-first.txt", "finn-a.txt"):
        cli("collect", FORMAT_2 / file, "--out", tmp_path / "class.csv")
    assert sorted("Dana" in path.read_text("utf-8") for path in tmp_path.iterdir()) == [False, True]


def test_no_control_character_of_a_hand_in_is_printed(cli, tmp_path):
    work = typing(Work(LESSON, "a", nickname=STEERING), f"Mia {STEERING}")
    work.attempts["one_die"] = [STEERING]
    (tmp_path / "a.txt").write_text(answers_text(work, f"Ada{STEERING}"), "utf-8")
    run = cli("collect", tmp_path, f"missing{STEERING}.txt")
    assert "Ada" in run.out and "missing" in run.err and not CONTROL.search(run.out + run.err)


@pytest.mark.parametrize("command", ["check", "review", "worksheet", "odds", "link"])
def test_no_command_repeats_a_control_character(cli, command):
    run = cli(command, f"word{STEERING}")
    assert run.err and not CONTROL.search(run.out + run.err)


def test_whatever_is_written_to_the_streams_is_plain(capsys):
    prepare_streams()
    print(f"a{STEERING}\tb")
    click.echo(STEERING, err=True, color=True)
    with suppress(OSError):  # There is nothing to read.
        input(STEERING)
    out, err = capsys.readouterr()
    assert out.startswith("a�]0;title��[2J�1m����\tb\n") and out.count("title") == 2 and "title" in err
    assert not CONTROL.search(out + err)


@pytest.mark.slow
def test_an_assignment_is_marked_against_the_teachers_file_alone(cli, tmp_path):
    forged = replace(HOMEWORK, items=(replace(HOMEWORK.items[0], marks=(50,)),))
    handed = {
        "Ada": (HOMEWORK, [("1", True), ("3", WORDS)]),
        "Ben": (HOMEWORK, [("1", "0.9"), ("1", True), ("2", True)]),
        "Eve": (forged, [("1", True)]),
    }
    for name, (assignment, answers) in handed.items():
        work = work_on(assigned_lesson(assignment), answers, name)
        (tmp_path / f"{name}.txt").write_text(answers_text(work, name), "utf-8")
    own, table = tmp_path / "own.json", tmp_path / "class.xlsx"
    own.write_bytes(assignment_file(HOMEWORK)[1])
    assert "Not marked: Ada, Ben" in cli("collect", tmp_path).err

    run = cli("collect", tmp_path, "--assignment", own, "--scale", "1-6:60/50/40/30/20", "--out", table)
    assert "Not marked: Eve" in run.err and "5 + ?" in run.out
    assert [line[2:7] for line in load_workbook(table).active.values] == [
        ("Marks (of 11)", "Grade", "Marks 1", "Marks 2", "Marks 3"),
        ("not marked yet", "not marked yet", 5, 0, "not marked yet"),
        (7, 1, 5, 2, 0),
    ]
    run = cli("collect", tmp_path, "--assignment", own, "--first-attempt", "--json")
    pupils = json.loads(run.out)["lessons"][0]["pupils"]
    assert [(pupil["points"], pupil["grade"]) for pupil in pupils] == [(None, None), (2, "F")]


def test_the_link_to_an_assignments_file_holds_it(cli, tmp_path):
    (tmp_path / "own.json").write_bytes(assignment_file(HOMEWORK)[1])
    run = cli("link", "example.org/dice", "--site", "--assignment", tmp_path / "own.json")
    assert run.out.startswith(f"https://example.org/dice/en/assignment.html#{fragment_of(HOMEWORK)}\n")
