"""A process as a diagram and as a matrix."""

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.pictures import Transitions
from wizardprob.classroom.lessons.transitions import by_convention, sums_to_one, transition_matrix
from wizardprob.classroom.marking import Exercise, Mistake, TableExercise, Variant
from wizardprob.support.language import _


def states_and_transitions() -> Idea:
    """The first period."""
    return Idea(
        title=_("States and transitions"),
        aim=_(
            "Pupils describe a process by its states, and move between a text, a transition diagram and a "
            "transition matrix."
        ),
        opening=_(
            "Everyone throws two dice, keeps those that show red or a wizard, and rethrows the others on "
            "your signal. After each throw, count how many pupils have 0, 1 or 2 matches. Draw an arrow for "
            "each change that happened."
        ),
        activity=_(
            "Guess and simulate whole rounds at the start of the lesson. Then fill in the matrix of the "
            "small game in 'Begin with two dice'. Carrying it forward can wait for the next period."
        ),
        rule=_(
            "In a **Markov chain**, the next step depends only on the present **state**. The "
            "**transition matrix** holds the chance of each step from one state to the next, and of "
            "staying."
        )
        + "\n\n"
        + by_convention(
            rows=_("The arrows that leave a state make up its row."),
            columns=_("The arrows that leave a state make up its column."),
        )
        + " "
        + sums_to_one(),
        can=_("I can describe a process by a transition diagram and a transition matrix."),
        example=WorkedExample(
            _(
                "A hall has 2 lamps. Each lamp that works fails within a month with a chance of 10 %, "
                "independently, and is not replaced. The state is the number of lamps that work. Find the "
                "chances of the steps from state 2."
            ),
            (
                WorkedLine(_("From 2 to 2: both lamps last."), "0.9*0.9"),
                WorkedLine(_("From 2 to 1: either the first fails, or the second."), "2*0.1*0.9"),
                WorkedLine(_("From 2 to 0: both fail."), "0.1*0.1"),
                WorkedLine(_("As a check, add up the arrows that leave the state."), "0.81 + 0.18 + 0.01"),
            ),
            Transitions(
                ("2", "1", "0"),
                (("0.81", "0.18", "0.01"), ("0", "0.9", "0.1"), ("0", "0", "1")),
                _("The number of lamps that work, from one month to the next."),
            ),
        ),
        way_in="missing_arrow",
        practice=("weather_matrix", "too_many", "too_few"),
        homework=("three_lunches",),
        review=("two_stickers",),
    )


def missing_arrow(v: Variant) -> Exercise:
    """The arrows that leave a state add up to 1."""
    to_b, to_c = v.combination(range(6, 42, 4), (5, 8, 15))
    return Exercise(
        _(
            "In a transition diagram, three arrows leave state A. The one to B has {to_b} %, and the one to "
            "C has {to_c} %. The third leads back to A. Give its chance.",
            to_b=to_b,
            to_c=to_c,
        ),
        _("One of the three steps is sure to happen, so their chances add up to 1."),
        f"1 - {to_b}% - {to_c}%",
        (
            Mistake(f"{to_b}% + {to_c}%", _("That is the chance of leaving A.")),
            Mistake(f"1 - {to_b}%", _("An arrow leads to C as well.")),
        ),
        hints=(_("Sketch the three arrows."), _("Imagine 100 people in A. How many of them stay?")),
    )


def three_lunches(v: Variant) -> TableExercise:
    """A matrix of three states, with entries that the text leaves out."""
    to_kiosk, to_home, back, home_back = v.combination((10, 15, 25), (5, 20), (30, 35, 45), (10, 40))
    rows = (
        (100 - to_kiosk - to_home, to_kiosk, to_home),
        (back, 100 - back, 0),
        (home_back, 0, 100 - home_back),
    )
    return transition_matrix(
        _(
            "Pupils have lunch in the canteen (A), at the kiosk (B) or at home (C). Each week {to_kiosk} % "
            "move from A to B, and {to_home} % from A to C. {back} % move from B to A, and {home_back} % "
            "from C to A. All the others stay. Fill in the transition matrix.",
            to_kiosk=to_kiosk,
            to_home=to_home,
            back=back,
            home_back=home_back,
        ),
        _("A step that never happens has the chance 0. Those who stay stand on the diagonal."),
        ("A", "B", "C"),
        [[f"{share}%" for share in row] for row in rows],
        level=2,
        hints=(_("Draw the transition diagram first, with an arrow back to each state."), sums_to_one()),
    )


def two_stickers(v: Variant) -> TableExercise:
    """A matrix whose entries have to be worked out."""
    (kinds,) = v.combination(range(5, 25))
    return transition_matrix(
        _(
            "Each packet holds one of {kinds} equally likely stickers. Ben lacks two of them, and opens one "
            "packet after another. The state is the number of stickers that he lacks. Fill in the "
            "transition matrix.",
            kinds=kinds,
        ),
        _(
            "One packet lowers the state by at most 1. The fewer he lacks, the less likely that is. State 0 "
            "is absorbing."
        ),
        (2, 1, 0),
        ((f"{kinds - 2}/{kinds}", f"2/{kinds}", 0), (0, f"{kinds - 1}/{kinds}", f"1/{kinds}"), (0, 0, 1)),
        level=2,
        hints=(
            _("In each state, how many of the stickers are new to him?"),
            _("Which steps cannot happen with one packet?"),
        ),
    )
