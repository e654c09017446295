"""Every notebook runs from top to bottom in a kernel of its own."""

import nbformat
import pytest
from nbclient import NotebookClient

from wizardprob.content.labs.cells import LABS
from wizardprob.support.packaged import PACKAGED, packaged

WIDGETS = "application/vnd.jupyter.widget-state+json"
WITH_CODE = [
    path for path in packaged() if '"cell_type": "code"' in path.read_text("utf-8") and path.stem not in LABS
]  # The labs run in tests/labs.


@pytest.mark.slow
@pytest.mark.parametrize("path", WITH_CODE, ids=lambda path: path.relative_to(PACKAGED).as_posix())
def test_notebook_runs(path, tmp_path):
    notebook = nbformat.read(path, 4)
    NotebookClient(notebook, timeout=300, startup_timeout=120).execute(cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    states = [widget["state"] for widget in notebook.metadata.widgets[WIDGETS]["state"].values()]
    panels = [state["_html"] for state in states if "_html" in state]
    assert panels
    assert [html for html in panels if "wp-note wp-bad" in html] == []  # A panel shows its errors itself.
