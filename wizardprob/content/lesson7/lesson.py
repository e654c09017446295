"""Lesson 7: backward induction, for the Seer and for the other players."""

from fractions import Fraction
from functools import partial
from random import Random

from wizardprob.classroom.lessons.experiments import (
    Bins,
    ExactLaw,
    Experiment,
    hit_or_not,
    hits,
    points,
)
from wizardprob.classroom.lessons.parts import (
    DICE,
    Guess,
    Misconception,
    Plan,
    Step,
    at_least,
    at_least_for_exactly,
    best_of,
    exactly,
    exercises_step,
    joker_forgotten,
    minus_forgotten,
    one_path_only,
    position,
)
from wizardprob.classroom.lessons.pictures import Bars, DiceRow, working_for
from wizardprob.classroom.lessons.trials import Trial, as_dice, played_round, red_bet, throw
from wizardprob.classroom.marking import Exercise, Mistake, Variant
from wizardprob.content.lesson7 import derivations, exercises, ideas
from wizardprob.dice import Dice
from wizardprob.exact.chain import binomial_chance, match_chance
from wizardprob.exact.odds import odds
from wizardprob.faces import Face
from wizardprob.rules import FOOL_CELLS, Bet, Prediction
from wizardprob.support.language import _, ngettext

# Two matches for red 3 with the wizards, and the dice that are no use.
ONE_SHORT = tuple(map(Face, ["red", "wizard", "yellow", "green", "green", "blue", "fool"]))
SPARE_DICE = len(Dice(ONE_SHORT).without("red", "wizard"))
SEERS_BET, RIDERS_BET = Bet(Prediction(Face.BLUE, 4), Face.BLUE), Bet(Prediction(Face.GREEN, 3), Face.BLUE)
RIDERS_DICE = tuple(map(Face, ["blue", "blue", "wizard", "green", "green", "red", "yellow"]))


def plan() -> Plan:
    """The teacher's page."""
    return Plan(
        title=_("Thinking backwards"),
        question=_("Can it pay to leave a useless die lying?"),
        aim=_(
            "Pupils find a best policy by working back from the last throw, and decide between stopping "
            "and going on by comparing expected values."
        ),
        years=(11, 13),
        prior=_("Lessons 3 and 6. Lesson 5 helps."),
        warm_up=_(
            "You need exactly one more die that is red or wizard. Try it ten times with five dice and "
            "ten times with two. Count your hits."
        ),
        steps=(
            Step(10, _("Guess, simulate and work out the last throw.")),
            Step(15, _("Work backwards to the first throw, and compare with keeping the matches.")),
            exercises_step(10),
        ),
        closing=_(
            "Discuss: why does the calculation have to start at the end? Where else do people plan like that?"
        ),
        skip=_(
            "The other players' decision is optional and takes ten minutes. Without expected values, leave "
            "it out, with exercise 4."
        ),
        misconceptions=(
            Misconception(
                _("More dice always give a better chance."),
                _("That holds for at least one. Have pupils count how often five dice overshoot."),
            ),
            Misconception(
                _("Never give up a match."),
                _("Exercise 2 is a case in which it pays to rethrow one more than the surplus."),
            ),
            Misconception(
                _("A position is worth the average of its moves."),
                _("Average where the dice decide; take the maximum where the player decides."),
            ),
        ),
        german=_("Experiments in stages, decisions by expected value, modelling"),
        common_core=("HSS-MD.B.5", "HSS-MD.B.7"),
    )


def guesses() -> dict[str, Guess]:
    """What pupils guess before they try."""
    last, before = (
        odds("red 3", joker="red", policy="best-hit", dice=ONE_SHORT, throws_left=n) for n in (1, 2)
    )
    rethrows = sorted(
        (len(o.picked), o.hit) for o in last.keeps if o.picked and not o.picked.only("red", "wizard")
    )
    rider = odds(
        "green 3",
        seer="blue 4",
        joker="blue",
        policy="keep-matches",
        dice=RIDERS_DICE,
        throws_left=1,
        fools_used=FOOL_CELLS,
    )
    return {
        "last": best_of(
            _("Red 3, two matches, one throw left. How many of the five other dice should you rethrow?"),
            {str(n): hit for n, hit in rethrows},
        ),
        "backwards": Guess(
            _("Red 3, two matches, but two throws left. How likely is a hit with best play?"), before.hit
        ),
        "rider": best_of(
            _("You have predicted green 3 and are one short. What brings more points on average?"),
            {
                _("take the minus point now"): rider.score_now.points,
                _("stay in for the last throw"): rider.stay.points,
            },
        ),
    }


