"""For each kind of answer, one class with its input, its solution, and its forms for paper and Moodle."""

from typing import Any

from wizardprob.classroom import marking
from wizardprob.classroom.lessons import path_tasks
from wizardprob.views.lesson.kinds import calculated, diagrams, paths, reasoning, trees
from wizardprob.views.lesson.kinds.base import KindView

VIEWS: dict[type, type[KindView[Any]]] = {
    marking.AnyExercise: KindView,
    marking.Exercise: calculated.NumberView,
    marking.TermExercise: calculated.TermView,
    marking.RegionExercise: calculated.RegionView,
    marking.IntervalExercise: calculated.IntervalView,
    marking.ChoiceExercise: reasoning.ChoiceView,
    marking.ErrorExercise: reasoning.ErrorView,
    marking.TextExercise: reasoning.WordsView,
    marking.TableExercise: diagrams.TableView,
    marking.TreeExercise: trees.TreeView,
    path_tasks.GrowTree: paths.GrowingTreeView,
    path_tasks.CollectPaths: paths.PathsView,
}


def view_of(exercise: marking.AnyExercise, name: str = "", in_hand: str = "") -> KindView[Any]:
    """The view of an exercise's kind, or else of the nearest kind that it derives from."""
    kind = next(kind for kind in type(exercise).__mro__ if kind in VIEWS)
    return VIEWS[kind](exercise, name, in_hand)
