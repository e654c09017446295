"""The questions before the dice: the Seer, the predictions and the joker colour."""

from markupsafe import Markup

from wizardprob.exact.policies import POLICIES
from wizardprob.faces import COLOURS, Colour
from wizardprob.game.events import NameJoker, Predict
from wizardprob.rules import Prediction
from wizardprob.state.companion.advising import odds_of
from wizardprob.state.companion.own_game import ME, OwnGame
from wizardprob.support.figures import percent
from wizardprob.support.language import _
from wizardprob.views.companion.tips import Tips, is_best
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import cell_button, cell_grid, face_name, small_dice
from wizardprob.views.kit.markup import h, join
from wizardprob.views.odds import outlook
from wizardprob.views.round.sheets import mark
from wizardprob.views.round.step import RoundStep, hint


def assumed(game: OwnGame) -> Markup:
    """What the odds rest on, in plain words."""
    words = [_("The odds assume that the Seer {does}.", does=_(POLICIES[game.policy]))]
    if not game.joker and game.rules.has_joker_colour:
        words.append(_("Until the wizards are named, they count as is best for the Seer."))
    return c.fine_print(" ".join(words))


def _short_name(game: OwnGame, seat: int) -> str:
    """Among many keys "Player 2" would be cut off before its number."""
    is_unnamed = seat != ME and not game.seats[seat].name
    return str(seat + 1) if is_unnamed and game.players > 2 else game.name(seat)


def _seer_choice(game: OwnGame) -> Markup | None:
    if not game.knows_scores:
        rider = game.seer if game.is_rider else max(1, game.players - 1)
        roles = {ME: _("I am the Seer"), rider: _("Other player")}
        return c.choice(_("Role"), "seer", roles, game.seer, bare=True)
    if game.asked != game.seer:
        return None
    names = {seat: h("span", _short_name(game, seat)) for seat in game.known_seats}
    label = h("span.wp-label", _("Seer:"))
    return h("div.wp-seer-choice", label, c.choice(_("Seer"), "seer", names, game.seer, bare=True))


def _cell(game: OwnGame, ranked: Tips, cell: Prediction) -> Markup:
    seat = game.asked
    if entry := game.sheet(seat).cells.get(cell):
        label = _("{cell}: {mark}. Tap to change it.", cell=cell, mark=entry.mark)
        sent = {"data_do": "edit_cell", "data_value": f"{seat}:{cell.key}"}
        return h("button.wp-cell.wp-closed", mark(entry), type="button", aria_label=label, **sent)
    for other, taken in game.predictions.items():
        if taken == cell:
            return h("span.wp-cell.wp-closed.wp-taken", h("small", game.name(other)))
    odds = odds_of(game, cell) if seat == ME else None
    best = is_best(ranked, Predict(ME, cell))
    return cell_button(
        cell,
        "predict",
        *([outlook.in_cell(odds)] if odds else []),
        data_once=True,
        data_advised=best,
        data_focus=best or not ranked,
        aria_description=_("best") if best else None,
    )


def predict_step(game: OwnGame, ranked: Tips) -> RoundStep:
    """The sheet of the player who predicts next. The player's own has the odds, and the best is marked."""
    seat = game.asked
    if seat == ME:
        question = _("What do you predict?")
    elif game.knows_scores:
        question = _("What does {name} predict?", name=game.name(seat))
    else:
        question = _("What does the Seer predict?")
    odds = odds_of(game, game.legal_cells(ME)[0]) if seat == ME else None
    grid = cell_grid(question, lambda cell: _cell(game, ranked, cell))
    controls = join(
        _seer_choice(game),
        _first_throw(game),
        h("div.wp-odds" if odds else "div.wp-picker", grid, data_key=f"cells{seat}"),
        odds and hint(_("Each cell: the chance of exactly that number, and expected points.")),
    )
    return RoundStep(question, controls, odds and assumed(game))


def _first_throw(game: OwnGame) -> Markup | None:
    return h("p.wp-first-throw", small_dice(game.dice)) if game.is_thrown else None


def joker_step(game: OwnGame, ranked: Tips) -> RoundStep:
    """A key for each colour, with the player's chance of a hit under it."""

    def key(colour: Colour) -> Markup:
        odds, best = odds_of(game, joker=colour), is_best(ranked, NameJoker(colour))
        label = face_name(colour), odds and h("small", percent(odds.hit, 0))
        kind = "primary" if best else "plain"
        return c.button(label, "joker", colour.value, kind=kind, once=True, data_focus=best or not ranked)

    odds = odds_of(game)
    controls = join(
        _first_throw(game),
        h("div.wp-actions.wp-joker-keys", map(key, COLOURS)),
        odds and hint(_("Under each colour: your chance of exactly {n}.", n=odds.prediction.number)),
    )
    details = odds and join(outlook.overall(odds), assumed(game))
    return RoundStep(_("What do the wizards count as?"), controls, details)
