"""A lesson's panels as its notebook asks for them."""

from functools import cache
from pathlib import Path

from wizardprob.authoring.editing import follow_edits
from wizardprob.classroom.course import find_lesson
from wizardprob.exact.strategies import OwnPolicy
from wizardprob.hosts.jupyter.widget import PanelWidget
from wizardprob.support.language import InputError, current_language, set_language
from wizardprob.views.lesson.panels import LessonPanels

__all__ = ["Lesson"]

# One for each lesson in this kernel, so that running a cell again does not cut a panel off from the others.
shared_panels = cache(LessonPanels)


class Lesson:
    """One pupil's way through a lesson. Each method gives a panel; all of them share the pupil's work.

    `number` may also be the folder of a lesson of one's own. `lang` becomes the notebook's language.
    With `solutions`, every answer is open and nothing is stored. `after` names the guess that a panel
    has to wait for.
    """

    def __init__(self, number: int | str | Path, lang: str | None = None, *, solutions: bool = False) -> None:
        set_language(lang or current_language())
        source = Path(number) if isinstance(number, str) else number
        if not (own := find_lesson(source)).number and (errors := follow_edits(own.path)):
            raise InputError("\n".join(map(str, errors)))
        lesson = find_lesson(source)
        self._panels = shared_panels(lesson, current_language(), solutions=solutions)

    def start(self) -> PanelWidget:
        """The first panel, which says whose work is open and what else the device holds."""
        return PanelWidget(self._panels.start())

    def guess(self, name: str, *more: str, after: str | None = None) -> PanelWidget:
        """Ask for guesses."""
        return PanelWidget(self._panels.guess(name, *more, after=after))

    def experiment(self, name: str, *, after: str | None = None) -> PanelWidget:
        """A simulation, which opens as soon as the guess is made."""
        return PanelWidget(self._panels.experiment(name, after=after))

    def picture(self, name: str) -> PanelWidget:
        """A tree, a table or some dice."""
        return PanelWidget(self._panels.picture(name))

    def answer(self, name: str, *more: str) -> PanelWidget:
        """The exact answer to guesses, and the prose that derives it."""
        return PanelWidget(self._panels.answer(name, *more))

    def explore(self, name: str, *, after: str | None = None) -> PanelWidget:
        """A derivation to build, or exact figures to play with, which open once the answer has been seen."""
        return PanelWidget(self._panels.explore(name, after=after))

    def compare(self, policy: OwnPolicy, *, after: str | None = None) -> PanelWidget:
        """A policy of one's own for red 3 with the wizards, beside keeping the matches."""
        return PanelWidget(self._panels.compare(policy, after=after))

    def exercises(self, *names: str) -> PanelWidget:
        """The exercises that are named, or else all that the lesson's text does not place elsewhere."""
        return PanelWidget(self._panels.exercises(*names))

    def idea(self, name: str) -> PanelWidget:
        """An idea's worked example and its exercises."""
        return PanelWidget(self._panels.idea(name))

    def summary(self) -> PanelWidget:
        """The button that prints the ideas' rules and examples."""
        return PanelWidget(self._panels.summary())

    def self_check(self) -> PanelWidget:
        """What the pupil can do by now, with an exercise to prove each idea."""
        return PanelWidget(self._panels.self_check())

    def finish(self) -> PanelWidget:
        """The last panel, from which the answers are downloaded."""
        return PanelWidget(self._panels.finish())
