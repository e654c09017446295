"""What the panels of one lesson share: the pupil's work, asking whose it is, and waiting for a guess."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from markupsafe import Markup

from wizardprob.state.lesson.answers_file import read_answers
from wizardprob.state.lesson.commands import LessonCommand
from wizardprob.state.lesson.visit import SAME_PUPIL_MINUTES, Visit
from wizardprob.state.lesson.work import Work
from wizardprob.support.language import _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h
from wizardprob.views.kit.panel import Event, Panel
from wizardprob.views.kit.saved import entry_named
from wizardprob.views.kit.scripts import static
from wizardprob.views.lesson.whose import WorkList
from wizardprob.views.words import words_for_browser

if TYPE_CHECKING:
    from wizardprob.exact.formulas import Working


class PartGroup:
    """The panels of one lesson's page, and the visit that they show."""

    def __init__(self, visit: Visit, lang: str, solutions: bool) -> None:
        self.visit, self.lang, self.solutions = visit, lang, solutions
        self.work_list = WorkList(self.visit)
        self.parts: WeakSet[Part] = WeakSet()
        self._pupil_shown = self.visit.work.pupil

    def redraw(self, but: "Part") -> None:
        """Draw the other panels again. If another pupil has come, nothing of the last one's stays in any."""
        if self._pupil_shown not in ("", self.visit.work.pupil):
            for part in self.parts:
                part.reset()
        self._pupil_shown = self.visit.work.pupil
        for part in list(self.parts):
            if part is not but:
                part.refresh()

    def show_command(self, given_in: "Part", *, is_typing: bool) -> None:
        """Draw again those of the other panels that a command can have changed."""
        for part in list(self.parts):
            if part is not given_in and (
                part.shows_input_of(given_in) or (part.follows_guesses and not is_typing)
            ):
                part.refresh()

    def show_other_version(self, but: "Part", *, keeps_typing: bool = False) -> None:
        """The work was replaced, perhaps by the same pupil's. No field may carry its old text into it."""
        for part in self.parts:
            part.begin_era()
            if not keeps_typing:
                part.clear_fields()
        self.redraw(but)


