"""The end of a lesson's ideas: the summary to print, and the self-check with an exercise to prove each."""

from collections.abc import Mapping

from markupsafe import Markup

from wizardprob.classroom.lessons.tasks import exercise_of
from wizardprob.state.lesson.abilities import PROOFS, Ability, ability, last_tries, proving_exercise
from wizardprob.state.lesson.commands import Another
from wizardprob.support.language import _, one_of
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h
from wizardprob.views.kit.panel import MESSAGES, Event
from wizardprob.views.lesson import answers
from wizardprob.views.lesson.exercises import Exercises
from wizardprob.views.lesson.levels import level_text
from wizardprob.views.lesson.part import Part, PartGroup

_PLACE = "self-check"
_SIGNS = {Ability.CAN: "✓", Ability.NEARLY: "◐", Ability.NOT_YET: "✗", Ability.UNTRIED: "○"}


def ability_row(can: str, standing: Ability, *more: object) -> Markup:
    """'I can …', and what the answers say of it."""
    badge = h("span", _SIGNS[standing], " ", aria_hidden=True), _(standing.value)
    return h("li", h("p", can), c.row(h("b.wp-ability", badge, data_ability=standing.name.lower()), more))


def ability_rule() -> Markup:
    """When a pupil can do something."""
    rule = _(
        "'Can do' means: at least {n} exercises were right at the first attempt, and fewer went wrong. "
        "Other numbers give you a new first attempt.",
        n=PROOFS,
    )
    return c.fine_print(rule)


class SummaryPrinter(Part):
    """The button below the summary."""

    follows_guesses = False

    def content(self) -> object:
        return c.row(c.button(_("Summary to print"), "print")), MESSAGES

    def do_print(self, _event: Event) -> None:
        from wizardprob.views.print.summary import summary_sheet

        name, page = summary_sheet(self.visit.lesson)
        self.download(name, page, "text/html")
        self.say(_("{name} is in your downloads.", name=name), "good")


class SelfCheck(Exercises):
    """Each idea's 'I can …'. An exercise that proves it opens below it, and is the one that the idea has."""

    def __init__(self, group: PartGroup) -> None:
        super().__init__(group, ())

    def reset(self) -> None:
        super().reset()
        self._drawn_for: Mapping[str, object] = {}

    def render(self) -> Markup:
        """`names` has the exercise that is open, if there is one."""
        self.names = [
            name for name in [self.visit.places.get(_PLACE, "")] if name in self.visit.lesson.makers
        ]
        return super().render()

    def shows_input_of(self, other: Part) -> bool:
        """Most taps on the page change nothing here, and then it is not drawn again."""
        return last_tries(self.work) != self._drawn_for or not set(self.names).isdisjoint(other.names)

    def is_done(self) -> bool:
        lesson, tries = self.visit.lesson, last_tries(self.work)
        return all(ability(lesson, idea, tries) is Ability.CAN for idea in lesson.ideas().values())

    def content(self) -> object:
        lesson, tries = self.visit.lesson, last_tries(self.work)
        self._drawn_for = tries
        rows = []
        for name, idea in lesson.ideas().items():
            standing = ability(lesson, idea, tries)
            shown = [each for each in self.names if each in idea.exercises]
            label = _("Another exercise") if standing is Ability.CAN or shown else _("Test yourself")
            is_waiting = any(self.work.current(each) not in self.work.attempts for each in shown)
            prove = c.button(label, "prove", name, once=True, aria_label=f"{label}: {idea.title}")
            rows += [ability_row(idea.can, standing, None if is_waiting else prove), map(self._proof, shown)]
        return h("ul.wp-abilities", rows), ability_rule()

    def _proof(self, name: str) -> Markup:
        notation = answers.notation_note(self.visit.lesson.task(name))
        return h("li.wp-proof.wp-stack", self.exercise(name), notation, data_key=name, data_reveal=True)

    def facts(self, name: str) -> list[str]:
        return [level_text(self.visit.lesson.task(name))]

    def do_check(self, event: Event) -> None:
        """The check may have waited over a reload, which in a room has closed its exercise."""
        self._open(exercise_of(self.task_at(event.value)))
        super().do_check(event)

    def do_prove(self, event: Event) -> None:
        lesson = self.visit.lesson
        idea = lesson.ideas()[one_of(lesson.ideas(), event.value)]
        self.typed(event.fields)
        name = proving_exercise(lesson, idea, last_tries(self.work))
        task = self.work.current(name)
        if task in self.work.attempts and lesson.has_variants(name):
            self.give(Another(self.pupil(event.fields), task))
        self._open(name)

    def _open(self, name: str) -> None:
        self.visit.places[_PLACE] = self.focused = name
        self.names = [name]
