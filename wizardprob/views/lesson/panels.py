"""The panels of one lesson's page, which share one pupil's work."""

from collections.abc import Callable, Collection, Mapping
from inspect import signature
from typing import TypeVar

from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.text import PanelCall, text_path
from wizardprob.exact.strategies import OwnPolicy
from wizardprob.state.lesson.visit import Visit
from wizardprob.state.store import Store
from wizardprob.support.language import InputError, _, language, quoted
from wizardprob.views.kit.panel import Panel
from wizardprob.views.lesson.bell import Bell
from wizardprob.views.lesson.derivation import DerivationPanel
from wizardprob.views.lesson.exercises import Exercises
from wizardprob.views.lesson.experiments import Simulation
from wizardprob.views.lesson.explorers import Binomial, Events, Payoffs
from wizardprob.views.lesson.guess import Guesses, Reveal
from wizardprob.views.lesson.idea import IdeaPanel
from wizardprob.views.lesson.intervals import ManyIntervals
from wizardprob.views.lesson.part import Part, PartGroup
from wizardprob.views.lesson.pictures import PicturePanel
from wizardprob.views.lesson.policy import PolicyForm, PolicyInCode
from wizardprob.views.lesson.record import HandIn, WorkSummary
from wizardprob.views.lesson.self_check import SelfCheck, SummaryPrinter
from wizardprob.views.lesson.significance import Significance, TwoSided

Thing = TypeVar("Thing")

EXPLORERS: dict[str, type[Part]] = {
    "binomial": Binomial,
    "events": Events,
    "policy": PolicyForm,
    "payoffs": Payoffs,
    "significance": Significance,
    "two-sided": TwoSided,
    "intervals": ManyIntervals,
    "bell": Bell,
}
_PLACED_BY_TEXT = (
    *("start", "guess", "experiment", "picture", "answer", "explore", "exercises"),
    *("idea", "summary", "self_check", "finish"),
)


class LessonPanels:
    """Each method gives a plain panel. `after` names the guess that it has to wait for."""

    def __init__(
        self, lesson: LessonFolder, lang: str, *, solutions: bool = False, visit: Visit | None = None
    ) -> None:
        self.lesson = lesson
        self.group = PartGroup(visit or Visit(lesson, Store(), keeps=not solutions), lang, solutions)

    def placed_by(self, call: PanelCall) -> Panel:
        """The panel that a line of the lesson's text asks for. A mistake is told with its place."""
        try:
            make: Callable[..., Panel] = getattr(self, _known(call.kind, _PLACED_BY_TEXT))
            try:
                signature(make).bind(*call.names, **call.options)
            except TypeError:
                raise InputError(_("These words do not fit {given}.", given=quoted(call.kind))) from None
            return make(*call.names, **call.options)
        except InputError as error:
            with language(self.group.lang):
                raise InputError(f"{text_path(self.lesson.path)}:{call.line}: {error}") from None

    def start(self) -> Panel:
        """The first panel, which says whose work is open and what else the device holds."""
        return WorkSummary(self.group)

    def guess(self, name: str, *more: str, after: str | None = None) -> Panel:
        """Ask for guesses."""
        return Guesses(self.group, self._guesses(name, *more), self._after(after))

    def experiment(self, name: str, *, after: str | None = None) -> Panel:
        """A simulation, which opens as soon as the guess is made."""
        owner = owner_of(self.lesson, name, LessonFolder.experiments)
        return Simulation(self.group, owner, name, self._after(after))

    def picture(self, name: str) -> Panel:
        """A tree, a table or some dice."""
        return PicturePanel(self.group, owner_of(self.lesson, name, LessonFolder.pictures).pictures()[name])

    def answer(self, name: str, *more: str) -> Panel:
        """The exact answer to guesses, and the prose that derives it."""
        return Reveal(self.group, self._guesses(name, *more))

    def explore(self, name: str, *, after: str | None = None) -> Panel:
        """A derivation to build, or exact figures to play with, which open once the answer has been seen."""
        if is_derivation(self.lesson, name):
            with language(self.group.lang):
                return DerivationPanel(self.group, name, self._after(after))
        if name not in EXPLORERS and self.lesson.function(function := name.replace("-", "_")):
            raise InputError(_("Add {function} to DERIVATIONS in lesson.py.", function=function))
        _known(name, [*self.lesson.derivation_makers, *EXPLORERS])
        return EXPLORERS[name](self.group, self._after(after))

    def compare(self, policy: OwnPolicy, *, after: str | None = None) -> Panel:
        """A policy of one's own for red 3 with the wizards, beside keeping the matches."""
        return PolicyInCode(self.group, policy, self._after(after))

    def exercises(self, *names: str) -> Panel:
        """The exercises that are named, or else all that the lesson's text does not place elsewhere."""
        with language(self.group.lang):
            others = self.lesson.unplaced_exercises
        return Exercises(
            self.group, [_known(name, self.lesson.makers) for name in names] or others, folds=not names
        )

    def idea(self, name: str) -> Panel:
        """An idea's worked example and its exercises."""
        with language(self.group.lang):
            return IdeaPanel(self.group, _known(name, self.lesson.ideas()))

    def summary(self) -> Panel:
        """The button that prints the ideas' rules and examples."""
        return SummaryPrinter(self.group)

    def self_check(self) -> Panel:
        """What the pupil can do by now, with an exercise to prove each idea."""
        return SelfCheck(self.group)

    def finish(self) -> Panel:
        """The last panel, from which the answers are downloaded."""
        return HandIn(self.group)

    def _guesses(self, *names: str) -> list[str]:
        return [_known(name, self.lesson.guesses()) for name in names]

    def _after(self, name: str | None) -> str | None:
        return name and _known(name, self.lesson.guesses())


def is_derivation(lesson: LessonFolder, name: str) -> bool:
    """Whether `explore` means a derivation by this name. The lesson's own come before the explorers."""
    if name in EXPLORERS:
        return name in lesson.derivation_makers
    return lesson.maker_of_derivation(name) is not None


def owner_of(
    own: LessonFolder, name: str, things: Callable[[LessonFolder], Mapping[str, Thing]]
) -> LessonFolder:
    """This lesson if it has a thing of that name, or else the first lesson of the package that has."""
    names: dict[str, Thing] = {}
    for lesson in (own, *map(find_lesson, LESSONS)):
        names |= things(lesson)
        if name in names:
            break
    _known(name, names)
    return lesson


def _known(name: str, names: Collection[str]) -> str:
    if name not in names:
        raise InputError(
            _("{given} is not possible here. Use {names}.", given=quoted(name), names=", ".join(names))
        )
    return name
