"""A round on the screen: the question of the moment, the tools beside it, and advice on request."""

from markupsafe import Markup

from wizardprob.game.correction import has_later_throws, is_deciding_again
from wizardprob.game.counting import dice_name
from wizardprob.game.events import Rethrow, Turn
from wizardprob.game.round import Phase
from wizardprob.support.language import _, pgettext
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import cell_name
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import MESSAGES
from wizardprob.views.round import predicting, throwing, tray
from wizardprob.views.round.card import card_note
from wizardprob.views.round.sheets import result_keys
from wizardprob.views.round.step import RoundStep, actions, throw_and_joker, tool
from wizardprob.views.round.viewer import Viewer

_DECISIONS = {
    Phase.PREDICT: predicting.predict_step,
    Phase.JOKER: predicting.joker_step,
    Phase.RIDE: throwing.riders_step,
    Phase.SEER: throwing.seer_step,
    Phase.SCORE: throwing.score_step,
}


def current_step(viewer: Viewer) -> RoundStep:
    """What the round asks of this screen."""
    now = viewer.round
    if viewer.is_correcting:
        return tray.correcting_step(viewer)
    if now.phase is Phase.OVER:
        return _ending_step(viewer)
    if now.phase is Phase.THROW and viewer.acts_for(now.seer):
        return (tray.entering_step if viewer.table.game.setup.real_dice else tray.throwing_step)(viewer)
    if not viewer.deciding:
        names = ", ".join(map(viewer.name, [*filter(viewer.moment.is_person, now.waiting)] or now.waiting))
        return RoundStep(_("Waiting for {names}", names=names), tray.lying_dice(viewer) if now.dice else None)
    return _results_step(viewer) if now.phase is Phase.RESULTS else _DECISIONS[now.phase](viewer)


def result_step(viewer: Viewer, onward: object) -> RoundStep:
    """The dice that ended the round, and the way on. Each player's result is in their row."""
    dice = not viewer.round.dice_skipped and join(tray.lying_dice(viewer), throwing.bots_move(viewer))
    return RoundStep(_("The round's result"), join(dice, onward))


def _ending_step(viewer: Viewer) -> RoundStep:
    go_on = viewer.button(_("Next round"), "next", viewer.first_seat, main=True, data_focus=True)
    return result_step(viewer, viewer.seats != frozenset() and actions(go_on))


def _results_step(viewer: Viewer) -> RoundStep:
    now, seat = viewer.round, viewer.deciding[0]
    question = (
        h("span.wp-asked", viewer.name(seat)),
        " ",
        _("What came of it?"),
        " ",
        cell_name(now.predictions[seat]),
    )
    return RoundStep(question, result_keys(now.results(seat), "record", lambda text: viewer.sent(seat, text)))


def status(viewer: Viewer) -> Markup | None:
    """Which throw this is, and what the wizards count as."""
    now = viewer.round
    if now.dice_skipped or now.phase in (Phase.PREDICT, Phase.JOKER):
        return None
    spoken = h("span.wp-hidden", dice_name(now.dice, now.kinds))
    return h("p.wp-status", throw_and_joker(now), spoken, aria_live="polite")


def _may_ask(viewer: Viewer) -> list[int]:
    """The players who can get advice now."""
    deciding = viewer.deciding if viewer.round.phase in _DECISIONS and viewer.can_advise else []
    return [seat for seat in deciding if viewer.sees(seat)]


def correcting_tool(viewer: Viewer) -> Markup | None:
    """The way to correct real dice, while any lie there."""
    sent = viewer.sent(viewer.first_seat)
    return tool(_("Fix"), "correct", sent, aria_pressed=viewer.is_correcting) if viewer.may_correct else None


def tools(viewer: Viewer) -> Markup:
    """What stands beside the question: advice, correcting real dice, and undo."""
    offered, correcting = [], viewer.is_correcting
    if (seats := _may_ask(viewer)) and not correcting:
        offered.append(tool(_("Hint"), "hint", viewer.sent(seats), aria_expanded=viewer.has_asked(seats[0])))
    undo = undo_tool(viewer, viewer.table.can_undo and viewer.may_undo)
    return join(offered, correcting_tool(viewer), undo)


def undo_tool(viewer: Viewer, is_possible: bool) -> Markup:
    """It takes back the latest tap."""
    label, sent = pgettext("tool", "Undo"), viewer.sent(viewer.last_tapper)
    return tool(label, "undo", sent, data_once=True, disabled=not is_possible)


def _reopened(viewer: Viewer) -> Markup | None:
    """Why a question is asked a second time. On another device nobody has seen the correction."""
    game = viewer.table.game
    if viewer.is_correcting or viewer.round.phase not in _DECISIONS or not is_deciding_again(game):
        return None
    later = has_later_throws(game) and _("The later throws then follow by themselves.")
    asked = _("Corrected: decide again.") if viewer.deciding else _("Corrected: the others decide again.")
    return h("p.wp-alert", asked, " ", later, role="status")


def moment(
    viewer: Viewer,
    step: RoundStep,
    *,
    above: object = None,
    status: object = None,
    tools: object = None,
    below: object = None,
    key: object = None,
    **marks: object,
) -> Markup:
    """A step as every page lays it out. It fits a phone, with the players' rows `below`.

    Each new question, or each new `key`, is scrolled into sight if need be.
    """
    selection = viewer.moment.selection
    asked = viewer.table.stamp, len(viewer.round.picks), selection.turning is None, selection.mistyped
    question = step.question and h("div.wp-question", h("h3", step.question, aria_live="polite"), tools)
    return h(
        "div.wp-moment",
        h("div.wp-top", data_top=bool(question), data_key=(asked, key)),
        above,
        card_note(viewer.round.card),
        status,
        _reopened(viewer),
        question,
        step.controls,
        MESSAGES if MESSAGES not in join(step.controls) else None,
        below,
        **{"data_once": True, **marks},
    )


def advice(viewer: Viewer) -> Markup:
    """The reasons for each highlighted move."""
    seats = [seat for seat in _may_ask(viewer) if viewer.is_advised(seat)]

    def piece(seat: int) -> Markup:
        name = len(viewer.deciding) > 1 and h("h3.wp-name", viewer.name(seat))
        return h(
            "div.wp-stack", name, _following(viewer, seat), viewer.advice(seat), data_key=f"advice{seat}"
        )

    return join(map(piece, seats))


def _following(viewer: Viewer, seat: int) -> Markup | None:
    """A button that selects the advised dice, unless those selected are as good."""
    best = viewer.best_move(seat)
    if not isinstance(best, Rethrow | Turn) or viewer.is_best(seat, viewer.moment.intended):
        return None
    parts = list(map(str, best.positions))
    if isinstance(best, Turn):
        parts = [f"{position}={face.value}" for position, face in zip(parts, best.faces, strict=True)]
    return c.row(c.button(_("Select the advised dice"), "select", viewer.sent(seat, " ".join(parts))))
