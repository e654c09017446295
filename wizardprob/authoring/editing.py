"""Take up the edits to an own lesson while it is being shown."""

from functools import lru_cache
from pathlib import Path

from wizardprob.authoring.checking import LessonProblem, problems_of
from wizardprob.classroom.lessons.editions import IN_USE, Edition, edition_of, stamp_of
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.support.language import current_language


def follow_edits(folder: Path) -> list[LessonProblem]:
    """Use the lesson as its files are now. If they have errors, return those and keep the last edition."""
    stamp = stamp_of(folder)
    if stamp == edition_of(folder).stamp:
        return []
    lesson, errors = _checked(folder, stamp, current_language())
    if not errors:
        IN_USE[folder] = Edition(stamp, lesson)
    return errors


@lru_cache(maxsize=1)
def _checked(folder: Path, _stamp: str, _lang: str) -> tuple[LessonFolder, list[LessonProblem]]:
    lesson = LessonFolder(folder)
    return lesson, [problem for problem in problems_of(lesson) if problem.is_error]
