"""Getting better: the overview, a puzzle, or the question whose game it was."""

import secrets
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any

from markupsafe import Markup

from wizardprob.game.game import Game
from wizardprob.game.saving import from_json
from wizardprob.game.setup import Setup
from wizardprob.state.puzzles import games
from wizardprob.state.puzzles.attempt import Attempt, KeptAttempt
from wizardprob.state.puzzles.games import StoredGame
from wizardprob.state.puzzles.position import PuzzlePosition
from wizardprob.state.puzzles.progress import GRADED, PUZZLE, Progress, read_progress
from wizardprob.state.puzzles.records import LEVELS, Level, Puzzle
from wizardprob.state.store import Entry, Store
from wizardprob.state.table.table import GameTable
from wizardprob.support.language import InputError, _, ngettext, quoted
from wizardprob.support.records import Kept, Key, read, read_kept, write, write_kept
from wizardprob.support.slow_work import run_slow
from wizardprob.views.kit.markup import h
from wizardprob.views.kit.panel import DAMAGED, Event, File
from wizardprob.views.puzzles.overview import overview, whose_game
from wizardprob.views.puzzles.solving import Solver, puzzle_title, solving
from wizardprob.views.round.board import Board
from wizardprob.views.table import saved_games

GAMES_AT_ONCE = 10
PROGRESS_STEPS = 5  # for each game
_SATURDAY = 5


