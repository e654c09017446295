"""Longer tasks on two-way tables, trees and conditional probability."""

from fractions import Fraction

from wizardprob.classroom.lessons.long_tasks import TaskVariant
from wizardprob.classroom.marking import (
    Branch,
    Exercise,
    Mistake,
    TableExercise,
    TextExercise,
    TreeExercise,
    Variant,
)
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _


def festival(v: Variant) -> TaskVariant:
    """Without aids: a two-way table, independence, and a share from a total probability."""
    young, rate, camping = v.combination(
        (20, 40, 50, 60, 80),
        (25, 50, 60, 70, 75, 80, 90),
        range(20, 80, 10),
        where=lambda young, rate, camping: (
            young * rate % 100 == 0
            and camping not in (young, rate)
            and 0 < camping - young * rate // 100 < 100 - young
        ),
    )
    both = young * rate // 100
    context = _(
        "Of the guests at a festival, {young} % are under 25 years old, and {camping} % camp on the site. "
        "{both} % of all guests are under 25 and camp.",
        young=young,
        camping=camping,
        both=both,
    )
    cells = ((both, young - both), (camping - both, 100 - young - camping + both))
    table = TableExercise(
        _("Determine all the shares in the two-way table."),
        _("The three given shares fix the others, since each row and column adds up to its total."),
        (_("under 25"), _("25 or older")),
        (_("camps"), _("does not camp")),
        [[f"{share} %" for share in row] for row in cells],
        given=[(2, 2)],
        kind="chance",
        points=3,
    )
    given_young = Exercise(
        _("A guest under 25 is chosen at random. State the probability that this guest camps."),
        _("Only the guests under 25 count, so their share is the denominator."),
        f"{both / 100}/{young / 100}",
        (
            Mistake(f"{both}/{camping}", _("That is the share of the young among those who camp.")),
            Mistake(f"{both}%", _("That is the share among all guests.")),
        ),
        level=2,
        points=1,
    )
    independent = TextExercise(
        _(
            "A guest is chosen at random from all. Investigate whether the events 'under 25' and 'camps' "
            "are independent."
        ),
        _("Comparing a conditional probability with the plain one does as well."),
        _(
            "They are not independent, since {first} · {second} = {product} ≠ {both}.",
            first=decimal(young / 100, 1),
            second=decimal(camping / 100, 1),
            product=decimal(young * camping / 10_000),
            both=decimal(both / 100),
        ),
        (_("A condition for independence is tried with the right numbers."), _("The conclusion is drawn.")),
        level=2,
        points=2,
    )
    older, step = v.of(20, 30, 10), v.of(10, 30, 20, 40)
    younger, overall = older + 50, older + step
    mixture = Exercise(
        _(
            "At another festival, {younger} % of the guests under 25 camp, and {older} % of the others. In "
            "all, {overall} % camp. Determine the share of guests there who are under 25.",
            younger=younger,
            older=older,
            overall=overall,
        ),
        _(
            "With the share x, the path rules give {younger} · x + {older} · (1 − x) = {overall}.",
            younger=decimal(younger / 100, 1),
            older=decimal(older / 100, 1),
            overall=decimal(overall / 100, 1),
        ),
        f"({overall / 100}-{older / 100})/({younger / 100}-{older / 100})",
        (Mistake(f"{overall}/{younger}", _("That leaves out the older guests who camp.")),),
        level=3,
        points=2,
    )
    return TaskVariant(context, (table, given_young, independent, mixture))


def solar_cells(v: Variant) -> TaskVariant:
    """With aids: a tree, Bayes's rule once and twice, and a rate of false alarms to aim at."""
    faulty, found, alarm = v.combination((2, 4, 6, 8, 10, 12), (75, 80, 85, 90, 95), (5, 10))
    bad, good = f"{faulty / 100}*{found / 100}", f"{(100 - faulty) / 100}*{alarm / 100}"
    rejected = Fraction(faulty * found + (100 - faulty) * alarm, 10_000)
    context = _(
        "{faulty} % of the solar cells from a factory are faulty. A camera checks every cell. It rejects "
        "{found} % of the faulty cells, but also {alarm} % of the sound ones.",
        faulty=faulty,
        found=found,
        alarm=alarm,
    )

    def verdicts(share: int) -> list[Branch]:
        return [Branch(_("rejected"), str(share / 100)), Branch(_("passed"), str((100 - share) / 100))]

    tree = TreeExercise(
        _(
            "Determine all the probabilities in the tree diagram. (To check: {rejected} of all cells are "
            "rejected.)",
            rejected=percent(rejected),
        ),
        _("The camera's rates are conditional probabilities, so they stand on the second stage."),
        [
            Branch(_("faulty"), str(faulty / 100), verdicts(found)),
            Branch(_("sound"), str((100 - faulty) / 100), verdicts(alarm)),
        ],
        points=4,
    )
    wrongly = Exercise(
        _("A cell has been rejected. Calculate the probability that it is sound."),
        _("The path 'sound and rejected' is divided by the probability of a rejection."),
        f"({good})/{float(rejected)}",
        (
            Mistake(
                f"{alarm}%",
                _(
                    "That is the probability that a sound cell is rejected: the condition is the other way "
                    "round."
                ),
            ),
            Mistake(good, _("That is the share among all cells, not among the rejected ones.")),
        ),
        level=2,
        points=3,
    )
    twice = Exercise(
        _(
            "Each rejected cell is checked again. Assume that the camera's rates stay the same, whatever "
            "the first check gave. Determine the probability that a cell that is rejected twice is faulty."
        ),
        _("The tree gets a third stage. Two of its paths have two rejections."),
        f"({bad}^2)/({bad}^2+{good}^2)",
        (Mistake(f"({bad})/({bad}+{good})", _("That takes only one check into account.")),),
        level=2,
        points=4,
    )
    aim = v.of(80, 90, 75)
    allowed = Exercise(
        _(
            "A new camera is to find faulty cells just as well as the old one. But after a single check, at "
            "least {aim} % of the rejected cells are to be faulty. Determine the largest share of the sound "
            "cells that it may reject.",
            aim=aim,
        ),
        _(
            "With that share x, the condition is {bad} / ({bad} + {sound} · x) ≥ {aim}.",
            bad=decimal(faulty * found / 10_000, 3),
            sound=decimal(1 - faulty / 100),
            aim=decimal(aim / 100),
        ),
        f"({bad}*(1-{aim / 100}))/({aim / 100}*{(100 - faulty) / 100})",
        (Mistake(f"{100 - aim}%", _("That is the share of the sound cells among the rejected ones.")),),
        level=3,
        points=3,
    )
    return TaskVariant(context, (tree, wrongly, twice, allowed))
