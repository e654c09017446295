"""What passes between a panel and the browser, whichever host carries it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wizardprob.support.language import InputError, _
from wizardprob.views.kit.controls import MEGABYTE

MAX_UPLOAD = 64 * MEGABYTE
MOST_FILES = 500
_LONGEST_FILE_NAME = 255


class File(NamedTuple):
    """An uploaded file."""

    name: str
    content: bytes


@dataclass(frozen=True)
class Event:
    """A tap or an entry: the control's value, every named field of the panel, and any files."""

    value: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)
    files: Sequence[File] = ()
    time: float = 0  # in seconds, by the browser's clock


class Effect(NamedTuple):
    """Something that the browser does once, such as a download."""

    message: dict[str, object]
    content: bytes = b""


@dataclass(frozen=True)
class Reply:
    """A panel's whole picture, and its effects. Showing a picture twice does no harm."""

    html: str
    settings: dict[str, Any]  # what the script needs to know of the panel
    keep: dict[str, Any]  # what the browser stores before it shows the HTML
    answered: dict[str, int]  # for each view, the number of its last message that was answered
    effects: Sequence[Effect] = ()

    @property
    def picture(self) -> dict[str, Any]:
        """All but the effects, as JSON data."""
        return {"html": self.html, "settings": self.settings, "keep": self.keep, "answered": self.answered}


class Upload:
    """Files that arrive in parts, since a server takes no large message."""

    def __init__(self) -> None:
        self._files: dict[int, tuple[str, bytearray]] = {}

    def add(self, message: Mapping[str, Any], buffers: Sequence[bytes], limit: int) -> None:
        """Take the next part, unless the files are past a limit. A first part drops a broken upload."""
        if message.get("first"):
            self._files = {}
        if len(self._files) <= MOST_FILES and self._size <= limit:
            name = str(message["name"])[:_LONGEST_FILE_NAME]
            self._files.setdefault(message["file"], (name, bytearray()))[1].extend(b"".join(buffers))

    @property
    def _size(self) -> int:
        return sum(len(content) for _name, content in self._files.values())

    def take(self, limit: int) -> list[File]:
        """The files so far, which are then forgotten."""
        is_too_much = len(self._files) > MOST_FILES or self._size > limit
        files = [File(name, bytes(content)) for name, content in self._files.values()]
        self._files = {}
        if is_too_much:
            raise InputError(
                _(
                    "At most {files} files with {size} MB in all can be uploaded at once.",
                    files=MOST_FILES,
                    size=limit // MEGABYTE,
                )
            )
        return files


def browser_texts() -> dict[str, str]:
    """What the script says by itself, when Python cannot."""
    return {
        "slow": _("No answer yet. The program is busy, or the connection is lost."),
        "offline": _("The connection is lost. Trying to get it back …"),
        "gone": _("The connection is lost."),
        "dead": _("The program behind this page has stopped. Reload the page."),
        "kept": _("What you did so far is kept in this browser."),
        "restoring": _("Fetching what this device has kept. One moment …"),
        "outdated": _(
            "Your last input may not have counted, since the page has changed meanwhile. "
            "Look at it, and repeat what is missing."
        ),
        "displaced": _("Another tab has filled in this field meanwhile. You had typed:"),
        "forked": _(
            "Another tab changed this at the same time. Both versions are kept, "
            "and you are going on with the one marked 'copy'."
        ),
        "reload": _("Reload"),
        "unsaved": _("This browser cannot store your work. Download it if you want to keep it."),
        "long": _("That text is too long to send. Upload it as a file."),
        "uploading": _("Uploading …"),
        "unreadable": _("That file cannot be read."),
        "chartless": _("This browser cannot draw the chart."),
    }
