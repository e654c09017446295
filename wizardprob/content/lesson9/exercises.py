"""The exercises of lesson 9."""

from math import ceil, log

from wizardprob.classroom.data.significance import at_least, at_most, exactly
from wizardprob.classroom.hypothesis import HypothesisTest
from wizardprob.classroom.marking import (
    Branch,
    ChoiceExercise,
    ErrorExercise,
    Exercise,
    Mistake,
    RegionExercise,
    TableExercise,
    TermExercise,
    TextExercise,
    TreeExercise,
    Variant,
)
from wizardprob.content.counts import as_working, cumulative, rotated
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _


def _right_region(question: str, test: HypothesisTest, level: int) -> RegionExercise:
    """An exercise that asks for the region of a test on the right."""
    n, p, limit = test.n, test.p, test.high
    return RegionExercise(
        question,
        _(
            "P(X ≥ {limit}) ≈ {inside} is within the level, and P(X ≥ {before}) ≈ {outside} is not.",
            limit=limit,
            inside=percent(at_least(limit, n, p), 2),
            before=limit - 1,
            outside=percent(at_least(limit - 1, n, p), 2),
        ),
        f"X >= {limit}",
        (
            Mistake(
                f"X >= {limit - 1}", _("That is one count too many. The opposite of X ≤ k is X ≥ k + 1.")
            ),
            Mistake(
                f"X >= {int(n * p) + 1}",
                _("More than the expected value happens about half the time. The region must be far rarer."),
            ),
        ),
        highest=n,
        level=level,
        hints=(
            _("Large counts speak against the null hypothesis. Look for the smallest k with P(X ≥ k) ≤ α."),
            _(
                "P(X ≥ k) = 1 − P(X ≤ k − 1). Where does the cumulative chance first reach 1 − α? The "
                "region begins one further on."
            ),
        ),
    )


def hypotheses(v: Variant) -> ChoiceExercise:
    """From a suspicion to the null hypothesis and the side."""
    (share,) = v.combination(range(52, 82))
    question, expects_more = v.of(
        (
            _(
                "A bot used to hit in {share} % of its rounds. A test is to show that its new version hits "
                "more often.",
                share=share,
            ),
            True,
        ),
        (
            _(
                "A party claims that at least {share} % of all voters support its plan. A newspaper wants "
                "to show that they are fewer.",
                share=share,
            ),
            False,
        ),
        (
            _(
                "The usual medicine helps {share} % of all patients. A study is to show that a new one "
                "helps more of them.",
                share=share,
            ),
            True,
        ),
    )

    def option(is_at_most: bool, rejects_many: bool) -> str:
        null = f"H₀: p {'≤' if is_at_most else '≥'} {share} %"
        if rejects_many:
            return _("{null}; rejected if there are many successes", null=null)
        return _("{null}; rejected if there are few successes", null=null)

    wrong_null = _("What is to be shown belongs in the alternative. The null hypothesis says the opposite.")
    wrong_side = _(
        "The null hypothesis is right. But those results fit it well: which ones speak against it?"
    )
    options = [
        option(null, side)
        for null in (expects_more, not expects_more)
        for side in (expects_more, not expects_more)
    ]
    return ChoiceExercise(
        question + " " + _("Which test fits?"),
        _(
            "A test can only reject. So the null hypothesis is the opposite of what is to be shown, and "
            "the region lies on the side of the suspicion."
        ),
        rotated(v, options),
        options[0],
        (Mistake(options[1], wrong_side), Mistake(options[2], wrong_null), Mistake(options[3], wrong_null)),
        hints=(
            _("What is to be shown? Write it as p < … or p > …"),
            _(
                "The null hypothesis is the opposite of that. Which results would surprise someone who "
                "believes it?"
            ),
        ),
    )


def region_from_table(v: Variant) -> RegionExercise:
    """The region on the right, from given cumulative chances."""
    (n,) = v.combination(range(84, 294, 7))
    test = HypothesisTest(n, 1 / 6, 0.05, "right")
    first = test.high - v.of(3, 2, 4)
    question = _(
        "X is the number of wizards among {n} dice. Find the rejection region for H₀: p ≤ 1/6 at the 5 % "
        "level. With p = 1/6: {table}.",
        n=n,
        table=cumulative(range(first, first + 4), n, 1 / 6),
    )
    return _right_region(question, test, level=1)


