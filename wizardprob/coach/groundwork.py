"""A review's work, done in slices while its game is still being played. The coach loads with the first."""

from collections.abc import Callable
from time import perf_counter
from typing import TYPE_CHECKING

from wizardprob.coach.costs import Goal, goal_for
from wizardprob.game.events import Event
from wizardprob.game.game import Game
from wizardprob.game.round import Round
from wizardprob.support.language import InputError
from wizardprob.support.slow_work import run_slow

if TYPE_CHECKING:
    from wizardprob.coach.review import Finding, Review

SLICE = 0.02  # seconds after which a slice takes up no further event


class Groundwork:
    """What the coach has found about the events of a game, by the win where there are rivals.

    A finding depends only on its event and the round as it stood. So it holds after an undo or a correction,
    for as long as the game comes by that place.
    """

    def __init__(self) -> None:
        self._found: dict[tuple[Round, Event], Finding] = {}
        self._reached: Game | None = None  # Up to here, all is found.

    def advance(self, game: Game) -> bool:
        """Do a slice of the work, and say whether more is left."""
        from wizardprob.coach.review import finding

        deadline, reached = perf_counter() + SLICE, self._resume(game)
        for event in game.events[len(reached.events) :]:
            if (step := (reached.round, event)) not in self._found:
                try:
                    self._found[step] = run_slow(finding, *step, _goal(game))
                except InputError:  # The review will say so, unless that is corrected before.
                    return False
            self._reached = reached = reached.apply(event)
            if perf_counter() > deadline:
                break
        return len(reached.events) < len(game.events)

    def _resume(self, game: Game) -> Game:
        """Where to go on from. If the game has taken another course, what it has left behind is dropped."""
        reached = self._reached
        if reached and reached.setup == game.setup and reached.events == game.events[: len(reached.events)]:
            return reached
        steps = ((before.round, event) for before, event in game.history())
        self._found = {step: self._found[step] for step in steps if step in self._found}
        self._reached = Game(game.setup)
        return self._reached

    def review(self, game: Game, progress: Callable[[float], None] | None = None) -> "Review":
        """The same as `review_game` gives by the win, with only the missing work left to do."""
        from wizardprob.coach.review import review_with

        return run_slow(review_with, self._found, game, _goal(game), progress=progress)


def _goal(game: Game) -> Goal:
    return goal_for(Goal.WIN, len(game.sheets))
