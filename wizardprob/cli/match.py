"""`wizardprob match`: bots play seeded games against each other."""

import click

from wizardprob.cards import load_deck
from wizardprob.cli.advise import fool_rule_option
from wizardprob.cli.common import TranslatedCommand, echo_json, echo_table, json_option, progress_bar
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import N_, _


@click.command(cls=TranslatedCommand, help=N_("Let bots play seeded games, and compare how often they win."))
@click.option(
    "--bots",
    metavar="expert,greedy",
    default="expert,ambitious",
    help=N_("One to five of random, greedy, ambitious, expert and master."),
)
@click.option("--games", metavar="N", type=int, default=200, help=N_("How many games. By default 200."))
@click.option("--seed", metavar="S", default="1", help=N_("The same seed gives the same games."))
@fool_rule_option
@click.option(
    "--deck", metavar="expert|deck.toml", help=N_("Play with the expert cards, or with your own deck.")
)
@click.option("--save", metavar="FOLDER", help=N_("Save each game in this folder."))
@click.option(
    "--cores", metavar="N", type=click.IntRange(1), help=N_("How many cores to use. By default all.")
)
@json_option
def command(
    bots: str,
    games: int,
    seed: str,
    fools_count_as_x: bool,
    deck: str | None,
    save: str | None,
    cores: int | None,
    as_json: bool,
) -> None:
    from wizardprob.coach.match import CONFIDENCE, play_match

    cards = None if deck is None else load_deck(deck)
    with progress_bar(_("Playing")) as progress:
        results = play_match(
            bots,
            games,
            seed,
            fools_count_as_x=fools_count_as_x,
            deck=cards,
            save=save,
            progress=progress,
            cores=cores,
        )
    if as_json:
        listed = [result._asdict() for result in results]
        echo_json({"games": games, "seed": seed, "confidence": CONFIDENCE, "bots": listed})
        return
    head = [_("Bot"), _("Games won"), _("{level} interval", level=percent(CONFIDENCE, 0)), _("Mean score")]
    rows = [
        [name, percent(rate), " – ".join(map(percent, interval)), decimal(score, 1)]
        for name, rate, interval, score in results
    ]
    echo_table([head, *rows])
    note = _(
        "Simulated games: {games}, seed {seed}. Seats rotate, and shared wins are split.",
        games=decimal(games, 0),
        seed=seed,
    )
    click.echo("\n" + note)
