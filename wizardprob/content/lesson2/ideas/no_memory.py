"""Lesson 2, sixth idea: independent trials, in which nothing is ever due."""

from math import gcd

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.parts import opposite
from wizardprob.classroom.marking import (
    ErrorExercise,
    Exercise,
    Mistake,
    TableExercise,
    Variant,
)
from wizardprob.content.everyday import conclusion, spinner, whole_and_part, with_error
from wizardprob.content.lesson2.ideas.settings import added_along
from wizardprob.support.language import _


def never_due() -> Idea:
    """What has happened does not belong in the tree."""
    return Idea(
        title=_("Chance has no memory"),
        aim=_(
            "Pupils tell the chance of a whole run from that of its next trial, and argue that "
            "nothing is due."
        ),
        opening=_(
            "Throw a die until red has stayed away five times. Hold it up beside a new die from the "
            "box. With which would the class rather try for red? Take a vote, and leave it open."
        ),
        activity=_(
            "Pupils guess and simulate in “Is red ever due?”. Before they open the exact answer, "
            "pairs explain the result with a tree. Then the class votes again on the two dice."
        ),
        rule=_(
            "Dice, coins and spinners have no memory. Their trials are **independent**. No outcome is "
            "ever due. Only the trials still to come belong in the tree."
        ),
        can=_("I can explain why a colour is never due."),
        example=WorkedExample(
            _after_blues(5, 2, 3, _next_red()),
            (
                WorkedLine(
                    _("Before the first spin, the whole path was unlikely: blue, blue, blue, red."),
                    "(3/5)^3*2/5",
                ),
                WorkedLine(_("But the three blue spins are over. They have not changed the spinner.")),
                WorkedLine(_("Only the last branch is still left to chance."), "2/5"),
            ),
        ),
        way_in="next_spin",
        practice=("two_more_blues", "before_and_after", "after_a_wait", "overdue_number"),
        homework=("red_at_last",),
        review=("due_by_mistake",),
    )


def _after_blues(fields: int, red: int, wait: int, task: str) -> str:
    run = _("It has just shown blue {wait} times in a row.", wait=wait)
    return spinner(fields, red, f"{run} {task}")


def _next_red() -> str:
    return _("What is the chance of red on the next spin?")


def _past_counted(working: str) -> Mistake:
    return Mistake(working, _("You have counted the earlier spins too. They are over."))


def _is_due() -> Mistake:
    return Mistake("1", _("A colour is never due. The spinner has no memory."))


def _to_come() -> str:
    return _("Only the spins still to come count.")


def _unchanged() -> str:
    return _("Have the earlier spins changed the spinner?")


def next_spin(v: Variant) -> Exercise:
    """The run changes nothing."""
    fields, red = whole_and_part(v, (8, 9, 10, 11, 12))
    wait = v.of(4, 3, 5)
    return Exercise(
        _after_blues(fields, red, wait, _next_red()),
        _to_come(),
        f"{red}/{fields}",
        (_is_due(), _past_counted(f"({fields - red}/{fields})^{wait}*{red}/{fields}")),
        hints=(_unchanged(), _("Divide the red fields by all fields.")),
    )


def two_more_blues(v: Variant) -> Exercise:
    """A short path after the run."""
    fields, red = whole_and_part(v, (7, 8, 9, 10, 11, 12))
    blue, wait = f"{fields - red}/{fields}", v.of(3, 4, 2)
    return Exercise(
        _after_blues(fields, red, wait, _("What is the chance that the next two spins are both blue?")),
        _to_come(),
        f"{blue}*{blue}",
        (_past_counted(f"({blue})^{wait + 2}"), added_along(f"{blue} + {blue}")),
        hints=(_unchanged(), _("Draw just that one path. Multiply along it.")),
    )


def before_and_after(v: Variant) -> TableExercise:
    """The same run gets likelier as it goes on."""
    fields, red = whole_and_part(v, (8, 5, 7, 9, 10, 11))
    return TableExercise(
        spinner(
            fields,
            red,
            _(
                "Mia spins it three times. She wins only if red comes every time. Work out her chance "
                "at each of these moments."
            ),
        ),
        _to_come(),
        (_("before the first spin"), _("after one red"), _("after two reds")),
        (_("chance of winning"),),
        [[f"({red}/{fields})^{missing}"] for missing in (3, 2, 1)],
        totals=False,
        kind="chance",
        level=2,
        hints=(_("How many reds does Mia still need?"), _("Along a path, multiply.")),
    )


def red_at_last(v: Variant) -> Exercise:
    """At least once, after the run."""
    fields, red = v.combination(range(7, 15), range(2, 6), where=lambda n, k: 2 * k < n and gcd(n, k) == 1)
    blue, wait = f"{fields - red}/{fields}", v.of(5, 4, 6)
    return Exercise(
        _after_blues(
            fields,
            red,
            wait,
            _("You spin three more times. What is the chance that red comes at least once?"),
        ),
        _to_come(),
        f"1 - ({blue})^3",
        (_past_counted(f"1 - ({blue})^{wait + 3}"), opposite(f"({blue})^3"), _is_due()),
        level=2,
        hints=(_unchanged(), _("First work out 'never'. Then take that away from 1.")),
    )


def due_by_mistake(v: Variant) -> ErrorExercise:
    """The gambler's fallacy, with a calculation that looks right."""
    fields, red = whole_and_part(v, (7, 9, 10, 12, 15))
    blue, wait = f"{fields - red}/{fields}", v.of(4, 3, 5)
    one = _("One spin gives blue with {blue}.", blue=blue)
    whole_run = _(
        "From the start, {run} blues in a row have the chance ({blue})^{run}.", run=wait + 1, blue=blue
    )
    too_long = (one, whole_run, conclusion(f"1 − ({blue})^{wait + 1}"))
    catching_up = (one, _("Red has to catch up now."), conclusion("100 %"))
    steps, wrong_step = v.of((too_long, 3), (catching_up, 2))
    return ErrorExercise(
        with_error(_after_blues(fields, red, wait, _("Ben works out the chance of red on the next spin."))),
        _to_come(),
        steps,
        wrong_step,
        f"{red}/{fields}",
        (_past_counted(f"({blue})^{wait}*{red}/{fields}"), opposite(blue)),
        level=2,
        hints=(_unchanged(), _("Would a brand-new wheel of the same kind behave differently?")),
    )
