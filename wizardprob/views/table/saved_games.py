"""Where a table's game is kept: one entry in the browser, a file on the host, a download or a resume code."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from wizardprob.game.events import Count
from wizardprob.game.game import Game
from wizardprob.game.saving import MAX_BYTES, to_code
from wizardprob.state.store import Entry, Store
from wizardprob.state.table.record import PlayerRecord, replayed
from wizardprob.state.table.saving import DAMAGED, KeptEntry, kept_table
from wizardprob.state.table.table import GameTable
from wizardprob.support.language import InputError, _
from wizardprob.support.records import read, write
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.saved import saved_list
from wizardprob.views.table.ending import Standings, headline, score_line, standings

KIND = "game"
WriteFile = Callable[[str, Game], str]  # saves a game under a name and returns the path, or raises OSError


class SavedGame:
    """One game's entry and file. Taking the game up again goes on in the same two."""

    def __init__(self, store: Store, entry: Entry | None, write_file: WriteFile | None) -> None:
        self.slot, self._write_file = store.slot(KIND, entry), write_file
        today = time.strftime("%Y-%m-%d-%H%M", time.localtime(store.now))
        self._started = str(entry.data.get("started", today)) if entry else today
        helped = entry.data.get("helped") if entry else None
        self.helped: set[int] | None = None if helped is None else set(helped)
        self._written: Game | None = None
        self.path: str | None = None
        self.failure: str | None = None  # why the file cannot be written

    @property
    def file_name(self) -> str:
        """A name that no other game has, without an extension."""
        return f"game-{self._started}-{self.slot.id}"

    def helped_rounds(self, game: Game) -> set[int]:
        """The rounds with advice or a move taken back. Of a game from elsewhere, that may be any so far."""
        if self.helped is None:
            self.helped = {played.number for played in game.rounds if played.picks}
        return self.helped

    def save(self, table: GameTable) -> None:
        """Store the table in the browser, and write the file if the game has changed."""
        game = table.game
        kept = KeptEntry(
            **vars(kept_table(table)),
            started=self._started,
            round=_known_number(table),
            over=game.over,
            standings=list(standings(game)) if game.over else [],
            helped=sorted(self.helped_rounds(game)),
        )
        self.slot.save(_names(game), write(kept))
        if game is not self._written:
            self.write(game)

    def write(self, game: Game) -> None:
        """Write the file, on a host that keeps one."""
        if self._write_file:
            try:
                self.path, self.failure, self._written = self._write_file(self.file_name, game), None, game
            except OSError as error:
                self.path, self.failure = None, error.strerror or str(error)

    def warning(self) -> Markup | None:
        """It stands for as long as writing the file fails."""
        if not self.failure:
            return None
        text = _(
            "Saving to a file failed ({cause}). You can play on; download the game to keep it.",
            cause=self.failure,
        )
        return c.note(text, kind="warn")


def _known_number(table: GameTable) -> int:
    return table.round.number if table.game.setup.knows_round else 0


def check_whole(game: Game) -> None:
    """The table keeps every sheet and shows every die, so it takes no game that lacks one."""
    lacks_sheet = not all(sheet.is_known for sheet in game.sheets)
    if lacks_sheet or any(isinstance(event, Count) for event in game.events):
        raise InputError(_("The table needs every player's score and all the dice. This game lacks some."))


def table_in(entry: Entry) -> GameTable:
    """The table that an entry holds."""
    return read(KeptEntry, entry.data, DAMAGED).opened(GameTable)


def _names(game: Game) -> str:
    return ", ".join(player.name for player in game.setup.players)


class Listed(NamedTuple):
    """An entry as a list of games shows it."""

    names: str
    state: str  # the round, or the winner and the scores
    is_over: bool = False


def _is_from_a_release(entry: Entry) -> bool:
    return isinstance(entry.data, dict) and "standings" not in entry.data


def _finished(names: str, ranked: Standings) -> Listed:
    who = [headline(ranked)] * (len(ranked) > 1)
    return Listed(names, ", ".join([*who, score_line(ranked)]), is_over=True)


def _listed(entry: Entry) -> Listed:
    """Releases stored no scores, and the first not even the names or the round, so their games are read."""
    with suppress(InputError, TypeError, LookupError, ValueError):
        names, data = entry.name, entry.data
        if entry.format == 1:
            table = table_in(entry)
            names, data = _names(table.game), data | {"round": _known_number(table), "over": table.game.over}
        if not data["over"]:
            return Listed(names, _("Round {n}", n=data["round"]) if data["round"] else "")
        return _finished(names, data.get("standings") or standings(replayed(data["code"])))
    return Listed(entry.name or _("A damaged game"), "")


def count_released(record: PlayerRecord, entry: Entry) -> None:
    """Add a game to the record if it was finished with a release, which kept none. It is not rated."""
    if _is_from_a_release(entry) and _listed(entry).is_over:
        game = replayed(entry.data["code"])
        record.note(game, [played.number for played in game.rounds], entry.time)


def entry_of(store: Store, game: Game) -> Entry | None:
    """The entry that holds exactly this game. Its code may differ, if a release wrote it."""
    for entry in store.entries(KIND):
        with suppress(InputError):
            if (entry.format == 1 or entry.name == _names(game)) and _is_same(table_in(entry).game, game):
                return entry
    return None


def _is_same(kept: Game, game: Game) -> bool:
    """A release's files and codes do not say whether a game takes results only."""
    results_only = game.setup.results_only or kept.setup.results_only
    return kept.events == game.events and kept.setup == replace(game.setup, results_only=results_only)


def _is_held_by(older: GameTable, newer: GameTable) -> bool:
    """Whether the newer table has every move and guess of the older."""
    first, second = older.game, newer.game
    goes_on = first.setup == second.setup and second.events[: len(first.events)] == first.events
    return goes_on and older.help.guesses.items() <= newer.help.guesses.items()


def drop_released_copies(store: Store) -> None:
    """The release wrote a copy at each resume. A copy goes if a later one holds all of it."""
    kept: list[GameTable] = []
    for entry in store.entries(KIND):
        if entry.format > 1:
            continue
        with suppress(InputError):
            table = table_in(entry)
            if any(_is_held_by(table, newer) for newer in kept):
                store.remove(entry)
            else:
                kept.append(table)


def offers(store: Store, finished: bool) -> Markup | None:
    """The browser's unfinished games, or its finished ones, newest first."""
    entries = sorted([*store.entries(KIND), *store.deleted(KIND)], key=lambda entry: -entry.time)
    listed = {entry.id: _listed(entry) for entry in entries}
    wanted = [entry for entry in entries if listed[entry.id].is_over == finished]
    return saved_list(store, wanted, "resume", lambda e: listed[e.id].names, lambda e: listed[e.id].state)


def opening() -> Markup:
    """The ways to bring a game in."""
    return join(
        c.row(c.upload(_("Open a saved game"), "upload", limit=MAX_BYTES)),
        c.form("code", c.field(_("Paste a resume code"), "code", autocapitalize="off"), submit=_("Resume")),
    )


def taking_along(game: Game, path: str | None) -> Markup:
    """The ways to take a game along. The code can be copied even when the connection is gone."""
    copy = c.copy_button(_("Copy the resume code"), to_code(game))
    return join(
        c.row(c.button(_("Download the game"), "download"), copy),
        c.fine_print(_("The code or the file continues this game on any device.")),
        path and c.fine_print(h("span.wp-name", _("Saved after every move as {name}", name=path))),
    )
