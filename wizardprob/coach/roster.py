"""The bots by name and the cards that they can play, for those who should not wait for numpy."""

from collections.abc import Iterable
from functools import cache
from math import comb

from wizardprob.cards import Card
from wizardprob.faces import FACES, Face, plain
from wizardprob.rules import Rules
from wizardprob.support.language import N_, InputError, _, quoted

MAX_MOVES = 1_000_000  # in the tree of one round
BOTS = {
    "random": N_("makes any legal move"),
    "novice": N_("follows the Seer's colour, and keeps the dice that count"),
    "greedy": N_("plays for the most points of this round"),
    "casual": N_("plays by rules of thumb, and often becomes the Seer"),
    "ambitious": N_("plays for this round's points, and likes to become the Seer"),
    "expert": N_("plays the coach's advice for the whole game"),
    "master": N_("plays for the best chance to win"),
}
LEVELS = ("novice", "greedy", "casual", "ambitious", "expert", "master")  # the ladder, from the bottom up


def parse_bot(given: str) -> str:
    """A bot's proper name."""
    if plain(given) not in BOTS:
        raise InputError(_("{given} is not a bot. Use {names}.", given=quoted(given), names=", ".join(BOTS)))
    return plain(given)


def most_moves(rules: Rules) -> int:
    """About how many moves a round's tree has at most. A die is either's match, a fool or none of these."""
    kinds = min(len(FACES), 4 + (rules.wizards == "all") + 2 * bool(rules.sticky - {Face.FOOL}))
    return moves_in_tree(rules, kinds)


@cache
def moves_in_tree(rules: Rules, kinds: int) -> int:
    """About how many moves a round's tree has with so many kinds of faces."""
    movable = kinds - bool(rules.sticky)
    turns = sum(
        comb(size + movable - 1, size) * comb(size + kinds - 1, size) for size in range(1, rules.turn + 1)
    )

    def moves(sorts: int) -> int:
        positions, rethrows = (comb(rules.dice + n - 1, rules.dice) for n in (sorts, sorts + movable))
        return rethrows * (1 + bool(turns)) + positions * turns

    return moves(kinds) + max(0, rules.throws - 2) * moves(kinds * (1 + rules.kept_stay))


def check_cards(cards: Iterable[Card | None]) -> None:
    """Refuse a card whose tree would take the bots and the coach too long to build."""
    for card in cards:
        if card and most_moves(card.rules) > MAX_MOVES:
            raise InputError(
                _(
                    "The card {name} has too many positions for bots and advice. "
                    "Give it fewer dice or throws, or leave out turn or kept_stay.",
                    name=quoted(card.name),
                )
            )
