"""Lesson 1: more to practise."""

from fractions import Fraction

from wizardprob.classroom.lessons.parts import opposite
from wizardprob.classroom.marking import (
    ChoiceExercise,
    ErrorExercise,
    Exercise,
    Mistake,
    TableExercise,
    TextExercise,
    Variant,
)
from wizardprob.support.figures import percent
from wizardprob.support.language import _


def raffle(v: Variant) -> Exercise:
    """Count outcomes that are not faces."""
    blanks, small, main = v.combination((83, 107, 131, 157), (12, 20, 25, 36), (2, 3, 4, 6))
    tickets = f"({blanks} + {small} + {main})"
    return Exercise(
        _(
            "A raffle drum holds {blanks} blanks, {small} small prizes and {main} main prizes. You draw one "
            "ticket. What is the chance that you win something?",
            blanks=blanks,
            small=small,
            main=main,
        ),
        _("Every ticket is equally likely. Divide the winning ones by all of them."),
        f"({small} + {main})/{tickets}",
        (
            Mistake(
                f"({small} + {main})/{blanks}", _("The denominator counts all tickets, the winning ones too.")
            ),
            Mistake("2/3", _("There are three kinds of ticket, but they are not equally likely.")),
            opposite(f"{blanks}/{tickets}"),
        ),
        hints=(_("How many tickets are there in all?"), _("Both kinds of prize count as a win.")),
    )


def drawing_pin(v: Variant) -> Exercise:
    """A forecast where nothing can be counted out."""
    throws, up, later = v.combination((200, 250), (109, 113, 121, 127, 137, 149), (1000, 3000, 4000))
    return Exercise(
        _(
            "A drawing pin was dropped {throws} times. It landed point up {up} times. About how often "
            "will it land point up in {later} drops?",
            throws=throws,
            up=up,
            later=later,
        ),
        _(
            "The two positions need not be equally likely. So the relative frequency is the best "
            "estimate of the chance."
        ),
        f"{up}/{throws}*{later}",
        (
            Mistake(f"{later}/2", _("A drawing pin is not a coin. Use what was observed.")),
            Mistake(f"{up}/{throws}", _("That is the estimate of the chance. The question asks how often.")),
        ),
        kind="number",
        level=2,
        hints=(
            _("In what share of the drops did it land point up?"),
            _("Take the same share of the new number of drops."),
        ),
    )


def two_wheels(v: Variant) -> TableExercise:
    """The table of two dice, for other numbers."""
    first, red_first, second, red_second = v.combination((5, 7, 8), (2, 3), (9, 10, 12), (2, 4, 5))
    rows, columns = (red_first, first - red_first), (red_second, second - red_second)
    return TableExercise(
        _(
            "One spinner has {first} equal fields, {red_first} of them red. Another has {second} equal "
            "fields, {red_second} of them red. You spin both. How many pairs of fields belong in each cell?",
            first=first,
            red_first=red_first,
            second=second,
            red_second=red_second,
        ),
        _("Each field of the first can meet each field of the second, so multiply."),
        (_("first red"), _("first not red")),
        (_("second red"), _("second not red")),
        [[row * column for column in columns] for row in rows],
        level=2,
        hints=(
            _("Picture a row for each field of the first spinner. Each field of the second gets a column."),
            _("The pairs with two reds form a rectangle. How long are its sides?"),
        ),
    )


def sum_of_two(v: Variant) -> ErrorExercise:
    """Whatever can happen is not equally likely."""
    sides, total = v.combination((6, 8, 10, 12, 20), range(3, 12), where=lambda sides, total: total <= sides)
    sums = 2 * sides - 1
    return ErrorExercise(
        _(
            "Two fair dice each bear the numbers from 1 to {sides}. Ben works out the chance that "
            "their sum is {total}. Find his error. Give the right result.",
            sides=sides,
            total=total,
        ),
        _("The pairs of numbers are equally likely, but the sums are not. Count the pairs with this sum."),
        (
            _("The smallest sum is 2, and the largest is {largest}.", largest=2 * sides),
            _("So there are {sums} different sums.", sums=sums),
            _("One of them fits, so the chance is 1/{sums}.", sums=sums),
        ),
        3,
        f"{total - 1}/({sides}*{sides})",
        (
            Mistake(
                f"{total // 2}/{sides}^2",
                _("The dice can be told apart. So (1, 2) and (2, 1) are two outcomes."),
            ),
        ),
        level=2,
        hints=(
            _("When may you divide the outcomes that fit by all outcomes?"),
            _("Make a table. The rows stand for one die, and the columns for the other."),
        ),
    )


