"""Exact odds for the dice game Wizard Würfelspiel. Start with `odds("red 3")`."""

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
