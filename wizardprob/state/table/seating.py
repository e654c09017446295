"""A game that is being set up: who plays, with which dice, from which sheets and by which rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from wizardprob.cards import Deck, load_deck
from wizardprob.coach.roster import LEVELS
from wizardprob.game.game import Game
from wizardprob.game.names import check_names
from wizardprob.game.setup import MAX_PLAYERS, Player, Setup
from wizardprob.game.sheet import Sheet, SheetEntry
from wizardprob.rules import Prediction
from wizardprob.state.table.characters import CHARACTERS, above, free_name, only_rival
from wizardprob.state.table.help import DEFAULT_LEVEL, Help, parse_level
from wizardprob.state.table.saving import Level
from wizardprob.state.table.table import GameTable
from wizardprob.support.language import LANGUAGES, N_, InputError, _, language
from wizardprob.support.records import Within

GUEST = N_("Guest")
DICE = {"screen": N_("Dice on screen"), "real": N_("Real dice"), "results": N_("Results only")}


@dataclass
class SeatForm:
    """One line of the form. The key tells the lines apart when one is removed."""

    key: int
    name: str = ""
    bot: str = ""
    help: Level = DEFAULT_LEVEL
    sheet: Sheet = field(default_factory=Sheet)

    def write(self, cell: Prediction, entry: SheetEntry | None) -> None:
        """Put an entry into a cell of the starting sheet, or empty that cell."""
        others = self.sheet.without(cell)
        self.sheet = others.adding(entry) if entry else others


@dataclass
class Seating:
    """The form, as far as it is filled in."""

    seats: Annotated[list[SeatForm], Within(1, MAX_PLAYERS)] = field(
        default_factory=lambda: [SeatForm(0), SeatForm(1, bot=LEVELS[0])]
    )
    dice: str = "screen"
    first_seer: str = "0"  # a seat's key
    seed: str = ""
    fools_count_as_x: bool = False
    cards: str = "none"
    own_deck: Deck | None = None
    editing: int = 0  # the key of the seat whose starting sheet is shown
    cell: str = ""  # the key of the cell that is being written there

    def read(self, fields: Mapping[str, str]) -> None:
        """Take over what was typed and chosen."""
        for seat in self.seats:
            seat.name = fields.get(f"name{seat.key}", seat.name)
            seat.bot = fields.get(f"bot{seat.key}", seat.bot)
            seat.help = parse_level(fields.get(f"help{seat.key}", seat.help))
        self.first_seer = fields.get("first_seer", self.first_seer)
        self.seed = fields.get("seed", self.seed)
        self.fools_count_as_x = bool(fields.get("fools_count_as_x", self.fools_count_as_x))
        self.cards = fields.get("cards", self.cards)

    def add(self) -> None:
        """One more person."""
        if len(self.seats) < MAX_PLAYERS:
            self.seats.append(SeatForm(1 + max(seat.key for seat in self.seats)))

    def remove(self, key: int) -> None:
        """One seat fewer; the last one stays."""
        self.seats = [seat for seat in self.seats if seat.key != key] or self.seats

    @property
    def edited(self) -> SeatForm:
        """The seat whose starting sheet is shown."""
        return next((seat for seat in self.seats if seat.key == self.editing), self.seats[0])

    def name(self, seat: SeatForm) -> str:
        """The name typed, or else the bot's own. One person among bots is the guest; others are numbered."""
        place = self.seats.index(seat)
        if seat.name.strip():
            return seat.name.strip()
        if seat.bot not in CHARACTERS:
            others = [other for other in self.seats if other is not seat]
            is_among_bots = others and all(other.bot for other in others)
            return _(GUEST) if is_among_bots else _("Player {n}", n=place + 1)
        typed = [other.name for other in self.seats if other.name.strip()]
        return free_name(seat.bot, [*typed, *map(self.name, self.seats[:place])])

    @property
    def has_special_rules(self) -> bool:
        """Whether anything is chosen that most tables leave alone."""
        has_other_seer = self.first_seer in (str(seat.key) for seat in self.seats[1:])
        return bool(self.seed) or self.fools_count_as_x or self.cards != "none" or has_other_seer

    def prepare_next(self) -> None:
        """The players and rules stay for the next game. The seed and the sheets were for this one only."""
        self.seed = ""
        for seat in self.seats:
            seat.sheet = Sheet()

    def table(self) -> GameTable:
        """The game that the form describes, before anyone has moved."""
        if self.cards == "own" and not self.own_deck:
            raise InputError(_("Upload your deck first, or choose other cards."))
        check_names([self.name(seat) for seat in self.seats])
        keys = [str(seat.key) for seat in self.seats]
        setup = Setup(
            [Player(self.name(seat), seat.bot or None) for seat in self.seats],
            seed=self.seed.strip() or None,
            real_dice=self.dice != "screen",
            first_seer=keys.index(self.first_seer) if self.first_seer in keys else 0,
            fools_count_as_x=self.fools_count_as_x,
            deck=load_deck() if self.cards == "expert" else self.own_deck if self.cards == "own" else None,
            sheets=[seat.sheet for seat in self.seats],
        )
        table = GameTable(Game(setup), Help({index: seat.help for index, seat in enumerate(self.seats)}))
        if self.dice == "results":
            table.take_results_only(True)
        return table

    def duel(self, bot: str) -> GameTable:
        """A plain game against one bot, with the name and the help of the form's first person."""
        me = next((seat for seat in self.seats if not seat.bot), SeatForm(0))
        name = me.name.strip() or _(GUEST)
        setup = Setup([name, Player(free_name(bot, [name]), bot)])
        return GameTable(Game(setup), Help({0: me.help}))


def is_guest(player: Player) -> bool:
    """Whether a person plays without a name of their own, in whichever language the game was begun."""
    for lang in LANGUAGES:
        with language(lang):
            if player == Player(_(GUEST)):
                return True
    return False


def next_level(game: Game) -> str | None:
    """The bot to meet next, if one person has beaten one that is not the top of the ladder."""
    bot = only_rival(game.setup)
    if not bot or any(game.setup.players[seat].bot for seat in game.winners):
        return None
    return None if above(bot) == bot else above(bot)


def next_game(table: GameTable) -> GameTable:
    """The same table with new dice and empty sheets, and after a win the next bot up the ladder."""
    before, players = table.game.setup, table.game.setup.players
    if bot := next_level(table.game):
        people = [player.name for player in players if not player.bot]
        players = tuple(Player(free_name(bot, people), bot) if each.bot else each for each in players)
    setup = Setup(
        players,
        real_dice=before.real_dice,
        first_seer=before.first_seer,
        fools_count_as_x=before.fools_count_as_x,
        deck=before.deck,
        results_only=before.results_only,
    )
    return GameTable(Game(setup), Help(dict(table.help.levels), table.help.policy))
