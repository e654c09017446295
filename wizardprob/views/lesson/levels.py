"""What the levels of exercises are called."""

from wizardprob.classroom.marking import AnyExercise
from wizardprob.classroom.marking.base import LEVELS
from wizardprob.support.language import _


def level_text(exercise: AnyExercise) -> str:
    """Such as 'Level II'."""
    return _("Level {level}", level=LEVELS[exercise.level])


def level_name(level: int) -> str:
    """Such as 'Level II: connect'."""
    demands = {1: _("reproduce"), 2: _("connect"), 3: _("generalise and judge")}
    return _("Level {level}", level=LEVELS[level]) + f": {demands[level]}"
