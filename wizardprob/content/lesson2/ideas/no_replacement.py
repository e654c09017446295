"""Lesson 2, seventh idea: drawing without replacement."""

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.parts import one_path_only, opposite
from wizardprob.classroom.lessons.pictures import Tree
from wizardprob.classroom.marking import Branch, Exercise, Mistake, TableExercise, Variant
from wizardprob.content.everyday import bag, whole_and_part
from wizardprob.content.lesson2.ideas.settings import red_or_blue
from wizardprob.support.language import _


def without_replacement() -> Idea:
    """The second fork depends on the first draw."""
    red, blue = _("red"), _("blue")
    branches = [Branch(red, "3/5", red_or_blue(2, 4)), Branch(blue, "2/5", red_or_blue(3, 4))]
    return Idea(
        title=_("Drawing without replacement"),
        aim=_(
            "Pupils adjust the chances at each fork to what is left, and tell drawing with and "
            "without replacement apart."
        ),
        opening=_(
            "Five pupils draw matches in turn, and one match is short. Before each draw, ask for the "
            "chance of the short one. Why does it change here, when it never did with the die?"
        ),
        activity=_(
            "Pupils guess in “Cards do have a memory”, and simulate with and without putting back. "
            "They complete the tree there, and then open the exact answer."
        ),
        rule=_(
            "In **drawing without replacement**, the chances change from stage to stage. Ask at each "
            "fork what is left. The denominator falls by one with each draw. Both path rules still "
            "hold."
        ),
        can=_("I can use a tree for drawing without replacement."),
        example=WorkedExample(
            _two_reds(3, 2),
            (
                WorkedLine(_("At the first draw, 3 of 5 marbles are red."), "3/5"),
                WorkedLine(_("Now one red marble is gone. So 2 of 4 are red."), "2/4"),
                WorkedLine(_("Along a path, multiply."), "3/5*2/4"),
            ),
            Tree(
                branches,
                _("The two forks of the second stage differ."),
                lambda labels: blue not in labels,
                counters=20,
                red=red,
            ),
        ),
        way_in="one_sweet_less",
        practice=("two_cards", "two_red_marbles", "matching_socks", "homework_check"),
        homework=("girl_and_boy",),
        review=("put_back_or_not",),
    )


def _two_reds(red: int, blue: int) -> str:
    return bag(
        red, blue, _("You draw two, without putting the first back. What is the chance that both are red?")
    )


def _both(kind: int, whole: int) -> str:
    """The path on which both draws are of one kind."""
    return f"{kind}/{whole}*{kind - 1}/{whole - 1}"


def _as_if_put_back(working: str) -> Mistake:
    return Mistake(working, _("That would hold with replacement. Here the second draw has one less."))


def _what_is_left() -> str:
    return _("What is left after the first draw?")


def one_sweet_less(v: Variant) -> Exercise:
    """The second fork by itself."""
    left, red_left = whole_and_part(v, (5, 7, 8, 9, 11))
    sweets, red = left + 1, red_left + 1
    return Exercise(
        _(
            "A packet holds {sweets} sweets, and {red} of them are red. Mia eats a red one. Then Ben "
            "takes one without looking. What is the chance that his is red?",
            sweets=sweets,
            red=red,
        ),
        _("There is one red sweet less, and one less in all."),
        f"{red_left}/{left}",
        (
            Mistake(f"{red}/{sweets}", _("That was the chance before Mia ate one.")),
            Mistake(f"{red_left}/{sweets}", _("The number of all sweets has fallen too.")),
        ),
        hints=(_("How many sweets are left in all?"), _("How many of them are red?")),
    )


def two_red_marbles(v: Variant) -> Exercise:
    """One path, without a tree to lean on."""
    marbles, red = whole_and_part(v, (7, 8, 11, 12, 13))
    return Exercise(
        _two_reds(red, marbles - red),
        _("At the second draw, numerator and denominator are both one less."),
        _both(red, marbles),
        (
            _as_if_put_back(f"({red}/{marbles})^2"),
            Mistake(f"{red}/{marbles}*{red - 1}/{marbles}", _("The number of all marbles has fallen too.")),
        ),
        level=2,
        paths_to_draw=4,
        hints=(_what_is_left(), _("Along a path, multiply.")),
    )


def matching_socks(v: Variant) -> Exercise:
    """Two paths."""
    black, white = v.combination(range(6, 18, 2), (2, 3, 4, 5), where=lambda black, white: black > 2 * white)
    socks = black + white
    return Exercise(
        _(
            "A drawer holds {black} black and {white} white socks. Ben takes out two in the dark. "
            "What is the chance that they have the same colour?",
            black=black,
            white=white,
        ),
        _("Two paths fit: two black socks, or two white ones."),
        f"{_both(black, socks)} + {_both(white, socks)}",
        (
            _as_if_put_back(f"({black}/{socks})^2 + ({white}/{socks})^2"),
            opposite(f"2*{black}/{socks}*{white}/{socks - 1}"),
        ),
        level=2,
        paths_to_draw=4,
        hints=(
            _("Two at once is like one after the other, without putting back."),
            _("Multiply along each path that fits. Then add these paths."),
        ),
    )


def girl_and_boy(v: Variant) -> Exercise:
    """One of each comes in two orders."""
    girls, boys = v.combination(range(5, 12), range(2, 6), where=lambda girls, boys: girls > boys + 1)
    children = girls + boys
    girl_first = f"{girls}/{children}*{boys}/{children - 1}"
    return Exercise(
        _(
            "A club has {girls} girls and {boys} boys. Two of them are drawn by lot to tidy up. What "
            "is the chance that they are a girl and a boy?",
            girls=girls,
            boys=boys,
        ),
        _("The girl can be drawn first, or the boy can."),
        f"{girl_first} + {boys}/{children}*{girls}/{children - 1}",
        (one_path_only(girl_first), _as_if_put_back(f"2*{girls}/{children}*{boys}/{children}")),
        level=2,
        paths_to_draw=4,
        hints=(_("Draw the tree. Mark the paths that fit."), _what_is_left()),
    )


def put_back_or_not(v: Variant) -> TableExercise:
    """Both ways of drawing, side by side."""
    marbles, red = whole_and_part(v, (5, 8, 7, 9, 10, 12))
    kinds = (red, marbles - red)
    return TableExercise(
        bag(*kinds, _("You draw twice. Fill in the chances for both ways of drawing.")),
        _("Without replacement, the same colour comes again less often."),
        (_("with replacement"), _("without replacement")),
        (_("two reds"), _("two blues")),
        [[f"({kind}/{marbles})^2" for kind in kinds], [_both(kind, marbles) for kind in kinds]],
        totals=False,
        kind="chance",
        level=2,
        hints=(_("With replacement, both branches of a path are the same."), _what_is_left()),
    )
