"""The sheets, to be tapped or typed: the player's own, and the others' in full or as score and X."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from wizardprob.faces import plain
from wizardprob.game.names import check_name
from wizardprob.game.setup import MAX_NAME, MAX_PLAYERS
from wizardprob.game.sheet import possible_entries
from wizardprob.rules import PLAIN, Prediction, parse_prediction
from wizardprob.state.companion import editing
from wizardprob.state.companion.own_game import ME, OwnGame
from wizardprob.support.language import InputError, _, quoted
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import cell_name
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import MESSAGES
from wizardprob.views.round.sheets import result_keys, sheet_piece
from wizardprob.views.round.step import RoundStep, actions, hint


@dataclass
class Editor:
    """What is open, and the typed text that could not be read. No advice is shown while there is any."""

    seat: int | None = ME
    cell: Prediction | None = None
    unread: dict[str, str] = field(default_factory=dict)

    def data(self) -> list[object]:
        """The editor as JSON data."""
        return [self.seat, self.cell and self.cell.key, self.unread]

    @classmethod
    def from_data(cls, data: Any) -> "Editor":
        """The editor that `data` has described."""
        seat, cell, unread = data
        texts = {str(name): str(text) for name, text in unread.items()}
        return cls(seat and range(MAX_PLAYERS)[seat], parse_prediction(cell) if cell else None, texts)


def _texts(game: OwnGame) -> dict[str, str]:
    """What each field says of the game."""
    texts: dict[str, object] = {}
    for seat, player in enumerate(game.seats):
        texts[f"name {seat}"], texts[f"sheet {seat}"] = player.name, player.sheet
        texts[f"score {seat}"], texts[f"crosses {seat}"] = player.sheet.score, player.sheet.crosses
    return {name: str(text) for name, text in texts.items()}


def typed_into(game: OwnGame, fields: Mapping[str, str]) -> dict[str, str]:
    """The fields that were edited. Each comes with the text that it was drawn with, as a tap may be late."""
    return {
        name: fields[name]
        for name, text in _texts(game).items()
        if name in fields and fields[name] != fields.get(f"drawn {name}", text)
    }


def with_typed(game: OwnGame, typed: Mapping[str, str]) -> OwnGame:
    """The game with all that was typed."""
    for seat in range(MAX_PLAYERS):
        if f"name {seat}" in typed:
            game = editing.with_name(game, seat, typed[f"name {seat}"])
        try:
            game = _with_typed_sheet(game, seat, typed)
        except InputError as error:
            raise InputError(f"{game.name(seat)}: {error}" if game.knows_scores else str(error)) from None
    names = {seat: player.name for seat, player in enumerate(game.seats[: game.players]) if player.name}
    for seat, name in names.items():
        if f"name {seat}" in typed:
            check_name(name, (other for place, other in names.items() if place != seat))
    return game


def _with_typed_sheet(game: OwnGame, seat: int, typed: Mapping[str, str]) -> OwnGame:
    if f"sheet {seat}" in typed:
        game = editing.with_text(game, seat, typed[f"sheet {seat}"])
    sheet = game.seats[seat].sheet
    score = _whole_number(typed.get(f"score {seat}", str(sheet.score)))
    crosses = _whole_number(typed.get(f"crosses {seat}", str(sheet.crosses)))
    return editing.with_totals(game, seat, score, crosses)


def _whole_number(text: str) -> int:
    number = "".join(plain(text).split()) or "0"
    if len(number) > 4 or not number.removeprefix("-").removeprefix("+").isdecimal() or "-+" in number:
        raise InputError(_("{given} is not a whole number of up to three digits.", given=quoted(text)))
    return int(number)


def _field(game: OwnGame, editor: Editor, label: str, name: str, **more: Any) -> Markup:
    drawn = _texts(game)[name]
    shown = c.field(label, name, editor.unread.get(name, drawn), **more)
    return join(shown, h("input", type="hidden", name=f"drawn {name}", value=drawn, data_private=True))


def _entry_keys(game: OwnGame, seat: int, cell: Prediction) -> Markup:
    sheet = editing.without_entry(game.seats[seat].sheet, cell)
    entries = [
        entry for rules in (PLAIN, game.rules) for entry in possible_entries(sheet.bet(cell, None, rules))
    ]
    erase = cell in game.seats[seat].sheet.cells and c.row(
        c.button(_("Erase this entry"), "erase", once=True)
    )
    question = h("p", h("b", _("What stands in this cell?")), " ", cell_name(cell))
    keys = result_keys(dict.fromkeys(entries), "write")
    return h("div.wp-box.wp-stack", question, keys, erase, data_reveal=True, data_key=cell.key)


def _sheet(game: OwnGame, editor: Editor, seat: int) -> Markup:
    name = _("My sheet") if seat == ME else game.name(seat)
    example = _("red 5 x, blue 4 -1, green 2 fool 1")
    typed = _field(game, editor, _("Or type it"), f"sheet {seat}", do="read", placeholder=example)
    return h(
        "div.wp-stack",
        sheet_piece(name, game.seats[seat].sheet, editor.cell, "edit_cell"),
        _entry_keys(game, seat, editor.cell) if editor.cell else hint(_("Tap a cell to write into it.")),
        typed,
        data_key=f"sheet {seat}",
    )


def _player(game: OwnGame, editor: Editor, seat: int) -> Markup:
    def totals(label: str, name: str) -> Markup:
        return _field(game, editor, f"{label}: {game.name(seat)}", name, bare=True, type="number")

    named = {"placeholder": game.name(seat), "maxlength": MAX_NAME, "bare": True}
    is_open = editor.seat == seat
    opener = c.button(
        _("Sheet"), "edit_sheet", seat, aria_expanded=is_open, aria_label=f"{_('Sheet')}: {game.name(seat)}"
    )
    row = h(
        "div.wp-totals",
        _field(game, editor, _("Name of player {n}", n=seat + 1), f"name {seat}", **named),
        totals(_("Points"), f"score {seat}"),
        totals("X", f"crosses {seat}"),
        opener,
        data_key=f"totals {seat}",
    )
    return join(row, is_open and _sheet(game, editor, seat))


def editor_step(game: OwnGame, editor: Editor) -> RoundStep:
    """The players and their sheets. The Enter key and Done read what was typed."""
    counts = {1: _("Alone")} | {n: str(n) for n in range(2, MAX_PLAYERS + 1)}
    wish = _("Follow the others' scores, for the chance to win")
    table = join(
        c.choice(_("Players"), "players", counts, game.players),
        game.players > 1 and c.checkbox(wish, "follows", game.follows_others, do="follows"),
    )
    if game.knows_scores:
        head = h("div.wp-totals.wp-label", map(_heading, (_("Name"), _("Points"), "X")), aria_hidden=True)
        rows = [_player(game, editor, seat) for seat in game.known_seats]
        content = join(table, head, rows, hint(_("You first, then the others in the order of play.")))
    else:
        content = join(_sheet(game, editor, ME), table)
    done = h("button.wp-button.wp-primary", _("Done"), type="submit")
    form = h("form.wp-stack", content, MESSAGES, actions(done), data_submit="done", novalidate=True)
    return RoundStep(_("What is on the sheets?") if game.knows_scores else _("What is on your sheet?"), form)


def _heading(text: str) -> Markup:
    return h("span", text)
