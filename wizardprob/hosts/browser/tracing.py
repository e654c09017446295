"""Runs in Pyodide while a site is built: it opens each page, and notes what is imported."""

import io
import json
import sys
import zipfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path

RUNTIME = "wizardprob.hosts.browser.runtime"
UNPACKED = ("wizardprob", "numpy", "prose")  # These read files that lie beside their code.


def _is_standard(module: str) -> bool:
    return module.partition(".")[0] in sys.stdlib_module_names


def _imported_by_opening(page: dict[str, object] | None) -> list[str]:
    """The modules that a page adds to Python's own, or that the runtime does without one."""
    before = set(sys.modules)
    runtime = import_module(RUNTIME)
    with suppress(Exception):  # A faulty lesson is reported when its page is drawn.
        for panel in runtime.panels_of(**page) if page else ():
            panel.receive({"do": "_hello"})
    added = set(sys.modules) - before
    for module in added:
        if not (_is_standard(module) or module.startswith("numpy")):  # numpy cannot be imported twice.
            del sys.modules[module]
    return sorted(added)


def _standard_modules() -> list[str]:
    return sorted({module.partition(".")[0] for module in sys.modules})


def _import_the_package() -> None:
    """All of it, and so numpy, but for what needs sympy or a library that a site lacks."""
    sys.modules["sympy"] = None  # type: ignore[assignment]
    for path in Path("wizardprob").rglob("*.pyc"):
        with suppress(ImportError):
            import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))


def main(given: Path, made: Path) -> None:
    """Write trace.json, from the compiled archives and pages.json."""
    for archive in given.glob("*.zip"):
        if archive.stem in UNPACKED:
            zipfile.ZipFile(io.BytesIO(archive.read_bytes())).extractall()
        else:
            sys.path.append(str(archive))
    pages = json.loads((given / "pages.json").read_bytes())
    runtime = _imported_by_opening(None)
    opened = {name: _imported_by_opening(page) for name, page in pages["first"].items()}
    standard_at_start = _standard_modules()
    opened |= {name: _imported_by_opening(page) for name, page in pages["for_teachers"].items()}
    _import_the_package()
    trace = {
        "runtime": runtime,
        "pages": opened,
        "standard_at_start": standard_at_start,
        "standard_in_use": _standard_modules(),
    }
    (made / "trace.json").write_text(json.dumps(trace))
