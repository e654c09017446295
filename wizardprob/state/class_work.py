"""A class's work on one lesson, marked: each pupil's results, the commonest mistakes, and who is stuck."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from hashlib import sha256
from itertools import chain, count
from typing import NamedTuple

from wizardprob.classroom.export import Cell
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.marking import Feedback, TextExercise
from wizardprob.state.lesson.answers_file import Answers
from wizardprob.state.lesson.building import built_texts
from wizardprob.state.lesson.work import Work, guess_text, on_one_line
from wizardprob.support.language import N_, _, language, quoted

STUCK_AFTER = 3  # wrong answers to an exercise that is still unsolved
MOST_MISTAKES = 8


class Mark(Enum):
    """Where a pupil stands with an exercise. The value says it in words."""

    RIGHT = N_("right at once")
    RIGHT_LATER = N_("right after a mistake")
    LOOKED_UP = N_("solution looked up")
    WRONG = N_("not right yet")
    STUCK = N_("stuck")
    OPEN = N_("open: the teacher decides")
    IN_WORDS = N_("answered in words")
    UNCHECKED = N_("typed, not checked")
    UNTOUCHED = N_("no answer")


class ExerciseResult(NamedTuple):
    """One pupil's standing with one exercise."""

    mark: Mark
    attempts: int
    answer: str  # the one that solved it, or else those that are open, or else the last


class WrongAnswer(NamedTuple):
    """A wrong answer, with what the pupil was told if it is a typical one."""

    exercise: str
    answer: str
    hint: str


class OpenAnswer(NamedTuple):
    """An answer that cannot be read for certain, with the right one, for the teacher to compare."""

    exercise: str
    answer: str
    key: str


@dataclass(frozen=True)
class Row:
    """One pupil's work, marked. Its texts are in the language in which it was made."""

    name: str
    pupil: str
    results: dict[str, ExerciseResult]  # by exercise
    guesses: dict[str, str]
    wrong: tuple[WrongAnswer, ...]
    texts: dict[str, str]  # answers in words, by their question
    open_answers: tuple[OpenAnswer, ...]  # to exercises that are marked as open
    lacks_words: bool = False  # whether it comes from a code of format 2 that left answers in words out
    version: int = 0  # its number, if a pupil has several rows between which the teacher has to choose

    @property
    def label(self) -> str:
        """The name, and the version if there are several."""
        return _("{name}, version {n}", name=self.name, n=self.version) if self.version else self.name

    @property
    def solved(self) -> int:
        """The number of exercises that are right."""
        return sum(result.mark in (Mark.RIGHT, Mark.RIGHT_LATER) for result in self.results.values())


class CommonMistake(NamedTuple):
    """A mistake that some pupils have made."""

    number: int  # of the exercise
    pupils: int
    answers: tuple[str, ...]  # the commonest first
    hint: str


def row_of(answers: Answers, *, is_final: bool) -> Row:
    """Mark a pupil's work anew. If it `is_final`, what was typed but not checked counts as a last attempt."""
    work = _with_typed_answers(answers.work) if is_final else answers.work
    results = {exercise: _result(work, exercise, answers) for exercise in work.lesson.on_page}
    undecided = [exercise for exercise, result in results.items() if result.mark is Mark.OPEN]
    return Row(
        answers.name,
        work.pupil,
        results,
        {
            name: guess_text(guess, work.guesses[name])
            for name, guess in work.lesson.guesses().items()
            if name in work.guesses
        },
        tuple(_wrong_answers(work, answers.lang)),
        dict(_texts(work)),
        tuple(_open_answers(work, undecided, answers.lang)),
        bool(answers.left_out),
    )


def _with_typed_answers(work: Work) -> Work:
    typed = {task: on_one_line(work.field_text(task)) for task in work.tasks if work.is_edited(task)}
    added = {task: [*work.attempts.get(task, []), text] for task, text in typed.items() if text.strip("; ")}
    return replace(work, attempts=work.attempts | added)


