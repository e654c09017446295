"""Find what is wrong with a lesson, and where, by trying all its parts in each language."""

import ast
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from wizardprob.classroom.lessons.folder import CODE, LessonFolder
from wizardprob.classroom.lessons.idea_text import summary_markdown
from wizardprob.classroom.lessons.ideas import Idea
from wizardprob.classroom.lessons.parts import Derivation, Plan
from wizardprob.classroom.lessons.text import STRETCHES, PanelCall, Prose, blocks_in, text_path
from wizardprob.classroom.marking import AnyExercise
from wizardprob.classroom.marking.base import VARIANTS
from wizardprob.support.catalogue import Message
from wizardprob.support.files import decode
from wizardprob.support.language import (
    LANGUAGES,
    InputError,
    _,
    current_language,
    language,
    quoted,
    read_catalogue,
)
from wizardprob.support.locales import ENGLISH
from wizardprob.views.lesson.kinds import view_of
from wizardprob.views.lesson.panels import LessonPanels
from wizardprob.views.lesson.pictures import drawn
from wizardprob.views.pages import general_panel
from wizardprob.views.prose import to_html

_TRIALS = 30
_PERIOD = 45  # minutes


class LessonProblem(NamedTuple):
    """An error keeps the lesson from working. Anything else is advice."""

    place: str  # a file, and if it is known a colon and the line
    message: str
    is_error: bool = True

    def __str__(self) -> str:
        return (
            f"{self.place}: {self.message}" if self.is_error else f"{self.place}: {_('Note:')} {self.message}"
        )


def problems_of(lesson: LessonFolder) -> list[LessonProblem]:
    """The errors, and then the advice, in the current language. Each place is named once."""
    check = _Check(lesson)
    if not check.loads():
        return check.problems
    for lang in sorted(LANGUAGES, key=lambda code: code != current_language()):
        check.in_language(lang)
    check.translations()
    return sorted(check.problems, key=lambda problem: not problem.is_error)


