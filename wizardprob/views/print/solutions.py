"""One exercise in a key: what is right, what earns the marks, and what is typically wrong."""

from fractions import Fraction

from markupsafe import Markup

from wizardprob.classroom.marking import AnyExercise
from wizardprob.support.figures import in_halves
from wizardprob.support.language import _
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson.kinds import view_of
from wizardprob.views.lesson.kinds.base import Scheme
from wizardprob.views.print.printing import row


def solved(exercise: AnyExercise, *, with_marks: bool = False) -> Markup:
    """What follows the question. Only the right answer stands out."""
    shares = _shares(exercise) if with_marks else []
    rows = [row(what, in_halves(points)) for points, what in shares]
    return join(
        view_of(exercise).listed(),
        h("div.right", view_of(exercise).in_key(shares)),
        h("table.lined.shares", rows) if rows else None,
        _wrong_answers(exercise),
    )


def _shares(exercise: AnyExercise) -> Scheme:
    """A single mark for a calculation is for its result, as where the operator is 'state'."""
    shares = view_of(exercise).scheme(exercise.points)
    if exercise.points == 1 and exercise.is_calculated and len(shares) > 1:
        return [(Fraction(1), _("The right result"))]
    return shares


def _wrong_answers(exercise: AnyExercise) -> Markup | None:
    mistakes = [h("li", f"{answer} – {hint}") for answer, hint in exercise.typical_mistakes]
    if not mistakes:
        return None
    heading = h("h4", _("Typical wrong answers, and the hint for each:"))
    return h("div.wrong.wp-small", heading, h("ul", mistakes))
