"""The lessons' simulations. Each function plays one trial, die by die, and says what came of it."""

from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import NamedTuple

from wizardprob.classroom.events import AT_LEAST_ONE_RED, NO_FOOL
from wizardprob.dice import Dice, subsets
from wizardprob.exact.chain import binomial_chance
from wizardprob.exact.policies import strategy_for
from wizardprob.faces import FACES, Face
from wizardprob.rules import FOOL_CELLS, PLAIN, Bet, Position, Prediction

Throw = tuple[Face, ...]

WAIT = 5  # throws without red, after which it may seem due
# Two matches for red 3 with the wizards, and the dice that are no use.
ONE_SHORT = tuple(map(Face, ["red", "wizard", "yellow", "green", "green", "blue", "fool"]))
SPARE_DICE = len(Dice(ONE_SHORT).without("red", "wizard"))
RIDERS_DICE = tuple(map(Face, ["blue", "blue", "wizard", "green", "green", "red", "yellow"]))
SAMPLE = 420
FAIR_FOOL, LOADED_FOOL = Fraction(1, len(FACES)), Fraction(1, 5)
SUSPICIOUS, ALARM = 14, 16  # distances from the expected number of fools: the one seen, and the test's limit


class Trial(NamedTuple):
    """A result (a count, points, or whether it worked) and the dice after each throw."""

    result: int
    throws: tuple[Throw, ...] = ()


def red_bet(number: int, wizards: bool = True, fools: bool = True) -> Bet:
    """A bet on red, with or without the wizards and the fool scoring."""
    used = frozenset(() if fools else FOOL_CELLS)
    return Bet(Prediction(Face.RED, number), Face.RED if wizards else Face.BLUE, used)


def _throw(luck: Random, number: int) -> Throw:
    return tuple(luck.choices(FACES, k=number))


def _dice(faces: Throw) -> Dice:
    return Dice(tuple(map(faces.count, FACES)))


def one_die(luck: Random) -> Trial:
    """Whether one die shows red."""
    die = _throw(luck, 1)
    return Trial(Face.RED in die, (die,))


def seven_dice(luck: Random, wizards: bool = False) -> Trial:
    """How many dice of one throw count as red."""
    faces = _throw(luck, PLAIN.dice)
    return Trial(sum(map(faces.count, red_bet(1, wizards).matches)), (faces,))


def tries(luck: Random) -> Trial:
    """Whether a die turns red within the throws of a round."""
    faces = _throw(luck, 1)
    while Face.RED not in faces and len(faces) < PLAIN.throws:
        faces += _throw(luck, 1)
    return Trial(Face.RED in faces, (faces,))


def after_a_wait(luck: Random) -> Trial:
    """Throw until red has stayed away for a while. Does the next throw show it?"""
    wait: Throw = ()
    while len(wait) < WAIT:
        die = _throw(luck, 1)
        wait = () if Face.RED in die else wait + die
    die = _throw(luck, 1)
    return Trial(Face.RED in die, (wait + die,))


def red_and_fool(luck: Random) -> Trial:
    """The cell of the two-way table, from 0 to 3: two for at least one red, and one for no fool."""
    faces = _throw(luck, PLAIN.dice)
    return Trial(2 * AT_LEAST_ONE_RED(_dice(faces)) + NO_FOOL(_dice(faces)), (faces,))


def _rethrown(luck: Random, faces: Throw, picked: Dice) -> Throw:
    """The dice, each in its place, after those picked have fallen again."""
    places = {i for face in FACES for i in [i for i, f in enumerate(faces) if f is face][: picked[face]]}
    return tuple(luck.choice(FACES) if i in places else face for i, face in enumerate(faces))


def _round(luck: Random, bet: Bet, policy: str, faces: Throw, left: int) -> tuple[Throw, ...]:
    """The dice after each throw, from these on, until the Seer scores."""
    strategy, dice = strategy_for(policy, bet), _dice(faces)
    moves = strategy.chosen(strategy.tree.lumped(Position(dice, left))) if left else []
    if not moves:
        return (faces,)
    wanted = moves[0].picked
    picked = next(some for some, _ways in subsets(dice, len(wanted)) if strategy.tree.lump(some) is wanted)
    return faces, *_round(luck, bet, policy, _rethrown(luck, faces, picked), left - 1)


def keeping_matches(luck: Random) -> Trial:
    """Whether a round for red 3 with the wizards hits, when the Seer keeps the matches."""
    bet = red_bet(3)
    throws = _round(luck, bet, "keep-matches", _throw(luck, PLAIN.dice), PLAIN.start.throws_left)
    return Trial(bet.hits(_dice(throws[-1])), throws)


def round_points(luck: Random, bet: Bet) -> Trial:
    """The points of a round with best play."""
    throws = _round(luck, bet, "best-points", _throw(luck, PLAIN.dice), PLAIN.start.throws_left)
    return Trial(bet.points(_dice(throws[-1])), throws)


def last_throw(luck: Random, number: int) -> Trial:
    """Whether red 3 hits from two matches, when so many of the other dice are rethrown."""
    after = ONE_SHORT[:-number] + _throw(luck, number)
    return Trial(red_bet(3).hits(_dice(after)), (ONE_SHORT, after))


def staying_in(luck: Random) -> Trial:
    """The points of a rider on green 3 who stays for the last throw of a Seer on blue 4."""
    seer, rider = Bet(Prediction(Face.BLUE, 4), Face.BLUE), Bet(Prediction(Face.GREEN, 3), Face.BLUE)
    throws = _round(luck, seer, "keep-matches", RIDERS_DICE, 1)
    return Trial(rider.entry(_dice(throws[-1])), throws)


def fools_in_sample(luck: Random, p: Fraction = FAIR_FOOL) -> Trial:
    """The number of fools among a class's dice."""
    limit = float(p)
    return Trial(sum([luck.random() < limit for _die in range(SAMPLE)]))


def is_far_off(fools: int, distance: int) -> bool:
    """Whether a number of fools lies at least so far from what fair dice lead one to expect."""
    return abs(fools - SAMPLE * FAIR_FOOL) >= distance


def alarm(luck: Random, p: Fraction) -> Trial:
    """Whether the test calls dice unfair that show a fool with chance p."""
    return Trial(is_far_off(fools_in_sample(luck, p).result, ALARM))


def chance_so_far_off(distance: int, p: Fraction) -> Fraction:
    """The exact chance of `is_far_off`, for dice that show a fool with chance p."""
    near = (fools for fools in range(SAMPLE + 1) if not is_far_off(fools, distance))
    return 1 - sum((binomial_chance(SAMPLE, fools, p) for fools in near), Fraction())


def running_means(results: list[int], points: int = 200) -> dict[int, Fraction]:
    """The mean of the first n results, for at most about so many n, the last one among them."""
    step, last = -(-len(results) // points) or 1, len(results)
    sums = enumerate(accumulate(results), 1)
    return {n: Fraction(total, n) for n, total in sums if n % step == 0 or n == last or n <= 20}
