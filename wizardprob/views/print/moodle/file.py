"""The file that Moodle imports: a category for each exercise, from which a quiz draws a variant at random."""

from collections.abc import Callable, Iterator, Sequence
from textwrap import shorten
from typing import NamedTuple
from xml.etree.ElementTree import Element, indent, tostring

from wizardprob.classroom.assignments.assignment import Assignment, Item
from wizardprob.classroom.assignments.automatic import known_to_class
from wizardprob.classroom.assignments.formal import addressed
from wizardprob.classroom.assignments.problem import Problem
from wizardprob.classroom.assignments.sources import LessonExercise, key_of, original
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.marking.base import VARIANTS
from wizardprob.support.language import InputError, _, ngettext
from wizardprob.views.print.moodle.elements import element, text_element
from wizardprob.views.print.moodle.questions import QuizQuestion, questions_of

USUAL_VARIANTS = 20
_LONGEST_TITLE = 60
UPLOAD_LIMIT = 2 * 2**20  # in bytes: PHP's default, and so that of many a Moodle


class Quiz(NamedTuple):
    """Moodle XML, and what the teacher has to know of the exercises that did not go as they are."""

    xml: bytes
    categories: int
    questions: int
    notes: list[str]

    @property
    def extent(self) -> str:
        """How much it holds."""
        return _("Questions: {n}. Categories: {categories}.", n=self.questions, categories=self.categories)


def text_exercises(lesson: LessonFolder) -> Assignment:
    """What a lesson's text asks. With its ideas' exercises, the file would be too large to upload."""
    items = [Item(LessonExercise(key_of(lesson), name)) for name in lesson.in_text]
    return Assignment(tuple(items), title=lesson.title)


def quiz(
    assignments: Sequence[Assignment],
    variants: int = USUAL_VARIANTS,
    progress: Callable[[float], None] = lambda share: None,
) -> Quiz:
    """Each exercise with so many different variants, or with all that it has."""
    items = [(each, number, item) for each in assignments for number, item in enumerate(each.items, 1)]
    elements: list[Element] = []
    categories, notes = 0, []
    for done, (assignment, number, item) in enumerate(items):
        progress(done / len(items))
        name = f"{number:02} {_title(item)}"
        try:
            problems = _different(item, variants, assignment.is_exam)
            by_variant = [questions_of(addressed(assignment, problem)) for problem in problems]
        except InputError as error:
            notes.append(_("{name}: left out. {cause}", name=name, cause=error))
            continue
        for alike in zip(*by_variant, strict=True):
            title = f"{name} ({alike[0].letters})" if alike[0].letters else name
            elements.append(_category(assignment.heading, title, alike[0].points))
            elements += [each.as_xml(f"{title} · {n:02}") for n, each in enumerate(alike, 1)]
            notes += _notes(title, alike)
            categories += 1
    if not elements:
        raise InputError(" ".join([_("There is no exercise that Moodle can ask."), *notes]))
    root = element("quiz", *elements)
    indent(root)
    xml = tostring(root, encoding="UTF-8", xml_declaration=True)
    if len(xml) > UPLOAD_LIMIT:
        notes.append(_("The file has over 2 MB. If Moodle refuses it, choose fewer variants or exercises."))
    return Quiz(xml, categories, len(elements) - categories, notes)


def _title(item: Item) -> str:
    problem = item.version("A")
    return shorten(problem.title or problem.text, _LONGEST_TITLE, placeholder=" …").replace("<", "＜")


def _different(item: Item, most: int, is_exam: bool) -> list[Problem]:
    """Version A first. A test has the numbers of the lesson and its sheet only if there are no others."""
    known = known_to_class(item.source) if is_exam else ()
    found: list[Problem] = []
    for variant in (*item.variants, *((item.variants[0] + step) % VARIANTS for step in range(VARIANTS))):
        is_wanted = len(found) < most and original(item.source).problem(variant).text not in known
        if is_wanted and (problem := item.problem(variant)) not in found:
            found.append(problem)
    return found or [item.version("A")]


def _category(heading: str, title: str, points: int) -> Element:
    """Moodle parts a path at each single slash, and takes anything like a tag out of it."""
    names = "wizardprob", heading, f"{title} [{ngettext('{n} mark', '{n} marks', points)}]"
    path = "/".join(f" {name.replace('/', '//').replace('<', '＜')} " for name in names)
    return element("question", text_element("category", f"$course$/top/{path}"), type="category")


def _notes(title: str, variants: Sequence[QuizQuestion]) -> Iterator[str]:
    for part in variants[0].parts:
        if part.form.why_by_hand:
            yield _("{name}: you mark it by hand. {cause}", name=title, cause=part.form.why_by_hand)
