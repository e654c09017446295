"""Lesson 8: confidence intervals, tests and their two kinds of error."""

from collections import Counter
from fractions import Fraction
from functools import partial
from math import factorial
from random import Random

from wizardprob.classroom.intervals import blue_intervals, covers
from wizardprob.classroom.lessons.experiments import (
    Bins,
    ExactLaw,
    Experiment,
    Results,
    histogram,
    shares,
    yes_or_no,
)
from wizardprob.classroom.lessons.parts import (
    Guess,
    Misconception,
    Plan,
    Step,
    chances_added,
    exercises_step,
    opposite,
    root_forgotten,
)
from wizardprob.classroom.lessons.pictures import Bars, Figures, Picture
from wizardprob.classroom.lessons.trials import throw
from wizardprob.classroom.marking import Exercise, Mistake, Variant
from wizardprob.content.counts import chance_of, chances_of_counts, successes
from wizardprob.exact.chain import binomial_chance
from wizardprob.faces import FACES
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _

from . import exercises, ideas

SAMPLE = 420
FAIR_FOOL, LOADED_FOOL = Fraction(1, len(FACES)), Fraction(1, 5)
FOOLS_SHOWN = range(45, 96)
SUSPICIOUS, ALARM = 14, 16  # distances from the expected number of fools: the one seen, and the test's limit
LARGE_SAMPLE, NEAR = 600, range(82, 119)  # dice, and the counts within three percentage points of a sixth
CHI_SQUARE_LIMIT = 11.07


def plan() -> Plan:
    """The teacher's page."""
    return Plan(
        title=_("Are our dice fair?"),
        question=_("So many fools! Is that still chance?"),
        aim=_(
            "Pupils judge their own data with a confidence interval, a binomial test and a chi-square "
            "test, word the verdict correctly, and tell the two kinds of error apart."
        ),
        years=(11, 13),
        prior=_("Lessons 1 and 3; the standard deviation from lesson 6."),
        warm_up=_("Throw all seven dice ten times. Keep a tally of how often each face turns up."),
        steps=(
            Step(10, _("Guess, simulate fair dice, and meet the p-value.")),
            Step(8, _("The two kinds of error, with fair and with loaded dice.")),
            Step(7, _("Add up the class's fools, and test them in the explorer.")),
            exercises_step(10),
        ),
        second_period=(
            Step(12, _("Guess, simulate and derive the confidence interval.")),
            Step(11, _("Six looks give too many false alarms: the chi-square test.")),
            Step(8, _("Each group calls its six totals into the grid on the projector.")),
            exercises_step(14),
        ),
        closing=_(
            "Everyone writes the verdict on the class's dice in one sentence. Check that nobody claims a "
            "proof."
        ),
        skip=_(
            "The first period stands alone. Keep the tallies for the second, to which the worksheet's "
            "exercises belong. If your curriculum has no chi-square test, leave it out."
        ),
        misconceptions=(
            Misconception(
                _("The p-value is the chance that the dice are fair."),
                _("It assumes that they are. Recall the two directions of a condition from lesson 4."),
            ),
            Misconception(
                _("Not significant means fair."),
                _("The simulation shows how often loaded dice pass the test."),
            ),
            Misconception(
                _("We may test whichever face looks oddest."),
                _(
                    "Six looks give six chances of a false alarm. Name the face beforehand, or use "
                    "chi-square."
                ),
            ),
        ),
        german=_("Confidence intervals, hypothesis tests, errors of the first and second kind"),
        common_core=("HSS-IC.A.1", "HSS-IC.A.2"),
    )


def guesses() -> dict[str, Guess]:
    """What pupils guess before they try."""
    return {
        "far-off": Guess(
            _(
                "How often does the number of fools among 420 fair dice miss 70 by at least 14, in "
                "either direction?"
            ),
            chance_so_far_off(SUSPICIOUS, FAIR_FOOL),
        ),
        "loaded": Guess(
            _(
                "Suppose that the dice are loaded and show a fool with a chance of 1/5. How often does "
                "our test with 420 dice notice?"
            ),
            chance_so_far_off(ALARM, LOADED_FOOL),
        ),
        "near": Guess(
            _("Among 600 fair dice, how often is the share of blue within three percentage points of 1/6?"),
            chance_of(NEAR, LARGE_SAMPLE),
        ),
        "six-looks": Guess(
            _(
                "Mia runs her test on each of the six faces of 420 fair dice. How often does at least one "
                "face set off the alarm?"
            ),
            chance_of_any_alarm(),
        ),
    }


