"""The exercises of lesson 8 after its first four."""

from wizardprob.classroom.data.significance import at_least, at_most, exactly
from wizardprob.classroom.hypothesis import HypothesisTest
from wizardprob.classroom.marking import (
    ChoiceExercise,
    ErrorExercise,
    Exercise,
    IntervalExercise,
    Mistake,
    RegionExercise,
    TableExercise,
    TextExercise,
    Variant,
)
from wizardprob.content.counts import as_working, rotated
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _


def p_value(v: Variant) -> Exercise:
    """Both tails, from given cumulative chances."""
    n, excess = v.combination(range(120, 300, 18), (7, 9, 10))
    low, high = n // 6 - excess, n // 6 + excess
    left, before, up_to = (round(at_most(k, n, 1 / 6), 4) for k in (low, high - 1, high))
    table = "; ".join(
        f"P(X ≤ {k}) ≈ {decimal(chance, 4)}" for k, chance in ((low, left), (high - 1, before), (high, up_to))
    )
    return Exercise(
        _(
            "Of {n} dice, {count} show a fool. What is the p-value, the chance that fair dice are at least "
            "so far off in either direction? For fair dice: {table}.",
            n=n,
            count=high,
            table=table,
        ),
        _(
            "{mean} fools are expected, so the result is {excess} off. Add P(X ≤ {low}) and P(X ≥ {high}).",
            mean=n // 6,
            excess=excess,
            low=low,
            high=high,
        ),
        f"{left:.4f} + 1 - {before:.4f}",
        (
            Mistake(f"1 - {before}", _("That is one side only. Too few fools would be just as odd.")),
            Mistake(f"{left} + 1 - {up_to}", _("The observed count belongs to the p-value too.")),
            Mistake(
                as_working(exactly(high, n, 1 / 6)),
                _("That is the chance of exactly this count. Add all that are at least as far off."),
            ),
        ),
        hints=(
            _("How far is the count from the expected value? Which count is just as far on the other side?"),
            _("For the upper side, use P(X ≥ k) = 1 − P(X ≤ k − 1)."),
        ),
    )


def not_significant(v: Variant) -> ChoiceExercise:
    """What a test that does not reject has shown."""
    (share,) = v.combination(range(11, 41))
    right = _(
        "Fair dice are at least so far off in {share} % of all tries. These may be fair or loaded.",
        share=share,
    )
    mistakes = (
        Mistake(
            _("The result is not significant, so the dice are fair."),
            _("Slightly loaded dice often pass a test too. No alarm is no proof."),
        ),
        Mistake(
            _("The dice are fair with a chance of {share} %.", share=share),
            _("The p-value assumes fair dice. It cannot say how likely that assumption is."),
        ),
        Mistake(
            _(
                "{share} % is more than the level, so the test has shown that the dice are loaded.",
                share=share,
            ),
            _("It is a small p-value that speaks against fair dice."),
        ),
    )
    return ChoiceExercise(
        _(
            "A group tests its dice at the 5 % level, and gets a p-value of {share} %. What may it say?",
            share=share,
        ),
        _(
            "The data are not enough to reject 'fair'. That is an acquittal for lack of evidence, and may "
            "be a type II error."
        ),
        rotated(v, [right, *(mistake.working for mistake in mistakes)]),
        right,
        mistakes,
        level=2,
        hints=(
            _("What is assumed when a p-value is worked out?"),
            _("Could loaded dice have given this result too?"),
        ),
    )


def two_sided_region(v: Variant) -> RegionExercise:
    """Half the level on each side."""
    (n,) = v.combination(range(40, 160, 4))
    test, wide = (HypothesisTest(n, 1 / 2, level, "both") for level in (0.05, 0.1))
    return RegionExercise(
        _(
            "A coin is tossed {n} times, to test on both sides at the 5 % level whether it is fair. For "
            "which numbers of heads is 'fair' rejected?",
            n=n,
        ),
        _(
            "Each side may have 2.5 %. P(X ≤ {low}) = P(X ≥ {high}) ≈ {inside}, and one count more would "
            "make it {outside}.",
            low=test.low,
            high=test.high,
            inside=percent(at_most(test.low, n, 1 / 2), 2),
            outside=percent(at_least(test.high - 1, n, 1 / 2), 2),
        ),
        f"X <= {test.low}; X >= {test.high}",
        (
            Mistake(
                f"X <= {wide.low}; X >= {wide.high}",
                _("That region is too large. The two sides share the 5 %, so each gets at most half."),
            ),
            Mistake(f"X >= {test.high}", _("Too few heads speak against a fair coin as well.")),
        ),
        highest=n,
        level=2,
        hints=(
            _("The region has two parts. Find the largest k with P(X ≤ k) ≤ 2.5 %."),
            _("For a fair coin, the other part is its mirror image. Write both, as in 'X ≤ 3 or X ≥ 17'."),
        ),
    )


def poll_interval(v: Variant) -> IntervalExercise:
    """A whole confidence interval."""
    n, share = v.combination((400, 600, 800), range(22, 62, 4))
    h = share / 100
    error = f"sqrt({h}*{(100 - share) / 100}/{n})"
    too_wide = f"1.96*sqrt({h}/{n})"
    return IntervalExercise(
        _(
            "Of {n} pupils chosen at random in a large city, {count} cycle to school. Give the approximate "
            "95 % confidence interval for the share of all its pupils who do. Use the factor 1.96.",
            n=n,
            count=n * share // 100,
        ),
        _("Go 1.96 standard deviations each way from the relative frequency."),
        f"{h} - 1.96*{error}",
        f"{h} + 1.96*{error}",
        (
            Mistake(
                f"[{h} - {error}; {h} + {error}]",
                _("That is only one standard deviation. For 95 % you need the factor 1.96."),
            ),
            Mistake(
                f"[{h} - {too_wide}; {h} + {too_wide}]", _("The factor 1 − h is missing under the root.")
            ),
        ),
        hints=interval_hints(),
    )


