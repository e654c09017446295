"""Lesson 3: the binomial distribution, and what the joker changes."""

from fractions import Fraction
from functools import partial

from wizardprob.classroom.lessons.experiments import (
    Bins,
    ExactLaw,
    Experiment,
    histogram,
)
from wizardprob.classroom.lessons.parts import (
    DICE,
    Guess,
    Misconception,
    Plan,
    Step,
    at_least,
    at_least_for_exactly,
    comparison,
    exactly,
    exercises_step,
    joker_forgotten,
    one_path_only,
    opposite,
)
from wizardprob.classroom.lessons.pictures import BarsCompared, joker_names, red_tree, reds_axis
from wizardprob.classroom.lessons.trials import chances_of_reds, count_reds
from wizardprob.classroom.marking import Exercise, Mistake, Variant
from wizardprob.content.lesson3 import derivations, exercises, ideas
from wizardprob.exact.odds import odds
from wizardprob.exact.paths import PathTree
from wizardprob.faces import FACES
from wizardprob.support.language import _


def plan() -> Plan:
    """The teacher's page."""
    return Plan(
        title=_("The binomial distribution and the joker"),
        question=_("Exactly three reds in one throw: how much do the wizards help?"),
        aim=_(
            "Pupils see a throw of seven dice as a chain of Bernoulli trials, derive the binomial "
            "formula from the path rules, and tell exactly from at least and at most."
        ),
        years=(9, 11),
        prior=_("Lesson 2; powers. Binomial coefficients are introduced here."),
        warm_up=_(
            "Throw all seven dice ten times. Each time, note the number of reds, and the number of reds "
            "and wizards together."
        ),
        steps=(
            Step(6, _("Make both guesses, then simulate without and with the joker.")),
            Step(
                10, _("Pupils collect the paths for four dice, and find the term and the rule for counting.")
            ),
            Step(6, _("Work out the chance for seven dice, then open the exact answers.")),
            Step(4, _("Exactly, at least, at most: explore the bar chart.")),
            exercises_step(9),
        ),
        closing=_("Discuss: for which predictions would you rather not have the wizards?"),
        skip=_(
            "If the class knows the formula, go from the simulation straight to the exact answers. "
            "Exercise 4 makes good homework."
        ),
        misconceptions=(
            Misconception(
                _("Exactly three means three or more."),
                _("In the game, one too many costs a point. Have pupils mark the bars for each wording."),
            ),
            Misconception(
                _("Twice the faces, twice the chance."),
                _("All the bars together still make 1, so some of them must shrink."),
            ),
            Misconception(
                _("Dice thrown together have no order, so one path is enough."),
                _("Number the dice with stickers and list which of them could be the red ones."),
            ),
        ),
        german=_("Chains of Bernoulli trials, the binomial distribution, cumulative probabilities"),
        common_core=("HSS-CP.B.9", "HSS-MD.A.1"),
        gcse=("P6", "P8"),
    )


def guesses() -> dict[str, Guess]:
    """What pupils guess before they try."""
    plain, helped = (odds("red 3", joker=joker, policy="stand").hit for joker in ("blue", "red"))
    return {
        "three": Guess(
            _("Without the wizards: how likely are exactly three reds in one throw of seven dice?"), plain
        ),
        "joker": comparison(
            _("Now the wizards count as red too. What happens to the chance of exactly three?"),
            (_("it less than doubles"), _("it doubles"), _("it more than doubles")),
            helped,
            2 * plain,
        ),
    }


def count_paths(v: Variant) -> Exercise:
    """The binomial coefficient."""
    n, k = v.of((7, 2), (6, 3), (5, 2), (6, 4), (5, 3))
    return Exercise(
        _(
            "The tree for {n} dice has the branches '{colour}' and 'not {colour}'. How many of its paths "
            "have exactly {k} dice showing {colour}?",
            n=n,
            k=k,
            colour=v.colour,
        ),
        _("Each choice of {k} of the {n} dice is one path.", n=n, k=k),
        f"C({n},{k})",
        (
            Mistake(
                f"{n}!/{n - k}!",
                _("You have counted each choice several times. It does not matter which die you pick first."),
            ),
            Mistake(f"2^{n}", _("Those are all the paths of the tree. Only some of them fit.")),
            Mistake("1", _("Give the dice numbers: which of them could be the ones with the colour?")),
        ),
        kind="number",
        unit=_("paths"),
        hints=(
            _("A path says which of the dice show the colour."),
            _("Count the choices in order, then divide by the number of orders."),
        ),
    )