class _Check:
    def __init__(self, lesson: LessonFolder) -> None:
        self.lesson, self.code = lesson, lesson.path / CODE
        self.problems: list[LessonProblem] = []
        self.lang = current_language()  # the author's
        self._said_before: set[tuple[str, bool]] = set()  # in another language
        self._placed: list[tuple[str, tuple[str, ...]]] | None = None

    def note(self, place: str, message: str, *, is_error: bool = True) -> None:
        problem = LessonProblem(place, message, is_error)
        if (place, is_error) not in self._said_before and problem not in self.problems:
            self.problems.append(problem)

    @contextmanager
    def trying(self, place: str) -> Iterator[None]:
        """Note an exception: at the last line of the lesson's own code that it passed, or else at `place`."""
        try:
            yield
        except SyntaxError as error:
            self.note(f"{error.filename}:{error.lineno}", self.explained(error))
        except (Exception, SystemExit) as error:  # A lesson is somebody's program, and may raise anything.
            frames = traceback.extract_tb(error.__traceback__)
            own = [frame for frame in frames if Path(frame.filename).is_relative_to(self.lesson.path)]
            message = str(error) if isinstance(error, InputError) else self.explained(error)
            place = f"{own[-1].filename}:{own[-1].lineno}" if own else place
            self.note(place, message.removeprefix(f"{place}: "))

    def explained(self, error: BaseException) -> str:
        """Python speaks English, so a sentence in the author's language comes first."""
        with language(self.lang):
            advice = {
                SyntaxError: _("Python cannot read this line. Check brackets, commas, quotes and indents."),
                NameError: _("This name is not known. Check its spelling, and whether it is imported."),
                ImportError: _("This cannot be imported. Check its spelling."),
                ZeroDivisionError: _("That divides by zero."),
                TypeError: _("Something here gets too many, too few or the wrong kind of values."),
                BaseException: _("This line fails when it is run."),
            }
        sentence = next(text for kind, text in advice.items() if isinstance(error, kind))
        return f"{sentence} ({type(error).__name__}: {getattr(error, 'msg', error)})"

    def defined_at(self, function: object) -> str:
        """Where a function of the lesson begins. It may be given by its name."""
        function = self.lesson.function(function) if isinstance(function, str) else function
        code = getattr(function, "__code__", None)
        return f"{code.co_filename}:{code.co_firstlineno}" if code else str(self.code)

    def loads(self) -> bool:
        with self.trying(str(self.code)):
            for name in [*self.lesson.makers, *self.lesson.on_worksheet]:
                self.lesson.stretch_of(name)
            list(self.lesson.derivation_makers)
            list(self.lesson.idea_makers)
        return not self.problems

    def in_language(self, lang: str) -> None:
        self._said_before = {(problem.place, problem.is_error) for problem in self.problems}
        lesson = self.lesson
        with language(lang):
            for name, part in {
                "plan": self.plan,
                "guesses": self.guesses,
                "experiments": self.experiments,
            }.items():
                with self.trying(self.defined_at(name)):
                    part()
            for name, make in lesson.makers.items():
                with self.trying(self.defined_at(make)):
                    self.exercise(name, partial(self.note, self.defined_at(make)))
            for name, derive in lesson.derivation_makers.items():
                with self.trying(self.defined_at(derive)):
                    self.derivation(name, partial(self.note, self.defined_at(derive)))
            for name, make_idea in lesson.idea_makers.items():
                with self.trying(self.defined_at(make_idea)):
                    self.idea(name, make_idea())
            if not any(problem.is_error for problem in self.problems):
                self.exercises_of_ideas()
            for picture in lesson.pictures().values():
                with self.trying(self.defined_at(picture)):
                    drawn(picture())
            path = text_path(lesson.path)
        with self.trying(str(path)):
            self.text(path, lang)

    def plan(self) -> None:
        plan = self.lesson.plan()
        if not isinstance(plan, Plan):
            raise InputError(_("{name} must return {kind}.", name="plan()", kind="Plan(…)"))
        for steps in filter(None, (plan.steps and plan.timing, plan.second_period)):
            minutes = sum(step.minutes for step in steps)
            if minutes != _PERIOD:
                message = _(
                    "The steps, with 5 minutes each to warm up and to close, take {n} minutes.", n=minutes
                )
                self.note(self.defined_at("plan"), message, is_error=False)

    def guesses(self) -> None:
        for name, guess in self.lesson.guesses().items():
            is_choice = guess.right and set(guess.right) <= set(range(len(guess.options)))
            is_chance = not guess.options and guess.chance is not None and 0 <= guess.chance <= 1
            if not (is_choice or is_chance):
                raise InputError(
                    _(
                        "The guess {name} needs a chance from 0 to 1, or options and in 'right' the numbers "
                        "of the right ones, from 0.",
                        name=quoted(name),
                    )
                )

    def experiments(self) -> None:
        luck = Random(0)
        for experiment in self.lesson.experiments().values():
            results = {
                setting: [experiment.play(setting, luck).result for _trial in range(_TRIALS)]
                for setting in experiment.settings
            }
            for picture in experiment.show(results):
                drawn(picture)

    def exercise(self, name: str, note: Callable[..., None]) -> None:
        variants = [self.lesson.numbered(name)(variant) for variant in range(VARIANTS)]
        if not all(isinstance(exercise, AnyExercise) for exercise in variants):
            raise InputError(_("{name} must return {kind}.", name=f"{name}()", kind="Exercise(…)"))
        advice = [_tried(exercise) for exercise in variants]
        if first := next(filter(None, advice), ""):
            note(first, is_error=False)
        if 0 < len({exercise.answer_text for exercise in variants if exercise.is_one_number}) < 3:
            note(
                _("With fewer than three answers, page and versions A and B cannot all differ."),
                is_error=False,
            )

    def derivation(self, name: str, note: Callable[..., None]) -> None:
        derivation = self.lesson.derivation(name)
        if not isinstance(derivation, Derivation):
            function = self.lesson.derivation_makers[name].__name__
            raise InputError(_("{name} must return {kind}.", name=f"{function}()", kind="Derivation(…)"))
        for advice in filter(None, map(_tried, derivation.steps.values())):
            note(advice, is_error=False)

    def idea(self, name: str, idea: Idea) -> None:
        if not isinstance(idea, Idea):
            raise InputError(_("{name} must return {kind}.", name=f"{name}()", kind="Idea(…)"))
        lists = idea.practice, idea.homework, idea.review
        if not idea.practice or any(isinstance(names, str) for names in lists):
            raise InputError(_("Give practice, homework and review as lists of names. Practice needs one."))
        for exercise in idea.exercises:
            if exercise not in self.lesson.makers:
                raise InputError(
                    _(
                        "{name} is in {list} but not in EXERCISES.",
                        name=quoted(str(exercise)),
                        list=f"{name}()",
                    )
                )
        for line in idea.example.lines:
            if line.working:
                _tried(line.result)
        to_html(summary_markdown(1, idea))
        if idea.example.picture:
            drawn(idea.example.picture)

    def exercises_of_ideas(self) -> None:
        listed = [name for idea in self.lesson.ideas().values() for name in idea.exercises]
        for name, make in self.lesson.makers.items():
            if listed.count(name) > 1:
                self.note(self.defined_at(make), _("The ideas list {name} more than once.", name=name))
            elif name not in listed and name not in self.lesson.in_text:
                self.note(self.defined_at(make), _("{name} is in ONLY_IN_IDEAS but in no idea.", name=name))

    def text(self, path: Path, lang: str) -> None:
        """One language's prose, and its panels if the code behind them works."""
        written = blocks_in(path)
        calls = [block for block in written if isinstance(block, PanelCall) and block.kind not in STRETCHES]
        prose = [block.markdown for block in written if isinstance(block, Prose)]
        self.formulas(path, prose + [call.prose for call in calls])
        if any(problem.is_error and ".py" in Path(problem.place).suffix for problem in self.problems):
            return
        with language(lang):
            panels = LessonPanels(self.lesson, lang, solutions=True)
        for call in calls:
            with self.trying(f"{path}:{call.line}"):
                if not general_panel(call, lang):
                    panels.placed_by(call)
        placed = [(call.kind, call.names) for call in calls]
        if self._placed not in (None, placed):
            self.note(str(path), _("The languages do not place the same panels."), is_error=False)
        self.unplaced(path, calls)
        self._placed = placed

    def formulas(self, path: Path, texts: list[str]) -> None:
        lines = decode(path.read_bytes()).splitlines()
        for paragraph in (paragraph for text in texts for paragraph in text.split("\n\n")):
            try:
                to_html(paragraph)
            except Exception:  # latex2mathml's errors share no base class.
                first = paragraph.strip().splitlines()[0]
                number = next((n for n, line in enumerate(lines, 1) if first in line), 1)
                self.note(
                    f"{path}:{number}", _("A formula in this paragraph cannot be read. Check its brackets.")
                )

    def unplaced(self, path: Path, calls: list[PanelCall]) -> None:
        def named(kind: str) -> set[str]:
            return {name for call in calls if call.kind == kind for name in call.names}

        for call in calls:
            awaited = {*call.names} if call.kind == "answer" else {call.options.get("after")} - {None}
            for name in awaited & (self.lesson.guesses().keys() - named("guess")):
                message = _("This never opens: no line '::: guess {name}' asks for its guess.", name=name)
                self.note(f"{path}:{call.line}", message)
        missing = [f"guess {name}" for name in self.lesson.guesses() if name not in named("guess")]
        missing += [
            f"experiment {name}" for name in self.lesson.experiments() if name not in named("experiment")
        ]
        missing += [
            f"explore {name}" for name in self.lesson.derivation_makers if name not in named("explore")
        ]
        has_rest = any(call.kind == "exercises" and not call.names for call in calls)
        if not has_rest and set(self.lesson.in_text) - named("exercises"):
            missing.append("exercises")
        for words in missing:
            self.note(str(path), _("The text has no line '::: {words}'.", words=words), is_error=False)

    def translations(self) -> None:
        """Texts that a catalogue of the lesson lacks."""
        self._said_before = set()
        calls = (node for node in ast.walk(ast.parse(self.code.read_bytes())) if isinstance(node, ast.Call))
        marked = [call.args[0] for call in calls if getattr(call.func, "id", "") == "_" and call.args]
        texts = {each.value: each.lineno for each in marked if isinstance(each, ast.Constant)}
        for lang in LANGUAGES:
            path = self.lesson.path / f"{lang}.po"
            if lang == ENGLISH or self.lesson.number or not path.is_file():
                continue
            known = read_catalogue(path)
            for text, line in sorted(texts.items(), key=lambda item: item[1]):
                if Message(str(text)) not in known:
                    message = _("{file} has no translation of {given}.", file=path.name, given=quoted(text))
                    self.note(f"{self.code}:{line}", message, is_error=False)


def _tried(exercise: AnyExercise) -> str:
    """Advice about an exercise, if there is any. An error in it is raised."""
    view = view_of(exercise)
    view.solution()
    list(exercise.typical_mistakes)  # This reads their workings, each of which must have one reading.
    return view.advice_for_author()
