"""Lesson 4: what pupils work out for themselves."""

from wizardprob.classroom.lessons.parts import Derivation
from wizardprob.classroom.marking import Exercise, Mistake, TableExercise
from wizardprob.support.language import _


def _within(question: str, both: int, condition: int, other: int, everything: int) -> Exercise:
    """The share that a cell has of its row or column."""
    return Exercise(
        question,
        "",
        f"{both}/{condition}",
        (
            Mistake(f"{both}/{other}", _("You have swapped event and condition. What is known already?")),
            Mistake(
                f"{both}/{everything}", _("The news rules out some cases. Count only those that are left.")
            ),
        ),
        hints=(_("Cover the row or column that the news rules out."),),
    )


def one_die_table() -> Derivation:
    """Six faces in four cells."""
    table = TableExercise(
        _("Sort the six faces into the table. How many belong in each cell?"),
        "",
        ("A", _("not {event}", event="A")),
        ("B", _("not {event}", event="B")),
        [[1, 1], [3, 1]],
        given=[(2, 2)],
        hints=(_("Take the faces one by one: red belongs to A and to B. And the wizard?"),),
    )
    given = _within(_("Someone tells you that the die shows a colour. How likely is A now?"), 1, 4, 2, 6)
    return Derivation(
        _("a table for one die"),
        {"table": table, "given": given},
        on_paper=_(
            "Sort the six faces into a two-way table. How likely is A if you know that B has happened? And "
            "the other way round?"
        ),
    )


def seven_dice_table() -> Derivation:
    """Mia's table, read in both directions."""
    outcomes, without_one, without_both = 6**7, 5**7, 4**7
    both, with_red = without_one - without_both, outcomes - without_one
    table = TableExercise(
        _("Count the outcomes of seven dice. You may type calculations, such as 6^7 - 5^7."),
        "",
        (_("with red"), _("no red")),
        (_("no fool"), _("with a fool")),
        [[both, with_red - both], [without_both, both]],
        given=[(2, 2), (0, 1), (1, 1), (2, 1)],
        hints=(
            _("How many faces are left for each die without a fool? And without a fool and without red?"),
        ),
    )
    red = _within(
        _("Ben says: no fool. How likely is at least one red now?"), both, without_one, with_red, outcomes
    )
    no_fool = _within(
        _("Suppose he had said: at least one red. How likely would no fool be?"),
        both,
        with_red,
        without_one,
        outcomes,
    )
    return Derivation(
        _("Mia's table"),
        {"table": table, "red": red, "no-fool": no_fool},
        on_paper=_(
            "Fill in the two-way table for all outcomes of seven dice, and read both conditional "
            "probabilities from it."
        ),
    )


def bayes() -> Derivation:
    """Bayes' rule by imagined rounds."""
    table = TableExercise(
        _(
            "Imagine 400 such rounds. In a quarter of them the wizards count for Mia. Then 26 % of the "
            "first throws hit, and otherwise 8 %. Fill in the table."
        ),
        "",
        (_("with wizards"), _("without wizards")),
        (_("a hit"), _("no hit")),
        [[26, 74], [24, 276]],
        given=[(2, 2)],
        hints=(_("Begin with the sums of the two rows."),),
    )
    back = _within(_("Mia has hit. How likely is it that the wizards counted for her?"), 26, 50, 100, 400)
    return Derivation(
        _("from the effect to the cause"),
        {"table": table, "back": back},
        on_paper=_("Imagine 400 rounds. Sort them into a two-way table, and look only at the hits."),
    )
