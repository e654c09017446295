"""The page that practises across lessons, one task at a time, and returns to what went wrong."""

from collections import Counter
from collections.abc import Mapping

from markupsafe import Markup

from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.lessons.tasks import exercise_of
from wizardprob.classroom.lessons.whole_course import lesson_of, whole_course
from wizardprob.classroom.marking.base import LEVELS
from wizardprob.state.lesson.repetition import ChooseTopics, NextTask, standings
from wizardprob.state.lesson.visit import Visit
from wizardprob.state.store import Store
from wizardprob.support.language import _, current_language
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import MESSAGES, Event
from wizardprob.views.lesson import answers
from wizardprob.views.lesson.levels import level_name, level_text
from wizardprob.views.lesson.part import PartGroup
from wizardprob.views.lesson.record import WorkSummary
from wizardprob.views.lesson.tasks import Tasks


class MixedExercises(Tasks, WorkSummary):
    """A whole page in one panel. Like a lesson, it asks whose work it is on a shared tablet."""

    def __init__(self, lang: str | None = None) -> None:
        super().__init__(
            PartGroup(Visit(whole_course(), Store()), lang or current_language(), solutions=False)
        )

    def title(self) -> str:
        return _("Practice")

    def shown_tasks(self) -> list[str]:
        return self.work.tasks[-1:]

    def content(self) -> object:
        if not self.work.tasks:
            opening = _("One exercise at a time. What goes wrong comes back later, with other numbers.")
            start = c.row(c.button(_("Start practising"), "next", "", kind="primary", once=True))
            return h("p", opening), self._topics(), MESSAGES, start, super().content()
        return (
            self._task(self.work.tasks[-1]),
            MESSAGES,
            self._progress(),
            c.details(_("Choose lessons and levels"), self._topics(), key="topics"),
            c.details(_("Download my answers"), self.download_form(), key="download"),
            super().content(),
        )

    def _topics(self) -> Markup:
        work = self.work
        lessons = [
            c.checkbox(find_lesson(n).title, f"lesson{n}", n in work.lessons, do="topics") for n in LESSONS
        ]
        levels = [c.checkbox(level_name(n), f"level{n}", n in work.levels, do="topics") for n in LEVELS]
        return join(
            h("div.wp-ticklist", lessons, role="group", aria_label=_("Lessons")),
            h("div.wp-ticklist", levels, role="group", aria_label=_("Levels")),
        )

    def _task(self, task: str) -> Markup:
        work, exercise = self.work, self.visit.lesson.task(task)
        facts = [find_lesson(lesson_of(task)).title, level_text(exercise)]
        standing = standings(work).get(exercise_of(task))
        if standing and standing.owed and task not in work.attempts:
            facts.append(_("This one went wrong before"))
        is_finished = work.is_solved(task) or task in work.looked_up
        label, kind = (_("Next exercise"), "primary") if is_finished else (_("Skip"), "quiet")
        onward = c.button(label, "next", self.key(task), kind=kind, once=True)
        card = self.card(task, len(work.tasks), " · ".join(facts), onward)
        return join(card, c.fine_print(answers.notation_help([exercise])))

    def _progress(self) -> Markup:
        standing = standings(self.work)
        known = Counter(lesson_of(exercise) for exercise, now in standing.items() if not now.owed)
        owed = Counter(lesson_of(exercise) for exercise, now in standing.items() if now.owed)
        rows: list[list[object]] = [
            [find_lesson(n).title, known[n], owed[n]] for n in sorted({*self.work.lessons, *known, *owed})
        ]
        table = c.data_table(_("Your work"), [_("Lesson"), _("Mastered"), _("To repeat")], rows)
        summary = _("Mastered: {known} · To repeat: {owed}", known=known.total(), owed=owed.total())
        rule = _("An exercise that was wrong at the first attempt returns until it is right twice in a row.")
        return c.details(summary, table, c.fine_print(rule), key="progress")

    def typed(self, fields: Mapping[str, str]) -> None:
        Tasks.typed(self, fields)
        WorkSummary.typed(self, fields)

    def do_topics(self, event: Event) -> None:
        lessons = [n for n in LESSONS if event.fields.get(f"lesson{n}")]
        levels = [n for n in LEVELS if event.fields.get(f"level{n}")]
        self.give(ChooseTopics(self.pupil(event.fields), lessons, levels))

    def do_next(self, event: Event) -> None:
        self.focused = ""
        self.visit.apply(self.typing(event.fields))
        self.give(NextTask(self.pupil(event.fields), event.value and self.task_at(event.value)))
