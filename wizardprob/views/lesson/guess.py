"""Guess first: the panel that takes a guess, and the one that keeps the answer until then."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING

from markupsafe import Markup

from wizardprob.classroom.lessons.parts import Guess
from wizardprob.state.lesson.commands import Choose, MakeGuesses, OpenAnswers, TakeBack
from wizardprob.state.lesson.work import guess_text
from wizardprob.support.figures import in_full
from wizardprob.support.language import InputError, _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import MESSAGES, Event
from wizardprob.views.lesson.part import Part, PartGroup
from wizardprob.views.lesson.pictures import drawn_once
from wizardprob.views.prose import to_html

if TYPE_CHECKING:
    from wizardprob.exact.formulas import Working

_NEAR = Fraction(5, 100)
_LONGEST_FRACTION = 10**12


@lru_cache(maxsize=64)
def _worked(make: "Callable[[], Working]", _lang: str) -> "Working":
    return make()


class Guesses(Part):
    """One or more questions, answered together. A guess can be changed until its answer has been seen."""

    follows_typing = True

    def __init__(self, group: PartGroup, names: Sequence[str], after: str | None = None) -> None:
        self.names = names
        super().__init__(group, after)

    def kicker(self) -> str:
        return _("What do you think?")

    @property
    def missing(self) -> list[str]:
        """The guesses that are not made yet."""
        return [name for name in self.names if name not in self.work.guesses]

    def is_done(self) -> bool:
        return not self.missing

    def gives(self) -> list[str]:
        return [f"guess:{name}" for name in self.names]

    def content(self) -> object:
        guesses = self.visit.lesson.guesses()
        shown = [
            self._asked(name, guesses[name]) if name in self.missing else self._made(name, guesses[name])
            for name in self.names
        ]
        if self.missing:
            return shown, MESSAGES, c.row(c.button(_("That is my guess"), "guess", kind="primary", once=True))
        change = c.button(_("Change my guess"), "change", kind="quiet", once=True, data_focus=True)
        return shown, None if self.work.opened.issuperset(self.names) else c.row(change)

    def _asked(self, name: str, guess: Guess) -> Markup:
        chosen = self.work.chosen
        if guess.options:
            options = {f"{name} {index}": option for index, option in enumerate(guess.options)}
            control = c.choice(guess.question, "choose", options, f"{name} {chosen.get(name)}", bare=True)
        else:
            label = _("Slide to your estimate")
            control = c.slider(label, name, chosen.get(name, 50), unit="%", min=0, max=100, step=1)
        return join(h("p.wp-guess-question", guess.question), control)

    def _made(self, name: str, guess: Guess) -> Markup:
        mine = _("Your guess: {guess}", guess=guess_text(guess, self.work.guesses[name]))
        return h("p", guess.question, h("strong.wp-mine", mine))

    def _sliders(self, fields: Mapping[str, str]) -> dict[str, int]:
        return {name: int(value) for name, value in fields.items() if name in self.missing}

    def typed(self, fields: Mapping[str, str]) -> None:
        if self.accepts(fields):
            self.give(Choose(self.pupil(fields), self._sliders(fields)), is_typing=True)

    def do_choose(self, event: Event) -> None:
        name, index = event.value.split()
        values = self._sliders(event.fields) | {name: int(index)}
        self.give(Choose(self.pupil(event.fields), values), is_typing=True)

    def do_guess(self, event: Event) -> None:
        pupil = self.pupil(event.fields)
        self.give(Choose(pupil, self._sliders(event.fields)), is_typing=True)
        if any(name not in self.work.chosen for name in self.missing):
            raise InputError(_("Choose an answer to each question first. A wrong guess costs nothing."))
        self.give(MakeGuesses(pupil, {name: self.work.chosen[name] for name in self.missing}))

    def do_change(self, event: Event) -> None:
        self.give(TakeBack(self.pupil(event.fields), self.names))


class Reveal(Part):
    """The exact answer to some guesses, with its picture and its derivation."""

    needs_answer = False

    def __init__(self, group: PartGroup, names: Sequence[str]) -> None:
        self.names = names
        super().__init__(group, names[0])

    def kicker(self) -> str:
        return _("The exact answer")

    def is_done(self) -> bool:
        return self.names[0] in self.work.opened

    def gives(self) -> list[str]:
        return [f"answer:{name}" for name in self.names]

    def content(self) -> object:
        if self.names[0] not in self.work.opened and not self.group.solutions:
            return c.row(c.button(_("Show the exact answer"), "reveal", kind="primary"))
        working = self.visit.lesson.workings().get(self.names[0])
        verdicts = [self._verdict(name) for name in self.names]
        return (
            verdicts,
            self._explanation,
            self.working(partial(_worked, working, self.lang)) if working else None,
        )

    @cached_property
    def _explanation(self) -> Markup:
        """The picture and the prose. In the teacher's copy the prose follows the panel instead."""
        lesson, name = self.visit.lesson, self.names[0]
        picture = lesson.pictures().get(name)
        prose = "" if self.group.solutions else "\n\n".join(map(lesson.answer_prose, self.names)).strip()
        return join(
            drawn_once(picture, self.lang) if picture else None,
            h("div.wp-prose.wp-stack", Markup(to_html(prose))) if prose else None,
        )

    def _verdict(self, name: str) -> Markup:
        guess, mine = self.visit.lesson.guesses()[name], self.work.guesses.get(name)
        is_short = guess.chance is not None and guess.chance.denominator < _LONGEST_FRACTION
        answer = in_full(guess.chance) if guess.chance and is_short else guess.answer_text
        lines = [h("p", guess.question), h("p", h("strong", answer))]
        if mine is None:
            return c.note(lines)
        if guess.chance is None:
            is_good, praise = mine in guess.right, _("You were right.")
        else:
            is_good, praise = abs(Fraction(mine, 100) - guess.chance) <= _NEAR, _("Well estimated.")
        said = _("Your guess: {guess}", guess=guess_text(guess, mine))
        return c.note(
            lines, h("p", f"{said}. {praise}" if is_good else said), kind="good" if is_good else "info"
        )

    def do_reveal(self, event: Event) -> None:
        self.give(OpenAnswers(self.pupil(event.fields), self.names))
