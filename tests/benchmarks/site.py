"""The site beside a bare Pyodide page. Without a part's name, all parts run, which takes ten minutes.

python -m tests.benchmarks.site [size] [start] [taps] [line] [engines] [--runs N] [--site FOLDER]

`size` gives the bytes until Python answers, `start` the time, `taps` a game's taps against bots, `line` the
start on a line that a class shares, and `engines` that in each browser. FOLDER is a site that has been built.
"""

import argparse
import re
import statistics
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from tests.browser import harness
from tests.browser.table import tap
from tests.engines.browser import opened
from tests.engines.drivers import ENGINES, missing
from tests.site.serving import WebSpace
from wizardprob.classroom.pages import is_for_teachers, page_names
from wizardprob.hosts.browser.downloads import PYODIDE, npm_files
from wizardprob.hosts.browser.site import site_files

BARE_PAGE = b"""<!doctype html><script>
new Worker("worker.js", {type: "module"}).onmessage = () => document.documentElement.dataset.ready = "";
</script>"""
BARE_WORKER = b'import {loadPyodide} from "./pyodide.mjs"; postMessage((await loadPyodide()).runPython("1"));'
PAGES = {"bare Pyodide": "bare/index.html", "round": "en/round.html", "lesson": "de/lesson8.html"}
BOTS = ("novice", "ambitious", "master")
MOST_TAPS, THINKING_MS = 80, 700
READY = "document.documentElement?.hasAttribute('data-ready') && performance.now()"
TIMED_TAP = """async () => {
  const button = document.querySelector("[data-focus]:enabled");
  while (button.ariaDisabled) await new Promise((resolve) => setTimeout(resolve, 20));
  const start = performance.now();
  button.click();
  while (document.querySelector(".wp[data-busy]")) await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""
SEAT = """(bot) => { document.querySelector("[name=bot1]").value = bot; }"""
FETCHED_AHEAD = r"numpy|standard_later|assets/late\."
DEVICES, BYTES_A_SECOND = 30, 10e6 / 8


def browser_processes():
    """The browsers that this script started."""
    others = ("node", "python", "Xvfb")
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found += [] if process.name().startswith(others) else [process]
    return found


def total(measure):
    result = 0
    for process in browser_processes():
        with suppress(psutil.Error):
            result += measure(process)
    return result


@contextmanager
def slowed(times):
    """Chromium's own throttling leaves workers alone, so its processes are stopped for part of the time."""
    done = threading.Event()

    def throttle():
        while times > 1 and not done.wait(0.01):
            renderers = []
            for process in browser_processes():
                with suppress(psutil.Error):
                    renderers += [process] * ("--type=renderer" in " ".join(process.cmdline()))
            for _turn in range(20):
                for action, seconds in (("suspend", 0.01 * (times - 1)), ("resume", 0.01)):
                    for process in renderers:
                        with suppress(psutil.Error):
                            getattr(process, action)()
                    time.sleep(seconds)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def seconds_to_ready(browser, address):
    with browser.new_context(service_workers="block") as context:
        page = harness.new_page(context)
        page.goto(address, wait_until="commit")
        ready = page.wait_for_function(READY).json_value()
        paint = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0]?.startTime ?? 0")
        return ready / 1000, paint / 1000


def size(browser, space, _options):
    """Each page with its chart, if it has one. What is fetched ahead once Python answers does not count."""
    print("MB until Python answers: on a web space that compresses, and on one that does not")
    space.compresses = lambda path: True
    ours = {name: f"de/{name}.html" for name in page_names() if not is_for_teachers(name)}
    for name, path in ({"bare Pyodide": PAGES["bare Pyodide"]} | ours).items():
        space.served.clear()
        seconds_to_ready(browser, space.base + path)
        loaded = {path for path in space.served if not re.search(FETCHED_AHEAD, path)}
        compressed, plain = (sum(space.sizes[p] for p in loaded), sum(len(space.files[p]) for p in loaded))
        print(f"  {name}: {compressed / 1e6:.2f}, {plain / 1e6:.2f}")
    on_disk = sum(len(content) for path, content in space.files.items() if not path.startswith("bare/"))
    print(f"  on disk: {on_disk / 1e6:.1f}")


