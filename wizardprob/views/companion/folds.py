"""What is folded away below the companion: rules, sharing a position, and the games on this device."""

import re

from markupsafe import Markup

from wizardprob.cards import load_deck
from wizardprob.faces import plain
from wizardprob.game.saving import to_code
from wizardprob.game.setup import Player
from wizardprob.state.companion import saving
from wizardprob.state.companion.as_game import as_game, is_whole
from wizardprob.state.companion.history import KIND
from wizardprob.state.companion.own_game import ME, OwnGame
from wizardprob.state.store import Store
from wizardprob.support.language import _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.saved import clear_device, saved_list
from wizardprob.views.odds.choices import policy_select

# Only from here does a link reach "Play a game" with its fragment. JupyterLab and own notebooks get a code.
_IN_AN_APP = re.compile(r"(?:/voila/render/.*(?:check|advice)\.ipynb|/(?:check|advice)(?:\.html)?)$")


def card_select(game: OwnGame) -> Markup:
    """The card of this round."""
    cards = {"": _("No card")} | {card.name: str(card) for card in load_deck()}
    return c.select(
        _("Expert card of this round"), "card", cards, game.card.name if game.card else "", do="card"
    )


def rules(game: OwnGame, with_card: bool) -> Markup:
    """The card, unless it is asked for above; the fool rule; and what the odds assume."""
    rule = _("A fool scoring counts toward the nine X")
    return c.details(
        _("Cards and rules"),
        with_card and card_select(game),
        c.checkbox(rule, "fools_count", game.me.sheet.fools_count_as_x, do="fools_count"),
        policy_select(game.policy, "policy"),
        key="rules",
    )


def _against_bots(game: OwnGame, seed: str) -> str:
    """The code of a game in which the computer takes over the other seats, and throws the dice."""
    names = [game.name(seat) for seat in game.known_seats]
    if len({plain(name) for name in names}) < len(names):
        names = [f"{seat + 1}. {name[:30]}" for seat, name in enumerate(names)]
    players = [Player(name, None if seat == ME else "master") for seat, name in enumerate(names)]
    return to_code(as_game(game, players, seed))


def _playing_on(game: OwnGame, address: str, play_page: str, seed: str) -> Markup | None:
    if not is_whole(game) or game.without_dice:
        return None
    code = _against_bots(game, seed)
    if _IN_AN_APP.search(address):
        label = (
            _("Play on against the computer") if game.players > 1 else _("Play on with dice on the screen")
        )
        return h("a.wp-button.wp-plain", label, href=f"{play_page}#game={code}")
    return c.copy_button(_("Copy a code for “Play a game”"), code)


def sharing(game: OwnGame, address: str, play_page: str, seed: str) -> Markup:
    """A link to the position, a way to play on from it, and a field for a link from elsewhere."""
    link = f"{address}#{saving.to_fragment(saving.without_selection(game))}"
    pasted = c.field(_("A link from another device or address"), "link")
    return c.details(
        _("Share this position, or play on"),
        c.row(c.copy_button(_("Copy the link"), link), _playing_on(game, address, play_page, seed)),
        c.fine_print(_("The link holds the whole position, with the names.")),
        c.form("open_link", pasted, submit=_("Open")),
        key="sharing",
    )


def games(store: Store, current: str | None) -> Markup:
    """A new game, and the earlier ones."""
    others = [entry for entry in (*store.entries(KIND), *store.deleted(KIND)) if entry.id != current]
    others.sort(key=lambda entry: entry.time, reverse=True)
    new = c.row(c.button(_("New game"), "new_game", once=True))
    return join(
        c.details(
            _("New game, earlier games"),
            new,
            saved_list(store, others, "resume"),
            clear_device(),
            key="games",
        )
    )
