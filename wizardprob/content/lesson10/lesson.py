"""Lesson 10: the sigma rules, the normal approximation, and how many throws it takes."""

from fractions import Fraction
from functools import partial
from math import ceil, floor
from random import Random
from statistics import fmean, pstdev

from wizardprob.classroom.hypothesis import sigma, within_sigmas
from wizardprob.classroom.lessons.experiments import (
    Bins,
    ExactLaw,
    Experiment,
    Results,
    histogram,
    shares,
    yes_or_no,
)
from wizardprob.classroom.lessons.parts import Guess, Misconception, Plan, Step, best_of, exercises_step
from wizardprob.classroom.lessons.pictures import Figures, Picture
from wizardprob.content.counts import ONE_FACE, chance_of, chances_of_counts, marked_bars, successes
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _, ngettext

from . import exercises, ideas

GAME, EVENING = 180, 720  # dice thrown
USUAL = within_sigmas(GAME, float(ONE_FACE), 1)
MOST_WIZARDS = 130  # of an evening, in the question for the bell curve
PRECISION, SURE = Fraction(1, 100), 1.96
SIZES = (50, 500, 5000)

EXERCISES = (
    exercises.sigma_interval,
    exercises.normal_at_most,
    exercises.sample_size,
    exercises.at_least_one,
    exercises.sigmas_away,
    exercises.spread_table,
    exercises.may_we_approximate,
    exercises.usual_guests,
    exercises.filling_machine,
    exercises.size_for_any_p,
    exercises.logarithm_error,
    exercises.two_hospitals,
    *ideas.EXERCISES,
)
IDEAS, ONLY_IN_IDEAS = ideas.IDEAS, ideas.EXERCISES
MAIN = (exercises.sigma_interval, exercises.normal_at_most, exercises.sample_size)


def plan() -> Plan:
    """The teacher's page."""
    return Plan(
        title=_("Sigma rules and the bell curve"),
        question=_("Hardly a wizard all evening. How much bad luck is normal?"),
        aim=_(
            "Pupils judge a count by the sigma rules, approximate binomial chances with the normal "
            "distribution, and work out how many trials a given precision takes."
        ),
        years=(11, 13),
        prior=_("Lessons 3 and 6. A calculator or a table with Φ; logarithms for the optional part."),
        warm_up=_(
            "Throw all seven dice six times, and count the wizards. Put a cross above your count on a "
            "number line on the board."
        ),
        steps=(
            Step(9, _("Guess, simulate a game and an evening, and find σ.")),
            Step(4, _("Discover the sigma rules, and where they fail.")),
            Step(6, _("From the bars to the area under the bell curve.")),
            Step(6, _("How many dice does a precise estimate take?")),
            exercises_step(10),
        ),
        closing=_(
            "Work out μ and σ for the warm-up, and count the crosses within one and two σ. Then ask what "
            "grows with more throws, and what shrinks."
        ),
        skip=_(
            "If your curriculum has no normal distribution, leave out the area under the curve and its "
            "exercise. The rest does not need it."
        ),
        misconceptions=(
            Misconception(
                _("With more throws, the count comes closer to its expected value."),
                _("Its spread grows with √n. Only the relative frequency comes closer."),
            ),
            Misconception(
                _("Twice the data give twice the precision."),
                _("It takes four times as many. Compare the game with the evening."),
            ),
            Misconception(
                _("The sigma rules always hold."),
                _("They need a bell. Let pupils explore seven dice with p = 1/36."),
            ),
        ),
        german=_("Sigma rules, normal distribution, sample size"),
        common_core=("HSS-ID.A.4",),
    )


def guesses() -> dict[str, Guess]:
    """What pupils guess before they try."""
    p = float(ONE_FACE)
    growth = Fraction(sigma(EVENING, p) / sigma(GAME, p))
    growths = {
        _("half as widely"): Fraction(1, 2),
        _("just as widely"): Fraction(1),
        _("twice as widely"): Fraction(2),
        _("four times as widely"): Fraction(4),
    }
    needed = Fraction(SURE * sigma(1, p) / PRECISION) ** 2
    return {
        "usual": Guess(_("How often do 180 dice show from 25 to 35 wizards?"), chance_of(USUAL, GAME)),
        "evening": best_of(
            _(
                "An evening has four times as many dice. How widely does the number of wizards scatter "
                "around its expected value then?"
            ),
            {option: -abs(factor - growth) for option, factor in growths.items()},
        ),
        "area": Guess(
            _("How often do 720 dice show at most 130 wizards?"), chance_of(range(MOST_WIZARDS + 1), EVENING)
        ),
        "precise": best_of(
            _(
                "About how many dice does it take for the share of wizards to be within one percentage "
                "point of 1/6, in 95 % of all tries?"
            ),
            {decimal(n, 0): -abs(n - needed) for n in (*SIZES, 50_000)},
        ),
    }


