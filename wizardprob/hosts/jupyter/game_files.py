"""A table's game as a private file in the data folder, written after each move."""

import os
import re
from functools import cache
from pathlib import Path

from wizardprob.game.game import Game
from wizardprob.game.saving import saves_folder, to_json
from wizardprob.hosts.private_files import protect_data_folder
from wizardprob.support.writing import write_files

APP_ONLY = "WIZARDPROB_APP_ONLY"  # the variable by which `play --folder` tells its kernels whom they serve


def is_users_own() -> bool:
    """Whether this kernel is the player's. Those of `play --folder` serve whoever has its link."""
    return APP_ONLY not in os.environ


@cache
def _protect_once(_folder: Path) -> None:
    protect_data_folder()


def write_game(name: str, game: Game) -> str:
    """Save a game, and return the file's path. The name comes from a browser, so it is made harmless."""
    path = saves_folder() / f"{re.sub('[^a-z0-9-]', '', name)[:60]}.json"
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    _protect_once(path.parent)
    write_files({path: to_json(game).encode()}, ours=[path], private=True)
    return str(path)
