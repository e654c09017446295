"""The tasks for the part without aids. In every variant their numbers can be worked by hand."""

from wizardprob.classroom.lessons.long_tasks import TaskVariant
from wizardprob.classroom.marking import Exercise, Mistake, TermExercise, TextExercise, Variant
from wizardprob.support.figures import decimal
from wizardprob.support.language import _


def free_throws(v: Variant) -> TaskVariant:
    """Paths, and reading and writing binomial terms."""
    tenths, n = v.combination((6, 7, 8, 9), range(10, 25))
    p, q = tenths / 10, (10 - tenths) / 10
    hit, miss = decimal(p, 1), decimal(q, 1)
    context = _(
        "A basketball player scores with {share} % of her free throws. Assume that her throws are "
        "independent of each other.",
        share=10 * tenths,
    )
    both = Exercise(
        _("She throws twice. Calculate the probability that she scores exactly once."),
        _("Two paths have exactly one hit."),
        f"2*{p}*{q}",
        (Mistake(f"{p}*{q}", _("That is one path only. The hit can come first or second.")),),
        points=2,
    )
    expected = Exercise(
        _("In training she throws {n} times. State the expected number of hits.", n=n),
        _("The number of hits is binomial, so its expected value is n · p."),
        f"{n}*{p}",
        (Mistake(f"{n}*{q}", _("That is the expected number of misses.")),),
        kind="number",
        points=1,
    )
    event = TextExercise(
        _(
            "Describe an event in this context whose probability is given by the term {term}.",
            term=f"1 − {hit}{raised(n)} − {n} · {hit}{raised(n - 1)} · {miss}",
        ),
        _("The probabilities of no miss and of exactly one miss are taken from 1."),
        _("She misses at least two of {n} throws.", n=n),
        (
            _("The number of throws is named."),
            _("The two products are read as no miss and exactly one miss."),
            _("The opposite event is described."),
        ),
        level=2,
        points=3,
    )
    last = v.of(4, 5, 6)
    waiting = TermExercise(
        _(
            "Another player scores with the probability p, and throws until he has scored twice. Find a "
            "term in p for the probability that he throws exactly {last} times.",
            last=last,
        ),
        _("The last throw is a hit, and exactly one of the throws before it is."),
        f"{last - 1}*p^2*(1-p)^{last - 2}",
        (
            Mistake(f"C({last},2)*p^2*(1-p)^{last - 2}", _("The last throw has to be a hit.")),
            Mistake(f"p^2*(1-p)^{last - 2}", _("That is one path only. Where can the first hit be?")),
        ),
        level=3,
        points=2,
    )
    return TaskVariant(context, (both, expected, event, waiting))


def raised(exponent: int) -> str:
    """An exponent for running text."""
    return str(exponent).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
