"""Lesson 1, second idea: absolute and relative frequency."""

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.marking import (
    ChoiceExercise,
    ErrorExercise,
    Exercise,
    Mistake,
    TableExercise,
    Variant,
)
from wizardprob.content.everyday import all_but, conclusion, mixed, part_by_rest, whole_and_part, with_error
from wizardprob.support.language import _


def absolute_and_relative() -> Idea:
    """Shares make runs of different lengths comparable."""
    return Idea(
        title=_("Absolute and relative frequency"),
        aim=_(
            "Pupils turn counts into relative frequencies, and use them to compare runs of different lengths."
        ),
        opening=_(
            "Two pupils throw paper balls at the bin, one 5 times and the other 10 times. Write only "
            "their hits on the board. Who is better? Let the class say what is unfair about that."
        ),
        activity=_(
            "Each group guesses its share of red, throws seven dice for three minutes, and tallies "
            "the faces. The totals go into “Your class’s dice”. Had the group with the most reds also "
            "the largest share?"
        ),
        rule=_(
            "The **absolute frequency** says how often something happened. Divide it by the number of "
            "all trials. That gives the **relative frequency**. 6 hits in 20 throws give "
            "$\\frac{6}{20} = 30\\,\\%$."
        ),
        can=_("I can work out and compare relative frequencies."),
        example=WorkedExample(
            _contest(10, 7, 25, 15),
            (
                WorkedLine(_("Divide Mia's hits by her throws."), "7/10"),
                WorkedLine(_("Divide Ben's hits by his throws."), "15/25"),
                WorkedLine(_("Ben has more hits. But Mia has the greater relative frequency.")),
            ),
        ),
        way_in="share_of_hits",
        practice=("ways_to_school", "relative_frequency", "back_to_the_count", "who_hits_better"),
        homework=("pets_in_class",),
        review=("two_days_of_training",),
    )


def _contest(mia: int, mia_hits: int, ben: int, ben_hits: int) -> str:
    return _(
        "Mia throws at the basket {mia} times, and scores {mia_hits} times. Ben throws {ben} "
        "times, and scores {ben_hits} times. Who has the better share of hits?",
        mia=mia,
        mia_hits=mia_hits,
        ben=ben,
        ben_hits=ben_hits,
    )


def _count_all() -> str:
    return _("How many children were asked in all?")


def _as_fraction() -> str:
    return _("The part goes in the numerator. The whole goes in the denominator.")


def share_of_hits(v: Variant) -> Exercise:
    """Both numbers of the fraction are given."""
    throws, hits = whole_and_part(v, (10, 12, 20, 25))
    return Exercise(
        _(
            "Ben throws at the basket {throws} times. He scores {hits} times. What is the relative "
            "frequency of his hits?",
            throws=throws,
            hits=hits,
        ),
        _("Divide the hits by all throws."),
        f"{hits}/{throws}",
        (
            Mistake(f"{hits}", _("That is the absolute frequency. What share of the throws is it?")),
            Mistake(f"{throws}/{hits}", _("Your fraction is upside down.")),
            part_by_rest(f"{hits}/{throws - hits}"),
        ),
        hints=(_("A relative frequency is a share. You may write it as a fraction."), _as_fraction()),
    )


def ways_to_school(v: Variant) -> TableExercise:
    """The whole has to be added up first."""
    children, walk, bike = v.combination((20, 25, 50), (3, 4, 7), (6, 8, 9))
    bus = children - walk - bike
    return TableExercise(
        _(
            "Some children are asked how they get to school. {walk} walk, {bike} cycle and {bus} take "
            "the bus. Work out the relative frequencies.",
            walk=walk,
            bike=bike,
            bus=bus,
        ),
        _("As a check, the three relative frequencies must add up to 1."),
        (_("on foot"), _("by bike"), _("by bus")),
        (_("relative frequency"),),
        [[f"{count}/{children}"] for count in (walk, bike, bus)],
        totals=False,
        kind="chance",
        hints=(_count_all(), _as_fraction()),
    )


