"""Lesson 6: more to practise."""

from fractions import Fraction

from wizardprob.classroom.lessons.parts import minus_forgotten, root_forgotten
from wizardprob.classroom.marking import (
    ChoiceExercise,
    ErrorExercise,
    Exercise,
    Mistake,
    TableExercise,
    TermExercise,
    TextExercise,
    Variant,
)
from wizardprob.support.figures import decimal
from wizardprob.support.language import _


def two_spins(v: Variant) -> TableExercise:
    """Set up a distribution."""
    fields, gold = v.combination(
        (5, 7, 9, 10, 11, 13),
        range(1, 5),
        where=lambda fields, gold: (fields, gold) not in ((10, 2), (10, 4)),
    )
    p, q = f"{gold}/{fields}", f"{fields - gold}/{fields}"
    return TableExercise(
        _(
            "A wheel has {fields} equal fields, with gold on {gold} of them. You spin it twice, and each "
            "gold pays one euro. Fill in the distribution of the payout X.",
            fields=fields,
            gold=gold,
        ),
        _("Two paths lead to one euro. The three chances add up to 1."),
        ("P(X = k)",),
        [f"k = {k}" for k in range(3)],
        [[f"({q})^2", f"2*{p}*{q}", f"({p})^2"]],
        totals=False,
        kind="chance",
        paths_to_draw=4,
        hints=(
            _("Draw the tree, and write the payout at the end of each path."),
            _("Add the paths with the same payout."),
        ),
    )


def phone_insurance(v: Variant) -> Exercise:
    """An expected value in euros."""
    premium, broken, repair, lost, new = v.combination((79, 96), (8, 12, 15), (140, 180), (2, 3), (450, 600))
    claims = f"{repair}*{broken / 100} + {new}*{lost / 100}"
    return Exercise(
        _(
            "A phone insurance costs {premium} euros a year. In {broken} % of the contracts it pays "
            "{repair} euros for a repair, in another {lost} % it pays {new} euros for a new phone, and "
            "otherwise nothing. How many euros does the insurer gain per contract on average?",
            premium=premium,
            broken=broken,
            repair=repair,
            lost=lost,
            new=new,
        ),
        _("The premium is certain. Take the expected payment away from it."),
        f"{premium} - ({claims})",
        (
            Mistake(claims, _("That is what the insurer pays on average. It also takes money in.")),
            Mistake(
                f"{premium}*{100 - broken - lost}% - ({claims})",
                _("Those who make a claim have paid the premium too."),
            ),
        ),
        kind="number",
        unit="€",
        hints=(
            _("Imagine 100 contracts. What comes in, and what goes out?"),
            _("Divide the difference by the number of contracts."),
        ),
    )


def safest_or_best(v: Variant) -> ErrorExercise:
    """The safest prediction need not be the best."""
    low, sure = v.of((1, 85), (2, 86), (2, 82))
    high, bold = v.combination((4, 5), range(57, 70))
    return ErrorExercise(
        _(
            "Predicting {low} hits with a chance of {sure} %, and predicting {high} with {bold} %. Here "
            "every miss costs one point. Ben looks for the highest expected points that he can get. Find "
            "his error and put it right.",
            low=low,
            sure=sure,
            high=high,
            bold=bold,
        ),
        _("The higher number hits less often, but each hit brings so much more that it pays."),
        (
            _("Predicting {low} hits more often.", low=low),
            _("So it brings more points in the long run."),
            _("So the answer is {result}.", result=f"{low} · {sure} % − 1 · {100 - sure} %"),
        ),
        2,
        f"{high}*{bold / 100} - 1*{(100 - bold) / 100}",
        (minus_forgotten(f"{high}*{bold}%"),),
        kind="number",
        unit=_("points"),
        level=2,
        hints=(
            _("Does the chance of a hit alone say what a prediction is worth?"),
            _("Work out both expected values."),
        ),
    )


