"""A built site on loopback, below a path, as a plain web space serves it."""

import gzip
import threading
from contextlib import suppress
from functools import partial
from http.server import ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from wizardprob.hosts.browser.preview import QuietHandler

BELOW = "/some/path/"


class WebSpace:
    """`files` can be replaced. `refuses(path)` cuts connections; `gate` holds Python back.

    `headers(path)` adds to those of a file, or replaces them, and `compresses(path)` gzips it on the way.
    """

    def __init__(self, files):
        self.files, self.served = files, []
        self.refuses = lambda path: False
        self.headers = lambda path: {}
        self.compresses = lambda path: False
        self.sizes = {}  # of the files as they were sent
        self.closing = threading.Event()
        self.gate = threading.Event()
        self.gate.set()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, self))
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.base = self.origin + BELOW

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.closing.set()
        self.gate.set()
        self._server.shutdown()
        self._server.server_close()

    def go_offline(self):
        self.refuses = lambda path: True

    def send(self, output, path, content):
        output.write(content)


class _Handler(QuietHandler):
    def __init__(self, space, *arguments):
        self.space = space
        super().__init__(*arguments)

    def do_GET(self):
        path = unquote(urlsplit(self.path).path).removeprefix(BELOW) or "index.html"
        if path.endswith(".bin"):
            self.space.gate.wait()
        if self.space.refuses(path):
            return
        if path not in self.space.files:
            self.send_error(404)
            return
        content = self.space.files[path]
        self.space.served.append(path)
        self.send_response(200)
        if self.space.compresses(path):
            content = gzip.compress(content, 6)
            self.send_header("Content-Encoding", "gzip")
        self.space.sizes[path] = len(content)
        headers = {"Content-Type": self.guess_type(path), "Content-Length": str(len(content))}
        headers["Cache-Control"] = "no-store"  # What works offline then owes nothing to the HTTP cache.
        for name, value in (headers | self.space.headers(path)).items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(ConnectionError):  # The tab has gone meanwhile.
            self.space.send(self.wfile, path, content)
