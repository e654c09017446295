"""Changing the sheets and the players. A change is a new set-up for the round that is being played."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache

from wizardprob.cards import load_deck
from wizardprob.faces import plain
from wizardprob.game.game import Game
from wizardprob.game.names import check_name
from wizardprob.game.setup import Player, Setup
from wizardprob.game.sheet import BONUS, CROSSES_TO_END, Sheet, SheetEntry, possible_entries
from wizardprob.rules import CELLS, PLAIN, Prediction
from wizardprob.state.companion.retelling import ME
from wizardprob.state.companion.table import given_name, unnamed
from wizardprob.support.language import InputError, _, not_possible, quoted

LONGEST_SHEET = 2000  # characters


@cache
def _under_any_card(cell: Prediction) -> frozenset[SheetEntry]:
    every_rules = {PLAIN, *(card.rules for card in load_deck())}
    return frozenset(
        entry for rules in every_rules for entry in possible_entries(Sheet().bet(cell, None, rules))
    )


def with_sheet(setup: Setup, seat: int, sheet: Sheet) -> Setup:
    """Another sheet for one player. Totals that had their number of cells from the old one take the new."""
    if sheet.cells_left < 0:
        raise InputError(_("{cells} cells used do not fit this sheet. It has 20.", cells=sheet.cells_used))
    old, sheets = setup.sheets[seat], list(setup.sheets)
    if old.is_complete and sheet.is_complete:
        sheets = [
            each.uncounted() if each.carried.cells and each.cells_used == old.cells_used else each
            for each in sheets
        ]
    sheets[seat] = sheet
    return replace(setup, sheets=tuple(sheets))


def with_text(setup: Setup, seat: int, text: str) -> Setup:
    """A typed sheet. It may hold whatever a round can write under any card, such as XX."""
    if len(text) > LONGEST_SHEET:
        raise InputError(_("That is too long for a sheet."))
    sheet = Sheet.parse(text, setup.fools_count_as_x, cards=True)
    if not sheet.is_known:
        raise not_possible(text)
    for entry in sheet.entries:
        if entry._replace(struck=False) not in _under_any_card(entry.cell):
            raise InputError(_("{given} cannot happen.", given=quoted(f"{entry.cell} {entry.mark}")))
    return with_sheet(setup, seat, sheet)


def with_entry(setup: Setup, seat: int, entry: SheetEntry) -> Setup:
    """An entry written over any that stood in its cell. If it can be part of the totals, it is."""
    old = setup.sheets[seat]
    sheet = old.without(entry.cell).adding(entry)
    if not old.is_complete:
        with suppress(InputError):
            named = _adding_up_to(sheet, old)
            sheet = named.counting(old.cells_used) if old.is_counted else named
    return with_sheet(setup, seat, sheet)


def _adding_up_to(sheet: Sheet, totals: Sheet) -> Sheet:
    """The entries of a sheet, with as much in sum as brings them to those totals."""
    listed = Sheet(sheet.entries, sheet.fools_count_as_x)
    points, crosses = totals.points - listed.points, totals.crosses - listed.crosses
    rest = Sheet.summary(points + BONUS * (crosses >= CROSSES_TO_END), crosses)
    return replace(listed, carried=rest.carried).uncounted() if points or crosses else listed


def with_totals(setup: Setup, seat: int, score: int, crosses: int) -> Setup:
    """A sheet by its score and X. The player's own entries always stay, lest a used cell be advised."""
    old = setup.sheets[seat]
    if (score, crosses) == (old.score, old.crosses):
        return setup
    sheet = Sheet.summary(score, crosses, None, setup.fools_count_as_x)
    try:
        sheet = _adding_up_to(old, sheet)
    except InputError:
        if seat == ME:
            raise InputError(_("These totals do not fit the sheet's entries. Change those first.")) from None
    if old.is_counted and not old.is_complete and old.cells_used >= crosses:
        with suppress(InputError):
            sheet = sheet.counting(old.cells_used)
    return with_sheet(setup, seat, sheet)


def with_round(setup: Setup, number: int | None) -> Setup:
    """The sheets that are known only in sum have been played up to this round. None says it is not known."""
    if number is not None and not 1 <= number <= len(CELLS):
        raise InputError(_("A game has rounds 1 to 20."))

    if (
        number
        and all(sheet.is_complete for sheet in setup.sheets if sheet.is_known)
        and number != setup.first_round
    ):
        raise InputError(_("By the sheets, this is round {n}.", n=setup.first_round))

    def counted(sheet: Sheet) -> Sheet:
        if not sheet.carried.cells:
            return sheet
        return sheet.uncounted() if number is None else sheet.counting(number - 1)

    return replace(setup, sheets=tuple(map(counted, setup.sheets)))


def with_names(setup: Setup, typed: Mapping[int, str]) -> Setup:
    """Names for some seats. An empty one takes a name away."""
    names = {seat: typed.get(seat, given_name(setup, seat)).strip() for seat in range(len(setup.players))}
    for seat in filter(names.get, typed):
        check_name(names[seat], (name for other, name in names.items() if name and other != seat))
    return replace(setup, players=tuple(Player(name) if name else unnamed(s) for s, name in names.items()))


def with_company(setup: Setup, players: int, follows: bool, aside: dict[int, tuple[str, Sheet]]) -> Setup:
    """A table of another size, with the others' scores or without. What that hides is put `aside`."""
    for seat, sheet in enumerate(setup.sheets):
        kept = sheet if sheet.is_known else aside.get(seat, ("", Sheet()))[1]
        aside[seat] = given_name(setup, seat), kept
    seated = [aside.get(seat, ("", Sheet())) for seat in range(players)]
    sheets = [
        sheet if follows or seat == ME else Sheet.unknown() for seat, (_name, sheet) in enumerate(seated)
    ]
    del aside[ME]
    # A Seer who is not followed sits last, so that the player predicts next.
    seer = min(setup.first_seer, players - 1) if follows or setup.first_seer == ME else players - 1
    people = players_named([name for name, _sheet in seated])
    return replace(setup, players=people, sheets=tuple(sheets), first_seer=seer)


def new_game(setup: Setup) -> Game:
    """The same people and rules, with empty sheets."""
    sheets = tuple(Sheet(is_known=sheet.is_known) for sheet in setup.sheets)
    return Game(replace(setup, sheets=sheets, first_seer=ME, first_card=None))


def players_named(names: list[str]) -> tuple[Player, ...]:
    """A player for each name. One that is there already gets its seat's number in front."""
    players: list[Player] = []
    for seat, name in enumerate(names):
        others = [*(player.name for player in players), *map(str, range(len(names)))]
        is_taken = plain(name) in map(plain, others)
        players.append(Player(f"{seat + 1}. {name[:30]}" if is_taken else name) if name else unnamed(seat))
    return tuple(players)
