"""The exercises of lesson 10."""

from fractions import Fraction
from math import ceil, gcd, log

from wizardprob.classroom.hypothesis import sigma, within_sigmas
from wizardprob.classroom.marking import (
    ChoiceExercise,
    ErrorExercise,
    Exercise,
    IntervalExercise,
    Mistake,
    RegionExercise,
    TableExercise,
    TermExercise,
    TextExercise,
    Variant,
)
from wizardprob.content.counts import rotated
from wizardprob.support.figures import decimal
from wizardprob.support.language import _


def _mean_and_sigma_first() -> str:
    return _("First work out μ = n · p and σ = √(n · p · (1 − p)).")


def _variance_used(working: str) -> Mistake:
    return Mistake(working, _("You have used the variance. σ is its square root."))


def _rounded_down(working: str) -> Mistake:
    return Mistake(working, _("Your smallest n is just not enough. Round up."))


def sigma_interval(v: Variant) -> IntervalExercise:
    """Two standard deviations each way."""
    (n,) = v.combination(range(210, 930, 24))
    mean, variance = n // 6, f"{n}*1/6*5/6"
    return IntervalExercise(
        _(
            "You throw {n} dice and count the wizards. Give the interval from μ − 2σ to μ + 2σ, to one "
            "decimal place.",
            n=n,
        ),
        _(
            "μ = {mean} and σ ≈ {sigma}. About 95 % of all results lie in this interval.",
            mean=mean,
            sigma=decimal(sigma(n, 1 / 6)),
        ),
        f"{mean} - 2*sqrt({variance})",
        f"{mean} + 2*sqrt({variance})",
        (
            Mistake(
                f"[{mean} - sqrt({variance}); {mean} + sqrt({variance})]",
                _("That is one σ each way. Go twice as far."),
            ),
            _variance_used(f"[{mean} - 2*{variance}; {mean} + 2*{variance}]"),
        ),
        kind="number",
        places=1,
        hints=(_mean_and_sigma_first(), _("Go 2σ down from μ, and 2σ up.")),
    )


def normal_at_most(v: Variant) -> Exercise:
    """The normal approximation, with the continuity correction."""
    n, excess = v.combination((72, 162, 288, 450), (-4, -3, 2, 3, 4, 5, 6))
    mean, spread = n // 3, round(sigma(n, 1 / 3))
    z = (excess + 0.5) / spread
    return Exercise(
        _(
            "A die matches your colour with a chance of 1/3, thanks to the wizards. Use Φ, with the "
            "continuity correction, to estimate the chance of at most {k} matches among {n} dice.",
            k=mean + excess,
            n=n,
        ),
        _(
            "μ = {mean} and σ = {sigma}. The last bar ends at {edge}, so z ≈ {z}, and the chance is Φ(z).",
            mean=mean,
            sigma=spread,
            edge=decimal(mean + excess + 0.5, 1),
            z=decimal(z, 3),
        ),
        f"Φ(({mean + excess}.5 - {mean})/{spread})",
        (
            Mistake(f"Φ({excess}/{spread})", _("Half of the last bar is missing. It ends at k + 0.5.")),
            Mistake(
                f"Φ({excess - 0.5}/{spread})",
                _("'At most' includes the last bar, so add the half."),
            ),
            _variance_used(f"Φ({excess + 0.5}/{spread}^2)"),
        ),
        level=2,
        hints=(_mean_and_sigma_first(), _("Work out z = (k + 0.5 − μ) / σ, and look up Φ(z).")),
    )


