"""A pupil's work as JSON data, and back."""

import re
from collections.abc import Mapping
from operator import index
from typing import Any

from wizardprob.classroom.course import LESSONS
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.trials import KEEP_MATCHES
from wizardprob.classroom.marking.base import LEVELS
from wizardprob.exact.chain import Chain, RethrownCounts
from wizardprob.state.lesson.format_1 import upgraded
from wizardprob.state.lesson.work import (
    LONGEST_NICKNAME,
    LONGEST_TEXT,
    MOST_ATTEMPTS,
    MOST_DRAWN,
    MOST_SITTINGS,
    Piece,
    Work,
    is_possible,
)
from wizardprob.support.direction import without_controls
from wizardprob.support.language import InputError, _

FORMAT = 3
_LATEST_TIME = 10**11


def to_data(work: Work) -> dict[str, object]:
    """The work as JSON data."""
    return {
        "format": FORMAT,
        "pupil": work.pupil,
        "nickname": work.nickname,
        "guesses": work.guesses,
        "chosen": work.chosen,
        "opened": sorted(work.opened),
        "attempts": work.attempts,
        "typed": work.typed,
        "looked_up": sorted(work.looked_up),
        "policy": work.policy.moves,
        "drawn": work.drawn,
        "hints": work.hints,
        "lessons": work.lessons,
        "levels": work.levels,
        "built": work.built,
        "shown": sorted(work.shown),
        "changed": round(work.changed),
        "edits": work.edits,
    }


def from_data(lesson: LessonFolder, data: Any) -> Work:
    """The work in data of this format or an older one. What belongs to ids that the lesson lacks is kept."""
    try:
        if data["format"] <= FORMAT:
            return _read(lesson, upgraded(lesson.id, data) if data["format"] == 1 else data)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise InputError(_("These answers are damaged and cannot be opened.")) from None
    raise InputError(_("These answers come from a newer version of wizardprob."))


def _read(lesson: LessonFolder, data: Mapping[str, Any]) -> Work:
    guesses = _guesses(lesson, data["guesses"])
    return Work(
        lesson,
        pupil=_text(data["pupil"]),
        nickname=without_controls(_text(data["nickname"]))[:LONGEST_NICKNAME],
        guesses=guesses,
        chosen=_guesses(lesson, data["chosen"]),
        opened=guesses.keys() & set(data["opened"]),
        attempts={
            exercise: [_text(text) for text in texts[-MOST_ATTEMPTS:]]
            for exercise, texts in data["attempts"].items()
            if texts
        },
        typed={exercise: _text(text) for exercise, text in data["typed"].items()},
        looked_up=set(map(_text, data["looked_up"])),
        policy=Chain(KEEP_MATCHES.bet, tuple(RethrownCounts(*map(index, move)) for move in data["policy"])),
        drawn=list(dict.fromkeys(map(_drawn_task, data.get("drawn", [])[-MOST_DRAWN:]))),
        hints={task: max(index(count), 0) for task, count in data.get("hints", {}).items()},
        lessons=[lesson for lesson in LESSONS if lesson in data.get("lessons", [])],
        levels=[level for level in LEVELS if level in data.get("levels", LEVELS)],
        built={
            task: Piece(_text(text), bool(is_checked), bool(is_looked_up))
            for task, (text, is_checked, is_looked_up) in data.get("built", {}).items()
        },
        shown=set(map(_text, data.get("shown", []))),
        changed=_time(data.get("changed", 0)),
        edits={
            sitting: index(count) for sitting, count in list(data.get("edits", {}).items())[-MOST_SITTINGS:]
        },
    )


def _time(value: Any) -> int:
    """A clock that is far off tells nothing."""
    return index(value) if 0 < value < _LATEST_TIME else 0


def _drawn_task(value: object) -> str:
    if not re.fullmatch("[^/]+/[1-9][0-9]{0,8}", _text(value)):
        raise ValueError(value)
    return _text(value)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value[:LONGEST_TEXT].encode(errors="replace").decode()  # Half an emoji could not be sent on.


def _guesses(lesson: LessonFolder, values: Mapping[str, Any]) -> dict[str, int]:
    """All but those that a changed question no longer allows."""
    known = lesson.guesses()
    return {
        name: value for name, value in values.items() if name not in known or is_possible(known[name], value)
    }
