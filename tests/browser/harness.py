"""Servers on loopback and pages in Chromium, for the browser tests and the benchmarks."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.error import URLError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from nbformat import v4

from wizardprob.hosts.jupyter.notebooks import copy_notebooks

PATIENCE = 120  # Seconds. Only a failing test waits this long.
# With motion, each test would sit through the bots' moves.
DESKTOP = {"viewport": {"width": 1280, "height": 900}, "reduced_motion": "reduce"}
PHONE = {**DESKTOP, "viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
CHROMIUM_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"),
    # A request to another host is recorded, but never sent.
    *("--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
]
# What Safari learnt after 16.4, by MDN's compatibility data.
WITHOUT_NEWER_FEATURES = """{
  const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
  for (const [owner, names] of [
    [AbortSignal, "any"], [Promise, "withResolvers try"], [Object, "groupBy"], [Map, "groupBy"],
    [URL, "canParse parse"], [RegExp, "escape"], [Error, "isError captureStackTrace"], [Math, "sumPrecise"],
    [Response, "json"], [Response.prototype, "bytes"], [Blob.prototype, "bytes"],
    [Map.prototype, "getOrInsert getOrInsertComputed"],
    [WeakMap.prototype, "getOrInsert getOrInsertComputed"],
    [Set.prototype, "union intersection difference symmetricDifference"],
    [Set.prototype, "isSubsetOf isSupersetOf isDisjointFrom"],
    [iterators, "map filter take drop flatMap reduce toArray forEach some every find"],
    [ArrayBuffer.prototype, "transfer transferToFixedLength"], [Uint8Array, "fromBase64 fromHex"],
    [Uint8Array.prototype, "toBase64 toHex"], [URLSearchParams.prototype, "size"],
    [ReadableStream.prototype, "values"], [WebAssembly, "Suspending promising Suspender JSTag"],
    [globalThis.Element?.prototype, "checkVisibility setHTMLUnsafe moveBefore"],
    [globalThis.HTMLElement?.prototype, "showPopover hidePopover togglePopover"],
    [globalThis.Document?.prototype, "startViewTransition"],
    [globalThis.StorageManager?.prototype, "estimate"],
    [globalThis, "requestIdleCallback cancelIdleCallback"],
    [globalThis, "Iterator Float16Array URLPattern scheduler navigation"],
  ]) for (const name of names.split(" ")) if (owner) delete owner[name];
}"""
# Turns each lesson to its whole text, as soon as it is shown in steps.
WHOLE_TEXT = """new MutationObserver((changes) => {
  if (changes.some(({ target }) => target.dataset.view === "step")) location.replace("#text");
}).observe(document, { subtree: true, attributeFilter: ["data-view"] });"""
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
LAB_KERNEL = "Python 3 (ipykernel)"
NO_CHROMIUM = "Chromium was not found: put it on PATH, or name it in WIZARDPROB_CHROMIUM"


def find_chromium():
    """The path of Chromium or Chrome, or None."""
    setting = os.environ.get("WIZARDPROB_CHROMIUM")
    usual = (
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    )
    return next(filter(None, map(shutil.which, [setting] if setting else usual)), None)


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)


def unused_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what, patience=PATIENCE):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}"
        time.sleep(0.05)
    return value


def private_environment(home):
    """Environment variables that keep a process out of the real user's folders."""
    folders = {
        "WIZARDPROB_DATA": "data/wizardprob",
        "JUPYTER_CONFIG_DIR": "jupyter/config",
        "JUPYTER_DATA_DIR": "jupyter/data",
        "JUPYTER_RUNTIME_DIR": "jupyter/runtime",
        "IPYTHONDIR": "ipython",
    }
    return {**os.environ, **{name: str(home / folder) for name, folder in folders.items()}}


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def end(process):
    """Kill a process that we started, and all its descendants."""
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(process.pid)
        for member in [parent, *parent.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                member.kill()
    process.wait()


class Server:
    """`wizardprob lab`, `play` (kind "app"), `play --folder` ("folder"), or as on Binder ("extension")."""

    patience = PATIENCE

    def __init__(self, kind, home, *, env=(), python=sys.executable, prefix=(), options=()):
        self.kind, self.home, self.python, self.prefix, self.options = (
            kind,
            Path(home),
            python,
            prefix,
            options,
        )
        self.folder, self.data = self.home / "notebooks", self.home / "data" / "wizardprob"
        self.log = self.home / "server.log"
        self.env = {**private_environment(self.home), **dict(env)}
        self.port = unused_port()
        self.origin = f"http://127.0.0.1:{self.port}"
        self.base = self.origin + ("/user/pupil/" if kind == "extension" else "/")
        self.token = secrets.token_hex(8)
        if kind in ("folder", "extension"):
            copy_notebooks(self.folder)

    def command(self):
        if self.kind == "app":
            return ["wizardprob", "play", "--no-browser", "--port", self.port]
        if self.kind != "extension":
            name = {"lab": "lab", "folder": "play"}[self.kind]
            return ["wizardprob", name, "--no-browser", "--folder", self.folder, "--port", self.port]
        return [
            "jupyterlab",
            *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={self.port}"),
            f"--ServerApp.root_dir={self.folder}",
            f"--ServerApp.base_url={urlsplit(self.base).path}",
            f"--IdentityProvider.token={self.token}",
            "--ServerApp.jpserver_extensions=wizardprob.launch=True",
        ]

    def command_line(self):
        return [*self.prefix, self.python, "-m", *self.command(), *self.options]

    def start(self):
        """Start, or start again on the same port, and wait until it answers."""
        command = list(map(str, self.command_line()))
        self.home.mkdir(parents=True, exist_ok=True)
        for stale in Path(self.env["JUPYTER_RUNTIME_DIR"]).glob("kernel-*.json"):
            stale.unlink()
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command, env=self.env, cwd=self.home, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        try:
            wait_until(self._answers, "the server", self.patience)
        except BaseException:
            self.kill()
            raise
        return self

    def _answers(self):
        log = self.log.read_text("utf-8", "replace")
        assert self.process.poll() is None, log
        if self.kind != "extension":
            if not (found := re.search(r"\?token=(\w{48})", log)):
                return False
            self.token = found[1]
        if self.kind == "app":  # It listens before it prints its link.
            return True
        with suppress(URLError, ConnectionError):
            return self.api("") is not None

    def kill(self):
        """End the server and its kernels without warning."""
        end(self.process)

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.kill()

    def fetch(self, path, method="GET", *, token=True, data=None):
        headers = {"Authorization": f"token {self.token}"} if token else {}
        request = Request(self.base + path, data, headers, method=method)
        return build_opener(ProxyHandler({})).open(request, timeout=PATIENCE)

    def api(self, path, method="GET"):
        with self.fetch(f"api/{path}", method) as response:
            return json.loads(response.read() or "null")

    def url(self, path):
        """The link to a notebook such as "en/play" or "de/lesson1.ipynb"."""
        if self.kind == "app":
            name = re.sub("solutions/(.+)", r"\1-solutions", path.removesuffix(".ipynb"))
            return f"{self.base}{name}.html?token={self.token}"
        path = path.removesuffix(".ipynb") + ".ipynb"
        if self.kind == "lab":  # A workspace of its own, or Lab would reopen the notebooks of earlier tests.
            return f"{self.base}lab/workspaces/w{secrets.token_hex(4)}/tree/{path}?token={self.token}"
        return f"{self.base}voila/render/{path}?token={self.token}"

    def notebook(self, *code):
        """Write a notebook with these code cells, and return its path."""
        path = f"test-{secrets.token_hex(4)}.ipynb"
        cells = [v4.new_code_cell(source) for source in code]
        notebook = v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
        (self.folder / path).write_text(v4.writes(notebook), "utf-8")
        return path

    def open(self, page, path):
        """Show a notebook in a page, running. Wait for what you expect to see in it."""
        page.goto(self.url(path), wait_until="commit")
        if self.kind == "app":
            wait_until_ready(page)
        if self.kind == "lab" and path.startswith("test-"):  # Only the packaged notebooks run by themselves.
            wait_for_lab_kernel(page)
            page.get_by_role("menuitem", name="Run", exact=True).click()
            page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
        return page

    def run(self, page, *code):
        """Show a new notebook with these code cells."""
        return self.open(page, self.notebook(*code))

    def kernels(self):
        """Their ids, from the connection files: the app lists its kernels to nobody."""
        files = Path(self.env["JUPYTER_RUNTIME_DIR"]).glob("kernel-*.json")
        return [path.stem.removeprefix("kernel-") for path in files]

    def kernel_processes(self):
        found = []
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.Error):
                if "ipykernel_launcher" in child.cmdline():
                    found.append(child)
        return found

    def kill_kernels(self):
        """Kill each kernel's process without warning. The server then starts an empty one in its place."""
        for process in self.kernel_processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()

    def shut_down_kernels(self):
        """End each kernel for good, as culling does."""
        for kernel in self.kernels():
            with suppress(URLError):  # A closing tab may have been quicker.
                self.api(f"kernels/{kernel}", "DELETE")


