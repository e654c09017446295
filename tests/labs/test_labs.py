"""The labs' notebooks run as a learner would run them, and each check finds the usual mistakes."""

import json
import re
from fractions import Fraction
from functools import cache

import pytest
import sympy

import wizardprob as wp
from tests.depth import at_depth
from wizardprob.content.labs.cells import LABS
from wizardprob.content.notebooks import lab_notebook, notebook
from wizardprob.labs import CheckFailed, check, formula_checks
from wizardprob.rules import Rules
from wizardprob.support.language import LANGUAGES, language


@cache
def code_cells(lab, lang="en", solutions=True):
    cells = json.loads(lab_notebook(lab, lang, solutions=solutions))["cells"]
    return [
        (cell["metadata"].get("nbgrader", {}), "".join(cell["source"]))
        for cell in cells
        if cell["cell_type"] == "code"
    ]


def run(source, names):
    """Run a cell, but leave the language to the test."""
    exec(re.sub(r"wp\.set_language.*", "", source), names)


def defined(lab, *, solutions=True, change=("", "")):
    """The names after the opening cell and all answers have run, with one piece of code replaced."""
    sources = [
        source for grading, source in code_cells(lab, "en", solutions) if grading and not grading["grade"]
    ]
    assert change[0] in "".join(sources)
    names = {}
    for source in sources:
        run(source.replace(*change), names)
    return names


@pytest.mark.parametrize("lab", at_depth(["lab3"], LABS))
def test_the_model_solution_passes_every_check_and_the_last_cell_runs(lab, capsys):
    names = {}
    for _grading, source in code_cells(lab):
        run(source, names)
    checks = [grading["points"] for grading, _source in code_cells(lab) if grading.get("grade")]
    printed = capsys.readouterr().out.splitlines()
    assert sum(line.startswith("✓") for line in printed) == len(checks) < len(printed) and sum(checks) == 10


@pytest.mark.parametrize("lab", LABS)
def test_a_stub_fails_by_name_and_gives_nothing_away(lab):
    names = defined(lab, solutions=False)
    for grading, source in code_cells(lab, solutions=False):
        if grading.get("solution"):
            assert "return" not in source
            with pytest.raises(CheckFailed, match=f"^{grading['grade_id']} is not written yet"):
                check(grading["grade_id"], names[grading["grade_id"]])


@pytest.mark.parametrize("lab", LABS)
def test_all_languages_have_the_same_code(lab):
    for lang in LANGUAGES:
        english = [
            (grading, source.replace(f'"{lang}"', '"en"')) for grading, source in code_cells(lab, lang)
        ]
        assert english == code_cells(lab)


MISTAKES = [
    ("lab1", "throw", "luck.choice(FACES)", "luck.choice(FACES[:5])", "The exact chance is"),
    (
        "lab1",
        "throw",
        "[luck.choice(FACES) for _die in range(n)]",
        "[luck.choice(FACES)] * n",
        "exact chance",
    ),
    ("lab1", "throw", "luck.choice", "Random().choice", "same seed"),
    ("lab1", "throw", "_die in range(n)", "_die in range(7)", "number of dice should be 0"),
    ("lab1", "keep_matches", "return dice - surplus", "return matches - surplus", "keep (them )?all"),
    ("lab1", "keep_matches", "return dice - surplus", "return dice", "surplus"),
    ("lab1", "keep_matches", "return matches\n", "return list(matches)\n", "type wp.Dice"),
    ("lab1", "keep_matches", "return dice - surplus", "dice - surplus", "return missing"),
    ("lab1", "play_round", "range(2)", "range(3)", r"play_round\(Random\(seed\), 3\) is"),
    ("lab1", "play_round", 'return len(dice.only("red", "wizard"))', 'return dice["red"]', "exact chance"),
    ("lab1", "distance", "{*tally, *law}", "law", "should be 0.6"),
    ("lab1", "distance", "law.get(value, 0)", "law[value]", "KeyError: 7"),
    ("lab2", "step", "have - matches,", "have,", "should be exactly"),
    ("lab2", "step", "P = Fraction(1, 3)", "P = 1 / 3", r"exactly Fraction\(2, 3\)"),
    ("lab2", "best_chance", "have == 3", "have >= 3", r"best_chance\(4, 0\)"),
    ("lab2", "policy", "other[others:]", "other * (have >= 3)", "of the other dice hits in"),
    ("lab2", "policy", "matching[matches:] + other[others:]", "['red'] * 3", "on the table"),
    ("lab3", "exactly", "sympy.binomial(n, k) * ", "", "For p = 1/3 that is 2/9, but the chance is 4/9"),
    ("lab3", "exactly", "(1 - p) ** (n - k)", "(1.0 - p) ** (n - k)", "decimal"),
    ("lab3", "best_p", "return inside", "return 1 - inside", "should be 1/3"),
    ("lab3", "keep_all", "1 - (1 - p) ** throws", "throws * p", "but the chance is 5/9"),
    ("lab3", "hit_chance", "else have - number", "else 0", "but the chance is"),
    ("lab4", "predict", "min(cells, key=lambda cell: cell.number)", "seer", "one of the cells"),
    (
        "lab4",
        "name_joker",
        'max(["red", "yellow", "green", "blue"]',
        "max([cell.colour]",
        "'red 1'.*\n.*worth",
    ),
    ("lab4", "keep", "if joker == cell.colour", "if False", "a hit"),
    ("lab4", "leave", "dice.count(cell.colour, joker)", "dice[cell.colour]", "leave with it"),
    (
        "lab4",
        "my_bot",
        "name_joker, keep, leave, name",
        "name_joker, lambda *_: wp.Dice(), lambda *_: False, name",
        "worst game",
    ),
]


