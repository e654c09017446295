"""How many trials are needed."""

from fractions import Fraction
from math import ceil

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.marking import Exercise, Mistake, RegionExercise, Variant
from wizardprob.support.figures import decimal
from wizardprob.support.language import _


def how_many_trials() -> Idea:
    """The third period."""
    return Idea(
        title=_("How many trials are needed?"),
        aim=_(
            "Pupils solve for n: the size of a sample for a given precision, and the number of tries for at "
            "least one success."
        ),
        opening=_(
            "An election poll asks about a thousand people, out of many millions. Everyone notes a guess: "
            "how far off may it be? And how many would have to be asked to halve that error?"
        ),
        activity=_(
            "Guess, simulate and derive Ben's number of dice in 'How many throws?'. Read 'At least one' "
            "together: the homework needs it."
        ),
        rule=_(
            "With a chance of 95 %, a relative frequency is off by at most $d$ if\n\n$$n \\ge "
            "\\left(\\frac{1.96}{d}\\right)^2 \\cdot p \\cdot (1 - p)$$\n\nIf $p$ is unknown, use $p = "
            "0.5$. For at least one success with a chance of at least $s$, solve $(1 - p)^n \\le 1 - s$ "
            "with logarithms. Always round $n$ up."
        ),
        can=_("I can work out how large a sample must be."),
        example=WorkedExample(
            _(
                "About 30 % of a city's people use the library. With a chance of 95 %, a survey is to be "
                "off by at most 5 percentage points. How many people must be asked?"
            ),
            (
                WorkedLine(_("The condition is 1.96 · √(0.3 · 0.7 / n) ≤ 0.05.")),
                WorkedLine(
                    _("Square both sides, and solve for n. It must be at least:"),
                    "(1.96/0.05)^2*0.3*0.7",
                    "number",
                ),
                WorkedLine(
                    _("Round up to 323 people. As a check, their error is just within the limit."),
                    "1.96*sqrt(0.3*0.7/323)",
                ),
            ),
        ),
        way_in="margin_of_poll",
        practice=("sample_size", "unknown_share", "size_for_any_p"),
        homework=("at_least_one",),
        review=("logarithm_error",),
    )


def margin_of_poll(v: Variant) -> Exercise:
    """The error for a given n, before n is sought."""
    n, share = v.combination((100, 200, 400, 500, 800, 900), (10, 20, 30, 40))
    variance = f"{share / 100}*{(100 - share) / 100}/{n}"
    return Exercise(
        _(
            "A poll asks {n} people, to estimate a share that is in truth p = {p}. In 95 % of such "
            "polls, the error is at most 1.96 · √(p · (1 − p) / n). Work out this bound.",
            n=n,
            p=decimal(share / 100, 1),
        ),
        _("n stands in the denominator, so a larger poll has a smaller error."),
        f"1.96*sqrt({variance})",
        (
            Mistake(
                f"sqrt({variance})",
                _("That is only one standard deviation. For 95 % you need the factor 1.96."),
            ),
            Mistake(f"1.96*{variance}", _("The root is missing.")),
        ),
        hints=(
            _("Begin with what stands under the root."),
            _("Take the root, and only then multiply by 1.96."),
        ),
    )


def unknown_share(v: Variant) -> RegionExercise:
    """A sample that is large enough for every p."""
    tenths, (sure, factor) = v.combination(
        (12, 15, 18, 22, 24, 25, 30, 32, 45), ((90, "1.64"), (95, "1.96"), (99, "2.58"))
    )
    margin = Fraction(tenths, 1000)
    bound = (Fraction(factor) / margin) ** 2 / 4
    return RegionExercise(
        _(
            "Nothing is known about the share of people who want a new tram line. With a chance of {sure} "
            "%, a poll is to be off by at most {points} percentage points. For which numbers n of people "
            "does that hold, whatever the share? Use the factor {factor}.",
            sure=sure,
            points=decimal(100 * margin, 1),
            factor=decimal(Fraction(factor)),
        ),
        _("p · (1 − p) is greatest for p = 0.5. With that, n ≥ {bound}; round up.", bound=decimal(bound)),
        f"n >= {ceil(bound)}",
        (
            Mistake(f"n >= {ceil(bound) - 1}", _("Your smallest n is just not enough. Round up.")),
            Mistake(f"n >= {ceil(2 * bound)}", _("The factor 1 − p is missing under the root.")),
        ),
        level=2,
        hints=(
            _("For which p is p · (1 − p) greatest?"),
            _("Write the condition with that p, and solve it for n."),
        ),
    )
