"""Lesson 2, fourth idea: the opposite event."""

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.parts import opposite
from wizardprob.classroom.lessons.pictures import Tree
from wizardprob.classroom.marking import ChoiceExercise, ErrorExercise, Exercise, Mistake, Variant
from wizardprob.content.everyday import conclusion, mixed, whole_and_part, with_error
from wizardprob.content.lesson2.ideas.settings import archers, put_back, red_or_blue, spun_twice
from wizardprob.support.language import _


def the_opposite_event() -> Idea:
    """An event and its opposite make 1."""
    reds = (_("red"), _("red"))
    return Idea(
        title=_("The opposite event"),
        aim=_("Pupils name the opposite of an event, and use it where it has fewer paths."),
        opening=_(
            "Claim that everyone in the room has a pet. What would prove you wrong: must nobody have "
            "one? Let the class refute two more such claims with as little as it can."
        ),
        activity=_(
            "Pairs throw two dice 20 times: one wins if neither a wizard nor a fool turns up, and the "
            "other wins otherwise. They guess first who will lead. Then each works out their own chance "
            "with a tree. What do the two results add up to, and who had less work?"
        ),
        rule=_(
            "The **opposite event** holds all outcomes that do not belong to the event. The two "
            "probabilities add up to 1. Does the opposite event have fewer paths? Then take its "
            "probability away from 1."
        ),
        can=_("I can name the opposite event, and calculate with it."),
        example=WorkedExample(
            spun_twice(5, 3, _lose_with_reds()),
            (
                WorkedLine(_("You win on three paths. The opposite event has just one.")),
                WorkedLine(_("Work out the path with two reds."), "3/5*3/5"),
                WorkedLine(_take_away(), "1 - 9/25"),
            ),
            Tree(
                red_or_blue(3, 5, 2),
                _("You win on the bold paths."),
                lambda labels: labels != reds,
                counters=25,
                red=_("red"),
            ),
        ),
        way_in="stays_dry",
        practice=("blank_ticket", "name_the_opposite", "not_both_hit"),
        homework=("anything_but_two_reds",),
        review=("opposite_mixed_up",),
    )


def _lose_with_reds() -> str:
    return _("You lose only with two reds. Otherwise you win. What is the chance that you win?")


def _take_away() -> str:
    return _("Take the chance of the opposite event away from 1.")


def _by_the_opposite() -> tuple[str, str]:
    return _("Which single path does not fit?"), _take_away()


def _mixed_paths_forgotten(working: str) -> Mistake:
    return Mistake(working, _("That is just one of three paths. The two mixed paths fit too."))


def stays_dry(v: Variant) -> Exercise:
    """What is missing to 100 %."""
    rain = mixed(v, (*range(5, 50, 5), *range(55, 100, 5)))
    return Exercise(
        _("The chance of rain tomorrow is {rain} %. What is the chance that it stays dry?", rain=rain),
        _take_away(),
        f"100% - {rain}%",
        (opposite(f"{rain}%"),),
        hints=(_("One of the two things is sure to happen."), _("How much is missing to make 100 %?")),
    )


def blank_ticket(v: Variant) -> Exercise:
    """The opposite event has two parts."""
    main = v.of(2, 5, 3)
    small = mixed(v, range(14, 36)) - main
    return Exercise(
        _(
            "In a raffle, {main} % of the tickets win a main prize. Another {small} % win a small "
            "prize. What is the chance of drawing a blank?",
            main=main,
            small=small,
        ),
        _take_away(),
        f"100% - ({main}% + {small}%)",
        (
            opposite(f"{main}% + {small}%"),
            Mistake(f"100% - {small}%", _("Both kinds of prize count as a win.")),
        ),
        hints=(_("What is the chance of any prize?"), _("How much is missing to make 100 %?")),
    )


def name_the_opposite(v: Variant) -> ChoiceExercise:
    """The opposite of 'all' is not 'none'."""
    always, never = _("only hits"), _("no hit at all")
    some_hit, some_miss = _("at least one hit"), _("at least one miss")
    event, right, tempting = v.of(
        (always, some_miss, never),
        (some_hit, never, some_miss),
        (never, some_hit, always),
        (some_miss, always, some_hit),
    )
    return ChoiceExercise(
        _(
            "Ben throws at the basket {throws} times. What is the opposite of the event '{event}'?",
            throws=v.of(3, 4, 5),
            event=event,
        ),
        _("The opposite event happens whenever the event does not."),
        [option for option in (always, never, some_hit, some_miss) if option != event],
        right,
        (
            Mistake(
                tempting,
                _("Suppose that Ben hits just once. Exactly one of the two events must then happen."),
            ),
        ),
        level=2,
        hints=(
            _("Which numbers of hits belong to the event?"),
            _("All other numbers of hits belong to the opposite event."),
        ),
    )


def not_both_hit(v: Variant) -> Exercise:
    """Three paths, or 1 minus the fourth."""
    mia, ben = v.combination((60, 75, 80, 90), (35, 45, 70, 85))
    return Exercise(
        archers(mia, ben, _("What is the chance of at most one hit?")),
        _("The opposite event is that both hit."),
        f"1 - {mia}%*{ben}%",
        (opposite(f"{mia}%*{ben}%"), _mixed_paths_forgotten(f"{100 - mia}%*{100 - ben}%")),
        level=2,
        paths_to_draw=4,
        hints=_by_the_opposite(),
    )


def anything_but_two_reds(v: Variant) -> Exercise:
    """The worked example, with a bag."""
    marbles, red = whole_and_part(v, (5, 8, 7, 9, 11))
    return Exercise(
        put_back(red, marbles - red, _lose_with_reds()),
        _take_away(),
        f"1 - {red}/{marbles}*{red}/{marbles}",
        (opposite(f"({red}/{marbles})^2"), _mixed_paths_forgotten(f"({marbles - red}/{marbles})^2")),
        level=2,
        paths_to_draw=4,
        hints=_by_the_opposite(),
    )


def opposite_mixed_up(v: Variant) -> ErrorExercise:
    """Ben names the wrong opposite, or takes a branch for the path."""
    fields, red = whole_and_part(v, (5, 10, 7, 8, 9, 12))
    one = _("One spin gives red with {red}/{fields}.", red=red, fields=fields)
    extreme = (
        one,
        _("'Not two reds' means 'two blues'."),
        conclusion(f"{fields - red}/{fields} · {fields - red}/{fields}"),
    )
    one_branch = (one, _("The opposite event is 'two reds'."), conclusion(f"1 − {red}/{fields}"))
    steps, wrong_step = v.of((extreme, 2), (one_branch, 3))
    return ErrorExercise(
        with_error(spun_twice(fields, red, _("Ben works out the chance of 'not two reds'."))),
        _take_away(),
        steps,
        wrong_step,
        f"1 - {red}/{fields}*{red}/{fields}",
        (opposite(f"({red}/{fields})^2"), _mixed_paths_forgotten(f"({fields - red}/{fields})^2")),
        level=2,
        paths_to_draw=4,
        hints=(_("Draw the tree. Mark the paths that fit."), _("Which single path does not fit?")),
    )
