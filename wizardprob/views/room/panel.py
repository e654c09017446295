"""A panel that follows a room."""

from collections.abc import Sequence

from wizardprob.state.room.room import Followed
from wizardprob.state.room.visitor import Visitor
from wizardprob.support.language import InputError, _, language
from wizardprob.views.kit.panel import Panel
from wizardprob.views.kit.scripts import static

ROOM_CSS = static("school.css") + static("work.css") + static("room.css")


class RoomPanel(Panel):
    """The host lets it `catch_up` before and after each message, and soon after others change the room."""

    css = ROOM_CSS
    switchable = False
    upload_limit = 0
    draws_on_greeting = False
    followed: Sequence[Followed] = ()  # what the picture depends on; without any, on the whole room

    def __init__(self, visitor: Visitor, lang: str) -> None:
        self.visitor, self.room = visitor, visitor.room
        self._version = self.room.version
        with language(lang):
            self.take_news()
        super().__init__(lang)

    @property
    def is_behind(self) -> bool:
        """Whether the room has changed in a way that concerns this panel."""
        if self.followed:
            return any(document.has_changed for document in self.followed)
        return self._version != self.room.version

    def catch_up(self) -> None:
        """Show the room as it is now."""
        if self.is_behind:
            self._version = self.room.version
            with language(self.lang):
                self.take_news()
            self.refresh()

    def take_news(self) -> None:
        """Read what is followed."""
        for document in self.followed:
            document.read()

    def check_host(self) -> None:
        """Refuse anybody but the room's host."""
        if not self.visitor.is_host:
            raise InputError(_("Only whoever opened the room can do that."))
