"""Bots that play as people do in their first games. They work out no chances."""

from collections.abc import Sequence
from dataclasses import dataclass

from wizardprob.dice import subsets
from wizardprob.faces import COLOURS
from wizardprob.game.actions import Action
from wizardprob.game.events import NameJoker, Predict, Score, Stay
from wizardprob.game.round import Phase, Round
from wizardprob.rules import Move


@dataclass(frozen=True)
class ThumbBot:
    """A bot that keeps the dice that count for it, and scores at its first hit."""

    as_seer: float  # it predicts the open number that is nearest to this
    as_rider: float
    follows_seer: bool  # whether it prefers the Seer's colour, and so seldom takes the role
    fool_from: int  # the smallest miss for which it takes a fool scoring

    def __call__(self, now: Round, seat: int) -> Sequence[Action]:
        """The actions among which it draws lots."""
        if now.phase is Phase.PREDICT:
            return self._predictions(now, seat)
        if now.phase is Phase.JOKER:
            return _jokers(now)
        bet = now.bet(seat)
        miss = abs(bet.count(now.dice) - bet.prediction.number)
        if miss and now.phase is Phase.RIDE:
            return [Stay(seat)]
        if miss and now.phase is Phase.SEER and (moves := _rethrows(now)):
            return moves
        return [Score(seat, miss >= self.fool_from and bool(now.fool_cell(seat)))]

    def _predictions(self, now: Round, seat: int) -> list[Action]:
        liked = self.as_seer if seat == now.seer else self.as_rider
        followed = now.picks[0].cell.colour if now.picks and self.follows_seer else None
        distances = {
            cell: abs(cell.number - liked) - (cell.colour == followed) for cell in now.legal_cells(seat)
        }
        return [Predict(seat, cell) for cell in distances if distances[cell] == min(distances.values())]


def _jokers(now: Round) -> list[Action]:
    """The Seer's own colour, unless the prediction is a 1."""
    cell = now.predictions[now.seer]
    return [NameJoker(colour) for colour in COLOURS if (colour == cell.colour) == (cell.number > 1)]


def _rethrows(now: Round) -> list[Action]:
    """With too few, all dice that do not count; with too many, the surplus. A card may allow fewer."""
    bet, free = now.bet(now.seer), now.rules.free(now.position)
    surplus = bet.count(now.dice) - bet.prediction.number
    unwanted = free.only(*bet.matches) if surplus > 0 else free.without(*bet.matches)
    size = min(surplus if surplus > 0 else len(free), len(unwanted), now.rules.rethrow_limit(now.position))
    return [Move(picked) for picked, _ways in subsets(unwanted, size) if picked]


BY_THUMB = {
    "novice": ThumbBot(as_seer=3, as_rider=2.5, follows_seer=True, fool_from=2),
    "casual": ThumbBot(as_seer=3.5, as_rider=1.5, follows_seer=False, fool_from=1),
}
