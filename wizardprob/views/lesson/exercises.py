"""A lesson's exercises, checked on the spot."""

from collections.abc import Sequence

from markupsafe import Markup

from wizardprob.classroom.lessons.folder import stretch_name
from wizardprob.classroom.marking.base import LEVELS
from wizardprob.state.lesson.commands import Another
from wizardprob.support.language import _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h
from wizardprob.views.kit.panel import Event
from wizardprob.views.lesson import answers
from wizardprob.views.lesson.levels import level_name, level_text
from wizardprob.views.lesson.part import PartGroup
from wizardprob.views.lesson.tasks import Tasks


class Exercises(Tasks):
    """Some of a lesson's exercises. With `folds`, the optional ones are folded away by level."""

    follows_guesses = False

    def __init__(self, group: PartGroup, names: Sequence[str], *, folds: bool = False) -> None:
        self.names, self.folds = names, folds
        super().__init__(group)

    def reset(self) -> None:
        super().reset()
        self._cards: dict[str, tuple[object, Markup]] = {}

    def shown_tasks(self) -> list[str]:
        return [self.work.current(name) for name in self.names]

    def is_done(self) -> bool:
        """Those that are folded away do not count."""
        lesson = self.visit.lesson
        asked = [name for name in self.names if not (self.folds and lesson.stretch_of(name) == "optional")]
        return all(map(self.work.is_done, asked or self.names))

    def content(self) -> object:
        lesson = self.visit.lesson
        optional = [name for name in self.names if self.folds and lesson.stretch_of(name) == "optional"]
        in_sight = [name for name in self.names if name not in optional]
        in_sight.sort(key=lambda name: lesson.stretch_of(name) == "second-period")
        return (
            c.fine_print(answers.notation_help(map(lesson.task, self.names))),
            [self.exercise(name) for name in in_sight],
            h("p.wp-kicker.wp-more", _("More practice (optional)")) if optional else None,
            [self._fold(level, optional) for level in LEVELS],
        )

    def _fold(self, level: int, optional: Sequence[str]) -> Markup | None:
        names = [name for name in optional if self.visit.lesson.task(name).level == level]
        if not names:
            return None
        solved = _("{solved} of {all} solved", solved=sum(map(self.work.is_done, names)), all=len(names))
        cards = [self.exercise(name) for name in names]
        return c.details(
            f"{level_name(level)} · {solved}", cards, key=f"level{level}", open=self.group.solutions
        )

    def exercise(self, name: str) -> Markup:
        """An exercise's card, drawn again only when something that it shows has changed."""
        work, task = self.work, self.work.current(name)
        shown = (
            [(each, *work.attempts.get(each, ())) for each in work.tasks_of(name)],
            (work.field_text(task), work.hints.get(task), task in work.looked_up, self.refusals.get(task)),
            (self.tapped.get(task), self.focused in ("", name), self.visit.solutions, self.lang),
        )
        if name not in self._cards or self._cards[name][0] != shown:
            self._cards[name] = shown, self.drawn(name)
        return self._cards[name][1]

    def drawn(self, name: str) -> Markup:
        """An exercise's card."""
        lesson, task = self.visit.lesson, self.work.current(name)
        facts = self.facts(name)
        if task != name:
            tried = [each for each in self.work.tasks_of(name) if each in self.work.attempts]
            solved = sum(map(self.work.is_solved, tried))
            facts += [_("Other numbers"), _("{solved} of {all} solved", solved=solved, all=len(tried))]
        may_go_on = (task in self.work.attempts or self.group.solutions) and lesson.has_variants(name)
        another = c.button(_("Another like this"), "another", self.key(task), once=True)
        return self.card(task, lesson.numbers[name], " · ".join(facts), another if may_go_on else None)

    def facts(self, name: str) -> list[str]:
        """What stands above an exercise."""
        lesson = self.visit.lesson
        level, stretch = level_text(lesson.task(self.work.current(name))), lesson.stretch_of(name)
        return [level] if stretch == "main" else [level, stretch_name(stretch)]

    def do_another(self, event: Event) -> None:
        self.visit.apply(self.typing(event.fields))
        self.give(Another(self.pupil(event.fields), self.taken_up(event.value)))
