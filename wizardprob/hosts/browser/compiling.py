"""Runs in Pyodide while a site is built, and turns each archive of source files into one of bytecode."""

import ast
import io
import json
import marshal
import sys
import tempfile
import warnings
import zipfile
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from pathlib import Path

UNCHECKED_HASH = (1).to_bytes(4, "little")  # See PEP 552.
IMPORTED_ON_USE = {"_collections_abc", "_strptime", "gettext", "tomllib"}  # as soon as a page is drawn
# Lessons are found by their files' names. An empty file will do, as its bytecode is not checked against it.
FOUND_BY_NAME = ("wizardprob/content/", "lessons/")


def _drop_annotations_of_functions(tree: ast.Module) -> None:
    """Each function's would be compiled into one more function. Those of classes stay: records need them."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None


def _bytecode(name: str, source: bytes) -> bytes:
    tree = ast.parse(source, name)
    if name.startswith("wizardprob/"):
        _drop_annotations_of_functions(tree)
    code = compile(tree, name, "exec", dont_inherit=True, optimize=2)
    return MAGIC_NUMBER + UNCHECKED_HASH + source_hash(source) + marshal.dumps(code)


def _compiled(name: str, content: bytes) -> dict[str, bytes]:
    if not name.endswith(".py"):
        return {name: content}
    if name.startswith(FOUND_BY_NAME):
        return {name: b"", cache_from_source(name, optimization=""): _bytecode(name, content)}
    return {name + "c": _bytecode(name, content)}


def _standard_modules_at_start(archive: zipfile.ZipFile) -> list[str]:
    """The modules that Pyodide and our own code import. Ours that need a library come later anyway."""
    folder = tempfile.mkdtemp()
    archive.extractall(folder)
    sys.path.insert(0, folder)
    import_module("wizardprob.hosts.browser.runtime")
    for name in archive.namelist():
        if name.startswith("wizardprob/views/") and name.endswith(".py"):
            with suppress(ModuleNotFoundError):
                import_module(name.removesuffix(".py").removesuffix("/__init__").replace("/", "."))
    return sorted({name.partition(".")[0] for name in sys.modules} | IMPORTED_ON_USE)


def main(folder: Path) -> None:
    """Compile each of sources/*.zip into compiled/."""
    warnings.simplefilter("ignore", SyntaxWarning)
    (folder / "compiled").mkdir()
    for path in sorted((folder / "sources").glob("*.zip")):
        files: dict[str, bytes] = {}
        with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as archive:
            for name in archive.namelist():
                files |= _compiled(name, archive.read(name))
            if path.stem == "wizardprob":
                files["standard-modules.json"] = json.dumps(_standard_modules_at_start(archive)).encode()
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in files.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        (folder / "compiled" / path.name).write_bytes(buffer.getvalue())
