"""The usual range of a binomial count."""

from fractions import Fraction

from wizardprob.classroom.hypothesis import within_sigmas
from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.parts import root_forgotten
from wizardprob.classroom.marking import Exercise, Mistake, Variant
from wizardprob.content.counts import marked_bars
from wizardprob.support.figures import decimal
from wizardprob.support.language import _


def usual_range() -> Idea:
    """The first period."""
    usual = within_sigmas(150, 0.4, 2)
    return Idea(
        title=_("Usual or unusual?"),
        aim=_(
            "Pupils work out μ and σ of a binomial count, and judge a result by its distance from μ in "
            "standard deviations."
        ),
        opening=_(
            "Ask which is more surprising: 7 heads in 10 tosses, 60 in 100, or 550 in 1000. Have the three "
            "ranked, and keep the vote. At the end of the period, σ decides."
        ),
        activity=_(
            "Guess and simulate Ben's wizards at the start of the lesson. Work out σ and explore the bell "
            "in 'A yardstick for luck', then compare with 'The sigma rules'."
        ),
        rule=_(
            "A binomial count has\n\n$$\\mu = n \\cdot p \\qquad \\sigma = \\sqrt{n \\cdot p \\cdot (1 - "
            "p)}$$\n\nIf $\\sigma > 3$, the **sigma rules** hold: about 68.3 % of all results lie within "
            "$\\sigma$ of $\\mu$, 95.4 % within $2\\sigma$, and 99.7 % within $3\\sigma$."
        ),
        can=_("I can use μ and σ to say which results are usual."),
        example=WorkedExample(
            _(
                "Each of 150 guests chooses the vegetarian dish with a chance of 40 %, independently. Today "
                "75 choose it. Is that unusual?"
            ),
            (
                WorkedLine(_("Work out μ."), "150*0.4", "number"),
                WorkedLine(
                    _("Work out σ. It is above 3, so the sigma rules hold."), "sqrt(150*0.4*0.6)", "number"
                ),
                WorkedLine(_("Measure the distance from μ in standard deviations."), "(75 - 60)/6", "number"),
                WorkedLine(
                    _("That is more than 2σ, which happens on fewer than 5 % of all days. So it is unusual.")
                ),
            ),
            marked_bars(
                150,
                Fraction(2, 5),
                lambda k: k in usual,
                _("vegetarian dishes"),
                _("The marked bars lie at most 2σ from μ."),
            ),
        ),
        way_in="sigma_of_count",
        practice=("spread_table", "sigmas_away", "sigma_interval"),
        homework=("may_we_approximate", "usual_guests"),
        review=("two_hospitals",),
    )


def sigma_of_count(v: Variant) -> Exercise:
    """The formula, with n and p given."""
    n, share = v.combination(range(50, 550, 50), (10, 20, 30, 40))
    variance = f"{n}*{share / 100}*{(100 - share) / 100}"
    return Exercise(
        _(
            "X is binomial with n = {n} and p = {p}. Work out σ = √(n · p · (1 − p)).",
            n=n,
            p=decimal(share / 100, 1),
        ),
        _("σ tells how far the count typically lies from its expected value."),
        f"sqrt({variance})",
        (
            root_forgotten(variance),
            Mistake(f"sqrt({n}*{share}%)", _("The factor 1 − p is missing under the root.")),
        ),
        kind="number",
        hints=(_("Work out 1 − p first."), _("Multiply the three numbers, and take the root.")),
    )
