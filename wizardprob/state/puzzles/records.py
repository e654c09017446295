"""What is kept of a puzzle and of a graded game."""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple, Self

from wizardprob.coach.costs import Goal
from wizardprob.game.saving import from_code, to_code
from wizardprob.game.setup import MAX_PLAYERS
from wizardprob.state.puzzles.position import KINDS, PuzzlePosition
from wizardprob.state.store import DAY
from wizardprob.support.records import Check, Within

LEVELS = (1, 2, 3)
WAIT_AFTER_MISS = 3 * 60
WAIT_AFTER_SOLVING = DAY - 6 * 60 * 60  # so that it is there at the same time tomorrow
Level = Annotated[int, Within(min(LEVELS), max(LEVELS))]
_Count = Annotated[int, Within(0, 10**10)]
_Time = Annotated[float, Within(0, 10**10)]


@dataclass(frozen=True)
class Puzzle:
    """A position, and how the player has done on it."""

    key: str
    code: str  # It is replayed, and so checked, only when the position is asked for.
    seat: _Count
    unknown_table: Annotated[int, Within(0, MAX_PLAYERS)]
    level: Level
    game: str = ""  # the key of the player's own game, if it comes from one
    day: str = ""  # the date, if it was a puzzle of the day
    tries: _Count = 0
    misses: _Count = 0
    streak: _Count = 0  # right answers since the last miss
    time: _Time = 0  # of the last try

    @classmethod
    def of(cls, position: PuzzlePosition, level: int, *, game: str = "", day: str = "") -> Self:
        """A puzzle that has not been tried."""
        cut = position.this_round_only()
        return cls(cut.key, to_code(cut.game), cut.seat, cut.unknown_table, level, game, day)

    def position(self) -> PuzzlePosition:
        """The decision to make."""
        game = from_code(self.code)
        if game.phase not in KINDS or self.seat not in game.round.waiting or not game.setup.real_dice:
            raise ValueError(self.code)
        return PuzzlePosition(game, self.seat, self.unknown_table)

    @property
    def went_wrong(self) -> bool:
        """Whether the player has ever missed it, in a game or as a puzzle."""
        return bool(self.game or self.misses)

    @property
    def is_learnt(self) -> bool:
        """What went wrong once has to be solved on two days running; anything else, once."""
        return self.streak >= (2 if self.went_wrong else 1)

    @property
    def due(self) -> float:
        """When it is best asked again."""
        return self.time + (WAIT_AFTER_SOLVING if self.streak else WAIT_AFTER_MISS)

    def is_waiting(self, now: float) -> bool:
        """Whether it is among those to practise."""
        return self.went_wrong and not self.is_learnt and (not self.streak or self.due <= now)

    def after(self, is_right: bool, now: float) -> Self:
        """The puzzle after a try. Solving it again before it is due proves nothing."""
        if not is_right:
            return replace(self, tries=self.tries + 1, misses=self.misses + 1, streak=0, time=now)
        if self.streak and now < self.due:
            return self
        return replace(self, tries=self.tries + 1, streak=self.streak + 1, time=now)


class Cost(NamedTuple):
    """What some decisions gave away in all."""

    goal: Goal
    kind: Annotated[str, Check(lambda kind: kind in KINDS.values())]
    decisions: Annotated[int, Within(1, 10**6)]
    total: Annotated[float, Within(0, 10**6)]


@dataclass(frozen=True)
class GradedGame:
    """The player's decisions in one game. It outlasts the game's own entry."""

    key: str  # names the game's entry
    version: str  # the fingerprint of the game as it was graded
    name: str
    time: _Time  # when it was last played
    me: str = ""  # the player's name, if it had to be told which of several people they were
    is_left_out: bool = False
    costs: tuple[Cost, ...] = ()
