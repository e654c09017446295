"""Tabs that run the real scripts and panels, while the test carries each message and fires each timer."""

import json
from functools import cache, partial

from tests.browser.harness import new_page, unused_port
from wizardprob.support.language import language
from wizardprob.views.frame import Frame, page_html
from wizardprob.views.kit.scripts import bundle, static
from wizardprob.views.open_page import OpenPage
from wizardprob.views.pages import build_page

HOST = """
window.outbox = [];
const host = {
  scope: "",
  connection: "starting",
  send: (envelope) => host.connection !== "offline" && outbox.push(JSON.stringify(envelope)),
  plotly: () => new Promise(() => {}),
};
window.pages = new Pages(host, () => {});
pages.open();
"""
# Timers wait for the test, no tap is a double tap, and a tab hears of the others only when it is woken.
PACE = """{
  const timers = new Map();
  let count = 0;
  window.setTimeout = (action, ms) => (ms < 1000 && timers.set(count + 1, action), ++count);
  window.clearTimeout = (id) => timers.delete(id);
  window.fireTimers = () => [...timers].map(([id, action]) => timers.delete(id) && action());
  performance.now = () => 1000 * ++count;
  addEventListener("storage", (event) => event.isTrusted && event.stopImmediatePropagation());
}"""
TYPE = """([selector, text]) => {
  const field = document.querySelector(selector);
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}"""
LEAVE = """(selector) => {
  const field = document.querySelector(selector);
  for (const type of ["change", "focusout"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}"""
FIELDS = "Object.fromEntries([...document.querySelectorAll('.wp [name]')].map(f => [f.name, f.value]))"


@cache
def _document(name):
    settings = {"version": "1", "page": {"name": name}}
    with language("en"):
        return page_html(
            build_page(name, "en"), Frame(f"{name}.html", "../", "page.css", "page.js", settings)
        )


class Tablet:
    """A browser's profile. No request leaves it."""

    def __init__(self, context):
        self.context, self.origin = context, f"http://127.0.0.1:{unused_port()}"
        self.last_tab, self._turn = None, 0
        context.add_init_script(PACE)
        context.route("**/*", self._serve)

    def _serve(self, route):
        name = route.request.url.rpartition("/")[2].partition("#")[0]
        if name.endswith(".html"):
            route.fulfill(body=_document(name.removesuffix(".html")), content_type="text/html")
        elif name == "page.js":
            route.fulfill(body=bundle(name) + HOST, content_type="text/javascript; charset=utf-8")
        else:
            route.fulfill(body=static("panel.css") + static("page.css"), content_type="text/css")

    def turn_to(self, tab):
        """Wait until this tab's process has what the last one stored."""
        earlier, self.last_tab = self.last_tab, tab
        if earlier not in (None, tab):
            self._turn += 1
            earlier.page.evaluate(f"localStorage.turn = {self._turn}")
            while tab.page.evaluate("localStorage.turn") != str(self._turn):
                pass

    def stored(self):
        """The entries, as the browser holds them."""
        kept = self.last_tab.run("({ ...localStorage })")
        return [json.loads(text) for key, text in sorted(kept.items()) if "|entry|" in key]


class Tab:
    """Until `deliver`, Python has heard nothing, and until `answer` the tab has not."""

    def __init__(self, tablet, name, prepare=lambda panel: None):
        self.tablet, self.name, self.prepare = tablet, name, prepare
        self.page = new_page(tablet.context)
        self.page.goto(f"{tablet.origin}/nothing")
        tablet.turn_to(self)
        self.page.goto(f"{tablet.origin}/en/{name}.html")
        self._begin()

    def _begin(self):
        while self.page.evaluate("pages.isRescuing"):
            pass
        self.python, self.replies, self.is_cut_off = {}, [], False

    def run(self, script, argument=None):
        self.tablet.turn_to(self)
        return self.page.evaluate(script, argument)

    # The user

    def offers(self, selector):
        return self.run("selector => document.querySelector(selector) !== null", selector)

    def tap(self, selector):
        self.run("selector => document.querySelector(selector).click()", selector)
        return self

    def type(self, name, text):
        self.run(TYPE, [f'[name="{name}"]', text])
        return self

    def leave(self, name):
        self.run(LEAVE, f'[name="{name}"]')
        return self

    def submit(self, name):
        self.run("name => document.getElementsByName(name)[0].form.requestSubmit()", name)
        return self

    def fields(self):
        return self.run(FIELDS)

    def text(self, selector=".wp"):
        return self.run("s => [...document.querySelectorAll(s)].map(e => e.textContent).join(' ')", selector)

    def warnings(self):
        return self.text(".wp-warning .wp-warn, .wp-messages .wp-warn")

    def reload(self):
        self.tablet.turn_to(self)
        self.page.reload()
        self._begin()
        return self

    def close(self):
        """End the tab without a last word, as a crash does. Another one waits until no lock is held."""
        self.run("addEventListener('pagehide', (event) => event.stopImmediatePropagation(), true)")
        other = Tab(self.tablet, "odds")
        self.page.close()
        while other.run("navigator.locks?.query().then(({ held }) => held.length)"):
            pass

    def wake(self):
        self.run("document.dispatchEvent(new Event('visibilitychange'))")
        return self

    def wait(self):
        self.run("void fireTimers()")
        return self

    # The connection

    def deliver(self, most=1000):
        for envelope in map(json.loads, self.run("most => outbox.splice(0, most)", most)):
            if "message" in envelope:
                self.python[envelope["page"]].receive(envelope)
            elif "open" in envelope and envelope["page"] not in self.python:
                panels = build_page(self.name, "en", prose=False).panels
                for panel in panels:
                    self.prepare(panel)
                self.python[envelope["page"]] = OpenPage(panels, partial(self._note, envelope["page"]))
        return self

    def _note(self, page, reply, _files):
        self.replies.append(json.dumps(reply | {"page": page}))

    def answer(self, most=1000):
        now, self.replies = self.replies[:most], self.replies[most:]
        self.run("all => all.forEach(text => pages.receive(JSON.parse(text), []))", now)
        return self

    def cut(self, *, loses_python=False):
        self.run("outbox.length = 0; pages.setConnection('offline')")
        self.python, self.replies, self.is_cut_off = {} if loses_python else self.python, [], True
        return self

    def connect(self):
        if self.is_cut_off:
            self.run("pages.reopen()")
            self.is_cut_off = False
        return self

    def settle(self):
        self.connect().wait()
        for _exchange in range(10):
            if not self.deliver().replies:
                assert not self.page.errors
                return self
            self.answer()
        raise AssertionError("The tab and Python never stop talking")
