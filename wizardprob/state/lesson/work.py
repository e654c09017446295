"""What one pupil has done in one lesson."""

import math
import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import lru_cache, partial
from operator import attrgetter
from typing import Annotated

from wizardprob.classroom.lessons.folder import LESSONS, LessonFolder
from wizardprob.classroom.lessons.parts import Guess
from wizardprob.classroom.lessons.tasks import derivation_of, exercise_of, fresh_variant, task_id, variant_of
from wizardprob.classroom.lessons.trials import KEEP_MATCHES
from wizardprob.classroom.marking import Feedback
from wizardprob.classroom.marking.base import LEVELS, Effort
from wizardprob.classroom.marking.numerals import without_doubt
from wizardprob.classroom.marking.reading import Doubt
from wizardprob.exact.chain import Chain, RethrownCounts
from wizardprob.support.direction import without_controls
from wizardprob.support.figures import percent
from wizardprob.support.language import current_language
from wizardprob.support.records import UNSAVED, Check, Mend, StoredAs, Within

MOST_ATTEMPTS = 20  # kept for each exercise
MOST_DRAWN = 200  # tasks with other numbers; beyond that the oldest go
MOST_SITTINGS = 40  # whose changes are counted; beyond that the oldest go
LONGEST_TEXT = 2000
LONGEST_NICKNAME = 30
_LATEST_TIME = 10**11  # A clock that is further off tells nothing.


def _cut(text: str) -> str:
    return text[:LONGEST_TEXT]


def clean_nickname(text: str) -> str:
    """A nickname as it can be shown and stored."""
    return without_controls(text)[:LONGEST_NICKNAME]


def _is_drawn(task: str) -> bool:
    return bool(re.fullmatch("[^/]+/[1-9][0-9]{0,8}", task))


def _is_of_a_lesson(task: str) -> bool:
    return bool(re.match(r"[0-9]{1,4}\.", task))


def _among(allowed: Iterable[int]) -> Mend:
    return Mend(lambda chosen: [each for each in allowed if each in chosen])


# How the parts of a work are stored. What has grown past a limit loses its oldest part.
Text = Annotated[str, Mend(_cut)]
Attempts = Annotated[list[Text], Within(1, math.inf), Mend(lambda texts: texts[-MOST_ATTEMPTS:])]
Drawn = Annotated[
    list[Annotated[str, Check(_is_drawn)]], Mend(lambda tasks: list(dict.fromkeys(tasks[-MOST_DRAWN:])))
]
Edits = Annotated[dict[str, int], Mend(lambda edits: dict(list(edits.items())[-MOST_SITTINGS:]))]
Policy = Annotated[
    Chain, StoredAs(tuple[RethrownCounts, ...], partial(Chain, KEEP_MATCHES.bet), attrgetter("moves"))
]
Time = Annotated[float, Mend(lambda time: round(time) if 0 < time < _LATEST_TIME else 0)]


