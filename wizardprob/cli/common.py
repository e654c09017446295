"""What all commands share: translated help, `--lang`, `--json`, tables and progress bars."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction

import click

from wizardprob.support.display import columns
from wizardprob.support.language import LANGUAGES, N_, _


class TranslatedCommand(click.Command):
    """A command that takes `--lang` and shows its help, marked with `N_`, in that language."""

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*self.params, _LANG, _HELP]

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        pieces = [_("[OPTIONS]"), *self.collect_usage_pieces(ctx)[1:]]
        formatter.write_usage(ctx.command_path, " ".join(pieces), prefix=_("Usage:") + " ")
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(_(self.help or ""))
        with formatter.section(_("Options")):
            options = [param for param in self.get_params(ctx) if isinstance(param, click.Option)]
            formatter.write_dl([(_spelling(option, ctx), _(option.help or "")) for option in options])


def _spelling(option: click.Option, ctx: click.Context) -> str:
    names = " / ".join([", ".join(option.opts), *option.secondary_opts])
    return names if option.is_flag else f"{names} {option.make_metavar(ctx)}"


def _show_help(ctx: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if wanted:
        click.echo(ctx.get_help())
        ctx.exit()


# `main` reads the language before anything is parsed, so that errors in other options are translated too.
_LANG = click.Option(
    ["--lang"], metavar="|".join(LANGUAGES), expose_value=False, help=N_("The language of the output.")
)
_HELP = click.Option(
    ["-h", "--help"],
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_help,
    help=N_("Show this help."),
)
json_option = click.option("--json", "as_json", is_flag=True, help=N_("Print JSON, for other programs."))


def echo_json(data: object) -> None:
    """Print JSON in which an exact number is a string that `Fraction()` reads."""

    def exact(value: object) -> str:
        if not isinstance(value, Fraction):
            raise TypeError(f"{value!r} has no JSON form")
        return str(value)

    click.echo(json.dumps(data, indent=2, default=exact, allow_nan=False))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """A function that takes the share done, 0 to 1. The bar appears on stderr at its first call."""
    steps = 1000
    terminal = sys.__stderr__  # `sys.stderr` lets no control character through.
    bar = click.progressbar(
        length=steps, label=label, file=terminal, hidden=not (terminal and terminal.isatty())
    )
    try:
        yield lambda share: bar.update(round(share * steps) - bar.pos)
    finally:
        if bar.pos:
            bar.render_finish()


def echo_table(rows: Sequence[Sequence[str]], left: int = 1) -> None:
    """Print rows in columns: the first `left` of them flush left, the others flush right."""
    click.echo(columns(rows, left))
