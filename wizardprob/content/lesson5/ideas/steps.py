"""Carrying a distribution forward."""

from fractions import Fraction

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.pictures import Transitions
from wizardprob.classroom.lessons.transitions import by_convention, vector_table
from wizardprob.classroom.marking import Exercise, Mistake, TableExercise, Variant
from wizardprob.support.language import _


def step_by_step() -> Idea:
    """The second period."""
    step = by_convention(rows=r"v \cdot M", columns=r"M \cdot v")
    two = by_convention(rows=r"v \cdot M^2", columns=r"M^2 \cdot v")
    return Idea(
        title=_("From one distribution to the next"),
        aim=_(
            "Pupils carry a distribution forward by one and by two steps, and compare policies by their "
            "chances."
        ),
        opening=_(
            "The whole class stands at the window, each with a die. On your signal, those at the window go "
            "to the door on red or a wizard, and those at the door come back on a fool. Have the numbers "
            "predicted before each of three rounds."
        ),
        activity=_(
            "Finish 'Begin with two dice': carry the small game through three throws, and compare the "
            "answer for seven dice with the guesses. Quick pairs go on to 'Build your own policy'."
        ),
        rule=_(
            "A state's new share is the sum of all that arrives there: each old share times the chance on "
            "its arrow.\n\nSo one step turns the distribution $v$ into ${step}$, and two steps into "
            "${two}$. Each entry of $M^2$ is a sum over paths.",
            step=step,
            two=two,
        ),
        can=_("I can work out the distribution after one step and after several."),
        example=WorkedExample(
            _(
                "Gym A has 600 members and gym B 400. Each year 20 % move from A to B, and 10 % from B to "
                "A. How many members does A have after 2 years?"
            ),
            (
                WorkedLine(
                    _("After one year, A has those who stayed and those who came."),
                    "0.8*600 + 0.1*400",
                    "number",
                ),
                WorkedLine(
                    _("The same goes for B. Together they still have 1000."), "0.2*600 + 0.9*400", "number"
                ),
                WorkedLine(
                    _("The second year begins with these new numbers. Then A has:"),
                    "0.8*520 + 0.1*480",
                    "number",
                ),
            ),
            Transitions(
                ("A", "B"),
                (("0.8", "0.2"), ("0.1", "0.9")),
                _("The members of the two gyms in the first year."),
                ("600", "400"),
                1,
            ),
        ),
        way_in="those_who_stay",
        practice=("hired_bikes", "entries_squared", "two_steps", "keep_them_all"),
        homework=("two_years_on", "won_a_few"),
        review=("all_or_nothing",),
    )


def those_who_stay(v: Variant) -> Exercise:
    """One step, with those who arrive counted already."""
    members, leave, come = v.combination((200, 300, 400, 500), (10, 15, 30), (12, 25))
    return Exercise(
        _(
            "A club has {members} members. In one year {leave} % of them leave, and {come} new members "
            "join. How many members does it have then?",
            members=members,
            leave=leave,
            come=come,
        ),
        _("Add those who stay and those who arrive. Every step of a chain works like that."),
        f"{members}*{(100 - leave) / 100} + {come}",
        (
            Mistake(f"{members}*{100 - leave}%", _("The new members are missing.")),
            Mistake(f"{members}*{leave}% + {come}", _("You have counted those who leave. How many stay?")),
        ),
        kind="number",
        hints=(_("What percentage of the members stays?"), _("How many members is that?")),
    )


def two_years_on(v: Variant) -> TableExercise:
    """A whole distribution, for two steps."""
    start, leave, come = v.combination((20, 40, 70, 90), (10, 20, 30), (5, 40))
    a, b = Fraction(start, 100), Fraction(100 - start, 100)
    years = []
    for _year in range(2):
        from_a, from_b = f"{float(a)}*{(100 - leave) / 100}", f"{float(b)}*{come / 100}"
        years.append((f"{from_a} + {from_b}", f"{float(a)}*{leave / 100} + {float(b)}*{(100 - come) / 100}"))
        a = (a * (100 - leave) + b * come) / 100
        b = 1 - a
    return vector_table(
        _(
            "In a town, {start} % of the households buy their electricity from A, and the others from B. "
            "Each year {leave} % move from A to B, and {come} % from B to A. Work out the shares after one "
            "year and after two.",
            start=start,
            leave=leave,
            come=come,
        ),
        _("The result of the first year is the start of the second. The two shares always add up to 1."),
        (_("after one year"), _("after two years")),
        ("A", "B"),
        years,
        level=2,
        hints=(
            _("Add those who stay with A and those who come to A."),
            _("Repeat the step with the new shares."),
        ),
    )
