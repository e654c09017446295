"""Who has a page of a room open, and what they may see of the server."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.state.room.assignments import assignments_of
from wizardprob.state.room.members import Member, is_member
from wizardprob.state.room.room import ListedRoom, Room


@dataclass(frozen=True)
class Visitor:
    """A member, the host, or both. `server` is the address at which others reach the server."""

    room: Room
    member: Member | None
    is_host: bool
    server: str
    own_lessons: Sequence[Path] = ()

    @property
    def is_admitted(self) -> bool:
        """Whether the room is still there, and has not put this visitor out."""
        is_in = is_member(self.room, self.member) if self.member else self.is_host
        return is_in and not self.room.is_closed

    @property
    def link(self) -> str:
        """The address at which people join."""
        return f"{self.server}room/{self.room.code}"

    @property
    def lessons(self) -> dict[str, LessonFolder]:
        """The lessons that a teacher can choose, and the room's assignments, by name."""
        sources: list[int | Path] = [*LESSONS, *self.own_lessons]
        return {lesson.name: lesson for lesson in map(find_lesson, sources)} | assignments_of(self.room)


def host_link(server: str, room: Room | ListedRoom) -> str:
    """The address that makes a device the room's host."""
    return f"{server}room/{room.code}?key={room.secret}"
