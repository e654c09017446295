"""The player's choices, ranked by the exact points of this round. It needs no coach, and so no numpy."""

from fractions import Fraction
from functools import lru_cache

from wizardprob.exact.odds import SeerOdds
from wizardprob.faces import COLOURS, Colour
from wizardprob.game.actions import Action
from wizardprob.game.events import NameJoker, Predict, Score, Stay
from wizardprob.game.round import Phase, Round
from wizardprob.rules import Move
from wizardprob.state.companion.retelling import ME

Costs = dict[Action, Fraction]  # against the best choice, which comes first


@lru_cache(maxsize=8)
def costs_in_round(now: Round, policy: str, joker: Colour | None) -> Costs:
    """What each choice gives away. Among equals, the simplest comes first."""
    worth = _points(now, policy, joker)
    best = max(worth.values())
    return {action: best - worth[action] for action in sorted(worth, key=worth.__getitem__, reverse=True)}


def _points(now: Round, policy: str, joker: Colour | None) -> dict[Action, Fraction]:
    if now.phase is Phase.PREDICT:
        cells = now.legal_cells(ME)
        return {Predict(ME, cell): now.odds(ME, cell, policy=policy, joker=joker).points for cell in cells}
    if now.phase is Phase.JOKER:
        return {NameJoker(colour): now.odds(ME, policy=policy, joker=colour).points for colour in COLOURS}
    bet = now.bet(ME)
    scoring = bet.points(now.dice) if bet.hits(now.dice) else bet.entry(now.dice)
    worth: dict[Action, Fraction] = {Score(ME): Fraction(scoring)}
    if now.fool_cell(ME):
        worth[Score(ME, fool=True)] = Fraction()
    if now.phase is Phase.SCORE:
        return worth
    odds = now.odds(ME, policy=policy)
    if isinstance(odds, SeerOdds):
        return worth | {Move(keep.picked, keep.turn_to): keep.points for keep in odds.keeps if keep.picked}
    return worth | {Stay(ME): odds.stay.points}


def usual_move(now: Round) -> Move:
    """What a Seer who plays for this round's points does."""
    odds = now.odds(now.seer)
    assert isinstance(odds, SeerOdds)
    return Move(odds.keeps[0].picked, odds.keeps[0].turn_to)
