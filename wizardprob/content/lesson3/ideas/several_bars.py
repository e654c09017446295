"""Events that are made of several bars."""

from fractions import Fraction

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.marking import Exercise, Mistake, Variant
from wizardprob.content.counts import marked_bars
from wizardprob.support.language import _


def at_least_at_most() -> Idea:
    """The third period."""
    return Idea(
        title=_("At least and at most"),
        aim=_(
            "Pupils turn words into values of X, add up bars, and use the opposite event where it is shorter."
        ),
        opening=_(
            "Everyone throws seven dice and counts the reds. Call out events, and whoever has one stands "
            "up: at least 2, more than 2, at most 2, fewer than 2. For which two calls does everybody stand "
            "exactly once?"
        ),
        activity=_(
            "Guess the chance of each event from the opening, and compare with the share who stood up. Then "
            "check in 'Exactly, at least, at most'."
        ),
        rule=_(
            "Add the bars that belong to the event. 'At most $k$' and 'at least $k$' both include $k$. The "
            "opposite event is often shorter:\n\n$$P(X \\ge k) = 1 - P(X \\le k - 1)$$"
        ),
        can=_("I can work out chances for 'at least' and 'at most'."),
        example=WorkedExample(
            _(
                "Mia buys 8 tickets. Each wins with a chance of 25 %, independently. Work out the chance of "
                "at least 2 wins."
            ),
            (
                WorkedLine(_("The event has seven bars, but its opposite only two: X = 0 and X = 1.")),
                WorkedLine(_("No ticket wins:"), "0.75^8"),
                WorkedLine(_("Exactly one ticket wins:"), "8*0.25*0.75^7"),
                WorkedLine(_("Take both away from 1."), "1 - 0.75^8 - 8*0.25*0.75^7"),
            ),
            marked_bars(
                8,
                Fraction(1, 4),
                lambda k: k >= 2,
                _("winning tickets"),
                _("The marked bars belong to 'at least 2'."),
            ),
        ),
        way_in="bars_added",
        practice=("bars_of_event", "at_most_one_broken", "so_many_or_more"),
        homework=("overbooked",),
        review=("between_two_counts",),
    )


def bars_added(v: Variant) -> Exercise:
    """A sum of bars whose heights are given."""
    none, one, two = v.combination((8, 11, 14, 17), (22, 27, 33), (24, 31))
    return Exercise(
        _(
            "A distribution has P(X = 0) = {none} %, P(X = 1) = {one} % and P(X = 2) = {two} %. The rest "
            "belongs to greater counts. Work out the chance that X is at most 2.",
            none=none,
            one=one,
            two=two,
        ),
        _("'At most 2' means 0, 1 or 2. Add these three bars."),
        f"{none}% + {one}% + {two}%",
        (
            Mistake(f"{none}% + {one}%", _("'At most 2' includes 2 itself.")),
            Mistake(f"{one}% + {two}%", _("0 is at most 2 as well.")),
        ),
        hints=(_("Which counts are at most 2?"), _("Add their chances.")),
    )


def at_most_one_broken(v: Variant) -> Exercise:
    """Two bars, each by the formula."""
    n, share = v.combination((6, 10, 12, 18, 20), (3, 4, 6, 8))
    p, q = share / 100, (100 - share) / 100
    none, one = f"{q}^{n}", f"{n}*{p}*{q}^{n - 1}"
    return Exercise(
        _(
            "A box holds {n} eggs. Each is cracked with a chance of {share} %, independently. Work out the "
            "chance that at most one is cracked.",
            n=n,
            share=share,
        ),
        _("Add the bars for no cracked egg and for exactly one."),
        f"{none} + {one}",
        (
            Mistake(one, _("That is exactly one. 'At most one' also allows none.")),
            Mistake(
                f"{none} + {p}*{q}^{n - 1}", _("The cracked egg can be any of them. How many paths is that?")
            ),
        ),
        level=2,
        hints=(
            _("Which numbers of cracked eggs belong to the event?"),
            _("Use the formula for each of these values, and add."),
        ),
    )


def between_two_counts(v: Variant) -> Exercise:
    """Words with two ends."""
    n, share, low = v.combination((8, 10, 12), (30, 35, 40), (2, 3))
    high = low + 2
    before, first, last = (
        f"C({n},{k})*{share / 100}^{k}*{(100 - share) / 100}^{n - k}" for k in range(low, high + 1)
    )
    ends = _("Check both ends. 'At least' and 'at most' include the number; 'more' and 'fewer' do not.")
    return Exercise(
        _(
            "{n} customers enter a shop. Each pays in cash with a chance of {share} %, independently. Work "
            "out the chance that more than {low}, but at most {high} of them do.",
            n=n,
            share=share,
            low=low,
            high=high,
        ),
        _("The event has two bars: {next_up} and {high}.", high=high, next_up=low + 1),
        f"{first} + {last}",
        (Mistake(f"{before} + {first} + {last}", ends), Mistake(first, ends)),
        level=2,
        hints=(
            _("Ask of each end: does this number itself fit?"),
            _("Use the formula for each of these values, and add."),
        ),
    )
