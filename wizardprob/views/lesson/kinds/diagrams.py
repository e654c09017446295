"""A tree or a table of an exercise, for the screen and for paper."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, TypeVar

from markupsafe import Markup

from wizardprob.classroom.marking import Branch, TableExercise, TreeExercise
from wizardprob.classroom.marking.diagrams import Diagram, DiagramNumber
from wizardprob.classroom.marking.fields import as_fields
from wizardprob.support.language import N_, _, ngettext
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson.kinds.base import KindView, Scheme, line
from wizardprob.views.lesson.typing_aids import aids, reading_of

if TYPE_CHECKING:
    from wizardprob.views.print.moodle.form import Form

Place = tuple[int, ...]
SomeDiagram = TypeVar("SomeDiagram", bound=Diagram)


class DiagramView(KindView[SomeDiagram]):
    """A tree or a table. Each field that is as it was checked shows whether it is right."""

    title: ClassVar[str]

    @property
    def names(self) -> Sequence[str]:
        blanks = [entry for entry in self.exercise.entries.values() if not entry.given]
        return [f"{self.name}.{index}" for index in range(len(blanks))]

    def can_hold(self, text: str) -> bool:
        return not text or len(as_fields(text, 0)) == len(self.names)

    def fields(self, label: str, text: str, checked: str) -> object:
        names = self.names
        texts, earlier = as_fields(text, len(names)), as_fields(checked, len(names))
        parts = self.exercise.mark(checked).parts

        def blank(index: int, entry: DiagramNumber) -> Markup:
            is_as_checked = bool(parts) and texts[index].split() == earlier[index].split()
            is_right = parts[index] if is_as_checked else None
            return _marked(line(entry.name, names[index], texts[index]), is_right)

        return self.drawn(blank)

    def aids(self, text: str) -> Markup:
        cells = zip(self.exercise.blanks, self.names, as_fields(text, len(self.names)), strict=True)
        return aids(
            [reading_of(blank.exercise, name, cell, blank.name) for blank, name, cell in cells], self.keys
        )

    def on_paper(self) -> Markup:
        return self.drawn(lambda _index, _entry: h("span.wp-gap"))

    def solution(self) -> Markup:
        return join(self.explanation(), self.drawn(lambda _index, entry: h("b.wp-given", entry.text)))

    def scheme(self, points: int) -> Scheme:
        rule = ngettext("{n} field", "{n} fields, in equal shares", len(self.names))
        return [(Fraction(points), rule)]

    def in_quiz(self, form: "Form") -> Markup:
        blanks = self.exercise.blanks
        return self.laid_out_in_quiz(
            form, self._entries(lambda index, _entry: form.number(blanks[index].exercise))
        )

    def solution_in_quiz(self, form: "Form") -> Markup:
        solved = self._entries(lambda _index, entry: h("b", entry.text))
        return join(self.explanation(), self.laid_out_in_quiz(form, solved))

    def laid_out_in_quiz(self, form: "Form", drawn: dict[Place, object]) -> Markup:
        """The entries in their places, without our styles."""
        return self.laid_out(drawn)

    def drawn(self, blank: Callable[[int, DiagramNumber], object]) -> Markup:
        """The tree or table. `blank` draws each entry that is to be filled in, given its number."""
        laid_out = self.laid_out(self._entries(blank))
        return h("div.wp-diagram", laid_out, role="group", aria_label=_(self.title), tabindex=0)

    def _entries(self, blank: Callable[[int, DiagramNumber], object]) -> dict[Place, object]:
        entries = self.exercise.entries
        wanted = [place for place, entry in entries.items() if not entry.given]
        return {
            place: h("span.wp-given", entry.text) if entry.given else blank(wanted.index(place), entry)
            for place, entry in entries.items()
        }

    def laid_out(self, drawn: dict[Place, object]) -> Markup:
        """The entries in their places."""
        raise NotImplementedError


class TableView(DiagramView[TableExercise]):
    """A table."""

    title = N_("Table")

    def laid_out(self, drawn: dict[Place, object]) -> Markup:
        rows, columns = self.exercise.headings
        if self.exercise.turned:
            rows, columns = columns, rows
            drawn = {place[::-1]: entry for place, entry in drawn.items()}
        head = h("tr", h("td"), [h("th", name, scope="col") for name in columns])
        body = [
            h("tr", h("th", name, scope="row"), [h("td", drawn[i, j]) for j in range(len(columns))])
            for i, name in enumerate(rows)
        ]
        return h("table.wp-cells", h("thead", head), h("tbody", body), data_totals=self.exercise.totals)


class TreeView(DiagramView[TreeExercise]):
    """A grid with a row for each path, and two columns for each stage: its lines, and its chances."""

    title = N_("Tree diagram")

    def laid_out_in_quiz(self, form: "Form", drawn: dict[Place, object]) -> Markup:
        return form.tree(self.exercise.branches, drawn)

    def laid_out(self, drawn: dict[Place, object]) -> Markup:
        depth = _depth(self.exercise.branches)
        columns = f"repeat({depth}, var(--lines) var(--entry))" + (
            " var(--gap) var(--entry)" if self.exercise.paths else ""
        )

        def grown(branches: Sequence[Branch], place: Place, top: int) -> Iterator[Markup]:
            column = 2 * len(place) + 1
            yield _lines(branches, _area(top, sum(map(_height, branches)), column))
            for index, branch in enumerate(branches):
                here, height = (*place, index), _height(branch)
                label = h("span.wp-branch-label", branch.label)
                yield h("div.wp-branch", label, drawn[here], style=_area(top, height, column + 1))
                if branch.then:
                    yield from grown(branch.then, here, top)
                elif self.exercise.paths:
                    yield h("div.wp-leader", style=f"grid-area:{top}/{column + 2}/span 1/{2 * depth + 2}")
                    label = h("span.wp-branch-label", _("whole path"))
                    yield h("div.wp-branch", label, drawn[*here, -1], style=_area(top, 1, 2 * depth + 2))
                top += height

        return h(
            "div.wp-branches",
            list(grown(self.exercise.branches, (), 1)),
            style=f"grid-template-columns:{columns}",
        )


def _marked(field: Markup, is_right: bool | None) -> Markup:
    """A field with a tick or a cross. The elements are the same without one, so that it keeps the focus."""
    sign, word = {True: ("✓", _("right")), False: ("✗", _("not right")), None: ("", "")}[is_right]
    mark = h("span.wp-mark", h("span", sign, aria_hidden=True), h("span.wp-hidden", word))
    return h("div.wp-marked", field, mark, data_right=None if is_right is None else str(is_right).lower())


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
