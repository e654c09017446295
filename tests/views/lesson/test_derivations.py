"""The derivations that pupils build: their numbers, their steps, and what is kept of them."""

import re
from fractions import Fraction as F
from itertools import permutations
from math import ceil

import pytest

import wizardprob as wp
from tests.views.lessons import LessonPage
from tests.views.screen import Screen
from wizardprob.classroom import course
from wizardprob.classroom.lessons.path_tasks import CollectPaths, GrowTree
from wizardprob.classroom.lessons.text import PanelCall, Prose
from wizardprob.classroom.lessons.transitions import in_convention
from wizardprob.classroom.marking import ChoiceExercise, RegionExercise
from wizardprob.classroom.marking.diagrams import Diagram
from wizardprob.classroom.marking.fields import as_fields
from wizardprob.rules import Rules
from wizardprob.state.lesson.commands import MakeGuesses, OpenAnswers
from wizardprob.support.language import LANGUAGES, language
from wizardprob.views.lesson.derivation import DerivationPanel

LESSON_OF = {name: n for n in course.LESSONS for name in course.find_lesson(n).derivations}


def steps_of(name):
    return course.find_lesson(LESSON_OF[name]).derivation(name).steps


def opened(lesson, lang="en"):
    page = LessonPage(lesson, lang)
    names = course.guesses(lesson)
    page.first.give(MakeGuesses(page.work.pupil, dict.fromkeys(names, 0)))
    page.first.give(OpenAnswers(page.work.pupil, list(names)))
    return page


def builder(page, name):
    return next(part for part in page.parts if isinstance(part, DerivationPanel) and part.derivation == name)


def lay(page, part, path, name="four"):
    dice = [button for button in Screen(part).buttons if button["class"] == "wp-path-die"]
    for die, letter in zip(dice, path, strict=True):
        if (die["aria-pressed"] == "true") != (letter == "R"):
            page.send(part, "tap", die["data-value"])
    return page.send(part, "tap", f"{name} add")


def solve(page, part, name, task):
    field, fields = f"{part.derivation}-{name}", {}
    if isinstance(task, GrowTree):
        for path in task.answer_text.split():
            page.send(part, "tap", f"{name} fork {path}")
    elif isinstance(task, CollectPaths):
        for path in task.answer_text.split():
            lay(page, part, path, name)
    elif isinstance(task, Diagram):
        fields = {f"{field}.{n}": text for n, text in enumerate(as_fields(task.answer_text, 1))}
    else:
        fields = {field: task.answer_text[0] if isinstance(task, ChoiceExercise) else task.answer_text}
    assert all(f'name="{sent}"' in part.html for sent in fields)
    return page.send(part, "check", name, **fields)


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("lesson", sorted(set(LESSON_OF.values())))
def test_each_step_opens_the_next_and_all_of_it_is_kept(lesson, lang):
    page = opened(lesson, lang)
    names = [name for name, number in LESSON_OF.items() if number == lesson]
    with language(lang):
        for name in names:
            part, tasks = builder(page, name), steps_of(name)
            for number, (step, task) in enumerate(tasks.items(), 1):
                assert part.html.count("wp-exercise") == number
                solve(page, part, step, task)
                assert part.html.count("wp-note wp-good") == number, (name, step)
    assert LessonPage(lesson, lang, page.device).work == page.work
    elsewhere = LessonPage(lesson, lang)
    elsewhere.load(page.download())
    assert [builder(elsewhere, name).html.count("wp-note wp-good") for name in names] == [
        len(steps_of(name)) for name in names
    ]


def test_a_tree_is_grown_and_cut_back():
    page = opened(2)
    tree = builder(page, "tree")
    for do, path, said in [
        ("fork", "N", "a try is left"),
        ("fork", "R", "is not thrown again"),
        ("fork", "RN", "is not thrown again"),
        ("cut", "R", "a try is left"),
        ("fork", "NN", "That is right"),
    ]:
        page.send(tree, "tap", f"grow {do} {path}")
        assert said in page.send(tree, "check", "grow").text
    assert steps_of("tree")["grow"].check("N NN NNN").verdict == "mistake"


