"""A puzzle while it is on the screen."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from wizardprob.game.events import Event
from wizardprob.game.game import Game
from wizardprob.state.puzzles.records import Puzzle
from wizardprob.state.table.help import Help
from wizardprob.state.table.moment import Moment, Selection
from wizardprob.state.table.saving import KeptTable, kept_table
from wizardprob.state.table.table import GameTable

if TYPE_CHECKING:
    from wizardprob.coach.advice import Choice

RIGHT = ("best", "close")  # the grades that solve a puzzle


@dataclass
class KeptAttempt:
    """What a screen holds of an attempt."""

    key: str  # the puzzle's
    table: KeptTable
    answered: Game | None  # the position after the answer
    shows_solution: bool
    has_counted: bool


class Attempt:
    """The answer is tapped at a table of its own, without odds. Only the first answer counts."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.position = puzzle, puzzle.position()
        self.has_counted = False
        self.reset()

    def reset(self) -> None:
        """Ask the question afresh. Only dice that lay before this throw are selected."""
        game = self.position.game
        self.answer: Event | None = None
        self.shows_solution = False
        self.table = GameTable(game, Help(dict.fromkeys(range(len(game.sheets)), "hidden")))
        moment = Moment(game)
        kept = moment.lying | (moment.positions - set(moment.round.movable))
        self.table.moment = replace(moment, selection=Selection(kept=kept))

    @property
    def is_open(self) -> bool:
        """Whether it waits for an answer."""
        return self.answer is None and not self.shows_solution

    def take_answer(self) -> bool:
        """If a move was made at the table, note it and put the table back. Returns whether it was new."""
        game = self.position.game
        moves = self.table.game.events[len(game.events) :]
        self.table.steps = []
        if not moves:
            return False
        self.table.moment = Moment(game)
        was_open = self.is_open
        self.answer = moves[0] if was_open else self.answer
        return was_open

    @property
    def choice(self) -> "Choice | None":
        """The answer as the coach ranks it."""
        return self.position.advice().choice_for(self.answer) if self.answer else None

    @property
    def is_right(self) -> bool:
        """Whether the answer is the best move, or nearly as good."""
        return self.choice is not None and self.choice.grade in RIGHT

    @property
    def kept(self) -> KeptAttempt:
        """The attempt as it stands. Setting this carries on with one."""
        answered = self.position.game.apply(self.answer) if self.answer else None
        table = kept_table(self.table)
        return KeptAttempt(self.puzzle.key, table, answered, self.shows_solution, self.has_counted)

    @kept.setter
    def kept(self, kept: KeptAttempt) -> None:
        self.table.moment = replace(self.table.moment, selection=kept.table.selection or Selection())
        self.answer = kept.answered.events[-1] if kept.answered else None
        self.shows_solution, self.has_counted = kept.shows_solution, kept.has_counted
