"""How commands write a user's files: all of a set or none, and never over something else."""

import os
import sys
from collections.abc import Collection, Mapping
from contextlib import ExitStack
from pathlib import Path

from wizardprob.support.files import blaming, draft_of, write_atomically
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
        drafts = {path: drafting.enter_context(draft_of(path, changed[path], private)) for path in changed}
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


def _put_in_place(drafts: Mapping[Path, Path], kept: Mapping[Path, Path]) -> None:
    with ExitStack() as undoing:
        for path, earlier in kept.items():
            with blaming(path):
                path.rename(earlier)
            undoing.callback(earlier.replace, path)
        for path, draft in drafts.items():
            with blaming(path):
                before = path.read_bytes() if path.exists() else None
                draft.replace(path)
            if before is None:
                undoing.callback(path.unlink)
            else:
                undoing.callback(write_atomically, path, before)
        undoing.pop_all()
