"""Exact odds for the dice game Wizard Würfelspiel, and for any other dice. Start with `odds("red 3")`.

`odds`, `table` and `line_up` answer questions about a round, and `solve` finds the best play for any goal.
Their laws are each a `Distribution`, which calculates and shows itself. `ui` has the panels for a notebook,
`game` the whole game, and `coach` advice for it. `help` on any of these has an example.

>>> import wizardprob as wp
>>> round(float(wp.odds("red 3").hit), 2)
0.8
>>> d6 = wp.Distribution(range(1, 7))
>>> (d6 + d6)[7]
Fraction(1, 6)
"""

from importlib import import_module
from types import ModuleType

from wizardprob.cards import load_deck
from wizardprob.dice import Dice
from wizardprob.exact.distribution import Distribution
from wizardprob.exact.lineup import line_up
from wizardprob.exact.odds import odds
from wizardprob.exact.solve import solve
from wizardprob.exact.table import table
from wizardprob.support.language import InputError, set_language

__all__ = [
    "Dice",
    "Distribution",
    "InputError",
    "line_up",
    "load_deck",
    "odds",
    "set_language",
    "solve",
    "table",
]
_LOADED_ON_USE = ("coach", "game", "ui")


def __getattr__(name: str) -> ModuleType:
    if name not in _LOADED_ON_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.{name}")


def __dir__() -> list[str]:
    return [*__all__, *_LOADED_ON_USE]
