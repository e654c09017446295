"""The checks of lab 1: simulate a round, and compare it with the exact law."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import isclose

from wizardprob.classroom.data.significance import at_least, at_most
from wizardprob.dice import Dice
from wizardprob.exact.chain import binomial_chance
from wizardprob.exact.odds import odds
from wizardprob.faces import FACES
from wizardprob.labs.calling import CallResult, CheckFailed, Seeded, Submitted
from wizardprob.labs.throws import all_throws, reds
from wizardprob.rules import NUMBERS, PLAIN
from wizardprob.support.figures import percent
from wizardprob.support.language import _

TRIALS = 3000
# The chance of each tail that fails. There are fewer than 100, so right code fails less than once in 100,000.
_TOO_RARE = 1e-7


def _trials(function: Submitted, argument: int) -> list[CallResult]:
    """One call for each seed, the first few of which must repeat themselves."""
    results = [function(Seeded(seed), argument) for seed in range(TRIALS)]
    for seed, result in enumerate(results[:30]):
        if function(Seeded(seed), argument).value != result.value:
            raise result.failure(
                _("A second call with the same seed gave something else. Take all randomness from luck.")
            )
    return results


def _compare(what: str, values: Sequence[int], law: Mapping[int, Fraction]) -> None:
    """Fail for the value whose frequency fits the law worst, if luck cannot explain it."""
    tally = Counter(values)

    def tail(value: int) -> float:
        p = float(law.get(value, 0))
        return min(at_least(tally[value], TRIALS, p), at_most(tally[value], TRIALS, p)) if p else 0

    worst = min([*tally, *(value for value in law if law[value])], key=tail)
    if tail(worst) < _TOO_RARE:
        raise CheckFailed(
            _(
                "For the seeds 0 to {last}, {what} is {value} in {share} of the calls. The exact chance is "
                "{chance}, and luck cannot explain the gap.",
                last=TRIALS - 1,
                what=what,
                value=worst,
                share=percent(Fraction(tally[worst], TRIALS)),
                chance=percent(law.get(worst, 0)),
            )
        )


def check_throw(throw: Submitted) -> None:
    """So many dice, with each face's count binomial."""
    for n in range(PLAIN.dice + 1):
        result = throw(Seeded(1), n)
        if len(result.of_type(Dice, "wp.Dice")) != n:
            raise result.failure(_("The number of dice should be {n}.", n=n))
    throws = [result.of_type(Dice, "wp.Dice") for result in _trials(throw, PLAIN.dice)]
    law = {k: binomial_chance(PLAIN.dice, k, Fraction(1, len(FACES))) for k in range(PLAIN.dice + 1)}
    for face in FACES:
        _compare(f"throw(Random(seed), {PLAIN.dice})[{face.value!r}]", [dice[face] for dice in throws], law)


def check_keep_matches(keep_matches: Submitted) -> None:
    """The policy 'keep-matches', for every throw and number."""
    for number in NUMBERS:
        for dice in all_throws():
            result = keep_matches(dice, number)
            kept, have = result.kept_of(dice), reds(dice)
            if have < number and kept != dice.only("red", "wizard"):
                raise result.expecting(dice.only("red", "wizard"))
            if have == number and kept != dice:
                raise result.failure(_("These dice are a hit, so keep them all."))
            if have > number and not reds(dice - kept) == len(dice - kept) == have - number:
                raise result.failure(
                    _("With too many matches, rethrow just the surplus ones, and keep all other dice.")
                )


def check_play_round(play_round: Submitted) -> None:
    """The final count follows the exact law."""
    for number in (3, 1, 5):
        counts = [result.of_type(int, "int") for result in _trials(play_round, number)]
        law = odds(("red", number), joker="red", policy="keep-matches").count
        _compare(f"play_round(Random(seed), {number})", counts, dict(law.items()))


def check_distance(distance: Submitted) -> None:
    """The total variation distance, also where results and law have different values."""
    half, third = Fraction(1, 2), Fraction(1, 3)
    cases = [
        ([0, 1], {0: half, 1: half}, 0),
        ([0, 0, 0, 1], {0: half, 1: half}, 1 / 4),
        ([2, 2], {1: third, 2: third, 3: third}, 2 / 3),
        ([0, 1, 7, 7, 7], {0: half, 1: half}, 3 / 5),
        ([4, 5, 5, 5, 6, 6, 6, 6], {3: third, 5: third, 6: third}, 1 / 3),
    ]
    for results, law, expected in cases:
        result = distance(results, law)
        if not isclose(result.of_type((float, int, Fraction), "float"), expected, abs_tol=1e-9):
            raise result.expecting(expected)


CHECKS: dict[str, Callable[[Submitted], None]] = {
    "throw": check_throw,
    "keep_matches": check_keep_matches,
    "play_round": check_play_round,
    "distance": check_distance,
}
