"""Lesson 2: the experiments in two stages that several of its ideas use."""

from wizardprob.classroom.marking import Branch, Mistake, Variant, stages
from wizardprob.content.everyday import bag, spinner
from wizardprob.support.language import _


def red_or_blue(red: int, whole: int, count: int = 1) -> tuple[Branch, ...]:
    """The tree for so many spins, or draws with replacement."""
    return stages({_("red"): f"{red}/{whole}", _("blue"): f"{whole - red}/{whole}"}, count)


def spun_twice(fields: int, red: int, task: str) -> str:
    """A task about two spins."""
    return spinner(fields, red, _("You spin it twice.") + " " + task)


def put_back(red: int, blue: int, task: str) -> str:
    """A task about two draws with replacement."""
    return bag(red, blue, _("You draw one and put it back. Then you draw again.") + " " + task)


def two_archers(v: Variant) -> tuple[int, int]:
    """Mia's and Ben's chances in per cent. No two variants have the same product."""
    mia, ben = v.combination((60, 70, 80, 90), (35, 45, 65, 85))
    return mia, ben


def archers(mia: int, ben: int, task: str) -> str:
    """A task about two shots with different chances."""
    setting = _(
        "Mia and Ben each shoot one arrow, independently. Mia hits with a chance of {mia} %, and "
        "Ben with {ben} %.",
        mia=mia,
        ben=ben,
    )
    return f"{setting} {task}"


def added_along(working: str) -> Mistake:
    """The sum of a path's branches."""
    return Mistake(working, _("You have added along the path. There you must multiply."))
