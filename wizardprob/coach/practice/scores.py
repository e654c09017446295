"""The distribution of the practice game's final score under best play."""

from collections import Counter
from functools import lru_cache

import numpy as np

from wizardprob.coach.practice import solver
from wizardprob.coach.practice.kernel import MISSES, Floats, ending_chances
from wizardprob.coach.practice.solution import SolvedPractice, distinct, solution
from wizardprob.coach.practice.solver import Indices
from wizardprob.exact.distribution import Distribution
from wizardprob.game.sheet import BONUS, CROSSES_TO_END, Sheet
from wizardprob.rules import NUMBERS
from wizardprob.support.language import InputError, _


def final_scores(sheet: str | Sheet = "", fools_count_as_x: bool = False) -> Distribution[int]:
    """The final score of the practice game, bonus included, if the rest of it is played at its best.

    Every way that the game can go is summed up, in floats. Where two keeps are equally good, the one with
    more dice is taken. A `Sheet` brings its own rule for fools.

    >>> scores = final_scores()
    >>> round(scores.mean(), 3), round(scores.at_least(40), 3)
    (33.126, 0.079)
    """
    return _final_scores(Sheet.parse(sheet, fools_count_as_x) if isinstance(sheet, str) else sheet)


@lru_cache(maxsize=8)
def _final_scores(sheet: Sheet) -> Distribution[int]:
    if len(sheet.open_cells) != sheet.cells_left:
        raise InputError(_("The final score depends on which cells are open. Give each used cell."))
    if sheet.finished:
        return Distribution.in_floats({sheet.score: 1.0}, _("final score"))
    solved = solution(sheet.fools_count_as_x)
    open_cells = solver.pattern(cell.number for cell in sheet.open_cells)
    states = np.ravel_multi_index(
        ([open_cells], [solver.mask(sheet.fools_used)], [sheet.crosses]), solver.SHAPE
    )

    # `chances` has a row for each state that a round can start from, and a column for each sum of points.
    lowest, chances = sheet.points, np.ones((1, 1))
    scores: Counter[int] = Counter()
    while len(states):
        states, chances = _after_a_round(solved, states, chances)
        lowest -= MISSES[-1]
        patterns, _fools, crosses = np.unravel_index(states, solver.SHAPE)
        has_bonus = crosses == CROSSES_TO_END
        is_full = (patterns == 0) & ~has_bonus
        scores.update(dict(enumerate(chances[has_bonus].sum(axis=0).tolist(), lowest + BONUS)))
        scores.update(dict(enumerate(chances[is_full].sum(axis=0).tolist(), lowest)))
        goes_on = ~(has_bonus | is_full)
        states, chances = states[goes_on], chances[goes_on]
    return Distribution.in_floats(
        {score: chance for score, chance in sorted(scores.items()) if chance}, _("final score")
    )


def _after_a_round(solved: SolvedPractice, states: Indices, chances: Floats) -> tuple[Indices, Floats]:
    """The states one round later, with their chances. The sums then start at the largest miss below."""
    numbers, sides = solved.choices(states)
    successors = solved.successors(states)
    after_miss, after_hit, *after_fools = successors
    missed, hit, fooled = ending_chances(numbers, sides, solved.gains(states, successors))
    endings = [(-off, after_miss, chance) for off, chance in zip(MISSES, missed, strict=True)]
    endings += [(number, after_hit, hit * (numbers == number)) for number in NUMBERS]
    endings += [(0, after, chance) for after, chance in zip(after_fools, fooled, strict=True)]

    reached = distinct(np.concatenate([after[chance > 0] for _points, after, chance in endings]))
    width = chances.shape[1]
    later = np.zeros((len(reached), MISSES[-1] + width + NUMBERS[-1]))
    for points, after, chance in endings:
        occurs = chance > 0
        columns = later[:, MISSES[-1] + points :][:, :width]
        np.add.at(columns, np.searchsorted(reached, after[occurs]), chances[occurs] * chance[occurs, None])
    return reached, later
