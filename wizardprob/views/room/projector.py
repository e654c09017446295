"""What the class may see together: the way in, the guesses, the throws and the board."""

from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from wizardprob.faces import Face, parse_face
from wizardprob.state.room.class_game import DEAL
from wizardprob.state.room.lesson import work_documents
from wizardprob.state.room.settings import settings_of
from wizardprob.state.room.throws import pooled_throws, thrown_on_screen
from wizardprob.support.language import _, ngettext
from wizardprob.support.records import read, write
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import Event
from wizardprob.views.room.class_game import board_piece
from wizardprob.views.room.guesses import guesses_piece
from wizardprob.views.room.invitation import qr_picture, spaced, way_in, who_has_joined
from wizardprob.views.room.panel import RoomPanel
from wizardprob.views.teacher.classdata_results import figures, overview

_PROJECTED = "projected"


@dataclass(frozen=True)
class Projected:
    """The room keeps this, so the teacher can work the projector from another device."""

    tab: str = "code"
    guess: str = ""
    answered: str = ""  # the lesson and the guess whose answer is shown
    tests: bool = False
    face: str = Face.RED
    by_skill: str = ""  # the game whose board is ranked by skill
    with_names: bool = True


class Projector(RoomPanel):
    """No name stands beside any work here, except on the game's board."""

    def take_news(self) -> None:
        self.shown = read(Projected, self.room.documents.get(_PROJECTED, {}))
        self.lesson = self.visitor.lessons.get(settings_of(self.room).lesson)
        self.game = self.room.documents.get(DEAL, {}).get("seed", "")[:6]

    def render(self) -> Markup:
        contents = {
            "code": (_("Join"), self._code),
            "guesses": (_("Guesses"), self._guesses),
            "throws": (_("Throws"), self._throws),
            "board": (_("The board"), self._board),
        }
        tab = self.shown.tab if self.shown.tab in contents else "code"
        tabs = c.tabs(
            _("What is projected"), "tab", {key: name for key, (name, _draw) in contents.items()}, tab
        )
        code = tab != "code" and h("span.wp-small", _("Room code:"), " ", h("b", spaced(self.room.code)))
        return join(
            h("div.wp-spread", tabs, code),
            h("div.wp-projector.wp-stack", contents[tab][1](), data_key=tab, data_awake=True),
        )

    def _code(self) -> Markup:
        locked = settings_of(self.room).is_locked and c.note(_("The room is locked."), kind="warn")
        return c.columns(
            qr_picture(self.visitor), c.stack(way_in(self.visitor), who_has_joined(self.room), locked)
        )

    def _guesses(self) -> Markup:
        guesses = self.lesson.guesses() if self.lesson else {}
        if not (self.lesson and guesses):
            return h("p.wp-box", _("The guesses appear here once the class works on a lesson."))
        name = self.shown.guess if self.shown.guess in guesses else next(iter(guesses))
        made = (
            document["work"]["guesses"]
            for _member, document in work_documents(self.room, self.lesson)
            if document
        )
        values = [each[name] for each in made if name in each]
        key = f"{self.lesson.name}/{name}"
        is_answered = self.shown.answered == key
        if is_answered:
            answer = c.button(_("Hide the answer"), "answer", "")
        else:
            answer = c.button(_("Show the exact answer"), "answer", key, kind="primary")
        numbers = {each: _("Question {n}", n=n) for n, each in enumerate(guesses, 1)}
        choice = len(guesses) > 1 and c.choice(_("Guesses"), "guess", numbers, name, bare=True)
        return join(
            guesses_piece(guesses[name], values, with_answer=is_answered), h("div.wp-spread", answer, choice)
        )

    def _throws(self) -> Markup:
        data, tests = pooled_throws(self.room), self.shown.tests
        if not data.sources:
            return h("p.wp-box", _("The chart appears here with the first throw that a pupil enters."))
        switch = c.checkbox(_("Show intervals and tests (lesson 8)"), "tests", tests, do="tests")
        count = thrown_on_screen(self.room)
        mixed = ngettext(
            "{n} of these throws was made on a screen.", "{n} of these throws were made on a screen.", count
        )
        return join(
            overview(data, tests),
            c.fine_print(mixed) if count else None,
            switch,
            figures(data, tests, Face(self.shown.face)),
        )

    def _board(self) -> Markup:
        if not self.game:
            return h("p.wp-box", _("The board appears here once the whole class is at one table."))
        by_skill, with_names = self.shown.by_skill == self.game, self.shown.with_names
        orders = {"": _("By score"), self.game: _("By skill")}
        order = c.choice(_("Rank"), "order", orders, self.game if by_skill else "", bare=True)
        names = c.checkbox(_("With names"), "names", with_names, do="names")
        return join(
            h("div.wp-spread", order, names), board_piece(self.room, by_skill=by_skill, with_names=with_names)
        )

    def _show(self, **changes: Any) -> None:
        self.room.write({_PROJECTED: write(replace(self.shown, **changes))})

    def do_tab(self, event: Event) -> None:
        self._show(tab=event.value)

    def do_guess(self, event: Event) -> None:
        self._show(guess=event.value)

    def do_answer(self, event: Event) -> None:
        self._show(answered=event.value)

    def do_tests(self, event: Event) -> None:
        self._show(tests=bool(event.value))

    def do_face(self, event: Event) -> None:
        self._show(face=parse_face(event.value))

    def do_order(self, event: Event) -> None:
        self._show(by_skill=event.value)

    def do_names(self, event: Event) -> None:
        self._show(with_names=bool(event.value))
