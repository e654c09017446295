"""The practice game solved, advice, bots and the review of a game. numpy loads when one is first used."""

from importlib import import_module
from importlib.machinery import PathFinder
from typing import Any

_HOMES = {
    "advise": "advice",
    "bot_move": "bots",
    "final_scores": "practice.scores",
    "play_match": "match",
    "position": "situation",
    "review_game": "review",
    "win_chances": "goals.win.outlook",
}
__all__ = ["advise", "bot_move", "final_scores", "play_match", "position", "review_game", "win_chances"]


def is_coach_at_hand() -> bool:
    """Whether advice needs no download. A site puts numpy on the path only once it has fetched it."""
    return PathFinder.find_spec("numpy") is not None


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
