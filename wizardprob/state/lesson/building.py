"""How far a pupil has got with a derivation, and the commands that take it further."""

from dataclasses import dataclass

from wizardprob.classroom.marking import AnyExercise, TextExercise
from wizardprob.content.building import BUILDS, find_build
from wizardprob.state.lesson.commands import LessonCommand
from wizardprob.state.lesson.work import LONGEST_TEXT, Piece, Work, on_one_line
from wizardprob.support.direction import without_controls
from wizardprob.support.language import InputError, _


def piece_of(work: Work, build: str, task: str) -> Piece:
    """What the pupil has made of a task."""
    return work.built.get(f"{build}/{task}", Piece())


def is_done(task: AnyExercise, piece: Piece) -> bool:
    """Whether the task is solved or answered in words, or its solution was looked up."""
    if piece.is_looked_up or not piece.is_checked:
        return piece.is_looked_up
    return isinstance(task, TextExercise) or task.mark(piece.text).verdict == "right"


def reached(work: Work, build: str) -> list[str]:
    """The tasks up to the last that was begun, and the next if that one is done.

    An earlier task may be open again, if its answer needs confirming. What was built on it stays in sight.
    """
    tasks = find_build(build).tasks
    names = list(tasks)
    last = max((place for place, name in enumerate(names) if f"{build}/{name}" in work.built), default=0)
    is_last_done = is_done(tasks[names[last]], piece_of(work, build, names[last]))
    return names[: last + 2 if is_last_done else last + 1]


@dataclass(frozen=True)
class _TaskCommand(LessonCommand):
    build: str
    task: str

    def _change(self, work: Work) -> None:
        if self.task not in reached(work, self.build):
            raise InputError(_("Finish the step before this one first."))
        work.built[f"{self.build}/{self.task}"] = self._changed(piece_of(work, self.build, self.task))

    def _changed(self, piece: Piece) -> Piece:
        raise NotImplementedError


@dataclass(frozen=True)
class Draft(_TaskCommand):
    """Note an answer that is not checked yet."""

    text: str

    def _changed(self, piece: Piece) -> Piece:
        return piece._replace(text=self.text[:LONGEST_TEXT], is_checked=False)


@dataclass(frozen=True)
class CheckTask(_TaskCommand):
    """Have the draft marked. One that cannot be read is refused."""

    def _changed(self, piece: Piece) -> Piece:
        find_build(self.build).tasks[self.task].check(piece.text)
        return piece._replace(is_checked=True)


@dataclass(frozen=True)
class LookUpTask(_TaskCommand):
    """Go on with the solution, which needs an attempt first."""

    def _changed(self, piece: Piece) -> Piece:
        if not piece.is_checked:
            raise InputError(_("Try it yourself first."))
        return piece._replace(is_looked_up=True)


def built_texts(work: Work) -> dict[str, TextExercise]:
    """The steps of derivations that were begun and are answered in words, by their keys in `work.built`."""
    begun = (name for name in BUILDS if any(key.startswith(f"{name}/") for key in work.built))
    steps = {f"{name}/{step}": task for name in begun for step, task in find_build(name).tasks.items()}
    return {key: task for key, task in steps.items() if key in work.built and isinstance(task, TextExercise)}


def built_lines(work: Work, with_models: bool) -> list[str]:
    """For the file of answers: a paragraph for each derivation that the pupil has begun."""
    paragraphs = []
    for name in BUILDS:
        if any(key.startswith(f"{name}/") for key in work.built):
            build = find_build(name)
            lines = [
                _task_line(build.tasks[task], piece_of(work, name, task), with_models)
                for task in reached(work, name)
            ]
            paragraphs.append("\n  ".join([build.title, *lines]))
    return paragraphs


def _task_line(task: AnyExercise, piece: Piece, with_models: bool) -> str:
    is_in_words = isinstance(task, TextExercise)
    unmarked = _("for the teacher to mark") if is_in_words else _("open: the teacher decides")
    marks = {"right": _("right"), "open": unmarked}
    mark = marks.get(task.mark(piece.text).verdict, _("not right")) if piece.is_checked else _("not checked")
    answer = f"{without_controls(on_one_line(piece.text))} ({mark})" if piece.text.strip() else "–"
    lines = [task.question, answer]
    if mark == unmarked and is_in_words and with_models:
        lines.append(f"{_('Model answer:')} {task.answer_text}")
    if piece.is_looked_up:
        lines.append(_("The solution was looked up."))
    return "\n    ".join(lines)
