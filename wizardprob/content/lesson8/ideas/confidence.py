"""From a sample to the chances that fit it."""

from fractions import Fraction
from math import sqrt
from random import Random

from wizardprob.classroom.intervals import sampled_intervals
from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.parts import opposite
from wizardprob.classroom.marking import ChoiceExercise, Exercise, IntervalExercise, Mistake, Variant
from wizardprob.content.counts import rotated
from wizardprob.support.figures import percent
from wizardprob.support.language import _


def confidence_intervals() -> Idea:
    """The third period."""
    reach = "1.96*sqrt(0.36*0.64/400)"
    return Idea(
        title=_("Confidence intervals"),
        aim=_(
            "Pupils estimate an unknown chance by an interval, judge a claim with it, and explain what its "
            "confidence means."
        ),
        opening=_(
            "Write a headline on the board: 'Majority for the new pool: 52 % in favour!' Then reveal that "
            "100 people were asked. Everyone notes a range in which they believe the true share to lie."
        ),
        activity=_(
            "Guess, simulate and derive the interval in 'Which probabilities fit the data?'. Draw many "
            "intervals there, and count those that miss."
        ),
        rule=_(
            "A large sample with the relative frequency $h$ gives the approximate 95 % **confidence "
            "interval**\n\n$$h \\pm 1.96 \\cdot \\sqrt{\\frac{h \\cdot (1 - h)}{n}}$$\n\nAbout 95 % of all "
            "intervals that are made in this way contain the true $p$. Four times the data halve the width."
        ),
        can=_("I can work out a confidence interval and judge a claim with it."),
        example=WorkedExample(
            _(
                "Of 400 households chosen at random, 144 have a pet. Work out the 95 % confidence interval. "
                "Does a share of 40 % fit the data?"
            ),
            (
                WorkedLine(_("Start from the relative frequency h."), "144/400"),
                WorkedLine(_("The interval reaches this far to each side:"), reach),
                WorkedLine(_("Its lower end is:"), f"0.36 - {reach}"),
                WorkedLine(_("Its upper end is:"), f"0.36 + {reach}"),
                WorkedLine(
                    _("40 % lies inside, so it fits the data. So does every other share in the interval.")
                ),
            ),
            sampled_intervals(
                Random(3),
                Fraction(2, 5),
                n=400,
                level=Fraction(95, 100),
                samples=40,
                caption=_("If the true share were 40 %, further samples of 400 could give these intervals."),
            ),
        ),
        way_in="plus_or_minus",
        practice=("interval", "poll_interval", "claim_and_interval", "narrower_interval"),
        homework=("subscribers_interval",),
        review=("intervals_that_miss",),
    )


def plus_or_minus(v: Variant) -> IntervalExercise:
    """An interval from a given margin."""
    share, margin = v.combination(range(24, 64, 2), (2, 4, 6))
    return IntervalExercise(
        _(
            "A poll reports {share} % in favour, give or take {margin} percentage points. Give the interval "
            "that this describes.",
            share=share,
            margin=margin,
        ),
        _(
            "The result of the poll is the middle. A confidence interval reaches equally far to each side "
            "of it."
        ),
        f"{share}% - {margin}%",
        f"{share}% + {margin}%",
        (
            Mistake(
                f"[{share - margin // 2}%; {share + margin // 2}%]",
                _("Go the whole distance to each side, not half of it."),
            ),
        ),
        hints=(
            _("Mark the result of the poll on a number line."),
            _("Go the given distance to the left, and then to the right."),
        ),
    )


def claim_and_interval(v: Variant) -> ChoiceExercise:
    """Which claim the data allow."""
    n, share = v.combination((400, 500, 600), range(30, 72, 2))
    side = v.of(1, -1)
    near, far, beyond = (f"{share + side * distance} %" for distance in (3, -6, 8))
    outside = _("That share lies outside the interval. Work out both ends.")
    none = _("none of these")
    return ChoiceExercise(
        _(
            "Of {n} passengers chosen at random, {count} have a season ticket. Which share among all "
            "passengers fits these data, at a confidence of 95 %?",
            n=n,
            count=n * share // 100,
        ),
        _(
            "A share fits the data if it lies in the confidence interval, here {share} % ± {reach}.",
            share=share,
            reach=percent(1.96 * sqrt(share * (100 - share) / n) / 100),
        ),
        [*rotated(v, (near, far, beyond)), none],
        near,
        (
            Mistake(far, outside),
            Mistake(beyond, outside),
            Mistake(none, _("A share need not equal the relative frequency to fit the data.")),
        ),
        level=2,
        hints=(
            _("Start from the relative frequency h."),
            _("The interval reaches 1.96 · √(h · (1 − h) / n) to each side of it."),
        ),
    )


def subscribers_interval(v: Variant) -> IntervalExercise:
    """From an interval for a share to one for a count."""
    readers, share = v.combination((6000, 8000, 9000), range(16, 46, 2))
    h = share / 100
    error = f"sqrt({h}*{(100 - share) / 100}/250)"
    return IntervalExercise(
        _(
            "A newspaper has {readers} subscribers. Of 250 chosen at random, {count} would switch to the "
            "app. Estimate how many of all subscribers would, by a 95 % confidence interval. Use the factor "
            "1.96.",
            readers=readers,
            count=250 * share // 100,
        ),
        _("Work out the interval for the share, and multiply both ends by the number of all subscribers."),
        f"{readers}*({h} - 1.96*{error})",
        f"{readers}*({h} + 1.96*{error})",
        (
            Mistake(
                f"[{readers}*({h} - {error}); {readers}*({h} + {error})]",
                _("That is only one standard deviation. For 95 % you need the factor 1.96."),
            ),
        ),
        kind="number",
        level=2,
        hints=(
            _("Begin with the interval for the share. Its n is the size of the sample."),
            _("How many subscribers does each of its ends stand for?"),
        ),
    )


def intervals_that_miss(v: Variant) -> Exercise:
    """The confidence describes the method."""
    groups, sure = v.combination(range(8, 28), (90, 95))
    return Exercise(
        _(
            "{groups} groups each take a sample of their own. Each works out an interval that contains the "
            "true p with a chance of {sure} %. Work out the chance that at least one interval misses p.",
            groups=groups,
            sure=sure,
        ),
        _("The opposite is that all intervals contain p. A group whose interval misses has made no mistake."),
        f"1 - {sure / 100}^{groups}",
        (
            opposite(f"{sure / 100}^{groups}"),
            Mistake(f"{100 - sure}%", _("That is the chance for a single group.")),
        ),
        level=2,
        hints=(
            _("Each interval is a Bernoulli trial: it contains p or it does not."),
            _("How likely is it that all of them contain p?"),
        ),
    )
