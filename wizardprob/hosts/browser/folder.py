"""Puts a site into a folder, in the place of an earlier one, and leaves what its owner has written there."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from wizardprob.support.language import InputError, _
from wizardprob.support.writing import write_files

RECORD = ".wizardprob-site"  # has a line for each file of the last build: its path, a tab, and its SHA-256


def check_folder(folder: Path) -> None:
    """Refuse a folder that holds somebody's own site."""
    if folder.is_file() or ((folder / "index.html").exists() and not (folder / RECORD).exists()):
        raise InputError(
            _(
                "{folder} holds something else already. Name a new folder, or that of an earlier site.",
                folder=folder,
            )
        )


def write_site(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    """Write the files, and remove those that only the last build had. Returns those that stay, as edited."""
    earlier = _last_build(folder)
    untouched = {path for path, digest in earlier.items() if digest in ("", _digest(path.read_bytes()))}
    new = {folder / path: content for path, content in files.items()}
    record = "".join(f"{path}\t{_digest(files[path])}\n" for path in sorted(files))
    write_files(new | {folder / RECORD: record.encode()}, ours={*untouched, folder / RECORD})
    for stale in untouched - set(new):
        stale.unlink()
    return sorted(set(earlier) - untouched - set(new))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _last_build(folder: Path) -> dict[Path, str]:
    """The digest of each of its files that is still there. Earlier releases recorded none."""
    record = folder / RECORD
    lines = record.read_text("utf-8", errors="replace").splitlines() if record.exists() else []
    listed = {folder / path: digest for path, _tab, digest in (line.partition("\t") for line in lines)}
    return {
        path: digest
        for path, digest in listed.items()
        if path.is_file() and path.resolve().is_relative_to(folder.resolve())
    }
