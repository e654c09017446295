"""All that can change a pupil's work. A command names who gives it, and does everything or nothing."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from wizardprob.classroom.lessons.tasks import derivation_of, exercise_of
from wizardprob.exact.chain import Chain
from wizardprob.state.lesson.work import LONGEST_TEXT, Work, clean_nickname, is_possible, on_one_line
from wizardprob.support.language import InputError, _, not_possible


@dataclass(frozen=True)
class LessonCommand:
    """Something that the pupil `by` does."""

    by: str

    def apply(self, work: Work, now: float = 0) -> None:
        """Change the work, if it is that pupil's. `now` is the time by the device's clock, if it is known."""
        if self.by != work.pupil:
            raise InputError(_("That was meant for another pupil's work, so it has changed nothing."))
        with work.editing(now):
            self._change(work)

    def _change(self, work: Work) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Rename(LessonCommand):
    """Give the work a name to recognise it by."""

    nickname: str

    def _change(self, work: Work) -> None:
        work.nickname = clean_nickname(self.nickname)


@dataclass(frozen=True)
class Choose(LessonCommand):
    """Set some guesses without making them yet."""

    values: Mapping[str, int]

    def _change(self, work: Work) -> None:
        _check_guesses(work, self.values)
        work.chosen |= self.values


@dataclass(frozen=True)
class MakeGuesses(LessonCommand):
    """Make some guesses."""

    values: Mapping[str, int]

    def _change(self, work: Work) -> None:
        _check_guesses(work, self.values)
        work.guesses |= self.values
        for name in self.values:
            work.chosen.pop(name, None)


@dataclass(frozen=True)
class TakeBack(LessonCommand):
    """Take guesses back in order to change them. Those whose answer has been seen stay."""

    names: Collection[str]

    def _change(self, work: Work) -> None:
        for name in self.names:
            if name in work.guesses and name not in work.opened:
                work.chosen[name] = work.guesses.pop(name)


@dataclass(frozen=True)
class OpenAnswers(LessonCommand):
    """Look at the exact answers, of those guesses that are made."""

    names: Collection[str]

    def _change(self, work: Work) -> None:
        work.opened |= work.guesses.keys() & set(self.names)


@dataclass(frozen=True)
class TypeAnswers(LessonCommand):
    """Note what stands in the exercises' fields."""

    texts: Mapping[str, str]

    def _change(self, work: Work) -> None:
        _check_open(work, self.texts)
        for exercise, text in self.texts.items():
            if text == work.last_attempt(exercise):
                work.typed.pop(exercise, None)
            else:
                work.typed[exercise] = text[:LONGEST_TEXT]


@dataclass(frozen=True)
class CheckAnswer(LessonCommand):
    """Have an answer marked. One that cannot be read is refused, and is no attempt."""

    exercise: str
    text: str

    def _change(self, work: Work) -> None:
        _check_open(work, [self.exercise])
        work.lesson.task(self.exercise).check(self.text)
        work.typed.pop(self.exercise, None)
        if on_one_line(self.text) != work.last_attempt(self.exercise):
            work.add_attempt(self.exercise, on_one_line(self.text))


@dataclass(frozen=True)
class LookUp(LessonCommand):
    """Look at an exercise's solution, which has to be earned."""

    exercise: str

    def _change(self, work: Work) -> None:
        _check_no_test(work)
        _check_open(work, [self.exercise])
        if derivation_of(self.exercise) and not work.may_look_up(self.exercise):
            raise InputError(_("Try it yourself first."))
        if not work.may_look_up(self.exercise):
            raise InputError(_("The solution opens after the hints and two serious attempts."))
        if not work.is_solved(self.exercise):
            work.note_attempts_before([self.exercise])
            work.looked_up.add(self.exercise)


@dataclass(frozen=True)
class SkipStep(LessonCommand):
    """Go on to a derivation's next step without this one's solution. It can still be solved later."""

    step: str

    def _change(self, work: Work) -> None:
        _check_known([self.step], work.steps)
        if self.step not in work.attempts:
            raise InputError(_("Try it yourself first."))
        work.skipped.add(self.step)


@dataclass(frozen=True)
class SeeSolutions(LessonCommand):
    """Note that solutions come onto the screen because the teacher has opened them."""

    tasks: Collection[str]

    def _change(self, work: Work) -> None:
        _check_no_test(work)
        _check_known([task for task in self.tasks if not derivation_of(task)], work.tasks)
        work.note_attempts_before(self.tasks)
        work.shown.update(work.to_find_out(self.tasks))


@dataclass(frozen=True)
class OpenHint(LessonCommand):
    """Open the first `count` hints of a task."""

    task: str
    count: int

    def _change(self, work: Work) -> None:
        _check_no_test(work)
        _check_open(work, [self.task])
        if self.count == work.hints.get(self.task, 0) + 1 and work.has_hints_left(self.task):
            work.hints[self.task] = self.count


@dataclass(frozen=True)
class Another(LessonCommand):
    """Follow a task with the same exercise and other numbers. Given twice, it does so only once."""

    task: str

    def _change(self, work: Work) -> None:
        _check_known([self.task], work.tasks)
        exercise = exercise_of(self.task)
        if self.task == work.current(exercise) and work.lesson.draws_anew:
            work.draw(exercise)


@dataclass(frozen=True)
class SetPolicy(LessonCommand):
    """Adopt a policy for red 3 with the wizards."""

    policy: Chain

    def _change(self, work: Work) -> None:
        work.policy = self.policy


def _check_known(names: Collection[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise not_possible(name)


def _check_no_test(work: Work) -> None:
    if work.lesson.is_test:
        raise InputError(_("A test has neither hints nor solutions."))


def _check_open(work: Work, tasks: Collection[str]) -> None:
    for task in tasks:
        if not derivation_of(task):
            _check_known([task], work.tasks)
        elif task not in work.reached(derivation_of(task)):
            raise InputError(_("Finish the step before this one first."))


def _check_guesses(work: Work, values: Mapping[str, int]) -> None:
    guesses = work.lesson.guesses()
    _check_known(values, guesses)
    if any(name in work.opened or not is_possible(guesses[name], value) for name, value in values.items()):
        raise InputError(_("That guess is not possible."))
