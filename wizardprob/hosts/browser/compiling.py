"""Runs in Pyodide while a site is built, and turns each archive of source files into one of bytecode."""

import ast
import io
import marshal
import warnings
import zipfile
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from pathlib import Path

UNCHECKED_HASH = (1).to_bytes(4, "little")  # See PEP 552.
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


def main(given: Path, made: Path) -> None:
    """Compile each of the given archives."""
    warnings.simplefilter("ignore", SyntaxWarning)
    for path in given.glob("*.zip"):
        files: dict[str, bytes] = {}
        with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as archive:
            for name in archive.namelist():
                files |= _compiled(name, archive.read(name))
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in files.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        (made / path.name).write_bytes(buffer.getvalue())
