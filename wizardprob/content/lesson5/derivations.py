"""Lesson 5: what pupils work out for themselves."""

from wizardprob.classroom.lessons.parts import Derivation, as_decimal, exactly, one_path_only
from wizardprob.classroom.lessons.transitions import sums_to_one, transition_matrix, vector_table
from wizardprob.classroom.marking import Exercise, Mistake, RegionExercise, TableExercise
from wizardprob.support.language import _

SMALL_GAME = (("4/9", "4/9", "1/9"), ("0", "2/3", "1/3"), ("0", "0", "1"))


def small_game() -> Derivation:
    """The matrix for two dice, and two steps with it."""
    states = range(3)
    matrix = transition_matrix(
        _("How likely is each step from one state to another?"),
        sums_to_one(),
        states,
        SMALL_GAME,
        given=[(2, 0), (2, 1), (2, 2)],
        hints=(
            _("For the steps from state 0, draw the tree for two dice."),
            _("From state 1 you keep your match, so you cannot fall back."),
        ),
    )
    second = vector_table(
        _(
            "The first throw is a step from state 0. What are the chances of the states after the second "
            "throw?"
        ),
        "",
        [_("after throw {n}", n=n) for n in (1, 2)],
        [str(state) for state in states],
        [SMALL_GAME[0], ["4/9*4/9", "4/9*4/9 + 4/9*2/3", "4/9*1/9 + 4/9*1/3 + 1/9"]],
        given=[(0, 0), (0, 1), (0, 2)],
        hints=(
            _("Two paths lead to state 1: by way of 0, and by way of 1."),
            _("Multiply along each path that fits, and add the paths."),
        ),
    )
    third = Exercise(
        _("One more step: how likely is state 2 after the third throw?"),
        "",
        "16/81*1/9 + 40/81*1/3 + 25/81*1",
        (Mistake("16/81*1/9 + 40/81*1/3", _("Whoever has reached state 2 already stays there.")),),
    )
    return Derivation(
        _("the game with two dice"),
        {"matrix": matrix, "second": second, "third": third},
        on_paper=_(
            "Make a table of the chances of getting from each state to each other. How likely is state 2 "
            "after two throws, and after three?"
        ),
    )


def entries() -> Derivation:
    """Two entries of the matrix for seven dice."""
    up = Exercise(
        _("Red 3 with seven dice, and two match. How likely is the step from 2 to 3?"),
        "",
        exactly(5, 1, 2),
        (one_path_only("1/3*(2/3)^4"),),
        hints=(_("How many dice do you rethrow, and how many of them must match?"),),
    )
    down = Exercise(
        _("And the step from 4 to 3?"),
        "",
        "2/3",
        (Mistake("1/3", _("You have too many matches. This time you want the dice not to match.")),),
    )
    return Derivation(
        _("two entries of the large matrix"),
        {"up": up, "down": down},
        on_paper=_("Work out the entries from 2 to 3 and from 4 to 3."),
    )


def limit() -> Derivation:
    """Where the small game is heading."""
    throws = (4, 6, 10)
    table = TableExercise(
        _("Work out the chance of state 2 after so many throws."),
        "",
        [f"n = {n}" for n in throws],
        (_("state 2"),),
        [[as_decimal(f"(1 - (2/3)^{n})^2")] for n in throws],
        totals=False,
        kind="chance",
        hints=(
            _("You need no matrix. Follow a single die."),
            _("How likely is it to match in the end? And all of them?"),
        ),
    )
    enough = RegionExercise(
        _("Close in on the limit. For which n is the chance at least 90 %?"),
        _("7 throws give 88.6 %, and 8 give 92.3 %."),
        "n >= 8",
        (Mistake("n >= 7", _("That is just too few. Here you must round up.")),),
    )
    end = Exercise(
        _("Which number does the chance approach as n grows?"),
        _("(2/3)^n approaches 0. In the long run the absorbing state collects everything."),
        "1",
    )
    return Derivation(
        _("the limit"),
        {"table": table, "enough": enough, "end": end},
        on_paper=_("Work out the chance of state 2 after 4, 6 and 10 throws. Where is it heading?"),
    )
