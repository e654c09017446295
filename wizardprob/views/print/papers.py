"""An assignment on paper: what a pupil gets, and the teacher's key or marking scheme."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from string import ascii_lowercase
from typing import NamedTuple

from markupsafe import Markup

from wizardprob.classroom.assignments.assignment import AIDS, Aids, Assignment
from wizardprob.classroom.assignments.catalogue import is_only_in_idea
from wizardprob.classroom.assignments.formal import addressed, formally
from wizardprob.classroom.assignments.problem import Problem
from wizardprob.classroom.course import VERSIONS, find_lesson
from wizardprob.classroom.lessons.guide import guess_answers
from wizardprob.classroom.marking import AnyExercise
from wizardprob.classroom.marking.base import LEVELS
from wizardprob.support.figures import in_halves, percent
from wizardprob.support.language import _, ngettext
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson.kinds import view_of
from wizardprob.views.lesson.kinds.base import squared_space
from wizardprob.views.print.printing import (
    Document,
    blanks,
    dice_key,
    document,
    guess_first,
    page_head,
    row,
    the_game,
    warm_up,
)
from wizardprob.views.print.solutions import solved

_GRADES_IN_A_ROW = 8
_ON_ONE_PAGE = 4  # exercises of a lesson's worksheet


class PaperPart(NamedTuple):
    """The problems, by their numbers, that allow the same aids. A paper's only part has no name."""

    name: str
    aids: Aids
    problems: dict[int, Problem]

    @property
    def points(self) -> int:
        """What its problems count."""
        return sum(problem.points for problem in self.problems.values())


def paper(assignment: Assignment, version: str, url: str | None = None) -> Document:
    """A worksheet, homework, class test or Klausur. `url` adds its QR code."""
    subtitle = assignment.version_text(version)
    if assignment.is_exam:
        subtitle += f" · {assignment.extent}"
    parts = _parts(assignment, version)
    is_one_page = assignment.sheet and len(assignment.items) <= _ON_ONE_PAGE
    pages = [
        h(
            "section.page.filled" if is_one_page else "section.page.flowing",
            page_head(assignment.heading, subtitle, url),
            blanks(_("Name"), _("Class"), _("Date")),
            h("h2", f"{part.name} · {_marks(part.points)}") if part.name else None,
            _instructions(assignment, part),
            _opening(assignment) if part is parts[0] else None,
            [_asked(assignment, number, problem) for number, problem in part.problems.items()],
            _closing(assignment) if part is parts[-1] else None,
        )
        for part in parts
    ]
    return document(f"{assignment.file_name}-{version}", pages)


def scheme(assignment: Assignment, versions: Sequence[str] = VERSIONS) -> Document:
    """The solutions of each version. An exam's come after an overview of its marks and grades."""
    pages = [_solutions(assignment, version) for version in versions]
    name, letters = assignment.file_name, "".join(versions)
    if assignment.is_exam:
        return document(
            _("{test}-scheme-{versions}", test=name, versions=letters), [_overview(assignment), pages]
        )
    return document(_("{set}-key-{versions}", set=name, versions=letters), pages)


def _parts(assignment: Assignment, version: str) -> list[PaperPart]:
    problems = {
        number: addressed(assignment, item.version(version))
        for number, item in enumerate(assignment.items, 1)
    }
    by_hand = {number: problem for number, problem in problems.items() if not problem.with_aids}
    others = {number: problem for number, problem in problems.items() if problem.with_aids}
    if assignment.purpose != "klausur" or assignment.aids == "none" or not by_hand:
        return [PaperPart("", assignment.aids, problems)]
    if not others:
        return [PaperPart("", "none", by_hand)]
    return [
        PaperPart(_("Part 1: without aids"), "none", by_hand),
        PaperPart(_("Part 2: with aids"), assignment.aids, others),
    ]


def _marks(points: int) -> str:
    return ngettext("{n} mark", "{n} marks", points)


def _allowed(aids: Aids) -> str:
    if aids == "none":
        return _("No aids are allowed.")
    return _("Aids allowed: {aids}.", aids=_(AIDS[aids]))


def _numbered(
    assignment: Assignment, number: int, problem: Problem, below: Callable[[AnyExercise], Markup]
) -> list[Markup]:
    """A block for each part, with its question and what `below` gives for it. The first has the context."""
    has_marks = assignment.purpose != "worksheet"

    def part(label: str, exercise: AnyExercise) -> Markup:
        worth = " ", h("i.worth.whole", f"({_marks(exercise.points)})")
        question = h("p", h("b", label), " ", exercise.question, worth if has_marks else None)
        return join(question, below(exercise))

    if len(problem.parts) == 1 and not problem.context:
        return [h("div.task", part(f"{number}.", problem.parts[0]))]
    first, *others = (
        part(f"{letter})", each) for letter, each in zip(ascii_lowercase, problem.parts, strict=False)
    )
    context = h("h3", f"{number}. {problem.title}"), h("p", problem.context)
    return [h("div.task", context, first), *(h("div.task", other) for other in others)]


# What a pupil gets


