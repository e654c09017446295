"""The chance of exactly k successes."""

from fractions import Fraction
from math import comb

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.parts import one_path_only
from wizardprob.classroom.marking import Exercise, Mistake, Variant
from wizardprob.content.counts import marked_bars
from wizardprob.support.figures import decimal
from wizardprob.support.language import _


def binomial_formula() -> Idea:
    """The second period."""
    return Idea(
        title=_("The binomial formula"),
        aim=_(
            "Pupils read n, p and k from a text, use the binomial formula, and explain each of its three "
            "factors."
        ),
        opening=_(
            "Give a quiz of six questions with the answers A, B and C, but without the questions. Everyone "
            "guesses. Read out a key that you have thrown with a die, and chart how many got 0, 1, 2, … "
            "right."
        ),
        activity=_(
            "Recall the guesses and the simulation from the start of the lesson. In 'A formula instead of "
            "the tree', work out both chances and compare."
        ),
        rule=_(
            "The number $X$ of successes in a Bernoulli chain is **binomial**. The **binomial formula** is "
            "the number of paths times the chance of one path:\n\n$$P(X = k) = \\binom{n}{k} \\cdot p^k "
            "\\cdot (1 - p)^{n - k}$$"
        ),
        can=_("I can work out the chance of exactly k successes."),
        example=WorkedExample(
            _(
                "A quiz has 6 questions with 3 answers each, of which one is right. Ben guesses. Work out "
                "the chance of exactly 2 right answers."
            ),
            (
                WorkedLine(_("Each question is a Bernoulli trial. Here n = 6, p = 1/3 and k = 2.")),
                WorkedLine(_("Count the paths with 2 right answers."), "C(6,2)", "number"),
                WorkedLine(_("Each of them has 2 right answers and 4 wrong ones."), "(1/3)^2*(2/3)^4"),
                WorkedLine(_("The product is P(X = 2)."), "15*(1/3)^2*(2/3)^4"),
            ),
            marked_bars(
                6,
                Fraction(1, 3),
                lambda k: k == 2,
                _("right answers"),
                _("The formula gives the height of each bar."),
            ),
        ),
        way_in="numbers_put_in",
        practice=("without_joker", "with_joker", "seeds", "guessing_a_quiz"),
        homework=("twice_the_faces",),
        review=("last_hit_decides",),
    )


def numbers_put_in(v: Variant) -> Exercise:
    """The formula, with the paths counted already."""
    n, k, share = v.combination((5, 7), (2, 3, 4), (30, 40, 60, 70))
    p, q, count = share / 100, (100 - share) / 100, comb(n, k)
    return Exercise(
        _(
            "A Bernoulli chain has n = {n} trials with p = {chance}. There are {count} paths with exactly "
            "{k} successes. Work out P(X = {k}).",
            n=n,
            count=count,
            k=k,
            chance=decimal(p, 1),
        ),
        _("Each path has a factor p for every success, and a factor 1 − p for every failure."),
        f"{count}*{p}^{k}*{q}^{n - k}",
        (
            one_path_only(f"{p}^{k}*{q}^{n - k}"),
            Mistake(f"{count}*{q}^{k}*{p}^{n - k}", _("You have swapped successes and failures.")),
        ),
        hints=(
            _("How many failures has such a path, and how likely is each?"),
            _("Multiply the number of paths by the chance of one."),
        ),
    )
