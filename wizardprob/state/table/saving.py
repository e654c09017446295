"""How a table is stored: its game, what is selected, the taps to undo, the help and the guesses."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, TypeVar

from wizardprob.coach.calibration import ChanceGuess
from wizardprob.exact.strategies import DEFAULT_POLICY, parse_policy
from wizardprob.faces import Face, parse_colour
from wizardprob.game.game import Game
from wizardprob.state.table.help import LEVELS, Help, Spot
from wizardprob.state.table.moment import Moment, Selection
from wizardprob.state.table.table import Bot, GameTable, UndoPoint, coach_bot
from wizardprob.support.language import N_
from wizardprob.support.records import Check, Key, Mend, store_as

DAMAGED = N_("That stored game is damaged, and cannot be opened.")
Table = TypeVar("Table", bound=GameTable)
Level = Annotated[str, Check(LEVELS.__contains__)]
Policy = Annotated[str, Mend(lambda name: str(parse_policy(name)))]
JokerColour = Annotated[Face, Mend(parse_colour)]


@dataclass(kw_only=True)
class KeptHelp:
    """The help at a table. A room keeps one for each player."""

    levels: Annotated[list[Level] | Level, Key("help")]  # by seat; format 1 has one for all
    policy: Policy = DEFAULT_POLICY
    joker: JokerColour | None = None
    guesses: list[tuple[Spot, int, Fraction, Fraction]]
    subjects: dict[Spot, str] = field(default_factory=dict)

    def for_seats(self, seats: int) -> Help:
        """The help itself."""
        levels = [self.levels] * seats if isinstance(self.levels, str) else self.levels
        guesses = {spot: ChanceGuess(seat, guessed, exact) for spot, seat, guessed, exact in self.guesses}
        return Help(dict(enumerate(levels)), self.policy, self.joker, guesses, self.subjects)


@dataclass(kw_only=True)
class KeptTable(KeptHelp):
    """All of a table. Format 1 has only the game, the levels and the guesses."""

    game: Annotated[Game, Key("code")]
    paused: bool = False
    selection: Selection | None = None
    steps: list[UndoPoint] = field(default_factory=list)
    rewinds: int = 0
    results_only: bool = False  # Format 2 has it here, and not in the game's set-up.

    def opened(self, make: Callable[[Game, Help, Bot], Table], bot: Bot = coach_bot) -> Table:
        """The table itself, or one of a subclass."""
        game = self.game
        table = make(game, self.for_seats(len(game.sheets)), bot)
        if self.selection:
            table.moment = Moment(game, game.over or (self.paused and len(game.rounds) > 1), self.selection)
        table.steps, table.rewinds = self.steps, self.rewinds
        if self.results_only and table.moment.can_skip_dice:
            table.take_results_only(True)
        return table


@dataclass(kw_only=True)
class KeptEntry(KeptTable):
    """A game's entry in the browser, with what a list of games shows without replaying them."""

    started: str = ""
    round: int = 0
    over: bool = False
    standings: list[tuple[str, int]] = field(default_factory=list)  # names and scores, once it is over
    helped: list[int] | None = None  # the rounds with advice or a move taken back, if that is known


def kept_help(table: GameTable) -> KeptHelp:
    """What is stored of a table's help. A policy that is a user's function is not."""
    help = table.help
    return KeptHelp(
        levels=[help.level(seat) for seat in range(len(table.game.sheets))],
        policy=help.policy if isinstance(help.policy, str) else DEFAULT_POLICY,
        joker=help.assumed_joker,
        guesses=[(spot, *guess) for spot, guess in help.guesses.items()],
        subjects=help.subjects,
    )


def kept_table(table: GameTable) -> KeptTable:
    """What is stored of a table."""
    return KeptTable(
        game=table.game,
        paused=table.moment.paused,
        selection=table.moment.selection,
        steps=table.steps,
        rewinds=table.rewinds,
        **vars(kept_help(table)),
    )


store_as(GameTable, KeptTable, lambda kept: kept.opened(GameTable), kept_table)
