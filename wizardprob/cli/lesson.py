"""`wizardprob lesson`: start a lesson of one's own, and find out what is wrong with it."""

from pathlib import Path

import click

from wizardprob.authoring.checking import problems_of
from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.lessons.guide import parse_lesson
from wizardprob.classroom.lessons.own import LIST, is_taken, new_lesson
from wizardprob.cli.common import TranslatedCommand, echo_json, json_option
from wizardprob.cli.own_lessons import own_folder
from wizardprob.support.language import N_, _, ngettext


@click.command(
    cls=TranslatedCommand,
    help=N_(
        "Write a lesson of your own, or check it.\n\n"
        "'lesson new NAME' makes the folder NAME with a lesson that works, for you to change. "
        "'lesson check NAME' says what is wrong with it, and where."
    ),
)
@click.argument("action", type=click.Choice(["new", "check"]))
@click.argument("name")
@json_option
def command(action: str, name: str, as_json: bool) -> int:
    return _new(Path(name), as_json) if action == "new" else _check(name, as_json)


def _new(folder: Path, as_json: bool) -> int:
    files = new_lesson(folder)
    if as_json:
        echo_json({"files": list(map(str, files))})
        return 0
    for path in files:
        click.echo(_("Written: {name}", name=path))
    click.echo(
        _("It is listed in {list}, so 'play', 'lab' and 'site' show it when you run them here.", list=LIST)
    )
    name = f'"{folder.name}"' if " " in folder.name else folder.name
    for words in ("lesson check", "play", "worksheet"):
        click.echo(f"    wizardprob {words} {name}")
    return 0


def _check(name: str, as_json: bool) -> int:
    lesson = find_lesson(parse_lesson(name) if is_taken(name) else own_folder(name) or Path(name))
    problems = problems_of(lesson)
    errors = sum(problem.is_error for problem in problems)
    if as_json:
        echo_json({"problems": [problem._asdict() for problem in problems]})
    else:
        for problem in problems:
            click.echo(str(problem))
        summary = ngettext("{n} error.", "{n} errors.", errors)
        click.echo(summary if errors else _("The lesson {name} works.", name=lesson.name))
    return 1 if errors else 0
