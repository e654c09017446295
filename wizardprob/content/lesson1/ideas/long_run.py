"""Lesson 1, fourth idea: the law of large numbers, and estimating a probability."""

from fractions import Fraction

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.parts import (
    as_decimal,
)
from wizardprob.classroom.marking import (
    ChoiceExercise,
    Exercise,
    Mistake,
    TableExercise,
    Variant,
)
from wizardprob.content.everyday import (
    all_but,
    mixed,
)
from wizardprob.support.figures import percent
from wizardprob.support.language import _


def large_numbers() -> Idea:
    """A relative frequency from many trials estimates the probability."""
    return Idea(
        title=_("The law of large numbers"),
        aim=_(
            "Pupils describe how a relative frequency settles, and estimate a probability from many trials."
        ),
        opening=_(
            "Hold up a bottle cap. How likely is it to land upside down? Counting does not help. "
            "Collect guesses, and let each pair flip a cap ten times. Why do the results differ so "
            "much?"
        ),
        activity=_(
            "Pupils sketch how they expect the share of red to run. Then they simulate in “Start with "
            "one die”, twice over, and fill in its table. Last, the class pools its flips of the cap "
            "into one estimate."
        ),
        rule=_(
            "With many trials, the relative frequency settles near the probability. This is the **law "
            "of large numbers**. So you can estimate a probability by trying. More trials make the "
            "estimate more reliable."
        ),
        can=_("I can estimate a probability from many trials."),
        example=WorkedExample(
            _run(8, 56, 610, _("Estimate the chance of 'point up'.")),
            (
                WorkedLine(_("After 10 drops, the share can still be far off."), "8/10"),
                WorkedLine(_("After 100 drops, it varies less."), "56/100"),
                WorkedLine(_("The longest run gives the most reliable estimate."), "610/1000"),
            ),
        ),
        way_in="paper_cup",
        practice=("shares_of_a_run", "pooled_flips", "suspicious_die", "whose_estimate"),
        homework=("hidden_marbles",),
        review=("faulty_lamps",),
    )


def _run(early: int, later: int, last: int, task: str) -> str:
    story = _(
        "Mia keeps dropping a drawing pin. After 10 drops, it has landed point up {early} times. "
        "After 100 drops the count is {later}, and after 1000 it is {last}.",
        early=early,
        later=later,
        last=last,
    )
    return f"{story} {task}"


def _use_all(working: str) -> Mistake:
    return Mistake(
        working, _("That uses only some of the trials. All of them give a more reliable estimate.")
    )


def _divide() -> str:
    return _("Divide the count by the number of trials.")


def paper_cup(v: Variant) -> Exercise:
    """The relative frequency is the estimate."""
    on_side = mixed(v, range(68, 88))
    return Exercise(
        _(
            "A paper cup is thrown 100 times. It lands on its side {on_side} times. Estimate the "
            "chance that it lands on its side.",
            on_side=on_side,
        ),
        _("The relative frequency is the estimate of the chance."),
        f"{on_side}/100",
        (Mistake("1/3", _("The cup can land in three ways, but they are not equally likely.")),),
        hints=(_("Use the relative frequency."), _divide()),
    )


def shares_of_a_run(v: Variant) -> TableExercise:
    """Watch a share settle."""
    counts = v.combination((3, 4, 8, 9), (54, 56, 64, 67), (591, 596, 604, 612))
    run = dict(zip((10, 100, 1000), counts, strict=True))
    return TableExercise(
        _run(run[10], run[100], run[1000], _("Work out the relative frequencies.")),
        _("The relative frequency seems to settle near 60 %."),
        [_("after {drops} drops", drops=drops) for drops in run],
        (_("relative frequency"),),
        [[as_decimal(f"{count}/{drops}")] for drops, count in run.items()],
        totals=False,
        kind="chance",
        hints=(_("Each row has its own number of trials."), _divide()),
    )


def pooled_flips(v: Variant) -> Exercise:
    """Two runs make one longer run."""
    mia = v.of(27, 12, 29, 13)
    ben = mixed(v, range(71, 91)) - mia
    return Exercise(
        _(
            "Mia flips a bottle cap 50 times, and gets 'upside down' {mia} times. Ben flips it 150 "
            "times, and gets that {ben} times. Estimate the chance of 'upside down' from all their "
            "flips.",
            mia=mia,
            ben=ben,
        ),
        _("Put both runs together, as if they were one long run."),
        f"({mia} + {ben})/(50 + 150)",
        (
            Mistake(
                f"({mia}/50 + {ben}/150)/2",
                _("That treats both runs alike. But Ben's is three times as long."),
            ),
            _use_all(f"{ben}/150"),
        ),
        level=2,
        hints=(_("How many flips were there in all?"), _("How often did the cap land upside down in all?")),
    )


def suspicious_die(v: Variant) -> ChoiceExercise:
    """The same share says much after many throws, and little after few."""
    few, many, off = v.combination((6, 9, 12), (1200, 1800, 2400, 3000), (-7, -4, 3, 8))
    fair, loaded, unknown = (
        _("It is close to 1/6."),
        _("It is clearly more than 1/6."),
        _("There are too few throws to tell."),
    )
    throws, reds, right = v.of(
        (few, few // 3, unknown), (many, many // 3 + off, loaded), (many, many // 6 + off, fair)
    )
    feedback = {
        fair: _("For that, many throws must give a share close to 1/6."),
        loaded: _("For that, many throws must give a share far above 1/6."),
        unknown: _("After so many throws, the share varies only a little."),
    }
    return ChoiceExercise(
        _(
            "Ben has made a die himself. In {throws} throws it shows red {reds} times. What can you "
            "say about its chance of red?",
            throws=throws,
            reds=reds,
        ),
        _(
            "The relative frequency is {share}. It is a reliable estimate only after many throws.",
            share=percent(Fraction(reds, throws)),
        ),
        list(feedback),
        right,
        all_but(right, feedback),
        level=2,
        hints=(_("Compare the relative frequency with 1/6."), _("Would one more red change the share much?")),
    )


def hidden_marbles(v: Variant) -> Exercise:
    """Estimate what cannot be seen."""
    reds = 10 * mixed(v, range(6, 22))
    return Exercise(
        _(
            "A bag holds 50 marbles. Mia draws one 500 times, and always puts it back. She gets red "
            "{reds} times. About how many marbles in the bag are red?",
            reds=reds,
        ),
        _("The share of red in the bag is about the share in the draws."),
        f"{reds}/500*50",
        (Mistake(f"{reds}/500", _("That is the share of red. How many of the 50 marbles is that?")),),
        kind="number",
        level=2,
        hints=(_("First estimate the chance of red."), _("Take this share of the 50 marbles.")),
    )


def faulty_lamps(v: Variant) -> Exercise:
    """Choose the count to trust."""
    early, later, last = v.of(3, 2, 4), v.of(17, 16, 19, 18), mixed(v, range(62, 140, 4))
    return Exercise(
        _(
            "A factory tests lamps. Of the first 20, {early} are faulty. Of the first 200 it is "
            "{later}, and of the first 2000 it is {last}. Estimate the chance of a faulty lamp as "
            "reliably as you can.",
            early=early,
            later=later,
            last=last,
        ),
        _("The longest run gives the most reliable estimate."),
        f"{last}/2000",
        (_use_all(f"{early}/20"), _use_all(f"{later}/200")),
        level=2,
        hints=(_("Which count rests on the most lamps?"), _divide()),
    )