def sticker_packs(v: Variant) -> Exercise:
    """One in n does not promise one among n."""
    kinds, packs = v.combination((4, 5, 7, 8, 10), range(3, 8), where=lambda kinds, packs: packs <= kinds)
    return Exercise(
        _(
            "Each cereal box holds one of {kinds} stickers, all equally likely. Mia buys {packs} boxes. "
            "What is the chance that her favourite sticker is in none of them?",
            kinds=kinds,
            packs=packs,
        ),
        _("A box is like a die with a face for each sticker. Every further box multiplies the outcomes."),
        f"{kinds - 1}^{packs}/{kinds}^{packs}",
        (
            Mistake(f"1 - {packs}/{kinds}", _("That would hold if no sticker could come twice. But it can.")),
            opposite(f"1 - ({kinds - 1}/{kinds})^{packs}"),
        ),
        level=2,
        hints=(
            _("Start with two boxes. How many outcomes are there? How many of them lack the favourite?"),
            _("What does one more box do to both numbers?"),
        ),
    )


def evening_out(v: Variant) -> ChoiceExercise:
    """The counts do not even out."""
    first, ahead, later = v.combination((60, 120), (5, 7, 8, 11), (300, 600, 900, 1200))
    reds = first // 6 + ahead
    evened, expected, hot = (first + later) // 6, reds + later // 6, reds * (first + later) // first
    options = {
        count: _("about {count}", count=count)
        for count in (evened, expected, hot, later // 6, hot + 2 * ahead)
    }
    shown = list(options)[: v.of(4, 3, 5)]
    return ChoiceExercise(
        _(
            "A fair die has shown red {reds} times in {first} throws. It is thrown {later} more times. How "
            "many reds do you expect in all the throws together?",
            reds=reds,
            first=first,
            later=later,
        ),
        _(
            "The reds so far stay. A sixth of the new throws is added. The lead is not made up for. "
            "It only matters less and less to the share."
        ),
        [options[count] for count in sorted(shown)],
        options[expected],
        (
            Mistake(
                options[evened],
                _(
                    "For that, red would have to come less often from now on. The shares even out, but the "
                    "counts do not."
                ),
            ),
            Mistake(
                options[hot], _("The die is fair, so its run of luck says nothing about the new throws.")
            ),
        ),
        level=3,
        hints=(
            _("Does the die know what it has shown so far?"),
            _("Work out the new throws by themselves. Then add the reds so far."),
        ),
    )


def whose_estimate(v: Variant) -> TextExercise:
    """Judge two estimates by the number of their trials."""
    few, hits_of_few, many, hits_of_many = v.combination((10, 20), (7, 8, 9), (400, 500), (84, 92, 108, 116))
    pooled = percent(Fraction(hits_of_few + hits_of_many, few + many))
    return TextExercise(
        _(
            "Ben flips a bottle cap {few} times. It lands upside down {hits_of_few} times. Mia flips "
            "the same cap {many} times. It lands upside down {hits_of_many} times. Explain whose "
            "result you trust more. Give the best estimate of the chance that you can.",
            few=few,
            hits_of_few=hits_of_few,
            many=many,
            hits_of_many=hits_of_many,
        ),
        "",
        _(
            "I trust Mia's more. With more trials, a relative frequency varies less. It is best to "
            "put all the flips together, which gives {pooled}.",
            pooled=pooled,
        ),
        (
            _("More trials give a more reliable estimate."),
            _("The estimate rests on all flips, or on Mia's. It is not the mean of the two shares."),
        ),
        level=3,
        hints=(
            _("How much would one flip more change each of the two shares?"),
            _("Must you throw away anybody's flips?"),
        ),
    )


EXERCISES = (raffle, drawing_pin, two_wheels, sum_of_two, sticker_packs, evening_out, whose_estimate)
