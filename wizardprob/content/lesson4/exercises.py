"""Lesson 4: more to practise, with Bayes' rule at the end."""

from fractions import Fraction

from wizardprob.classroom.marking import (
    ErrorExercise,
    Exercise,
    Mistake,
    TableExercise,
    TermExercise,
    TextExercise,
    Variant,
)
from wizardprob.support.figures import percent
from wizardprob.support.language import _


def _swapped(working: str) -> Mistake:
    return Mistake(working, _("You have swapped event and condition. What is known already?"))


def _condition_forgotten(working: str) -> Mistake:
    return Mistake(
        working, _("That is the chance that both happen. Divide it by the chance of the condition.")
    )


def school_survey(v: Variant) -> TableExercise:
    """Fill in a two-way table from a text."""
    pupils, cycling, music, both = v.combination((120, 150, 180), (48, 65, 72), (35, 44), (14, 19, 26))
    return TableExercise(
        _(
            "Of {pupils} pupils, {cycling} cycle to school and {music} play an instrument. {both} do both. "
            "Fill in the two-way table.",
            pupils=pupils,
            cycling=cycling,
            music=music,
            both=both,
        ),
        _("Enter the four numbers of the text. All the others follow by subtraction."),
        (_("bike"), _("no bike")),
        (_("music"), _("no music")),
        [[both, cycling - both], [music - both, pupils - cycling - music + both]],
        hints=(
            _("Only one number of the text belongs in an inner cell. The others are sums."),
            _("Look for a row or column in which just one number is missing."),
        ),
    )


def late_by_bus(v: Variant) -> ErrorExercise:
    """A given B is not B given A."""
    bus, both = v.combination((70, 80, 90, 110), (11, 13, 15, 17, 18))
    late = both + v.of(6, 9, 12)
    return ErrorExercise(
        _(
            "Of 200 pupils, {bus} came by bus today. {late} were late, and {both} of these came by bus. Ben "
            "works out the chance that a pupil who came by bus was late. Find his error and put it right.",
            bus=bus,
            late=late,
            both=both,
        ),
        _("It is known that the pupil came by bus. So those who did go into the denominator."),
        (
            _("The numerator counts those to whom both apply: {both}.", both=both),
            _("The denominator counts those who were late: {late}.", late=late),
            _("So the answer is {result}.", result=f"{both}/{late}"),
        ),
        2,
        f"{both}/{bus}",
        (_swapped(f"{both}/{late}"), _condition_forgotten(f"{both}/200")),
        level=2,
        hints=(
            _("What is known about the pupil, and what is asked?"),
            _("The condition goes into the denominator."),
        ),
    )


def made_independent(v: Variant) -> Exercise:
    """Choose a cell so that two events are independent."""
    people = 400
    glasses, cats = v.combination((60, 100, 140, 220), (20, 40, 80, 160, 180))
    return Exercise(
        _(
            "Of {people} people, {glasses} wear glasses and {cats} own a cat. One is picked at random. How "
            "many must have both for the two events to be independent?",
            people=people,
            glasses=glasses,
            cats=cats,
        ),
        _("Cat owners must make up the same share of those with glasses as of everybody."),
        f"{cats}/{people}*{glasses}",
        (
            Mistake(
                "0",
                _(
                    "Then the events would exclude each other, and glasses would tell you for sure that "
                    "there is no cat."
                ),
            ),
            Mistake(
                f"{glasses}*{cats}/{people}^2", _("That is the chance of both. How many people is that?")
            ),
        ),
        kind="number",
        level=2,
        hints=(
            _("What share of everybody owns a cat?"),
            _("Independent means that the glasses do not change this share."),
        ),
    )