def usual_spread(v: Variant) -> Exercise:
    """The standard deviation of a binomial count."""
    n = v.of(720, 180, 360, 900, 540)
    return Exercise(
        _("You throw {n} fair dice. What is the standard deviation of the number of fools?", n=n),
        _("The count is binomial, so its variance is n · p · (1 − p)."),
        f"sqrt({n}*1/6*5/6)",
        (
            root_forgotten(f"{n}*1/6*5/6"),
            Mistake(f"{n}/6", _("That is the expected value. How far do the results lie from it?")),
        ),
        kind="number",
        hints=(
            _("The number of fools is binomial. What are n and p?"),
            _("Work out n · p · (1 − p), and take the root."),
        ),
    )


def interval(v: Variant) -> Exercise:
    """The approximate confidence interval."""
    n, count = v.of((400, 88), (300, 57), (600, 162), (500, 75), (200, 42))
    share, rest = count / n, (n - count) / n
    error = f"sqrt({share}*{rest}/{n})"
    return Exercise(
        _(
            "Of {n} dice, {count} show {colour}. What is the upper end of the approximate 95 % "
            "confidence interval for the chance of {colour}? Use the factor 1.96.",
            n=n,
            count=count,
            colour=v.colour,
        ),
        _("Go 1.96 standard deviations up from the relative frequency."),
        f"{share} + 1.96*{error}",
        (
            Mistake(f"{share} - 1.96*{error}", _("That is the lower end.")),
            Mistake(
                f"{share} + {error}",
                _("That is only one standard deviation. For 95 % you need the factor 1.96."),
            ),
            Mistake(
                f"1/6 + 1.96*sqrt(1/6*5/6/{n})",
                _("You have started from a fair die. A confidence interval starts from what was observed."),
            ),
        ),
        hints=exercises.interval_hints(),
    )


def chi_square(v: Variant) -> Exercise:
    """The test statistic by hand."""
    counts = v.of(
        (14, 8, 9, 12, 6, 11),
        (7, 13, 10, 5, 12, 13),
        (25, 16, 22, 17, 14, 26),
        (9, 15, 6, 11, 12, 7),
        for_tests=[(12, 5, 16, 9, 11, 7), (18, 23, 14, 27, 21, 17), (11, 19, 13, 17, 20, 10)],
    )
    expected = sum(counts) // len(counts)
    squares = " + ".join(f"{abs(count - expected)}^2" for count in counts)
    return Exercise(
        _(
            "A group counts the six faces: {counts}. Work out the chi-square value against a fair die.",
            counts=", ".join(map(str, counts)),
        ),
        _(
            "Each face is expected {expected} times. Square the differences, add up and divide by "
            "{expected}. The value is below 11.07, so these counts do not speak against a fair die.",
            expected=expected,
        ),
        f"({squares})/{expected}",
        (
            Mistake(squares, _("Divide the squares by the expected count.")),
            Mistake(f"({squares.replace('^2', '')})/{expected}", _("Square each difference first.")),
            Mistake(
                f"{max(abs(count - expected) for count in counts)}^2/{expected}",
                _("That is the oddest face alone. Chi-square adds up all six, and picks none."),
            ),
        ),
        kind="number",
        hints=(
            _("Add up the counts. How often would you expect each face?"),
            _("For each face, square the difference and divide by the expected count. Then add."),
        ),
    )


