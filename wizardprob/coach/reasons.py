"""One plain sentence on why one action is better than another.

The advice decides which is better. The sentence names the main cause, with the exact odds of the round.
"""

from fractions import Fraction
from typing import NamedTuple

from wizardprob.coach.choosing import whole_game
from wizardprob.coach.round.options import ValuedAction
from wizardprob.exact.odds import RiderOdds, SeerOdds, Worth
from wizardprob.game.events import NameJoker, Predict, Score
from wizardprob.game.round import Round
from wizardprob.game.sheet import CROSSES_TO_END
from wizardprob.rules import NUMBERS, Move
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import N_, _

_SLIGHT = Fraction(1, 20)  # a difference in points or in chance that explains no prediction


class Cause(NamedTuple):
    """The same cause, told of the better action and of the worse."""

    praise: str
    blame: str


ROLE = Cause(
    N_("It should make you the next Seer, which is worth more than what “{other}” brings now."),
    N_("It will probably leave the Seer's role to another player."),
)
RIVALS = Cause(
    N_("It leaves the other players less than “{other}” does."),
    N_("It helps the other players more than it needs to."),
)
HITS = Cause(
    N_("An exact hit is more likely than with “{other}”: {hit} against {other_hit}."),
    N_("An exact hit is less likely: {hit} against {other_hit}."),
)
SURE = Cause(
    N_("It takes an X that is already on the table."),
    N_("It gives up an X that is already on the table."),
)
PAYS = Cause(
    N_("It brings more points this round than “{other}”: {points} against {other_points} on average."),
    N_("It brings fewer points this round: {points} against {other_points} on average."),
)
SCARCE = Cause(
    N_("The game ends after nine X, and “{other}” would spend one of them on fewer points."),
    N_("The game ends after nine X, and this would spend one of them on few points."),
)
TOO_SOON = Cause(
    N_("It is less likely than “{other}” to end the game while playing on still pays."),
    N_("The ninth X would end the game while playing on still pays."),
)
AVOID = Cause(
    N_("An X here is worth less to you than a near miss, and this steers clear of it better than “{other}”."),
    N_("An X here is worth less to you than a near miss, and this is a worse way to steer clear of it."),
)
RACE = Cause(
    N_("It brings you nearer to the nine X and the bonus than “{other}” does."),
    N_("It does less to bring you to the nine X and the bonus."),
)
FOOL_CELL = Cause(
    N_("It saves the fool cell, which is worth more later than what it would spare you now."),
    N_("The fool cell is worth more later than what it spares you now."),
)
FOOL_ROW = Cause(
    N_("It makes better use of your fool cells than “{other}”, counting their worth in later rounds."),
    N_("It makes worse use of your fool cells, counting their worth in later rounds."),
)
CELL = Cause(
    N_("It leaves you better cells for later rounds than “{other}” does."),
    N_("That cell is better saved for a later round."),
)
HARDLY = N_("It is nearly as good: it hardly matters which of the two cells you play now.")


def figures(now: Round, seat: int, option: ValuedAction) -> Worth:
    """The exact chance of an X and the expected points, if the rest of the round is played for points."""
    action = option.action
    if isinstance(action, Score):
        bet = now.bet(seat)
        hit = bet.hits(now.dice) and not action.fool
        points = 0 if action.fool else bet.points(now.dice) if hit else bet.entry(now.dice)
        return Worth(Fraction(hit), Fraction(points))
    joker = action.colour if isinstance(action, NameJoker) else option.joker or now.joker
    odds = now.odds(seat, action.cell if isinstance(action, Predict) else None, joker=joker)
    if isinstance(action, Move) and isinstance(odds, SeerOdds):
        move = odds.keeping(now.dice - action.picked, action.turn_to)
        return Worth(move.hit, move.points)
    return (
        odds.stay if isinstance(odds, RiderOdds) and seat in now.predictions else Worth(odds.hit, odds.points)
    )


def _is_fool_scoring(option: ValuedAction) -> bool:
    return isinstance(option.action, Score) and option.action.fool


def _shuns_hit(now: Round, seat: int) -> bool:
    """Whether the player would rather miss their prediction by one than hit it."""
    if seat not in now.predictions or (number := now.predictions[seat].number) > now.rules.dice:
        return False
    worth = whole_game(now).stakes(now, seat).entry[NUMBERS.index(number)]
    return bool(worth[number] < worth[number - 1])


def _cause(
    now: Round, seat: int, better: ValuedAction, worse: ValuedAction, good: Worth, bad: Worth
) -> Cause:
    own = better.own - worse.own
    if own < (better.worth - worse.worth) / 2:
        return ROLE if better.role and not worse.role else RIVALS
    if not isinstance(worse.action, Score) and _shuns_hit(now, seat):
        return AVOID
    slight = _SLIGHT if isinstance(better.action, Predict) else 0
    if good.points - bad.points > max(own / 4, slight):
        if good.hit == 1 > bad.hit and isinstance(better.action, Score):
            return SURE
        return HITS if good.hit - bad.hit > Fraction(1, 100) else PAYS
    sheet = now.sheets[seat]
    more_crosses = good.hit - bad.hit
    if sheet.fools_count_as_x:
        more_crosses += _is_fool_scoring(better) - _is_fool_scoring(worse)
    if more_crosses < -_SLIGHT and sheet.crosses + now.rules.stakes >= CROSSES_TO_END:
        return TOO_SOON
    within_reach = sheet.crosses + sheet.cells_left >= CROSSES_TO_END
    if isinstance(better.action, Predict) and isinstance(worse.action, Predict):
        higher = better.action.cell.number > worse.action.cell.number
        if higher and within_reach and len(now.sheets) == 1:
            return SCARCE
        return RACE if within_reach and more_crosses > _SLIGHT and len(now.sheets) > 1 else CELL
    if within_reach and abs(more_crosses) > _SLIGHT and not _is_fool_scoring(worse):
        return RACE if more_crosses > 0 else SCARCE
    return FOOL_CELL if _is_fool_scoring(worse) else FOOL_ROW


def why(now: Round, seat: int, option: ValuedAction, other: ValuedAction, other_name: str) -> str:
    """Why an action is better or worse than another."""
    own, others = figures(now, seat, option), figures(now, seat, other)
    if option.worth > other.worth:
        sentence = _cause(now, seat, option, other, own, others).praise
    elif isinstance(option.action, Predict) and other.worth - option.worth < _SLIGHT:
        sentence = HARDLY
    else:
        sentence = _cause(now, seat, other, option, others, own).blame
    digits = 2 if abs(own.points - others.points) >= Fraction(1, 100) else 4
    return _(
        sentence,
        other=other_name,
        hit=percent(own.hit),
        other_hit=percent(others.hit),
        points=decimal(own.points, digits),
        other_points=decimal(others.points, digits),
    )
