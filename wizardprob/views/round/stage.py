"""What happened since a person's last move, as beats that web/stage.js plays before the result is seen.

A beat has a cue for sound and vibration. One that a player would otherwise miss has a scene as well.
"""

from markupsafe import Markup

from wizardprob.game.events import Record, Rethrow, Score, Stay, Throw, Turn
from wizardprob.game.round import Phase, Round
from wizardprob.game.story import Happening, story
from wizardprob.support.language import _
from wizardprob.views.kit.dice import die
from wizardprob.views.kit.markup import h, join
from wizardprob.views.round.portraits import portrait
from wizardprob.views.round.step import hint, throw_and_joker, tool
from wizardprob.views.round.viewer import Viewer


def _scene(viewer: Viewer, now: Round, words: str, dice: list[Markup]) -> Markup:
    """It is laid out as a step is, so that the dice stay where they are."""
    face = portrait(viewer.table.game.setup.players[now.seer].bot)
    return join(
        h("p.wp-status", throw_and_joker(now)),
        h("div.wp-question", face, h("h3", words)),
        h("div.wp-dice.wp-tray", dice, data_rolls=True),
        hint(_("Tap to skip")),
    )


def _moving(viewer: Viewer, now: Round, move: Rethrow | Turn) -> Markup:
    name = viewer.name(now.seer)
    if isinstance(move, Turn):
        words = _("{name} turns dice", name=name)
    elif len(move.positions) < len(now.faces):
        words = _("{name} keeps {n}", name=name, n=len(now.faces) - len(move.positions))
    else:
        words = _("{name} rethrows all", name=name)
    picked = [position in move.positions for position in range(len(now.faces))]
    dice = [die(face, data_kept=not up, data_picked=up) for face, up in zip(now.faces, picked, strict=True)]
    return _scene(viewer, now, words, dice)


def _landing(viewer: Viewer, before: Round, after: Round) -> Markup:
    faces = zip(before.faces, after.faces, strict=True)
    dice = [die(new, data_fresh=old is None, data_kept=old is not None) for old, new in faces]
    return _scene(viewer, after, _("{name} throws", name=viewer.name(after.seer)), dice)


def _beat(viewer: Viewer, happening: Happening) -> tuple[str, Markup | None] | None:
    """The cue and the scene of an event. Real dice are thrown by the people, who need no scene of that."""
    _place, event, before, after = happening
    is_on_screen = not viewer.table.game.setup.real_dice
    is_unseen = is_on_screen and bool(before.picks) and not viewer.moment.is_person(before.seer)
    if isinstance(event, Rethrow | Turn) and is_unseen:
        return "keep", _moving(viewer, before, event)
    if isinstance(event, Throw) and is_on_screen:
        is_passed = is_unseen and after.throw < viewer.round.throw
        return "throw", _landing(viewer, before, after) if is_passed else None
    if isinstance(event, Score | Record) and viewer.owns(event.seat):
        return "hit" if after.sheets[event.seat].entries[-1].crosses else "miss", None
    return None


def _since_last_choice(viewer: Viewer) -> list[Happening]:
    """From the last moment at which a person chose to stay in or leave. Scenes before it have been seen."""
    happenings = story(viewer.table.game, viewer.round.number)
    chosen = [
        index
        for index, (_place, event, before, _after) in enumerate(happenings)
        if isinstance(event, Stay | Score)
        and viewer.moment.is_person(event.seat)
        and before.phase is Phase.RIDE
    ]
    return happenings[max(chosen, default=0) :]


def stage(viewer: Viewer) -> Markup:
    """Each beat names its event, and the script plays those that are new to its screen."""
    game, beats = viewer.table.game, []
    for happening in _since_last_choice(viewer):
        if beat := _beat(viewer, happening):
            beats.append(h("template", beat[1], data_event=happening.place, data_cue=beat[0]))
    if game.over:
        cue = "win" if any(map(viewer.owns, game.winners)) else "loss"
        beats.append(h("template", data_event=len(game.events) - 1, data_cue=cue))
    events = len(game.events)
    marks = {"data_events": events, "data_key": (events, viewer.table.stamp), "data_scripted": True}
    return h("div.wp-stage", beats, aria_hidden=True, **marks)


def switches(has_sound: bool, vibrates: bool) -> Markup:
    """The script reads from these whether to give the cues. Only a device that can vibrate shows that one."""
    return join(
        tool(_("Sound"), "sound", "" if has_sound else "on", aria_pressed=has_sound),
        tool(_("Vibration"), "vibration", "" if vibrates else "on", aria_pressed=vibrates),
    )
