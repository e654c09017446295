"""`wizardprob quiz`: exercises as questions for Moodle's question bank."""

from pathlib import Path

import click

from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.marking.base import VARIANTS
from wizardprob.cli.common import TranslatedCommand, progress_bar
from wizardprob.cli.own_lessons import lesson_named
from wizardprob.cli.printing import assignment_named
from wizardprob.support.language import N_, _
from wizardprob.support.writing import write_files
from wizardprob.views.print.moodle.file import USUAL_VARIANTS, quiz, text_exercises


@click.command(
    cls=TranslatedCommand,
    help=N_(
        "Write exercises as Moodle XML, with a category of variants for each.\n\n"
        "Each LESSON is a lesson's number, the folder of one of your own, or an assignment's file."
    ),
)
@click.argument("lesson", nargs=-1, required=True)
@click.option(
    "--variants",
    metavar="N",
    type=click.IntRange(1, VARIANTS),
    default=USUAL_VARIANTS,
    help=N_("The most variants of an exercise. By default 20."),
)
@click.option(
    "-o",
    "--out",
    metavar="FILE",
    type=Path,
    default="moodle.xml",
    help=N_("The file. By default moodle.xml."),
)
def command(lesson: tuple[str, ...], variants: int, out: Path) -> None:
    named = [assignment_named(word) or text_exercises(find_lesson(lesson_named(word))) for word in lesson]
    with progress_bar(_("Writing the questions …")) as progress:
        made = quiz(list(dict.fromkeys(named)), variants, progress)
    write_files({out: made.xml})
    for line in (made.extent, *made.notes, _("Written: {name}", name=out)):
        click.echo(line)