class Part(Panel):
    """A panel of a lesson. With `after`, it stays shut until that guess is made, or its answer was seen.

    Any part may be the first that a browser shows, so each can open the visit and ask whose work it is.
    """

    css = static("lesson.css") + static("answers.css") + static("drawings.css") + static("words.css")
    switchable = False
    turning_actions: Sequence[str] = ("next_pupil", "resume", "load", "delete_entry")
    needs_answer = True  # whether `after` waits for the exact answer, or only for the guess
    follows_guesses = True  # whether it is drawn again for every command in another part, typing aside
    is_summary = False  # whether it is drawn again for what is typed in another part
    names: Sequence[str] = ()  # of the guesses or exercises that it shows, where its class can show any

    def __init__(self, group: PartGroup, after: str | None = None) -> None:
        self.group, self.visit, self.after = group, group.visit, after
        self._bookmark: Mapping[str, Any] | None = None
        if not group.solutions:
            self.name = self.visit.kind
        if self.visit.keeps:
            self.kinds, self.pause_minutes = (self.visit.kind,), SAME_PUPIL_MINUTES
        self.draws_on_greeting = not self.visit.is_opened or self.visit.keeps
        self.place = len(group.parts)
        self.reset()
        super().__init__(group.lang, store=self.visit.store)
        group.parts.add(self)

    # What a subclass provides

    def reset(self) -> None:
        """Set the state that is this panel's own, as a new pupil finds it."""
        self.shows_working = False

    def kicker(self) -> str:
        """The small heading that says what kind of panel this is."""
        return ""

    def content(self) -> object:
        """What the panel shows once it is open."""
        raise NotImplementedError

    def is_done(self) -> bool | None:
        """Whether the pupil has done what the panel asks for. None if it asks for nothing."""
        return None

    def gives(self) -> list[str]:
        """What other panels may wait for: 'guess:NAME' or 'answer:NAME'."""
        return []

    def question(self) -> Markup:
        """What stands in place of the content until the pupil has said whose work this is."""
        return c.details(_("Say first whose work this is."), self.group.work_list.question(), key="whose")

    # What a subclass uses

    @property
    def work(self) -> Work:
        """The work that is open."""
        return self.visit.work

    def pupil(self, fields: Mapping[str, str]) -> str:
        """Whose work the panel showed when these fields were sent."""
        return fields.get("pupil") or self.work.pupil

    def give(self, command: LessonCommand, *, is_typing: bool = False) -> None:
        """Carry out a command, and show what it changed in the other panels."""
        self.visit.apply(command)
        self.group.show_command(self, is_typing=is_typing)

    def accepts(self, fields: Mapping[str, str]) -> bool:
        """Whether text that was typed into these fields belongs to the work that is open."""
        return not self.visit.is_asking and self.pupil(fields) == self.work.pupil

    def working(self, make: "Callable[[], Working]") -> list[Markup | None]:
        """A button for the working, which is made, and sympy loaded, only when it is asked for."""
        label = _("Hide the working") if self.shows_working else _("Show the working")
        button = c.button(label, "working", aria_expanded=self.shows_working)
        return [c.row(button), Markup(make().html) if self.shows_working else None]

    def do_working(self, _event: Event) -> None:
        self.shows_working = not self.shows_working

    # Drawing

    def browser_words(self) -> Mapping[str, object]:
        return words_for_browser(self.lang, with_terms=not self.visit.lesson.is_test)

    def shows_input_of(self, other: "Part") -> bool:
        """A summary does. So does a panel with the same fields, as in a second cell or tab of a notebook."""
        has_same_tasks = not self.names or not set(self.names).isdisjoint(other.names)
        return self.is_summary or (type(self) is type(other) and has_same_tasks)

    @property
    def is_shut(self) -> bool:
        """Whether showing the panel would give an answer away."""
        done = self.work.opened if self.needs_answer else self.work.guesses
        return self.after is not None and self.after not in done and not self.group.solutions

    def render(self) -> Markup:
        kicker = h("p.wp-kicker", self.kicker()) if self.kicker() else None
        if self.visit.is_asking:
            return h("div.wp-lesson", kicker, self.question())
        gives = " ".join(self.gives()) or None
        if self.is_shut:
            return h("div.wp-lesson", kicker, self._why_shut(), data_state="open", data_gives=gives)
        pupil = h("input", type="hidden", name="pupil", value=self.work.pupil, data_private=True)
        state = {True: "done", False: "open", None: None}[self.is_done()]
        return h("div.wp-lesson.wp-stack", kicker, self.content(), pupil, data_state=state, data_gives=gives)

    def _why_shut(self) -> list[Markup]:
        """The reason, and a button that web/pacing.js follows to the panel that comes first."""
        label, target = _("Go to the guess"), f"guess:{self.after}"
        if self.after in self.work.guesses:
            why = _("This opens when you have looked at the exact answer.")
            label, target = _("Go to the exact answer"), f"answer:{self.after}"
        elif self.needs_answer:
            why = _("This opens when you have guessed and looked at the exact answer.")
        else:
            why = _("This opens when you have made your guess.")
        way = h("button.wp-button.wp-plain.wp-go-to", label, type="button", data_go_to=target)
        return [h("p.wp-locked", why), way]

    # Whose work it is

    def snapshot(self) -> object:
        return self.visit.bookmark() if self.visit.is_opened else None

    def restore(self, data: Any) -> None:
        self._bookmark = data if self.is_same_tab else None

    def basis(self) -> object:
        """All parts keep one screen, so this is the same for all. Who has done nothing yet may be anybody."""
        return "asking" if self.visit.is_asking else self.visit.entry and self.visit.entry.revision

    def overtaken(self, data: Any) -> None:
        self.visit.catch_up()
        self.group.show_other_version(self, keeps_typing=True)

    def opened(self) -> None:
        if not self.visit.is_opened:
            self.visit.open(self._bookmark)
            self.group.redraw(self)

    def draft_scope(self) -> str:
        return self.work.pupil

    def paused(self) -> None:
        if not self.visit.is_asking and self.visit.entries():
            self.visit.pause()
            self.group.redraw(self)

    def cleared(self) -> None:
        self.visit.next_pupil()
        self.group.redraw(self)

    def do_next_pupil(self, _event: Event) -> None:
        if self.work and not self.visit.is_asking:
            self.say(_("The work is put aside. Its owner finds it under 'Work on this device'."), "good")
        self.visit.next_pupil()
        self.group.redraw(self)

    def do_resume(self, event: Event) -> None:
        entry, pupil = entry_named(self.store, event.value), self.work.pupil
        was_current = self.visit.is_current(entry)
        self.visit.carry_on(entry)
        self.group.show_other_version(self, keeps_typing=was_current or self.work.pupil != pupil)

    def do_load(self, event: Event) -> None:
        for file in event.files[:1]:
            arrival = self.visit.load(read_answers(self.visit.lesson, file.content).work)
            self.say(arrival.message, "good")
            self.group.show_other_version(self)

    def do_delete_entry(self, event: Event) -> None:
        self.visit.delete(entry_named(self.store, event.value))
        self.group.redraw(self)

    def do_undelete_entry(self, event: Event) -> None:
        super().do_undelete_entry(event)
        self.group.redraw(self)
