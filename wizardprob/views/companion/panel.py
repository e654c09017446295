"""The companion: it follows a game on paper, one question at a time, and marks the best answer."""

import secrets
from contextlib import suppress
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from wizardprob.game.setup import MAX_PLAYERS
from wizardprob.game.sheet import parse_entry
from wizardprob.rules import parse_prediction
from wizardprob.state.companion import editing, following, saving
from wizardprob.state.companion.history import KIND, RELEASED_KIND, History, take_over_released
from wizardprob.state.companion.own_game import ME, OwnGame, Seat, Stage
from wizardprob.state.store import Store
from wizardprob.support.language import InputError, _, pgettext
from wizardprob.views.companion import folds, predicting, standing, throwing, tips
from wizardprob.views.companion.editor import Editor, editor_step, typed_into, with_typed
from wizardprob.views.companion.round_actions import RoundActions
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h
from wizardprob.views.kit.panel import MESSAGES, Event
from wizardprob.views.kit.saved import entry_named
from wizardprob.views.kit.scripts import static
from wizardprob.views.round.card import card_note
from wizardprob.views.round.sheets import sheet_piece
from wizardprob.views.round.step import RoundStep, actions, tool

_STEPS = {
    Stage.PREDICT: predicting.predict_step,
    Stage.JOKER: predicting.joker_step,
    Stage.DICE: throwing.dice_step,
    Stage.DECIDE: throwing.decide_step,
    Stage.SEER: throwing.seer_step,
    Stage.RESULT: throwing.result_step,
    Stage.OVER: standing.over_step,
}


