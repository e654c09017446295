"""An assignment's list of exercises, with the tools of the chosen one, and its settings."""

from collections.abc import Collection
from string import ascii_lowercase

from markupsafe import Markup

from wizardprob.classroom.assignments.assignment import AIDS, PURPOSES, Assignment, Item
from wizardprob.classroom.assignments.automatic import known_to_class
from wizardprob.classroom.assignments.catalogue import is_optional
from wizardprob.classroom.assignments.problem import Problem
from wizardprob.classroom.assignments.sources import LessonExercise, LongExercise, OwnExercise, Source
from wizardprob.support.language import _, ngettext, pgettext
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson.levels import level_text
from wizardprob.views.teacher.scale_form import scale_form

_POINTS = range(1, 16)
_TIMES = (10, 15, 20, 30, 45, 60, 90, 135, 180)


def item_list(assignment: Assignment, chosen: int, seen: Collection[str]) -> Markup:
    """The exercises as version A has them. `seen` are the questions that it had better not ask."""
    rows = []
    for place, item in enumerate(assignment.items):
        problem = item.version("A")
        content = [
            h("b.wp-item-number", place + 1),
            h(
                "span",
                h("span.wp-item-text", problem.context or problem.text),
                h("small", facts(item.source, problem)),
                h("small", _("The same in both versions.")) if item.is_alike else None,
                _warning(assignment, item, seen),
            ),
        ]
        head = h(
            "button.wp-item-head",
            content,
            type="button",
            data_do="choose_item",
            data_value=place,
            aria_expanded=place == chosen,
        )
        is_chosen = place == chosen
        tools = _tools(assignment, place) if is_chosen else None
        rows.append(
            h("li.wp-item", head, tools, data_chosen=is_chosen, data_key="chosen" if is_chosen else None)
        )
    return join(
        h("ol.wp-items", rows) if rows else h("p.wp-box", _("This assignment has no exercise yet.")),
        c.row(
            c.button("+ " + _("From the catalogue"), "pane", "catalogue"),
            c.button("+ " + _("Write an exercise"), "write_exercise"),
        ),
    )


def shortfall(assignment: Assignment) -> Markup | None:
    """A class test that leaves time over says so, and offers to fill it."""
    if assignment.purpose != "test" or not assignment.lessons or assignment.needed_time >= assignment.time:
        return None
    button = c.button(_("Fill up, with optional exercises too"), "fill_up", once=True)
    return h("div.wp-box.wp-stack", h("p", fills(assignment.needed_time, assignment.time)), c.row(button))


def fills(filled: int, minutes: int) -> str:
    """What is said of a test that is too short."""
    return _("These exercises fill about {filled} of the {minutes} minutes.", filled=filled, minutes=minutes)


def _warning(assignment: Assignment, item: Item, seen: Collection[str]) -> Markup | None:
    if assignment.is_exam:
        seen, text = {*seen, *known_to_class(item.source)}, _("The class may know these numbers.")
    else:
        text = _("A test on this device asks the same.")
    return None if item.questions.isdisjoint(seen) else h("small.wp-item-warning", text)


def facts(source: Source, problem: Problem) -> str:
    """Where an exercise comes from, how hard it is, and what it counts."""
    is_of_lesson = isinstance(source, LessonExercise)
    said = [
        _("Lesson {number}", number=problem.lessons[0]) if is_of_lesson else source.topic,
        _("Optional") if is_optional(source) else "",
        "" if problem.with_aids else _("no aids"),
        "" if problem.parts[1:] else level_text(problem.parts[0]),
        ngettext("{n} mark", "{n} marks", problem.points),
    ]
    return " · ".join(filter(None, said))


def _tools(assignment: Assignment, place: int) -> Markup:
    item = assignment.items[place]

    def tool(label: str, do: str) -> Markup:
        return c.button(label, do, kind="quiet")

    def arrow(sign: str, label: str, step: int) -> Markup:
        is_stuck = not _can_move(assignment, place, place + step)
        return c.button(sign, "move_item", step, disabled=is_stuck, aria_label=label, title=label)

    rewrite = _("Edit") if isinstance(item.source, OwnExercise) else _("Reword")
    return h(
        "div.wp-item-tools",
        h(
            "div.wp-item-marks",
            c.row(_points(item.version("A"))),
            arrow("↑", _("Move up"), -1),
            arrow("↓", _("Move down"), 1),
        ),
        c.row(
            tool(_("New numbers"), "new_numbers"),
            tool(_("Swap"), "swap_item"),
            None if isinstance(item.source, LongExercise) else tool(rewrite, "reword_item"),
            c.button(pgettext("an exercise", "Remove"), "remove_item", kind="quiet", once=True),
        ),
    )


def _can_move(assignment: Assignment, place: int, to: int) -> bool:
    if not 0 <= to < len(assignment.items):
        return False
    with_aids = {assignment.items[each].version("A").with_aids for each in (place, to)}
    return assignment.purpose != "klausur" or len(with_aids) == 1


def _points(problem: Problem) -> list[Markup]:
    fields = []
    for index, part in enumerate(problem.parts):
        label = _("Marks") + (f" {ascii_lowercase[index]})" if problem.parts[1:] else "")
        options = {n: n for n in sorted({*_POINTS, part.points})}
        fields.append(c.select(label, f"item-points{index}", options, part.points, do="item_points"))
    return fields


def settings(assignment: Assignment) -> Markup:
    """What holds for the whole assignment."""
    purposes = {key: _(name) for key, name in PURPOSES.items()}
    aids = {key: _(name) for key, name in AIDS.items()}
    times = {0: _("by the marks")} | {
        n: _("{n} min", n=n) for n in sorted({*_TIMES, assignment.minutes} - {0})
    }
    opening = _("Begin with the lesson's guess and its task with dice")
    return c.details(
        _("Purpose, time, aids and grades"),
        c.row(
            c.select(_("What it is for"), "its-purpose", purposes, assignment.purpose, do="its_purpose"),
            c.select(_("Time"), "its-minutes", times, assignment.minutes, do="its_minutes"),
            c.select(_("Aids"), "its-aids", aids, assignment.aids, do="its_aids"),
        ),
        c.checkbox(opening, "its-opening", bool(assignment.opening), do="its_opening")
        if assignment.lessons and not assignment.is_exam
        else None,
        scale_form(assignment.grading, "its_scale"),
        key="assignment-settings",
    )
