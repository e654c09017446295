"""Lesson 1: chance, relative frequency and the law of large numbers."""

from fractions import Fraction
from functools import partial
from random import Random

from wizardprob.classroom.lessons.experiments import (
    Bins,
    ExactLaw,
    Experiment,
    Results,
    histogram,
    shares,
)
from wizardprob.classroom.lessons.parts import (
    DICE,
    Guess,
    Misconception,
    Plan,
    Step,
    best_of,
    exercises_step,
    opposite,
)
from wizardprob.classroom.lessons.pictures import Bars, DiceRow, Picture, TwoDice
from wizardprob.classroom.lessons.trials import Trial, chances_of_reds, count_reds, throw
from wizardprob.classroom.marking import Exercise, Mistake, Variant
from wizardprob.content.lesson1 import derivations, exercises, ideas
from wizardprob.exact.odds import odds
from wizardprob.faces import FACES, Face
from wizardprob.support.figures import decimal
from wizardprob.support.language import _


def plan() -> Plan:
    """The teacher's page."""
    return Plan(
        title=_("One die, seven dice"),
        question=_("How often does your colour not turn up at all?"),
        aim=_(
            "Pupils tell a probability from a relative frequency, describe how the one settles near the "
            "other, and explain by counting why the numbers of reds are not equally likely."
        ),
        years=(6, 8),
        prior=_("Fractions and percentages; powers as repeated multiplication."),
        warm_up=_("Throw all seven dice ten times. Keep a tally of how often each face turns up."),
        steps=(
            Step(4, _("Read the opening question and make both guesses.")),
            Step(9, _("One die: simulate, and work out what settles down in the long run.")),
            Step(12, _("Seven dice: simulate, count from two dice up to seven, then open the exact answer.")),
            exercises_step(10),
        ),
        closing=_(
            "Collect the tallies of red. Discuss: why do the groups differ more from each other than the "
            "whole class differs from a sixth?"
        ),
        skip=_(
            "The class grid can wait until lesson 8: keep the tally sheets. Without powers, stop at two "
            "dice and leave out exercise 4."
        ),
        misconceptions=(
            Misconception(
                _("Whatever can happen is equally likely."),
                _("Have pupils count the cells of the table for two dice."),
            ),
            Misconception(
                _("Six throws must bring one red."), _("Ask who had a throw of seven dice without any red.")
            ),
            Misconception(
                _("In the long run the counts even out."),
                _("The shares do, while the gap in the counts tends to grow. Exercise 10 catches this."),
            ),
        ),
        german=_("Laplace experiments, relative frequency, the law of large numbers"),
        common_core=("7.SP.C.5", "7.SP.C.6", "7.SP.C.7", "7.SP.C.8"),
        gcse=("P1", "P2", "P3", "P5", "P6", "P7"),
    )


def guesses() -> dict[str, Guess]:
    """What pupils guess before they try."""
    reds = odds("red 1", joker="blue", policy="stand").count
    return {
        "no-red": Guess(_("You throw seven dice. How likely is it that not one of them shows red?"), reds[0]),
        "commonest": best_of(
            _("Which number of red dice turns up most often?"),
            {str(n): chance for n, chance in reds.items()} | {_("all equally often"): Fraction(0)},
        ),
    }


def one_die(v: Variant) -> Exercise:
    """Count the faces that fit."""
    event, faces = v.of(
        (_("one of the four colours"), 4),
        (_("anything but a fool"), 5),
        (_("{colour} or a wizard", colour=v.colour), 2),
    )
    return Exercise(
        _("You throw one die. What is the chance that it shows {event}?", event=event),
        _("All six faces are equally likely, and {faces} of them fit.", faces=faces),
        f"{faces}/6",
        (
            Mistake("1/6", _("That is the chance of one face. How many faces fit here?")),
            Mistake("1/2", _("Yes or no makes two cases, but they are not equally likely. Count the faces.")),
            Mistake(f"{faces}/{DICE}", _("The game has seven dice, but one die has six faces.")),
        ),
        hints=(
            _("List the six faces."),
            _("Count the faces that fit. Divide by the number of all faces."),
        ),
    )


