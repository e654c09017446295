"""Two-way tables, and chances under a condition."""

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.pictures import TwoEvents
from wizardprob.classroom.marking import Exercise, Mistake, TableExercise, Variant
from wizardprob.support.language import _


def conditional_chance() -> Idea:
    """The first period."""
    return Idea(
        title=_("Two-way tables and conditional chances"),
        aim=_(
            "Pupils complete a two-way table, read conditional chances from it, and keep event and "
            "condition apart."
        ),
        opening=_(
            "Send the class to the room's four corners by two questions: a pet or none, and cycled today or "
            "not. What share of the pet owners cycled? What share of the cyclists has a pet? Why do the two "
            "differ?"
        ),
        activity=_(
            "Guess, and sort throws into the table, at the start of the lesson. Then work out the table for "
            "one die in 'What a piece of news changes'."
        ),
        rule=_(
            "If $B$ is known to have happened, only its row or column of the **two-way table** is left. "
            "The **conditional probability** of $A$ is its share of that:\n\n$$P(A \\mid B) = "
            "\\frac{P(A \\cap B)}{P(B)}$$\n\nThe chance of the condition goes into the denominator. "
            "$P(B \\mid A)$ answers another question."
        ),
        can=_("I can fill in a two-way table and work out conditional chances from it."),
        example=WorkedExample(
            _(
                "Of 80 pupils, 20 sing in the choir and 32 play in a band. 12 do both. How likely is a "
                "choir member to play in a band? And a band member to sing in the choir?"
            ),
            (
                WorkedLine(
                    _("Complete the table by subtracting. In the choir, but in no band:"), "20 - 12", "number"
                ),
                WorkedLine(_("In the first question, 'choir' is known. Only its 20 members count."), "12/20"),
                WorkedLine(
                    _("In the second, 'band' is known. The numerator stays, and the denominator changes."),
                    "12/32",
                ),
            ),
            TwoEvents(
                (_("choir"), _("no choir")),
                (_("band"), _("no band")),
                ((12, 8), (20, 40)),
                _("The condition 'choir' keeps one row."),
                "a",
            ),
        ),
        way_in="rest_of_the_rows",
        practice=("school_survey", "missing_cell", "within_a_row", "late_by_bus"),
        homework=("from_percentages",),
        review=("given_the_fools",),
    )


def rest_of_the_rows(v: Variant) -> TableExercise:
    """Only the sums are missing."""
    both, only_dog, only_cat, neither = v.combination((3, 5, 8), (9, 12, 16), (7, 14), (21, 26))
    return TableExercise(
        _(
            "In a survey, {both} families have a dog and a cat, {only_dog} only a dog, {only_cat} only a "
            "cat, and {neither} neither. Fill in the sums of the two-way table.",
            both=both,
            only_dog=only_dog,
            only_cat=only_cat,
            neither=neither,
        ),
        _(
            "Each family stands in exactly one inner cell. The sums tell how many have a dog, or a cat, at "
            "all."
        ),
        (_("dog"), _("no dog")),
        (_("cat"), _("no cat")),
        ((both, only_dog), (only_cat, neither)),
        given=[(0, 0), (0, 1), (1, 0), (1, 1)],
        hints=(
            _("Add the two numbers of each row, then those of each column."),
            _("The number of all families goes at the bottom right."),
        ),
    )


def from_percentages(v: Variant) -> Exercise:
    """A condition whose row has to be completed first."""
    adults, online, both = v.combination((55, 60, 68), (43, 47, 52), (24, 27, 34))
    return Exercise(
        _(
            "Of a cinema's visitors, {adults} % are adults, and {online} % book online. {both} % are adults "
            "who book online. A visitor who is not an adult is picked at random. Work out the chance that "
            "this visitor has booked online.",
            adults=adults,
            online=online,
            both=both,
        ),
        _("Complete the row of those who are not adults. Divide its cell 'online' by its sum."),
        f"({online} - {both})/(100 - {adults})",
        (
            Mistake(
                f"{online - both}%",
                _("That is the chance that both happen. Divide it by the chance of the condition."),
            ),
            Mistake(
                f"{online - both}/{online}", _("You have swapped event and condition. What is known already?")
            ),
        ),
        level=2,
        hints=(
            _("Imagine 100 visitors, and make a two-way table."),
            _("The condition goes into the denominator."),
        ),
    )
