"""A lesson's exercises, checked on the spot."""

from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from wizardprob.classroom.lessons.folder import stretch_name
from wizardprob.classroom.lessons.tasks import exercise_of, task_id, variant_of
from wizardprob.classroom.marking.base import LEVELS
from wizardprob.state.lesson.commands import Another, CheckAnswer, LookUp, OpenHint, SeeSolutions, TypeAnswers
from wizardprob.support.language import InputError, _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import Event
from wizardprob.views.lesson import answers
from wizardprob.views.lesson.inputs import Input, input_for
from wizardprob.views.lesson.part import Part, PartGroup
from wizardprob.views.print.paper import level_name, level_text


class Tasks(Part):
    """A panel with tasks. Each has its own fields, feedback, hints and solution.

    The browser knows a task by the place of its exercise and the number of its variant: '2', or '2-7'.
    """

    follows_typing = True

    def reset(self) -> None:
        super().reset()
        self.refusals: dict[str, tuple[str, str]] = {}  # a text that could not be read, and why
        self.in_hand = ""  # the exercise whose question gets the focus if a tapped button is gone

    def shown_tasks(self) -> list[str]:
        """The tasks that are on the screen."""
        raise NotImplementedError

    def render(self) -> Markup:
        """A solution that the teacher has opened is drawn only once the work has a note of that."""
        is_showing = self.visit.solutions == "open" and not self.is_shut
        if is_showing and (unseen := self.work.to_find_out(self.shown_tasks())):
            self.visit.apply(SeeSolutions(self.work.pupil, unseen))
        return super().render()

    def card(self, task: str, number: int, caption: str, *buttons: Markup | None) -> Markup:
        """A task with all that belongs to it. The buttons stand last."""
        work, exercise, key = self.work, self.visit.lesson.task(task), self.key(task)
        label = _("Your answer to exercise {number}", number=number)
        text, checked = work.field_text(task), work.last_attempt(task)
        is_settled = task in work.looked_up or work.is_solved(task)
        is_earned = is_settled and self.visit.solutions != "shut"
        is_open = self.group.solutions or self.visit.solutions == "open" or is_earned
        hints = exercise.hints if self.group.solutions else exercise.hints[: work.hints.get(task, 0)]
        question = h("strong", f"{number}. "), exercise.question.replace(" %", "\u00a0%")
        return h(
            "div.wp-exercise.wp-stack",
            h("p.wp-small", caption),
            h("p", question, tabindex=-1, data_focus=self.in_hand in ("", exercise_of(task))),
            self._input(task).form(label, key, text, checked),
            h("div", self._feedback(task), role="status"),
            h("div", answers.hint_steps(hints), aria_live="polite"),
            answers.solution_box(exercise) if is_open else self._way_to_solution(task),
            c.row(None if is_open or is_settled else self._help_buttons(task), buttons),
            data_key=task,
        )

    def key(self, task: str) -> str:
        """What the browser calls a task."""
        place = list(self.visit.lesson.makers).index(exercise_of(task))
        return task_id(str(place), variant_of(task)).replace("/", "-")

    def task_at(self, key: str) -> str:
        """The task that the browser means."""
        place, _dash, variant = key.partition("-")
        return task_id(list(self.visit.lesson.makers)[int(place)], int(variant or 0))

    def taken_up(self, key: str) -> str:
        """The task whose button was tapped."""
        self.in_hand = exercise_of(self.task_at(key))
        return self.task_at(key)

    def _input(self, task: str) -> Input[Any]:
        return input_for(self.visit.lesson.task(task), f"answer{self.key(task)}")

    def _help_buttons(self, task: str) -> Markup:
        opened, key = self.work.hints.get(task, 0), self.key(task)
        hint = c.button(
            _("Another hint") if opened else _("A hint"), "hint", f"{key} {opened + 1}", kind="quiet"
        )
        look_up = c.button(_("Show the solution"), "look_up", key, kind="quiet")
        may_look_up = self.work.may_look_up(task) and self.visit.solutions != "shut"
        return join(self.work.has_hints_left(task) and hint, may_look_up and look_up)

    def _way_to_solution(self, task: str) -> Markup | None:
        if task not in self.work.attempts or self.work.may_look_up(task) or self.visit.solutions == "shut":
            return None
        if self.work.has_hints_left(task):
            return c.fine_print(_("The solution opens after the hints and two serious attempts."))
        return c.fine_print(_("The solution opens after two serious attempts. Show how you got there."))

    def _feedback(self, task: str) -> Markup | None:
        """What was said about the text in the field. It goes away when that is edited."""
        exercise, key, checked = self.visit.lesson.task(task), self.key(task), self.work.last_attempt(task)
        refused, why = self.refusals.get(task, (None, ""))
        if refused == self.work.field_text(task):
            return answers.refusal_note(exercise, key, refused, why)
        feedback = self.work.marked(task, checked)
        if feedback is None or self.work.is_edited(task):
            return None
        return answers.feedback_note(exercise, key, checked, feedback, self.visit.solutions != "shut")

    def typing(self, fields: Mapping[str, str]) -> TypeAnswers:
        """The command that notes what stands in the tasks' fields."""
        typed = {task: self._input(task).text_in(fields) for task in self.shown_tasks()}
        texts = {task: text for task, text in typed.items() if text is not None}
        return TypeAnswers(self.pupil(fields), texts)

    def typed(self, fields: Mapping[str, str]) -> None:
        if self.accepts(fields):
            self.give(self.typing(fields), is_typing=True)

    def do_check(self, event: Event) -> None:
        task = self.task_at(event.value)
        self.visit.apply(self.typing(event.fields))
        self._check(self.pupil(event.fields), task)

    def do_confirm(self, event: Event) -> None:
        key, _space, reading = event.value.partition(" ")
        task, pupil = self.taken_up(key), self.pupil(event.fields)
        self.visit.apply(self.typing(event.fields))
        if answers.is_offered(self.visit.lesson.task(task), self.work.field_text(task), reading):
            self.visit.apply(TypeAnswers(pupil, {task: reading}))
            self._check(pupil, task)

    def _check(self, pupil: str, task: str) -> None:
        text = self.work.field_text(task)
        try:
            self.visit.apply(CheckAnswer(pupil, task, text))
        except InputError as error:
            self.refusals[task] = text, str(error)
        self.group.redraw(self, is_typing=True)

    def do_hint(self, event: Event) -> None:
        key, count = event.value.split()
        self.give(OpenHint(self.pupil(event.fields), self.taken_up(key), int(count)), is_typing=True)

    def do_look_up(self, event: Event) -> None:
        self.give(LookUp(self.pupil(event.fields), self.taken_up(event.value)))


