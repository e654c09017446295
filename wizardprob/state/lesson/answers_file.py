"""The file that a pupil downloads: a text for people, and below it a code from which it loads again."""

import json
import re
import textwrap
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, NoReturn

from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.trials import KEEP_MATCHES
from wizardprob.state.lesson import format_1
from wizardprob.state.lesson.saving import DAMAGED, read_work, write_work
from wizardprob.state.lesson.work import LONGEST_TEXT, Work, guess_text, is_right_so_far, on_one_line
from wizardprob.support.codes import IN_FILES, pack, unpack
from wizardprob.support.direction import without_controls
from wizardprob.support.figures import percent
from wizardprob.support.files import text_of
from wizardprob.support.language import LANGUAGES, InputError, _, current_language
from wizardprob.support.records import read, write

LARGEST_FILE = 1_000_000
LONGEST_NAME = 80
_CODE = re.compile(r"\[wizardprob\s([^\[\]]*)")

FindLesson = Callable[[str], LessonFolder]  # by its id; it raises InputError for one that will not do


class Answers(NamedTuple):
    """What a file or a code holds: the work, the name that the pupil wrote on it, and the page's language."""

    work: Work
    name: str
    lang: str
    left_out: frozenset[str] = frozenset()  # tasks answered in words, which a code of format 2 lacks

    def data(self) -> dict[str, Any]:
        """All of it as JSON data."""
        data: dict[str, Any] = write(StoredAnswers.of(self))
        return data

    @staticmethod
    def from_data(data: Any, find: FindLesson) -> "Answers":
        """The answers that `data` has described."""
        return read(StoredAnswers, data, DAMAGED).opened(find)


@dataclass
class StoredAnswers:
    """Answers as they are stored. Their work can be read once its lesson is found."""

    lesson: str
    name: str
    work: Any
    lang: str = ""
    left_out: frozenset[str] = frozenset()
    assignment: Any = None  # the one that was worked on, as the pupil had it

    @staticmethod
    def of(answers: Answers) -> "StoredAnswers":
        """What is stored of some answers."""
        data, lesson = write_work(answers.work), answers.work.lesson
        return StoredAnswers(lesson.id, answers.name, data, answers.lang, answers.left_out, lesson.definition)

    def opened(self, find: FindLesson) -> Answers:
        """The answers themselves."""
        lang = self.lang if self.lang in LANGUAGES else current_language()
        lesson = find(self.lesson) if self.assignment is None else self._brought_lesson()
        return Answers(read_work(lesson, self.work), clean_name(self.name), lang, self.left_out)

    def _brought_lesson(self) -> LessonFolder:
        from wizardprob.classroom.lessons.assigned import stored_lesson

        lesson = stored_lesson(self.assignment)
        if lesson.id != self.lesson or not lesson.on_page:
            raise _damaged()
        return lesson


def answers_text(work: Work, name: str = "", *, with_models: bool = True) -> str:
    """The work as a text to hand in. That of an assignment gives no model answer away."""
    with_models = with_models and work.lesson.definition is None
    parts = [f"{work.lesson.title}\n{clean_name(name)}".strip()]
    parts += [_guess_lines(work, guess) for guess in work.lesson.guesses()]
    parts += [_derivation_lines(work, derivation, with_models) for derivation in work.derivations]
    if work.policy != KEEP_MATCHES:
        parts.append(_policy_line(work))
    parts += [_task_lines(work, task, number, with_models) for task, number in _numbered_tasks(work)]
    code = "\n".join(textwrap.wrap(_packed(work, name), 60))
    parts.append(_("The lesson's page loads this file again from the code below.") + f"\n[wizardprob {code}]")
    return "\n\n".join(parts) + "\n"


def answers_code(work: Work, name: str) -> str:
    """All of the work, as one line for a message."""
    return f"[wizardprob {_packed(work, name)}]"


def read_answers(lesson: LessonFolder, content: bytes | str) -> Answers:
    """The answers to a lesson in a downloaded file."""

    def only_this(found: str) -> LessonFolder:
        if found != lesson.id:
            raise _elsewhere(found)
        return lesson

    text = text_of(content, LARGEST_FILE)
    codes = codes_in(text)
    answers = from_code(codes[-1], only_this) if codes else from_released_text(text, only_this)
    if answers.work.lesson != lesson:
        raise InputError(_("These answers belong to another assignment."))
    answers.work.lesson = lesson
    return answers


def brought_answers(content: bytes | str) -> Answers | None:
    """The answers to whichever assignment a file brings along, or None if it has no code."""

    def refuse(found: str) -> NoReturn:
        raise _elsewhere(found)

    codes = codes_in(text_of(content, LARGEST_FILE))
    return from_code(codes[-1], refuse) if codes else None


def codes_in(text: str) -> list[str]:
    """The codes in a file or in pasted messages. A file's own code is its last."""
    return _CODE.findall(text)


