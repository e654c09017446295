"""One round at the table: who acts when, and what they may do."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Unpack

from wizardprob.cards import Card
from wizardprob.dice import NO_DICE, Dice
from wizardprob.exact.odds import RiderOdds, SeerOdds, answer
from wizardprob.exact.question import Circumstances, Question, ask
from wizardprob.faces import FACES, Colour, Face
from wizardprob.game.counting import Faces, kind_of, kinds_of, showing, stand_ins, still_open, throws_that_fit
from wizardprob.game.events import (
    Amount,
    Count,
    Event,
    Lay,
    NameJoker,
    NameSeer,
    Note,
    Predict,
    Record,
    Rethrow,
    Score,
    SkipDice,
    Stay,
    Throw,
    Turn,
    Unseen,
)
from wizardprob.game.sheet import Sheet, SheetEntry, possible_entries
from wizardprob.rules import PLAIN, Bet, Move, Position, Prediction, Rules
from wizardprob.support.caching import sized
from wizardprob.support.language import N_, InputError, _

# The one cache of a round's odds, for panels and coach. A server asks it for whole classes.
_shared_answer = sized(lambda _odds: 10_000, maxsize=2048)(answer)


class Phase(StrEnum):
    """What the round waits for."""

    PREDICT = "predict"
    JOKER = "joker"
    THROW = "throw"
    RIDE = "ride"  # riders score or stay in
    SEER = "seer"  # the Seer scores, rethrows or turns
    SCORE = "score"  # everyone still in must score
    RESULTS = "results"  # those still in write down their results, without dice
    OVER = "over"


_EXPECTED: dict[Phase, tuple[tuple[type, ...], str]] = {
    Phase.PREDICT: ((Predict, Unseen), N_("Not now: the predictions come first.")),
    Phase.JOKER: ((NameJoker, Record, Unseen), N_("Not now: the Seer must name the joker colour first.")),
    Phase.THROW: ((Throw, Count, Lay, Record, Unseen), N_("Not now: the dice must be thrown first.")),
    Phase.RIDE: (
        (Stay, Score, Lay, Record, Unseen),
        N_("Not now: the other players first say whether they score or stay in."),
    ),
    Phase.SEER: (
        (Score, Rethrow, Turn, Count, Lay, Record, Unseen),
        N_("Not now: the Seer must score or rethrow."),
    ),
    Phase.SCORE: ((Score, Record, Unseen), N_("No throw is left: these dice must be scored.")),
    Phase.RESULTS: ((Record, Unseen), N_("Not now: this round is entered by its results.")),
    Phase.OVER: ((), N_("It is over: no move is left.")),
}


@dataclass(frozen=True)
class Round:
    """The state of one round. `apply` returns the next state, or says why an event is illegal."""

    number: int
    seer: int
    sheets: tuple[Sheet, ...]  # with this round's entries, as far as they are made
    card: Card | None
    position: Position = field(repr=False)  # After counts, its dice only stand for all that have them.
    faces: tuple[Face | None, ...]  # by position; None for a die in the air, or one that is not known
    phase: Phase = Phase.PREDICT
    waiting: tuple[int, ...] = ()  # the seats that may act now
    picks: tuple[Predict, ...] = ()
    joker: Colour | None = None
    locked: frozenset[int] = frozenset()  # positions kept for good
    scored: tuple[tuple[int, Dice], ...] = ()  # each seat that has scored, with the dice it took, if known
    dice_skipped: bool = False  # the rest of the round is entered without dice
    amounts: tuple[Amount, ...] = ()  # what is told of a throw that is not yet known well enough to count
    kinds: tuple[Faces, ...] = ()  # after counts, the faces that were counted together

    @classmethod
    def begin(
        cls, sheets: tuple[Sheet, ...], seer: int = 0, card: Card | None = None, number: int = 1
    ) -> "Round":
        """A round before anything has happened."""
        rules = card.rules if card else PLAIN
        phase = Phase.THROW if rules.late_prediction else Phase.PREDICT
        return cls(number, seer, sheets, card, rules.start, (None,) * rules.dice, phase, (seer,))

    @property
    def rules(self) -> Rules:
        """The rules of this round."""
        return self.card.rules if self.card else PLAIN

    @property
    def dice(self) -> Dice:
        """The dice that lie on the table. They cannot be had for a throw that is known only `by_counts`."""
        self._check_dice_are_known()
        return self.position.dice

    def _check_dice_are_known(self) -> None:
        if self.by_counts:
            raise InputError(_("That needs all the dice, and only their counts are known."))

    @property
    def by_counts(self) -> bool:
        """Whether the dice on the table are known only by the counts that decide."""
        return bool(self.kinds) and not any(self.faces)

    @property
    def counts_needed(self) -> list[Faces]:
        """The faces whose numbers are still to be told, if the coming throw is told by its counts."""
        return still_open(self._fitting(), self._deciding_faces())

    def possible_counts(self, faces: Faces) -> set[int]:
        """How many dice of the coming throw can show these faces, by what is kept and what is told."""
        return {showing(dice, faces) for dice in self._fitting()}

    def _fitting(self) -> Sequence[Dice]:
        kept = self.position.dice if self.phase is Phase.THROW else NO_DICE
        return throws_that_fit(kept, self.rules.dice, self.amounts)

    def _deciding_faces(self) -> list[Faces]:
        """What anybody's score or move looks at. Before the predictions that may be any face."""
        if not self.picks:
            return [(face,) for face in FACES]
        fools = [Face.FOOL] if self.rules.fool_scoring else []
        singly = [(face,) for face in (*fools, *sorted(self.rules.sticky))]
        return [*(self.bet(seat).matches for seat in self.still_in), *singly]

    @property
    def throw(self) -> int:
        """The number of the throw that lies on the table, or is about to."""
        return self.rules.throws - self.position.throws_left

    @property
    def in_the_air(self) -> tuple[int, ...]:
        """The positions of the dice to be thrown."""
        return tuple(index for index, face in enumerate(self.faces) if face is None)

    @property
    def movable(self) -> tuple[int, ...]:
        """The positions of the dice that the Seer may pick up."""
        free = self.rules.free(self.position)
        return tuple(i for i, face in enumerate(self.faces) if face and free[face] and i not in self.locked)

    @cached_property
    def predictions(self) -> dict[int, Prediction]:
        """Each seat's prediction, in the order made."""
        return {pick.seat: pick.cell for pick in self.picks}

    @property
    def still_in(self) -> tuple[int, ...]:
        """The seats that have predicted and not scored, the Seer first."""
        done = dict(self.scored)
        return tuple(seat for seat in self.predictions if seat not in done)

    def legal_cells(self, seat: int) -> tuple[Prediction, ...]:
        """The cells that are unused on that sheet and that nobody has predicted this round."""
        taken = self.predictions.values()
        return tuple(cell for cell in self.sheets[seat].open_cells if cell not in taken)

    def next_seer(self, *more: Predict) -> int:
        """Who is the next Seer as things stand, or would be after some more predictions."""
        picks = (*self.picks, *more)
        rivals = [pick for pick in picks if pick.cell.colour != picks[0].cell.colour]
        return max(rivals, key=lambda pick: pick.cell.number).seat if rivals else self.seer

    def bet(self, seat: int) -> Bet:
        """What is at stake for a player who is still in."""
        return self.sheets[seat].bet(self.predictions[seat], self.joker, self.rules)

    def fool_cell(self, seat: int) -> int | None:
        """The fool cell that the player could take with the dice on the table."""
        return self.bet(seat).fool_cell(self.position.dice)

    def results(self, seat: int) -> list[SheetEntry]:
        """Every result that can be written down for a player who is still in."""
        return possible_entries(self.bet(seat))

    def as_assumed(self, seat: int) -> "Round":
        """The round as the coach takes it for a player: sheets that are not known look like that player's."""
        if all(sheet.is_known for sheet in self.sheets):
            return self.for_calculating()
        sheets = tuple(sheet if sheet.is_known else self.sheets[seat] for sheet in self.sheets)
        scored = self.scored
        if self.phase is Phase.SCORE and not self.sheets[self.seer].is_known:
            # That sheet lacks the Seer's result, so the Seer is yet to score these same dice.
            scored = tuple((other, dice) for other, dice in scored if other != self.seer)
        return replace(self, sheets=sheets, scored=scored).for_calculating()

    def for_calculating(self) -> "Round":
        """The round with stand-ins for dice that are known by counts. Only their `kinds` may be shown.

        The Seer picks such dice up by the positions that they have here.
        """
        return self._with_stand_ins if self.by_counts else self

    @cached_property
    def _with_stand_ins(self) -> "Round":
        in_the_air = (None,) * (self.rules.dice - len(self.position.dice))
        counted_first = sorted(
            self.position.dice, key=lambda face: kind_of(face, self.kinds) not in self.kinds
        )
        return replace(self, faces=(*counted_first, *in_the_air))

    def proviso(self, choice: object) -> str:
        """What a choice depends on that its player's sheet does not tell, in words. Mostly nothing."""
        if not isinstance(choice, Predict | Score) or self.sheets[choice.seat].is_complete:
            return ""
        if isinstance(choice, Predict):
            return _("if that cell is still open")
        return _("if fool cell {n} is still open", n=self.fool_cell(choice.seat)) if choice.fool else ""

    def odds(
        self, seat: int, cell: Prediction | None = None, **assumed: Unpack[Circumstances]
    ) -> SeerOdds | RiderOdds:
        """A player's exact odds as things stand, for their prediction or for a cell they might predict."""
        mine, seers, rider = self.sheets[seat], self.sheets[self.seer], seat != self.seer
        given: Circumstances = {
            "joker": self.joker,
            "card": self.card,
            "fools_used": mine.fools_used,
            "largest_minus": self.rules.regained(mine.largest_minus),
            "seer_fools_used": seers.fools_used if rider else (),
            "seer_largest_minus": self.rules.regained(seers.largest_minus),
        }
        question = ask(self.predictions[self.seer] if rider else None, given | assumed, self.position)
        if self.by_counts and "dice" not in assumed:
            if not self._counts_suffice(seat, cell, question):
                self._check_dice_are_known()
            question = replace(question, by_counts=True)
        ask_for = _shared_answer if isinstance(question.policy, str) else answer  # A function may change.
        return ask_for(cell or self.predictions[seat], question)

    def _counts_suffice(self, seat: int, cell: Prediction | None, question: Question) -> bool:
        """They were told for the bets that are open. Before the predictions, every face was counted."""
        if self.phase in (Phase.PREDICT, Phase.JOKER):
            return True
        is_open = seat in self.still_in and cell in (None, self.predictions[seat])
        is_as_told = (question.joker, question.rules) == (self.joker, self.rules)
        return is_open and is_as_told and isinstance(question.policy, str)

    def apply(self, event: Event) -> "Round":
        """The round after the event."""
        if isinstance(event, Note):
            return self
        if isinstance(event, SkipDice) and self.phase is not Phase.OVER:
            return self._skip_dice()
        if isinstance(event, NameSeer):
            return self._name_seer(event.seat)
        kinds, otherwise = _EXPECTED[self.phase]
        if not isinstance(event, kinds):
            raise InputError(_(otherwise))
        if isinstance(event, Predict | Stay | Score) and event.seat not in self.waiting:
            raise InputError(_("It is not that player's turn."))
        match event:
            case Predict():
                return self._predict(event)
            case NameJoker(colour):
                return replace(self, joker=colour)._go_on()
            case Throw(faces):
                return self._land(faces)
            case Stay(seat):
                return self._decided(seat)
            case Score(seat, fool):
                return self._score(seat, fool)
            case Rethrow(positions):
                return self._move(positions, None)
            case Turn(positions, faces):
                return self._move(positions, faces)
            case Lay():
                return self._lay(event)
            case Record():
                return self._record(event)
            case Unseen(seat):
                return self._unseen(seat)
            case Count(amounts):
                return self._count(amounts)
        raise InputError(_(otherwise))

    def _wait(self, phase: Phase, *seats: int) -> "Round":
        return replace(self, phase=phase, waiting=seats)

    def _name_seer(self, seat: int) -> "Round":
        if self.picks or seat not in range(len(self.sheets)):
            raise InputError(_("The Seer is one of the players, and is named before the predictions."))
        return replace(self, seer=seat, waiting=(seat,))

    def _predict(self, pick: Predict) -> "Round":
        if pick.cell in self.predictions.values():
            raise InputError(_("{cell} is taken this round. Choose another cell.", cell=pick.cell))
        if pick.cell not in self.legal_cells(pick.seat):
            raise InputError(_("{cell} is on the sheet already. Each cell is used once.", cell=pick.cell))
        return replace(self, picks=(*self.picks, pick))._predicted(pick.seat)

    def _predicted(self, seat: int) -> "Round":
        while (seat := (seat + 1) % len(self.sheets)) != self.seer:
            if self.legal_cells(seat):
                return self._wait(Phase.PREDICT, seat)
        if self.rules.has_joker_colour and not self.dice_skipped:
            return self._wait(Phase.JOKER, self.seer)
        return self._go_on()

    def _unseen(self, seat: int) -> "Round":
        unknown = Sheet.unknown(self.sheets[0].fools_count_as_x)
        if self.phase is not Phase.PREDICT:
            self._check_is_in(seat)
            return self._written_down(seat, unknown)
        if seat == self.seer:
            raise InputError(_("The Seer's prediction is needed: everybody's odds depend on it."))
        if seat not in self.waiting:
            raise InputError(_("It is not that player's turn."))
        return replace(self, sheets=self._sheets_with(seat, unknown))._predicted(seat)

    def _go_on(self) -> "Round":
        """Whatever is due once the predictions stand, and after each move of the dice."""
        if self.dice_skipped and self.picks:
            return self._wait(Phase.RESULTS if self.still_in else Phase.OVER, *self.still_in)
        is_throw_due = bool(self.picks) or self.throw == 1
        if is_throw_due and len(self.position.dice) < self.rules.dice and not self.dice_skipped:
            return self._wait(Phase.THROW, self.seer)
        if not self.picks:
            return self._wait(Phase.PREDICT, self.seer)
        if not self.position.throws_left:
            return self._wait(Phase.SCORE, *self.still_in)
        riders = self.still_in[1:]
        return self._wait(Phase.RIDE, *riders) if riders else self._wait(Phase.SEER, self.seer)

    def _land(self, thrown: tuple[Face, ...]) -> "Round":
        self._check_dice_are_known()
        if len(thrown) != (needed := self.faces.count(None)):
            raise InputError(
                _("Dice to be thrown now: {needed}. Given: {given}.", needed=needed, given=len(thrown))
            )
        new = iter(thrown)
        faces = tuple(face or next(new) for face in self.faces)
        position = self.position._replace(dice=self.dice + Dice(thrown))
        return replace(self, faces=faces, position=position, amounts=())._go_on()

    def _count(self, amounts: tuple[Amount, ...]) -> "Round":
        """The throw counts once all that fit are alike to those still in. A count may be told anew."""
        position = self.position if self.phase is Phase.THROW else self._after_an_unseen_move()
        latest = {frozenset(amount.faces): amount for amount in (*self.amounts, *amounts)}
        told = replace(self, amounts=tuple(latest.values()))
        if not (fitting := told._fitting()):
            raise InputError(_("No throw has these counts."))
        if told.counts_needed:
            return told
        kinds, unknown = kinds_of(self._deciding_faces()), (None,) * self.rules.dice
        locked = stand_ins(position.locked, kinds)
        position = position._replace(dice=stand_ins(fitting[0], kinds), locked=locked)
        counted = replace(self, faces=unknown, position=position, locked=frozenset(), amounts=(), kinds=kinds)
        return counted._go_on()

    def _after_an_unseen_move(self) -> Position:
        left = self.position.throws_left - 1
        if left and (self.rules.kept_stay or self.rules.turn_limit(self.position)):
            raise InputError(_("With this card it matters what the Seer did, so the counts are not enough."))
        return Position(NO_DICE, left, NO_DICE, bool(left) and self.position.turn_used)

    def _lay(self, laid: Lay) -> "Round":
        faces = laid.faces or (None,) * self.rules.dice
        self.rules.full_throw(Dice([face or Face.FOOL for face in faces]))  # Only their number is checked.
        lying = {position: face for position, face in enumerate(faces) if face}
        most = self.position.throws_left
        if not (0 if self.picks or not lying else most) <= laid.throws_left <= most:
            raise InputError(
                _(
                    "{given} throws cannot be left. Use a number from 0 to {most}.",
                    given=laid.throws_left,
                    most=most,
                )
            )
        between_throws = 0 < laid.throws_left < self.rules.start.throws_left
        locked = frozenset(laid.locked if between_throws and self.rules.kept_stay else ())
        if not locked <= lying.keys() or len(locked) == len(faces):
            raise InputError(_("No play under these rules leads here. Check the dice that were kept."))
        turn_used = laid.turn_used and between_throws and self.rules.turn > 0
        kept = Dice([lying[position] for position in locked])
        position = Position(Dice(list(lying.values())), laid.throws_left, kept, turn_used)
        return replace(self, faces=faces, position=position, locked=locked, amounts=(), kinds=())._go_on()

    def _skip_dice(self) -> "Round":
        skipped = replace(self, dice_skipped=True)
        return skipped if self.phase is Phase.PREDICT else skipped._go_on()

    def _record(self, result: Record) -> "Round":
        seat = result.seat
        self._check_is_in(seat)
        return self._written_down(
            seat, self.sheets[seat].recorded(self.bet(seat), result.points, result.fools)
        )

    def _check_is_in(self, seat: int) -> None:
        if seat not in self.still_in:
            raise InputError(_("That player has no open prediction in this round."))

    def _written_down(self, seat: int, sheet: Sheet) -> "Round":
        after = self._with_sheet(seat, sheet, NO_DICE)
        if seat == self.seer or self.dice_skipped:
            return after._skip_dice()
        return after._decided(seat) if seat in self.waiting else after

    def _sheets_with(self, seat: int, sheet: Sheet) -> tuple[Sheet, ...]:
        return (*self.sheets[:seat], sheet, *self.sheets[seat + 1 :])

    def _with_sheet(self, seat: int, sheet: Sheet, dice: Dice) -> "Round":
        return replace(self, sheets=self._sheets_with(seat, sheet), scored=(*self.scored, (seat, dice)))

    def _decided(self, seat: int) -> "Round":
        if others := [other for other in self.waiting if other != seat]:
            return self._wait(self.phase, *others)
        if self.phase is Phase.RIDE:
            return self._wait(Phase.SEER, self.seer)
        return self._wait(Phase.SCORE if self.still_in else Phase.OVER, *self.still_in)

    def _score(self, seat: int, fool: bool) -> "Round":
        sheet = self.sheets[seat].scored(self.bet(seat), self.position.dice, fool)
        return self._with_sheet(seat, sheet, NO_DICE if self.by_counts else self.dice)._decided(seat)

    def _move(self, positions: tuple[int, ...], turn_to: tuple[Face, ...] | None) -> "Round":
        if self.by_counts and turn_to is None and not self.rules.kept_stay:
            moved = self.for_calculating()._move(positions, None)
            return replace(moved, faces=self.faces, kinds=self.kinds if moved.position.dice else ())
        self._check_dice_are_known()
        places = set(range(len(self.faces)))
        if not positions or len(set(positions) & places) != len(positions):
            raise InputError(_("Pick at least one of the dice on the table, and each only once."))
        if turn_to is not None and len(turn_to) != len(positions):
            raise InputError(_("Name one new face for each die that is turned."))
        picked = Dice([face for index, face in enumerate(self.faces) if face and index in positions])
        move = Move(picked, Dice(turn_to) if turn_to else NO_DICE)
        self.rules.check(self.position, move)
        if self.locked & set(positions):
            raise InputError(
                _("In this round these dice must stay as they lie: {dice}.", dice=self.position.locked)
            )
        new = dict(zip(positions, turn_to or [None] * len(positions), strict=True))
        position = self.rules.after(self.position, move)
        locked = frozenset(places - set(positions)) if position.locked else frozenset()
        faces = tuple(new.get(index, face) for index, face in enumerate(self.faces))
        return replace(self, faces=faces, position=position, locked=locked, amounts=())._go_on()
