"""Longer tasks on the sigma rules and the normal distribution."""

from math import isqrt
from statistics import NormalDist

from wizardprob.classroom.lessons.long_tasks import TaskVariant
from wizardprob.classroom.marking import Exercise, IntervalExercise, Mistake, TextExercise, Variant
from wizardprob.support.figures import decimal
from wizardprob.support.language import _

# Pairs of n and p in per cent, for which μ and σ are whole and the root is one that pupils know.
_PLAIN_ROOTS = (
    *((100, 20), (100, 50), (150, 40), (150, 60), (400, 10), (400, 20), (400, 50)),
    *((600, 40), (600, 60), (900, 10), (900, 20), (900, 50), (1200, 25), (1600, 10)),
)


def returned_orders(v: Variant) -> TaskVariant:
    """Without aids: μ and σ, the sigma rules, and from both back to p."""
    (n, share), beyond = v.combination(_PLAIN_ROOTS, range(1, 6))
    mean, variance = n * share // 100, n * share * (100 - share) // 10_000
    sigma, p, q = isqrt(variance), decimal(share / 100), decimal(1 - share / 100)
    context = _(
        "At an online shop, {share} % of all orders are sent back. Assume that the number X of those sent "
        "back among {n} orders is binomial.",
        share=share,
        n=n,
    )
    measures = TextExercise(
        _(
            "Show that X has the expected value μ = {mean} and the standard deviation σ = {sigma}.",
            mean=mean,
            sigma=sigma,
        ),
        "μ = n · p; σ = √(n · p · (1 − p))",
        _(
            "{mean} and {sigma}.",
            mean=f"μ = {n} · {p} = {mean}",
            sigma=f"σ = √({n} · {p} · {q}) = √{variance} = {sigma}",
        ),
        (_("The calculation of μ is shown."), _("The calculation of σ is shown.")),
        points=2,
    )
    usual = IntervalExercise(
        _("State the interval from μ − 2σ to μ + 2σ."),
        _("X lies in it with a probability of about 95 %."),
        f"{mean}-2*{sigma}",
        f"{mean}+2*{sigma}",
        (
            Mistake(
                f"[{mean - sigma}; {mean + sigma}]", _("That is only one standard deviation to each side.")
            ),
        ),
        kind="number",
        places=0,
        points=1,
    )
    seen = mean + 3 * sigma + beyond
    claim = TextExercise(
        _(
            "After a change of packaging, {seen} of {n} orders are sent back. The manager takes that for an "
            "ordinary fluctuation. Assess this view with a sigma rule.",
            seen=seen,
            n=n,
        ),
        _("An argument with 2σ and 95 % does as well."),
        _(
            "{seen} lies above μ + 3σ = {limit}. Since σ > 3, X is within 3σ of μ with a probability of "
            "about 99.7 %. So the view is hardly tenable: the share has probably risen.",
            seen=seen,
            limit=mean + 3 * sigma,
        ),
        (
            _("The deviation is compared with a multiple of σ."),
            _("The probability of the sigma rule is named."),
            _("The view is judged hardly tenable."),
        ),
        level=2,
        points=3,
    )
    other_mean, other_sigma = v.of((20, 4), (60, 6), (40, 6), (12, 3), (80, 8), (48, 6))
    back = Exercise(
        _(
            "At another shop, the number of orders sent back in a week is binomial with μ = {mean} and σ = "
            "{sigma}. Determine the probability that an order is sent back there.",
            mean=other_mean,
            sigma=other_sigma,
        ),
        _("σ² = n · p · (1 − p) = μ · (1 − p) is solved for p."),
        f"1-{other_sigma}^2/{other_mean}",
        (
            Mistake(f"{other_sigma}^2/{other_mean}", _("That is 1 − p.")),
            Mistake(f"1-{other_sigma}/{other_mean}", _("σ has to be squared first.")),
        ),
        level=3,
        points=2,
    )
    return TaskVariant(context, (measures, usual, claim, back))


def olive_oil(v: Variant) -> TaskVariant:
    """With aids: a normal law forwards and backwards, and a count that rests on it."""
    label, extra, sigma = v.combination(
        (500, 750), range(3, 10), range(3, 9), where=lambda _label, extra, sigma: 0.6 < extra / sigma < 1.9
    )
    mean, sure, box = label + extra, v.of(90, 80, 98), v.of(24, 12, 18, 30)
    context = _(
        "A machine fills bottles that are labelled {label} ml with olive oil. The amount in a bottle is "
        "normally distributed with μ = {mean} ml and σ = {sigma} ml, independently of the other bottles.",
        label=label,
        mean=mean,
        sigma=sigma,
    )
    short = Exercise(
        _("Calculate the probability that a bottle holds less than its label says."),
        _("Wanted is P(X < {label}). The amount is continuous, so no correction is needed.", label=label),
        f"Φ(({label}-{mean})/{sigma})",
        (Mistake(f"Φ({extra}/{sigma})", _("That is the probability that it holds more.")),),
        points=3,
    )
    quantile = (100 + sure) / 200
    reach, one_sided = f"{sigma}*invNorm({quantile})", f"{sigma}*invNorm({sure / 100})"
    middle = IntervalExercise(
        _(
            "Determine the interval, symmetric about μ, in which the amounts of {sure} % of all bottles "
            "lie. Give its ends in ml, to one decimal place.",
            sure=sure,
        ),
        _(
            "{rest} % lie beyond each end, so Φ(z) = {quantile}.",
            rest=(100 - sure) // 2,
            quantile=decimal(quantile),
        ),
        f"{mean}-{reach}",
        f"{mean}+{reach}",
        (
            Mistake(
                f"[{mean}-{one_sided}; {mean}+{one_sided}]",
                _("That leaves out the whole rest on each side, not half of it."),
            ),
        ),
        kind="number",
        unit="ml",
        places=1,
        level=2,
        points=4,
    )
    full = mean + 2 * sigma - v.of(1, 2)
    spills = round(1 - NormalDist(mean, sigma).cdf(full), 3)
    boxed = Exercise(
        _(
            "A bottle with more than {full} ml counts as overfilled. Take the probability of that to be "
            "{share} %. Determine the probability that at least two bottles in a box of {box} are "
            "overfilled.",
            full=full,
            share=decimal(100 * spills, 1),
            box=box,
        ),
        _("The number Y of overfilled bottles is binomial, and P(Y ≥ 2) = 1 − P(Y ≤ 1)."),
        f"1-binomcdf({box};{spills};1)",
        (Mistake(f"1-binomcdf({box};{spills};2)", _("The bound itself belongs to the event.")),),
        level=2,
        points=4,
    )
    allowed = v.of(1, 2)
    finer = Exercise(
        _(
            "A new machine has the same μ. At most {allowed} % of its bottles are to hold less than the "
            "label says. Determine the largest standard deviation that it may have, in ml.",
            allowed=allowed,
        ),
        _(
            "Φ(({label} − {mean}) / σ) = {share} is solved for σ.",
            label=label,
            mean=mean,
            share=decimal(allowed / 100),
        ),
        f"({label}-{mean})/invNorm({allowed / 100})",
        (
            Mistake(
                f"({label}-{mean})/invNorm({allowed / 200})",
                _("Only too little is a fault here, so the share is not halved."),
            ),
        ),
        kind="number",
        unit="ml",
        level=3,
        points=3,
    )
    return TaskVariant(context, (short, middle, boxed, finer))
