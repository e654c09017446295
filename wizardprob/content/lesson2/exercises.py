"""Lesson 2: more to practise, with drawing without replacement at the end."""

from fractions import Fraction
from itertools import count

from wizardprob.classroom.lessons.parts import chances_added, one_path_only, opposite, paths_taken_as_equal
from wizardprob.classroom.marking import (
    Branch,
    ErrorExercise,
    Exercise,
    Mistake,
    RegionExercise,
    TermExercise,
    TextExercise,
    TreeExercise,
    Variant,
    stages,
)
from wizardprob.support.figures import percent
from wizardprob.support.language import _


def two_lights(v: Variant) -> TreeExercise:
    """A tree whose stages differ."""
    first, second = v.combination((30, 40, 60, 70, 80), (20, 25, 35, 45, 55, 90))
    green, red = _("green"), _("red")
    later = [Branch(green, f"{second}%"), Branch(red, f"{100 - second}%")]
    return TreeExercise(
        _(
            "There are two traffic lights on the way to school. They are independent of each other. "
            "The first is green with a chance of {first} %, the second with {second} %. Otherwise "
            "they are red. Complete the tree.",
            first=first,
            second=second,
        ),
        _("As a check, the four paths must add up to 1."),
        [Branch(green, f"{first}%", later, given=True), Branch(red, f"{100 - first}%", later)],
        hints=(_("The branches from one point add up to 1."), _("Along a path, multiply.")),
    )


def one_scores(v: Variant) -> Exercise:
    """Two paths with different chances."""
    mia, ben = v.combination((60, 65, 70, 80, 85, 90), (55, 72, 75, 78))
    return Exercise(
        _(
            "Mia scores a penalty with a chance of {mia} %, and Ben with {ben} %. Each takes one, "
            "independently of the other. What is the chance that exactly one of them scores?",
            mia=mia,
            ben=ben,
        ),
        _("Two paths fit: only Mia scores, or only Ben does."),
        f"{mia}%*{100 - ben}% + {100 - mia}%*{ben}%",
        (
            one_path_only(f"{mia}%*{100 - ben}%"),
            paths_taken_as_equal("2/4"),
            Mistake(f"1 - {100 - mia}%*{100 - ben}%", _("That includes the path on which both score.")),
        ),
        level=2,
        paths_to_draw=4,
        hints=(
            _("Draw a tree with one stage for Mia and one for Ben."),
            _("Multiply along each path that fits. Then add these paths."),
        ),
    )


def chances_summed(v: Variant) -> ErrorExercise:
    """Tries do not add up. The error stands in one of two places."""
    one_in, tickets = v.combination((7, 8, 9, 10, 12, 15), (3, 4, 5, 6))
    one = _("One lid wins with 1/{one_in}, and loses with {rest}/{one_in}.", one_in=one_in, rest=one_in - 1)
    added = (
        one,
        _("Each further lid adds the same chance of a win."),
        _("So the answer is {result}.", result=f"{tickets}/{one_in}"),
    )
    wrong_opposite = (
        one,
        _("The opposite event is quicker to work out."),
        _("The opposite of 'at least one wins' is 'all win'."),
        _("So the answer is {result}.", result=f"1 − (1/{one_in})^{tickets}"),
    )
    steps, wrong_step = v.of((added, 2), (wrong_opposite, 3))
    return ErrorExercise(
        _(
            "On average, one bottle lid in {one_in} hides a prize. Ben buys {tickets} bottles and "
            "works out the chance of at least one prize. Find his error. Give the right result.",
            one_in=one_in,
            tickets=tickets,
        ),
        _("The opposite event is that all the lids lose. That is a single path."),
        steps,
        wrong_step,
        f"1 - ({one_in - 1}/{one_in})^{tickets}",
        (chances_added(f"{tickets}/{one_in}"), opposite(f"({one_in - 1}/{one_in})^{tickets}")),
        level=2,
        hints=(
            _("What would Ben's method give for a hundred bottles?"),
            _("On which path does he win nothing?"),
        ),
    )


def any_chance(v: Variant) -> TermExercise:
    """The path rules with a letter."""
    failures, tries = v.combination(range(2, 7), range(2, 7))
    return TermExercise(
        _(
            "A message gets through with the chance p on each try, independently. Suppose that the "
            "first {failures} tries are all to fail. At least one of the next {tries} is to work. "
            "Give a term for the chance that both happen.",
            failures=failures,
            tries=tries,
        ),
        _("Multiply the path of failures by the chance of at least one success after it."),
        f"(1-p)^{failures}*(1-(1-p)^{tries})",
        (
            chances_added(f"(1-p)^{failures}*{tries}*p"),
            Mistake(
                f"1-(1-p)^{tries}",
                _("The first tries are still to come, so their failures belong to the path."),
            ),
        ),
        level=3,
        hints=(
            _("One try fails with the chance 1 − p."),
            _("Find a term for each half of the event. Multiply the two."),
        ),
    )


