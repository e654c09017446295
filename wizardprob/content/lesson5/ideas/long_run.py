"""Where a chain ends up."""

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.parts import opposite
from wizardprob.classroom.lessons.pictures import Transitions
from wizardprob.classroom.lessons.transitions import by_convention
from wizardprob.classroom.marking import ChoiceExercise, Exercise, Mistake, Variant
from wizardprob.content.counts import rotated
from wizardprob.support.language import _


def in_the_long_run() -> Idea:
    """The third period."""
    step = by_convention(rows=r"v \cdot M", columns=r"M \cdot v")
    return Idea(
        title=_("In the long run"),
        aim=_(
            "Pupils tell a chain that ends in an absorbing state from one that settles, and work out a "
            "stationary distribution."
        ),
        opening=_(
            "Each year gym A loses 20 % of its members to B, and B only 10 % to A. Will A die out? After a "
            "vote, each pair picks its own start for 900 members and works out five years. Compare the "
            "results."
        ),
        activity=_(
            "Guess how many throws two dice need until both match, and try it with real dice. Then work "
            "through 'If you could go on for ever', and compare that chain with the gyms."
        ),
        rule=_(
            "An **absorbing** state is never left. If it can be reached from every state, the chain ends "
            "there in the long run.\n\nA **stationary distribution** $v$ stays as it is: ${step} = v$. Then "
            "as much leaves each state as arrives.",
            step=step,
        ),
        can=_("I can work out a stationary distribution, and recognise an absorbing state."),
        example=WorkedExample(
            _(
                "Gyms A and B have 900 members together. Each year 20 % move from A to B, and 10 % from B "
                "to A. How many members does A have in the long run?"
            ),
            (
                WorkedLine(_("Let A have x members. As many must leave as come: 0.2 · x = 0.1 · (900 − x).")),
                WorkedLine(_("That gives 0.3 · x = 90. Solve for x."), "90/0.3", "number"),
                WorkedLine(
                    _("As a check, one more year leaves A as it is, though members still move."),
                    "0.8*300 + 0.1*600",
                    "number",
                ),
            ),
            Transitions(
                ("A", "B"),
                (("0.8", "0.2"), ("0.1", "0.9")),
                _("Even if all begin at A, the numbers change less and less."),
                ("900", "0"),
                6,
            ),
        ),
        way_in="net_flow",
        practice=("found_by_then", "which_is_steady", "steady_share", "all_must_match"),
        homework=("steady_scooters",),
        review=("wanted_share",),
    )


def net_flow(v: Variant) -> Exercise:
    """The two flows that a stationary distribution balances."""
    town, country, leave, come = v.combination((2100, 3200), (4000, 5500, 7000), (2, 3), (4, 5, 6))
    arrive, go = f"{country}*{come / 100}", f"{town}*{leave / 100}"
    return Exercise(
        _(
            "{town} people live in a town, and {country} around it. In one year {leave} % of the town's "
            "people move out, and {come} % of the others move in. By how many people does the town grow?",
            town=town,
            country=country,
            leave=leave,
            come=come,
        ),
        _("More come than go, so this distribution is not stationary yet."),
        f"{arrive} - {go}",
        (
            Mistake(arrive, _("Some people also move out of the town.")),
            Mistake(f"{town}*({come}% - {leave}%)", _("The two percentages are shares of different groups.")),
        ),
        kind="number",
        hints=(_("How many people move in?"), _("How many people move out?")),
    )


