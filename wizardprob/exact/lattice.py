"""Best play where any dice may be rethrown, worked out one die at a time.

A keep is worth the mean, over one more die, of the larger keeps. The best keep within some dice is those dice
or the best within one die less. So the work grows with the number of keeps, not with keeps times throws.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache

from wizardprob.dice import FAIR, NO_DICE, Counts, Dice, outcomes
from wizardprob.faces import FACES

Steps = list[tuple[Dice, list[Dice], set[Dice]]]


@lru_cache(maxsize=32)
def _one_more(dice: int, sides: Counts) -> Steps:
    """Each keep that leaves dice to throw, smallest first, and what each side of one more die makes of it."""
    die = [face for face, ways in outcomes(1, sides) for _side in range(ways)]
    level, steps = [NO_DICE], []
    for _size in range(dice):
        larger = {keep: [keep + face for face in die] for keep in level}
        steps += [(keep, more, set(more)) for keep, more in larger.items()]
        level = list({keep: None for more in larger.values() for keep in more})
    return steps


def expectations(scores: Mapping[Dice, int], throws: int, sides: Counts = FAIR) -> list[dict[Dice, int]]:
    """For 1 up to `throws` throws to come, what each keep is worth, given the score of every roll.

    The worth is a whole number: scaled by 6 for each die in the air, and for each die of each later throw.
    """
    steps = _one_more(len(next(iter(scores))), sides)
    tables: list[dict[Dice, int]] = []
    for _throw in range(throws):
        table = _best(tables[-1], steps, scores) if tables else dict(scores)
        worth = table.__getitem__
        for keep, more, _distinct in reversed(steps):
            table[keep] = sum(map(worth, more))
        tables.append(table)
    return tables


def _best(table: dict[Dice, int], steps: Steps, rolls: Mapping[Dice, int]) -> dict[Dice, int]:
    """The worth of each roll's best keep, on the scale of a keep of no dice."""
    best = {keep: worth * len(FACES) ** len(keep) for keep, worth in table.items()}
    for keep, _more, distinct in steps:
        worth = best[keep]
        for larger in distinct:
            if best[larger] < worth:
                best[larger] = worth
    return {roll: best[roll] for roll in rolls}


def best_value(payoff: Callable[[Dice], int], dice: int, throws: int, sides: Counts) -> Fraction:
    """The best expected payoff of a round that has not begun."""
    scores = {roll: payoff(roll) for roll, _ways in outcomes(dice, sides)}
    return Fraction(expectations(scores, throws, sides)[-1][NO_DICE], len(FACES) ** (dice * throws))
