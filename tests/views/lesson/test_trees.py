"""The trees of exercises: where their fields stand, and what each form of them shows."""

import re
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from tests.depth import at_depth
from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.lessons.long_tasks import long_tasks
from wizardprob.classroom.marking import Branch, Exercise, TableExercise, TreeExercise, stages
from wizardprob.support.language import LANGUAGES, InputError, language
from wizardprob.views.drawings.labelled_tree import TAPPED, WRITTEN, Sizes, planned
from wizardprob.views.lesson.kinds import view_of
from wizardprob.views.print.word.elements import read_html

TWO_TRIES = TreeExercise(
    "Fill in.",
    "",
    [Branch("red", "1/6", given=True), Branch("<b>no", "5/6", stages({"x": "0.2", "y": "0.8"}, 1))],
)
ROOM_ON_A_PHONE = 310 / 0.058 / 16  # in a panel on a screen of 360 px, by answers.css


def random_tree(luck, depth):
    forks = luck.choice([1, 2, 2, 2, 3, 3, 4, 6])
    return [
        Branch(
            luck.choice(["R", "not red", "rejected", "a much longer name"]),
            str(Fraction(1, forks)),
            random_tree(luck, depth - 1) if depth > 1 and luck.random() < 0.7 else (),
        )
        for _branch in range(forks)
    ]


def overlap(one, other):
    across, down = (one.width + other.width) / 2, (one.height + other.height) / 2
    return abs(one.x - other.x) < across - 0.01 and abs(one.y - other.y) < down - 0.01


def distance(plan, place, box):
    """From a branch to a box, by walking along the branch."""
    (x, y), end = plan.starts[place], plan.nodes[place]
    points = [(x + (end.x - x) * step / 200, y + (end.y - y) * step / 200) for step in range(201)]
    return min(max(abs(x - box.x) - box.width / 2, abs(y - box.y) - box.height / 2, 0) for x, y in points)


@pytest.mark.parametrize("height", [TAPPED, WRITTEN])
def test_in_any_tree_nothing_overlaps_and_each_chance_touches_its_branch(height):
    luck = Random(height)
    for _tree in range(at_depth(12, 300)):
        sizes = Sizes((luck.randint(48, 70), height), (luck.choice([0, 64]), height))
        plan = planned(random_tree(luck, luck.randint(1, 3)), sizes, luck.choice([300, 480]))
        boxes = [*plan.nodes.values(), *(slot.box for slot in plan.slots.values())]
        assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)]
        for box in boxes:
            assert box.width / 2 <= box.x <= plan.size[0] - box.width / 2
            assert box.height / 2 - 0.5 <= box.y <= plan.size[1] - box.height / 2 + 0.5
        assert all(distance(plan, place, plan.slots[place].box) < 2 for place in plan.nodes)


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_tree_of_the_package_fits_a_phone(lang):
    with language(lang):
        tasks = [part for task in long_tasks().values() for part in task.variant(0)[1]]
        for lesson in map(find_lesson, LESSONS):
            tasks += [step for name in lesson.derivations for step in lesson.derivation(name).steps.values()]
            trees = [name for name in lesson.makers if isinstance(lesson.task(name), TreeExercise)]
            tasks += [lesson.numbered(name)(variant) for name in trees for variant in range(20)]
        forms = {
            task.question: view_of(task, "t").form("", "t") for task in tasks if type(task) is TreeExercise
        }
    widths = {question: int(re.search(r"--width:(\d+)", form)[1]) for question, form in forms.items()}
    assert len(widths) > 20
    assert {question: width for question, width in widths.items() if width > ROOM_ON_A_PHONE} == {}


def test_the_fields_keep_their_order_and_are_named_for_a_screen_reader():
    form = read_html(view_of(TWO_TRIES, "t").form("", "t"))
    named = [(label.text, next(label.find("input")).attributes["name"]) for label in form.find("label")]
    assert named[:4] == [
        ("Whole path red", "t.0"),
        ("Branch <b>no", "t.1"),
        ("Branch <b>no → x", "t.2"),
        ("Whole path <b>no → x", "t.3"),
    ]
    sentence = next(form.find("svg")).attributes["aria-label"]
    assert sentence == "A tree with these paths: red; <b>no → x; <b>no → y. Branch red: 1/6."


def numbers_in(html):
    return sorted(text.text for text in read_html(html).find("text") if not text.text[-1].isalpha())


def test_only_the_solution_shows_what_is_asked_for():
    view = view_of(TWO_TRIES, "t")
    assert numbers_in(view.form("", "t")) == numbers_in(view.on_paper()) == ["1/6"]
    assert numbers_in(view.solution()) == ["0.167", "0.2", "0.667", "0.8", "1/6", "1/6", "5/6"]


def test_paths_that_are_equally_likely_look_so():
    solution = view_of(find_lesson(2).derivation("deck").steps["label"]).solution()
    assert numbers_in(solution).count("1/11") == 4  # the first branch, and three paths


def test_a_teacher_sees_an_answer_in_its_tree_or_table_with_the_wrong_fields_crossed():
    shown = view_of(TWO_TRIES).filled_in("1/6 | 4/6 |  | 1/6 | 80 % | ")
    assert numbers_in(shown) == ["1/6", "1/6", "1/6", "4/6 ✗", "80 %", "–", "–"]
    table = TableExercise("", "", ["A"], ["B", "C"], [[2, 3]], totals=False)
    cells = read_html(view_of(table).filled_in("2 | <i>")).find("b")
    assert [cell.text for cell in cells] == ["2", "<i>"]
    for too_much in ("", "1 | 2 | 3", "2 | " + "1+" * 40 + "1"):
        assert view_of(table).filled_in(too_much) is None


def test_a_tree_that_pupils_draw_gets_its_room_on_paper():
    assert "--squares:10" in view_of(Exercise("Draw.", "", "1/4", paths_to_draw=4)).on_paper()
    assert "--squares" not in view_of(Exercise("Say.", "", "1/4")).on_paper()
    for paths in (-1, 13, "4"):
        with pytest.raises(InputError, match="up to 12 paths"):
            Exercise("Draw.", "", "1/4", paths_to_draw=paths)
