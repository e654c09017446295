"""The tour reads on a code host, and what it says there is true."""

import json
import re
from itertools import pairwise

import pytest

from scripts.notebooks import with_outputs
from wizardprob.content.notebooks import notebook
from wizardprob.support.language import LANGUAGES
from wizardprob.support.packaged import PACKAGED

pytestmark = pytest.mark.parametrize("lang", LANGUAGES)
FIGURE = r"\d[.,]\d|\d\s%"


def stored(lang):
    return (PACKAGED / lang / "tour.ipynb").read_text("utf-8")


def cells(lang):
    return json.loads(stored(lang))["cells"]


def printed(cell):
    texts = (output.get("text") or output["data"]["text/plain"] for output in cell["outputs"])
    return "\n".join(map("".join, texts))


def alike(text):
    """Python's own formats have a decimal point in any language."""
    return re.sub(r"\s", " ", text).replace(",", ".")


@pytest.mark.slow
def test_the_stored_outputs_are_those_of_a_run(lang):
    assert stored(lang) == with_outputs(notebook("tour", lang)), "Run: python scripts/notebooks.py"


def test_each_figure_in_the_prose_is_bold_and_stands_in_the_output_above(lang):
    checked = 0
    for code, prose in pairwise(cells(lang)):
        if prose["cell_type"] == "markdown":
            text = "".join(prose["source"])
            assert re.findall(FIGURE, re.sub(r"\*\*.*?\*\*", "", text)) == []
            for figure in re.findall(r"\*\*(.*?)\*\*", text):
                assert re.search(rf"(?<![\d.]){re.escape(alike(figure))}(?!\d)", alike(printed(code))), figure
                checked += 1
    assert checked > 20


def test_each_cell_leaves_something_that_needs_no_script_and_no_other_file(lang):
    for cell in cells(lang):
        if cell["cell_type"] == "code":
            assert printed(cell).strip()
            assert " at 0x" not in printed(cell)
    assert re.findall(r'<script|application/|(?:src|href)=\\"(?!data:)', stored(lang)) == []
    assert len(stored(lang).encode()) < 150_000