class Exercises(Tasks):
    """Some of a lesson's exercises. With `folds`, the optional ones are folded away by level."""

    def __init__(self, group: PartGroup, names: Sequence[str], *, folds: bool = False) -> None:
        self.names, self.folds = names, folds
        self._cards: dict[str, tuple[object, Markup]] = {}
        super().__init__(group)

    def shown_tasks(self) -> list[str]:
        return [self.work.current(name) for name in self.names]

    def content(self) -> object:
        lesson = self.visit.lesson
        optional = [name for name in self.names if self.folds and lesson.stretch_of(name) == "optional"]
        in_sight = [name for name in self.names if name not in optional]
        in_sight.sort(key=lambda name: lesson.stretch_of(name) == "second-period")
        return (
            c.fine_print(answers.notation_help(map(lesson.task, self.names))),
            [self._exercise(name) for name in in_sight],
            h("p.wp-kicker.wp-more", _("More practice (optional)")) if optional else None,
            [self._fold(level, optional) for level in LEVELS],
        )

    def _fold(self, level: int, optional: Sequence[str]) -> Markup | None:
        names = [name for name in optional if self.visit.lesson.task(name).level == level]
        if not names:
            return None
        solved = _("{solved} of {all} solved", solved=sum(map(self.work.is_done, names)), all=len(names))
        cards = [self._exercise(name) for name in names]
        return c.details(
            f"{level_name(level)} · {solved}", cards, key=f"level{level}", open=self.group.solutions
        )

    def _exercise(self, name: str) -> Markup:
        """An exercise's card, drawn again only when something that it shows has changed."""
        work, task = self.work, self.work.current(name)
        shown = (
            [(each, *work.attempts.get(each, ())) for each in work.tasks_of(name)],
            (work.field_text(task), work.hints.get(task), task in work.looked_up, self.refusals.get(task)),
            (self.in_hand in ("", name), self.visit.solutions, self.lang),
        )
        if name not in self._cards or self._cards[name][0] != shown:
            self._cards[name] = shown, self._drawn(name)
        return self._cards[name][1]

    def _drawn(self, name: str) -> Markup:
        lesson, task = self.visit.lesson, self.work.current(name)
        facts = [level_text(lesson.task(task))]
        if lesson.stretch_of(name) != "main":
            facts.append(stretch_name(lesson.stretch_of(name)))
        if task != name:
            tried = [each for each in self.work.tasks_of(name) if each in self.work.attempts]
            solved = sum(map(self.work.is_solved, tried))
            facts += [_("Other numbers"), _("{solved} of {all} solved", solved=solved, all=len(tried))]
        may_go_on = (task in self.work.attempts or self.group.solutions) and lesson.has_variants(name)
        another = c.button(_("Another like this"), "another", self.key(task), once=True)
        number = list(lesson.makers).index(name) + 1
        return self.card(task, number, " · ".join(facts), another if may_go_on else None)

    def do_another(self, event: Event) -> None:
        self.visit.apply(self.typing(event.fields))
        self.give(Another(self.pupil(event.fields), self.taken_up(event.value)))
