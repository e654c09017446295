"""The bots as characters: a name and three lines for each, and their places on the ladder."""

from collections.abc import Sequence
from itertools import chain, count
from typing import NamedTuple

from wizardprob.coach.roster import LEVELS
from wizardprob.game.names import look_alike
from wizardprob.game.setup import Setup
from wizardprob.support.language import N_


class Character(NamedTuple):
    """The name is the same in every language, since saved games hold it."""

    name: str
    line: str
    if_won: str
    if_beaten: str


CHARACTERS = {
    "random": Character(
        "Pip", N_("Which way up do these go?"), N_("Oh! Was that good?"), N_("Is it over? That was fun!")
    ),
    "novice": Character(
        "Mo",
        N_("I only learnt this yesterday. Be gentle!"),
        N_("Me? Really? Once more!"),
        N_("Well played! I will keep practising."),
    ),
    "greedy": Character(
        "Rocco",
        N_("I take what glitters. Tomorrow can wait."),
        N_("All mine!"),
        N_("Where have all my good cells gone?"),
    ),
    "casual": Character(
        "Bruno",
        N_("I do no sums. I have a nose for dice."),
        N_("My nose knew it all along."),
        N_("I must have a cold."),
    ),
    "ambitious": Character(
        "Fenja",
        N_("Hand me the dice. I like to be the Seer."),
        N_("Whoever throws, decides."),
        N_("Next time I keep the dice."),
    ),
    "expert": Character(
        "Ulma",
        N_("I am already thinking of the last round."),
        N_("Just as I had worked it out."),
        N_("That I did not see coming."),
    ),
    "master": Character(
        "Zorrak",
        N_("Points are nothing to me. I play to win."),
        N_("Come back when you are ready."),
        N_("I bow to you. This once."),
    ),
}


def level_of(bot: str) -> int | None:
    """A bot's level from 1, if it stands on the ladder."""
    return LEVELS.index(bot) + 1 if bot in LEVELS else None


def above(bot: str) -> str:
    """The next bot up the ladder. At the top it is the same."""
    return LEVELS[min(level_of(bot) or 0, len(LEVELS) - 1)]


def only_rival(setup: Setup) -> str | None:
    """The bot, in a game of one person against one character."""
    bots = [player.bot for player in setup.players if player.bot]
    return bots[0] if (len(setup.players), len(bots)) == (2, 1) and bots[0] in CHARACTERS else None


def free_name(bot: str, taken: Sequence[str]) -> str:
    """The character's name, with a number if somebody at the table has it already."""
    name = CHARACTERS[bot].name
    names = chain([name], (f"{name} {number}" for number in count(2)))
    return next(each for each in names if not any(look_alike(each, other) for other in taken))
