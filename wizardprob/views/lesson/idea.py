"""An idea on the page: its worked example a line at a time, and then its exercises one at a time."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from markupsafe import Markup

from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.ideas import Idea, WorkedLine
from wizardprob.classroom.lessons.tasks import exercise_of
from wizardprob.state.lesson.commands import TypeAnswers
from wizardprob.support.figures import unbroken
from wizardprob.support.language import N_, _, one_of
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import Event
from wizardprob.views.lesson import answers
from wizardprob.views.lesson.exercises import Exercises
from wizardprob.views.lesson.levels import level_text
from wizardprob.views.lesson.part import PartGroup
from wizardprob.views.lesson.pictures import drawn

EXAMPLE = "example"
SECTIONS = {
    EXAMPLE: N_("Example"),
    "practice": N_("Practise"),
    "homework": N_("Homework"),
    "review": N_("Extra"),
}
_STUCK_AFTER = 2  # attempts, after which the easier exercise is put forward


def sections_of(idea: Idea) -> dict[str, Sequence[str]]:
    """The exercises under each of the `SECTIONS` that has any. The way in is a part of the practice."""
    sections = {"practice": (idea.way_in, *idea.practice), "homework": idea.homework, "review": idea.review}
    return {section: names for section, names in sections.items() if names}


class IdeaPanel(Exercises):
    """The tab keeps where the pupil is in it. In another tab or in a room, that follows from the work."""

    def __init__(self, group: PartGroup, name: str) -> None:
        self.idea_name = name
        super().__init__(group, group.visit.lesson.ideas()[name].exercises)

    @property
    def idea(self) -> Idea:
        """The idea that it shows."""
        return self.visit.lesson.ideas()[self.idea_name]

    @property
    def lines_open(self) -> int:
        """How many lines of the example are in sight."""
        count = self.visit.places.get(f"{self.idea_name} lines", "")
        return int(count) if count.isdecimal() else 0

    @property
    def shown(self) -> str:
        """The exercise on the screen, or nothing for the example. Once there is one, only taps change it."""
        if self.idea_name not in self.visit.places and (name := self._left_at()):
            self._choose(name)
        name = self.visit.places.get(self.idea_name, "")
        return name if name in self.names else ""

    def _choose(self, name: str) -> None:
        self.visit.places[self.idea_name] = name

    def _left_at(self) -> str:
        """Exercises that the lesson's text has too do not show that the example was read."""
        work, idea = self.work, self.idea
        if work.begun_exercises.intersection(self.names) <= set(work.lesson.in_text):
            return ""
        edited = (name for name in self.names if work.is_edited(work.current(name)))
        return next(edited, None) or self._next_of((*idea.practice, *idea.homework, *idea.review))

    def _is_finished(self, name: str) -> bool:
        return self.work.is_done(name) or self.work.current(name) in self.work.looked_up

    def _next_of(self, names: Sequence[str]) -> str:
        return next((name for name in names if not self._is_finished(name)), names[0])

    def _section_of(self, name: str) -> str:
        return next((section for section, names in sections_of(self.idea).items() if name in names), EXAMPLE)

    def shown_tasks(self) -> list[str]:
        names = self.names if self.group.solutions else filter(None, [self.shown])
        return [self.work.current(name) for name in names]

    def is_done(self) -> bool:
        return all(map(self.work.is_done, self.idea.practice))

    # Drawing

    def content(self) -> object:
        sections = sections_of(self.idea)
        if self.group.solutions:
            return self._example(len(self.idea.example.lines)), [
                [h("p.wp-kicker.wp-more", title), map(self.exercise, names)]
                for title, names in self.idea.parts.items()
            ]
        section = self._section_of(self.shown)
        labels = {each: _(SECTIONS[each]) for each in (EXAMPLE, *sections)}
        tabs = h("div.wp-idea-tabs", c.tabs(self.idea.title, "section", labels, section))
        if section == EXAMPLE:
            return tabs, self._example(self.lines_open), self._example_buttons()
        return (
            tabs,
            self._path(sections[section]),
            self.exercise(self.shown),
            self._ways_on(sections[section]),
            answers.notation_note(self.visit.lesson.task(self.shown)),
        )

    def _example(self, count: int) -> Markup:
        example = self.idea.example
        return join(
            h("p.wp-guess-question", unbroken(example.question)),
            _picture(self.visit.lesson, self.idea_name, self.lang) if count else None,
            h(
                "ol.wp-worked-lines",
                [_line(line, self.lang) for line in example.lines[:count]],
                aria_live="polite",
            ),
        )

    def _example_buttons(self) -> Markup:
        count = len(self.idea.example.lines)
        if self.lines_open >= count:
            return c.row(c.button(_("Now you try"), "section", "practice", kind="primary", data_focus=True))
        label = _("Show step {number} of {last}", number=self.lines_open + 1, last=count)
        return c.row(c.button(label, "line", self.lines_open + 1, kind="primary", data_key="line"))

    def _path(self, names: Sequence[str]) -> Markup | None:
        """The section's exercises by their numbers, as a teacher sets them."""
        numbers = self.visit.lesson.numbers
        stops = {
            name: (
                h("span.wp-hidden", _("Exercise {n}", n=numbers[name])),
                h("span", f"{_('No.')}\u00a0{numbers[name]}", aria_hidden=True),
                h("span.wp-done", " ✓", role="img", aria_label=_("solved"))
                if self.work.is_done(name)
                else None,
            )
            for name in names
        }
        return c.choice(_("Exercises"), "turn_to", stops, self.shown, bare=True) if names[1:] else None

    def facts(self, name: str) -> list[str]:
        level = level_text(self.visit.lesson.task(name))
        return [_("An easier one"), level] if name == self.idea.way_in else [level]

    def _ways_on(self, names: Sequence[str]) -> Markup | None:
        name, way_in = self.shown, self.idea.way_in
        if self._is_finished(name):
            left = [each for each in names if each != way_in and not self._is_finished(each)]
            later = [each for each in left if names.index(each) > names.index(name)]
            if not left:
                return c.note(h("p", _("You have finished all exercises of this part.")), kind="good")
            return c.row(c.button(_("Next exercise"), "turn_to", (later or left)[0], kind="primary"))
        if name == way_in or self._is_finished(way_in):
            return None
        is_stuck = len(self.work.attempts.get(self.work.current(name), ())) >= _STUCK_AFTER
        if is_stuck or name == self.idea.practice[0]:
            return c.row(
                c.button(_("An easier one first"), "turn_to", way_in, kind="plain" if is_stuck else "quiet")
            )
        return None

    # Acting

    def typing(self, fields: Mapping[str, str]) -> TypeAnswers:
        """Input that waited over a reload may come from another exercise. The panel turns to that."""
        sent = {field.partition(".")[0] for field in fields}
        for name in self.names:
            if self.field_name(self.work.current(name)) in sent:
                self._choose(name)
        return super().typing(fields)

    def taken_up(self, key: str) -> str:
        task = super().taken_up(key)
        if exercise_of(task) in self.names:
            self._choose(exercise_of(task))
        return task

    def do_line(self, event: Event) -> None:
        self._choose("")
        self.visit.places[f"{self.idea_name} lines"] = str(max(self.lines_open, int(event.value)))

    def do_section(self, event: Event) -> None:
        names = [name for name in sections_of(self.idea).get(event.value, ()) if name != self.idea.way_in]
        self._turn_to(self._next_of(names) if names else "", event)

    def do_turn_to(self, event: Event) -> None:
        self._turn_to(one_of(self.names, event.value), event)

    def _turn_to(self, name: str, event: Event) -> None:
        self.typed(event.fields)
        self._choose(name)
        self.focused = name


@lru_cache(maxsize=128)
def _picture(lesson: LessonFolder, idea: str, _lang: str) -> Markup | None:
    picture = lesson.ideas()[idea].example.picture
    return drawn(picture) if picture else None


@lru_cache(maxsize=512)
def _line(line: WorkedLine, _lang: str) -> Markup:
    result = line.working and h("div.wp-formula.wp-working", Markup(line.result.working_html), " ", line.unit)
    return h("li", h("p", unbroken(line.text)), result or None)
