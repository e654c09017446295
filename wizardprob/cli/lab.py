"""`wizardprob lab`: the notebooks in JupyterLab."""

import json
import os
from pathlib import Path

import click

from wizardprob.cli.common import TranslatedCommand
from wizardprob.cli.own_lessons import lesson_option, page_and_lessons
from wizardprob.cli.serving import echo_link, no_browser_option, page_argument, port_option
from wizardprob.hosts.jupyter.notebooks import OWN_LESSONS, copy_notebooks, page_path
from wizardprob.hosts.network import LOOPBACK, free_port
from wizardprob.support.language import N_, _


@click.command(
    cls=TranslatedCommand,
    help=N_(
        "Open the notebooks in JupyterLab.\n\n"
        "They are copied to a working folder first; a copy that you changed is never overwritten. "
        "PAGE is a name such as start, rules, play, check, odds, teacher or lesson1. A wrong one lists all."
    ),
)
@page_argument
@click.option(
    "--folder",
    type=Path,
    default="wizardprob-notebooks",
    help=N_("The working folder. Default: wizardprob-notebooks."),
)
@lesson_option
@port_option
@no_browser_option
def command(page: str, folder: Path, folders: tuple[Path, ...], port: int | None, no_browser: bool) -> None:
    page, lessons = page_and_lessons(page, folders)
    path, port = page_path(page, lessons), free_port(LOOPBACK, port)
    outdated = copy_notebooks(folder, lessons)
    os.environ[OWN_LESSONS] = json.dumps(list(map(str, lessons)))
    click.echo(_("Your notebooks are in {folder}.", folder=folder.resolve()))
    if outdated:
        click.echo(
            _(
                "Kept as you changed them: {names}. Rename one to get its new version.",
                names=", ".join(outdated),
            )
        )
    from wizardprob.hosts.jupyter.server import Lab, serve

    serve(Lab, folder, path, echo_link, host=LOOPBACK, port=port, browser=not no_browser)
