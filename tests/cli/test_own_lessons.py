"""A teacher makes a lesson, breaks it, checks it, and uses it in the other commands."""

import json
import random
from pathlib import Path

import pytest

from tests.depth import at_depth
from tests.views.lessons import LessonPage
from wizardprob.authoring import Experiment
from wizardprob.cli.own_lessons import own_lessons, page_and_lessons
from wizardprob.hosts.jupyter.notebooks import copy_notebooks, page_path
from wizardprob.support.language import InputError
from wizardprob.ui.lesson import Lesson
from wizardprob.views.lesson.pictures import drawn


@pytest.fixture
def coins(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("lesson", "new", "Münzen 7b")[0] == 0
    return tmp_path / "Münzen 7b"


def edit(path, old, new):
    """Returns the number of the line."""
    text = path.read_text("utf-8")
    path.write_text(text.replace(old, new, 1), "utf-8")
    return text[: text.index(old)].count("\n") + 1


def test_the_template_works_in_both_languages(cli, coins):
    assert cli("lesson", "check", coins.name)[:2] == (0, "The lesson Münzen 7b works.\n")
    page = LessonPage(coins, "de")
    page.send(page["Guesses"], "guess")
    assert "%" in page.send(page["Simulation"], "run", 100).text
    assert "Du wirfst 3 Münzen" in page.check(0, "1/8").text and page.work.solved == 1


def test_it_is_in_the_notebooks_the_sheets_and_a_test(cli, coins):
    page, lessons = page_and_lessons("Münzen 7b/", [])
    assert lessons == own_lessons() == [coins]
    copy_notebooks(Path("work"), lessons)
    assert Path("work", page_path(page, lessons)).is_file()
    assert "[Münzen werfen](M%C3%BCnzen%207b.ipynb)" in Path("work/de/start.ipynb").read_text("utf-8")
    sheets = json.loads(cli("worksheet", coins.name, "--site", "example.org/dice", "--json").out)["files"]
    sheet = Path(sheets[0]).read_text("utf-8")
    assert "You toss 4 coins" in sheet and "https://example.org/dice/en/M%C3%BCnzen%207b.html" in sheet
    assert "four equally likely" in Path(
        json.loads(cli("worksheet", coins.name, "--text", "--json").out)["files"][0]
    ).read_text("utf-8")
    test = json.loads(cli("class-test", "1", coins.name, "--levels", "I, 3", "--docx", "--json").out)
    assert {each["lesson"] for each in test["exercises"]} == {"1", "own/Münzen 7b"}
    assert [Path(name).suffix for name in test["files"]] == [".docx"] * 3


@pytest.mark.parametrize(
    ("file", "old", "new", "message", "is_at_edit"),
    [
        ("lesson.py", "def guesses():", "def guesses(:", "SyntaxError", True),
        ("lesson.py", "variant.of(3, 4, 5, 6, 7)", "6 // variant.of(1, 2, 0)", "ZeroDivisionError", True),
        ("lesson.py", 'luck.choice("HT") !=', "coin !=", "NameError", True),
        ("lesson.py", "(1/2)^{n}", "2^{n}", "is no chance", False),
        ("lesson.py", "(1/2)^{n}", "(1/2^{n}", "bracket", False),
        ("lesson.py", "(1/2)^{n}", "{n}/1,125", "more than one way", False),
        ("lesson.py", "1/{n + 1}", "{n}/1,125", "more than one way", False),
        ("lesson.py", "Fraction(1, 2)", "50", "needs a chance", False),
        ("lesson.py", "    return Exercise(", "    Exercise(", "must return", False),
        ("lesson.py", "def plan(", "def plans(", "plan()", False),
        ("de.md", "::: experiment toss", "::: experiment tos", "'tos'", True),
        ("en.md", "::: exercises", "::: exercise", "'exercise'", True),
        ("en.md", "::: guess different", "", "never opens", False),
        ("en.md", "50\\,\\%$$\n:::", "$$", "line 9", False),
        ("en.md", "$$\\frac{2}{4}", "$$\\left(\\frac{2}{4}^", "formula", True),
        ("de.po", 'msgstr "Münzen werfen"', "msgstr Münzen", "de.po", False),
    ][:: at_depth(2, 1)],
)
def test_check_says_what_is_wrong_and_where(cli, coins, file, old, new, message, is_at_edit):
    line = edit(coins / file, old, new)
    status, out, _err = cli("lesson", "check", coins.name)
    assert status == 1 and message in out.replace("„", "'").replace("“", "'")
    assert (f"{file}:{line}: " if is_at_edit else file) in out
    status, _out, err = cli("worksheet", coins.name)
    assert status == 2 and "lesson check" in err


def test_advice_is_no_error_and_one_language_is_enough(cli, coins):
    line = edit(coins / "lesson.py", "Tossing coins", "Coins")
    (coins / "en.md").unlink()
    status, out, _err = cli("lesson", "check", coins.name)
    assert status == 0 and f"lesson.py:{line}: Note: de.po has no translation of 'Coins'" in out


def test_in_german_a_new_lesson_is_in_german_only(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("lesson", "new", "muenzen", "--lang", "de")
    assert sorted(path.name for path in Path("muenzen").iterdir()) == ["de.md", "lesson.py"]
    assert 'f"Du wirfst {n} Münzen' in Path("muenzen/lesson.py").read_text("utf-8")
    assert cli("lesson", "check", "muenzen")[:2] == (0, "The lesson muenzen works.\n")
    assert "Du wirfst 3 Münzen" in LessonPage(tmp_path / "muenzen", "en").check(0, "1/8").text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("lesson.py", "def guesses():", "def guesses(:", "Python kann diese Zeile nicht lesen"),
        ("lesson.py", 'luck.choice("HT") !=', "coin !=", "Name ist nicht bekannt"),
        ("en.md", "::: experiment toss", "::: experiment tos", "en.md:7: „tos“ geht hier nicht"),
        ("en.md", "50\\,\\%$$\n:::", "$$", "Zeile 9"),
    ],
)
def test_errors_come_in_the_chosen_language(cli, coins, file, old, new, words):
    edit(coins / file, old, new)
    assert words in cli("lesson", "check", coins.name, "--lang", "de").out


