"""Lesson 4: two-way tables, conditional probability and independence."""

from collections import Counter
from fractions import Fraction
from functools import partial
from random import Random

from wizardprob.classroom.events import AT_LEAST_ONE_RED, NO_FOOL, TwoWay, two_way
from wizardprob.classroom.lessons.experiments import (
    Bins,
    ExactLaw,
    Experiment,
    Results,
    shares,
    yes_or_no,
)
from wizardprob.classroom.lessons.parts import (
    DICE,
    Guess,
    Misconception,
    Plan,
    Step,
    comparison,
    exactly,
    exercises_step,
    one_path_only,
)
from wizardprob.classroom.lessons.pictures import Figures, Picture, Tree, TwoEvents, barred, two_way_table
from wizardprob.classroom.lessons.trials import Trial, as_dice, chances_of_reds, count_reds, throw
from wizardprob.classroom.marking import Branch, Exercise, Mistake, Variant
from wizardprob.content.lesson4 import derivations, exercises, ideas
from wizardprob.faces import COLOURS, FACES, Face
from wizardprob.support.figures import percent
from wizardprob.support.language import _

JOKER_IS_RED = Fraction(1, 4)
# Throws, those with a wizard, those with the colour, and those with both.
_RECORDS = (
    (200, 146, 140, 98),
    (100, 75, 70, 51),
    (150, 104, 112, 75),
    (250, 185, 175, 126),
    (120, 90, 84, 61),
)


def plan() -> Plan:
    """The teacher's page."""
    return Plan(
        title=_("Colours and fools together"),
        question=_("No fool has fallen. Is that good news for red?"),
        aim=_(
            "Pupils fill in a two-way table, read conditional probabilities from it in both directions, "
            "and check two events for independence."
        ),
        years=(9, 11),
        prior=_("Lessons 1 and 2; lesson 3 for exercises 3 and 4."),
        warm_up=_(
            "Throw all seven dice fifteen times. Tally each throw in one of four boxes: with or without "
            "red, with or without a fool."
        ),
        steps=(
            Step(7, _("Make both guesses, then fill a two-way table by simulation.")),
            Step(9, _("Conditional probability and independence, with one die.")),
            Step(9, _("Pupils fill in the exact table for seven dice, and read it in both directions.")),
            exercises_step(10),
        ),
        closing=_("Discuss: the dice are independent, so how can the two events depend on each other?"),
        skip=_(
            "Other events and Bayes' rule are optional; Bayes' rule takes about half a period. Exercises 3 "
            "and 4 need lesson 3."
        ),
        misconceptions=(
            Misconception(
                _("A given B is the same as B given A."),
                _("Have pupils cover the row or column that the condition rules out."),
            ),
            Misconception(
                _("Independent dice make independent counts."),
                _("Ask how many reds there can be among seven fools."),
            ),
            Misconception(
                _("Independent means that both cannot happen together."),
                _(
                    "Red and fool on one die exclude each other, so the one tells you a great deal about the "
                    "other."
                ),
            ),
        ),
        german=_("Two-way tables, conditional probability, independence, Bayes' rule"),
        common_core=("HSS-CP.A.2", "HSS-CP.A.3", "HSS-CP.A.4", "HSS-CP.A.5", "HSS-CP.B.6"),
        gcse=("P1", "P6", "P9"),
    )


def guesses() -> dict[str, Guess]:
    """What pupils guess before they try."""
    table = two_way(AT_LEAST_ONE_RED, NO_FOOL)
    helped, unhelped = JOKER_IS_RED * chances_of_reds(True)[3], (1 - JOKER_IS_RED) * chances_of_reds()[3]
    return {
        "no-fool": comparison(
            _("You hear: no fool. What does that do to the chance of at least one red?"),
            (_("it falls"), _("it stays the same"), _("it rises")),
            table.a_given_b,
            table.a,
        ),
        "reverse": Guess(
            _("The other way round. You hear: at least one red. How likely is it now that there is no fool?"),
            table.b_given_a,
        ),
        "bayes": Guess(
            _("Mia has hit red 3 on the first throw. How likely is it that the wizards counted as red?"),
            helped / (helped + unhelped),
        ),
    }


