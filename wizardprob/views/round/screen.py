"""A round on the screen: the question of the moment, the tools beside it, and advice on request."""

from markupsafe import Markup

from wizardprob.game.events import Rethrow, Turn
from wizardprob.game.round import Phase
from wizardprob.support.language import _, pgettext
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import cell_name, face_name
from wizardprob.views.kit.markup import h, join
from wizardprob.views.round import predicting, throwing, tray
from wizardprob.views.round.sheets import result_keys
from wizardprob.views.round.step import RoundStep, tool
from wizardprob.views.round.viewer import Viewer

_DECISIONS = {
    Phase.PREDICT: predicting.predict_step,
    Phase.JOKER: predicting.joker_step,
    Phase.RIDE: throwing.riders_step,
    Phase.SEER: throwing.seer_step,
    Phase.SCORE: throwing.score_step,
}


def current_step(viewer: Viewer) -> RoundStep:
    """What a round that is not over asks of this screen."""
    now = viewer.round
    if now.phase is Phase.THROW and viewer.acts_for(now.seer):
        return (tray.entering_step if viewer.table.game.setup.real_dice else tray.throwing_step)(viewer)
    if not viewer.deciding:
        names = ", ".join(map(viewer.name, [*filter(viewer.moment.is_person, now.waiting)] or now.waiting))
        return RoundStep(_("Waiting for {names}", names=names), tray.lying_dice(viewer) if now.dice else None)
    return _results_step(viewer) if now.phase is Phase.RESULTS else _DECISIONS[now.phase](viewer)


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
    joker = now.joker and h("span", _("Wizards count as"), " ", face_name(now.joker))
    throw = h("b", _("Throw {n} of {all}", n=now.throw, all=now.rules.throws))
    return h("p.wp-status", throw, joker, h("span.wp-hidden", str(now.dice)), aria_live="polite")


def _may_ask(viewer: Viewer) -> list[int]:
    """The players who can get advice now."""
    deciding = viewer.deciding if viewer.round.phase in _DECISIONS and viewer.can_advise else []
    return [seat for seat in deciding if viewer.sees(seat)]


def question_line(viewer: Viewer, question: object, can_undo: bool) -> Markup:
    """The question, and beside it: advice, correcting a real die, and undo."""
    tools, correcting = [], viewer.is_correcting
    if (seats := _may_ask(viewer)) and not correcting:
        tools.append(tool(_("Hint"), "hint", viewer.sent(seats), aria_expanded=viewer.has_asked(seats[0])))
    if viewer.may_correct:
        tools.append(tool(_("Fix die"), "correct", viewer.sent(viewer.first_seat), aria_pressed=correcting))
    undo = {"data_once": True, "disabled": not (can_undo and viewer.may_undo)}
    tools.append(tool(pgettext("tool", "Undo"), "undo", viewer.sent(viewer.last_tapper), **undo))
    return h("div.wp-question", h("h3", question, aria_live="polite"), tools)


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
