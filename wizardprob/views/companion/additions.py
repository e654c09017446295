"""What the companion adds to the shared steps of a round: ways to tell a thing early, late, or anew."""

from dataclasses import replace

from markupsafe import Markup

from wizardprob.game.counting import counts_suffice
from wizardprob.game.round import Phase, Round
from wizardprob.game.sheet import CROSSES_TO_END
from wizardprob.state.companion.retelling import ME, setup_now
from wizardprob.state.companion.table import given_name
from wizardprob.support.language import _, ngettext
from wizardprob.views.companion import counts
from wizardprob.views.companion.viewer import CompanionViewer
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import cell_name, die, face_name
from wizardprob.views.kit.markup import h, join
from wizardprob.views.odds import outlook
from wizardprob.views.round import chances, predicting, screen
from wizardprob.views.round.sheets import outcome, result_keys
from wizardprob.views.round.step import RoundStep, actions, hint, new_game_tool


def current_step(viewer: CompanionViewer) -> RoundStep:
    """The round's step, worded for one who tells what the others do."""
    now, moment = viewer.round, viewer.moment
    if viewer.is_correcting:
        is_open = not moment.paused and moment.selection.mistyped is None
        step = counts.correcting_step(viewer) if now.kinds else screen.current_step(viewer)
        return _with(step, is_open and [_throws(viewer), _card_questions(viewer)])
    if moment.game.over:
        return _ending(viewer)
    if now.phase is Phase.JOKER and ME in now.still_in[1:]:
        return predicting.joker_step(viewer, ME)
    coming = viewer.table.counted_throw
    if coming and now.phase is Phase.THROW:
        return _entering(viewer, counts.counting_step(viewer, coming))
    if coming and now.phase is Phase.SEER and now.seer != ME:
        return counts.other_seers_step(viewer)
    step = screen.current_step(viewer)
    match now.phase:
        case Phase.PREDICT:
            return RoundStep(
                _asked_to_predict(viewer), join(_seer_choice(viewer), step.controls), step.details
            )
        case Phase.THROW:
            can_count = now.picks and counts_suffice(now.rules)
            button = c.button(
                _("Enter only the counts"), "all_dice", viewer.sent(ME), kind="quiet", once=True
            )
            return _entering(viewer, _with(step, can_count and button))
        case Phase.RESULTS:
            return _with(step, c.button(_("Enter the dice after all"), "with_dice", kind="quiet"))
        case Phase.SEER if now.seer != ME:
            return step._replace(question=_("What does the Seer do?"))
        case Phase.SEER if now.bet(ME).hits(now.dice):
            return step
        case Phase.RIDE | Phase.SEER | Phase.SCORE if not viewer.knows_scores:  # No row shows the count.
            return step._replace(question=join(_count(now), " ", step.question))
    return step


def _with(step: RoundStep, *controls: object) -> RoundStep:
    return step._replace(controls=join(step.controls, controls))


def _asked_to_predict(viewer: CompanionViewer) -> str:
    seat = viewer.table.game.actor
    if seat == ME:
        return _("What do you predict?")
    if viewer.knows_scores:
        return _("What does {name} predict?", name=viewer.name(seat))
    return _("What does the Seer predict?")


def _count(now: Round) -> str:
    bet = now.bet(ME)
    return _("You have hit!") if bet.hits(now.dice) else _("You have {count}.", count=bet.count(now.dice))


def _entering(viewer: CompanionViewer, step: RoundStep) -> RoundStep:
    now, label = viewer.round, _("Skip the dice, write the result")
    skip = c.button(label, "skip_dice", viewer.sent(now.seer), kind="quiet", once=True)
    has_odds = now.throw == 1 and ME in now.still_in
    odds = has_odds and join(outlook.overall(viewer.odds(ME)), c.fine_print(chances.assumed(viewer)))
    return _with(step, _throws(viewer), skip)._replace(details=odds)


def _seer_choice(viewer: CompanionViewer) -> Markup | None:
    now, setup = viewer.round, viewer.table.game.setup
    seats = range(len(now.sheets))
    if len(seats) == 1:
        return None
    if not viewer.knows_scores:
        roles = {ME: _("I am the Seer"), seats[-1]: _("Other player")}
        return c.choice(_("Role"), "seer", roles, now.seer, bare=True)

    def short_name(seat: int) -> Markup:
        """Among many keys "Player 2" would be cut off before its number."""
        is_a_number = seat != ME and not given_name(setup, seat) and len(seats) > 2
        return h("span", seat + 1 if is_a_number else viewer.name(seat))

    keys = c.choice(_("Seer"), "seer", {seat: short_name(seat) for seat in seats}, now.seer, bare=True)
    return None if now.picks else h("div.wp-seer-choice", h("span.wp-label", _("Seer:")), keys)


def _throws(viewer: CompanionViewer) -> Markup | None:
    """For a round that is joined midway. Otherwise the number advances by itself."""
    now = viewer.round
    if now.rules.throws == 1 or now.phase is Phase.PREDICT or not now.picks:
        return None
    throws = {n: _("Throw {n}", n=n) for n in range(1, now.rules.throws + 1)}
    return c.choice(_("Which throw is this?"), "throw_number", throws, now.throw, bare=True)


