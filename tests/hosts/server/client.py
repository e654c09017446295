"""A device without a browser: the app's requests and socket messages, at a fraction of the cost."""

import json
import re
import time
from base64 import b64decode
from html import unescape
from http.cookiejar import CookieJar
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener
from uuid import uuid4

from websockets.sync.client import connect

from tests.browser.harness import PATIENCE
from tests.views.screen import Screen

_SETTINGS = re.compile(r'<script type="application/json" id="page-settings">(.*?)</script>')
_BUTTON = re.compile(r"<button ([^<>]*\bdata-do=[^<>]*)>")


class Device:
    """Has its own cookies. `heard` is every byte that the server has sent to it."""

    def __init__(self, base):
        self.base, self.cookies, self.heard = base, CookieJar(), []
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def get(self, path, form=None, **headers):
        """Follows redirects. The answer has `status`, `url` and `html`."""
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        request = Request(urljoin(self.base, path), form and urlencode(form).encode(), headers)
        try:
            response = self._opener.open(request, timeout=PATIENCE)
        except HTTPError as error:
            response = error
        with response:
            self.heard.append(response.read().decode())
        return SimpleNamespace(status=response.status, url=response.url, html=self.heard[-1])

    def open(self, path, **options):
        return Tab(self, self.get(path), **options)

    def open_room(self, token, kind="class", lang="en"):
        """Returns the room's code."""
        answer = self.get(f"{lang}/rooms.html?token={token}", {"kind": kind})
        assert answer.status == 200, answer.html
        return re.search(r"/room/(\w+)/", answer.url)[1]

    def knock(self, code, lang="en", **form):
        return self.get(f"room/{code}/{lang}/join.html", form)

    def join(self, code, name, lang="en"):
        answer = self.knock(code, lang, name=name)
        assert answer.url.endswith("start.html"), answer.html
        return Tab(self, answer)

    def socket(self, path, **options):
        request = Request(urljoin(self.base, path))
        self.cookies.add_cookie_header(request)
        headers = {"Cookie": request.get_header("Cookie", "")}
        settings = {
            "proxy": None,
            "open_timeout": PATIENCE,
            "max_size": None,
            "ping_interval": None,
            "max_queue": None,
        }
        return connect(
            request.full_url.replace("http", "ws", 1), additional_headers=headers, **settings | options
        ).__enter__()


class Tab:
    """An open page. Like the script, it fetches the page anew when the server says so."""

    def __init__(self, device, answer, **options):
        self.device, self.name, self.number, self.seq = device, uuid4().hex, 0, 0
        self.downloads, self.refusals, self.socket = [], [], None
        self._take(answer)
        self.reconnect(**options)

    def _take(self, answer):
        self.answer, self.number = answer, self.number + 1
        self.settings = json.loads(_SETTINGS.search(answer.html)[1])
        self.pictures = [None] * answer.html.count(" data-panel>")
        self.is_outdated = False

    def reconnect(self, **options):
        query = urlencode({"tab": self.name, "page": self.settings["page"]["name"]})
        self.socket = self.device.socket(f"{self.settings['root']}socket?{query}", **options)
        self._greet()

    def _greet(self):
        if self.pictures:
            hellos = [self.envelope(place, "_hello", entries=[]) for place in range(len(self.pictures))]
            self.send({"page": self.number, "open": self.settings["page"]}, *hellos)
            self.wait(lambda: self.is_outdated or self._has_answered(len(self.pictures) - 1))

    def follow(self):
        """Wait until the server has another page for this address, and open that."""
        self.wait(lambda: self.is_outdated)
        self.send({"page": self.number, "close": True})
        self._take(self.device.get(self.answer.url))
        self._greet()
        return self

    def envelope(self, place, do, value="", **more):
        self.seq += 1
        message = {"do": do, "value": value, "fields": {}, "view": self.name, "seq": self.seq, **more}
        return {"page": self.number, "panel": place, "message": message}

    def send(self, *envelopes):
        self.socket.send(json.dumps(envelopes))

    def _has_answered(self, place):
        return self.pictures[place] and self.pictures[place]["answered"].get(self.name) == self.seq

    def hear(self, timeout=PATIENCE):
        text = self.socket.recv(timeout)
        self.device.heard.append(text)
        for envelope in json.loads(text):
            if "refused" in envelope:
                self.refusals.append(envelope["refused"])
            elif envelope["page"] != self.number:
                continue
            elif "reload" in envelope:
                self.is_outdated = True
            else:
                self.pictures[envelope["panel"]] = envelope["picture"]
                effects = zip(envelope["effects"], envelope["buffers"], strict=True)
                self.downloads += [b64decode(data) for effect, data in effects if effect["do"] == "download"]

    def wait(self, condition):
        while not condition():
            self.hear()
        return self

    def shows(self, text):
        """Wait until the page has this text."""
        return self.wait(lambda: text in self.text)

    def sync(self):
        """Take in all that has happened in the room so far."""
        self.act("_ping", place=0)
        return self

    @property
    def html(self):
        return "".join(picture["html"] for picture in self.pictures if picture)

    @property
    def text(self):
        return Screen(SimpleNamespace(html=self.html)).text

    def place_of(self, do):
        """The first panel that offers an action."""
        offers = re.compile(f'data-(do|submit|change|upload)="{do}"')
        return next(place for place, picture in enumerate(self.pictures) if offers.search(picture["html"]))

    def act(self, do, value="", place=None, **more):
        """Send an action, offered or not, wait for the answer, and return the seconds that it took."""
        place = self.place_of(do) if place is None else place
        start = time.perf_counter()
        self.send(self.envelope(place, do, value, **more))
        self.wait(lambda: self._has_answered(place))
        return time.perf_counter() - start

    def buttons(self, place=0):
        """The attributes of each button of a panel that can be pressed."""
        tags = _BUTTON.findall(self.pictures[place]["html"])
        found = [dict(re.findall(r'([\w-]+)(?:="([^"]*)")?', tag)) for tag in tags]
        return [button for button in found if "disabled" not in button]

    def press(self, button, place=0, **more):
        return self.act(button["data-do"], unescape(button.get("data-value", "")), place, **more)

    def tap(self, do, **more):
        """Press the first button with this action."""
        place = self.place_of(do)
        return self.press(next(each for each in self.buttons(place) if each["data-do"] == do), place, **more)

    @property
    def main_button(self):
        """What would get the keyboard's focus, if anything."""
        return next((button for button in self.buttons() if "data-focus" in button), None)

    @property
    def phase(self):
        return re.search(r'data-phase="([\w-]+)"', self.html)[1]

    @property
    def has_failed(self):
        return bool(re.search(r'wp-messages" role="alert"><div class="wp-note wp-bad', self.html))

    @property
    def path(self):
        return urlsplit(self.answer.url).path

    def close(self):
        self.socket.close()
