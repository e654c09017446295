"""Each kind of answer has one class that marks it and one that shows it. Nothing else tells kinds apart."""

import ast
from pathlib import Path

import wizardprob
from wizardprob.classroom.marking import AnyExercise
from wizardprob.views.lesson.kinds import VIEWS


def kinds_below(kind):
    for each in kind.__subclasses__():
        if each.__module__.startswith("wizardprob."):
            yield each
            yield from kinds_below(each)


KINDS = {kind.__name__ for kind in kinds_below(AnyExercise)}


def switches(code):
    """The lines that ask for the kind of an exercise."""
    for node in ast.walk(ast.parse(code)):
        is_call = isinstance(node, ast.Call) and ast.unparse(node.func) in ("isinstance", "issubclass")
        is_type_test = isinstance(node, ast.Compare) and ast.unparse(node.left).startswith("type(")
        if is_call or is_type_test or isinstance(node, ast.MatchClass):
            names = {getattr(part, "id", None) or getattr(part, "attr", None) for part in ast.walk(node)}
            if names & KINDS:
                yield node.lineno


def test_a_switch_is_found_however_it_is_written():
    code = """
isinstance(task, marking.TextExercise | int)
type(task) is GrowTree
match task:
    case Diagram(): pass
isinstance(task, AnyExercise)
"""
    assert sorted(switches(code)) == [2, 3, 5]


def test_nothing_in_the_package_switches_on_a_kind():
    found = []
    for path in Path(wizardprob.__file__).parent.rglob("*.py"):
        code = path.read_text("utf-8")
        if any(kind in code for kind in KINDS):
            found += [f"{path}:{line}" for line in switches(code)]
    assert found == []


def test_every_kind_has_a_view_of_its_own():
    assert {kind for kind in kinds_below(AnyExercise) if not kind.__abstractmethods__} <= VIEWS.keys()