def _record(v: Variant) -> str:
    throws, wizard, coloured, both = v.of(*_RECORDS)
    return (
        _(
            "Of {throws} throws, {wizard} had at least one wizard, {coloured} had at least one die showing "
            "{colour}, and {both} had both.",
            throws=throws,
            wizard=wizard,
            coloured=coloured,
            both=both,
            colour=v.colour,
        )
        + " "
    )


def missing_cell(v: Variant) -> Exercise:
    """Complete a two-way table."""
    throws, wizard, coloured, both = v.of(*_RECORDS)
    return Exercise(
        _record(v) + _("Draw the two-way table. How many throws had neither?"),
        _("From the throws without a wizard, take away those that have the colour."),
        f"({throws} - {wizard}) - ({coloured} - {both})",
        (
            Mistake(
                f"{throws} - {both}",
                _("Those are the throws that lack at least one of the two. Look for those that lack both."),
            ),
            Mistake(
                f"{throws} - {wizard} - {coloured}", _("You have taken away the throws with both twice.")
            ),
        ),
        kind="number",
        unit=_("throws"),
        hints=(
            _("Only one number of the text belongs in an inner cell. The others are sums."),
            _("Look for a row or column in which just one number is missing."),
        ),
    )


def within_a_row(v: Variant) -> Exercise:
    """A conditional probability from counts."""
    throws, wizard, coloured, both = v.of(*_RECORDS)
    return Exercise(
        _record(v)
        + _(
            "One of the throws with a wizard is picked at random. What is the chance that it has {colour}?",
            colour=v.colour,
        ),
        _("Only the throws with a wizard count, so they go into the denominator."),
        f"{both}/{wizard}",
        (
            Mistake(
                f"{both}/{coloured}",
                _("You have swapped event and condition. What do you know already about the throw?"),
            ),
            Mistake(
                f"{both}/{throws}",
                _("That is the share of all throws. The condition leaves only some of them."),
            ),
        ),
        hints=(
            _("Which throws can still be picked?"),
            _("The condition goes into the denominator."),
        ),
    )


def given_the_fools(v: Variant) -> Exercise:
    """A condition changes both n and p."""
    fools, k = v.of((3, 2), (2, 2), (4, 1), (2, 3), for_tests=[(3, 1), (4, 2), (3, 3)])
    return Exercise(
        _(
            "Seven dice are thrown. You learn that exactly {fools} are fools. What is the chance that "
            "exactly {k} of the dice will show {colour}?",
            fools=fools,
            k=k,
            colour=v.colour,
        ),
        _(
            "The other {rest} dice are not fools, so each shows one of five equally likely faces.",
            rest=DICE - fools,
        ),
        exactly(DICE - fools, k, sides=5),
        (
            Mistake(
                exactly(DICE - fools, k),
                _("The number of dice is right. But they cannot be fools: how many faces are left?"),
            ),
            Mistake(
                exactly(DICE, k), _("That is the chance without the news about the fools. Use what you know.")
            ),
        ),
        level=2,
        hints=(
            _("How many dice are not fools, and how many faces can each of them show?"),
            _("Use the binomial formula with this n and this p."),
        ),
    )


def both_at_once(v: Variant) -> Exercise:
    """The multinomial term."""
    k, fools = v.of((3, 2), (2, 2), (2, 3), (3, 3), for_tests=[(4, 2), (1, 2), (1, 3)])
    path = f"(1/6)^{k}*(1/6)^{fools}*(4/6)^{DICE - k - fools}"
    return Exercise(
        _(
            "You throw seven dice. What is the chance of exactly {k} showing {colour} and exactly "
            "{fools} fools?",
            k=k,
            fools=fools,
            colour=v.colour,
        ),
        _(
            "Choose the dice for the colour, then the fools among the rest. Each other die has four "
            "faces left."
        ),
        f"C({DICE},{k})*C({DICE - k},{fools})*{path}",
        (
            Mistake(
                f"{exactly(DICE, k)}*{exactly(DICE, fools)}",
                _("You may multiply the two chances only if the events are independent. These two are not."),
            ),
            one_path_only(path),
            Mistake("0", _("One die cannot show both, but seven can. The events do not exclude each other.")),
        ),
        level=3,
        hints=(
            _("There are three kinds of dice: the colour, fools, and the rest."),
            _("Work out one path, then count the paths."),
        ),
    )


