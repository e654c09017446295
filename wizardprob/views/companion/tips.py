"""Advice that needs no coach: the choices by this round's exact points, and a game's first prediction."""

from fractions import Fraction
from itertools import groupby
from typing import TYPE_CHECKING

from markupsafe import Markup

from wizardprob.dice import Dice
from wizardprob.exact.odds import SeerOdds
from wizardprob.faces import COLOURS
from wizardprob.game.actions import Action, action_of
from wizardprob.game.events import Predict
from wizardprob.game.round import Phase, Round
from wizardprob.rules import Move
from wizardprob.state.companion.retelling import ME
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.round.naming import action_name

if TYPE_CHECKING:
    from wizardprob.views.companion.viewer import CompanionViewer

# The best first prediction of the practice game. Knowing it spares the first screen numpy.
OPENING_NUMBER = 5
NOTHING = Fraction()
_GROUPS_SHOWN = 5


def _group_name(now: Round, group: list[Action]) -> Markup:
    first = group[0]
    if isinstance(first, Predict) and len(group) == len(COLOURS):
        name = join(_("{n} in any colour", n=first.cell.number))
    else:
        name = Markup(", ").join(
            action_name(now, action) for action in (group[:1] if isinstance(first, Move) else group)
        )
    return join(name, f" ({proviso})" if (proviso := now.proviso(first)) else None)


def _cost_words(cost: Fraction) -> str:
    if not cost:
        return _("best")
    return _("costs {cost} points", cost=decimal(cost) if cost >= 0.005 else f"< {decimal(0.01)}")


def _why(viewer: "CompanionViewer", best: Action) -> str | None:
    """What needs explaining: the first prediction, and a die that is kept although it does not count."""
    now = viewer.round
    if viewer.is_opening and viewer.plans_ahead:
        return _("Another cell brings more in this round. But nine X end the game, so each should be high.")
    if viewer.is_opening:
        return _("If you play a whole game alone, begin with a {n}.", n=OPENING_NUMBER)
    if now.card or not isinstance(best, Move) or not isinstance(odds := viewer.odds(ME), SeerOdds):
        return None
    kept = now.dice - best.picked
    counting = Dice([face for face in kept if face in now.bet(ME).matches])
    if counting == kept or (hit := odds.keeping(counting).hit) >= odds.keeping(kept).hit:
        return None
    return _("Keeping only the dice that count hits less often: {chance}.", chance=percent(hit))


def without_the_coach(viewer: "CompanionViewer") -> Markup:
    """The best choice and why or, if another is selected, what that costs; and a fold with the next best."""
    now, costs, selected = viewer.round, viewer.costs, viewer.moment.intended

    def sort(action: Action) -> object:
        return costs[action], action.cell.number if isinstance(action, Predict) else type(action)

    def row(group: list[Action]) -> Markup:
        return h("li", h("span", _group_name(now, group)), h("span.wp-cost", _cost_words(costs[group[0]])))

    best, *others = [list(group) for _sort, group in groupby(costs, sort)]
    is_planned = viewer.is_opening and viewer.plans_ahead
    aim = _("Most points in a game alone") if is_planned else _("Most points in this round")
    lines = [h("p", h("span.wp-small", "★ ", aim, ": "), h("b", _group_name(now, best)))]
    if others and now.phase is Phase.PREDICT and now.seer != ME:
        lines.append(c.fine_print(_("If that is taken:"), " ", _group_name(now, others[0])))
    chosen = selected and action_of(now, selected)
    if cost := costs.get(chosen) if chosen else None:
        lines.append(h("p", _("Your selection {costs}.", costs=_cost_words(cost))))
    elif why := _why(viewer, best[0]):
        lines.append(c.fine_print(why))
    if ties := [_group_name(now, group) for group in others if not costs[group[0]]]:
        lines.append(c.fine_print(_("Just as good:"), " ", Markup(", ").join(ties)))
    listed = h("ul.wp-ranked", map(row, [best, *others][:_GROUPS_SHOWN]))
    note = c.fine_print(_("Exact for the points of this round."))
    ranking = any(costs.values()) and c.details(_("Compare the choices"), listed, note, key="ranking")
    return join(h("div.wp-verdict", lines), ranking)
