"""How the bots that calculate choose among their actions, and what breaks a tie for them and the advice."""

from collections.abc import Sequence

from wizardprob.coach.bots import Bot
from wizardprob.coach.goals.lead import Lead
from wizardprob.coach.goals.win.outlook import win_options
from wizardprob.coach.goals.yardsticks import FinalScore, RoundPoints, Yardstick
from wizardprob.coach.round.options import Outlook, ValuedAction, actions
from wizardprob.coach.round.plans import TIE
from wizardprob.exact.strategies import effort
from wizardprob.game.actions import Action
from wizardprob.game.events import NameJoker, Score, Stay
from wizardprob.game.round import Phase, Round
from wizardprob.rules import Move

_ROLE_BONUS = 1  # what the ambitious bot adds to a prediction that would make it the next Seer
_LEAD = Lead()


def whole_game(now: Round) -> FinalScore | Lead:
    """The yardstick of the advice."""
    return FinalScore() if len(now.sheets) == 1 else _LEAD


def reluctance(now: Round, action: Action) -> tuple[int, int]:
    """What decides between equally good actions: score plainly, name one's own colour, move few dice."""
    if isinstance(action, Move):
        return effort(action)
    if isinstance(action, NameJoker):
        return 0, action.colour != now.predictions[now.seer].colour
    return 0, (action.fool - 1 if isinstance(action, Score) else isinstance(action, Stay))


def favourites(now: Round, options: Sequence[ValuedAction]) -> list[Action]:
    """The best actions, by the tie rule."""
    best = max(option.worth for option in options)
    equal = {option.action: reluctance(now, option.action) for option in options if option.worth > best - TIE}
    least = min(equal.values())
    return [action for action in equal if equal[action] == least]


def playing_for(yardstick: Yardstick, role_bonus: float = 0) -> Bot:
    """The bot that does what is best by a yardstick."""

    def bot(now: Round, seat: int) -> list[Action]:
        options = Outlook(now, yardstick).options(seat)
        if role_bonus and now.phase is Phase.PREDICT:
            options = [option._replace(worth=option.worth + role_bonus * option.role) for option in options]
        return favourites(now, options)

    return bot


def points_of_round(now: Round, seat: int) -> dict[Action, float]:
    """What each action brings in this round. It decides between actions that win equally often."""
    return {option.action: option.worth for option in Outlook(now, RoundPoints()).options(seat)}


def _expert(now: Round, seat: int) -> Sequence[Action]:
    return playing_for(whole_game(now))(now, seat)


def _master(now: Round, seat: int) -> Sequence[Action]:
    """Alone there is nobody to beat, so the master plays for the score."""
    if len(now.sheets) == 1:
        return _expert(now, seat)
    if len(possible := actions(now, seat)) == 1:
        return possible
    options = win_options(now, seat)
    best = max(option.worth for option in options)
    equal = [option for option in options if option.worth > best - TIE]
    if equal[1:]:
        points = points_of_round(now, seat)
        equal = [option._replace(worth=points[option.action]) for option in equal]
    return favourites(now, equal)


CALCULATING: dict[str, Bot] = {
    "random": actions,
    "greedy": playing_for(RoundPoints()),
    "ambitious": playing_for(RoundPoints(), _ROLE_BONUS),
    "expert": _expert,
    "master": _master,
}
