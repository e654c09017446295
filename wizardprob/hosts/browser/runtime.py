"""What runs in the site's web worker: it opens pages, answers messages, and loads libraries when needed."""

import io
import json
import sys
import zipfile
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

from wizardprob.support.language import InputError, _
from wizardprob.views.kit.panel import Panel
from wizardprob.views.open_page import OpenPage
from wizardprob.views.pages import build_page

LIBRARIES = Path("/libraries")


class LibraryFinder:
    """The last of Python's finders: it fetches the archive with a module that is not there yet."""

    def __init__(self, libraries: Mapping[str, Any], fetch: Callable[[str], Any]) -> None:
        self._missing = dict(libraries)
        self._fetch = fetch

    def find_spec(self, module: str, path: object = None, target: object = None) -> ModuleSpec | None:
        name = next((name for name, known in self._missing.items() if module in known["modules"]), None)
        if name is None:
            return None
        content = self._fetch(self._missing[name]["file"])
        if not content:
            raise InputError(_("A part of the app could not be loaded. Check the connection, and try again."))
        self._install(name, content.to_bytes())
        del self._missing[name]
        return PathFinder.find_spec(module)

    def _install(self, name: str, content: bytes) -> None:
        LIBRARIES.mkdir(exist_ok=True)
        if self._missing[name]["mustUnpack"]:
            zipfile.ZipFile(io.BytesIO(content)).extractall(LIBRARIES / name)
        else:
            (LIBRARIES / name).write_bytes(content)
        sys.path.append(str(LIBRARIES / name))


class Runtime:
    """The pages of one visit, each under the number that web/page.js gave it."""

    def __init__(self, libraries: str, fetch: Callable[[str], Any], post: Callable[..., None]) -> None:
        sys.meta_path.append(LibraryFinder(json.loads(libraries), fetch))
        self._post = post
        self._pages: dict[int, OpenPage] = {}
        self._last_used: Panel | None = None

    def receive(self, text: str, buffers: Sequence[Any]) -> None:
        """Open a page, close one, or hand a message to one of its panels."""
        envelope = json.loads(text)
        number = envelope["page"]
        if "open" in envelope:
            self._pages[number] = OpenPage(_panels(**envelope["open"]), partial(self._send, number))
        elif "close" in envelope:
            self._pages.pop(number, None)
            self._last_used = None
        else:
            self._last_used = self._pages[number].receive(envelope, [part.to_bytes() for part in buffers])

    def think_ahead(self) -> None:
        """Use a quiet moment."""
        panel, self._last_used = self._last_used, None
        if panel:
            panel.think_ahead()

    def _send(self, number: int, envelope: dict[str, Any], buffers: list[bytes]) -> None:
        self._post(json.dumps({**envelope, "page": number}), buffers)


def _panels(
    lang: str, solutions: bool, own_lessons: list[str], name: str = "", folder: str = ""
) -> list[Panel]:
    lessons = [Path(lesson) for lesson in own_lessons]
    page = build_page(name or Path(folder), lang, solutions=solutions, own_lessons=lessons, prose=False)
    return page.panels
