"""The puzzles and graded games on this device, and the file that takes them to another."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from wizardprob.coach.costs import Goal
from wizardprob.state.puzzles.position import PuzzlePosition
from wizardprob.state.puzzles.records import GradedGame, Puzzle
from wizardprob.state.shelf import Shelf
from wizardprob.state.store import Store
from wizardprob.support.files import text_of
from wizardprob.support.language import N_, InputError, _
from wizardprob.support.records import Check, Format

PUZZLE, GRADED = "puzzle", "graded game"
FORMAT = "wizardprob progress"
MAX_BYTES = 5_000_000


class Average(NamedTuple):
    """How many decisions there were, and what one cost on average."""

    decisions: int
    cost: float


def average(games: Iterable[GradedGame], goal: Goal, kind: str | None = None) -> Average:
    """Over the decisions that were graded by one goal: all of them, or those of one kind."""
    costs = [cost for game in games for cost in game.costs if cost.goal is goal and kind in (None, cost.kind)]
    decisions = sum(cost.decisions for cost in costs)
    return Average(decisions, sum(cost.total for cost in costs) / max(1, decisions))


@dataclass
class ProgressFile:
    """What takes the progress to another device."""

    puzzles: list[Annotated[Puzzle, Check(Puzzle.position)]]
    games: list[GradedGame]


_DAMAGED = N_("This file of puzzles is damaged: {field} is missing or wrong. Download it once more.")
_FILE = Format(ProgressFile, 1, damaged=_DAMAGED, key="version")


class Progress:
    """All that the page keeps."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.puzzles = Shelf(store, PUZZLE, Puzzle)
        self.games = Shelf(store, GRADED, GradedGame)

    def waiting(self) -> list[Puzzle]:
        """What to practise: first repeats that are due, then new ones, last those missed a moment ago."""
        now = self.store.now
        puzzles = [puzzle for puzzle in self.puzzles.all().values() if puzzle.is_waiting(now)]
        return sorted(puzzles, key=lambda each: (each.due > now, not each.tries, each.due, each.level))

    def played(self) -> list[GradedGame]:
        """The graded games, oldest first."""
        return sorted(self.games.all().values(), key=lambda game: game.time)

    def add_game(self, graded: GradedGame, puzzles: Iterable[Puzzle] = ()) -> int:
        """Keep a game with its puzzles, in place of those not yet tried. Returns how many are new."""
        known, keys = self.puzzles.all(), self._keys_by_position(graded)
        wanted = {keys.get(puzzle.position(), puzzle.key): puzzle for puzzle in puzzles}
        for key, puzzle in known.items():
            is_outdated = graded.is_left_out or (not puzzle.tries and key not in wanted)
            if puzzle.game == graded.key and is_outdated:
                self.puzzles.remove(key)
        new = [puzzle for key, puzzle in wanted.items() if key not in known]
        for puzzle in new:
            self.puzzles.save(puzzle)
        self.games.save(graded)
        return len(new)

    def _keys_by_position(self, graded: GradedGame) -> dict[PuzzlePosition, str]:
        """A game's puzzles. A key is made from a saved game, so another format gave the position another."""
        keys = {}
        for key, puzzle in self.puzzles.all().items():
            if puzzle.game == graded.key:
                with suppress(ValueError):
                    keys[puzzle.position()] = key
        return keys

    def to_json(self) -> str:
        """The content of the file."""
        data = {
            "format": FORMAT,
            **_FILE.write(ProgressFile(list(self.puzzles.all().values()), self.played())),
        }
        return json.dumps(data, indent=1, ensure_ascii=False) + "\n"

    def merge(self, puzzles: Iterable[Puzzle], games: Iterable[GradedGame]) -> None:
        """Add what another device has kept. Where both have a record, the later one stays."""
        known = self.puzzles.all()
        for puzzle in puzzles:
            if puzzle.key not in known or known[puzzle.key].time < puzzle.time:
                self.puzzles.save(puzzle)
        graded = self.games.all()
        versions = {game.version for game in graded.values()}
        for game in games:
            if game.version not in versions and (game.key not in graded or graded[game.key].time < game.time):
                self.games.save(game)


def read_progress(content: bytes) -> tuple[list[Puzzle], list[GradedGame]] | None:
    """The records in a file, or None if it is another sort of file."""
    text = text_of(content, MAX_BYTES)
    if FORMAT not in text:
        return None
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError(_("This file of puzzles is damaged. Download it once more.")) from None
    if not isinstance(data, dict) or data.pop("format", None) != FORMAT:
        return None
    found = _FILE.read(data)
    return found.puzzles, found.games
