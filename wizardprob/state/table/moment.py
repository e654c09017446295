"""A game at one moment, with what its players have selected but not done yet."""

from dataclasses import dataclass, field, replace

from wizardprob.dice import Dice
from wizardprob.faces import Face
from wizardprob.game.events import Amount, Count, Event, Lay, Predict, Rethrow, Turn
from wizardprob.game.game import Game
from wizardprob.game.round import Phase, Round
from wizardprob.rules import Prediction
from wizardprob.support.language import InputError


def without_a_choice(now: Round) -> list[int]:
    """The seats that must score the dice as they lie, and have no fool scoring to choose instead."""
    return [seat for seat in now.waiting if now.phase is Phase.SCORE and not now.fool_cell(seat)]


@dataclass(frozen=True)
class Selection:
    """The taps that lead up to a move."""

    cell: Prediction | None = None
    entering: tuple[Face, ...] = ()  # real dice tapped in so far
    kept: frozenset[int] = frozenset()  # positions
    turning: dict[int, Face | None] | None = None  # new faces by position, while dice are turned
    correcting: bool = False  # whether a mistyped die is being changed
    mistyped: int | None = None  # its position, once it is tapped
    reopened: bool = False  # whether undo has led back into a real throw that was complete
    counts: tuple[Amount, ...] = ()  # what is told so far of a real throw that is entered by its counts

    @property
    def turned(self) -> dict[int, Face]:
        """The dice picked for turning that have their new face."""
        return {position: face for position, face in (self.turning or {}).items() if face}


@dataclass(frozen=True)
class Moment:
    """All that one tap can change, and that undo brings back."""

    game: Game
    paused: bool = False  # whether the round just finished is still shown
    selection: Selection = field(default_factory=Selection)

    @classmethod
    def after(cls, game: Game, paused: bool = False) -> "Moment":
        """The moment after a move, with the dice selected that are likely to stay."""
        moment = cls(game, paused or game.over)
        return replace(moment, selection=Selection(kept=moment._likely_kept()))

    @property
    def round(self) -> Round:
        """The round on the screen."""
        shown = self.game.rounds[-2] if self.paused and not self.game.over else self.game.round
        return shown.for_calculating()

    def is_person(self, seat: int) -> bool:
        """Whether a seat decides by tapping."""
        return not self.game.setup.players[seat].bot

    @property
    def can_skip_dice(self) -> bool:
        """Whether rounds may be entered by their results. Bots need to see the dice."""
        return self.game.setup.real_dice and not any(player.bot for player in self.game.setup.players)

    @property
    def last_move(self) -> Rethrow | Turn | None:
        """What the Seer did last with the dice of this round, if that is known."""
        events = reversed(self.game.events)
        moves = (event for event in events if isinstance(event, Rethrow | Turn | Lay | Count))
        move = next(moves, None) if self.round.throw > 1 else None
        return None if isinstance(move, Lay | Count) else move

    @property
    def positions(self) -> frozenset[int]:
        """The positions of all dice."""
        return frozenset(range(len(self.round.faces)))

    @property
    def lying(self) -> frozenset[int]:
        """The positions of the dice that the Seer's last move left alone."""
        return self.positions - set(self.last_move.positions) if self.last_move else frozenset()

    def _likely_kept(self) -> frozenset[int]:
        """Dice kept or turned before. Real dice are only recorded here, so their matches are added."""
        now, move = self.round, self.last_move
        if now.phase is not Phase.SEER:
            return frozenset()
        turned = isinstance(move, Turn)
        kept = set(move.positions if move and turned else self.lying) | (self.positions - set(now.movable))
        if self.game.setup.real_dice or turned:
            bet = now.bet(now.seer)
            matches = [position for position, face in enumerate(now.faces) if face in bet.matches]
            kept_first = sorted(matches, key=lambda position: position not in kept)
            kept.update(kept_first[: bet.prediction.number])
        return frozenset(kept)

    @property
    def picked(self) -> tuple[int, ...]:
        """The positions that the selected move would rethrow or turn."""
        if self.selection.turning is not None:
            return tuple(self.selection.turned)
        return tuple(position for position in self.round.movable if position not in self.selection.kept)

    @property
    def staying(self) -> Dice:
        """The dice that the selected move would leave alone."""
        faces = enumerate(self.round.faces)
        return Dice([face for position, face in faces if face and position not in self.picked])

    @property
    def intended(self) -> Event | None:
        """The selected prediction or move, if there is one and it is legal."""
        selection = self.selection
        if self.round.phase is not Phase.SEER:
            return selection.cell and Predict(self.game.actor, selection.cell)
        faces = tuple(selection.turned.values())
        event = Rethrow(self.picked) if selection.turning is None else Turn(self.picked, faces)
        try:
            self.round.apply(event)
        except InputError:
            return None
        return event
