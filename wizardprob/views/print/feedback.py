"""Each pupil's feedback, as a page to print and hand back."""

from collections.abc import Sequence

from markupsafe import Markup

from wizardprob.state.class_work import Row
from wizardprob.state.gradebook import Gradebook
from wizardprob.support.figures import in_halves
from wizardprob.support.language import _
from wizardprob.views.kit.markup import h
from wizardprob.views.lesson.kinds import view_of
from wizardprob.views.print.printing import Document, document, page_head


def feedback(book: Gradebook, rows: Sequence[Row]) -> Document:
    """Each pupil's begins on a new page."""
    name = _("{lesson}-feedback", lesson=book.work.lesson.file_name)
    return document(name, [_page(book, row) for row in rows])


def _page(book: Gradebook, row: Row) -> Markup:
    total = book.total(row)
    result = [_("{points} of {most} marks", points=total.points_text, most=book.most)]
    if total.waiting:
        result.append(_("not marked yet"))
    elif total.grade:
        result.append(f"{book.scale.word}: {total.grade}")
    remark = [h("p", line) for line in row.marks.remark.splitlines()]
    needed = book.scale.needed(book.most)
    scale = " · ".join(f"{grade} ≥ {in_halves(points)}" for grade, points in needed.items())
    lesson = book.work.lesson.in_version(row.paper)
    exercises, context = [], ""
    for exercise in book.counted:
        if lesson.context_of(exercise) != context and (context := lesson.context_of(exercise)):
            exercises.append(h("p", context))
        exercises.append(_exercise(book, row, exercise))
    return h(
        "section.page.flowing",
        page_head(row.label, lesson.title),
        h("div.box", h("p", h("b", " · ".join(result))), remark),
        exercises,
        h("p.wp-small", book.rules(), " ", _("Grading scale"), ": ", scale),
    )


def _exercise(book: Gradebook, row: Row, name: str) -> Markup:
    award = book.award(row, name)
    exercise, view = award.exercise, view_of(award.exercise)
    points = "?" if award.points is None else in_halves(award.points)
    worth = _("{points} of {most} marks", points=points, most=exercise.points)
    heading = None if exercise.is_in_words else h("p", h("b", _("Solution"), ":"))
    diagram = view.filled_in(award.earned.answer)
    is_late = award.earned.knew_solution and award.answer
    return h(
        "div.box",
        h("p", h("b", book.work.name_of(name), ": ", worth)),
        h("p", exercise.question),
        view.listed(),
        h("p", h("b", _("Answer given"), ": "), None if diagram else h("bdi", award.answer or "–")),
        diagram,
        h("p.wp-small", _("The solution was seen before this answer.")) if is_late else None,
        (heading, view.solution()) if award.points != exercise.points else None,
    )
