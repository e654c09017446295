"""What runs in the site's web worker: it opens pages, answers messages, and loads libraries when needed."""

import io
import json
import lzma
import sys
import zipfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from wizardprob.support import site_source
from wizardprob.support.language import InputError, _
from wizardprob.views.kit.panel import Panel
from wizardprob.views.open_page import OpenPage
from wizardprob.views.pages import build_page

LIBRARIES = Path("/libraries")
PACKAGE_PARENT = Path(__file__).parents[3]

# Gives the content of a file of the site, or nothing. If it may not wait, it only begins a download.
Fetch = Callable[[str, bool], Any]


class LibraryFinder:
    """The first of Python's finders: it installs a module's archive, and leaves the finding to the others."""

    def __init__(self, libraries: Mapping[str, Any], fetch: Fetch) -> None:
        self.may_wait = True
        self._missing = dict(libraries)
        self._homes = {module: name for name, library in libraries.items() for module in library["modules"]}
        self._fetch = fetch

    def find_spec(self, module: str, path: object = None, target: object = None) -> None:
        self._install(self._homes.get(module, ""))

    def _install(self, name: str) -> None:
        if name not in self._missing:
            return
        for needed in self._missing[name]["needs"]:
            self._install(needed)
        packed = self._fetch(self._missing[name]["file"], self.may_wait)
        if not packed:
            raise InputError(_("A part of the app could not be loaded. Check the connection, and try again."))
        _put_in_place(name, self._missing[name]["place"], lzma.decompress(packed.to_bytes()))
        del self._missing[name]


def _put_in_place(name: str, place: str, content: bytes) -> None:
    if place == "package":
        zipfile.ZipFile(io.BytesIO(content)).extractall(PACKAGE_PARENT)
        sys.path_importer_cache.clear()  # Its finders remember which files a folder had.
        return
    LIBRARIES.mkdir(exist_ok=True)
    if place == "folder":
        zipfile.ZipFile(io.BytesIO(content)).extractall(LIBRARIES / name)
    else:
        (LIBRARIES / name).write_bytes(content)
    sys.path.append(str(LIBRARIES / name))


class Runtime:
    """The pages of one visit, each under the number that web/page.js gave it."""

    def __init__(self, libraries: str, fetch: Fetch, post: Callable[..., None]) -> None:
        self._finder = LibraryFinder(json.loads(libraries), fetch)
        sys.meta_path.insert(0, self._finder)
        site_source.open_site = lambda lessons: _own_file
        self._post = post
        self._pages: dict[int, OpenPage] = {}
        self._last_used: Panel | None = None

    def receive(self, text: str, buffers: Sequence[Any]) -> None:
        """Open a page, close one, or hand a message to one of its panels."""
        envelope = json.loads(text)
        number = envelope["page"]
        if "open" in envelope:
            panels = _in_a_package if envelope["open"].pop("is_package", False) else panels_of
            self._pages[number] = OpenPage(panels(**envelope["open"]), partial(self._send, number))
        elif "close" in envelope:
            closed = self._pages.pop(number, None)
            if closed and self._last_used in closed.panels:
                self._last_used = None
        else:
            self._last_used = self._pages[number].receive(envelope, [part.to_bytes() for part in buffers])

    def think_ahead(self) -> bool:
        """Use a quiet moment, and say whether there is more to do. It waits for no download."""
        self._finder.may_wait = False
        try:
            return bool(self._last_used and self._last_used.think_ahead())
        finally:
            self._finder.may_wait = True

    def _send(self, number: int, envelope: dict[str, Any], buffers: list[bytes]) -> None:
        self._post(json.dumps({**envelope, "page": number}), buffers)


def panels_of(
    lang: str, solutions: bool, own_lessons: list[str], name: str = "", folder: str = ""
) -> list[Panel]:
    """The panels of a page of the package, or of an own lesson's folder."""
    lessons = [Path(lesson) for lesson in own_lessons]
    page = build_page(name or Path(folder), lang, solutions=solutions, own_lessons=lessons, prose=False)
    return page.panels


def _in_a_package(**page: Any) -> list[Panel]:
    from wizardprob.views.lesson.platform import platform_page

    return platform_page(**page, prose=False).panels


def _own_file(path: str) -> bytes:
    """A file of the site, whose root is this worker's name."""
    worker = import_module("js")
    request = worker.XMLHttpRequest.new()
    request.open("GET", worker.name + path, False)
    request.responseType = "arraybuffer"
    with suppress(import_module("pyodide.ffi").JsException):
        request.send()
    if request.status != 200:
        raise InputError(_("A part of the app could not be loaded. Check the connection, and try again."))
    return bytes(request.response.to_bytes())
