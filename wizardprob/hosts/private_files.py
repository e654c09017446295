"""Keeps the files that hold people's names and work from the computer's other users."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from wizardprob.game.saving import saves_folder
from wizardprob.support.files import data_folder


def prepare_private_file(path: Path) -> None:
    """Make a file and its folder if they are missing. It and the journals beside it become private."""
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
    for ending in ("", "-journal", "-wal", "-shm"):
        _shut(path.with_name(path.name + ending))
    protect_data_folder()


def protect_data_folder() -> None:
    """Make private what is in the data folder already, and the folder too if it holds nothing else."""
    folder, games = data_folder(), saves_folder()
    ours = {games, *folder.glob("rooms.sqlite*")}
    for path in (*ours, *games.glob("*.json")):
        _shut(path)
    if ours.issuperset(folder.glob("*")):  # WIZARDPROB_DATA may name one that others need, such as /tmp.
        _shut(folder)


def _shut(path: Path) -> None:
    with suppress(OSError):  # It is missing, is somebody else's, or lies on a disk that knows no modes.
        path.chmod(path.stat().st_mode & ~(stat.S_IRWXG | stat.S_IRWXO))