def _instructions(assignment: Assignment, part: PaperPart) -> Markup:
    sentences = []
    if part.name and part.aids == "none":
        minutes = 5 * round(assignment.time * part.points / assignment.points / 5) or 5
        sentences.append(
            _("You get the aids when you hand in this part, after {n} minutes at the latest.", n=minutes)
        )
    if assignment.purpose == "klausur":
        sentences.append(
            _("Write on separate paper, and show your working. Trees and tables may be filled in here.")
        )
        if part.aids != "none":
            sentences.append(_("Unless a question says otherwise, round to three significant digits."))
    elif assignment.is_exam:
        sentences.append(_("Show your working: the approach earns marks too. Round to three digits."))
    return join(h("p", h("b", _allowed(part.aids)), " ", " ".join(sentences)), _rules(assignment, part))


def _rules(assignment: Assignment, part: PaperPart) -> Markup | None:
    """The exercises of a lesson's text may speak of the game. The ideas' own and the longer tasks do not."""
    problems = [
        problem
        for number, problem in part.problems.items()
        if not is_only_in_idea(assignment.items[number - 1].source)
    ]
    if not any(problem.lessons and not problem.context for problem in problems):
        return None
    rules = the_game()
    if assignment.is_exam or not assignment.opening:  # Else the foot of the page shows them.
        rules += " " + _("A die has six faces: red, yellow, green, blue, a wizard and a fool.")
    return h("p.wp-small", formally(rules) if assignment.purpose == "klausur" else rules)


def _opening(assignment: Assignment) -> Markup | None:
    if not assignment.opening or assignment.is_exam:
        return None
    lesson = find_lesson(assignment.opening)
    return join(
        map(guess_first, list(lesson.guesses().values())[:1]),
        h("div.task", warm_up(lesson), squared_space(3)) if lesson.plan().warm_up else None,
    )


def _asked(assignment: Assignment, number: int, problem: Problem) -> Markup:
    """A Klausur leaves no room to write, and keeps each task on one page."""
    if assignment.purpose == "klausur":
        return h("div.task", _numbered(assignment, number, problem, _without_room))
    return join(_numbered(assignment, number, problem, lambda part: view_of(part).on_paper()))


def _without_room(exercise: AnyExercise) -> Markup:
    view = view_of(exercise)
    return view.on_paper().replace(view.room(), "")


def _closing(assignment: Assignment) -> Markup | None:
    if assignment.is_exam:
        return blanks(_("Marks (of {points})", points=assignment.points), assignment.grading.word)
    return dice_key() if isinstance(assignment.opening, int) else None


# What the teacher keeps


def _solutions(assignment: Assignment, version: str) -> Markup:
    def below(exercise: AnyExercise) -> Markup:
        return solved(exercise, with_marks=assignment.purpose != "worksheet")

    guesses = guess_answers(assignment.opening) if assignment.opening and not assignment.is_exam else []
    parts = [
        [
            h("h2", part.name) if part.name else None,
            [_numbered(assignment, number, problem, below) for number, problem in part.problems.items()],
        ]
        for part in _parts(assignment, version)
    ]
    kind = _("Marking scheme") if assignment.is_exam else _("Answer key")
    return h(
        "section.page.flowing.key",
        page_head(assignment.heading, f"{kind} · {assignment.version_text(version)}"),
        [h("p", h("b", lead), " ", text) for lead, text in guesses[:1]],
        parts,
    )


def _overview(assignment: Assignment) -> Markup:
    last = _parts(assignment, "A")[-1]
    aids = f"{last.name}. {_allowed(last.aids)}" if last.name else _allowed(last.aids)
    alike = [str(number) for number, item in enumerate(assignment.items, 1) if item.is_alike]
    advice = _(
        "Any other right way earns the same. Do not count an error again where it is only carried on, and "
        "round shares down to half marks."
    )
    return h(
        "section.page.flowing",
        page_head(assignment.heading, f"{_('Marking scheme')} · {assignment.label} · {assignment.extent}"),
        [h("p", text) for text in (aids, assignment.how_to_repeat) if text],
        h("h3", _("Marks on each level")),
        _marks_table(assignment),
        h("p", _("The same in both versions: {numbers}.", numbers=", ".join(alike))) if alike else None,
        h("p", advice),
        h("h3", _("Grades: a suggestion. Your school's rules come first.")),
        _grades_tables(assignment),
    )


def _grades_tables(assignment: Assignment) -> list[Markup]:
    needed = assignment.grading.needed(assignment.points)
    grades, marks = list(needed), list(map(in_halves, needed.values()))
    return [
        h(
            "table.lined.grades",
            row(assignment.grading.word, *grades[start : start + _GRADES_IN_A_ROW], cell="th"),
            row(_("from marks"), *marks[start : start + _GRADES_IN_A_ROW]),
        )
        for start in range(0, len(grades), _GRADES_IN_A_ROW)
    ]


def _marks_table(assignment: Assignment) -> Markup:
    def by_level(problem: Problem) -> list[int]:
        return [sum(part.points for part in problem.parts if part.level == level) for level in LEVELS]

    marks = [by_level(item.version("A")) for item in assignment.items]
    totals = [sum(column) for column in zip(*marks, strict=True)]
    rows = [
        row(number, item.source.topic, *(points or "" for points in own), item.points)
        for number, (item, own) in enumerate(zip(assignment.items, marks, strict=True), 1)
    ]
    return h(
        "table.lined",
        row(_("No."), _("Topic"), *LEVELS.values(), _("Marks"), cell="th"),
        rows,
        row("", _("Total"), *totals, assignment.points, cell="th"),
        row("", _("Share"), *(percent(Fraction(total, assignment.points), 0) for total in totals), ""),
    )
