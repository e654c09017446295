"""Lesson 7: what pupils work out for themselves."""

from wizardprob.classroom.lessons.parts import Derivation, exactly, minus_forgotten
from wizardprob.classroom.marking import Exercise, Mistake, TableExercise
from wizardprob.support.language import _, ngettext

# For each number of matches after the first throw, as the text's table has them: its chance and its value.
_FIRST_THROW = (
    (5.9, 58.0),
    (20.5, 66.5),
    (30.7, 74.1),
    (25.6, 100),
    (12.8, 88.9),
    (3.8, 79.0),
    (0.6, 72.9),
    (0.05, 69.8),
)


def last_throw() -> Derivation:
    """Every move on the last throw."""
    counts = range(1, 6)
    table = TableExercise(
        _("Work out the chance of exactly one match for each number of dice that you could rethrow."),
        "",
        [ngettext("{n} die", "{n} dice", n) for n in counts],
        (_("a hit"),),
        [[exactly(n, 1, 2)] for n in counts],
        given=[(0, 0)],
        totals=False,
        kind="chance",
        hints=(
            _("One die matches, with 1/3. Each of the others does not, with 2/3."),
            _("Work out one path, then count the paths."),
        ),
    )
    return Derivation(
        _("the last throw"),
        {"table": table},
        on_paper=_("Make a table of the chance of a hit for one to five dice."),
    )


def step_back() -> Derivation:
    """Two moves with two throws left."""
    table = TableExercise(
        _(
            "You have two matches and rethrow two other dice. How likely is each new number of matches, and "
            "what is its value in the table above?"
        ),
        "",
        [_("{n} matches", n=n) for n in (2, 3, 4)],
        (_("probability"), _("its value")),
        [["4/9", "4/9"], ["4/9", 1], ["1/9", "2/3"]],
        totals=False,
        kind="chance",
    )
    two = Exercise(
        _("So what is this move worth?"),
        "",
        "4/9*4/9 + 4/9*1 + 1/9*2/3",
        (Mistake("(4/9 + 1 + 2/3)/3", _("The results are not equally likely. Weight each by its chance.")),),
    )
    three = Exercise(
        _("Do the same for rethrowing three dice. What is that move worth?"),
        "",
        "8/27*4/9 + 4/9*1 + 2/9*2/3 + 1/27*4/9",
        hints=(_("Now you can end up with two, three, four or five matches."),),
    )
    return Derivation(
        _("one step back"),
        {"table": table, "two": two, "three": three},
        on_paper=_("Work out the value of rethrowing two of the other dice, and of rethrowing three."),
    )


def first_throw() -> Derivation:
    """The last average."""
    total = Exercise(
        _("Work out the value of the whole round from the table above."),
        _("That is the figure from the beginning of the lesson, but for rounding."),
        " + ".join(f"{chance}%*{value}%" for chance, value in _FIRST_THROW),
    )
    return Derivation(
        _("the whole round"), {"total": total}, on_paper=_("Carry out this last sum."), after_answer=True
    )


def staying_in() -> Derivation:
    """The rider's decision."""
    dice = Exercise(
        _("How many dice will Ben rethrow?"),
        _("Your two green dice are among them."),
        "4",
        (Mistake("5", _("The wizard counts as blue.")),),
        kind="number",
    )
    greens = range(5)
    table = TableExercise(
        _("What would you score with each number of green dice?"),
        "",
        [f"{n} × {_('green')}" for n in greens],
        (_("probability"), _("your points")),
        [
            [f"{ways}/1296", score]
            for ways, score in zip((625, 500, 150, 20, 1), (-3, -2, -1, 3, -1), strict=True)
        ],
        given=[(n, 0) for n in greens],
        totals=False,
    )
    mean = Exercise(
        _("What is staying in worth? Compare it with the one minus point."),
        "",
        "(-3*625 - 2*500 - 150 + 3*20 - 1)/1296",
        (minus_forgotten("3*20/1296"),),
        kind="number",
    )
    return Derivation(
        _("staying in"),
        {"dice": dice, "table": table, "mean": mean},
        on_paper=_(
            "Which dice will Ben pick up? List your possible scores with their chances, and work out the "
            "expected points."
        ),
    )
