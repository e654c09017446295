"""`wizardprob site`: the whole app as files for any web space."""

import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from wizardprob.cli.common import TranslatedCommand
from wizardprob.cli.own_lessons import lesson_option, own_lessons
from wizardprob.cli.serving import echo_link, no_browser_option, port_option
from wizardprob.hosts.network import LOOPBACK, free_port
from wizardprob.support.figures import decimal
from wizardprob.support.language import N_, _

# Apart from those of `play`, since a site's service worker would answer for every page on its port.
USUAL_PORTS = range(8766, 8816)


@click.command(
    cls=TranslatedCommand,
    help=N_(
        "Write the whole app as a static site, which needs no server and works offline.\n\n"
        "Any web space can serve FOLDER, below any path. Building needs Node.js with npm, "
        "and the first time a connection."
    ),
)
@click.argument("folder", type=Path)
@click.option("--lab", is_flag=True, help=N_("Add JupyterLite with the notebooks."))
@click.option("--pupils", is_flag=True, help=N_("Leave out the teacher's page and the solutions."))
@lesson_option
@click.option("--serve", is_flag=True, help=N_("Then show the site on this computer."))
@port_option
@no_browser_option
def command(
    folder: Path,
    lab: bool,
    pupils: bool,
    folders: tuple[Path, ...],
    serve: bool,
    port: int | None,
    no_browser: bool,
) -> None:
    from wizardprob.hosts.browser.folder import check_folder, write_site
    from wizardprob.hosts.browser.site import site_files

    check_folder(folder)
    files = site_files(pupils=pupils, lessons=own_lessons(folders), lab=lab, report=click.echo)
    for path in write_site(folder, files):
        click.echo(
            _("{name} is no part of this site any more, but was edited, so it stays.", name=path), err=True
        )
    size = decimal(sum(map(len, files.values())) / 1e6, 0)
    click.echo(_("Written: {name} ({size} MB)", name=folder, size=size))
    if serve:
        _serve(folder, free_port(LOOPBACK, port, USUAL_PORTS), browser=not no_browser)


def _serve(folder: Path, port: int, *, browser: bool) -> None:
    from wizardprob.hosts.browser.preview import preview_server

    with preview_server(folder, LOOPBACK, port) as server, suppress(KeyboardInterrupt):
        link = f"http://{LOOPBACK}:{port}/"
        echo_link(link)
        if browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        server.serve_forever()
