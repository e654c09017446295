"""A derivation that a pupil builds step by step."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from wizardprob.classroom.marking import AnyExercise, TextExercise
from wizardprob.content.building import CollectPaths, GrowTree, find_build
from wizardprob.state.lesson.building import CheckTask, Draft, LookUpTask, is_done, piece_of, reached
from wizardprob.state.lesson.work import Piece
from wizardprob.support.language import InputError, _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import Event
from wizardprob.views.kit.scripts import static
from wizardprob.views.lesson import answers, tapping
from wizardprob.views.lesson.inputs import Input, input_for
from wizardprob.views.lesson.part import Part


class Builder(Part):
    """The steps that are done, with their solutions, and the next one. `build` is one of `BUILDS`."""

    css = Part.css + static("building.css")
    needs_answer = False
    follows_typing = True
    build: str

    def reset(self) -> None:
        super().reset()
        self.reds: set[int] = set()  # of the path that is being laid
        self.refusal = ("", "")  # a task, and why its last input was refused

    def is_restorable(self) -> bool:
        return not self.reds

    def kicker(self) -> str:
        return _("Build it: {title}", title=find_build(self.build).title)

    def content(self) -> object:
        names = list(self._tasks) if self.group.solutions else reached(self.work, self.build)
        return [self._step(name, number) for number, name in enumerate(names, 1)]

    @property
    def _tasks(self) -> Mapping[str, AnyExercise]:
        return find_build(self.build).tasks

    def _piece(self, name: str) -> Piece:
        return piece_of(self.work, self.build, name)

    def _input(self, name: str) -> Input[Any]:
        return input_for(self._tasks[name], f"{self.build}-{name}")

    def _step(self, name: str, number: int) -> Markup:
        task, piece = self._tasks[name], self._piece(name)
        done = self.group.solutions or is_done(task, piece)
        place = _("Step {number} of {last}", number=number, last=len(self._tasks))
        can_change = not done or (isinstance(task, TextExercise) and not self.group.solutions)
        is_shut = self.visit.solutions == "shut"
        is_own_result = not (isinstance(task, TextExercise) or piece.is_looked_up)
        solution = self._solution(task) if done and (is_own_result or not is_shut) else None
        look_up = c.row(c.button(_("Show the solution"), "look_up", name, kind="quiet"))
        return h(
            "div.wp-exercise.wp-stack",
            h("p.wp-small", place) if len(self._tasks) > 1 else None,
            h("p", task.question.replace(" %", "\u00a0%"), tabindex=-1, data_focus=not done),
            self._form(name, place) if can_change else None,
            h("div", self._feedback(name), role="status"),
            solution if done else self._hints(name),
            look_up if piece.is_checked and not (done or is_shut) else None,
            data_key=name,
        )

    def _form(self, name: str, label: str) -> Markup:
        task, piece = self._tasks[name], self._piece(name)
        if isinstance(task, GrowTree):
            done = c.button(_("The tree is complete"), "check", name, kind="primary")
            return join(tapping.growing_tree(task, name, piece.text), c.row(done))
        if isinstance(task, CollectPaths):
            done = c.button(_("I have them all"), "check", name, kind="primary", disabled=not piece.text)
            return join(
                tapping.path_collector(task, name, self.reds), tapping.collected(piece.text), c.row(done)
            )
        checked = piece.text if piece.is_checked else ""
        return self._input(name).form(label, name, piece.text, checked)

    def _hints(self, name: str) -> Markup | None:
        """The hints, each folded inside the one before it."""
        folded = None
        for index, hint in reversed(list(enumerate(self._tasks[name].hints))):
            summary = _("Another hint") if index else _("A hint")
            folded = c.details(summary, h("p", hint), folded, key=f"{self.work.pupil}/hint{index}")
        return folded

    def _feedback(self, name: str) -> Markup | None:
        task, piece, (refused, why) = self._tasks[name], self._piece(name), self.refusal
        if refused == name:
            return answers.refusal_note(task, name, piece.text, why)
        if piece.is_checked and not piece.is_looked_up:
            has_model = self.visit.solutions != "shut"
            return answers.feedback_note(task, name, piece.text, task.mark(piece.text), has_model)
        return None

    def _solution(self, task: AnyExercise) -> Markup:
        if isinstance(task, CollectPaths):
            return h("div.wp-box.wp-stack", tapping.collected(task.answer_text), h("p", task.explanation))
        if isinstance(task, GrowTree):  # The next step shows the tree.
            return h("div.wp-box", task.explanation)
        return answers.solution_box(task)

    def _draft(self, fields: Mapping[str, str], name: str, text: str) -> None:
        if text != self._piece(name).text:
            self.refusal = ("", "")
            self.give(Draft(self.pupil(fields), self.build, name, text), is_typing=True)

    def _note_typing(self, fields: Mapping[str, str], name: str) -> None:
        task = self._tasks[name]
        text = self._input(name).text_in(fields)
        if text is not None and (isinstance(task, TextExercise) or not is_done(task, self._piece(name))):
            self._draft(fields, name, text)

    def typed(self, fields: Mapping[str, str]) -> None:
        if self.accepts(fields):
            for name in reversed(reached(self.work, self.build)):
                self._note_typing(fields, name)

    def do_check(self, event: Event) -> None:
        self._note_typing(event.fields, event.value)
        self._check(event.fields, event.value)

    def do_confirm(self, event: Event) -> None:
        name, _space, reading = event.value.partition(" ")
        self._note_typing(event.fields, name)
        if answers.is_offered(self._tasks[name], self._piece(name).text, reading):
            self._draft(event.fields, name, reading)
            self._check(event.fields, name)

    def _check(self, fields: Mapping[str, str], name: str) -> None:
        self.refusal = ("", "")
        try:
            self.give(CheckTask(self.pupil(fields), self.build, name), is_typing=True)
        except InputError as error:
            self.refusal = name, str(error)

    def do_look_up(self, event: Event) -> None:
        self.refusal = ("", "")
        self.give(LookUpTask(self.pupil(event.fields), self.build, event.value), is_typing=True)

    def do_fork(self, event: Event) -> None:
        name, path = event.value.split()
        self._draft(event.fields, name, tapping.with_fork(self._piece(name).text, path))

    def do_cut(self, event: Event) -> None:
        name, path = event.value.split()
        self._draft(event.fields, name, tapping.without_fork(self._piece(name).text, path))

    def do_turn(self, event: Event) -> None:
        self.reds ^= {int(event.value)}
        self.refusal = ("", "")

    def do_add_path(self, event: Event) -> None:
        name, task = event.value, self._tasks[event.value]
        assert isinstance(task, CollectPaths)
        try:
            self._draft(event.fields, name, tapping.with_path(task, self._piece(name).text, self.reds))
            self.reds = set()
        except InputError as error:
            self.refusal = name, str(error)
