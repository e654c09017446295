"""The predictions at a larger table, by each player's margins and the auction for the Seer's role."""

from dataclasses import dataclass

import numpy as np

from wizardprob.coach.goals.win import model
from wizardprob.coach.goals.win.bidding import EVERY_CELL, UNAVAILABLE, Bid, BiddingModel, after_each_cell
from wizardprob.coach.goals.win.margins import Margins, even_lots, margins
from wizardprob.coach.goals.win.setting import Setting
from wizardprob.coach.practice.kernel import Floats
from wizardprob.coach.round.options import Jokers, Outlook, ValuedAction, seats_from_seer
from wizardprob.coach.round.plans import TIE
from wizardprob.coach.round.stakes import Stakes, column_of
from wizardprob.faces import COLOURS
from wizardprob.game.events import Predict
from wizardprob.game.round import Round
from wizardprob.game.sheet import CROSSES_TO_END
from wizardprob.rules import CELLS, NUMBERS, Prediction
from wizardprob.support.caching import sized

# Chosen by what they cost against the real answers of `expert` and `ambitious` bots. At a large table
# somebody usually wants the role.
_SMALL_TABLE, _LARGE_TABLE = BiddingModel(0.6, (1, 0.5)), BiddingModel(1, (1,))
_SAMPLES = {2: 96, 3: 96, 4: 60, 5: 40}  # of the others' endings, by the size of the table
_LEAST = 1e-4  # a sum of margins is too rough to call anything certain


@dataclass(frozen=True, eq=False)
class _ByMargins:
    """The yardstick by which each player minds their own margin."""

    margins: Margins
    by_seat: list[Stakes]
    rivalry: float = 0

    def stakes(self, now: Round, seat: int) -> Stakes:
        return self.by_seat[seat]


@sized(lambda found: 3 * found.margins.own.nbytes, maxsize=4)
def _by_margins(now: Round) -> _ByMargins:
    seats = len(now.sheets)
    found = margins(model.in_single_precision(seats), Setting(now).open_round, even_lots(_SAMPLES[seats]))
    by_seat = zip(found.own[..., 0], now.sheets, strict=True)
    return _ByMargins(found, [Stakes(own, now.rules, sheet.fools_used) for own, sheet in by_seat])


def _yardstick(now: Round) -> _ByMargins:
    """Until the end is near, predictions hardly change the others' margins, so one set serves the round."""
    is_near_end = any(
        sheet.crosses + 2 * now.rules.stakes >= CROSSES_TO_END or sheet.cells_left <= 2
        for sheet in now.sheets
    )
    return _by_margins(now if is_near_end else Round.begin(now.sheets, now.seer, now.card))


def _seers_plan(outlook: Outlook, cell: Prediction) -> tuple[float, Jokers]:
    """The Seer's margin with a cell, and the joker colours that give it: their own alone, if it does."""
    seer, column = outlook.now.seer, column_of(cell)
    worth = {joker: outlook.gains(seer, cell.colour, [joker], cell)[column] for joker in outlook.jokers}
    best = [joker for joker in worth if worth[joker] > max(worth.values()) - TIE]
    return worth[best[0]], [cell.colour] if cell.colour in best else best


def _riders_margins(outlook: Outlook, seat: int, seers: Prediction, jokers: Jokers) -> Floats:
    """A rider's margin with each of the twenty cells."""
    return np.concatenate([outlook.gains(seat, colour, jokers, seers) for colour in COLOURS])


def predictions(now: Round, seat: int) -> list[ValuedAction]:
    """What each cell is worth to the player."""
    cells, yardstick = now.legal_cells(seat), _yardstick(now)
    outlook, stakes = Outlook(now, yardstick), yardstick.margins
    spread = stakes.spread[..., 0]
    plans = {
        cell: _seers_plan(outlook, cell) for cell in (cells if seat == now.seer else [now.picks[0].cell])
    }

    # The Seer's cell for each of the twenty that the player might predict. Those not legal are never read.
    seers = [cell if cell in plans else next(iter(plans)) for cell in CELLS]

    def margins_of(rider: int) -> Floats:
        """As [the rider's cell, the player's cell]."""
        given = {
            cell: _riders_margins(outlook, rider, cell, jokers) for cell, (_own, jokers) in plans.items()
        }
        return np.array([given[cell] for cell in seers]).T

    chances = stakes.base + spread[now.seer, :, None] * [plans[cell][0] for cell in seers]
    for pick in now.picks[1:]:
        chances += spread[pick.seat, :, None] * margins_of(pick.seat)[CELLS.index(pick.cell)]
    colours, columns = np.divmod(EVERY_CELL, len(NUMBERS))
    bids = Bid(np.full_like(columns, seat), columns)
    if seat != now.seer:
        chances += spread[seat, :, None] * margins_of(seat).diagonal()
        colours, holder = np.array([COLOURS.index(seers[0].colour)]), now.next_seer()
        bid = Bid(np.array([holder]), np.array([column_of(now.predictions[holder])]))
        bids = bid.after(now.seer, colours, seat, EVERY_CELL)
    order, later = seats_from_seer(now), {}
    for rider in order[order.index(seat) + 1 :]:
        is_legal = np.array([[cell in now.legal_cells(rider)] for cell in CELLS])
        later[rider] = np.where(is_legal, margins_of(rider), UNAVAILABLE)[..., None]
    manner = _SMALL_TABLE if len(now.sheets) <= 3 else _LARGE_TABLE
    added, roles = after_each_cell(stakes, now.seer, colours, bids, later, manner)
    chances += added[..., 0]

    options = []
    for cell in cells:
        case = CELLS.index(cell)
        shares = _as_chances(chances[:, case], seat)
        joker = plans[cell][1][0] if seat == now.seer else None
        role = float(roles[seat, case, 0])
        options.append(
            ValuedAction(Predict(seat, cell), shares[seat], shares[seat], joker, role > 1 / 2, role, shares)
        )
    return options


def _as_chances(sums: Floats, seat: int) -> tuple[float, ...]:
    """Sums of margins, made to lie between 0 and 1 and to add up to 1. The player's own changes least."""
    chances = np.clip(sums, _LEAST, 1 - _LEAST)
    own = chances[seat]
    chances *= (1 - own) / (chances.sum() - own)
    chances[seat] = own
    return tuple(chances.tolist())