@dataclass
class Work:
    """Guesses and exercises go by their ids. A guess is a whole percentage or the index of an option.

    Attempts, fields, hints and solutions belong to a task: an exercise as on the page, one that was
    `drawn` with other numbers, or a step of a derivation. What belongs to ids that the lesson lacks is kept.

    `pupil` is a random word that tells this work from the next pupil's, on whichever device or in whichever
    file it is. The commands change the rest. Each time that the work is opened is a sitting, and `edits`
    counts each sitting's changes. That tells which of two versions came from the other, without a clock.
    """

    lesson: Annotated[LessonFolder, UNSAVED]
    pupil: Text = ""
    nickname: Annotated[str, Mend(clean_nickname)] = ""
    guesses: dict[str, int] = field(default_factory=dict)
    chosen: dict[str, int] = field(default_factory=dict)  # guesses that are set but not yet made
    opened: set[str] = field(default_factory=set)  # guesses whose exact answer has been seen
    attempts: dict[str, Attempts] = field(default_factory=dict)
    typed: dict[str, Text] = field(default_factory=dict)  # fields that differ from their last attempt
    looked_up: set[str] = field(default_factory=set)  # tasks whose solution was seen before solving them
    policy: Policy = KEEP_MATCHES
    drawn: Drawn = field(default_factory=list)  # oldest first
    hints: dict[str, Annotated[int, Within(0, math.inf)]] = field(default_factory=dict)  # how many are open
    lessons: Annotated[list[int], _among(LESSONS)] = field(default_factory=list)  # chosen for mixed exercises
    levels: Annotated[list[int], _among(LEVELS)] = field(default_factory=lambda: list(LEVELS))  # likewise
    shown: set[str] = field(default_factory=set)  # tasks whose solution the teacher showed before solving
    uncounted: set[str] = field(default_factory=set)  # steps of which format 2 kept only the last attempt
    lenient: set[str] = field(default_factory=set)  # tasks that were checked in format 1 or 2
    # Of a task whose solution is known, how many attempts came before that. Formats 1 and 2 do not say.
    seen_after: dict[str, int] = field(default_factory=dict)
    skipped: set[str] = field(default_factory=set)  # steps left unsolved while the solutions were shut
    # Of practice: by lesson, the `pupil` of the work there that is this pupil's own; and for each task that
    # went wrong in such work, the task that has brought it back.
    own_work: dict[str, Text] = field(default_factory=dict)
    brought: dict[Annotated[str, Check(_is_of_a_lesson)], Text] = field(default_factory=dict)
    changed: Time = field(default=0, compare=False)  # last, in seconds by the device's clock; 0 if unknown
    edits: Edits = field(default_factory=dict, compare=False)  # by sitting, oldest first
    sitting: str = field(default_factory=lambda: secrets.token_hex(4), compare=False, init=False)

    def __post_init__(self) -> None:
        """A guess that a changed question no longer allows is dropped."""
        self.guesses, self.chosen = self._still_possible(self.guesses), self._still_possible(self.chosen)
        self.opened = self.opened & self.guesses.keys()

    def _still_possible(self, values: dict[str, int]) -> dict[str, int]:
        asked = self.lesson.guesses() if values else {}
        return {
            name: value
            for name, value in values.items()
            if name not in asked or is_possible(asked[name], value)
        }

    def __bool__(self) -> bool:
        return self != Work(self.lesson, self.pupil)

    @contextmanager
    def editing(self, now: float) -> Iterator[None]:
        """Count what is done to the work inside this block as one change, if it is any."""
        before = {each.name: getattr(self, each.name) for each in fields(self) if each.compare}
        for name, value in before.items():
            if isinstance(value, dict | list | set):
                before[name] = copy(value)
        yield
        if any(getattr(self, name) != value for name, value in before.items()):
            self.changed = round(now)
            self.edits[self.sitting] = self.edits.get(self.sitting, 0) + 1
            self.edits = dict(list(self.edits.items())[-MOST_SITTINGS:])

    @property
    def tasks(self) -> list[str]:
        """All that the pupil was set, but for steps: the page's exercises, then those that were drawn."""
        return [
            *self.lesson.on_page,
            *(task for task in self.drawn if exercise_of(task) in self.lesson.makers),
        ]

    def tasks_of(self, exercise: str) -> list[str]:
        """The tasks that were made from one exercise, oldest first. A step has only itself."""
        if derivation_of(exercise):
            return [exercise]
        on_page = [exercise] if exercise in self.lesson.numbers else []
        return on_page + [task for task in self.drawn if exercise_of(task) == exercise]

    def current(self, exercise: str) -> str:
        """The newest task of an exercise of the page."""
        return self.tasks_of(exercise)[-1]

    @property
    def derivations(self) -> list[str]:
        """The derivations that the pupil has begun. A notebook may have shown those of another lesson."""
        begun = {derivation_of(task) for task in self._begun} - {""}
        names = dict.fromkeys([*self.lesson.derivations, *sorted(begun)]) if begun else {}
        return [name for name in names if name in begun and self.lesson.maker_of_derivation(name)]

    @property
    def steps(self) -> list[str]:
        """The steps that are in sight, of all derivations that the pupil has begun."""
        return [step for name in self.derivations for step in self.reached(name)]

    @property
    def _begun(self) -> set[str]:
        return {*self.attempts, *self.typed, *self.hints, *self.looked_up, *self.shown}

    @property
    def begun_exercises(self) -> set[str]:
        """The exercises that the pupil has touched, with any numbers."""
        return set(map(exercise_of, (*self._begun, *self.drawn))) & self.lesson.makers.keys()

    def reached(self, derivation: str) -> list[str]:
        """The steps up to the last that was begun, and the next if that one is passed.

        An earlier step is open again if its answer needs confirming. What was built on it stays in sight.
        """
        steps, begun = self.lesson.steps_of(derivation), self._begun
        last = max((place for place, step in enumerate(steps) if step in begun), default=0)
        count = last + 2 if self.is_passed(steps[last]) else last + 1
        return steps[:count]

    def is_passed(self, step: str) -> bool:
        """Whether a step is solved, answered in words or skipped, or its solution is known."""
        is_in_words = self.is_in_words(step) and step in self.attempts
        return is_in_words or step in self.skipped or self.knew_solution(step) or self.is_solved(step)

    def draw(self, exercise: str, first_variant: int = 1, met: Iterable[int] = ()) -> None:
        """Add a task of an exercise, if possible with an answer that is new here and was not `met`."""
        earlier = [variant_of(task) for task in self.tasks_of(exercise)]
        start = earlier[-1] + 1 if earlier else first_variant
        variant = fresh_variant(self.lesson.numbered(exercise), start, [0, *met, *earlier])
        self.drawn.append(task_id(exercise, variant))
        while len(self.drawn) > MOST_DRAWN:
            oldest = self.drawn.pop(0)
            for tasks in (self.looked_up, self.shown, self.lenient):
                tasks.discard(oldest)
            for by_task in (self.attempts, self.typed, self.hints, self.seen_after):
                by_task.pop(oldest, None)

    def add_attempt(self, task: str, text: str) -> None:
        """Keep an answer. Of too many, an old one goes, but neither the first nor the first right one."""
        attempts = [*self.attempts.get(task, []), text]
        if len(attempts) > MOST_ATTEMPTS:
            is_first_right = self.is_right(task, attempts[1]) and not self.is_right(task, attempts[0])
            place = 2 if is_first_right else 1
            del attempts[place]
            if place < self.seen_after.get(task, 0):
                self.seen_after[task] -= 1
        self.attempts[task] = attempts

    def last_attempt(self, exercise: str) -> str:
        """The answer that was checked last, or nothing."""
        return self.attempts.get(exercise, [""])[-1]

    def field_text(self, exercise: str) -> str:
        """What stands in an exercise's field."""
        return self.typed.get(exercise, self.last_attempt(exercise))

    def is_edited(self, exercise: str) -> bool:
        """Whether the field holds something other than the answer that was checked last."""
        return on_one_line(self.field_text(exercise)) != self.last_attempt(exercise)

    def marked(self, exercise: str, text: str) -> Feedback | None:
        """How an answer is marked, if there is one."""
        is_lenient = exercise in self.lenient
        return _marked(self.lesson, exercise, text, is_lenient, current_language()) if text else None

    def is_right(self, exercise: str, text: str) -> bool:
        """Whether an answer to an exercise is right."""
        feedback = self.marked(exercise, text)
        return feedback is not None and feedback.verdict == "right"

    def is_in_words(self, task: str) -> bool:
        """Whether a task is answered in words."""
        return self.lesson.task(task).is_in_words

    def is_for_the_teacher(self, exercise: str, text: str) -> bool:
        """Whether a person has to mark an answer: it is one in words, or cannot be read for certain."""
        feedback = self.marked(exercise, text)
        return feedback is not None and feedback.verdict == "open"

    def is_solved(self, exercise: str) -> bool:
        """Whether an answer was right. Trying again does not undo that."""
        return any(self.is_right(exercise, text) for text in self.attempts.get(exercise, ()))

    def knew_solution(self, task: str) -> bool:
        """Whether the solution was on the screen while the task was unsolved."""
        return task in self.looked_up or task in self.shown

    def note_attempts_before(self, tasks: Iterable[str]) -> None:
        """The solutions of these tasks are about to be seen, so later attempts will earn no points."""
        tried = [task for task in self.to_find_out(tasks) if task in self.attempts]
        self.seen_after |= {task: len(self.attempts[task]) for task in tried}

    def to_find_out(self, tasks: Iterable[str]) -> list[str]:
        """Those of the tasks that are unsolved, and whose solution has never been on the screen."""
        return [task for task in tasks if not self.knew_solution(task) and not self.is_solved(task)]

    def is_done(self, exercise: str) -> bool:
        """Whether an exercise is solved with any numbers, or answered in words."""
        return any(self.is_solved(task) or self.is_explained(task) for task in self.tasks_of(exercise))

    def is_explained(self, task: str) -> bool:
        """Whether the last answer is one in words, and not an idle one."""
        text = self.last_attempt(task)
        return bool(text) and self.is_in_words(task) and self.lesson.task(task).effort(text) > Effort.IDLE

    @property
    def exercises(self) -> list[str]:
        """The exercises that the pupil was set: those of the lesson's text, and others once begun."""
        mine = self.begun_exercises.union(self.lesson.in_text)
        return [name for name in dict.fromkeys(map(exercise_of, self.tasks)) if name in mine]

    @property
    def solved(self) -> int:
        """The number of exercises that are done."""
        return sum(map(self.is_done, self.exercises))

    def has_hints_left(self, task: str) -> bool:
        """Whether a task has a hint that was not opened yet."""
        return self.hints.get(task, 0) < len(self.lesson.task(task).hints)

    def may_look_up(self, task: str) -> bool:
        """Whether the solution is earned: by an earnest attempt, or by two plausible ones and all hints.

        For a step any attempt will do, since the rest of its derivation waits for it.
        """
        if derivation_of(task):
            return task in self.attempts
        efforts = [self.lesson.task(task).effort(text) for text in set(self.attempts.get(task, ()))]
        is_stuck = efforts.count(Effort.PLAUSIBLE) >= 2 and not self.has_hints_left(task)
        return Effort.EARNEST in efforts or is_stuck


