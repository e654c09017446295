"""The `wizardprob` program: finds the command, sets the language and reports bad input."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from wizardprob.cli.common import TranslatedCommand
from wizardprob.cli.streams import prepare_streams
from wizardprob.support.language import N_, InputError, _, current_language, language, quoted

# Each is the `command` of the module with its name, imported only when it is used.
COMMANDS = (
    "odds",
    "table",
    "line-up",
    "advise",
    "match",
    "review",
    "check",
    "export",
    "lab",
    "play",
    "rooms",
    "site",
    "worksheet",
    "class-test",
    "quiz",
    "scorm",
    "collect",
    "lesson",
    "link",
)


class Program(TranslatedCommand, click.Group):
    """The group of all commands."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            raise InputError(
                _("{given} is not a command. Use {names}.", given=quoted(cmd_name), names=", ".join(COMMANDS))
            )
        command: click.Command = import_module(f"wizardprob.cli.{cmd_name.replace('-', '_')}").command
        return command

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_help(ctx, formatter)
        with formatter.section(_("Commands")):
            helps = {name: _(self.get_command(ctx, name).help or "") for name in COMMANDS}
            formatter.write_dl([(name, text.split("\n\n")[0]) for name, text in helps.items()])


@click.group(
    cls=Program,
    invoke_without_command=True,
    help=N_("Exact odds for the dice game Wizard Würfelspiel. Try: wizardprob odds red 3"),
)
@click.version_option(
    package_name="wizardprob", message="wizardprob %(version)s", help=N_("Show the version.")
)
@click.pass_context
def program(ctx: click.Context) -> None:
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())


def _language_in(args: Sequence[str]) -> str:
    words = [word for arg in args for word in (arg.split("=", 1) if arg.startswith("--lang=") else [arg])]
    given = [words[index + 1] for index, word in enumerate(words[:-1]) if word == "--lang"]
    return given[-1] if given else current_language()


def _would_work(kind: click.ParamType) -> str:  # type: ignore[type-arg]
    if isinstance(kind, click.Choice):
        return _("Use one of: {names}.", names=", ".join(map(str, kind.choices)))
    if isinstance(kind, click.IntRange) and kind.max is not None:
        return _("Use a whole number from {low} to {high}.", low=kind.min, high=kind.max)
    if isinstance(kind, click.IntRange):
        return _("Use a whole number, {low} or more.", low=kind.min)
    return _("Use a whole number.") if kind is click.INT else ""


def _explained(error: click.UsageError) -> str:
    """Click's complaint in our own words, which exist in both languages."""
    if isinstance(error, click.NoSuchOption):
        cause = _("There is no option {name}.", name=quoted(error.option_name))
        if error.possibilities:
            cause += " " + _("Did you mean {name}?", name=error.possibilities[0])
    elif isinstance(error, click.BadParameter) and error.param:
        name = (
            error.param.opts[0] if isinstance(error.param, click.Option) else error.param.human_readable_name
        )
        missing = isinstance(error, click.MissingParameter)
        cause = (
            _("{name} is missing.", name=name) if missing else _("That is no value for {name}.", name=name)
        )
        cause += " " + _would_work(error.param.type)
    elif isinstance(error, click.BadOptionUsage):
        cause = _("{name} lacks its value, or takes none.", name=error.option_name)
    else:
        cause = _("There are more arguments than this command takes. Put text with spaces in quotes.")
    path = error.ctx.command_path if error.ctx else "wizardprob"
    return cause.strip() + "\n" + _("'{command} --help' shows what works.", command=path)


def _run(args: Sequence[str] | None) -> int:
    try:
        # Windows' shells leave *.csv to the program. Click expands it, but only if it fetches the arguments.
        return int(program.main(args, "wizardprob", standalone_mode=False) or 0)
    except click.UsageError as error:
        raise InputError(_explained(error)) from None
    except click.Abort:
        return 130
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else str(error)
        raise InputError(_("Cannot use {name}: {cause}.", name=error.filename or "", cause=cause)) from None


def main(args: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status: 2 for bad input."""
    prepare_streams()
    try:
        with language(_language_in(sys.argv[1:] if args is None else args)):
            return _run(args)
    except InputError as error:
        click.echo(error, err=True)
        return 2