def first_kind(v: Variant) -> Exercise:
    """The type I error of a given rule."""
    n, excess = v.combination(range(30, 120, 6), (3, 4, 5))
    limit = n // 6 + excess
    return Exercise(
        _(
            "Mia throws {n} dice, and calls them loaded if at least {limit} show a fool. What is the "
            "chance that she wrongly accuses fair dice?",
            n=n,
            limit=limit,
        ),
        _(
            "This is a type I error: P(X ≥ {limit}) = 1 − P(X ≤ {before}) with n = {n} and p = 1/6.",
            limit=limit,
            before=limit - 1,
            n=n,
        ),
        f"1 - {as_working(at_most(limit - 1, n, 1 / 6))}",
        (
            Mistake(
                as_working(at_least(limit + 1, n, 1 / 6)),
                _("You have left out the limit itself. The opposite of 'at least k' is 'at most k − 1'."),
            ),
            Mistake(
                as_working(exactly(limit, n, 1 / 6)),
                _("That is one bar only. She accuses the dice at every greater count too."),
            ),
            Mistake(as_working(at_most(limit - 1, n, 1 / 6)), _("That is the chance that fair dice pass.")),
        ),
        hints=(
            _("The dice are fair. What are n and p for the number of fools?"),
            _("A calculator gives 'at most'. Go by the opposite event."),
        ),
    )


def second_kind(v: Variant) -> Exercise:
    """The type II error for a given alternative."""
    n, share = v.combination(range(100, 180, 10), (24, 25, 27))
    limit, truth = HypothesisTest(n, 1 / 6, 0.05, "right").high, share / 100
    return Exercise(
        _(
            "A test with {n} dice rejects 'the dice are fair' if at least {limit} show a wizard. In truth "
            "a wizard has a chance of {share} %. What is the chance of a type II error?",
            n=n,
            limit=limit,
            share=share,
        ),
        _(
            "The test errs if it does not reject: P(X ≤ {before}) with n = {n} and the true p = {share} %.",
            before=limit - 1,
            n=n,
            share=share,
        ),
        as_working(at_most(limit - 1, n, truth)),
        (
            Mistake(
                as_working(at_most(limit, n, truth)),
                _("At the limit itself the test rejects, so that count is no error."),
            ),
            Mistake(
                as_working(at_least(limit, n, truth)),
                _("That is the chance that the test notices. It errs when it does not."),
            ),
            Mistake(
                as_working(at_most(limit - 1, n, 1 / 6)),
                _("You have used p = 1/6. For a type II error, take the true chance."),
            ),
        ),
        level=2,
        hints=(
            _("The dice are not fair. For which counts does the test fail to say so?"),
            _("Add up the chances of those counts, with the true p."),
        ),
    )


def left_region(v: Variant) -> RegionExercise:
    """The region on the left, with a calculator."""
    (n,) = v.combination(range(60, 360, 10))
    share = v.of(85, 90, 80)
    p = share / 100
    limit = HypothesisTest(n, p, 0.05, "left").low
    return RegionExercise(
        _(
            "A packet promises that at least {share} % of its seeds sprout. A gardener doubts that, and "
            "sows {n}. For which numbers of seedlings can she reject the promise at the 5 % level?",
            share=share,
            n=n,
        ),
        _(
            "Few seedlings speak against the promise. The region ends at the last count whose cumulative "
            "chance is within the level: {table}.",
            table=cumulative(range(limit, limit + 2), n, p),
        ),
        f"X <= {limit}",
        (
            Mistake(
                f"X <= {limit + 1}",
                _(
                    "That region has a chance of more than 5 %. The level must not be passed, however "
                    "narrowly."
                ),
            ),
            Mistake(
                f"X >= {HypothesisTest(n, p, 0.05, 'right').high}",
                _("Many seedlings do not speak against the promise. Test on the other side."),
            ),
        ),
        highest=n,
        level=2,
        hints=(
            _("The promise is the null hypothesis. Do many or few seedlings speak against it?"),
            _("Look for the largest k with P(X ≤ k) ≤ 5 %. Start a little below the expected value."),
        ),
    )