def test_paths_are_collected_once_each_and_half_a_collection_is_kept():
    page = opened(3)
    paths = builder(page, "paths")
    assert "exactly 2 are red" in lay(page, paths, "RNNN").text
    lay(page, paths, "RRNN")
    assert "that path already" in lay(page, paths, "RRNN").text
    assert "There are more" in page.send(paths, "check", "four").text
    assert "red → red → not red → not red" in builder(LessonPage(3, device=page.device), "paths").html
    assert "RRNN (not right)" in page.download().decode()
    assert set(steps_of("paths")["four"].answer_text.split()) == set(map("".join, permutations("RRNN")))


def test_a_step_cannot_be_skipped_but_its_solution_leads_on_after_an_attempt():
    page = opened(3)
    formula = builder(page, "formula")
    assert "Finish the step before" in page.send(formula, "check", "plain", **{"formula-plain": "1"}).text
    assert "yourself first" in page.send(formula, "look_up", "count").text
    page.send(formula, "check", "count", **{"formula-count": "banana"})
    assert "wp-note wp-bad" in formula.html and "Show the solution" not in formula.html
    assert "how many orders" in page.send(formula, "check", "count", **{"formula-count": "70"}).text
    assert "Step 2 of 3" in page.send(formula, "look_up", "count").text
    assert "The solution was looked up." in page.download().decode()


def test_typed_text_is_kept_and_the_next_pupil_starts_blank():
    page = opened(6)
    page.send(builder(page, "game-report"), "_typed", **{"game-report-report": "I took <b>green 2</b>"})
    again = LessonPage(6, device=page.device)
    assert "I took &lt;b&gt;green 2" in builder(again, "game-report").html
    again.send(again.last, "next_pupil")
    assert "green 2" not in again.html and not again.work


def test_a_notebook_of_the_release_shows_all_three_answers_of_lesson_6():
    from wizardprob.views.lesson.guess import Reveal

    text = Screen(Reveal(opened(6).first.group, ["number", "wizards", "fools"])).text
    assert all(words in text for words in ("4 pays best", "Giving them away", "like insurance"))


def numbers(build, step):
    task = steps_of(build)[step]
    if isinstance(task, Diagram):
        return [blank.exercise.answer for blank in task.blanks]
    return task.answer[0][0] if isinstance(task, RegionExercise) else task.answer


def seer(have=None, left=None, number=3, dice=7, policy="keep-matches"):
    shown = None if have is None else wp.Dice(red=have, green=dice - have)
    return wp.odds(
        ("red", number), joker="red", policy=policy, dice=shown, throws_left=left, card=Rules(dice=dice)
    )


def test_the_steps_end_in_the_answers_to_the_guesses():
    for lesson, guess, build, step in [
        (1, "no-red", "outcomes", "seven"),
        (2, "tries", "tree", "total"),
        (2, "deck", "deck", "total"),
        (3, "three", "formula", "plain"),
        (4, "reverse", "seven-dice-table", "no-fool"),
        (7, "backwards", "step-back", "three"),
    ]:
        assert numbers(build, step) == course.guesses(lesson)[guess].chance
    assert numbers("bayes", "back") == pytest.approx(course.guesses(4)["bayes"].chance, abs=0.005)


def test_the_steps_agree_with_the_core():
    small = {"number": 2, "dice": 2}
    assert numbers("small-game", "matrix") == [seer(a, 1, **small).count[b] for a in (0, 1) for b in range(3)]
    assert numbers("small-game", "second") == list(seer(left=1, **small).count.values())
    assert numbers("small-game", "third") == seer(**small).hit
    assert [numbers("entries", step) for step in ("up", "down")] == [seer(2, 1).hit, seer(4, 1).hit]
    last = seer(2, 1, policy="best-hit")
    assert numbers("last-throw", "table") == [
        last.keeping(wp.Dice(red=2, green=5 - n)).hit for n in range(2, 6)
    ]
    assert numbers("step-back", "two") == seer(2, 2, policy="best-hit").keeping(wp.Dice(red=2, green=3)).hit
    assert numbers("first-throw", "total") == pytest.approx(seer(policy="best-hit").hit, abs=0.001)
    dice, no_fools = "blue blue wizard green green red yellow", {"fools_used": range(1, 6)}
    rider = wp.odds(
        "green 3", seer="blue 4", joker="blue", policy="keep-matches", dice=dice, throws_left=1, **no_fools
    )
    assert numbers("staying-in", "mean") == rider.stay.points


