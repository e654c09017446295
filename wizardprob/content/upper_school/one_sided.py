"""Longer tasks on one-sided tests and their errors."""

from functools import cache

from wizardprob.classroom.data.significance import at_most
from wizardprob.classroom.hypothesis import HypothesisTest
from wizardprob.classroom.lessons.long_tasks import TaskVariant
from wizardprob.classroom.marking import Exercise, Mistake, RegionExercise, TextExercise, Variant
from wizardprob.support.figures import decimal
from wizardprob.support.language import _


def _cumulative(counts: range, n: int, p: float, digits: int) -> str:
    return "; ".join(f"P(X ≤ {k}) ≈ {decimal(at_most(k, n, p), digits)}" for k in counts)


@cache
def _is_clear(share: int, n: int) -> bool:
    """Whether no cumulative chance is so near 95 % that its rounding would leave the region in doubt."""
    limit = HypothesisTest(n, share / 100, 0.05, "right").high
    return all(abs(at_most(k, n, share / 100) - 0.95) > 0.001 for k in (limit - 2, limit - 1))


def _region(question: str, test: HypothesisTest, level: int, points: int) -> RegionExercise:
    """The region of a test on the right, at the 5 % level."""
    limit = test.high
    return RegionExercise(
        question,
        _(
            "Wanted is the smallest k with P(X ≥ k) ≤ 0.05, that is with P(X ≤ k − 1) ≥ 0.95: {values}.",
            values=_cumulative(range(limit - 2, limit), test.n, test.p, 4),
        ),
        f"X >= {limit}",
        (
            Mistake(
                f"X >= {limit - 1}",
                _("This region has a probability of more than 5 %. The opposite of X ≥ k is X ≤ k − 1."),
            ),
        ),
        highest=test.n,
        level=level,
        points=points,
    )


def bruised_apples(v: Variant) -> TaskVariant:
    """Without aids: a region from given cumulative chances, and both errors in words."""
    share, n = v.combination((10, 15, 20, 25), range(40, 200, 10), where=_is_clear)
    p = share / 100
    test = HypothesisTest(n, p, 0.05, "right")
    first = test.high - v.of(4, 3)
    context = _(
        "A grower says that at most {share} % of his apples are bruised. A shop tests H₀: p ≤ {p} at the "
        "5 % level with {n} apples, and sends the delivery back if H₀ is rejected. For p = {p}, the number "
        "X of bruised apples has these values: {values}.",
        share=share,
        p=decimal(p),
        n=n,
        values=_cumulative(range(first, first + 5), n, p, 3),
    )
    below, up_to = (f"{at_most(k, n, p):.3f}" for k in (first, first + 1))
    tail = Exercise(
        _("State the probability of at least {k} bruised apples if p = {p}.", k=first + 1, p=decimal(p)),
        f"P(X ≥ {first + 1}) = 1 − P(X ≤ {first})",
        f"1-{below}",
        (Mistake(f"1-{up_to}", _("The bound itself belongs to the event.")),),
        points=1,
    )
    region = _region(_("Determine the rejection region of the test."), test, level=1, points=2)
    errors = TextExercise(
        _(
            "Describe the type I error and the type II error in this context, and state who suffers from "
            "each."
        ),
        _("A type I error rejects a true null hypothesis. A type II error keeps a false one."),
        _(
            "Type I: the delivery is sent back although at most {share} % of it is bruised, which harms the "
            "grower. Type II: it is kept although more is bruised, which harms the shop.",
            share=share,
        ),
        (
            _("The type I error is described in this context."),
            _("The type II error is described in this context."),
            _("For both it is said who suffers."),
        ),
        level=2,
        points=3,
    )
    claim = TextExercise(
        _(
            "The grower says: 'With the same sample at the 1 % level, both errors would be less likely.' "
            "Assess this statement."
        ),
        _("Only a larger sample makes both errors less likely."),
        _(
            "The statement is false. The rejection region shrinks, so a type I error becomes less likely. "
            "But a bad delivery is then kept more often too, so a type II error becomes more likely."
        ),
        (
            _("The rejection region shrinks."),
            _("So a type II error becomes more likely, and the statement is false."),
        ),
        level=3,
        points=2,
    )
    return TaskVariant(context, (tail, region, errors, claim))


def new_recipe(v: Variant) -> TaskVariant:
    """With aids: a region, a type II error, and the reason for the null hypothesis."""
    share, n = v.combination((25, 30, 35, 40, 45), range(100, 340, 20), where=_is_clear)
    p, truth = share / 100, (share + v.of(10, 8, 12)) / 100
    many, strict = n * share // 100 + v.of(2, 3), HypothesisTest(n, p, 0.01, "right").high
    context = _(
        "A chain of bakeries has a recipe for a new loaf. Making it needs costly ovens, and pays only if "
        "more than {share} % of the customers would buy it. So {n} customers, chosen at random, are asked. "
        "Assume that the number X of those who would buy it is binomial.",
        share=share,
        n=n,
    )
    tail = Exercise(
        _(
            "Suppose that exactly {share} % would buy it. Calculate the probability that at least {k} of "
            "those asked would.",
            share=share,
            k=many,
        ),
        f"P(X ≥ {many}) = 1 − P(X ≤ {many - 1})",
        f"1-binomcdf({n};{p};{many - 1})",
        (Mistake(f"1-binomcdf({n};{p};{many})", _("The bound itself belongs to the event.")),),
        points=3,
    )
    question = _(
        "The chain tests H₀: p ≤ {p} at the 5 % level, and buys the ovens only if H₀ is rejected. Determine "
        "the rejection region.",
        p=decimal(p),
    )
    region = _region(question, HypothesisTest(n, p, 0.05, "right"), level=2, points=4)
    missed = Exercise(
        _(
            "The bank asks for a stricter rule: H₀ is rejected only if at least {k} of those asked would "
            "buy the loaf. Determine the probability of a type II error under this rule if in truth p = "
            "{truth}.",
            k=strict,
            truth=decimal(truth),
        ),
        _("H₀ is false, and is kept if X ≤ {k}. This is calculated with the true p.", k=strict - 1),
        f"binomcdf({n};{truth};{strict - 1})",
        (
            Mistake(
                f"binomcdf({n};{truth};{strict})",
                _("At the limit itself the test rejects, so that count is no error."),
            ),
            Mistake(
                f"binomcdf({n};{p};{strict - 1})", _("That is calculated with the p of the null hypothesis.")
            ),
        ),
        level=2,
        points=4,
    )
    reason = TextExercise(
        _(
            "H₀: p ≥ {p} could have been tested instead. State which wrong decision the chain wants above "
            "all to avoid, and justify this by its choice of the null hypothesis.",
            p=decimal(p),
        ),
        _("The null hypothesis is chosen so that the worse mistake is the type I error."),
        _(
            "It wants above all to avoid buying ovens that do not pay. With its null hypothesis that is the "
            "type I error, whose probability is at most 5 %. The probability of missing a loaf that would "
            "pay can be far greater."
        ),
        (
            _("The wrong decision is to buy ovens that do not pay."),
            _("It is recognised as the type I error."),
            _("The reason: the level limits only the type I error."),
        ),
        level=3,
        points=3,
    )
    return TaskVariant(context, (tail, region, missed, reason))
