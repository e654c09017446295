"""The companion's taps beyond a table's commands: those that tell a thing early, late, or anew."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from wizardprob.cards import find_card
from wizardprob.exact.odds import RiderOdds, SeerOdds
from wizardprob.faces import parse_colour
from wizardprob.game.actions import event_for
from wizardprob.game.events import NameJoker, Predict
from wizardprob.game.game import Game
from wizardprob.game.round import Phase, Round
from wizardprob.game.setup import Setup
from wizardprob.game.sheet import Sheet, parse_entry
from wizardprob.rules import Move, Prediction, parse_prediction
from wizardprob.state.companion import editing, retelling
from wizardprob.state.companion.retelling import ME, Told
from wizardprob.state.companion.table import CompanionTable
from wizardprob.support.language import InputError, _, not_possible
from wizardprob.views.companion.viewer import CompanionViewer
from wizardprob.views.kit.panel import Event
from wizardprob.views.round.board import Board


def _usual_move(now: Round) -> Move:
    """What a Seer who plays for this round's points does."""
    odds = now.odds(now.seer)
    assert isinstance(odds, SeerOdds)
    return Move(odds.keeps[0].picked, odds.keeps[0].turn_to)


class Telling(Board):
    """The part of the companion that changes the round."""

    viewer: CompanionViewer
    reopened: int | None = None  # the seat whose result is being changed

    @property
    def table(self) -> CompanionTable:
        return self.viewer.table

    @property
    def setup(self) -> Setup:
        """The players and their sheets, as they were before this round."""
        return retelling.setup_now(self.table.game)

    @property
    def sheet(self) -> Sheet:
        """The player's sheet, as it was before this round."""
        return self.setup.sheets[ME]

    @property
    def prediction(self) -> Prediction | None:
        """The player's prediction in this round, even if it is not due yet."""
        said = () if self.table.game.over else self._told().said
        return next((fact.cell for fact in said if isinstance(fact, Predict) and fact.seat == ME), None)

    @property
    def odds(self) -> SeerOdds | RiderOdds | None:
        """The exact odds of the player's prediction, if there is one."""
        now = self.table.game.round
        if ME not in self.table.round.still_in:
            return None
        return self.table.help.odds(now, ME) if now.by_counts else self.viewer.odds(ME)

    def changed(self) -> None:
        self.reopened = None
        self.lay_out()

    def lay_out(self) -> None:
        """Select the advised dice, or those that another Seer is expected to keep."""
        table, now = self.table, self.table.round
        if table.is_untouched and now.phase is Phase.SEER:
            with suppress(InputError):  # If the coach cannot be had, drawing the advice says so.
                if self.viewer.is_advised(now.seer):
                    table.select(self.viewer.best_move(ME))
                elif now.seer != ME and not table.counted_throw:
                    table.select(event_for(now, _usual_move(now), table.moment.lying))
        table.is_untouched = False

    def _tell(self, game: Game) -> None:
        self.table.tell(game)
        self.changed()

    def set_up(self, setup: Setup) -> None:
        """Play the round anew with other sheets, players or rules."""
        if setup != self.setup:
            self._tell(retelling.retold(self.table.game, setup, self.table.moment.selection.entering))

    def _told(self) -> Told:
        return retelling.told(self.table.game, self.table.moment.selection.entering)

    def _restate(self, **changes: Any) -> None:
        """Let the round stand otherwise than was told so far."""
        if self.table.moment.paused:
            raise InputError(_("That tap came too late: the game has moved on."))
        is_correcting = self.viewer.is_correcting and self.table.round.card is not None
        self._tell(retelling.begun(self.setup, self._told()._replace(**changes)))
        if is_correcting:  # A card may have more to ask.
            moment = self.table.moment
            self.table.moment = replace(moment, selection=replace(moment.selection, correcting=True))
            self.changed()

    def do_predict(self, event: Event) -> None:
        Board.do_predict(self, event)
        if not self.table.round.picks:
            self.say(_("All your open cells are taken this round, so you sit it out."))

    def do_own_prediction(self, event: Event) -> None:
        """Unlike a tap, a program may give it at any moment."""
        cell = parse_prediction(event.value) if event.value else None
        if cell != self.prediction:
            self._tell(retelling.predicted_anew(self.table.game, cell, self.table.moment.selection.entering))

    def do_correct(self, event: Event) -> None:
        if self.table.can_look_back:
            self.table.look_back()
            self.changed()
        else:
            Board.do_correct(self, event)

    def _ask_anew(self, said: Predict | NameJoker, answer: NameJoker | None = None) -> None:
        """Open a question of the round on the screen again, even if that round has just ended."""
        shown = self.table.game_as_shown
        game = retelling.asked_anew(shown, said, self.table.moment.selection.entering)
        self.table.tell(game.apply(answer) if answer else game, shown)
        self.changed()

    def _command(self, name: str, event: Event) -> str:
        """What a control has sent, if it was meant for the question that is open."""
        command = self.viewer.commands(name, event.value)[0]
        if command.moment != self.table.stamp:
            raise InputError(_("That tap came too late: the game has moved on."))
        return command.value

    def do_predict_again(self, event: Event) -> None:
        if not retelling.is_counted(self.table.game_as_shown):
            Board.do_predict_again(self, event)
            return
        seat = self._command("predict_again", event)
        if pick := next((pick for pick in self.table.round.picks if str(pick.seat) == seat), None):
            self._ask_anew(pick)

    def do_joker_again(self, event: Event) -> None:
        if joker := self.table.game.round.joker:
            self._ask_anew(NameJoker(joker))

    def do_correct_joker(self, event: Event) -> None:
        """A result that was told without its dice rests on the joker colour too."""
        now, colour = self.table.round, parse_colour(self._command("correct_joker", event))
        is_open = not self.table.moment.paused or retelling.is_counted(self.table.game_as_shown)
        if now.joker and now.joker != colour and is_open:
            self._ask_anew(NameJoker(now.joker), NameJoker(colour))
        else:
            Board.do_correct_joker(self, event)

    def do_count(self, event: Event) -> None:
        number = self._command("count", event)
        if not number.isdecimal():
            raise not_possible(number)
        self.table.count(int(number))
        self.changed()

    def do_recount(self, event: Event) -> None:
        self._command("recount", event)
        self.table.recount()
        self.changed()

    def do_all_dice(self, event: Event) -> None:
        self.table.take_all_dice(bool(self._command("all_dice", event)))
        self.changed()

    def do_seer(self, event: Event) -> None:
        """Naming a Seer other than the player means that there are two or more."""
        setup, seat = self.setup, int(event.value)
        if len(setup.players) == 1 and seat != ME:
            setup = editing.with_company(setup, 2, False, self.table.aside)
        self.set_up(replace(setup, first_seer=seat))

    def do_leaves(self, event: Event) -> None:
        seat, stamp, _name, value = self.viewer.commands("leaves", event.value)[0]
        if stamp.split(".")[:2] != self.table.stamp.split(".")[:2]:
            raise InputError(_("That tap came too late: the game has moved on."))
        self.table.leave(seat, fool=value == "fool")
        self.changed()

    def do_edit_result(self, event: Event) -> None:
        have_left = dict(self.table.game.round.scored)
        self.reopened = int(event.value) if event.value and int(event.value) in have_left else None

    def do_result(self, event: Event) -> None:
        given, _colon, text = event.value.partition(":")
        seat, entry = int(given), parse_entry(text) if text else None
        if seat != self.reopened or (entry and entry.cell != self.table.round.predictions[seat]):
            raise InputError(_("That tap came too late: the game has moved on."))
        results = [result for result in self._told().results if result.seat != seat]
        self._restate(results=(*results, retelling.record(seat, entry)) if entry else tuple(results))

    def do_throw_number(self, event: Event) -> None:
        self._restate(
            throw=range(1, self.table.round.rules.throws + 1)[int(event.value) - 1], has_stayed=False
        )

    def do_turned(self, event: Event) -> None:
        self._restate(turn_used=bool(event.value))

    def do_lock(self, event: Event) -> None:
        locked = self.table.round.locked ^ {int(event.value)}
        if not locked < self.table.moment.positions:
            raise InputError(_("No play under these rules leads here. Check the dice that were kept."))
        self._restate(locked=tuple(locked))

    def do_with_dice(self, event: Event) -> None:
        others = [result for result in self._told().results if result.seat != self.table.round.seer]
        self._restate(without_dice=False, results=tuple(others))

    def do_card(self, event: Event) -> None:
        """It is the card of the round on the screen, even if that has just ended."""
        game, card = self.table.game_as_shown, find_card(event.value) if event.value else None
        if card != game.round.card:
            setup = replace(retelling.setup_now(game), first_card=card)
            self.table.tell(retelling.retold(game, setup, self.table.moment.selection.entering), game)
            self.changed()

    def do_fools_count(self, event: Event) -> None:
        self.set_up(replace(self.setup, fools_count_as_x=bool(event.value)))

    def do_policy(self, event: Event) -> None:
        self.table.is_untouched = True
        Board.do_policy(self, event)
