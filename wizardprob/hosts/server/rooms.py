"""The addresses of rooms: opening one, getting in, and its pages."""

import re
import secrets
from contextlib import suppress
from functools import cached_property, partial

from tornado.web import Finish, HTTPError

from wizardprob.classroom.tokens import is_same
from wizardprob.hosts.server.access import HOST_COOKIE, MEMBER_COOKIE, MOST_ON_ONE_DEVICE, Handler
from wizardprob.hosts.server.database import parse_code
from wizardprob.hosts.server.tabs import owner_of
from wizardprob.state.room import members
from wizardprob.state.room.members import Member, NameInUseError
from wizardprob.state.room.room import ListedRoom, Room
from wizardprob.state.room.visitor import Visitor
from wizardprob.support.language import N_, InputError, _, language
from wizardprob.views.kit.markup import h
from wizardprob.views.room.doors import (
    TICKET_BYTES,
    code_page,
    gone_page,
    name_page,
    namesake_page,
    removed_note,
    rooms_page,
)
from wizardprob.views.room.pages import TEACHERS_PAGES, may_open, room_page, subject_of

DEVICE_COOKIE = "wizardprob-device"
_RANDOM_WORD = re.compile(f"[0-9a-f]{{{2 * TICKET_BYTES}}}")


def _sent_or_new(sent: str) -> str:
    return sent if _RANDOM_WORD.fullmatch(sent) else secrets.token_hex(TICKET_BYTES)


class RoomHandler(Handler):
    """What the addresses of rooms share."""

    @property
    def ticket(self) -> str:
        """The secret that a form has brought along, or else a new one."""
        return _sent_or_new(self.get_body_argument("ticket", ""))

    async def room_with(self, typed: str) -> Room:
        """The code of a room that is gone is no slip, and its visitor is told so."""
        code, database = parse_code(typed), self.server.database
        with suppress(InputError):
            if fate := database.fate_of(code):
                base, is_host = f"{self.place.base}{self.lang}/", HOST_COOKIE + code in self.request.cookies
                page = partial(gone_page, base, fate, is_host=is_host, has_traces=database.has_traces)
                self.show(page, "join", status=404)
                raise Finish
        return await super().room_with(typed)

    def go_to(self, room: Room, name: str, lang: str) -> None:
        """Lead on to one of a room's pages."""
        self.redirect(f"{self.place.base}room/{room.code}/{lang}/{name}.html", status=303)

    def make_host(self, room: Room) -> None:
        """Let this browser be the room's host."""
        self.keep_cookie(HOST_COOKIE + room.code, room.secret, self.place.base)


class Opening(RoomHandler):
    """Where those who have the server's token open rooms. Each sees only the rooms of their own browser."""

    def get(self, lang: str) -> None:
        self.check_token()
        self.show(partial(rooms_page, self.place.base, self._hosted()), "rooms")

    def _hosted(self) -> list[ListedRoom]:
        hosted = []
        for cookie in [name for name in self.request.cookies if name.startswith(HOST_COOKIE)]:
            code = cookie.removeprefix(HOST_COOKIE)
            with suppress(InputError):
                room = self.server.database.listing(code)
                if room and is_same(self.get_cookie(cookie), room.secret):
                    hosted.append(room)
                elif self.server.database.fate_of(code):
                    self.clear_cookie(cookie, path=self.place.base)
        return sorted(hosted, key=lambda room: room.kept_until, reverse=True)

    def _created(self, is_table: bool) -> Room:
        with language(self.lang):
            return self.server.database.create("table" if is_table else "class", self.ticket, self.lang)

    async def post(self, lang: str) -> None:
        self.check_token()
        is_table = self.get_body_argument("kind", "") == "table"
        try:
            room = await self.server.turns.run("opening", partial(self._created, is_table))
        except InputError as error:
            self.show(partial(rooms_page, self.place.base, self._hosted(), str(error)), "rooms", status=409)
            return
        self.make_host(room)
        self.go_to(room, "join" if is_table else "teacher", lang)


class RoomCodePage(RoomHandler):
    """Where a room's code is typed."""

    async def get(self, lang: str) -> None:
        if typed := self.get_query_argument("code", ""):
            self.go_to(await self.room_with(typed), "join", lang)
        else:
            self.show(partial(code_page, "join.html"), "join")