def test_a_cell_that_is_run_again_shows_an_edit_or_its_error(coins):
    assert "You toss 3 coins" in Lesson(coins).exercises().html
    edit(coins / "lesson.py", "You toss {n} coins", "Ada tosses {n} coins")
    assert "Ada tosses 3 coins" in Lesson(coins).exercises().html
    line = edit(coins / "lesson.py", "def guesses():", "def guesses(:")
    with pytest.raises(InputError, match=f"lesson.py:{line}: Python cannot read"):
        Lesson(coins)


def test_a_listed_lesson_that_is_gone_does_not_stop_the_others(cli, coins, capsys):
    cli("lesson", "new", "cards")
    coins.rename("elsewhere")
    assert [lesson.name for lesson in own_lessons()] == ["cards"]
    assert "left out" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["Münzen 7b", "play", "Lesson3", "3", "a?b", "..", "x-solutions"])
def test_new_overwrites_nothing_and_refuses_names_that_cannot_work(cli, coins, name):
    before = sorted(coins.parent.rglob("*"))
    assert cli("lesson", "new", name)[0] == 2
    assert sorted(coins.parent.rglob("*")) == before


@pytest.mark.parametrize(
    ("trial", "shown"),
    [
        (lambda: True, "100 %"),
        (lambda luck: 3, "3.00"),
        (lambda sides=2: sides / 4, "0.50"),
        (lambda: "<heads>", "&lt;heads&gt;"),
        (random.random, "mean"),
    ],
)
def test_any_function_makes_an_experiment(trial, shown):
    experiment = Experiment("Try.", trial)
    results = {"": [experiment.play("", random.Random()).result for _trial in range(5)]}
    assert shown in "".join(map(drawn, experiment.show(results))).replace("\xa0", " ")
