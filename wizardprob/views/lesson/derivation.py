"""A derivation that a pupil builds step by step."""

from functools import cached_property

from markupsafe import Markup

from wizardprob.classroom.lessons.tasks import step_id, step_of
from wizardprob.state.lesson.commands import SkipStep
from wizardprob.support.language import _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.panel import Event
from wizardprob.views.lesson.part import PartGroup
from wizardprob.views.lesson.pictures import drawn_once
from wizardprob.views.lesson.tasks import Tasks


class DerivationPanel(Tasks):
    """The steps that are passed, with their solutions, and the next one. A picture may follow the last."""

    def __init__(self, group: PartGroup, derivation: str, after: str | None = None) -> None:
        self.derivation, self.names = derivation, (derivation,)
        self.needs_answer = group.visit.lesson.derivation(derivation).after_answer
        super().__init__(group, after)

    def kicker(self) -> str:
        return _("Build it: {title}", title=self.visit.lesson.derivation(self.derivation).title)

    def is_done(self) -> bool:
        return self.work.is_passed(self._steps[-1])

    def shown_tasks(self) -> list[str]:
        if self.group.solutions or self.visit.solutions == "open":
            return self._steps
        return self.work.reached(self.derivation)

    def content(self) -> object:
        cards = [
            self.card(step, number, self.label(number) if len(self._steps) > 1 else "", self._way_on(step))
            for number, step in enumerate(self.shown_tasks(), 1)
        ]
        is_out = self.group.solutions or (self.is_done() and all(map(self.shows_solution, self._steps)))
        return cards, self._picture if is_out else None

    @cached_property
    def _picture(self) -> Markup | None:
        picture = self.visit.lesson.picture_after(self.derivation)
        return drawn_once(picture, self.lang) if picture else None

    def _way_on(self, step: str) -> Markup | None:
        """While the solutions are shut, whoever has tried a step need not stay stuck at it."""
        is_stuck = step in self.work.attempts and not self.work.is_passed(step)
        if is_stuck and self.visit.solutions == "shut" and step != self._steps[-1]:
            return c.button(_("Skip this step"), "skip", self.key(step), kind="quiet", once=True)
        return None

    def do_skip(self, event: Event) -> None:
        self.visit.apply(self.typing(event.fields))
        self.give(SkipStep(self.pupil(event.fields), self.task_at(event.value)))

    @property
    def _steps(self) -> list[str]:
        return self.visit.lesson.steps_of(self.derivation)

    def lead(self, number: int | str) -> Markup | None:
        return None

    def label(self, number: int | str) -> str:
        return _("Step {number} of {last}", number=number, last=len(self._steps))

    def key(self, task: str) -> str:
        return step_of(task)

    def task_at(self, key: str) -> str:
        return step_id(self.derivation, key)

    def field_name(self, task: str) -> str:
        return f"{self.derivation}-{step_of(task)}"

    def has_form(self, task: str) -> bool:
        """The solution takes the place of the fields. Only an answer in words can still be improved."""
        return not self.group.solutions and (self.work.is_in_words(task) or not self.is_settled(task))

    def has_focus(self, task: str) -> bool:
        return not (self.group.solutions or self.work.is_passed(task))

    def is_settled(self, task: str) -> bool:
        is_answered_in_words = self.work.is_in_words(task) and task in self.work.attempts
        return is_answered_in_words or super().is_settled(task)

    def shows_solution(self, task: str) -> bool:
        """The next step leans on a result, so the pupil's own stays in sight while solutions are shut."""
        is_own_result = self.work.is_solved(task) and not self.work.is_in_words(task)
        return is_own_result or super().shows_solution(task)