class Link(RoomHandler):
    """What a QR code holds, and with `?key=` the host's own link."""

    async def get(self, code: str) -> None:
        room, key = await self.room_with(code), self.get_query_argument("key", None)
        if is_same(key, room.secret):
            self.make_host(room)
        elif key is not None:
            raise self.refusal(403, N_("This link is not complete. Copy all of it."))
        is_host = key is not None or self.is_host_of(room)
        if room.kind == "class":
            self.go_to(room, "teacher" if is_host else "join", room.lang)
        else:
            self.go_to(room, "start" if is_host or self.visitor_of(room).member else "join", room.lang)


class Door(RoomHandler):
    """Where people say who they are."""

    def keep_members(self, room: Room, here: list[Member]) -> None:
        """Let this browser speak for these members, and for the first of them now."""
        tokens = list(dict.fromkeys(member.token for member in here))[:MOST_ON_ONE_DEVICE]
        path = f"{self.place.base}room/{room.code}/"
        self.keep_cookie(MEMBER_COOKIE, ".".join(tokens), path)
        self.keep_cookie(DEVICE_COOKIE, self.device, path)

    @cached_property
    def device(self) -> str:
        """A random word by which one room knows this browser, whoever uses it."""
        return _sent_or_new(self.get_cookie(DEVICE_COOKIE) or "")

    async def get(self, code: str, lang: str) -> None:
        room = await self.room_with(code)
        was_removed = members.was_removed(room, (self.get_cookie(MEMBER_COOKIE) or "").partition(".")[0])
        with language(lang):
            self._ask(room, removed_note(room) if was_removed else "", status=200)

    async def post(self, code: str, lang: str) -> None:
        room = await self.room_with(code)
        known = self.members_here(room)
        try:
            member = await self.server.turns.run((room.code, "door"), partial(self._admitted, room, known))
        except NameInUseError as question:
            page = partial(namesake_page, room, question, self.get_body_argument("name", ""))
            self.show(page, "join", room=room.code)
            return
        except InputError as error:
            self._ask(room, str(error), status=409)
            return
        self.keep_members(room, [member, *known])
        self.server.tabs.spread_news(room)
        self.go_to(room, "start", lang)

    def _admitted(self, room: Room, known: list[Member]) -> Member:
        chosen, ticket = self.get_body_argument("member", ""), self.ticket
        typed = None if self.get_body_argument("given", "") else self.get_body_argument("name", "")
        with language(self.lang):
            for member in known:
                if member.id == chosen:
                    return member
            if earlier := members.member_with(room, ticket):
                is_repeated = (
                    earlier.id == chosen if chosen else not typed or typed.split() == earlier.name.split()
                )
                if is_repeated and earlier in known:  # A double tap, or the next pupil at the same form.
                    raise NameInUseError(earlier)
                if is_repeated:  # The first answer has not arrived.
                    return earlier
            if earlier or members.was_removed(room, ticket):
                ticket = secrets.token_hex(TICKET_BYTES)
            if chosen:
                return members.claim(room, chosen, ticket, self.device)
            return members.join(room, ticket, typed, known, self.device)

    def _ask(self, room: Room, problem: str, *, status: int) -> None:
        known, typed = self.members_here(room), self.get_body_argument("name", "")
        page = partial(name_page, room, known, typed, problem, is_host=self.is_host_of(room))
        self.show(page, "join", room=room.code, status=status)


class RoomPage(RoomHandler):
    """A page of a room, drawn for its visitor."""

    async def get(self, code: str, lang: str, name: str) -> None:
        room = await self.room_with(code)
        visitor = self.visitor_of(room, as_member=name not in TEACHERS_PAGES)
        if may_open(visitor, name):
            if visitor.is_host:  # The cookie lasts as long as the room does.
                self.make_host(room)
            self.write(
                await self.server.turns.run(owner_of(visitor), partial(self._drawn, visitor, name, lang))
            )
        elif name in TEACHERS_PAGES:
            raise self.refusal(403, N_("This page is for whoever opened the room, and needs their own link."))
        elif name in ("start", "rules"):
            self.go_to(room, "join", lang)
        elif name in self.place.pages and visitor.member:  # A lesson's text may link to any page.
            self.go_to(room, "start", lang)
        else:
            raise HTTPError(404)

    def _drawn(self, visitor: Visitor, name: str, lang: str) -> str:
        opening = {"subject": subject_of(visitor, name)}
        with language(lang):
            rules = h("a", _("How to play"), href="rules.html") if name == "start" else None
            page = room_page(visitor, name, lang)
            html = self.place.framed(page, name, room=visitor.room.code, opening=opening, footer=rules)
        self.place.room_pages.keep(visitor, name, lang, opening["subject"], page)
        return html
