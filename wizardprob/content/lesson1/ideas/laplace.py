"""Lesson 1, third idea: probabilities by counting equally likely outcomes."""

from fractions import Fraction

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.marking import (
    ChoiceExercise,
    Exercise,
    Mistake,
    TextExercise,
    Variant,
)
from wizardprob.content.everyday import (
    bag,
    mixed,
    part_by_rest,
    whole_and_part,
)
from wizardprob.support.figures import percent
from wizardprob.support.language import _


def equally_likely() -> Idea:
    """The outcomes that fit, divided by all outcomes."""
    return Idea(
        title=_("Equally likely outcomes"),
        aim=_("Pupils find probabilities by counting, and check first that the outcomes are equally likely."),
        opening=_(
            "Show two bags. One holds 2 red counters among 5, and the other 3 among 10. Red wins. "
            "From which would the class draw? Take a vote, and collect reasons."
        ),
        activity=_(
            "Pairs guess how often one die shows any of the four colours in 30 throws, and try it. Then "
            "they explain their share by the faces. The formula stands in “Start with one die”; its "
            "simulation waits for idea 4."
        ),
        rule=_(
            "Are all outcomes equally likely? Then count the outcomes that fit. Divide by the number "
            "of all outcomes. That is the **probability** $P$ of the event. It always lies between 0 "
            "and 1."
        ),
        can=_("I can find a probability by counting equally likely outcomes."),
        example=WorkedExample(
            _one_marble(6, 9),
            (
                WorkedLine(_("Each marble is equally likely. Count all the marbles."), "6 + 9", "number"),
                WorkedLine(_("The red marbles are the outcomes that fit."), "6", "number"),
                WorkedLine(_("Divide the outcomes that fit by all outcomes."), "6/15"),
            ),
        ),
        way_in="one_gold_field",
        practice=("one_die", "red_marble", "raffle", "may_we_count"),
        homework=("class_list", "win_or_lose"),
        review=("fill_the_bag",),
    )


def _one_marble(red: int, blue: int) -> str:
    return bag(red, blue, _("You draw one without looking. What is the chance that it is red?"))


def _count_both() -> tuple[str, str]:
    return _("How many outcomes are there in all?"), _("How many of them fit?")


def _two_cases() -> Mistake:
    return Mistake("1/2", _("There are two cases, but they are not equally likely."))


def one_gold_field(v: Variant) -> Exercise:
    """One outcome fits."""
    fields = mixed(v, range(4, 21))
    return Exercise(
        _(
            "A spinner has {fields} equal fields. One of them is gold. What is the chance that it "
            "stops on gold?",
            fields=fields,
        ),
        _("All fields are equally likely, and one of them fits."),
        f"1/{fields}",
        (_two_cases(), part_by_rest(f"1/{fields - 1}")),
        hints=_count_both(),
    )


def red_marble(v: Variant) -> Exercise:
    """Several outcomes fit, and all have to be added up."""
    marbles, red = whole_and_part(v, (8, 9, 10, 12, 15, 16))
    blue = marbles - red
    return Exercise(
        _one_marble(red, blue),
        _("Divide the red marbles by all marbles."),
        f"{red}/({red} + {blue})",
        (
            _two_cases(),
            part_by_rest(f"{red}/{blue}"),
            Mistake(f"1/{marbles}", _("That is the chance of one marble. How many are red?")),
        ),
        hints=_count_both(),
    )


def may_we_count(v: Variant) -> ChoiceExercise:
    """Tell where counting gives the probability."""
    right = v.of(
        _("a fair coin: heads or tails"),
        _("a fair die: even or odd"),
        _("the last digit of a ticket from 1 to 100"),
    )
    mistakes = (
        Mistake(
            _("a drawing pin: point up or on its side"), _("The two positions have quite different shapes.")
        ),
        Mistake(_("a penalty: goal or no goal"), _("That depends on who shoots, and on who is in goal.")),
        Mistake(_("a fair die: six or no six"), _("Five faces belong to 'no six', and only one to 'six'.")),
    )
    options = [mistake.working for mistake in mistakes]
    options.insert(v.of(2, 0, 3, 1), right)
    return ChoiceExercise(
        _("In which experiment are all these outcomes equally likely?"),
        _("Only there does no outcome have an advantage."),
        options,
        right,
        mistakes,
        level=2,
        hints=(
            _("Two outcomes need not be equally likely."),
            _("Where would you not care which outcome you bet on?"),
        ),
    )


def class_list(v: Variant) -> Exercise:
    """The outcomes that fit have to be found first."""
    children, step = v.combination((23, 25, 26, 29, 31), (3, 4, 7))
    return Exercise(
        _(
            "The children of a class have the numbers 1 to {children}. One number is drawn by lot. "
            "What is the chance that it is divisible by {step}?",
            children=children,
            step=step,
        ),
        _("All numbers are equally likely, and {count} of them fit.", count=children // step),
        f"{children // step}/{children}",
        (Mistake(f"1/{step}", _("That is only roughly true. Count the numbers that fit.")),),
        level=2,
        hints=(_("Write down the numbers that fit."), _("How many outcomes are there in all?")),
    )


def win_or_lose(v: Variant) -> TextExercise:
    """Argue against 'fifty-fifty'."""
    tickets, prizes = v.combination((50, 200, 250), (3, 7, 9, 11, 13))
    return TextExercise(
        _(
            "A raffle has {tickets} tickets, and {prizes} of them win. Ben says: 'Either I win or I "
            "lose. So my chance is a half.' Explain why he is wrong.",
            tickets=tickets,
            prizes=prizes,
        ),
        "",
        _(
            "Winning and losing are not equally likely. Only the single tickets are. So Ben's chance "
            "is {chance}.",
            chance=percent(Fraction(prizes, tickets)),
        ),
        (_("The two cases are not equally likely."), _("The chance comes from counting the tickets.")),
        level=2,
        hints=(_("How many tickets lose?"), _("What is equally likely here?")),
    )


def fill_the_bag(v: Variant) -> Exercise:
    """From the probability back to the outcomes."""
    red, one_in = v.combination((3, 5, 7, 11, 13), (3, 4, 5))
    return Exercise(
        _(
            "A bag holds {red} red marbles. The chance of red is to be 1/{one_in}. How many blue "
            "marbles must you add?",
            red=red,
            one_in=one_in,
        ),
        _("Work out the number of all marbles. Then take away the red ones."),
        f"{red}*{one_in} - {red}",
        (Mistake(f"{red}*{one_in}", _("Those are all the marbles. The red ones are in the bag already.")),),
        kind="number",
        level=2,
        hints=(
            _("One marble in {one_in} is to be red.", one_in=one_in),
            _("How many marbles must there be in all?"),
        ),
    )
