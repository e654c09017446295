"""A tree or a table of an exercise, for the screen and for paper."""

from collections.abc import Callable, Iterator, Sequence

from markupsafe import Markup

from wizardprob.classroom.marking import Branch, TableExercise, TreeExercise
from wizardprob.classroom.marking.diagrams import Diagram, DiagramNumber
from wizardprob.support.language import _
from wizardprob.views.kit.markup import h

Place = tuple[int, ...]


def diagram(exercise: Diagram, blank: Callable[[int, DiagramNumber], object]) -> Markup:
    """The tree or table. `blank` draws each entry that is to be filled in, given its number among those."""
    wanted = [place for place, entry in exercise.entries.items() if not entry.given]
    drawn = {
        place: h("span.wp-given", entry.text) if entry.given else blank(wanted.index(place), entry)
        for place, entry in exercise.entries.items()
    }
    if isinstance(exercise, TableExercise):
        return h("div.wp-diagram", _table(exercise, drawn), role="group", aria_label=_("Table"), tabindex=0)
    assert isinstance(exercise, TreeExercise)
    return h("div.wp-diagram", _tree(exercise, drawn), role="group", aria_label=_("Tree diagram"), tabindex=0)


def solved(exercise: Diagram) -> Markup:
    """The tree or table with all its numbers."""
    return diagram(exercise, lambda _index, entry: h("b.wp-given", entry.text))


def _table(exercise: TableExercise, drawn: dict[Place, object]) -> Markup:
    rows, columns = exercise.headings
    head = h("tr", h("td"), [h("th", name, scope="col") for name in columns])
    body = [
        h("tr", h("th", name, scope="row"), [h("td", drawn[i, j]) for j in range(len(columns))])
        for i, name in enumerate(rows)
    ]
    return h("table.wp-cells", h("thead", head), h("tbody", body), data_totals=exercise.totals)


def _tree(exercise: TreeExercise, drawn: dict[Place, object]) -> Markup:
    """A grid with a row for each path, and two columns for each stage: its lines, and its chances."""
    depth = _depth(exercise.branches)
    columns = f"repeat({depth}, var(--lines) var(--entry))" + " var(--gap) var(--entry)" * exercise.paths

    def grown(branches: Sequence[Branch], place: Place, top: int) -> Iterator[Markup]:
        column = 2 * len(place) + 1
        yield _lines(branches, _area(top, sum(map(_height, branches)), column))
        for index, branch in enumerate(branches):
            here, height = (*place, index), _height(branch)
            label = h("span.wp-branch-label", branch.label)
            yield h("div.wp-branch", label, drawn[here], style=_area(top, height, column + 1))
            if branch.then:
                yield from grown(branch.then, here, top)
            elif exercise.paths:
                yield h("div.wp-leader", style=f"grid-area:{top}/{column + 2}/span 1/{2 * depth + 2}")
                label = h("span.wp-branch-label", _("whole path"))
                yield h("div.wp-branch", label, drawn[*here, -1], style=_area(top, 1, 2 * depth + 2))
            top += height

    return h(
        "div.wp-branches", list(grown(exercise.branches, (), 1)), style=f"grid-template-columns:{columns}"
    )


def _lines(branches: Sequence[Branch], area: str) -> Markup:
    heights = [_height(branch) for branch in branches]
    middles = [sum(heights[:index]) + height / 2 for index, height in enumerate(heights)]
    path = "".join(f"M0 {sum(heights) / 2}L1 {middle}" for middle in middles)
    lines = h("svg", h("path", d=path), viewBox=f"0 0 1 {sum(heights)}", preserveAspectRatio="none")
    return h("div.wp-lines", lines, style=area, aria_hidden=True)


def _area(top: int, height: int, column: int) -> str:
    return f"grid-area:{top}/{column}/span {height}"


def _height(branch: Branch) -> int:
    """The number of paths through a branch."""
    return sum(map(_height, branch.then)) or 1


def _depth(branches: Sequence[Branch]) -> int:
    return max((1 + _depth(branch.then) for branch in branches), default=0)