class Companion(RoundActions):
    """Both of its pages show the same game."""

    css = static("table.css") + static("coach.css") + static("companion.css")
    name = "companion"
    kinds = (KIND, RELEASED_KIND)
    link_key = saving.LINK_KEY
    plans_ahead = False

    def __init__(self, lang: str | None = None, *, store: Store | None = None) -> None:
        store = store or Store()
        self.history = History(store)
        self.editor: Editor | None = None
        self.shows_wins = True
        self.left_behind: str | None = None  # the entry of the game before this one, for Undo
        self.seed = secrets.token_hex(4)  # of the dice, should the player play on
        super().__init__(lang, store=store)

    @property
    def advice(self) -> object:
        """The coach's advice, while the screen shows any."""
        return None if self.editor else next((tip.choice and tip.choice.advice for tip in self.tips()), None)

    def title(self) -> str:
        game = self.game
        if (game.me.sheet.cells_used or game.predictions) and game.stage is not Stage.OVER:
            return _("Round {n}", n=game.round_number) if game.knows_round else _("My game")
        return _("Advice for my sheet") if self.plans_ahead else _("Check my odds")

    def render(self) -> Markup:
        if self.editor:
            step = editor_step(self.game, self.editor)
            content = h("div.wp-moment", self._question(step), step.controls)
            return h("div.wp-companion.wp-editor", content, data_phase="sheets")
        game, ranked = self.game, self.tips()
        is_reopened = self.reopened in game.predictions and self.reopened is not None
        step = (
            standing.left_with_step(game, self.reopened or ME)
            if is_reopened
            else _STEPS[game.stage](game, ranked)
        )
        asks_card = (
            game.uses_cards and game.stage is not Stage.OVER and not (game.predictions or any(game.faces))
        )
        is_moving = game.stage is Stage.DECIDE and not game.is_rider and game.throws_left
        selected = throwing.selected_move(game, ranked) if is_moving else None
        moment = h(
            "div.wp-moment",
            h("span.wp-top", data_top=True, data_key=f"{game.round_number} {game.stage} {game.asked}"),
            standing.told(game),
            asks_card and folds.card_select(game),
            card_note(game.card),
            self._question(step),
            MESSAGES,
            step.controls,
            not is_reopened and tips.verdict(game, ranked, selected),
            standing.players(game, self.shows_wins),
            data_once=True,
            data_awake=bool(game.predictions or game.me.last) and game.stage is not Stage.OVER,
        )
        aside = c.stack(
            self._invitation(),
            step.details,
            self._own_sheet(),
            h(
                "div",
                tips.ranking(game, ranked),
                folds.rules(game, with_card=not asks_card),
                folds.sharing(game, self.address, self.link_to("play"), self.seed),
                folds.games(self.store, self.history.entry_id),
            ),
        )
        return h("div.wp-companion", c.columns(moment, aside), data_phase=game.stage)

    def _question(self, step: RoundStep) -> Markup:
        has_dice = not self.editor and self.game.stage in (Stage.DECIDE, Stage.SEER)
        can_undo = self.history.can_undo or self.left_behind or (self.editor and self.editor.unread)
        return h(
            "div.wp-question",
            h("h3", step.question, aria_live="polite"),
            has_dice and tool(_("Fix die"), "correct", "on"),
            tool(
                _("Done") if self.editor else _("Sheet"), "sheets", "", aria_expanded=self.editor is not None
            ),
            tool(pgettext("tool", "Undo"), "undo", "", disabled=not can_undo),
        )

    def _invitation(self) -> Markup | None:
        """What more the companion could do, told once a round while nothing else is going on."""
        game = self.game
        if game.predictions or game.knows_scores or game.stage is not Stage.PREDICT:
            return None
        mine = not game.me.sheet.cells_used and c.button(_("Enter my sheet"), "sheets")
        company = not mine and game.players == 1 and c.button(_("I play with others"), "sheets")
        return actions(mine, company, c.button(_("Am I winning?"), "follow_others"))

    def _own_sheet(self) -> Markup | None:
        game = self.game
        if not game.me.sheet.cells_used or (game.stage is Stage.PREDICT and game.asked == ME):
            return None
        return sheet_piece(_("My sheet"), game.me.sheet, game.me.cell)

    # Keeping

    def snapshot(self) -> object:
        return {
            "entry": self.history.entry_id,
            "unsaved": None if self.history.entry_id else self.history.data(),
            "editor": self.editor and self.editor.data(),
            "shows_wins": self.shows_wins,
            "left_behind": self.left_behind,
        }

    def restore(self, data: Any) -> None:
        entry = self.store.get(KIND, data["entry"]) if data["entry"] else None
        self.history, self.reopened = History(self.store, entry, data["unsaved"]), None
        self.editor = Editor.from_data(data["editor"]) if data["editor"] else None
        self.shows_wins, self.left_behind = (
            bool(data["shows_wins"]),
            data["left_behind"] and str(data["left_behind"]),
        )

    def opened(self) -> None:
        had_released = bool(self.store.entries(RELEASED_KIND))
        take_over_released(self.store)
        if had_released and self.game == OwnGame() and (entries := self.store.entries(KIND)):
            with suppress(InputError):
                self.history = History(self.store, entries[0])

    def linked(self, fragment: str) -> None:
        self._begin(saving.from_link(fragment))

    def _begin(self, game: OwnGame) -> None:
        """Turn to another game. The one before stays in its entry or, if it has none, an Undo away."""
        if self.history.entry_id and game != self.game:
            self.left_behind, self.history = self.history.entry_id, History(self.store)
            self.history.start(game)
        else:
            self.history.change(game)
        self.editor, self.reopened = None, None
        self.clear_fields()

    def do_open_link(self, event: Event) -> None:
        self.linked(event.fields.get("link", ""))

    def do_new_game(self, event: Event) -> None:
        """The same people play again, by the same rules."""
        game = self.game
        blank = OwnGame(tuple(Seat(seat.name) for seat in game.seats), game.players, game.follows_others)
        self._begin(editing.with_fool_rule(blank, game.me.sheet.fools_count_as_x))

    def do_resume(self, event: Event) -> None:
        before, self.history = (
            self.history.entry_id,
            History(self.store, entry_named(self.store, event.value)),
        )
        self.left_behind, self.editor, self.reopened = before, None, None
        self.clear_fields()

    def do_undo(self, event: Event) -> None:
        self.reopened = None
        if self.editor and typed_into(self.game, event.fields) and self._drops_typing(event):
            return
        if self.history.can_undo or not self.left_behind:
            self.history.undo()
            return
        entry, self.left_behind = self.store.get(KIND, self.left_behind), None
        if not entry:
            raise InputError(_("That is no longer on this device."))
        self.history = History(self.store, entry)

    def _drops_typing(self, event: Event) -> bool:
        """Take back text that the game does not hold. Returns whether there was any."""
        with suppress(InputError):
            if with_typed(self.game, typed_into(self.game, event.fields)) == self.game:
                return False
        self.editor = replace(self.editor or Editor(), unread={})
        self.clear_fields()
        return True

    def do_wins(self, event: Event) -> None:
        self.shows_wins = bool(event.value)

    # The sheets

    def _read(self, event: Event) -> Editor:
        """Take in what was typed, before all else. If it cannot be read, it stays and nothing is done."""
        editor = self.editor = self.editor or Editor()
        editor.unread = typed_into(self.game, event.fields) if event.fields else editor.unread
        self.go_on(with_typed(self.game, editor.unread))
        editor.unread = {}
        return editor

    def _edited_seat(self, editor: Editor) -> int:
        return editor.seat if editor.seat is not None and editor.seat in self.game.known_seats else ME

    def do_sheet(self, event: Event) -> None:
        """The player's whole sheet, from a program."""
        self.go_on(editing.with_text(self.game, ME, event.fields.get("sheet", event.value)))
        self.editor = None

    def do_read(self, event: Event) -> None:
        if self.editor:
            self._read(event)

    def do_done(self, event: Event) -> None:
        self._read(event)
        self.editor = None

    def do_sheets(self, event: Event) -> None:
        if self.editor:
            self.do_done(event)
        else:
            self.editor = Editor(None if self.game.knows_scores else ME)

    def do_follow_others(self, event: Event) -> None:
        game = editing.with_players(self.game, max(2, self.game.players))
        self.go_on(replace(game, follows_others=True))
        self.editor = Editor(None)

    def do_players(self, event: Event) -> None:
        self._read(event)
        self.go_on(editing.with_players(self.game, range(1, MAX_PLAYERS + 1)[int(event.value) - 1]))

    def do_follows(self, event: Event) -> None:
        editor = self._read(event)
        self.go_on(following.consistent(replace(self.game, follows_others=bool(event.value))))
        editor.seat, editor.cell = None, None

    def do_edit_sheet(self, event: Event) -> None:
        editor, seat = self._read(event), self.game.known_seats[int(event.value)]
        editor.seat, editor.cell = None if seat == editor.seat else seat, None

    def do_edit_cell(self, event: Event) -> None:
        editor = self._read(event)
        seat, _colon, key = event.value.rpartition(":")
        editor.seat = int(seat) if seat else self._edited_seat(editor)
        editor.cell = None if parse_prediction(key) == editor.cell else parse_prediction(key)

    def do_write(self, event: Event) -> None:
        editor = self._read(event)
        self.go_on(editing.with_entry(self.game, self._edited_seat(editor), parse_entry(event.value)))
        editor.cell = None

    def do_erase(self, event: Event) -> None:
        editor = self._read(event)
        if editor.cell:
            seat = self._edited_seat(editor)
            self.go_on(
                editing.with_sheet(self.game, seat, editing.without_entry(self.game.sheet(seat), editor.cell))
            )
        editor.cell = None


class Advisor(Companion):
    """The same companion, advising for the whole game from the first tap."""

    plans_ahead = True
