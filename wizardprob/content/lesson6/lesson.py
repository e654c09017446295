"""Lesson 6: expected value and risk."""

from fractions import Fraction
from functools import partial
from random import Random

from wizardprob.classroom.lessons.experiments import Bins, ExactLaw, Experiment, points
from wizardprob.classroom.lessons.parts import (
    Guess,
    Misconception,
    Plan,
    Step,
    best_of,
    exercises_step,
    joker_forgotten,
    minus_forgotten,
    position,
    root_forgotten,
)
from wizardprob.classroom.lessons.pictures import BarsCompared, joker_names
from wizardprob.classroom.lessons.trials import Trial, as_dice, played_round, red_bet, throw
from wizardprob.classroom.marking import Exercise, Mistake, Variant
from wizardprob.content.lesson6 import derivations, exercises, ideas
from wizardprob.exact.odds import odds
from wizardprob.rules import FOOL_CELLS, NUMBERS, Bet
from wizardprob.support.figures import decimal
from wizardprob.support.language import _


def plan() -> Plan:
    """The teacher's page."""
    return Plan(
        title=_("Expected value and risk"),
        question=_("Which prediction pays, and would you ever give the wizards away?"),
        aim=_(
            "Pupils work out expected values and standard deviations, read them as long-run average and "
            "risk, and use them to justify decisions."
        ),
        years=(9, 12),
        prior=_("Lesson 2; the mean; negative numbers and square roots."),
        warm_up=_(
            "Each choose a number from 1 to 5 and play three rounds for red, wizards included. A hit "
            "scores the number, a miss minus the difference. Who has most?"
        ),
        steps=(
            Step(6, _("Guess, then simulate the points of different predictions.")),
            Step(7, _("Expected value and standard deviation, with one last die.")),
            Step(
                8,
                _("Pupils work out the expected points of the predictions, and answer the opening question."),
            ),
            Step(6, _("What the wizards and the fool scoring are worth.")),
            exercises_step(8),
        ),
        closing=_(
            "Discuss: in the last round you need five points to win. Does the expected value still decide?"
        ),
        skip=_("In younger classes leave out the standard deviation and exercise 4."),
        misconceptions=(
            Misconception(
                _("The expected value is the result to expect."),
                _("Often no round can score it. Point to the running average in the simulation."),
            ),
            Misconception(
                _("The safest prediction is the best."),
                _("Put the chance of a hit and the expected points side by side."),
            ),
            Misconception(
                _("A decision that turned out badly was wrong."),
                _("Judge it by what was known before the throw, as exercise 11 asks."),
            ),
        ),
        german=_("Random variables, expected value, standard deviation"),
        common_core=("HSS-MD.A.2", "HSS-MD.A.3", "HSS-MD.B.5"),
        second_period=(
            Step(5, _("Recall the rules, and the table of expected values.")),
            Step(25, _("Play one whole game, in pairs or against a bot.")),
            Step(
                10,
                _("Answer the question on the game, and the exercise on a decision that turned out badly."),
            ),
            Step(5, _("Discuss: did those who won also decide best?")),
        ),
    )


def guesses() -> dict[str, Guess]:
    """What pupils guess before they try."""
    worth = odds("red 3", joker="red").points - odds("red 3", joker="red", fools_used=FOOL_CELLS).points
    sizes = {decimal(size, 1): -abs(worth - size) for size in map(Fraction, ("0.2", "0.5", "1", "2"))}
    return {
        "number": best_of(
            _("With the wizards on your side and best play: which number brings the most points on average?"),
            {str(n): odds(("red", n), joker="red").points for n in NUMBERS},
        ),
        "wizards": best_of(
            _("You have predicted red 1. What should you do with the wizards?"),
            {
                _("let them count as red"): odds("red 1", joker="red").points,
                _("give them away"): odds("red 1", joker="blue").points,
            },
        ),
        "fools": best_of(
            _("Red 3 with the wizards: about how many points does the fool scoring add on average?"), sizes
        ),
    }


def _hit_for_mean(number: int, chance: str) -> tuple[Mistake, Mistake]:
    return (
        Mistake(
            f"{number}",
            _("That is what a hit scores. The expected value is the average of many rounds."),
        ),
        Mistake(
            chance, _("That is the chance of a hit. What a prediction is worth also depends on its points.")
        ),
    )


def from_a_table(v: Variant) -> Exercise:
    """Weight each value by its chance."""
    number, hit, one, two = v.of(
        (3, 60, 30, 10), (4, 55, 25, 20), (2, 70, 25, 5), (5, 40, 35, 25), (3, 55, 35, 10)
    )
    return Exercise(
        _(
            "A player predicts {colour} {number}. She hits in {hit} % of her rounds, is one off in {one} "
            "% and two off in {two} %. She has no fool scoring left. What are her expected points?",
            colour=v.colour,
            number=number,
            hit=hit,
            one=one,
            two=two,
        ),
        _("Multiply each score by its chance and add up. A miss scores minus the difference."),
        f"{number}*{hit / 100} - 1*{one / 100} - 2*{two / 100}",
        (
            minus_forgotten(f"{number}*{hit}%"),
            Mistake(f"{number}*{hit}% + {one}% + 2*{two}%", _("A miss costs points. Mind the signs.")),
            Mistake(
                f"({number} - 1 - 2)/3", _("The results are not equally likely. Weight each by its chance.")
            ),
            *_hit_for_mean(number, f"{hit}/100"),
        ),
        kind="number",
        unit=_("points"),
        hints=(
            _("Write down the three possible scores, with their signs."),
            _("Weight each by its chance, and add up."),
        ),
    )


