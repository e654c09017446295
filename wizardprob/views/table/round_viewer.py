"""The viewer of a single round: its players go by their roles, and its advice is exact for that round."""

from markupsafe import Markup

from wizardprob.dice import Dice
from wizardprob.exact.odds import RiderOdds
from wizardprob.exact.options import Keep
from wizardprob.game.actions import event_for
from wizardprob.game.events import Event, Rethrow, Score, Stay, Turn
from wizardprob.game.round import Phase
from wizardprob.rules import Move
from wizardprob.support.language import _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h
from wizardprob.views.odds import outlook
from wizardprob.views.round.viewer import Viewer


class RoundViewer(Viewer):
    """No game follows this round, so the best move is the one that is best for the round."""

    def name(self, seat: int) -> str:
        return _(super().name(seat))

    @property
    def can_advise(self) -> bool:
        return True

    @property
    def may_predict_again(self) -> bool:
        return False

    def _scoring(self, seat: int) -> Score:
        now = self.round
        return Score(seat, fool=bool(now.fool_cell(seat)) and not now.bet(seat).hits(now.dice))

    def _event(self, option: Keep) -> Event:
        """The move of an option, with dice that show the faces which it picks up."""
        if not option.picked:
            return self._scoring(self.round.seer)
        return event_for(self.round, Move(option.picked, option.turn_to))

    def best_move(self, seat: int) -> Event:
        if self.round.phase is Phase.SCORE:
            return self._scoring(seat)
        odds = self.odds(seat)
        if isinstance(odds, RiderOdds):
            return self._scoring(seat) if odds.should_score else Stay(seat)
        return self._event(odds.keeps[0])

    def costs_nothing(self, seat: int, event: Event) -> bool:
        odds = self.odds(seat)
        if isinstance(odds, RiderOdds) or not isinstance(event, Rethrow | Turn):
            return event == self.best_move(seat)
        faces = Dice(list(event.faces)) if isinstance(event, Turn) else ()
        return not odds.keeping(self.moment.staying, faces).cost

    def advice(self, seat: int) -> Markup:
        if self.round.phase is Phase.SCORE:
            fool = self._scoring(seat).fool
            return c.note(_("Take the fool scoring.") if fool else _("Score now"), kind="good")
        odds = self.odds(seat)
        if isinstance(odds, RiderOdds):
            return c.note(outlook.rider_verdict(odds), kind="good")
        best = h("p", h("b", _("Best for this round:")), " ", outlook.move_name(odds.keeps[0]))
        if self.moment.intended is None:
            return c.note(best, kind="good")
        selected = self.table.help.selected_move(self.moment)
        verdict = h("p", outlook.verdict(odds, selected, self.table.help.policy == "best-hit"))
        return c.note(c.stack(best, verdict), kind="info" if selected.cost else "good")
