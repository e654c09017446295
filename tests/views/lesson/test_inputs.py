"""The inputs of answers: what they show of a text, what was read, and readings that are confirmed."""

import json
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.classroom.marking.samples import lesson_of_all_kinds, samples
from tests.depth import at_depth
from tests.views.lesson.test_answer_kinds import send
from tests.views.lesson.test_derivations import builder, opened, solve
from tests.views.lessons import LessonPage
from tests.views.screen import Screen
from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.marking import Exercise, RegionExercise
from wizardprob.state.lesson.commands import Rename
from wizardprob.support.language import LANGUAGES, language
from wizardprob.views.lesson.kinds import view_of


def fields_of(screen):
    """What a browser would send of the lines and lists."""
    fields, select = {}, None
    for element in screen.elements:
        if element["tag"] == "input" and "name" in element:
            fields[element["name"]] = element.get("value") or ""
        elif element["tag"] == "select":
            select = element["name"]
        elif element["tag"] == "option" and "selected" in element:
            fields[select] = element["value"]
    return fields


class Form(Screen):
    """An exercise's form by itself."""

    def __init__(self, exercise, text=""):
        self.input = view_of(exercise, "a")
        self.html = str(self.input.form("Your answer", 0, text))
        super().__init__(self)
        self.fields = fields_of(self)

    @property
    def controls(self):
        box = next(element for element in self.elements if "data-writes" in element)
        return box["data-template"], json.loads(box["data-bounds"])


@pytest.fixture
def page(tmp_path):
    return LessonPage(lesson_of_all_kinds(tmp_path))


def as_set(runs):
    return " ∪ ".join(f"{{{first}; …; {last}}}".replace("; inf", "") for first, last in runs)


def readings(html):
    """The characters of each field's reading."""
    shown = re.findall(r'<div class="wp-reading" data-of="([^"]*)">(.*?)</div>', html)
    formulas = {name: re.findall("<math.*?</math>", inside) for name, inside in shown}
    return {
        name: ["".join(ElementTree.fromstring(formula).itertext()) for formula in found]
        for name, found in formulas.items()
    }


def offers(part):
    return [button for button in Screen(part).buttons if button["data-do"] == "confirm"]


def confirm(page, part, offer=0, **edited):
    """Tap an offer. The lists are sent too, as a browser does."""
    shown = fields_of(Screen(part))
    return page.send(part, "confirm", offers(part)[offer]["data-value"], **shown | edited)


def store(page, task, text):
    """Put an attempt into the work, as a release that took it would have."""
    page.work.attempts[task] = [text]
    page.first.give(Rename(page.work.pupil, "Mia"))
    page.first.group.redraw(page.first)


# Regions and intervals


@pytest.mark.parametrize("highest", [420, 5000, None])
def test_the_input_of_a_region_is_the_same_whatever_its_key(highest):
    keys = ["X <= 7", "X >= 83", "X >= 399", "3 <= X <= 9", "X <= 54 or X >= 78"]
    assert len({Form(RegionExercise("Which?", "", key, highest=highest)).html for key in keys}) == 1


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("highest", [3000, None])
@settings(max_examples=at_depth(5, 15), derandomize=True, deadline=None)
@given(low=st.integers(1, 1400), high=st.integers(1500, 2999))
def test_each_shape_writes_its_region_and_is_found_again_in_another_notation(lang, highest, low, high):
    last = highest or float("inf")
    regions = [((0, low),), ((low, last),), ((low, high),), ((0, low), (high, last))]
    with language(lang):
        exercise = RegionExercise("Which?", "", "X >= 83", highest=highest)
        templates = Form(exercise).values("data-template")[1:]
        for template, runs in zip(templates, regions, strict=True):
            bounds = [str(low), str(high)][: template.count("{}")]
            assert exercise.runs(template.format(*bounds)) == runs
            assert Form(exercise, as_set(runs)).controls == (template, bounds)


@pytest.mark.parametrize(
    ("kind", "text", "controls"),
    [
        ("region", "more than 82", ("X ≥ {}", ["83"])),
        ("region", "X ≤ 54 or X ≥ ?", ("X ≤ {} or X ≥ {}", ["54", ""])),
        ("region", "{1; 3; 5}", ("", [])),
        ("region", "X >", ("", [])),
        ("interval", "[17.9 %; 0.22+1/25]", ("[{}; {}]", ["17.9 %", "0.22+1/25"])),
        ("interval", "[?; 0.26]", ("[{}; {}]", ["", "0.26"])),
        ("interval", "22 % ± 4 %", ("[{}; {}]", [])),
    ],
)
def test_typed_text_stays_as_it_is_and_sets_the_bounds_if_it_can(kind, text, controls):
    form = Form(samples()[kind], text)
    assert (form.fields, form.controls) == ({"a": text}, controls)


