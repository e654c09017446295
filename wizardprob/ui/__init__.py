"""Panels for notebooks and the app. Each function takes `lang` ('de' or 'en') and returns one widget."""

from importlib import import_module
from typing import Any

_HOMES = {
    "advisor": "advice_panel",
    "check_odds": "quick",
    "class_data": "classdata",
    "explore_odds": "odds",
    "play_game": "table",
    "play_round": "round",
    "teacher_page": "teacher",
}
__all__ = ["advisor", "check_odds", "class_data", "explore_odds", "play_game", "play_round", "teacher_page"]


def __getattr__(name: str) -> Any:
    # A notebook loads only the panel that it shows.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
