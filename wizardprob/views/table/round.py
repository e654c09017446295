"""Play a round: one round of the table, with the odds beside the dice and a guide for newcomers."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from wizardprob.coach.following import policy_move
from wizardprob.exact.strategies import Policy
from wizardprob.game.events import Rethrow
from wizardprob.game.game import Game
from wizardprob.game.round import Phase
from wizardprob.game.setup import Player, Setup
from wizardprob.state.store import Store
from wizardprob.state.table.help import Help
from wizardprob.state.table.moment import Moment, Selection
from wizardprob.state.table.saving import KeptTable, kept_table
from wizardprob.state.table.table import GameTable
from wizardprob.support.language import N_, InputError, _, current_language, language
from wizardprob.support.records import read, write
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import MESSAGES, Event
from wizardprob.views.odds.choices import OWN, OddsChoices, joker_choice, policy_and_card, predictions
from wizardprob.views.round import chances, screen, tray
from wizardprob.views.round.board import Board
from wizardprob.views.round.log import log
from wizardprob.views.round.players import player_rows
from wizardprob.views.round.stage import stage
from wizardprob.views.round.step import RoundStep, actions
from wizardprob.views.table import guide
from wizardprob.views.table.round_viewer import RoundViewer


class RoundTable(GameTable):
    """Where the policy is the user's function, the dice that it keeps are selected for the Seer."""

    def _show(self, game: Game, number: int) -> None:
        super()._show(game, number)
        if callable(self.help.policy) and self.round.phase is Phase.SEER:
            with suppress(InputError):  # The step tells of a faulty function, where its odds would stand.
                move = policy_move(self.game, self.help.policy)
                kept = self.moment.positions - set(move.positions if isinstance(move, Rethrow) else ())
                self.moment = replace(self.moment, selection=Selection(kept=kept))


@dataclass
class KeptRound:
    """What a reload brings back."""

    choices: Any  # which `OddsChoices` reads itself
    settings: tuple[bool, int, bool, tuple[str, int]]  # real dice, rounds played, the guide and its place
    table: KeptTable


