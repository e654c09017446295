"""What trees and tables to fill in share, and the table, for the screen and for paper."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, TypeVar

from markupsafe import Markup

from wizardprob.classroom.marking import TableExercise
from wizardprob.classroom.marking.diagrams import Diagram
from wizardprob.classroom.marking.fields import as_fields
from wizardprob.support.language import N_, _, ngettext
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson.kinds.base import KindView, Scheme, line
from wizardprob.views.lesson.typing_aids import aids, reading_of

if TYPE_CHECKING:
    from wizardprob.views.print.moodle.form import Form

Place = tuple[int, ...]
SomeDiagram = TypeVar("SomeDiagram", bound=Diagram)
_LONGEST_SHOWN = 30  # characters of a pupil's answer that a slot or a cell shows


class DiagramView(KindView[SomeDiagram]):
    """A tree or a table. Each field that is as it was checked shows whether it is right."""

    title: ClassVar[str]

    @property
    def given(self) -> dict[Place, str]:
        """The numbers that are shown."""
        return {place: entry.text for place, entry in self.exercise.entries.items() if entry.given}

    @property
    def wanted(self) -> dict[Place, str]:
        """The others, in the order of their fields."""
        return {place: entry.text for place, entry in self.exercise.entries.items() if not entry.given}

    @property
    def names(self) -> Sequence[str]:
        return [f"{self.name}.{index}" for index in range(len(self.wanted))]

    def can_hold(self, text: str) -> bool:
        return not text or len(as_fields(text, 0)) == len(self.names)

    def fields(self, label: str, text: str, checked: str) -> object:
        names = self.names
        texts, earlier = as_fields(text, len(names)), as_fields(checked, len(names))
        parts = self.exercise.mark(checked).parts

        def field(index: int, place: Place) -> Markup:
            is_as_checked = bool(parts) and texts[index].split() == earlier[index].split()
            is_right = parts[index] if is_as_checked else None
            return _marked(line(self.exercise.entries[place].name, names[index], texts[index]), is_right)

        fields = {place: field(index, place) for index, place in enumerate(self.wanted)}
        return scrolling_diagram(self.title, self.with_fields(fields))

    def aids(self, text: str) -> Markup:
        cells = zip(self.exercise.blanks, self.names, as_fields(text, len(self.names)), strict=True)
        return aids(
            [reading_of(blank.exercise, name, cell, blank.name) for blank, name, cell in cells], self.keys
        )

    def filled_in(self, text: str) -> Markup | None:
        texts = [" ".join(each.split()) for each in as_fields(text, len(self.names))]
        if not text or not self.can_hold(text) or max(map(len, texts)) > _LONGEST_SHOWN:
            return None
        verdicts = self.exercise.mark(text).parts or [None] * len(texts)
        answers = {
            place: (typed or "–") + " ✗" * (is_right is False)
            for place, typed, is_right in zip(self.wanted, texts, verdicts, strict=True)
        }
        return scrolling_diagram(self.title, self.with_answers(answers))

    def on_paper(self) -> Markup:
        room = self.room() if self.exercise.paths_to_draw else None
        return join(room, scrolling_diagram(self.title, self.with_gaps()))

    def solution(self) -> Markup:
        return join(self.explanation(), scrolling_diagram(self.title, self.with_answers(self.wanted)))

    def scheme(self, points: int) -> Scheme:
        rule = ngettext("{n} field", "{n} fields, in equal shares", len(self.names))
        return [(Fraction(points), rule)]

    def in_quiz(self, form: "Form") -> Markup:
        blanks = zip(self.wanted, self.exercise.blanks, strict=True)
        fields = {place: form.number(blank.exercise) for place, blank in blanks}
        return self.laid_out_in_quiz(form, {**self.given, **fields})

    def solution_in_quiz(self, form: "Form") -> Markup:
        solved = {place: h("b", text) for place, text in self.wanted.items()}
        return join(self.explanation(), self.laid_out_in_quiz(form, {**self.given, **solved}))

    def with_fields(self, fields: Mapping[Place, Markup]) -> Markup:
        """The diagram with a field for each number that is wanted."""
        raise NotImplementedError

    def with_gaps(self) -> Markup:
        """The same with room to write."""
        raise NotImplementedError

    def with_answers(self, answers: Mapping[Place, str]) -> Markup:
        """The same with a text for each."""
        raise NotImplementedError

    def laid_out_in_quiz(self, form: "Form", drawn: Mapping[Place, object]) -> Markup:
        """All its entries in their places, without our styles."""
        raise NotImplementedError


class TableView(DiagramView[TableExercise]):
    """A table."""

    title = N_("Table")

    def with_fields(self, fields: Mapping[Place, Markup]) -> Markup:
        given = {place: h("span.wp-given", text) for place, text in self.given.items()}
        return self._laid_out({**given, **fields})

    def with_gaps(self) -> Markup:
        return self.with_fields(dict.fromkeys(self.wanted, h("span.wp-gap")))

    def with_answers(self, answers: Mapping[Place, str]) -> Markup:
        return self.with_fields({place: h("b.wp-given", text) for place, text in answers.items()})

    def laid_out_in_quiz(self, form: "Form", drawn: Mapping[Place, object]) -> Markup:
        return self._laid_out(drawn)

    def _laid_out(self, drawn: Mapping[Place, object]) -> Markup:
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


def scrolling_diagram(title: str, content: Markup) -> Markup:
    """A box that scrolls if a tree or table is too wide for it."""
    return h("div.wp-diagram", content, role="group", aria_label=_(title), tabindex=0)


def _marked(field: Markup, is_right: bool | None) -> Markup:
    """A field with a tick or a cross. The elements are the same without one, so that it keeps the focus."""
    sign, word = {True: ("✓", _("right")), False: ("✗", _("not right")), None: ("", "")}[is_right]
    mark = h("span.wp-mark", h("span", sign, aria_hidden=True), h("span.wp-hidden", word))
    return h("div.wp-marked", field, mark, data_right=None if is_right is None else str(is_right).lower())
