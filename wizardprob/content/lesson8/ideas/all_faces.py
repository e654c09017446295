"""One test for all faces, in place of many."""

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.marking import Exercise, Mistake, Variant
from wizardprob.support.language import _


def all_faces_at_once() -> Idea:
    """The fourth period."""
    counts = (26, 15, 22, 13, 24, 20)
    return Idea(
        title=_("One test for all faces"),
        aim=_(
            "Pupils see that many tests bring many false alarms, and judge all six faces by one chi-square "
            "test."
        ),
        opening=_(
            "Each group throws 60 dice in all, tallies the six faces, and calls out its oddest count. "
            "Nearly every group has one. Ask whether all these dice can be loaded. Keep the tallies."
        ),
        activity=_(
            "Guess and simulate the false alarms in 'All six faces at once'. Then pool the tallies in 'And "
            "your dice?', and write down a verdict."
        ),
        rule=_(
            "Each further test is a further chance of a false alarm. The **chi-square test** compares all "
            "observed counts $O$ with the expected counts $E$ at once:\n\n$$\\chi^2 = \\sum \\frac{(O - "
            "E)^2}{E}$$\n\nWith six faces, reject 'fair' at the 5 % level if $\\chi^2 > 11.07$. Each $E$ "
            "should be at least 5."
        ),
        can=_("I can test a die with chi-square, and explain why I may not just test its oddest face."),
        example=WorkedExample(
            _(
                "A die shows its six faces {counts} times. Test at the 5 % level whether it is fair.",
                counts=", ".join(map(str, counts)),
            ),
            (
                WorkedLine(
                    _("A fair die is expected to show each face this often:"),
                    f"({' + '.join(map(str, counts))})/6",
                    "number",
                ),
                WorkedLine(_("The first face adds this to χ²:"), "(26 - 20)^2/20", "number"),
                WorkedLine(
                    _("All six faces together give χ²."), "(6^2 + 5^2 + 2^2 + 7^2 + 4^2 + 0^2)/20", "number"
                ),
                WorkedLine(_("That is below 11.07. The counts do not speak against a fair die.")),
            ),
        ),
        way_in="one_summand",
        practice=("chi_square", "chi_square_error", "false_alarms"),
        homework=("unequal_fields",),
        review=("picked_afterwards",),
    )


def one_summand(v: Variant) -> Exercise:
    """One face's part of chi-square."""
    expected, off = v.combination((10, 20, 25, 50), (-7, -4, -3, 5, 6, 8))
    seen = expected + off
    return Exercise(
        _(
            "A face is expected {expected} times, and turns up {seen} times. Square the difference, and "
            "divide by the expected count. What do you get?",
            expected=expected,
            seen=seen,
        ),
        _("That is what this face adds to χ². The square makes too few count like too many."),
        f"({seen} - {expected})^2/{expected}",
        (
            Mistake(
                f"{abs(off)}^2/{seen}",
                _("Each square is divided by the expected count, not by the observed one."),
            ),
            Mistake(f"{abs(off)}/{expected}", _("Square the difference first.")),
        ),
        kind="number",
        hints=(
            _("How far apart are the two counts?"),
            _("Multiply that difference by itself before you divide."),
        ),
    )


def unequal_fields(v: Variant) -> Exercise:
    """Chi-square where the expected counts differ."""
    quarter, more, fewer = v.combination((20, 25, 40), (6, 8, 9, 11), (2, 5))
    expected = (2 * quarter, quarter, quarter)
    counts = (2 * quarter + more, quarter - fewer, quarter - more + fewer)
    return Exercise(
        _(
            "Half of a wheel is blue, a quarter is red and a quarter yellow. It stops {blue} times on blue, "
            "{red} times on red and {yellow} times on yellow. Work out χ².",
            blue=counts[0],
            red=counts[1],
            yellow=counts[2],
        ),
        _("Each colour has its own expected count: its share of all spins."),
        " + ".join(f"({seen} - {mean})^2/{mean}" for seen, mean in zip(counts, expected, strict=True)),
        (
            Mistake(
                " + ".join(f"({seen} - {4 * quarter}/3)^2/({4 * quarter}/3)" for seen in counts),
                _("The three colours are not equally likely."),
            ),
        ),
        kind="number",
        level=2,
        hints=(_("How many spins were there in all?"), _("How many of them do you expect for each colour?")),
    )
