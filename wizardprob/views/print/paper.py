"""Each kind of exercise without fields: the task on a sheet, and its solution. Both need answers.css."""

from markupsafe import Markup

from wizardprob.classroom.marking import AnyExercise, ChoiceExercise, ErrorExercise, TextExercise
from wizardprob.classroom.marking.base import LEVELS
from wizardprob.classroom.marking.diagrams import Diagram
from wizardprob.support.language import _, ngettext
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson.diagrams import diagram, solved


def level_text(exercise: AnyExercise) -> str:
    """Such as 'Level II'."""
    return _("Level {level}", level=LEVELS[exercise.level])


def level_name(level: int) -> str:
    """Such as 'Level II: connect'."""
    demands = {1: _("reproduce"), 2: _("connect"), 3: _("generalise and judge")}
    return _("Level {level}", level=LEVELS[level]) + f": {demands[level]}"


def points_text(exercise: AnyExercise) -> str:
    """Such as '3 marks'."""
    return ngettext("{n} mark", "{n} marks", exercise.points)


def listed(exercise: AnyExercise) -> Markup | None:
    """The options of a choice, or the steps in which an error is to be found."""
    if isinstance(exercise, ChoiceExercise):
        return h("ol.wp-listed", [h("li", option) for option in exercise.options], type="A")
    if isinstance(exercise, ErrorExercise):
        return h("ol.wp-listed", [h("li", step) for step in exercise.steps])
    return None


def task_on_paper(exercise: AnyExercise) -> Markup:
    """What follows the question on a sheet: the tree, table, options or steps, and room to write."""
    if isinstance(exercise, Diagram):
        return diagram(exercise, lambda _index, _entry: h("span.wp-gap"))
    if isinstance(exercise, ChoiceExercise):
        options = [h("li", f"☐ {letter}) {option}") for letter, option in exercise.lettered.items()]
        return h("ul.wp-listed.wp-ticks", options)
    if isinstance(exercise, ErrorExercise):
        labels = [_("The first wrong step"), *[_("The right result")] * bool(exercise.working)]
        blanks = h("p", [(f"{label}: ", h("span.blank"), " ") for label in labels])
        return join(listed(exercise), blanks, h("div.space"))
    return h("div.space")


def solution(exercise: AnyExercise) -> Markup:
    """The explanation and the answer, on a key or on the screen."""
    explanation = h("p", exercise.explanation) if exercise.explanation else None
    if isinstance(exercise, Diagram):
        return join(explanation, solved(exercise))
    if isinstance(exercise, TextExercise):
        criteria = [
            h("p", _("A good answer says:")),
            h("ul.wp-listed", [h("li", c) for c in exercise.criteria]),
        ]
        model = h("p", h("b", _("Model answer:")), " ", exercise.model)
        return join(model, criteria if exercise.criteria else None, explanation)
    return join(explanation, h("div.wp-formula.wp-working", Markup(exercise.working_html)))
