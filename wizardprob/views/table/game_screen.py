"""A game in progress on the screen: the question and the players first, then details, sheets and settings."""

from functools import lru_cache, partial

from markupsafe import Markup

from wizardprob.cards import under_card
from wizardprob.game.game import Game
from wizardprob.game.round import Phase
from wizardprob.game.sheet import Sheet
from wizardprob.support.figures import percent
from wizardprob.support.language import InputError, _
from wizardprob.support.slow_work import run_slow
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.odds.choices import policy_select
from wizardprob.views.round import screen
from wizardprob.views.round.players import player_rows
from wizardprob.views.round.sheets import round_sheets
from wizardprob.views.round.step import RoundStep, hint
from wizardprob.views.round.viewer import Viewer
from wizardprob.views.table.seating import help_select


@lru_cache(maxsize=64)
def _fewer_and_more(score: int, fools_count_as_x: bool) -> tuple[float, float]:
    """The shares of practice games that best play ends below this score, and above it."""
    from wizardprob.coach import final_scores

    scores = run_slow(partial(final_scores, fools_count_as_x=fools_count_as_x))
    fewer = sum(chance for final, chance in scores.items() if final < score)
    more = sum(chance for final, chance in scores.items() if final > score)
    total = fewer + scores[score] + more  # It is 1 but for rounding, which would hide what is certain.
    return fewer / total, more / total


def _among_best_play(game: Game) -> Markup | None:
    """Where the score of a practice game lies, if that began with an empty sheet and had no cards."""
    setup = game.setup
    if setup.sheets != (Sheet((), setup.fools_count_as_x),) or any(played.card for played in game.rounds):
        return None
    try:
        fewer, more = _fewer_and_more(game.sheets[0].score, setup.fools_count_as_x)
    except InputError:  # A site could not fetch the coach.
        return None
    text = _(
        "With best play, {fewer} of practice games end with fewer points, and {more} with more.",
        fewer=percent(fewer, 0),
        more=percent(more, 0),
    )
    return h("p", text)


def _ending(viewer: Viewer) -> tuple[str, Markup]:
    """Who has won, and with what."""
    game = viewer.table.game
    names, score = ", ".join(map(viewer.name, game.winners)), game.sheets[game.winners[0]].score
    if len(game.sheets) == 1:
        headline = _("Game over")
    elif len(game.winners) == 1:
        headline = _("{name} wins", name=names)
    else:
        headline = _("{names} share the win", names=names)
    undone = hint(_("Throws taken back: {n}", n=game.throws_undone)) if game.throws_undone else None
    return headline, join(h("p", _("Score: {score}", score=score)), _among_best_play(game), undone)


def _step(viewer: Viewer, afterwards: object) -> RoundStep:
    if viewer.is_correcting or not viewer.table.game.over:
        return screen.current_step(viewer)
    headline, score = _ending(viewer)
    winner = h("div.wp-winner", h("h3.wp-name", headline), score)
    return screen.result_step(viewer, join(winner, afterwards))._replace(question=_("The last round"))


def _about_wins() -> Markup:
    words = c.fine_print(_("The bars are each player's chance to win, as the coach estimates it."))
    return h("div.wp-aside", words, c.button(_("Hide"), "wins", "", kind="quiet"))


def playing(viewer: Viewer, shows_wins: bool, notes: object, afterwards: object) -> Markup:
    """`notes` stand above the question; `afterwards` are the buttons below the winner."""
    return under_card(viewer.round.card, _playing, viewer, shows_wins, notes, afterwards)


def _playing(viewer: Viewer, shows_wins: bool, notes: object, afterwards: object) -> Markup:
    chances, step = viewer.win_chances() if shows_wins else (), _step(viewer, afterwards)
    main = screen.moment(
        viewer,
        step,
        above=notes,
        status=screen.status(viewer),
        tools=screen.tools(viewer),
        below=player_rows(viewer, win_chances=chances),
        data_awake=not viewer.table.game.over,
    )
    sheets = round_sheets(viewer, range(len(viewer.round.sheets)))
    return c.columns(
        c.stack(main, screen.advice(viewer), _about_wins() if chances else None),
        c.stack(step.details, c.details(_("Score sheets"), sheets, key="sheets", open=True)),
    )


def settings(viewer: Viewer, shows_wins: bool) -> Markup:
    """Each seat's help, and what can be changed in the middle of a game."""
    table, setup = viewer.table, viewer.table.game.setup
    helps = [
        help_select(
            _("Help for {name}", name=viewer.name(seat)), f"level{seat}", table.help.level(seat), "help"
        )
        for seat in viewer.own_seats
    ]
    wins = c.checkbox(_("Show each player's chance to win"), "wins", shows_wins, do="wins")
    results = c.checkbox(
        _("Enter only the results, without the dice"), "results", table.results_only, do="results_only"
    )
    is_seed_secret = viewer.seats is not None and not table.game.over  # It tells the dice to come.
    return c.details(
        _("Help and settings"),
        h("div.wp-helps", helps),
        len(setup.players) > 1 and wins,
        viewer.may_skip_dice and results,
        viewer.round.phase is not Phase.PREDICT and policy_select(table.help.policy, "policy"),
        not (setup.real_dice or is_seed_secret) and c.fine_print(_("Seed: {seed}", seed=setup.seed)),
        setup.fools_count_as_x and c.fine_print(_("A fool scoring counts toward the nine X")),
        key="settings",
    )
