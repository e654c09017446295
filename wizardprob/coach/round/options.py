"""Everything a player may do now, and what it is worth by some yardstick.

All of it works on a `Round`, which holds no seed: nothing here can know a future die.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from wizardprob.coach.goals.yardsticks import RoundPoints, Yardstick
from wizardprob.coach.roster import check_cards
from wizardprob.coach.round.plans import TIE, SeerPlan, rider_plan, seer_plan
from wizardprob.coach.round.stakes import Stakes
from wizardprob.coach.round.tree import lens
from wizardprob.faces import COLOURS, Colour, Face
from wizardprob.game.actions import Action
from wizardprob.game.events import NameJoker, Predict, Score, Stay
from wizardprob.game.round import Phase, Round
from wizardprob.rules import NUMBERS, Move, Position, Prediction, Rules
from wizardprob.support.caching import ENTRY, sized

Jokers = Sequence[Colour | None]
Lineup = Sequence[Predict]  # a round's predictions, the Seer's first
_ROWS = {number: row for row, number in enumerate(NUMBERS)}
# The shares of its worth that later players may pay for the Seer's role, each as likely. A rider who expects
# only keen ones overbids.
_KEENNESS = (1, 0.5)


class ValuedAction(NamedTuple):
    """An action, and what it is worth."""

    action: Action
    worth: float
    own: float  # the same without what the other players gain, and without the Seer's role
    joker: Colour | None = None  # that goes best with a Seer's prediction
    role: bool = False  # whether a prediction is expected to bring the next round's Seer role
    role_chance: float = 0  # how likely it is to, where the goal is the win
    chances: tuple[float, ...] = ()  # each seat's chance to win, where that is the goal


@sized(lambda moves: 2 * ENTRY * len(moves), maxsize=512)
def _moves(rules: Rules, position: Position) -> dict[Move, Position]:
    return {move: rules.after(position, move) for move in rules.moves(position) if move.picked}


@lru_cache(maxsize=32)
def _views(rules: Rules, position: Position) -> Callable[[Colour, Colour, Colour | None], Hashable]:
    """Which tree a Seer's colour, a player's colour and the joker make, and where the position is in it."""

    def view(seers: Colour, colour: Colour, joker: Colour | None) -> Hashable:
        seen = lens(rules, rules.matches(seers, joker), rules.matches(colour, joker))
        return seen.die, seen.index(position)

    return cache(view)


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


class Outlook:
    """A round as it stands, measured by one yardstick."""

    def __init__(self, now: Round, yardstick: Yardstick) -> None:
        check_cards([now.card])
        self.now = now
        self.rivalry = yardstick.rivalry / max(1, len(now.sheets) - 1)
        self.jokers: Jokers = joker_colours(now.rules)
        self.stakes = cache(lambda seat: yardstick.stakes(now, seat))
        self._views = _views(now.rules, now.position)
        self._gains: dict[tuple[object, ...], list[float]] = {}

    def plan(self, seat: int, colour: Colour, joker: Colour | None, seers: Prediction) -> SeerPlan:
        """A player's best play with any number of a colour. A rider's depends on the Seer's prediction."""
        now = self.now
        if seat == now.seer:
            return seer_plan(now.rules, colour, joker, self.stakes(seat))
        return rider_plan(now.sheets[now.seer].bet(seers, joker, now.rules), colour, self.stakes(seat))

    def gains(self, seat: int, colour: Colour, jokers: Jokers, seers: Prediction) -> list[float]:
        """What each number of a colour is worth to the player who predicts it, on average over the jokers."""
        cases = []
        for joker in jokers:  # Colours that the dice and the rules cannot tell apart share one plan.
            key = seat, seat != self.now.seer and seers.number, self._views(seers.colour, colour, joker)
            if key not in self._gains:
                self._gains[key] = self.plan(seat, colour, joker, seers).at(self.now.position)
            cases.append(self._gains[key])
        return [sum(worths) / len(cases) for worths in zip(*cases, strict=True)] if cases[1:] else cases[0]

    def weights(self, viewer: int, seats: Sequence[int]) -> dict[int, float]:
        """How much each of these players' gain counts for one of them, where it counts at all."""
        return {
            seat: 1 if seat == viewer else -self.rivalry for seat in seats if seat == viewer or self.rivalry
        }

    def running(self, seat: int) -> tuple[SeerPlan, int]:
        """The plan of a player who is in the round, and its row."""
        cells = self.now.predictions
        plan = self.plan(seat, cells[seat].colour, self.now.joker, cells[self.now.seer])
        return plan, _ROWS[cells[seat].number]

    def scoring(self, seat: int) -> tuple[float, float]:
        """What it is worth to score the dice as they lie, and to take the fool scoring."""
        bet, dice, stakes = self.now.bet(seat), self.now.dice, self.stakes(seat)
        row = _ROWS[bet.prediction.number]
        return float(stakes.entry[row, bet.count(dice)]), float(stakes.fool[row, dice[Face.FOOL]])

    def options(self, seat: int) -> list[ValuedAction]:
        """Each of the player's actions with its worth, in the order of `actions`."""
        possible = actions(self.now, seat)
        moves = self._after_moves(seat) if self.now.phase is Phase.SEER else {}
        return [
            moves[action] if isinstance(action, Move) else self._option(seat, action) for action in possible
        ]

    def _option(self, seat: int, action: Predict | NameJoker | Stay | Score) -> ValuedAction:
        now = self.now
        if isinstance(action, Predict):
            return self._predicting(action)
        if isinstance(action, NameJoker):
            return ValuedAction(action, *self._lineups(seat, [now.picks], [action.colour]))
        if isinstance(action, Stay):
            plan, row = self.running(seat)
            worth = float(plan.stay[row, plan.lens.index(now.position)])
            return ValuedAction(action, worth, worth)
        own = self.scoring(seat)[action.fool]
        riders = now.still_in[1:] if now.phase is Phase.SEER and self.rivalry else ()
        return ValuedAction(
            action, own - self.rivalry * sum(max(self.scoring(rider)) for rider in riders), own
        )

    def _after_moves(self, seat: int) -> dict[Move, ValuedAction]:
        moves = _moves(self.now.rules, self.now.position)
        parts = {}
        for player, weight in self.weights(seat, self.now.still_in).items():
            plan, row = self.running(player)
            parts[player] = weight * plan.best[row].take(list(map(plan.lens.index, moves.values())))
        total = sum(parts.values(), 0 * parts[seat])
        return dict(zip(moves, map(ValuedAction, moves, total.tolist(), parts[seat].tolist()), strict=True))

    def _lineups(self, viewer: int, lineups: Sequence[Lineup], jokers: Jokers) -> tuple[float, float]:
        """What equally likely line-ups are worth to a player in them: in all, and their own cell alone."""
        own = others = 0.0
        for seat, cell in ((pick.seat, pick.cell) for picks in lineups for pick in picks):
            if seat == viewer or self.rivalry:
                gain = self.gains(seat, cell.colour, jokers, lineups[0][0].cell)[_ROWS[cell.number]]
                own, others = (own + gain, others) if seat == viewer else (own, others + gain)
        return (own - self.rivalry * others) / len(lineups), own / len(lineups)

    def _predicting(self, pick: Predict) -> ValuedAction:
        now, seat = self.now, pick.seat
        seers = (*now.picks, pick)[0].cell
        likely = likely_jokers(now, seers)
        lineups = self._expected_lineups(pick, likely)
        next_seers = [now.next_seer(*picks[len(now.picks) :]) for picks in lineups]
        role = next_seers.count(seat) / len(lineups) if len(now.sheets) > 1 else 0
        cases: dict[Colour | None, Jokers] = {None: likely}
        if seat == now.seer:
            cases = {joker: [joker] for joker in sorted(self.jokers, key=lambda joker: joker != seers.colour)}
        worths = {joker: self._lineups(seat, lineups, jokers) for joker, jokers in cases.items()}
        joker = next(joker for joker in worths if worths[joker][0] > max(worths.values())[0] - TIE)
        worth, own = worths[joker]
        return ValuedAction(pick, worth + role * self.stakes(seat).role, own, joker, role > 1 / 2)

    def _expected_lineups(self, pick: Predict, jokers: Jokers) -> list[Lineup]:
        """The predictions so far, this one and, where rivals count, those to expect of the later players."""
        order = seats_from_seer(self.now)
        later = order[order.index(pick.seat) + 1 :] if self.rivalry else []
        # The Seer counts on no favours: one keen player is enough to take the role.
        shares = _KEENNESS if later and pick.seat != self.now.seer else (1,)
        lineups: list[Lineup] = []
        for keenness in shares:
            picks = [*self.now.picks, pick]
            for seat in later:
                picks += self._reply(seat, picks, jokers, keenness)
            lineups.append(picks)
        return lineups

    def _reply(self, seat: int, picks: list[Predict], jokers: Jokers, keenness: float) -> list[Predict]:
        """What a later player is expected to predict: the best for their sheet and role as things stand."""
        taken = [pick.cell for pick in picks]
        by_colour = {colour: self.gains(seat, colour, jokers, taken[0]) for colour in COLOURS}
        cells = (cell for cell in self.now.sheets[seat].open_cells if cell not in taken)
        gains = {cell: by_colour[cell.colour][_ROWS[cell.number]] for cell in cells}
        ranked = sorted(gains, key=gains.__getitem__, reverse=True)
        made, role = picks[len(self.now.picks) :], keenness * self.stakes(seat).role
        for cell in ranked:
            if gains[cell] + role < gains[ranked[0]]:
                break
            if self.now.next_seer(*made, Predict(seat, cell)) == seat:
                return [Predict(seat, cell)]
        return [Predict(seat, cell) for cell in ranked[:1]]


def seats_from_seer(now: Round) -> list[int]:
    """The seats in the order in which they predict."""
    return [(now.seer + step) % len(now.sheets) for step in range(len(now.sheets))]


def joker_colours(rules: Rules) -> Jokers:
    """What the Seer may name: None alone in a round without a joker colour."""
    return COLOURS if rules.has_joker_colour else (None,)


def likely_jokers(now: Round, seers: Prediction) -> Jokers:
    """What a rider expects, all alike: the colours best for the Seer's points; the Seer's own on a tie."""
    return _best_jokers(now.rules, now.position, seers, RoundPoints().stakes(now, now.seer))


@lru_cache(maxsize=1024)
def _best_jokers(rules: Rules, position: Position, seers: Prediction, points: Stakes) -> Jokers:
    row = _ROWS[seers.number]
    worth = {
        joker: seer_plan(rules, seers.colour, joker, points).at(position)[row]
        for joker in joker_colours(rules)
    }
    best = [joker for joker in worth if worth[joker] > max(worth.values()) - TIE]
    return [seers.colour] if seers.colour in best else best
