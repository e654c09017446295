"""A game over several phones: who has which seat, and each player's own help."""

import secrets

from wizardprob.cards import load_deck
from wizardprob.game.game import Game
from wizardprob.game.setup import Player, Setup
from wizardprob.state.room.members import GAME, Member, members_of
from wizardprob.state.room.names import is_taken
from wizardprob.state.room.room import Followed, Room
from wizardprob.state.room.settings import settings_of
from wizardprob.state.table.saving import help_data, table_data, table_from_data
from wizardprob.state.table.table import GameTable
from wizardprob.support.language import InputError, _

STAND_IN = "expert"  # the bot that plays for somebody who is away


def players_of(room: Room) -> list[Player]:
    """Who would play if the game began now: the members, and then the bots."""
    players = [Player(member.name) for member in members_of(room)]
    for bot in settings_of(room).bots:
        names = (_("Bot {n}", n=number) for number in range(len(players) + 1, 99))
        players.append(
            Player(next(name for name in names if not is_taken(name, [each.name for each in players])), bot)
        )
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
        room.write(
            {GAME: {"seats": seats, "table": table_data(table), "helps": [help_data(table)] * len(seats)}}
        )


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
        self._data = self.document.read()
        self.seats: list[str] = (
            self._data["seats"] if self._data else []
        )  # the members' ids; bots sit after them
        self.seat = self.seats.index(self.member.id) if self.member and self.member.id in self.seats else None
        self.table: GameTable | None = None
        if self._data:
            own = {} if self.seat is None else self._data["helps"][self.seat]
            self.table = table_from_data(self._data["table"] | own)

    def save(self) -> None:
        """Keep the game, and this player's help apart from the others'."""
        if self.table:
            own = help_data(self.table)
            helps = [own if seat == self.seat else theirs for seat, theirs in enumerate(self._data["helps"])]
            shared = table_data(self.table) | {name: self._data["table"][name] for name in own}
            self._data = {"seats": self.seats, "table": shared, "helps": helps}
            self.document.write(self._data)

    def give_seat(self, seat: int, *, to_bot: bool) -> None:
        """Let a bot play for a member who is away, or give the seat back. One person at least plays on."""
        if not self.table or seat not in range(len(self.seats)) or self.table.game.over:
            raise InputError(_("That tap came too late: the game has moved on."))
        others = (player for each, player in enumerate(self.table.game.setup.players) if each != seat)
        if to_bot and all(player.bot for player in others):
            raise InputError(_("At least one person has to play on."))
        self.table.reseat(seat, STAND_IN if to_bot else None)
        self.save()
