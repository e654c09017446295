"""The player's choices, ranked by the exact points of this round. It needs no coach, and so no numpy."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from wizardprob.dice import Dice
from wizardprob.exact.odds import SeerOdds
from wizardprob.faces import COLOURS, Colour
from wizardprob.game.events import Event, NameJoker, Predict, Rethrow, Score, Stay, Turn
from wizardprob.game.round import Phase, Round
from wizardprob.rules import Move
from wizardprob.state.companion.retelling import ME
from wizardprob.state.table.moment import Moment

Action = Predict | NameJoker | Stay | Score | Move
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


def as_event(moment: Moment, action: Action) -> Event:
    """The event of a choice. Of equal dice, those that were lying stay."""
    if not isinstance(action, Move):
        return action
    now, lying = moment.round, moment.lying
    free = sorted(now.movable, key=lambda position: (position not in lying, position))
    picked: list[int] = []
    for face in action.picked:
        picked.append(
            [position for position in free if now.faces[position] is face and position not in picked][-1]
        )
    positions = tuple(sorted(picked))
    return Turn(positions, tuple(action.turn_to)) if action.turn_to else Rethrow(positions)


def as_action(now: Round, event: Event) -> Any:
    """The choice that an event makes."""
    if not isinstance(event, Rethrow | Turn):
        return event
    picked = Dice([face for position, face in enumerate(now.faces) if face and position in event.positions])
    return Move(picked, Dice(event.faces)) if isinstance(event, Turn) else Move(picked)
