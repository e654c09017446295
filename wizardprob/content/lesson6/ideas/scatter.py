"""The standard deviation as a measure of risk."""

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.parts import root_forgotten
from wizardprob.classroom.lessons.pictures import Bars
from wizardprob.classroom.marking import Exercise, Mistake, TextExercise, Variant
from wizardprob.support.figures import decimal
from wizardprob.support.language import _


def standard_deviation() -> Idea:
    """The second period."""
    variance = "(0 - 2)^2*0.5 + (2 - 2)^2*0.3 + (7 - 2)^2*0.2"
    return Idea(
        title=_("The standard deviation"),
        aim=_(
            "Pupils work out variance and standard deviation, and use them to tell apart games with the "
            "same expected value."
        ),
        opening=_(
            "Let the class vote: 5 euros for sure, or 30 euros if a die shows a wizard? Have both expected "
            "values worked out, and vote again with 5,000 and 30,000 euros. What does the expected value "
            "leave out?"
        ),
        activity=_(
            "In pairs, guess whose total varies more, then throw ten times: one always scores 1 point, the "
            "other 5 for red or a wizard and otherwise −1. Compare the totals in the class. Then work "
            "through 'The same average, another risk'."
        ),
        rule=_(
            "The **variance** weights each squared distance from $\\mu = E(X)$ by its chance:\n\n$$V(X) = "
            "(x_1 - \\mu)^2 \\cdot P(X = x_1) + \\ldots + (x_n - \\mu)^2 \\cdot P(X = x_n)$$\n\nIts root is "
            "the **standard deviation** $\\sigma$. The greater $\\sigma$ is, the more the results scatter."
        ),
        can=_("I can work out a standard deviation and compare risks with it."),
        example=WorkedExample(
            _(
                "A game brings 0 points with a chance of 50 %, 2 points with 30 % and 7 points with 20 %. "
                "Work out the standard deviation."
            ),
            (
                WorkedLine(_("Begin with the expected value."), "0*0.5 + 2*0.3 + 7*0.2", "number"),
                WorkedLine(
                    _("Square each distance from it, and weight it by its chance. The sum is the variance."),
                    variance,
                    "number",
                ),
                WorkedLine(_("Its root is the standard deviation."), "sqrt(7)", "number", _("points")),
            ),
            Bars(
                {0: 0.5, 2: 0.3, 7: 0.2}, _("points"), _("The marked bar stands at the expected value."), (2,)
            ),
        ),
        way_in="coin_prizes",
        practice=("variance_of_three", "risk", "spread_of_prizes"),
        homework=("goals_spread",),
        review=("two_routes",),
    )


def coin_prizes(v: Variant) -> Exercise:
    """A distance from the expected value, without squares."""
    low, distance = v.combination((2, 3, 5), range(6, 26))
    high = low + 2 * distance
    return Exercise(
        _(
            "A fair coin decides whether you get {low} or {high} points. How far is each of the two results "
            "from the expected value?",
            low=low,
            high=high,
        ),
        _(
            "The expected value lies in the middle. Both results are equally far from it, so this distance "
            "is the standard deviation."
        ),
        f"{high} - ({low} + {high})/2",
        (
            Mistake(
                f"({low} + {high})/2", _("That is the expected value. How far do the results lie from it?")
            ),
            Mistake(
                f"{high} - {low}", _("That is the distance between the two results. Measure from the middle.")
            ),
        ),
        kind="number",
        unit=_("points"),
        hints=(_("Mark both results on a number line."), _("Which number lies halfway between them?")),
    )


def variance_of_three(v: Variant) -> Exercise:
    """The variance, with the expected value given."""
    mean, distance, share = v.combination((10, 12), range(3, 9), (10, 15, 20, 35))
    low, high, p = mean - distance, mean + distance, share / 100
    return Exercise(
        _(
            "X has the values {low} and {high} with a chance of {share} % each. Otherwise it has the value "
            "{mean}, which is also its expected value. Work out the variance.",
            low=low,
            high=high,
            share=share,
            mean=mean,
        ),
        _("The middle value has the distance 0, and adds nothing to the variance."),
        f"({low} - {mean})^2*{p} + ({high} - {mean})^2*{p}",
        (
            Mistake(f"2*{distance}*{p}", _("Square each distance before you weight it.")),
            Mistake(f"2*{distance}^2", _("Weight each square by its chance.")),
        ),
        kind="number",
        hints=(
            _("How far is each value from the expected value?"),
            _("Multiply each squared distance by its chance, and add."),
        ),
    )


def goals_spread(v: Variant) -> Exercise:
    """All three steps, with a chance to complete."""
    none, one = v.combination((10, 15, 20, 25, 30, 35), (20, 30, 40, 45, 50))
    chances = (none, one, 100 - none - one)
    mean = (one + 2 * chances[2]) / 100
    variance = " + ".join(f"({goals} - {mean:g})^2*{share / 100}" for goals, share in enumerate(chances))
    return Exercise(
        _(
            "In a model, a team scores no goal in {none} % of its matches and one goal in {one} %. In all "
            "the others it scores two. Work out the standard deviation of the number of goals.",
            none=none,
            one=one,
        ),
        _(
            "The expected value is {mean}. Weight the squared distances from it, add up, and take the root.",
            mean=decimal(mean),
        ),
        f"sqrt({variance})",
        (
            root_forgotten(variance),
            Mistake("sqrt(2/3)", _("The three numbers of goals are not equally likely.")),
        ),
        kind="number",
        level=2,
        hints=(_("How likely are two goals?"), _("Work out the expected value first.")),
    )


def two_routes(v: Variant) -> TextExercise:
    """Equal means, and a choice by the spread."""
    mean, step = v.combination(range(20, 40, 2), (2, 3, 4))
    return TextExercise(
        _(
            "By bike, Ben's way to school takes {short} or {long} minutes, each equally often. By bus it "
            "takes {usual} minutes on 80 % of the days, and otherwise {jam}. On the day of an exam he must "
            "not be late. Advise him, using expected values and standard deviations.",
            short=mean - 1,
            long=mean + 1,
            usual=mean - step,
            jam=mean + 4 * step,
        ),
        "",
        _(
            "Both ways take {mean} minutes on average. The standard deviation is 1 minute by bike and "
            "{spread} minutes by bus. He should cycle, since he can plan that time more reliably.",
            mean=mean,
            spread=2 * step,
        ),
        (
            _("Both expected values and both standard deviations are worked out."),
            _("The advice rests on the smaller spread."),
        ),
        level=3,
        hints=(_("Work out both expected values."), _("Which way can take much longer than its average?")),
    )
