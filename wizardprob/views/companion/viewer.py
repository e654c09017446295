"""The table as the companion's player sees it: they tell every seat's moves, and get advice on their own."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from wizardprob.exact.odds import RiderOdds, SeerOdds
from wizardprob.faces import Colour
from wizardprob.game.actions import event_for
from wizardprob.game.correction import has_later_throws, waiting_facts
from wizardprob.game.events import Event, NameJoker
from wizardprob.game.round import Phase, Round
from wizardprob.rules import Prediction, parse_prediction
from wizardprob.state.companion.retelling import ME
from wizardprob.state.companion.table import CompanionTable, given_name, knows_scores, was_scored_on_dice
from wizardprob.support.figures import decimal
from wizardprob.support.language import _
from wizardprob.views.kit.markup import h, join
from wizardprob.views.round.sheets import outcome
from wizardprob.views.round.viewer import Viewer

_DECISIONS = (Phase.PREDICT, Phase.JOKER, Phase.RIDE, Phase.SEER, Phase.SCORE)


@dataclass
class CompanionViewer(Viewer):
    """Advice goes by the win at a table, and by the final score alone."""

    table: CompanionTable
    has_coach: bool = True  # Until it has loaded, there are exact odds and no star.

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
        return super().win_chances(ahead) if is_known and self.has_coach else ()

    # Advice

    @property
    def is_asked(self) -> bool:
        """Whether the player has a decision to make, which the coach can rank."""
        return ME in self.round.waiting and self.round.phase in _DECISIONS and self.can_advise

    def is_advised(self, seat: int) -> bool:
        return seat == ME and self.is_asked and self.table.knows_company and self.has_coach

    def costs_nothing(self, seat: int, event: Event) -> bool:
        """A cell or fool cell that may be used is never marked."""
        return not self.round.proviso(event) and super().costs_nothing(seat, event)

    def best_move(self, seat: int) -> Event:
        return event_for(self.round, self.ranking(seat).best.action, self.moment.lying)

    def advice(self, seat: int) -> Markup:
        """What follows the verdict. Where the players' rows need the room, the verdict's reason is here."""
        from wizardprob.views.round.advice import other_choices, prospect

        advice = self.ranking(seat)
        words = h("p", self.knows_scores and advice.best.why, " ", prospect(advice))
        return h("div.wp-stack.wp-advice", words, other_choices(advice, self.moment.intended))

    # What a tap changes

    @property
    def may_correct(self) -> bool:
        """A round ends without a pause, so its dice can be corrected until the next has begun."""
        has_ended_on_dice = self.moment.paused and was_scored_on_dice(self.round)
        return super().may_correct or self.table.can_look_back or has_ended_on_dice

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
