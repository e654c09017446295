"""What a player can play for: this round's points, or the final score of the practice game."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

import numpy as np

from wizardprob.coach.practice import solver
from wizardprob.coach.practice.kernel import Floats
from wizardprob.coach.practice.solution import solution
from wizardprob.coach.round.stakes import Stakes, Standing, endings, round_points, standing
from wizardprob.game.round import Round
from wizardprob.game.sheet import CROSSES_TO_END, Sheet
from wizardprob.rules import FOOL_CELLS, NUMBERS, Rules

_PATTERNS = np.array([solver.pattern([number]) for number in NUMBERS])
_MASKS = np.array([solver.mask([cell]) for cell in FOOL_CELLS])


class Yardstick(Protocol):
    """A measure of how well a round ends for a player."""

    @property
    def rivalry(self) -> float:
        """How much the other players' gain, on average, counts against one's own."""

    def stakes(self, now: Round, seat: int) -> Stakes:
        """What each ending of this round is worth to a player who has not scored yet."""


@dataclass(frozen=True)
class RoundPoints:
    """This round's points, and nothing else."""

    rivalry: float = 0

    def stakes(self, now: Round, seat: int) -> Stakes:
        sheet, rules = now.sheets[seat], now.rules
        return round_points(rules, sheet.fools_used, rules.regained(sheet.largest_minus))


@dataclass(frozen=True)
class FinalScore:
    """The expected final score of the practice game, with plain rounds from the next one on."""

    rivalry: float = 0

    def stakes(self, now: Round, seat: int) -> Stakes:
        return _practice_stakes(now.sheets[seat], now.rules)

    def between_rounds(self, sheets: tuple[Sheet, ...], seer: int) -> list[float]:
        """Each seat's measure before a round, or at the end."""
        return [float(expected_score(standing(sheet), sheet.fools_count_as_x)) for sheet in sheets]


def expected_score(sheets: Standing, fools_count_as_x: bool) -> Floats:
    """The final score to expect under best play, the points on the sheet included."""
    crosses = np.minimum(sheets.crosses, CROSSES_TO_END)
    to_come = solution(fools_count_as_x)[sheets.open_cells @ _PATTERNS, sheets.fools_used @ _MASKS, crosses]
    score: Floats = sheets.points + to_come
    return score


@lru_cache(maxsize=64)
def _practice_stakes(sheet: Sheet, rules: Rules) -> Stakes:
    return Stakes(expected_score(endings(sheet, rules), sheet.fools_count_as_x), rules, sheet.fools_used)
