"""The review of a game as a piece of a panel: luck and skill, and the costliest decisions to try again."""

from collections.abc import Callable

from markupsafe import Markup

from wizardprob.coach.costs import Goal, cost_figure
from wizardprob.coach.groundwork import Groundwork
from wizardprob.coach.review import Account, Decision, Review, decision
from wizardprob.game.game import Game
from wizardprob.support.language import _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.charts import ACCENT, SECOND, chart
from wizardprob.views.kit.dice import cell_name, small_dice
from wizardprob.views.kit.markup import h, join
from wizardprob.views.round.advice import choice_name, cost_text
from wizardprob.views.table.win_graph import is_reader, round_axis, seat_name, win_graph

PROGRESS_STEPS = 10


def reviewed(groundwork: Groundwork, game: Game, progress: Callable[[float], None]) -> Review:
    """A game's review, by the win where there are rivals. `progress` is told each further tenth."""
    told = 0

    def tell(done: float) -> None:
        nonlocal told
        if int(done * PROGRESS_STEPS) > told:
            told = int(done * PROGRESS_STEPS)
            progress(done)

    progress(0)
    return groundwork.review(game, tell)


def _course(review: Review, account: Account, title: str) -> Markup:
    numbers = [played.number for played in review.game.rounds]

    def trace(name: str, values: tuple[float, ...], colour: str, dash: str, marker: str) -> dict[str, object]:
        return {
            "type": "scatter",
            "mode": "lines+markers",
            "name": name,
            "x": numbers,
            "y": [round(value, 2) for value in values],
            "line": {"color": colour, "dash": dash},
            "marker": {"symbol": marker, "size": 7},
        }

    luck, skill = zip(*account.by_round(numbers[-1])[numbers[0] :], strict=True)
    layout = {
        "xaxis": round_axis(review.game),
        "yaxis": {"title": {"text": _("Points so far")}, "zeroline": True},
        "hovermode": "x unified",
    }
    data = [
        trace(_("Luck"), luck, SECOND, "dot", "circle"),
        trace(_("Skill"), skill, ACCENT, "solid", "square"),
    ]
    written = [list(map(review.figure, values)) for values in (luck, skill)]
    sentence = _(
        "The line for luck ends at {luck} points, and that for skill at {skill}.",
        luck=written[0][-1],
        skill=written[1][-1],
    )
    rows = [(_("After round"), _("Luck"), _("Skill")), *zip(numbers, *written, strict=True)]
    plot = {"data": data, "layout": layout}
    return chart(plot, title, sentence, rows, key="review", height=280, is_calm=True)


def _mistake(made: Decision, do: str | None) -> Markup:
    now, seat = made.round, made.made.advice.seat
    cell = now.predictions.get(seat)
    better = h("p", choice_name(made.best)), h("p", made.best.why)
    return h(
        "div.wp-box.wp-stack",
        h("p", h("b", made.place), " · ", made.verdict, ", ", h("span.wp-cost", cost_text(made.made))),
        seat != now.seer and h("p", _("Seer:"), " ", cell_name(now.predictions[now.seer])),
        cell and h("p", _("Your prediction:"), " ", cell_name(cell)),
        h("p", small_dice(now.dice)) if now.dice else None,
        h("p", _("You chose:"), " ", choice_name(made.made)),
        c.details(_("What was better?"), better, key=f"better{made.event}"),
        do and c.row(c.button(_("Try again"), do, made.event, aria_label=f"{_('Try again')}: {made.place}")),
        data_key=made.event,
    )


def _summary(review: Review, seat: int) -> str:
    account = review.players[seat]
    luck, cost = review.figure(account.luck), cost_figure(-account.skill, review.goal)
    if review.goal is Goal.WIN and is_reader(review, seat):
        return _(
            "The dice changed your chance by {luck} percentage points, and mistakes cost {cost}.",
            luck=luck,
            cost=cost,
        )
    if review.goal is Goal.WIN:
        return _(
            "The dice changed the chance of {name} by {luck} percentage points, and mistakes cost {cost}.",
            name=account.name,
            luck=luck,
            cost=cost,
        )
    return _("The dice brought {luck} points, and mistakes cost {cost}.", luck=luck, cost=cost)


def review_piece(review: Review, seat: int, *, retry: str | None = "retry") -> Markup:
    """One player's review. The action 'reviewed' gets a seat; `retry`, a place in `game.events`."""
    account, title = review.players[seat], _("Luck and skill")
    names = {index: seat_name(review, index) for index in range(len(review.players))}
    rows: list[list[object]] = [[name, review.figure(value)] for name, value in review.lines(account)]
    summary, by_win = _summary(review, seat), review.goal is Goal.WIN
    head: list[object] = [_("Account"), _("Chance") if by_win else _("Points")]
    sums = c.stack(c.data_table(title, head, rows), c.fine_print(review.note))
    course = not by_win and _course(review, account, title)
    of_a_player = _("Costliest decisions of {name}", name=account.name)
    mistakes = [_mistake(made, retry) for made in account.costliest]
    return h(
        "div.wp-stack.wp-review",
        by_win and win_graph(review),
        h("h3", title),
        len(names) > 1 and c.tabs(_("Player"), "reviewed", names, seat),
        h("p", summary),
        c.columns(course, sums),
        h("h3", _("Your costliest decisions") if is_reader(review, seat) else of_a_player),
        h("div.wp-mistakes", mistakes)
        if mistakes
        else c.note(_("No decision gave anything away."), kind="good"),
    )


def second_try(original: Game, event: int, again: Game) -> Markup:
    """While a decision is tried again: what was chosen before and, once chosen anew, how the two compare."""
    before = Game(original.setup, original.events[:event])
    first = decision(before, original.events[event], Goal.WIN)
    if first is None:
        return Markup()
    earlier = h("p", _("The first time:"), " ", choice_name(first.made), f" ({cost_text(first.made)})")
    seat = first.made.advice.seat
    for new in again.events[event:] if again.events[:event] == before.events else ():
        second = decision(before, new, Goal.WIN)
        if second and second.made.advice.seat == seat:
            now = join(h("b", _("This time:")), " ", choice_name(second.made), f" ({cost_text(second.made)})")
            kind = "warn" if second.cost else "good"
            return c.note(h("p", now), h("p", second.made.why), earlier, kind=kind)
        before = before.apply(new)
    return c.note(h("p", h("b", first.place), ": ", _("Can you find something better?")), earlier)
