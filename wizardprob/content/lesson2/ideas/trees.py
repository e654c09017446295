"""Lesson 2, first idea: drawing a tree and labelling its branches."""

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.pictures import Tree
from wizardprob.classroom.marking import (
    Branch,
    ErrorExercise,
    Exercise,
    Mistake,
    TreeExercise,
    Variant,
    stages,
)
from wizardprob.content.everyday import (
    bag,
    conclusion,
    mixed,
    part_by_rest,
    spinner,
    whole_and_part,
    with_error,
)
from wizardprob.content.lesson2.ideas.settings import put_back, red_or_blue, spun_twice
from wizardprob.support.language import _


def drawing_a_tree() -> Idea:
    """A fork for each stage, and a chance on each branch."""
    return Idea(
        title=_("Drawing a tree diagram"),
        aim=_("Pupils draw the tree of an experiment in stages, and write the chances on its branches."),
        opening=_(
            "Everyone stands and flips a coin: heads go to the window, tails to the door. Each group "
            "flips again, and splits between front and back. Sketch the ways to the four corners on "
            "the board."
        ),
        activity=_(
            "Pupils guess and simulate in “The opening question”; the answer stays closed. Pairs play "
            "two tries with a real die, and sketch all that can happen. They compare their sketch "
            "with “A tree for two tries”."
        ),
        rule=_(
            "A **tree diagram** forks at each stage. Each outcome of the stage gets a branch. Its "
            "probability stands on the branch. The probabilities at one fork add up to 1."
        ),
        can=_("I can draw and label a tree diagram."),
        example=WorkedExample(
            spun_twice(5, 2, _("Draw the tree diagram.")),
            (
                WorkedLine(_("The first spin gets two branches. Label the one for red."), "2/5"),
                WorkedLine(_("The branch for blue gets what is left of 1."), "1 - 2/5"),
                WorkedLine(_("The same fork follows each branch. Count the paths."), "2*2", "number"),
            ),
            Tree(
                red_or_blue(2, 5, 2),
                _("25 counters run through the tree for two spins."),
                counters=25,
                red=_("red"),
            ),
        ),
        way_in="missing_branch",
        practice=("second_fork", "bag_then_spinner", "paths_of_a_menu"),
        homework=("bus_and_train",),
        review=("wrong_branch",),
    )


def _label() -> str:
    return _("Write the missing chances on the branches.")


def _add_up() -> str:
    return _("The branches from one point add up to 1.")


def missing_branch(v: Variant) -> TreeExercise:
    """One fork, with one branch given."""
    share = mixed(v, (*range(10, 50, 5), *range(55, 95, 5)))
    return TreeExercise(
        _(
            "Mia hits the basket with a chance of {share} %. Write the missing chance on its branch.",
            share=share,
        ),
        _add_up(),
        [Branch(_("she hits"), f"{share}%", given=True), Branch(_("she misses"), f"{100 - share}%")],
        paths=False,
        hints=(_("One of the two things is sure to happen."), _("How much is missing to make 100 %?")),
    )


def second_fork(v: Variant) -> TreeExercise:
    """The second stage repeats the first."""
    fields, red = whole_and_part(v, (7, 8, 9, 10, 11, 12))
    first, second = red_or_blue(red, fields, 2)
    return TreeExercise(
        spun_twice(fields, red, _label()),
        _("The spinner stays the same, so every fork has the same chances."),
        [first._replace(given=True), second],
        paths=False,
        hints=(_("How many fields are blue?"), _("Does the spinner change after the first spin?")),
    )


def bag_then_spinner(v: Variant) -> TreeExercise:
    """The two stages differ."""
    marbles, red = whole_and_part(v, (5, 7, 9, 10, 11))
    fields, red_fields = v.of((8, 3), (4, 3), (6, 5), (12, 5))
    task = _("First you draw a marble. Then you spin the spinner.") + " " + _label()
    return TreeExercise(
        bag(red, marbles - red, spinner(fields, red_fields, task)),
        _("The first stage is the bag, and the second is the spinner."),
        [branch._replace(then=red_or_blue(red_fields, fields)) for branch in red_or_blue(red, marbles)],
        paths=False,
        hints=(
            _("How many marbles are in the bag in all?"),
            _("Both forks of the second stage belong to the spinner."),
        ),
    )


def paths_of_a_menu(v: Variant) -> Exercise:
    """Three stages, with more than two branches."""
    starters, mains, desserts = v.combination((2, 3), (3, 5, 7), (2, 3, 4), where=lambda a, _b, c: a <= c)
    pairs, menus = starters * mains, starters * mains * desserts
    return Exercise(
        _(
            "A canteen offers {starters} soups, {mains} main courses and {desserts} desserts. You "
            "choose one of each. Sketch the beginning of the tree. How many paths has the whole tree?",
            starters=starters,
            mains=mains,
            desserts=desserts,
        ),
        _("Each stage multiplies the number of paths."),
        f"{starters}*{mains}*{desserts}",
        (
            Mistake(f"{starters} + {mains} + {desserts}", _("You have added. But each branch forks anew.")),
            Mistake(
                f"{starters + pairs + menus}",
                _("Those are all the branches. A path runs from the start to an end."),
            ),
        ),
        kind="number",
        level=2,
        paths_to_draw=6,
        hints=(_("How many ends are there after the main course?"), _("Each of these ends forks once more.")),
    )


def bus_and_train(v: Variant) -> TreeExercise:
    """Each fork has one chance that the question leaves out."""
    bus, train = v.combination((10, 15, 20, 30), (5, 12, 25, 35))
    late, punctual = _("is late"), _("on time")
    later = stages({late: f"{train}%", punctual: f"{100 - train}%"}, 1)
    return TreeExercise(
        _(
            "Ben takes the bus, and then the train. The bus is late with a chance of {bus} %. "
            "Whatever the bus does, the train is late with {train} %. Label the branches.",
            bus=bus,
            train=train,
        ),
        _add_up(),
        [Branch(late, f"{bus}%", later), Branch(punctual, f"{100 - bus}%", later)],
        paths=False,
        hints=(
            _("The first stage is the bus, and the second is the train."),
            _("How much is missing to make 100 %?"),
        ),
    )


def wrong_branch(v: Variant) -> ErrorExercise:
    """Two branches need not have a half each."""
    marbles, blue = whole_and_part(v, (7, 9, 10, 12, 14, 15))
    red = marbles - blue
    fork = _("Each fork has one branch for red and one for blue.")
    halves = (fork, _("The two branches are equally likely."), conclusion("1/2"))
    ratio = (fork, _("At each draw, {blue} of the marbles are blue.", blue=blue), conclusion(f"{blue}/{red}"))
    steps, wrong_step = v.of((halves, 2), (ratio, 3))
    return ErrorExercise(
        with_error(put_back(red, blue, _("Ben works out the chance on a branch for blue."))),
        _("Divide the blue marbles by all marbles."),
        steps,
        wrong_step,
        f"{blue}/({red} + {blue})",
        (part_by_rest(f"{blue}/{red}"),),
        level=2,
        hints=(_("How many marbles are in the bag in all?"), _("What is equally likely here?")),
    )
