"""Puts the server together, and runs it."""

import asyncio
import gc
import logging
import os
import re
import secrets
import signal
import sys
import threading
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tornado.web import Application

from wizardprob.hosts.private_files import protect_data_folder
from wizardprob.hosts.server import limits, pages, rooms
from wizardprob.hosts.server.access import Server
from wizardprob.hosts.server.connections import LimitedServer
from wizardprob.hosts.server.database import Database
from wizardprob.hosts.server.place import Place
from wizardprob.hosts.server.sockets import PanelSocket
from wizardprob.hosts.server.tabs import Tabs
from wizardprob.hosts.server.turns import Turns
from wizardprob.support.language import LANGUAGES, InputError, _, current_language, set_language
from wizardprob.support.slow_work import run_slow

_SWEEP_SECONDS = 3600
_SHORTEST_TOKEN = 16


def application(server: Server) -> Application:
    """All routes. They answer with the base path and without, since some proxies take it off."""
    lang, room, page = f"(?P<lang>{'|'.join(LANGUAGES)})", "/room/(?P<code>[^/]+)", r"(?P<name>[^/]+)\.html"
    routes = {
        "/?": pages.Front,
        "/assets/[^/]+/(?P<name>[^/]+)": pages.AssetHandler,
        "/socket": PanelSocket,
        rf"/{lang}/rooms\.html": rooms.Opening,
        rf"/{lang}/join\.html": rooms.RoomCodePage,
        f"/{lang}/{page}": pages.OwnPage,
        f"{room}/?": rooms.Link,
        f"{room}/socket": PanelSocket,
        rf"{room}/{lang}/join\.html": rooms.Door,
        f"{room}/{lang}/{page}": rooms.RoomPage,
    }
    base, given = re.escape(server.place.base.rstrip("/")), {"server": server}
    rules: list[Any] = [(f"(?:{base})?{path}", handler, given) for path, handler in routes.items()]
    return Application(
        rules,
        default_handler_class=pages.Missing,
        default_handler_args=given,
        compress_response=True,
        websocket_ping_interval=30,
        log_function=lambda handler: None,  # No record is kept of who asked for what.
    )


def serve(
    page: str,
    announce: Callable[[str], None],
    *,
    host: str,
    port: int,
    browser: bool,
    rooms_file: Path,
    url: str | None = None,
    own_lessons: Sequence[Path] = (),
) -> None:
    """Serve until Ctrl+C. `announce` gets the link to the page, with the token that it needs."""
    place = Place(url or f"http://{host}:{port}/", _token(), tuple(own_lessons), is_behind_proxy=bool(url))
    link = f"{place.url}{current_language()}/{quote(page)}.html?token={place.token}"
    protect_data_folder()
    database = Database(rooms_file)
    try:
        database.check()
    except InputError as error:
        raise InputError(f"{rooms_file}: {error} " + _("Name another file with --rooms.")) from None
    _prepare_process(link)

    def started() -> None:
        announce(link)
        if browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

    with suppress(KeyboardInterrupt):
        asyncio.run(_run(place, database, host, port, started))


def _token() -> str:
    token = os.environ.get("WIZARDPROB_TOKEN") or secrets.token_hex(24)
    if not re.fullmatch(f"[A-Za-z0-9_-]{{{_SHORTEST_TOKEN},}}", token):
        raise InputError(
            _("WIZARDPROB_TOKEN needs at least {n} letters or digits, and nothing else.", n=_SHORTEST_TOKEN)
        )
    return token


def _prepare_process(link: str) -> None:
    os.environ["WIZARDPROB_SERVER"] = link  # For the teacher's page, whose own address has lost the token.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    set_language(current_language())  # Threads do not inherit that of the command.
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    sys.setswitchinterval(0.001)  # The thread that carries the messages needs many short turns.
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 8 * limits.MOST_TABS if most == resource.RLIM_INFINITY else min(8 * limits.MOST_TABS, most)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    gc.set_threshold(20_000)
    gc.freeze()  # Else each full collection walks through all that was imported, while everybody waits.


def _load_coach() -> None:
    import_module("wizardprob.coach.bots")


async def _run(place: Place, database: Database, host: str, port: int, started: Callable[[], None]) -> None:
    turns, loop = Turns(), asyncio.get_running_loop()
    tabs = Tabs(place, turns)
    database.on_closing = lambda room: loop.call_soon_threadsafe(tabs.spread_news, room)
    routes = application(Server(place, database, turns, tabs))
    LimitedServer(routes, limits.MOST_CONNECTIONS).listen(port, host)
    started()
    try:
        with suppress(InputError):
            await turns.run("start", lambda: run_slow(_load_coach))
        while True:
            await turns.run("sweep", database.sweep)
            await asyncio.sleep(_SWEEP_SECONDS)
            database.close_unused(tabs.has_any_in)
    finally:
        turns.stop()
