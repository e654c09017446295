"""How the game stands: what was told of this round, and a row for each player with the chance to win."""

from markupsafe import Markup

from wizardprob.game.sheet import CROSSES_TO_END, possible_entries
from wizardprob.state.companion import advising
from wizardprob.state.companion.following import result_of
from wizardprob.state.companion.own_game import ME, OwnGame, Stage
from wizardprob.support.figures import percent
from wizardprob.support.language import _, ngettext
from wizardprob.views.companion.throwing import worth
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import cell_name, face_name
from wizardprob.views.kit.markup import h, join
from wizardprob.views.round.sheets import outcome, result_keys
from wizardprob.views.round.step import RoundStep, actions


def _chip(label: str, value: object, do: str, sent: object = "") -> Markup:
    parts = h("small", label), " ", h("b", value)
    return h(
        "button.wp-chip", parts, type="button", data_do=do, data_value=str(sent), title=_("Tap to change")
    )


def told(game: OwnGame) -> Markup | None:
    """The predictions, the joker colour and the throw. A tap on one changes it."""
    chips = [
        _chip(_("You") if seat == ME else _("Seer"), cell_name(cell), "predict_again", seat)
        for seat, cell in game.predictions.items()
        if seat in (ME, game.seer)
    ]
    if game.joker and game.rules.has_joker_colour:
        chips.append(_chip(_("Wizards"), face_name(game.joker), "joker_again"))
    if game.stage in (Stage.DECIDE, Stage.SEER):
        throw = _("{n} of {all}", n=game.throw, all=game.rules.throws)
        chips.append(_chip(_("Throw"), throw, "correct", "on"))
    return h("div.wp-chips", chips) if chips else _last_round(game)


def _last_round(game: OwnGame) -> Markup | None:
    sheet, last = game.me.sheet, game.me.last
    if not sheet.cells_used:
        return None
    score = ngettext("{n} point", "{n} points", abs(sheet.score), n=sheet.score)
    totals = h("span", h("b", score), " · ", _("{n} of {all} X", n=sheet.crosses, all=CROSSES_TO_END))
    return h("p.wp-last", totals, last and h("span", cell_name(last.cell), " ", outcome(last)), role="status")


def _end_of_row(game: OwnGame, seat: int) -> Markup | None:
    """A result, or the button that says that a rider leaves with the dice as they lie."""
    player, name = game.seats[seat], game.name(seat)
    if player.result:
        label = _("{name}: {cell}. Tap to change it.", name=name, cell=player.result.mark)
        return c.button(outcome(player.result), "edit_result", seat, kind="quiet", aria_label=label)
    if game.stage in (Stage.DECIDE, Stage.SEER) and seat in game.still_in and seat not in (ME, game.seer):
        brings = h("small", worth(result_of(game, seat)))
        return c.button(
            [h("span.wp-hidden", f"{name}: "), _("Leaves"), " ", brings], "leaves", seat, once=True
        )
    return None


def _row(game: OwnGame, seat: int, chance: float | None) -> Markup:
    player, sheet = game.seats[seat], game.sheet(seat)
    part: object = None
    if player.cell:
        label = _("{name}: {cell}. Tap to change it.", name=game.name(seat), cell=player.cell)
        sent = {"data_do": "predict_again", "data_value": seat, "aria_label": label}
        part = h("button.wp-their-cell", cell_name(player.cell), type="button", **sent)
    elif player.last:
        part = h("span.wp-has", _("last round: {cell} {mark}", cell=player.last.cell, mark=player.last.mark))
    score = ngettext("{n} pt", "{n} pts", abs(sheet.score), n=sheet.score)
    is_seer = seat == game.seer and game.stage is not Stage.OVER
    name = h("div.wp-player-name", h("b", game.name(seat)), is_seer and h("span.wp-badge", _("Seer")))
    bar = None
    if chance is not None:
        figure = h("span.wp-win", h("b", percent(chance, 0)), " ", _("to win"))
        bar = join(figure, h("span.wp-win-bar", aria_hidden=True, style=f"--chance:{chance:.3f}"))
    who = h("div.wp-player", name, h("div.wp-standing", f"{score} · {sheet.crosses} X"))
    return h("li", who, part, _end_of_row(game, seat), bar, data_key=seat)


def players(game: OwnGame, shows_wins: bool) -> Markup | None:
    """Everybody, if their scores are known."""
    if not game.knows_scores:
        return None
    chances = dict(enumerate(advising.win_chances(game) if shows_wins else ()))
    rows = [_row(game, seat, chances.get(seat)) for seat in game.known_seats]
    label = _("Hide the chances to win") if shows_wins else _("Show the chances to win")
    switch = game.stage is not Stage.OVER and c.button(
        label, "wins", "" if shows_wins else "on", kind="quiet"
    )
    return join(h("ul.wp-players", rows, aria_label=_("Players")), switch)


def left_with_step(game: OwnGame, seat: int) -> RoundStep:
    """Another result for a player who has left."""
    words = _("What do you write?") if seat == ME else _("What did {name} leave with?", name=game.name(seat))
    question = words, " ", cell_name(game.predictions[seat])
    keys = result_keys(possible_entries(game.bet(seat)), "result", lambda entry: f"{seat}:{entry}")
    others = c.button(_("Is still in"), "result", f"{seat}:"), c.button(_("Back"), "edit_result", "")
    return RoundStep(question, join(keys, actions(others)))


def over_step(game: OwnGame, _ranked: object) -> RoundStep:
    """The end, with the winners if they are known."""
    words = _("Your score: {score}.", score=game.me.sheet.score)
    if game.knows_scores:
        best = max(game.sheet(seat).score for seat in game.known_seats)
        winners = [seat for seat in game.known_seats if game.sheet(seat).score == best]
        names = ", ".join(map(game.name, winners))
        words = (
            _("You win!")
            if winners == [ME]
            else _("Best score: {names}, with {score}.", names=names, score=best)
        )
    again = c.button(_("New game"), "new_game", once=True, data_focus=True)
    return RoundStep(_("The game is over."), join(h("div.wp-winner", h("h3", words)), actions(again)))
