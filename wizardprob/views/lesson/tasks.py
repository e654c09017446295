"""What all panels with tasks share: the fields, the feedback, the hints and the solution."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from wizardprob.classroom.lessons.tasks import exercise_of, task_id, variant_of
from wizardprob.state.lesson.commands import CheckAnswer, LookUp, OpenHint, SeeSolutions, TypeAnswers
from wizardprob.support.figures import unbroken
from wizardprob.support.language import InputError, _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import Event
from wizardprob.views.lesson import answers
from wizardprob.views.lesson.kinds import view_of
from wizardprob.views.lesson.kinds.base import KindView
from wizardprob.views.lesson.part import Part


class Tasks(Part):
    """A panel with tasks. Each has its own fields, feedback, hints and solution.

    The browser knows a task by the place of its exercise and the number of its variant: '2', or '2-7'.
    """

    follows_typing = True

    def reset(self) -> None:
        super().reset()
        self.refusals: dict[str, tuple[str, str]] = {}  # a text that could not be read, and why
        self.tapped: dict[str, str] = {}  # what is in hand in a task's form
        self.focused = ""  # the exercise whose button was tapped last

    def shown_tasks(self) -> list[str]:
        """The tasks that are on the screen."""
        raise NotImplementedError

    def render(self) -> Markup:
        """A solution that the teacher has opened is drawn only once the work has a note of that."""
        is_showing = self.visit.solutions == "open" and not self.is_shut
        if is_showing and (unseen := self.work.to_find_out(self.shown_tasks())):
            self.visit.apply(SeeSolutions(self.work.pupil, unseen))
        return super().render()

    def shows_input_of(self, other: Part) -> bool:
        """An exercise may stand in the text, in its idea and in the self-check. It is one piece of work."""
        return super().shows_input_of(other) or not set(self.names).isdisjoint(other.names)

    def is_restorable(self) -> bool:
        return not any(self.tapped.values())

    def card(self, task: str, number: int | str, caption: str, *buttons: Markup | None) -> Markup:
        """A task with all that belongs to it. The buttons stand last."""
        work, exercise = self.work, self.visit.lesson.task(task)
        is_open = self.shows_solution(task)
        hints = exercise.hints if self.group.solutions else exercise.hints[: work.hints.get(task, 0)]
        return h(
            "div.wp-exercise.wp-stack",
            h("p.wp-small", caption) if caption else None,
            self.question_of(task, number),
            self._form(task, number) if self.has_form(task) else None,
            h("div", self.refusal(task) or self._feedback(task), role="status"),
            h("div", answers.hint_steps(hints), aria_live="polite"),
            answers.solution_box(exercise) if is_open else self._way_to_solution(task),
            c.row(None if is_open or self.is_settled(task) else self._help_buttons(task), buttons),
            data_key=task,
        )

    def question_of(self, task: str, number: int | str) -> Markup:
        """What a task asks."""
        question = unbroken(self.visit.lesson.task(task).question)
        return h("p", self.lead(number), question, tabindex=-1, data_focus=self.has_focus(task))

    def lead(self, number: int | str) -> Markup | None:
        """What stands before the question."""
        return h("strong", f"{number}. ")

    def label(self, number: int | str) -> str:
        """What a screen reader calls the field."""
        return _("Your answer to exercise {number}", number=number)

    def field_name(self, task: str) -> str:
        """What the browser calls a task's field."""
        return f"answer{self.key(task)}"

    def has_form(self, task: str) -> bool:
        """Whether the task can be answered."""
        return True

    def has_focus(self, task: str) -> bool:
        """Whether the question gets the focus if a tapped button is gone."""
        return self.focused in ("", exercise_of(task))

    def is_settled(self, task: str) -> bool:
        """Whether the pupil has solved the task, or looked it up."""
        return task in self.work.looked_up or self.work.is_solved(task)

    def shows_solution(self, task: str) -> bool:
        """Whether the solution stands below the task."""
        is_earned = self.is_settled(task) and self.visit.solutions != "shut"
        return self.group.solutions or self.visit.solutions == "open" or is_earned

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
        self.focused = exercise_of(self.task_at(key))
        return self.task_at(key)

    def kind_view(self, task: str) -> KindView[Any]:
        """What draws a task's fields."""
        return view_of(self.visit.lesson.task(task), self.field_name(task), self.tapped.get(task, ""))

    def _form(self, task: str, number: int | str) -> Markup:
        text, checked = self.work.field_text(task), self.work.last_attempt(task)
        return self.kind_view(task).form(self.label(number), self.key(task), text, checked)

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

    def refusal(self, task: str) -> Markup | None:
        """Why the text in the field was not taken, if it was not."""
        refused, why = self.refusals.get(task, (None, ""))
        if refused is None or refused != self.work.field_text(task):
            return None
        return answers.refusal_note(self.visit.lesson.task(task), self.key(task), refused, why)

    def _feedback(self, task: str) -> Markup | None:
        """What was said about the text in the field. It goes away when that is edited."""
        exercise, key, checked = self.visit.lesson.task(task), self.key(task), self.work.last_attempt(task)
        feedback = self.work.marked(task, checked)
        if feedback is None or self.work.is_edited(task):
            return None
        if feedback.verdict != "right" and not self.has_form(task):
            return None
        return answers.feedback_note(exercise, key, checked, feedback, self.visit.solutions != "shut")

    def typing(self, fields: Mapping[str, str]) -> TypeAnswers:
        """The command that notes what stands in the tasks' fields."""
        typed = {
            task: self.kind_view(task).text_in(fields) for task in filter(self.has_form, self.shown_tasks())
        }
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
        self.refusals.pop(task, None)
        try:
            self.visit.apply(CheckAnswer(pupil, task, text))
        except InputError as error:
            if task not in self.shown_tasks():
                raise
            self.refusals[task] = text, str(error)
        self.group.show_command(self, is_typing=True)

    def do_tap(self, event: Event) -> None:
        key, _space, tap = event.value.partition(" ")
        task = self.taken_up(key)
        if not self.has_form(task):
            return
        text = self.work.field_text(task)
        self.refusals.pop(task, None)
        try:
            text, self.tapped[task] = self.kind_view(task).after_tap(text, tap)
        except InputError as error:
            self.refusals[task] = text, str(error)
        self.give(TypeAnswers(self.pupil(event.fields), {task: text}), is_typing=True)

    def do_hint(self, event: Event) -> None:
        key, count = event.value.split()
        self.give(OpenHint(self.pupil(event.fields), self.taken_up(key), int(count)), is_typing=True)

    def do_look_up(self, event: Event) -> None:
        self.give(LookUp(self.pupil(event.fields), self.taken_up(event.value)))
