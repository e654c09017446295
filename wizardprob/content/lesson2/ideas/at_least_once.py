"""Lesson 2, fifth idea: at least once, by way of never."""

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.parts import chances_added, opposite
from wizardprob.classroom.lessons.pictures import Tree
from wizardprob.classroom.marking import Exercise, Mistake, TableExercise, Variant
from wizardprob.content.everyday import spinner, whole_and_part
from wizardprob.content.lesson2.ideas.settings import added_along, red_or_blue, spun_twice
from wizardprob.support.language import _


def once_or_more() -> Idea:
    """However large the tree, 'never' is one path."""
    red = _("red")
    return Idea(
        title=_("At least once"),
        aim=_(
            "Pupils work out 'at least once' by way of 'never', and explain why the tries' chances do "
            "not add up."
        ),
        opening=_(
            "Claim that six throws are sure to bring a red: six sixths. Everyone throws six times. "
            "Whoever had no red stands up. What is wrong with your sum?"
        ),
        activity=_(
            "The class works out the share that should have stood up, and compares. Then pupils guess "
            "how many tries make red 90 % sure. They find out in “How many tries are enough?”."
        ),
        rule=_(
            "The opposite of **at least once** is **never**. 'Never' is just one path. Take its "
            "probability away from 1. For at least one red in three throws, that is $1 - "
            "\\left(\\frac{5}{6}\\right)^3$."
        ),
        can=_("I can work out the probability of 'at least once'."),
        example=WorkedExample(
            spinner(5, 2, _("You spin it three times. What is the chance of at least one red?")),
            (
                WorkedLine(_("Seven paths fit. Only 'never red' does not.")),
                WorkedLine(_("'Never red' means blue three times."), "3/5*3/5*3/5"),
                WorkedLine(_("Take the chance of the opposite event away from 1."), "1 - 27/125"),
            ),
            Tree(
                red_or_blue(2, 5, 3),
                _("The bold paths have at least one red."),
                lambda labels: red in labels,
                red=red,
            ),
        ),
        way_in="never_red",
        practice=("never_and_once", "tries_with_joker", "chances_summed", "tickets_needed"),
        homework=("balloon_darts",),
        review=("cracked_egg", "any_chance"),
    )


def _by_way_of_never() -> str:
    return _("First work out 'never'. Then take that away from 1.")


def _at_least_one(question: str, tries: int, share: int, first_hint: str) -> Exercise:
    never = f"({100 - share}%)^{tries}"
    return Exercise(
        question,
        _by_way_of_never(),
        f"1 - {never}",
        (chances_added(f"{tries}*{share}%"), opposite(never)),
        level=2,
        hints=(first_hint, _by_way_of_never()),
    )


def never_red(v: Variant) -> Exercise:
    """The one path by itself."""
    fields, red = whole_and_part(v, (7, 5, 9, 10, 11))
    blue = f"{fields - red}/{fields}"
    return Exercise(
        spun_twice(fields, red, _("What is the chance that red never comes?")),
        _("'Never red' means blue both times."),
        f"{blue}*{blue}",
        (
            Mistake(blue, _("That holds for one spin. The path has two branches.")),
            added_along(f"{blue} + {blue}"),
        ),
        paths_to_draw=4,
        hints=(_("Which colour must come both times?"), _("Along a path, multiply.")),
    )


def never_and_once(v: Variant) -> TableExercise:
    """Both steps side by side."""
    fields, red = whole_and_part(v, (8, 10, 5, 7, 9, 12))
    never = {spins: f"({fields - red}/{fields})^{spins}" for spins in (2, 3)}
    return TableExercise(
        spinner(fields, red, _("You spin it several times. Fill in the missing chances.")),
        _("The two chances in each row add up to 1."),
        [_("{spins} spins", spins=spins) for spins in never],
        (_("never red"), _("at least one red")),
        [[chance, f"1 - {chance}"] for chance in never.values()],
        given=[(0, 0)],
        totals=False,
        kind="chance",
        hints=(
            _("Take the chance of the opposite event away from 1."),
            _("With one more spin, the path gets one more blue branch."),
        ),
    )


def balloon_darts(v: Variant) -> Exercise:
    """A few tries with a fair chance each."""
    darts, share = v.combination((3, 4), range(10, 50, 5))
    question = _(
        "At a fair, Lea throws {darts} darts at balloons. Each dart hits with a chance of {share} "
        "%, independently. What is the chance that she hits at least once?",
        darts=darts,
        share=share,
    )
    return _at_least_one(question, darts, share, _("What is the chance that one dart misses?"))


def cracked_egg(v: Variant) -> Exercise:
    """Too many stages to draw."""
    eggs, share = v.combination((6, 10, 12), range(3, 9))
    question = _(
        "A box holds {eggs} eggs. Each egg is cracked with a chance of {share} %, independently. "
        "What is the chance that at least one egg is cracked?",
        eggs=eggs,
        share=share,
    )
    return _at_least_one(question, eggs, share, _("What is the chance that one egg is whole?"))
