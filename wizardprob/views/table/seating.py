"""The form that sets a game up."""

from markupsafe import Markup

from wizardprob.cards import MAX_DECK_BYTES
from wizardprob.coach.roster import BOTS
from wizardprob.game.setup import MAX_NAME, MAX_PLAYERS
from wizardprob.rules import PLAIN, Rules, parse_prediction
from wizardprob.state.table.characters import CHARACTERS
from wizardprob.state.table.help import LEVELS
from wizardprob.state.table.seating import DICE, SeatForm, Seating
from wizardprob.support.language import _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import MESSAGES
from wizardprob.views.round.portraits import bot_label
from wizardprob.views.round.sheets import cell_editor, sheet_piece
from wizardprob.views.round.step import actions


def help_select(label: str, name: str, level: str, do: str, bare: bool = False) -> Markup:
    """The levels of help for one seat."""
    return c.select(label, name, {key: _(text) for key, text in LEVELS.items()}, level, do=do, bare=bare)


def _seat(seating: Seating, seat: SeatForm) -> Markup:
    number = seating.seats.index(seat) + 1
    kinds = {"": _("Person")} | {name: bot_label(name) for name in BOTS}
    typed = {"placeholder": seating.name(seat), "maxlength": MAX_NAME}
    remove = {"aria_label": _("Remove seat {n}", n=number), "disabled": len(seating.seats) == 1}
    return h(
        "div.wp-seat",
        c.field(_("Name in seat {n}", n=number), f"name{seat.key}", seat.name, do="form", bare=True, **typed),
        c.select(
            _("Who plays in seat {n}", n=number), f"bot{seat.key}", kinds, seat.bot, do="form", bare=True
        ),
        c.button("✕", "remove_seat", seat.key, kind="quiet", once=True, **remove),
        seat.bot in BOTS and c.fine_print(f"{CHARACTERS[seat.bot].name} {_(BOTS[seat.bot])}."),
        data_key=seat.key,
    )


def _players(seating: Seating) -> Markup:
    return c.stack(
        h("h3", _("Your own table: friends, real dice, cards")),
        [_seat(seating, seat) for seat in seating.seats],
        len(seating.seats) == 1 and c.fine_print(_("Alone you play the practice game, always as the Seer.")),
        len(seating.seats) < MAX_PLAYERS and c.row(c.button(_("Add a player"), "add_seat")),
    )


def _dice(seating: Seating) -> Markup:
    told = {
        "real": _("You throw and tap in what fell; the sheets are kept here."),
        "results": _("You tap in only the predictions and the results. This needs a table without bots."),
    }
    kinds = {key: _(text) for key, text in DICE.items()}
    return join(
        c.choice(_("Dice"), "dice", kinds, seating.dice),
        seating.dice in told and c.fine_print(told[seating.dice]),
    )


def _help(seating: Seating) -> Markup | None:
    people = [seat for seat in seating.seats if not seat.bot]
    selects = [
        help_select(_("Help for {name}", name=seating.name(seat)), f"help{seat.key}", seat.help, "form")
        for seat in people
    ]
    return h("div.wp-helps", selects) if people else None


def _sheets(seating: Seating) -> Markup:
    seat, names = seating.edited, {seat.key: seating.name(seat) for seat in seating.seats}
    cell = parse_prediction(seating.cell) if seating.cell else None
    rules = PLAIN if seating.cards == "none" else Rules(stakes=2)  # A round may have counted double.
    return c.details(
        _("Start from half-full sheets"),
        c.fine_print(_("Copy your paper sheets: tap a cell, then what stands in it.")),
        len(names) > 1 and c.tabs(_("Player"), "edit_sheet", names, seat.key),
        sheet_piece(names[seat.key], seat.sheet, cell, do="edit_cell"),
        cell and cell_editor(seat.sheet, cell, rules),
        key="starting-sheets",
        open=any(seat.sheet.entries for seat in seating.seats),
    )


def _rules(seating: Seating) -> Markup:
    """The settings that most tables leave alone."""
    seers = {str(seat.key): seating.name(seat) for seat in seating.seats}
    cards = {"none": _("No cards"), "expert": _("The eleven expert cards"), "own": _("My own deck")}
    own = join(
        c.upload(_("Upload a deck (TOML)"), "deck", limit=MAX_DECK_BYTES),
        seating.own_deck and c.fine_print(", ".join(map(str, seating.own_deck))),
    )
    seed = _("Seed: with the same word or number, everyone gets the same dice")
    fools = _("A fool scoring counts toward the nine X")
    return c.details(
        _("Cards, seed and rules"),
        c.select(_("Expert cards"), "cards", cards, seating.cards, do="form"),
        seating.cards == "own" and own,
        c.select(_("First Seer"), "first_seer", seers, seating.first_seer, do="form"),
        c.field(seed, "seed", seating.seed, maxlength=MAX_NAME),
        c.checkbox(fools, "fools_count_as_x", seating.fools_count_as_x, do="form"),
        key="rules",
        open=seating.has_special_rules,
    )


def seating_form(seating: Seating) -> Markup:
    """Players and dice first, then the button that starts the game, then all that is optional."""
    start = c.button(_("Start the game"), "start", kind="primary", once=True)
    asked = _players(seating), _dice(seating), _help(seating)
    return c.stack(asked, MESSAGES, actions(start), _rules(seating), _sheets(seating))
