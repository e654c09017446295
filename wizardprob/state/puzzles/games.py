"""The games on this device that are yet to be graded, and their grading."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from wizardprob.coach.costs import Goal
from wizardprob.coach.roster import check_cards
from wizardprob.game.events import Event
from wizardprob.game.game import Game
from wizardprob.game.saving import MAX_BYTES, from_code
from wizardprob.state.puzzles.position import PuzzlePosition, fingerprint, lasting_text
from wizardprob.state.puzzles.progress import Progress
from wizardprob.state.puzzles.records import Cost, GradedGame, Puzzle
from wizardprob.state.store import Entry, Store
from wizardprob.support.codes import IN_MESSAGES, pack, unpack
from wizardprob.support.language import InputError

if TYPE_CHECKING:
    from wizardprob.coach.advice import Choice

TABLE, COMPANION = "game", "companion"  # the kinds of their entries
PUZZLES_PER_GAME = 5


@lru_cache(maxsize=512)
def _version_of(code: str) -> str:
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):  # Grading says so.
        code = pack(lasting_text(unpack(code, IN_MESSAGES, MAX_BYTES)), IN_MESSAGES)
    return fingerprint(json.dumps(code))


class StoredGame(NamedTuple):
    """An entry of the table or of the companion."""

    entry: Entry

    @property
    def key(self) -> str:
        """The key of its graded game."""
        return f"{self.entry.kind} {self.entry.id}"

    @property
    def version(self) -> str:
        """A word that changes as the game goes on."""
        data = self.entry.data
        if self.entry.kind == COMPANION:
            return fingerprint(json.dumps([self.entry.id, data.get("game")], sort_keys=True))
        return _version_of(str(data.get("code")))

    def game(self) -> Game:
        """The table's game."""
        return from_code(self.entry.data["code"])

    def people(self) -> list[str]:
        """The names of the players who are not bots. The companion follows one player, who needs none."""
        if self.entry.kind == COMPANION:
            return [""]
        return [player.name for player in self.game().setup.players if not player.bot]

    def record(self, me: str = "", costs: tuple[Cost, ...] | None = None) -> GradedGame:
        """What is kept of it. Without costs it is left out."""
        name = self.entry.name or ", ".join(self.people() if costs else ())
        return GradedGame(self.key, self.version, name, self.entry.time, me, costs is None, costs or ())


def stored_games(store: Store) -> dict[str, StoredGame]:
    """The games on this device by their keys, newest first."""
    entries = sorted([*store.entries(TABLE), *store.entries(COMPANION)], key=lambda entry: -entry.time)
    games = [StoredGame(entry) for entry in entries if isinstance(entry.data, dict)]
    return {game.key: game for game in games}


def ungraded(progress: Progress) -> list[StoredGame]:
    """The games that are new or have gone on, newest first. Copies count once."""
    graded = progress.games.all()
    versions, found = {game.version for game in graded.values()}, []
    for key, game in stored_games(progress.store).items():
        if game.version not in versions and not (key in graded and graded[key].is_left_out):
            versions.add(game.version)
            found.append(game)
    return found


def who_i_am(progress: Progress, stored: StoredGame) -> str | None:
    """The only person in a game, or the one whom the player has named before. None if it has to be asked."""
    people, graded = stored.people(), progress.games.all()
    if stored.key in graded and graded[stored.key].me in people:
        return graded[stored.key].me
    told = {game.me.casefold() for game in graded.values()}
    candidates = [name for name in people if name.casefold() in told] if people[1:] else people
    return candidates[0] if len(candidates) == 1 else None


def _decisions(stored: StoredGame, me: str) -> Iterator[tuple[PuzzlePosition, Event]]:
    from wizardprob.game.actions import action_of

    if stored.entry.kind == COMPANION:
        from wizardprob.state.puzzles import companion

        yield from companion.decisions(stored.entry.data)
        return
    game = stored.game()
    seat = [player.name for player in game.setup.players].index(me)
    for before, event in game.history():
        if getattr(event, "seat", before.round.seer) == seat and action_of(before.round, event):
            yield PuzzlePosition(before, seat), event


def _can_be_graded(position: PuzzlePosition) -> bool:
    """Whether there was a choice, under a card that the coach can play."""
    from wizardprob.coach.round.options import actions

    try:
        check_cards([position.game.round.card])
    except InputError:
        return False
    return len(actions(position.game.round, position.seat)) > 1


def _better_may_have_been_taken(position: PuzzlePosition, made: "Choice") -> bool:
    """Riders whom the companion does not follow may have predicted first, and taken each better cell."""
    now = position.game.round
    if position.kind != "predict" or position.seat == now.seer:
        return False
    better = sum(choice.cost < made.cost for choice in made.advice.choices)
    return 0 < better <= position.unknown_table - 2


def grade(stored: StoredGame, me: str, tell: Callable[[float], None]) -> tuple[GradedGame, list[Puzzle]]:
    """What a player's decisions cost, and the costliest as puzzles. `tell` gets the share done."""
    from wizardprob.coach.puzzles import COSTLY, level_of

    decisions = [(position, event) for position, event in _decisions(stored, me) if _can_be_graded(position)]
    costs: dict[tuple[Goal, str], list[float]] = defaultdict(list)
    mistakes: list[tuple[float, PuzzlePosition, int]] = []
    for done, (position, event) in enumerate(decisions):
        tell(done / len(decisions))
        made = position.advice().choice_for(event)
        if _better_may_have_been_taken(position, made):
            continue
        costs[position.goal, position.kind].append(made.cost)
        if made.grade in COSTLY:
            mistakes.append((made.cost, position, level_of(made.advice)))
    costliest = sorted(mistakes, key=lambda mistake: -mistake[0])[:PUZZLES_PER_GAME]
    totals = tuple(Cost(goal, kind, len(each), float(sum(each))) for (goal, kind), each in costs.items())
    puzzles = [Puzzle.of(position, level, game=stored.key) for _cost, position, level in costliest]
    return stored.record(me if stored.people()[1:] else "", totals), puzzles
