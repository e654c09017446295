import pytest

from tests.views.print.moodle import imported
from wizardprob.classroom.assignments.assignment import Assignment, Item
from wizardprob.classroom.assignments.saving import assignment_file
from wizardprob.classroom.assignments.sources import LessonExercise
from wizardprob.classroom.course import find_lesson


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.slow
def test_quiz_writes_a_category_for_each_exercise_of_each_lesson(cli, folder):
    run = cli("quiz", 2, 1, 2, "--variants", 2, "--out", "q.xml", "--lang", "de")
    bank = imported((folder / "q.xml").read_bytes())
    assert len(bank) == len(find_lesson(1).in_text) + len(find_lesson(2).in_text)
    assert max(map(len, bank.values())) == 2
    assert next(iter(bank))[3].startswith("Lektion 2")
    assert "wird von Hand bewertet" in run.out


def test_quiz_takes_an_assignments_file_with_its_marks(cli, folder):
    item = Item(LessonExercise(2, "tickets_needed"), marks=(7,))
    (folder / "a.json").write_bytes(assignment_file(Assignment((item,), "test", "Mine"))[1])
    assert cli("quiz", "a.json", "--variants", 3).out.startswith("Questions: 3. Categories: 1.")
    ((*_top, heading, name),) = imported((folder / "moodle.xml").read_bytes())
    assert heading == "Mine"
    assert name.endswith("[7 marks]")


@pytest.mark.parametrize("arguments", [[], [11], ["no.json"], [1, "--variants", 0], [1, "--variants", 61]])
def test_quiz_refuses_bad_input_and_writes_nothing(cli, folder, arguments):
    run = cli("quiz", *arguments)
    assert (run.status, bool(run.err), list(folder.iterdir())) == (2, True, [])
