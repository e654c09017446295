"""Whether one event tells anything about another."""

from fractions import Fraction

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.parts import opposite
from wizardprob.classroom.lessons.pictures import TwoEvents
from wizardprob.classroom.marking import ChoiceExercise, Exercise, Mistake, TableExercise, Variant
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _


def independent_events() -> Idea:
    """The second period."""
    return Idea(
        title=_("Independent or not?"),
        aim=_("Pupils test two events for independence, and multiply chances only where that is allowed."),
        opening=_(
            "Throw an ordinary die under a cup. The class bets on 'even'. Which news would be worth paying "
            "for: 'it is at most 4', or 'it is at most 3'? Have both checked by counting."
        ),
        activity=_(
            "Finish 'What a piece of news changes' with the table for seven dice, and compare with the "
            "guesses and the simulation. Then look for independent pairs in 'Other events'."
        ),
        rule=_(
            "Two events are **independent** if news of one does not change the chance of the other: $P(A "
            "\\mid B) = P(A)$. Then, and only then,\n\n$$P(A \\cap B) = P(A) \\cdot P(B)$$"
        ),
        can=_("I can check whether two events are independent."),
        example=WorkedExample(
            _(
                "Of 100 pupils, 40 are in a sports club and 25 wear glasses. Both is true of 10. One pupil "
                "is picked at random. Are 'club' and 'glasses' independent?"
            ),
            (
                WorkedLine(_("Without any news, glasses have this chance:"), "25/100"),
                WorkedLine(
                    _("Among the club's members it is the same. So the events are independent."), "10/40"
                ),
                WorkedLine(
                    _("The product shows it too: it equals the share of those with both."), "0.4*0.25"
                ),
            ),
            TwoEvents(
                (_("club"), _("no club")),
                (_("glasses"), _("no glasses")),
                ((10, 30), (15, 45)),
                _("Both parts of the square are divided in the same ratio."),
            ),
        ),
        way_in="both_independent",
        practice=("independent_table", "are_they_independent", "made_independent", "same_dice"),
        homework=("two_alarm_clocks",),
        review=("both_at_once",),
    )


def both_independent(v: Variant) -> Exercise:
    """The product, where independence is given."""
    a, b = v.combination((20, 30, 40, 60, 70), (5, 15, 25, 35))
    return Exercise(
        _(
            "The events A and B are independent, with P(A) = {a} % and P(B) = {b} %. Work out the chance "
            "that both happen.",
            a=a,
            b=b,
        ),
        _("B has the same share within A as overall. So multiply the two chances."),
        f"{a / 100}*{b / 100}",
        (Mistake(f"{a}% + {b}%", _("Both together cannot be more likely than one of them.")),),
        hints=(
            _("In how many of 1000 trials do you expect A?"),
            _("In what share of these does B happen too?"),
        ),
    )


def independent_table(v: Variant) -> TableExercise:
    """Each cell is the product of its sums."""
    a, b = v.combination((10, 20, 30, 40, 60), (15, 25, 35, 45))
    return TableExercise(
        _(
            "A bike has a faulty light with a chance of {a} %, and independently a faulty bell with {b} %. "
            "Fill in the two-way table of chances.",
            a=a,
            b=b,
        ),
        _("For independent events, each inner cell is the sum of its row times the sum of its column."),
        (_("light faulty"), _("light works")),
        (_("bell faulty"), _("bell works")),
        [[f"{row * column / 100:g}%" for column in (b, 100 - b)] for row in (a, 100 - a)],
        given=[(2, 2)],
        kind="chance",
        hints=(
            _("The two numbers of the text are sums. Begin at the edge."),
            _("The events are independent, so you may multiply."),
        ),
    )


def are_they_independent(v: Variant) -> ChoiceExercise:
    """Independent, or dependent in one of two directions."""
    early, tea = v.combination((40, 60, 80, 120), (50, 70, 90, 110))
    shift = v.of(0, 6, -5)
    options = (
        _("They are independent."),
        _("They are dependent: early risers drink tea more often."),
        _("They are dependent: early risers drink tea less often."),
    )
    right, both = v.of(*options), early * tea // 200 + shift
    advice = _("Compare shares, not counts: tea among the early risers, and tea among all.")
    return ChoiceExercise(
        _(
            "Of 200 hotel guests, {early} rise early and {tea} drink tea. {both} do both. One guest is "
            "picked at random. What is true of the events 'rises early' and 'drinks tea'?",
            early=early,
            tea=tea,
            both=both,
        ),
        _(
            "Tea has the share {overall} among all guests, and {within} among the early risers.",
            overall=percent(tea / 200),
            within=percent(both / early),
        ),
        options,
        right,
        tuple(Mistake(option, advice) for option in options if option != right),
        level=2,
        hints=(_("What share of all guests drinks tea?"), _("What share of the early risers drinks tea?")),
    )


def two_alarm_clocks(v: Variant) -> Exercise:
    """The product rule backwards."""
    old, new = v.combination((10, 15, 20, 25), range(3, 21))
    both = f"{old * new / 100:g}"
    return Exercise(
        _(
            "Ben's two alarm clocks fail independently. The old one fails with a chance of {old} %. Both "
            "fail together with a chance of {both} %. Work out the chance that the new one rings.",
            old=old,
            both=decimal(Fraction(both)),
        ),
        _("Divide to find the chance that the new one fails. Ringing is the opposite event."),
        f"1 - {both}%/{old}%",
        (
            opposite(f"{new}%"),
            Mistake(f"1 - {both}%", _("That is the chance that at least one clock rings.")),
        ),
        level=2,
        hints=(
            _("Call the chance that the new one fails x."),
            _("Write the chance that both fail as a product, and solve for x."),
        ),
    )
