"""A school on one server: ten rooms of thirty pupils, and beside them people who play the master.

python -m tests.benchmarks.whole_class [ROOMS] [SECONDS]

All join within half a minute. Seven rooms in ten work on lessons, two play the class's game, and one enters
throws. Each pupil taps every 1 to 5 seconds, and each teacher has the work and the projector open. For each
room one more person plays the master, every second one at a table of four, and reviews each game.
The clients run on loopback, on the server's cores. Linux only.
"""

import re
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from statistics import median, quantiles

from tests.benchmarks.serving import family, scratch, shared_fairly
from tests.browser.harness import Server
from tests.hosts.server.client import Device
from tests.hosts.server.rooms import Class
from wizardprob.hosts.server.database import Database
from wizardprob.state.room.throws import pooled_throws

ACTIVITIES = [
    "lesson1",
    "/game",
    "/throws",
    "lesson2",
    "lesson3",
    "/game",
    "lesson5",
    "lesson6",
    "lesson8",
    "lesson9",
]
IN_LESSONS = {
    "guess",
    "choose",
    "reveal",
    "run",
    "hint",
    "another",
    "tap",
    "working",
    "enter",
    "line",
    "section",
    "turn_to",
    "prove",
}
ANSWERS = ["1/6", "0.42", "1-(5/6)^3", "35", "19/27", "It is 12.5 %", "C(7,3)*(1/3)^3", "2/3 or 66.7 %"]


def in_a_lesson(tab, luck):
    place = luck.randrange(1, len(tab.pictures) - 1)
    fields = re.findall(r'name="answer([\d-]+)"', tab.pictures[place]["html"])
    buttons = [button for button in tab.buttons(place) if button["data-do"] in IN_LESSONS]
    if fields and luck.random() < 0.8:
        key = luck.choice(fields)
        return tab.act(
            luck.choice(["check", "_typed"]), key, place, fields={f"answer{key}": luck.choice(ANSWERS)}
        )
    sliders = dict.fromkeys(re.findall(r'type="range" name="([\w-]+)"', tab.pictures[place]["html"]), "40")
    return tab.press(luck.choice(buttons), place, fields=sliders) if buttons else in_a_lesson(tab, luck)


def in_a_game(tab, luck):
    dice = [button for button in tab.buttons() if button["data-do"] == "die"]
    if tab.phase == "over":
        return tab.act("_ping", place=0) if "wp-review" in tab.html else tab.tap("reviewed")
    seconds = tab.press(luck.choice(dice) if dice and luck.random() < 0.5 else tab.main_button)
    assert not tab.has_failed, tab.text
    return seconds


def against_the_master(tab, luck):
    if tab.phase == "set-up":
        return tab.act("start", fields={f"bot{seat}": "master" for seat in (1, 2, 3)})
    return tab.tap("leave") if "wp-review" in tab.html else in_a_game(tab, luck)