def spread_of_prizes(v: Variant) -> Exercise:
    """The standard deviation of three values."""
    top, rare, small, common = v.combination((12, 25, 50), (2, 4, 10), (3, 5), (20, 30))
    chances = {top: rare, small: common, 0: 100 - rare - common}
    mean = (top * rare + small * common) / 100
    variance = " + ".join(f"({prize} - {mean:g})^2*{share / 100}" for prize, share in chances.items())
    return Exercise(
        _(
            "A scratch card pays {top} euros with a chance of {rare} %, {small} euros with {common} %, and "
            "otherwise nothing. What is the standard deviation of the payout, in euros?",
            top=top,
            rare=rare,
            small=small,
            common=common,
        ),
        _(
            "The expected value is {mean}. Weight the squared distances from it, add up, and take the root.",
            mean=decimal(mean),
        ),
        f"sqrt({variance})",
        (
            root_forgotten(variance),
            Mistake(f"{mean:g}", _("That is the expected value. How far do the results lie from it?")),
        ),
        kind="number",
        unit="€",
        level=2,
        hints=(_("Work out the expected value first."), _("The payout 0 has a distance from it too.")),
    )


def fair_game(v: Variant) -> TermExercise:
    """The stake that makes a game fair."""
    both, one = v.combination((7, 9, 10, 12, 15), range(1, 5))
    return TermExercise(
        _(
            "At a stall you get two throws, each of which hits with the chance p, independently. Two hits "
            "pay {both} euros, and exactly one pays {one}. Give a term for the stake at which neither side "
            "gains in the long run.",
            both=both,
            one=one,
        ),
        _("A game is fair if the stake equals the expected payout."),
        f"{both}*p^2 + {one}*2*p*(1-p)",
        (
            Mistake(f"{both}*p^2 + {one}*p*(1-p)", _("Two paths have exactly one hit.")),
            Mistake(f"{both}*p^2 + {one}*p", _("Exactly one hit also needs a miss.")),
        ),
        level=3,
        hints=(
            _("Write the chance of each payout as a term."),
            _("What does the stall pay per game on average?"),
        ),
    )


def never_scored(v: Variant) -> ChoiceExercise:
    """What an expected value says, and what it does not."""
    number, hit = v.combination((3, 4, 5), (42, 47, 56, 63, 68, 72))
    mean = decimal(Fraction(number * hit - (100 - hit), 100))
    average = _("Over many rounds you score about {mean} points a round.", mean=mean)
    usual = _("Most rounds bring about {mean} points.", mean=mean)
    only_hits = _(
        "Over many rounds you score about {mean} points a round.", mean=decimal(Fraction(number * hit, 100))
    )
    return ChoiceExercise(
        _(
            "A round brings {number} points with a chance of {hit} %, and otherwise one minus point. Which "
            "statement is true?",
            number=number,
            hit=hit,
        ),
        _("The expected value is an average of many rounds. No single round need come near it."),
        v.of((usual, average, only_hits), (only_hits, usual, average), (average, only_hits, usual)),
        average,
        (Mistake(usual, _("Which scores can a single round have?")), minus_forgotten(only_hits)),
        hints=(_("Work out the expected value first."), _("Which scores can a single round have?")),
    )


def turned_out_badly(v: Variant) -> TextExercise:
    """A decision is not judged by how it turned out."""
    number, hit, loss = v.combination((4, 5), (60, 64, 70, 72, 75), (1, 2))
    mean = Fraction(number * hit - loss * (100 - hit), 100)
    return TextExercise(
        _(
            "Early in a game, Mia can take one sure point. Instead she chooses a throw that brings {number} "
            "points with a chance of {hit} %, and otherwise −{loss}. It fails. Ben says: 'So that was the "
            "wrong decision.' Judge this.",
            number=number,
            hit=hit,
            loss=loss,
        ),
        "",
        _(
            "The throw had an expected value of {mean} points, which is more than the sure point. By what "
            "Mia could know beforehand, she decided well. She was just unlucky.",
            mean=decimal(mean),
        ),
        (
            _("The expected value is compared with the sure point."),
            _("A decision is judged by what was known before the throw."),
        ),
        level=3,
        hints=(
            _("What did Mia know when she decided?"),
            _("Who would have more points after a hundred such decisions?"),
        ),
    )


EXERCISES = (
    two_spins,
    phone_insurance,
    never_scored,
    safest_or_best,
    spread_of_prizes,
    fair_game,
    turned_out_badly,
)
