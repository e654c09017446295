"""An assignment's file and the unit's periods on the command line."""

import json
from pathlib import Path

import pytest

from tests.views.assignments import EXAM, HOMEWORK
from wizardprob.classroom.assignments.saving import assignment_file
from wizardprob.classroom.course import find_lesson
from wizardprob.views.print.papers import paper


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("homework.json").write_bytes(assignment_file(HOMEWORK)[1])
    Path("test").write_bytes(assignment_file(EXAM)[1])


@pytest.mark.parametrize(
    ("command", "file", "assignment"),
    [("worksheet", "homework.json", HOMEWORK), ("class-test", "test", EXAM)],
    ids=["worksheet", "class-test"],
)
def test_a_file_prints_as_on_the_page(cli, command, file, assignment):
    sheet, _key = json.loads(cli(command, file, "--version", "b", "--json").out)["files"]
    assert (sheet, Path(sheet).read_text("utf-8")) == paper(assignment, "B")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("class-test homework.json", "is no test"),
        ("class-test test 3", "has its exercises already"),
        ("class-test test --minutes 45", "has its exercises already"),
        ("class-test 3 --upper-school --main-only", "do not go with"),
        ("worksheet homework.json --seed 3", "go with a lesson"),
        ("worksheet test --site https://example.org", "QR code"),
        ("worksheet gone.json", "There is no file gone.json"),
        ("worksheet 2 --periods 4", "goes with --unit-plan"),
        ("worksheet --unit-plan 8 --periods 1", "at least 2 periods"),
    ],
)
def test_no_choice_is_passed_over_in_silence(cli, line, message):
    run = cli(*line.split())
    assert run.status == 2 and message in run.err
    assert not list(Path().glob("*.html"))


@pytest.mark.slow
def test_optional_exercises_come_only_when_asked_for(cli):
    def stretches(*options):
        exercises = json.loads(cli("class-test", 1, 2, *options, "--json").out)["exercises"]
        return {find_lesson(int(each["lesson"])).stretch_of(each["exercise"]) for each in exercises}

    assert stretches() == {"main"}
    assert "optional" in stretches("--with-optional") & stretches("--ideas")
    assert cli("class-test", 1, "--ideas", "--main-only").status == 2
    assert "could guess" in cli("class-test", 2, "--seed", 1).err
    exam = json.loads(cli("class-test", 3, 4, "--upper-school", "--json").out)
    assert {each["lesson"] for each in exam["exercises"]} == {"upper_school"}


def test_a_units_periods_list_their_exercises(cli):
    run = cli("worksheet", "--unit-plan", 8, "--periods", 16, "--json")
    periods = json.loads(run.out)["periods"]
    assert len(periods) == 16 and not run.err
    assert any("2/one_path" in period["exercises"] for period in periods)
    assert "of the 40 periods" in cli("worksheet", "--unit-plan", 8, "--periods", 40).err
