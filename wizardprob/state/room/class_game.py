"""The whole class at one table: everybody plays the end of the same practice game, with the same dice.

Whoever may have seen those dice under another name gets others: the second player on a device, and one who
joins after a game has ended. Their skill can be compared with the rest, but not their score.
"""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, NamedTuple

from wizardprob.game.game import Game
from wizardprob.game.setup import Player, Setup
from wizardprob.state.room.members import Member, OwnDocument, device_of, members_of
from wizardprob.state.room.room import Followed, Room
from wizardprob.state.room.settings import DEAL as DEAL
from wizardprob.state.table.saving import DAMAGED
from wizardprob.state.table.table import GameTable
from wizardprob.support.language import InputError, _
from wizardprob.support.records import read, write
from wizardprob.support.slow_work import run_slow

PLAYED, STARTS = "game", "class-game-starts"
# Six cells are open, and there are so few X that all six are played.
SHEET = (
    "red 1 -1, red 2 -1, red 4 x, yellow 1 -1, yellow 3 -1, yellow 5 -1, green 1 -1, green 2 -1, "
    "green 3 x, green 4 x, blue 2 -1, blue 3 -1, blue 4 -1, blue 5 -1"
)


class GameResult(NamedTuple):
    """A finished game."""

    score: int
    cost: float  # of all its mistakes, in points to expect
    has_own_dice: bool = False


@dataclass
class PlayedGame:
    """A pupil's document of their game."""

    seed: str  # of the deal
    table: GameTable
    result: GameResult | None
    has_own_dice: bool = False


class Ranking(NamedTuple):
    """A pupil on the board. Equals share a rank."""

    name: str
    result: GameResult
    by_score: int | None  # None with dice of their own
    by_skill: int


def _first_position(seed: str, name: str) -> Game:
    return Game(Setup([Player(name)], seed=seed, sheets=[SHEET]))


def _coachs_score(seed: str) -> int:
    from wizardprob.coach.bots import bot_move

    game = _first_position(seed, "coach")
    while not game.over:
        game = bot_move(game, "expert")
    return game.sheets[0].score


def _result_of(game: Game) -> GameResult:
    from wizardprob.coach.review import review_game

    account = review_game(game).players[0]
    return GameResult(account.score, round(-account.skill, 2) + 0.0)


def deal(room: Room) -> None:
    """Draw new dice for everybody, which ends the last game."""
    seed = secrets.token_hex(16)
    room.write({DEAL: {"seed": seed, "coach": run_slow(_coachs_score, seed)}, STARTS: {}})


def call_to_game(room: Room) -> None:
    """The class turns to the game. All who are in the room by now are in time for it."""
    if DEAL not in room.documents:
        deal(room)
    with room.lock:
        starts = room.documents.get(STARTS, {})
        if "in_time" in starts:
            room.write({STARTS: starts | {"in_time": [member.id for member in members_of(room)]}})


def with_own_dice(room: Room) -> list[Member]:
    """The pupils who play with other dice than the class, or would."""
    return [member for member in members_of(room) if _has_own_dice(room, member)]


def _game_of(room: Room, member: Member) -> Any:
    """The document of a pupil's game, if they have begun one since the last deal."""
    game = room.documents.get(f"{member.id}/{PLAYED}")
    return game if game and game["seed"] == room.documents.get(DEAL, {}).get("seed") else None


def _has_own_dice(room: Room, member: Member) -> bool:
    if game := _game_of(room, member):
        return bool(game.get("has_own_dice"))
    starts = room.documents.get(STARTS, {})
    is_late = member.id not in starts.get("in_time", [member.id])
    return is_late or device_of(room, member) in starts.get("devices", ())


class PupilGame:
    """One pupil's game."""

    def __init__(self, room: Room, member: Member) -> None:
        self.room, self.member = room, member
        self.deal, self.document = Followed(room, DEAL), OwnDocument(room, member, PLAYED)
        self.read()

    def read(self) -> None:
        """Take the game as the room has it. After a new deal it begins anew."""
        self._seed, data = self.deal.read()["seed"], self.document.read()
        self.has_own_dice = _has_own_dice(self.room, self.member)
        self.result: GameResult | None = None
        if data and data["seed"] == self._seed:
            played = read(PlayedGame, data, DAMAGED)
            self.table, self.result = played.table, played.result
        else:
            own_seed = sha256(f"{self._seed}/{self.member.id}".encode()).hexdigest()[:32]
            self.table = GameTable(
                _first_position(own_seed if self.has_own_dice else self._seed, self.member.name)
            )

    def save(self) -> None:
        """Keep the game. The first time that it ends is the one that counts."""
        self.document.forget()
        if self.table.game.over and not self.result:
            self.result = run_slow(_result_of, self.table.game)._replace(has_own_dice=self.has_own_dice)
        game = write(PlayedGame(self._seed, self.table, self.result, self.has_own_dice))
        with self.room.lock:
            if self.deal.has_changed or self.has_own_dice != _has_own_dice(self.room, self.member):
                raise InputError(_("That tap came too late: the game has moved on."))
            self.document.write(game, {STARTS: self._starts()})

    def _starts(self) -> dict[str, list[str]]:
        """The devices that have shown the class's dice, and who was in the room when the first game ended."""
        starts = dict(self.room.documents.get(STARTS, {}))
        if not self.has_own_dice:
            starts["devices"] = sorted({*starts.get("devices", ()), device_of(self.room, self.member)})
        if self.result:
            starts.setdefault("in_time", [member.id for member in members_of(self.room)])
        return starts


def results_of(room: Room) -> list[tuple[str, GameResult]]:
    """The name and the result of each pupil who has finished."""
    games = ((member.name, _game_of(room, member)) for member in members_of(room))
    return [(name, GameResult(*game["result"])) for name, game in games if game and game["result"]]


def board(results: Sequence[tuple[str, GameResult]]) -> list[Ranking]:
    """The pupils by their score, and those with equal scores by their skill. Those with own dice come last.

    >>> results = [("A", GameResult(9, 2.5)), ("B", GameResult(7, 0)), ("C", GameResult(9, 1))]
    >>> [place[2:] for place in board(results)]
    [(1, 2), (2, 3), (3, 1)]
    """
    everybody = [result for _name, result in results]
    scores = [(result.score, -result.cost) for result in everybody if not result.has_own_dice]
    places = [
        Ranking(
            name,
            own,
            None if own.has_own_dice else 1 + sum(other > (own.score, -own.cost) for other in scores),
            1 + sum(other.cost < own.cost for other in everybody),
        )
        for name, own in results
    ]
    return sorted(places, key=lambda place: place.by_score or len(places) + 1)