def leave_some(v: Variant) -> Exercise:
    """The worth of one move on the last throw."""
    number, have, n = v.of(
        (4, 2, 4), (3, 1, 5), (5, 3, 3), (4, 1, 5), for_tests=[(3, 2, 4), (5, 2, 4), (4, 1, 6)]
    )
    return Exercise(
        position(v, number, have)
        + _(
            "On your last throw you rethrow {n} of the dice that do not match. What is the chance of a hit?",
            n=n,
        ),
        _("You rethrow {n} dice, and exactly {k} of them must match.", n=n, k=number - have),
        exactly(n, number - have, 2),
        (
            at_least_for_exactly(at_least(n, number - have, 2)),
            joker_forgotten(exactly(n, number - have)),
            one_path_only(f"(2/6)^{number - have}*(4/6)^{n - number + have}"),
        ),
        hints=(
            _("How many of the rethrown dice must match?"),
            _("Use the binomial formula with this n and this p."),
        ),
    )


def best_move(v: Variant) -> Exercise:
    """The maximum over the moves."""
    number, have = v.of((1, 4), (1, 5), (2, 5), (2, 6))
    surplus = have - number
    return Exercise(
        position(v, number, have)
        + _(
            "One throw is left, and you may rethrow any dice. What is the highest chance of a hit that "
            "you can get?"
        ),
        _(
            "Rethrow {n} matches, one more than the surplus. Then exactly one of them must match again, "
            "which can happen in {n} ways. No other move does better.",
            n=surplus + 1,
        ),
        exactly(surplus + 1, 1, 2),
        (
            Mistake(
                f"(4/6)^{surplus}",
                _("That is the chance if you rethrow only the surplus. Try one match more."),
            ),
            joker_forgotten(f"(5/6)^{surplus}"),
            Mistake(
                exactly(DICE, number, 2),
                _("That is the chance with all seven dice. More dice also overshoot more often."),
            ),
            Mistake(
                f"((4/6)^{surplus} + {exactly(surplus + 1, 1, 2)})/2",
                _("That is the average of two moves. You choose the move, so only the best one counts."),
            ),
        ),
        level=3,
        hints=(
            _("Work out the chance if you rethrow only the surplus."),
            _("Then try one match more, and two more."),
        ),
    )


def one_step_back(v: Variant) -> Exercise:
    """The average over what the dice do."""
    hit, to_a, from_a, from_b = v.of(
        (30, 50, 40, 25), (40, 35, 60, 20), (25, 45, 40, 30), (20, 50, 60, 30), (35, 40, 50, 20)
    )
    to_b = 100 - hit - to_a
    later = f"{to_a / 100}*{from_a / 100} + {to_b / 100}*{from_b / 100}"
    return Exercise(
        _(
            "Two rethrows are left. A move hits at once with a chance of {hit} %, leads to position A "
            "with {to_a} %, and otherwise to position B. On the last throw, best play hits with {from_a} "
            "% from A and with {from_b} % from B. What is this move's chance of a hit in all?",
            hit=hit,
            to_a=to_a,
            from_a=from_a,
            from_b=from_b,
        ),
        _("Weight the worth of each position by the chance of reaching it. A hit is worth 1."),
        f"{hit / 100}*1 + {later}",
        (
            Mistake(later, _("You have left out the hit that comes at once.")),
            Mistake(
                f"{hit}% + {to_a}%*{from_a}%",
                _("Position B can still lead to a hit. How likely is it to arise?"),
            ),
        ),
        level=2,
        hints=(
            _("Draw a tree with three branches: hit, A and B."),
            _("Write the value at the end of each branch. A hit is worth 1."),
        ),
    )


