"""What it costs that the site's Pyodide does without wasm-gc, in each engine. About two minutes.

python -m tests.benchmarks.wasm_gc [TURNS]

One worker holds Pyodide as published and as shipped. They take turns, and their quickest times are compared.
"""

import json
import sys
import tempfile

from tests.engines.browser import opened
from tests.engines.drivers import ENGINES, missing
from tests.site.serving import WebSpace
from wizardprob.hosts.browser.downloads import PYODIDE, npm_files
from wizardprob.hosts.browser.libraries import libraries
from wizardprob.hosts.browser.pyodide import pyodide_files

IMPORTS = """
from wizardprob.coach.bots import play_out
from wizardprob.game import Game, Player, Setup
from wizardprob.views.pages import build_page
"""
STEPS = {
    "drawing a lesson": "[panel.reply() for panel in build_page('lesson1', 'en', prose=False).panels]",
    "a bot's game": "play_out(Game(Setup([Player('A', 'expert')], seed=1)))",
    "nothing but calls of C": "for _ in range(200_000): abs(1)",
}
PAGE = b"""<script>
new Worker("worker.js", {type: "module"}).onmessage = ({data}) => (window.times = data);
</script>"""
WORKER = """
const pythons = {}, times = {};
for (const side of ["published", "shipped"]) {
  const python = await (await import(`./${side}/pyodide.mjs`)).loadPyodide();
  for (const name of ARCHIVES) python.unpackArchive(await (await fetch(name)).arrayBuffer(), "zip");
  python.runPython(IMPORTS);
  pythons[side] = python;
}
for (let turn = 0; turn < TURNS; turn++) {
  for (const [step, code] of Object.entries(STEPS)) {
    for (const [side, python] of Object.entries(pythons)) {
      const start = performance.now();
      python.runPython(`${code}\\nNone`);
      ((times[step] ??= {})[side] ??= []).push(performance.now() - start);
    }
  }
}
postMessage(times);
"""


def main(turns=10):
    built = libraries([], lambda names: None).by_name
    archives = {name: built[name].content for name in built if not name.startswith(("standard", "sympy"))}
    facts = {"ARCHIVES": list(archives), "IMPORTS": IMPORTS, "STEPS": STEPS, "TURNS": turns}
    worker = "".join(f"const {name} = {json.dumps(value)};" for name, value in facts.items()) + WORKER
    files = archives | {"index.html": PAGE, "worker.js": worker.encode()}
    for side, package in (("published", npm_files(PYODIDE)), ("shipped", pyodide_files())):
        files |= {f"{side}/{name}": content for name, content in package.items()}
    for name in (name for name in ENGINES if not missing(name)):
        with (
            WebSpace(files) as space,
            tempfile.TemporaryDirectory() as folder,
            opened(name, folder) as engine,
        ):
            engine.open(space.base)
            for step, times in engine.wait_for("window.times").items():
                published, shipped = min(times["published"]), min(times["shipped"])
                print(f"{name}, {step}: {shipped:.0f} ms, {shipped / published:.2f} of the published")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
