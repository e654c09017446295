"""What a saved notebook and its export keep of a panel."""

import ipywidgets as w
import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter

from tests.views.device import Device
from tests.views.screen import Screen
from wizardprob import ui
from wizardprob.game import Game, Setup
from wizardprob.hosts.jupyter.stills import bundle_of
from wizardprob.ui.lesson import Lesson, shared_panels


def text_of(widget):
    return bundle_of(widget)["text/plain"]


@pytest.fixture
def lesson():
    shared_panels.cache_clear()
    yield Lesson(1, "en")
    shared_panels.cache_clear()


def test_the_picture_follows_the_panel():
    explorer = ui.explore_odds("de")
    explorer.prediction = "blue 4"
    data, _metadata = explorer._repr_mimebundle_()
    assert "68,7" in data["text/plain"] and "Blau 4" in data["text/html"]


@pytest.mark.parametrize("container", [w.Tab, w.Accordion, w.Stack])
def test_only_what_is_open_is_pictured(container):
    box = container([ui.play_round(), w.VBox([w.Label("Solution")])], selected_index=0)
    assert "Play a round" in text_of(box) and "Solution" not in text_of(box)
    box.selected_index = 1
    assert "Play a round" not in text_of(box) and "Solution" in text_of(box)


def test_hidden_and_closed_panels_and_typed_text_are_left_out():
    hidden, closed = ui.play_round(), ui.play_round()
    hidden.layout.display = "none"
    box = w.HBox([hidden, closed, w.Password("SECRET"), w.Text("SECRET"), w.IntSlider(7, description="n")])
    closed.close()
    assert text_of(box) == "n 7"


@pytest.mark.slow
def test_a_lesson_keeps_no_guess_and_no_answer(lesson):
    name = "no-red"
    guess, answer = lesson.guess(name), lesson.answer(name)
    before, shut = (text_of(guess), text_of(answer)), answer.html
    Device().open(guess.panel, answer.panel)
    guess.act("guess", **{name: "41"})
    answer.act("reveal")
    assert "27.9" in answer.html and "27.9" not in shut
    assert (text_of(guess), text_of(answer)) == before
    assert text_of(lesson.answer(name)).startswith("Run the cell")


@pytest.mark.slow
@pytest.mark.parametrize("make", [ui.teacher_page, lambda: ui.page_panel("teacher")])
def test_the_teachers_page_keeps_only_its_title(make):
    title, note = text_of(make()).splitlines()
    assert title == "For teachers" and note.startswith("Run the cell")


@pytest.mark.slow
def test_a_run_leaves_each_picture_once_and_in_its_last_state(tmp_path):
    shows = [
        "a = ui.explore_odds(); a",
        "b = ui.explore_odds(); HBox([Label('beside'), b])",
        "c = ui.explore_odds(); tab = Tab([Label(), c]); tab",
        "d = ui.explore_odds(); out = Output(); display(out)\nwith out: display(d)",
        "e = ui.explore_odds(); out = Output(); out.append_display_data(e); out",
        "f = ui.explore_odds(); box = VBox(); display(box); box.children = [f]",
    ]
    change = "tab.selected_index = 1\nfor panel in a, b, c, d, e, f: panel.prediction = 'blue 4'"
    code = ["from ipywidgets import *\nfrom wizardprob import ui", *shows, change, "HBox([Label()])"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, code)))
    NotebookClient(notebook, startup_timeout=120).execute(cwd=tmp_path)
    for cell in notebook.cells[1:-2]:
        text = "".join(output.data["text/plain"] for output in cell.outputs)
        assert text.count("Chance of exactly 4") == 1, cell.source
    assert [output.data["text/plain"][:4] for output in notebook.cells[-1].outputs] == ["HBox"]
    del notebook.metadata["widgets"]  # JupyterLab saves none.
    export, _resources = HTMLExporter().from_notebook_node(notebook)
    assert export.count("Chance of exactly 4") == len(shows) and " at 0x" not in export


@pytest.mark.slow
def test_a_game_is_pictured_to_the_chart_of_its_review():
    table = ui.play_game(game=Game(Setup(["<Zoë>"], seed=1)))
    Screen(table.panel).until("over").tap("reviewed")
    picture = bundle_of(table)["text/html"]
    assert "<Zoë>" not in picture and "Round%3C/text" in picture
