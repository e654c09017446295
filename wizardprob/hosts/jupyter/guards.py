"""What Voilà's routes lack: the token for its files, and a page that explains a full disk."""

import errno
from collections.abc import Iterator
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from markupsafe import Markup
from tornado.routing import Rule, RuleRouter
from tornado.web import Application, HTTPError
from voila.handler import VoilaHandler

from wizardprob.hosts.jupyter.pages import frame
from wizardprob.support.language import _, language

DISK_FULL = (errno.ENOSPC, errno.EDQUOT)


class TokenRequired(JupyterHandler):
    """Refuses whoever has not logged in. Voilà's handlers of files, the user's among them, ask nobody."""

    async def prepare(self) -> None:  # type: ignore[override]
        await super().prepare()
        if not self.current_user:
            raise HTTPError(403)

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "private, no-cache")


class ExplainsFullDisk(JupyterHandler):
    """Says why a page cannot start when there is no room for its kernel's connection file."""

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        _kind, error, _traceback = kwargs.get("exc_info", (None, None, None))
        if not (isinstance(error, OSError) and error.errno in DISK_FULL):
            super().write_error(status_code, **kwargs)
            return
        page = frame(self.request.path, "wizardprob")
        with language(page["lang"]):
            message = Markup('<h1>{}</h1><p role="alert">{}</p><p><a href="">{}</a></p>').format(
                _("The disk is full"),
                _(
                    "This page cannot start, because the computer that runs wizardprob has no room left. "
                    "Have some files deleted there. What your browser has kept is not affected."
                ),
                _("Try again"),
            )
        self.set_status(507)
        template = self.settings["voila_jinja2_env"].get_template("prose.html")
        self.finish(template.render(frame=page, cells=[((), message)]))


def rules(router: RuleRouter) -> Iterator[Rule]:
    """Every route that ends at a handler."""
    for rule in router.rules:
        if isinstance(rule.target, RuleRouter):
            yield from rules(rule.target)
        elif isinstance(rule.target, type):
            yield rule


def guard_voila(application: Application) -> None:
    """Put a guarded subclass in the place of each of Voilà's handlers that needs one."""
    for rule in rules(application.default_router):
        handler = rule.target
        if issubclass(handler, VoilaHandler):
            rule.target = type(handler.__name__, (ExplainsFullDisk, handler), {})
        elif handler.__module__.startswith("voila.") and not issubclass(handler, JupyterHandler):
            rule.target = type(handler.__name__, (TokenRequired, handler), {})