def start(browser, space, options):
    for times in (1, 4):
        print(f"The start, with the CPU slowed {times} times")
        measured = {name: [] for name in PAGES}
        with slowed(times):
            for _run in range(options.runs if times == 1 else 1):
                for name, path in PAGES.items():
                    measured[name].append(seconds_to_ready(browser, space.base + path))
        bare = statistics.median(ready for ready, _paint in measured["bare Pyodide"])
        for name, runs in measured.items():
            ready, paint = map(statistics.median, zip(*runs, strict=True))
            print(f"  {name}: ready in {ready:.2f} s, {ready / bare:.2f} of bare; first paint {paint:.2f} s")


def game_against(bot, browser, space, times):
    """The milliseconds of each tap on a first visit, and the most bytes that a process held."""
    with browser.new_context(**harness.PHONE, service_workers="block") as context:
        page = harness.new_page(context)
        page.goto(space.base + "en/play.html")
        page.locator("html[data-ready]").wait_for(state="attached")
        page.evaluate(SEAT, bot)
        taken, peak = [], 0
        with slowed(times):
            tap(page, "start")
            while len(taken) < MOST_TAPS and not page.locator("[data-phase=over]").count():
                page.wait_for_timeout(THINKING_MS)
                taken.append(page.evaluate(TIMED_TAP))
                peak = max(peak, *(each.memory_info().rss for each in browser_processes()))
    return taken, peak


def taps(browser, space, _options):
    for times, bot in [(1, BOTS[-1]), *((4, bot) for bot in BOTS)]:
        taken, peak = game_against(bot, browser, space, times)
        median, high = statistics.median(taken), statistics.quantiles(taken, n=20)[-1]
        print(f"{len(taken)} taps against {bot}, with the CPU slowed {times} times")
        print(
            f"  median {median:.0f} ms, 95 % {high:.0f}, most {max(taken):.0f}; {peak / 1e6:.0f} MB resident"
        )
        print("  over 300 ms:", *(f"tap {n}: {ms:.0f}" for n, ms in enumerate(taken, 1) if ms > 300))


def line(browser, space, _options):
    """Each page gets a thirtieth of the line, from a web space that compresses."""
    lock = threading.Lock()

    def send(output, _path, content):
        for begin in range(0, len(content), 4000):
            piece = content[begin : begin + 4000]
            with lock:
                time.sleep(len(piece) / (BYTES_A_SECOND / DEVICES))
            output.write(piece)

    space.send, space.compresses, harness.PATIENCE = send, lambda path: True, 600
    print(f"One of {DEVICES} devices on 10 Mbit/s")
    for name in ("bare Pyodide", "round"):
        ready, paint = seconds_to_ready(browser, space.base + PAGES[name])
        print(f"  {name}: first paint {paint:.1f} s, ready {ready:.0f} s")


def engines(space):
    print("The start in each engine")
    for name in (name for name in ENGINES if not missing(name)):
        for title in ("bare Pyodide", "round"):
            with tempfile.TemporaryDirectory() as folder, opened(name, folder) as engine:
                time.sleep(2)
                before = total(lambda process: sum(process.cpu_times()[:2]))
                engine.open(space.base + PAGES[title])
                ready = engine.wait_for(READY) / 1000
                used = total(lambda process: sum(process.cpu_times()[:2])) - before
                print(f"  {name}, {title}: ready in {ready:.1f} s, with {used:.1f} s of CPU")


def files_of(folder):
    if folder is None:
        return site_files(report=lambda text: None)
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def main():
    in_chromium = {part.__name__: part for part in (size, start, taps, line)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=[*in_chromium, "engines"])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--site", type=Path)
    options = parser.parse_args()
    files = files_of(options.site) | {f"bare/{name}": content for name, content in npm_files(PYODIDE).items()}
    files |= {"bare/index.html": BARE_PAGE, "bare/worker.js": BARE_WORKER}
    for part in options.parts:
        with WebSpace(files) as space:
            if part == "engines":
                engines(space)
                continue
            with sync_playwright() as playwright:
                in_chromium[part](harness.launch_chromium(playwright), space, options)


if __name__ == "__main__":
    main()