def wait_until_ready(page):
    """A page of the app is drawn before its panels have heard what the browser holds."""
    page.locator("html[data-ready]").wait_for(state="attached")


def wait_for_lab_kernel(page):
    """Until the notebook has its kernel, JupyterLab drops "Run all" in silence.

    The notebook's own indicator is no guide: it starts out as "idle". The status bar has the real state.
    """
    page.locator(".jp-StatusBar-TextItem", has_text=f"{LAB_KERNEL} | Idle").wait_for()


def new_page(context, *, paced=False):
    """A page that keeps `requests` (URLs, sockets included) and `errors` (uncaught, or on the console).

    It shows a lesson's whole text, unless it is `paced`, as a user's is.
    """
    page = context.new_page()
    if not paced:
        page.add_init_script(WHOLE_TEXT)
    page.set_default_timeout(PATIENCE * 1000)
    page.requests, page.errors = [], []
    page.on("request", lambda request: page.requests.append(request.url))
    page.on("websocket", lambda connection: page.requests.append(connection.url))
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
    return page


def scrolls_sideways(page):
    """Whether the page is wider than its window."""
    widest = page.evaluate("Math.max(document.documentElement.scrollWidth, document.body.scrollWidth)")
    return widest > page.viewport_size["width"]


def serious_violations(page, selector="body"):
    """What axe-core rates serious or critical inside the elements that match `selector`."""
    from axe_playwright_python.sync_playwright import Axe

    violations = Axe().run(page, context=selector).response["violations"]
    return [
        f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
