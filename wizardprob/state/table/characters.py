"""The bots as characters: a name and a line for each, and their places on the ladder."""

from collections.abc import Sequence
from itertools import chain, count
from typing import NamedTuple

from wizardprob.coach.roster import LEVELS
from wizardprob.game.names import look_alike
from wizardprob.support.language import N_


class Character(NamedTuple):
    """The name is the same in every language, since saved games hold it."""

    name: str
    line: str


CHARACTERS = {
    "random": Character("Pip", N_("Which way up do these go?")),
    "novice": Character("Mo", N_("I only learnt this yesterday. Be gentle!")),
    "greedy": Character("Rocco", N_("I take what glitters. Tomorrow can wait.")),
    "casual": Character("Bruno", N_("I do no sums. I have a nose for dice.")),
    "ambitious": Character("Fenja", N_("Hand me the dice. I like to be the Seer.")),
    "expert": Character("Ulma", N_("I am already thinking of the last round.")),
    "master": Character("Zorrak", N_("Points are nothing to me. I play to win.")),
}


def level_of(bot: str) -> int | None:
    """A bot's level from 1, if it stands on the ladder."""
    return LEVELS.index(bot) + 1 if bot in LEVELS else None


def above(bot: str) -> str:
    """The next bot up the ladder. At the top it is the same."""
    return LEVELS[min(level_of(bot) or 0, len(LEVELS) - 1)]


def free_name(bot: str, taken: Sequence[str]) -> str:
    """The character's name, with a number if somebody at the table has it already."""
    name = CHARACTERS[bot].name
    names = chain([name], (f"{name} {number}" for number in count(2)))
    return next(each for each in names if not any(look_alike(each, other) for other in taken))