def quiz_region(v: Variant) -> RegionExercise:
    """A pass mark as the limit of a test."""
    (n,) = v.combination(range(20, 80, 2))
    answers, level = v.of(4, 3, 5), v.of(1, 5)
    question = _(
        "A quiz has {n} questions with {answers} answers each, of which one is right. Someone who only "
        "guesses is to pass with a chance of at most {level} %. Which numbers of right answers should "
        "pass, if the rule is as mild as possible?",
        n=n,
        answers=answers,
        level=level,
    )
    return _right_region(question, HypothesisTest(n, 1 / answers, level / 100, "right"), level=2)


def decision_table(v: Variant) -> TableExercise:
    """Both errors and both right decisions, side by side."""
    n, limit = v.combination(range(20, 50, 2), (4, 5))
    good, bad = at_least(limit, n, 0.05), at_least(limit, n, 0.2)
    return TableExercise(
        _(
            "A shop checks {n} bulbs of a large delivery, and sends it back if at least {limit} are "
            "faulty. In a good delivery 5 % are faulty, and in a bad one 20 %. For each kind of delivery, "
            "give the chances of both decisions.",
            n=n,
            limit=limit,
        ),
        _(
            "Each row has its own p, and adds up to 1. Sending back a good delivery is the type I error, "
            "and keeping a bad one the type II error."
        ),
        (_("good delivery"), _("bad delivery")),
        (_("accepted"), _("sent back")),
        [[as_working(1 - chance), as_working(chance)] for chance in (good, bad)],
        totals=False,
        kind="chance",
        level=2,
        hints=(
            _("The number of faulty bulbs is about binomial. Each row has its own p."),
            _(
                "Work out the chance of 'at most {before}' for each row. The other cell is its opposite.",
                before=limit - 1,
            ),
        ),
    )


def sample_check(v: Variant) -> TermExercise:
    """The chance of not rejecting, as a function of p."""
    (n,) = v.combination(range(5, 25))
    return TermExercise(
        _(
            "A machine is stopped if at least two of {n} parts are faulty. Each part is faulty with the "
            "chance p, independently. Give a term in p for the chance that the machine is not stopped.",
            n=n,
        ),
        _(
            "It runs on with no faulty part or with exactly one. For each p that is too large, this term "
            "is the chance of a type II error."
        ),
        f"(1-p)^{n} + {n}*p*(1-p)^{n - 1}",
        (
            Mistake(f"(1-p)^{n}", _("With exactly one faulty part the machine runs on too.")),
            Mistake(
                f"(1-p)^{n} + p*(1-p)^{n - 1}",
                _("The faulty part can be any of them. How many paths is that?"),
            ),
            Mistake(f"1 - (1-p)^{n} - {n}*p*(1-p)^{n - 1}", _("That is the chance that it is stopped.")),
        ),
        level=2,
        hints=(
            _("For which numbers of faulty parts does the machine run on?"),
            _("Write the binomial term for each of them, and add."),
        ),
    )


def alarm_tree(v: Variant) -> TreeExercise:
    """Where the two errors stand in a tree."""
    loaded, first, second = v.combination((10, 20, 30), (2, 4, 5), (15, 25, 35, 40))

    def verdicts(alarm: int) -> list[Branch]:
        return [Branch(_("alarm"), f"{alarm}%"), Branch(_("no alarm"), f"{100 - alarm}%")]

    return TreeExercise(
        _(
            "Of the dice in a box, {loaded} % are loaded. One is drawn, and 'it is fair' is tested. A type "
            "I error has the chance {first} %, and a type II error {second} %. Fill in the tree.",
            loaded=loaded,
            first=first,
            second=second,
        ),
        _(
            "Both errors are conditional chances, so they stand on the second stage: an alarm for a fair "
            "die, and none for a loaded one."
        ),
        [
            Branch(_("fair"), f"{100 - loaded}%", verdicts(first)),
            Branch(_("loaded"), f"{loaded}%", verdicts(100 - second)),
        ],
        level=2,
        hints=(
            _("Which two paths are wrong decisions?"),
            _("A type I error rejects a true null hypothesis. A type II error keeps a false one."),
        ),
    )


