"""nbgrader marks real hand-ins, by the commands of docs/notebooks/labs.md."""

import csv
import re
import shlex
import shutil
import site
import sys
import tomllib

import nbformat

from tests.deployment.environment import ROOT, Environment
from wizardprob.support.packaged import PACKAGED


def with_nbgrader(folder):
    """An environment that sees this one's packages and the checkout, so that only the extra is installed."""
    environment = Environment(folder)
    (packages,) = folder.glob("venv/lib/*/site-packages")
    (packages / "outer.pth").write_text("\n".join([str(ROOT), *site.getsitepackages()]))
    environment.variables["JUPYTER_PATH"] = f"{sys.prefix}/share/jupyter"  # nbconvert's templates
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
    environment.install("--no-compile", *extras["grading"])
    return environment


def hand_in(course, student, changes):
    """The learner's notebook with the model's answers, and then some cells changed, by their ids."""
    notebook, model = (
        nbformat.read(PACKAGED / "de" / path, 4) for path in ("lab1.ipynb", "solutions/lab1.ipynb")
    )
    for cell, solved in zip(notebook.cells, model.cells, strict=True):
        change = changes.get(cell.metadata.get("nbgrader", {}).get("grade_id"), ("", ""))
        assert change[0] in solved.source
        cell.source = solved.source.replace(*change)
    folder = course / "submitted" / student / "lab1"
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / "lab1.ipynb")


def test_a_good_and_a_bad_hand_in_are_marked(tmp_path):
    environment, course = with_nbgrader(tmp_path), tmp_path / "course"
    (course / "source" / "lab1").mkdir(parents=True)
    shutil.copy(PACKAGED / "de" / "solutions" / "lab1.ipynb", course / "source" / "lab1")
    hand_in(course, "good", {})
    hand_in(
        course, "bad", {"play_round": ("range(2)", "range(1)"), "check_play_round": ("labs.check", "print")}
    )

    for command in re.findall(
        r"^nbgrader .*", (ROOT / "docs/notebooks/labs.md").read_text("utf-8"), re.MULTILINE
    ):
        environment.run(*shlex.split(command, comments=True), cwd=course)

    with (course / "grades.csv").open() as grades:
        scores = {row["student_id"]: (row["score"], row["max_score"]) for row in csv.DictReader(grades)}
    assert scores == {"good": ("10.0", "10.0"), "bad": ("7.0", "10.0")}
    assert "exakte Wahrscheinlichkeit ist" in (course / "feedback/bad/lab1/lab1.html").read_text("utf-8")
    assert "luck.choice(FACES) for" not in (course / "release/lab1/lab1.ipynb").read_text("utf-8")
