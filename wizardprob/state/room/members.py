"""Who is in a room, and which device speaks for them."""

import json
import re
import secrets
from collections.abc import Collection, Mapping
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from wizardprob.rules import MAX_PLAYERS
from wizardprob.state.room.names import free_name, given_name, is_taken, nickname
from wizardprob.state.room.room import Followed, Room
from wizardprob.state.room.settings import settings_of
from wizardprob.support.language import InputError, _

MEMBERS, GAME = "members", "game"
_REMOVED, _DEVICE = "removed", "device"
MOST_PUPILS = 60


class Member(NamedTuple):
    """Only the member's device knows the `token`. Without one, the name is free for a device to take."""

    id: str
    name: str
    token: str


class NameInUseError(InputError):
    """Whoever is at the door may be a member whom they can go on as, or else a namesake. Only they know."""

    def __init__(self, member: Member) -> None:
        super().__init__(_("{name} is in this room already. Is that you?", name=member.name))
        self.member = member


def legible_members(damaged: str) -> list[list[str]]:
    """Those who can still be read in the text of a damaged list of members."""
    found = []
    for entry in re.findall(r'\["[0-9a-f]+", "(?:[^"\\]|\\.)+", "[0-9a-f]*"\]', damaged):
        with suppress(ValueError):
            found.append(json.loads(entry))
    return found


def members_of(room: Room) -> list[Member]:
    """The members, in the order in which they came."""
    return [Member(*each) for each in room.documents.get(MEMBERS, ())]


def is_member(room: Room, member: Member) -> bool:
    """Whether somebody is still in the room, with the same device."""
    return list(member) in room.documents.get(MEMBERS, ())


def member_with(room: Room, token: str) -> Member | None:
    """The member for whom a token speaks."""
    given = token.encode(errors="replace")
    found = (
        each for each in members_of(room) if each.token and secrets.compare_digest(each.token.encode(), given)
    )
    return next(found, None)


def why_shut(room: Room) -> str:
    """Why no new member can join, if that is so."""
    settings, count = settings_of(room), len(members_of(room))
    if settings.is_locked:
        return _("This room is locked. Ask whoever opened it to unlock it.")
    if room.kind == "class":
        return _("This room is full: it takes {n} pupils.", n=MOST_PUPILS) if count >= MOST_PUPILS else ""
    if GAME in room.documents:
        return _("The game has begun. You can take a seat before the next one.")
    return _("All {n} seats are taken.", n=MAX_PLAYERS) if count + len(settings.bots) >= MAX_PLAYERS else ""


def offered(room: Room, known: Collection[Member]) -> list[Member]:
    """Those whom a device can go on as: the ones that it speaks for, and then the released."""
    released = (member for member in members_of(room) if not member.token)
    return [*known, *sorted(released, key=lambda member: member.name.casefold())]


def join(
    room: Room, token: str, typed: str | None, known: Collection[Member] = (), device: str = ""
) -> Member:
    """Let somebody new in, under a nickname or with None under a given name. `known` share the device."""
    with room.lock:
        wanted = None if typed is None or settings_of(room).gives_names else nickname(typed)
        for member in offered(room, known):
            if wanted and is_taken(wanted, [member.name]):
                raise NameInUseError(member)
        if why := why_shut(room):
            raise InputError(why)
        members = members_of(room)
        taken = [each.name for each in members]
        name = free_name(wanted, taken) if wanted else given_name(taken)
        member = Member(secrets.token_hex(6), name, token)
        room.write({MEMBERS: [*members, member], f"{member.id}/{_DEVICE}": device})
        return member


def release(room: Room, ids: Collection[str]) -> None:
    """Cut members' devices off, so that others can go on with their names and their work."""
    with room.lock:
        members = [each._replace(token="") if each.id in ids else each for each in members_of(room)]
        room.write({MEMBERS: members})


def claim(room: Room, id: str, token: str, device: str = "") -> Member:
    """Go on as a member whose name was released."""
    with room.lock:
        members = members_of(room)
        for place, member in enumerate(members):
            if member.id == id and not member.token:
                members[place] = member._replace(token=token)
                room.write({MEMBERS: members, f"{id}/{_DEVICE}": device})
                return members[place]
    raise InputError(_("Somebody else has taken that name."))


def device_of(room: Room, member: Member) -> str:
    """A word that is the same for the members who share a device."""
    return str(room.documents.get(f"{member.id}/{_DEVICE}") or member.id)


def remove(room: Room, id: str) -> None:
    """Put a member out, and delete all that they did. Their device can still learn of it."""
    with room.lock:
        members = members_of(room)
        theirs = [name for name in [*room.documents, *room.damaged] if name.startswith(f"{id}/")]
        gone = [_digest(each.token) for each in members if each.id == id and each.token]
        removed = [*room.documents.get(_REMOVED, ()), *gone][-MOST_PUPILS:]
        others = [each for each in members if each.id != id]
        room.write({MEMBERS: others, _REMOVED: removed, **dict.fromkeys(theirs)})


def was_removed(room: Room, token: str) -> bool:
    """Whether a token is that of a member who was put out."""
    return _digest(token) in room.documents.get(_REMOVED, ())


def _digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()[:16]


class OwnDocument(Followed):
    """One of a member's documents. It takes no change once they have been put out."""

    def __init__(self, room: Room, member: Member, name: str) -> None:
        super().__init__(room, f"{member.id}/{name}")
        self.member = member

    def write(self, data: object, along: Mapping[str, object] | None = None) -> None:
        with self.room.lock:
            if not is_member(self.room, self.member):
                raise InputError(_("You are no longer in this room."))
            super().write(data, along)
