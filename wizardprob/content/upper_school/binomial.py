"""Longer tasks on the binomial distribution."""

from math import ceil, log

from wizardprob.classroom.lessons.long_tasks import TaskVariant
from wizardprob.classroom.marking import Exercise, Mistake, TextExercise, Variant
from wizardprob.support.figures import decimal
from wizardprob.support.language import _

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def free_throws(v: Variant) -> TaskVariant:
    """Without aids: paths, and reading and solving binomial terms."""
    tenths, n = v.combination((6, 7, 8, 9), range(10, 25))
    p, q, throws = tenths / 10, (10 - tenths) / 10, v.of(4, 3, 9, 5, 7)
    hit, miss = decimal(p, 1), decimal(q, 1)
    context = _(
        "A basketball player scores with {share} % of her free throws. Assume that all throws are "
        "independent of each other.",
        share=10 * tenths,
    )
    once = Exercise(
        _("She throws twice. Calculate the probability that she scores exactly once."),
        _("Two paths have exactly one hit."),
        f"2*{p}*{q}",
        (Mistake(f"{p}*{q}", _("That is one path only. The hit can come first or second.")),),
        points=2,
    )
    expected = Exercise(
        _("In a season she has {n} free throws. State how many hits are to be expected.", n=10 * n),
        _("The number of hits is binomial, so its expected value is n · p."),
        f"{10 * n}*{p}",
        (Mistake(f"{10 * n}*{q}", _("That is the expected number of misses.")),),
        kind="number",
        points=1,
    )
    all_hit, all_but_one = (hit + str(power).translate(_RAISED) for power in (n, n - 1))
    event = TextExercise(
        _(
            "Describe a random experiment in this context, and an event whose probability is {term}.",
            term=f"1 − {all_hit} − {n} · {all_but_one} · {miss}",
        ),
        _("The probabilities of no miss and of exactly one miss are taken from 1."),
        _("The player throws {n} times, and misses at least twice.", n=n),
        (
            _("The experiment is named, with its number of throws."),
            _("The event is about the numbers of misses 0 and 1, or the matching numbers of hits."),
            _("The opposite of these cases is described."),
        ),
        level=2,
        points=3,
    )
    unknown = Exercise(
        _(
            "Another player scores with the probability p, where 0 < p < 1. In {n} throws he is just as "
            "likely to miss exactly once as never to miss. Determine p.",
            n=throws,
        ),
        _(
            "Equating the two probabilities and dividing by the common power of p gives {n} · (1 − p) = p.",
            n=throws,
        ),
        f"{throws}/{throws + 1}",
        (
            Mistake("1/2", _("That counts one path only. The miss can be any of the throws.")),
            Mistake(f"1/{throws + 1}", _("That is the probability of a miss.")),
        ),
        level=3,
        points=2,
    )
    return TaskVariant(context, (once, expected, event, unknown))


def late_parcels(v: Variant) -> TaskVariant:
    """With aids: single and summed probabilities, a least number of trials, and a chain of chains."""
    share, n = v.combination(range(6, 16), range(80, 200, 10))
    p, q, mean = share / 100, (100 - share) / 100, n * share // 100
    low, high, sure, tour = mean - 2, mean + 3, v.of(95, 99, 90), v.of(12, 10, 15, 14)
    context = _(
        "A delivery service brings {share} % of its parcels late. Assume that the number of late parcels in "
        "a random selection is binomial.",
        share=share,
    )
    exact = Exercise(
        _(
            "{n} parcels are chosen at random. Calculate the probability that exactly {k} of them are late.",
            n=n,
            k=mean,
        ),
        _(
            "The number X of late parcels is binomial with n = {n} and p = {p}. Wanted is P(X = {k}).",
            n=n,
            p=decimal(p),
            k=mean,
        ),
        f"C({n},{mean})*{p}^{mean}*{q}^{n - mean}",
        (Mistake(f"binomcdf({n};{p};{mean})", _("That is the probability of at most so many.")),),
        points=3,
    )
    between = Exercise(
        _(
            "Determine the probability that at least {low} but fewer than {high} of the {n} parcels are "
            "late.",
            n=n,
            low=low,
            high=high,
        ),
        f"P({low} ≤ X < {high}) = P(X ≤ {high - 1}) − P(X ≤ {low - 1})",
        f"binomcdf({n};{p};{high - 1}) - binomcdf({n};{p};{low - 1})",
        (
            Mistake(
                f"binomcdf({n};{p};{high - 1}) - binomcdf({n};{p};{low})",
                _("The lower bound belongs to the event, so it must not be taken away."),
            ),
            Mistake(
                f"binomcdf({n};{p};{high}) - binomcdf({n};{p};{low - 1})",
                _("The upper bound does not belong to the event."),
            ),
        ),
        level=2,
        points=4,
    )
    bound = log(1 - sure / 100) / log(q)
    least = Exercise(
        _(
            "Determine the smallest number of parcels that must be chosen for at least one of them to be "
            "late with a probability of at least {sure} %.",
            sure=sure,
        ),
        _(
            "1 − {q}ⁿ ≥ {sure} gives n ≥ ln {rest} / ln {q} ≈ {bound}.",
            q=decimal(q),
            sure=decimal(sure / 100),
            rest=decimal(1 - sure / 100),
            bound=decimal(bound, 3),
        ),
        str(ceil(bound)),
        (Mistake(str(ceil(bound) - 1), _("With so many the probability is still too small. Round up.")),),
        kind="number",
        level=2,
        points=4,
    )
    good = f"binomcdf({tour};{p};1)"
    week = Exercise(
        _(
            "A shop sends {tour} parcels on each of five days. A day counts as good if at most one of its "
            "parcels is late. Determine the probability that exactly three of the five days are good.",
            tour=tour,
        ),
        _("The number of good days is binomial too, with n = 5 and the probability of a good day as its p."),
        f"C(5,3)*{good}^3*(1-{good})^2",
        (Mistake(f"{good}^3*(1-{good})^2", _("That is one order of the days only.")),),
        level=3,
        points=3,
    )
    return TaskVariant(context, (exact, between, least, week))
