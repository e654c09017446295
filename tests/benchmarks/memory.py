"""What each page needs of Binder's gigabyte, server included. Linux only; a few minutes.

python -m tests.benchmarks.memory

Each page has its guesses made and its buttons pressed, and the game is played to its end against the expert.
The second figure adds up the peaks of all processes, and so counts the memory that they share more than once.
"""

import random
import re

from tests.benchmarks.serving import family, peak, scratch
from tests.browser.harness import Server
from tests.browser.wire import Client
from wizardprob.classroom.pages import PAGES, page_names

UNDOING = {"language", "change", "clear", "next_pupil", "delete_entry", "clear_device"}
MOST_BUTTONS = 15
LARGEST_CLASS_DATA = """
import sympy
from wizardprob.ui import class_data
from wizardprob.views.kit.panel import File
panel = class_data()
rows = b"red,yellow,green,blue,wizard,fool\\n" + b"1,1,1,1,1,2\\n" * 33_000
panel.act("upload", files=[File("class.csv", rows)])
panel.act("accept_tables", 1)
assert "33,000" in panel.html
panel
"""


def press_around(client):
    """The buttons of each panel in turn, twice, since a panel opens up step by step."""
    for panel in client.panels:
        for _ in range(2):
            controls = [control for control in client.controls(panel) if control["data-do"] not in UNDOING]
            for control in controls[:MOST_BUTTONS]:
                sliders = re.findall(r'<input(?=[^>]*type="range")[^>]* name="([^"]+)"', client.html(panel))
                if control in client.controls(panel):
                    client.press(control, panel, fields=dict.fromkeys(sliders, "3"))
    assert not [panel for panel in client.panels if "This opens when" in client.html(panel)]


def play(client):
    client.act("start", fields={"bot1": "expert", "seed": "memory"})
    for _tap in client.play(random.Random(1)):
        pass


def pages_to_press_around():
    """Every page with panels but the game, which is measured apart."""
    plain_text = {page.name for page in PAGES if not page.panel}
    return [name for name in page_names() if name not in plain_text and name != "play"]


def measure(server, label, path, use=lambda client: None):
    client = Client(server, path.removesuffix(".ipynb"))
    use(client)
    (kernel,) = server.kernel_processes()
    print(f"{label:36} {peak(kernel):6.0f} {sum(map(peak, family(server))):12.0f}", flush=True)
    client.close()


if __name__ == "__main__":
    with scratch() as folder, Server("extension", folder / "server") as server:
        print(f"{'Peak resident memory, MB':36} kernel  with server")
        measure(server, "a whole game against the expert", "en/play", play)
        for page in pages_to_press_around():
            measure(server, page, f"en/{page}", press_around)
        measure(server, "class data of 33,000 rows, and sympy", server.notebook(LARGEST_CLASS_DATA))
