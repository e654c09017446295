"""What all handlers share: who is asking, from where, and how they are answered or refused."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from tornado.web import Finish, RequestHandler

from wizardprob.classroom.tokens import is_same
from wizardprob.hosts.server.database import Database, parse_code
from wizardprob.hosts.server.limits import WrongCodes
from wizardprob.hosts.server.place import Place
from wizardprob.hosts.server.tabs import Tabs
from wizardprob.hosts.server.turns import Turns
from wizardprob.state.room.members import Member, member_with
from wizardprob.state.room.room import Room
from wizardprob.state.room.visitor import Visitor
from wizardprob.state.store import DAYS_KEPT
from wizardprob.support.language import LANGUAGES, N_, InputError, _, current_language, language
from wizardprob.views.kit import controls as c
from wizardprob.views.pages import Page
from wizardprob.views.room.doors import code_page, plain_page

MEMBER_COOKIE, HOST_COOKIE = "wizardprob-member", "wizardprob-host-"
MOST_ON_ONE_DEVICE = 8  # members of a room who share a tablet
_FOR_THE_TEACHER = N_("This page is for the teacher, and needs their own link.")
_NEEDS_A_LINK = N_(
    "This page needs the link that wizardprob printed when it was last started, or a new link from your "
    "teacher. A room needs only its code."
)


@dataclass
class Server:
    """All that one running server has."""

    place: Place
    database: Database
    turns: Turns
    tabs: Tabs
    wrong_codes: WrongCodes = field(default_factory=WrongCodes)
    documents: dict[tuple[str, str, bool], str] = field(default_factory=dict)  # the HTML of its own pages


def _token_cookie(place: Place) -> str:
    """Browsers do not keep the cookies of two ports apart."""
    return f"wizardprob-{'pupils' if place.is_for_pupils else 'token'}-{urlsplit(place.url).port or ''}"


class Handler(RequestHandler):
    """A refusal is a page in the visitor's language that says what to do."""

    def initialize(self, server: Server) -> None:
        self.server, self.place = server, server.place

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Content-Security-Policy", "frame-ancestors 'self'; form-action 'self'")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")

    def compute_etag(self) -> None:
        """No page is cached."""

    def prepare(self) -> None:
        can_change = self.request.method == "POST" or "Upgrade" in self.request.headers
        if can_change and not self.is_own_origin(self.request.headers.get("Origin")):
            raise self.refusal(403, N_("That request came from another site, so nothing was done."))

    @property
    def lang(self) -> str:
        """The language of the address, or else the first of the browser's that we have."""
        wanted = (
            each.strip()[:2].lower() for each in self.request.headers.get("Accept-Language", "").split(",")
        )
        asked = getattr(self, "path_kwargs", {}).get("lang") or self.get_query_argument("lang", "")
        return next((each for each in (asked, *wanted) if each in LANGUAGES), current_language())

    def is_own_origin(self, origin: str | None) -> bool:
        """Whether a request comes from one of our pages. Only browsers name an origin."""
        if origin is None:
            return True
        own = urlsplit(self.place.url)
        allowed = [f"{own.scheme}://{own.netloc}", f"{self.request.protocol}://{self.request.host}"]
        return origin.lower() in allowed

    # The server's two tokens

    def holds(self, place: Place) -> bool:
        """Whether the visitor has the teacher's link, or the pupils'. Their browser then remembers it."""
        if is_same(self.get_query_argument("token", None), place.token):
            self.keep_cookie(_token_cookie(place), place.token, place.base)
            return True
        header = self.request.headers.get("Authorization", "").removeprefix("token ")
        return is_same(self.get_cookie(_token_cookie(place)), place.token) or is_same(header, place.token)

    def check_token(self) -> None:
        """Refuse whoever lacks the teacher's token."""
        teachers = self.server.place
        if not self.holds(teachers):
            raise self.refusal(403, _FOR_THE_TEACHER if self.holds(teachers.for_pupils) else _NEEDS_A_LINK)
        self.end_trial()

    def end_trial(self) -> None:
        """Show a teacher who has tried the pupils' link her own pages again."""
        cookie = _token_cookie(self.server.place.for_pupils)
        if self.get_cookie(cookie):
            self.clear_cookie(cookie, path=self.place.base)

    def admit(self, page: str) -> None:
        """Refuse whoever may not open a page. For a pupil, `place` then has only the pupils' pages.

        A teacher who tries the pupils' link sees what they see, until she opens a page or link of her own.
        """
        pupils = self.server.place.for_pupils
        is_teachers_link = is_same(self.get_query_argument("token", None), self.server.place.token)
        is_teachers_page = page in self.server.place.pages and page not in pupils.pages
        if self.holds(pupils) and not (is_teachers_link or is_teachers_page):
            self.place = pupils
        else:
            self.check_token()

    def keep_cookie(self, name: str, value: str, path: str) -> None:
        """Have the browser keep a secret, out of the reach of scripts and of other sites."""
        is_secure = self.place.url.startswith("https:")
        self.set_cookie(
            name, value, path=path, expires_days=DAYS_KEPT, httponly=True, samesite="Lax", secure=is_secure
        )

    # Rooms

    async def room_with(self, typed: str) -> Room:
        """The room with a code. A wrong one is answered late, once an address has tried many."""
        try:
            with language(self.lang):
                if room := self.server.database.find(parse_code(typed)):
                    return room
        except InputError as error:
            raise self.refusal(503, str(error)) from None
        delay = self.server.wrong_codes.delay(self._address)
        await asyncio.sleep(delay or 0)
        if delay is None:
            self.set_header("Retry-After", "10")
        why = N_("There is no room with this code. Check it for a slip; the room may also have been deleted.")
        if delay is None:
            why = N_("That code is wrong, as too many were just now. Check it, or scan the QR code.")
        action = f"{self.place.base}{self.lang}/join.html"
        self.show(
            lambda: code_page(action, typed[:200], _(why)), "join", status=429 if delay is None else 404
        )
        raise Finish

    @property
    def _address(self) -> str:
        """A proxy adds the address that it saw to the end of this header."""
        forwarded = self.request.headers.get("X-Forwarded-For", "") if self.place.is_behind_proxy else ""
        return forwarded.rpartition(",")[2].strip()[:50] or str(self.request.remote_ip)

    def members_here(self, room: Room) -> list[Member]:
        """Those for whom this browser speaks, the present one first."""
        tokens = (self.get_cookie(MEMBER_COOKIE) or "").split(".")[:MOST_ON_ONE_DEVICE]
        return [member for token in tokens if (member := member_with(room, token))]

    def is_host_of(self, room: Room) -> bool:
        """Whether this browser has opened the room, or was given the host's link."""
        return is_same(self.get_cookie(HOST_COOKIE + room.code), room.secret)

    def visitor_of(self, room: Room, *, as_member: bool = True) -> Visitor:
        """Who is asking. A member who was put out does not turn into the one who used the tablet before."""
        token = (self.get_cookie(MEMBER_COOKIE) or "").partition(".")[0]
        member = member_with(room, token) if as_member else None
        return Visitor(room, member, self.is_host_of(room), self.place.url, self.place.own_lessons)

    # Answering

    def show(self, make: Callable[[], Page], name: str, *, room: str = "", status: int = 200) -> None:
        """Answer with a form or a notice."""
        self.set_status(status)
        with language(self.lang):
            self.write(self.place.framed(make(), name, room=room))

    def refusal(self, status: int, why: str) -> Finish:
        """What to raise in order to end with a notice."""

        def notice() -> Page:
            join = c.link_button(_("Join a room"), f"{self.place.base}{self.lang}/join.html")
            return plain_page("wizardprob", join, problem=_(why))

        self.show(notice, "join", status=status)
        return Finish()

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.request.query_arguments.clear()  # They may be what could not be read.
        is_ours = status_code >= 500
        self.refusal(
            status_code, N_("That did not work. Try again.") if is_ours else N_("There is no such page here.")
        )
