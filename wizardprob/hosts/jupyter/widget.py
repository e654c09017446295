"""The one adapter that makes a panel a Jupyter widget. web/jupyter.js is its other half."""

import gzip
import os
from base64 import b64encode
from collections.abc import Mapping, Sequence
from typing import Any

import anywidget
import traitlets

from wizardprob.support.language import _, language
from wizardprob.views.kit.charts import plotly_file
from wizardprob.views.kit.messages import File, Reply
from wizardprob.views.kit.panel import Panel
from wizardprob.views.kit.scripts import bundle, static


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


class PanelWidget(anywidget.AnyWidget):
    """A panel in a notebook."""

    _esm = _packed_script()
    _html = traitlets.Unicode().tag(sync=True)
    _settings = traitlets.Dict().tag(sync=True)
    _keep = traitlets.Dict().tag(sync=True)
    _answered = traitlets.Dict().tag(sync=True)
    _styles = traitlets.List(traitlets.Unicode()).tag(sync=True)
    _scope = traitlets.Unicode().tag(sync=True)

    def __init__(self, panel: Panel) -> None:
        self.panel = panel
        self._styles = [static("panel.css"), panel.css]
        self._scope = _storage_scope()
        self._set_picture(panel.reply())
        super().__init__()
        panel.listener = self._pass_on
        self.on_msg(lambda _widget, message, buffers: self.receive(message, buffers))

    @property
    def html(self) -> str:
        """What the browser shows."""
        return self.panel.html

    def act(self, do: str, value: object = "", files: Sequence[File] = (), **fields: str) -> None:
        """Do what a tap would do."""
        self.panel.act(do, value, files, **fields)

    def receive(self, message: Mapping[str, Any], buffers: Sequence[bytes] = ()) -> None:
        """Answer a message from the browser."""
        if message["do"] == "_plotly":
            path = plotly_file()
            self.send({"do": "plotly"}, [gzip.compress(path.read_bytes(), 2)] if path else [])
            return
        self._pass_on(self.panel.receive(message, buffers))
        if message["do"] == "_ping":  # An update may have been lost.
            self.send_state(["_html", "_settings", "_keep", "_answered"])
        self.panel.think_ahead()

    def close(self) -> None:
        """Close the widget, and the layout that ipywidgets made for it."""
        self.panel.listener = None
        if self.comm is not None:
            self.layout.close()
        super().close()

    def _pass_on(self, reply: Reply) -> None:
        for effect in reply.effects:
            self.send(effect.message, [effect.content])
        with self.hold_sync():
            self._set_picture(reply)

    def _set_picture(self, reply: Reply) -> None:
        with language(reply.settings["lang"]):
            self._settings = {**reply.settings, "texts": reply.settings["texts"] | _host_texts()}
        self._html, self._keep, self._answered = reply.html, reply.keep, reply.answered
