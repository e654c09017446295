"""The keys for a throw that is told by its counts: "I have 1, the Seer has 3, one fool"."""

from markupsafe import Markup

from wizardprob.game.counting import Faces, faces_name
from wizardprob.game.round import Phase, Round
from wizardprob.state.companion.next_throw import NextThrow
from wizardprob.state.companion.retelling import ME
from wizardprob.support.language import _
from wizardprob.views.companion.viewer import CompanionViewer
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import symbol
from wizardprob.views.kit.markup import h, join
from wizardprob.views.round import throwing, tray
from wizardprob.views.round.step import RoundStep, actions


def _whose(viewer: CompanionViewer, now: Round, faces: Faces) -> str:
    seats = [seat for seat in sorted(now.still_in) if now.bet(seat).matches == faces]
    return ", ".join(map(viewer.name, seats)) or faces_name(faces)


def _slots(viewer: CompanionViewer, coming: NextThrow) -> Markup:
    """What is told, which a tap takes back, and what is yet to be."""
    now, needed = coming.round, coming.needed

    def parts(faces: Faces, number: object) -> Markup:
        named = h("span.wp-hidden", faces_name(faces), ": ")
        return join(h("small", _whose(viewer, now, faces)), " ", h("b", map(symbol, faces), named, number))

    again = {"data_do": "recount", "data_value": viewer.sent(ME), "title": _("Count again")}
    told = [h("button.wp-chip", parts(*amount), type="button", **again) for amount in now.amounts]
    asked = [
        h("span.wp-chip", parts(faces, "?"), aria_current=faces == needed[0] or None) for faces in needed
    ]
    return h("div.wp-chips.wp-slots", told, asked)


def count_keys(viewer: CompanionViewer, coming: NextThrow) -> Markup:
    """One row of numbers. It stays in its place, so that the counts can be tapped in a row."""
    now, (faces, *later) = coming.round, coming.needed
    possible = now.possible_counts(faces)
    question = _("How many show {faces}?", faces=faces_name(faces))
    keys = [
        c.button(
            number,
            "count",
            viewer.sent(ME, number),
            once=not later,
            disabled=number not in possible,
            data_focus=viewer.round.phase is Phase.THROW and number == min(possible),
        )
        for number in range(now.rules.dice + 1)
    ]
    return join(
        _slots(viewer, coming),
        h("p.wp-centred", question, aria_live="polite"),
        h("div.wp-count-keys", keys, role="group", aria_label=question),
    )


def all_dice_button(viewer: CompanionViewer) -> Markup:
    """The way to enter each die, from the coming throw on."""
    return c.button(_("Enter each die instead"), "all_dice", viewer.sent(ME, "on"), kind="quiet", once=True)


def counting_step(viewer: CompanionViewer, coming: NextThrow) -> RoundStep:
    """Dice in the air."""
    question = _("Throw {n}: count all {dice} dice.", n=viewer.round.throw, dice=viewer.round.rules.dice)
    return RoundStep(question, join(count_keys(viewer, coming), all_dice_button(viewer)))


def counting_ahead(viewer: CompanionViewer) -> Markup | None:
    """Below a decision, the keys for the throw after it."""
    coming, now = viewer.table.counted_throw, viewer.round
    if not coming or now.phase is Phase.THROW or viewer.is_correcting:
        return None
    given = {"n": coming.round.throw, "dice": now.rules.dice}
    if now.seer == ME:
        words = _("Kept as ticked? Count all {dice} dice of throw {n}.", **given)
    elif now.phase is Phase.RIDE:
        words = _("Still in? Count all {dice} dice of throw {n}.", **given)
    else:
        words = _("Or count all {dice} dice of throw {n}.", **given)
    return h("div.wp-ahead", h("p.wp-label", words), count_keys(viewer, coming))


def other_seers_step(viewer: CompanionViewer) -> RoundStep:
    """Of a rethrow only the next counts matter, and of a Seer who is not followed, only that they score."""
    now = viewer.round
    buttons = [viewer.button(_("The Seer scores, and so do all"), "score", now.seer, data_focus=True)]
    if viewer.knows_scores:
        buttons = throwing.scorings(viewer, now.seer, short=False, focus=True)
    return RoundStep(_("What does the Seer do?"), join(tray.lying_dice(viewer), actions(buttons)))


def correcting_step(viewer: CompanionViewer) -> RoundStep:
    """No single die can be mistyped, so the throw is counted again."""
    again = c.button(_("Count again"), "recount", viewer.sent(ME), once=True, data_focus=True)
    lying = None not in viewer.round.faces and join(tray.lying_dice(viewer), actions(again))
    return RoundStep(_("What is wrong?"), join(lying, tray.other_joker(viewer)))
