"""The committed notebooks are what the pages say."""

import json
import re

import nbformat
import pytest

from scripts.notebooks import stores_outputs
from wizardprob.classroom.course import LESSONS, plan
from wizardprob.content.notebooks import all_notebooks
from wizardprob.dice import Dice
from wizardprob.faces import Face
from wizardprob.rules import Bet, parse_prediction
from wizardprob.support.language import LANGUAGES, language
from wizardprob.support.packaged import PACKAGED, packaged


def without_outputs(text):
    notebook = nbformat.reads(text, 4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    return nbformat.writes(notebook) + "\n"


def test_the_notebooks_are_in_step_with_the_pages():
    committed = {path.relative_to(PACKAGED).as_posix(): path.read_text("utf-8") for path in packaged()}
    committed |= {path: without_outputs(text) for path, text in committed.items() if stores_outputs(path)}
    assert committed == dict(all_notebooks()), "Run: python scripts/notebooks.py"


def test_the_notebooks_are_valid():
    for path in packaged():
        nbformat.validate(json.loads(path.read_bytes()))


@pytest.mark.parametrize("path", packaged(), ids=lambda path: path.relative_to(PACKAGED).as_posix())
def test_links_lead_to_notebooks(path):
    cells = json.loads(path.read_bytes())["cells"]
    prose = "".join(line for cell in cells if cell["cell_type"] == "markdown" for line in cell["source"])
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (path.parent / target).is_file()] == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_start_page_offers_every_page_and_names_the_lessons_rightly(lang):
    cells = json.loads((PACKAGED / lang / "start.ipynb").read_bytes())["cells"]
    prose = "".join(line for cell in cells for line in cell["source"])
    linked = {"advice.ipynb", *re.findall(r"\w+\.ipynb", prose)}  # That is a second address of "check".
    assert {path.name for path in (PACKAGED / lang).glob("*.ipynb")} == linked
    with language(lang):
        for n in LESSONS:
            assert f"{n}. [{plan(n).title}](lesson{n}.ipynb) *{plan(n).question}*" in prose


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_examples_in_how_to_play_score_as_the_rules_do(lang):
    prose = "".join(json.loads((PACKAGED / lang / "rules.ipynb").read_bytes())["cells"][0]["source"])
    rows = re.findall(r"\| (\d) [^,]+, (\w+) \w+ \| \D*?(−?\d)", prose)
    bet = Bet(parse_prediction("red 3"), Face.RED)
    assert len(rows) == 3
    for reds, wizards, points in rows:
        dice = Dice(red=int(reds), wizard=int(wizards) if wizards.isdigit() else 0)
        assert bet.entry(dice) == int(points.replace("−", "-"))