def false_alarms(v: Variant) -> Exercise:
    """Many tests, many errors of the first kind."""
    groups = v.of(8, 10, 6, 12, 15)
    return Exercise(
        _(
            "In a class, {groups} groups each test their own fair dice. Each test gives a false alarm "
            "with a chance of 5 %. What is the chance that at least one group calls its dice unfair?",
            groups=groups,
        ),
        _("The tests are independent. The opposite event is that none of them gives an alarm."),
        f"1 - 0.95^{groups}",
        (
            Mistake("5%", _("That is the chance for one group alone.")),
            Mistake(
                "95%",
                _("That is how often one test lets fair dice pass. It is not the chance that dice are fair."),
            ),
            chances_added(f"{groups}*5%"),
            opposite(f"0.95^{groups}"),
        ),
        level=2,
        hints=(
            _("What is the opposite of 'at least one alarm'?"),
            _("Each group stays silent with a chance of 95 %. Multiply along that path."),
        ),
    )


EXERCISES = (
    usual_spread,
    interval,
    chi_square,
    false_alarms,
    exercises.p_value,
    exercises.not_significant,
    exercises.two_sided_region,
    exercises.poll_interval,
    exercises.many_tests,
    exercises.chi_square_error,
    exercises.picked_afterwards,
    exercises.narrower_interval,
    *ideas.EXERCISES,
)
IDEAS, ONLY_IN_IDEAS = ideas.IDEAS, ideas.EXERCISES
MAIN = (exercises.p_value, exercises.not_significant, exercises.two_sided_region)
SECOND_PERIOD = (usual_spread, interval, chi_square, false_alarms, exercises.poll_interval)


def is_far_off(fools: int, distance: int) -> bool:
    """Whether a number of fools lies at least so far from what fair dice lead one to expect."""
    return abs(fools - SAMPLE * FAIR_FOOL) >= distance


def chance_so_far_off(distance: int, p: Fraction) -> Fraction:
    """The exact chance of `is_far_off`, for dice that show a fool with chance p."""
    near = (fools for fools in range(SAMPLE + 1) if not is_far_off(fools, distance))
    return 1 - chance_of(near, SAMPLE, p)


