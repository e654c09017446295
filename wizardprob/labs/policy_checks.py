"""The checks of lab 2: the best policy for red 3 with the wizards, against the exact engine."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import product

from wizardprob.dice import Dice
from wizardprob.exact.odds import SeerOdds, odds
from wizardprob.labs.calling import Submitted
from wizardprob.labs.throws import all_throws, reds
from wizardprob.rules import PLAIN
from wizardprob.support.figures import percent
from wizardprob.support.language import _

_COUNTS = range(PLAIN.dice + 1)


def _lying(have: int, dice: int = PLAIN.dice) -> Dice:
    return Dice(red=have, green=dice - have)


@cache
def _best_play(have: int, throws_left: int) -> SeerOdds:
    return odds("red 3", joker="red", policy="best-hit", dice=_lying(have), throws_left=throws_left)


def check_step(step: Submitted) -> None:
    """The chances after one rethrow, against a count of the outcomes."""
    for have in _COUNTS:
        for matches, others in product(range(have + 1), range(PLAIN.dice - have + 1)):
            result = step(have, matches, others)
            given = result.of_type(dict, "dict")
            thirds = list(map(sum, product((1, 0, 0), repeat=matches + others)))
            for count in [*_COUNTS, *given]:
                chance = Fraction(sum(have - matches + new == count for new in thirds), len(thirds))
                if given.get(count, 0) != chance:
                    raise result.failure(
                        _(
                            "The chance of the count {count} should be exactly {chance}.",
                            count=repr(count),
                            chance=repr(chance),
                        )
                    )


def check_best_chance(best_chance: Submitted) -> None:
    """The chance of a hit under best play, from every state."""
    for throws_left, have in product(range(PLAIN.throws), _COUNTS):
        result, expected = best_chance(have, throws_left), _best_play(have, throws_left).hit
        if result.of_type((Fraction, int), "Fraction") != expected:
            raise result.expecting(expected)


def check_policy(policy: Submitted) -> None:
    """No move may be worse than the best, for any throw."""
    for throws_left, dice in product(range(1, PLAIN.throws), all_throws()):
        result, best = policy(dice, throws_left), _best_play(reds(dice), throws_left)
        kept = result.kept_of(dice)
        chance = best.keeping(_lying(reds(kept), len(kept))).hit
        if chance < best.hit:
            rethrown = _lying(reds(dice)) - best.keeps[0].keep
            raise result.failure(
                _(
                    "With best play afterwards, that hits in {chance}. Rethrowing {matches} of the matches "
                    "and {others} of the other dice hits in {best}.",
                    chance=percent(chance, 2),
                    matches=rethrown["red"],
                    others=rethrown["green"],
                    best=percent(best.hit, 2),
                )
            )


CHECKS: dict[str, Callable[[Submitted], None]] = {
    "step": check_step,
    "best_chance": check_best_chance,
    "policy": check_policy,
}
