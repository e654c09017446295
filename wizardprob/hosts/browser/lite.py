"""JupyterLite with our notebooks, as a folder of the site. Its kernel finds every package in that folder."""

import json
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from importlib.metadata import distribution
from pathlib import Path

from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.pages import PAGES
from wizardprob.content.notebooks import all_notebooks, notebook
from wizardprob.hosts.browser.downloads import Download, fetch, run
from wizardprob.hosts.browser.libraries import PACKAGE, unzipped, write_files
from wizardprob.hosts.browser.pyodide import pyodide_files
from wizardprob.hosts.browser.splitting import Files
from wizardprob.hosts.browser.wheels import installed_lesson, lock_entries, wheels
from wizardprob.support.language import LANGUAGES
from wizardprob.views.kit.scripts import static

FOLDER = "jupyter"
BUILDER = Download(
    "jupyterlite-core",
    "0.8.8",
    "9dfea354dcada28b34142388ab6d7183bef816dfe2dc431b4b8174586e7f8434",
    is_wheel=True,
)
BUILD_TOOL = Download(
    "doit", "0.37.0", "a9f181566aa90faac515e276f85e6526019554ed7e13c12cf9dc094ffecf3e1b", is_wheel=True
)
KERNEL = Download(
    "jupyterlite-pyodide-kernel",
    "0.8.8",
    "9a5815b7ca169e963f811e6262f0e4c1f4add1eca02e47607f58b5b07b370ea9",
    is_wheel=True,
)
KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel"
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
EXTENSIONS = "share/jupyter/labextensions/"
# Hosts do not import each other, but this extension is plain files.
AUTORUN = PACKAGE / "hosts" / "jupyter" / "share" / "labextensions" / "wizardprob-lab"
# scipy has no build for the browser. These are replaced in this order, in a notebook's JSON.
WITHOUT_SCIPY = {
    "from scipy.stats import binomtest": "from wizardprob.classroom.data.significance import binomial_test",
    "binomtest(150, n=600, p=1 / 6).pvalue": "binomial_test(150, n=600, chance=1 / 6)",
    "from scipy.stats import binom": "from wizardprob.classroom.data.significance import at_most",
    "import at_most, norm": r"import at_most\nfrom statistics import NormalDist",
    "binom.cdf(": "at_most(",
    "norm.cdf(": "NormalDist().cdf(",
}


def lite_files(plotly: str, *, pupils: bool, lessons: Sequence[Path]) -> Files:
    """JupyterLite's files, by their paths in the site. `plotly` is the path of plotly.js there."""
    notebooks = {path: _for_the_browser(text) for path, text in _notebooks(pupils, lessons)}
    packages = wheels(lessons)
    files = _built(notebooks) | {f"static/pyodide/{name}": content for name, content in packages.items()}
    pyodide = pyodide_files()
    files |= {f"static/pyodide/{name}": pyodide[name] for name in RUNTIME}
    lock = {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": lock_entries(packages)}
    files["static/pyodide/pyodide-lock.json"] = json.dumps(lock).encode()
    config = json.loads(files["jupyter-lite.json"])
    config["jupyter-config-data"] |= _settings(notebooks, list(lock["packages"]), plotly)
    files["jupyter-lite.json"] = json.dumps(config).encode()
    return {f"{FOLDER}/{path}": content for path, content in files.items()}


def _notebooks(pupils: bool, lessons: Sequence[Path]) -> Iterator[tuple[str, str]]:
    for_teachers = ("/solutions/", *(f"/{page.name}.ipynb" for page in PAGES if page.for_teachers))
    for path, text in all_notebooks():
        if not (pupils and any(part in path for part in for_teachers)):
            yield path, text
    for lesson in lessons:
        for lang in LANGUAGES:
            here, there = json.dumps(str(find_lesson(lesson).path)), json.dumps(installed_lesson(lesson))
            text = notebook(lesson, lang).replace(json.dumps(here)[1:-1], json.dumps(there)[1:-1])
            yield f"{lang}/{find_lesson(lesson).name}.ipynb", text


def _for_the_browser(text: str) -> str:
    for code, replacement in WITHOUT_SCIPY.items():
        text = text.replace(code, replacement)
    document = json.loads(text)
    document["metadata"]["kernelspec"] |= {"name": "python", "display_name": "Python (Pyodide)"}
    return json.dumps(document, ensure_ascii=False)


def _settings(notebooks: dict[str, str], packages: list[str], plotly: str) -> dict[str, object]:
    cells = (cell for text in notebooks.values() for cell in json.loads(text)["cells"])
    kernel = {
        "pyodideUrl": "./static/pyodide/pyodide.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": packages},
    }
    return {
        "litePluginSettings": {KERNEL_PLUGIN: kernel},
        "wizardprobCode": sorted({"".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"}),
        "wizardprobPolyfills": static("polyfills.js"),
        # These lead from JupyterLite's page, lab/index.html.
        "wizardprobSite": "../../",
        "wizardprobPlotly": f"../../{plotly}",
    }


def _extensions() -> Files:
    """The kernel, the widgets, and our own, which runs our notebooks when they are opened."""
    found = unzipped(fetch(KERNEL).read_bytes())
    for name in ("jupyterlab_widgets", "anywidget"):
        paths = distribution(name).files or ()
        found |= {path.as_posix(): path.read_binary() for path in paths if EXTENSIONS in path.as_posix()}
    ours = {path.relative_to(AUTORUN.parent).as_posix(): path for path in AUTORUN.rglob("*.*")}
    theirs = {path.partition(EXTENSIONS)[2]: content for path, content in found.items() if EXTENSIONS in path}
    return theirs | {name: path.read_bytes() for name, path in ours.items()}


def _built(notebooks: dict[str, str]) -> Files:
    """What JupyterLite's own builder makes. It runs from its wheel, so that nothing has to be installed."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for tool in (BUILDER, BUILD_TOOL):
            write_files(folder / "tools", unzipped(fetch(tool).read_bytes()))
        write_files(folder / "extensions", _extensions())
        write_files(folder / "lite" / "files", {path: text.encode() for path, text in notebooks.items()})
        manifests = (folder / "extensions").glob
        extensions = [
            str(path.parent) for path in (*manifests("*/package.json"), *manifests("@*/*/package.json"))
        ]
        options = {"apps": ["lab"], "no_sourcemaps": True, "no_unused_shared_packages": True}
        options |= {"ignore_sys_prefix": True, "federated_extensions": sorted(extensions)}
        (folder / "lite" / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}))
        environment = {**os.environ, "PYTHONPATH": str(folder / "tools")}
        run([sys.executable, "-m", "jupyterlite_core", "build"], "JupyterLite", folder / "lite", environment)
        output = folder / "lite" / "_output"
        paths = (path for path in output.rglob("*") if path.is_file() and path.suffix != ".map")
        return {path.relative_to(output).as_posix(): path.read_bytes() for path in paths}