class School:
    def __init__(self, server, seconds, pause=(1, 5), arrival=30):
        self.server, self.pause, self.arrival = server, pause, arrival
        self.end = time.monotonic() + arrival + seconds
        self.taps = {"lesson": [], "/game": [], "/throws": [], "master": []}
        self.joining, self.tabs = [], []

    def _tap_on(self, tab, kind, tap, luck, pause):
        self.tabs.append(tab)
        while time.monotonic() < self.end:
            self.taps[kind].append(tap(tab, luck))
            assert "through no fault of yours" not in tab.html
            tab.device.heard.clear()
            time.sleep(luck.uniform(*pause))

    def pupil(self, room, activity, number):
        luck = Random(f"{activity} {number}")
        time.sleep(luck.uniform(0, self.arrival))
        start = time.perf_counter()
        tab = room.pupil(f"pupil-{number}")
        self.joining.append(time.perf_counter() - start)
        taps = {"/game": in_a_game, "/throws": lambda tab, _luck: tab.tap("throw")}
        self._tap_on(
            tab, activity if activity in taps else "lesson", taps.get(activity, in_a_lesson), luck, self.pause
        )
        assert set(re.findall(r"pupil-\d+", tab.html)) == {f"pupil-{number}"}

    def player(self, number):
        tab = Device(self.server.base).open(self.server.url("en/play"))
        for _seat in range(2 * (number % 2)):
            tab.tap("add_seat")
        self._tap_on(tab, "master", against_the_master, Random(number), [each / 2 for each in self.pause])

    def watch(self, tab):
        while time.monotonic() < self.end:
            with suppress(TimeoutError):
                tab.hear(timeout=1)
            tab.device.heard.clear()

    def run(self, rooms, pupils):
        """Raises if anybody met an error, or if a throw that was answered is not in the file."""
        activities = (ACTIVITIES * 2)[:rooms]
        classes = [Class(self.server, activity) for activity in activities]
        with ThreadPoolExecutor(rooms * (pupils + 3)) as pool:
            jobs = []
            for number, (room, activity) in enumerate(zip(classes, activities, strict=True)):
                projector = room.projector({"/game": "board", "/throws": "throws"}.get(activity, "guesses"))
                jobs += [pool.submit(self.watch, room.teacher), pool.submit(self.watch, projector)]
                jobs += [pool.submit(self.player, number)]
                jobs += [pool.submit(self.pupil, room, activity, each) for each in range(pupils)]
        for job in jobs:
            job.result()
        file = Database(self.server.data / "rooms.sqlite")
        pooled = (
            file.find(room.code)
            for room, activity in zip(classes, activities, strict=True)
            if activity == "/throws"
        )
        assert sum(pooled_throws(room).throws for room in pooled) == len(self.taps["/throws"])
        assert "Traceback" not in self.server.log.read_text()


def describe(name, seconds):
    times = [1000 * each for each in seconds]
    quick = sum(each <= 250 for each in times) / len(times)
    print(
        f"{name}: {len(times)}, median {median(times):.0f} ms, "
        f"95th percentile {quantiles(times, n=20)[-1]:.0f} ms, "
        f"slowest {max(times):.0f} ms; {quick:.1%} within 250 ms"
    )


def memory_of_a_page(server, path, count=40):
    """Megabytes for each further tab with that page."""
    tabs = [Device(server.base).open(server.url(path))]
    before = shared_fairly(family(server)[:1])
    tabs += [Device(server.base).open(server.url(path)) for _tab in range(count)]
    return (shared_fairly(family(server)[:1]) - before) / count, tabs


def main(rooms=10, seconds=180):
    with scratch() as folder:
        with Server("app", folder / "pages") as server:
            pages = {path: memory_of_a_page(server, path) for path in ("en/play", "en/lesson6", "en/teacher")}
            print(
                "A further page, as opened: "
                + ", ".join(f"{path} {size:.2f} MB" for path, (size, _tabs) in pages.items())
            )
        with Server("app", folder / "school") as server:
            school, memory = School(server, seconds), []

            def measure():
                while time.monotonic() < school.end:
                    memory.append((shared_fairly(family(server)), shared_fairly(family(server)[:1])))
                    time.sleep(5)

            threading.Thread(target=measure, daemon=True).start()
            school.run(rooms, 30)
            spent = [sum(process.cpu_times()[:2]) for process in family(server)]
    describe("All taps (goal: 95%)", [each for taps in school.taps.values() for each in taps])
    for kind, taps in school.taps.items():
        if taps:
            describe(f"  {kind}", taps)
    describe("Joining", school.joining)
    most, own = map(max, zip(*memory, strict=True))
    print(f"Memory at most: {most:.0f} MB (goal: 1,000), of which {own:.0f} MB without the workers")
    print(
        f"Processor: server {spent[0]:.0f} s, workers {sum(spent[1:]):.0f} s, "
        f"clients {time.process_time():.0f} s"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