def chance_of_any_alarm() -> Fraction:
    """The exact chance that the count of at least one face of fair dice sets off the alarm.

    Counts k₁ … k₆ arise in n! / (k₁! · … · k₆!) ways. Each 1 / k! is scaled to a whole number.
    """
    quiet = [count for count in range(SAMPLE + 1) if not is_far_off(count, ALARM)]
    scale = factorial(max(quiet))
    weights = {count: scale // factorial(count) for count in quiet}
    by_total = {0: 1}
    for _face in FACES:
        grown: Counter[int] = Counter()
        for total, weight in by_total.items():
            for count in quiet:
                grown[total + count] += weight * weights[count]
        by_total = grown
    quiet_ways = factorial(SAMPLE) * by_total[SAMPLE] // scale ** len(FACES)
    return 1 - Fraction(quiet_ways, len(FACES) ** SAMPLE)


def gives_alarm(luck: Random, p: Fraction) -> bool:
    """Whether the test calls dice unfair that show a fool with chance p."""
    return is_far_off(successes(luck, SAMPLE, p), ALARM)


def is_near(luck: Random) -> bool:
    """Whether the share of blue in a large sample comes near to its chance."""
    return successes(luck, LARGE_SAMPLE) in NEAR


def interval_covers(luck: Random) -> bool:
    """Whether the approximate 95 % interval from a large sample holds the true chance."""
    return holds_a_sixth(successes(luck, LARGE_SAMPLE))


def holds_a_sixth(count: int) -> bool:
    """The same for a large sample with so many successes."""
    return covers(count, LARGE_SAMPLE, Fraction(95, 100), FAIR_FOOL)


def face_counts(luck: Random) -> list[int]:
    """How often each face shows among a class's fair dice."""
    return list(map(throw(luck, SAMPLE).count, FACES))


def any_face_alarms(luck: Random) -> bool:
    """Whether one of six tests, one for each face, calls fair dice unfair."""
    return any(is_far_off(count, ALARM) for count in face_counts(luck))


def chi_square_alarms(luck: Random) -> bool:
    """Whether the chi-square test calls fair dice unfair."""
    expected = SAMPLE / len(FACES)
    counts = face_counts(luck)
    return sum((count - expected) ** 2 / expected for count in counts) > CHI_SQUARE_LIMIT


def fools_axis() -> str:
    """The axis of the lesson's charts."""
    return _("fools among {n} dice", n=SAMPLE)


def fools_so_far(results: Results) -> list[Picture]:
    """The last count, the share of the suspicious ones, and all of them as bars."""
    counts = results[""]
    far = sum(is_far_off(fools, SUSPICIOUS) for fools in counts)
    label = _(
        "at least {distance} away from the expected number ({count} of {n})",
        distance=SUSPICIOUS,
        count=decimal(far, 0),
        n=decimal(len(counts), 0),
    )
    figures = {_("fools in the last trial"): str(counts[-1]), label: percent(Fraction(far, len(counts)))}
    shown = range(min(*counts, *FOOLS_SHOWN), max(*counts, *FOOLS_SHOWN) + 1)
    return [Figures(figures), *histogram(results, fools_axis(), shown)]


def experiments() -> dict[str, Experiment]:
    """What pupils try."""
    return {
        "fair": Experiment(
            _("Throw {n} fair dice and count the fools.", n=SAMPLE),
            partial(successes, n=SAMPLE),
            fools_so_far,
            bins=Bins(fools_axis(), FOOLS_SHOWN),
            law=ExactLaw([partial(chances_of_counts, SAMPLE)], gives_away=["far-off"]),
        ),
        "alarm": Experiment(
            _("Throw {n} dice and run the test. Does it give an alarm?", n=SAMPLE),
            {
                _("fair dice"): partial(gives_alarm, p=FAIR_FOOL),
                _("loaded dice"): partial(gives_alarm, p=LOADED_FOOL),
            },
            partial(shares, what=_("share of alarms")),
            choice=_("Which dice?"),
            bins=yes_or_no(),
            law=ExactLaw(
                [partial(chance_so_far_off, ALARM, p) for p in (FAIR_FOOL, LOADED_FOOL)],
                gives_away=["loaded"],
            ),
        ),
        "near": Experiment(
            _("Throw 600 fair dice. Is the share of blue within three percentage points of 1/6?"),
            is_near,
            partial(shares, what=_("share of near results")),
            bins=yes_or_no(),
            law=ExactLaw([partial(chance_of, NEAR, LARGE_SAMPLE)], gives_away=["near"]),
        ),
        "covers": Experiment(
            _("Throw 600 fair dice, and work out the confidence interval for blue. Does it contain 1/6?"),
            interval_covers,
            partial(shares, what=_("share of intervals that do")),
            bins=yes_or_no(),
            law=ExactLaw(
                [lambda: chance_of(filter(holds_a_sixth, range(LARGE_SAMPLE + 1)), LARGE_SAMPLE)],
                gives_away=[],
            ),
        ),
        "six-looks": Experiment(
            _("Throw 420 fair dice, and test all faces. Is there a false alarm?"),
            {_("six single tests"): any_face_alarms, _("one chi-square test"): chi_square_alarms},
            partial(shares, what=_("share of alarms")),
            choice=_("Which test?"),
            bins=yes_or_no(),
            law=ExactLaw([chance_of_any_alarm, lambda: None], gives_away=["six-looks"]),
        ),
    }


def tails(p: Fraction, distance: int, caption: str) -> Bars:
    """The chance of each number of fools, with those marked that lie so far off."""
    chances = {fools: float(binomial_chance(SAMPLE, fools, p)) for fools in range(45, 111)}
    return Bars(chances, fools_axis(), caption, [fools for fools in chances if is_far_off(fools, distance)])


PICTURES = {
    "intervals": lambda: blue_intervals(Random(0), LARGE_SAMPLE, 95),
    "far-off": lambda: tails(
        FAIR_FOOL,
        SUSPICIOUS,
        _(
            "Fair dice: the chance of exactly so many fools. The marked bars on both sides make up the "
            "p-value."
        ),
    ),
    "loaded": lambda: tails(
        LOADED_FOOL,
        ALARM,
        _("Loaded dice: the chance of exactly so many fools. Only the marked bars set off the alarm."),
    ),
}
