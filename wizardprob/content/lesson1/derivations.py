"""Lesson 1: what pupils work out for themselves."""

from wizardprob.classroom.lessons.parts import Derivation, as_decimal
from wizardprob.classroom.marking import ChoiceExercise, Exercise, Mistake, TableExercise
from wizardprob.support.language import _, ngettext

_RUN = {60: 14, 600: 109, 6000: 1027}  # throws, and the reds among them


def long_run() -> Derivation:
    """Shares and gaps in one run of throws."""
    rows = [_("{reds} reds in {throws} throws", reds=reds, throws=throws) for throws, reds in _RUN.items()]
    share, gap = _("the share of red"), _("the number of reds")
    table = TableExercise(
        _(
            "Here is one such run. First work out the share of red. In 60 throws you expect 10 reds. "
            "How many more reds were there than expected?"
        ),
        "",
        rows,
        (_("share"), _("more than expected")),
        [[as_decimal(f"{reds}/{throws}"), reds - throws // 6] for throws, reds in _RUN.items()],
        given=[(0, 0), (0, 1)],
        totals=False,
        hints=(_("A sixth of 600 throws is 100."),),
    )
    which = ChoiceExercise(
        _("What comes ever closer to the expected value?"),
        _("The share approaches 1/6, although the gap in the counts grows."),
        (gap, share, _("both")),
        share,
        (Mistake(gap, _("Look at the last column again.")),),
    )
    return Derivation(
        _("what settles down"),
        {"table": table, "which": which},
        on_paper=_(
            "One run had 14 reds in 60 throws. It had 109 in 600, and 1027 in 6000. Work out each "
            "share of red. How many more reds were there than expected?"
        ),
    )


def outcomes() -> Derivation:
    """From the table of two dice to seven."""
    two = TableExercise(
        _("Look at the table above. How many cells are there of each kind?"),
        _("The cells without red form a square."),
        (_("cells"),),
        (_("no red"), _("one red"), _("two reds")),
        [[25, 10, 1]],
        totals=False,
    )
    more = TableExercise(
        _(
            "Add a third die, and then a fourth. Each outcome so far can meet each face of the new die. How "
            "many outcomes are there now?"
        ),
        "",
        [ngettext("{n} die", "{n} dice", n) for n in (2, 3, 4)],
        (_("no red"), _("all outcomes")),
        [[5**n, 6**n] for n in (2, 3, 4)],
        given=[(0, 0), (0, 1)],
        totals=False,
        hints=(_("How many faces of the new die keep an outcome free of red?"),),
    )
    seven = Exercise(
        _("Carry the pattern on. What is the chance that seven dice show no red?"),
        "",
        "5^7/6^7",
        (Mistake("(5*7)/(6*7)", _("Each die multiplies once more. That makes a power.")),),
        hints=(_("You may type the calculation. For 5 · 5 · 5, type 5^3."),),
    )
    return Derivation(
        _("from two dice to seven"),
        {"two": two, "more": more, "seven": seven},
        on_paper=_(
            "Count the cells with no red, one red and two reds. How many outcomes of three dice have "
            "no red? How many are there for seven dice?"
        ),
    )
