"""The test on the right."""

from fractions import Fraction

from wizardprob.classroom.data.significance import at_most
from wizardprob.classroom.hypothesis import HypothesisTest
from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.parts import opposite
from wizardprob.classroom.marking import Exercise, Mistake, RegionExercise, Variant
from wizardprob.content.counts import cumulative, marked_bars
from wizardprob.support.language import _


def right_sided_test() -> Idea:
    """The first period."""
    test = HypothesisTest(40, 1 / 4, 0.05, "right")
    return Idea(
        title=_("The test on the right"),
        aim=_(
            "Pupils state the hypotheses for a suspected increase, and find the rejection region from "
            "cumulative chances."
        ),
        opening=_(
            "Claim that you can foresee how a coin falls. How many of ten calls must be right before the "
            "class believes you? Agree on a limit. Then everyone calls ten tosses: who passes by luck?"
        ),
        activity=_(
            "Guess Ben's limit and simulate his throws at the start of the lesson. Then derive the "
            "rejection region in 'Where is the limit?'."
        ),
        rule=_(
            "A **test on the right** has $H_0$: $p \\le p_0$ and $H_1$: $p > p_0$. Its rejection region "
            "begins at the smallest $k$ for which, with $p_0$,\n\n$$P(X \\ge k) = 1 - P(X \\le k - 1) \\le "
            "\\alpha$$"
        ),
        can=_("I can set up a test on the right and find its rejection region."),
        example=WorkedExample(
            _(
                "So far 25 % of a café's guests have ordered cake. The owner wants to show that a new "
                "display has raised this share. She watches 40 guests. Find the rejection region at the 5 % "
                "level."
            ),
            (
                WorkedLine(
                    _("H₀ is p ≤ 0.25. Only counts well above the expected value speak against it."),
                    "40*0.25",
                    "number",
                ),
                WorkedLine(
                    _(
                        "A calculator gives P(X ≤ k), written F(n; p; k). Try 15: P(X ≥ 15) = 1 − P(X ≤ 14) "
                        "is still above 5 %."
                    ),
                    "1 - F(40; 0.25; 14)",
                ),
                WorkedLine(_("Try 16: P(X ≥ 16) is within the level."), "1 - F(40; 0.25; 15)"),
                WorkedLine(_("She rejects H₀ if at least 16 guests order cake.")),
            ),
            marked_bars(
                40,
                Fraction(1, 4),
                test.rejects,
                _("guests who order cake"),
                _("The marked bars are the rejection region."),
            ),
        ),
        way_in="upper_tail",
        practice=("region_from_table", "quiz_region", "limit_error"),
        homework=("new_advert",),
        review=("all_in_a_row",),
    )


def upper_tail(v: Variant) -> Exercise:
    """From 'at most' to 'at least'."""
    n, excess = v.combination(range(20, 65, 5), (2, 3, 4))
    k = n // 5 + excess
    before, up_to = (f"{at_most(count, n, 0.2):.4f}" for count in (k - 1, k))
    return Exercise(
        _(
            "X is binomial with n = {n} and p = 0.2. A table gives {table}. Work out P(X ≥ {k}).",
            n=n,
            k=k,
            table=cumulative(range(k - 1, k + 1), n, 0.2),
        ),
        _("The opposite of 'at least {k}' is 'at most {before}'.", k=k, before=k - 1),
        f"1 - {before}",
        (
            Mistake(
                f"1 - {up_to}",
                _("You have left out the limit itself. The opposite of 'at least k' is 'at most k − 1'."),
            ),
            opposite(before),
        ),
        hints=(_("Which counts do not belong to the event?"), _("Take their chance away from 1.")),
    )


def new_advert(v: Variant) -> RegionExercise:
    """A whole test on the right, with a calculator."""
    (n,) = v.combination(range(80, 380, 10))
    share = v.of(30, 40, 35)
    p = share / 100
    limit = HypothesisTest(n, p, 0.05, "right").high
    return RegionExercise(
        _(
            "Before an advertising campaign, {share} % of a town knew a certain sports club. The club "
            "wants to show that the share has risen, and asks {n} people at random. Find the rejection "
            "region at the 5 % level.",
            share=share,
            n=n,
        ),
        _(
            "H₀ is p ≤ {share} %. The region begins one after the count at which the cumulative chance "
            "reaches 95 %: {table}.",
            share=share,
            table=cumulative(range(limit - 2, limit), n, p),
        ),
        f"X >= {limit}",
        (
            Mistake(
                f"X >= {limit - 1}", _("That is one count too many. The opposite of X ≤ k is X ≥ k + 1.")
            ),
            Mistake(
                f"X <= {HypothesisTest(n, p, 0.05, 'left').low}",
                _("Small counts do not show a rise. Test on the other side."),
            ),
        ),
        highest=n,
        level=2,
        hints=(
            _("What is to be shown? Write it as p < … or p > …"),
            _("Large counts speak against the null hypothesis. Look for the smallest k with P(X ≥ k) ≤ α."),
        ),
    )