class SingleRound(Board):
    """The first round of a game for one, or for a Seer and one other player."""

    def __init__(
        self,
        lang: str | None = None,
        seed: int | str | None = None,
        *,
        policy: Policy | None = None,
        store: Store | None = None,
    ) -> None:
        self.name = "round" if seed is None else f"round/{seed}"
        self.choices, self.real_dice, self.seed, self.played = OddsChoices(), False, seed, 0
        self.guided = True
        self.sentence = ("", 0)  # how far the guide has got, and at which stamp of the table
        with language(lang or current_language()):
            if policy is not None:  # It is not replaced by the last screen's.
                self.name, self.choices = "", self.choices.with_policy(policy)
            self._begin()
        super().__init__(lang, store=store)

    @property
    def me(self) -> int:
        """The user's seat."""
        return int(self.choices.rider)

    @property
    def choosing(self) -> bool:
        """Whether the predictions can still be changed: before the first throw, or after it with a card."""
        now = self.table.round
        return now.phase is Phase.PREDICT or (now.phase is Phase.THROW and now.throw == 1)

    def _begin(self, seed: str | None = None) -> None:
        """A round before its first throw. With real dice the Seer is a person at the user's table."""
        choices = self.choices
        bot = choices.policy if isinstance(choices.policy, str) else OWN
        seer = [Player(N_("Seer"), None if self.real_dice else bot)] if choices.rider else []
        own_seed = f"{self.seed}/{self.played}" if self.played and self.seed is not None else self.seed
        deck = [choices.card] if choices.card else None
        game = Game(Setup([*seer, Player(N_("You"))], seed or own_seed, self.real_dice, deck=deck))
        self._lay_out(self._predicted(game) if game.phase is Phase.PREDICT else game)

    def _lay_out(self, game: Game) -> None:
        help = Help({0: "hidden"} if self.choices.rider else {}, self.choices.policy)
        self.viewer = RoundViewer(RoundTable(game, help, self._seers_move))

    def _seers_move(self, game: Game) -> Game | None:
        return None if game.phase is Phase.PREDICT else game.apply(policy_move(game, self.choices.policy))

    def _predicted(self, game: Game) -> Game:
        choices = self.choices
        game = (game.predict(choices.seer_cell) if choices.rider else game).predict(choices.cell)
        if game.phase is not Phase.JOKER:
            return game
        best = game.round.odds(self.me, policy=choices.policy).jokers
        return game.name_joker(str(choices.joker or best[game.setup.luck("joker") % len(best)]))

    def title(self) -> str:
        return _("Play a round")

    def _sentences(self) -> tuple[list[guide.Sentence], int]:
        """What the guide has to say now, and the place of the sentence on the screen."""
        now = self.table.round
        if self.choosing:
            sentences = guide.before_the_throw(now, self.choices)
        else:
            sentences = guide.with_dice(self.table.moment, self.me)
        stamp, index = self.sentence
        return sentences, min(index, len(sentences) - 1) if stamp == self.table.stamp else 0

    def render(self) -> Markup:
        viewer, (sentences, index) = self.viewer, self._sentences()
        is_playing = not self.choosing
        step = self._playing() if is_playing else self._choosing()
        main = screen.moment(
            viewer,
            step,
            above=self.guided and guide.guide_piece(sentences, index),
            status=is_playing and screen.status(viewer),
            tools=is_playing and screen.tools(viewer),
            below=is_playing and join(player_rows(viewer, standing=False), stage(viewer)),
            data_awake=self.real_dice,
            data_explained=sentences[index].about if self.guided else None,
        )
        beside = c.stack(
            is_playing and join(screen.advice(viewer), log(viewer)), step.details, self._settings()
        )
        return h("div", c.columns(main, beside), data_phase="over" if self._is_done() else viewer.round.phase)

    def _choosing(self) -> RoundStep:
        """All that is said before the dice count is on one screen, as in the explorer."""
        viewer, game = self.viewer, self.table.game
        if game.phase is Phase.THROW and not game.round.picks:
            return screen.current_step(viewer)
        now = game.round if game.round.picks else self._predicted(game).round
        if game.phase is Phase.PREDICT:
            label = _("Predict {cell}", cell=self.choices.cell)
            go_on: object = actions(viewer.button(label, "confirm", self.me, main=True, data_focus=True))
        elif self.real_dice:
            step = tray.entering_step(viewer)
            go_on = h("h3", step.question), step.controls
        else:
            go_on = tray.throw_button(viewer)
        controls = join(
            tray.lying_dice(viewer) if now.dice else None,
            predictions(self.choices),
            joker_choice(self.choices, now.joker),
            MESSAGES,
            go_on,
        )
        odds = chances.of_prediction(viewer, self.table.help.odds(now, self.me))
        return RoundStep(None, controls, join(odds, c.fine_print(chances.assumed(viewer))))

    def _is_done(self) -> bool:
        """The round is over for a user who has scored, whatever the Seer at their table goes on to do."""
        return self.me in dict(self.table.round.scored)

    def _playing(self) -> RoundStep:
        viewer = self.viewer
        if self._is_done() and not viewer.is_correcting:
            again = c.button(_("New round"), "again", self.played, kind="primary", once=True, data_focus=True)
            whole = c.link_button(_("Play a whole game"), self.link_to("play"))
            return screen.result_step(viewer, actions(whole, again))
        step = screen.current_step(viewer)
        if self.choices.rider and viewer.round.phase is Phase.SEER and not viewer.is_correcting:
            return step._replace(details=chances.of_rider(viewer, self.me))
        return step

    def _settings(self) -> Markup:
        explain = not self.guided and c.button(_("Explain the game"), "guide", "on", kind="quiet")
        if not self.choosing:
            again = not self._is_done() and c.button(
                _("New round"), "again", self.played, kind="quiet", once=True
            )
            return c.row(again, explain)
        kinds = {False: _("Dice on screen"), True: _("Real dice")}
        return join(
            c.choice(_("Dice"), "real_dice", kinds, self.real_dice, bare=True),
            c.details(_("Expert card, and how the Seer plays"), policy_and_card(self.choices), key="more"),
            explain and c.row(explain),
        )

    def snapshot(self) -> object:
        settings = self.real_dice, self.played, self.guided, self.sentence
        return write(KeptRound(self.choices.data(), settings, kept_table(self.table)))

    def restore(self, data: Any) -> None:
        kept = read(KeptRound, data)
        self.choices = self.choices.restored(kept.choices)
        self.real_dice, self.played, self.guided, self.sentence = kept.settings
        self.viewer = RoundViewer(kept.table.opened(RoundTable, self._seers_move))
        self.table.help.policy = self.choices.policy

    def basis(self) -> object:
        """Each first screen has a seed of its own, of which nothing shows until dice or a card do."""
        now = self.table.round
        if self.choosing and not (now.dice or now.card or self.real_dice):
            return [self.choices.data(), self.played, self.guided, self._sentences()[1], now.joker]
        return super().basis()

    def do_choose(self, event: Event) -> None:
        """Dice that were thrown or entered stay, unless the card changes."""
        if not self.choosing:
            return
        told = self._sentences()[1]
        before, self.choices = self.choices, self.choices.changed(event.value)
        game, entering = self.table.game, self.table.moment.selection.entering
        has_other_card = before.card != self.choices.card
        try:
            self._begin(None if has_other_card else game.setup.seed)
        except InputError:  # A user's function may break a card's rules.
            self.choices = before
            raise
        if before.rider != self.choices.rider:  # What was said of the other role does not hold for this one.
            self.sentence = self.table.stamp, min(told, guide.ROLE)
        if has_other_card:
            return
        if game.phase is Phase.PREDICT:
            self._lay_out(Game(self.table.game.setup, game.events))
        self.table.moment = Moment(self.table.game, selection=Selection(entering=entering))

    def do_real_dice(self, event: Event) -> None:
        self.real_dice = event.value == "True"
        self._begin()

    def do_confirm(self, event: Event) -> None:
        if self.table.game.phase is Phase.PREDICT:
            self.table.play(self.me, self._predicted(self.table.game))

    def do_undo(self, event: Event) -> None:
        if self.table.steps:
            super().do_undo(event)

    def do_again(self, event: Event) -> None:
        """The guide leads through one whole round."""
        if event.value in ("", str(self.played)):
            self.guided = self.guided and not self._is_done()
            self.played += 1
            self._begin()

    def do_guide(self, event: Event) -> None:
        self.guided, self.sentence = bool(event.value), ("", 0)

    def do_guide_next(self, event: Event) -> None:
        self.sentence = self.table.stamp, int(event.value)