def sample_size(v: Variant) -> RegionExercise:
    """How many people a poll must ask."""
    share, margin = v.combination((10, 15, 20, 25, 30, 35, 40, 45), (2, 3, 4))
    plain = Fraction(share * (100 - share), margin**2)
    needed = Fraction("1.96") ** 2 * plain
    return RegionExercise(
        _(
            "A party has about {share} % of the votes. With a chance of 95 %, a poll is to be off by at "
            "most {margin} percentage points. For which numbers n of people does that hold? Use the factor "
            "1.96.",
            share=share,
            margin=margin,
        ),
        _(
            "Solve 1.96 · √(p · (1 − p) / n) ≤ {margin} for n. That gives n ≥ {bound}; round up.",
            margin=decimal(margin / 100),
            bound=decimal(needed),
        ),
        f"n >= {ceil(needed)}",
        (
            _rounded_down(f"n >= {ceil(needed) - 1}"),
            Mistake(
                f"n >= {ceil(Fraction('1.96') * plain)}",
                _("When you square both sides, square the 1.96 too."),
            ),
        ),
        level=2,
        hints=(
            _("The relative frequency has the standard deviation √(p · (1 − p) / n)."),
            _(
                "1.96 times that may be at most {margin}. Square, and solve for n.",
                margin=decimal(margin / 100),
            ),
        ),
    )


def _tries_needed(chance: float, sure: int) -> int:
    return ceil(log(1 - sure / 100) / log(1 - chance))


def at_least_one(v: Variant) -> RegionExercise:
    """How many tries make one success nearly sure."""
    (one_in,) = v.combination(range(8, 38))
    sure = v.of(95, 90, 99)
    n = _tries_needed(1 / one_in, sure)
    return RegionExercise(
        _(
            "One packet of cards in {one_in} holds a rare card, independently of the others. For which "
            "numbers n of packets is the chance of at least one rare card at least {sure} %?",
            one_in=one_in,
            sure=sure,
        ),
        _(
            "The chance of none must be small: ({misses}/{one_in})ⁿ ≤ {rest}. Take logarithms, and round up.",
            misses=one_in - 1,
            one_in=one_in,
            rest=decimal(1 - sure / 100),
        ),
        f"n >= {n}",
        (
            _rounded_down(f"n >= {n - 1}"),
            Mistake(
                f"n >= {ceil(Fraction(sure * one_in, 100))}",
                _("The chances of the packets do not add up. Go by the opposite event."),
            ),
        ),
        level=2,
        hints=(
            _("How likely is it that n packets hold no rare card at all?"),
            _("That chance may be at most {rest} %. Try some n, or take logarithms.", rest=100 - sure),
        ),
    )


def sigmas_away(v: Variant) -> Exercise:
    """A distance, measured in standard deviations."""
    n, excess = v.combination((100, 400, 900), (7, 11, 13, 16, 17, 19, 23, 29))
    heads, variance = n // 2 + excess, f"{n}*1/2*1/2"
    return Exercise(
        _(
            "A fair coin is tossed {n} times, and shows heads {heads} times. How many standard deviations "
            "is that above the expected value?",
            n=n,
            heads=heads,
        ),
        _("Divide the distance from μ by σ. More than 2 is unusual, and more than 3 very rare."),
        f"({heads} - {n // 2})/sqrt({variance})",
        (
            _variance_used(f"{excess}/({variance})"),
            Mistake(str(excess), _("That is the distance in heads. How many σ is it?")),
        ),
        kind="number",
        unit="σ",
        hints=(_mean_and_sigma_first(), _("How often does σ fit into the distance from μ?")),
    )


def spread_table(v: Variant) -> TableExercise:
    """The mean grows with n, and the spread with its root."""
    root, share = v.combination(range(10, 60, 5), (10, 20, 50))
    sizes = [factor * root**2 for factor in (1, 4, 9)]
    return TableExercise(
        _(
            "A wheel of fortune wins with a chance of {share} %. Give μ and σ of the number of wins in n "
            "spins.",
            share=share,
        ),
        _(
            "With four and nine times the spins, μ is four and nine times as large, but σ only two and "
            "three times."
        ),
        [f"n = {n}" for n in sizes],
        ("μ", "σ"),
        [[f"{n}*{share}/100", f"sqrt({n}*{share}/100*{100 - share}/100)"] for n in sizes],
        totals=False,
        hints=(_mean_and_sigma_first(), _("Compare the rows: what does four times the n do to σ?")),
    )


