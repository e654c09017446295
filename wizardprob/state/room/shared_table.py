"""A game over several phones: who has which seat, and each player's own help."""

import secrets
from dataclasses import dataclass

from wizardprob.cards import load_deck
from wizardprob.game.game import Game
from wizardprob.game.setup import Player, Setup
from wizardprob.state.room.members import GAME, Member, members_of
from wizardprob.state.room.room import Followed, Room
from wizardprob.state.room.settings import settings_of
from wizardprob.state.table.characters import free_name
from wizardprob.state.table.help import Help
from wizardprob.state.table.saving import DAMAGED, KeptHelp, kept_help
from wizardprob.state.table.table import GameTable
from wizardprob.support.language import InputError, _
from wizardprob.support.records import read, write

STAND_IN = "expert"  # the bot that plays for somebody who is away


@dataclass
class KeptGame:
    """The room's document of its game."""

    seats: list[str]  # the members' ids; bots sit after them
    table: GameTable
    helps: list[KeptHelp]  # by seat; the table's own is not used


def players_of(room: Room) -> list[Player]:
    """Who would play if the game began now: the members, and then the bots."""
    players = [Player(member.name) for member in members_of(room)]
    for bot in settings_of(room).bots:
        players.append(Player(free_name(bot, [each.name for each in players]), bot))
    return players


def start_game(room: Room) -> None:
    """Begin a game, unless one is under way. Its seed is too long to be found from the dice."""
    with room.lock:
        if GAME in room.documents:
            return
        players, members, settings = players_of(room), members_of(room), settings_of(room)
        if len(players) < 2 or not members:
            raise InputError(_("A game needs two players, and at least one of them a person."))
        deck = load_deck() if settings.with_cards else None
        table = GameTable(Game(Setup(players, secrets.token_hex(16), settings.real_dice, deck=deck)))
        seats = [member.id for member in members]
        room.write({GAME: write(KeptGame(seats, table, [kept_help(table)] * len(seats)))})


def end_game(room: Room) -> None:
    """Drop the game, so that people can come and go before the next."""
    room.write({GAME: None})


class SharedTable:
    """The room's game as one device has it. `table` is None between games, and `seat` for a spectator."""

    def __init__(self, room: Room, member: Member | None) -> None:
        self.document, self.member = Followed(room, GAME), member
        self.read()

    def read(self) -> None:
        """Take the game as the room has it, with this player's help."""
        data = self.document.read()
        self._kept = read(KeptGame, data, DAMAGED) if data else None
        self.seats = self._kept.seats if self._kept else []
        self.seat = self.seats.index(self.member.id) if self.member and self.member.id in self.seats else None
        self.table = self._kept.table if self._kept else None
        if self._kept:
            table, helps = self._kept.table, self._kept.helps
            table.help = Help() if self.seat is None else helps[self.seat].for_seats(len(table.game.sheets))

    def save(self) -> None:
        """Keep the game, and this player's help apart from the others'."""
        if self._kept:
            if self.seat is not None:
                self._kept.helps[self.seat] = kept_help(self._kept.table)
            self.document.write(write(self._kept))

    def give_seat(self, seat: int, *, to_bot: bool) -> None:
        """Let a bot play for a member who is away, or give the seat back. One person at least plays on."""
        if not self.table or seat not in range(len(self.seats)) or self.table.game.over:
            raise InputError(_("That tap came too late: the game has moved on."))
        others = (player for each, player in enumerate(self.table.game.setup.players) if each != seat)
        if to_bot and all(player.bot for player in others):
            raise InputError(_("At least one person has to play on."))
        self.table.reseat(seat, STAND_IN if to_bot else None)
        self.save()
