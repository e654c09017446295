"""One exercise in a key or a marking scheme: what is right, what earns the marks, and what is typically wrong."""

from dataclasses import replace
from fractions import Fraction

from markupsafe import Markup

from wizardprob.classroom.marking import AnyExercise, Exercise, TextExercise
from wizardprob.support.figures import decimal
from wizardprob.support.language import _
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson.kinds import view_of
from wizardprob.views.print.printing import row


def solved(exercise: AnyExercise, *, with_marks: bool = False) -> Markup:
    """What follows the question. Only the right answer stands out."""
    shares = view_of(exercise).scheme(exercise.points) if with_marks else []
    if isinstance(exercise, TextExercise) and {what for _points, what in shares} == set(exercise.criteria):
        exercise = replace(exercise, criteria=())  # The table of marks lists them.
    view = view_of(exercise)
    return join(
        view.listed(),
        h("div.right", view.solution(), _result(exercise)),
        h("table.lined.shares", [row(what, in_halves(points)) for points, what in shares])
        if shares
        else None,
        _wrong_answers(exercise),
    )


def in_halves(points: Fraction) -> str:
    """Marks, with a decimal only for a half."""
    return decimal(points, points.denominator - 1)


def _result(exercise: AnyExercise) -> Markup | None:
    """A number would otherwise be only the end of a formula."""
    if not isinstance(exercise, Exercise):
        return None
    return h("p", h("b", _("Right result:"), " ", f"{exercise.answer_text} {exercise.unit}".strip()))


def _wrong_answers(exercise: AnyExercise) -> Markup | None:
    mistakes = [h("li", f"{answer} – {hint}") for answer, hint in exercise.typical_mistakes]
    if not mistakes:
        return None
    heading = h("h4", _("Typical wrong answers, and the hint for each:"))
    return h("div.wrong.wp-small", heading, h("ul", mistakes))
