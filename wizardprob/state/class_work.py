"""A class's work on one lesson, marked: each pupil's results, the commonest mistakes, and who is stuck."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from hashlib import sha256
from itertools import chain, count
from string import ascii_uppercase
from typing import NamedTuple, get_args

from wizardprob.classroom.export import Cell
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.tasks import derivation_of, exercise_of
from wizardprob.classroom.marking import Feedback
from wizardprob.state.lesson.answers_file import Answers
from wizardprob.state.lesson.points import CountedAttempt, Earned, as_handed_in, earned
from wizardprob.state.lesson.work import Work, guess_text, is_right_so_far, on_one_line
from wizardprob.state.marks import PupilMarks
from wizardprob.support.language import N_, _, language, quoted

STUCK_AFTER = 3  # wrong answers to an exercise that is still unsolved
MOST_MISTAKES = 8


class Mark(Enum):
    """Where a pupil stands with an exercise or a step. The value says it in words."""

    RIGHT = N_("right at once")
    RIGHT_LATER = N_("right after a mistake")
    RIGHT_UNCOUNTED = N_("right, attempts not counted")
    LOOKED_UP = N_("solution looked up")
    PARTLY = N_("right so far")
    WRONG = N_("not right yet")
    STUCK = N_("stuck")
    OPEN = N_("open: the teacher decides")
    IN_WORDS = N_("answered in words")
    UNCHECKED = N_("typed, not checked")
    UNTOUCHED = N_("no answer")


_RIGHT = (Mark.RIGHT, Mark.RIGHT_LATER, Mark.RIGHT_UNCOUNTED)


class ExerciseResult(NamedTuple):
    """One pupil's standing with an exercise or a step."""

    mark: Mark
    attempts: int | None  # None for a step that was begun in format 2
    answer: str  # the one that solved it, or else those that are open, or else the last


_UNTOUCHED = ExerciseResult(Mark.UNTOUCHED, 0, "")


class WrongAnswer(NamedTuple):
    """A wrong answer, with what the pupil was told if it is a typical one."""

    task: str  # as on the page
    answer: str
    hint: str


class OpenAnswer(NamedTuple):
    """An answer that cannot be read for certain, with the right one, for the teacher to compare."""

    task: str  # as on the page
    answer: str
    key: str


@dataclass(frozen=True)
class Row:
    """One pupil's work, marked. Its texts are in the language in which it was made."""

    name: str
    pupil: str
    results: dict[str, ExerciseResult]  # of the exercises, and then of the steps
    guesses: dict[str, str]
    wrong: tuple[WrongAnswer, ...]
    texts: dict[str, str]  # answers in words, by their question
    open_answers: tuple[OpenAnswer, ...]  # to exercises that are marked as open
    lacks_words: bool = False  # whether it comes from a code of format 2 that left answers in words out
    version: int = 0  # its number, if a pupil has several rows between which the teacher has to choose
    earned: Mapping[CountedAttempt, Mapping[str, Earned]] = field(default_factory=dict)  # by exercise
    paper: str = "A"  # the version of an assignment that the pupil had
    key: str = ""  # by which the teacher's commands name the row
    marks: PupilMarks = field(default_factory=PupilMarks)

    @property
    def label(self) -> str:
        """The name, and the version if there are several."""
        return _("{name}, version {n}", name=self.name, n=self.version) if self.version else self.name

    @property
    def solved(self) -> int:
        """The number of exercises that are right."""
        return self.solved_of(task for task in self.answered if not derivation_of(task))

    def solved_of(self, exercises: Iterable[str]) -> int:
        """How many of some exercises are right."""
        return sum(self.results[name].mark in _RIGHT for name in exercises)

    @cached_property
    def answered(self) -> set[str]:
        """The exercises and steps to which there is any answer."""
        return {task for task, result in self.results.items() if result.mark is not Mark.UNTOUCHED}


class CommonMistake(NamedTuple):
    """A mistake that some pupils have made."""

    task: str
    pupils: int
    answers: tuple[str, ...]  # the commonest first
    hint: str


