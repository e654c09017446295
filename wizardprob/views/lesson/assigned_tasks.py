"""The exercises of an assignment, on any page. Of a test, nothing is drawn that depends on a verdict."""

from dataclasses import replace

from markupsafe import Markup

from wizardprob.classroom.assignments.assignment import AIDS
from wizardprob.classroom.assignments.formal import formally
from wizardprob.classroom.assignments.problem import Problem
from wizardprob.classroom.lessons.assigned import AssignedLesson
from wizardprob.support.language import N_, _, ngettext
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson import answers
from wizardprob.views.lesson.exercises import Exercises
from wizardprob.views.lesson.part import PartGroup


class AssignedTasks(Exercises):
    """All of them in their order, each with its points."""

    def __init__(self, group: PartGroup) -> None:
        super().__init__(group, group.visit.lesson.on_page)

    @property
    def lesson(self) -> AssignedLesson:
        """The assignment that is open."""
        assert isinstance(self.visit.lesson, AssignedLesson)
        return self.visit.lesson

    def title(self) -> str:
        return self.lesson.assignment.heading

    def is_done(self) -> bool:
        """In a test, that would be a verdict."""
        return not self.lesson.is_test and super().is_done()

    def content(self) -> object:
        lesson, assignment = self.lesson, self.lesson.assignment
        facts = [assignment.extent, _("Aids: {aids}", aids=_(AIDS[assignment.aids]))]
        if lesson.is_test:
            facts.insert(0, assignment.version_text(lesson.version))
            rules = _("What stands in the fields at the end counts. You are not told whether it is right.")
        else:
            rules = _("Hints cost nothing. Once you have seen a solution, that exercise earns no more marks.")
        notation = answers.notation_help([] if lesson.is_test else map(lesson.task, self.names))
        return (
            h("p", " · ".join(facts)),
            c.fine_print(rules, " ", formally(notation) if assignment.purpose == "klausur" else notation),
            [self._problem(number, *each) for number, each in enumerate(lesson.problems(), 1)],
        )

    def _problem(self, number: int, problem: Problem, names: list[str]) -> Markup:
        is_without_aids = self.lesson.assignment.purpose == "klausur" and not problem.with_aids
        heading = [f"{number}. {problem.title}", f" ({_(AIDS['none'])})" if is_without_aids else None]
        opening = (h("h3", heading), h("p", problem.context)) if problem.context else None
        return join(opening, map(self.exercise, names))

    def lead(self, number: int | str) -> Markup:
        return h("strong", f"{number}. " if str(number).isdecimal() else f"{number}) ")

    def drawn(self, name: str) -> Markup:
        exercise = self.lesson.task(name)
        worth = ngettext("{n} mark", "{n} marks", exercise.points)
        if not self.lesson.is_test:
            return self.card(name, name, worth)
        view, text = replace(self.kind_view(name), submit=N_("Done")), self.work.field_text(name)
        return h(
            "div.wp-exercise.wp-stack",
            c.fine_print(worth),
            self.question_of(name, name),
            view.form(self.label(name), self.key(name), text),
            h("div", self.refusal(name) or self._receipt(name), role="status"),
            data_key=name,
        )

    def _receipt(self, task: str) -> Markup | None:
        is_given = task in self.work.attempts and not self.work.is_edited(task)
        return c.note(h("p", _("The answer is saved."))) if is_given else None
