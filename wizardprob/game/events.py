"""What can happen in a game. Seats and the positions of dice count from 0."""

from dataclasses import dataclass
from typing import NamedTuple

from wizardprob.faces import Colour, Face
from wizardprob.rules import Prediction


@dataclass(frozen=True)
class Predict:
    """A player predicts a cell."""

    seat: int
    cell: Prediction


@dataclass(frozen=True)
class NameJoker:
    """The Seer names the joker colour."""

    colour: Colour


@dataclass(frozen=True)
class Throw:
    """The dice in the air land, in the order of their positions."""

    faces: tuple[Face, ...]


@dataclass(frozen=True)
class Stay:
    """A rider stays in."""

    seat: int


@dataclass(frozen=True)
class Score:
    """A player scores the dice as they lie, or takes the fool scoring."""

    seat: int
    fool: bool = False


@dataclass(frozen=True)
class Rethrow:
    """The Seer picks up dice to throw them again."""

    positions: tuple[int, ...]


@dataclass(frozen=True)
class Turn:
    """The Seer turns dice to chosen faces, where a card allows it."""

    positions: tuple[int, ...]
    faces: tuple[Face, ...]


@dataclass(frozen=True)
class Undone:
    """A note in the record: at this point, throws that had been seen were taken back."""

    throws: int


@dataclass(frozen=True)
class Corrected:
    """A note in the record: the die at this position had been entered as another face."""

    position: int
    was: Face


@dataclass(frozen=True)
class Lay:
    """The dice lie like this. The throws that led here are not known."""

    faces: tuple[Face | None, ...]  # None for a die that is yet to be told; none at all if every die is
    throws_left: int
    locked: tuple[int, ...] = ()  # the positions kept for good, where a card says so
    turn_used: bool = False


@dataclass(frozen=True)
class SkipDice:
    """The rest of this round is entered without dice: the predictions still due, and the results."""


@dataclass(frozen=True)
class Record:
    """A player's result is written down without the dice that gave it."""

    seat: int
    points: int  # positive for a hit, negative for a miss, 0 for a fool scoring
    fools: int = 0  # the fool cell of a fool scoring


@dataclass(frozen=True)
class NameSeer:
    """This player is the round's Seer. It has to be told where the last predictions were not all seen."""

    seat: int


@dataclass(frozen=True)
class Unseen:
    """This player's prediction is not known or, if that is, their result. From then on their sheet is not."""

    seat: int


class Amount(NamedTuple):
    """So many dice show one of these faces."""

    faces: tuple[Face, ...]
    number: int


@dataclass(frozen=True)
class Count:
    """Part of a throw is told. While the Seer is to move, it is part of the next throw."""

    amounts: tuple[Amount, ...]


Fact = Predict | NameJoker | Throw | Rethrow | Turn | Lay | SkipDice | Record | NameSeer | Unseen | Count


@dataclass(frozen=True)
class Reopened:
    """A note in the record: something was corrected, so the decisions made since are made again."""

    round: int
    later: tuple[Fact, ...] = ()  # what has happened since, and follows those decisions
    by_correction: bool = True  # else these facts were merely told before they were due


Note = Undone | Corrected | Reopened
Event = Fact | Stay | Score | Note