def same_dice(v: Variant) -> TextExercise:
    """Independent dice do not make independent counts."""
    n, fools = v.combination(range(4, 10), range(1, 4))
    before, after = percent(Fraction(5, 6) ** n), percent(Fraction(4, 5) ** (n - fools))
    return TextExercise(
        _(
            "Ben throws {n} dice. He says: 'The dice are independent, so the events “no red” and “the "
            "number of fools is {fools}” are independent too.' Judge this, with a calculation.",
            n=n,
            fools=fools,
        ),
        "",
        _(
            "Without news, 'no red' has the chance {before}. Given the fools, each other die has five faces "
            "left, and the chance is {after}. So the events are dependent: both are about the same dice.",
            before=before,
            after=after,
        ),
        (
            _("The chance is compared with the conditional chance."),
            _("They differ, so the events are dependent."),
        ),
        level=3,
        hints=(
            _("Work out the chance of no red, first without the news and then with it."),
            _("How many dice are not fools, and how many faces can each of them show?"),
        ),
    )


def spam_filter(v: Variant) -> TableExercise:
    """From conditional chances to counts."""
    spam, caught, false = v.combination((20, 30, 40, 60), (80, 90, 95), (2, 4, 5))
    bad, good = 10 * spam, 10 * (100 - spam)
    marked = bad * caught // 100, good * false // 100
    return TableExercise(
        _(
            "Of 1000 messages, {spam} % are spam. A filter blocks {caught} % of the spam, but also {false} "
            "% of the other messages. Fill in the numbers to be expected.",
            spam=spam,
            caught=caught,
            false=false,
        ),
        _("Each of the filter's percentages is a share of one row, not of all messages."),
        (_("spam"), _("no spam")),
        (_("blocked"), _("let through")),
        [[marked[0], bad - marked[0]], [marked[1], good - marked[1]]],
        given=[(2, 2)],
        hints=(_("Begin with the sums of the two rows."), _("Ask of each percentage: per cent of what?")),
    )


def positive_test(v: Variant) -> Exercise:
    """Bayes' rule with a rare condition."""
    ill, found, false = v.combination((1, 2, 3), (90, 95, 98), (4, 5, 7))
    true_alarm = f"{ill}%*{found}%"
    return Exercise(
        _(
            "{ill} % of a group have an illness. A test is positive for {found} % of the ill, and for "
            "{false} % of the healthy. Somebody from the group tests positive. What is the chance that this "
            "person is ill?",
            ill=ill,
            found=found,
            false=false,
        ),
        _(
            "Divide the path 'ill and positive' by both paths to a positive test. The healthy are so many "
            "that they bring most of the positive tests."
        ),
        f"({true_alarm})/({true_alarm} + {100 - ill}%*{false}%)",
        (_swapped(f"{found}%"), _condition_forgotten(true_alarm)),
        level=2,
        hints=(
            _("Imagine 10,000 people, and make a two-way table."),
            _("Look only at those who test positive. What share of them is ill?"),
        ),
    )


def knew_or_guessed(v: Variant) -> TermExercise:
    """Bayes' rule with a letter."""
    options, questions = v.combination(range(2, 8), range(2, 5))
    lucky = f"(1-p)*(1/{options})^{questions}"
    return TermExercise(
        _(
            "A share p of a class has revised and gets every question right. The others guess among "
            "{options} options each time. Ben gets all {questions} questions right. Give a term for the "
            "chance that he has revised.",
            options=options,
            questions=questions,
        ),
        _("Two paths lead to a faultless test. Divide the one through 'revised' by their sum."),
        f"p/(p + {lucky})",
        (
            Mistake(
                f"p + {lucky}", _("That is the chance of a faultless test. It belongs in the denominator.")
            ),
            Mistake("p", _("That is the chance without the news. Use what you know about his answers.")),
        ),
        level=3,
        paths_to_draw=3,
        hints=(
            _("Draw a tree: first revised or not, then all right or not."),
            _("The condition goes into the denominator."),
        ),
    )


EXERCISES = (
    school_survey,
    late_by_bus,
    made_independent,
    same_dice,
    spam_filter,
    positive_test,
    knew_or_guessed,
)