def relative_frequency(v: Variant) -> Exercise:
    """A count as a share of all dice."""
    throws, count = v.of((10, 14), (20, 21), (12, 18), (15, 13), (8, 12))
    return Exercise(
        _(
            "A group throws all seven dice {throws} times. In all, {count} dice show {colour}. What is "
            "the relative frequency of {colour}?",
            throws=throws,
            count=count,
            colour=v.colour,
        ),
        _("Divide the count by the number of all dice thrown."),
        f"{count}/({throws}*{DICE})",
        (
            Mistake(f"{count}/{throws}", _("Each throw has seven dice. How many dice fell in all?")),
            Mistake("1/6", _("That is the probability. The relative frequency says what really fell.")),
        ),
        hints=(
            _("How many single dice fell in all?"),
            _("What share of them showed the colour?"),
        ),
    )


def expected_count(v: Variant) -> Exercise:
    """From a probability to a forecast."""
    throws = v.of(30, 60, 48, 90, 120)
    return Exercise(
        _(
            "A class throws all seven dice {throws} times. How many fools should it expect in all?",
            throws=throws,
        ),
        _("In the long run a sixth of all dice show a fool. The real count will usually be a little off."),
        f"{throws}*{DICE}*1/6",
        (
            Mistake(f"{throws}/6", _("Each throw has seven dice. How many dice fell in all?")),
            Mistake(f"{throws}", _("That would be one fool in seven dice. A die has six faces.")),
        ),
        kind="number",
        unit=_("fools"),
        hints=(
            _("How many single dice fell in all?"),
            _("What share of all dice shows a fool in the long run?"),
        ),
    )


def colour_missing(v: Variant) -> Exercise:
    """Count the outcomes of several dice."""
    n = v.of(3, 4)
    return Exercise(
        _("You throw {n} dice. What is the chance that none of them shows {colour}?", n=n, colour=v.colour),
        _("Each die has six faces, and five of them fit. Every further die multiplies the outcomes."),
        f"5^{n}/6^{n}",
        (
            Mistake(
                f"1/{n + 1}",
                _("The possible counts are not equally likely. Count the outcomes of the single dice."),
            ),
            Mistake(
                f"1 - {n}/6",
                _(
                    "You cannot take off a sixth for each die. With seven dice, less than nothing would be "
                    "left."
                ),
            ),
            Mistake("0", _("No colour has to turn up, however many dice you throw.")),
            opposite(f"1 - (5/6)^{n}"),
        ),
        level=2,
        hints=(
            _("With two dice, 5 · 5 of the 6 · 6 outcomes fit."),
            _("What does one more die do to both numbers?"),
        ),
    )


DERIVATIONS = (derivations.long_run, derivations.outcomes)
EXERCISES = (
    one_die,
    relative_frequency,
    expected_count,
    colour_missing,
    *exercises.EXERCISES,
    *ideas.EXERCISES,
)
IDEAS, ONLY_IN_IDEAS = ideas.IDEAS, ideas.EXERCISES


def is_red(luck: Random) -> Trial:
    """Whether one die shows red."""
    die = throw(luck, 1)
    return Trial(Face.RED in die, (die,))


def share_and_gap(results: Results) -> list[Picture]:
    """The share of red settles, while the gap in the counts does not."""
    reds, sixth = results[""], Fraction(1, len(FACES))
    gap = _(
        "The dotted line is 1/6. The number of reds is {gap} away from the expected number.",
        gap=decimal(abs(sum(reds) - sixth * len(reds)), 1),
    )
    return [*shares(results, _("share of red"), level=sixth), gap]


def experiments() -> dict[str, Experiment]:
    """What pupils try."""
    return {
        "one-die": Experiment(
            _("Throw one die. Is it red?"),
            is_red,
            share_and_gap,
            bins=Bins(names=(_("not red"), _("red"))),
            law=ExactLaw([lambda: Fraction(1, len(FACES))], gives_away=[]),
        ),
        "seven-dice": Experiment(
            _("Throw seven dice. How many are red?"),
            count_reds,
            partial(histogram, axis=_reds_axis(), outcomes=range(DICE + 1)),
            bins=Bins(_reds_axis(), range(DICE + 1)),
            law=ExactLaw([chances_of_reds], gives_away=["no-red", "commonest"]),
        ),
    }


def _reds_axis() -> str:
    """Wizards do not count as red in this lesson."""
    return _("number of red dice")


PICTURES = {
    "faces": lambda: DiceRow(FACES),
    "two-dice": lambda: TwoDice(
        Face.RED, _("Rows: the first die. Columns: the second. In each cell: the number of reds.")
    ),
    "no-red": lambda: Bars(
        chances_of_reds(),
        _reds_axis(),
        _("The chance of exactly so many reds in one throw of seven dice."),
        [0],
    ),
}
