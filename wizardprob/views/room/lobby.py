"""A table before its game: who has come, and what the host has chosen."""

from markupsafe import Markup

from wizardprob.coach.roster import BOTS, parse_bot
from wizardprob.rules import MAX_PLAYERS
from wizardprob.state.room.members import GAME, members_of
from wizardprob.state.room.settings import change_settings, settings_of
from wizardprob.state.room.shared_table import players_of, start_game
from wizardprob.state.table.seating import DICE
from wizardprob.support.language import InputError, _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import MESSAGES, Event
from wizardprob.views.room.hosting import HostActions
from wizardprob.views.room.invitation import keeping, qr_picture, way_in
from wizardprob.views.round.portraits import bot_label
from wizardprob.views.round.step import actions


class Lobby(HostActions):
    """The part of a table's panel that is shown between games."""

    def lobby(self) -> Markup:
        """Everybody sees the seats and the way in, and the host the choices too."""
        visitor = self.visitor
        invitation = c.stack(
            h("div.wp-invitation", qr_picture(visitor), h("div", way_in(visitor))),
            c.row(c.copy_button(_("Copy the link"), visitor.link)),
        )
        waiting = h("p.wp-box", _("Whoever opened the table starts the game."))
        seats = c.stack(
            h("h3", _("Who plays?")), self._seats(), self._choices() if visitor.is_host else waiting
        )
        return h(
            "div.wp-stack",
            c.columns(invitation, seats),
            visitor.is_host and keeping(visitor),
            data_phase="set-up",
        )

    def _seats(self) -> Markup:
        def remove_button(name: str, do: str, value: object) -> Markup | bool:
            spoken = _("Remove {name}", name=name)
            return self.visitor.is_host and c.button(
                "✕", do, value, kind="quiet", once=True, aria_label=spoken
            )

        me, rows = self.visitor.member, []
        for member in members_of(self.room):
            shown = h("span", h("bdi", member.name), member == me and f" ({_('you')})")
            rows.append(h("li", shown, remove_button(member.name, "remove", member.id), data_key=member.id))
        for place, bot in enumerate(settings_of(self.room).bots):
            name = bot_label(bot)
            rows.append(h("li", h("span", name), remove_button(name, "remove_bot", place)))
        sit_down = not me and c.row(c.link_button(_("Take a seat yourself"), "join.html"))
        return join(h("ul.wp-seats", rows), sit_down)

    def _choices(self) -> Markup:
        settings = settings_of(self.room)
        bots = {"": _("Add a bot …")} | {name: bot_label(name) for name in BOTS}
        has_room = len(players_of(self.room)) < MAX_PLAYERS
        dice = {key: _(DICE[key]) for key in ("screen", "real")}
        return join(
            has_room and c.select(_("Add a bot …"), "bot", bots, "", do="add_bot", bare=True),
            c.choice(_("Dice"), "dice", dice, "real" if settings.real_dice else "screen"),
            c.checkbox(_("The eleven expert cards"), "cards", settings.with_cards, do="cards"),
            MESSAGES,
            actions(c.button(_("Start the game"), "start", kind="primary", once=True)),
        )

    def _check_lobby(self) -> None:
        self.check_host()
        if GAME in self.room.documents:
            raise InputError(_("That tap came too late: the game has moved on."))

    def do_add_bot(self, event: Event) -> None:
        self._check_lobby()
        with self.room.lock:
            if len(players_of(self.room)) >= MAX_PLAYERS:
                raise InputError(_("All {n} seats are taken.", n=MAX_PLAYERS))
            change_settings(self.room, bots=(*settings_of(self.room).bots, parse_bot(event.value)))

    def do_remove_bot(self, event: Event) -> None:
        self._check_lobby()
        bots = settings_of(self.room).bots
        change_settings(self.room, bots=[bot for place, bot in enumerate(bots) if str(place) != event.value])

    def do_remove(self, event: Event) -> None:
        self._check_lobby()
        super().do_remove(event)

    def do_dice(self, event: Event) -> None:
        self._check_lobby()
        change_settings(self.room, real_dice=event.value == "real")

    def do_cards(self, event: Event) -> None:
        self._check_lobby()
        change_settings(self.room, with_cards=bool(event.value))

    def do_start(self, event: Event) -> None:
        self.check_host()
        start_game(self.room)