@pytest.mark.parametrize(
    ("kind", "text"), [("region", "X ≤ ? or X ≥ 83"), ("region", "83 ≤ X ≤ ?"), ("interval", "[0.179; ?]")]
)
def test_a_bound_that_is_not_set_is_no_attempt(page, kind, text):
    send(page, kind, text)
    assert not page.work.attempts and not offers(page["Exercises"])
    assert "One bound is still missing" in page.text


def test_a_unit_stands_beside_its_field_and_is_no_part_of_the_answer():
    price = Exercise("What does it cost?", "", "67.2", kind="number", unit="€")
    assert "€" in Form(price).text and Form(price, "67.20").fields == {"a": "67.20"}
    assert Form(replace(samples()["interval"], kind="number", unit="wizards")).text.count("wizards") == 2


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("choice", "no"),
        ("choice", "b"),
        ("error", "the second | 42.1 %"),
        ("error", "7 | 42.1 %"),
        ("error", "2 | 1/2 | 1/3"),
        ("table", "48; 42; 12; 54; 60"),
        ("table", "1 | 2 | 3 | 4 | 5 | 6"),
    ],
)
def test_an_answer_that_does_not_fit_the_fields_is_shown_whole_as_text(kind, text):
    form = Form(samples()[kind], text)
    assert form.fields == {"a": text} and form.input.text_in(form.fields) == text


# What was read


@pytest.mark.parametrize(
    ("kind", "texts", "shown"),
    [
        ("number", ["1-(5/6)^3"], {"answer0": ["1−(56)3"]}),
        ("term", ["3p^2"], {"answer1": ["3⋅p2"]}),
        ("region", ["more than 82"], {"answer2": ["{83;…;420}"]}),
        ("interval", ["18 % to 26 %"], {"answer3": ["[18%;26%]"]}),
        ("tree", ["1/6", "", "sqrt(2)"], {"answer4.0": ["16"], "answer4.2": ["2"]}),
        ("error", ["", "0.5"], {"answer7.1": ["0.5"]}),
    ],
)
def test_what_was_read_shows_before_it_is_marked(page, kind, texts, shown):
    send(page, kind, *texts, do="_typed")
    assert readings(page.html) == shown
    assert (
        not page.work.attempts and "wp-note" not in page["Exercises"].html and "data-right" not in page.html
    )


@pytest.mark.parametrize("text", ["1/", "1-(5/", "sqrt(", "hello", "9^9^9"])
def test_half_typed_text_gets_no_comment(page, text):
    send(page, "number", text, do="_typed")
    assert readings(page.html) == {"answer0": []} and "wp-note" not in page["Exercises"].html


def test_a_reading_does_not_tell_whether_it_is_right():
    right, wrong = Exercise("How likely?", "", "1/36"), Exercise("How likely?", "", "1/3", [("1/36", "No.")])
    for text in ("1/36", "2.78", "0.028", "1,296", "1/36 widgets"):
        assert Form(right, text).html == Form(wrong, text).html


