"""What the manual of release 0.1.0 showed keeps working. Anything may be added."""

import inspect
import json
from pathlib import Path
from pkgutil import resolve_name

import pytest

import wizardprob as wp

SIGNATURES = json.loads(Path(__file__).with_name("signatures.json").read_bytes())
EXAMPLES = json.loads(Path(__file__).with_name("examples.json").read_bytes())
ODDS = "prediction joker hit points count final after face assumptions"
# What the manual shows of each result. The expressions use the released functions by their bare names.
ATTRIBUTES = {
    "odds('red 3')": ODDS,
    "odds('red 2', joker='red', dice='rrrwwfg', throws_left=1)": f"{ODDS} keeps keeping",
    "odds('red 2', joker='red', dice='rrrwwfg', throws_left=1).keeps[0]": "keep turn_to hit points cost",
    "odds('green 2', seer='blue 4')": f"{ODDS} hit_range cases jokers",
    "odds('green 2', seer='blue 4', joker='blue', dice='rgwfbby')": "score_now stay should_score",
    "odds('green 2', seer='blue 4', joker='blue', dice='rgwfbby').stay": "hit points",
    "table(policy='stand')[0]": "prediction hit points",
    "solve(lambda dice: dice['red'], dice=2)": "value keeps policy",
    "Dice('r w')": "counts",
    "Distribution({1: 1})": "items",
    "load_deck()[0]": "name rules",
    "Game(Setup(['A', 'B'], seed=1))": "actor over phase round sheets winners",
    "advise()": "choices best runner_up expected_score is_estimate note",
    "advise().best": "action cost why joker expected_score event",
    "advise().best.action.cell": "colour number",
    "parse_class_data('red;yellow;green;blue;wizard;fool\\n2;1;1;1;1;1')": "throws counts notes",
    "fairness(parse_class_data('red;yellow;green;blue;wizard;fool\\n2;1;1;1;1;1').counts)": (
        "headline verdict chi_square p_value rejected too_small"
    ),
    "exercises(2)[2]": "question answer answer_text working_text check",
    "exercises(2)[2].check('1/2')": "verdict message",
    "working(odds('red 3', policy='stand'))": "text html expression value",
}
SHARED_KEYWORDS = {"joker": "red", "dice": "rrwfbgy", "throws_left": 1, "card": None, "turn_used": None}
SHARED_KEYWORDS |= {"locked": None, "seer": "blue 4"}


def parameters(released):
    """The parameters of a signature as signatures.json writes it. A default of ... is any default."""
    return list(inspect.signature(eval(f"lambda {released}: None")).parameters.values())


def breaks(released, now):
    """Why a call that fitted the released parameters might not fit those of today."""
    today = {parameter.name: parameter for parameter in now}
    kinds = {parameter.kind for parameter in now}
    for position, old in enumerate(released):
        new = today.get(old.name)
        if old.kind is old.VAR_KEYWORD:
            continue  # They may be spelled out; the keywords themselves are tried in a test of their own.
        if old.kind is old.VAR_POSITIONAL:
            if old.kind not in kinds:
                yield f"*{old.name} is gone"
        elif new is None:
            yield f"{old.name} is gone"
        elif old.kind is old.POSITIONAL_OR_KEYWORD and (new.kind, now.index(new)) != (old.kind, position):
            yield f"{old.name} has moved"
        elif old.default is not old.empty and new.default is new.empty:
            yield f"{old.name} has lost its default"
        elif old.default not in (old.empty, ..., new.default):
            yield f"the default of {old.name} has changed"
    for new in now:
        optional = new.default is not new.empty or new.kind in (new.VAR_POSITIONAL, new.VAR_KEYWORD)
        if not optional and new.name not in [old.name for old in released]:
            yield f"{new.name} is new and required"


@pytest.mark.parametrize("name", [name for name, released in SIGNATURES.items() if released is not None])
def test_a_released_call_still_fits(name):
    now = [each for each in inspect.signature(resolve_name(name)).parameters.values() if each.name != "self"]
    assert list(breaks(parameters(SIGNATURES[name]), now)) == []


@pytest.mark.parametrize(
    ("now", "fits"),
    [
        ("a, b=1, *, c=2", True),
        ("a=0, b=1, d=3, c=2, **more", True),
        ("a, d=3, b=1, *, c=2", False),
        ("a, *, b=1, c=2", False),
        ("a, b=2, *, c=2", False),
        ("a, b, *, c=2", False),
        ("a, b=1", False),
        ("a, b=1, *, c=2, d", False),
    ],
)
def test_an_addition_is_told_from_a_break(now, fits):
    assert (not list(breaks(parameters("a, b=1, *, c=2"), parameters(now)))) == fits


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_released_name_can_be_imported(name):
    assert callable(resolve_name(name))


@pytest.mark.slow
@pytest.mark.parametrize("page", EXAMPLES)
def test_the_released_manuals_examples_run(page, beside_the_docs):
    names = {}
    for source in EXAMPLES[page]:
        exec(source, names)
    assert set(names) > {"__builtins__"}


@pytest.mark.parametrize("expression", ATTRIBUTES)
def test_a_result_has_its_released_attributes(expression):
    names = {name.split(":")[1]: resolve_name(name) for name in SIGNATURES if "." not in name.split(":")[1]}
    result = eval(expression, names)
    assert [name for name in ATTRIBUTES[expression].split() if not hasattr(result, name)] == []


def test_the_released_keywords_are_taken():
    keywords = {"policy": "best-hit", "fools_used": [1], "seer_fools_used": [2], **SHARED_KEYWORDS}
    keywords |= {"largest_minus": None, "seer_largest_minus": 0}
    [row] = [row for row in wp.table(taken=["red 1"], **keywords) if str(row.prediction) == "green 2"]
    assert wp.odds("green 2", **keywords).hit == row.hit
    advise = resolve_name("wizardprob.coach:advise")
    table = {"players": 3, "others": ["", ""], "taken": ["red 1"], "fools_count_as_x": True}
    assert advise("", prediction="green 2", **table, **SHARED_KEYWORDS).best.cost == 0


def test_bad_input_is_a_value_error():
    assert issubclass(wp.InputError, ValueError)
