"""`wizardprob table`: every open prediction, ranked, or the pocket page."""

from pathlib import Path
from typing import Any

import click

from wizardprob.cli.asking import figures_json, keywords, round_options
from wizardprob.cli.common import TranslatedCommand, echo_json, json_option, progress_bar
from wizardprob.exact.odds import Odds, RiderOdds
from wizardprob.exact.table import table
from wizardprob.support.language import N_, InputError, _
from wizardprob.support.writing import write_files


def _row(row: Odds) -> dict[str, object]:
    if isinstance(row, RiderOdds) and len(row.jokers) > 1:
        return figures_json(row) | {"cases": list(map(figures_json, row.cases.values()))}
    return figures_json(row)


@click.command(
    cls=TranslatedCommand, help=N_("Every open prediction, ranked; or a pocket page for your phone.")
)
@round_options
@click.option("--taken", metavar="'red 3, blue 2'", default="", help=N_("Cells that you cannot predict."))
@click.option("--html", metavar="odds.html", help=N_("Write the pocket page, which needs no network."))
@json_option
def command(taken: str, html: str | None, as_json: bool, **options: Any) -> None:
    result = table(taken=taken, **keywords(options))
    question = result.question
    if html is not None:
        from wizardprob.views.odds.pocket import pocket_page

        if question.card or taken or question.start != question.rules.start:
            raise InputError(
                _("The pocket page holds the whole plain round. Leave out cards, dice and --taken.")
            )
        with progress_bar(_("Working out the odds")) as progress:
            page = pocket_page(question, progress)
        write_files({Path(html): page.encode()})
        click.echo(_("Wrote {name}. Send it to your phone, or print it.", name=html), err=as_json)
    if as_json:
        seer, card = question.seer and question.seer.key, question.card and question.card.name
        echo_json(
            {"seer": seer, "policy": question.policy, "card": card, "predictions": list(map(_row, result))}
        )
    elif html is None:
        click.echo(result)
