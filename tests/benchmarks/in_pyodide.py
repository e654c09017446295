"""The CPU time of odds, coach, bots and review in Pyodide under node, beside this Python. About a minute.

python -m tests.benchmarks.in_pyodide

The steps run in order in one new process, so the first of each kind includes building its trees. Pyodide's
times include the threads on which node compiles WebAssembly. Both sides must give the same results.
"""

import json
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from wizardprob.hosts.browser.downloads import NUMPY, PYODIDE, fetch, npm_files, program

ROOT = Path(__file__).parents[2]
STEPS = """
import json
from itertools import islice
from statistics import quantiles
import wizardprob as wp
from wizardprob.coach import advise, review_game
from wizardprob.coach.bots import play_out
from wizardprob.coach.groundwork import Groundwork
from wizardprob.game import Game, Player, Setup

def timed(label, work, result, share=lambda done: 1):
    start = cpu()
    done = work()
    print(json.dumps([label, (cpu() - start) / share(done), result(done)]))
    return done

def best(advice):
    return str(advice.best.action)

def decisions(game):
    return sum(type(event).__name__ != "Throw" for event in game.events)

timed("a rider's table of odds", lambda: wp.table(seer="blue 4"), lambda table: str(table[0].hit))
timed("first advice in the practice game", advise, best)
timed("the next one", lambda: advise("red 5 x"), best)
timed("first advice at a table, for the win", lambda: advise(Game(Setup(["A", "B"])), goal="win"), best)
for bot, goal, sizes in (("expert", "lead", (1, 4)), ("master", "win", (2, 4))):
    for size in sizes:
        start = Game(Setup([Player(str(seat), bot) for seat in range(size)], seed=1))
        game = timed(f"a move of {bot}, {size} playing", lambda: play_out(start), repr, decisions)
        timed(f"the review of that game, by {goal}", lambda: review_game(game, goal=goal), bool)

last_tap = max(index for index, event in enumerate(game.events) if getattr(event, "seat", None) == 0)
work, slices = Groundwork(), []
for before, _event in islice(game.history(), last_tap + 1):
    more = True
    while more:
        start = cpu()
        more = work.advance(before)
        slices.append(cpu() - start)
print(json.dumps(["a slice of its work ahead, 95 %", quantiles(slices, n=20)[-1], None]))
timed("what is left after one player's last move", lambda: work.review(game), bool)
"""
RUNNER = """
import { loadPyodide } from "./pyodide.mjs";
const [libraries, root, steps] = process.argv.slice(2);
const python = await loadPyodide();
python.mountNodeFS("/libraries", libraries);
python.mountNodeFS("/project", root);
python.globals.set("cpu", () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6);
python.runPython("import sys; sys.path += ['/libraries', '/project']\\n" + steps);
"""


def rows(command):
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True)
    return map(json.loads, done.stdout.splitlines())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, content in npm_files(PYODIDE).items():
            (folder / file).write_bytes(content)
        with zipfile.ZipFile(fetch(NUMPY)) as wheel:
            wheel.extractall(folder / "libraries")
        (folder / "runner.mjs").write_text(RUNNER)
        there = rows([program("node"), folder / "runner.mjs", folder / "libraries", ROOT, STEPS])
    here = rows([sys.executable, "-c", f"from time import process_time as cpu{STEPS}"])
    print(f"{'CPU time, ms':42} Pyodide  native")
    for (label, slow, result), (_label, quick, expected) in zip(there, here, strict=True):
        print(f"{label:42} {slow * 1000:7.0f} {quick * 1000:7.0f}", "" if result == expected else "DIFFERS")