def tickets_needed(v: Variant) -> RegionExercise:
    """At least how many, for at least one?"""
    share, sure = v.combination((3, 4, 7, 11, 15), (80, 90, 95, 99))
    least = next(n for n in count(1) if Fraction(100 - share, 100) ** n <= Fraction(100 - sure, 100))
    return RegionExercise(
        _(
            "A wheel of fortune gives a prize on {share} % of its spins. You want at least one prize. "
            "For which numbers n of spins is the chance of a prize at least {sure} %?",
            share=share,
            sure=sure,
        ),
        _(
            "The chance of no prize is ({miss} %)^n. It must be at most {rest} %. Try values of n.",
            miss=100 - share,
            rest=100 - sure,
        ),
        f"n >= {least}",
        (
            Mistake(f"n >= {least - 1}", _("That is just too few. Here you must round up.")),
            chances_added(f"n >= {-(-sure // share)}"),
        ),
        level=3,
        hints=(
            _("How likely is it that n spins bring no prize?"),
            _("Try n = 10, 20, 40 and so on. Then close in on the limit."),
        ),
    )


def overdue_number(v: Variant) -> TextExercise:
    """Argue against the gambler's fallacy."""
    fields, spins = v.combination((8, 10, 12, 16, 20), (3, 4, 5, 6))
    wait = 3 * fields
    return TextExercise(
        _(
            "A fair wheel has {fields} equal fields. The gold one has not come up for {wait} spins. "
            "Ben says: 'Now it is almost sure to come in the next {spins} spins.' Answer him, with a "
            "calculation.",
            fields=fields,
            wait=wait,
            spins=spins,
        ),
        "",
        _(
            "The wheel has no memory, so the wait changes nothing. Only the spins to come count. By way of "
            "the opposite event, the chance is {chance}.",
            chance=percent(1 - Fraction(fields - 1, fields) ** spins),
        ),
        (_("The spins are independent."), _("The calculation uses only the spins to come.")),
        level=3,
        hints=(
            _("Would a brand-new wheel of the same kind behave differently?"),
            _("First work out 'never'. Then take that away from 1."),
        ),
    )


def two_cards(v: Variant) -> TreeExercise:
    """Without replacement, the second stage depends on the first."""
    cards, jokers = v.combination(range(7, 13), range(2, 6))
    yes, no = _("joker"), _("other")

    def second(left: int) -> tuple[Branch, ...]:
        return stages({yes: f"{left}/{cards - 1}", no: f"{cards - 1 - left}/{cards - 1}"}, 1)

    return TreeExercise(
        _(
            "A deck has {cards} cards, and {jokers} of them are jokers. You draw two cards, one after "
            "the other. The first is not put back. Complete the tree.",
            cards=cards,
            jokers=jokers,
        ),
        _("At the second fork one card is missing. Which kind it is depends on the path."),
        [
            Branch(yes, f"{jokers}/{cards}", second(jokers - 1)),
            Branch(no, f"{cards - jokers}/{cards}", second(jokers)),
        ],
        hints=(
            _("How many cards are left for the second draw?"),
            _("Note at each fork how many of each kind are still in the deck."),
        ),
    )


def homework_check(v: Variant) -> Exercise:
    """At least one, without replacement."""
    pupils, without = v.combination((23, 25, 26, 28, 31), (3, 4, 5, 7))
    done = pupils - without
    none = "*".join(f"{done - drawn}/{pupils - drawn}" for drawn in range(3))
    return Exercise(
        _(
            "In a class of {pupils}, {without} have not done their homework. The teacher picks three "
            "different pupils at random. What is the chance that at least one of them has not done "
            "it?",
            pupils=pupils,
            without=without,
        ),
        _("The opposite event has one path. Along it, numerator and denominator fall by one at each stage."),
        f"1 - {none}",
        (
            Mistake(
                f"1 - ({done}/{pupils})^3",
                _("Nobody is picked twice, so the chances change from stage to stage."),
            ),
            chances_added(f"3*{without}/{pupils}"),
            opposite(none),
        ),
        level=2,
        hints=(
            _("First work out 'never'. Then take that away from 1."),
            _("How many pupils are left after the first pick? How many of them have done it?"),
        ),
    )


EXERCISES = (
    two_lights,
    one_scores,
    chances_summed,
    any_chance,
    tickets_needed,
    overdue_number,
    two_cards,
    homework_check,
)