@lru_cache(maxsize=8192)
def _marked(lesson: LessonFolder, task: str, text: str, is_lenient: bool, _language: str) -> Feedback:
    """Formats 1 and 2 did not ask what '4,050' or 'It is 35!' means: one right reading made it right."""
    exercise = lesson.task(task)
    feedback = exercise.mark(text)
    if is_lenient and feedback.verdict != "right":
        readings = {reading for mark in ".," for reading in _readings(text.rstrip("!"), mark)} - {text}
        return next((each for each in map(exercise.mark, readings) if each.verdict == "right"), feedback)
    return feedback


def _readings(text: str, decimal_mark: str) -> tuple[str, ...]:
    try:
        return (without_doubt(text, decimal_mark),)
    except Doubt as doubt:
        return doubt.texts


def is_right_so_far(feedback: Feedback | None) -> bool:
    """Whether some fields were checked on the way, all of them right. That is no mistake."""
    return feedback is not None and None in feedback.parts and False not in feedback.parts


def on_one_line(text: str) -> str:
    """The text with single spaces."""
    return " ".join(text.split())


def is_possible(guess: Guess, value: object) -> bool:
    """Whether a value is one of a guess's options, or a percentage if it has none."""
    return type(value) is int and value in range(len(guess.options) or 101)


def guess_text(guess: Guess, value: int) -> str:
    """A pupil's guess in words."""
    return guess.options[value] if guess.options else percent(Fraction(value, 100), 0)