def last_die(v: Variant) -> Exercise:
    """Find the distribution first."""
    number = v.of(4, 3, 5, 2, for_tests=[6])
    return Exercise(
        position(v, number, number + 1)
        + _(
            "You rethrow one match on your last throw and have no fool scoring left. What are your "
            "expected points?"
        ),
        _("Four faces bring the hit. With the other two you are still one over."),
        f"{number}*4/6 - 1*2/6",
        (
            joker_forgotten(f"{number}*5/6 - 1/6"),
            minus_forgotten(f"{number}*4/6"),
            *_hit_for_mean(number, "4/6"),
        ),
        kind="number",
        unit=_("points"),
        level=2,
        hints=(
            _("Which faces bring the hit this time?"),
            _("Weight each by its chance, and add up."),
        ),
    )


def fool_scoring(v: Variant) -> Exercise:
    """The worth of a way out."""
    one, two, share = v.of((30, 10, 60), (20, 15, 70), (25, 5, 80), (40, 20, 50), (30, 20, 40))
    return Exercise(
        _(
            "A player loses one point in {one} % of his rounds and two points in {two} %. Now he may use "
            "the fool scoring, which turns {share} % of each kind of miss into 0 points. By how much do "
            "his expected points rise?",
            one=one,
            two=two,
            share=share,
        ),
        _("Work out the expected minus points. The fool scoring saves its share of them."),
        f"{share / 100}*(1*{one / 100} + 2*{two / 100})",
        (
            Mistake(
                f"{one}% + 2*{two}%",
                _("Those are all his minus points. The fool scoring saves only some of them."),
            ),
            Mistake(
                f"{share}%*({one}% + {two}%)",
                _("That is how often it helps. Sometimes it saves two points at once."),
            ),
        ),
        kind="number",
        unit=_("points"),
        level=2,
        hints=(
            _("How many points does he lose per round on average?"),
            _("What share of that is saved?"),
        ),
    )


def risk(v: Variant) -> Exercise:
    """The standard deviation of two outcomes."""
    number, hit = v.of((3, 75), (4, 60), (2, 60), (5, 40), for_tests=[(6, 30), (4, 70), (3, 40)])
    mean = (number * hit - (100 - hit)) / 100
    variance = f"({number} - {mean:g})^2*{hit / 100} + (-1 - {mean:g})^2*{(100 - hit) / 100}"
    return Exercise(
        _(
            "A round scores {number} points with a chance of {hit} %, and otherwise one minus point. "
            "What is the standard deviation of the points?",
            number=number,
            hit=hit,
        ),
        _(
            "The expected value is {mean}. Weight the squared distances from it, add up, and take the root.",
            mean=decimal(mean, 1),
        ),
        f"sqrt({variance})",
        (
            root_forgotten(variance),
            Mistake(f"{mean:g}", _("That is the expected value. How far do the results lie from it?")),
        ),
        kind="number",
        unit=_("points"),
        level=2,
        hints=(
            _("Work out the expected value first."),
            _("Square each distance from it, weight, add up, and take the root."),
        ),
    )


DERIVATIONS = (
    derivations.last_die,
    derivations.scatter,
    derivations.best_number,
    derivations.wizards_worth,
    derivations.fools_worth,
    derivations.game_report,
)
EXERCISES = (from_a_table, last_die, fool_scoring, risk, *exercises.EXERCISES, *ideas.EXERCISES)
IDEAS, ONLY_IN_IDEAS = ideas.IDEAS, ideas.EXERCISES
MAIN = (from_a_table, last_die, risk)
SECOND_PERIOD = (exercises.turned_out_badly,)


def round_points(luck: Random, bet: Bet) -> Trial:
    """The points of a round with best play."""
    throws = played_round(luck, bet, "best-points", throw(luck))
    return Trial(bet.points(as_dice(throws[-1])), throws)


def chances_of_points(bet: Bet) -> dict[int, Fraction]:
    """The exact chance of each result of `round_points`."""
    return dict(odds(bet.prediction, joker=bet.joker).score)


def experiments() -> dict[str, Experiment]:
    """What pupils try."""
    bets = {str(red_bet(n).prediction): red_bet(n) for n in NUMBERS}
    bets[f"{red_bet(1).prediction} {joker_names()[False]}"] = red_bet(1, wizards=False)
    return {
        "points": Experiment(
            _(
                "The computer plays a round as the Seer, as well as it can be played. The wizards count as "
                "red, unless it says otherwise."
            ),
            {name: partial(round_points, bet=bet) for name, bet in bets.items()},
            points,
            choice=_("Prediction"),
            bins=Bins(_("points of the round"), range(-3, max(NUMBERS) + 1)),
            law=ExactLaw(
                [partial(chances_of_points, bet) for bet in bets.values()], gives_away=["number", "wizards"]
            ),
        )
    }


def expected_points() -> BarsCompared:
    """What each prediction brings, with and without the wizards."""
    series = {
        name: {n: odds(("red", n), joker=red_bet(n, wizards).joker).points for n in NUMBERS}
        for wizards, name in joker_names().items()
    }
    caption = _("The Seer's expected points with best play, all fool cells open.")
    return BarsCompared(series, _("predicted number"), caption, chances=False)


PICTURES = {"number": expected_points, **derivations.TABLES}
