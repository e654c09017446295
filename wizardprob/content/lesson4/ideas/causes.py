"""From an effect back to its cause."""

from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.parts import opposite
from wizardprob.classroom.lessons.pictures import Tree
from wizardprob.classroom.marking import Branch, Exercise, Mistake, Variant, stages
from wizardprob.support.language import _


def effect_to_cause() -> Idea:
    """The third period."""
    alarm, quiet = _("beep"), _("quiet")
    branches = (
        Branch(_("metal"), "0.1", stages({alarm: "0.9", quiet: "0.1"}, 1)),
        Branch(_("without"), "0.9", stages({alarm: "0.2", quiet: "0.8"}, 1)),
    )
    return Idea(
        title=_("Turning a condition round"),
        aim=_(
            "Pupils infer a cause from its effect with a tree or a table, and explain why a rare cause "
            "stays unlikely."
        ),
        opening=_(
            "Everyone throws a die in secret: a fool means 'ill'. A second throw is the test. It is "
            "positive for the ill unless it shows red, and for the healthy only if it does. All positives "
            "stand up. Have the class guess how many are ill, then reveal it."
        ),
        activity=_("Guess, simulate and derive in 'From the effect to the cause'."),
        rule=_(
            "To get from an effect $B$ back to a cause $A$, divide the path through $A$ by all paths that "
            "lead to $B$. That is **Bayes' rule**:\n\n$$P(A \\mid B) = \\frac{P(A) \\cdot P(B \\mid "
            "A)}{P(B)}$$\n\nIf the cause is rare, even a good test gives many false alarms."
        ),
        can=_("I can work out how likely a cause is when I know its effect."),
        example=WorkedExample(
            _(
                "At a gate, 10 % of the visitors carry metal. The detector beeps for 90 % of them, and for "
                "20 % of the others. It has just beeped. How likely is it that this visitor carries metal?"
            ),
            (
                WorkedLine(_("One path to a beep goes through 'metal'."), "0.1*0.9"),
                WorkedLine(_("The other is a false alarm."), "0.9*0.2"),
                WorkedLine(_("Divide the first path by both together."), "0.09/(0.09 + 0.18)"),
                WorkedLine(_("Most beeps are false alarms, because so few visitors carry metal.")),
            ),
            Tree(
                branches,
                _("Of 100 visitors, those on the bold paths set off a beep."),
                lambda path: path[-1] == alarm,
                100,
            ),
        ),
        way_in="true_alarms",
        practice=("spam_filter", "two_machines", "positive_test"),
        homework=("was_it_raining",),
        review=("knew_or_guessed",),
    )


def true_alarms(v: Variant) -> Exercise:
    """Bayes' rule in counts."""
    real, false = v.combination((3, 7, 9, 11, 13), (20, 25, 32, 40))
    return Exercise(
        _(
            "In one year, a shop's alarm went off {real} times for a theft and {false} times for no reason. "
            "One of the alarms is picked at random. Work out the chance that it was for a theft.",
            real=real,
            false=false,
        ),
        _("Divide the true alarms by all alarms. Bayes' rule does the same with paths."),
        f"{real}/({real} + {false})",
        (
            Mistake(f"{real}/{false}", _("The true alarms belong in the denominator too.")),
            opposite(f"{false}/{real + false}"),
        ),
        hints=(_("How many alarms were there in all?"), _("What share of them was for a theft?")),
    )


def two_machines(v: Variant) -> Exercise:
    """The denominator of Bayes' rule."""
    share, old, new = v.combination((20, 30, 40, 70), (6, 8, 9), (1, 2, 3))
    first = f"{share / 100}*{old / 100}"
    return Exercise(
        _(
            "An old machine makes {share} % of a factory's cups, and a new one the rest. {old} % of the old "
            "one's cups are faulty, and {new} % of the new one's. Work out the chance that a cup picked at "
            "random is faulty.",
            share=share,
            old=old,
            new=new,
        ),
        _("Two paths lead to a faulty cup. Their sum is the denominator of Bayes' rule."),
        f"{first} + {(100 - share) / 100}*{new / 100}",
        (
            Mistake(first, _("The new machine makes faulty cups too.")),
            Mistake(f"({old}% + {new}%)/2", _("The machines do not make equally many cups.")),
        ),
        level=2,
        paths_to_draw=4,
        hints=(
            _("Draw a tree: first the machine, then faulty or not."),
            _("Add the paths that end in 'faulty'."),
        ),
    )


def was_it_raining(v: Variant) -> Exercise:
    """Bayes' rule in everyday life."""
    rain, wet, dry = v.combination((20, 25, 30, 35), (60, 70, 80), (12, 15))
    path = f"{rain / 100}*{wet / 100}"
    return Exercise(
        _(
            "It rains on {rain} % of all mornings. Mia takes the bus on {wet} % of the rainy mornings, and "
            "on {dry} % of the dry ones. Today she took the bus. Work out the chance that it rained.",
            rain=rain,
            wet=wet,
            dry=dry,
        ),
        _("Divide the path 'rain and bus' by both paths that lead to the bus."),
        f"({path})/({path} + {(100 - rain) / 100}*{dry / 100})",
        (
            Mistake(f"{wet}%", _("You have swapped event and condition. What is known already?")),
            Mistake(
                path, _("That is the chance that both happen. Divide it by the chance of the condition.")
            ),
        ),
        level=2,
        paths_to_draw=4,
        hints=(
            _("Draw a tree: first the weather, then bus or not."),
            _("The condition goes into the denominator."),
        ),
    )
