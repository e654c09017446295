"""`wizardprob check`: test a class's throws against a fair die."""

from dataclasses import asdict

import click

from wizardprob.classroom.classdata import read_class_data
from wizardprob.classroom.fairness import fairness
from wizardprob.cli.common import TranslatedCommand, echo_json, echo_table, json_option
from wizardprob.faces import FACES
from wizardprob.support.figures import decimal
from wizardprob.support.language import N_, _


@click.command(
    cls=TranslatedCommand,
    help=N_(
        "Test whether a class's dice are fair.\n\n"
        "Each FILE is a CSV or xlsx table. A row is one throw, with a column for each face: "
        "red, yellow, green, blue, wizard, fool. Frequency tables and lists of results are read too. "
        "Several files are pooled. If anything is in doubt, nothing is counted until you decide it."
    ),
)
@click.argument("file", nargs=-1, required=True)
@click.option(
    "--count",
    multiple=True,
    metavar="PLACE",
    help=N_("Count these rows or columns, such as 8, 2-5, C or 'Sheet!8', or a whole table: 'Sheet!'."),
)
@click.option("--skip", multiple=True, metavar="PLACE", help=N_("Leave these out."))
@json_option
def command(file: tuple[str, ...], count: tuple[str, ...], skip: tuple[str, ...], as_json: bool) -> None:
    data = read_class_data(*file, count=count, skip=skip)
    result = fairness(data.counts)
    if as_json:
        echo_json(
            {
                "throws": data.throws,
                "counts": data.counts,
                **asdict(result),
                "too_small": result.too_small,
                "rejected": result.rejected,
                "verdict": f"{result.headline} {result.verdict}",
                "warnings": [result.verdict] * result.too_small + result.cautions,
                "notes": data.notes,
                "counted": data.counted,
            }
        )
        return
    if len(data.sources) > 1:
        echo_table(
            [
                [_("Source"), *(face.label for face in FACES)],
                *([each.name, *(decimal(n, 0) for n in each.counts)] for each in data.sources),
            ]
        )
        click.echo()
    click.echo("\n".join([*data.counted, *data.notes, data.size, ""]))
    echo_table(result.rows())
    for text in (result.statistic, f"{result.headline} {result.verdict}", *result.cautions):
        click.echo("\n" + click.wrap_text(text, width=100))
