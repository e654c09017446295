"""A panel is a plain object: a message from the browser goes in, and HTML and effects come out."""

import hashlib
import json
import logging
import secrets
import threading
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import quote

from markupsafe import Markup

from wizardprob.state.store import Entry, Store
from wizardprob.support.language import InputError, _, current_language, language, not_possible
from wizardprob.support.records import read_kept, write_kept
from wizardprob.views.kit import saved
from wizardprob.views.kit.controls import note
from wizardprob.views.kit.frame import panel_header
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.messages import MAX_UPLOAD, Effect, Event, File, Reply, Upload, browser_texts
from wizardprob.views.kit.taken import TakenInputs

__all__ = ["MAX_UPLOAD", "MESSAGES", "Event", "File", "Panel"]

MESSAGES = Markup("<!--messages-->")  # Where `render` wants messages to stand. Without it, they stand on top.
DAMAGED = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError)
MOST_VIEWS = 16
MOST_INPUTS = 1000


class Panel:
    """A subclass sets its state, then calls `__init__`; it has `render` and a `do_NAME` for each action.

    An input counts only for the state that its user saw. While nothing but a panel's own inputs change its
    state, the pictures are of one *era*, and each input names the era of the picture that it was made on.
    """

    css: ClassVar[str] = ""
    switchable: ClassVar[bool] = True  # whether the language switch is shown
    name: str = ""  # under which the browser keeps the screen and typed text; without one it keeps neither
    kinds: Collection[str] = ()  # of the store's entries that this panel uses
    follows_typing: bool = False  # whether `typed` is called
    follows_drafts: bool = False  # whether it is called at least for text that is back in its field, unsent
    link_key: str = ""  # an address that ends in #KEY=… is passed to `linked`
    is_in_notebook: bool = True  # else the other pages are HTML files
    pause_minutes: float = 0  # after so long without input, `paused` is called. The snapshot needs a "time"
    turning_actions: Collection[str] = ()  # those after which the fields hold somebody else's text
    place: int = 0  # tells apart the panels of one class and name on a page
    own_lessons: Sequence[Path] = ()  # the folders of the teacher's own lessons that the host shows
    draws_on_greeting: bool = True  # not needed if nothing that the browser keeps can change the picture
    own_texts: Mapping[str, str] = {}  # in the place of some of `browser_texts`
    upload_limit: int = MAX_UPLOAD
    is_withheld: bool = False  # whether the panel shows nothing and takes no action, until that is changed

    def __init__(self, lang: str | None = None, *, store: Store | None = None) -> None:
        with language(lang or current_language()):
            self.lang = self.__first_lang = current_language()
        self.store = store or Store()
        self.address = ""  # of the page, once a browser has opened it
        self.is_same_tab = False  # whether the screen to restore is this tab's own
        self.listener: Callable[[Reply], None] | None = None  # gets the replies that no message asked for
        self.html = ""
        self.is_used = False  # whether an action or a program has changed it
        self.shared_inputs: TakenInputs | None = None  # from a host where the state outlasts the panel
        self.__own_inputs = TakenInputs(MOST_INPUTS)
        self.__era = "first"
        self.__lock = threading.RLock()
        self.__upload = Upload()
        self.__messages: list[Markup] = []
        self.__effects: list[Effect] = []
        self.__answered: dict[str, int] = {}
        self.__body = Markup()
        self.__view = ""
        self.__epoch = 0
        self.__is_opened = False
        with language(self.lang):
            self.__first_screen = self.__screen()
            self.__draw()

    # What a subclass provides

    def title(self) -> str:
        """The heading, if the panel has one."""
        return ""

    def render(self) -> Markup:
        """The panel's content, from its state alone."""
        raise NotImplementedError

    def browser_words(self) -> Mapping[str, object] | None:
        """What the browser needs to explain the panel's terms and to read it aloud, if it is to."""
        return None

    def snapshot(self) -> Any:
        """What `restore` needs to bring the screen back, as JSON data: by default the `Kept` attributes."""
        return write_kept(self) or None

    def restore(self, data: Any) -> None:
        """Bring back the screen of a `snapshot`. For damaged data it may raise."""
        if data:
            read_kept(self, data)

    def is_restorable(self) -> bool:
        """Whether `restore` would bring back all that the next tap depends on."""
        return True

    def entries_shown(self) -> list[Entry]:
        """The entries that the state was made from: by default, those whose ids are in the snapshot."""
        screen = self.__screen()
        entries = (entry for kind in self.kinds for entry in self.store.entries(kind))
        return [entry for entry in entries if f'"{entry.id}"' in screen]

    def basis(self) -> object:
        """JSON data that is equal for two panels exactly if a tap means the same in both."""
        screen, scope = self.__screen(), self.draft_scope()
        without_scope = screen.replace(f'"{scope}"', "") if scope else screen  # It may be drawn at random.
        return [without_scope, sorted(entry.revision for entry in self.entries_shown())]

    def overtaken(self, data: Any) -> None:
        """Called when another tab has changed one of `entries_shown`, with the snapshot from before."""
        self.restore(data)

    def forked(self, original: Entry) -> None:
        """Called when two tabs have saved an entry at once, and this one goes on with a copy."""

    def opened(self) -> None:
        """Called once, after `restore`, when the store holds the browser's entries."""

    def linked(self, fragment: str) -> None:
        """Called after `opened` with what follows the address's #, which the browser then drops."""

    def cleared(self) -> None:
        """Called when the device was cleared. By default the first screen comes back."""
        if self.__first_screen:
            self.restore(json.loads(self.__first_screen))

    def draft_scope(self) -> str:
        """Whose typed text the fields show. Each scope has its own."""
        return ""

    def typed(self, fields: Mapping[str, str]) -> None:
        """Called shortly after a field was edited, with `follows_typing`; see also `follows_drafts`."""

    def paused(self) -> None:
        """Called after `pause_minutes` without input, before any more is taken."""

    def idle(self) -> bool | None:
        """Called once an answer is on its way: the time to compute what the next tap will need.

        With True it asks to be called again, for a further slice of work, if no tap has come.
        """
        return None

    # What a subclass calls

    def say(self, text: object, kind: str = "info") -> None:
        """Show a message until the next action."""
        self.__messages.append(note(text, kind=kind))

    def progress(self, text: str, done: float | None = None) -> None:
        """Show a bar at once, from inside a slow action, until that is answered."""
        self.__effects.append(Effect({"do": "progress", "view": self.__view, "text": text, "done": done}))
        self.__tell_listener()

    def download(self, name: str, content: str | bytes, mime: str = "application/octet-stream") -> None:
        """Hand the user a file."""
        data = content.encode() if isinstance(content, str) else content
        self.__effects.append(
            Effect({"do": "download", "view": self.__view, "name": name, "mime": mime}, data)
        )

    def link_to(self, page: str, *, solutions: bool = False) -> str:
        """The address of another page in this panel's language, on whichever host shows it."""
        if self.is_in_notebook:
            return f"../{self.lang}/{'solutions/' if solutions else ''}{quote(page)}.ipynb"
        return f"../{self.lang}/{quote(page)}{'-solutions' if solutions else ''}.html"

    def clear_fields(self) -> None:
        """Drop what was typed or unfolded in the browser, so that it shows just what `render` gives."""
        self.__epoch += 1

    def begin_era(self) -> None:
        """Refuse the input that was made on earlier pictures, since the state has been replaced."""
        self.__era = secrets.token_hex(4)

    def refresh(self) -> None:
        """Draw again. Actions do so by themselves; any thread may call this."""
        with self.__lock, language(self.lang):
            self.__draw()
            self.__tell_listener()

    # What a host calls

    def receive(self, message: Mapping[str, Any], buffers: Sequence[bytes] = ()) -> Reply:
        """Answer a message from the browser. One that was answered before changes nothing."""
        with self.__lock, language(self.lang):
            is_this_store = message.get("store", self.store.id) == self.store.id
            stored = message.get("stored", 0) if is_this_store else 0
            self.store.hear(message.get("time"), stored, message.get("zone"))
            if message["do"] == "_part":
                self.__upload.add(message, buffers, self.upload_limit)
            elif not self.__is_repeated(message):
                self.__view = str(message.get("view", ""))
                self.__attempt(lambda: self.__dispatch(message))
                self.__note_answered(message)
                if self.draws_on_greeting or message["do"] not in ("_hello", "_ping"):
                    self.__draw()
            return self.reply()

    def act(self, do: str, value: object = "", files: Sequence[File] = (), **fields: str) -> Reply:
        """Do what a tap would do."""
        with self.__lock, language(self.lang):
            self.__attempt(lambda: self.__do(do, Event(str(value), fields, files, self.store.now)))
            self.__draw()
            return self.__tell_listener() or self.reply()

    def change(self, action: Callable[[], None]) -> None:
        """Change the panel from a program, and draw it again. Unlike with `act`, a mistake is raised."""
        with self.__lock, language(self.lang):
            action()
            self.__messages, self.is_used = [], True
            self.refresh()

    def reply(self) -> Reply:
        """The present picture, with the effects that no reply has carried yet."""
        effects, self.__effects = self.__effects, []
        with language(self.lang):
            return Reply(self.html, self.__settings(), self.__keep(), dict(self.__answered), effects)

    def think_ahead(self) -> bool:
        """Run `idle`, and say if it has more to do. A mistake is left for the tap that meets it too."""
        with self.__lock, language(self.lang), suppress(InputError):
            return bool(self.idle())
        return False

    # The actions that every panel has

    def do_language(self, event: Event) -> None:
        with language(event.value):
            self.lang = current_language()

    def do_delete_entry(self, event: Event) -> None:
        self.store.delete(self.__entry(event))

    def do_undelete_entry(self, event: Event) -> None:
        self.store.undelete(self.__entry(event))

    def do_clear_device(self, event: Event) -> None:
        self.__effects.append(Effect({"do": "clear", "view": self.__view}))

    def __entry(self, event: Event) -> Entry:
        return saved.entry_named(self.store, event.value)

    # Answering

    def __is_repeated(self, message: Mapping[str, Any]) -> bool:
        return "seq" in message and message["seq"] <= self.__answered.get(str(message.get("view", "")), 0)

    def __note_answered(self, message: Mapping[str, Any]) -> None:
        if "seq" in message:
            view = str(message.get("view", ""))
            self.__answered.pop(view, None)
            self.__answered[view] = message["seq"]
            self.__answered = dict(list(self.__answered.items())[-MOST_VIEWS:])

    def __dispatch(self, message: Mapping[str, Any]) -> None:
        if "entries" in message:
            self.__catch_up(message["entries"])
        match message["do"]:
            case "_hello":
                self.__open(message)
                self.__follow_link(message)
            case "_link":
                self.__follow_link(message)
            case "_ping":
                pass
            case "_typed" if self.is_withheld or self.__is_outdated(message):
                pass
            case "_typed":
                self.typed(message["fields"])
            case "_paused":
                self.paused()
            case "_cleared":
                self.store.clear()
                self.__messages = []
                self.cleared()
                self.clear_fields()
                self.begin_era()
            case _ if not self.__is_new_input(message):
                pass
            case _ if self.__is_outdated(message):
                self.__messages = []
                self.say(browser_texts()["outdated"], "warn")
            case do:
                files = self.__upload.take(self.upload_limit) if "files" in message else []
                value, fields = str(message.get("value", "")), message.get("fields", {})
                self.__do(str(do), Event(value, fields, files, self.store.now))

    def __is_new_input(self, message: Mapping[str, Any]) -> bool:
        taken = self.shared_inputs or self.__own_inputs
        return "id" not in message or taken.take(str(message["id"])[:40])

    def __is_outdated(self, message: Mapping[str, Any]) -> bool:
        """An input that was first sent to a host which has since been restarted may have been carried out."""
        is_in_doubt = message.get("firstHost") not in (None, "", self.__host())
        return is_in_doubt or message.get("era", self.__era) != self.__era

    def __host(self) -> str:
        return self.shared_inputs.id if self.shared_inputs else ""

    def __catch_up(self, entries: Sequence[Mapping[str, Any]]) -> None:
        shown, screen = self.entries_shown(), self.__screen()
        news = self.store.load(self.kinds, entries)
        for original in news.forked:
            if original in shown:
                self.forked(original)
        if any(entry in shown for entry in news.overtaken):
            self.__messages = []
            self.begin_era()
            self.overtaken(json.loads(screen or "null"))

    def __open(self, message: Mapping[str, Any]) -> None:
        """A second view, or work done before the first, is never overwritten by what the browser kept."""
        self.address = str(message.get("address", ""))
        if self.__is_opened:
            return
        self.__is_opened = True
        self.is_same_tab = bool(message.get("sameTab"))
        if self.switchable and message.get("language"):
            with suppress(InputError):
                self.do_language(Event(message["language"]))
        with language(self.lang):
            if message.get("screen") is not None and not self.is_used:
                try:
                    self.restore(message["screen"])
                    self.render()
                except DAMAGED:
                    self.cleared()
            self.opened()
        self.begin_era()
        match message.get("shown"):
            case {"basis": basis, "era": str(era)} if basis == self.__basis():
                self.__era = era

    def __follow_link(self, message: Mapping[str, Any]) -> None:
        fragment = str(message.get("fragment", ""))
        if self.link_key and fragment.startswith(f"{self.link_key}="):
            self.__messages = []
            self.__effects.append(Effect({"do": "unlink", "view": self.__view}))
            self.begin_era()
            self.linked(fragment)

    def __do(self, do: str, event: Event) -> None:
        self.__messages = []
        self.is_used = True
        handler: Callable[[Event], None] | None = getattr(self, f"do_{do}", None)
        if handler is None or self.is_withheld:
            raise not_possible(do)
        handler(event)

    def __attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
        except Exception as error:
            self.__report(error)

    def __report(self, error: Exception) -> None:
        text = str(error)
        if not isinstance(error, InputError):
            logging.getLogger(__name__).error("A panel failed", exc_info=error)
            cause = f"{type(error).__name__}: {error}"
            text = _("That did not work, through no fault of yours ({cause}).", cause=cause)
        if note(text, kind="bad") not in self.__messages:
            self.say(text, "bad")

    # Drawing

    def __draw(self) -> None:
        with language(self.lang):
            try:
                self.__body = Markup() if self.is_withheld else join(self.render())
            except Exception as error:  # The last controls stay, so that the user can choose something else.
                if not self.html and not isinstance(error, InputError):
                    raise
                self.__report(error)
            messages, body = h("div.wp-messages", self.__messages, role="alert"), self.__body
            page = body.replace(MESSAGES, messages, 1) if MESSAGES in body else messages + body
            self.html = str(join(panel_header(self.title(), self.switchable), page))

    def __tell_listener(self) -> Reply | None:
        if self.listener is None:
            return None
        reply = self.reply()
        self.listener(reply)
        return reply

    def __screen(self) -> str:
        data = self.snapshot()
        return "" if data is None else json.dumps(data, separators=(",", ":"))

    def __basis(self) -> str:
        return hashlib.sha256(json.dumps(self.basis(), sort_keys=True).encode()).hexdigest()[:16]

    def __keep(self) -> dict[str, Any]:
        screen = self.__screen() if self.__is_opened and self.name else ""
        store = self.store
        return {"screen": screen, "store": store.id, "changes": store.changes, "last": store.last_number}

    def __settings(self) -> dict[str, Any]:
        return {
            "lang": self.lang,
            "firstLang": self.__first_lang,
            "switchable": self.switchable,
            "epoch": self.__epoch,
            "era": self.__era,
            "basis": self.__basis(),
            "host": self.__host(),
            "isOpened": self.__is_opened,
            "isRestorable": self.is_restorable(),
            "name": self.name,
            "place": f"{type(self).__name__}{self.place}",
            "turningActions": list(self.turning_actions),
            "linkKey": self.link_key,
            "kinds": list(self.kinds),
            "draftScope": self.draft_scope(),
            "followsTyping": self.follows_typing,
            "followsDrafts": self.follows_typing or self.follows_drafts,
            "pauseMinutes": self.pause_minutes,
            "texts": {**browser_texts(), **self.own_texts},
        }