def found_by_then(v: Variant) -> Exercise:
    """The chance of an absorbing state after some steps."""
    share, days = v.combination((15, 20, 25, 30, 40), range(3, 8))
    lost = f"{(100 - share) / 100}^{days}"
    return Exercise(
        _(
            "A key is lost. On each day on which it is still lost, it is found with a chance of {share} %. "
            "The state 'found' is absorbing. Work out its chance after {days} days.",
            share=share,
            days=days,
        ),
        _(
            "Only one path stays in 'lost'. Its chance shrinks towards 0, so in the long run the key is "
            "found."
        ),
        f"1 - {lost}",
        (
            opposite(lost),
            Mistake(
                f"{(100 - share) / 100}^{days - 1}*{share / 100}",
                _("That is the chance of finding it on the last day. It may turn up earlier."),
            ),
        ),
        hints=(
            _("Draw the transition diagram with its two states."),
            _("How likely is it that the key stays lost on every day?"),
        ),
    )


def which_is_steady(v: Variant) -> ChoiceExercise:
    """Testing a distribution, before solving for one."""
    leave, come, size = v.combination((10, 30, 50), (20, 40), (10, 20, 30, 40, 50))
    half = size * (leave + come) // 2
    steady, swapped, even = (f"A: {a}, B: {2 * half - a}" for a in (size * come, size * leave, half))
    return ChoiceExercise(
        _(
            "Each month {leave} % of the users of app A move to app B, and {come} % of the users of B move "
            "to A. Which distribution of the users is stationary?",
            leave=leave,
            come=come,
        ),
        _(
            "With this distribution, {flow} users move in each direction. So both numbers stay as they are.",
            flow=size * come * leave // 100,
        ),
        rotated(v, (steady, swapped, even)),
        steady,
        (
            Mistake(swapped, _("The app that loses the greater share must be the smaller one.")),
            Mistake(even, _("Two states need not be equally likely, even in the long run.")),
        ),
        level=2,
        hints=(
            _("For each distribution, work out how many move from A to B."),
            _("Do just as many move the other way?"),
        ),
    )


def steady_scooters(v: Variant) -> Exercise:
    """A stationary distribution in numbers."""
    leave, come, size = v.combination((15, 25, 35), (10, 20, 30, 40), (6, 7, 9, 11, 13))
    total = size * (leave + come)
    return Exercise(
        _(
            "A firm has {total} scooters. Each day {leave} % of those in the centre end up in the suburbs, "
            "and {come} % of those in the suburbs end up in the centre. Find the number in the centre that "
            "stays the same from day to day.",
            total=total,
            leave=leave,
            come=come,
        ),
        _(
            "As many must leave as come: {leave} % · x = {come} % · ({total} − x).",
            leave=leave,
            come=come,
            total=total,
        ),
        f"{total}*{come}/({leave} + {come})",
        (
            Mistake(str(size * leave), _("That is the number in the suburbs.")),
            Mistake(f"{total}/2", _("Two states need not be equally likely, even in the long run.")),
        ),
        kind="number",
        level=2,
        hints=(
            _("Call the number in the centre x. How many are in the suburbs then?"),
            _("Set the two daily flows equal."),
        ),
    )


def wanted_share(v: Variant) -> Exercise:
    """From the stationary distribution back to a transition."""
    come, goal = v.combination((3, 6, 9, 12, 18), (20, 25, 40, 60, 75))
    return Exercise(
        _(
            "Each year {come} % of the commuters without a season ticket buy one. In the long run, {goal} % "
            "of all commuters are to have one. Find the share of the holders who may give theirs up each "
            "year.",
            come=come,
            goal=goal,
        ),
        _(
            "At the goal, as many must leave as come: x · {goal} % = {come} % · {rest} %.",
            goal=goal,
            come=come,
            rest=100 - goal,
        ),
        f"{come / 100}*{(100 - goal) / 100}/{goal / 100}",
        (
            Mistake(f"{come}%", _("The two flows must be equal as numbers of people, not as percentages.")),
            Mistake(
                f"{come}%*{100 - goal}%",
                _("That is a share of all commuters. Give it as a share of the holders."),
            ),
        ),
        level=3,
        hints=(
            _("Imagine 10,000 commuters at the goal. How many buy a ticket in one year?"),
            _("Just as many may give theirs up."),
        ),
    )
