"""Lesson 3: what pupils work out for themselves."""

from wizardprob.classroom.lessons.parts import Derivation, exactly, joker_forgotten, one_path_only
from wizardprob.classroom.lessons.path_tasks import CollectPaths
from wizardprob.classroom.marking import Exercise, Mistake, TermExercise
from wizardprob.support.language import _


def paths() -> Derivation:
    """Collect the paths, find their chance, and count them without a list."""
    four = CollectPaths(
        _(
            "Four dice, exactly two of them red. Tap two dice to make them red, and add that path. Find all "
            "such paths."
        ),
        _("Each path is one choice of two dice out of four."),
        4,
        2,
    )
    term = TermExercise(
        _("A die is red with the chance p. Give a term for the chance of exactly two reds among four dice."),
        _("All six paths have the same factors, in another order."),
        "6*p^2*(1-p)^2",
        (
            one_path_only("p^2*(1-p)^2"),
            Mistake("6*p^2", _("The other dice must show something else. That needs a factor too.")),
        ),
        hints=(_("Take one of your paths. Each red die gives a factor p, each other die a factor 1 − p."),),
    )
    seven = Exercise(
        _("Now without a list: how many paths have exactly two reds among seven dice?"),
        _("Seven options for one red die and six for the other count each pair twice."),
        "7*6/2",
        (
            Mistake(
                "7*6",
                _("You have counted each choice several times. It does not matter which die you pick first."),
            ),
        ),
        kind="number",
        hints=(
            _("How many dice could you tap first, and how many second?"),
            _("Try your idea on four dice. Does it give your six paths?"),
        ),
    )
    return Derivation(
        _("counting paths"),
        {"four": four, "term": term, "seven": seven},
        on_paper=_(
            "List all paths with exactly two reds for four dice, and for five. How could you have counted "
            "them without a list?"
        ),
    )


def formula() -> Derivation:
    """The opening question, by the formula."""
    count = Exercise(
        _("How many paths have exactly three reds among seven dice?"),
        "",
        "(7*6*5)/(3*2*1)",
        (Mistake("7*6*5/3", _("In how many orders can you tap the same three dice?")),),
        kind="number",
    )
    plain = Exercise(
        _("Work out the chance of exactly three reds without the wizards."),
        "",
        exactly(7, 3),
        (one_path_only("(1/6)^3*(5/6)^4"),),
    )
    helped = Exercise(
        _("And with the wizards?"),
        "",
        exactly(7, 3, 2),
        (
            joker_forgotten(exactly(7, 3)),
            Mistake(
                f"2*{exactly(7, 3)}",
                _("The joker doubles p, not the result. Put the new p into the formula."),
            ),
        ),
    )
    return Derivation(
        _("red 3 in one throw"),
        {"count": count, "plain": plain, "helped": helped},
        on_paper=_("Write down the number of paths, the chance of one path, and their product."),
    )
