"""`wizardprob play`: the app, with no code in sight."""

from pathlib import Path, PurePosixPath
from urllib.parse import parse_qs, urlsplit

import click

from wizardprob.classroom.pages import is_for_teachers, page_named, page_names
from wizardprob.classroom.tokens import pupils_token
from wizardprob.cli.common import TranslatedCommand
from wizardprob.cli.own_lessons import lesson_option, page_and_lessons
from wizardprob.cli.serving import echo_link, no_browser_option, page_argument, port_option, rooms_option
from wizardprob.hosts.jupyter.notebooks import page_path
from wizardprob.hosts.network import LOOPBACK, adapters, free_port, network_address
from wizardprob.support import site_source
from wizardprob.support.language import N_, InputError, _


def echo_shared(link: str) -> None:
    """Print the link that opens everything, and then the one for others, with its QR code."""
    from wizardprob.classroom.links import qr_text

    echo_link(link)
    click.echo(_("Keep that link to yourself: it opens the teacher's page, the solutions and new rooms."))
    shared = link_for_others(link)
    click.echo(qr_text(shared))
    click.echo(f"    {shared}\n")
    click.echo(
        _(
            "Scan the code with a phone on the same network. Anyone with the link can play, "
            "and the connection is not encrypted."
        )
    )
    if others := [str(each) for each in adapters() if each.address != urlsplit(link).hostname]:
        click.echo(
            _(
                "If phones cannot connect, choose another network with --address: {names}.",
                names=", ".join(others),
            )
        )


def link_for_others(link: str) -> str:
    """The same page with the pupils' token, or the start page in the place of one that it does not open."""
    url = urlsplit(link)
    path = PurePosixPath(url.path)
    if is_for_teachers(path.stem) or path.stem == "rooms":
        path = path.with_stem("start")
    token = pupils_token(parse_qs(url.query)["token"][0])
    return url._replace(path=str(path), query=f"token={token}").geturl()


@click.command(
    cls=TranslatedCommand,
    help=N_(
        "Open the app: the game, the odds, the lessons and rooms, with no code in sight.\n\n"
        "PAGE is a name such as start, rules, play, check, odds, teacher or lesson1. A wrong one lists all."
    ),
)
@page_argument
@click.option("--share", is_flag=True, help=N_("Let phones on the same network join, by a QR code."))
@click.option(
    "--address", metavar="IP", help=N_("Share at this one of the computer's addresses, or adapters.")
)
@click.option("--folder", type=Path, help=N_("Show your own copies from a working folder of 'lab'."))
@click.option(
    "--url", metavar="URL", help=N_("The address at which a proxy such as nginx shows this server.")
)
@rooms_option
@lesson_option
@port_option
@no_browser_option
def command(
    page: str,
    share: bool,
    address: str | None,
    folder: Path | None,
    url: str | None,
    rooms_file: Path | None,
    folders: tuple[Path, ...],
    port: int | None,
    no_browser: bool,
) -> None:
    share = share or address is not None
    page, lessons = page_and_lessons(page, folders)
    if folder and (url or rooms_file):
        raise InputError(
            _("With --folder the notebooks run in Voilà, which takes neither --url nor --rooms.")
        )
    names = [*sorted([*page_names(), "rooms"]), *(lesson.name for lesson in lessons)]
    page = _notebook(folder, page, lessons) if folder else page_named(page, names)
    host = network_address(address) if share else LOOPBACK
    port = free_port(host, port)
    announce = echo_shared if share and not url else echo_link
    if folder:
        from wizardprob.hosts.jupyter import server

        server.serve(server.App, folder, page, announce, host=host, port=port, browser=not no_browser)
    else:
        from wizardprob.hosts.browser.site import built_site
        from wizardprob.hosts.server import app, database, place

        site_source.open_site = built_site
        app.serve(
            page,
            announce,
            host=host,
            port=port,
            browser=not no_browser,
            rooms_file=rooms_file or database.usual_file(),
            url=url and place.parse_url(url),
            own_lessons=lessons,
        )


def _notebook(folder: Path, page: str, lessons: list[Path]) -> str:
    path = page_path(page, lessons)
    if not (folder / path).is_file():
        raise InputError(
            _(
                "{folder} holds no {page}. Name a working folder of 'wizardprob lab'.",
                folder=folder,
                page=path,
            )
        )
    return path