TRIED = MISTAKES[:: at_depth(3, 1)]


@pytest.mark.parametrize(("lab", "task", "right", "wrong", "complaint"), TRIED, ids=[m[1] for m in TRIED])
def test_a_mistake_gets_a_counterexample_that_can_be_typed_in(lab, task, right, wrong, complaint):
    names = defined(lab, change=(right, wrong))
    with pytest.raises(CheckFailed, match=complaint) as failure:
        check(task, names[task])
    shown = re.match(r"(.*) returns (.*)\.\n", str(failure.value))
    if shown and "seed" not in complaint:
        result = eval(shown[1], names)
        read = sympy.parse_expr if isinstance(result, sympy.Expr) else eval
        assert result == read(shown[2], names)


def test_other_right_solutions_pass(capsys):
    names = defined("lab3")
    check("exactly", lambda n, k, p: names["exactly"](n, k, p).expand())
    check("best_p", lambda n, k: Fraction(k, n))
    check("policy", wp.solve(lambda dice: dice.count("red", "red") == 3).policy)
    check(
        "throw",
        lambda luck, n: wp.Dice(luck.choices(["red", "yellow", "green", "blue", "wizard", "fool"], k=n)),
    )
    assert capsys.readouterr().out.count("passes all its checks") == 4


def test_the_formulas_reference_agrees_with_the_engine():
    for dice, number, throws in ((2, 1, 2), (7, 3, 3), (7, 1, 3)):
        asked = wp.odds(
            ("red", number), joker="red", policy="keep-matches", card=Rules(dice=dice, throws=throws)
        )
        assert formula_checks.after_throws(dice, number, throws, Fraction(1, 3), sheds=True) == asked.hit


def test_a_counterexample_is_german_but_its_code_is_not():
    with (
        language("de"),
        pytest.raises(CheckFailed, match=r"^leave\(wp.Dice\('red .*parse_cell\('.* liefert False"),
    ):
        check("leave", lambda *_: False)


@pytest.mark.parametrize(
    ("task", "function", "complaint"), [("thorw", len, "Use throw"), ("throw", 3, "without brackets")]
)
def test_a_wrong_call_of_check_is_explained(task, function, complaint):
    with pytest.raises(wp.InputError, match=complaint):
        check(task, function)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_lesson_5_has_the_mended_policy_only_in_its_solutions(lang):
    def hit(solutions):
        cells = json.loads(notebook("lesson5", lang, solutions=solutions))["cells"]
        (source,) = [text for cell in cells if "def my_policy" in (text := "".join(cell["source"]))]
        names = {}
        exec(source.split("lesson.compare")[0], names)
        return wp.odds("red 3", joker="red", policy=names["my_policy"]).hit

    assert hit(False) < hit(True) == wp.odds("red 3", joker="red", policy="keep-matches").hit
