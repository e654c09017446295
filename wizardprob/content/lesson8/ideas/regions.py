"""The rejection region of a two-sided test, and its two errors."""

from fractions import Fraction

from wizardprob.classroom.hypothesis import HypothesisTest
from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.marking import Exercise, Mistake, RegionExercise, Variant
from wizardprob.content.counts import cumulative, marked_bars
from wizardprob.support.language import _


def two_sided_test() -> Idea:
    """The second period."""
    test = HypothesisTest(100, 0.3, 0.05, "both")
    return Idea(
        title=_("The two-sided test and its errors"),
        aim=_("Pupils find a two-sided rejection region, and tell a false alarm from a missed one."),
        opening=_(
            "A smoke alarm goes off whenever someone makes toast, so it is made less sensitive. Ask what is "
            "gained and what is risked. Sort the answers into a table: fire or none, alarm or none."
        ),
        activity=_(
            "Recall the rejection region at the end of 'The binomial test'. In 'Two ways to be wrong', "
            "guess and simulate how often loaded dice are caught, then test the class's own fools."
        ),
        rule=_(
            "The **rejection region** of a two-sided test has two parts. Each is as large as it can be with "
            "a chance of at most $\\frac{\\alpha}{2}$.\n\nA **type I error** rejects a true null "
            "hypothesis. A **type II error** keeps a false one."
        ),
        can=_("I can find the rejection region of a two-sided test and describe its two errors."),
        example=WorkedExample(
            _(
                "A machine should make 30 % of its sweets red. A sample of 100 is to test that on both "
                "sides, at the 5 % level. Find the rejection region and the chance of a type I error."
            ),
            (
                WorkedLine(
                    _("Each side may have 2.5 %. On the left, P(X ≤ 21) is too large."), "F(100; 0.3; 21)"
                ),
                WorkedLine(_("P(X ≤ 20) is small enough, so the left part ends at 20."), "F(100; 0.3; 20)"),
                WorkedLine(_("On the right, P(X ≥ 39) is too large."), "1 - F(100; 0.3; 38)"),
                WorkedLine(
                    _("P(X ≥ 40) is small enough, so the right part begins at 40."), "1 - F(100; 0.3; 39)"
                ),
                WorkedLine(
                    _("A machine that works well lands in one of the two parts with this chance:"),
                    "F(100; 0.3; 20) + 1 - F(100; 0.3; 39)",
                ),
            ),
            marked_bars(
                100,
                Fraction(3, 10),
                test.rejects,
                _("red sweets"),
                _("The marked bars are the rejection region."),
            ),
        ),
        way_in="needless_alarms",
        practice=("chance_of_alarm", "two_sided_region", "many_tests"),
        homework=("pea_region",),
        review=("unnoticed_wheel",),
    )


def needless_alarms(v: Variant) -> Exercise:
    """What the chance of a type I error means."""
    dice, share = v.combination(range(300, 1800, 100), (2, 3, 4))
    return Exercise(
        _(
            "A test rejects a fair die with a chance of {share} %. It is used on {dice} dice, which are all "
            "fair. How many false alarms do you expect?",
            share=share,
            dice=dice,
        ),
        _("Each of these alarms is a type I error. Even a good test makes some."),
        f"{dice}*{share / 100}",
        (
            Mistake(
                f"{dice}*{100 - share}%", _("That many dice pass the test. A false alarm is a rejection.")
            ),
        ),
        kind="number",
        hints=(_("How many of 100 fair dice are rejected?"), _("How many hundreds are tested?")),
    )


def chance_of_alarm(v: Variant) -> Exercise:
    """The type I error of a given region."""
    mean, reach = v.combination(range(12, 28, 2), (6, 7, 8))
    n, low, high = 5 * mean, mean - reach, mean + reach
    left = f"F({n}; 0.2; {low})"
    return Exercise(
        _(
            "A wheel should win with a chance of 20 %. It is sent for repair if {n} spins bring at most "
            "{low} or at least {high} wins. Work out the chance that this happens to a sound wheel.",
            n=n,
            low=low,
            high=high,
        ),
        _(
            "This is a type I error. Add the chances of both parts of the region, with the p of the null "
            "hypothesis."
        ),
        f"{left} + 1 - F({n}; 0.2; {high - 1})",
        (
            Mistake(left, _("The region has an upper part too.")),
            Mistake(
                f"{left} + 1 - F({n}; 0.2; {high})",
                _("You have left out the limit itself. The opposite of 'at least k' is 'at most k − 1'."),
            ),
        ),
        hints=(
            _("The wheel is sound. What are n and p?"),
            _("For the upper side, use P(X ≥ k) = 1 − P(X ≤ k − 1)."),
        ),
    )


def pea_region(v: Variant) -> RegionExercise:
    """A region whose parts are not mirror images."""
    (n,) = v.combination(range(80, 320, 8))
    test, wide = (HypothesisTest(n, 1 / 4, level, "both") for level in (0.05, 0.1))
    return RegionExercise(
        _(
            "By a law of heredity, a crossing should give 25 % white flowers. This is tested on both sides "
            "with {n} plants, at the 5 % level. Find the rejection region.",
            n=n,
        ),
        _(
            "Each side may have 2.5 %. The cumulative chances are {left}; {right}.",
            left=cumulative(range(test.low, test.low + 2), n, 1 / 4),
            right=cumulative(range(test.high - 2, test.high), n, 1 / 4),
        ),
        f"X <= {test.low}; X >= {test.high}",
        (
            Mistake(
                f"X <= {wide.low}; X >= {wide.high}",
                _("That region is too large. The two sides share the 5 %, so each gets at most half."),
            ),
            Mistake(
                f"X <= {test.low}; X >= {test.high - 1}",
                _("That is one count too many. The opposite of X ≤ k is X ≥ k + 1."),
            ),
        ),
        highest=n,
        level=2,
        hints=(
            _("The region has two parts. Find the largest k with P(X ≤ k) ≤ 2.5 %."),
            _("Where does the cumulative chance first reach 97.5 %? The upper part begins one further on."),
        ),
    )


def unnoticed_wheel(v: Variant) -> Exercise:
    """The type II error of a two-sided test."""
    n, share = v.combination(range(50, 130, 10), (58, 60, 62))
    test, p = HypothesisTest(n, 1 / 2, 0.05, "both"), share / 100
    low, high = test.low, test.high
    kept = f"F({n}; {p}; {high - 1}) - F({n}; {p}; {low})"
    return Exercise(
        _(
            "A wheel is said to stop on gold half the time. A test with {n} spins rejects that if gold "
            "comes at most {low} or at least {high} times. In truth gold has a chance of {share} %. Work "
            "out the chance of a type II error.",
            n=n,
            low=low,
            high=high,
            share=share,
        ),
        _(
            "The test errs if the count falls between the two parts of the region. Work that out with the "
            "true p."
        ),
        kept,
        (
            Mistake(
                f"1 - ({kept})", _("That is the chance that the test notices. It errs when it does not.")
            ),
            Mistake(
                f"F({n}; {p}; {high}) - F({n}; {p}; {low})",
                _("At the limit itself the test rejects, so that count is no error."),
            ),
        ),
        level=2,
        hints=(
            _("For which counts does the test keep the claim?"),
            _("Add up the chances of those counts, with the true p."),
        ),
    )
