"""A visit inside a learning platform, which knows the pupil and keeps their work. See web/scorm.js."""

import secrets
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar
from zlib import crc32

from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.state.lesson.compact import as_much_as_fits, compact, expanded
from wizardprob.state.lesson.points import earned, percentage
from wizardprob.state.lesson.visit import Visit
from wizardprob.state.lesson.work import Work
from wizardprob.state.store import Entry, Store
from wizardprob.support.language import InputError, _, quoted

T = TypeVar("T")
KIND = "platform"
LONGEST_CODE = 4090  # SCORM 1.2 keeps 4,096 characters, and the script may add one.
_LONGEST_RESPONSE = 254  # likewise of 255
_BEGINNING = 20  # characters by which a pupil knows a text again


class PlatformVisit(Visit):
    """The store has one entry: the platform's code at first, and then the report that the script sends it."""

    is_shared = False

    def __init__(self, lesson: LessonFolder) -> None:
        super().__init__(lesson, Store(), kind=KIND)
        self.is_unreadable = False  # whether the platform had work that could not be opened
        self._tag = f"{crc32(lesson.id.encode()):08x}."  # A teacher may replace one package by another.
        self._code = ""

    @property
    def score(self) -> int:
        """The percentage for the gradebook. Only checked answers count, so typing never changes it."""
        return percentage(replace(self.work, typed={}))

    def open(self, bookmark: Mapping[str, Any] | None) -> None:
        self.is_opened = True
        self.work.pupil = secrets.token_hex(3)
        for entry in self.entries()[:1]:
            self._take_up(self.work, entry)
            self._code = entry.data["code"]
            try:
                self.carry_on(entry)
            except InputError:
                self.is_unreadable = True

    def belongs_here(self, entry: Entry) -> bool:
        return isinstance(entry.data, dict) and isinstance(entry.data.get("code"), str)

    def pause(self) -> None:
        """Whose work it is, the platform's login says."""

    def next_pupil(self) -> None:
        """Nobody else can take over. If another panel has cleared the store, the work goes back into it."""
        self._take_up(self.work, self.entry)
        self._save()

    def _read(self, data: Any) -> Work:
        if not data["code"].startswith(self._tag):
            raise InputError(_("These answers are damaged and cannot be opened."))
        return expanded(self.lesson, data["code"].removeprefix(self._tag))

    def _written(self) -> object:
        work = self.work
        answers = [earned(work, name) for name in work.exercises]
        return {
            **self._as_much_as_fits(),
            "score": self.score,
            "isComplete": all(_is_finished(work, name) for name in work.lesson.for_points),
            "responses": {
                name: work.lesson.task(answer.task).for_people(answer.answer)[:_LONGEST_RESPONSE]
                for name, answer in zip(work.exercises, answers, strict=True)
                if answer.answer
            },
        }

    def _as_much_as_fits(self) -> dict[str, str]:
        """The code, and what the pupil has to know if it lacks anything that is on the page."""
        try:
            code, left_out = _fitted(self.work, LONGEST_CODE - len(self._tag))
        except InputError:
            full = _("The platform keeps no more, so your last answers are not saved. Download your answers.")
            return {"code": self._code, "warning": full}
        self._code = self._tag + code
        texts = ", ".join(quoted(self.work.field_text(task), _BEGINNING) for task in left_out)
        warning = texts and _("Too long for the platform, and not saved: {texts}. Shorten that.", texts=texts)
        return {"code": self._code, "warning": warning}


def _fitted(work: Work, limit: int) -> tuple[str, list[str]]:
    """The code, and the answers in words that it lacks. Practice that is off the page goes before them."""
    with suppress(InputError):
        return compact(work, limit), []
    return as_much_as_fits(_without_old_practice(work), limit)


def _is_finished(work: Work, exercise: str) -> bool:
    return work.is_done(exercise) or work.knew_solution(work.current(exercise))


def _without_old_practice(work: Work) -> Work:
    """Of the tasks with other numbers, each exercise keeps its newest, and the one that earns its points."""
    needed = {task for name in work.exercises for task in (work.current(name), earned(work, name).task)}
    old = set(work.drawn) - needed
    return replace(
        work,
        drawn=[task for task in work.drawn if task in needed],
        attempts=_but(work.attempts, old),
        typed=_but(work.typed, old),
        hints=_but(work.hints, old),
        seen_after=_but(work.seen_after, old),
        looked_up=work.looked_up - old,
    )


def _but(by_task: Mapping[str, T], tasks: Collection[str]) -> dict[str, T]:
    return {task: value for task, value in by_task.items() if task not in tasks}
