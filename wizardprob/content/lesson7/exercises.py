"""Lesson 7: more to practise."""

from fractions import Fraction
from math import ceil

from wizardprob.classroom.lessons.parts import minus_forgotten
from wizardprob.classroom.marking import (
    ErrorExercise,
    Exercise,
    Mistake,
    RegionExercise,
    TableExercise,
    TermExercise,
    TextExercise,
    Variant,
)
from wizardprob.exact.chain import binomial_chance
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _


def quiz_show(v: Variant) -> Exercise:
    """The value of a single decision."""
    sure, fallback = v.of(400, 450, 500, 550, 600), 100
    chance, top = v.combination((30, 35, 45, 55, 70), (1000, 1250, 1500, 1750))
    going_on = f"{top}*{chance / 100} + {fallback}*{(100 - chance) / 100}"
    pays = top * chance + fallback * (100 - chance) > 100 * sure
    best, other = (going_on, str(sure)) if pays else (str(sure), going_on)
    return Exercise(
        _(
            "In a quiz you can leave with {sure} euros, or try one last question. With a chance of {chance} "
            "% you get it right and win {top} euros; otherwise you keep {fallback}. How many euros is your "
            "position worth on average, if you decide well?",
            sure=sure,
            chance=chance,
            top=top,
            fallback=fallback,
        ),
        _("Compare the expected value of going on with the sure amount, and take the greater."),
        best,
        (Mistake(other, _("The other choice is worth more.")), _averaged(f"({sure} + {going_on})/2")),
        kind="number",
        unit="€",
        hints=(_("What does the last question bring on average?"), _("Where you decide, take the maximum.")),
    )


def _averaged(working: str) -> Mistake:
    return Mistake(
        working, _("That is the average of two moves. You choose the move, so only the best one counts.")
    )


def one_taker(v: Variant) -> TableExercise:
    """More is not always better."""
    share, fewest = v.combination((20, 25, 30, 40, 60), range(1, 5))
    counts = range(fewest, fewest + 3)
    return TableExercise(
        _(
            "A shop has one last cake to give away, and wants exactly one taker. Each person it asks says "
            "yes with a chance of {share} %, independently. Work out the chance of exactly one yes if it "
            "asks n people at once, from n = {fewest} on.",
            share=share,
            fewest=fewest,
        ),
        _("Asking more people helps only until two yeses become too likely, just as with the dice."),
        [f"n = {n}" for n in counts],
        (_("exactly one"),),
        [[f"{n}*{share / 100}*{(100 - share) / 100}^{n - 1}"] for n in counts],
        totals=False,
        kind="chance",
        hints=(_("One says yes, and all the others say no."), _("Work out one path, then count the paths.")),
    )


def moves_averaged(v: Variant) -> ErrorExercise:
    """A position is worth its best move."""
    first = v.of(20, 35, 40)
    to_choice, second, otherwise = v.combination((30, 40, 60), (57, 72, 81), (10, 26))
    rest = f"{(100 - to_choice) / 100}*{otherwise / 100}"
    mean = decimal(Fraction(first + second, 2), 1)
    return ErrorExercise(
        _(
            "With a chance of {to_choice} % a throw leads to position A. There you may choose between two "
            "moves, which hit with {first} % and with {second} %. Otherwise it leads to B, which is worth "
            "{otherwise} %. Ben works out the chance of a hit with best play. Find his error and put it "
            "right.",
            to_choice=to_choice,
            first=first,
            second=second,
            otherwise=otherwise,
        ),
        _("In A the player decides, so A is worth its better move. Only the throw is averaged."),
        (
            _("B is reached with {rest} %.", rest=100 - to_choice),
            _("A has two moves, so it is worth their mean, {mean} %.", mean=mean),
            _("Weight the values of A and B by their chances, and add."),
        ),
        2,
        f"{to_choice / 100}*{second / 100} + {rest}",
        (_averaged(f"{to_choice}%*({first}% + {second}%)/2 + {rest}"),),
        level=2,
        hints=(
            _("Ask at each fork: who decides here, the dice or you?"),
            _("Where you decide, take the maximum."),
        ),
    )


