"""Keeps the number of open sockets below what the event loop can wait for, and says so to those left out."""

import asyncio
from contextlib import suppress
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPMessageDelegate, HTTPServerRequest
from tornado.iostream import IOStream, StreamClosedError
from tornado.routing import Router
from tornado.web import Application

from wizardprob.hosts.server.limits import LARGEST_FORM
from wizardprob.support.language import LANGUAGES, _, language
from wizardprob.views.kit.markup import h, join

KEPT_FOR_REFUSALS = 20  # of the sockets
_SECONDS_TO_ASK, _SECONDS_TO_RETRY = 2, 10


class _Routes(Router):
    """The application's routes. A connection that brings a request is no longer idle."""

    def __init__(self, application: Application, idle: dict[IOStream, None]) -> None:
        self.application, self.idle = application, idle

    def find_handler(self, request: HTTPServerRequest, **kwargs: Any) -> HTTPMessageDelegate:
        connection: Any = request.connection
        self.idle.pop(connection.stream, None)
        return self.application.find_handler(request, **kwargs)


class LimitedServer(HTTPServer):
    """Every connection counts: WebSockets, requests, and those that a browser keeps for its next request.

    When all places are taken, the last kind makes room. Failing that, a newcomer is refused.
    """

    def initialize(self, application: Application, most: int) -> None:  # type: ignore[override]
        self._most = most
        self._open: set[IOStream] = set()
        self._used: set[IOStream] = set()
        self._idle: dict[IOStream, None] = {}  # those that have been answered, the longest ago first
        self._refusals: set[asyncio.Task[None]] = set()
        routes = _Routes(application, self._idle)
        super().initialize(routes, max_body_size=LARGEST_FORM, idle_connection_timeout=60, body_timeout=60)

    def handle_stream(self, stream: IOStream, address: Any) -> None:
        places = self._most - KEPT_FOR_REFUSALS
        if len(self._open) >= places:
            self._make_room(places)
        if len(self._open) < places:
            self._open.add(stream)
            super().handle_stream(stream, address)
        elif len(self._refusals) < KEPT_FOR_REFUSALS:
            refusal = asyncio.create_task(_refuse(stream))
            self._refusals.add(refusal)
            refusal.add_done_callback(self._refusals.discard)
        else:
            stream.close()

    def start_request(self, server_conn: Any, request_conn: Any) -> HTTPMessageDelegate:
        if server_conn.stream in self._used:
            self._idle[server_conn.stream] = None
        self._used.add(server_conn.stream)
        return super().start_request(server_conn, request_conn)

    def on_close(self, server_conn: Any) -> None:
        """Tornado also calls this for a connection that goes on as a WebSocket."""
        self._used.discard(server_conn.stream)
        self._idle.pop(server_conn.stream, None)
        self._forget_closed()
        super().on_close(server_conn)

    def _forget_closed(self) -> None:
        self._open = {stream for stream in self._open if not stream.closed()}

    def _make_room(self, places: int) -> None:
        self._forget_closed()
        while self._idle and len(self._open) >= places:
            oldest = next(iter(self._idle))
            del self._idle[oldest]
            self._open.discard(oldest)
            oldest.close()


async def _refuse(stream: IOStream) -> None:
    """A browser shows an answer only if its request has been read."""
    with suppress(StreamClosedError, TimeoutError):
        async with asyncio.timeout(_SECONDS_TO_ASK):
            await stream.read_until(b"\r\n\r\n", max_bytes=10 * LARGEST_FORM)
            await stream.write(_refusal())
    stream.close()


def _refusal() -> bytes:
    """A page in all languages, which needs no further connection."""
    texts = []
    for lang in LANGUAGES:
        with language(lang):
            text = _(
                "The server has as many connections as it can take. This page is tried again in a moment."
            )
            texts.append(h("p", text, lang=lang))
    page = str(
        join(h("meta", name="viewport", content="width=device-width"), h("title", "wizardprob"), texts)
    )
    head = [
        "HTTP/1.1 503 Service Unavailable",
        "Content-Type: text/html; charset=utf-8",
        f"Content-Length: {len(page.encode())}",
        f"Refresh: {_SECONDS_TO_RETRY}",
        "Cache-Control: no-store",
        "Connection: close",
    ]
    return "\r\n".join([*head, "", page]).encode()
