"""Which edition of each own lesson is in use. Its files may be edited while a server or a kernel runs."""

from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from wizardprob.classroom.lessons.folder import LessonFolder


class Edition(NamedTuple):
    """A lesson as it was read when its files had this `stamp_of`."""

    stamp: str
    lesson: LessonFolder


IN_USE: dict[Path, Edition] = {}


def stamp_of(folder: Path) -> str:
    """It changes with any edit to the lesson's code, texts or translations."""
    files = sorted(file for kind in ("py", "md", "po") for file in folder.glob(f"[!.]*.{kind}"))
    return f"{crc32(b''.join(file.read_bytes() for file in files)):x}"


def edition_of(folder: Path) -> Edition:
    """The edition in use, which at first is what the folder holds."""
    if folder not in IN_USE:
        IN_USE[folder] = Edition(stamp_of(folder), LessonFolder(folder))
    return IN_USE[folder]
