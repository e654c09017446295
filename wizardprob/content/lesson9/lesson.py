"""Lesson 9: one-sided tests, their rejection region and both errors."""

from fractions import Fraction
from functools import partial
from random import Random

from wizardprob.classroom.hypothesis import HypothesisTest
from wizardprob.classroom.lessons.experiments import (
    Bins,
    ExactLaw,
    Experiment,
    Results,
    histogram,
    shares,
    yes_or_no,
)
from wizardprob.classroom.lessons.parts import Guess, Misconception, Plan, Step, comparison, exercises_step
from wizardprob.classroom.lessons.pictures import Figures, Picture
from wizardprob.content.counts import ONE_FACE, chance_of, chances_of_counts, marked_bars, successes
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _

from . import exercises, ideas

SAMPLE, SKILLED = 70, Fraction(1, 4)  # Ben's dice, and his chance of a wizard if he has the knack
ROUNDS, CLAIMED = 50, Fraction(4, 5)  # Mia's rounds, and the share of hits that she claims
BENS_TEST = HypothesisTest(SAMPLE, float(ONE_FACE), 0.05, "right")
STRICT_TEST = HypothesisTest(SAMPLE, float(ONE_FACE), 0.01, "right")
MIAS_TEST = HypothesisTest(ROUNDS, float(CLAIMED), 0.05, "left")
MOST_SHOWN = 25  # wizards, unless more have come
LIMITS = (12, 15, 18, 24)

EXERCISES = (
    exercises.hypotheses,
    exercises.region_from_table,
    exercises.second_kind,
    exercises.left_region,
    exercises.first_kind,
    exercises.quiz_region,
    exercises.decision_table,
    exercises.sample_check,
    exercises.alarm_tree,
    exercises.limit_error,
    exercises.all_in_a_row,
    exercises.which_null,
    *ideas.EXERCISES,
)
IDEAS, ONLY_IN_IDEAS = ideas.IDEAS, ideas.EXERCISES
MAIN = (exercises.hypotheses, exercises.region_from_table, exercises.second_kind, exercises.left_region)
WORKSHEET = (exercises.region_from_table, exercises.first_kind, exercises.second_kind, exercises.left_region)


def plan() -> Plan:
    """The teacher's page."""
    return Plan(
        title=_("One-sided tests"),
        question=_("Ben says he can throw wizards. What would convince you?"),
        aim=_(
            "Pupils set up the hypotheses of a one-sided test, find its rejection region from cumulative "
            "chances, and calculate and weigh both errors."
        ),
        years=(11, 13),
        prior=_(
            "Lesson 3, and cumulative binomial chances on a calculator. Lesson 8 helps, but is not needed."
        ),
        warm_up=_("Throw all seven dice ten times, and try as hard as you can to throw wizards. Count them."),
        steps=(
            Step(9, _("Guess the limit, simulate pure luck, and derive the rejection region.")),
            Step(7, _("The type II error, and what a stricter test costs.")),
            Step(4, _("In the explorer, find an n that keeps both errors small.")),
            Step(4, _("Mia's claim: a test on the left.")),
            exercises_step(11),
        ),
        closing=_(
            "Who passed Ben's test in the warm-up? Of 30 pupils without any knack, at least one does in "
            "about two classes out of three. Discuss what a significant result is worth."
        ),
        skip=_("Leave the test on the left and its exercise for homework."),
        misconceptions=(
            Misconception(
                _("The limit is the first count whose own bar is below 5 %."),
                _(
                    "All greater counts would convince us too, so their bars add up. With 5,000 dice every "
                    "single bar is below 5 %."
                ),
            ),
            Misconception(
                _("The chances of the two errors add up to 1."),
                _("They belong to two different distributions. The explorer draws one above the other."),
            ),
            Misconception(
                _("The data tell us which side to test."),
                _("The suspicion does, beforehand. Whoever picks the side afterwards doubles the level."),
            ),
        ),
        german=_("One-sided significance tests, rejection region, errors of the first and second kind"),
        common_core=("HSS-IC.A.1", "HSS-IC.A.2", "HSS-MD.B.7"),
    )


