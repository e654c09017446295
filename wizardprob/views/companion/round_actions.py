"""The taps that follow a round. Each checks that it answers the question of the moment."""

from dataclasses import replace

from wizardprob.cards import find_card
from wizardprob.dice import Dice
from wizardprob.exact.odds import RiderOdds, SeerOdds
from wizardprob.exact.policies import parse_policy
from wizardprob.faces import parse_colour, parse_face
from wizardprob.game.sheet import parse_entry
from wizardprob.rules import parse_prediction
from wizardprob.state.companion import advising, editing, following
from wizardprob.state.companion.advising import Tip
from wizardprob.state.companion.history import History
from wizardprob.state.companion.own_game import ME, OwnGame, Stage
from wizardprob.support.language import InputError, _
from wizardprob.views.kit.panel import Event, Panel


class RoundActions(Panel):
    """The part of the companion that changes the round."""

    history: History
    plans_ahead: bool  # whether even a look-up with an empty sheet gets advice for the whole game
    reopened: int | None = None  # the seat whose result is being changed

    @property
    def game(self) -> OwnGame:
        """The game as it stands."""
        return self.history.game

    @property
    def is_for_whole_game(self) -> bool:
        """Whether the advice goes beyond this round."""
        return advising.looks_ahead(self.game, self.plans_ahead)

    def tips(self) -> tuple[Tip, ...]:
        """The player's choices, best first."""
        return advising.tips(self.game, self.is_for_whole_game)

    @property
    def odds(self) -> SeerOdds | RiderOdds | None:
        """The exact odds of the player's prediction, if there is one."""
        return advising.odds_of(self.game)

    def go_on(self, game: OwnGame) -> None:
        """Take the game as it is after a tap."""
        self.reopened = None
        self.history.change(game)

    def _at(self, *stages: Stage) -> OwnGame:
        """The game, unless the tap was meant for a question that is gone."""
        if self.game.stage not in stages:
            raise InputError(_("That tap came too late. Here is how it stands now."))
        return self.game

    def _picked(self) -> frozenset[int]:
        game = self._at(Stage.DECIDE, Stage.SEER)
        return frozenset(range(len(game.faces))) - advising.selection(game, self.tips())

    def do_seer(self, event: Event) -> None:
        seat = range(len(self.game.seats))[int(event.value)]
        self.go_on(following.with_seer(self._at(Stage.PREDICT), seat))

    def do_predict(self, event: Event) -> None:
        game = self._at(Stage.PREDICT)
        after = following.predicted(game, game.asked, parse_prediction(event.value))
        if not after.predictions:
            self.say(_("All your open cells are taken this round, so you sit it out."))
        self.go_on(after)

    def do_own_prediction(self, event: Event) -> None:
        """Unlike a tap, a program may give it at any moment."""
        game = following.unpredicted(self.game, ME)
        self.go_on(following.predicted(game, ME, parse_prediction(event.value)) if event.value else game)

    def do_predict_again(self, event: Event) -> None:
        self.go_on(following.unpredicted(self.game, int(event.value)))

    def do_joker(self, event: Event) -> None:
        self.go_on(replace(self._at(Stage.JOKER), joker=parse_colour(event.value), kept=None))

    def do_joker_again(self, event: Event) -> None:
        self.go_on(following.consistent(replace(self.game, joker=None, without_dice=False)))

    def do_enter(self, event: Event) -> None:
        if self.game.stage is Stage.DICE:  # A key tapped once too often is no mistake worth a message.
            self.go_on(following.entered(self.game, parse_face(event.value)))

    def do_take_back(self, event: Event) -> None:
        self.go_on(following.without_die(self._at(Stage.DICE), int(event.value)))

    def do_correct(self, event: Event) -> None:
        self.go_on(replace(self.game, correcting=bool(event.value)))

    def do_throw_number(self, event: Event) -> None:
        game = self._at(Stage.DICE)
        throw = range(1, game.rules.throws + 1)[int(event.value) - 1]
        self.go_on(
            replace(following.at_throw(game, throw), correcting=game.correcting and game.card is not None)
        )

    def do_turned(self, event: Event) -> None:
        self.go_on(replace(self.game, turn_used=bool(event.value) and self.game.throw > 1, kept=None))

    def do_lock(self, event: Event) -> None:
        game = self._at(Stage.DICE)
        lying = game.lying ^ {int(event.value)}
        if game.throw == 1 or not lying < set(range(len(game.faces))):
            raise InputError(_("No play under these rules leads here. Check the dice that were kept."))
        self.go_on(replace(game, lying=lying, kept=None))

    def do_keep(self, event: Event) -> None:
        game = self._at(Stage.DECIDE, Stage.SEER)
        position = range(len(game.faces))[int(event.value)]
        self.go_on(replace(game, kept=advising.selection(game, self.tips()) ^ {position}))

    def do_rethrow(self, event: Event) -> None:
        self.go_on(following.moved(self.game, self._picked()))

    def do_turn(self, event: Event) -> None:
        self.go_on(following.moved(self.game, self._picked(), turns=True, to=Dice(event.value) or None))

    def do_score(self, event: Event) -> None:
        self.go_on(following.scored(self._at(Stage.DECIDE), ME, event.value == "fool"))

    def do_stay(self, event: Event) -> None:
        game = self._at(Stage.DECIDE)
        self.go_on(replace(game, has_stayed=game.is_rider))

    def do_seer_scores(self, event: Event) -> None:
        self.go_on(following.seer_scored(self._at(Stage.SEER)))

    def do_leaves(self, event: Event) -> None:
        game, seat = self._at(Stage.DECIDE, Stage.SEER), int(event.value)
        if seat in game.still_in:
            self.go_on(following.scored(game, seat))

    def do_without_dice(self, event: Event) -> None:
        game = self._at(Stage.DICE, Stage.RESULT)
        self.go_on(following.consistent(replace(game, without_dice=bool(event.value))))

    def do_edit_result(self, event: Event) -> None:
        self.reopened = int(event.value) if event.value else None

    def do_result(self, event: Event) -> None:
        seat, _colon, text = event.value.partition(":")
        game, entry = self.game, parse_entry(text) if text else None
        cell = game.predictions.get(int(seat))
        if not cell or (entry and entry.cell != cell):
            raise InputError(_("That player has no open prediction in this round."))
        self.go_on(following.written(game, int(seat), entry))

    def do_card(self, event: Event) -> None:
        self.go_on(following.with_card(self.game, find_card(event.value) if event.value else None))

    def do_policy(self, event: Event) -> None:
        self.go_on(replace(self.game, policy=str(parse_policy(event.value))))

    def do_fools_count(self, event: Event) -> None:
        self.go_on(editing.with_fool_rule(self.game, bool(event.value)))
