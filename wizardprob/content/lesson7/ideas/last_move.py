"""The best move when only one is left."""

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.parts import one_path_only
from wizardprob.classroom.lessons.pictures import Tree
from wizardprob.classroom.marking import Exercise, Mistake, Variant, stages
from wizardprob.support.language import _


def best_last_move() -> Idea:
    """The first period."""
    hit = _("lands")
    return Idea(
        title=_("The best last move"),
        aim=_(
            "Pupils compare all the moves of a last throw, and take the best one as the value of the "
            "position."
        ),
        opening=_(
            "Exactly one die must show red or a wizard. Half the class throws five dice ten times, and the "
            "other half two dice. Have them guess first who will hit more often, then add up on the board."
        ),
        activity=_(
            "Guess, simulate and work out the last throw at the start of the lesson. Stop before 'One step "
            "back'. Quick pairs decide for a fellow player in 'Score now, or stay in?'."
        ),
        rule=_(
            "For each possible move, work out the chance of a hit, or the expected points. The greatest "
            "result is the **value** of the position.\n\nIf the number must be exact, more dice do not "
            "always help: too many is a miss as well."
        ),
        can=_("I can compare the moves of a last throw and find the best one."),
        example=WorkedExample(
            _(
                "You may throw up to 3 balls at once. Each lands in a bucket with a chance of 40 %, "
                "independently. You win if exactly one lands in it. How many balls should you throw?"
            ),
            (
                WorkedLine(_("With one ball, that ball must go in."), "0.4"),
                WorkedLine(_("With two balls, two paths have exactly one hit."), "2*0.4*0.6"),
                WorkedLine(
                    _("With three balls there are three such paths, but each is less likely."), "3*0.4*0.6^2"
                ),
                WorkedLine(_("Two balls are best. Their chance is the value of the position.")),
            ),
            Tree(
                stages({hit: "0.4", _("misses"): "0.6"}, 2),
                _("With two balls, the bold paths win."),
                lambda path: path.count(hit) == 1,
                25,
            ),
        ),
        way_in="one_of_two_wheels",
        practice=("leave_some", "one_taker", "worth_of_staying", "best_move"),
        homework=("more_dice",),
        review=("stay_in",),
    )


def one_of_two_wheels(v: Variant) -> Exercise:
    """The chance of one move, with only two paths."""
    fields, stars = v.combination(
        (5, 7, 9, 11, 13), range(1, 6), where=lambda fields, stars: 2 * stars < fields
    )
    path = f"{stars}/{fields}*{fields - stars}/{fields}"
    return Exercise(
        _(
            "Two wheels each have {fields} equal fields, with a star on {stars} of them. You spin both. "
            "Work out the chance of exactly one star.",
            fields=fields,
            stars=stars,
        ),
        _("Either the first wheel shows the star and the second does not, or the other way round."),
        f"2*{path}",
        (
            one_path_only(path),
            Mistake(
                f"2*{stars}/{fields}", _("The other wheel must not show a star. That needs a factor too.")
            ),
        ),
        paths_to_draw=4,
        hints=(_("Draw a tree with one stage for each wheel."), _("Which paths have exactly one star?")),
    )
