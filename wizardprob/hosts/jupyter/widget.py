"""The one adapter that makes a panel a Jupyter widget. web/jupyter.js is its other half."""

import asyncio
import gzip
import os
from base64 import b64encode
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import anywidget
import traitlets
from markupsafe import Markup

from wizardprob.hosts.jupyter.stills import Pictured, bundle_of, leave_stills
from wizardprob.support.language import _, language
from wizardprob.views.kit.charts import plotly_file
from wizardprob.views.kit.frame import panel_header
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.messages import File, Reply
from wizardprob.views.kit.panel import Panel
from wizardprob.views.kit.scripts import bundle, static
from wizardprob.views.kit.still import still

_PICTURE = ["_html", "_settings", "_keep", "_answered"]
_BREATH = 0.01  # seconds between two slices of thinking ahead

leave_stills()


def _on_binder() -> bool:
    return "BINDER_LAUNCH_HOST" in os.environ or "BINDER_REPO_URL" in os.environ


def _storage_scope() -> str:
    """A JupyterHub's users share one origin, and so one storage. Binder's user names last for one launch."""
    return "" if _on_binder() else os.environ.get("JUPYTERHUB_USER", "")


def _host_texts() -> dict[str, str]:
    """On Binder a reload finds nothing, and the next launch may be on a host without the saved work."""
    if not _on_binder():
        return {
            "dead": _(
                "The program behind this page has stopped. Reload, or in JupyterLab run the cell again."
            )
        }
    ended = _("Binder has ended this session. Open the link or QR code again; reloading does not help.")
    offline = _(
        "The connection is lost. If it does not come back, Binder has ended this session: "
        "open the link or QR code again."
    )
    return {"dead": ended, "gone": ended, "offline": offline, "kept": "", "reload": ""}


def _packed_script() -> str:
    packed = b64encode(gzip.compress(bundle("jupyter.js").encode(), mtime=0)).decode()
    return static("unpack.js").replace('PACKED = ""', f'PACKED = "{packed}"')


class PanelWidget(Pictured, anywidget.AnyWidget):
    """A panel in a notebook.

    Notebooks are passed on, and a panel may come to show answers or somebody's work. A saved notebook
    therefore keeps only the first screen, and only if that holds no work, unless a subclass says otherwise.
    """

    _esm = _packed_script()
    _html = traitlets.Unicode().tag(sync=True)
    _settings = traitlets.Dict().tag(sync=True)
    _keep = traitlets.Dict().tag(sync=True)
    _answered = traitlets.Dict().tag(sync=True)
    _styles = traitlets.List(traitlets.Unicode()).tag(sync=True)
    _words = traitlets.Dict().tag(sync=True)
    _scope = traitlets.Unicode().tag(sync=True)
    _next_slice: asyncio.TimerHandle | None = None

    def __init__(self, panel: Panel) -> None:
        self.panel = panel
        self._styles = [static("panel.css"), static("widget.css"), panel.css]
        # A lesson's first panel brings the words for all.
        self._words = dict(panel.browser_words() or {}) if panel.place == 0 else {}
        self._scope = _storage_scope()
        self._set_picture(panel.reply())
        self._opening_html = panel.html
        self._opens_with_work = panel.is_used or any(map(panel.store.entries, panel.kinds))
        super().__init__()
        panel.listener = self._pass_on
        self.on_msg(lambda _widget, message, buffers: self.receive(message, buffers))

    @property
    def html(self) -> str:
        """What the browser shows."""
        return self.panel.html

    def still_picture(self) -> Markup:
        with language(self.panel.lang):
            if screen := self._screen_to_save():
                return join(still(screen), h("p", h("small", _("A still picture. Run the cell to use it."))))
            note = _("Run the cell to see this. What it shows is not saved with the notebook.")
            return still(join(panel_header(self.panel.title(), switchable=False), h("p", note)))

    def _screen_to_save(self) -> str:
        return "" if self._opens_with_work else self._opening_html

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return data | bundle_of(self), metadata

    def __repr__(self) -> str:
        with language(self.panel.lang):
            return f"{type(self).__name__}({self.panel.title()!r})"

    def act(self, do: str, value: object = "", files: Sequence[File] = (), **fields: str) -> None:
        """Do what a tap would do."""
        self.panel.act(do, value, files, **fields)

    def receive(self, message: Mapping[str, Any], buffers: Sequence[bytes] = ()) -> None:
        """Answer a message from the browser."""
        if message["do"] == "_plotly":
            path = plotly_file()
            self.send({"do": "plotly"}, [gzip.compress(path.read_bytes(), 2)] if path else [])
            return
        was_updated = self._html != self._opening_html
        self._pass_on(self.panel.receive(message, buffers))
        if message["do"] == "_hello":  # anywidget drops the updates that come while a slow browser starts it.
            self.send_state(["layout", "_dom_classes", *(_PICTURE if was_updated else ())])
        if message["do"] == "_ping":  # An update may have been lost.
            self.send_state(_PICTURE)
        self._think_ahead()

    def _think_ahead(self) -> None:
        """Each further slice waits in the kernel's event loop, so that a tap gets in between."""
        if self._next_slice:
            self._next_slice.cancel()
        if self.comm is not None and self.panel.think_ahead():
            with suppress(RuntimeError):  # Outside a kernel no loop runs.
                self._next_slice = asyncio.get_running_loop().call_later(_BREATH, self._think_ahead)

    def close(self) -> None:
        """Close the widget, and the layout that ipywidgets made for it."""
        self.panel.listener = None
        if self.comm is not None:
            self.layout.close()
        super().close()
        self._drawn = ""

    def _pass_on(self, reply: Reply) -> None:
        for effect in reply.effects:
            self.send(effect.message, [effect.content])
        with self.hold_sync():
            self._set_picture(reply)
        # Only now, so that the browser's answer does not wait for a still picture.
        self._drawn = self._screen_to_save()

    def _set_picture(self, reply: Reply) -> None:
        with language(reply.settings["lang"]):
            self._settings = {**reply.settings, "texts": reply.settings["texts"] | _host_texts()}
        self._html, self._keep, self._answered = reply.html, reply.keep, reply.answered
