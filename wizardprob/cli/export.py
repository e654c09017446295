"""`wizardprob export`: an exact distribution as a file for a spreadsheet."""

from pathlib import Path
from typing import Any

import click

from wizardprob.classroom.export import odds_bytes
from wizardprob.cli.asking import keywords, round_options
from wizardprob.cli.common import TranslatedCommand
from wizardprob.exact.odds import odds
from wizardprob.support.language import N_, _
from wizardprob.support.writing import write_files


@click.command(
    cls=TranslatedCommand,
    help=N_(
        "Save an exact distribution as CSV or xlsx.\n\n"
        "With --lang de, a CSV file has the semicolons and decimal commas that German Excel expects."
    ),
)
@click.argument("prediction", nargs=-1, required=True)
@click.option("-o", "--out", metavar="FILE", required=True, help=N_("The .csv or .xlsx file to write."))
@click.option(
    "--of",
    "subject",
    metavar="WHAT",
    default="count",
    help=N_("count (of your colour, the default), dice (all six faces together) or one face, such as fool."),
)
@click.option("--after", metavar="N", type=int, help=N_("After this throw, instead of when scoring."))
@round_options
def command(prediction: tuple[str, ...], out: str, subject: str, after: int | None, **options: Any) -> None:
    result = odds(" ".join(prediction), **keywords(options))
    write_files({Path(out): odds_bytes(result, subject, Path(out).suffix, after)})
    click.echo(_("Written: {name}", name=out))
    click.echo(click.wrap_text(result.assumptions))