def back_to_the_count(v: Variant) -> Exercise:
    """From the relative frequency to the absolute one."""
    shots, share = v.combination((20, 40, 60), (15, 25, 35, 55, 65, 85))
    return Exercise(
        _(
            "Lea faced {shots} shots in goal. The relative frequency of her saves was {share} %. How "
            "many shots did she save?",
            shots=shots,
            share=share,
        ),
        _("Multiply the number of all shots by the relative frequency."),
        f"{shots}*{share}/100",
        (
            Mistake(f"{share}", _("That would hold for 100 shots.")),
            Mistake(f"{shots}*{100 - share}/100", _("Those are the shots that went in.")),
        ),
        kind="number",
        level=2,
        hints=(
            _("Write the percentage as a fraction with the denominator 100."),
            _("Take this share of all shots."),
        ),
    )


def who_hits_better(v: Variant) -> ChoiceExercise:
    """More hits need not be a better share."""
    tenths, level = mixed(v, range(2, 9)), _("both the same")
    lead, right = v.of((-2, "Mia"), (0, level), (3, "Ben"), (-1, "Mia"), (1, "Ben"))
    feedback = {
        "Mia": _("Mia misses less often, but she also throws less often."),
        "Ben": _("Ben scores more often, but he also throws more often."),
        level: _("The two shares differ a little. Work out both exactly."),
    }
    return ChoiceExercise(
        _contest(20, 2 * tenths, 50, 5 * tenths + lead),
        _(
            "Mia scores with {mia} % of her throws, and Ben with {ben} %.",
            mia=10 * tenths,
            ben=10 * tenths + 2 * lead,
        ),
        list(feedback),
        right,
        all_but(right, feedback),
        level=2,
        hints=(_("Work out both relative frequencies."), _("Write both with the denominator 100.")),
    )


def pets_in_class(v: Variant) -> Exercise:
    """The whole is the part and the rest."""
    children, owners = whole_and_part(v, (24, 25, 28, 30))
    return Exercise(
        _(
            "In a survey, {owners} children say that they have a pet. The other {others} have none. "
            "What is the relative frequency of children with a pet?",
            owners=owners,
            others=children - owners,
        ),
        _("Divide the children with a pet by all children."),
        f"{owners}/({owners} + {children - owners})",
        (part_by_rest(f"{owners}/{children - owners}"),),
        hints=(_count_all(), _as_fraction()),
    )


def two_days_of_training(v: Variant) -> ErrorExercise:
    """Counts may be added, and shares of different wholes may not."""
    hits, monday = mixed(v, (*range(16, 25), *range(26, 34))), v.of(7, 9, 8)
    tuesday = hits - monday
    added = (
        _("Monday's relative frequency is {hits}/10.", hits=monday),
        _("For both days, I add the relative frequencies."),
        conclusion(f"{monday}/10 + {tuesday}/40"),
    )
    by_misses = (
        _("I scored {hits} times in all.", hits=hits),
        _("I missed {misses} times in all.", misses=50 - hits),
        conclusion(f"{hits}/{50 - hits}"),
    )
    steps, wrong_step = v.of((added, 2), (by_misses, 3))
    return ErrorExercise(
        with_error(
            _(
                "On Monday, Ben scores with {monday} of 10 shots. On Tuesday, he scores with {tuesday} of "
                "40. He works out the relative frequency of his hits for both days together.",
                monday=monday,
                tuesday=tuesday,
            )
        ),
        _("Divide all the hits by all the shots."),
        steps,
        wrong_step,
        f"({monday} + {tuesday})/(10 + 40)",
        (
            Mistake(
                f"({monday}/10 + {tuesday}/40)/2",
                _("That treats both days alike. But Tuesday had far more shots."),
            ),
        ),
        level=2,
        hints=(_("How often did Ben score in all?"), _("How often did Ben shoot in all?")),
    )
