"""The end of a game: who has won, with what, and the picture of it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial

from markupsafe import Markup

from wizardprob.game.game import Game
from wizardprob.game.sheet import Sheet
from wizardprob.state.table.characters import CHARACTERS, only_rival
from wizardprob.support.figures import percent
from wizardprob.support.language import InputError, _
from wizardprob.support.slow_work import run_slow
from wizardprob.views.kit.markup import h
from wizardprob.views.round.portraits import cup, portrait
from wizardprob.views.round.step import hint
from wizardprob.views.round.viewer import Viewer

Standings = Sequence[tuple[str, int]]  # each player's name and score
_CONFETTI = 24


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


def standings(game: Game) -> Standings:
    """The players by their scores, the best first."""
    scores = [
        (player.name, sheet.score) for player, sheet in zip(game.setup.players, game.sheets, strict=True)
    ]
    return sorted(scores, key=lambda each: -each[1])


def headline(ranked: Standings) -> str:
    """Who has won."""
    winners = [name for name, score in ranked if score == ranked[0][1]]
    if len(ranked) == 1:
        return _("Game over")
    if len(winners) == 1:
        return _("{name} wins", name=winners[0])
    return _("{names} share the win", names=", ".join(winners))


def score_line(ranked: Standings) -> str:
    """The final scores, the best first."""
    if len(ranked) == 1:
        return _("Score: {score}", score=ranked[0][1])
    return " : ".join(str(score) for _name, score in ranked)


def _confetti() -> Markup:
    """The pieces are spread by a fixed rule, so that the same ending gives the same picture."""
    pieces = [
        h("i", style=f"left:{37 * piece % 97}%;--late:{piece * 7 % 10 / 12:.2f}s")
        for piece in range(_CONFETTI)
    ]
    return h("div.wp-confetti", pieces, aria_hidden=True)


def _last_word(game: Game) -> Markup | None:
    """What the one opponent says to the result."""
    bot = only_rival(game.setup)
    if not bot or len(game.winners) > 1:
        return None
    character = CHARACTERS[bot]
    line = character.if_won if game.setup.players[game.winners[0]].bot else character.if_beaten
    return h("p.wp-small", character.name, ": ", h("q", _(line)))


def banner(viewer: Viewer, news: Iterable[object] = ()) -> Markup:
    """The winner, with confetti for one at this screen. `news` are lines of what the game has changed."""
    game, ranked = viewer.table.game, standings(viewer.table.game)
    has_rivals = len(ranked) > 1
    is_ours = has_rivals and any(map(viewer.owns, game.winners))
    is_mine_alone = is_ours and list(game.winners) == viewer.own_seats and len(game.winners) == 1
    face = None if is_ours else portrait(game.setup.players[game.winners[0]].bot)
    scores = Markup(" · ").join(h("span", h("bdi", name), " ", h("b", score)) for name, score in ranked)
    words = h(
        "div",
        h("h3.wp-name", _("You win!") if is_mine_alone else headline(ranked)),
        h("p.wp-name", scores if has_rivals else score_line(ranked)),
        _among_best_play(game),
        _last_word(game),
        [h("p.wp-small", line) for line in news],
        hint(_("Throws taken back: {n}", n=game.throws_undone)) if game.throws_undone else None,
    )
    return h("div.wp-winner", face or cup(), words, is_ours and _confetti(), data_won=is_ours)
