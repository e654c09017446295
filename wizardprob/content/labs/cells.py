"""A lab's cells. `::: task NAME` in its text places a function of its `model.py`, and that function's check.

The cells carry nbgrader's metadata, so the teacher's copy is also the source of an assignment.
"""

import ast
from pathlib import Path
from typing import NamedTuple

from wizardprob.classroom.lessons.text import CodeCell, PanelCall, Prose, read_blocks
from wizardprob.support.language import _, localised

FOLDER = Path(__file__).resolve().parent
LABS = tuple(sorted(model.parent.name for model in FOLDER.glob("lab*/model.py")))


class GradedCode(NamedTuple):
    """A code cell that nbgrader knows by an id: an answer, a check worth points, or else a locked one."""

    source: str
    id: str
    is_answer: bool = False
    points: int = 0
    tags: tuple[str, ...] = ()

    @property
    def nbgrader(self) -> dict[str, object]:
        """The cell's metadata, in nbgrader's third schema."""
        kind = {
            "grade": bool(self.points),
            "solution": self.is_answer,
            "locked": not self.is_answer,
            "task": False,
        }
        return {"schema_version": 3, "grade_id": self.id, **kind} | (
            {"points": self.points} if self.points else {}
        )


def lab_cells(lab: str, *, solutions: bool) -> list[Prose | CodeCell | GradedCode]:
    """A lab in the current language: with stubs, or with the model solution."""
    source = (FOLDER / lab / "model.py").read_text("utf-8")
    lines = source.splitlines()
    _docstring, *statements = ast.parse(source).body
    functions = {node.name: node for node in statements if isinstance(node, ast.FunctionDef)}
    first_function = min(map(_first_line, functions.values()))
    opening = "\n".join(lines[statements[0].lineno - 1 : first_function - 1]).strip()
    cells: list[Prose | CodeCell | GradedCode] = []
    for block in read_blocks(FOLDER / lab):
        if not isinstance(block, PanelCall):
            cells.append(block._replace(tags=()))
        elif block.kind == "setup":
            cells.append(Prose(_how_to_work()))
            cells.append(GradedCode(f"{opening}\n\nwp.set_language(LANG)", "setup"))
        else:
            (name,) = block.names
            cells.append(GradedCode(_answer(lines, functions[name], solutions), name, is_answer=True))
            cells.append(
                GradedCode(
                    f'labs.check("{name}", {name})', f"check_{name}", points=int(block.options["points"])
                )
            )
    return cells


def lab_title(lab: str) -> str:
    """The heading with which a lab's text begins."""
    return localised(FOLDER / lab, "{}.md").read_text("utf-8").splitlines()[0].removeprefix("# ")


def _how_to_work() -> str:
    return _(
        "Run the cells from top to bottom with Shift+Enter. In each task, replace the line `raise "
        "NotImplementedError` by your code, run that cell, and then the check below it. A check that fails "
        "shows you a call on which your function goes wrong. To hand in, save this notebook under its own "
        "name."
    )


def _first_line(function: ast.FunctionDef) -> int:
    return min((decorator.lineno for decorator in function.decorator_list), default=function.lineno)


def _answer(lines: list[str], function: ast.FunctionDef, solutions: bool) -> str:
    """The function's head, and either a stub or its body between nbgrader's two marks."""
    start = function.body[0].lineno - 1
    head, body = lines[_first_line(function) - 1 : start], lines[start : function.end_lineno]
    inside = (
        ["    # BEGIN SOLUTION", *body, "    # END SOLUTION"]
        if solutions
        else ["    raise NotImplementedError"]
    )
    return "\n".join([*head, *inside])
