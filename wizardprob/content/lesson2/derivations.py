"""Lesson 2: what pupils work out for themselves."""

from wizardprob.classroom.lessons.parts import (
    Derivation,
    as_decimal,
    chances_added,
    paths_taken_as_equal,
    throws_multiplied,
)
from wizardprob.classroom.lessons.path_tasks import GrowTree
from wizardprob.classroom.marking import (
    Branch,
    Exercise,
    Mistake,
    RegionExercise,
    TableExercise,
    TreeExercise,
    stages,
)
from wizardprob.support.language import _


def players() -> Derivation:
    """Send imagined players through the tree for two tries."""
    arrivals = TableExercise(
        _(
            "36 players set off through this tree. At each fork, exactly a sixth of them get red. How "
            "many arrive at each end?"
        ),
        _("The second group is a sixth of five sixths of all players."),
        (_("red at once"), _("red on the second try"), _("no red")),
        (_("how many"),),
        [[6], [5], [25]],
        totals=False,
        hints=(_("Only those without red throw again. How many are they?"),),
    )
    share = Exercise(
        _("So what share of the players gets red?"),
        "",
        "(6 + 5)/36",
        (throws_multiplied("2/6"), paths_taken_as_equal("2/3")),
    )
    return Derivation(
        _("the path rules"),
        {"arrivals": arrivals, "share": share},
        on_paper=_("Send 36 players through the tree. How many arrive at each end?"),
    )


def tree() -> Derivation:
    """Grow the tree for three tries, label it, and add its paths."""
    grow = GrowTree(
        _(
            "Here is the first throw. Tap + wherever the die is thrown again. In the end, the tree "
            "must show all three tries."
        ),
        _("The tree forks only after a throw without red. It has four paths."),
        3,
    )
    label = TreeExercise(
        _("Write the chance on each branch. Then work out the chance of each whole path."),
        "",
        stages({_("red"): "1/6", _("not red"): "5/6"}, 3, stop_at=[_("red")]),
        hints=(_("Along a path, multiply."),),
    )
    total = Exercise(
        _("What is the chance of getting red within three tries?"),
        "",
        "1/6 + 5/36 + 25/216",
        (throws_multiplied("3/6"), paths_taken_as_equal("3/4")),
        hints=(_("Add the paths that end in red."),),
    )
    return Derivation(
        _("the tree for three tries"),
        {"grow": grow, "label": label, "total": total},
        on_paper=_(
            "Draw the tree for three tries. Label its branches and paths. Work out the chance of red."
        ),
    )


def enough_tries() -> Derivation:
    """Close in on the number of tries that makes red nearly sure."""
    tries = (5, 10, 15)
    table = TableExercise(
        _("You have n tries. Work out the chance of at least one red."),
        "",
        [f"n = {n}" for n in tries],
        (_("at least one red"),),
        [[as_decimal(f"1 - (5/6)^{n}")] for n in tries],
        totals=False,
        kind="chance",
        hints=(_("First work out 'never'. Then take that away from 1."),),
    )
    limit = RegionExercise(
        _("Close in on the limit. For which n is the chance at least 90 %?"),
        _("12 tries give 88.8 %, and 13 give 90.7 %. No number of tries gives 100 %."),
        "n >= 13",
        (Mistake("n >= 12", _("That is just too few. Here you must round up.")), chances_added("n >= 6")),
    )
    return Derivation(
        _("the limit"),
        {"table": table, "limit": limit},
        on_paper=_("Work out the chance for 5, 10 and 15 tries. Then close in on the limit."),
        after_answer=True,
    )


def deck() -> Derivation:
    """The tree in which each stage has one card less."""
    double, other = _("double"), _("other")

    def fork(cards: int, rounds: int) -> list[Branch]:
        later = fork(cards - 1, rounds - 1) if rounds > 1 else []
        return [Branch(double, f"1/{cards}"), Branch(other, f"{cards - 1}/{cards}", later)]

    label = TreeExercise(
        _("Complete the tree for three rounds. A card that has been drawn stays out."),
        _("What do you notice about the first three paths?"),
        fork(11, 3),
        hints=(_("How many cards are left for the second round?"),),
    )
    total = Exercise(
        _("What is the chance that the double round is among the first three?"),
        "",
        "1/11 + 1/11 + 1/11",
        (Mistake("1 - (10/11)^3", _("That would hold if each card were put back.")),),
    )
    return Derivation(
        _("a tree with a memory"),
        {"label": label, "total": total},
        on_paper=_("Draw the tree for three rounds. How many cards are left at each fork?"),
    )
