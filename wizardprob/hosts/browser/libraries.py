"""The Python code of a site, as archives of bytecode: two that start it, and many that load when needed."""

import hashlib
import io
import json
import re
import tempfile
import zipfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import distribution
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import Literal

import wizardprob
from wizardprob.classroom.pages import is_for_teachers, page_names
from wizardprob.hosts.browser.downloads import NUMPY, PYODIDE, cache_folder, fetch, npm_files, program, run
from wizardprob.hosts.browser.splitting import (
    CORE,
    STANDARD,
    STANDARD_IN_USE,
    Files,
    Trace,
    module_of,
    split_package,
    split_standard,
    top_module_of,
)
from wizardprob.support.files import write_atomically

HERE = Path(__file__).parent
RUNNER = HERE / "in_pyodide.mjs"
PACKAGE = Path(wizardprob.__file__).parent
# These are pure Python, so the site takes them as they are installed. Each archive has these distributions.
WITH_THE_PACKAGE = ("markupsafe",)
LOADED_LATE = {
    "sympy": ("sympy", "mpmath"),
    "prose": ("mistune", "latex2mathml"),
    "openpyxl": ("openpyxl", "et_xmlfile"),
    "segno": ("segno",),
    "charsets": ("charset-normalizer",),
}
DISTRIBUTIONS = (*WITH_THE_PACKAGE, *chain(*LOADED_LATE.values()))
UNUSED_FOLDERS = {"__pycache__", "tests", "benchmarks", "f2py", "include", "pydoc_data", "_pyrepl"}
UNUSED_SUFFIXES = {".pyi", ".pxd", ".pyc", ".c", ".h", ".a", ".pyd", ".typed"}
UNUSED_PARTS = (
    *("sympy/physics/", "sympy/stats/", "sympy/parsing/autolev/", "sympy/parsing/latex/_antlr/"),
    *("wizardprob/cli/", "wizardprob/notebooks/"),
    *("wizardprob/hosts/server/", "wizardprob/state/room/", "wizardprob/views/room/"),
)
ONLY_FOR_JUPYTER = re.compile(r"wizardprob/(hosts/jupyter/|ui/|web/(?!theme|returning|pocket).*\.js)")
ONLY_FOR_BUILDING = re.compile(r"wizardprob/(hosts/browser/(?!runtime|__init__)|web/(icon|types))")
# Files are read as UTF-8, UTF-16 or Windows-1252, and zip files name theirs in code page 437.
OTHER_ENCODINGS = re.compile(
    r"encodings/(?!__init__|aliases|ascii|charmap|cp1252|cp437|idna|latin|puny|.*unicode|utf)"
)


@dataclass(frozen=True)
class Library:
    """A zip file, and the modules whose import is to fetch it.

    `place` says how it is installed. The package's parts are unpacked into its folder. Another library is
    unpacked if its code reads files beside it, else Python imports from the zip file.
    """

    content: bytes
    modules: list[str]
    place: Literal["package", "folder", "zip"]
    needs: tuple[str, ...] = ()  # the archives to install before it

    def facts(self, file: str) -> dict[str, object]:
        """What the site's worker and runtime.py know of it."""
        return {"file": file, "modules": self.modules, "place": self.place, "needs": self.needs}


@dataclass(frozen=True)
class Libraries:
    """Every archive by its name, and for each page the late ones that opening it takes."""

    by_name: dict[str, Library]
    by_page: dict[str, list[str]]


def _is_used(name: str) -> bool:
    path = PurePosixPath(name)
    is_unused = UNUSED_FOLDERS & set(path.parts) or path.suffix in UNUSED_SUFFIXES
    is_left_out = ONLY_FOR_BUILDING.match(name) or OTHER_ENCODINGS.match(name)
    return not (
        is_unused or is_left_out or name.startswith(UNUSED_PARTS) or path.parts[0].endswith(".dist-info")
    )


def unzipped(content: bytes) -> Files:
    """The files of a zip file, by name."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def zipped(files: Mapping[str, bytes], compression: int = zipfile.ZIP_STORED) -> bytes:
    """A zip file that is the same, byte for byte, for the same files."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], compression)
    return buffer.getvalue()


def _installed(*names: str) -> Files:
    """The files of installed distributions, without what was compiled for this computer."""
    paths = (path for name in names for path in distribution(name).files or ())
    return {
        path.as_posix(): path.read_binary()
        for path in paths
        if path.parts[0] != ".." and path.suffix != ".so" and _is_used(path.as_posix())
    }


def _folder_files(folder: Path, prefix: str, *, with_jupyter: bool = False) -> Files:
    """The files below a folder, with a prefix to their names."""
    found = {f"{prefix}/{path.relative_to(folder).as_posix()}": path for path in folder.rglob("*")}
    used = (name for name in found if _is_used(name) and (with_jupyter or not ONLY_FOR_JUPYTER.match(name)))
    return {name: found[name].read_bytes() for name in used if found[name].is_file()}


def write_files(folder: Path, files: Files) -> None:
    """Write files below a scratch folder."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def own_lesson_path(lesson: Path) -> str:
    """Where the browser's Python finds a teacher's own lesson."""
    return f"lessons/{lesson.resolve().name}"


def our_files(lessons: Sequence[Path], *, with_jupyter: bool = False) -> Files:
    """The files of the package and of a teacher's own lessons."""
    files = _folder_files(PACKAGE, "wizardprob", with_jupyter=with_jupyter)
    for lesson in lessons:
        files |= _folder_files(lesson, own_lesson_path(lesson))
    return files


