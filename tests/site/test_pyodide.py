"""Every page's actions in Pyodide itself, under Node.js, which is much quicker than through a browser."""

import json
from pathlib import Path

from wizardprob.hosts.browser.downloads import program, run
from wizardprob.hosts.browser.libraries import libraries, write_files
from wizardprob.hosts.browser.pyodide import pyodide_files
from wizardprob.hosts.browser.site import packed
from wizardprob.hosts.browser.splitting import CORE, STANDARD

HERE = Path(__file__).parent
SCRIPT = b"""
import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide/pyodide.mjs";
const bytes = (name) => new Uint8Array(readFileSync(name));
const pyodide = await loadPyodide({ stdLibURL: "standard" });
pyodide.unpackArchive(bytes("wizardprob"), "zip");
for (const name of ["screen.py", "wandering.py", "pooled-sheet.xlsx"])
  pyodide.FS.writeFile(name, bytes(name));
try {
  const { LibraryFinder } = pyodide.pyimport("wizardprob.hosts.browser.runtime");
  const libraries = pyodide.pyimport("json").loads(readFileSync("late.json", "utf8"));
  pyodide.pyimport("sys").meta_path.insert(0, LibraryFinder(libraries, bytes));
  console.log(pyodide.pyimport("wandering").main());
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
"""


def test_whatever_a_page_offers_works_in_the_browser_s_python(tmp_path):
    archives = libraries([], lambda names: None).by_name
    late = {name: library for name, library in archives.items() if name not in (CORE, STANDARD)}
    facts = {name: library.facts(name) for name, library in late.items()}
    files = {f"pyodide/{name}": content for name, content in pyodide_files().items()}
    files |= {name: packed(library.content) for name, library in late.items()}
    files |= {name: archives[name].content for name in (CORE, STANDARD)}
    sheet = HERE.parent / "classroom" / "data" / "files" / "pooled-sheet.xlsx"
    files |= {
        path.name: path.read_bytes()
        for path in (HERE / "wandering.py", HERE.parent / "views" / "screen.py", sheet)
    }
    files |= {"run.mjs": SCRIPT, "late.json": json.dumps(facts).encode(), "node_modules/ws/index.js": b""}
    write_files(tmp_path, files)
    result = json.loads(run([program("node"), "run.mjs"], "Python", tmp_path))
    assert not result["failures"], "\n\n".join(set(result["failures"]))
    assert {".docx", ".html", ".json", ".txt", ".xlsx"} <= {Path(name).suffix for name in result["downloads"]}
    assert "Dice counted: 56" in result["verdict"] and "χ²" in result["verdict"], result["verdict"]
    assert {"numpy", "sympy", "openpyxl", "mistune"} <= set(result["modules"])
