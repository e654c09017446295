"""What rooms that nobody visits cost a server: python -m tests.benchmarks.idle_rooms"""

import tempfile
import time

import psutil

from tests.browser.harness import Server
from tests.hosts.server.client import Device
from wizardprob.hosts.server.database import Database
from wizardprob.hosts.server.limits import MOST_ROOMS

WORK = {f"pupil{number}/lesson/2": "x" * 1000 for number in range(30)}


def measure(rooms):
    with tempfile.TemporaryDirectory() as home:
        server = Server("app", home)
        database = Database(server.data / "rooms.sqlite")
        for number in range(rooms):
            database.create("class", str(number), "en").write(WORK)
            database.close_unused(lambda room: False)
        code, began = database.codes()[0], time.process_time()
        database.sweep()
        sweep = time.process_time() - began
        with server:
            process = psutil.Process(server.process.pid)
            start, slowest, end = sum(process.cpu_times()[:2]), 0, time.monotonic() + 20
            while time.monotonic() < end:  # The first sweep falls into this time.
                began = time.monotonic()
                Device(server.base).get(f"room/{code}")
                slowest = max(slowest, time.monotonic() - began)
                time.sleep(0.05)
            memory = process.memory_info().rss / 1e6
        print(
            f"{rooms:5} rooms: start {start:.2f} s of CPU, {memory:.0f} MB, "
            f"a sweep {sweep:.2f} s of CPU, slowest request {slowest:.2f} s"
        )


if __name__ == "__main__":
    for count in (1, MOST_ROOMS):
        measure(count)
