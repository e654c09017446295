"""The test on the left, and the choice of a side."""

from fractions import Fraction

from wizardprob.classroom.hypothesis import HypothesisTest
from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.marking import Exercise, Mistake, RegionExercise, TextExercise, Variant
from wizardprob.content.counts import cumulative, marked_bars
from wizardprob.support.language import _


def left_sided_test() -> Idea:
    """The third period."""
    test = HypothesisTest(60, 0.9, 0.05, "left")
    return Idea(
        title=_("The test on the left, and which side to choose"),
        aim=_(
            "Pupils choose null hypothesis and side from what is to be shown, and carry out a test on the "
            "left."
        ),
        opening=_(
            "A bus company and a passengers' group argue over whether 90 % of the buses are on time. Give "
            "each half of the class one role. What does it want to show, and which counts in a sample would "
            "help it?"
        ),
        activity=_(
            "Guess and derive Mia's limit in 'A test on the left'. Check the region with the explorer in "
            "'Two ways to be wrong'. Then discuss 'Choose the side first'."
        ),
        rule=_(
            "What you want to show is the alternative $H_1$, and the rejection region lies on its side. "
            "Choose the side before you see the data.\n\nA **test on the left** has $H_0$: $p \\ge "
            "p_0$. Its region ends at the largest $k$ with $P(X \\le k) \\le \\alpha$."
        ),
        can=_("I can choose the null hypothesis for a question, and carry out a test on the left."),
        example=WorkedExample(
            _(
                "A company claims that at least 90 % of its buses are on time. A passengers' group doubts "
                "that. Of 60 buses chosen at random, 50 are on time. Test the claim at the 5 % level."
            ),
            (
                WorkedLine(
                    _("The group wants to show p < 0.9. So H₀ is p ≥ 0.9, and small counts speak against it.")
                ),
                WorkedLine(_("P(X ≤ 49) is within the level."), "F(60; 0.9; 49)"),
                WorkedLine(_("P(X ≤ 50) is not. So the region ends at 49."), "F(60; 0.9; 50)"),
                WorkedLine(
                    _("50 is not in the region. The claim is not rejected, but it is not proved either.")
                ),
            ),
            marked_bars(
                60,
                Fraction(9, 10),
                test.rejects,
                _("buses on time"),
                _("The marked bars are the rejection region."),
            ),
        ),
        way_in="left_from_table",
        practice=("hypotheses", "left_region", "fewer_complaints"),
        homework=("which_null",),
        review=("delivery_promise",),
    )


def left_from_table(v: Variant) -> RegionExercise:
    """The region on the left, read from a table."""
    (n,) = v.combination(range(30, 150, 4))
    limit = HypothesisTest(n, 0.6, 0.05, "left").low
    first = limit - v.of(1, 0, 2)
    return RegionExercise(
        _(
            "H₀: p ≥ 0.6 is tested with {n} trials, at the 5 % level. With p = 0.6: {table}. Give the "
            "rejection region.",
            n=n,
            table=cumulative(range(first, first + 4), n, 0.6),
        ),
        _("The region reaches from 0 to the last count whose cumulative chance is within the level."),
        f"X <= {limit}",
        (
            Mistake(
                f"X <= {limit + 1}",
                _(
                    "That region has a chance of more than 5 %. The level must not be passed, however "
                    "narrowly."
                ),
            ),
            Mistake(f"X >= {limit + 1}", _("For those counts the null hypothesis is kept.")),
        ),
        highest=n,
        hints=(
            _("Which of the given chances are at most 0.05?"),
            _("All smaller counts belong to the region too."),
        ),
    )


def fewer_complaints(v: Variant) -> Exercise:
    """A region on the left, and then its type II error."""
    n, share = v.combination(range(100, 200, 10), (12, 15))
    limit, p = HypothesisTest(n, 0.2, 0.05, "left").low, share / 100
    return Exercise(
        _(
            "A shop used to get complaints about 20 % of its parcels. It checks {n} parcels, to show at the "
            "5 % level that new packaging has lowered this share. In truth the share is now {share} %. Work "
            "out the chance that the test fails to show the improvement.",
            n=n,
            share=share,
        ),
        _(
            "H₀: p ≥ 20 % is rejected for X ≤ {limit}. The type II error is X > {limit}, with the true p.",
            limit=limit,
        ),
        f"1 - F({n}; {p}; {limit})",
        (
            Mistake(
                f"F({n}; {p}; {limit})",
                _("That is the chance that the test notices. It errs when it does not."),
            ),
            Mistake(f"1 - F({n}; 0.2; {limit})", _("For a type II error, calculate with the true share.")),
        ),
        level=3,
        hints=(
            _("First find the rejection region, with the old share."),
            _("How likely is a count outside it, with the true share?"),
        ),
    )


def delivery_promise(v: Variant) -> TextExercise:
    """A whole test, from the hypotheses to the verdict."""
    (n,) = v.combination(range(50, 200, 5))
    limit = HypothesisTest(n, 0.8, 0.05, "left").low
    seen = limit + v.of(2, -1)
    rejected = _("The result lies in it, so the promise is rejected. That may be a type I error.")
    kept = _("The result lies outside it, so the promise is not rejected. That may be a type II error.")
    return TextExercise(
        _(
            "A carrier promises that at least 80 % of its letters arrive the next day. A magazine doubts "
            "that. Of its {n} test letters, {seen} arrive the next day. Carry out a test at the 5 % level. "
            "Name the error that your verdict may be.",
            n=n,
            seen=seen,
        ),
        "",
        _("H₀ is p ≥ 80 %, and the rejection region ends at {limit}.", limit=limit)
        + " "
        + (rejected if seen <= limit else kept),
        (
            _("The null hypothesis and the rejection region are right."),
            _("The verdict claims no proof, and names the error that is possible."),
        ),
        level=2,
        hints=(
            _("What is to be shown? Write it as p < … or p > …"),
            _("Look for the largest k with P(X ≤ k) ≤ 5 %. Start a little below the expected value."),
        ),
    )