def _marked(work: Work, task: str, lang: str) -> list[tuple[str, Feedback]]:
    """Each attempt, as it is read in the pupil's language: 1.250 is another number in German."""
    with language(lang):
        marked = [(text, work.marked(task, text)) for text in work.attempts.get(task, ())]
    return [(text, feedback) for text, feedback in marked if feedback]


def _result(work: Work, exercise: str, answers: Answers) -> ExerciseResult:
    tasks = work.tasks_of(exercise)
    attempts = [(task, *each) for task in tasks for each in _marked(work, task, answers.lang)]
    last = attempts[-1][1] if attempts else ""
    if isinstance(work.lesson.task(exercise), TextExercise):
        is_answered = attempts or work.field_text(tasks[-1]).strip() or not answers.left_out.isdisjoint(tasks)
        return ExerciseResult(Mark.IN_WORDS if is_answered else Mark.UNTOUCHED, len(attempts), last)
    read = [(task, text, feedback) for task, text, feedback in attempts if feedback.verdict != "open"]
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
        return (
            ExerciseResult(Mark.UNCHECKED, 0, typed)
            if typed.strip("; ")
            else ExerciseResult(Mark.UNTOUCHED, 0, "")
        )
    return ExerciseResult(Mark.STUCK if len(attempts) >= STUCK_AFTER else Mark.WRONG, len(attempts), last)


def _wrong_answers(work: Work, lang: str) -> Iterator[WrongAnswer]:
    for exercise in work.lesson.on_page:
        if isinstance(work.lesson.task(exercise), TextExercise):
            continue
        for task in work.tasks_of(exercise):
            for text, feedback in _marked(work, task, lang):
                if feedback.verdict in ("mistake", "close"):
                    translated = work.marked(task, text) or feedback
                    told = translated if translated.verdict == feedback.verdict else feedback
                    yield WrongAnswer(exercise, text, told.message)
                elif feedback.verdict == "wrong" and task == exercise:
                    yield WrongAnswer(exercise, text, "")


def _open_answers(work: Work, exercises: Sequence[str], lang: str) -> Iterator[OpenAnswer]:
    for exercise in exercises:
        for task in work.tasks_of(exercise):
            for text, feedback in dict(_marked(work, task, lang)).items():
                if feedback.verdict == "open":
                    yield OpenAnswer(exercise, text, work.lesson.task(task).answer_text)


def _texts(work: Work) -> Iterator[tuple[str, str]]:
    for key, step in built_texts(work).items():
        if text := on_one_line(work.built[key].text):
            yield step.question, text
    for task in work.tasks:
        exercise, text = work.lesson.task(task), on_one_line(work.field_text(task)) or work.last_attempt(task)
        if isinstance(exercise, TextExercise) and text:
            yield exercise.question, text


