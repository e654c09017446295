"""The course: the lessons that come with the package, found by their folders."""

from pathlib import Path

from wizardprob.classroom.lessons.editions import edition_of
from wizardprob.classroom.lessons.folder import CODE, CONTENT, LESSONS, VERSIONS, LessonFolder, lesson_at
from wizardprob.classroom.lessons.parts import Guess, Plan
from wizardprob.classroom.marking import AnyExercise
from wizardprob.classroom.marking.base import VARIANTS
from wizardprob.support.language import InputError, _, current_language, quoted

__all__ = [
    "LESSONS",
    "VARIANTS",
    "VERSIONS",
    "curriculum",
    "curriculum_note",
    "exercises",
    "find_lesson",
    "guesses",
    "plan",
]


def find_lesson(lesson: int | Path) -> LessonFolder:
    """A lesson of the package by its number, or any lesson by its folder."""
    if isinstance(lesson, Path):
        if not (lesson / CODE).is_file():
            raise InputError(_("{path} is not a lesson: it has no file lesson.py.", path=lesson))
        folder = lesson.resolve()
        return lesson_at(folder) if folder.parent == CONTENT else edition_of(folder).lesson
    if lesson not in LESSONS:
        raise InputError(
            _(
                "{given} is not a lesson. Use a number from 1 to {last}.",
                given=quoted(lesson),
                last=LESSONS[-1],
            )
        )
    return lesson_at(CONTENT / f"lesson{int(lesson)}")


def plan(lesson: int | Path) -> Plan:
    """What a teacher needs to know about a lesson.

    >>> plan(2).title, sum(step.minutes for step in plan(2).timing)
    ('Trees and path rules', 45)
    """
    return find_lesson(lesson).plan()


def guesses(lesson: int | Path) -> dict[str, Guess]:
    """The questions that pupils guess at, by name."""
    return dict(find_lesson(lesson).guesses())


def exercises(lesson: int | Path, seed: int | None = None, version: str = "A") -> tuple[AnyExercise, ...]:
    """A lesson's exercises: without a seed those of the notebook. Versions A and B differ in each one.

    >>> exercises(2)[2].working_text
    '1 - (4/6)^3 = 19/27 ≈ 70.4 %'
    """
    return tuple(find_lesson(lesson).exercises(seed, version).values())


def curriculum() -> list[tuple[str, ...]]:
    """The lessons against the curricula that matter to readers of the current language, headings first."""
    table: list[tuple[str, ...]] = [(_("Lesson"), "Leitidee „Daten und Zufall“", "Common Core", "GCSE")]
    for number, each in ((lesson, plan(lesson)) for lesson in LESSONS):
        codes = ", ".join(each.common_core), ", ".join(each.gcse) or "–"
        table.append((f"{number}. {each.title}", each.german, *codes))
    return [row[:2] for row in table] if current_language() == "de" else table


def curriculum_note() -> str:
    """What must stand beside the table of curricula."""
    return _(
        "This is our own mapping, and no authority has approved it. School years are counted as in "
        "Germany and the United States; in England add one. German curricula differ by state. A lesson "
        "works on the points named, some in its optional part, and may not exhaust them. Lessons 5 to 10 "
        "lie beyond GCSE, and so does the binomial formula of lesson 3."
    )
