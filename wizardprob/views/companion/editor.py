"""The sheets, to be tapped or typed: the player's own, and the others' in full or as score and X."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from markupsafe import Markup

from wizardprob.faces import plain
from wizardprob.game.setup import MAX_NAME, MAX_PLAYERS, Setup
from wizardprob.rules import PLAIN, Prediction
from wizardprob.state.companion import editing
from wizardprob.state.companion.retelling import ME, setup_now
from wizardprob.state.companion.table import given_name
from wizardprob.support.language import InputError, _, quoted
from wizardprob.support.records import Within
from wizardprob.views.companion.verdict import table_sizes
from wizardprob.views.companion.viewer import CompanionViewer
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import MESSAGES
from wizardprob.views.round.sheets import cell_editor, sheet_piece
from wizardprob.views.round.step import RoundStep, actions, hint


class Editor(NamedTuple):
    """What is open, and the typed text that could not be read. No advice is shown while there is any."""

    seat: Annotated[int, Within(0, MAX_PLAYERS - 1)] | None
    cell: Prediction | None
    unread: dict[str, str]


def _texts(setup: Setup) -> dict[str, str]:
    """What each field says of the game."""
    is_numbered = setup.knows_round and setup.first_round > 1
    texts: dict[str, object] = {"round": setup.first_round if is_numbered else ""}
    for seat, sheet in enumerate(setup.sheets):
        if sheet.is_known:
            texts[f"name {seat}"], texts[f"sheet {seat}"] = given_name(setup, seat), sheet
            texts[f"score {seat}"], texts[f"crosses {seat}"] = sheet.score, sheet.crosses
    return {name: str(text) for name, text in texts.items()}


def typed_into(setup: Setup, fields: Mapping[str, str]) -> dict[str, str]:
    """The fields that were edited. Each comes with the text that it was drawn with, as a tap may be late."""
    return {
        name: fields[name]
        for name, text in _texts(setup).items()
        if name in fields and fields[name] != fields.get(f"drawn {name}", text)
    }


def with_typed(viewer: CompanionViewer, typed: Mapping[str, str]) -> Setup:
    """This round's set-up with all that was typed."""
    setup = setup_now(viewer.table.game)
    seats = [seat for seat, sheet in enumerate(setup.sheets) if sheet.is_known]
    setup = editing.with_names(
        setup, {seat: typed[f"name {seat}"] for seat in seats if f"name {seat}" in typed}
    )
    for seat in seats:
        try:
            setup = _with_typed_sheet(setup, seat, typed)
        except InputError as error:
            name = given_name(setup, seat) or viewer.name(seat)
            raise InputError(f"{name}: {error}" if viewer.knows_scores else str(error)) from None
    return editing.with_round(setup, whole_number(typed["round"])) if "round" in typed else setup


def _with_typed_sheet(setup: Setup, seat: int, typed: Mapping[str, str]) -> Setup:
    if f"sheet {seat}" in typed:
        setup = editing.with_text(setup, seat, typed[f"sheet {seat}"])
    sheet = setup.sheets[seat]
    score = whole_number(typed.get(f"score {seat}", str(sheet.score)))
    crosses = whole_number(typed.get(f"crosses {seat}", str(sheet.crosses)))
    return editing.with_totals(setup, seat, score or 0, crosses or 0)


def whole_number(text: str) -> int | None:
    """The number in a field, unless that is empty."""
    number = "".join(plain(text).split())
    if number and not re.fullmatch("[+-]?[0-9]{1,3}", number):
        raise InputError(_("{given} is not a whole number of up to three digits.", given=quoted(text)))
    return int(number) if number else None


def _field(setup: Setup, editor: Editor, label: str, name: str, **more: Any) -> Markup:
    drawn = _texts(setup)[name]
    shown = c.field(label, name, editor.unread.get(name, drawn), **more)
    return join(shown, h("input", type="hidden", name=f"drawn {name}", value=drawn, data_private=True))


def _sheet(setup: Setup, editor: Editor, seat: int, name: str) -> Markup:
    sheet, example = setup.sheets[seat], _("red 5 x, blue 4 -1, green 2 fool 1")
    is_in_sum = not sheet.is_complete and _("The totals stay, if the entry can be part of them.")
    how = hint(_("Tap a cell to write into it."), " ", is_in_sum)
    rules = setup.first_card.rules if setup.first_card else PLAIN
    return h(
        "div.wp-stack",
        sheet_piece(_("My sheet") if seat == ME else name, sheet, editor.cell, "edit_cell"),
        cell_editor(sheet, editor.cell, rules) if editor.cell else how,
        _field(setup, editor, _("Or type it"), f"sheet {seat}", do="read", placeholder=example),
        data_key=f"sheet {seat}",
    )


def _player(setup: Setup, editor: Editor, seat: int, name: str) -> Markup:
    def totals(label: str, field: str) -> Markup:
        return _field(setup, editor, f"{label}: {name}", field, bare=True, type="number")

    named = {"placeholder": name, "maxlength": MAX_NAME, "bare": True}
    is_open = editor.seat == seat
    row = h(
        "div.wp-totals",
        _field(setup, editor, _("Name of player {n}", n=seat + 1), f"name {seat}", **named),
        totals(_("Points"), f"score {seat}"),
        totals("X", f"crosses {seat}"),
        c.button(_("Sheet"), "edit_sheet", seat, aria_expanded=is_open, aria_label=f"{_('Sheet')}: {name}"),
        data_key=f"totals {seat}",
    )
    return join(row, is_open and _sheet(setup, editor, seat, name))


def editor_step(viewer: CompanionViewer, editor: Editor) -> RoundStep:
    """The players and their sheets. The Enter key and Done read what was typed."""
    setup = setup_now(viewer.table.game)
    players = len(setup.players)
    wish = _("Follow the others' scores, for the chance to win")
    table = join(
        c.choice(_("Players"), "players", table_sizes(), viewer.table.knows_company and players),
        players > 1 and c.checkbox(wish, "follows", viewer.knows_scores, do="follows"),
    )
    takes_totals = viewer.knows_scores or not setup.sheets[ME].is_complete
    round_field = takes_totals and _field(setup, editor, _("Which round is this?"), "round", type="number")
    if viewer.knows_scores:
        head = h("div.wp-totals.wp-label", map(_heading, (_("Name"), _("Points"), "X")), aria_hidden=True)
        rows = [_player(setup, editor, seat, viewer.name(seat)) for seat in range(players)]
        content = join(
            table, head, rows, hint(_("You first, then the others in the order of play.")), round_field
        )
    else:
        content = join(_sheet(setup, editor, ME, ""), round_field, table)
    done = h("button.wp-button.wp-primary", _("Done"), type="submit")
    form = h("form.wp-stack", content, MESSAGES, actions(done), data_submit="done", novalidate=True)
    return RoundStep(
        _("What is on the sheets?") if viewer.knows_scores else _("What is on your sheet?"), form
    )


def _heading(text: str) -> Markup:
    return h("span", text)