DERIVATIONS = (derivations.one_die_table, derivations.seven_dice_table, derivations.bayes)
EXERCISES = (
    missing_cell,
    within_a_row,
    given_the_fools,
    both_at_once,
    *exercises.EXERCISES,
    *ideas.EXERCISES,
)
IDEAS, ONLY_IN_IDEAS = ideas.IDEAS, ideas.EXERCISES
MAIN = (missing_cell, within_a_row, exercises.late_by_bus, exercises.made_independent)


def red_and_fool(luck: Random) -> Trial:
    """The cell of the two-way table, from 0 to 3: two for at least one red, and one for no fool."""
    faces = throw(luck)
    return Trial(2 * AT_LEAST_ONE_RED(as_dice(faces)) + NO_FOOL(as_dice(faces)), (faces,))


def _reds_and_fools() -> tuple[tuple[str, str], tuple[str, str]]:
    return (_("with red"), _("no red")), (_("no fool"), _("with a fool"))


def chances_of_cells() -> dict[int, Fraction]:
    """The exact chance of each result of `red_and_fool`."""
    table = two_way(AT_LEAST_ONE_RED, NO_FOOL)
    return {cell: Fraction(table.count(cell >= 2, cell % 2 == 1), table.count()) for cell in range(4)}


def tallied(results: Results) -> list[Picture]:
    """The throws so far in the table, and the two shares to compare."""
    table = TwoWay(Counter((cell >= 2, cell % 2 == 1) for cell in results[""]))
    figures = {_("with red, of all throws"): percent(table.a)}
    if table.count(b=True):
        figures[_("with red, of those with no fool")] = percent(table.a_given_b)
    return [two_way_table(table, *_reds_and_fools()), Figures(figures)]


def helped_by_wizards(luck: Random) -> Trial:
    """Play first throws until one hits red 3. Did the wizards count as red in that round?"""
    while True:
        wizards = luck.random() < JOKER_IS_RED
        reds = count_reds(luck, wizards)
        if reds.result == 3:
            return Trial(wizards, reds.throws)


def experiments() -> dict[str, Experiment]:
    """What pupils try."""
    return {
        "table": Experiment(
            _("Throw seven dice. Is there a red one? Is there a fool?"),
            red_and_fool,
            tallied,
            bins=Bins(
                names=[
                    f"{red}, {fool}"
                    for red in (_("no red"), _("with red"))
                    for fool in (_("with a fool"), _("no fool"))
                ]
            ),
            law=ExactLaw([chances_of_cells], gives_away=["no-fool", "reverse"]),
        ),
        "bayes": Experiment(
            _("Play rounds until a first throw hits red 3. Did the wizards count as red in that round?"),
            helped_by_wizards,
            partial(shares, what=_("share of the hits with wizards")),
            bins=yes_or_no(),
            law=ExactLaw([lambda: guesses()["bayes"].chance], gives_away=["bayes"]),
        ),
    }


def given_a_colour() -> TwoEvents:
    """The six faces of one die, of which the four colours are left."""
    cells = Counter((face in (Face.RED, Face.WIZARD), face in COLOURS) for face in FACES)
    a, b = ((name, _("not {event}", event=name)) for name in "AB")
    caption = _("The six faces of one die. A is 'red or wizard', and B is 'one of the four colours'.")
    return TwoEvents(a, b, TwoWay(cells).cells, caption, given="b")


def given_no_fool() -> TwoEvents:
    """What Ben's news leaves."""
    caption = _("All equally likely outcomes of seven dice, counted.")
    reds, fools = _reds_and_fools()
    return TwoEvents(reds, fools, two_way(AT_LEAST_ONE_RED, NO_FOOL).cells, caption, given="b")


def paths_to_a_hit() -> Tree:
    """The imagined rounds of the derivation, as counters."""

    def throw_hits(chance: int) -> list[Branch]:
        return [Branch("H", f"{chance} %"), Branch(barred("H"), f"{100 - chance} %")]

    branches = [Branch("W", "25 %", throw_hits(26)), Branch(barred("W"), "75 %", throw_hits(8))]
    caption = _("Each counter is a round. W: the wizards count as red. H: the throw hits. A bar means 'not'.")
    return Tree(branches, caption, lambda path: "H" in path, counters=400)


PICTURES = {"given-a-colour": given_a_colour, "no-fool": given_no_fool, "bayes": paths_to_a_hit}