class ClassWork:
    """The rows in the order of their names. `anonymous` numbers them instead, in a mixed order."""

    def __init__(self, lesson: LessonFolder, rows: Sequence[Row], *, anonymous: bool = False) -> None:
        self.lesson = lesson
        self.numbers = {exercise: number for number, exercise in enumerate(lesson.on_page, 1)}
        pupils = list(dict.fromkeys((row.pupil, row.name) for row in rows))
        if anonymous:
            pupils.sort(key=lambda pupil: sha256(" ".join(pupil).encode()).digest())
            names = [_("Pupil {n}", n=n) for n in range(1, len(pupils) + 1)]
        else:
            pupils.sort(key=lambda pupil: pupil[1].casefold())
            names = told_apart([name or _("Work without a name") for _pupil, name in pupils])
        places = {pupil: place for place, pupil in enumerate(pupils)}
        ordered = sorted(rows, key=lambda row: places[row.pupil, row.name])
        self.rows = [replace(row, name=names[places[row.pupil, row.name]]) for row in ordered]
        self.size = len(pupils)

    def done(self, exercise: str) -> int:
        """How many pupils have solved an exercise, or answered it in words."""
        marks = (Mark.RIGHT, Mark.RIGHT_LATER, Mark.IN_WORDS)
        return len({row.name for row in self.rows if row.results[exercise].mark in marks})

    def stuck(self) -> dict[str, list[int]]:
        """The numbers of the exercises with which a pupil is stuck, by the pupil's name."""
        found = {
            row.label: [
                self.numbers[name] for name, result in row.results.items() if result.mark is Mark.STUCK
            ]
            for row in self.rows
        }
        return {name: numbers for name, numbers in found.items() if numbers}

    def mistakes(self) -> list[CommonMistake]:
        """The mistakes that most pupils made. One that is no typical one counts from two pupils on."""
        made: dict[tuple[str, str, str], dict[str, str]] = defaultdict(dict)
        for row in self.rows:
            for exercise, answer, hint in row.wrong:
                made[exercise, hint, "" if hint else answer.replace(" ", "")].setdefault(row.name, answer)
        found = [
            CommonMistake(self.numbers[exercise], len(by_pupil), _commonest(by_pupil), hint)
            for (exercise, hint, _answer), by_pupil in made.items()
            if hint or len(by_pupil) > 1
        ]
        return sorted(found, key=lambda mistake: (-mistake.pupils, not mistake.hint, mistake.number))[
            :MOST_MISTAKES
        ]

    def texts(self) -> dict[str, dict[str, str]]:
        """The answers in words: by their question, and then by the pupil's name."""
        found: dict[str, dict[str, str]] = defaultdict(dict)
        for row in self.rows:
            for question, text in row.texts.items():
                found[question][row.label] = text
        return dict(found)

    def open_answers(self) -> list[tuple[str, OpenAnswer]]:
        """The answers that the teacher has to judge, each after its pupil's name, by exercise."""
        found = [(row.label, answer) for row in self.rows for answer in row.open_answers]
        return sorted(found, key=lambda each: self.numbers[each[1].exercise])

    def table(self) -> list[list[Cell]]:
        """All of it for a spreadsheet, headings first."""
        guesses, texts = self.lesson.guesses(), self.texts()
        marked = [name for name in self.numbers if not isinstance(self.lesson.task(name), TextExercise)]
        head: list[Cell] = [_("Name"), _("Solved")]
        for name in marked:
            number = self.numbers[name]
            head += [_("Exercise {n}", n=number), _("Answer {n}", n=number), _("Attempts {n}", n=number)]
        lines = [[*head, *texts, *(guess.question for guess in guesses.values())]]
        for row in self.rows:
            line: list[Cell] = [row.label, row.solved]
            for mark, attempts, answer in map(row.results.__getitem__, marked):
                line += [_(mark.value), answer, attempts]
            line += [by_name.get(row.label, "") for by_name in texts.values()]
            lines.append([*line, *(row.guesses.get(name, "") for name in guesses)])
        return lines


def _commonest(by_pupil: dict[str, str]) -> tuple[str, ...]:
    return tuple(answer for answer, _times in Counter(by_pupil.values()).most_common(3))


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
    for number, (mark, _attempts, answer) in enumerate(row.results.values(), 1):
        subject = _("Exercise {n}", n=number) + ":"
        if not answer:
            yield subject, _(mark.value)
        elif mark is Mark.IN_WORDS:
            yield subject, _whole(answer)
        else:
            yield subject, f"{_whole(answer)} ({_(mark.value)})"
    on_page = {lesson.task(exercise).question for exercise in row.results}
    yield from ((question, _whole(text)) for question, text in row.texts.items() if question not in on_page)
    yield from ((lesson.guesses()[name].question, guess) for name, guess in row.guesses.items())


def _whole(answer: str) -> str:
    return quoted(answer, len(answer))