def row_of(answers: Answers, *, is_final: bool) -> Row:
    """Mark a pupil's work anew. If it `is_final`, what was typed but not checked counts as a last attempt."""
    lesson, handed_in = answers.work.lesson, as_handed_in(answers.work)
    work = handed_in if is_final or lesson.is_test else answers.work
    steps = [step for name in lesson.derivations for step in lesson.steps_of(name)]
    begun = work.begun_exercises.union(map(exercise_of, answers.left_out))
    results = {name: _result(work, name, answers) if name in begun else _UNTOUCHED for name in lesson.on_page}
    results |= {step: _result(work, step, answers) for step in steps}
    for step in steps:
        mark, attempts, answer = results[step]
        if step in work.uncounted:
            mark, attempts = Mark.RIGHT_UNCOUNTED if mark is Mark.RIGHT else mark, None
        results[step] = ExerciseResult(mark, attempts, lesson.task(step).for_people(answer))
    undecided = [task for task, result in results.items() if result.mark is Mark.OPEN]
    guesses = lesson.guesses()
    return Row(
        answers.name,
        work.pupil,
        results,
        {name: guess_text(guesses[name], work.guesses[name]) for name in guesses if name in work.guesses},
        tuple(_wrong_answers(work, [task for task in results if results[task] != _UNTOUCHED], answers.lang)),
        dict(_texts(work)),
        tuple(_open_answers(work, undecided, answers.lang)),
        bool(answers.left_out),
        earned={attempt: _earned(handed_in, answers, attempt) for attempt in get_args(CountedAttempt)},
        paper=lesson.version,
    )


def _earned(work: Work, answers: Answers, attempt: CountedAttempt) -> dict[str, Earned]:
    """An answer in words that a code of format 2 left out was given all the same, so it is no zero."""
    with language(answers.lang):
        found = {exercise: earned(work, exercise, attempt) for exercise in work.lesson.on_page}
    for exercise in found.keys() & map(exercise_of, answers.left_out):
        found[exercise] = found[exercise]._replace(points=None)
    return found


def _marked(work: Work, task: str, lang: str) -> list[tuple[str, Feedback]]:
    """Each attempt, as it is read in the pupil's language: 1.250 is another number in German."""
    with language(lang):
        marked = [(text, work.marked(task, text)) for text in work.attempts.get(task, ())]
    return [(text, feedback) for text, feedback in marked if feedback]


def _result(work: Work, exercise: str, answers: Answers) -> ExerciseResult:
    tasks = work.tasks_of(exercise)
    attempts = [(task, *each) for task in tasks for each in _marked(work, task, answers.lang)]
    last = attempts[-1][1] if attempts else ""
    if work.is_in_words(exercise):
        is_answered = attempts or work.field_text(tasks[-1]).strip() or not answers.left_out.isdisjoint(tasks)
        return ExerciseResult(Mark.IN_WORDS if is_answered else Mark.UNTOUCHED, len(attempts), last)
    read = [
        (task, text, feedback)
        for task, text, feedback in attempts
        if feedback.verdict != "open" and not is_right_so_far(feedback)
    ]
    for tries, (task, text, feedback) in enumerate(read, 1):
        if feedback.verdict == "right" and not work.knew_solution(task):
            is_at_once = tries == 1 and task == tasks[0]
            return ExerciseResult(Mark.RIGHT if is_at_once else Mark.RIGHT_LATER, tries, text)
    unread = [(task, text) for task, text, feedback in attempts if feedback.verdict == "open"]
    if own := [text for task, text in unread if not work.knew_solution(task)]:
        return ExerciseResult(Mark.OPEN, len(read), " · ".join(dict.fromkeys(own)))
    is_copied = any(feedback.verdict == "right" for _task, _text, feedback in read)
    if is_copied or not work.looked_up.isdisjoint(tasks):
        return ExerciseResult(Mark.LOOKED_UP, len(read), last)
    if unread:
        return ExerciseResult(Mark.OPEN, len(read), unread[-1][1])
    if not attempts:
        typed = on_one_line(work.field_text(tasks[-1]))
        if typed.strip("; "):
            return ExerciseResult(Mark.UNCHECKED, 0, typed)
        return _UNTOUCHED
    if is_right_so_far(attempts[-1][2]):
        return ExerciseResult(Mark.PARTLY, len(read), last)
    return ExerciseResult(Mark.STUCK if len(read) >= STUCK_AFTER else Mark.WRONG, len(read), last)


def _wrong_answers(work: Work, on_page: Iterable[str], lang: str) -> Iterator[WrongAnswer]:
    for exercise in on_page:
        if work.is_in_words(exercise):
            continue
        for task in work.tasks_of(exercise):
            for text, feedback in _marked(work, task, lang):
                answer = work.lesson.task(task).for_people(text)
                if feedback.verdict in ("mistake", "close") and not is_right_so_far(feedback):
                    translated = work.marked(task, text) or feedback
                    told = translated if translated.verdict == feedback.verdict else feedback
                    yield WrongAnswer(exercise, answer, told.message)
                elif feedback.verdict == "wrong" and task == exercise:
                    yield WrongAnswer(exercise, answer, "")