def from_code(code: str, find: FindLesson) -> Answers:
    """The answers in a code. Its checksum shows a change, and its size is limited."""
    try:
        data = json.loads(unpack(code, IN_FILES, LARGEST_FILE))
    except (RecursionError, ValueError):
        raise _damaged() from None
    return Answers.from_data(data, find)


def from_released_text(text: str, find: FindLesson) -> Answers:
    """The answers in a file of format 1, which has no code."""
    short = (on_one_line(line)[:LONGEST_TEXT] for line in text[: format_1.LONGEST_FILE].split("\n"))
    lines = [unicodedata.normalize("NFC", line) for line in short if line]  # That is slow for long ones.
    found = format_1.lesson_of(lines)
    if found is None or len(text) > format_1.LONGEST_FILE:
        raise InputError(_("That is not a file of answers. Choose the one that 'Download my answers' made."))
    lesson = find(found)
    try:
        data = format_1.data_from_text(lesson, lines)
    except (LookupError, ValueError):
        raise _damaged() from None
    return Answers(read_work(lesson, data), clean_name(format_1.name_in(lines)), format_1.language_of(lines))


def _damaged() -> InputError:
    return InputError(_("These answers are damaged and cannot be opened."))


def clean_name(name: str, longest: int = LONGEST_NAME) -> str:
    """A name on one line, as it can be shown and stored."""
    return on_one_line(without_controls(name)).encode(errors="replace").decode()[:longest]


def _packed(work: Work, name: str) -> str:
    answers = Answers(work, clean_name(name), current_language())
    return pack(json.dumps(answers.data(), separators=(",", ":")), IN_FILES)


def _elsewhere(lesson: str) -> InputError:
    if lesson == "practice":
        return InputError(_("These answers come from the page for practice. Load them there."))
    other = without_controls(lesson.removeprefix("own/"))[:40]
    return InputError(_("These are answers to lesson {lesson}. Load them there.", lesson=other))


def _guess_lines(work: Work, name: str) -> str:
    guess = work.lesson.guesses()[name]
    mine = guess_text(guess, work.guesses[name]) if name in work.guesses else "–"
    lines = [guess.question, _("Your guess: {guess}", guess=mine)]
    if name in work.opened:
        lines.append(_("Exact answer: {answer}", answer=guess.answer_text))
    return "\n  ".join(lines)


def _policy_line(work: Work) -> str:
    moves = [f"{have}: {matches} + {others}" for have, (matches, others) in enumerate(work.policy.moves)]
    return _(
        "My policy hits with {chance}. For each count, the matches + other dice rethrown: {moves}",
        chance=percent(work.policy.hit),
        moves=", ".join(moves),
    )


def _mark(work: Work, exercise: str, text: str) -> str:
    if work.is_for_the_teacher(exercise, text):
        return _("for the teacher to mark") if work.is_in_words(exercise) else _("open: the teacher decides")
    if is_right_so_far(work.marked(exercise, text)):
        return _("right so far")
    return _("right") if work.is_right(exercise, text) else _("not right")


def _numbered_tasks(work: Work) -> Iterator[tuple[str, str]]:
    """Each task with its number. Exercise 3 with other numbers is 3.2, 3.3 and so on."""
    if not work.lesson.on_page:
        yield from ((task, f"{number}.") for number, task in enumerate(work.tasks, 1))
        return
    for exercise in work.exercises:
        for turn, task in enumerate(work.tasks_of(exercise), 1):
            yield task, f"{work.lesson.numbers[exercise]}.{turn if turn > 1 else ''}"


def _derivation_lines(work: Work, derivation: str, with_models: bool) -> str:
    steps = [
        _task_lines(work, step, _("Step {number}", number=number) + ":", with_models)
        for number, step in enumerate(work.reached(derivation), 1)
    ]
    title = _("Build it: {title}", title=work.lesson.derivation(derivation).title)
    return title + "\n" + textwrap.indent("\n".join(steps), "  ")


def _task_lines(work: Work, task: str, number: str, with_models: bool) -> str:
    exercise = work.lesson.task(task)
    answers = [(text, _mark(work, task, text)) for text in work.attempts.get(task, [])]
    if work.is_edited(task) and work.field_text(task).strip():
        answers.append((on_one_line(work.field_text(task)), _("not checked")))
    lines = [f"{number} {exercise.question}"]
    lines += [f"{without_controls(exercise.for_people(text))} ({mark})" for text, mark in answers] or ["–"]
    if with_models and work.is_explained(task):
        lines.append(f"{_('Model answer:')} {exercise.answer_text}")
    if work.hints.get(task):
        lines.append(_("Hints opened: {count} of {all}.", count=work.hints[task], all=len(exercise.hints)))
    if task in work.looked_up:
        lines.append(_("The solution was looked up."))
    elif task in work.shown and work.is_solved(task):
        lines.append(_("The solution was on the screen before this was solved."))
    return "\n  ".join(lines)
