"""Divides a site's code into archives by what its pages import, so that none loads what it does not need."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

Files = dict[str, bytes]

CORE, STANDARD = "wizardprob", "standard"  # the two archives that start Python
STANDARD_IN_USE, STANDARD_REST = "standard_later", "standard_rest"
# Python's own modules that a tap imports, although opening a page does not.
IMPORTED_BY_TAPS = ("_collections_abc", "_strptime")


@dataclass(frozen=True)
class Trace:
    """The names of modules, as tracing.py saw them imported."""

    runtime: list[str]
    pages: dict[str, list[str]]
    standard_at_start: list[str]  # by Pyodide, and by the pages of players and pupils
    standard_in_use: list[str]  # by any module of the package, or by numpy


def module_of(name: str) -> str:
    """The module that a file of bytecode holds. For any other file the text is empty.

    >>> module_of("a/b/__init__.pyc"), module_of("a/__pycache__/c.cpython-314.pyc"), module_of("a/d.json")
    ('a.b', 'a.c', '')
    """
    if not name.endswith(".pyc"):
        return ""
    return name.replace("__pycache__/", "").partition(".")[0].removesuffix("/__init__").replace("/", ".")


def top_module_of(name: str) -> str:
    """The outermost package or module that a file belongs to."""
    return name.partition("/")[0].partition(".")[0]


def split_standard(files: Files, trace: Trace) -> dict[str, Files]:
    """Python's own modules: those of the start, those that the package may come to need, and the rest."""
    homes = dict.fromkeys(trace.standard_in_use, STANDARD_IN_USE)
    homes |= dict.fromkeys([*trace.standard_at_start, *IMPORTED_BY_TAPS], STANDARD)
    return _grouped(files, {name: homes.get(top_module_of(name), STANDARD_REST) for name in files})


def split_package(files: Files, trace: Trace) -> dict[str, Files]:
    """Modules share an archive if the same pages open with them.

    Those with which no page opens go by their folders, and a data file goes with the module beside it that
    names it. All else is in the core.
    """
    opened = {page: set(modules) for page, modules in trace.pages.items()}
    names_by_pages: dict[frozenset[str], str] = {}
    homes = {}
    for name in sorted(files):
        module = module_of(name)
        if module.startswith("wizardprob.") and module not in trace.runtime:
            pages = frozenset(page for page in opened if module in opened[page])
            first = "page." + module.removeprefix("wizardprob.")
            homes[name] = names_by_pages.setdefault(pages, first) if pages else _late_archive(name)
    data = {name: _home_of_data(name, files, homes) for name in files if not module_of(name)}
    return _grouped(files, dict.fromkeys(files, CORE) | homes | data)


def _late_archive(name: str) -> str:
    folders = [part for part in PurePosixPath(name).parts[1:-1] if part != "__pycache__"]
    return ".".join(["late", *folders[:2]])


def _home_of_data(name: str, files: Files, homes: Mapping[str, str]) -> str:
    path = PurePosixPath(name)
    beside = (other for other in files if module_of(other) and other.rpartition("/")[0] == str(path.parent))
    readers = {homes.get(other, CORE) for other in beside if path.name.encode() in files[other]}
    return readers.pop() if len(readers) == 1 else CORE


def _grouped(files: Files, homes: Mapping[str, str]) -> dict[str, Files]:
    archives: defaultdict[str, Files] = defaultdict(dict)
    for name, content in files.items():
        archives[homes[name]][name] = content
    return dict(archives)
