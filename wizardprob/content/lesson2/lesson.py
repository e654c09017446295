"""Lesson 2: trees, the path rules, and dice without a memory."""

from fractions import Fraction
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from wizardprob.classroom.lessons.experiments import (
    Bins,
    ExactLaw,
    Experiment,
    hits,
    shares,
    yes_or_no,
)
from wizardprob.classroom.lessons.parts import (
    Guess,
    Misconception,
    Plan,
    Step,
    at_least,
    at_least_for_exactly,
    chances_added,
    exercises_step,
    joker_forgotten,
    one_path_only,
    opposite,
    paths_taken_as_equal,
    throws_multiplied,
)
from wizardprob.classroom.lessons.pictures import red_tree
from wizardprob.classroom.lessons.trials import Faces, Trial, throw
from wizardprob.classroom.marking import Exercise, Mistake, Variant, WrittenMistake
from wizardprob.content.lesson2 import derivations, exercises, ideas
from wizardprob.content.lesson2.ideas import products
from wizardprob.exact.paths import PathTree
from wizardprob.exact.solve import solve
from wizardprob.faces import FACES, Face
from wizardprob.rules import PLAIN
from wizardprob.support.language import _

if TYPE_CHECKING:
    from wizardprob.exact.formulas import Working

WAIT = 5  # throws without red, after which it may seem due
CARDS, EARLY_ROUNDS = 11, 3  # in the expert deck; in which Mia dreads one of them
RED = Fraction(1, len(FACES))
THREE_TRIES = PathTree(RED, PLAIN.throws, stop=True)


def plan() -> Plan:
    """The teacher's page."""
    return Plan(
        title=_("Trees and path rules"),
        question=_("One die, three tries: will it turn red? And is a colour ever due?"),
        aim=_(
            "Pupils draw a tree for an experiment in stages, use both path rules and the opposite event, "
            "and argue against the gambler's fallacy."
        ),
        years=(7, 9),
        prior=_("Lesson 1; adding and multiplying fractions."),
        warm_up=_(
            "Take one die each. Throw until it shows red, but three times at most. Do that ten times. "
            "How often do you get red?"
        ),
        steps=(
            Step(6, _("Guess, then simulate the three tries.")),
            Step(5, _("The tree for two tries, and the two path rules.")),
            Step(8, _("Pupils grow and label the tree for three tries, then open the exact answer.")),
            Step(6, _("Is red due? Guess, simulate, explain.")),
            exercises_step(10),
        ),
        closing=_("Discuss: when do we multiply, when do we add, and when is the opposite event quicker?"),
        skip=_(
            "The question whether red is due stands alone and can open the next period, together with "
            "exercise 4."
        ),
        misconceptions=(
            Misconception(_("Three tries make three sixths."), _("Ask what seven tries would make.")),
            Misconception(
                _("After a long wait, red is due."),
                _("Ask where the die keeps its memory, and what happens if someone swaps it for a new one."),
            ),
            Misconception(
                _("All paths of a tree are equally likely."),
                _("Send a number of imagined players through the tree and count who arrives where."),
            ),
        ),
        german=_("Experiments in stages, tree diagrams, path rules, the opposite event"),
        common_core=("7.SP.C.8", "HSS-CP.B.8"),
        gcse=("P4", "P6", "P8"),
    )


def guesses() -> dict[str, Guess]:
    """What pupils guess before they try."""
    return {
        "tries": Guess(
            _("You may throw one die up to three times. How likely is it that you get red?"),
            solve(lambda dice: dice["red"], dice=1).value,
        ),
        "due": Guess(
            _(
                "Five throws in a row had no red. Now comes the next throw. How does its chance of red "
                "compare with 1/6?"
            ),
            options=(_("smaller"), _("just the same"), _("greater")),
            right=(1,),
        ),
        "deck": Guess(
            _(
                "There are eleven cards, and none is put back. Three rounds are played. How likely is it "
                "that the double round is among them?"
            ),
            Fraction(EARLY_ROUNDS, CARDS),
        ),
    }


def one_path(v: Variant) -> Exercise:
    """Multiply along a path."""
    n = v.of(4, 5, 6)
    return Exercise(
        _(
            "You throw one die again and again. What is the chance that {colour} first turns up on "
            "throw {n}?",
            colour=v.colour,
            n=n,
        ),
        _("Only one path fits: other faces first, then the colour. Multiply along it."),
        f"(5/6)^{n - 1}*1/6",
        (
            Mistake("1/6", _("That is the last branch alone. The throws before it must all fail.")),
            Mistake(f"(5/6)^{n}*1/6", _("Your path is one throw too long. How many throws fail?")),
            Mistake(f"1 - (5/6)^{n}", _("That includes the paths on which the colour comes earlier.")),
            throws_multiplied(f"{n}/6"),
            paths_taken_as_equal(f"1/2^{n}"),
        ),
        hints=(
            _("What must the throws before it show?"),
            _("Draw just that one path. Multiply along it."),
        ),
    )


def several_paths(v: Variant) -> Exercise:
    """Add the paths that fit."""
    k = v.of(1, 2)
    return Exercise(
        _(
            "You throw one die three times, whatever it shows. What is the chance that exactly {k} of "
            "the throws will show {colour}?",
            k=k,
            colour=v.colour,
        ),
        _("Three paths fit, and each has the same chance. Add them."),
        v.of("3*1/6*5/6*5/6", "3*1/6*1/6*5/6"),
        (
            one_path_only(f"(1/6)^{k}*(5/6)^{3 - k}"),
            at_least_for_exactly(at_least(3, k)),
            Mistake("3/8", _("Three of the eight paths fit, but the paths are not equally likely.")),
            throws_multiplied("3/6"),
        ),
        level=2,
        paths_to_draw=8,
        hints=(
            _("Draw the tree. Mark the paths that fit."),
            _("Multiply along each path that fits. Then add these paths."),
        ),
    )


