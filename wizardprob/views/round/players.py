"""A row for each player: their standing, their part in the round, and their choice or their result."""

from collections.abc import Sequence

from markupsafe import Markup

from wizardprob.game.round import Phase
from wizardprob.game.sheet import Sheet
from wizardprob.support.figures import percent
from wizardprob.support.language import _, ngettext
from wizardprob.views.kit.dice import cell_name
from wizardprob.views.kit.markup import h, join
from wizardprob.views.round import throwing
from wizardprob.views.round.portraits import portrait, somebody
from wizardprob.views.round.sheets import outcome
from wizardprob.views.round.viewer import Viewer


def _part(viewer: Viewer, seat: int) -> Markup | None:
    """The prediction, and how many dice count for it."""
    now = viewer.round
    if seat not in now.predictions:
        has_passed = now.phase is not Phase.PREDICT and now.picks
        return h("span.wp-has", _("sits out")) if has_passed or not now.legal_cells(seat) else None
    cell, dice = now.predictions[seat], dict(now.scored).get(seat, now.dice)
    shown = viewer.changeable(cell_name(cell), "prediction", seat)
    if len(dice) < now.rules.dice or now.phase in (Phase.PREDICT, Phase.JOKER, Phase.RESULTS):
        return shown
    count = now.bet(seat).count(dice)
    hit = count == cell.number
    words = _("has {n}", n=count) if dice == now.dice else _("had {n}", n=count)
    return join(shown, " ", h("span.wp-has", words, hit and " ✓", data_hit=hit))


def _role(viewer: Viewer, seat: int) -> Markup | None:
    now = viewer.round
    if len(now.sheets) == 1 or viewer.table.game.over or viewer.name(seat) == _("Seer"):
        return None
    if now.phase is Phase.OVER:
        return h("span.wp-badge", _("next Seer")) if seat == now.next_seer() else None
    return h("span.wp-badge", _("Seer")) if seat == now.seer else None


def _totals(sheet: Sheet) -> Markup:
    score = ngettext("{n} pt", "{n} pts", abs(sheet.score), n=sheet.score)
    return h("span.wp-standing", f"{score} · {sheet.crosses} X")


def _face(viewer: Viewer, seat: int) -> Markup | None:
    """Only a table with characters has faces. Where people choose in their rows, there is no room."""
    faces = [portrait(player.bot) for player in viewer.table.game.setup.players]
    return (faces[seat] or somebody()) if any(faces) and not throwing.shares_screen(viewer) else None


def _row(viewer: Viewer, seat: int, standing: bool, win_chance: float | None) -> Markup:
    now, sheet = viewer.round, viewer.round.sheets[seat]
    chooses = seat in viewer.deciding and throwing.shares_screen(viewer) and not viewer.is_correcting
    offered = None if chooses or seat in dict(now.scored) else viewer.row_buttons(seat)
    end = offered
    if chooses:
        buttons = throwing.choices(viewer, seat, short=True)
        end = h("div.wp-own-choice", buttons, role="group", aria_label=viewer.name(seat))
    elif seat in dict(now.scored):
        end = viewer.changeable(outcome(sheet.entries[-1]), "result", seat)
    name = h("div.wp-player-name", h("b", viewer.name(seat)), standing and _totals(sheet))
    return h(
        "li",
        _face(viewer, seat),
        h("div.wp-player", name, h("div.wp-part", _part(viewer, seat), " ", _role(viewer, seat))),
        end,
        win_chance is not None and _win_bar(win_chance, labelled=not chooses),
        aria_current=seat in now.waiting or None,
        data_key=seat,
        data_chooses=chooses or (bool(offered) and bool(now.picks)),
    )


def _win_bar(chance: float, labelled: bool) -> Markup:
    shown = percent(chance, 0)
    label = h("span.wp-win", h("b", shown), " ", _("to win")) if labelled else None
    spoken = _("Chance to win: {chance}", chance=shown)
    bar = h("span.wp-win-bar", role="img", aria_label=spoken, style=f"--chance:{chance:.3f}")
    return join(label, bar)


def player_rows(viewer: Viewer, standing: bool = True, win_chances: Sequence[float] = ()) -> Markup:
    """Everybody, in the order of their seats. `standing` adds scores and X."""
    now = viewer.round
    chances = dict(enumerate(win_chances))
    seats = [seat for seat, sheet in enumerate(now.sheets) if sheet.is_known or seat in now.predictions]
    rows = [_row(viewer, seat, standing, chances.get(seat)) for seat in seats]
    size = "low" if now.phase is Phase.PREDICT else "high" if throwing.shares_screen(viewer) else None
    return h("ul.wp-players", rows, aria_label=_("Players"), data_rows=size)
