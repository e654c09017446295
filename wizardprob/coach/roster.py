"""The bots by name, for those who list them and should not wait for numpy."""

from wizardprob.faces import plain
from wizardprob.language import N_, InputError, _, quoted

BOTS = {
    "random": N_("makes any legal move"),
    "greedy": N_("plays for the most points of this round"),
    "ambitious": N_("is greedy, and likes to become the Seer"),
    "expert": N_("plays the coach's advice for the whole game"),
}


def parse_bot(given: str) -> str:
    """A bot's proper name."""
    if plain(given) not in BOTS:
        raise InputError(_("{given} is not a bot. Use {names}.", given=quoted(given), names=", ".join(BOTS)))
    return plain(given)
