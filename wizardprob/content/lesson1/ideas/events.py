"""Lesson 1, first idea: outcomes and events."""

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.marking import ChoiceExercise, Exercise, Mistake, TableExercise, Variant
from wizardprob.content.everyday import all_but, mixed
from wizardprob.support.language import _


def outcomes_and_events() -> Idea:
    """An event collects outcomes."""
    return Idea(
        title=_("Outcomes and events"),
        aim=_("Pupils list the outcomes of an experiment, and find those that belong to an event."),
        opening=_(
            "Throw an ordinary die under a cup. Offer four bets: a six, an even number, less than 7, "
            "a seven. Pupils choose one and say why. Under each bet, list the numbers that win."
        ),
        activity=_(
            "The class makes both guesses in “The opening question”. They stay open until idea 6. "
            "Then each pair invents three bets on one die, lists the outcomes that win, and "
            "plays ten rounds."
        ),
        rule=_(
            "An experiment ends with exactly one **outcome**. An **event** collects outcomes. No "
            "outcome fits an *impossible* event. All outcomes fit a *certain* event."
        ),
        can=_("I can find the outcomes that belong to an event."),
        example=WorkedExample(
            _cards(12, _at_least(9)),
            (
                WorkedLine(_("Each card is one outcome. Count all the cards."), "12", "number"),
                WorkedLine(_("'At least 9' means 9 or more. So 9, 10, 11 and 12 fit.")),
                WorkedLine(_("You can also take away the 8 cards that do not fit."), "12 - 8", "number"),
            ),
        ),
        way_in="numbers_below",
        practice=("sure_or_not", "numbers_from", "multiples_drawn"),
        homework=("three_events",),
        review=("numbers_between",),
    )


def _cards(last: int, task: str) -> str:
    setting = _("A box holds cards with the numbers 1 to {last}. You draw one card.", last=last)
    return f"{setting} {task}"


def _how_many(event: str) -> str:
    return _("How many outcomes belong to the event '{event}'?", event=event)


def _at_least(least: int) -> str:
    return _how_many(_("number at least {least}", least=least))


def _less_than(limit: int) -> str:
    return _("number less than {limit}", limit=limit)


def _list_them() -> str:
    return _("Write down the numbers that fit.")


def numbers_below(v: Variant) -> Exercise:
    """Count from 1."""
    limit = mixed(v, range(5, 20))
    return Exercise(
        _cards(v.of(20, 24, 25, 30), _how_many(_less_than(limit))),
        _("The numbers from 1 to {last} fit.", last=limit - 1),
        f"{limit} - 1",
        (Mistake(f"{limit}", _("{limit} is not less than {limit}.", limit=limit)),),
        kind="number",
        hints=(_list_them(), _("Which is the largest number that still fits?")),
    )


def sure_or_not(v: Variant) -> ChoiceExercise:
    """None, some or all of the outcomes fit."""
    last = mixed(v, range(10, 31))
    never, maybe, always = _("impossible"), _("possible, but not certain"), _("certain")
    limit, right = v.of(
        (last, maybe), (1, never), (last + 1, always), (2, maybe), (last + 5, always), (1, never)
    )
    feedback = {
        never: _("Then no card would fit. Check the card with the 1."),
        maybe: _("Then some cards would fit, and others not. Is that so?"),
        always: _("Then every card would fit. Check the card with the largest number."),
    }
    return ChoiceExercise(
        _cards(last, _("What is true of the event '{event}'?", event=_less_than(limit))),
        _("If no card fits, the event is impossible. If all fit, it is certain."),
        list(feedback),
        right,
        all_but(right, feedback),
        hints=(_("Does the smallest number fit?"), _("Does the largest number fit?")),
    )


def numbers_from(v: Variant) -> Exercise:
    """'At least' includes its limit."""
    last = v.of(25, 20, 30, 24)
    least = last - mixed(v, range(3, 18))
    return Exercise(
        _cards(last, _at_least(least)),
        _("Take away the {below} cards that do not fit.", below=least - 1),
        f"{last} - {least - 1}",
        (Mistake(f"{last - least}", _("'At least {least}' includes {least}.", least=least)),),
        kind="number",
        hints=(_("Which is the smallest number that fits?"), _("How many cards do not fit?")),
    )


def multiples_drawn(v: Variant) -> Exercise:
    """The outcomes that fit do not lie side by side."""
    count, step = mixed(v, range(5, 20)), v.of(3, 4, 5, 6)
    return Exercise(
        _cards(count * step + 2, _how_many(_("number divisible by {step}", step=step))),
        _("The largest number that fits is {largest}. Divide it by {step}.", largest=count * step, step=step),
        f"{count * step}/{step}",
        (Mistake(f"{count + 1}", _("That is one too many. Is your last number still in the box?")),),
        kind="number",
        level=2,
        hints=(
            _("Go through the {step} times table.", step=step),
            _("Which is the largest number that still fits?"),
        ),
    )


def three_events(v: Variant) -> TableExercise:
    """One experiment has many events."""
    last, limit, least = v.combination((15, 17, 19, 21, 23), (6, 8, 9), (10, 12))
    return TableExercise(
        _cards(
            last,
            _(
                "The events are 'even', 'less than {limit}' and 'at least {least}'. How many outcomes "
                "belong to each?",
                limit=limit,
                least=least,
            ),
        ),
        _("One outcome can belong to several events."),
        (_("even number"), _less_than(limit), _("number at least {least}", least=least)),
        (_("how many"),),
        [[last // 2], [limit - 1], [last - least + 1]],
        totals=False,
        hints=(_list_them(), _("'At least' includes the limit. 'Less than' does not.")),
    )


def numbers_between(v: Variant) -> Exercise:
    """Two limits, of which one belongs to the event."""
    low = v.of(7, 12, 9, 15)
    high = low + mixed(v, range(6, 24))
    event = _("more than {low}, but at most {high}", low=low, high=high)
    return Exercise(
        _cards(v.of(40, 50), _how_many(event)),
        _("The numbers from {first} to {last} fit.", first=low + 1, last=high),
        f"{high} - {low}",
        (
            Mistake(f"{high - low + 1}", _("{low} is not more than {low}.", low=low)),
            Mistake(f"{high - low - 1}", _("'At most {high}' includes {high}.", high=high)),
        ),
        kind="number",
        level=2,
        hints=(
            _("Which is the smallest number that fits?"),
            _("Which is the largest number that still fits?"),
        ),
    )
