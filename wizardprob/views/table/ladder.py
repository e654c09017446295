"""The way into a game: the next opponent, the ladder of characters, and the record against them."""

from markupsafe import Markup

from wizardprob.coach.roster import BOTS, LEVELS
from wizardprob.game.game import Game
from wizardprob.state.table.characters import CHARACTERS, only_rival
from wizardprob.state.table.record import PlayerRecord, Result, Tally
from wizardprob.state.table.table import GameTable
from wizardprob.support.language import _, ngettext
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h
from wizardprob.views.round.portraits import level_name, portrait
from wizardprob.views.round.step import actions


def speaking(bot: str, name: object = None) -> Markup:
    """A character's face and line."""
    line = h("p", h("q", _(CHARACTERS[bot].line)))
    return h("div.wp-speaking", portrait(bot), h("div", name and h("h3", name), line))


def greeting(table: GameTable) -> Markup | None:
    """The opponent's line, before the first move of a game of two."""
    bot = only_rival(table.game.setup)
    has_begun = table.game.events or table.round.card  # A card's note needs the room.
    return speaking(bot) if bot and not has_begun else None


def play_against(bot: str, do: str) -> Markup:
    """The button that starts a game."""
    label = _("Play against {name}", name=CHARACTERS[bot].name)
    return c.button(label, do, bot, kind="primary", once=True, data_focus=True)


def _rung(bot: str, tally: Tally, is_next: bool) -> Markup:
    name = CHARACTERS[bot].name
    so_far = _("{won} won, {lost} lost", won=tally.won, lost=tally.lost)
    return h(
        "button.wp-rung",
        portrait(bot),
        h("b", name),
        " ",
        h("small", level_name(bot)),
        " ",
        tally.games > 0 and h("small", f"{tally.won} : {tally.lost}", role="img", aria_label=so_far),
        type="button",
        data_do="challenge",
        data_value=bot,
        data_once=True,
        data_beaten=tally.won > 0,
        aria_current=is_next or None,
    )


def ladder(record: PlayerRecord) -> Markup:
    """The next opponent, and then every level. One tap on either starts a game."""
    chosen = record.next_opponent()
    name = CHARACTERS[chosen].name, " ", h("span.wp-badge", level_name(chosen))
    rungs = [_rung(bot, record.against(bot), bot == chosen) for bot in LEVELS]
    return c.stack(
        h("div.wp-opponent", speaking(chosen, name), actions(play_against(chosen, "challenge"))),
        h("div.wp-ladder", rungs, role="group", aria_label=_("Choose an opponent")),
    )


def _rating(record: PlayerRecord) -> Markup:
    what = _(
        "The rating says how little of the chance to win your decisions gave away, whatever the dice did: "
        "0 is choosing at random, and 2000 is the coach. "
        "Rounds with advice or a move taken back are left out."
    )
    games = len(record.rated())
    basis = ngettext("It goes by your last rated game.", "It goes by your last {n} rated games.", games)
    return c.fine_print(what, " ", basis if games else _("You have no rated game yet."))


def record_fold(record: PlayerRecord) -> Markup | None:
    """The rating in the heading, and within it the games against each bot."""
    if not record.results:
        return None
    tallies = {CHARACTERS[bot].name: record.against(bot) for bot in BOTS}
    rows = [[name, each.won, each.lost, _best(each)] for name, each in tallies.items() if each.games]
    if (alone := record.alone()).games:
        rows.append([_("Alone"), "–", "–", _best(alone)])
    head: list[object] = [_("Against"), _("Won"), _("Lost"), _("Best score")]
    taken_back = sum(each.won_by_taking_back for each in tallies.values())
    rating = record.rating()
    return c.details(
        [_("Your record"), rating is not None and (" · ", _("Rating {n}", n=rating))],
        c.data_table(_("Your record"), head, rows),
        taken_back > 0 and c.fine_print(_("Wins with a throw taken back: {n}", n=taken_back)),
        _rating(record),
        key="record",
    )


def _best(tally: Tally) -> object:
    return "–" if tally.best is None else tally.best


def game_rating(result: Result | None) -> str:
    """The rating of one game's decisions, once there is one."""
    if not (result and result.quality):
        return ""
    return _("Rating of this game: {n}", n=result.quality.rating)


def news(record: PlayerRecord, game: Game) -> list[str]:
    """What a finished game has done to the record."""
    result = record.of(game)
    if result is None:
        return []
    if not result.has_scores_of(game):
        return [_("These dice were played before. Your record keeps the first result.")]
    lines = [_("Your best score so far!")] * record.is_best_score(result)
    if result.quality:
        lines.append(f"{game_rating(result)} · {_('overall: {n}', n=record.rating())}")
    elif result.ungraded:
        lines.append(_("Your decisions are being rated …"))
    elif result.rivals:
        lines.append(_("Not rated: too few rounds were played here without help."))
    return lines
