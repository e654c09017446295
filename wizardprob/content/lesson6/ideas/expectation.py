"""The expected value as the average in the long run."""

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.pictures import Bars
from wizardprob.classroom.marking import Exercise, Mistake, Variant
from wizardprob.support.language import _


def expected_value() -> Idea:
    """The first period."""
    return Idea(
        title=_("The expected value"),
        aim=_(
            "Pupils set up the distribution of a random variable, work out its expected value, and read it "
            "as an average in the long run."
        ),
        opening=_(
            "Offer a game with one die: a wizard brings 9 points, and any other face costs 1. Who would "
            "play? Everyone throws six times. Work out the class's average per throw on the board."
        ),
        activity=_(
            "Guess and simulate the points at the start of the lesson. Then derive the formula in 'The "
            "average in the long run'."
        ),
        rule=_(
            "A **random variable** $X$ gives each outcome a number. For its **expected value**, multiply "
            "each value by its chance and add up:\n\n$$E(X) = x_1 \\cdot P(X = x_1) + \\ldots + x_n \\cdot "
            "P(X = x_n)$$\n\nThe average of many trials settles near $E(X)$. No single trial need have this "
            "value."
        ),
        can=_("I can work out an expected value and say what it means."),
        example=WorkedExample(
            _(
                "A wheel has 10 equal fields. One brings 8 points, and three bring 2 points. Each of the "
                "others costs 1 point. Work out the expected points."
            ),
            (
                WorkedLine(_("X is the number of points. Its values are 8, 2 and −1.")),
                WorkedLine(_("The chances add up to 1. That leaves for X = −1:"), "1 - 0.1 - 0.3"),
                WorkedLine(
                    _("Multiply each value by its chance, and add."), "8*0.1 + 2*0.3 - 1*0.6", "number"
                ),
                WorkedLine(_("So 100 spins bring about this many points:"), "100*0.8", "number"),
            ),
            Bars({-1: 0.6, 2: 0.3, 8: 0.1}, _("points"), _("The distribution of X.")),
        ),
        way_in="wheel_average",
        practice=("from_a_table", "never_scored", "two_spins", "last_die"),
        homework=("phone_insurance",),
        review=("club_raffle",),
    )


def wheel_average(v: Variant) -> Exercise:
    """An average of counted results, before any chance."""
    high, often, low = v.combination((6, 9, 13, 15), (2, 3, 4), (1, 2))
    total = f"{high}*{often} + {low}*{10 - often}"
    return Exercise(
        _(
            "In 10 spins of a wheel, Mia got {high} points {often} times. The other spins each brought a "
            "score of {low}. Work out her average per spin.",
            high=high,
            often=often,
            low=low,
        ),
        _("Each score counts as often as it came up. An expected value does the same with chances."),
        f"({total})/10",
        (
            Mistake(f"({high} + {low})/2", _("The two scores did not come up equally often.")),
            Mistake(total, _("That is her total. Divide by the number of spins.")),
        ),
        kind="number",
        unit=_("points"),
        hints=(_("How many points did she get in all?"), _("Share them equally among the 10 spins.")),
    )


def club_raffle(v: Variant) -> Exercise:
    """The gain is the prize less the price."""
    tickets, main, count, small = v.combination((200, 500), (60, 100, 150), (12, 18, 30), (3, 5))
    payout = f"{main}*1/{tickets} + {small}*{count}/{tickets}"
    return Exercise(
        _(
            "A club sells {tickets} raffle tickets at 2 euros each. One ticket wins {main} euros, and "
            "{count} tickets win {small} euros each. X is a buyer's prize less the price of the ticket. "
            "Work out E(X).",
            tickets=tickets,
            main=main,
            count=count,
            small=small,
        ),
        _(
            "Take the price away from the expected prize. The result is negative: on average the buyer "
            "loses, and the club gains."
        ),
        f"{payout} - 2",
        (
            Mistake(payout, _("That is the expected prize. The ticket has a price too.")),
            Mistake(
                f"{payout} - 2*{tickets - count - 1}/{tickets}",
                _("The winners have paid for their tickets too."),
            ),
        ),
        kind="number",
        unit="€",
        level=2,
        hints=(
            _("Write down each prize with its chance."),
            _("Every ticket costs 2 euros, whether it wins or not."),
        ),
    )
