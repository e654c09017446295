"""Planning from the end."""

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.marking import Exercise, Mistake, Variant
from wizardprob.support.language import _


def working_backwards() -> Idea:
    """The second period."""
    return Idea(
        title=_("Planning from the end"),
        aim=_(
            "Pupils find a best policy by backward induction: they average where chance decides, and take "
            "the maximum where they decide."
        ),
        opening=_(
            "Pairs play with an ordinary die: throw up to three times, and score the number at which you "
            "stop. After a few rounds ask: do you keep a 4 on the first throw? And on the second?"
        ),
        activity=_(
            "Guess, then work back to the first throw in 'One step back'. The example settles the question "
            "of the opening."
        ),
        rule=_(
            "**Backward induction** begins with the last step and works towards the first.\n\n- Where "
            "chance decides, take the expected value of what follows.\n- Where you decide, take the "
            "maximum.\n\nStop if what you have is worth at least as much as going on."
        ),
        can=_("I can work backwards to decide when to stop and when to go on."),
        example=WorkedExample(
            _(
                "You may throw an ordinary die up to 3 times. You score the number at which you stop. Find "
                "the best policy and its expected score."
            ),
            (
                WorkedLine(
                    _("The third throw leaves no choice. It is worth the mean of all numbers."),
                    "(1 + 2 + 3 + 4 + 5 + 6)/6",
                    "number",
                ),
                WorkedLine(
                    _(
                        "On the second throw keep what is better: 4, 5 or 6. Otherwise go on. So two throws "
                        "are worth:"
                    ),
                    "(4 + 5 + 6)/6 + 3/6*3.5",
                    "number",
                ),
                WorkedLine(
                    _("On the first throw only 5 and 6 beat that. So the whole game is worth:"),
                    "(5 + 6)/6 + 4/6*4.25",
                    "number",
                ),
            ),
        ),
        way_in="keep_or_toss",
        practice=("quiz_show", "one_step_back", "moves_averaged", "second_spin"),
        homework=("selling_a_bike",),
        review=("when_to_stop",),
    )


def keep_or_toss(v: Variant) -> Exercise:
    """One average, and one maximum."""
    low, half, lead = v.combination((2, 4), range(8, 30, 2), (-3, 3))
    high, sure = low + 2 * half, low + half + lead
    toss = f"({low} + {high})/2"
    best, other = (str(sure), toss) if lead > 0 else (toss, str(sure))
    return Exercise(
        _(
            "You may keep {sure} points, or toss a fair coin and get {low} or {high} points instead. How "
            "many points does the better choice bring on average?",
            sure=sure,
            low=low,
            high=high,
        ),
        _("Compare the expected value of going on with the sure amount, and take the greater."),
        best,
        (
            Mistake(other, _("The other choice is worth more.")),
            Mistake(str(high), _("You cannot choose how the coin falls. Take the average there.")),
        ),
        kind="number",
        unit=_("points"),
        hints=(_("What does the coin bring on average?"), _("Where you decide, take the maximum.")),
    )


def selling_a_bike(v: Variant) -> Exercise:
    """Two steps back, with the choice between them."""
    low, step, share = v.combination(range(80, 150, 10), (20, 30, 40), (30, 40, 60))
    high, p, q = low + 2 * step, share / 100, (100 - share) / 100
    last = f"{high}*{p} + {low}*{q}"
    return Exercise(
        _(
            "Mia is selling her bike, and two buyers come one after the other. Each offers {high} euros "
            "with a chance of {share} %, and otherwise {low} euros, independently. A buyer whom she turns "
            "down does not return. Work out the expected price if she decides well.",
            high=high,
            share=share,
            low=low,
        ),
        _(
            "The second buyer is worth more than the low offer and less than the high one. So she takes the "
            "first offer only if it is high."
        ),
        f"{high}*{p} + ({last})*{q}",
        (
            Mistake(last, _("That is one buyer alone. She may turn the first one down.")),
            Mistake(str(high), _("Both buyers may make the low offer.")),
        ),
        kind="number",
        unit="€",
        level=2,
        hints=(
            _("Begin at the end: what does the second buyer pay on average?"),
            _("Which offer of the first buyer is better than that?"),
        ),
    )
