"""Longer tasks on the expected value and the spread of a payout."""

from fractions import Fraction

from wizardprob.classroom.lessons.long_tasks import TaskVariant
from wizardprob.classroom.marking import Exercise, Mistake, TextExercise, Variant
from wizardprob.support.figures import decimal
from wizardprob.support.language import _


def golden_balls(v: Variant) -> TaskVariant:
    """Without aids: two draws without replacement, and what they pay on average."""
    gold, white, prize = v.combination(
        range(2, 5),
        range(2, 8),
        range(2, 11),
        where=lambda gold, white, prize: (
            gold <= white <= 10 - gold and 2 * gold * prize % (gold + white) == 0
        ),
    )
    n = gold + white
    mean, games = 2 * gold * prize // n, v.of(200, 150, 300, 250)
    stake = mean + v.of(1, 2, 1)
    one, two = Fraction(2 * gold * white, n * (n - 1)), Fraction(gold * (gold - 1), n * (n - 1))
    context = _(
        "An urn holds {gold} golden and {white} white balls. For a stake of {stake} euros, a player draws "
        "two balls without replacement, and is paid {prize} euros for each golden one.",
        gold=gold,
        white=white,
        stake=stake,
        prize=prize,
    )
    nothing = Exercise(
        _("Calculate the probability that nothing is paid out."),
        _("Both balls are white, and one ball is missing at the second draw."),
        f"{white}/{n}*{white - 1}/{n - 1}",
        (Mistake(f"({white}/{n})^2", _("That holds if the first ball is put back.")),),
        points=2,
    )
    expected = TextExercise(
        _("Show that the expected value of the payout is €{mean}.", mean=mean),
        _("Each payout is weighted with its probability."),
        _(
            "One golden ball has the probability {one}, and two have {two}. So {sum}.",
            one=one,
            two=two,
            sum=f"E(X) = {prize} · {one} + {2 * prize} · {two} = {mean}",
        ),
        (
            _("The probability of exactly one golden ball is right."),
            _("The probability of two golden balls is right."),
            _("The expected value is calculated from them."),
        ),
        level=2,
        points=3,
    )
    profit = Exercise(
        _("State the profit in euros that the organiser can expect from {games} games.", games=games),
        _("In each game he takes the stake, and on average pays out the expected value."),
        f"{games}*({stake}-{mean})",
        (Mistake(f"{games}*{stake}", _("Those are the takings. The payouts are still to be taken away.")),),
        kind="number",
        unit="€",
        points=1,
    )
    claim = TextExercise(
        _(
            "A player says: 'If the first ball were put back, I could draw the same golden ball twice. So I "
            "would be paid more on average.' Assess this statement."
        ),
        _("Two golden balls become more likely, but so do two white ones."),
        _(
            "The statement is false. With replacement each draw is golden with the probability {p}, so the "
            "expected payout is {sum} euros, as before.",
            p=Fraction(gold, n),
            sum=f"2 · {Fraction(gold, n)} · {prize} = {mean}",
        ),
        (_("The expected value with replacement is found."), _("The statement is judged false.")),
        level=3,
        points=2,
    )
    return TaskVariant(context, (nothing, expected, profit, claim))


def school_fair(v: Variant) -> TaskVariant:
    """With aids: a distribution, its mean and spread, and a fair game."""
    share, top, second = v.combination((20, 30, 40), range(10, 31), (3, 4, 5, 6))
    p = Fraction(share, 100)
    three, two = p**3, 3 * p**2 * (1 - p)
    mean = top * three + second * two
    stake, games = int(mean + Fraction(1, 4)) + 1, v.of(400, 250, 600)
    context = _(
        "At a school fair, a wheel of fortune shows a star with a probability of {share} %. For a stake of "
        "€{stake} it is spun three times. Three stars pay €{top}, exactly two stars pay €{second}, and "
        "anything else pays nothing.",
        share=share,
        stake=stake,
        top=top,
        second=second,
    )
    star, blank = decimal(p, 1), decimal(1 - p, 1)
    chances = TextExercise(
        _(
            "Show that the probability is {three} for three stars, and {two} for exactly two.",
            three=decimal(three, 3),
            two=decimal(two, 3),
        ),
        _("The spins are independent of each other."),
        _(
            "One path has three stars: {three}. Three paths have exactly two: {two}.",
            three=f"{star}³ = {decimal(three, 3)}",
            two=f"3 · {star}² · {blank} = {decimal(two, 3)}",
        ),
        (
            _("The term for three stars is right."),
            _("The probability of one path with two stars is right."),
            _("All three such paths are counted."),
        ),
        points=3,
    )
    payout = f"{top}*{float(three)}+{second}*{float(two)}"
    profit = Exercise(
        _(
            "Calculate the profit in euros that the school can expect from {games} games. (To check: a game "
            "pays about €{mean} on average.)",
            games=games,
            mean=decimal(mean),
        ),
        _("The expected payout is taken from the stake."),
        f"{games}*({stake}-({payout}))",
        (Mistake(f"{games}*{stake}", _("Those are the takings. The payouts are still to be taken away.")),),
        kind="number",
        unit="€",
        level=2,
        points=4,
    )
    prizes = f"({top}-{float(mean)})^2*{float(three)}+({second}-{float(mean)})^2*{float(two)}"
    variance = f"{prizes}+{float(mean)}^2*{float(1 - three - two)}"
    spread = Exercise(
        _("Determine the standard deviation of the payout of one game, in euros."),
        _("The squared distance of each payout from the mean is weighted with its probability."),
        f"sqrt({variance})",
        (
            Mistake(variance, _("That is the variance. Take its root.")),
            Mistake(f"sqrt({prizes})", _("The payout 0 is missing. It deviates from the mean too.")),
        ),
        kind="number",
        unit="€",
        level=2,
        points=4,
    )
    fair = Exercise(
        _(
            "Next year another wheel is to be spun twice for the same stake. Two stars pay €{top}, and for "
            "exactly one the stake is paid back. Determine the probability of a star for which this game is "
            "fair.",
            top=top,
        ),
        _(
            "In a fair game the expected payout is the stake: {equation}. One solution lies between 0 and 1.",
            equation=f"{top} · p² + {stake} · 2p · (1 − p) = {stake}",
        ),
        f"{stake}/({stake}+sqrt({stake}*{top - stake}))",
        (Mistake(f"sqrt({stake}/{top})", _("That leaves out the stake that is paid back.")),),
        level=3,
        points=3,
    )
    return TaskVariant(context, (chances, profit, spread, fair))
