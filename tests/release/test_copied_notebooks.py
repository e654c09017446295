"""Notebooks copied from release 0.1.0 still run. notebooks.json has their code, with LANG for de or en."""

import json
from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell
from ipywidgets import Widget
from plotly.io import renderers
from traitlets.config import Config

NOTEBOOKS = json.loads(Path(__file__).with_name("notebooks.json").read_bytes())


@pytest.fixture
def shell(tmp_path, monkeypatch):
    assert "notebook" not in renderers.default  # Plotly chooses once, so it must be loaded outside a shell.
    monkeypatch.chdir(tmp_path)
    yield InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    InteractiveShell.instance().restore_sys_module_state()
    InteractiveShell.clear_instance()
    Widget.close_all()


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["de", "en"])
@pytest.mark.parametrize("name", [name for name, cells in NOTEBOOKS.items() if cells])
def test_a_copied_notebook_runs(name, lang, shell):
    panels = []
    for cell in NOTEBOOKS[name]:
        outcome = shell.run_cell(cell.replace("LANG", lang))
        outcome.raise_error()
        if isinstance(outcome.result, Widget) and hasattr(outcome.result, "html"):
            panels.append(outcome.result.html)
    assert [html for html in panels if "wp-note wp-bad" in html] == []  # A panel shows its errors itself.
