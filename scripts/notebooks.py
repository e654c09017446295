"""Write the notebooks of every language from wizardprob/content, and delete those whose page is gone.

python scripts/notebooks.py

The tour is run, and keeps its outputs, so that it can be read where no kernel runs.
"""

import re
from pathlib import PurePosixPath
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from wizardprob.content.notebooks import all_notebooks
from wizardprob.support.packaged import PACKAGED, packaged

_NEEDS_A_KERNEL = "application/vnd.jupyter.widget-view+json"
_STORED = ("text/html", "text/plain")
_AROUND_A_STILL = re.compile("</?wizardprob-still[^>]*>|<style>.*?</style>")


def stores_outputs(path: str) -> bool:
    """Whether the notebook at this path is committed with its outputs."""
    return PurePosixPath(path).stem == "tour"


def with_outputs(text: str) -> str:
    """A notebook after a run, with the outputs that need no script. Each run gives the same text."""
    notebook = nbformat.reads(text, 4)
    with TemporaryDirectory() as folder:
        client = NotebookClient(
            notebook, store_widget_state=False, record_timing=False, coalesce_streams=True
        )
        client.execute(cwd=folder)
    del notebook.metadata["language_info"]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [
                output for output in cell.outputs if _NEEDS_A_KERNEL not in output.get("data", {})
            ]
            for output in cell.outputs:
                if "data" in output:
                    output.data = {
                        kind: _AROUND_A_STILL.sub("", output.data[kind])
                        for kind in _STORED
                        if kind in output.data
                    }
    return nbformat.writes(notebook) + "\n"


if __name__ == "__main__":
    notebooks = {
        PACKAGED / path: with_outputs(text) if stores_outputs(path) else text
        for path, text in all_notebooks()
    }
    for path in set(packaged()) - set(notebooks):
        path.unlink()
    for path, text in notebooks.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8", newline="\n")
