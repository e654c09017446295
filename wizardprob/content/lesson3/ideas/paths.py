"""Bernoulli chains, and the number of their paths."""

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.parts import one_path_only, paths_taken_as_equal
from wizardprob.classroom.lessons.pictures import Tree
from wizardprob.classroom.marking import Exercise, Mistake, TableExercise, Variant, stages
from wizardprob.support.language import _


def counting_paths() -> Idea:
    """The first period."""
    goal = _("a goal")
    return Idea(
        title=_("Bernoulli chains and their paths"),
        aim=_(
            "Pupils see that all paths with the same number of successes are equally likely, and count them "
            "with the binomial coefficient."
        ),
        opening=_(
            "Five pupils stand in a row, and exactly two of them are to raise a hand. Have the class guess "
            "how many patterns there are, then find them all. How can we be sure that none is missing?"
        ),
        activity=_(
            "Guess and simulate at the start of the lesson; the answer comes in the next period. Work "
            "through 'Three dice first' and 'Count the paths'."
        ),
        rule=_(
            "A **Bernoulli chain** repeats a trial with two outcomes, independently and with the same $p$. "
            "All paths with $k$ successes in $n$ trials are equally likely. Their number is the **binomial "
            "coefficient** $\\binom{n}{k}$, nCr on a calculator. For example:\n\n$$\\binom{5}{2} = \\frac{5 "
            "\\cdot 4}{2 \\cdot 1} = 10$$"
        ),
        can=_("I can count the paths with a given number of successes."),
        example=WorkedExample(
            _(
                "Lena takes 3 penalties. Each scores with a chance of 80 %, independently. Work out the "
                "chance of exactly 2 goals."
            ),
            (
                WorkedLine(_("One path that fits is: goal, goal, no goal."), "0.8*0.8*0.2"),
                WorkedLine(
                    _(
                        "The other paths have the same factors in another order. Count them all: choose the "
                        "2 goals among the 3 shots."
                    ),
                    "C(3,2)",
                    "number",
                ),
                WorkedLine(_("Multiply the number of paths by the chance of one."), "3*0.128"),
            ),
            Tree(
                stages({goal: "0.8", _("no goal"): "0.2"}, 3),
                _("The bold paths have exactly two goals."),
                lambda path: path.count(goal) == 2,
            ),
        ),
        way_in="one_given_order",
        practice=("one_miss_anywhere", "count_paths", "choose_a_team"),
        homework=("green_mornings",),
        review=("cards_not_dice",),
    )


def one_given_order(v: Variant) -> Exercise:
    """The chance of one path."""
    share, hits = v.combination((40, 55, 60, 65, 70, 85, 90), (2, 3, 4))
    p, q = share / 100, (100 - share) / 100
    return Exercise(
        _(
            "Ben hits a target with a chance of {share} % on each throw, independently. Work out the chance "
            "that he hits {hits} times in a row and then misses.",
            share=share,
            hits=hits,
        ),
        _("The order is given, so this is a single path. Multiply along it."),
        f"{p}^{hits}*{q}",
        (
            Mistake(f"{p}^{hits}", _("The miss at the end needs a factor too.")),
            Mistake(
                f"{hits + 1}*{p}^{hits}*{q}", _("That allows the miss to come anywhere. Here it comes last.")
            ),
        ),
        hints=(_("How likely is a miss?"), _("Draw just this path, and write the chances on its branches.")),
    )


def one_miss_anywhere(v: Variant) -> Exercise:
    """Paths that can still be listed."""
    n, share = v.combination((3, 4, 5), (55, 60, 65, 70, 75, 85, 90))
    path = f"{share / 100}^{n - 1}*{(100 - share) / 100}"
    return Exercise(
        _(
            "A biathlete fires {n} shots. Each hits with a chance of {share} %, independently. Work out the "
            "chance of exactly one miss.",
            n=n,
            share=share,
        ),
        _("The miss can be any of the {n} shots. These paths are all equally likely.", n=n),
        f"{n}*{path}",
        (one_path_only(path), paths_taken_as_equal(f"{n}/2^{n}")),
        hints=(
            _("Write down all orders with exactly one miss."),
            _("Work out one path, then count the paths."),
        ),
    )


def choose_a_team(v: Variant) -> Exercise:
    """The binomial coefficient beyond trees."""
    n, k = v.combination(range(9, 21), (3, 4, 5))
    in_order = "*".join(str(n - taken) for taken in range(k))
    return Exercise(
        _("Of {n} pupils, {k} are to be chosen for a team. Work out the number of possible teams.", n=n, k=k),
        _("Each team is a path: every pupil is either in or out, and exactly {k} are in.", k=k),
        f"C({n},{k})",
        (
            Mistake(in_order, _("That counts each team in every order. Divide by the number of orders.")),
            Mistake(f"{n}^{k}", _("Nobody can be chosen twice, and the order does not matter.")),
        ),
        kind="number",
        level=2,
        hints=(
            _("How many choices are there for the first place, and how many for the second?"),
            _("In how many orders can the same team be chosen?"),
        ),
    )


def green_mornings(v: Variant) -> TableExercise:
    """One path, the number of paths, and their product."""
    days, share = v.combination((4, 5, 6), (20, 30, 40, 60, 70, 80))
    path = f"{share / 100}^2*{(100 - share) / 100}^{days - 2}"
    return TableExercise(
        _(
            "Each morning, a traffic light is green for Mia with a chance of {share} %, independently. Look "
            "at {days} mornings and the event 'green exactly twice'. Fill in the table, with the chances as "
            "decimals.",
            share=share,
            days=days,
        ),
        _("All paths of the event have the same factors. So multiply the chance of one by their number."),
        (_("chance of one path"), _("number of paths"), _("chance of the event")),
        (_("green exactly twice"),),
        ((path,), (f"C({days},2)",), (f"C({days},2)*{path}",)),
        totals=False,
        level=2,
        hints=(
            _("Begin with the path on which the first two mornings are green."),
            _("In how many ways can the two green mornings be chosen?"),
        ),
    )
