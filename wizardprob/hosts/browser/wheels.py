"""The packages of JupyterLite's kernel, as wheels. The pure ones are packed from what is installed here."""

import hashlib
import zipfile
from collections.abc import Iterable, Sequence
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from wizardprob.hosts.browser.downloads import NUMPY, PYTHON_VERSION, Download, fetch
from wizardprob.hosts.browser.libraries import DISTRIBUTIONS, our_files, own_lesson_path, zipped
from wizardprob.hosts.browser.splitting import Files

MICROPIP = Download(
    "micropip", "0.11.1", "768de165adb8e66906039d8fec4127a57f522dfdf8e6fbff877a4616941ecfd3", is_wheel=True
)
FOR_NOTEBOOKS = ("ipython", "jedi", "comm", "ipywidgets", "anywidget")
# These are for a browser's page, not for its kernel.
LEFT_OUT = ("jupyterlab-widgets", "widgetsnbextension")
IN_THE_BROWSER = {"sys_platform": "emscripten", "python_version": PYTHON_VERSION, "extra": ""}
PURE_WHEEL = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def installed_lesson(lesson: Path) -> str:
    """Where the kernel finds a teacher's own lesson."""
    return f"/lib/python{PYTHON_VERSION}/site-packages/{own_lesson_path(lesson)}"


def _with_requirements(names: Iterable[str]) -> dict[str, Distribution]:
    found: dict[str, Distribution] = {}
    waiting = list(names)
    while waiting:
        name = canonicalize_name(waiting.pop())
        if name not in found and name not in LEFT_OUT:
            found[name] = distribution(name)
            needs = map(Requirement, found[name].requires or ())
            waiting += [
                need.name for need in needs if not need.marker or need.marker.evaluate(IN_THE_BROWSER)
            ]
    return found


def _is_needed(path: str) -> bool:
    is_compiled = path.endswith((".so", ".pyd", ".pyc"))
    is_for_editors = "/typeshed/stubs/" in path or "/django-stubs/" in path
    return not (is_compiled or is_for_editors or path.startswith("..") or "/tests/" in path)


def _wheel(name: str, version: str, files: Files) -> Files:
    stem = f"{name.replace('-', '_')}-{version}"
    licences = {
        f"{stem}.dist-info/{path.partition('.dist-info/')[2]}": files[path]
        for path in files
        if _is_licence(path)
    }
    code = {path: content for path, content in files.items() if ".dist-info/" not in path}
    about = {
        f"{stem}.dist-info/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".encode(),
        f"{stem}.dist-info/WHEEL": PURE_WHEEL,
    }
    return {f"{stem}-py3-none-any.whl": zipped(code | licences | about, zipfile.ZIP_DEFLATED)}


def _is_licence(path: str) -> bool:
    return ".dist-info/" in path and ("licen" in path.lower() or "COPYING" in path)


def wheels(lessons: Sequence[Path]) -> Files:
    """Each wheel by its file's name."""
    ours = our_files(lessons, with_jupyter=True)
    found = _wheel("wizardprob", distribution("wizardprob").version, ours)
    for name, installed in _with_requirements([*FOR_NOTEBOOKS, *DISTRIBUTIONS]).items():
        paths = (path for path in installed.files or () if _is_needed(path.as_posix()))
        found |= _wheel(name, installed.version, {path.as_posix(): path.read_binary() for path in paths})
    return found | {path.name: path.read_bytes() for path in map(fetch, (NUMPY, MICROPIP))}


def lock_entries(files: Files) -> dict[str, dict[str, object]]:
    """The wheels as Pyodide's lock file lists them. All are loaded at the start, so none needs another."""
    entries: dict[str, dict[str, object]] = {}
    for file, content in files.items():
        name, version = file.split("-")[:2]
        entries[canonicalize_name(name)] = {
            "name": canonicalize_name(name),
            "version": version,
            "file_name": file,
            "sha256": hashlib.sha256(content).hexdigest(),
            "install_dir": "site",
            "package_type": "package",
            "imports": [],
            "depends": [],
        }
    return entries
