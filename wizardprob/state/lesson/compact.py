"""A pupil's work as one short word, for a learning platform that keeps only a few thousand characters."""

import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.state.lesson.answers_file import LARGEST_FILE
from wizardprob.state.lesson.points import earned
from wizardprob.state.lesson.saving import read_work, write_work
from wizardprob.state.lesson.work import Work
from wizardprob.support.codes import IN_LINKS, pack, unpack
from wizardprob.support.language import InputError, _


def compact(work: Work, limit: int = 4096) -> str:
    """The work in ASCII. If it is too long, attempts are left out that change neither points nor fields."""
    code = _packed(work)
    if len(code) > limit:
        code = _packed(_thinned(work))
    if len(code) > limit:
        raise InputError(_("That is more than the learning platform keeps. Shorten your answers in words."))
    return code


def as_much_as_fits(work: Work, limit: int = 4096) -> tuple[str, list[str]]:
    """The same without as many answers in words as it takes, the longest first, and the tasks of those."""
    in_words = [task for task in work.tasks + work.steps if work.is_in_words(task) and work.field_text(task)]
    in_words.sort(key=lambda task: len(work.field_text(task)), reverse=True)
    for count in range(len(in_words)):
        with suppress(InputError):
            return compact(_without(work, in_words[:count]), limit), in_words[:count]
    return compact(_without(work, in_words), limit), in_words


def _without(work: Work, tasks: Collection[str]) -> Work:
    attempts = {task: texts for task, texts in work.attempts.items() if task not in tasks}
    typed = {task: text for task, text in work.typed.items() if task not in tasks}
    return replace(work, attempts=attempts, typed=typed)


def expanded(lesson: LessonFolder, code: str) -> Work:
    """The work that `compact` has described."""
    try:
        data = json.loads(unpack(code, IN_LINKS, LARGEST_FILE))
    except (RecursionError, ValueError):
        raise InputError(_("These answers are damaged and cannot be opened.")) from None
    return read_work(lesson, data)


def _packed(work: Work) -> str:
    data, blank = write_work(replace(work, changed=0, edits={})), write_work(Work(work.lesson))
    news = {key: value for key, value in data.items() if key == "format" or value != blank[key]}
    return pack(json.dumps(news, separators=(",", ":"), ensure_ascii=False), IN_LINKS)


def _thinned(work: Work) -> Work:
    """Each task keeps its first and its last attempt, its first right one, and the one that counts."""
    counting = {earned(work, exercise)[:2] for exercise in work.exercises}
    attempts, seen_after = dict(work.attempts), dict(work.seen_after)
    for task in attempts.keys() & {*work.tasks, *work.steps}:
        texts = attempts[task]
        right = [place for place, text in enumerate(texts) if work.is_right(task, text)]
        counted = [place for place, text in enumerate(texts) if (task, text) in counting]
        first = [] if work.is_in_words(task) else [0]
        places = sorted({*first, *right[:1], *counted[:1], len(texts) - 1})
        attempts[task] = [texts[place] for place in places]
        if task in seen_after:
            seen_after[task] = sum(place < work.seen_after[task] for place in places)
    return replace(work, attempts=attempts, seen_after=seen_after)
