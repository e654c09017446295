"""A tree to fill in. It is one drawing, with fields over it on the screen and empty boxes on paper."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from markupsafe import Markup

from wizardprob.classroom.marking import TreeExercise
from wizardprob.support.language import N_, _, current_language
from wizardprob.views.drawings.labelled_tree import (
    ON_A_PHONE,
    ON_PAPER,
    TAPPED,
    WRITTEN,
    Place,
    Sizes,
    TreePlan,
    planned,
)
from wizardprob.views.drawings.names import spoken
from wizardprob.views.drawings.text_width import text_width
from wizardprob.views.drawings.tree_layout import placed
from wizardprob.views.kit.markup import h
from wizardprob.views.lesson.kinds.diagrams import DiagramView

if TYPE_CHECKING:
    from wizardprob.views.print.moodle.form import Form

_TYPED, _NARROWEST_FIELD, _MARGINS = 15, 48, 6  # in the unit of the drawing


class TreeView(DiagramView[TreeExercise]):
    """Outcomes stand at the nodes, chances on the branches, and each path's chance at its end."""

    title = N_("Tree diagram")

    def with_fields(self, fields: Mapping[Place, Markup]) -> Markup:
        plan, svg = self._below_fields(self.exercise, current_language())
        return plan.covered(svg, [(plan.slots[place].box, field) for place, field in fields.items()])

    @staticmethod
    @lru_cache(maxsize=128)
    def _below_fields(exercise: TreeExercise, _lang: str) -> tuple[TreePlan, Markup]:
        """The drawing, which is the same at each tap and for each pupil with these numbers."""
        view = TreeView(exercise)
        plan = view._plan(view.given | view.wanted, TAPPED, ON_A_PHONE)
        return plan, view._svg(plan, view.given, gaps=())

    def with_gaps(self) -> Markup:
        return self._svg(self._plan(self.given | self.wanted, TAPPED, ON_PAPER), self.given, self.wanted)

    def with_answers(self, answers: Mapping[Place, str]) -> Markup:
        texts = self.given | dict(answers)
        plan = self._plan(texts, WRITTEN, ON_A_PHONE)
        return plan.covered(self._svg(plan, texts, gaps=()), [])

    def laid_out_in_quiz(self, form: "Form", drawn: Mapping[Place, object]) -> Markup:
        return form.tree(self.exercise.branches, drawn)

    def _plan(self, texts: Mapping[Place, str], height: int, width: int) -> TreePlan:
        """All branches get the same room, and so do all paths. So no field tells what goes into it."""

        def size(*, of_paths: bool) -> tuple[float, float]:
            own = [text for place, text in texts.items() if (place[-1] < 0) == of_paths]
            widths = [round(text_width(text, _TYPED)) + _MARGINS for text in own]
            narrowest = (_NARROWEST_FIELD + 2 * _MARGINS * of_paths) * (height == TAPPED)
            return (max(*widths, narrowest), height) if own else (0, 0)

        return planned(self.exercise.branches, Sizes(size(of_paths=False), size(of_paths=True)), width)

    def _svg(self, plan: TreePlan, texts: Mapping[Place, str], gaps: Iterable[Place]) -> Markup:
        given = self.given
        chances = [
            h("g", [plan.chance(place, text) for place, text in given.items()]),
            h("g", [plan.chance(at, text) for at, text in texts.items() if at not in given], font_weight=700),
        ]
        return plan.svg([plan.outcomes(), chances, map(plan.gap, gaps)], self._sentence(texts))

    def _sentence(self, texts: Mapping[Place, str]) -> str:
        """The paths, and each number that is shown."""
        ends = [each.path for each in placed(self.exercise.branches) if each.is_end]
        paths = "; ".join(" → ".join(spoken(branch.label) for branch in path) for path in ends)
        entries = self.exercise.entries
        shown = [f"{entry.name}: {texts[place]}." for place, entry in entries.items() if place in texts]
        return " ".join([_("A tree with these paths: {paths}.", paths=paths), *shown])
