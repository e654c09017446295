"""All that a player has told of their game. The next question is always the first thing that is missing.

Unlike a `Game` it has no history, so any part of it can be given, or changed, at any time.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Self

from wizardprob.cards import Card
from wizardprob.dice import Dice
from wizardprob.exact.policies import DEFAULT_POLICY
from wizardprob.exact.question import Circumstances, ask
from wizardprob.faces import Colour, Face
from wizardprob.game.setup import MAX_PLAYERS
from wizardprob.game.sheet import Sheet, SheetEntry
from wizardprob.rules import PLAIN, Bet, Position, Prediction, Rules
from wizardprob.support.language import _

ME = 0  # The other seats follow round the table.


class Stage(StrEnum):
    """What the companion asks."""

    PREDICT = "predict"  # the prediction of `asked`
    JOKER = "joker"
    DICE = "dice"  # what fell
    DECIDE = "decide"  # what the player does with the dice
    SEER = "seer"  # what another player, the Seer, does with them
    RESULT = "result"  # what `asked` has written, without the dice
    OVER = "over"


@dataclass(frozen=True)
class Seat:
    """One player."""

    name: str = ""
    sheet: Sheet = Sheet()  # noqa: RUF009  (as it was before this round)
    cell: Prediction | None = None
    result: SheetEntry | None = None  # of this round, once the player has scored
    last: SheetEntry | None = None  # of the round before


@dataclass(frozen=True)
class OwnGame:
    """Seats beyond `players` keep what was entered for them, and so do all while scores are not known."""

    seats: tuple[Seat, ...] = (Seat(),) * MAX_PLAYERS
    players: int = 1
    follows_others: bool = False
    policy: str = DEFAULT_POLICY  # what the odds assume of the Seer
    uses_cards: bool = False
    # This round
    seer: int = ME
    card: Card | None = None
    joker: Colour | None = None
    without_dice: bool = False
    # This throw
    throw: int = 1
    faces: tuple[Face | None, ...] = (None,) * PLAIN.dice  # None for a die that has yet to be entered
    lying: frozenset[int] = frozenset()  # the positions that were not thrown this time
    turn_used: bool = False
    kept: frozenset[int] | None = None  # the dice tapped to be kept; None follows the advice
    correcting: bool = False
    has_stayed: bool = False
    seer_has_scored: bool = False

    @property
    def rules(self) -> Rules:
        """The rules of this round."""
        return self.card.rules if self.card else PLAIN

    @property
    def knows_scores(self) -> bool:
        """Whether there are other players, and their sheets count."""
        return self.follows_others and self.players > 1

    @property
    def known_seats(self) -> range:
        """The seats whose sheets count."""
        return range(self.players if self.knows_scores else 1)

    @property
    def order(self) -> tuple[int, ...]:
        """The seats whose predictions are asked for, the Seer first."""
        seats = ((self.seer + step) % self.players for step in range(self.players))
        return tuple(seat for seat in seats if seat == self.seer or seat in self.known_seats)

    @property
    def is_rider(self) -> bool:
        """Whether another player is the Seer."""
        return self.seer != ME

    @property
    def me(self) -> Seat:
        """The player's own seat."""
        return self.seats[ME]

    @property
    def is_blank(self) -> bool:
        """Whether no sheet has anything on it."""
        return not any(seat.sheet.cells_used for seat in self.seats)

    @property
    def round_number(self) -> int:
        """The number of this round, as far as the sheets tell it."""
        return 1 + max(self.sheet(seat).cells_used for seat in self.known_seats)

    @property
    def knows_round(self) -> bool:
        """Whether a sheet in full tells the round's number. From a score and its X it is only guessed."""
        sheets = (self.sheet(seat) for seat in self.known_seats)
        return any(len(sheet.entries) + 1 == self.round_number for sheet in sheets)

    def name(self, seat: int) -> str:
        """What a player is called on the screen."""
        if seat not in self.known_seats:
            return _("Seer")
        return self.seats[seat].name or (_("You") if seat == ME else _("Player {n}", n=seat + 1))

    def sheet(self, seat: int) -> Sheet:
        """A sheet as before this round. One that is not known counts as empty."""
        return self.seats[seat].sheet if seat in self.known_seats else Sheet()

    @property
    def predictions(self) -> dict[int, Prediction]:
        """The predictions so far, the Seer's first."""
        return {seat: cell for seat in self.order if (cell := self.seats[seat].cell)}

    def legal_cells(self, seat: int) -> list[Prediction]:
        """The cells that are open on that sheet, and that nobody else has predicted."""
        taken = [cell for other, cell in self.predictions.items() if other != seat]
        return [cell for cell in self.sheet(seat).open_cells if cell not in taken]

    @property
    def unpredicted(self) -> list[int]:
        """The seats that have yet to predict. A player without a legal cell sits out."""
        return [seat for seat in self.order if not self.seats[seat].cell and self.legal_cells(seat)]

    @property
    def still_in(self) -> list[int]:
        """The seats with a prediction whose result has yet to be written."""
        return [seat for seat in self.predictions if seat in self.known_seats and not self.seats[seat].result]

    def bet(self, seat: int) -> Bet:
        """What is at stake for a player who has predicted."""
        return self.sheet(seat).bet(self.predictions[seat], self.joker, self.rules)

    @property
    def is_thrown(self) -> bool:
        """Whether every die is entered."""
        return None not in self.faces

    @property
    def dice(self) -> Dice:
        """The dice that are entered."""
        return Dice([face for face in self.faces if face])

    @property
    def throws_left(self) -> int:
        """How many rethrows may still come."""
        return 0 if self.seer_has_scored else self.rules.throws - self.throw

    @property
    def locked(self) -> frozenset[int]:
        """The positions that are kept for good, where a card says so."""
        return self.lying if self.rules.kept_stay else frozenset()

    @property
    def dice_described(self) -> Circumstances:
        """A whole throw in the keywords of `odds`."""
        return {
            "dice": self.dice,
            "throws_left": self.throws_left,
            "turn_used": self.turn_used,
            "locked": self.dice_at(self.locked),
        }

    @property
    def position(self) -> Position:
        """A whole throw as the rules see it."""
        return ask(None, {"card": self.card, "largest_minus": 0, **self.dice_described}).start

    def dice_at(self, positions: frozenset[int]) -> Dice:
        """The dice at some positions."""
        return Dice([face for position, face in enumerate(self.faces) if face and position in positions])

    @property
    def movable(self) -> frozenset[int]:
        """The positions of the dice that the Seer may pick up."""
        free = self.rules.free(self.position)
        return frozenset(i for i, face in enumerate(self.faces) if face and free[face]) - self.locked

    @property
    def stage(self) -> Stage:
        """What has to be told next."""
        if any(self.sheet(seat).finished for seat in self.known_seats):
            return Stage.OVER
        lacks_dice = not self.without_dice and (self.correcting or not self.is_thrown)
        if lacks_dice and self.rules.late_prediction:
            return Stage.DICE
        if self.unpredicted:
            return Stage.PREDICT
        if self.without_dice:
            return Stage.RESULT
        if self.rules.has_joker_colour and not self.joker:
            return Stage.JOKER
        if lacks_dice:
            return Stage.DICE
        return Stage.DECIDE if ME in self.still_in and not self.has_stayed else Stage.SEER

    @property
    def asked(self) -> int:
        """The seat that the question is about."""
        if self.stage is Stage.PREDICT:
            return self.unpredicted[0]
        if self.stage is Stage.RESULT:
            return ME if ME in self.still_in else self.still_in[0]
        return ME if self.stage is Stage.DECIDE else self.seer

    def with_seat(self, seat: int, **changes: Any) -> Self:
        """The game with something changed for one player."""
        seats = list(self.seats)
        seats[seat] = replace(seats[seat], **changes)
        return replace(self, seats=tuple(seats))
