"""What a room's host has chosen."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from wizardprob.state.lesson.visit import Solutions
from wizardprob.state.room.room import Room
from wizardprob.support.records import read, write

SETTINGS, DEAL = "settings", "class-game"
WAITING, THROWS, CLASS_GAME = "/waiting", "/throws", "/game"  # No lesson's name has a slash.


@dataclass(frozen=True)
class RoomSettings:
    """The first two are for every room, the last three for a table, and the rest for a class."""

    is_locked: bool = False
    gives_names: bool = False
    activity: str = WAITING  # or the name of a lesson
    lesson: str = ""  # the last one that was chosen
    starts_held: bool = False  # whether a lesson that is chosen for the first time stops at its first step
    held: Mapping[str, int] = field(default_factory=dict)  # the last open section, by lesson; 0 is all
    held_part: Mapping[str, int] = field(default_factory=dict)  # the last open part of that section; 0 is all
    solutions: Mapping[str, Solutions] = field(default_factory=dict)  # by lesson
    bots: tuple[str, ...] = ()
    real_dice: bool = False
    with_cards: bool = False

    def is_open(self, lesson: str, section: int, part: int) -> bool:
        """Whether the class may go to a step of a lesson."""
        last_section, last_part = self.held.get(lesson) or section, self.held_part.get(lesson) or part
        return (section, part) <= (last_section, last_part)

    def solutions_of(self, lesson: str) -> Solutions:
        """When pupils see a lesson's solutions. Until the teacher says otherwise, they do not."""
        return self.solutions.get(lesson, "shut")


def settings_of(room: Room) -> RoomSettings:
    """A room's settings."""
    return read(RoomSettings, room.documents.get(SETTINGS, {}))


def activity_of(room: Room) -> str:
    """What a class does. Every tab asks this at each change, so it is quicker than `settings_of`."""
    activity = str(room.documents.get(SETTINGS, {}).get("activity", WAITING))
    return WAITING if activity == CLASS_GAME and DEAL not in room.documents else activity


def hold(room: Room, lesson: str, section: int, part: int) -> None:
    """Let the class go up to a step of a lesson. With 0 and 0 it may go to all."""
    with room.lock:
        now = settings_of(room)
        change_settings(room, held={**now.held, lesson: section}, held_part={**now.held_part, lesson: part})


def change_settings(room: Room, **changes: Any) -> None:
    """Change some settings, and leave the others."""
    with room.lock:
        room.write({SETTINGS: write(replace(settings_of(room), **changes))})
