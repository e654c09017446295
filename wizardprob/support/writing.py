"""How commands write a user's files: all of a set or none, and never over something else."""

import errno
import os
import sys
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from uuid import uuid4

from wizardprob.support.files import write_atomically
from wizardprob.support.language import InputError, _


def write_files(files: Mapping[Path, bytes], *, ours: Collection[Path] = (), private: bool = False) -> None:
    """Write files that belong together. If one cannot be written, all stay as they were.

    A different file that has one of the names is kept as 'NAME-earlier1', and stderr says so. Only those
    in `ours` are replaced: the caller knows that they hold nothing of the user's that would be lost.
    A `private` file can be read by its owner alone.
    """
    changed = {path: content for path, content in files.items() if not _holds(path, content)}
    kept = _earlier_names([path for path in changed if os.path.lexists(path) and path not in ours], files)
    with ExitStack() as drafting:
        drafts = {path: drafting.enter_context(_draft(path, changed[path], private)) for path in changed}
        _put_in_place(drafts, kept)
    for path, earlier in kept.items():
        note = _("{name} held something else. That is kept as {earlier}.", name=path, earlier=earlier.name)
        print(note, file=sys.stderr)


def _holds(path: Path, content: bytes) -> bool:
    if not path.exists():
        return False
    if not path.is_file():
        raise InputError(_("{name} is a folder or a device. Name a file.", name=path))
    return path.stat().st_size == len(content) and path.read_bytes() == content


def _earlier_names(paths: Collection[Path], taken: Collection[Path]) -> dict[Path, Path]:
    """Free names with one number for all, so that sheets and their key stay a set."""
    number = 1
    while True:
        names = {path: path.with_stem(_("{name}-earlier{n}", name=path.stem, n=number)) for path in paths}
        if not any(name in taken or os.path.lexists(name) for name in names.values()):
            return names
        number += 1


@contextmanager
def _draft(path: Path, content: bytes, private: bool) -> Iterator[Path]:
    """The content on disk beside its place, so that a full disk shows before anything is moved."""
    draft, mode = path.with_name(f".{uuid4().hex}.tmp"), 0o600 if private else 0o666
    try:
        with _blaming(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        yield draft
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def _put_in_place(drafts: Mapping[Path, Path], kept: Mapping[Path, Path]) -> None:
    with ExitStack() as undoing:
        for path, earlier in kept.items():
            with _blaming(path):
                path.rename(earlier)
            undoing.callback(earlier.replace, path)
        for path, draft in drafts.items():
            with _blaming(path):
                before = path.read_bytes() if path.exists() else None
                draft.replace(path)
            if before is None:
                undoing.callback(path.unlink)
            else:
                undoing.callback(write_atomically, path, before)
        undoing.pop_all()


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """An error names the file that the user asked for, and not its draft."""
    try:
        yield
    except OSError as error:
        cause = errno.ENOTDIR if error.errno == errno.EEXIST else error.errno  # A file has a folder's name.
        raise OSError(cause, error.strerror, str(path)) from error
