"""Everything a player may do now, and what it is worth by some yardstick.

All of it works on a `Round`, which holds no seed: nothing here can know a future die.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from statistics import fmean
from typing import NamedTuple

from wizardprob.coach.plans import TIE, Plan, rider_plan, seer_plan
from wizardprob.coach.stakes import Stakes
from wizardprob.coach.yardsticks import RoundPoints, Yardstick
from wizardprob.dice import NO_DICE, Dice
from wizardprob.faces import COLOURS, Colour, Face
from wizardprob.game.events import Event, NameJoker, Predict, Rethrow, Score, Stay, Turn
from wizardprob.game.round import Phase, Round
from wizardprob.rules import NUMBERS, Move, Position, Prediction, Rules

# A `Move` stands for all rethrows or turns that pick up dice with the same faces.
Action = Predict | NameJoker | Stay | Score | Move
Jokers = Sequence[Colour | None]


class Option(NamedTuple):
    """An action, and what it is worth."""

    action: Action
    worth: float
    own: float  # the same without what the other players gain, and without the Seer's role
    joker: Colour | None = None  # that goes best with a Seer's prediction
    role: bool = False  # whether a prediction is expected to bring the next round's Seer role


@lru_cache(maxsize=2048)
def _moves(rules: Rules, position: Position) -> dict[Move, Position]:
    return {move: rules.after(position, move) for move in rules.moves(position) if move.picked}


def actions(now: Round, seat: int) -> list[Action]:
    """All that the player may do, if it is their turn to decide."""
    if seat not in now.waiting or now.phase is Phase.THROW:
        return []
    if now.phase is Phase.PREDICT:
        return [Predict(seat, cell) for cell in now.legal_cells(seat)]
    if now.phase is Phase.JOKER:
        return [NameJoker(colour) for colour in COLOURS]
    scorings: list[Action] = [Score(seat), Score(seat, True)] if now.fool_cell(seat) else [Score(seat)]
    if now.phase is Phase.SEER:
        return [*scorings, *_moves(now.rules, now.position)]
    return [*scorings, Stay(seat)] if now.phase is Phase.RIDE else scorings


def event_for(now: Round, action: Action) -> Event:
    """The event that carries out an action."""
    if not isinstance(action, Move):
        return action
    showing = {
        face: [index for index in now.movable if now.faces[index] is face] for face in set(action.picked)
    }
    positions = tuple(sorted(showing[face].pop() for face in action.picked))
    return Turn(positions, tuple(action.turn_to)) if action.turn_to else Rethrow(positions)


def action_of(now: Round, event: Event) -> Action | None:
    """The action that an event carries out; None where nobody decides."""
    if isinstance(event, Rethrow | Turn):
        picked = Dice([face for index, face in enumerate(now.faces) if face and index in event.positions])
        return Move(picked, Dice(event.faces) if isinstance(event, Turn) else NO_DICE)
    return event if isinstance(event, Predict | NameJoker | Stay | Score) else None


class Outlook:
    """A round as it stands, measured by one yardstick."""

    def __init__(self, now: Round, yardstick: Yardstick) -> None:
        self.now = now
        self.rivalry = yardstick.rivalry / max(1, len(now.sheets) - 1)
        self.jokers: Jokers = _jokers(now.rules)
        self.stakes = cache(lambda seat: yardstick.stakes(now, seat))
        self._by_number: dict[tuple[object, ...], list[float]] = {}

    def plan(self, seat: int, colour: Colour, seers: Prediction, joker: Colour | None) -> Plan:
        """A player's best play with any number of a colour, given the Seer's prediction."""
        now = self.now
        if seat == now.seer:
            return seer_plan(now.rules, colour, joker, self.stakes(seat))
        return rider_plan(now.sheets[now.seer].bet(seers, joker, now.rules), colour, self.stakes(seat))

    def gain(self, seat: int, cell: Prediction, seers: Prediction, joker: Colour | None) -> float:
        """What a prediction is worth to the player who makes it."""
        key = (seat, cell.colour, seers, joker)
        if key not in self._by_number:
            self._by_number[key] = self.plan(*key).at(self.now.position)
        return self._by_number[key][cell.number - NUMBERS[0]]

    def weights(self, viewer: int, seats: Sequence[int]) -> dict[int, float]:
        """How much each of these players' gain counts for one of them, where it counts at all."""
        return {
            seat: 1 if seat == viewer else -self.rivalry for seat in seats if seat == viewer or self.rivalry
        }

    def running(self, seat: int) -> tuple[Plan, int]:
        """The plan of a player who is in the round, and its row."""
        cells = self.now.predictions
        plan = self.plan(seat, cells[seat].colour, cells[self.now.seer], self.now.joker)
        return plan, NUMBERS.index(cells[seat].number)

    def scoring(self, seat: int) -> tuple[float, float]:
        """What it is worth to score the dice as they lie, and to take the fool scoring."""
        bet, dice, stakes = self.now.bet(seat), self.now.dice, self.stakes(seat)
        row = NUMBERS.index(bet.prediction.number)
        return float(stakes.entry[row, bet.count(dice)]), float(stakes.fool[row, dice[Face.FOOL]])

    def options(self, seat: int) -> list[Option]:
        """Each of the player's actions with its worth, in the order of `actions`."""
        possible = actions(self.now, seat)
        moves = self._after_moves(seat) if self.now.phase is Phase.SEER else {}
        return [
            moves[action] if isinstance(action, Move) else self._option(seat, action) for action in possible
        ]

    def _option(self, seat: int, action: Predict | NameJoker | Stay | Score) -> Option:
        now = self.now
        if isinstance(action, Predict):
            return self._predicting(action)
        if isinstance(action, NameJoker):
            return Option(action, *self._lineup(seat, now.picks, [action.colour]))
        if isinstance(action, Stay):
            plan, row = self.running(seat)
            worth = float(plan.stay[row, plan.lens.index(now.position)])
            return Option(action, worth, worth)
        own = self.scoring(seat)[action.fool]
        riders = now.still_in[1:] if now.phase is Phase.SEER and self.rivalry else ()
        return Option(action, own - self.rivalry * sum(max(self.scoring(rider)) for rider in riders), own)

    def _after_moves(self, seat: int) -> dict[Move, Option]:
        moves = _moves(self.now.rules, self.now.position)
        parts = {}
        for player, weight in self.weights(seat, self.now.still_in).items():
            plan, row = self.running(player)
            parts[player] = weight * plan.best[row].take(list(map(plan.lens.index, moves.values())))
        total = sum(parts.values(), 0 * parts[seat])
        return dict(zip(moves, map(Option, moves, total.tolist(), parts[seat].tolist()), strict=True))

    def _lineup(self, viewer: int, picks: Sequence[Predict], jokers: Jokers) -> tuple[float, float]:
        """What some predictions are worth to one of those who made them: in all, and their own alone."""
        cells = {pick.seat: pick.cell for pick in picks}
        parts = {
            seat: weight * fmean([self.gain(seat, cells[seat], picks[0].cell, joker) for joker in jokers])
            for seat, weight in self.weights(viewer, list(cells)).items()
        }
        return sum(parts.values()), parts[viewer]

    def _predicting(self, pick: Predict) -> Option:
        now, seat = self.now, pick.seat
        picks = [*now.picks, pick]
        seers = picks[0].cell
        likely = _likely_jokers(now.rules, now.position, seers, RoundPoints().stakes(now, now.seer))
        if self.rivalry:
            for later in _round_the_table(now)[_round_the_table(now).index(seat) + 1 :]:
                picks += self._reply(later, picks, likely)
        role = len(now.sheets) > 1 and now.next_seer(*picks[len(now.picks) :]) == seat
        joker = None
        if seat == now.seer:
            ordered = sorted(self.jokers, key=lambda joker: joker != seers.colour)
            worths = [self._lineup(seat, picks, [joker])[0] for joker in ordered]
            joker = next(j for j, worth in zip(ordered, worths, strict=True) if worth > max(worths) - TIE)
        worth, own = self._lineup(seat, picks, [joker] if seat == now.seer else likely)
        return Option(pick, worth + role * self.stakes(seat).role, own, joker, role)

    def _reply(self, seat: int, picks: list[Predict], jokers: Jokers) -> list[Predict]:
        """What a later player is expected to predict: the best for their own sheet and role, as things stand."""
        taken, seers = [pick.cell for pick in picks], picks[0].cell
        gains = {
            cell: sum([self.gain(seat, cell, seers, joker) for joker in jokers]) / len(jokers)
            for cell in self.now.sheets[seat].open_cells
            if cell not in taken
        }
        ranked = sorted(gains, key=gains.__getitem__, reverse=True)
        made, role = picks[len(self.now.picks) :], self.stakes(seat).role
        for cell in ranked:
            if gains[cell] + role < gains[ranked[0]]:
                break
            if self.now.next_seer(*made, Predict(seat, cell)) == seat:
                return [Predict(seat, cell)]
        return [Predict(seat, cell) for cell in ranked[:1]]


def _round_the_table(now: Round) -> list[int]:
    return [(now.seer + step) % len(now.sheets) for step in range(len(now.sheets))]


def _jokers(rules: Rules) -> Jokers:
    return COLOURS if rules.has_joker_colour else (None,)


@lru_cache(maxsize=1024)
def _likely_jokers(rules: Rules, position: Position, seers: Prediction, points: Stakes) -> Jokers:
    """What a rider expects, all alike: the colours best for the Seer's points; the Seer's own on a tie."""
    row = NUMBERS.index(seers.number)
    worth = {
        joker: seer_plan(rules, seers.colour, joker, points).at(position)[row] for joker in _jokers(rules)
    }
    best = [joker for joker in worth if worth[joker] > max(worth.values()) - TIE]
    return [seers.colour] if seers.colour in best else best
