"""What a teacher marks with: the buttons for points, one pupil's sheet, and the rules for the class.

The buttons are answered by `WorkTable`.
"""

from markupsafe import Markup

from wizardprob.state.class_work import Row
from wizardprob.state.gradebook import Award, Gradebook
from wizardprob.state.lesson.work import LONGEST_TEXT
from wizardprob.support.figures import in_halves
from wizardprob.support.language import _, ngettext
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson.kinds import view_of
from wizardprob.views.teacher.scale_form import scale_form

REMARK, COUNTS = "remark-", "counts-"  # what the names of those fields begin with


def point_buttons(book: Gradebook, row: Row, exercise: str) -> Markup:
    """A button for each half point, and what the teacher should know before she taps one."""
    award = book.award(row, exercise)
    meant = f"{row.key} {exercise} {book.seal(award)}"
    options = {f"{meant} {points}": in_halves(points) for points in award.possible_points}
    label = f"{_('Marks')}: {row.label}, {book.work.name_of(exercise)}"
    take_back = c.button(_("Take my mark back"), "mark", f"{meant} ", kind="quiet")
    return h(
        "div.wp-points",
        _warnings(award),
        c.row(
            c.choice(label, "mark", options, f"{meant} {award.points}", bare=True),
            h("span.wp-small", _whose(award)),
            take_back if award.given or award.outdated else None,
        ),
    )


def _whose(award: Award) -> str:
    if award.points is None:
        return _("not marked yet")
    if not award.given:
        return _("marked by the program")
    if award.earned.points is None:
        return _("your mark")
    return _("your mark, in place of {points}", points=in_halves(award.earned.points))


def _warnings(award: Award) -> Markup:
    seen = award.earned.knew_solution and award.answer
    notes = [c.fine_print(_("The solution was seen before this answer.")) if seen else None]
    if old := award.outdated:
        changed = _("The answer has changed. You gave {points} for this one:", points=in_halves(old.points))
        notes.append(c.note(changed, " ", h("bdi", old.answer or "–"), kind="warn"))
    return join(notes)


def waiting_note(book: Gradebook) -> Markup | None:
    """Who has no grade yet because of the teacher, each a button that opens the sheet."""
    waiting = [(row, count) for row in book.work.rows if (count := book.total(row).waiting)]
    if not waiting:
        return None
    summary = ngettext(
        "{n} answer waits for your mark. Until then there is no grade for it.",
        "{n} answers wait for your marks. Until then there are no grades for them.",
        sum(count for _row, count in waiting),
    )
    names = [c.button(h("bdi", row.label), "open_sheet", row.key, kind="quiet") for row, _count in waiting]
    return c.details(summary, c.row(names), key="waiting")


def pupil_sheet(book: Gradebook, row: Row) -> Markup:
    """All of one pupil's answers that count, each to be marked, and the remark."""
    total, rows = book.total(row), book.work.rows
    following = rows[(rows.index(row) + 1) % len(rows)]
    result = _("{points} of {most} marks", points=total.points_text, most=book.most)
    remark = c.text_area(
        _("Your remark, for the feedback"),
        REMARK + row.key,
        row.marks.remark,
        rows=2,
        maxlength=LONGEST_TEXT,
        data_change="remark",
    )
    return h(
        "div.wp-box.wp-stack.wp-marked-sheet",
        h("h3", h("bdi", row.label), tabindex=-1, data_reveal=True),
        h("ul.wp-findings", [_answer(book, row, exercise) for exercise in book.counted]),
        h("p", h("b", f"{result} · {book.scale.word}: {total.grade_text}"), role="status"),
        remark,
        c.row(
            rows[1:] and c.button(_("Next: {name}", name=following.label), "open_sheet", following.key),
            c.button(_("Print this feedback"), "print_feedback", row.key),
            c.button(_("Close"), "open_sheet", "", kind="quiet"),
        ),
        data_key=f"sheet-{row.key}",
        data_private=True,
    )


def _answer(book: Gradebook, row: Row, name: str) -> Markup:
    award = book.award(row, name)
    context = book.work.lesson.in_version(row.paper).context_of(name)
    view, right = view_of(award.exercise), award.exercise.answer_text
    right_diagram = view.filled_in(right)
    return h(
        "li.wp-stack",
        h("p.wp-small", h("b", book.work.name_of(name), ": "), context, " ", award.exercise.question),
        view.listed(),
        view.filled_in(award.earned.answer) or h("p", h("bdi.wp-answer", award.answer or _("no answer"))),
        c.fine_print(_("The right answer: {answer}", answer="" if right_diagram else right)),
        right_diagram,
        point_buttons(book, row, name),
    )


def words_fold(book: Gradebook, name: str) -> Markup | None:
    """Everybody's answers to one exercise in words, each below the question as that pupil had it."""
    by_question: dict[tuple[str, str], list[Markup]] = {}
    for row in book.work.rows:
        award = book.award(row, name)
        if award.answer:
            context = book.work.lesson.in_version(row.paper).context_of(name)
            asked = h("p", context, " ", award.exercise.question)
            model = h("div.wp-box.wp-stack.wp-small", view_of(award.exercise).solution())
            items = by_question.setdefault((asked, model), [])
            buttons = point_buttons(book, row, name) if name in book.counted else None
            answer = h("b", h("bdi", row.label), ": "), h("bdi", award.answer)
            items.append(h("li", answer, buttons, data_key=row.key))
    if not by_question:
        return None
    count = sum(map(len, by_question.values()))
    counting = c.row(c.button(_("Let this exercise count, and mark it"), "count_exercise", name))
    return c.details(
        f"{book.work.name_of(name)} ({count})",
        None if name in book.counted else counting,
        [(opening, h("ul.wp-findings", items)) for opening, items in by_question.items()],
        key=f"words-{name}",
    )


def rules_fold(book: Gradebook) -> Markup:
    """The scale, and which attempts and exercises count."""
    attempts = {"best": _("The best"), "first": _("The first")}
    attempt = c.choice(_("Which attempt counts"), "counted_attempt", attempts, book.marking.attempt)
    ticks = [
        c.checkbox(number, COUNTS + name, name in book.counted, do="counted_exercises")
        for name, number in book.work.lesson.numbers.items()
    ]
    needed = book.scale.needed(book.most)
    table = c.data_table(
        _("Grading scale"), [book.scale.word, *needed], [[_("from"), *map(in_halves, needed.values())]]
    )
    which = _("Which exercises count")
    return c.details(
        _("Grading scale, and what counts"),
        scale_form(book.scale, "class_scale"),
        table,
        None if book.work.lesson.is_test else attempt,
        h("span.wp-label", which),
        h("div.wp-row", ticks, role="group", aria_label=which),
        key="marking",
    )
