"""The dice on the table: as they lie, to keep, being entered, or being corrected."""

from collections.abc import Collection, Iterable

from markupsafe import Markup

from wizardprob.faces import COLOURS, FACES, Face
from wizardprob.game.counting import kind_name, kind_of
from wizardprob.game.round import Round
from wizardprob.support.language import _, ngettext
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import die, face_name, symbol
from wizardprob.views.kit.markup import h, join
from wizardprob.views.round.step import RoundStep, actions, hint
from wizardprob.views.round.viewer import Viewer


def _tray(viewer: Viewer, dice: Iterable[Markup]) -> Markup:
    """Each throw is a new element, so that its fresh dice roll in. Real dice have rolled already."""
    now = viewer.round
    rolls = not viewer.table.game.setup.real_dice
    key = f"{now.number}.{now.throw}.{bool(now.dice)}"
    return h("div.wp-dice.wp-tray", dice, role="group", aria_label=_("Dice"), data_key=key, data_rolls=rolls)


def _die(now: Round, face: Face | None, **attributes: object) -> Markup:
    """A die. Of one that was only counted, it shows the faces that it may have."""
    if not face or not now.kinds:
        return die(face, **attributes)
    kind = kind_of(face, now.kinds)
    if kind == (face,):
        return die(face, **attributes)
    is_counted = kind in now.kinds
    picture = h("span.wp-face.wp-either", map(symbol, kind)) if is_counted else h("span.wp-face.wp-blank")
    name = kind_name(face, now.kinds)
    short = join(face.label, "/", h("wbr"), kind[1].label) if len(kind) == 2 and is_counted else name
    parts = picture, h("span.wp-die-name", short)
    if attributes.get("data_do"):
        return h("button.wp-die", parts, type="button", aria_label=name, **attributes)
    return h("span.wp-die", parts, **attributes)


def lying_dice(viewer: Viewer) -> Markup:
    """The dice to look at. Those that the Seer has kept are set off."""
    now, lying = viewer.round, viewer.moment.lying
    dice = [
        _die(now, face, data_fresh=i not in lying, data_kept=i in lying) for i, face in enumerate(now.faces)
    ]
    return _tray(viewer, dice)


def dice_to_keep(viewer: Viewer, advised: Collection[int] = (), focus: Collection[int] = ()) -> Markup:
    """The Seer's dice to tap. The `advised` ones are those that the coach would keep or turn."""
    now, selection, lying = viewer.round, viewer.moment.selection, viewer.moment.lying
    chosen = selection.kept if selection.turning is None else selection.turning

    def one(position: int) -> Markup:
        face = selection.turned.get(position, now.faces[position])
        return _die(
            now,
            face,
            data_do="die",
            data_value=viewer.sent(now.seer, position),
            aria_pressed=position in chosen,
            aria_description=(position in advised and _("the coach's choice")) or None,
            disabled=position not in now.movable,
            data_fresh=position not in lying,
            data_advised=position in advised,
            data_focus=position in focus,
        )

    return _tray(viewer, map(one, range(len(now.faces))))


def face_keys(viewer: Viewer, label: str, do: str, seat: int, **more: object) -> Markup:
    """A key for each face."""
    keys = [
        die(face, data_do=do, data_value=viewer.sent(seat, face.value), data_focus=face is FACES[0], **more)
        for face in FACES
    ]
    return h("div.wp-keys", keys, role="group", aria_label=label)


def entering_step(viewer: Viewer) -> RoundStep:
    """Real dice in the air. The last one that is tapped in completes the throw."""
    now, entering = viewer.round, viewer.moment.selection.entering
    entered = dict(zip(now.in_the_air, enumerate(entering), strict=False))

    def one(position: int) -> Markup:
        if position not in entered:
            return die(now.faces[position], data_kept=now.faces[position] is not None)
        index, face = entered[position]
        label = _("Take back {face}", face=face.label)
        return die(face, data_do="enter", data_value=viewer.sent(now.seer, index), aria_label=label)

    count = len(now.in_the_air)
    question = ngettext("Throw {n} die. What fell?", "Throw {n} dice. What fell?", count)
    dice = _tray(viewer, map(one, range(len(now.faces))))
    keys = face_keys(viewer, _("Tap what fell"), "enter", now.seer, data_once=len(entering) == count - 1)
    return RoundStep(question, join(dice, keys))


def throw_button(viewer: Viewer) -> Markup:
    """It throws the dice on the screen."""
    return actions(viewer.button(_("Throw the dice"), "throw", viewer.round.seer, main=True, data_focus=True))


def throwing_step(viewer: Viewer) -> RoundStep:
    """Dice on the screen, before the first throw."""
    seer = viewer.round.seer
    question = _("Your throw") if viewer.own_seats == [seer] else _("{name} throws", name=viewer.name(seer))
    return RoundStep(question, join(lying_dice(viewer), throw_button(viewer)))


def other_joker(viewer: Viewer) -> Markup | None:
    """The keys that correct the joker colour."""
    joker, seat = viewer.round.joker, viewer.first_seat
    if joker is None:
        return None
    colours = {viewer.sent(seat, colour.value): face_name(colour) for colour in COLOURS}
    label = _("Or do the wizards count as another colour?")
    return h("div.wp-jokers", c.choice(label, "correct_joker", colours, viewer.sent(seat, joker.value)))


def correcting_step(viewer: Viewer) -> RoundStep:
    """First the mistyped die is tapped, then its true face. Or else the true joker colour."""
    seat, mistyped = viewer.first_seat, viewer.moment.selection.mistyped
    dice = [
        die(
            face,
            data_do=face and "correct",
            data_value=viewer.sent(seat, position),
            aria_pressed=face and position == mistyped,
            data_focus=bool(face) and mistyped is None,
        )
        for position, face in enumerate(viewer.round.faces)
    ]
    if mistyped is None:
        prediction = viewer.may_predict_again and _("Or tap a prediction that is wrong.")
        note = hint(prediction, " ", _("Whoever has decided since then decides again. No throw is lost."))
        return RoundStep(_("Which die is wrong?"), join(_tray(viewer, dice), other_joker(viewer), note))
    question = _("What does it really show?")
    return RoundStep(question, join(_tray(viewer, dice), face_keys(viewer, question, "correct", seat)))
