"""How surprising a result is: the p-value."""

from fractions import Fraction

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.marking import Exercise, Mistake, RegionExercise, Variant
from wizardprob.content.counts import marked_bars
from wizardprob.support.language import _


def how_surprising() -> Idea:
    """The first period."""
    return Idea(
        title=_("Judging by the p-value"),
        aim=_(
            "Pupils state a null hypothesis, work out a two-sided p-value, and word their verdict without "
            "claiming a proof."
        ),
        opening=_(
            "Each pair throws 60 dice in all, and counts the fools. Collect the counts as dots above a "
            "number line. From which count on would the class doubt the dice?"
        ),
        activity=_(
            "Guess and simulate Mia's experiment at the start of the lesson. Then derive its p-value in "
            "'The binomial test'."
        ),
        rule=_(
            "A test assumes the **null hypothesis**. The **p-value** is the chance of a result that is then "
            "at least as far from $\\mu = n \\cdot p$ as the observed one, on either side.\n\nReject the "
            "null hypothesis if the p-value is at most the **significance level**. Otherwise keep it; that "
            "does not prove it."
        ),
        can=_("I can work out a p-value and say what it does and does not show."),
        example=WorkedExample(
            _(
                "A coin is tossed 50 times, and shows heads 31 times. Test at the 5 % level whether it is "
                "fair."
            ),
            (
                WorkedLine(
                    _("The null hypothesis is p = 1/2. Then this many heads are expected:"),
                    "50*1/2",
                    "number",
                ),
                WorkedLine(
                    _(
                        "31 is 6 above that, and 19 is just as far below. A calculator gives P(X ≤ 19), "
                        "written F(n; p; k)."
                    ),
                    "F(50; 0.5; 19)",
                ),
                WorkedLine(
                    _("Add P(X ≥ 31) = 1 − P(X ≤ 30). That gives the p-value."),
                    "F(50; 0.5; 19) + 1 - F(50; 0.5; 30)",
                ),
                WorkedLine(_("It is above 5 %. The data are not enough to call the coin unfair.")),
            ),
            marked_bars(
                50,
                Fraction(1, 2),
                lambda k: abs(k - 25) >= 6,
                _("number of heads"),
                _("The marked bars add up to the p-value."),
            ),
        ),
        way_in="above_expectation",
        practice=("usual_spread", "as_far_off", "p_value"),
        homework=("tasting_p_value",),
        review=("not_significant",),
    )


def above_expectation(v: Variant) -> Exercise:
    """The distance from the expected count."""
    mean, excess = v.combination((40, 50, 60), range(3, 23))
    n, fools = 6 * mean, mean + excess
    return Exercise(
        _(
            "Of {n} dice, {fools} show a fool. How many fools is that more than you expect of fair dice?",
            n=n,
            fools=fools,
        ),
        _("Fair dice show a fool a sixth of the time. A test asks how often chance alone is so far off."),
        f"{fools} - {n}*1/6",
        (Mistake(str(mean), _("That is the expected count. How far is the observed one above it?")),),
        kind="number",
        hints=(_("How many fools do you expect of fair dice?"), _("Take that away from the observed count.")),
    )


def as_far_off(v: Variant) -> RegionExercise:
    """The bars of a p-value."""
    mean, excess = v.combination(range(20, 55, 5), (6, 7, 9, 11))
    n, low, high = 4 * mean, mean - excess, mean + excess
    return RegionExercise(
        _(
            "A wheel is said to win on a quarter of all spins. In {n} spins it wins only {low} times. Give "
            "all numbers of wins that are at least as far from the expected value.",
            n=n,
            low=low,
        ),
        _(
            "The expected value is {mean}, and the distance {excess}. The chance of all these counts is the "
            "p-value.",
            mean=mean,
            excess=excess,
        ),
        f"X <= {low}; X >= {high}",
        (
            Mistake(f"X <= {low}", _("Counts above the expected value can be just as far off.")),
            Mistake(f"X <= {low - 1}; X >= {high + 1}", _("The observed count belongs to the p-value too.")),
        ),
        highest=n,
        hints=(
            _("How far is the count from the expected value? Which count is just as far on the other side?"),
            _("Write both parts, as in 'X ≤ 3 or X ≥ 17'."),
        ),
    )


def tasting_p_value(v: Variant) -> Exercise:
    """A p-value with a calculator."""
    half, excess = v.combination(range(20, 55, 5), (4, 5, 6, 7))
    n, low, high = 2 * half, half - excess, half + excess
    return Exercise(
        _(
            "In a blind tasting of two lemonades, {high} of {n} people prefer the first. Work out the "
            "two-sided p-value for the null hypothesis that both are equally popular.",
            high=high,
            n=n,
        ),
        _(
            "With p = 1/2, the two sides P(X ≤ {low}) and P(X ≥ {high}) are equally likely.",
            low=low,
            high=high,
        ),
        f"2*F({n}; 0.5; {low})",
        (
            Mistake(
                f"F({n}; 0.5; {low})",
                _("That is one side only. So clear a win for the second would be just as odd."),
            ),
            Mistake(f"2*F({n}; 0.5; {low - 1})", _("The observed count belongs to the p-value too.")),
        ),
        level=2,
        hints=(
            _("How far is the count from the expected value? Which count is just as far on the other side?"),
            _("For the upper side, use P(X ≥ k) = 1 − P(X ≤ k − 1)."),
        ),
    )
