"""The Python code of a site, as archives of bytecode: two that start it, and more that load when needed."""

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

import wizardprob
from wizardprob.hosts.browser.downloads import NUMPY, PYODIDE, cache_folder, fetch, npm_files, program, run
from wizardprob.support.files import write_atomically

Files = dict[str, bytes]

HERE = Path(__file__).parent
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
ONLY_FOR_JUPYTER = re.compile(r"wizardprob/(hosts/jupyter/|ui/|web/(?!theme|pocket).*\.js)")
ONLY_FOR_BUILDING = re.compile(r"wizardprob/(hosts/browser/(?!runtime|__init__)|web/(icon|types))")
# Files are read as UTF-8, UTF-16 or Windows-1252, and zip files name theirs in code page 437.
OTHER_ENCODINGS = re.compile(
    r"encodings/(?!__init__|aliases|ascii|charmap|cp1252|cp437|idna|latin|puny|.*unicode|utf)"
)


@dataclass(frozen=True)
class Library:
    """A zip file. If its code reads files beside it, it has to be unpacked, else Python imports from it."""

    content: bytes
    modules: list[str]
    must_unpack: bool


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
        "standard": {name: content for name, content in standard.items() if _is_used(name)},
        "wizardprob": our_files(lessons) | _installed(*WITH_THE_PACKAGE),
        "numpy": {
            name: content for name, content in numpy.items() if _is_used(name) and "_tests." not in name
        },
        **late,
    }


def _cache_file(name: str, files: Files) -> Path:
    digest = hashlib.sha256(PYODIDE.sha256.encode() + (HERE / "compiling.py").read_bytes())
    for path in sorted(files):
        digest.update(path.encode() + hashlib.sha256(files[path]).digest())
    return cache_folder() / "compiled" / f"{name}-{digest.hexdigest()[:20]}.zip"


def _compile_in_pyodide(sources: Mapping[str, Files]) -> dict[str, bytes]:
    """Bytecode must come from the Python that will run it, so Pyodide makes it, under Node.js."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        needed = {f"pyodide/{name}": content for name, content in npm_files(PYODIDE).items()}
        needed["node_modules/ws/index.js"] = b""  # Pyodide imports this under Node.js, for sockets.
        needed["compiling.py"] = (HERE / "compiling.py").read_bytes()
        needed["compiling.mjs"] = (HERE / "compiling.mjs").read_bytes()
        needed |= {f"sources/{name}.zip": zipped(files) for name, files in sources.items()}
        write_files(folder, needed)
        run([program("node"), "compiling.mjs"], "Python", folder)
        return {name: (folder / "compiled" / f"{name}.zip").read_bytes() for name in sources}


def _compiled(lessons: Sequence[Path], report: Callable[[list[str]], None]) -> dict[str, bytes]:
    sources = _sources(lessons)
    cached = {name: _cache_file(name, files) for name, files in sources.items()}
    missing = {name: sources[name] for name, path in cached.items() if not path.exists()}
    if missing:
        report(list(missing))
        for name, content in _compile_in_pyodide(missing).items():
            write_atomically(cached[name], content)
    return {name: path.read_bytes() for name, path in cached.items()}


def _module_of(name: str) -> str:
    return name.partition("/")[0].partition(".")[0]


def _library(content: bytes) -> Library:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        names = archive.namelist()
    must_unpack = any(name.endswith((".so", ".txt")) for name in names)
    return Library(content, sorted(set(map(_module_of, names))), must_unpack)


def libraries(lessons: Sequence[Path], report: Callable[[list[str]], None]) -> dict[str, Library]:
    """Every archive by its name. "standard" and "wizardprob" start the site; "more" is the rest of Python's.

    `report` is told which are being compiled, as that takes a while.
    """
    archives = _compiled(lessons, report)
    at_start = set(json.loads(unzipped(archives["wizardprob"])["standard-modules.json"]))
    standard = unzipped(archives["standard"])
    first = {name: content for name, content in standard.items() if _module_of(name) in at_start}
    later = {name: content for name, content in standard.items() if name not in first}
    archives["standard"], archives["wizardprob"] = zipped(first), zipped(unzipped(archives["wizardprob"]))
    archives["more"] = zipped(later, zipfile.ZIP_DEFLATED)
    return {name: _library(content) for name, content in archives.items()}
