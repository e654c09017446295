"""What the commands that run a server share."""

from pathlib import Path

import click

from wizardprob.support.language import N_, _

page_argument = click.argument("page", default="start")
port_option = click.option(
    "--port", type=click.IntRange(1, 65535), metavar="N", help=N_("The port to listen on.")
)
rooms_option = click.option(
    "--rooms",
    "rooms_file",
    type=Path,
    metavar="FILE",
    help=N_("The file of rooms. Default: in your data folder."),
)
no_browser_option = click.option("--no-browser", is_flag=True, help=N_("Only print the link."))


def echo_link(link: str) -> None:
    """Say where the server is, and how to stop it."""
    click.echo(_("Open this link in your browser. Ctrl+C stops wizardprob."))
    click.echo(f"\n    {link}\n")