def missed(test: HypothesisTest) -> Fraction:
    """The exact chance that Ben fails a test although he has the knack."""
    return chance_of(range(test.high), SAMPLE, SKILLED)


def guesses() -> dict[str, Guess]:
    """What pupils guess before they try."""
    return {
        "limit": Guess(
            _(
                "Ben throws 70 dice. What is the smallest number of wizards that pure luck reaches or "
                "beats in at most 5 % of all tries?"
            ),
            options=tuple(map(str, LIMITS)),
            right=(LIMITS.index(BENS_TEST.high),),
        ),
        "knack": Guess(
            _(
                "Suppose that Ben has the knack: each of his dice shows a wizard with a chance of 1/4. How "
                "often does he fail the test all the same?"
            ),
            missed(BENS_TEST),
        ),
        "stricter": comparison(
            _(
                "Mia lowers the level from 5 % to 1 %. What happens to the chance that a true knack is "
                "missed?"
            ),
            (_("it falls"), _("it stays the same"), _("it rises")),
            missed(STRICT_TEST),
            missed(BENS_TEST),
        ),
        "boast": Guess(
            _(
                "Mia claims to hit in at least 80 % of her rounds. Which results of 50 rounds refute that "
                "at the 5 % level?"
            ),
            options=(
                _("at most {count} hits", count=MIAS_TEST.low),
                _("at most {count} hits", count=39),
                _("at least {count} hits", count=45),
            ),
            right=(0,),
        ),
    }


def wizards_axis() -> str:
    """The axis of the charts of Ben's test."""
    return _("wizards among {n} dice", n=SAMPLE)


def luck_so_far(results: Results) -> list[Picture]:
    """How often luck has reached each of the limits to guess at, and all counts as bars."""
    counts = results[""]
    figures = {}
    for limit in LIMITS:
        reached = sum(count >= limit for count in counts)
        tally = _("{count} of {n}", count=decimal(reached, 0), n=decimal(len(counts), 0))
        figures[f"X ≥ {limit} ({tally})"] = percent(Fraction(reached, len(counts)))
    return [Figures(figures), *histogram(results, wizards_axis(), range(max(*counts, MOST_SHOWN) + 1))]


def fails(luck: Random, test: HypothesisTest) -> bool:
    """Whether Ben fails a test although he has the knack."""
    return not test.rejects(successes(luck, SAMPLE, SKILLED))


def experiments() -> dict[str, Experiment]:
    """What pupils try."""
    return {
        "luck": Experiment(
            _("Throw {n} dice without any knack, and count the wizards.", n=SAMPLE),
            partial(successes, n=SAMPLE),
            luck_so_far,
            bins=Bins(wizards_axis(), range(MOST_SHOWN + 1)),
            law=ExactLaw([partial(chances_of_counts, SAMPLE)], gives_away=["limit"]),
        ),
        "knack": Experiment(
            _("Ben has the knack, and takes the test. Does he fail?"),
            {"α = 5 %": partial(fails, test=BENS_TEST), "α = 1 %": partial(fails, test=STRICT_TEST)},
            partial(shares, what=_("share of failed tests")),
            choice=_("Which level?"),
            bins=yes_or_no(),
            law=ExactLaw(
                [partial(missed, test) for test in (BENS_TEST, STRICT_TEST)], gives_away=["knack", "stricter"]
            ),
        ),
    }


PICTURES = {
    "limit": lambda: marked_bars(
        SAMPLE,
        ONE_FACE,
        BENS_TEST.rejects,
        wizards_axis(),
        _("Pure luck. The marked bars are the rejection region."),
    ),
    "knack": lambda: marked_bars(
        SAMPLE,
        SKILLED,
        lambda count: not BENS_TEST.rejects(count),
        wizards_axis(),
        _("With the knack. At the marked bars, Ben fails the test."),
    ),
    "boast": lambda: marked_bars(
        ROUNDS,
        CLAIMED,
        MIAS_TEST.rejects,
        _("hits in {n} rounds", n=ROUNDS),
        _("If Mia is just right. The marked bars are the rejection region."),
    ),
}
