"""Before the dice count: each player's prediction, and the Seer's joker colour."""

from markupsafe import Markup

from wizardprob.exact import wording
from wizardprob.faces import COLOURS, Colour
from wizardprob.game.events import NameJoker, Predict
from wizardprob.rules import Prediction
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import cell_grid, small_dice, symbol
from wizardprob.views.kit.markup import h, join
from wizardprob.views.odds import outlook
from wizardprob.views.odds.choices import policy_select
from wizardprob.views.round import chances
from wizardprob.views.round.guessing import guess_first
from wizardprob.views.round.sheets import mark
from wizardprob.views.round.step import RoundStep, actions, hint
from wizardprob.views.round.viewer import Viewer


def _makes_seer(viewer: Viewer, seat: int, cell: Prediction) -> bool:
    now = viewer.round
    return seat != now.seer and now.next_seer(Predict(seat, cell)) == seat


def _grid(viewer: Viewer, seat: int) -> Markup:
    """One tap predicts. A player who guesses first selects the cell to guess about."""
    now, selected = viewer.round, viewer.moment.selection.cell
    legal, used = now.legal_cells(seat), now.sheets[seat].cells
    taken = {cell: other for other, cell in now.predictions.items()}
    odds = {cell: viewer.odds(seat, cell) for cell in legal} if viewer.sees(seat) else {}
    first = None if selected else max(odds, key=lambda cell: odds[cell].points, default=legal[0])
    selects = viewer.table.help.level(seat) == "guess"

    def cell(cell: Prediction) -> Markup:
        if cell in taken:
            return h("span.wp-cell.wp-closed.wp-taken", h("small", viewer.name(taken[cell])))
        if cell in used:
            return viewer.changeable(h("span.wp-cell.wp-closed", mark(used[cell])), cell.key, seat)
        corner = _makes_seer(viewer, seat, cell) and h("span.wp-next", role="img", aria_label=_("next Seer"))
        shown = outlook.in_cell(odds[cell]) if cell in odds else h("span", cell.number, aria_hidden=True)
        best = viewer.is_best(seat, Predict(seat, cell))
        return h(
            "button.wp-cell",
            h("span.wp-hidden", f"{cell}: ", best and _("the coach's choice"), " "),
            shown,
            corner,
            type="button",
            data_do="cell" if selects else "predict",
            data_value=viewer.sent(seat, cell.key),
            data_once=not selects,
            data_advised=best,
            data_focus=cell == first,
            aria_pressed=cell == selected if selects else None,
        )

    return h("div.wp-odds", cell_grid(_("Tap your prediction"), cell))


def _legend(viewer: Viewer, seat: int) -> Markup | None:
    figures = viewer.sees(seat) and _("Chance of a hit, and expected points.")
    if any(_makes_seer(viewer, seat, cell) for cell in viewer.round.legal_cells(seat)):
        return hint(figures, " ", h("span.wp-named", h("span.wp-next"), " ", _("next Seer")))
    return hint(figures) if figures else None


def _assumed(viewer: Viewer, seat: int) -> Markup:
    """What the figures assume, in words, and the controls that change it."""
    now, help = viewer.round, viewer.table.help
    words, controls = [chances.assumed(viewer)], [policy_select(help.policy, "policy")]
    if now.rules.has_joker_colour and seat == now.seer:
        words.append(_("The Seer names the best joker colour for each prediction."))
    elif now.rules.has_joker_colour:
        colours = {"": _("the Seer's best choice")} | {colour.value: colour.label for colour in COLOURS}
        chosen = help.assumed_joker or ""
        words.append(_("Wizards count as {colour}.", colour=colours[chosen]))
        controls.append(c.select(_("Wizards count as"), "joker", colours, chosen, do="assume_joker"))
    if seat != now.seer:
        words.append(
            _("The chance is for scoring at the first hit, the points for scoring at the best moment.")
        )
    return join(
        c.fine_print(" ".join(words)), c.details(_("Change what is assumed"), controls, key="assumed")
    )


def _first_throw(viewer: Viewer) -> Markup | None:
    """The dice that lie already, where a card puts the predictions after the first throw."""
    faces = [face for face in viewer.round.faces if face]
    return h("p.wp-first-throw", small_dice(faces)) if faces else None


def predict_step(viewer: Viewer) -> RoundStep:
    """The sheet to tap on, with the odds of every open cell."""
    now, seat, cell = viewer.round, viewer.deciding[0], viewer.moment.selection.cell
    question = _("{name}, what do you predict?", name=viewer.name(seat))
    if len(viewer.own_seats) == 1:
        question = _("What do you predict?")
    controls: list[object] = [_first_throw(viewer), _grid(viewer, seat), _legend(viewer, seat)]
    details: list[object] = [viewer.sees(seat) and _assumed(viewer, seat)]
    if cell:
        best = viewer.is_best(seat, Predict(seat, cell))
        label = _("Predict {cell}", cell=cell)
        controls.append(guess_first(viewer, seat, f"{cell}: {wording.hit_label(cell, seat != now.seer)}"))
        controls.append(actions(viewer.button(label, "predict", seat, cell.key, main=best, data_focus=True)))
        details.insert(0, viewer.sees(seat) and chances.of_prediction(viewer, viewer.odds(seat, cell)))
    return RoundStep(question, controls, details)


def joker_step(viewer: Viewer, rider: int | None = None) -> RoundStep:
    """The four colours, with what each would be worth to the Seer, or to a `rider` who only tells it."""
    now, seat = viewer.round, viewer.round.seer
    whose = seat if rider is None else rider
    cell, sees = now.predictions[seat], viewer.sees(whose)
    likeliest = viewer.odds(seat).joker if viewer.sees(seat) else cell.colour

    def key(colour: Colour) -> Markup:
        odds = viewer.odds(whose, joker=colour) if sees else None
        return viewer.button(
            join(symbol(colour), colour.label),
            "joker",
            seat,
            colour.value,
            detail=odds and join(percent(odds.hit, 0), h("br"), decimal(odds.points, 1, signed=True)),
            main=viewer.is_best(seat, NameJoker(colour)),
            data_focus=colour == likeliest,
        )

    controls = join(
        _first_throw(viewer),
        h("div.wp-actions.wp-joker-keys", map(key, COLOURS)),
        sees and hint(_("Chance of a hit, and expected points.")),
    )
    skip = viewer.may_skip_dice and c.row(
        c.button(
            _("Enter only this round's results"), "skip_dice", viewer.sent(seat), kind="quiet", once=True
        )
    )
    question = viewer.question(seat, _("Which colour do the wizards count as?"))
    return RoundStep(question, controls, [skip, sees and chances.of_prediction(viewer, viewer.odds(whose))])