def interval_hints() -> tuple[str, str]:
    """The steps to a confidence interval."""
    return (
        _("Start from the relative frequency h."),
        _("The interval reaches 1.96 · √(h · (1 − h) / n) to each side of it."),
    )


def many_tests(v: Variant) -> TableExercise:
    """How many alarms are false, in natural frequencies."""
    loaded, power = v.combination(range(40, 240, 20), (40, 60, 80))
    fair = 1000 - loaded
    false_alarms, caught = fair * 5 // 100, loaded * power // 100
    return TableExercise(
        _(
            "A factory tests 1000 dice one by one, of which {loaded} are loaded. The test gives an alarm "
            "for 5 % of fair dice, and for {power} % of loaded ones. Fill in the expected numbers.",
            loaded=loaded,
            power=power,
        ),
        _(
            "Of {alarms} alarms, {false} are false: far more than 5 %. The level is a share of the fair "
            "dice, not of the alarms.",
            alarms=false_alarms + caught,
            false=false_alarms,
        ),
        (_("fair"), _("loaded")),
        (_("alarm"), _("no alarm")),
        ((false_alarms, fair - false_alarms), (caught, loaded - caught)),
        given=[(2, 2)],
        level=2,
        hints=(
            _("Begin with the sums of the rows: how many dice are fair?"),
            _("Each percentage is a share of its own row."),
        ),
    )


def chi_square_error(v: Variant) -> ErrorExercise:
    """Dividing by what was observed."""
    expected, more, fewer = v.combination((20, 25, 40), range(7, 12), (2, 3, 5))
    counts = (expected + more, expected - fewer, expected - more + fewer)
    squares = [(count - expected) ** 2 for count in counts]
    his_terms = " + ".join(f"{square}/{count}" for square, count in zip(squares, counts, strict=True))
    return ErrorExercise(
        _(
            "Ben notes how often Mia plays rock, paper and scissors: {counts}. He works out χ² against "
            "'all are equally likely'. Find his first wrong step, and the right value.",
            counts=", ".join(map(str, counts)),
        ),
        _("Each square is divided by the expected count, not by the observed one."),
        (
            _("Of {total} games, I expect {expected} for each sign.", total=sum(counts), expected=expected),
            _("The squared differences are {squares}.", squares=", ".join(map(str, squares))),
            f"χ² = {his_terms}",
            f"χ² ≈ {decimal(sum(square / count for square, count in zip(squares, counts, strict=True)))}",
        ),
        3,
        f"({' + '.join(map(str, squares))})/{expected}",
        (
            Mistake(str(sum(squares)), _("Divide the squares by the expected count.")),
            Mistake(
                f"{sum(squares)}/{sum(counts)}",
                _("Divide by the expected count of one sign, not by all games."),
            ),
        ),
        kind="number",
        level=2,
        hints=(
            _("Write down the formula for χ², and compare it with each step."),
            _("What belongs in the denominators?"),
        ),
    )


def picked_afterwards(v: Variant) -> TextExercise:
    """One significant result among many tests."""
    (kinds,) = v.combination(range(14, 34))
    return TextExercise(
        _(
            "A magazine tests {kinds} lucky charms independently, each at the 5 % level. One gives a "
            "significant result, and the headline says: 'Proved: this charm works!' Judge the headline, "
            "with a calculation, and suggest a better procedure.",
            kinds=kinds,
        ),
        _("The level holds for one test that was fixed beforehand, and not for the most striking of many."),
        _(
            "The headline is not justified. Even if no charm works, at least one of the {kinds} tests "
            "gives an alarm with a chance of up to {chance}. Besides, a test never proves anything. The "
            "magazine should test this one charm again, with new data.",
            kinds=kinds,
            chance=percent(1 - 0.95**kinds),
        ),
        (
            _("The chance of at least one false alarm is worked out."),
            _("The result is recognised as a possible type I error."),
            _("A new test with new data, or a stricter level, is suggested."),
        ),
        level=3,
        hints=(
            _("Suppose that no charm works. How many alarms would you expect?"),
            _("Work out the chance of at least one alarm, by the opposite event."),
        ),
    )


def narrower_interval(v: Variant) -> Exercise:
    """The width shrinks with the root of n."""
    n, (wide, narrow) = v.combination((200, 280, 360, 440, 520), ((8, 4), (6, 2), (6, 4), (10, 2)))
    return Exercise(
        _(
            "With {n} throws of a drawing pin, a confidence interval is {wide} percentage points wide. How "
            "many throws make it {narrow} points wide, if the relative frequency and the confidence stay "
            "the same?",
            n=n,
            wide=wide,
            narrow=narrow,
        ),
        _(
            "n stands under the root in the denominator. So n must grow by the square of the factor by "
            "which the width is to shrink."
        ),
        f"{n}*({wide}/{narrow})^2",
        (
            Mistake(f"{n}*{wide}/{narrow}", _("The width shrinks only with the root of n.")),
            Mistake(f"{n}*({narrow}/{wide})^2", _("A narrower interval needs more data, not less.")),
        ),
        kind="number",
        unit=_("throws"),
        level=3,
        hints=(
            _("Where does n stand in the formula for the interval?"),
            _("By what factor must √n grow?"),
        ),
    )
