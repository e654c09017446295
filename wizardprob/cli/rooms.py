"""`wizardprob rooms`: the rooms on this computer, for a host who has lost their link."""

from pathlib import Path

import click

from wizardprob.cli.common import TranslatedCommand, echo_table
from wizardprob.cli.serving import rooms_option
from wizardprob.hosts.server.database import Database, parse_code, usual_file
from wizardprob.hosts.server.room_file import DamageError
from wizardprob.state.room.visitor import host_link
from wizardprob.support.language import N_, InputError, _, pgettext, quoted
from wizardprob.views.room.invitation import day_of, traces_note


@click.command(
    cls=TranslatedCommand,
    help=N_(
        "List the rooms that 'play' keeps on this computer, or delete one.\n\n"
        "The last column, put after the server's address, is the link of whoever opened the room."
    ),
)
@click.option(
    "--delete", "code", metavar="CODE", help=N_("Delete the room with this code, and all work in it.")
)
@rooms_option
def command(code: str | None, rooms_file: Path | None) -> None:
    database = Database(rooms_file or usual_file())
    database.check()
    database.sweep()
    if code is None:
        _list(database)
    elif database.delete(parse_code(code)):
        click.echo(_("The room {code} is deleted.", code=parse_code(code)))
        if database.has_traces:
            click.echo(traces_note())
    else:
        raise InputError(_("There is no room with the code {given}.", given=quoted(code)))


def _list(database: Database) -> None:
    rooms, damaged = [], []
    for code in database.codes():
        try:
            room = database.listing(code)
        except DamageError:
            room = None
        if room:
            rooms.append(room)
        else:
            damaged.append(code)
    kinds = {"class": _("Class"), "table": pgettext("room", "Table")}
    rows = [
        [room.code, kinds[room.kind], str(room.members), day_of(room.kept_until), host_link("/", room)]
        for room in sorted(rooms, key=lambda room: room.kept_until)
    ]
    if rows:
        echo_table([[_("Room code"), "", _("Members"), _("Kept until"), _("Own link")], *rows], left=5)
    elif not damaged:
        click.echo(_("There are no rooms in {name}.", name=database.file.path))
    for code in damaged:
        click.echo(
            _("The room {code} is damaged in the file. It is left as it is.", code=quoted(code)), err=True
        )
