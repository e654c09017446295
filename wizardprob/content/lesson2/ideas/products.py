"""Lesson 2, second idea: the product rule."""

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.parts import paths_taken_as_equal
from wizardprob.classroom.lessons.pictures import Tree
from wizardprob.classroom.marking import ErrorExercise, Exercise, Mistake, Variant
from wizardprob.content.everyday import conclusion, mixed, whole_and_part, with_error
from wizardprob.content.lesson2.ideas.settings import (
    added_along,
    archers,
    red_or_blue,
    spun_twice,
    two_archers,
)
from wizardprob.support.language import _


def product_rule() -> Idea:
    """A share of a share is a product."""
    path = (_("red"), _("blue"))
    return Idea(
        title=_("The product rule"),
        aim=_("Pupils explain the product rule as a share of a share, and work out the chance of a path."),
        opening=_(
            "Fold a sheet in half, and shade one half. Fold it in three the other way, and colour a "
            "third of the shaded half. Before you unfold it, ask what share of the sheet is coloured."
        ),
        activity=_(
            "Pairs guess how many of 36 players get red only on the second try, and play 36 rounds. "
            "Then they send 36 players through “A tree for two tries”, and put the rule in their own "
            "words."
        ),
        rule=_(
            "**Product rule:** multiply the probabilities along a path. That gives the probability of "
            "the whole path. For two sixes it is $\\frac{1}{6} \\cdot \\frac{1}{6} = \\frac{1}{36}$."
        ),
        can=_("I can work out the probability of a path."),
        example=WorkedExample(
            spun_twice(4, 3, _("What is the chance of red first and then blue?")),
            (
                WorkedLine(
                    _("Imagine 16 players. Three quarters of them get red first."), "16*3/4", "number"
                ),
                WorkedLine(_("A quarter of these then get blue."), "12*1/4", "number"),
                WorkedLine(_("That is 3 of 16. Multiplying along the path gives the same."), "3/4*1/4"),
            ),
            Tree(
                red_or_blue(3, 4, 2),
                _("The bold path is red, then blue."),
                lambda labels: labels == path,
                counters=16,
                red=_("red"),
            ),
        ),
        way_in="share_of_a_share",
        practice=("red_twice", "two_lights", "one_path", "third_level"),
        homework=("hit_and_miss",),
        review=("sum_for_product",),
    )


def _along() -> str:
    return _("Along a path, multiply.")


def share_of_a_share(v: Variant) -> Exercise:
    """The product rule with people, before it has chances."""
    children = 6 * mixed(v, range(3, 21))
    return Exercise(
        _(
            "{children} children go on a trip. Half of them go to the lake. A third of those go "
            "swimming. How many children go swimming?",
            children=children,
        ),
        _("A third of a half is a sixth."),
        f"{children}*1/2*1/3",
        (
            Mistake(f"{children}/3", _("That is a third of all children. Only those at the lake count.")),
            Mistake(f"{children}/2", _("So many go to the lake. One step is missing.")),
        ),
        kind="number",
        hints=(_("How many children go to the lake?"), _("Take a third of this number.")),
    )


def red_twice(v: Variant) -> Exercise:
    """A path of two equal branches."""
    fields, red = whole_and_part(v, (5, 9, 7, 8, 10, 12))
    return Exercise(
        spun_twice(fields, red, _("What is the chance of red both times?")),
        _along(),
        f"{red}/{fields}*{red}/{fields}",
        (added_along(f"{red}/{fields} + {red}/{fields}"), paths_taken_as_equal("1/4")),
        paths_to_draw=4,
        hints=(_("What is the chance of red on one spin?"), _("Draw just that one path. Multiply along it.")),
    )


def third_level(v: Variant) -> Exercise:
    """A path of three branches, of which one has to be found."""
    first, second, third = v.combination((80, 90), (50, 70), (15, 25, 35, 45))
    return Exercise(
        _(
            "A computer game has three levels. Lea clears the first with a chance of {first} %. After "
            "that, she clears the second with {second} %, and then the third with {third} %. What is "
            "the chance that she fails only at the third level?",
            first=first,
            second=second,
            third=third,
        ),
        _("The path is: cleared, cleared, failed."),
        f"{first}%*{second}%*{100 - third}%",
        (
            Mistake(f"{first}%*{second}%*{third}%", _("On that path she clears all three levels.")),
            Mistake(f"{100 - third}%", _("That is the last branch alone. First she has to get there.")),
        ),
        level=2,
        paths_to_draw=4,
        hints=(
            _("What must happen in the first two levels?"),
            _("Which chance stands on the last branch of the path?"),
        ),
    )


def hit_and_miss(v: Variant) -> Exercise:
    """A path of two different branches."""
    mia, ben = two_archers(v)
    return Exercise(
        archers(mia, ben, _("Draw the tree diagram. What is the chance that Mia hits and Ben misses?")),
        _along(),
        f"{mia}%*{100 - ben}%",
        (Mistake(f"{mia}%*{ben}%", _("On that path both hit.")), added_along(f"{mia}% + {100 - ben}%")),
        paths_to_draw=4,
        hints=(_("What is the chance that Ben misses?"), _along()),
    )


def sum_for_product(v: Variant) -> ErrorExercise:
    """Branches are neither added nor counted."""
    mia, ben = two_archers(v)
    one = _("Only one path fits: hit, hit.")
    added = (one, _("I add the chances along this path."), conclusion(f"{mia} % + {ben} %"))
    counted = (_("The tree has four paths."), one, conclusion("1/4"))
    steps, wrong_step = v.of((added, 2), (counted, 3))
    return ErrorExercise(
        with_error(archers(mia, ben, _("Ben works out the chance that both hit."))),
        _along(),
        steps,
        wrong_step,
        f"{mia}%*{ben}%",
        (
            Mistake(
                f"({mia}% + {ben}%)/2",
                _("Two hits are harder than one. The chance must be smaller than each branch."),
            ),
        ),
        level=2,
        paths_to_draw=4,
        hints=(_("Draw a tree with one stage for Mia and one for Ben."), _("Which rule holds along a path?")),
    )