def test_a_pupil_who_types_the_exact_expected_points_is_right():
    points = [wp.odds(("red", n), joker="red").points for n in range(2, 6)]
    assert numbers("best-number", "means") == pytest.approx(points, abs=0.005)
    assert numbers("wizards-worth", "mean") == pytest.approx(wp.odds("red 1", joker="blue").points, abs=0.005)
    without = wp.odds("red 3", joker="red", fools_used=range(1, 6)).points
    assert numbers("fools-worth", "mean") == pytest.approx(without, abs=0.005)


def test_the_two_way_table_of_one_die():
    a, b = {"red", "wizard"}, {"red", "yellow", "green", "blue"}
    faces = a | b | {"fool"}
    cells = [len(row & column) for row in (a, faces - a, faces) for column in (b, faces - b, faces)]
    assert numbers("one-die-table", "table") == cells[:-1]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_matrix_on_paper_is_the_one_that_pupils_build(lang):
    text = (course.find_lesson(5).path / f"{lang}.md").read_text("utf-8")
    head, _rule, *rows = text.split("::: paper\n")[1].split("\n:::")[0].splitlines()
    printed = [tuple(cell.strip() for cell in row.split("|")[1:-1]) for row in (head, *rows)]
    with language(lang):
        matrix = steps_of("small-game")["matrix"]
        named = zip(matrix.rows, matrix.cells, strict=True)
        built = [["", *matrix.columns], *([name, *map(str, cells)] for name, cells in named)]
        assert printed == in_convention(built)


def test_the_limits_are_the_first_numbers_that_are_enough():
    for build, step, chance in [
        ("enough-tries", "limit", lambda n: sum(F(5, 6) ** failed / 6 for failed in range(n))),
        ("limit", "enough", lambda n: sum(F(2, 3) ** failed / 3 for failed in range(n)) ** 2),
    ]:
        least = numbers(build, step)
        assert chance(least - 1) < F(9, 10) <= chance(least)
        figures = re.findall(r"(\d+\.\d) %", steps_of(build)[step].explanation)
        assert figures == [f"{100 * float(chance(n)):.1f}" for n in (least - 1, least)]


# A tablet held upright shows about 38 lines of 85 characters.
SCREEN_LINES, LINE_LENGTH, PICTURE_LINES = 38, 85, 10


def lines(markdown):
    def height(line):
        if line.startswith(("$$", "#")):
            return 2
        return 1.3 if line.startswith("|") else ceil(len(re.sub(r"\\[a-z]+|[${}*]", "", line)) / LINE_LENGTH)

    return sum(height(line) if line else 0.5 for line in markdown.splitlines() if not line.startswith("|:"))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("lesson", range(1, 8))
def test_there_is_at_most_a_screen_of_text_between_two_things_to_do(lesson, lang):
    with language(lang):
        blocks = course.find_lesson(lesson).blocks()
    stretches = {"start": 0}
    for block in blocks:
        if isinstance(block, PanelCall) and block.kind != "picture":
            stretches[f"{block.kind} {block.names}"] = lines(block.prose)
        elif isinstance(block, PanelCall) or (
            isinstance(block, Prose) and not {"lab", "paper", "summary"} & set(block.tags)
        ):
            stretches[list(stretches)[-1]] += (
                PICTURE_LINES if isinstance(block, PanelCall) else lines(block.markdown)
            )
    assert {after: height for after, height in stretches.items() if height > SCREEN_LINES} == {}