def test_typing_loads_no_library_that_the_site_would_have_to_fetch():
    program = """
import sys
from tests.classroom.marking.samples import samples
from wizardprob.views.lesson.kinds import view_of
for exercise in samples().values():
    print(view_of(exercise, "a").form("", 0, exercise.answer_text).count("<math"), end=" ")
print(*{"sympy", "numpy", "latex2mathml", "xml"} & set(sys.modules))
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert ended.stdout.split() == ["1", "1", "1", "1", "7", "5", "0", "1", "0"]


# Asking back


@pytest.mark.parametrize(
    ("kind", "texts", "kept"),
    [
        ("number", ["1/36 widgets"], "1/36"),
        ("table", ["48 widgets", "42", "12", "54", "60"], "48 | 42 | 12 | 54 | 60"),
        ("error", ["2", "91/216 widgets"], "2 | 91/216"),
    ],
)
def test_one_tap_confirms_a_reading_which_is_then_the_first_attempt(page, kind, texts, kept):
    part = page["Exercises"]
    send(page, kind, *texts, do="_typed")
    assert not offers(part)
    assert "Do you mean" in send(page, kind, *texts).text
    assert not page.work.attempts and "wp-bad" not in page.html
    assert "That is right" in confirm(page, part).text
    assert page.work.attempts == {kind: [kept]} and "widgets" not in page.html and not offers(part)


def test_of_several_readings_the_one_that_was_tapped_is_marked(page):
    for place in (0, 1):
        send(page, "number", "1,296")
        confirm(page, page["Exercises"], place)
        assert page.field(0) == page.work.last_attempt("number")
    assert sorted(map(float, page.work.attempts["number"])) == [1.296, 1296]


def test_unclear_cells_are_confirmed_one_after_the_other(page):
    send(page, "table", "48 widgets", "42", "12 widgets", "54", "60")
    confirm(page, page["Exercises"])
    assert not page.work.attempts and page.work.field_text("table") == "48 | 42 | 12 widgets | 54 | 60"
    confirm(page, page["Exercises"])
    assert page.work.is_solved("table")


def test_an_offer_does_not_replace_what_was_typed_since(page):
    send(page, "table", "48 widgets", "42", "", "", "")
    confirm(page, page["Exercises"], **{"answer5.2": "12"})
    assert not page.work.attempts and page.work.field_text("table").startswith("48 widgets | 42 | 12 |")


def test_a_stored_answer_that_needs_confirming_is_offered_and_not_called_wrong(page):
    store(page, "number", "1/36 widgets")
    assert page.field(0) == "1/36 widgets" and "Do you mean" in page.text
    assert "wp-bad" not in page.html and "Not yet" not in page.text and "model answer" not in page.text
    confirm(page, page["Exercises"])
    assert page.field(0) == "1/36" and page.work.is_solved("number")


def test_a_stored_answer_that_cannot_be_read_is_kept_unmarked(page):
    store(page, "number", "1/")
    assert page.field(0) == "1/" and "kept, but not marked" in page.text and "wp-bad" not in page.html


def test_a_reading_is_confirmed_on_the_page_for_practice():
    page = LessonPage("practice")
    part = page.first
    page.send(part, "topics", lesson1="on", level1="on")
    page.send(part, "next")
    for _draw in range(20):
        task = page.work.tasks[-1]
        if page.work.lesson.task(task).is_one_number:
            break
        page.send(part, "next", part.key(task))
    answer = str(page.work.lesson.task(task).answer)
    page.send(part, "check", part.key(task), **{f"answer{part.key(task)}": f"{answer} widgets"})
    assert "That is right" in confirm(page, part).text and page.work.attempts == {task: [answer]}


def test_a_step_that_needs_confirming_is_open_again_and_keeps_the_later_steps_in_sight():
    page = opened(3)
    part, tasks = builder(page, "formula"), find_lesson(3).derivation("formula").steps
    for name, task in tasks.items():
        solve(page, part, name, task)
    name, task = next((name, task) for name, task in tasks.items() if isinstance(task, Exercise))
    assert name != list(tasks)[-1]
    page.work.attempts[f"formula:{name}"] = [f"{task.answer} widgets"]
    part.refresh()
    assert part.html.count("wp-note wp-good") == len(tasks) - 1 and "wp-bad" not in part.html
    assert part.html.count("wp-box") == len(tasks) - 1  # the solutions
    handed_in = page.download().decode()
    assert "widgets (open: the teacher decides)" in handed_in and "Model answer" not in handed_in
    assert all(each.question in handed_in for each in tasks.values())
    confirm(page, part)
    assert page.work.last_attempt(f"formula:{name}") == str(task.answer)
    assert part.html.count("wp-note wp-good") == len(tasks)


# What the releases stored

TESTS = Path(__file__).parents[2]
RELEASED = [
    *TESTS.glob("state/lesson/lesson-format-1/le*.txt"),
    *TESTS.glob("views/lesson/answers-format-2/*.txt"),
]


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(RELEASED), ids=lambda path: path.name)
def test_the_fields_give_back_each_answer_that_a_release_stored(path):
    page = LessonPage(int(re.search("[0-9]+", path.name)[0]), "de" if "lektion" in path.name else "en")
    page.load(path.read_bytes())
    stored = {task: page.work.field_text(task) for task in page.work.tasks}
    assert any(stored.values())
    for part in page.parts:
        page.send(part, "_typed", **fields_of(Screen(part)))
    assert all(page.work.field_text(task).split() == text.split() for task, text in stored.items())
