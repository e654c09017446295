"""`wizardprob line-up`: the joint odds of all predictions of a round."""

from typing import Any

import click

from wizardprob.cli.asking import keywords, shared_options
from wizardprob.cli.common import TranslatedCommand, echo_json, echo_table, json_option
from wizardprob.exact.lineup import LineUp, line_up
from wizardprob.support.figures import decimal, one_in, percent
from wizardprob.support.language import N_, _


def _json(odds: LineUp) -> dict[str, object]:
    question = odds.question
    return {
        "predictions": [cell.key for cell in odds.predictions],
        "joker": odds.joker,
        "policy": question.policy,
        "card": question.card and question.card.name,
        "hits": [{"hits": hits, "chance": chance} for hits, chance in odds.hits.items()],
        "points": [{"points": points, "chance": chance} for points, chance in odds.points.items()],
    }


def _echo_points(odds: LineUp) -> None:
    rows = [[*map(str, odds.predictions), _("chance"), _("1 in N")]]
    for points, chance in sorted(odds.points.items(), key=lambda item: -item[1]):
        rows.append(
            [*(decimal(amount, 0, signed=True) for amount in points), percent(chance), one_in(chance)]
        )
    click.echo(_("Who gets which points"))
    echo_table(rows, left=0)
    click.echo(_("The other players score when it is best for their points.") + " " + odds.assumptions)


@click.command(
    cls=TranslatedCommand, help=N_("Who hits together: the joint odds of all predictions, the Seer's first.")
)
@click.argument("predictions", metavar="'red 3' 'blue 1' ...", nargs=-1, required=True)
@shared_options
@click.option(
    "--fools-used",
    metavar="1,2",
    multiple=True,
    help=N_("Used fool cells, once for each player; '' for none."),
)
@click.option(
    "--largest-minus",
    metavar="N",
    type=int,
    multiple=True,
    help=N_("For strike-out: the largest minus entry, once for each player."),
)
@click.option("--points", is_flag=True, help=N_("Show who gets which points, in place of the hits."))
@json_option
def command(predictions: tuple[str, ...], points: bool, as_json: bool, **options: Any) -> None:
    for name in "fools_used", "largest_minus":
        options[name] = options[name] or None
    odds = line_up(" ".join(predictions), **keywords(options))
    if as_json:
        echo_json(_json(odds))
    elif points:
        _echo_points(odds)
    else:
        click.echo(repr(odds))