def second_spin(v: Variant) -> Exercise:
    """One step back, beyond dice."""
    (fields,) = v.combination(range(5, 25))
    last, kept = f"{(fields + 1) / 2:g}", range((fields + 1) // 2 + 1, fields + 1)
    return Exercise(
        _(
            "A wheel has equal fields numbered from 1 to {fields}, and pays the number that it shows. After "
            "the first spin you may take that number, or spin once more and take the new one. What is the "
            "expected payout with best play?",
            fields=fields,
        ),
        _(
            "The last spin is worth the mean of all numbers. So keep the numbers from {least} up, and spin "
            "again otherwise.",
            least=kept[0],
        ),
        f"{len(kept)}/{fields}*({kept[0]} + {fields})/2 + {fields - len(kept)}/{fields}*{last}",
        (
            Mistake(last, _("That is one spin alone. The choice is worth something.")),
            Mistake(
                f"({kept[0]} + {fields})/2",
                _("That is the mean of the numbers that you keep. Sometimes you spin again."),
            ),
        ),
        kind="number",
        level=2,
        hints=(
            _("Begin at the end: what is the last spin worth?"),
            _("Replace each number that is worth less by that value, and take the average."),
        ),
    )


def when_to_stop(v: Variant) -> RegionExercise:
    """The limit from which stopping pays."""
    bust, gain = v.combination((12, 15, 22, 30, 35), (4, 6, 9, 11))
    least = ceil(Fraction(gain * (100 - bust), bust))
    return RegionExercise(
        _(
            "You have n points and may draw one last card. With a chance of {bust} % you lose them all; "
            "otherwise you gain {gain} more. For which n is stopping at least as good as drawing, on "
            "average?",
            bust=bust,
            gain=gain,
        ),
        _(
            "Drawing is worth {safe} % · (n + {gain}). Stop if n is at least that much.",
            safe=100 - bust,
            gain=gain,
        ),
        f"n >= {least}",
        (
            Mistake(f"n >= {least - 1}", _("That is just too few. Here you must round up.")),
            Mistake(f"n <= {least - 1}", _("The more you have, the more you can lose. Check the direction.")),
        ),
        level=3,
        hints=(
            _("Try n = 10 and n = 100. What does drawing bring on average?"),
            _("Write the expected value of drawing as a term in n, and compare it with n."),
        ),
    )


def worth_of_staying(v: Variant) -> TermExercise:
    """The value of a move, for any p."""
    number, dice = v.combination(range(2, 6), range(2, 7))
    hit = f"{dice}*p*(1-p)^{dice - 1}"
    return TermExercise(
        _(
            "A hit brings you {number} points. For it, exactly one of {dice} dice must match on the last "
            "throw, and each does so with the chance p. Here every miss costs one point. Give a term for "
            "the value of this throw.",
            number=number,
            dice=dice,
        ),
        _("Weight the points of a hit by its chance, and the minus point by the chance of the opposite."),
        f"{number}*{hit} - (1 - {hit})",
        (
            minus_forgotten(f"{number}*{hit}"),
            Mistake(
                hit, _("That is the chance of a hit. What a prediction is worth also depends on its points.")
            ),
        ),
        level=2,
        hints=(_("Write the chance of a hit as a term first."), _("A miss is the opposite event.")),
    )


def more_dice(v: Variant) -> TextExercise:
    """More dice do not always give a better chance."""
    (missing, fewer), more = v.combination(((1, 2), (2, 5), (3, 8)), range(10, 16))
    few, many = (percent(binomial_chance(n, missing, Fraction(1, 3))) for n in (fewer, more))
    return TextExercise(
        _(
            "In a game with more dice, you are exactly {missing} short before the last throw. A die matches "
            "on two of its six faces. Mia would rethrow {fewer} useless dice. Ben would rethrow {more}, "
            "'because more dice mean more chances'. Who is right? Explain why.",
            missing=missing,
            fewer=fewer,
            more=more,
        ),
        "",
        _(
            "Mia is: she hits with {few}, and Ben with {many}. More dice help with 'at least', but the "
            "number must be exact, and Ben overshoots too often.",
            few=few,
            many=many,
        ),
        (_("Both chances are worked out."), _("Too many is a miss as well.")),
        level=3,
        hints=(_("Use the binomial formula for both moves."), _("In which two ways can the throw miss?")),
    )


EXERCISES = (quiz_show, one_taker, moves_averaged, second_spin, worth_of_staying, when_to_stop, more_dice)
