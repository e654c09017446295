"""A deciding player's exact odds in full: the figures, the chart, and what they assume."""

from markupsafe import Markup

from wizardprob.exact.odds import Odds, RiderOdds
from wizardprob.exact.options import Keep
from wizardprob.support.language import _, ngettext
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.figures import chance, figures, points
from wizardprob.views.kit.markup import join
from wizardprob.views.odds import outlook
from wizardprob.views.odds.choices import what_it_does
from wizardprob.views.round.viewer import Viewer


def assumed(viewer: Viewer) -> str:
    """What the odds assume of the Seer, in plain words."""
    return _("The odds assume that the Seer {does}.", does=what_it_does(viewer.table.help.policy))


def if_staying(viewer: Viewer, seat: int) -> str:
    """What a rider's chance is the chance of."""
    return _("Chance of exactly {number} if you stay in", number=viewer.round.predictions[seat].number)


def if_moving(viewer: Viewer) -> str:
    """What the Seer's chance is the chance of."""
    number = viewer.round.predictions[viewer.round.seer].number
    if viewer.moment.selection.turning is not None:
        return _("Chance of exactly {number} if you turn these dice", number=number)
    return ngettext(
        "Chance of exactly {number} if you rethrow {n} die",
        "Chance of exactly {number} if you rethrow {n} dice",
        len(viewer.moment.picked),
        number=number,
    )


def of_prediction(viewer: Viewer, odds: Odds) -> Markup:
    """The odds of a cell before anything is decided about the dice."""
    chart = outlook.count_chart(odds.prediction, odds.count, viewer.round.rules, isinstance(odds, RiderOdds))
    return join(outlook.overall(odds), chart)


def of_seer(viewer: Viewer, option: Keep) -> Markup:
    """The odds of the move that the Seer has selected."""
    now = viewer.round
    both = figures(
        chance(option.hit, if_moving(viewer), key="hit"),
        points(option.points, _("Expected points after that move"), key="points"),
    )
    chart = outlook.count_chart(now.predictions[now.seer], option.count, now.rules, rider=False)
    return join(both, chart, c.fine_print(assumed(viewer)))


def of_rider(viewer: Viewer, seat: int) -> Markup | None:
    """The odds of a rider who lets these dice pass. If they are a hit, the chart is left out."""
    if not viewer.sees(seat):
        return None
    now, odds = viewer.round, viewer.odds(seat)
    assert isinstance(odds, RiderOdds)
    passes_a_hit = now.bet(seat).hits(now.dice)
    chart = not passes_a_hit and outlook.count_chart(odds.prediction, odds.count, now.rules, rider=True)
    return join(outlook.staying(odds), chart, c.fine_print(assumed(viewer)))
