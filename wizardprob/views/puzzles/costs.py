"""What the player's decisions have cost: by kind of decision, and game by game."""

from collections.abc import Collection, Sequence
from datetime import date

from markupsafe import Markup

from wizardprob.coach.costs import Goal, cost_figure, cost_text
from wizardprob.state.puzzles.progress import average
from wizardprob.state.puzzles.records import GradedGame
from wizardprob.support.language import N_, _, ngettext
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.charts import ACCENT, chart
from wizardprob.views.kit.markup import h, join

RECENT = 3  # games
_KINDS = {
    "predict": N_("Predicting"),
    "joker": N_("The wizards' colour"),
    "keep": N_("Keeping dice"),
    "ride": N_("Scoring or staying in"),
    "score": N_("Fool scoring or not"),
}


def _table(games: Sequence[GradedGame], goal: Goal) -> Markup:
    has_earlier = len(games) > RECENT

    def row(name: str, kind: str | None) -> list[object]:
        overall, lately = average(games, goal, kind), average(games[-RECENT:], goal, kind)
        recent = cost_figure(lately.cost, goal) if lately.decisions else "–"
        counted = h("span.wp-small", f"({overall.decisions})")
        return [join(name, " ", counted), cost_figure(overall.cost, goal), *[recent] * has_earlier]

    rows = [row(_(name), kind) for kind, name in _KINDS.items() if average(games, goal, kind).decisions]
    head: list[object] = [_("Decisions (how many)"), _("Cost")]
    head += [_("Last {n} games", n=RECENT)] * has_earlier
    return c.data_table(_("Cost per decision"), head, [*rows, row(_("All decisions"), None)])


def _trend(games: Sequence[GradedGame], goal: Goal) -> Markup:
    scale = 100 if goal is Goal.WIN else 1
    costs = [average([game], goal).cost for game in games]
    bars = {
        "type": "bar",
        "x": range(1, len(games) + 1),
        "y": [round(scale * cost, 3) for cost in costs],
        "marker": {"color": ACCENT},
    }
    layout = {
        "xaxis": {"title": {"text": _("Your games, the oldest first")}, "dtick": 1 + len(games) // 10},
        "yaxis": {"title": {"text": _("Cost per decision")}, "rangemode": "tozero"},
    }
    label, written = _("Cost per decision"), [cost_figure(cost, goal) for cost in costs]
    sentence = _(
        "A decision cost {first} in the oldest of these games, and {last} in the newest.",
        first=written[0],
        last=written[-1],
    )
    rows = [(_("Your games, the oldest first"), label), *enumerate(written, 1)]
    plot = {"data": [bars], "layout": layout}
    return chart(plot, label, sentence, rows, key=f"trend {goal}", height=200, is_calm=True)


def _by_goal(games: Sequence[GradedGame], goal: Goal) -> Markup:
    def total(kind: str) -> float:
        each = average(games, goal, kind)
        return each.decisions * each.cost

    cost, weakest = cost_text(average(games, goal).cost, goal), max(_KINDS, key=total)
    summary = ngettext(
        "In {n} game, a decision cost you {cost} on average.",
        "In {n} games, a decision cost you {cost} on average.",
        len(games),
        cost=cost,
    )
    most = total(weakest) > 0 and _("Most was lost here: {kind}.", kind=_(_KINDS[weakest]))
    unit = _("Alone, or without the others' scores: costs are in points, against the coach's move.")
    if goal is Goal.WIN:
        unit = _(
            "Against others: costs are in percentage points of your chance to win, as the coach estimates it."
        )
    return c.stack(
        h("p", summary, " ", most),
        _table(games, goal),
        c.fine_print(unit),
        len(games) > 1 and _trend(games, goal),
    )


def costs_piece(games: Sequence[GradedGame]) -> Markup | None:
    """The games that went by the win, and apart from them those that went by points."""
    by_goal = {
        goal: [game for game in games if average([game], goal).decisions] for goal in (Goal.WIN, Goal.LEAD)
    }
    parts = [_by_goal(some, goal) for goal, some in by_goal.items() if some]
    return h("div.wp-stack.wp-review", h("h3", _("What your decisions cost")), parts) if parts else None


def games_list(games: Sequence[GradedGame], on_device: Collection[str]) -> Markup | None:
    """The games, newest first. Each can be left out, and one that is still on the device graded anew."""

    def row(game: GradedGame) -> Markup:
        averages = {goal: average([game], goal) for goal in Goal}
        costs = [
            _("{cost} per decision", cost=cost_text(each.cost, goal))
            for goal, each in averages.items()
            if each.decisions
        ]
        detail = _("left out") if game.is_left_out else " · ".join(filter(None, [game.me, *costs]))
        day = date.fromtimestamp(game.time)
        spoken = f"{_('Change')}: {game.name}"
        change = c.button(_("Change"), "whose", game.key, kind="quiet", aria_label=spoken)
        return h("li", h("span", h("bdi", game.name), " ", h("small", f"{day} · {detail}")), change)

    listed = [game for game in reversed(games) if game.costs or (game.is_left_out and game.key in on_device)]
    rows = join(map(row, listed))
    return c.details(_("Your games"), h("ul.wp-saved-list", rows), key="games") if listed else None
