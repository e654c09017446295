"""`wizardprob advise`: what is best for the whole game."""

from typing import TYPE_CHECKING, Any

import click

from wizardprob.cli.asking import card_options, dice_options, joker_option, keywords, seer_option
from wizardprob.cli.common import TranslatedCommand, echo_json, json_option
from wizardprob.dice import Dice
from wizardprob.game.counting import kind_of
from wizardprob.game.events import NameJoker, Predict, Score, Stay
from wizardprob.game.round import Phase, Round
from wizardprob.support.language import N_, _

if TYPE_CHECKING:
    from wizardprob.coach.advice import Advice, Choice

fool_rule_option = click.option(
    "--fools-count-as-x", is_flag=True, help=N_("A fool scoring counts toward the nine X")
)
goal_option = click.option(
    "--goal",
    metavar="lead|win",
    default="win",
    help=N_("Go by the chance to win (the default) or by points (lead). A game alone goes by points."),
)


def dice_json(now: Round, dice: Dice) -> list[str]:
    """Each die's face or, where only counts are known, the faces that it may show: 'red/wizard'."""
    return ["/".join(kind_of(face, now.kinds)) if now.kinds else face for face in dice]


def choice_json(choice: "Choice") -> dict[str, object]:
    """What a choice does, in English."""
    match action := choice.action:
        case Predict(cell=cell):
            return {"action": "predict", "colour": cell.colour, "number": cell.number, "joker": choice.joker}
        case NameJoker(colour):
            return {"action": "joker", "joker": colour}
        case Score(fool=fool):
            return {"action": "fool" if fool else "score"}
        case Stay():
            return {"action": "stay"}
    keep = dice_json(choice.advice.round, choice.advice.round.dice - action.picked)
    return {"action": "turn" if action.turn_to else "rethrow", "keep": keep, "turn_to": list(action.turn_to)}


def _json(advice: "Advice") -> dict[str, object]:
    choices = [
        {
            **choice_json(choice),
            "expected_score": choice.expected_score,
            "win_chance": choice.win_chance,
            "cost": choice.cost,
            "why": choice.why,
            "proviso": choice.proviso,
        }
        for choice in advice.choices
    ]
    listed = {Phase.PREDICT: "predictions", Phase.JOKER: "jokers"}.get(advice.round.phase, "moves")
    return {
        "expected_score": advice.expected_score,
        "goal": advice.goal,
        "win_chance": advice.win_chance,
        "win_chances": advice.win_chances,
        "estimate": advice.is_estimate,
        "note": advice.note,
        "joker": advice.round.joker,
        **{key: choices if key == listed else [] for key in ("predictions", "jokers", "moves")},
    }


@click.command(
    cls=TranslatedCommand, help=N_("What to predict and keep for the best result of the whole game.")
)
@click.option(
    "--sheet", metavar="TEXT", default="", help=N_("Your sheet: 'red 5 x, blue 4 -1, green 2 fool 1'.")
)
@goal_option
@fool_rule_option
@click.option("--prediction", metavar="'red 3'", help=N_("Your prediction, once you have made it."))
@joker_option
@dice_options
@click.option("--players", metavar="N", type=int, help=N_("How many play. By default only those named here."))
@seer_option
@click.option("--taken", metavar="'red 2, green 1'", default="", help=N_("The other players' predictions."))
@click.option(
    "--later", metavar="'red 5'", default="", help=N_("The predictions of those who sit after you.")
)
@click.option(
    "--left",
    metavar="'red 2 x'",
    multiple=True,
    help=N_("The prediction and result of a player who has left."),
)
@click.option(
    "--other",
    "others",
    metavar="TEXT",
    multiple=True,
    help=N_(
        "Another player's sheet, in full or as '12 points, 5 x'. Once for each, the Seer's first. "
        "By default like yours."
    ),
)
@card_options
@json_option
def command(sheet: str, as_json: bool, **options: Any) -> None:
    from wizardprob.coach.advice import advise

    options["left"] = ", ".join(options["left"])
    advice = advise(sheet, **keywords(options))
    if as_json:
        echo_json(_json(advice))
        return
    click.echo(repr(advice))
    if advice.round.joker:
        click.echo(_("Wizards count as {colour}.", colour=advice.round.joker.label))
