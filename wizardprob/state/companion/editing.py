"""Changing the sheets and the players of a game that the companion follows."""

from contextlib import suppress
from dataclasses import replace
from functools import cache

from wizardprob.cards import load_deck
from wizardprob.game.setup import Player
from wizardprob.game.sheet import Sheet, SheetEntry, possible_entries
from wizardprob.rules import PLAIN, Prediction
from wizardprob.state.companion.following import consistent
from wizardprob.state.companion.own_game import ME, OwnGame
from wizardprob.support.language import InputError, _, quoted

LONGEST_SHEET = 2000  # characters


@cache
def _under_any_card(cell: Prediction) -> frozenset[SheetEntry]:
    every_rules = {PLAIN, *(card.rules for card in load_deck())}
    return frozenset(
        entry for rules in every_rules for entry in possible_entries(Sheet().bet(cell, None, rules))
    )


def read_sheet(text: str, fools_count_as_x: bool, cells_used: int | None = None) -> Sheet:
    """A typed sheet. It may hold whatever a round can write under any card, such as XX."""
    if len(text) > LONGEST_SHEET:
        raise InputError(_("That is too long for a sheet."))
    sheet = Sheet.parse(text, fools_count_as_x, cards=True, cells_used=cells_used)
    for entry in sheet.entries:
        if entry._replace(struck=False) not in _under_any_card(entry.cell):
            raise InputError(_("{given} cannot happen.", given=quoted(f"{entry.cell} {entry.mark}")))
    return sheet


def _cells_of_the_others(game: OwnGame, seat: int) -> int | None:
    """Everybody has used about as many cells, which a score and its X do not tell."""
    return (
        max((game.sheet(other).cells_used for other in game.known_seats if other != seat), default=0) or None
    )


def with_sheet(game: OwnGame, seat: int, sheet: Sheet) -> OwnGame:
    """The game with another sheet for one player."""
    if sheet == game.seats[seat].sheet:
        return game
    if sheet.cells_left < 0:
        raise InputError(_("{cells} cells used do not fit this sheet. It has 20.", cells=sheet.cells_used))
    return consistent(replace(game.with_seat(seat, sheet=sheet, last=None), kept=None))


def with_text(game: OwnGame, seat: int, text: str) -> OwnGame:
    """The game with a typed sheet."""
    sheet = read_sheet(text, game.me.sheet.fools_count_as_x, _cells_of_the_others(game, seat))
    return with_sheet(game, seat, sheet)


def without_entry(sheet: Sheet, cell: Prediction) -> Sheet:
    """The sheet with that cell open."""
    return replace(sheet, entries=tuple(entry for entry in sheet.entries if entry.cell != cell))


def with_entry(game: OwnGame, seat: int, entry: SheetEntry) -> OwnGame:
    """The game with an entry written into a sheet, over any that stood in its cell."""
    return with_sheet(game, seat, without_entry(game.seats[seat].sheet, entry.cell).adding(entry))


def with_totals(game: OwnGame, seat: int, score: int, crosses: int) -> OwnGame:
    """The game with a sheet known by its score and X. Its entries stay, if they fit into these totals."""
    sheet = game.seats[seat].sheet
    if (score, crosses) == (sheet.score, sheet.crosses):
        return game
    fool_rule = sheet.fools_count_as_x
    cells = max(sheet.cells_used, _cells_of_the_others(game, seat) or 0) or None
    guessed = Sheet.parse(f"{score} points, {crosses} x", fool_rule, cells_used=cells)
    totals = Sheet.summary(score, crosses, max(guessed.cells_used, crosses), fool_rule)
    known = Sheet(sheet.entries, fool_rule)
    with suppress(InputError):
        rest = totals.points - known.points, crosses - known.crosses
        unknown = Sheet.summary(*rest, max(totals.cells_used - known.cells_used, int(any(rest))))
        with_entries = replace(known, carried=unknown.carried)
        totals = with_entries if with_entries.score == score else totals
    return with_sheet(game, seat, totals)


def with_name(game: OwnGame, seat: int, name: str) -> OwnGame:
    """The game with a player's name, or with none."""
    return game.with_seat(seat, name=Player(name.strip()).name if name.strip() else "")


def with_players(game: OwnGame, players: int) -> OwnGame:
    """The game at a table of another size. A Seer whose seat is gone moves to the last one."""
    seer = min(game.seer, players - 1)
    if seer not in (game.seer, ME):
        game = game.with_seat(seer, cell=game.seats[game.seer].cell, result=None)
    if seer == ME:
        game = replace(game, has_stayed=False, seer_has_scored=False)
    return consistent(replace(game, players=players, seer=seer))


def with_fool_rule(game: OwnGame, fools_count_as_x: bool) -> OwnGame:
    """The game under either reading of the fool scoring."""
    for seat, player in enumerate(game.seats):
        game = game.with_seat(seat, sheet=replace(player.sheet, fools_count_as_x=fools_count_as_x))
    return game