def limit_error(v: Variant) -> ErrorExercise:
    """The commonest slip in finding a region on the right."""
    (n,) = v.combination(range(40, 160, 4))
    limit = HypothesisTest(n, 1 / 2, 0.05, "right").high
    return ErrorExercise(
        _(
            "Ben tosses a coin {n} times, to show at the 5 % level that it favours heads. Find his first "
            "wrong step. At what number of heads does the rejection region really begin?",
            n=n,
        ),
        _(
            "The opposite of X ≥ k is X ≤ k − 1. So k − 1 = {before}, and the region begins at {limit}.",
            before=limit - 1,
            limit=limit,
        ),
        (
            _("The null hypothesis is p ≤ 1/2, and I calculate with p = 1/2."),
            _("I need the smallest k with P(X ≥ k) ≤ 5 %."),
            _("That is the smallest k with P(X ≤ k) ≥ 95 %."),
            _(
                "{table}. So the region begins at {before}.",
                table=cumulative(range(limit - 2, limit), n, 1 / 2),
                before=limit - 1,
            ),
        ),
        3,
        str(limit),
        (
            Mistake(str(limit - 1), _("That is Ben's result. Work out the chance of his region.")),
            Mistake(str(limit - 2), _("That makes the region larger still. It has to become smaller.")),
        ),
        kind="number",
        level=3,
        hints=(
            _("Use his figures to work out the chance of his region. Is it within the level?"),
            _("Are X ≥ k and X ≤ k opposite events?"),
        ),
    )


def all_in_a_row(v: Variant) -> RegionExercise:
    """How long a test must be before it can reject at all."""
    (share,) = v.combination((55, 60, 65, 70, 72, 75, 78, 80, 82, 84, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94))
    rounds = ceil(log(0.01) / log(share / 100))
    return RegionExercise(
        _(
            "Mia wants to show at the 1 % level that she hits in more than {share} % of her rounds. She "
            "plays n rounds, and hits in every one. For which n is that enough?",
            share=share,
        ),
        _(
            "Under the null hypothesis, n hits in n rounds have at most the chance {p}ⁿ. That is within 1 "
            "% from n = {n} on. A shorter test has no rejection region at all.",
            p=decimal(share / 100),
            n=rounds,
        ),
        f"n >= {rounds}",
        (
            Mistake(f"n >= {rounds - 1}", _("Try your smallest n: its chance is still above 1 %. Round up.")),
            Mistake(
                f"n >= {ceil(log(0.01) / log(1 - share / 100))}",
                _("You have used the chance of a miss. She hits in every round."),
            ),
        ),
        level=3,
        hints=(
            _("If the null hypothesis is just true, how likely are n hits in n rounds?"),
            _("That chance must be at most 1 %. Try some n, or take logarithms."),
        ),
    )


def which_null(v: Variant) -> TextExercise:
    """Choosing the null hypothesis by the worse error."""
    (share,) = v.combination(range(20, 50))
    return TextExercise(
        _(
            "A new school bus pays only if more than {share} % of the pupils use it. The town will ask a "
            "sample, and above all wants to avoid paying for an empty bus. Which null hypothesis should it "
            "test? Describe both errors in this setting, and give your reason.",
            share=share,
        ),
        _(
            "The level limits only the type I error. So choose the null hypothesis that makes the worse "
            "mistake the type I error."
        ),
        _(
            "It should test H₀: p ≤ {share} %, and order the bus only if that is rejected. The type I "
            "error is then a bus that does not pay, and the level keeps it rare. The type II error is to "
            "do without a bus that would have paid.",
            share=share,
        ),
        (
            _("The null hypothesis says that the bus does not pay."),
            _("Both errors are described in terms of the bus."),
            _("The reason: the level limits only the type I error."),
        ),
        level=3,
        hints=(
            _("Which two wrong decisions can the town make? Which does it fear more?"),
            _("Which kind of error does the level keep rare?"),
        ),
    )