def _card_questions(viewer: CompanionViewer) -> Markup | None:
    """What a card needs to know of earlier throws, if these were not followed."""
    now = viewer.round
    if not 1 < now.throw < now.rules.throws or None in now.faces:
        return None
    if now.rules.turn:
        return c.checkbox(
            _("The Seer has turned dice already"), "turned", now.position.turn_used, do="turned"
        )
    if not now.rules.kept_stay:
        return None
    dice = [
        die(face, data_do="lock", data_value=position, aria_pressed=position in now.locked)
        for position, face in enumerate(now.faces)
    ]
    label = _("Tap the dice that were kept before.")
    return join(hint(label), h("div.wp-dice.wp-tray", dice, role="group", aria_label=label))


def _ending(viewer: CompanionViewer) -> RoundStep:
    """The end, with the winners if they are known."""
    game = viewer.table.game
    if not viewer.knows_scores:
        words = _("Your score: {score}.", score=game.sheets[ME].score)
    elif game.winners == (ME,):
        words = _("You win!")
    else:
        names, best = ", ".join(map(viewer.name, game.winners)), game.sheets[game.winners[0]].score
        words = _("Best score: {names}, with {score}.", names=names, score=best)
    again = c.button(_("New game"), "new_game", once=True, data_focus=True)
    return RoundStep(_("The game is over."), join(h("div.wp-winner", h("h3", words)), actions(again)))


def result_anew(viewer: CompanionViewer, seat: int) -> RoundStep:
    """Another result for a player who has left."""
    now = viewer.round
    words = (
        _("What do you write?") if seat == ME else _("What did {name} leave with?", name=viewer.name(seat))
    )
    results = replace(now, sheets=setup_now(viewer.table.game).sheets).results(seat)
    keys = result_keys(results, "result", lambda entry: f"{seat}:{entry}")
    others = c.button(_("Is still in"), "result", f"{seat}:"), c.button(_("Back"), "edit_result", "")
    return RoundStep((words, " ", cell_name(now.predictions[seat])), join(keys, actions(others)))


def _chip(label: str, value: object, do: str, sent: object = "") -> Markup:
    parts = h("small", label), " ", h("b", value)
    return h(
        "button.wp-chip", parts, type="button", data_do=do, data_value=str(sent), title=_("Tap to change")
    )


def status(viewer: CompanionViewer) -> Markup | None:
    """The predictions, the joker colour and the throw: a tap on one changes it. Before those, the score."""
    now = viewer.round
    if not now.picks or (viewer.moment.paused and not viewer.is_correcting):
        return _score(viewer)
    chips = [
        _chip(_("You") if seat == ME else _("Seer"), cell_name(cell), "predict_again", viewer.sent(ME, seat))
        for seat, cell in now.predictions.items()
        if seat in (ME, now.seer)
    ]
    if now.joker and not viewer.moment.paused:
        chips.append(_chip(_("Wizards"), face_name(now.joker), "joker_again"))
    if now.phase in (Phase.RIDE, Phase.SEER, Phase.SCORE):
        throw = _("{n} of {all}", n=now.throw, all=now.rules.throws)
        chips.append(_chip(_("Throw"), throw, "correct", viewer.sent(ME)))
    return h("div.wp-chips", chips)


def _score(viewer: CompanionViewer) -> Markup | None:
    sheet = viewer.round.sheets[ME]
    if not sheet.entries and sheet.is_complete:
        return None
    last = viewer.round if viewer.moment.paused else viewer.table.last_round
    entry = sheet.cells.get(last.predictions[ME]) if last and ME in last.predictions else None
    score = ngettext("{n} point", "{n} points", abs(sheet.score), n=sheet.score)
    totals = h("span", h("b", score), " · ", _("{n} of {all} X", n=sheet.crosses, all=CROSSES_TO_END))
    result = entry and h("span", cell_name(entry.cell), " ", outcome(entry))
    new_game = not viewer.table.game.over and new_game_tool("new_game")  # Somebody else may have ended it.
    return h("div.wp-score-line", h("p.wp-last", totals, result, role="status"), new_game)


def round_question(viewer: CompanionViewer) -> Markup | None:
    """Totals do not tell the round, and so not when the sheets are full. It is asked before each round."""
    game = viewer.table.game
    if game.setup.knows_round or viewer.round.picks or game.over:
        return None
    return c.form("round", c.field(_("Which round is this?"), "round", type="number"), submit=_("Done"))


def invitation(viewer: CompanionViewer) -> Markup | None:
    """What more the companion could do, told once a round while nothing else is going on."""
    now, sheet = viewer.round, viewer.round.sheets[ME]
    if now.picks or now.phase is not Phase.PREDICT or (viewer.knows_scores and sheet.is_complete):
        return None
    mine = not (sheet.entries and sheet.is_complete) and c.button(_("Enter my sheet"), "sheets")
    company = c.button(_("Players: {n}", n=len(now.sheets)), "sheets")
    return actions(
        mine,
        viewer.table.knows_company and company,
        not viewer.knows_scores and c.button(_("Am I winning?"), "follow_others"),
    )
