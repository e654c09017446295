"""Chances as areas under the bell."""

from fractions import Fraction
from statistics import NormalDist

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.parts import opposite
from wizardprob.classroom.marking import Exercise, Mistake, Variant
from wizardprob.content.counts import marked_bars
from wizardprob.support.figures import decimal
from wizardprob.support.language import _


def areas_under_the_bell() -> Idea:
    """The second period."""
    return Idea(
        title=_("The normal distribution"),
        aim=_(
            "Pupils work out chances as areas under the bell, and know when a count needs the continuity "
            "correction."
        ),
        opening=_(
            "With closed eyes, everyone tries to stop a stopwatch at ten seconds, three times. Collect the "
            "times in a histogram. What shape appears? How likely is a time of exactly ten seconds?"
        ),
        activity=_(
            "In 'From bars to an area', guess with the sigma rules, simulate, and derive the approximation. "
            "Everyone finds Φ on their own calculator."
        ),
        rule=_(
            "If $X$ has a **normal distribution**, then\n\n$$P(X \\le x) = \\Phi\\left(\\frac{x - "
            "\\mu}{\\sigma}\\right)$$\n\nFor a binomial count with $\\sigma > 3$ this holds approximately. "
            "Its bar for $k$ ends at $k + 0.5$, so put that in for $x$: the **continuity correction**."
        ),
        can=_("I can work out chances with Φ, and approximate a binomial distribution with it."),
        example=WorkedExample(
            _("A fair coin is tossed 100 times. Use Φ to estimate the chance of 45 to 57 heads."),
            (
                WorkedLine(_("μ is 50. σ is above 3, so the bell fits."), "sqrt(100*0.5*0.5)", "number"),
                WorkedLine(
                    _("The last bar ends at 57.5. Measure that from μ in standard deviations."),
                    "(57.5 - 50)/5",
                    "number",
                ),
                WorkedLine(_("The first bar begins at 44.5."), "(44.5 - 50)/5", "number"),
                WorkedLine(_("The area between them is a difference."), "Φ(1.5) - Φ(-1.1)"),
            ),
            marked_bars(
                100,
                Fraction(1, 2),
                lambda k: 45 <= k <= 57,
                _("number of heads"),
                _("The area under the bell stands in for the marked bars."),
            ),
        ),
        way_in="rest_of_the_bell",
        practice=("body_height", "filling_machine", "normal_at_most"),
        homework=("usable_boards",),
        review=("enough_guests",),
    )


def rest_of_the_bell(v: Variant) -> Exercise:
    """The whole area is 1."""
    (tenths,) = v.combination(range(2, 22))
    left = NormalDist().cdf(tenths / 10)
    return Exercise(
        _(
            "The area under the bell to the left of z = {z} is Φ(z) ≈ {area}. How large is the area to the "
            "right of z?",
            z=decimal(tenths / 10, 1),
            area=decimal(left, 4),
        ),
        _("The whole area under the bell is 1, like all the bars of a distribution together."),
        f"1 - {left:.4f}",
        (Mistake(f"{left:.4f}", _("That is the area to the left.")),),
        hints=(_("Sketch the bell, and mark z."), _("How large are both areas together?")),
    )


def body_height(v: Variant) -> Exercise:
    """From a value to z, and on to Φ."""
    spread, above = v.combination((6, 7, 8), (2, 3, 5, 9, 10, 11, 13))
    mean = v.of(166, 179)
    limit = mean + above
    return Exercise(
        _(
            "In a model, the heights in a group are normally distributed with μ = {mean} cm and σ = "
            "{spread} cm. Work out the chance that a person is at most {limit} cm tall.",
            mean=mean,
            spread=spread,
            limit=limit,
        ),
        _("Measure the distance from μ in standard deviations. Φ of that is the area to its left."),
        f"Φ(({limit} - {mean})/{spread})",
        (
            opposite(f"1 - Φ({above}/{spread})"),
            Mistake(f"Φ({above}/{spread}^2)", _("You have used the variance. σ is its square root.")),
        ),
        hints=(_("Work out z = (x − μ) / σ."), _("Your calculator gives Φ(z).")),
    )


def usable_boards(v: Variant) -> Exercise:
    """An area between two limits."""
    spread, below, above = v.combination((4, 5), (2, 3, 6), (4, 5, 7, 8))
    low, high = 400 - below, 400 + above
    upper, lower = f"Φ(({high} - 400)/{spread})", f"Φ(({low} - 400)/{spread})"
    return Exercise(
        _(
            "A saw cuts boards whose length is normally distributed with μ = 400 mm and σ = {spread} mm. A "
            "board can be used if it is {low} mm to {high} mm long. Work out the share of such boards.",
            spread=spread,
            low=low,
            high=high,
        ),
        _("Take the area to the left of the lower limit away from the area to the left of the upper one."),
        f"{upper} - {lower}",
        (
            Mistake(upper, _("That includes the boards that are too short.")),
            opposite(f"1 - {upper} + {lower}"),
        ),
        level=2,
        hints=(
            _("Sketch the bell, and shade the area between the limits."),
            _("Work out z for each limit. One of them is negative."),
        ),
    )


def enough_guests(v: Variant) -> Exercise:
    """The continuity correction for 'at least'."""
    spread, excess = v.combination((4, 6, 8), range(2, 9))
    mean = 5 * spread**2 // 4
    n, k = 5 * mean, mean + excess
    return Exercise(
        _(
            "A club invites {n} people. Each comes with a chance of 20 %, independently. Use Φ, with the "
            "continuity correction, to estimate the chance that at least {k} come.",
            n=n,
            k=k,
        ),
        _(
            "μ = {mean} and σ = {spread}. The first bar begins half a unit before {k}. Take the area to the "
            "right of there.",
            mean=mean,
            spread=spread,
            k=k,
        ),
        f"1 - Φ(({k - 0.5} - {mean})/{spread})",
        (
            Mistake(
                f"1 - Φ({excess + 0.5}/{spread})",
                _("'At least' includes the first bar, so take the half away."),
            ),
            Mistake(
                f"1 - Φ({excess}/{spread})", _("Half of the first bar is missing. It begins at k − 0.5.")
            ),
            opposite(f"Φ({excess - 0.5}/{spread})"),
        ),
        level=2,
        hints=(
            _("First work out μ = n · p and σ = √(n · p · (1 − p))."),
            _("Sketch the bars. Where does the first one that counts begin?"),
        ),
    )
