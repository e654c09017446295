"""How people get into a room, and what its host needs to keep it or end it."""

import time
from functools import lru_cache

from markupsafe import Markup

from wizardprob.classroom.addresses import is_local
from wizardprob.classroom.links import qr_image
from wizardprob.state.room.age import DAYS_KEPT
from wizardprob.state.room.members import members_of
from wizardprob.state.room.room import Room
from wizardprob.state.room.visitor import Visitor, host_link
from wizardprob.support.language import _, ngettext
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join

_qr_image = lru_cache(maxsize=64)(qr_image)


def spaced(code: str) -> str:
    """A room's code as it is read out."""
    return f"{code[:4]} {code[4:]}"


def day_of(moment: float) -> str:
    """A time's date, as it is written in the current language."""
    return time.strftime(_("%Y-%m-%d"), time.localtime(moment))


def traces_note() -> str:
    """Says that a deletion has not reached the disk yet."""
    return _(
        "A copy is still on the disk, because another program is reading the file of rooms, "
        "or the disk is full. wizardprob erases it as soon as it can."
    )


def qr_picture(visitor: Visitor) -> Markup:
    """The room's QR code."""
    return h("img.wp-code", src=_qr_image(visitor.link), alt=_("QR code of the link"))


def way_in(visitor: Visitor) -> Markup:
    """The address and the short code, for those who cannot scan."""
    local = _(
        "Other devices cannot reach this room. Stop wizardprob, and start it with 'wizardprob play --share'."
    )
    return join(
        h("p", _("Scan the code, or open this address:")),
        h("p.wp-server", visitor.server.removeprefix("http://").rstrip("/")),
        h("p", _("Room code:"), " ", h("b.wp-room-code", spaced(visitor.room.code))),
        is_local(visitor.server) and c.note(local, kind="warn"),
    )


def who_has_joined(room: Room) -> Markup:
    """How many pupils have come in with a device, and how many names wait for one."""
    members = members_of(room)
    joined = sum(bool(member.token) for member in members)
    text = ngettext("{n} pupil has joined.", "{n} pupils have joined.", joined)
    waiting = _("Released names: {n}.", n=len(members) - joined) if joined < len(members) else None
    return h("p", h("b", text), " ", waiting, role="status")


def asking_first(summary: str, question: str, label: str, do: str, value: str = "") -> Markup:
    """A fold with a button that cannot be undone. It shuts when the value changes."""
    warning = c.note(c.stack(h("p", question), c.row(c.button(label, do, value, once=True))), kind="warn")
    return c.details(summary, warning, key=f"{do} {value}")


def keeping(visitor: Visitor) -> Markup:
    """The host's own link, how long the room lasts, and the way to delete it."""
    room = visitor.room
    lasting = _(
        "The computer that runs wizardprob keeps this room until {date}. After that it deletes "
        "all names and work in it. Each change extends this to {days} days.",
        date=day_of(room.storage.kept_until(room)),
        days=DAYS_KEPT[room.kind],
    )
    private = _("Your own link opens the room on another device. Give that link to nobody.")
    question = _("Delete the room, with all names and all work in it? This cannot be undone.")
    return join(
        c.fine_print(lasting),
        c.details(
            _("Your own link"),
            c.fine_print(private),
            c.row(c.copy_button(_("Copy your own link"), host_link(visitor.server, room))),
            key="own-link",
        ),
        asking_first(_("Delete this room"), question, _("Yes, delete the room"), "delete_room"),
    )
