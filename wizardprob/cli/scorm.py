"""`wizardprob scorm`: a lesson or an assignment as a package for a learning platform."""

from functools import partial
from pathlib import Path

import click

from wizardprob.cli.common import TranslatedCommand
from wizardprob.cli.own_lessons import lesson_named
from wizardprob.cli.printing import assignment_named
from wizardprob.support.figures import decimal
from wizardprob.support.language import N_, _
from wizardprob.support.writing import write_files


@click.command(
    cls=TranslatedCommand,
    help=N_(
        "Write a SCORM 1.2 package, for Moodle, ILIAS and other learning platforms.\n\n"
        "LESSON is a lesson's number, the folder of one of your own, or an assignment's file. "
        "Building needs Node.js with npm, and the first time a connection."
    ),
)
@click.argument("lesson")
@click.option(
    "-o", "--out", metavar="FILE", type=Path, help=N_("The zip file. By default it is named after LESSON.")
)
def command(lesson: str, out: Path | None) -> None:
    from wizardprob.hosts.browser.site import built_site
    from wizardprob.views.print.scorm import package

    subject = assignment_named(lesson) or lesson_named(lesson)
    name, content = package(subject, partial(built_site, report=click.echo))
    write_files({out or Path(name): content})
    click.echo(_("Written: {name} ({size} MB)", name=out or name, size=decimal(len(content) / 1e6, 0)))
