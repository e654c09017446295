"""Pictures of odds: the sheet as a heat map, a face throw by throw, and two odds side by side."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from markupsafe import Markup

from wizardprob.exact import wording
from wizardprob.exact.distribution import Distribution
from wizardprob.exact.odds import Odds
from wizardprob.faces import Face
from wizardprob.rules import Prediction
from wizardprob.support.charts import chart_text
from wizardprob.support.figures import decimal, in_full, percent
from wizardprob.support.language import _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.chart_words import chance_rows, highest_bars
from wizardprob.views.kit.charts import ACCENT, MUTED, SECOND, chart
from wizardprob.views.kit.dice import cell_button, cell_grid
from wizardprob.views.kit.figures import chance, figure, figures, points
from wizardprob.views.kit.markup import h, join
from wizardprob.views.odds.outlook import plain_assumptions

_COLOURS = (MUTED, SECOND, ACCENT)
_PATTERNS = (".", "/", "", "x", "-")


def heat_map(rows: Sequence[Odds], by_points: bool, chosen: Prediction) -> Markup:
    """The sheet, darker where a cell is better. A cell that is missing from the rows is the Seer's."""
    known = {row.prediction: row for row in rows}
    values = {cell: row.points if by_points else row.hit for cell, row in known.items()}
    low, high = min(values.values()), max(values.values())

    def button(cell: Prediction) -> Markup:
        if cell not in known:
            return cell_button(cell, "choose", h("small", _("Seer")), disabled=True)
        texts = [percent(known[cell].hit, 0), decimal(known[cell].points, 1, signed=True)]
        large, small = reversed(texts) if by_points else texts
        heat = f"--heat:{float((values[cell] - low) / (high - low or 1)):.2f}"
        content = h("span", large), " ", h("small", small)
        return cell_button(cell, "choose", content, aria_pressed=cell == chosen, style=heat)

    return h("div.wp-heat", cell_grid(_("Tap your prediction"), button))


def two_figures(odds: Odds, key: str) -> Markup:
    """The chance and the expected points."""
    rider = odds.question.seer is not None
    return figures(
        chance(odds.hit, wording.hit_label(odds.prediction, rider), key=f"{key}-hit"),
        points(odds.points, wording.points_label(rider), key=f"{key}-points"),
    )


def bars(series: Mapping[str, Distribution[int]], title: str) -> Markup:
    """Distributions of a number of dice, in groups of bars that differ in pattern as well as colour."""
    counts = range(max(max(chances) for chances in series.values()) + 1)
    data = [
        {
            "type": "bar",
            "name": chart_text(name),
            "x": counts,
            "y": [100 * chances[count] for count in counts],
            "hovertext": [_("exactly {n}: {chance}", n=n, chance=percent(chances[n])) for n in counts],
            "hoverinfo": "text+name",
            "marker": {
                "color": _COLOURS[(index - len(series)) % len(_COLOURS)],
                "pattern": {
                    "shape": _PATTERNS[(index - len(series) + 3) % len(_PATTERNS)],
                    "fillmode": "overlay",
                },
            },
        }
        for index, (name, chances) in enumerate(series.items())
    ]
    layout = {
        "showlegend": True,
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "xaxis": {"type": "category", "title": {"text": title}},
        "yaxis": {"ticksuffix": " %"},
    }
    shown = {name: {count: chances[count] for count in counts} for name, chances in series.items()}
    plot = {"data": data, "layout": layout}
    return chart(plot, title, highest_bars(shown), chance_rows(title, shown), height=280, is_calm=True)


def exact_cell(chance: Fraction) -> Markup:
    """A chance in a table. A tap shows its fraction."""
    fraction = h("small.wp-fraction", in_full(chance))
    return h("details.wp-exact", h("summary", percent(chance)), fraction)


def _fractions(
    series: Mapping[str, Distribution[int]], relation: str, words: str, marked: int | None
) -> Markup:
    def row(count: int) -> list[object]:
        name = h("span.wp-predicted", f"{count} X") if count == marked else count
        return [name, *(exact_cell(getattr(chances, relation)(count)) for chances in series.values())]

    most = max(max(chances) for chances in series.values())
    return c.data_table(words, [words, *series], list(map(row, range(most + 1))))


def count_name(odds: Odds) -> str:
    """Which dice count for the prediction."""
    colour, rules = odds.prediction.colour, odds.question.rules
    with_wizards = [Face.WIZARD in rules.matches(colour, joker) for joker in odds.jokers]
    if all(with_wizards):
        return _("Your count: {colour} and wizards", colour=colour.label)
    return _("Your count") if any(with_wizards) else _("Your count: {colour}", colour=colour.label)


def throw_by_throw(odds: Odds, face: Face | None, relation: str) -> Markup:
    """The count that decides or, given a face, how many dice show that, after each throw.

    `relation` is 'exactly', 'at_least' or 'at_most'.
    """
    throws = range(1, odds.question.rules.throws + 1)
    series = {_("Throw {n}", n=n): odds.face(face, after=n) if face else odds.count_after(n) for n in throws}
    last = odds.face(face) if face else odds.count
    relations = {"exactly": _("exactly"), "at_least": _("at least"), "at_most": _("at most")}
    title = _("Exactly this many dice show {face}", face=face.label) if face else count_name(odds)
    notes = [_("Tap a figure for its fraction. A Seer who has scored leaves the dice lying.")]
    if not face and odds.question.seer:
        notes.append(_("Scoring at the first hit, or else with the Seer."))
    moment = _("Mean when the Seer scores") if face else _("Mean count when scoring")
    is_predicted = not face and relation == "exactly"
    return join(
        bars(series, title),
        c.choice(_("Chance of"), "relation", relations, relation, bare=True),
        _fractions(series, relation, relations[relation], odds.prediction.number if is_predicted else None),
        c.fine_print(" ".join(notes)),
        figures(
            figure(decimal(last.mean()), moment, f"= {last.mean()}", key="mean"),
            figure(decimal(last.variance()), _("Its variance"), f"= {last.variance()}", key="variance"),
        ),
    )


def side_by_side(first: tuple[str, Odds], second: tuple[str, Odds]) -> Markup:
    """Two named odds of one prediction, with the count that each ends on."""
    pair = first, second
    halves = [c.stack(h("b", name), two_figures(odds, f"side{n}")) for n, (name, odds) in enumerate(pair)]
    title = _("Your count when scoring (exactly)")
    return join(
        h("div.wp-halves", halves),
        bars({name: odds.count for name, odds in pair}, title),
        [c.fine_print(h("b", f"{name}: "), plain_assumptions(odds)) for name, odds in pair],
    )
