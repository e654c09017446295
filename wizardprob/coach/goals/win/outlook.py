"""Each seat's chance to win in any position, and after each thing that a player may do."""

from collections.abc import Sequence
from math import prod

import numpy as np

from wizardprob.coach.goals.win import head_to_head, model, round_the_table
from wizardprob.coach.goals.win.at_the_dice import AtTheDice, after_each_action
from wizardprob.coach.goals.win.setting import Setting
from wizardprob.coach.practice.kernel import Floats
from wizardprob.coach.roster import moves_in_tree
from wizardprob.coach.round.options import ValuedAction, actions, seats_from_seer
from wizardprob.faces import COLOURS
from wizardprob.game.actions import event_for
from wizardprob.game.events import NameJoker, Predict
from wizardprob.game.game import Game
from wizardprob.game.round import Phase, Round
from wizardprob.support.caching import ENTRY, sized
from wizardprob.support.language import InputError, _, quoted

_LARGEST_FOR_EVERY_LINEUP = 60_000  # moves in the tree of two players
_FEW_LINEUPS = {3: 6, 4: 3, 5: 1}  # so many can be searched one by one, by the size of the table
_DIGITS = 13  # beyond them is only the rounding of floats, which would hide that something is certain


def _rounded(cases: Sequence[Floats | tuple[float, ...]]) -> list[tuple[float, ...]]:
    return list(map(tuple, (np.array(cases).round(_DIGITS).clip(0, 1) + 0.0).tolist()))


def _searches_every_lineup(now: Round) -> bool:
    return len(now.sheets) == 2 and moves_in_tree(now.rules, 4) <= _LARGEST_FOR_EVERY_LINEUP


@sized(lambda options: 5 * ENTRY * len(options), maxsize=16)
def win_options(now: Round, seat: int) -> list[ValuedAction]:
    """Each of a player's actions, in the order of `actions`. Its worth is the player's chance to win."""
    if not actions(now, seat):
        return []
    if now.phase is Phase.PREDICT:
        found = _predictions(now, seat)
        rounded = _rounded([option.chances for option in found])
    else:
        after = after_each_action(now, seat)
        found, rounded = [ValuedAction(action, 0, 0) for action in after], _rounded(list(after.values()))
    return [
        option._replace(worth=chances[seat], own=chances[seat], chances=chances)
        for option, chances in zip(found, rounded, strict=True)
    ]


def _predictions(now: Round, seat: int) -> list[ValuedAction]:
    if _searches_every_lineup(now):
        return head_to_head.predictions(Setting(now), seat)
    order = seats_from_seer(now)
    lineups = prod(len(now.legal_cells(other)) or 1 for other in order[order.index(seat) :])
    if now.card is None and lineups <= _FEW_LINEUPS[len(now.sheets)]:
        return [_followed(now, Predict(seat, cell)) for cell in now.legal_cells(seat)]
    return round_the_table.predictions(now, seat)


def _followed(now: Round, pick: Predict) -> ValuedAction:
    """A prediction by what follows when each later player, and the Seer with the joker, answers best."""
    now, joker = now.apply(pick), None
    while now.phase is Phase.PREDICT:
        now = now.apply(event_for(now, _best(now).action))
    if pick.seat == now.seer and now.phase is Phase.JOKER:
        worth = {option.action: option.worth for option in win_options(now, now.seer)}
        joker = max(COLOURS, key=lambda colour: (worth[NameJoker(colour)], colour == pick.cell.colour))
    role = now.next_seer() == pick.seat
    return ValuedAction(pick, 0, 0, joker, role, role, tuple(_chances(now)))


def _best(now: Round) -> ValuedAction:
    return max(win_options(now, now.waiting[0]), key=lambda option: option.worth)


def is_exact(now: Round) -> bool:
    """Whether the chances are solved exactly: for two players whose game ends with this round or the next."""
    if len(now.sheets) != 2 or any(sheet.carried.cells for sheet in now.sheets) or now.dice_skipped:
        return False
    if now.phase is Phase.PREDICT:
        if not _searches_every_lineup(now):
            return False
    elif not now.picks or any(now.legal_cells(seat) for seat in range(2) if seat not in now.predictions):
        return False
    done = dict(now.scored)
    to_play = [sheet.cells_left + (seat in done) for seat, sheet in enumerate(now.sheets)]
    is_last = any(sheet.finished for sheet in now.sheets) or to_play[now.seer] == 1
    is_last |= 1 - now.seer in now.predictions and to_play[1 - now.seer] == 1
    return is_last or (to_play == [2, 2] and now.card is None)


def win_chances(game: Game | Round) -> list[float]:
    """Each seat's chance to win, if all play well from here on. A shared win is split.

    >>> from wizardprob.game import Game, Setup
    >>> sheets = ["20 points, 8 x, 15 cells", "19 points, 7 x, 15 cells"]
    >>> game = Game(Setup(["A", "B"], real_dice=True, sheets=sheets)).predict("red 3").predict("blue 1")
    >>> win_chances(game.name_joker("red").throw("r r w b b y f"))
    [1.0, 0.0]
    """
    now = game.round if isinstance(game, Game) else game
    if not isinstance(now, Round):
        raise InputError(_("A game is needed here, not {given}.", given=quoted(game)))
    if len(now.sheets) == 1:
        return [1.0]
    return list(_rounded([_chances(now.for_calculating())])[0])


def _chances(now: Round) -> Floats | tuple[float, ...]:
    if now.phase is Phase.OVER or (now.phase is Phase.THROW and not now.picks):
        setting = Setting(now)
        return model.before_round(setting.weights, setting.tables, np.array([now.next_seer()]))[:, 0]
    if now.phase is Phase.RESULTS:
        setting = Setting(now)
        return setting.evaluation({}, now.still_in)(setting.tables, [], np.array([now.next_seer()]))[:, 0]
    if now.phase is Phase.THROW:
        return AtTheDice(now, now.seer).contest(now.joker).at(now.position)[:, 0]
    return _best(now).chances
