"""`wizardprob link`: the link and QR code that open a lesson or the app."""

import sys
from pathlib import Path

import click

from wizardprob.classroom.addresses import is_local
from wizardprob.classroom.assignments.saving import LARGEST_FILE, read_assignment
from wizardprob.classroom.links import (
    fits_qr_code,
    link,
    only_this_computer,
    qr_code,
    qr_text,
    shows_the_files,
    too_long_for_qr_code,
)
from wizardprob.cli.common import TranslatedCommand, echo_json, json_option
from wizardprob.support.files import read_start
from wizardprob.support.language import N_, InputError, _
from wizardprob.support.writing import write_files


@click.command(
    cls=TranslatedCommand,
    help=N_(
        "Make the link and QR code for a lesson or the app.\n\n"
        "ADDRESS is that of your site, or for Binder the public copy of this project: OWNER/REPOSITORY on "
        "GitHub, or an https address. The page opens in the language of --lang."
    ),
)
@click.argument("address")
@click.option(
    "--site", is_flag=True, help=N_("ADDRESS is a site, or a GitHub repository whose Pages hold one.")
)
@click.option("--lesson", metavar="NUMBER", help=N_("Open this lesson."))
@click.option(
    "--page",
    metavar="NAME",
    help=N_("Open start (the default), rules, round, play, check, odds, advice or teacher."),
)
@click.option("--assignment", type=Path, metavar="FILE", help=N_("Open the assignment in this file."))
@click.option("--lab", is_flag=True, help=N_("Open JupyterLab, with the code in sight."))
@click.option("--ref", metavar="NAME", help=N_("A branch, tag or commit of the repository."))
@click.option("--hub", metavar="URL", help=N_("Use this JupyterHub with nbgitpuller instead of Binder."))
@click.option("--qr", metavar="FILE", help=N_("Save the QR code as a .png or .svg file."))
@json_option
def command(
    address: str,
    site: bool,
    lesson: str | None,
    page: str | None,
    assignment: Path | None,
    lab: bool,
    ref: str | None,
    hub: str | None,
    qr: str | None,
    as_json: bool,
) -> None:
    if lesson and page:
        raise InputError(_("A link opens one page. Give --lesson or --page, not both."))
    if assignment and (lesson or page):
        raise InputError(_("A link opens one page. Give --assignment without --lesson and --page."))
    target = read_assignment(read_start(assignment, LARGEST_FILE)) if assignment else lesson or page
    url = link(address, target or "start", ref=ref, lab=lab, hub=hub, site=site)
    if is_local(url):
        click.echo(only_this_computer(), err=True)
    if lab and not assignment:
        click.echo(shows_the_files(), err=True)
    if qr:
        write_files({Path(qr): qr_code(url, Path(qr).suffix)})
    if as_json:
        echo_json({"url": url, "qr": qr})
        return
    click.echo(url)
    if qr:
        click.echo(_("Written: {name}", name=qr))
    elif not fits_qr_code(url):
        click.echo(too_long_for_qr_code())
    elif (sys.stdout.encoding or "").lower().startswith("utf"):
        click.echo(qr_text(url), nl=False)
    else:
        click.echo(_("This terminal cannot draw the QR code. Save it with --qr code.png."))