def dice_label(n: int) -> str:
    """The name of an experiment's setting."""
    return ngettext("{n} die", "{n} dice", n, n=decimal(n, 0))


def distance(luck: Random, n: int) -> int:
    """How many more wizards n dice show than expected."""
    return successes(luck, n) - int(n * ONE_FACE)


def distances_so_far(results: Results) -> list[Picture]:
    """For each setting the share of near results and the spread, and all results as bars."""
    figures = {}
    for label, values in results.items():
        near = fmean(abs(value) <= len(USUAL) // 2 for value in values)
        figures[_("{dice}: at most 5 off", dice=label)] = percent(near)
        figures[_("{dice}: standard deviation", dice=label)] = decimal(pstdev(values), 1)
    reach = max(20, *(abs(value) for values in results.values() for value in values))
    axis = _("wizards more than expected")
    return [Figures(figures), *histogram(results, axis, range(-reach, reach + 1))]


def has_few_wizards(luck: Random) -> bool:
    """Whether an evening's wizards stay within the question's limit."""
    return successes(luck, EVENING) <= MOST_WIZARDS


def is_precise(luck: Random, n: int) -> bool:
    """Whether the share of wizards among n dice comes as near to their chance as we ask."""
    return successes(luck, n) in precise_counts(n)


def precise_counts(n: int) -> range:
    """The numbers of wizards among n dice whose share is near enough."""
    return range(ceil(n * (ONE_FACE - PRECISION)), floor(n * (ONE_FACE + PRECISION)) + 1)


def chance_of_precision(n: int) -> Fraction:
    """The exact chance of `is_precise`."""
    return chance_of(precise_counts(n), n)


def chances_of_distances(n: int) -> dict[int, float]:
    """The chance of each result of `distance`."""
    return {count - int(n * ONE_FACE): chance for count, chance in chances_of_counts(n).items()}


def experiments() -> dict[str, Experiment]:
    """What pupils try."""
    how_many = _("How many dice?")
    return {
        "scatter": Experiment(
            _(
                "Count the wizards, and note how far that is from the expected value. Try both numbers of "
                "dice."
            ),
            {dice_label(n): partial(distance, n=n) for n in (GAME, EVENING)},
            distances_so_far,
            choice=how_many,
            bins=Bins(_("wizards more than expected"), range(-30, 31)),
            law=ExactLaw(
                [partial(chances_of_distances, n) for n in (GAME, EVENING)], gives_away=["usual", "evening"]
            ),
        ),
        "area": Experiment(
            _("Throw 720 dice. Are there at most 130 wizards?"),
            has_few_wizards,
            partial(shares, what=_("share of such evenings")),
            bins=yes_or_no(),
            law=ExactLaw([partial(chance_of, range(MOST_WIZARDS + 1), EVENING)], gives_away=["area"]),
        ),
        "precise": Experiment(
            _("Throw the dice. Is the share of wizards within one percentage point of 1/6?"),
            {dice_label(n): partial(is_precise, n=n) for n in SIZES},
            partial(shares, what=_("share of precise results")),
            choice=how_many,
            bins=yes_or_no(),
            law=ExactLaw([partial(chance_of_precision, n) for n in SIZES], gives_away=["precise"]),
        ),
    }


PICTURES = {
    "usual": lambda: marked_bars(
        GAME,
        ONE_FACE,
        USUAL.__contains__,
        _("wizards among {n} dice", n=GAME),
        _("The marked bars lie at most one standard deviation from the expected value."),
    ),
    "area": lambda: marked_bars(
        EVENING,
        ONE_FACE,
        lambda count: count <= MOST_WIZARDS,
        _("wizards among {n} dice", n=EVENING),
        _("Each bar is 1 wide, so the marked area is the chance."),
    ),
}
