"""What is folded away below the companion: rules, sharing a position, and the games on this device."""

import re
from dataclasses import replace

from markupsafe import Markup

from wizardprob.cards import load_deck
from wizardprob.game.correction import has_later_throws
from wizardprob.game.events import Note
from wizardprob.game.game import Game
from wizardprob.game.round import Phase, Round
from wizardprob.game.saving import to_code
from wizardprob.state.companion import saving
from wizardprob.state.companion.editing import players_named
from wizardprob.state.companion.retelling import ME, begun, setup_now, told
from wizardprob.state.companion.saving import KIND
from wizardprob.state.store import Store
from wizardprob.support.language import _
from wizardprob.views.companion.viewer import CompanionViewer
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.saved import clear_device, saved_list
from wizardprob.views.odds.choices import policy_select

# Only from here does a link reach "Play" with its fragment. JupyterLab and own notebooks get a code.
_IN_AN_APP = re.compile(r"(?:/voila/render/.*(?:check|advice)\.ipynb|/(?:check|advice)(?:\.html)?)$")


def card_select(now: Round) -> Markup:
    """The card of this round."""
    cards, card = {"": _("No card")} | {card.name: str(card) for card in load_deck()}, now.card
    return c.select(_("Expert card of this round"), "card", cards, card.name if card else "", do="card")


def rules(viewer: CompanionViewer, with_card: bool) -> Markup:
    """The card and what the odds assume, unless these are asked for above; and the fool rule."""
    game, rule = viewer.table.game, _("A fool scoring counts toward the nine X")
    is_predicting = viewer.round.phase is Phase.PREDICT and game.actor == ME
    return c.details(
        _("Cards and rules"),
        with_card and card_select(viewer.round),
        c.checkbox(rule, "fools_count", game.setup.fools_count_as_x, do="fools_count"),
        not is_predicting and policy_select(viewer.table.help.policy, "policy"),
        key="rules",
    )


def _against_bots(viewer: CompanionViewer, seed: str) -> str:
    """The code of a game in which the computer takes over the other seats, and throws the dice."""
    game = viewer.table.game
    people = players_named([viewer.name(seat) for seat in range(len(game.sheets))])
    players = tuple(replace(each, bot=None if seat == ME else "master") for seat, each in enumerate(people))
    setup = replace(setup_now(game), players=players, seed=seed, real_dice=False, may_be_over=False)
    events = begun(setup, told(game)).events
    return to_code(Game(setup, [event for event in events if not isinstance(event, Note)]))


def _playing_on(viewer: CompanionViewer, address: str, play_page: str, seed: str) -> Markup | None:
    game, now = viewer.table.game, viewer.table.game.round
    is_counted = now.kinds or now.amounts
    lacks_dice = (
        now.dice_skipped or is_counted or has_later_throws(game) or (now.throw > 1 and None in now.faces)
    )
    if lacks_dice or game.over or not all(sheet.is_known for sheet in game.sheets):
        return None
    code = _against_bots(viewer, seed)
    if _IN_AN_APP.search(address):
        label = (
            _("Play on against the computer") if viewer.knows_scores else _("Play on with dice on the screen")
        )
        return h("a.wp-button.wp-plain", label, href=f"{play_page}#game={code}")
    return c.copy_button(_("Copy a code for “Play”"), code)


def sharing(viewer: CompanionViewer, address: str, play_page: str, seed: str) -> Markup:
    """A link to the position, a way to play on from it, and a field for a link from elsewhere."""
    link = f"{address}#{saving.to_fragment(viewer.table)}"
    pasted = c.field(_("A link from another device or address"), "link")
    return c.details(
        _("Share this position, or play on"),
        c.row(c.copy_button(_("Copy the link"), link), _playing_on(viewer, address, play_page, seed)),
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
