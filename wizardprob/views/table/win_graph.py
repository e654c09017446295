"""The whole game as a graph of each player's chance to win, with its turning points."""

from collections.abc import Sequence
from itertools import groupby

from markupsafe import Markup

from wizardprob.coach.course import GraphPoint
from wizardprob.coach.review import Review
from wizardprob.game.game import Game
from wizardprob.state.table.seating import is_guest
from wizardprob.support.charts import chart_text
from wizardprob.support.figures import percent
from wizardprob.support.language import N_, _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.charts import ACCENT, INK, MUTED, SECOND, Figure, Rows, chart
from wizardprob.views.kit.markup import h

_LINES = (
    (ACCENT, "solid"),
    (SECOND, "dot"),
    ("var(--wp-good)", "dash"),
    ("var(--wp-bad)", "dashdot"),
    (MUTED, "solid"),
)
_CAUSES = {"luck": (N_("Luck"), "circle", "●"), "skill": (N_("Skill"), "diamond", "◆")}
_LEGEND_LETTERS = 14


def round_axis(game: Game) -> dict[str, object]:
    """The rounds that were played, by the numbers that the table gave them. Each lies around its number."""
    return {
        "title": {"text": _("Round")},
        "tickformat": "d",
        "range": [game.rounds[0].number - 0.5, game.round.number + 0.5],
        "dtick": 1 + len(game.rounds) // 10,
    }


def is_reader(review: Review, seat: int) -> bool:
    """Whether a seat is that of somebody without a name, to whom the review says 'you'."""
    return is_guest(review.game.setup.players[seat])


def seat_name(review: Review, seat: int) -> str:
    """What a legend or a tab calls a seat."""
    return _("You") if is_reader(review, seat) else review.players[seat].name


def _places(graph: Sequence[GraphPoint]) -> dict[int, float]:
    """For each moment's event, its place on the axis: those of round 3 lie between 2.5 and 3.5."""
    places = {}
    for number, of_round in groupby(graph, key=lambda moment: moment.round):
        moments = list(of_round)
        for index, moment in enumerate(moments):
            places[moment.event] = round(number - 0.5 + (index + 0.5) / len(moments), 3)
    return places


def _figure(review: Review) -> Figure:
    places = _places(review.graph)
    lines = [
        {
            "type": "scatter",
            "mode": "lines",
            "name": chart_text(seat_name(review, seat)[:_LEGEND_LETTERS]),
            "x": [places[moment.event] for moment in review.graph],
            "y": [round(100 * moment.chances[seat], 1) for moment in review.graph],
            "line": {"color": _LINES[seat][0], "dash": _LINES[seat][1]},
            "hoverinfo": "y+name",
        }
        for seat in range(len(review.players))
    ]
    turning = review.turning_points
    marks = {
        "type": "scatter",
        "mode": "markers+text",
        "showlegend": False,
        "cliponaxis": False,
        "hoverinfo": "skip",
        "x": [places[moment.event] for moment in turning],
        "y": [round(100 * moment.chances[moment.seat], 1) for moment in turning],
        "text": [str(number) for number, _moment in enumerate(turning, 1)],
        "textfont": {"color": "var(--wp-paper)"},
        "marker": {"color": INK, "size": 20, "symbol": [_CAUSES[moment.cause][1] for moment in turning]},
    }
    layout = {
        "xaxis": round_axis(review.game),
        "yaxis": {"range": [-3, 103], "ticksuffix": " %", "dtick": 25},
    }
    return {"data": [*lines, marks], "layout": layout}


def _courses(review: Review) -> str:
    def course(seat: int) -> str:
        chances = [moment.chances[seat] for moment in review.graph]
        return _(
            "The line begins at {first} and ends at {last}. At its highest it is at {best}.",
            first=percent(chances[0], 0),
            last=percent(chances[-1], 0),
            best=percent(max(chances), 0),
        )

    return " ".join(f"{seat_name(review, seat)}: {course(seat)}" for seat in range(len(review.players)))


def _rows(review: Review) -> Rows:
    last_of_round = {moment.round: moment for moment in review.graph}
    names = [seat_name(review, seat) for seat in range(len(review.players))]
    rows: list[list[object]] = [[_("After round"), *names]]
    for number, moment in last_of_round.items():
        rows.append([number, *(percent(chance, 0) for chance in moment.chances)])
    return rows


def _turning_point(review: Review, moment: GraphPoint) -> Markup:
    name, _marker, sign = _CAUSES[moment.cause]
    text = moment.own_text if is_reader(review, moment.seat) else moment.text
    return h("li", h("b", h("span", sign, aria_hidden=True), " ", _(name)), " · ", text)


def win_graph(review: Review) -> Markup:
    """The graph, and beside it what happened at each numbered point."""
    title = _("The chance to win, through the game")
    points = [_turning_point(review, moment) for moment in review.turning_points]
    told = (
        h("ol.wp-turning-points", points)
        if points
        else h("p", _("No single throw or decision turned this game."))
    )
    graph = chart(
        _figure(review), title, _courses(review), _rows(review), key="wins", height=300, is_calm=True
    )
    return c.stack(h("h3", title), c.columns(graph, c.stack(h("h4", _("Turning points")), told)))
