"""What a choice is called in advice, whether that is the coach's or for one round."""

from markupsafe import Markup

from wizardprob.game.actions import Action
from wizardprob.game.counting import dice_name
from wizardprob.game.events import NameJoker, Predict, Score
from wizardprob.game.round import Round
from wizardprob.rules import Move
from wizardprob.support.language import _
from wizardprob.views.kit.dice import cell_name, face_name, small_dice
from wizardprob.views.kit.markup import join


def action_name(now: Round, action: Action) -> Markup:
    """A choice with its symbols, in the words of its button."""
    match action:
        case Predict(cell=cell):
            return cell_name(cell)
        case NameJoker(colour):
            return face_name(colour)
        case Score(fool=fool):
            return join(_("Fool scoring") if fool else _("Score now"))
        case Move(picked, turn_to) if turn_to:
            return join(_("Turn"), " ", small_dice(picked), " → ", small_dice(turn_to))
        case Move(picked):
            keep = now.dice - picked
            if keep and now.kinds:
                return join(_("Keep"), ": ", dice_name(keep, now.kinds))
            return join(_("Keep"), " ", small_dice(keep)) if keep else join(_("Rethrow all"))
    return join(_("Stay in"))
