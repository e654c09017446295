"""Odds as the round, the table and the companion all show them."""

from collections.abc import Mapping
from fractions import Fraction

from markupsafe import Markup

from wizardprob.exact import wording
from wizardprob.exact.lineup import LineUp
from wizardprob.exact.odds import Odds, RiderOdds, SeerOdds
from wizardprob.exact.options import Keep
from wizardprob.rules import Prediction, Rules
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import N_, _
from wizardprob.views.kit.chart_words import chance_rows, highest_bar
from wizardprob.views.kit.charts import chance_bars, chart
from wizardprob.views.kit.dice import small_dice
from wizardprob.views.kit.figures import chance, figures, points
from wizardprob.views.kit.markup import h, join


def plain_assumptions(result: Odds | LineUp) -> str:
    """What the figures assume, without the name that a policy has in programs."""
    return result.assumptions.replace(f" ({result.question.policy})", "", 1)


def worth(cell: Prediction, hit: Fraction, expected: Fraction, rider: bool = False) -> Markup:
    """The chance of a hit and the expected points."""
    return figures(
        chance(hit, wording.hit_label(cell, rider), key="hit"),
        points(expected, wording.points_label(rider), key="points"),
    )


def overall(odds: Odds) -> Markup:
    """The two figures of a prediction."""
    return worth(odds.prediction, odds.hit, odds.points, isinstance(odds, RiderOdds))


def in_cell(odds: Odds) -> Markup:
    """The two figures, as short as a cell of the sheet needs them."""
    hit = percent(odds.hit, 0)
    return join(
        h("span.wp-narrow", hit) if hit.startswith(">") else hit,
        " ",
        h("small", decimal(odds.points, 1, signed=True)),
    )


def staying(odds: RiderOdds) -> Markup:
    """The two figures of a rider who lets the dice shown pass."""
    first_hit, best_moment = wording.hit_label(odds.prediction, True), wording.points_label(True)
    label = _("Chance of exactly {number} if you stay in", number=odds.prediction.number)
    return figures(
        chance(odds.stay.hit, label, first_hit, key="hit"),
        points(odds.stay.points, _("Expected points if you stay in"), best_moment, key="points"),
    )


def count_chart(cell: Prediction, count: Mapping[int, Fraction], rules: Rules, rider: bool) -> Markup:
    """The chance of each count at scoring, with the prediction marked."""
    chances = {number: count.get(number, Fraction()) for number in range(rules.dice + 1)}
    text = (
        N_("Count of {colour}, scoring at the first hit") if rider else N_("Count of {colour} when scoring")
    )
    title = _(text, colour=cell.colour.label)
    figure = chance_bars(chances, title, [cell.number])
    figure["layout"]["xaxis"] |= {
        "tickvals": list(map(str, chances)),
        "ticktext": [f"<b>▲ {number}</b>" if number == cell.number else str(number) for number in chances],
    }
    rows = chance_rows(title, {"": chances})
    return chart(figure, title, highest_bar(chances), rows, key="count", height=210, is_calm=True)


def move_name(option: Keep, words: bool = True) -> Markup:
    """A move of the Seer, with its dice."""
    if option.turn_to:
        return join(_("Turn"), " ", small_dice(option.picked), " → ", small_dice(option.turn_to))
    if not option.picked:
        return join(_("Score now") if option.points else _("Fool scoring"))
    if not option.keep:
        return join(_("Rethrow all"))
    return join(_("Keep"), " ", small_dice(option.keep), " ", words and h("span.wp-small", str(option.keep)))


def verdict(odds: SeerOdds, selected: Keep, by_hit: bool) -> str:
    """How the selected move compares with the best. All equally good moves pass."""
    if not selected.cost:
        return _("Your selection is as good as any.")
    if by_hit:
        best, yours = percent(odds.keeps[0].hit), percent(selected.hit)
        return _("That has a chance of {best}; your selection has {yours}.", best=best, yours=yours)
    cost = decimal(selected.cost) if selected.cost >= Fraction(1, 100) else f"< {decimal(Fraction(1, 100))}"
    return _("Your selection gives away {cost} points on average.", cost=cost)


def rider_verdict(odds: RiderOdds) -> str:
    """Whether to score or to stay, for this round's points."""
    now, later = decimal(odds.score_now.points, 0, signed=True), decimal(odds.stay.points, signed=True)
    if odds.should_score and not odds.score_now.points:
        return _("Take the fool scoring now: 0 for certain, against {later} on average.", later=later)
    if odds.should_score:
        return _("Score now: {now} for certain, against {later} on average.", now=now, later=later)
    return _("Stay in: {later} on average, against {now} now.", now=now, later=later)
