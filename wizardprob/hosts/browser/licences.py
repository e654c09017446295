"""The licences of all that a site carries, as one text."""

from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from wizardprob.hosts.browser.downloads import NUMPY, PLOTLY, PYODIDE, XZ, fetch, npm_files
from wizardprob.hosts.browser.libraries import DISTRIBUTIONS, unzipped

# Pyodide's npm package has no licence files, so those of its parts come with wizardprob.
PYODIDES = Path(__file__).parent / "licences_of_pyodide"


def _is_licence(path: str) -> bool:
    name = path.rpartition("/")[2].upper()
    return (".dist-info/" in path and name.startswith(("LICEN", "COPYING", "NOTICE"))) or "/licenses/" in path


def _texts() -> Iterator[tuple[str, bytes]]:
    for installed in map(distribution, ("wizardprob", *DISTRIBUTIONS)):
        title = f"{installed.name} {installed.version}"
        found = [path.read_binary() for path in installed.files or () if _is_licence(path.as_posix())]
        for text in found or [f"Licence: {installed.metadata['License']}".encode()]:
            yield title, text
    for path in sorted(PYODIDES.glob("*.txt")):
        yield f"{path.stem}, in {PYODIDE.name} {PYODIDE.version}", path.read_bytes()
    yield f"plotly.js {PLOTLY.version}", npm_files(PLOTLY)["LICENSE"]
    # This package has no file for it, but its script begins with the notices.
    yield (
        f"{XZ.name} {XZ.version}, MIT",
        npm_files(XZ)["dist/package/xz-decompress.js"].partition(b"(function")[0],
    )
    for name, text in sorted(unzipped(fetch(NUMPY).read_bytes()).items()):
        if _is_licence(name):
            yield f"numpy {NUMPY.version}: {name.partition('/licenses/')[2]}", text


def licences() -> str:
    """Each text under its owner's name. The byte order mark tells a browser the encoding."""
    parts = [
        f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{text.decode(errors='replace')}" for title, text in _texts()
    ]
    return "\ufeff" + "\n\n".join(parts)