def tries_with_joker(v: Variant) -> Exercise:
    """Use the opposite event."""
    n = v.of(3, 2, 4)
    return Exercise(
        _(
            "Wizards count as {colour} this round. You have up to {n} tries with one die. What is the "
            "chance that you get {colour} or a wizard?",
            colour=v.colour,
            n=n,
        ),
        _(
            "A try fails with four of the six faces. On just one path all tries fail. Subtract its "
            "chance from 1."
        ),
        f"1 - (4/6)^{n}",
        (
            joker_forgotten(f"1 - (5/6)^{n}"),
            chances_added(f"{n}*2/6"),
            opposite(f"(4/6)^{n}"),
            WrittenMistake(*throws_multiplied(f"{n}/6")),
            paths_taken_as_equal(f"1 - 1/2^{n}"),
        ),
        level=2,
        hints=(
            _("With how many faces does one try fail?"),
            _("First work out 'never'. Then take that away from 1."),
        ),
    )


def after_a_wait(v: Variant) -> Exercise:
    """The past does not count."""
    wait, n = v.of((8, 4), (10, 2), (9, 5), (12, 2), for_tests=[(7, 3), (14, 7), (11, 3)])
    return Exercise(
        _(
            "A fair die has not shown {colour} for {wait} throws. What is the chance of {colour} at "
            "least once in the next {n} throws?",
            colour=v.colour,
            wait=wait,
            n=n,
        ),
        _("The earlier throws change nothing. Only the throws to come belong in the tree."),
        f"1 - (5/6)^{n}",
        (
            Mistake(
                f"1 - (5/6)^{wait + n}",
                _(
                    "You have counted the earlier throws too. They are over, and the die does not remember "
                    "them."
                ),
            ),
            chances_added(f"{n}/6"),
            opposite(f"(5/6)^{n}"),
            Mistake("1", _("A colour is never due. The die does not know how long you have waited.")),
        ),
        level=2,
        hints=(
            _("Which throws are still left to chance?"),
            _("First work out 'never'. Then take that away from 1."),
        ),
    )


DERIVATIONS = (derivations.players, derivations.tree, derivations.enough_tries, derivations.deck)
EXERCISES = (one_path, several_paths, tries_with_joker, after_a_wait, *exercises.EXERCISES, *ideas.EXERCISES)
WORKSHEET = (*EXERCISES[:4], exercises.two_lights, products.hit_and_miss)
IDEAS, ONLY_IN_IDEAS = ideas.IDEAS, ideas.EXERCISES


def turns_red(luck: Random) -> Trial:
    """Whether a die turns red within the throws of a round."""
    faces = throw(luck, 1)
    while Face.RED not in faces and len(faces) < PLAIN.throws:
        faces += throw(luck, 1)
    return Trial(Face.RED in faces, (faces,))


def red_when_due(luck: Random) -> Trial:
    """Throw until red has stayed away for a while. Does the next throw show it?"""
    wait: Faces = ()
    while len(wait) < WAIT:
        die = throw(luck, 1)
        wait = () if Face.RED in die else wait + die
    die = throw(luck, 1)
    return Trial(Face.RED in die, (wait + die,))


def comes_early(luck: Random, put_back: bool) -> bool:
    """Whether one particular card is drawn in the first rounds."""
    cards = range(CARDS)
    drawn = luck.choices(cards, k=EARLY_ROUNDS) if put_back else luck.sample(cards, EARLY_ROUNDS)
    return 0 in drawn


def experiments() -> dict[str, Experiment]:
    """What pupils try."""
    return {
        "tries": Experiment(
            _("Throw one die until it shows red, three times at most."),
            turns_red,
            hits,
            bins=Bins(names=(_("not red"), _("red"))),
            law=ExactLaw([lambda: guesses()["tries"].chance], gives_away=["tries"]),
        ),
        "due": Experiment(
            _(
                "Throw until red has stayed away five times in a row. Then throw once more: only that throw "
                "is counted."
            ),
            red_when_due,
            partial(shares, what=_("share of red")),
            bins=Bins(names=(_("not red"), _("red"))),
            law=ExactLaw([lambda: RED], gives_away=["due"]),
        ),
        "deck": Experiment(
            _("Draw the cards for three rounds. Is the double round among them?"),
            {
                _("stays out"): partial(comes_early, put_back=False),
                _("is put back"): partial(comes_early, put_back=True),
            },
            partial(shares, what=_("share with the double round")),
            choice=_("A card that has been drawn"),
            bins=yes_or_no(),
            law=ExactLaw(
                [lambda: Fraction(EARLY_ROUNDS, CARDS), lambda: 1 - (1 - Fraction(1, CARDS)) ** EARLY_ROUNDS],
                gives_away=["deck"],
            ),
        ),
    }


def sum_of_paths() -> "Working":
    """The working for three tries, which loads sympy."""
    from wizardprob.exact.formulas import path_sum

    return path_sum(THREE_TRIES, any)


PICTURES = {
    "two-tries": lambda: red_tree(
        PathTree(RED, 2, stop=True), any, _("Two tries. The bold paths end in red.")
    ),
    "players": lambda: red_tree(
        PathTree(RED, 2, stop=True), any, _("Two tries. The bold paths end in red."), counters=36
    ),
    "tries": lambda: red_tree(THREE_TRIES, any, _("Three tries. The bold paths end in red."), counters=216),
}
WORKINGS = {"tries": sum_of_paths}
