"""What each page needs of Binder's gigabyte, server included. Linux only; about two minutes.

python -m tests.benchmarks.memory

Each page has its buttons pressed, and the game is played to its end against the expert.
"""

import random
import shutil

from tests.benchmarks.serving import family, peak, scratch
from tests.browser.harness import Server
from tests.browser.wire import Client
from wizardprob.classroom.links import PAGES

ROUNDS, BUTTONS = 3, 12


def press_around(client):
    """Some buttons of each panel, again and again, since a panel opens up step by step."""
    luck = random.Random(1)
    for _ in range(ROUNDS):
        for panel in client.panels:
            for _ in range(BUTTONS // ROUNDS):
                if controls := [c for c in client.controls(panel) if c["data-do"] != "language"]:
                    client.press(luck.choice(controls), panel)


def play(client):
    client.act("start", fields={"bot1": "expert", "seed": "memory"})
    for _tap in client.play(random.Random(1)):
        pass


def measure(server, label, path, use):
    client = Client(server, path)
    use(client)
    (kernel,) = server.kernel_processes()
    print(f"{label:32} {peak(kernel):6.0f} {sum(map(peak, family(server))):12.0f}", flush=True)
    client.close()


if __name__ == "__main__":
    with scratch() as folder, Server("extension", folder / "server") as server:
        print(f"{'Peak resident memory, MB':32} kernel  with server")
        measure(server, "a whole game against the expert", "en/play", play)
        for page in PAGES:
            if page not in ("start", "play"):
                measure(server, page, f"en/{page}", press_around)
        shutil.rmtree(folder / "cache")
        solving = (
            "from wizardprob.coach.solution import warm\nfrom wizardprob.ui import advisor\nwarm()\nadvisor()"
        )
        measure(
            server,
            "solving the game, with no cache",
            server.notebook(solving).removesuffix(".ipynb"),
            press_around,
        )