def may_we_approximate(v: Variant) -> ChoiceExercise:
    """Many trials alone do not make a bell."""
    (n,) = v.combination(range(50, 80))

    def option(trials: int, p: str) -> str:
        return f"n = {trials}, p = {p}"

    good, few, rare, common = (
        option(n, "1/3"),
        option(n // 3, "1/2"),
        option(10 * n, "1/100"),
        option(2 * n, "19/20"),
    )
    return ChoiceExercise(
        _(
            "For which of these binomial distributions may you use the sigma rules, by the usual rule of "
            "thumb?"
        ),
        _("The rule of thumb is σ > 3, that is n · p · (1 − p) > 9. Only one of them meets it."),
        rotated(v, (good, few, rare, common)),
        good,
        (
            Mistake(few, _("That one is symmetric, but has too few bars. Work out σ.")),
            Mistake(rare, _("A large n is not enough if successes are very rare. Work out σ.")),
            Mistake(common, _("μ is large there, but failures are rare. Work out σ.")),
        ),
        hints=(_("The rule of thumb is about σ."), _("Work out σ for each. It should be above 3.")),
    )


def usual_guests(v: Variant) -> RegionExercise:
    """The whole numbers within three standard deviations."""
    (n,) = v.combination(range(150, 450, 10))
    share = v.of(85, 80, 75)
    p = share / 100
    three, two = within_sigmas(n, p, 3), within_sigmas(n, p, 2)
    return RegionExercise(
        _(
            "A canteen has {n} regular guests. Each comes with a chance of {share} %, independently. Which "
            "numbers of guests lie at most 3σ from the expected value?",
            n=n,
            share=share,
        ),
        _(
            "μ = {mean} and σ ≈ {sigma}. Take the whole numbers inside the interval. The canteen can count "
            "on one of them on nearly every day.",
            mean=decimal(n * p, 1),
            sigma=decimal(sigma(n, p)),
        ),
        f"{three[0]} <= X <= {three[-1]}",
        (
            Mistake(
                f"{three[0] - 1} <= X <= {three[-1] + 1}",
                _("Your two ends are more than 3σ away. Round inwards."),
            ),
            Mistake(f"{two[0]} <= X <= {two[-1]}", _("That is 2σ each way.")),
        ),
        highest=n,
        level=2,
        hints=(
            _mean_and_sigma_first(),
            _("Work out μ − 3σ and μ + 3σ. Which whole numbers lie between them?"),
        ),
    )


def filling_machine(v: Variant) -> Exercise:
    """A quantity that is normal itself."""
    excess, spread = v.combination(
        range(1, 14),
        (4, 5, 10, 20),
        where=lambda excess, spread: excess < 2 * spread and gcd(excess, spread) == 1,
    )
    return Exercise(
        _(
            "A machine fills bags of flour. Their weight is normally distributed, with μ = {mean} g and σ "
            "= {sigma} g. What is the chance that a bag weighs less than 500 g?",
            mean=500 + excess,
            sigma=spread,
        ),
        _(
            "The chance is Φ(z) with z = −{excess}/{sigma}. A weight has no bars, so it needs no "
            "continuity correction.",
            excess=excess,
            sigma=spread,
        ),
        f"Φ((500 - {500 + excess})/{spread})",
        (
            Mistake(
                f"Φ({excess}/{spread})",
                _("That is the chance of a heavier bag. The limit lies below μ, so z is negative."),
            ),
            Mistake(
                f"Φ({-excess - 0.5}/{spread})",
                _("A weight can take any value, so there is no half bar to correct for."),
            ),
        ),
        level=2,
        hints=(
            _("Sketch the bell, and shade the bags that are too light."),
            _("How many σ is the limit below μ? Look up Φ of that negative number."),
        ),
    )


def size_for_any_p(v: Variant) -> TermExercise:
    """The sample size for any p."""
    (parts,) = v.combination(range(10, 110, 5))
    factor = 4 * parts**2
    return TermExercise(
        _(
            "A chance p is to be estimated from n trials. Two standard deviations of the relative "
            "frequency are to be exactly 1/{parts}. Give n as a term in p.",
            parts=parts,
        ),
        _(
            "Square 2 · √(p · (1 − p) / n) = 1/{parts}, and solve for n. The term is largest for p = 1/2, "
            "so {most} trials are enough for any p.",
            parts=parts,
            most=parts**2,
        ),
        f"{factor}*p*(1-p)",
        (
            Mistake(f"{factor // 2}*p*(1-p)", _("When you square both sides, square the 2 too.")),
            Mistake(f"{2 * parts}*p*(1-p)", _("n stands under the root. Square both sides first.")),
        ),
        level=3,
        hints=(
            _("The relative frequency has the standard deviation √(p · (1 − p) / n)."),
            _("Write the condition as an equation, and square both sides."),
        ),
    )


def logarithm_error(v: Variant) -> ErrorExercise:
    """Dividing an inequality by a negative logarithm."""
    (share,) = v.combination(range(2, 14))
    sure = v.of(95, 90, 99, 98, 80)
    n = _tries_needed(share / 100, sure)
    miss, rest = decimal(1 - share / 100), decimal(1 - sure / 100)
    return ErrorExercise(
        _(
            "A lottery ticket wins with a chance of {share} %. Mia wants at least one win with a chance of "
            "at least {sure} %. Find her first wrong step. What is the smallest number of tickets that "
            "will do?",
            share=share,
            sure=sure,
        ),
        _(
            "The logarithm of a number below 1 is negative, and dividing by it turns the inequality round. "
            "Then round up."
        ),
        (
            f"1 − {miss}ⁿ ≥ {decimal(sure / 100)}",
            f"{miss}ⁿ ≤ {rest}",
            f"n · ln {miss} ≤ ln {rest}",
            f"n ≤ ln {rest} / ln {miss}",
            _("So she should buy at most {n} tickets.", n=n - 1),
        ),
        4,
        str(n),
        (
            _rounded_down(str(n - 1)),
            Mistake(
                str(ceil(sure / share)),
                _("The chances of the tickets do not add up. Her first steps are right."),
            ),
        ),
        kind="number",
        unit=_("tickets"),
        level=3,
        hints=(
            _("Can more tickets make a win less likely?"),
            _("What sign has the logarithm that she divides by?"),
        ),
    )


def two_hospitals(v: Variant) -> TextExercise:
    """Small samples scatter more."""
    small, times = v.combination(range(40, 90, 5), (4, 9))
    large = times * small
    return TextExercise(
        _(
            "One hospital has {small} births a month, and another {large}. Take girls and boys as equally "
            "likely. Which has more months in which over 60 % of the babies are girls? Give your reason "
            "with σ.",
            small=small,
            large=large,
        ),
        _("The count scatters more in a large sample, but the share scatters less."),
        _(
            "The small one. There 60 % lies only about {near} σ above the expected value, and in the large "
            "one about {far} σ, which is much rarer. The spread of a share shrinks with the root of n.",
            near=decimal(small / 10 / sigma(small, 0.5), 1),
            far=decimal(large / 10 / sigma(large, 0.5), 1),
        ),
        (
            _("The small hospital is named."),
            _("The distance from the expected value is measured in σ for both."),
            _("It is said that shares scatter less in larger samples."),
        ),
        level=3,
        hints=(
            _("For each hospital, how many girls are 60 %, and how many are expected?"),
            _("Measure each distance in that hospital's σ."),
        ),
    )
