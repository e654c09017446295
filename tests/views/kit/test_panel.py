import json
import re
from fractions import Fraction
from html import unescape

import pytest

from tests.views.device import Device
from wizardprob.faces import FACES, Face
from wizardprob.rules import CELLS
from wizardprob.support.language import InputError, _, current_language
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.charts import chance_bars, chart
from wizardprob.views.kit.dice import entered, symbol
from wizardprob.views.kit.figures import chance
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import Panel
from wizardprob.views.kit.scripts import WEB


class Counter(Panel):
    name = "counter"

    def __init__(self, lang=None):
        self.count, self.files = 0, []
        super().__init__(lang)

    def render(self):
        return join(h("p", _("Dice"), " ", 12 // (self.count + 1)), c.button("More", "add", 1, once=True))

    def snapshot(self):
        return self.count

    def restore(self, data):
        self.count = data

    def do_add(self, event):
        self.count += int(event.value)

    def do_refuse(self, event):
        raise InputError(f"Not {event.value}")

    def do_take(self, event):
        self.files = event.files


def test_a_mistake_shows_inside_the_panel_as_text_until_the_next_action():
    panel = Counter()
    panel.act("refuse", "<b>this</b>")
    assert "Not &lt;b&gt;this&lt;/b&gt;" in panel.html
    panel.act("add", 1)
    assert "Not " not in panel.html


@pytest.mark.parametrize(("value", "cause"), [("x", "ValueError"), (-1, "ZeroDivisionError")])
def test_a_fault_in_a_handler_or_in_drawing_shows_too_and_the_controls_stay(value, cause):
    panel = Counter()
    panel.act("add", value)
    assert cause in panel.html
    assert 'data-do="add"' in panel.html


def test_a_repeated_message_counts_once_and_two_views_that_tap_together_both_count():
    panel = Counter()
    for view, seq in [("left", 1), ("left", 1), ("right", 1)]:
        reply = panel.receive({"do": "add", "value": "1", "view": view, "seq": seq})
    assert (panel.count, reply.answered) == (2, {"left": 1, "right": 1})


def test_each_panel_has_a_language_of_its_own():
    german, other = Counter("de"), Counter()
    assert ("Würfel" in german.html, "Dice" in other.html, current_language()) == (True, True, "en")
    german.act("language", "en")
    assert german.html == other.html


def test_the_screen_and_the_language_come_back():
    device = Device()
    device.open(Counter()).tap("add").tap("add").tap("language", "de")
    assert "Würfel 4" in device.open(Counter()).text


@pytest.mark.parametrize("damaged", ["text", -1, [1], {}])
def test_a_damaged_screen_gives_the_first_one(damaged):
    device = Device()
    device.screens["counter"] = damaged
    assert device.open(Counter()).panel.html == Counter().html


def test_neither_a_second_view_nor_a_late_first_one_restores_over_work_in_progress():
    opened, used = Counter(), Counter()
    for screen in (1, 2):
        opened.receive({"do": "_hello", "screen": screen})
    used.act("add", 3)
    used.receive({"do": "_hello", "screen": 1})
    assert (opened.count, used.count) == (1, 3)


def test_files_are_put_together_from_parts_and_a_broken_off_upload_is_dropped():
    panel = Counter()
    for file, first, part in [(0, True, b"lost"), (0, True, b"ab"), (0, False, b"c"), (1, False, b"")]:
        panel.receive({"do": "_part", "file": file, "name": f"f{file}", "first": first}, [memoryview(part)])
    panel.receive({"do": "take", "files": 2})
    assert panel.files == [("f0", b"abc"), ("f1", b"")]


def test_a_chart_takes_fractions():
    html = chart(
        chance_bars({0: Fraction(1, 4), 1: Fraction(3, 4)}, "count"),
        "label",
        "It rises.",
        [["k", "Chance"], [0, "1/4"]],
    )
    figure = json.loads(unescape(html.split('data-figure="')[1].split('"')[0]))
    assert figure["data"][0]["y"] == [0.25, 0.75]


def test_a_tiny_chance_is_not_shown_as_impossible_nor_its_complement_as_certain():
    assert ">0.0004 %<" in chance(Fraction(1, 6**7), "exactly")
    assert ">99.9996 %<" in chance(1 - Fraction(1, 6**7), "at most")


def test_faces_differ_in_shape_and_a_prediction_prints_as_one_text():
    assert len({symbol(face).split(' d="')[1].split('"')[0] for face in FACES}) == len(FACES)
    assert h("p", CELLS[2]) == "<p>red 3</p>"


def test_entered_dice_can_be_taken_back_and_never_exceed_the_throw():
    assert entered((Face.RED, Face.FOOL), "0", 2) == (Face.FOOL,)
    assert entered((Face.RED, Face.FOOL), "blue", 2) == (Face.RED, Face.FOOL)


def test_no_two_style_sheets_lay_out_the_same_class():
    """A lesson's page or a notebook loads several of them at once."""
    sheets = [path for path in WEB.glob("*.css") if path.stem not in ("pocket", "worksheets")]
    rule = re.compile(r"^(?:\.wp )?\.(wp-[\w-]+) \{", re.MULTILINE)
    names = [name for path in sheets for name in set(rule.findall(path.read_text("utf-8")))]
    assert names and {name for name in names if names.count(name) > 1} == set()
