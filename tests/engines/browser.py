"""One small interface to three engines. An element is named by a CSS selector, and perhaps by its text."""

import re
from base64 import b64decode
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from selenium.common import exceptions
from selenium.webdriver.support.select import Select

from tests.browser.harness import PATIENCE, wait_until
from tests.engines import drivers
from tests.engines.proxy import LOOPBACK, Proxy

# What the browsers ask of their makers by themselves, whatever is switched off. The proxy refuses it.
OWN_TRAFFIC = {
    "chromium": r"(?!fonts\.|ajax\.)[\w.-]+\.(google|googleapis|gstatic|gvt1)\.com",
    "firefox": r"[\w.-]+\.(mozilla\.(com|net|org)|firefox\.com)",
    "webkit": "",
}
PAGE_CHANGED = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.NoSuchElementException,
)
VISIBLE = """const [selector, text] = arguments;
return [...document.querySelectorAll(selector)].filter(
  (each) => each.getClientRects().length && (each.innerText ?? each.textContent).includes(text));"""
# WebKitGTK's browser asks where to save in a dialog that no driver reaches, so there the link is caught.
CATCH_DOWNLOAD = """window.caught = null;
const click = HTMLAnchorElement.prototype.click;
async function save(link) {
  HTMLAnchorElement.prototype.click = click;
  removeEventListener("click", onClick, true);
  const reader = new FileReader();
  reader.onload = () => (window.caught = [link.download, reader.result.split("base64,")[1]]);
  reader.readAsDataURL(await (await fetch(link.href)).blob());
}
function onClick(event) {
  const link = event.target.closest("a[download]");
  if (link) { event.preventDefault(); save(link); }
}
addEventListener("click", onClick, true);
HTMLAnchorElement.prototype.click = function () { this.download ? save(this) : click.call(this); };"""


@contextmanager
def opened(engine, folder):
    """A browser with a new profile below `folder`. It reaches 127.0.0.1 and nothing else."""
    with closing(Proxy()) as proxy, drivers.started(engine, proxy.address, Path(folder)) as driver:
        driver.set_script_timeout(PATIENCE)
        yield Browser(engine, driver, proxy, Path(folder) / "downloads")


class Browser:
    def __init__(self, engine, driver, proxy, downloads):
        self.engine, self.driver = engine, driver
        self._proxy, self._downloads = proxy, downloads

    def open(self, url):
        """Go to an address. Wait for what you expect to see there."""
        self.driver.get(url)

    def reload(self):
        if self.engine != "firefox":
            self.driver.refresh()
            return
        # Firefox's driver would force the reload past the service worker, which a user's reload does not.
        self.driver.execute_script("window.isOldPage = true; setTimeout(() => location.reload())")
        self.wait_for("!window.isOldPage && document.readyState !== 'loading'")

    def set_offline(self, offline=True):
        """Make every connection fail, as on a dead Wi-Fi. `navigator.onLine` stays true."""
        self._proxy.is_online = not offline

    def evaluate(self, expression):
        """The value of a JavaScript expression, or of the promise that it gives."""
        return self.driver.execute_script(f"return ({expression});")

    def wait_for(self, expression):
        """The first true value of a JavaScript expression."""
        return wait_until(lambda: self.evaluate(expression), f"{expression} in {self.engine}")

    def count(self, selector, text=""):
        """How many such elements are visible now."""
        return len(self.driver.execute_script(VISIBLE, selector, text))

    def wait(self, selector, text=""):
        """Wait until such an element is visible."""
        self._use(selector, text, lambda element: None)

    def settle(self):
        """Wait until there is a panel, every tap has been answered, and no bot's move is playing out."""
        busy = ".wp[data-busy], .wp[data-playing]"
        self.wait_for(f"!!document.querySelector('.wp') && !document.querySelector('{busy}')")

    def read(self, selector, attribute=None):
        """The text of the first such element, or an attribute. That of 'value' is what a field holds now."""
        return self._use(selector, "", lambda found: found.get_attribute(attribute or "innerText"))

    def tap(self, selector, text=""):
        """Click the first such element, once it is enabled. This does not wait for an answer."""

        def click(element):
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
            element.click()

        self._use(f":is({selector}):not(:disabled, [aria-disabled=true])", text, click)

    def type(self, selector, text):
        """Type over what a field holds, key by key. A line break is the Enter key."""

        def overwrite(element):
            self.driver.execute_script("arguments[0].focus(); arguments[0].select()", element)
            element.send_keys(text.replace("\n", "\ue007") or "\ue003")

        self._use(selector, "", overwrite)

    def choose(self, selector, value):
        """Choose an option of a select element."""
        self._use(selector, "", lambda element: Select(element).select_by_value(str(value)))

    def download(self, selector, text=""):
        """Tap, and return the path of the file that this downloads."""
        if self.engine == "webkit":
            self.driver.execute_script(CATCH_DOWNLOAD)
            self.tap(selector, text)
            name, content = self.wait_for("window.caught")
            (self._downloads / name).write_bytes(b64decode(content))
            return self._downloads / name
        before = set(self._downloads.iterdir())
        self.tap(selector, text)

        def finished():
            new = set(self._downloads.iterdir()) - before
            unfinished = [
                path for path in new if path.suffix in (".part", ".crdownload") or path.name[0] == "."
            ]
            return not unfinished and [path for path in new if path.stat().st_size]

        return wait_until(finished, "the download")[0]

    def screenshot(self, path):
        Path(path).write_bytes(self.driver.get_screenshot_as_png())

    @property
    def requests(self):
        """Every address that pages and workers have asked the network for. A socket is tunnel://HOST:PORT."""
        own_traffic = re.compile(OWN_TRAFFIC[self.engine])
        return [url for url in self._proxy.requests if not own_traffic.fullmatch(urlsplit(url).hostname)]

    @property
    def outside_requests(self):
        """Those for another host. They were not sent."""
        return [url for url in self.requests if urlsplit(url).hostname != LOOPBACK]

    def _use(self, selector, text, action):
        """The action's result for the first visible element, found anew if the page changes meanwhile."""

        def attempt():
            try:
                # Firefox answers with nothing while a frame loads another page.
                visible = self.driver.execute_script(VISIBLE, selector, text) or []
                return [action(found) for found in visible[:1]]
            except PAGE_CHANGED:
                return []

        return wait_until(attempt, f"{selector} {text} in {self.engine}")[0]
