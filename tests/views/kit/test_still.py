"""A still picture holds what stands on the screen, and nothing else."""

import re
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from wizardprob.faces import Face
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.charts import chart
from wizardprob.views.kit.dice import dice_row, small_dice
from wizardprob.views.kit.figures import figure
from wizardprob.views.kit.markup import h
from wizardprob.views.kit.still import as_text, still
from wizardprob.views.lesson.typesetting import typeset


@pytest.mark.parametrize(
    "html",
    [
        c.details("Solution", "SECRET", key="SECRET"),
        c.columns(c.details("Solution", "SECRET", key="fold")),
        figure("5 %", "chance", "SECRET"),
        c.link_button("Open", "https://example.org/?token=SECRET"),
        c.copy_button("Copy", "SECRET"),
        c.share_button("Share", "SECRET", "SECRET"),
        c.button("Go", "go", "SECRET"),
        c.select("Class", "class", {1: "7a", 2: "SECRET"}, 1),
        c.field("Name", "name", "SECRET", data_private=True),
        h("input", type="hidden", value="SECRET"),
        h("input", type="password", value="SECRET"),
        h("p", "SECRET", hidden=True),
        h("img", src="https://example.org/SECRET"),
        h("p", h("script", "SECRET"), h("style", "SECRET"), onclick="SECRET", style="background:url(SECRET)"),
    ],
)
def test_what_is_not_on_the_screen_is_left_out(html):
    assert "SECRET" in html and "SECRET" not in still(html)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        (c.choice("Role", "role", {1: "Seer", 2: "Other"}, 2), "Role\nOther"),
        (c.choice("Role", "role", {1: "Seer", 2: "Other"}, None), "Role\nSeer · Other"),
        (c.slider("Guess", "guess", 50, unit="%"), "Guess 50 %"),
        (c.checkbox("Fool cell 2", "fool", checked=True), "☑ Fool cell 2"),
        (c.field("Name", "name", "<b>Zoë</b>"), "Name <b>Zoë</b>"),
        (c.details("Why?", "Because.", key="why", open=True), "Why?\nBecause."),
        (c.data_table("Odds", ["k", "chance"], [[3, "80 %"]]), "k | chance\n3 | 80 %"),
        (dice_row([Face.RED, Face.FOOL]), "red fool"),
        (small_dice([Face.RED, Face.FOOL]), "red fool"),
        (typeset(r"\frac{1}{2+n}"), "1/(2+n)"),
        (typeset(r"5^{2}"), "5^2"),
    ],
)
def test_a_control_becomes_what_it_says(html, text):
    assert as_text(still(html)) == text


@pytest.mark.parametrize("kind", [{"type": "bar"}, {"mode": "lines"}, {"mode": "markers"}])
def test_a_chart_is_drawn_to_scale(kind):
    trace = {"x": [0, 1], "y": [20, 80], "name": "&lt;Zoë&gt;", **kind}
    picture = still(
        chart(
            {"data": [trace], "layout": {"yaxis": {"ticksuffix": " %"}}},
            "Two chances",
            "It rises.",
            [["k", "Chance"], [0, "1/4"]],
        )
    )
    drawing = ElementTree.fromstring(unquote(re.search('src="data:image/svg.xml,([^"]*)', picture)[1]))
    marks = {
        " ".join(text.text.split()): float(text.get("y")) - 4
        for text in drawing.iterfind(".//{*}text[@y]")
        if text.text
    }
    shape = [path.get("d") for path in drawing.iterfind(".//{*}path")][-1]
    assert f"{marks['20 %']:.1f}" in shape and f"{marks['80 %']:.1f}" in shape
    assert "<Zoë>" in marks and as_text(picture) == "Two chances\nIt rises."


def test_a_drawing_stays_a_picture():
    shapes = h("line", x1=0, y1=0, x2=9, y2=9, data_answer="SECRET"), h("text", "1/6 < 1", x=4, y=4)
    picture = still(h("svg", shapes, viewBox="0 0 10 10", aria_label="A tree"))
    drawing = ElementTree.fromstring(unquote(re.search('src="data:image/svg.xml,([^"]*)', picture)[1]))
    assert drawing.find(".//{*}line").attrib == {"x1": "0", "y1": "0", "x2": "9", "y2": "9"}
    assert (drawing.findtext(".//{*}text"), as_text(picture)) == ("1/6 < 1", "A tree")
