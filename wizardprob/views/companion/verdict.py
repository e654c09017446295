"""The starred move with what it assumes, and the one question that it needs answered: how many play."""

from markupsafe import Markup

from wizardprob.game.round import Phase
from wizardprob.game.setup import MAX_PLAYERS
from wizardprob.state.companion.retelling import ME
from wizardprob.support.language import _
from wizardprob.views.companion.viewer import CompanionViewer
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.round.step import RoundStep, hint


def table_sizes() -> dict[int, str]:
    """The numbers of players, as their keys name them."""
    return {1: _("Alone")} | {n: str(n) for n in range(2, MAX_PLAYERS + 1)}


def company_step() -> RoundStep:
    """The first screen. One tap tells both the number of players and the player's role."""
    as_rider = {f"{n} rider": text for n, text in table_sizes().items() if n > 1}
    rows = join(
        c.choice(_("I am the Seer. Players in all:"), "company", table_sizes(), None),
        c.choice(_("Someone else is the Seer. Players in all:"), "company", as_rider, None),
    )
    note = hint(_("The Seer throws the dice. The best move depends on how many play, so this is asked once."))
    return RoundStep(_("How many are playing?"), join(h("div.wp-stack.wp-company", rows), note))


def _assumed(viewer: CompanionViewer) -> str:
    now = viewer.round
    if len(now.sheets) == 1:
        return _("This advice is for a game alone.")
    if viewer.knows_scores:
        return _("This advice holds if nobody leaves now.") if viewer.open_round != now else ""
    is_empty = now.sheets[ME].is_complete and not now.sheets[ME].entries
    if len(now.sheets) == 2:
        return (
            _("Assumed: both sheets are empty.") if is_empty else _("Assumed: the other sheet is like yours.")
        )
    if is_empty:
        words = _("Assumed: all {n} sheets are empty.", n=len(now.sheets))
    else:
        words = _("Assumed: all {n} sheets look like yours.", n=len(now.sheets))
    if now.phase is Phase.PREDICT and now.seer != ME:
        return f"{words} {_('You predict right after the Seer.')}"
    return words


def verdict(viewer: CompanionViewer) -> Markup | None:
    """What stands between a decision's buttons and the next throw's keys."""
    if not viewer.is_asked:
        return None
    if not viewer.table.knows_company:
        return c.choice(_("For the best move: how many are playing?"), "company", table_sizes(), None)
    if not viewer.is_advised(ME):
        waiting = _("The coach is loading, and will star the best move. The odds are exact already.")
        return h("div.wp-verdict", c.fine_print(waiting), role="status")
    from wizardprob.views.round.advice import aim, group_name

    advice, now = viewer.ranking(ME), viewer.round
    best, *others = advice.groups()
    ties = [group_name(group) for group in others if not group[0].cost]
    may_be_taken = now.phase is Phase.PREDICT and now.seer != ME and len(best) <= len(now.sheets) - 2
    second = may_be_taken and not viewer.knows_scores and not ties and others
    return h(
        "div.wp-verdict",
        h("p", h("span.wp-small", "★ ", aim(advice), ": "), h("b", group_name(best))),
        c.fine_print(_("Just as good:"), " ", Markup(", ").join(ties)) if ties else None,
        c.fine_print(_("If that is taken:"), " ", group_name(second[0])) if second else None,
        c.fine_print(not viewer.knows_scores and best[0].why, " ", _assumed(viewer)),
    )