class PuzzlesPanel(Board):
    """A puzzle is answered by the table's own controls."""

    name = "puzzles"
    kinds = (PUZZLE, GRADED, games.TABLE, games.COMPANION)
    level: Kept[Level]
    asked_game: Kept[Annotated[str, Key("asked")]]

    def __init__(self, lang: str | None = None, *, store: Store | None = None) -> None:
        store = store or Store()
        self.kept = Progress(store)
        self.level = 2  # of the next new puzzle
        self.asked_game = ""  # the key of the game about which it is asked whose it was
        self._show(None)
        super().__init__(lang, store=store)

    def title(self) -> str:
        return puzzle_title(self.attempt.puzzle) if self.attempt else _("Getting better")

    def render(self) -> Markup:
        if self.attempt:
            phase = "question" if self.attempt.is_open else "verdict"
            return h("div.wp-stack", solving(self.attempt, self.viewer), data_phase=phase)
        stored, graded = self._asked(), self.kept.games.all().get(self.asked_game)
        if record := stored.record() if stored else graded:
            people = self._people(stored) if stored else []
            return h("div", whose_game(record.name or ", ".join(people), people), data_phase="whose")
        return h("div", overview(self.kept, self._daily()), data_phase="overview")

    def idle(self) -> None:
        """While the player thinks, the coach does too."""
        if self.attempt:
            self.attempt.position.advice()

    def snapshot(self) -> object:
        return write_kept(self) | {"attempt": self.attempt and write(self.attempt.kept)}

    def restore(self, data: Any) -> None:
        self._show(None)
        read_kept(self, data)
        kept = data["attempt"] and read(KeptAttempt, data["attempt"])
        if kept and (puzzle := self.kept.puzzles.all().get(kept.key)):
            attempt = Attempt(puzzle)
            attempt.kept = kept
            self._show(attempt)

    def entries_shown(self) -> list[Entry]:
        key = self.attempt and self.attempt.puzzle.key
        return [entry for entry in self.store.entries(PUZZLE) if entry.name == key]

    def opened(self) -> None:
        """A new visit begins with the overview, unless a puzzle still waits for its answer."""
        is_unanswered = self.attempt and not self.attempt.has_counted and not self.attempt.puzzle.day
        if not self.is_same_tab and not is_unanswered:
            self.do_overview(Event())

    def _show(self, attempt: Attempt | None) -> None:
        self.attempt = attempt
        table = attempt.table if attempt else GameTable(Game(Setup(["-"])))
        seat, unknown_table = (attempt.position.seat, attempt.position.unknown_table) if attempt else (0, 0)
        self.viewer = Solver(table, frozenset([seat]), knows_table=not unknown_table)

    def do_overview(self, event: Event) -> None:
        self._show(None)
        self.asked_game = ""

    # Choosing a puzzle

    def _ask(self, puzzle: Puzzle) -> None:
        try:
            self._show(Attempt(puzzle))
        except DAMAGED:
            self.kept.puzzles.remove(puzzle.key)
            raise InputError(_("That puzzle was damaged, and has been dropped.")) from None

    def _found(self, seed: str, level: int, day: str = "") -> Puzzle:
        self.progress(_("Looking for a puzzle …"))
        from wizardprob.coach.puzzles import find_puzzle

        game = run_slow(find_puzzle, seed, level)
        puzzle = Puzzle.of(PuzzlePosition(game, game.actor), level, day=day)
        self.kept.puzzles.save(puzzle)
        return puzzle

    def _daily(self) -> Puzzle | None:
        return next(
            (each for each in self.kept.puzzles.all().values() if each.day == str(self.store.today)), None
        )

    def do_daily(self, event: Event) -> None:
        """It is of medium difficulty, and hard at the weekend."""
        day, level = str(self.store.today), 3 if self.store.today.weekday() >= _SATURDAY else 2
        self._ask(self._daily() or self._found(day, level, day))

    def do_fresh(self, event: Event) -> None:
        self.level = int(event.value) if event.value in map(str, LEVELS) else self.level
        for puzzle in self.kept.puzzles.all().values():
            if not (puzzle.tries or puzzle.game or puzzle.day):  # It was passed over.
                self.kept.puzzles.remove(puzzle.key)
        self._ask(self._found(secrets.token_hex(8), self.level))

    def do_practise(self, event: Event) -> None:
        """The next one that waits, but never the same twice running; else a new one."""
        current = self.attempt and self.attempt.puzzle.key
        if waiting := [puzzle for puzzle in self.kept.waiting() if puzzle.key != current]:
            self._ask(waiting[0])
        else:
            self.do_fresh(Event())

    # Answering

    def changed(self) -> None:
        if self.attempt and self.attempt.take_answer():
            self._count(self.attempt)

    def _count(self, attempt: Attempt) -> None:
        if not attempt.has_counted:
            latest = self.kept.puzzles.all().get(attempt.puzzle.key, attempt.puzzle)
            attempt.puzzle, attempt.has_counted = latest.after(attempt.is_right, self.store.now), True
            self.kept.puzzles.save(attempt.puzzle)

    def do_again(self, event: Event) -> None:
        if self.attempt:
            self.attempt.reset()
            self._show(self.attempt)

    def do_solution(self, event: Event) -> None:
        if self.attempt:
            self.attempt.shows_solution = True
            self._count(self.attempt)

    # The player's games

    def _asked(self) -> StoredGame | None:
        return games.stored_games(self.store).get(self.asked_game)

    def _people(self, stored: StoredGame) -> list[str]:
        with suppress(*DAMAGED):
            return stored.people()
        return []

    def do_look(self, event: Event) -> None:
        """Grade the newest games, up to the first in which it is not known who the player is."""
        self.do_overview(event)
        waiting, found = games.ungraded(self.kept)[:GAMES_AT_ONCE], []
        for done, stored in enumerate(waiting):
            if not self._people(stored):
                self.kept.add_game(stored.record())
            elif (me := games.who_i_am(self.kept, stored)) is None:
                self.asked_game = stored.key
                break
            else:
                found.append(self._grade(stored, me, done, len(waiting)))
        if found:
            self._tell_found(sum(found))

    def _grade(self, stored: StoredGame, me: str, done: int = 0, count: int = 1) -> int:
        """Keep one game's costs and puzzles. Returns how many puzzles are new."""
        told = -1

        def tell(share: float) -> None:
            nonlocal told
            if int(share * PROGRESS_STEPS) > told:
                told = int(share * PROGRESS_STEPS)
                self.progress(_("Going through your games …"), (done + share) / count)

        tell(0)
        try:
            return self.kept.add_game(*run_slow(games.grade, stored, me, progress=tell))
        except DAMAGED:
            self.say(_("{name} is damaged, and is left out.", name=quoted(stored.entry.name)), "warn")
            return self.kept.add_game(stored.record())

    def _tell_found(self, count: int) -> None:
        found = ngettext("Your mistakes gave {n} new puzzle.", "Your mistakes gave {n} new puzzles.", count)
        self.say(found if count else _("No new costly decision was found."), "good")

    def do_whose(self, event: Event) -> None:
        self.asked_game = event.value

    def do_me(self, event: Event) -> None:
        if stored := self._asked():
            me = stored.people()[int(event.value)]
            known = self.kept.games.all().get(stored.key)
            if known and known.me and known.me != me:
                self.kept.add_game(stored.record())  # Another player's puzzles go.
            self._tell_found(self._grade(stored, me))
        self.asked_game = ""

    def do_leave_out(self, event: Event) -> None:
        stored, graded = self._asked(), self.kept.games.all().get(self.asked_game)
        if record := stored.record() if stored else graded:
            self.kept.add_game(replace(record, me="", is_left_out=True, costs=()))
        self.asked_game = ""

    # Files

    def do_download(self, event: Event) -> None:
        self.download(f"wizardprob-puzzles-{self.store.today}.json", self.kept.to_json(), "application/json")

    def do_upload(self, event: Event) -> None:
        """A file that cannot be read does not hold up the others."""
        before = {stored.key for stored in games.ungraded(self.kept)}
        for file in event.files:
            try:
                self._take_file(file)
            except InputError as error:
                self.say(f"{quoted(file.name)}: {error}", "bad")
        if {stored.key for stored in games.ungraded(self.kept)} - before:
            self.do_look(event)

    def _take_file(self, file: File) -> None:
        """A saved game joins the table's games, where it can be reviewed too."""
        if records := read_progress(file.content):
            self.kept.merge(*records)
            self.say(
                _("The puzzles and costs in {name} are on this device now.", name=quoted(file.name)), "good"
            )
        elif saved_games.entry_of(self.store, game := run_slow(from_json, file.content)):
            self.say(_("The game in {name} is on this device already.", name=quoted(file.name)))
        else:
            saved_games.check_whole(game)
            saved_games.SavedGame(self.store, None, None).save(GameTable(game))
