"""The one widget that every panel is: Python draws HTML, and the browser sends back what was tapped."""

import json
import logging
import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

import anywidget
import traitlets
from markupsafe import Markup

from wizardprob.language import InputError, _, current_language, language, quoted
from wizardprob.ui.charts import plotly_script
from wizardprob.ui.controls import MEGABYTE, note
from wizardprob.ui.markup import h, join, static

MESSAGES = Markup("<!--messages-->")  # Where `render` wants messages to stand. Without it, they stand on top.
MAX_UPLOAD = 64 * MEGABYTE
_LANGUAGE_NAMES = {"de": "Deutsch", "en": "English"}


class File(NamedTuple):
    """An uploaded file."""

    name: str
    content: bytes


class Saved(NamedTuple):
    """What a panel once asked the browser to remember. It may be damaged, so check it."""

    data: Any
    own: bool  # whether this browser tab stored it last
    minutes: int  # how long ago


@dataclass(frozen=True)
class Event:
    """A tap or an entry: the control's value, every named field of the panel, and any files."""

    value: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)
    files: Sequence[File] = ()


class Panel(anywidget.AnyWidget):
    """A subclass sets its state, then calls `__init__`; it has `render` and a `do_NAME` for each action."""

    css: ClassVar[str] = ""
    switchable: ClassVar[bool] = True  # whether the language switch is shown
    storage_key: str = ""  # the name under which the browser remembers; without one, it does not
    storage_hours: float = 12

    _esm = static("panel.js")
    _html = traitlets.Unicode().tag(sync=True)
    _settings = traitlets.Dict().tag(sync=True)
    _styles = traitlets.List(traitlets.Unicode()).tag(sync=True)
    _stored = traitlets.Unicode().tag(sync=True)
    _ack = traitlets.Unicode().tag(sync=True)
    _turn = traitlets.Int().tag(sync=True)

    def __init__(self, lang: str | None = None) -> None:
        with language(lang or current_language()):
            self.lang = current_language()
        self._lock = threading.RLock()
        self._slot = secrets.token_hex(6)
        self._messages: list[Markup] = []
        self._parts: dict[int, tuple[str, bytearray]] = {}
        self._view = ""
        self._epoch = 0
        self._greeted = False
        self._styles = [static("panel.css"), self.css]
        self.refresh()
        super().__init__()
        self.on_msg(lambda _widget, content, buffers: self.receive(content, buffers))

    def title(self) -> str:
        """The heading, if the panel has one."""
        return ""

    def render(self) -> Markup:
        """The panel's content, from its state alone."""
        raise NotImplementedError

    def found(self, saved: Sequence[Saved]) -> None:
        """Called once, with what the browser holds under `storage_key`, newest first."""

    @property
    def html(self) -> str:
        """What the browser shows."""
        return str(self._html)

    def act(self, do: str, value: object = "", files: Sequence[File] = (), **fields: str) -> None:
        """Do what a tap would do."""
        self._answer(lambda: self._handler(do)(Event(str(value), fields, files)))

    def refresh(self) -> None:
        """Draw again. Actions do so by themselves; any thread may call this."""
        with self._lock, language(self.lang), self.hold_sync():
            try:
                body = join(self.render())
            except Exception as error:
                self._report(error)
                if self._html:  # Keep the last controls, so that the user can choose something else.
                    body = self._body
                elif isinstance(error, InputError):
                    body = Markup()
                else:
                    raise
            self._body: Markup = body
            messages = h("div.wp-messages", self._messages, role="alert")
            page = body.replace(MESSAGES, messages, 1) if MESSAGES in body else messages + body
            self._html = str(join(self._header(), page))
            self._settings = self._browser_settings()

    def say(self, text: object, kind: str = "info") -> None:
        """Show a message until the next action."""
        self._messages.append(note(text, kind=kind))

    def download(self, name: str, content: str | bytes, mime: str = "application/octet-stream") -> None:
        """Hand the user a file."""
        data = content.encode() if isinstance(content, str) else content
        self.send({"do": "download", "view": self._view, "name": name, "mime": mime}, [data])

    def remember(self, data: object) -> None:
        """Have the browser keep JSON data, before it shows the next picture. No other panel overwrites it."""
        self._stored = json.dumps(data, separators=(",", ":"))

    def forget(self, prefix: str | None = None) -> None:
        """Start fresh: empty what the browser holds under `storage_key`, or under all keys with a prefix."""
        self._stored = ""
        self.send({"do": "forget", "prefix": f"{self.storage_key}|" if prefix is None else prefix})
        self.clear_fields()

    def clear_fields(self) -> None:
        """Drop what was typed or unfolded in the browser, so that it shows just what `render` gives."""
        self._epoch += 1

    def do_language(self, event: Event) -> None:
        """Switch this panel's language."""
        with language(event.value):
            self.lang = current_language()

    def receive(self, message: Mapping[str, Any], buffers: Sequence[bytes] = ()) -> None:
        """Answer a message from the browser."""
        do = message.get("do")
        if do == "_plotly":
            self._send_plotly()
        elif do == "_part":
            self._collect(message, buffers)
        else:
            with self._lock, self.hold_sync():
                self._view = str(message.get("view", ""))
                self._dispatch(str(do), message)
                self._ack = f"{self._view}:{message.get('seq')}"

    def close(self) -> None:
        """Close the widget, and the layout that ipywidgets made for it."""
        if self.comm is not None:
            self.layout.close()
        super().close()

    def _dispatch(self, do: str, message: Mapping[str, Any]) -> None:
        files = (
            [File(name, bytes(content)) for name, content in self._parts.values()]
            if "files" in message
            else []
        )
        if "files" in message:
            self._parts = {}
        if do == "_hello":
            if not self._greeted:
                self._greeted = True
                self._answer(lambda: self.found([Saved(*entry) for entry in message.get("saved", [])]))
        elif do == "_ping":
            self.send_state(["_html", "_settings", "_stored", "_turn"])  # An update may have been lost.
        elif message.get("turn", self._turn) == self._turn:  # Else it is the second half of a double tap.
            self._turn += "turn" in message
            event = Event(str(message.get("value", "")), message.get("fields", {}), files)
            self._answer(lambda: self._handler(do)(event))

    def _handler(self, do: str) -> Callable[[Event], None]:
        handler: Callable[[Event], None] | None = getattr(self, f"do_{do}", None)
        if handler is None:
            raise InputError(_("{given} is not possible here.", given=quoted(do)))
        return handler

    def _answer(self, action: Callable[[], None]) -> None:
        with self._lock, language(self.lang), self.hold_sync():
            self._messages = []
            try:
                action()
            except Exception as error:
                self._report(error)
            self.refresh()

    def _report(self, error: Exception) -> None:
        if isinstance(error, InputError):
            message = note(str(error), kind="bad")
        else:
            logging.getLogger(__name__).error("A panel failed", exc_info=error)
            cause = f"{type(error).__name__}: {error}"
            message = note(
                _("That did not work, through no fault of yours ({cause}).", cause=cause), kind="bad"
            )
        if message not in self._messages:
            self._messages.append(message)

    def _collect(self, message: Mapping[str, Any], buffers: Sequence[bytes]) -> None:
        """Files come in parts, since a Jupyter server takes no message over 10 MB."""
        if message.get("first"):
            self._parts = {}
        _name, content = self._parts.setdefault(message["file"], (str(message["name"]), bytearray()))
        if sum(len(held) for _name, held in self._parts.values()) <= MAX_UPLOAD:
            content += b"".join(buffers)

    def _send_plotly(self) -> None:
        try:
            self.send({"do": "plotly"}, [plotly_script()])
        except (InputError, OSError) as error:
            self._report(error)
            self.refresh()

    def _header(self) -> Markup | None:
        switch = [
            h(
                "button",
                code.upper(),
                type="button",
                lang=code,
                data_do="language",
                data_value=code,
                aria_label=f"{code.upper()}: {name}",
                aria_pressed=code == self.lang,
            )
            for code, name in _LANGUAGE_NAMES.items()
        ]
        languages = h("div.wp-languages", switch, role="group", aria_label=_("Language"))
        parts = [h("h2", self.title()) if self.title() else None, languages if self.switchable else None]
        return h("div.wp-header", parts) if any(parts) else None

    def _browser_settings(self) -> dict[str, object]:
        """What the script needs to know, and to say when the kernel cannot."""
        return {
            "lang": self.lang,
            "epoch": self._epoch,
            "key": self.storage_key,
            "slot": self._slot,
            "hours": self.storage_hours,
            "slow": _("No answer yet. The program is busy, or the connection is lost."),
            "offline": _("The connection is lost. Trying to get it back …"),
            "dead": _(
                "The program behind this page has stopped. Reload, or in JupyterLab run the cell again."
            ),
            "kept": _("What you did so far is kept in this browser."),
            "reload": _("Reload"),
            "unsaved": _("This browser cannot store your work. Download it if you want to keep it."),
            "long": _("That text is too long to send. Upload it as a file."),
            "unreadable": _("That file cannot be read."),
            "chartless": _("This browser cannot draw the chart."),
        }