def stay_in(v: Variant) -> Exercise:
    """The worth of staying in."""
    number = v.of(4, 2, 5, 3, for_tests=[6])
    return Exercise(
        _(
            "You are not the Seer. You have predicted {colour} {number} and are one short, without "
            "wizards or a fool scoring. Suppose that the Seer's last throw is of two dice that do not "
            "show {colour}. What are your expected points if you stay in?",
            colour=v.colour,
            number=number,
        ),
        _(
            "Exactly one of the two dice must show your colour. Otherwise you are one off, as you are "
            "now, so staying in cannot hurt."
        ),
        f"{number}*10/36 - 1*26/36",
        (
            minus_forgotten(f"{number}*10/36"),
            Mistake(f"{number}*11/36 - 25/36", _("If both dice show your colour, you have one too many.")),
        ),
        kind="number",
        unit=_("points"),
        level=2,
        hints=(
            _("How many of the two dice must show your colour?"),
            _("What do you score in each of the other cases?"),
        ),
    )


DERIVATIONS = (derivations.last_throw, derivations.step_back, derivations.first_throw, derivations.staying_in)
EXERCISES = (leave_some, best_move, one_step_back, stay_in, *exercises.EXERCISES, *ideas.EXERCISES)
IDEAS, ONLY_IN_IDEAS = ideas.IDEAS, ideas.EXERCISES
MAIN = (leave_some, best_move, one_step_back)


def last_throw(luck: Random, number: int) -> Trial:
    """Whether red 3 hits from two matches, when so many of the other dice are rethrown."""
    after = ONE_SHORT[:-number] + throw(luck, number)
    return Trial(red_bet(3).hits(as_dice(after)), (ONE_SHORT, after))


def staying_in(luck: Random) -> Trial:
    """The points of a rider on green 3 who stays for the last throw of a Seer on blue 4."""
    throws = played_round(luck, SEERS_BET, "keep-matches", RIDERS_DICE, throws_left=1)
    return Trial(RIDERS_BET.entry(as_dice(throws[-1])), throws)


def chances_if_staying_in() -> dict[int, Fraction]:
    """The exact chance of each result of `staying_in`."""
    seer = odds(SEERS_BET.prediction, joker="blue", policy="keep-matches", dice=RIDERS_DICE, throws_left=1)
    return dict(seer.final.map(RIDERS_BET.entry))


def experiments() -> dict[str, Experiment]:
    """What pupils try."""
    return {
        "last": Experiment(
            _("Play the last throw for red 3 with the wizards."),
            {
                ngettext("{n} die", "{n} dice", n): partial(last_throw, number=n)
                for n in range(1, SPARE_DICE + 1)
            },
            hits,
            choice=_("How many dice do you rethrow?"),
            bins=hit_or_not(),
            law=ExactLaw(
                [partial(binomial_chance, n, 1, match_chance(red_bet(3))) for n in range(1, SPARE_DICE + 1)],
                gives_away=["last"],
            ),
        ),
        "rider": Experiment(
            _("Stay in with green 3, and score the Seer's last throw."),
            staying_in,
            points,
            bins=Bins(_("points of the round"), range(-3, 4)),
            law=ExactLaw([chances_if_staying_in], gives_away=["rider"]),
        ),
    }


def one_more_match() -> Bars:
    """The chance of a hit for each number of dice rethrown, with the best ones marked."""
    chances = {n: binomial_chance(n, 1, match_chance(red_bet(3))) for n in range(1, SPARE_DICE + 1)}
    best = [n for n, chance in chances.items() if chance == max(chances.values())]
    return Bars(chances, _("dice rethrown"), _("The chance of exactly one more match."), best)


PICTURES = {
    "one-short": lambda: DiceRow(ONE_SHORT),
    "last": one_more_match,
    "riders-dice": lambda: DiceRow(RIDERS_DICE),
}
WORKINGS = {"backwards": lambda: working_for(odds("red 3", joker="red", policy="best-hit"))}
