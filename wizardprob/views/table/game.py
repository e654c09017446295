"""Play: the set-up, the table and the review, and the store that keeps each game."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from markupsafe import Markup

from wizardprob.cards import parse_deck
from wizardprob.coach import is_coach_at_hand
from wizardprob.coach.roster import check_cards, parse_bot
from wizardprob.game.game import Game
from wizardprob.game.saving import from_code, from_json, to_json
from wizardprob.game.setup import Player, Setup
from wizardprob.game.sheet import parse_entry
from wizardprob.rules import parse_prediction
from wizardprob.state.store import Entry, Store
from wizardprob.state.table.help import Help
from wizardprob.state.table.moment import Moment
from wizardprob.state.table.record import KIND as RESULTS
from wizardprob.state.table.record import PlayerRecord
from wizardprob.state.table.seating import DICE, Seating, next_game, next_level
from wizardprob.state.table.table import GameTable
from wizardprob.support.language import _
from wizardprob.support.records import read, write
from wizardprob.support.slow_work import run_slow
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import Event
from wizardprob.views.kit.saved import clear_device, entry_named
from wizardprob.views.round.guessing import calibrations
from wizardprob.views.round.stage import switches
from wizardprob.views.round.step import actions, new_game_tool, round_name
from wizardprob.views.round.viewer import Viewer
from wizardprob.views.table import game_screen, ladder, saved_games
from wizardprob.views.table.ahead import prepare_cells, prepare_next_tap
from wizardprob.views.table.game_board import GameBoard
from wizardprob.views.table.saved_games import KIND, SavedGame, WriteFile, table_in
from wizardprob.views.table.seating import seating_form

_UNHURRIED_ROUNDS = 2  # The coach is not loaded for the review alone before so many rounds are played.


class SecondTry(NamedTuple):
    """The finished game, set aside while one of its decisions is tried again."""

    finished: GameTable
    event: int


@dataclass
class KeptScreen:
    """What a reload brings back. The game itself is in an entry of its own."""

    seating: Seating
    game: str | None  # that entry's id
    shows_wins: bool
    reviewed: int | None
    second_try: tuple[int, GameTable] | None  # the decision's place, and the table at which it is tried
    has_sound: bool = False
    vibrates: bool = False


class GamePanel(GameBoard):
    """Two to five people and bots, or the practice game. A host with a disk hands in `write_file`."""

    link_key = "game"
    kinds = (KIND, RESULTS)

    def __init__(
        self,
        lang: str | None = None,
        game: Game | None = None,
        *,
        store: Store | None = None,
        write_file: WriteFile | None = None,
    ) -> None:
        self.name = "" if game else "play"  # A game that is handed in is not replaced by the last screen.
        self.write_file = write_file
        self.seating = Seating()
        self.saved: SavedGame | None = None  # None while a game is being set up
        self.second_try: SecondTry | None = None
        store = store or Store()
        self.record = PlayerRecord(store)
        self.taken_up: Game | None = None  # A game that comes here finished is not this device's result.
        self.has_coach = is_coach_at_hand()  # No tap waits for its download just to draw the chances to win.
        self.prepared: Moment | None = None
        super().__init__(lang, store=store)
        if game:
            self._take_up(GameTable(game), save=False)
            self.refresh()

    @property
    def game(self) -> Game | None:
        """The game on the table, if there is one. A second try does not count."""
        if not self.saved:
            return None
        return (self.second_try.finished if self.second_try else self.table).game

    def title(self) -> str:
        return _("Play")

    def render(self) -> Markup:
        if not (self.saved and self.game):
            return h("div.wp-stack.wp-set-up", self._set_up(), data_phase="set-up")
        viewer, has_bars = self.viewer, self.shows_wins and self.has_coach
        new_game = new_game_tool("leave")
        bar = h(
            "div.wp-bar", h("b", round_name(self.table)), switches(self.has_sound, self.vibrates), new_game
        )
        keeping = c.details(
            _("Save or open a game"),
            saved_games.taking_along(self.game, self.saved.path),
            saved_games.opening(),
            key="saving",
        )
        return h(
            "div.wp-stack",
            bar,
            game_screen.playing(viewer, has_bars, self._notes(), self._afterwards(), self.whole_log),
            self._review(),
            game_screen.settings(viewer, self.shows_wins),
            keeping,
            data_phase=self.phase,
        )

    def _set_up(self) -> Markup:
        unfinished, finished = (saved_games.offers(self.store, finished) for finished in (False, True))
        one_round = c.link_button(_("One round, explained"), self.link_to("round"))
        puzzles = c.link_button(_("Puzzles"), self.link_to("puzzles"))
        at_once = c.stack(
            ladder.ladder(self.record),
            actions(one_round, puzzles),
            unfinished and h("div.wp-box.wp-stack", h("h3", _("Play on")), unfinished),
            ladder.record_fold(self.record),
            finished and c.details(_("Finished games"), finished, key="finished"),
        )
        return join(
            h("span.wp-top", data_top=True, data_key="set-up"),
            c.columns(at_once, seating_form(self.seating)),
            c.details(_("Continue a saved game"), saved_games.opening(), key="open"),
            clear_device(),
        )

    def _notes(self) -> Markup:
        warning = self.saved and self.saved.warning()
        if not self.second_try:
            return join(warning, ladder.greeting(self.table))
        from wizardprob.views.table.review import second_try

        note = second_try(self.second_try.finished.game, self.second_try.event, self.table.game)
        return join(warning, note, c.row(c.button(_("Back to the review"), "back")))

    def _afterwards(self) -> Markup | None:
        if self.second_try:
            return self.winner()
        game = self.table.game
        if not game.over:
            return None
        again = c.button(_("Play again"), "again", kind="primary", once=True, data_focus=True)
        if bot := next_level(game):
            again = ladder.play_against(bot, "again")
        result = self.record.of(game)
        share = self.share_button(ladder.game_rating(result) if result and result.has_scores_of(game) else "")
        news = ladder.news(self.record, game)
        return self.winner(actions(again), actions(share, self.review_button()), news=news)

    def _review(self) -> Markup | None:
        if not self.table.game.over or self.second_try:
            return None
        review = self.shown_review("retry")
        puzzles = c.link_button(_("Practise your mistakes as puzzles"), self.link_to("puzzles"))
        return join(review, review and c.row(puzzles), calibrations(self.viewer))

    def idle(self) -> bool:
        """First what the next tap needs, and then a slice of the grading."""
        self._prepare_next_tap()
        if result := self.record.next_to_grade():
            if review := self.record.grade(result, self.groundwork):
                self.review = review if review.game == self.game else self.review
                self.refresh()
            return True
        game = self.game
        if game is None or len(game.sheets) == 1 or not (game.over or game.rounds[_UNHURRIED_ROUNDS:]):
            return False
        uses_coach = self.shows_wins or any(player.bot for player in game.setup.players)
        return uses_coach and self.groundwork.advance(game)

    def _prepare_next_tap(self) -> None:
        if not self.saved:
            first = GameTable(Game(Setup(["-"])))
            prepare_cells(first, first.game)
            return
        if self.shows_wins and not self.has_coach and self.viewer.win_chances():
            self.has_coach = True
            self.refresh()
        if self.prepared is not self.table.moment:
            prepare_next_tap(self.table, self.shows_wins and self.has_coach)
            self.prepared = self.table.moment

    # Keeping

    def snapshot(self) -> object:
        entry_id = self.saved.slot.id if self.saved else None
        second_try = (self.second_try.event, self.table) if self.second_try else None
        switched = self.has_sound, self.vibrates
        return write(
            KeptScreen(self.seating, entry_id, self.shows_wins, self.reviewed, second_try, *switched)
        )

    def restore(self, data: Any) -> None:
        kept = read(KeptScreen, data)
        self.saved, self.reviewed, self.second_try = None, None, None
        self.seating, self.shows_wins = kept.seating, kept.shows_wins
        self.has_sound, self.vibrates = kept.has_sound, kept.vibrates
        entry = kept.game and self.store.get(KIND, kept.game)
        if not entry:
            return
        self._take_up(table_in(entry), entry)
        if self.table.game.over and kept.reviewed is not None:
            self.do_reviewed(Event(str(kept.reviewed)))
        if self.table.game.over and kept.second_try:
            event, again = kept.second_try
            self.second_try, self.viewer = SecondTry(self.table, event), Viewer(again)

    def overtaken(self, data: Any) -> None:
        """The other tab has written the file, and may be further on by now."""
        path = self.saved.path if self.saved else None
        entry = self.store.get(KIND, data["game"])
        self.saved, self.reviewed, self.second_try = None, None, None
        if entry:
            self._take_up(table_in(entry), entry, save=False).path = path

    def forked(self, original: Entry) -> None:
        """Each version gets its own file. This tab's move has gone into the other's."""
        if entry := self.store.get(KIND, original.id):
            SavedGame(self.store, entry, self.write_file).write(table_in(entry).game)
        if self.saved and self.game:
            self.saved.write(self.game)

    def opened(self) -> None:
        saved_games.drop_released_copies(self.store)
        for entry in self.store.entries(KIND):
            saved_games.count_released(self.record, entry)

    def changed(self) -> None:
        if not self.saved or self.second_try:  # The finished game is what stays saved.
            return
        game, helped = self.table.game, self.saved.helped_rounds(self.table.game)
        if any(map(self.viewer.is_advised, self.viewer.deciding)):
            helped.add(self.table.round.number)
        if game.over and game != self.taken_up:
            self.record.note(game, helped, self.store.now)
        self.reviewed = self.reviewed if game.over else None
        self.saved.save(self.table)

    def do_hint(self, event: Event) -> None:
        super().do_hint(event)
        self.changed()

    def do_undo(self, event: Event) -> None:
        """A move that is taken back has shown its effect on the chances, which is as good as advice."""
        before = self.table.game
        super().do_undo(event)
        if self.saved and not self.second_try and self.table.game != before and self.table.round.waiting:
            self.saved.helped_rounds(before).add(self.table.round.number)
            self.changed()

    def _take_up(self, table: GameTable, entry: Entry | None = None, save: bool = True) -> SavedGame:
        """Put a game on the table. Whatever was there stays in its own entry and file."""
        setup = table.game.setup
        saved_games.check_whole(table.game)
        for bot in filter(None, (player.bot for player in setup.players)):
            parse_bot(bot)
            check_cards(setup.deck or ())
        if entry:
            saved_games.count_released(self.record, entry)
        saved = SavedGame(self.store, entry, self.write_file)
        saved.helped_rounds(table.game)
        table.start()
        self.viewer, self.reviewed, self.second_try = Viewer(table), None, None
        self.saved, self.taken_up = saved, table.game
        if save:
            self.changed()
        return self.saved

    def take_game(self, game: Game) -> None:
        """A game from a file or a code. If the browser holds it already, that entry goes on."""
        entry = saved_games.entry_of(self.store, game)
        self._take_up(table_in(entry) if entry else GameTable(game), entry)
        self.clear_fields()

    def linked(self, fragment: str) -> None:
        self.take_game(run_slow(from_code, fragment.partition("=")[2]))

    def do_resume(self, event: Event) -> None:
        entry = entry_named(self.store, event.value)
        self._take_up(table_in(entry), entry)

    def do_upload(self, event: Event) -> None:
        self.take_game(run_slow(from_json, event.files[0].content))

    def do_code(self, event: Event) -> None:
        self.take_game(run_slow(from_code, event.fields["code"]))

    def do_download(self, event: Event) -> None:
        if self.saved and self.game:
            self.download(f"{self.saved.file_name}.json", to_json(self.game), "application/json")

    def do_leave(self, event: Event) -> None:
        self.changed()
        self.saved, self.reviewed, self.second_try = None, None, None

    # Setting up

    def do_form(self, event: Event) -> None:
        self.seating.read(event.fields)

    def do_add_seat(self, event: Event) -> None:
        self.do_form(event)
        self.seating.add()

    def do_remove_seat(self, event: Event) -> None:
        self.do_form(event)
        self.seating.remove(int(event.value))

    def do_dice(self, event: Event) -> None:
        self.seating.dice = event.value if event.value in DICE else self.seating.dice

    def do_deck(self, event: Event) -> None:
        self.seating.own_deck = parse_deck(event.files[0].content)

    def do_edit_sheet(self, event: Event) -> None:
        self.seating.editing, self.seating.cell = int(event.value), ""

    def do_edit_cell(self, event: Event) -> None:
        cell = parse_prediction(event.value).key
        self.seating.cell = "" if cell == self.seating.cell else cell

    def do_write(self, event: Event) -> None:
        if self.seating.cell:
            entry = parse_entry(event.value) if event.value else None
            self.seating.edited.write(entry.cell if entry else parse_prediction(self.seating.cell), entry)
            self.seating.cell = ""

    def do_erase(self, event: Event) -> None:
        self.do_write(Event())

    def do_start(self, event: Event) -> None:
        if self.saved:
            return
        self.do_form(event)
        self._take_up(self.seating.table())
        self.seating.prepare_next()
        self.clear_fields()

    def do_challenge(self, event: Event) -> None:
        if not self.saved:
            self.do_form(event)
            self._take_up(self.seating.duel(parse_bot(event.value)))
            self.clear_fields()

    def do_again(self, event: Event) -> None:
        if self.saved and self.table.game.over and not self.second_try:
            self._take_up(next_game(self.table))

    def do_results_only(self, event: Event) -> None:
        self.table.take_results_only(bool(event.value))
        self.changed()

    # Trying a decision again

    def do_retry(self, event: Event) -> None:
        """A bot's decision can be tried too: the user takes its seat."""
        if self.second_try:
            return
        finished, place = self.table, int(event.value)
        setup = finished.game.setup
        seats = [Player(p.name) if seat == self.reviewed else p for seat, p in enumerate(setup.players)]
        before = Game(replace(setup, players=tuple(seats), results_only=False), finished.game.events[:place])
        again = GameTable(before, Help(dict(finished.help.levels)))
        again.moment = Moment.after(before)
        self.second_try, self.viewer = SecondTry(finished, place), Viewer(again)

    def do_back(self, event: Event) -> None:
        if self.second_try:
            self.viewer, self.second_try = Viewer(self.second_try.finished), None