def _open_answers(work: Work, exercises: Sequence[str], lang: str) -> Iterator[OpenAnswer]:
    for exercise in exercises:
        for task in work.tasks_of(exercise):
            for text, feedback in dict(_marked(work, task, lang)).items():
                if feedback.verdict == "open":
                    yield OpenAnswer(exercise, text, work.lesson.task(task).answer_text)


def _texts(work: Work) -> Iterator[tuple[str, str]]:
    for task in work.steps + work.tasks:
        text = on_one_line(work.field_text(task)) or work.last_attempt(task)
        if text and work.is_in_words(task):
            yield work.lesson.task(task).question, text


class ClassWork:
    """The rows in the order of their names. `anonymous` numbers them instead, in a mixed order.

    `exercises` and `steps` have the label of each task: '3' for an exercise, 'B2' for a step. An exercise
    that stands only in an idea is among the `exercises` once a pupil has answered it. `labels` has them all.
    """

    def __init__(self, lesson: LessonFolder, rows: Sequence[Row], *, anonymous: bool = False) -> None:
        self.lesson = lesson
        answered = {task for row in rows for task in row.answered}.union(lesson.in_text)
        self.exercises = {name: number for name, number in lesson.numbers.items() if name in answered}
        self.letters = {name: _letter(place) for place, name in enumerate(lesson.derivations)}
        self.steps = {
            step: f"{letter}{number}"
            for name, letter in self.letters.items()
            for number, step in enumerate(lesson.steps_of(name), 1)
        }
        self.labels = lesson.numbers | self.steps
        pupils = list(dict.fromkeys((row.pupil, row.name) for row in rows))
        if anonymous:
            pupils.sort(key=lambda pupil: sha256(" ".join(pupil).encode()).digest())
            names = [_("Pupil {n}", n=n) for n in range(1, len(pupils) + 1)]
        else:
            pupils.sort(key=lambda pupil: in_alphabet(pupil[1]))
            names = told_apart([name or _("Work without a name") for _pupil, name in pupils])
        places = {pupil: place for place, pupil in enumerate(pupils)}
        ordered = sorted(rows, key=lambda row: places[row.pupil, row.name])
        self.rows = [replace(row, name=names[places[row.pupil, row.name]]) for row in ordered]
        self.size = len(pupils)

    def name_of(self, task: str) -> str:
        """Such as 'Exercise 3' or 'Step B2'."""
        if task in self.steps:
            return _("Step {number}", number=self.steps[task])
        return _("Exercise {n}", n=self.labels[task])

    def derivation_titles(self) -> list[str]:
        """What the steps' letters stand for."""
        return [f"{letter}: {self.lesson.derivation(name).title}" for name, letter in self.letters.items()]

    def legend(self) -> list[Mark]:
        """The marks to explain. The one that only old work has is left out unless it is given."""
        given = {result.mark for row in self.rows for result in row.results.values()}
        if self.lesson.is_test:
            return [Mark.RIGHT, Mark.PARTLY, Mark.WRONG, Mark.OPEN, Mark.IN_WORDS, Mark.UNTOUCHED]
        return [mark for mark in Mark if mark is not Mark.RIGHT_UNCOUNTED or mark in given]

    def done(self, task: str) -> int:
        """How many pupils have solved a task, or answered it in words."""
        return len({row.name for row in self.rows if row.results[task].mark in (*_RIGHT, Mark.IN_WORDS)})

    def stuck(self) -> dict[str, list[str]]:
        """The labels of the tasks with which a pupil is stuck, by the pupil's name."""
        found: dict[str, list[str]] = defaultdict(list)
        for row in self.rows:
            for task, result in row.results.items():
                if result.mark is Mark.STUCK:
                    found[row.label].append(self.labels[task])
        return dict(found)

    def mistakes(self, tasks: Collection[str] | None = None) -> list[CommonMistake]:
        """The mistakes that most pupils made. One that is no typical one counts from two pupils on."""
        made: dict[tuple[str, str, str], dict[str, str]] = defaultdict(dict)
        for row in self.rows:
            for task, answer, hint in row.wrong:
                if tasks is None or task in tasks:
                    made[task, hint, "" if hint else answer.replace(" ", "")].setdefault(row.name, answer)
        found = [
            CommonMistake(task, len(by_pupil), _commonest(by_pupil), hint)
            for (task, hint, _answer), by_pupil in made.items()
            if hint or len(by_pupil) > 1
        ]
        found.sort(key=lambda mistake: (-mistake.pupils, not mistake.hint, self._place(mistake.task)))
        return found[:MOST_MISTAKES]

    def texts(self) -> dict[str, dict[str, str]]:
        """The answers in words: by their question, and then by the pupil's name."""
        found: dict[str, dict[str, str]] = defaultdict(dict)
        for row in self.rows:
            for question, text in row.texts.items():
                found[question][row.label] = text
        return dict(found)

    def open_answers(self) -> list[tuple[str, OpenAnswer]]:
        """The answers that the teacher has to judge, each after its pupil's name, by task."""
        found = [(row.label, answer) for row in self.rows for answer in row.open_answers]
        return sorted(found, key=lambda each: self._place(each[1].task))

    def table(self) -> list[list[Cell]]:
        """All of it for a spreadsheet, headings first."""
        columns: list[list[Cell]] = [
            [_("Name"), *(row.label for row in self.rows)],
            [_("Solved"), *(row.solved for row in self.rows)],
            *self._columns_of(self.exercises),
        ]
        for question, by_name in self.texts().items():
            columns.append([question, *(by_name.get(row.label, "") for row in self.rows)])
        for name, guess in self.lesson.guesses().items():
            columns.append([guess.question, *(row.guesses.get(name, "") for row in self.rows)])
        columns += self._columns_of(self.steps)
        return [list(line) for line in zip(*columns, strict=True)]

    def _columns_of(self, labels: Mapping[str, str]) -> Iterator[list[Cell]]:
        for task, label in labels.items():
            if self.lesson.task(task).is_in_words:
                continue
            results = [row.results[task] for row in self.rows]
            title = f" ({self.lesson.derivation(derivation_of(task)).title})" if task in self.steps else ""
            yield [self.name_of(task) + title, *(_(result.mark.value) for result in results)]
            yield [_("Answer {n}", n=label), *(result.answer for result in results)]
            counts: list[Cell] = ["" if result.attempts is None else result.attempts for result in results]
            yield [_("Attempts {n}", n=label), *counts]

    def _place(self, task: str) -> int:
        return list(self.labels).index(task)


