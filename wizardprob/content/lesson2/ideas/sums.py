"""Lesson 2, third idea: the sum rule."""

from math import gcd

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.parts import one_path_only, paths_taken_as_equal
from wizardprob.classroom.lessons.pictures import Tree
from wizardprob.classroom.marking import Exercise, Mistake, Variant
from wizardprob.content.everyday import mixed
from wizardprob.content.lesson2.ideas.settings import put_back, red_or_blue, spun_twice
from wizardprob.support.language import _


def sum_rule() -> Idea:
    """An event with several paths."""
    return Idea(
        title=_("The sum rule"),
        aim=_("Pupils find all the paths of an event, and combine both path rules."),
        opening=_(
            "Offer three bets on two coins: two heads, two tails, or one of each. Everyone flips "
            "twice, and you count hands. Why does one of each win so often?"
        ),
        activity=_(
            "Pupils recall their guess and simulation from “The opening question”. At the end of “A "
            "tree for two tries” they grow and label the tree for three. Then they open the exact "
            "answer."
        ),
        rule=_(
            "**Sum rule:** an event can have several paths. Work out their probabilities with the "
            "product rule. Then add them."
        ),
        can=_("I can work out the probability of an event with several paths."),
        example=WorkedExample(
            spun_twice(5, 3, _different()),
            (
                WorkedLine(_("Two paths fit. The first is red, then blue."), "3/5*2/5"),
                WorkedLine(_("The second is blue, then red."), "2/5*3/5"),
                WorkedLine(_add(), "6/25 + 6/25"),
            ),
            Tree(
                red_or_blue(3, 5, 2),
                _("The bold paths have two different colours."),
                lambda labels: labels[0] != labels[1],
                counters=25,
                red=_("red"),
            ),
        ),
        way_in="add_two_paths",
        practice=("same_colour", "one_scores", "several_paths"),
        homework=("different_colours",),
        review=("late_in_the_rain",),
    )


def _different() -> str:
    return _("What is the chance of two different colours?")


def _add() -> str:
    return _("Add the two paths.")


def _both_rules() -> tuple[str, str]:
    return _("Draw the tree. Mark the paths that fit."), _(
        "Multiply along each path that fits. Then add these paths."
    )


def _path_missing(working: str) -> Mistake:
    return Mistake(working, _("That is just one path. Which other path fits?"))


def _few_red(v: Variant) -> tuple[int, int]:
    """A whole and its red part. Near a half, counting the paths would come out almost right."""
    whole, red = v.combination(
        range(5, 17), range(2, 6), where=lambda n, k: 5 * k <= 2 * n and gcd(n, k) == 1
    )
    return whole, red


def add_two_paths(v: Variant) -> Exercise:
    """The paths' chances are given."""
    first = v.of(4, 1, 5, 2)
    second = mixed(v, range(11, 28)) - first
    return Exercise(
        _(
            "In a game, Mia wins on exactly two paths of the tree. They have the chances {first}/36 "
            "and {second}/36. What is the chance that Mia wins?",
            first=first,
            second=second,
        ),
        _add(),
        f"{first}/36 + {second}/36",
        (
            Mistake(f"{first}/36*{second}/36", _("You multiply along one path. Different paths are added.")),
            Mistake(
                f"{first + second}/72",
                _("You have added the denominators too. The denominator stays the same."),
            ),
        ),
        hints=(_("Imagine 36 games. How many of them does Mia win on each path?"), _add()),
    )


def same_colour(v: Variant) -> Exercise:
    """The question names both paths."""
    fields, red = _few_red(v)
    reds, blues = (f"{count}/{fields}*{count}/{fields}" for count in (red, fields - red))
    return Exercise(
        spun_twice(
            fields, red, _("You win with two reds, or with two blues. What is the chance that you win?")
        ),
        _add(),
        f"{reds} + {blues}",
        (_path_missing(reds), paths_taken_as_equal("2/4")),
        paths_to_draw=4,
        hints=_both_rules(),
    )


def different_colours(v: Variant) -> Exercise:
    """The same colours come in two orders."""
    marbles, red = _few_red(v)
    blue = marbles - red
    red_first = f"{red}/{marbles}*{blue}/{marbles}"
    return Exercise(
        put_back(red, blue, _different()),
        _("Red can come first, or blue can."),
        f"{red_first} + {blue}/{marbles}*{red}/{marbles}",
        (one_path_only(red_first), paths_taken_as_equal("2/4")),
        level=2,
        paths_to_draw=4,
        hints=_both_rules(),
    )


def late_in_the_rain(v: Variant) -> Exercise:
    """The two forks of the second stage differ."""
    rain, wet, dry = v.combination((20, 30, 40), (35, 45, 50), (4, 12))
    return Exercise(
        _(
            "The chance of rain tomorrow is {rain} %. In rain, the bus is late with a chance of {wet} "
            "%. Otherwise it is late with {dry} %. What is the chance that the bus is late tomorrow?",
            rain=rain,
            wet=wet,
            dry=dry,
        ),
        _("Two paths fit: late with rain, and late without rain."),
        f"{rain}%*{wet}% + {100 - rain}%*{dry}%",
        (
            _path_missing(f"{rain}%*{wet}%"),
            Mistake(f"{wet}% + {dry}%", _("Those are only the last branches. Add whole paths.")),
        ),
        level=2,
        paths_to_draw=4,
        hints=(
            _("The first stage is the weather, and the second is the bus."),
            _("Multiply along each path that fits. Then add these paths."),
        ),
    )
