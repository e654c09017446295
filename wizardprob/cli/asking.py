"""The options that describe a round, for every command that asks for odds."""

from collections.abc import Callable
from typing import Any

import click

from wizardprob.cards import find_card, load_deck
from wizardprob.exact.odds import Odds
from wizardprob.exact.strategies import DEFAULT_POLICY
from wizardprob.support.language import N_, InputError, _

Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def _together(*options: Decorator) -> Decorator:
    """Several options as one decorator. The help lists them in this order."""

    def add(command: Callable[..., None]) -> Callable[..., None]:
        for option in reversed(options):
            command = option(command)
        return command

    return add


joker_option = click.option(
    "--joker", metavar="red", help=N_("The joker colour. By default the best for the Seer.")
)
seer_option = click.option(
    "--seer", metavar="'blue 4'", help=N_("The Seer's prediction, if you are not the Seer.")
)
_policy_option = click.option(
    "--policy",
    metavar="NAME",
    default=DEFAULT_POLICY,
    help=N_("How the Seer rethrows: stand, keep-matches, best-hit or best-points (the default)."),
)
dice_options = _together(
    click.option("--dice", metavar="'r r w f b gr y'", help=N_("The dice on the table.")),
    click.option("--throws-left", metavar="N", type=int, help=N_("Rethrows still allowed. By default all.")),
)
card_options = _together(
    click.option("--card", metavar="NAME", help=N_("An expert card, such as fools-stick.")),
    click.option("--deck", metavar="deck.toml", help=N_("Your own deck, to take the card from.")),
    click.option("--turn-used/--turn-open", default=None, help=N_("For turn-two: whether dice were turned.")),
    click.option("--locked", metavar="'r w'", help=N_("For kept-stay-kept: the dice that were kept before.")),
)
# Those that hold for all players of a round.
shared_options = _together(joker_option, _policy_option, dice_options, card_options)
# All of them. `keywords` turns their values into the keywords of `odds` and `table`.
round_options = _together(
    seer_option,
    click.option("--fools-used", metavar="1,2", default="", help=N_("Your used fool cells.")),
    click.option("--seer-fools-used", metavar="1,2", default="", help=N_("The Seer's used fool cells.")),
    click.option(
        "--largest-minus", metavar="N", type=int, help=N_("For strike-out: your largest minus entry.")
    ),
    click.option(
        "--seer-largest-minus", metavar="N", type=int, default=0, help=N_("For strike-out: the Seer's.")
    ),
    shared_options,
)


def keywords(options: dict[str, Any]) -> dict[str, Any]:
    """The options' values, with the card looked up in its deck."""
    given = dict(options)
    if (path := given.pop("deck")) is not None:
        deck = load_deck(path)
        if given["card"] is None and len(deck) > 1:
            names = ", ".join(card.name for card in deck)
            raise InputError(_("Say with --card which card of the deck holds: {names}.", names=names))
        given["card"] = deck[0] if given["card"] is None else find_card(given["card"], deck)
    return given


def figures_json(odds: Odds) -> dict[str, object]:
    """A prediction and its two figures."""
    cell = odds.prediction
    named = {"prediction": cell.key, "colour": cell.colour, "number": cell.number, "joker": odds.joker}
    return {**named, "hit": odds.hit, "points": odds.points}
