"""The companion: it follows a game on paper, one question at a time, and marks the best answer."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

from markupsafe import Markup

from wizardprob.cards import under_card
from wizardprob.coach import is_coach_at_hand
from wizardprob.game.round import Phase
from wizardprob.game.setup import MAX_PLAYERS
from wizardprob.game.sheet import Sheet, parse_entry
from wizardprob.rules import parse_prediction
from wizardprob.state.companion import editing, saving
from wizardprob.state.companion.retelling import ME
from wizardprob.state.companion.saving import KIND, RELEASED_KIND, CompanionSlot
from wizardprob.state.companion.table import CompanionTable
from wizardprob.state.store import Entry, Store
from wizardprob.support.language import InputError, _, quoted
from wizardprob.support.records import read, write
from wizardprob.views.companion import additions, counts, folds
from wizardprob.views.companion.editor import Editor, editor_step, typed_into, whole_number, with_typed
from wizardprob.views.companion.telling import Telling
from wizardprob.views.companion.verdict import company_step, table_sizes, verdict
from wizardprob.views.companion.viewer import CompanionViewer
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import Event
from wizardprob.views.kit.saved import entry_named
from wizardprob.views.kit.scripts import static
from wizardprob.views.round import screen
from wizardprob.views.round.players import player_rows
from wizardprob.views.round.sheets import sheet_piece
from wizardprob.views.round.step import RoundStep, tool


@dataclass
class _Screen:
    entry: str | None
    unsaved: Any  # the game, until it has an entry
    editor: Editor | None
    shows_wins: bool
    left_behind: str | None


class Companion(Telling):
    """It stars the move that the review will call best, once it knows how many play."""

    css = Telling.css + static("companion.css")
    name = "companion"
    kinds = (KIND, RELEASED_KIND)
    link_key = saving.LINK_KEY

    def __init__(self, lang: str | None = None, *, store: Store | None = None) -> None:
        store = store or Store()
        self.viewer = CompanionViewer(CompanionTable(), has_coach=is_coach_at_hand())
        self.slot = CompanionSlot(store)
        self.editor: Editor | None = None
        self.left_behind: str | None = None  # the entry of the game before this one, for Undo
        self.seed = secrets.token_hex(4)  # of the dice, should the player play on
        super().__init__(lang, store=store)

    @property
    def advice(self) -> object:
        """The coach's advice on the open decision. As with `advise`, one is alone unless told."""
        is_open = self.viewer.is_asked and not self.editor and self.phase != "players"
        return self.viewer.ranking(ME) if is_open else None

    @property
    def players(self) -> int | None:
        """How many play, once that is told."""
        return len(self.setup.players) if self.table.knows_company else None

    def idle(self) -> None:
        """Load the coach while the player reads the odds."""
        if not self.viewer.has_coach:
            import_module("wizardprob.views.round.advice")
            self.viewer.has_coach = True
            self.refresh()

    def title(self) -> str:
        game, now = self.table.game, self.table.round
        if (now.picks or now.sheets[ME] != Sheet((), game.setup.fools_count_as_x)) and not game.over:
            return _("Round {n}", n=now.number) if game.setup.knows_round else _("My game")
        return _("At my table")

    def render(self) -> Markup:
        if not self.editor:
            return under_card(self.table.round.card, self._round)
        step = editor_step(self.viewer, self.editor)
        question = h("div.wp-question", h("h3", step.question, aria_live="polite"), self._tools())
        return h(
            "div.wp-companion.wp-editor", h("div.wp-moment", question, step.controls), data_phase="sheets"
        )

    def _tools(self) -> Markup:
        label = _("Done") if self.editor else _("Sheet")
        sheets = tool(label, "sheets", "", aria_expanded=self.editor is not None)
        can_undo = self.table.can_undo or self.left_behind or (self.editor and self.editor.unread)
        undo = screen.undo_tool(self.viewer, bool(can_undo))
        return join(not self.editor and screen.correcting_tool(self.viewer), sheets, undo)

    @property
    def phase(self) -> str:
        is_blank = not self.table.game.events and self.sheet == Sheet((), self.setup.fools_count_as_x)
        return "players" if is_blank and not self.table.knows_company else super().phase

    def _step(self) -> RoundStep:
        if self.phase == "players":
            return company_step()
        if self.reopened is not None:
            return additions.result_anew(self.viewer, self.reopened)
        return additions.current_step(self.viewer)

    def _round(self) -> Markup:
        viewer, game, now = self.viewer, self.table.game, self.table.round
        is_advised = self.reopened is None and not viewer.is_correcting and self.phase != "players"
        step = self._step()
        ahead = is_advised and counts.counting_ahead(viewer)
        step = step._replace(controls=join(step.controls, is_advised and verdict(viewer), ahead))
        asks_card = self.table.uses_cards and not (now.picks or now.dice or game.over)
        chances = viewer.win_chances() if self.shows_wins else ()
        moment = screen.moment(
            viewer,
            step,
            above=[additions.status(viewer), asks_card and folds.card_select(now)],
            tools=self._tools(),
            below=viewer.knows_scores and player_rows(viewer, win_chances=chances),
            data_awake=bool(game.events) and not game.over,
        )
        main = c.stack(
            moment,
            ahead and counts.all_dice_button(viewer),
            additions.round_question(viewer),
            is_advised and screen.advice(viewer),
            self._wins_switch(),
        )
        mine = now.sheets[ME]
        shows_mine = mine.entries and not (now.phase is Phase.PREDICT and game.actor == ME)
        aside = c.stack(
            self.phase != "players" and additions.invitation(viewer),
            step.details,
            sheet_piece(_("My sheet"), mine, now.predictions.get(ME)) if shows_mine else None,
            h(
                "div",
                folds.rules(viewer, with_card=not asks_card),
                folds.sharing(viewer, self.address, self.link_to("play"), self.seed),
                folds.games(self.store, self.slot.entry_id),
            ),
        )
        return h("div.wp-companion", c.columns(main, aside), data_phase=self.phase)

    def _wins_switch(self) -> Markup | None:
        if not self.viewer.knows_scores or self.table.game.over:
            return None
        label = _("Hide the chances to win") if self.shows_wins else _("Show the chances to win")
        return c.button(label, "wins", "" if self.shows_wins else "on", kind="quiet")

    # Keeping

    def changed(self) -> None:
        super().changed()
        self.slot.save(self.table)

    def snapshot(self) -> object:
        unsaved = None if self.slot.entry_id else saving.stored(self.table)
        return write(_Screen(self.slot.entry_id, unsaved, self.editor, self.shows_wins, self.left_behind))

    def restore(self, data: Any) -> None:
        kept = read(_Screen, data)
        entry = self.store.get(KIND, kept.entry) if kept.entry else None
        self._take(saving.opened(kept.unsaved) if kept.unsaved else None, entry)
        self.editor, self.shows_wins, self.left_behind = kept.editor, kept.shows_wins, kept.left_behind

    def _take(self, table: CompanionTable | None = None, entry: Entry | None = None) -> None:
        """Show a table, the game in an entry, or else a new game."""
        table = saving.opened(entry.data) if entry else table or CompanionTable()
        self.viewer = CompanionViewer(table, has_coach=self.viewer.has_coach)
        self.slot, self.editor, self.reopened = CompanionSlot(self.store, entry), None, None
        self.lay_out()

    def opened(self) -> None:
        had_released = bool(self.store.entries(RELEASED_KIND))
        saving.take_over_released(self.store)
        if (
            had_released
            and self.table.game == CompanionTable().game
            and (entries := self.store.entries(KIND))
        ):
            with suppress(InputError):
                self._take(entry=entries[0])

    def linked(self, fragment: str) -> None:
        self._begin(saving.from_link(fragment))

    def _begin(self, table: CompanionTable) -> None:
        """Turn to another game. The one before stays in its entry or, if it has none, an Undo away."""
        if self.slot.entry_id and table.game != self.table.game:
            self.left_behind = self.slot.entry_id
            self._take(table)
        else:
            self.table.tell(table.game)
            self.table.moment, self.table.help, self.table.aside = table.moment, table.help, table.aside
            self.table.plays_alone, self.table.takes_all_dice = table.plays_alone, table.takes_all_dice
            self.editor = None
        self.changed()
        self.clear_fields()

    def do_open_link(self, event: Event) -> None:
        self.linked(event.fields.get("link", ""))

    def do_new_game(self, event: Event) -> None:
        """The same people play again, by the same rules."""
        table = CompanionTable(editing.new_game(self.setup))
        table.plays_alone, table.takes_all_dice = self.table.plays_alone, self.table.takes_all_dice
        self._begin(table)

    def do_resume(self, event: Event) -> None:
        before = self.slot.entry_id
        self._take(entry=entry_named(self.store, event.value))
        self.left_behind = before
        self.clear_fields()

    def do_undo(self, event: Event) -> None:
        if self.editor and self._drops_typing(self.editor, event):
            return
        if self.table.steps or not self.left_behind:
            super().do_undo(event)
            return
        entry, self.left_behind = self.store.get(KIND, self.left_behind), None
        if not entry:
            raise InputError(_("That is no longer on this device."))
        self._take(entry=entry)

    def _drops_typing(self, editor: Editor, event: Event) -> bool:
        """Take back text that the game does not hold. Returns whether there was any."""
        with suppress(InputError):
            if with_typed(self.viewer, typed_into(self.setup, event.fields)) == self.setup:
                return False
        self.editor = editor._replace(unread={})
        self.clear_fields()
        return True

    # The sheets

    def _read(self, event: Event) -> Editor:
        """Take in what was typed, before all else. If it cannot be read, it stays and nothing is done."""
        editor = self.editor or Editor(ME, None, {})
        if event.fields:
            self.editor = editor = editor._replace(unread=typed_into(self.setup, event.fields))
        self.set_up(with_typed(self.viewer, editor.unread))
        self.editor = editor._replace(unread={})
        return self.editor

    def _edited_seat(self, seat: int | None) -> int:
        return seat if seat and self.viewer.knows_scores and seat < len(self.setup.sheets) else ME

    def _seat(self, players: int, follows: bool, is_rider: bool = False) -> None:
        setup = editing.with_company(self.setup, players, follows, self.table.aside)
        self.table.plays_alone = players == 1
        self.set_up(replace(setup, first_seer=players - 1) if is_rider else setup)
        self.changed()

    def do_company(self, event: Event) -> None:
        """The number of players, and ' rider' if someone else is the Seer."""
        number, _space, role = event.value.partition(" ")
        if number not in map(str, table_sizes()):
            raise InputError(
                _("A game takes 2 to 5 players, or one for practice, not {n}.", n=quoted(number))
            )
        self.table.is_untouched = True
        self._seat(int(number), self.viewer.knows_scores, is_rider=role == "rider")

    def do_sheet(self, event: Event) -> None:
        """The player's whole sheet, from a program."""
        self.set_up(editing.with_text(self.setup, ME, event.fields.get("sheet", event.value)))
        self.editor = None

    def do_round(self, event: Event) -> None:
        self.set_up(editing.with_round(self.setup, whole_number(event.fields.get("round", ""))))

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
            self.editor = Editor(None if self.viewer.knows_scores else ME, None, {})

    def do_follow_others(self, event: Event) -> None:
        self._seat(max(2, len(self.setup.players)), follows=True)
        self.editor = Editor(None, None, {})

    def do_players(self, event: Event) -> None:
        self._read(event)
        self._seat(range(1, MAX_PLAYERS + 1)[int(event.value) - 1], self.viewer.knows_scores)

    def do_follows(self, event: Event) -> None:
        self.editor = self._read(event)._replace(seat=None, cell=None)
        self._seat(len(self.setup.players), bool(event.value))

    def do_edit_sheet(self, event: Event) -> None:
        editor, seat = self._read(event), self._edited_seat(int(event.value))
        self.editor = editor._replace(seat=None if seat == editor.seat else seat, cell=None)

    def do_edit_cell(self, event: Event) -> None:
        editor = self._read(event)
        seat, _colon, key = event.value.rpartition(":")
        cell = None if parse_prediction(key) == editor.cell else parse_prediction(key)
        self.editor = editor._replace(seat=self._edited_seat(int(seat) if seat else editor.seat), cell=cell)

    def do_write(self, event: Event) -> None:
        editor = self._read(event)
        self.set_up(editing.with_entry(self.setup, self._edited_seat(editor.seat), parse_entry(event.value)))
        self.editor = editor._replace(cell=None)

    def do_erase(self, event: Event) -> None:
        editor = self._read(event)
        if editor.cell:
            seat, setup = self._edited_seat(editor.seat), self.setup
            self.set_up(editing.with_sheet(setup, seat, setup.sheets[seat].without(editor.cell)))
        self.editor = editor._replace(cell=None)
