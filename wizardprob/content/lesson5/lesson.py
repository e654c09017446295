"""Lesson 5: a reroll policy as a transition matrix."""

from random import Random
from typing import TYPE_CHECKING

from wizardprob.classroom.lessons.experiments import ExactLaw, Experiment, hit_or_not, hits
from wizardprob.classroom.lessons.parts import (
    DICE,
    Guess,
    Misconception,
    Plan,
    Step,
    at_least,
    at_least_for_exactly,
    exactly,
    exercises_step,
    joker_forgotten,
    position,
    throws_multiplied,
)
from wizardprob.classroom.lessons.pictures import Transitions
from wizardprob.classroom.lessons.transitions import by_convention, matrix_table
from wizardprob.classroom.lessons.trials import KEEP_MATCHES, Trial, as_dice, played_round, throw
from wizardprob.classroom.marking import Exercise, Mistake, Variant
from wizardprob.content.lesson5 import derivations, exercises, ideas
from wizardprob.exact.odds import odds
from wizardprob.rules import PLAIN
from wizardprob.support.language import _

if TYPE_CHECKING:
    from wizardprob.exact.formulas import Working


def plan() -> Plan:
    """The teacher's page."""
    return Plan(
        title=_("Rerolls and transition matrices"),
        question=_("How much do two rethrows help, and can you find a better policy?"),
        aim=_(
            "Pupils describe a policy by states and transition probabilities, carry a distribution "
            "forward with a matrix, and compare policies of their own."
        ),
        years=(11, 13),
        prior=_("Lessons 2 and 3. Matrices help, but the lesson explains what it needs."),
        warm_up=_(
            "Play five rounds: get exactly three dice that are red or wizard, in at most three throws. "
            "Write down your rule for what to keep."
        ),
        steps=(
            Step(4, _("Guess, then simulate whole rounds.")),
            Step(
                11,
                _(
                    "Pupils build the matrix of a game with two dice, and carry it through three throws by "
                    "hand."
                ),
            ),
            Step(6, _("The matrix for seven dice and the exact answer.")),
            Step(7, _("Build a policy, by form or in code, and compare.")),
            exercises_step(7),
        ),
        closing=_("Collect the best policies of the class. Leave open why they work: that is lesson 7."),
        skip=_("Code is optional: the form does the same. Exercise 4 is for quick pupils.")
        + " "
        + by_convention(
            rows=_(
                "Vectors are rows here, and a step is v · M. If your textbook uses columns, point that out."
            ),
            columns=_(
                "Vectors are columns here, and a step is M · v. If your textbook uses rows, point that out."
            ),
        ),
        misconceptions=(
            Misconception(
                _("Three throws triple the chance."),
                _(
                    "For red 3 that happens to come close. Try it for red 2 with the joker, and compare the "
                    "policy that rethrows everything."
                ),
            ),
            Misconception(
                _("Squaring a matrix squares each entry."),
                _("Draw the tree for two steps: each entry is a sum over paths."),
            ),
            Misconception(
                _("The policy that won a few rounds is the better one."),
                _("Compare the results of two pupils who simulated ten rounds of the same policy."),
            ),
        ),
        german=_("Stochastic processes, transition matrices, simulation"),
        common_core=("HSS-MD.B.7",),
    )


def guesses() -> dict[str, Guess]:
    """What pupils guess before they try."""
    question = _("Red 3 with the wizards, three throws, keeping the matches: how likely is a hit?")
    return {"rounds": Guess(question, odds("red 3", joker="red", policy="keep-matches").hit)}


def too_few(v: Variant) -> Exercise:
    """An entry of the matrix, below the prediction."""
    number, have = v.of((4, 2), (4, 1), (5, 3), (3, 1), (5, 2))
    return Exercise(
        position(v, number, have)
        + _("You keep the matches and rethrow all the other dice once. What is the chance of a hit?"),
        _("You rethrow {n} dice, and exactly {k} of them must match.", n=DICE - have, k=number - have),
        exactly(DICE - have, number - have, 2),
        (
            Mistake(
                exactly(DICE, number, 2),
                _("That is the chance for a fresh throw of all the dice. Some are already lying right."),
            ),
            joker_forgotten(exactly(DICE - have, number - have)),
            at_least_for_exactly(at_least(DICE - have, number - have, 2)),
            Mistake(
                "2/6", _("That is the chance that one die matches. How many must match, out of how many?")
            ),
        ),
        hints=(
            _("How many dice do you rethrow, and how many of them must match?"),
            _("Use the binomial formula with this n and this p."),
        ),
    )


def too_many(v: Variant) -> Exercise:
    """An entry of the matrix, above the prediction."""
    number, have = v.of((2, 4), (1, 4), (4, 6), (2, 5))
    surplus = have - number
    return Exercise(
        position(v, number, have)
        + _("You rethrow only the surplus matches, once. What is the chance of a hit?"),
        _("None of the {n} rethrown dice may match again.", n=surplus),
        f"(4/6)^{surplus}",
        (
            joker_forgotten(f"(5/6)^{surplus}"),
            Mistake(
                f"(2/6)^{surplus}", _("You have too many matches. This time you want the dice not to match.")
            ),
        ),
        hints=(
            _("How many matches are too many?"),
            _("What must each rethrown die show?"),
        ),
    )


