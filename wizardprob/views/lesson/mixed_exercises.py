"""The page that practises across lessons, one task at a time, and returns to what went wrong."""

from collections import Counter
from collections.abc import Mapping

from markupsafe import Markup

from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.lessons.tasks import exercise_of
from wizardprob.classroom.lessons.whole_course import lesson_of, name_in_lesson, whole_course
from wizardprob.classroom.marking.base import LEVELS
from wizardprob.state.lesson.abilities import Ability, ability
from wizardprob.state.lesson.own_work import ChooseOwnWork, LessonShelf, OwnWork, all_tries, left_over
from wizardprob.state.lesson.repetition import ChooseTopics, NextTask, standings
from wizardprob.state.lesson.visit import Visit
from wizardprob.state.store import Store
from wizardprob.support.language import _, current_language
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import MESSAGES, Event
from wizardprob.views.kit.saved import age
from wizardprob.views.lesson import answers
from wizardprob.views.lesson.levels import level_name, level_text
from wizardprob.views.lesson.part import PartGroup
from wizardprob.views.lesson.record import WorkSummary
from wizardprob.views.lesson.self_check import ability_row, ability_rule
from wizardprob.views.lesson.tasks import Tasks
from wizardprob.views.lesson.whose import WorkList


class MixedExercises(Tasks, WorkSummary):
    """A whole page in one panel. Like a lesson, it asks whose work it is on a shared tablet."""

    def __init__(self, lang: str | None = None) -> None:
        visit = Visit(whole_course(), Store())
        self.shelf = LessonShelf(visit.store)
        self._work_lists = {lesson: WorkList(each) for lesson, each in self.shelf.visits.items()}
        super().__init__(PartGroup(visit, lang or current_language(), solutions=False))
        self.kinds = (visit.kind, *(each.kind for each in self.shelf.visits.values()))

    def title(self) -> str:
        return _("Practice")

    def shown_tasks(self) -> list[str]:
        return self.work.tasks[-1:]

    def content(self) -> object:
        own, whose = self.shelf.own(self.work), self._own_work()
        if not self.work.tasks:
            opening = _("One exercise at a time. What goes wrong comes back later, with other numbers.")
            start = c.row(c.button(_("Start practising"), "next", "", kind="primary", once=True))
            return (
                h("p", opening),
                whose,
                self._topics(),
                MESSAGES,
                start,
                self._abilities(own),
                super().content(),
            )
        return (
            self._task(self.work.tasks[-1], own),
            MESSAGES,
            self._progress(own),
            self._abilities(own),
            whose and c.details(_("My work in the lessons"), whose, key="own-work"),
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

    def _own_work(self) -> Markup | None:
        """For each lesson that has work on this device, the choice of the pupil's own."""
        choices = []
        for lesson, listed in self._work_lists.items():
            options: dict[str, str] = {}
            for entry, work in self.shelf.works(lesson):
                facts = listed.label(entry), listed.detail(entry), age(self.store, entry)
                options.setdefault(work.pupil, " · ".join(facts))
            if options:
                title, mine = find_lesson(lesson).title, self.work.own_work.get(str(lesson), "")
                options = {"": _("None of this is mine"), **options}
                choices.append(c.select(title, f"own{lesson}", options, mine, do="own_work"))
        why = _("This device holds work from the lessons. Choose yours. Then its mistakes come back first.")
        return h("div.wp-box.wp-stack.wp-own-work", h("p", why), choices) if choices else None

    def _why(self, task: str, own: OwnWork) -> Markup | None:
        """Why a task comes, if it is for a mistake in a lesson."""
        source = next((old for old, new in self.work.brought.items() if new == task), None)
        if source is None:
            return None
        lesson, in_lesson = lesson_of(task), name_in_lesson(source)
        number = find_lesson(lesson).numbers[exercise_of(name_in_lesson(task))]
        if lesson in own and in_lesson in own[lesson].looked_up:
            why = _("In the lesson, you looked up the solution to exercise {number}.", number=number)
        else:
            why = _("In the lesson, exercise {number} was not right at the first attempt.", number=number)
        return c.note(h("p", why, " ", _("Here it is with other numbers.")))

    def _abilities(self, own: OwnWork) -> Markup | None:
        """The ideas of the lessons that the pupil has chosen or worked on."""
        tries, lists = all_tries(self.work, own), []
        abilities: list[Ability] = []
        for number in sorted({*self.work.lessons, *map(lesson_of, tries)}):
            lesson = find_lesson(number)
            mine = {name_in_lesson(name): each for name, each in tries.items() if lesson_of(name) == number}
            found = {idea.can: ability(lesson, idea, mine) for idea in lesson.ideas().values()}
            abilities += found.values()
            rows = [ability_row(can, standing) for can, standing in found.items()]
            lists.append([h("h3", lesson.title), h("ul.wp-abilities", rows)])
        summary = _("What I can do by now: {n} of {all}", n=abilities.count(Ability.CAN), all=len(abilities))
        return c.details(summary, lists, ability_rule(), key="abilities") if tries and abilities else None

    def _task(self, task: str, own: OwnWork) -> Markup:
        work, exercise = self.work, self.visit.lesson.task(task)
        facts = [find_lesson(lesson_of(task)).title, level_text(exercise)]
        standing, why = standings(work).get(exercise_of(task)), self._why(task, own)
        if standing and standing.owed and not why and task not in work.attempts:
            facts.append(_("This one went wrong before"))
        is_finished = work.is_solved(task) or task in work.looked_up
        label, kind = (_("Next exercise"), "primary") if is_finished else (_("Skip"), "quiet")
        onward = c.button(label, "next", self.key(task), kind=kind, once=True)
        card = self.card(task, len(work.tasks), " · ".join(facts), onward)
        return join(why, card, answers.notation_note(exercise))

    def _progress(self, own: OwnWork) -> Markup:
        standing = standings(self.work)
        to_repeat = {exercise for exercise, now in standing.items() if now.owed}.union(
            left_over(self.work, own)
        )
        known, owed = Counter(map(lesson_of, standing.keys() - to_repeat)), Counter(map(lesson_of, to_repeat))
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

    def do_own_work(self, event: Event) -> None:
        pupils = {n: event.fields[f"own{n}"] for n in LESSONS if f"own{n}" in event.fields}
        self.give(ChooseOwnWork(self.pupil(event.fields), pupils))

    def do_next(self, event: Event) -> None:
        self.focused = ""
        self.visit.apply(self.typing(event.fields))
        after = event.value and self.task_at(event.value)
        self.give(NextTask(self.pupil(event.fields), after, self.shelf.own(self.work)))
