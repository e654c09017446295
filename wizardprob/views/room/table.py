"""One phone at a table of several. It gets neither the seed nor the resume code until the game is over."""

from contextlib import suppress

from markupsafe import Markup

from wizardprob.game.round import Phase
from wizardprob.game.saving import to_json
from wizardprob.state.room.members import MEMBERS, members_of
from wizardprob.state.room.room import Followed
from wizardprob.state.room.settings import SETTINGS
from wizardprob.state.room.shared_table import SharedTable, end_game
from wizardprob.state.room.visitor import Visitor
from wizardprob.state.table.table import GameTable, TooLateError
from wizardprob.support.language import InputError, _
from wizardprob.support.records import Kept
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import Event
from wizardprob.views.room.invitation import asking_first, keeping, qr_picture, way_in
from wizardprob.views.room.lobby import Lobby
from wizardprob.views.room.panel import ROOM_CSS
from wizardprob.views.round.guessing import calibrations
from wizardprob.views.round.sheets import outcome
from wizardprob.views.round.stage import switches
from wizardprob.views.round.step import actions, hint, round_name
from wizardprob.views.round.viewer import Viewer
from wizardprob.views.table import game_screen, saved_games
from wizardprob.views.table.game_board import GameBoard


class TablePanel(Lobby, GameBoard):
    """The lobby, and then the game as one seat sees it. A host without a seat watches."""

    css = GameBoard.css + ROOM_CSS
    name = "room-table"
    draws_on_greeting = True
    shows_wins: Kept[bool]
    has_sound: Kept[bool]
    vibrates: Kept[bool]

    def __init__(self, visitor: Visitor, lang: str) -> None:
        self.shared = SharedTable(visitor.room, visitor.member)
        self._lists = [Followed(visitor.room, MEMBERS), Followed(visitor.room, SETTINGS)]
        self.followed = [self.shared.document, *self._lists]
        self._viewer: Viewer | None = None
        super().__init__(visitor, lang)

    def take_news(self) -> None:
        for document in self._lists:
            document.read()
        if self.shared.document.has_changed:
            self.shared.read()
        table, seat = self.shared.table, self.shared.seat
        asked = self._viewer.asked if self._viewer else frozenset()
        self._viewer = Viewer(table, frozenset(() if seat is None else {seat}), asked) if table else None
        if not (table and table.game.over):
            self.reviewed = None

    @property
    def viewer(self) -> Viewer:  # type: ignore[override]
        """The game as this device sees it."""
        if self._viewer is None:
            raise InputError(_("That tap came too late: the game has moved on."))
        return self._viewer

    def changed(self) -> None:
        self.shared.save()

    def title(self) -> str:
        return round_name(self.table) if self._viewer else _("A table for friends")

    def render(self) -> Markup:
        if not self._viewer:
            return self.lobby()
        is_over = self.table.game.over
        question = _(
            "Everybody goes back to the seats. Have all seen the review, and saved the game if they want it?"
        )
        again = self.visitor.is_host and asking_first(
            _("Play again"), question, _("Yes, play again"), "end", self._game_name
        )
        notes = join(self._away(), _last_round(self.viewer))
        winner = self.winner(actions(self.share_button(), self.review_button()), again)
        return h(
            "div.wp-stack",
            game_screen.playing(self.viewer, self.shows_wins, notes, winner, self.whole_log),
            is_over
            and [
                self.shown_review(None),
                calibrations(self.viewer),
                saved_games.taking_along(self.table.game, None),
            ],
            game_screen.settings(
                self.viewer, self.shows_wins, c.row(switches(self.has_sound, self.vibrates))
            ),
            self.visitor.is_host and self._hosting(self.table),
            data_phase=self.phase,
        )

    @property
    def _game_name(self) -> str:
        """Tells this game from the next, without telling its dice."""
        return f"{self.table.game.setup.luck('name') % 10**6}"

    def _away(self) -> Markup | None:
        seat = self.shared.seat
        if seat is None or self.viewer.owns(seat) or self.table.game.over:
            return None
        back = c.row(c.button(_("I am back: play on myself"), "to_person", seat, once=True))
        return c.note(c.stack(h("p", _("A bot is playing for you.")), back), kind="warn")

    def _hosting(self, table: GameTable) -> Markup:
        by_id, rows = {member.id: member for member in members_of(self.room)}, []
        for seat, id in enumerate(self.shared.seats):
            if table.moment.is_person(seat):
                give = c.button(_("Let a bot play"), "to_bot", seat, once=True)
            else:
                give = c.button(_("Give the seat back"), "to_person", seat, once=True)
            buttons = c.row(not table.game.over and give, self.release_button(by_id[id]))
            rows.append(h("div.wp-stack", h("b", h("bdi", by_id[id].name)), buttons, data_key=id))
        invitation = h("div.wp-invitation", qr_picture(self.visitor), h("div", way_in(self.visitor)))
        question = _("End this game for everybody? It cannot be taken up again.")
        return join(
            c.details(_("Somebody is away"), rows, invitation, key="away"),
            not table.game.over
            and asking_first(_("End this game"), question, _("Yes, end the game"), "end", self._game_name),
            keeping(self.visitor),
        )

    def do_next(self, event: Event) -> None:
        """Everybody has this button, and the first tap counts."""
        with suppress(TooLateError):
            GameBoard.do_next(self, event)

    def do_to_bot(self, event: Event) -> None:
        self.check_host()
        self.shared.give_seat(int(event.value), to_bot=True)

    def do_to_person(self, event: Event) -> None:
        if int(event.value) != self.shared.seat:
            self.check_host()
        self.shared.give_seat(int(event.value), to_bot=False)

    def do_end(self, event: Event) -> None:
        self.check_host()
        if self._viewer and event.value == self._game_name:
            end_game(self.room)

    def do_download(self, event: Event) -> None:
        if not self.table.game.over:
            raise InputError(_("The game can be taken along when it is over."))
        self.download("game.json", to_json(self.table.game), "application/json")


def _last_round(viewer: Viewer) -> Markup | None:
    """For those who wait: somebody else may have moved on before they had read the result."""
    rounds = viewer.table.game.rounds
    if viewer.round.phase is not Phase.PREDICT or viewer.deciding or len(rounds) < 2:
        return None
    last = rounds[-2]
    results = [
        join(h("bdi", viewer.name(seat)), ": ", outcome(last.sheets[seat].entries[-1]))
        for seat, _dice in last.scored
    ]
    return hint(_("The round before"), ": ", Markup(" · ").join(results))
