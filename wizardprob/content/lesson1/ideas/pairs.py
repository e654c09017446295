"""Lesson 1, sixth idea: counting the outcomes of two dice, and of more."""

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.pictures import Table
from wizardprob.classroom.marking import Exercise, Mistake, Variant
from wizardprob.content.everyday import whole_and_part
from wizardprob.support.language import _


def counting_pairs() -> Idea:
    """The pairs are equally likely, and their sums are not."""
    numbers = range(1, 5)
    sums = Table(
        [["+", *numbers], *([first, *(first + second for second in numbers)] for first in numbers)],
        _("The sums of two spinners"),
        lambda row, column: (row + 1) + (column + 1) == 6,
        _("Rows: the first spinner. Columns: the second. The marked cells have the sum 6."),
    )
    return Idea(
        title=_("Counting with two dice"),
        aim=_(
            "Pupils count the equally likely pairs of two dice in a table, and carry the pattern on "
            "to more dice."
        ),
        opening=_(
            "Hold a race on the board, with lanes 2 to 12. Each pupil backs a lane. The sum of two "
            "ordinary dice moves that lane on, and five steps win. Was the race fair?"
        ),
        activity=_(
            "Pupils recall their guesses and the bars of “Now all seven”. In “Counting instead of "
            "throwing” they count from two dice up to seven. Then they open the exact answer, and "
            "compare it with both."
        ),
        rule=_(
            "With two dice, each outcome is a pair. A table shows all $6 \\cdot 6 = 36$ pairs. The "
            "pairs are equally likely, but their sums are not. Each further die multiplies the number "
            "of outcomes by 6."
        ),
        can=_("I can count the outcomes of two dice with a table."),
        example=WorkedExample(
            _twin_spinners(4, _("What is the chance of the sum 6?")),
            (
                WorkedLine(_("Each cell of the table is one pair. Count all the pairs."), "4*4", "number"),
                WorkedLine(_("The pairs (2, 4), (3, 3) and (4, 2) fit."), "3", "number"),
                WorkedLine(_("Divide the outcomes that fit by all outcomes."), "3/16"),
            ),
            sums,
        ),
        way_in="ice_and_sauce",
        practice=("two_ones", "two_wheels", "sum_of_two", "colour_missing"),
        homework=("both_numbers_small",),
        review=("sticker_packs",),
    )


def _twin_spinners(last: int, task: str) -> str:
    setting = _("Two spinners each have equal fields with the numbers 1 to {last}. You spin both.", last=last)
    return f"{setting} {task}"


def _table_hints() -> tuple[str, str]:
    return _("Draw a table with one cell for each pair."), _("Mark the cells that fit.")


def ice_and_sauce(v: Variant) -> Exercise:
    """Each with each."""
    kinds, sauces = v.combination((5, 7, 9, 11, 13), (2, 3, 4))
    return Exercise(
        _(
            "A café has {kinds} kinds of ice cream and {sauces} sauces. You choose one kind and one "
            "sauce. How many possibilities are there?",
            kinds=kinds,
            sauces=sauces,
        ),
        _("Each kind goes with each sauce, so multiply."),
        f"{kinds}*{sauces}",
        (Mistake(f"{kinds} + {sauces}", _("You have added. But each kind can have each sauce.")),),
        kind="number",
        hints=(
            _("How many possibilities are there with the first sauce?"),
            _("Each further sauce gives just as many."),
        ),
    )


def two_ones(v: Variant) -> Exercise:
    """One pair fits."""
    first, second = v.combination((3, 4, 5), (7, 8, 9, 11, 13))
    return Exercise(
        _(
            "Two spinners have equal fields. One bears the numbers 1 to {first}, the other 1 to "
            "{second}. You spin both. What is the chance that both show a one?",
            first=first,
            second=second,
        ),
        _("All pairs are equally likely, and one of them fits."),
        f"1/({first}*{second})",
        tuple(
            Mistake(
                f"{ones}/({first} + {second})",
                _("You have counted fields. But each outcome is a pair of fields."),
            )
            for ones in (1, 2)
        ),
        hints=_table_hints(),
    )


def both_numbers_small(v: Variant) -> Exercise:
    """The pairs that fit form a square."""
    fields, most = whole_and_part(v, (5, 7, 8, 9, 10, 11))
    return Exercise(
        _twin_spinners(fields, _("What is the chance that both numbers are at most {most}?", most=most)),
        _("The pairs that fit form a square in the table."),
        f"({most}*{most})/({fields}*{fields})",
        (
            Mistake(f"{most}/{fields}", _("That holds for one spinner. Count pairs.")),
            Mistake(f"{most - 1}^2/{fields}^2", _("'At most {high}' includes {high}.", high=most)),
        ),
        level=2,
        hints=_table_hints(),
    )
