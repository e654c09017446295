"""A game in progress on the screen: the question and the players first, then details, sheets and settings."""

from markupsafe import Markup

from wizardprob.cards import under_card
from wizardprob.game.round import Phase
from wizardprob.support.language import _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.odds.choices import policy_select
from wizardprob.views.round import screen
from wizardprob.views.round.log import log
from wizardprob.views.round.players import player_rows
from wizardprob.views.round.sheets import round_sheets
from wizardprob.views.round.stage import stage
from wizardprob.views.round.step import RoundStep
from wizardprob.views.round.viewer import Viewer
from wizardprob.views.table.seating import help_select


def _step(viewer: Viewer, afterwards: object) -> RoundStep:
    if viewer.is_correcting or not viewer.table.game.over:
        return screen.current_step(viewer)
    return screen.result_step(viewer, afterwards)._replace(question=_("The last round"))


def _about_wins() -> Markup:
    words = c.fine_print(_("The bars are each player's chance to win, if all play as well as the coach."))
    return h("div.wp-aside", words, c.button(_("Hide"), "wins", "", kind="quiet"))


def playing(
    viewer: Viewer, shows_wins: bool, notes: object, afterwards: object, whole_log: bool = False
) -> Markup:
    """`notes` stand above the question. When the game is over, `afterwards` follows its last dice."""
    return under_card(viewer.round.card, _playing, viewer, shows_wins, notes, afterwards, whole_log)


def _playing(viewer: Viewer, shows_wins: bool, notes: object, afterwards: object, whole_log: bool) -> Markup:
    chances, step = viewer.win_chances() if shows_wins else (), _step(viewer, afterwards)
    main = screen.moment(
        viewer,
        step,
        above=notes,
        status=screen.status(viewer),
        tools=screen.tools(viewer),
        below=join(player_rows(viewer, win_chances=chances), stage(viewer)),
        data_awake=not viewer.table.game.over,
    )
    sheets = round_sheets(viewer, range(len(viewer.round.sheets)))
    is_first_round = viewer.round.number == viewer.table.game.rounds[0].number
    about_wins = _about_wins() if chances and is_first_round else None
    return c.columns(
        c.stack(main, screen.advice(viewer), log(viewer, whole_log), about_wins),
        c.stack(step.details, c.details(_("Score sheets"), sheets, key="sheets", open=True)),
    )


def settings(viewer: Viewer, shows_wins: bool, more: object = None) -> Markup:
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
        more,
        len(setup.players) > 1 and wins,
        viewer.may_skip_dice and results,
        viewer.round.phase is not Phase.PREDICT and policy_select(table.help.policy, "policy"),
        not (setup.real_dice or is_seed_secret) and c.fine_print(_("Seed: {seed}", seed=setup.seed)),
        setup.fools_count_as_x and c.fine_print(_("A fool scoring counts toward the nine X")),
        key="settings",
    )
