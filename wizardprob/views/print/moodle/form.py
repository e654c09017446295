"""What a kind of answer uses to describe itself to Moodle. See `KindView.in_quiz`."""

import re
from collections.abc import Mapping, Sequence

from markupsafe import Markup

from wizardprob.classroom.marking import Branch, Exercise
from wizardprob.support.figures import decimal
from wizardprob.support.language import _, ngettext
from wizardprob.views.drawings.tree_layout import placed
from wizardprob.views.kit.markup import h
from wizardprob.views.print.moodle.elements import FILES
from wizardprob.views.print.moodle.fields import ChoiceField, Field, NumberField, WordsField
from wizardprob.views.print.moodle.numbers import number_key

Place = tuple[int, ...]
PLACEHOLDER = re.compile("<!--field ([0-9]+)-->")
_ROW, _LINES = 88, 40  # in pixels: the height of a tree's path, and the width of a fork
_IN_TREE = "padding:0;text-align:left;vertical-align:middle;white-space:nowrap"
_ON_A_BRANCH = (
    "text-align:center;min-width:48px;height:42px;line-height:40px;"
    "margin-bottom:42px;border-bottom:2px solid #666"
)
_NODE = "padding:2px 8px;border:1px solid #666;border-radius:12px"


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
        """A table with a row for each path. From a fork's picture, each branch runs on below its chance."""
        tree = placed(branches)
        rows: list[list[Markup]] = [[] for each in tree if each.is_end]
        for each in tree:
            cells = rows[each.top]
            if each.place[-1] == 0:
                heights = [other.rows for other in tree if other.place[:-1] == each.place[:-1]]
                cells.append(_cell(self._fork(heights), sum(heights)))
            cells.append(_cell(h("div", drawn[each.place], style=_ON_A_BRANCH), each.rows))
            cells.append(_cell(h("span", each.branch.label, style=_NODE), each.rows))
            if (chance := drawn.get((*each.place, -1))) is not None:
                cells += [_cell("\xa0⇒\xa0", 1), _cell([_("whole path"), h("br"), chance], 1)]
        return h("table", [h("tr", cells) for cells in rows])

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
