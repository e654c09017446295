"""Longer tasks on confidence intervals and a two-sided test."""

from fractions import Fraction
from math import isqrt, sqrt

from wizardprob.classroom.data.significance import at_least, at_most
from wizardprob.classroom.hypothesis import HypothesisTest
from wizardprob.classroom.lessons.long_tasks import TaskVariant
from wizardprob.classroom.marking import (
    Exercise,
    IntervalExercise,
    Mistake,
    RegionExercise,
    TextExercise,
    Variant,
)
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _


def _interval(question: str, share: int, n: int, factor: float, points: int) -> IntervalExercise:
    """The approximate confidence interval around a share in per cent."""
    h, error = share / 100, f"sqrt(({share / 100}*{(100 - share) / 100})/{n})"
    return IntervalExercise(
        question,
        _(
            "The interval reaches {factor} standard deviations of the relative frequency to each side.",
            factor=decimal(factor, 2 if factor % 1 else 0),
        ),
        f"{h}-{factor}*{error}",
        f"{h}+{factor}*{error}",
        (Mistake(f"[{h}-{error}; {h}+{error}]", _("The factor before the root is missing.")),),
        points=points,
    )


def passengers(v: Variant) -> TaskVariant:
    """Without aids: an interval with a plain root, what it means, and how it shrinks."""
    share, n = v.combination(
        (10, 20, 50, 80, 90),
        (100, 400, 900, 1600, 2500),
        where=lambda share, n: (
            n * share * (100 - share) > 90_000 and 20 * isqrt(share * (100 - share)) % isqrt(n) == 0
        ),
    )
    count, parts = n * share // 100, v.of(3, 4, 5)
    context = _(
        "A transport company asks {n} passengers, chosen at random. {count} of them use its app. For a "
        "relative frequency h, take {formula} as the 95 % confidence interval.",
        n=n,
        count=count,
        formula="h ± 2 · √(h · (1 − h) / n)",
    )
    frequency = Exercise(
        _("State the relative frequency of those who use the app."),
        _("Their number is divided by the size of the sample."),
        f"{count}/{n}",
        points=1,
    )
    question = _("Calculate the confidence interval for the share of all passengers who use the app.")
    meaning = TextExercise(
        _("Explain in this context what the confidence level of 95 % means."),
        _("The 95 % belongs to the method, not to one interval."),
        _(
            "The share of all passengers who use the app is fixed, but unknown. The interval depends on the "
            "sample. Of many such surveys, about 95 % give an interval that contains that share."
        ),
        (
            _("What is estimated is the share among all passengers."),
            _("The interval is what changes from sample to sample."),
            _("About 95 % of such intervals contain the share."),
        ),
        level=2,
        points=3,
    )
    larger = Exercise(
        _(
            "In a second survey the relative frequency is the same, but the interval is only 1/{parts} as "
            "long. Determine how many passengers were asked.",
            parts=parts,
        ),
        _("The length is proportional to 1/√n."),
        f"{parts}^2*{n}",
        (Mistake(f"{parts}*{n}", _("n stands under the root, so the factor has to be squared.")),),
        kind="number",
        level=3,
        points=2,
    )
    return TaskVariant(context, (frequency, _interval(question, share, n, 2, points=2), meaning, larger))


def town_vote(v: Variant) -> TaskVariant:
    """With aids: an interval and a headline, a two-sided test, and a sample that would do."""
    share, n, before = v.combination(
        (52, 53, 54),
        range(200, 1000, 50),
        range(40, 48),
        where=lambda share, n, _before: n * share % 100 == 0 and (share - 49.7) * sqrt(n) < 97,
    )
    h = Fraction(share, 100)
    reach = 1.96 * sqrt(h * (1 - h) / n)
    context = _(
        "A town is to vote on a new tram line. Of {n} voters, chosen at random, {count} are in favour. For "
        "confidence intervals, use the approximation with the factor 1.96.",
        n=n,
        count=n * h,
    )
    question = _(
        "Calculate the 95 % confidence interval for the share of all voters who are in favour. (To check: "
        "it is about {length} percentage points long.)",
        length=decimal(200 * reach, 0),
    )
    headline = TextExercise(
        _("A newspaper writes: 'Survey proves it: the majority wants the tram.' Assess this headline."),
        _("A majority in the sample need not be one among all voters."),
        _(
            "The headline is not justified. The interval begins at about {low}, so shares below 50 % fit "
            "the survey too.",
            low=percent(h - reach),
        ),
        (
            _("The interval is compared with 50 %."),
            _("Shares below 50 % fit the survey too."),
            _("The headline is judged not to be justified."),
        ),
        level=2,
        points=3,
    )
    asked, p = v.of(150, 120, 180, 250), before / 100
    test, wide = (HypothesisTest(asked, p, level, "both") for level in (0.05, 0.1))
    tails = [f"P(X ≤ {k}) ≈ {decimal(at_most(k, asked, p), 4)}" for k in (test.low, test.low + 1)]
    tails += [f"P(X ≥ {k}) ≈ {decimal(at_least(k, asked, p), 4)}" for k in (test.high - 1, test.high)]
    region = RegionExercise(
        _(
            "In one district, {before} % were in favour a year ago. To see whether that has changed, "
            "{asked} voters there are asked, and H₀: p = {p} is tested on both sides at the 5 % level. "
            "Determine the rejection region.",
            before=before,
            asked=asked,
            p=decimal(p),
        ),
        _("Each side may have at most 2.5 %: {tails}.", tails="; ".join(tails)),
        f"X <= {test.low} ∪ X >= {test.high}",
        (Mistake(f"X <= {wide.low} ∪ X >= {wide.high}", _("That gives each side the whole level.")),),
        highest=asked,
        level=2,
        points=4,
    )
    lead = h - Fraction(1, 2)
    bound = Fraction(196, 100) ** 2 * h * (1 - h) / lead**2
    enough = Exercise(
        _(
            "Suppose that a larger survey of the whole town has the same relative frequency as the first. "
            "Determine the smallest sample for which the whole confidence interval lies above 50 %."
        ),
        _(
            "{condition} gives n > {bound}.",
            condition=f"{decimal(1.96)} · √({decimal(h)} · {decimal(1 - h)} / n) < {decimal(lead)}",
            bound=decimal(bound),
        ),
        str(int(bound) + 1),
        (Mistake(str(int(bound)), _("With so many the interval is still a little too long. Round up.")),),
        kind="number",
        level=3,
        points=3,
    )
    return TaskVariant(context, (_interval(question, share, n, 1.96, points=4), headline, region, enough))
