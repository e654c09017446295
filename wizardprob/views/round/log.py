"""What everybody did, in a line for the predictions and one for each throw."""

from markupsafe import Markup

from wizardprob.game.events import Lay, NameJoker, Predict, Record, Rethrow, Score, Stay, Throw, Turn
from wizardprob.game.story import Happening, story
from wizardprob.support.language import _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import cell_name, face_name, small_dice
from wizardprob.views.kit.markup import h, join
from wizardprob.views.round.sheets import outcome
from wizardprob.views.round.viewer import Viewer


def _deed(happening: Happening) -> object:
    """What a player did, in the words that follow their name."""
    _place, event, _before, after = happening
    match event:
        case Predict(cell=cell):
            return cell_name(cell)
        case NameJoker(colour):
            return _("Wizards count as"), " ", face_name(colour)
        case Stay():
            return _("stayed in")
        case Score(seat) | Record(seat):
            return outcome(after.sheets[seat].entries[-1])
        case Turn(faces=faces):
            return _("turned dice to"), " ", small_dice(faces)
        case Rethrow() if after.dice:
            return _("kept"), " ", small_dice(filter(None, after.faces))
        case Rethrow():
            return _("rethrew all")
    return None


def _round(viewer: Viewer, number: int) -> Markup:
    is_numbered = viewer.table.game.setup.knows_round
    lines: list[list[Markup]] = [[h("b", _("Round {n}", n=number))] if is_numbered else []]
    for happening in story(viewer.table.game, number):
        _place, event, before, after = happening
        if deed := _deed(happening):
            name = viewer.name(getattr(event, "seat", before.seer))
            lines[-1].append(h("span", h("bdi", name), ": ", deed))
        if isinstance(event, Throw | Lay | Turn):
            dice = small_dice(filter(None, after.faces))
            lines.append([h("b", _("Throw {n}", n=after.throw), " ", dice)])
    return h("ol", [h("li", Markup(" ").join(line)) for line in lines if line], data_key=number)


def log(viewer: Viewer, is_whole: bool = False) -> Markup | None:
    """The latest round in which dice have fallen or, newest first, every one. It is for games with bots."""
    game = viewer.table.game
    numbers = [played.number for played in reversed(game.rounds) if played.dice or played.throw > 1]
    if not numbers or not any(player.bot for player in game.setup.players):
        return None
    rounds = [_round(viewer, number) for number in (numbers if is_whole else numbers[:1])]
    label = _("Only the latest round") if is_whole else _("All rounds")
    switch = len(numbers) > 1 and c.row(c.button(label, "whole_log", "" if is_whole else "on", kind="quiet"))
    return h("div.wp-log", c.details(_("What happened"), join(rounds, switch), key="log", open=True))
