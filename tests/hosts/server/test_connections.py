"""The limit on sockets, which on Windows keeps the event loop alive."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from tornado.netutil import bind_sockets
from tornado.web import Application, RequestHandler
from tornado.websocket import WebSocketHandler, websocket_connect

from wizardprob.hosts.server.connections import KEPT_FOR_REFUSALS, LimitedServer

PLACES = 4


class Hello(RequestHandler):
    def get(self):
        self.write("hello")


class Echo(WebSocketHandler):
    def on_message(self, message):
        self.write_message(message)


@pytest.fixture
def serving():
    """Runs a coroutine function with the port of a server that has few places."""

    async def run(visit):
        server = LimitedServer(Application([("/", Hello), ("/echo", Echo)]), PLACES + KEPT_FOR_REFUSALS)
        (listener,) = bind_sockets(0, "127.0.0.1", socket.AF_INET)
        server.add_socket(listener)
        async with asyncio.timeout(60):
            await visit(listener.getsockname()[1])
        server.stop()

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one.
        yield lambda visit: thread.submit(asyncio.run, run(visit)).result()


async def ask(port):
    """The answer to a request, and the connection, which stays open."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(b"GET / HTTP/1.1\r\nHost: here\r\n\r\n")
    return (await reader.read(5000)).decode(), writer


def test_websockets_and_silent_connections_count_and_the_next_visitor_is_told(serving):
    async def visit(port):
        tabs = [await websocket_connect(f"ws://127.0.0.1:{port}/echo") for _tab in range(PLACES - 1)]
        _reader, silent = await asyncio.open_connection("127.0.0.1", port)
        refusal, refused = await ask(port)
        assert (
            refusal.startswith("HTTP/1.1 503")
            and "as many connections" in refusal
            and "keine weitere Verbindung" in refusal
        )
        flood = [await asyncio.open_connection("127.0.0.1", port) for _each in range(KEPT_FOR_REFUSALS + 5)]
        assert await flood[-1][0].read() == b""
        for tab in tabs:
            await tab.write_message("still here")
            assert await tab.read_message() == "still here"
            tab.close()
            await tab.read_message()
        for writer in (silent, refused, *(writer for _reader, writer in flood)):
            writer.close()
        answer, writer = await ask(port)
        writer.close()
        assert answer.endswith("hello")

    serving(visit)


def test_connections_that_browsers_keep_for_later_make_room(serving):
    async def visit(port):
        tab = await websocket_connect(f"ws://127.0.0.1:{port}/echo")
        answers = [await ask(port) for _visitor in range(3 * PLACES)]
        await tab.write_message("still here")
        assert await tab.read_message() == "still here"
        assert all(answer.endswith("hello") for answer, _writer in answers)
        tab.close()
        for _answer, writer in answers:
            writer.close()

    serving(visit)