def _letter(place: int) -> str:
    """A to Z, then AA to ZZ, and so on."""
    laps, index = divmod(place, len(ascii_uppercase))
    return ascii_uppercase[index] * (laps + 1)


def _commonest(by_pupil: dict[str, str]) -> tuple[str, ...]:
    return tuple(answer for answer, _times in Counter(by_pupil.values()).most_common(3))


def in_alphabet(name: str) -> str:
    """What sorts Özil among the Os, and not after Z."""
    return unicodedata.normalize("NFKD", name).casefold()


def told_apart(names: Sequence[str]) -> list[str]:
    """The names, with a number after one that comes again."""
    found: dict[str, None] = {}
    for name in names:
        numbered = (f"{name} ({number})" for number in count(2))
        found[next(each for each in chain([name], numbered) if each not in found)] = None
    return list(found)


def differences(lesson: LessonFolder, versions: Sequence[Row]) -> list[list[tuple[str, str]]]:
    """For each version of one work, all in which the versions are not alike: what it is, and the answer."""
    answers = [dict(_everything(lesson, row)) for row in versions]
    subjects = dict.fromkeys(subject for each in answers for subject in each)
    differing = [subject for subject in subjects if len({each.get(subject) for each in answers}) > 1]
    return [[(subject, each.get(subject, "–")) for subject in differing] for each in answers]


def _everything(lesson: LessonFolder, row: Row) -> Iterator[tuple[str, str]]:
    name_of = ClassWork(lesson, []).name_of
    for task, (mark, _attempts, answer) in row.results.items():
        subject = name_of(task) + ":"
        if not answer:
            yield subject, _(mark.value)
        elif mark is Mark.IN_WORDS:
            yield subject, _whole(answer)
        else:
            yield subject, f"{_whole(answer)} ({_(mark.value)})"
    on_page = {lesson.task(task).question for task in row.results}
    yield from ((question, _whole(text)) for question, text in row.texts.items() if question not in on_page)
    yield from ((lesson.guesses()[name].question, guess) for name, guess in row.guesses.items())


def _whole(answer: str) -> str:
    return quoted(answer, len(answer))