def _sources(lessons: Sequence[Path]) -> dict[str, Files]:
    standard = unzipped(npm_files(PYODIDE)["python_stdlib.zip"])
    numpy = unzipped(fetch(NUMPY).read_bytes())
    late = {name: _installed(*distributions) for name, distributions in LOADED_LATE.items()}
    # This file only looks up its own version, for which it needs metadata and much of the standard library.
    late["prose"]["latex2mathml/__init__.py"] = b""
    return {
        STANDARD: {name: content for name, content in standard.items() if _is_used(name)},
        CORE: our_files(lessons) | _installed(*WITH_THE_PACKAGE),
        "numpy": {
            name: content for name, content in numpy.items() if _is_used(name) and "_tests." not in name
        },
        **late,
    }


def _cache_file(name: str, script: str, files: Files) -> Path:
    """Where the result of a script for some files is kept."""
    digest = hashlib.sha256(PYODIDE.sha256.encode() + (HERE / script).read_bytes() + RUNNER.read_bytes())
    for path in sorted(files):
        digest.update(path.encode() + hashlib.sha256(files[path]).digest())
    return cache_folder() / "compiled" / f"{digest.hexdigest()[:20]}-{name}"


def _in_pyodide(script: str, given: Files) -> Files:
    """The files that a script makes of others, in the Python that will run the site, under Node.js."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        needed = {f"pyodide/{name}": content for name, content in npm_files(PYODIDE).items()}
        needed["node_modules/ws/index.js"] = b""  # Pyodide imports this under Node.js, for sockets.
        needed["script.py"] = (HERE / script).read_bytes()
        needed["run.mjs"] = RUNNER.read_bytes()
        write_files(folder, needed | {f"given/{name}": content for name, content in given.items()})
        (folder / "made").mkdir()
        run([program("node"), "run.mjs"], "Python", folder)
        return {path.name: path.read_bytes() for path in (folder / "made").iterdir()}


def _compiled(lessons: Sequence[Path], report: Callable[[list[str]], None]) -> dict[str, bytes]:
    sources = _sources(lessons)
    cached = {name: _cache_file(f"{name}.zip", "compiling.py", files) for name, files in sources.items()}
    missing = [name for name, path in cached.items() if not path.exists()]
    if missing:
        report(missing)
        made = _in_pyodide("compiling.py", {f"{name}.zip": zipped(sources[name]) for name in missing})
        for name in missing:
            write_atomically(cached[name], made[f"{name}.zip"])
    return {name: path.read_bytes() for name, path in cached.items()}


def _trace(archives: Mapping[str, bytes], lessons: Sequence[Path]) -> Trace:
    """What the pages import. They are opened in German, which needs all that English does."""
    own = [own_lesson_path(lesson) for lesson in lessons]
    usual = {"lang": "de", "solutions": False, "own_lessons": own}
    pages = {name: {**usual, "name": name} for name in page_names()}
    pages |= {folder: {**usual, "folder": folder} for folder in own}
    for_teachers = {name: pages.pop(name) for name in page_names() if is_for_teachers(name)}
    given = {f"{name}.zip": content for name, content in archives.items() if name != STANDARD}
    given["pages.json"] = json.dumps({"first": pages, "for_teachers": for_teachers}).encode()
    cached = _cache_file("trace.json", "tracing.py", given)
    if not cached.exists():
        write_atomically(cached, _in_pyodide("tracing.py", given)["trace.json"])
    return Trace(**json.loads(cached.read_bytes()))


def _part_of_the_package(files: Files) -> Library:
    return Library(zipped(files), sorted(filter(None, map(module_of, files))), "package")


def _library(files: Files, *needs: str) -> Library:
    reads_files = any(name.endswith((".so", ".txt")) for name in files)
    return Library(
        zipped(files), sorted(set(map(top_module_of, files))), "folder" if reads_files else "zip", needs
    )


def _needed_for(modules: list[str], archives: Mapping[str, Library]) -> list[str]:
    holding = [name for name, library in archives.items() if not set(modules).isdisjoint(library.modules)]
    needed = {*holding, *(other for name in holding for other in archives[name].needs)}
    return sorted(needed - {CORE, STANDARD})


def libraries(lessons: Sequence[Path], report: Callable[[list[str]], None]) -> Libraries:
    """The site's Python code. `report` is told which archives are being compiled, as that takes a while."""
    compiled = _compiled(lessons, report)
    trace = _trace(compiled, lessons)
    whole = {name: unzipped(content) for name, content in compiled.items()}
    archives = {
        name: _part_of_the_package(part) for name, part in split_package(whole.pop(CORE), trace).items()
    }
    archives |= {name: _library(part) for name, part in split_standard(whole.pop(STANDARD), trace).items()}
    # numpy cannot be imported a second time, so nothing may be missing once its import has begun.
    archives["numpy"] = _library(whole.pop("numpy"), STANDARD_IN_USE)
    archives |= {name: _library(files) for name, files in whole.items()}
    return Libraries(
        archives, {page: _needed_for(modules, archives) for page, modules in trace.pages.items()}
    )