def two_steps(v: Variant) -> Exercise:
    """An entry of the squared matrix."""
    number, have = v.of((4, 5), (2, 4), (2, 3), (1, 3))
    surplus = have - number
    return Exercise(
        position(v, number, have)
        + _(
            "You have two rethrows left, and each time you rethrow only the surplus matches. What is the "
            "chance of a hit in the end?"
        ),
        _(
            "Add up over the states after the first rethrow: the chance of getting there times the "
            "chance of a hit from there."
        ),
        v.of("2/3*1 + 1/3*2/3", "4/9*1 + 4/9*2/3 + 1/9*4/9"),
        (
            Mistake(f"(2/3)^{surplus}", _("That is the first rethrow alone. If it fails, you have another.")),
            Mistake(
                f"(2/3)^{2 * surplus}",
                _("You need not succeed twice. After a hit the dice stay as they lie."),
            ),
            joker_forgotten(f"(35/36)^{surplus}"),
            throws_multiplied(f"2*(2/3)^{surplus}"),
        ),
        level=2,
        hints=(
            _("Which states can the first rethrow lead to?"),
            _("From each of them, how likely is a hit with the last rethrow?"),
        ),
    )


def keep_them_all(v: Variant) -> Exercise:
    """A policy that needs no matrix."""
    k = v.of(4, 2, 5)
    return Exercise(
        _(
            "Another policy, without the joker: in three throws you keep every die that shows {colour} "
            "and always rethrow all the others. What is the chance of exactly {k} in the end? Think of "
            "each die by itself.",
            colour=v.colour,
            k=k,
        ),
        _("Each of the seven dice has three tries of its own, so the count is binomial with p = 91/216."),
        exactly(DICE, k, 6**PLAIN.throws - 5**PLAIN.throws, 6**PLAIN.throws),
        (
            Mistake(
                exactly(DICE, k, 3),
                _("Three tries do not make three sixths. Use the tree from lesson 2 for one die."),
            ),
            Mistake(exactly(DICE, k), _("That is the first throw alone. Each die has three tries.")),
            throws_multiplied(f"3*{exactly(DICE, k)}"),
        ),
        level=3,
        hints=(
            _("How likely is one die to show the colour within three tries?"),
            _("That is the p for the binomial formula."),
        ),
    )


DERIVATIONS = (derivations.small_game, derivations.entries, derivations.limit)
EXERCISES = (too_few, too_many, two_steps, keep_them_all, *exercises.EXERCISES, *ideas.EXERCISES)
IDEAS, ONLY_IN_IDEAS = ideas.IDEAS, ideas.EXERCISES
MAIN = (too_few, too_many, exercises.won_a_few)


def keeping_matches(luck: Random) -> Trial:
    """Whether a round for red 3 with the wizards hits, when the Seer keeps the matches."""
    throws = played_round(luck, KEEP_MATCHES.bet, "keep-matches", throw(luck))
    return Trial(KEEP_MATCHES.bet.hits(as_dice(throws[-1])), throws)


def experiments() -> dict[str, Experiment]:
    """What pupils try."""
    description = _("Play a round for red 3 with the wizards, keeping the matches.")
    return {
        "rounds": Experiment(
            description,
            keeping_matches,
            hits,
            bins=hit_or_not(),
            law=ExactLaw([lambda: KEEP_MATCHES.hit], gives_away=["rounds"]),
        )
    }


def by_the_matrix() -> "Working":
    """The working for the whole round, which loads sympy."""
    from wizardprob.exact.formulas import matrix_power

    return matrix_power(KEEP_MATCHES)


def one_die() -> Transitions:
    """The smallest chain, on which the diagram is explained."""
    caption = _(
        "One die, thrown until it matches. The state is the number of matches, and a step is a throw."
    )
    return Transitions("01", [["2/3", "1/3"], [0, 1]], caption, start=(1, 0), steps=PLAIN.throws)


def two_dice() -> Transitions:
    """The game whose matrix pupils have built."""
    caption = _("The game with two dice. Before the first throw, all the chance is in state 0.")
    return Transitions("012", derivations.SMALL_GAME, caption, start=(1, 0, 0), steps=PLAIN.throws)


def settling() -> Transitions:
    """A chain without an absorbing state."""
    caption = _("Hire bikes move between two places. They keep moving, but their numbers settle down.")
    return Transitions("AB", [["0.7", "0.3"], ["0.6", "0.4"]], caption, start=(0, 900), steps=3)


PICTURES = {
    "one-die-chain": one_die,
    "small-game": two_dice,
    "rounds": lambda: matrix_table(KEEP_MATCHES),
    "settling": settling,
}
WORKINGS = {"rounds": by_the_matrix}
