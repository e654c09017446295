"""What a kind of answer uses to describe itself to Moodle. See `KindView.in_quiz`."""

import re
from collections.abc import Iterator, Mapping, Sequence

from markupsafe import Markup

from wizardprob.classroom.marking import Branch, Exercise
from wizardprob.support.figures import decimal
from wizardprob.support.language import _, ngettext
from wizardprob.views.kit.markup import h, join
from wizardprob.views.print.moodle.elements import FILES
from wizardprob.views.print.moodle.fields import ChoiceField, Field, NumberField, WordsField
from wizardprob.views.print.moodle.numbers import number_key

Place = tuple[int, ...]
PLACEHOLDER = re.compile("<!--field ([0-9]+)-->")
_ROW, _LINES = 64, 40  # in pixels: the height of a tree's path, and the width of a fork
_IN_TREE = "padding:0 4px;text-align:center;vertical-align:middle;line-height:1.2"


class Form:
    """Collects the fields and pictures of one exercise. Each field stands in its HTML as a placeholder."""

    def __init__(self) -> None:
        self.fields: list[Field] = []
        self.pictures: dict[str, bytes] = {}
        self.why_by_hand = ""  # if the teacher has to mark what wizardprob marks by itself
        self._numbers: list[Exercise] = []
        self._places = 0

    def number(self, exercise: Exercise, *, weight: int = 1, is_whole: bool = False) -> Markup:
        """A field that marks a number as the exercise does. With `is_whole`, nothing is said of decimals."""
        key = number_key(exercise)
        if not is_whole:
            self._numbers.append(exercise)
            self._places = max(self._places, key.places)
        return self._placed(NumberField(key, weight))

    def choice(self, options: Sequence[str], right: str, hints: Mapping[str, str] | None = None) -> Markup:
        """A field to choose one option."""
        return self._placed(ChoiceField(options, right, hints or {}))

    def words(self, *, why_by_hand: str = "") -> Markup:
        """Some lines for the teacher to mark."""
        self.why_by_hand = why_by_hand
        return self._placed(WordsField())

    def tree(self, branches: Sequence[Branch], drawn: Mapping[Place, object]) -> Markup:
        """A tree as a table with a row for each path, and a picture for the lines of each fork."""
        return h("table", [h("tr", cells) for cells in self._rows(branches, (), drawn)])

    def how_to_answer(self) -> Markup | None:
        """Moodle reads a plain number only, and its decimal mark by the language that its user has set."""
        if not self._numbers:
            return None
        if all(exercise.kind == "chance" for exercise in self._numbers):
            what = _("Give chances as decimals such as {example}, not as fractions.", example=decimal(0.25))
        else:
            what = _("Give plain numbers such as {example}, with no unit or fraction.", example=decimal(2.25))
        rounding = ngettext(
            "If you round, keep {n} decimal place.", "If you round, keep {n} decimal places.", self._places
        )
        mark = _("Use the decimal mark of the language that Moodle is set to.")
        return h("p", h("em", " ".join([what, rounding, mark] if self._places else [what])))

    def _placed(self, field: Field) -> Markup:
        self.fields.append(field)
        return Markup(f"<!--field {len(self.fields) - 1}-->")

    def _rows(
        self, branches: Sequence[Branch], place: Place, drawn: Mapping[Place, object]
    ) -> Iterator[list[Markup]]:
        grown = []
        for index, branch in enumerate(branches):
            here = (*place, index)
            rows = list(self._rows(branch.then, here, drawn)) or [_end_of_path(drawn.get((*here, -1)))]
            rows[0].insert(0, _cell(join(branch.label, h("br"), drawn[here]), len(rows)))
            grown.append(rows)
        if grown:
            heights = [len(rows) for rows in grown]
            grown[0][0].insert(0, _cell(self._fork(heights), sum(heights)))
        return (row for rows in grown for row in rows)

    def _fork(self, heights: list[int]) -> Markup:
        """The lines to branches through which so many paths go."""
        name, height = f"fork-{'-'.join(map(str, heights))}.svg", _ROW * sum(heights)
        middles = [_ROW * sum(heights[:index]) + _ROW * paths // 2 for index, paths in enumerate(heights)]
        path = "".join(f"M0 {height // 2}L{_LINES} {middle}" for middle in middles)
        lines = h("path", d=path, stroke="#666", stroke_width=2)
        picture = h("svg", lines, xmlns="http://www.w3.org/2000/svg", width=_LINES, height=height)
        self.pictures[name] = picture.encode()
        description = ngettext("{n} branch", "{n} branches", len(heights))
        return h("img", src=FILES + name, alt=description, width=_LINES, height=height)


def _cell(content: object, paths: int) -> Markup:
    return h("td", content, rowspan=paths, style=f"{_IN_TREE};height:{_ROW * paths}px")


def _end_of_path(chance: object) -> list[Markup]:
    return [] if chance is None else [_cell("⇒", 1), _cell(join(_("whole path"), h("br"), chance), 1)]
