"""The table as the companion's player sees it: they tell every seat's moves, and get advice on their own."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from markupsafe import Markup

from wizardprob.coach.costs import Goal
from wizardprob.exact.odds import RiderOdds, SeerOdds
from wizardprob.faces import COLOURS, Colour
from wizardprob.game.actions import action_of, event_for
from wizardprob.game.correction import has_later_throws, waiting_facts
from wizardprob.game.events import Event, NameJoker, Predict
from wizardprob.game.round import Phase, Round
from wizardprob.game.sheet import Sheet
from wizardprob.rules import Prediction, parse_prediction
from wizardprob.state.companion.advising import Costs, costs_in_round
from wizardprob.state.companion.retelling import ME
from wizardprob.state.companion.table import CompanionTable, given_name, knows_scores
from wizardprob.support.figures import decimal
from wizardprob.support.language import _
from wizardprob.views.companion import tips
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.round.sheets import outcome
from wizardprob.views.round.viewer import Viewer

if TYPE_CHECKING:
    from wizardprob.coach.advice import Advice

_DECISIONS = (Phase.PREDICT, Phase.JOKER, Phase.RIDE, Phase.SEER, Phase.SCORE)


@dataclass
class CompanionViewer(Viewer):
    """Advice goes by the win if all scores are known; else by the whole game, or by this round alone."""

    table: CompanionTable
    plans_ahead: bool = False  # whether even a look-up with an empty sheet gets advice for the whole game

    @property
    def knows_scores(self) -> bool:
        """Whether there are other players, and their sheets are followed."""
        return knows_scores(self.table.game)

    def name(self, seat: int) -> str:
        game = self.table.game
        if not game.sheets[seat].is_known:
            return _("Seer")
        return given_name(game.setup, seat) or (_("You") if seat == ME else _("Player {n}", n=seat + 1))

    @property
    def _all_decide_again(self) -> bool:
        return self.round.phase is Phase.RIDE and has_later_throws(self.table.game)

    def owns(self, seat: int) -> bool:
        return seat == ME or (self._all_decide_again and seat in self.round.predictions)

    def acts_for(self, seat: int) -> bool:
        return True

    @property
    def deciding(self) -> list[int]:
        waiting = list(self.round.waiting)
        return waiting if self._all_decide_again else [ME] if ME in waiting else waiting[:1]

    def question(self, seat: int, question: str) -> Markup:
        return join(seat != ME and [h("span.wp-asked", self.name(seat)), " "], question)

    def sees(self, seat: int) -> bool:
        return seat == ME

    @property
    def _joker(self) -> Colour | None:
        """A joker colour stays while a prediction is changed."""
        named = (fact.colour for fact in waiting_facts(self.table.game) if isinstance(fact, NameJoker))
        return next(named, self.table.help.assumed_joker if self.round.seer != ME else None)

    def odds(
        self, seat: int, cell: Prediction | None = None, joker: Colour | None = None
    ) -> SeerOdds | RiderOdds:
        return super().odds(seat, cell, joker or self.round.joker or self._joker)

    @property
    def open_round(self) -> Round:
        now, undecided = self.round, self.table.undecided
        return (
            replace(now, phase=Phase.RIDE, waiting=undecided)
            if now.phase is Phase.SEER and undecided
            else now
        )

    def win_chances(self, ahead: bool = False) -> tuple[float, ...]:
        """There are none without the others' scores, or while dice are entered."""
        now = self.round
        is_entering = now.phase is Phase.THROW and (now.throw > 1 or self.moment.selection.entering)
        is_known = self.knows_scores and not is_entering and not has_later_throws(self.table.game)
        return super().win_chances(ahead) if is_known else ()

    # Advice

    def is_advised(self, seat: int) -> bool:
        return seat == ME and ME in self.round.waiting and self.round.phase in _DECISIONS and self.can_advise

    @property
    def is_opening(self) -> bool:
        """Whether this is the first prediction of a plain game alone."""
        now = self.round
        return now.sheets == (Sheet(),) and now.phase is Phase.PREDICT and not (now.card or self._joker)

    @property
    def coach_advice(self) -> "Advice | None":
        """The coach's advice. A mere look-up, with no sheet to go by, is for this round and does without."""
        now = self.round
        has_sheet = now.sheets[ME].entries or not now.sheets[ME].is_complete
        looks_ahead = self.plans_ahead or self.knows_scores or has_sheet
        is_early = now.phase is Phase.PREDICT and self._joker and waiting_facts(self.table.game)
        if not looks_ahead or is_early or self.is_opening or not self.is_advised(ME):
            return None
        from wizardprob.views.round.advice import advice_for

        return advice_for(now.as_assumed(ME), ME, Goal.WIN if self.knows_scores else Goal.LEAD)

    @property
    def costs(self) -> Costs:
        """What each choice costs, where the coach is not asked."""
        if self.is_opening and self.plans_ahead:
            return {Predict(ME, Prediction(colour, tips.OPENING_NUMBER)): tips.NOTHING for colour in COLOURS}
        return costs_in_round(self.round, str(self.table.help.policy), self._joker)

    def costs_nothing(self, seat: int, event: Event) -> bool:
        """A cell or fool cell that may be used is never marked."""
        if self.round.proviso(event):
            return False
        if advice := self.coach_advice:
            return not advice.choice_for(event).cost
        return action_of(self.round, event) in [action for action, cost in self.costs.items() if not cost]

    def best_move(self, seat: int) -> Event:
        advice = self.coach_advice
        best = advice.best.action if advice else next(iter(self.costs))
        return event_for(self.round, best, self.moment.lying)

    def advice(self, seat: int) -> Markup:
        advice = self.coach_advice
        if advice is None:
            return tips.without_the_coach(self)
        from wizardprob.views.round.advice import advice_piece

        if len(self.round.sheets) == 1:
            basis = _("This advice is for a game alone.")
        elif not self.knows_scores:
            basis = _("The other players' sheets are taken to look like yours.")
        else:
            basis = _("This advice holds if nobody leaves now.") if self.open_round != self.round else ""
        piece = advice_piece(advice.round, ME, self.moment.intended, advice.goal)
        return join(basis and c.fine_print(basis), piece)

    # What a tap changes

    @property
    def may_correct(self) -> bool:
        """A round ends without a pause, so its dice can be corrected until the next has begun."""
        was_scored_on_dice = any(dice for _seat, dice in self.round.scored)
        return super().may_correct or self.table.can_look_back or (self.moment.paused and was_scored_on_dice)

    @property
    def may_predict_again(self) -> bool:
        return True

    def changeable(self, content: Markup, what: str, seat: int) -> Markup:
        if what == "prediction":
            return super().changeable(content, what, seat)
        if self.moment.paused:
            return content
        cells = self.round.sheets[seat].cells
        if what == "result":
            mark = cells[self.round.predictions[seat]].mark
            return self._to_change(content, seat, mark, "edit_result", str(seat))
        cell = parse_prediction(what)
        label = _("{cell}: {mark}. Tap to change it.", cell=cell, mark=cells[cell].mark)
        sent = {"data_do": "edit_cell", "data_value": f"{seat}:{what}"}
        return h("button.wp-used", content, type="button", aria_label=label, **sent)

    def row_buttons(self, seat: int) -> Markup | None:
        """For a rider who may leave with the dice as they lie; before the predictions, the last result."""
        now, last = self.round, self.table.last_round
        if not now.picks and last and seat in last.predictions and last.sheets[seat].entries:
            entry = last.sheets[seat].entries[-1]
            words = _("last round: {cell} {mark}", cell=entry.cell, mark=entry.mark)
            return h("span.wp-has", outcome(entry), role="img", aria_label=words, title=words)
        if seat not in self.table.undecided or seat in self.deciding or self.is_correcting:
            return None
        points = decimal(now.bet(seat).entry(now.dice), 0, signed=True)
        buttons = [
            now.fool_cell(seat) and self.button(_("Fool"), "leaves", seat, "fool", detail="0"),
            self.button(_("Leaves"), "leaves", seat, detail=points),
        ]
        return h("div.wp-own-choice", buttons, role="group", aria_label=self.name(seat))
