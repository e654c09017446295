"""The predictions as an auction: the highest number in another colour takes the Seer's role.

All that a later player needs to know of the earlier ones is who holds the role, and by which number. So the
auction is solved backward from the last player. Nobody knows how keen the others are on the role, so each is
expected to choose a good cell, but not always the best.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wizardprob.coach.goals.win.margins import Margins
from wizardprob.coach.goals.win.model import softmax
from wizardprob.coach.practice.kernel import Floats
from wizardprob.coach.practice.solver import Indices
from wizardprob.faces import COLOURS
from wizardprob.rules import CELLS, NUMBERS

UNAVAILABLE = -10.0  # the margin of a cell that cannot be predicted
_COLUMNS = np.arange(len(NUMBERS))
EVERY_CELL = np.arange(len(CELLS))[:, None]  # one case for each cell, as [case, table]


class BiddingModel(NamedTuple):
    """How later players are expected to choose."""

    wavering: float  # a choice that is so many points worse is made e times less often
    keenness: tuple[float, ...]  # the shares of its worth that they pay for the role, all alike


class Bid(NamedTuple):
    """Who would be the next Seer if nobody else predicted, and by which column, for each case and table."""

    holder: Indices
    column: Indices

    def after(self, seer: int, seers_colour: Indices, seat: int, cells: Indices) -> "Bid":
        """The bid after a rider predicts a cell, given by its place in `CELLS`."""
        colours, columns = np.divmod(cells, len(NUMBERS))
        takes = (colours != seers_colour) & ((self.holder == seer) | (columns > self.column))
        return Bid(np.where(takes, seat, self.holder), np.where(takes, columns, self.column))


class Offer(NamedTuple):
    """A later player's margins, given the Seer's cell. The trailing axes count the cases and tables."""

    seat: int
    along: Floats  # of the best cell in the Seer's colour
    against: Floats  # [column], of the best cell in another colour


def auction(stakes: Margins, seer: int, later: Sequence[Offer], manner: BiddingModel) -> Floats:
    """What the later players and the role add to the chances: [holder, holder's column, viewer, case, table].

    The holder is the one who would be the next Seer if nobody else predicted. After the viewers comes, for
    each seat, the chance that it ends up with the role.
    """
    seats = len(stakes.role)
    holds = np.broadcast_to(np.eye(seats, dtype=stakes.role.dtype)[:, None, :, None], stakes.role.shape)
    outcome = np.concatenate([stakes.role, holds], axis=2)[..., None, :]
    spread = np.concatenate([stakes.spread, 0 * stakes.spread], axis=1)
    highest = np.where(np.arange(len(outcome))[:, None] == seer, -1, _COLUMNS)
    outbids = (highest[..., None] < _COLUMNS)[..., None, None]  # [holder, holder's column, column bid, …]
    for seat, along, against in reversed(later):
        # The third axis is the player's choice: first to leave the role where it is, then to bid each column.
        quiet = np.maximum(np.where(outbids, UNAVAILABLE, against).max(axis=2), along)[:, :, None]
        gains = np.concatenate([quiet, np.where(outbids, against, UNAVAILABLE)], axis=2)
        if_quiet, if_bidding = outcome[:, :, None, seat], outcome[seat, :, seat]
        if_bidding = np.broadcast_to(if_bidding, (*highest.shape, *if_bidding.shape))
        onward = np.concatenate([if_quiet, if_bidding], axis=2)

        temperature = manner.wavering * stakes.point[seat]
        by_keenness = [softmax((gains + share * onward) / temperature, 2) for share in manner.keenness]
        choices = np.mean(by_keenness, axis=0)

        gained = (choices * np.where(gains > UNAVAILABLE, gains, 0)).sum(axis=2)
        after_quiet = choices[:, :, :1] * outcome
        after_bids = (choices[:, :, 1:, None] * outcome[seat]).sum(axis=2)
        outcome = gained[:, :, None] * spread[seat, :, None] + after_quiet + after_bids
    return outcome


def after_each_cell(
    stakes: Margins,
    seer: int,
    seers_colour: Indices,
    bid: Bid,
    later: Mapping[int, Floats],
    manner: BiddingModel,
) -> tuple[Floats, Floats]:
    """What the later players and the role add after a player predicts each cell, and who gets the role.

    Both are [seat, cell, table].
    `later` has each later seat's margins in their order, as [their cell, the player's cell, table].
    """
    offers = []
    in_seers_colour = (np.arange(len(COLOURS))[:, None, None] == seers_colour)[:, None]
    for seat, gains in later.items():
        gains = np.where(EVERY_CELL[:, None] == EVERY_CELL, UNAVAILABLE, gains)
        gains = gains.reshape(len(COLOURS), len(NUMBERS), *gains.shape[1:])
        along = np.where(in_seers_colour, gains, UNAVAILABLE).max(axis=(0, 1))
        offers.append(Offer(seat, along, np.where(in_seers_colour, UNAVAILABLE, gains).max(axis=0)))
    outcome = auction(stakes, seer, offers, manner)
    cases = EVERY_CELL if later else 0 * EVERY_CELL
    added = outcome[bid.holder, bid.column, :, cases, np.arange(outcome.shape[-1])]
    chances, roles = np.split(np.moveaxis(added, -1, 0), 2)
    return chances, roles