# The next three avoid seven dice, whose answers the lesson's bar chart shows.


def without_joker(v: Variant) -> Exercise:
    """The formula with one face of six."""
    n, k = v.of((5, 2), (6, 3), (4, 1))
    return Exercise(
        _(
            "The wizards do not count for you. You throw {n} dice once. What is the chance that "
            "exactly {k} of them will show {colour}?",
            n=n,
            colour=v.colour,
            k=k,
        ),
        _("The number of paths times the chance of one path, with p = 1/6."),
        exactly(n, k),
        (
            one_path_only(f"(1/6)^{k}*(5/6)^{n - k}"),
            at_least_for_exactly(at_least(n, k)),
            Mistake(
                f"C({n},{k})*(1/6)^{k}",
                _("The other dice must show something else. That needs a factor too."),
            ),
        ),
        hints=(
            _("What are n, p and k here?"),
            _("Work out one path, then count the paths."),
        ),
    )


def with_joker(v: Variant) -> Exercise:
    """The formula with two faces of six."""
    n, k = v.of((6, 4), (5, 3), (4, 2))
    return Exercise(
        _(
            "Wizards count as {colour}. You throw {n} dice once. What is the chance that "
            "exactly {k} of them count as {colour}?",
            n=n,
            colour=v.colour,
            k=k,
        ),
        _("Two of the six faces count, so p = 2/6."),
        exactly(n, k, 2),
        (
            joker_forgotten(exactly(n, k)),
            Mistake(
                f"2*{exactly(n, k)}",
                _("The joker doubles p, not the result. Put the new p into the formula."),
            ),
            at_least_for_exactly(at_least(n, k, 2)),
            one_path_only(f"(2/6)^{k}*(4/6)^{n - k}"),
        ),
        hints=(
            _("How many faces of a die count now?"),
            _("Work out one path, then count the paths."),
        ),
    )


def so_many_or_more(v: Variant) -> Exercise:
    """At least, by way of the opposite event."""
    n, k = v.of((5, 2), (6, 3))
    return Exercise(
        _(
            "Wizards count as {colour}. You throw {n} dice once. What is the chance that "
            "at least {k} of them count as {colour}?",
            n=n,
            colour=v.colour,
            k=k,
        ),
        _(
            "The opposite of 'at least {k}' is 'at most {fewer}'. Take those cases away from 1.",
            k=k,
            fewer=k - 1,
        ),
        at_least(n, k, 2),
        (
            Mistake(
                exactly(n, k, 2),
                _("That is the chance of exactly so many. 'At least' includes every higher number too."),
            ),
            Mistake(
                at_least(n, k + 1, 2),
                _("That is the chance of more than {k}. 'At least {k}' includes {k} itself.", k=k),
            ),
            joker_forgotten(at_least(n, k)),
            Mistake(
                f"2*({at_least(n, k)})",
                _("The joker doubles p, not the result. Put the new p into the formula."),
            ),
            opposite(f"1 - ({at_least(n, k, 2)})"),
        ),
        level=2,
        hints=(
            _("Which numbers do not belong to the event?"),
            _("Use the formula for each of those, and take them away from 1."),
        ),
    )


DERIVATIONS = (derivations.paths, derivations.formula)
EXERCISES = (count_paths, without_joker, with_joker, so_many_or_more, *exercises.EXERCISES, *ideas.EXERCISES)
IDEAS, ONLY_IN_IDEAS = ideas.IDEAS, ideas.EXERCISES


def experiments() -> dict[str, Experiment]:
    """What pupils try."""
    return {
        "joker": Experiment(
            _("Throw seven dice and count the reds."),
            {name: partial(count_reds, wizards=wizards) for wizards, name in joker_names().items()},
            partial(histogram, axis=reds_axis(), outcomes=range(DICE + 1)),
            choice=_("Do the wizards count as red?"),
            bins=Bins(reds_axis(), range(DICE + 1)),
            law=ExactLaw(
                [partial(chances_of_reds, wizards) for wizards in joker_names()],
                gives_away=["three", "joker"],
            ),
        )
    }


PICTURES = {
    "three-dice": lambda: red_tree(
        PathTree(Fraction(1, len(FACES)), 3),
        lambda path: sum(path) == 2,
        _("Three dice. The bold paths have exactly two reds."),
        counters=216,
    ),
    "three": lambda: BarsCompared(
        {name: chances_of_reds(wizards) for wizards, name in joker_names().items()},
        reds_axis(),
        _("The chance of exactly so many reds in one throw of seven dice."),
    ),
}
