"""One plain sentence on why one action wins more often. Each claim is checked in the position."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from wizardprob.coach.goals.win import model
from wizardprob.coach.goals.win.at_the_dice import AtTheDice, Facts, after_each_action
from wizardprob.coach.goals.win.setting import Setting
from wizardprob.coach.goals.yardsticks import RoundPoints
from wizardprob.coach.reasons import CELL, HARDLY, HITS, PAYS, SURE, Cause, figures
from wizardprob.coach.round.options import Outlook, ValuedAction, likely_jokers, seats_from_seer
from wizardprob.coach.round.stakes import column_of
from wizardprob.game.actions import Action
from wizardprob.game.events import Predict, Score
from wizardprob.game.round import Phase, Round
from wizardprob.rules import Prediction
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import N_, _, ngettext

_SLIGHT = 0.01  # a difference in chance or in points that explains nothing
_SLIGHT_FOR_CELLS = 0.05
_NOTABLE = 0.15  # a difference in the chance of the Seer's role
_HARDLY = 0.002  # a cost of a prediction that the model cannot be sure of

CERTAIN = Cause(
    N_("It wins for certain, while “{other}” wins only {other_chance} of the time."),
    N_("It gives up a certain win."),
)
LAST_HOPE = Cause(
    N_("It keeps your chance alive: after “{other}” you cannot win any more."),
    N_("After this you cannot win any more."),
)
ONLY_WAY = Cause(N_("{need}, and only this can still do it."), N_("{need}, and this cannot do it."))
LIKELIER_WAY = Cause(
    N_("{need}. This wins {chance} of the time, and “{other}” {other_chance}."),
    N_("{need}. This wins {chance} of the time, and the best choice {other_chance}."),
)
WINS_NOW = Cause(
    N_("It is more likely than “{other}” to end the game now with your win: {wins} against {other_wins}."),
    N_("It is less likely to end the game now with your win: {wins} against {other_wins}."),
)
LOSES_NOW = Cause(
    N_("It is less likely than “{other}” to end the game now in defeat: {loses} against {other_loses}."),
    N_("It is more likely to end the game now in defeat: {loses} against {other_loses}."),
)
RIVALS = Cause(
    N_("It leaves the others fewer points this round than “{other}”: {theirs} against {other_theirs} each."),
    N_("It leaves the others more points this round: {theirs} against {other_theirs} each."),
)
SAVES_FOOL = Cause(
    N_("It is less likely than “{other}” to use up a fool cell, which you may need later."),
    N_("It is more likely to use up a fool cell, which you may need later."),
)
ROLE = Cause(
    N_("It should make you the next Seer, and “{other}” probably would not."),
    N_("It will probably leave the Seer's role to another player."),
)
MAYBE_ROLE = Cause(
    N_("It is more likely than “{other}” to make you the next Seer."),
    N_("It is less likely to make you the next Seer."),
)
RAISES = Cause(
    N_("Whoever wants the Seer's role must then risk a higher number than after “{other}”."),
    N_("It lets the players after you take the Seer's role with a lower number."),
)
BLOCKS = Cause(
    N_("Whoever predicts after you can expect fewer points than after “{other}”."),
    N_("Whoever predicts after you can then expect more points."),
)
ALL_IN_ALL = Cause(
    N_("Over all the ways that the round can end, it wins more often than “{other}”."),
    N_("Over all the ways that the round can end, it wins less often than the best choice."),
)


class Reasons:
    """The reasons for one player's decision. What they rest on is worked out once, when first needed."""

    def __init__(self, now: Round, seat: int, options: Sequence[ValuedAction]) -> None:
        self.now, self.seat, self.options = now, seat, options
        self._of_cells: dict[Action, Facts] = {}

    @cached_property
    def _of_dice(self) -> dict[Action, Facts]:
        after = after_each_action(self.now, self.seat, facts=True)
        return {action: Facts(*after[action][len(self.now.sheets) :].round(12).tolist()) for action in after}

    @cached_property
    def _needed(self) -> int | None:
        return AtTheDice(self.now, self.seat).points_needed()

    def facts(self, option: ValuedAction) -> Facts:
        """What an action leads to. For a prediction these are the round's odds, as the table shows them."""
        if not isinstance(option.action, Predict):
            return self._of_dice[option.action]
        if option.action not in self._of_cells:
            hit, points = map(float, figures(self.now, self.seat, option))
            self._of_cells[option.action] = Facts(hit, points, 0, self._left_to_others(option.action), 0, 0)
        return self._of_cells[option.action]

    @cached_property
    def _for_points(self) -> Outlook:
        return Outlook(self.now, RoundPoints())

    def _left_to_others(self, pick: Predict) -> float:
        """The most points that a later player can expect this round after a prediction, on average."""
        after, order = replace(self.now, picks=(*self.now.picks, pick)), seats_from_seer(self.now)
        seers = after.picks[0].cell
        jokers = likely_jokers(self.now, seers)

        def points(seat: int, cell: Prediction) -> float:
            return self._for_points.gains(seat, cell.colour, jokers, seers)[column_of(cell)]

        later = order[order.index(self.seat) + 1 :]
        best = [max((points(seat, cell) for cell in after.legal_cells(seat)), default=0) for seat in later]
        return sum(best) / max(1, len(best))

    def _chance_without(self, cell: Prediction) -> float:
        """The player's chance, over all next Seers, if the round did nothing but use up this cell."""
        setting, seers = Setting(self.now), np.arange(len(self.now.sheets))
        tables = setting.tables.take(0 * seers)
        tables.use_cell(self.seat, np.full(tables.size, column_of(cell)))
        return float(model.before_round(setting.weights, tables, seers)[self.seat].mean())

    def _cause_of_cells(self, better: ValuedAction, worse: ValuedAction) -> Cause:
        assert isinstance(better.action, Predict) and isinstance(worse.action, Predict)
        good, bad = self.facts(better), self.facts(worse)
        goes_on = all(sheet.cells_left > 1 for sheet in self.now.sheets)
        if goes_on and better.role_chance - worse.role_chance > _NOTABLE:
            return ROLE if better.role_chance > 1 - _NOTABLE and not worse.role else MAYBE_ROLE
        gained, denied = good.points - bad.points, bad.others_points - good.others_points
        if gained > max(denied, _SLIGHT_FOR_CELLS):
            return HITS if good.hit - bad.hit > _SLIGHT else PAYS
        saved = self._chance_without(better.action.cell) - self._chance_without(worse.action.cell)
        if saved > (better.worth - worse.worth) / 2:
            return CELL
        if denied > _SLIGHT_FOR_CELLS:
            return BLOCKS
        if goes_on and self._to_outbid(better.action) > self._to_outbid(worse.action):
            return RAISES
        return HITS if good.hit - bad.hit > _SLIGHT else ALL_IN_ALL

    def _to_outbid(self, pick: Predict) -> int:
        """The number that a later player must beat for the Seer's role; 0 if nobody predicts later."""
        now = self.now
        holder, cells = now.next_seer(pick), now.predictions | {pick.seat: pick.cell}
        return 0 if holder == now.seer or pick.seat == seats_from_seer(now)[-1] else cells[holder].number

    def _cause_of_dice(self, better: ValuedAction, worse: ValuedAction) -> Cause:
        if self._needed is not None:
            alive = {option.worth for option in self.options} - {0}
            return ONLY_WAY if worse.worth == 0 and len(alive) == 1 else LIKELIER_WAY
        good, bad = self.facts(better), self.facts(worse)
        may_go_on = min(good.wins_now + good.loses_now, bad.wins_now + bad.loses_now) < 1 - _SLIGHT
        won, spared = good.wins_now - bad.wins_now, bad.loses_now - good.loses_now
        if may_go_on and max(won, spared) > max(_SLIGHT, better.worth - worse.worth):
            return WINS_NOW if won > spared else LOSES_NOW
        gained, denied = good.points - bad.points, bad.others_points - good.others_points
        if gained > max(denied, _SLIGHT):
            if good.hit == 1 > bad.hit and isinstance(better.action, Score):
                return SURE
            return HITS if good.hit - bad.hit > _SLIGHT else PAYS
        if denied > _SLIGHT:
            return RIVALS
        if good.hit - bad.hit > _SLIGHT:
            return HITS
        return SAVES_FOOL if may_go_on and bad.fool - good.fool > _SLIGHT else ALL_IN_ALL

    def _cause(self, better: ValuedAction, worse: ValuedAction) -> Cause:
        if better.worth == 1:
            return CERTAIN
        is_prediction = self.now.phase is Phase.PREDICT
        if worse.worth == 0 and (is_prediction or self._needed is None):
            return LAST_HOPE
        return (self._cause_of_cells if is_prediction else self._cause_of_dice)(better, worse)

    def _need(self) -> str:
        needed = None if self.now.phase is Phase.PREDICT else self._needed
        if needed is None:
            return ""
        if needed > 0:
            return ngettext(
                "To win you need {n} point this round", "To win you need {n} points this round", needed
            )
        if needed == 0:
            return _("To win you must avoid minus points this round")
        return ngettext(
            "To win you can afford at most {n} minus point this round",
            "To win you can afford at most {n} minus points this round",
            -needed,
        )

    def why(self, option: ValuedAction, other: ValuedAction, other_name: str) -> str:
        """Why an action is better or worse than another."""
        if option.worth > other.worth:
            sentence = self._cause(option, other).praise
        elif isinstance(option.action, Predict) and other.worth - option.worth < _HARDLY * min(
            1, 10 * other.worth
        ):
            sentence = HARDLY if other.worth < 1 else CERTAIN.blame
        else:
            sentence = self._cause(other, option).blame
        own, others = self.facts(option), self.facts(other)
        shown: dict[str, str] = {}
        for prefix, facts, chance in ("", own, option.worth), ("other_", others, other.worth):
            chances = {"chance": chance, "hit": facts.hit, "wins": facts.wins_now, "loses": facts.loses_now}
            shown |= {prefix + name: percent(value) for name, value in chances.items()}
            shown |= {
                prefix + "points": decimal(facts.points),
                prefix + "theirs": decimal(facts.others_points),
            }
        return _(sentence, other=other_name, need=self._need(), **shown)
