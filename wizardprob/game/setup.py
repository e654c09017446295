"""Who plays and by which rules, and the luck that a seed decides."""

import secrets
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from wizardprob.cards import Card, Deck
from wizardprob.faces import FACES, Face, plain
from wizardprob.game.names import check_names
from wizardprob.game.sheet import Sheet
from wizardprob.rules import MAX_PLAYERS as MAX_PLAYERS
from wizardprob.support.direction import without_controls
from wizardprob.support.language import InputError, _, quoted

MAX_NAME = 40


def _short_text(text: object) -> bool:
    if not isinstance(text, str) or not 0 < len(text.strip()) <= len(text) <= MAX_NAME:
        return False
    return not any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") for char in text)


def read_sheets(given: Sequence[Sheet | str], fools_count_as_x: bool, cards: bool) -> tuple[Sheet, ...]:
    """The sheets of one table. All have played the same rounds, so a counted one tells the others' cells."""
    sheets = [
        replace(sheet, fools_count_as_x=fools_count_as_x)
        if isinstance(sheet, Sheet)
        else Sheet.parse(sheet, fools_count_as_x, cards=cards)
        for sheet in given
    ]
    rounds = max((sheet.cells_used for sheet in sheets if sheet.is_counted), default=0)
    uncounted = [sheet for sheet in sheets if sheet.carried.is_guess]
    guessed = max((sheet.carried.cells for sheet in uncounted), default=0)
    rounds_fit = all(rounds >= len(sheet.entries) + max(sheet.carried.crosses, 1) for sheet in uncounted)

    def with_cells(sheet: Sheet) -> Sheet:
        if rounds_fit:
            return sheet.counting(rounds)
        return sheet.guessing(guessed) if guessed else sheet.counting(len(sheet.entries))

    return tuple(with_cells(sheet) if sheet.carried.is_guess else sheet for sheet in sheets)


def _starting_sheets(
    given: Sequence[Sheet | str] | None, players: int, fools_count_as_x: bool, cards: bool
) -> tuple[Sheet, ...]:
    if given is None:
        return (Sheet((), fools_count_as_x),) * players
    if isinstance(given, str) or len(given) != players:
        raise InputError(_("Give one sheet for each player, or none."))
    return read_sheets(given, fools_count_as_x, cards)


@dataclass(frozen=True)
class Player:
    """A person, or the bot with the name `bot`."""

    name: str
    bot: str | None = None

    def __post_init__(self) -> None:
        for name in (self.name,) if self.bot is None else (self.name, self.bot):
            if not _short_text(name):
                raise InputError(
                    _(
                        "{given} is no name. Use 1 to {limit} characters on one line.",
                        given=quoted(name),
                        limit=MAX_NAME,
                    )
                )
        # These are dropped, not refused, as they are invisible and saved games hold them.
        for field in ("name",) if self.bot is None else ("name", "bot"):
            visible = without_controls(getattr(self, field))
            object.__setattr__(self, field, visible if visible.strip() else "\N{REPLACEMENT CHARACTER}")


@dataclass(frozen=True, init=False)
class Setup:
    """All that is settled before the first round. One player alone plays the practice game."""

    players: tuple[Player, ...]
    seed: str
    real_dice: bool  # the players throw real dice and enter what fell
    first_seer: int  # a seat, counted from 0
    fools_count_as_x: bool
    deck: Deck | None
    sheets: tuple[Sheet, ...]  # as they are before the first round that is played here
    first_card: Card | None  # that round's card, in place of the deck's
    results_only: bool = False  # each round is entered without its dice
    may_be_over: bool = False  # whether the sheets may be those of a game that has ended

    def __init__(
        self,
        players: Sequence[Player | str],
        seed: int | str | None = None,
        real_dice: bool = False,
        first_seer: int = 0,
        fools_count_as_x: bool = False,
        deck: Sequence[Card] | None = None,
        sheets: Sequence[Sheet | str] | None = None,
        first_card: Card | None = None,
        results_only: bool = False,
        may_be_over: bool = False,
    ) -> None:
        given = [players] if isinstance(players, str) else players
        if not 1 <= len(given) <= MAX_PLAYERS:
            raise InputError(_("A game takes 2 to 5 players, or one for practice, not {n}.", n=len(given)))
        seats = tuple(player if isinstance(player, Player) else Player(player) for player in given)
        if len({plain(player.name) for player in seats}) < len(seats):
            raise InputError(_("Two players have the same name. Give each their own."))
        check_names([player for player in given if isinstance(player, str)])  # A `Player` may be a saved one.
        if type(first_seer) is not int or not 0 <= first_seer < len(seats):
            raise InputError(_("The first Seer must be one of the players."))
        word = plain(str(secrets.randbelow(10**9) if seed is None else seed))
        if not _short_text(word):
            raise InputError(_("A seed is a number or a word of at most {limit} characters.", limit=MAX_NAME))
        vars(self).update(
            players=seats,
            seed=word,
            real_dice=bool(real_dice),
            first_seer=first_seer,
            fools_count_as_x=bool(fools_count_as_x),
            deck=tuple(deck) if deck else None,
            sheets=_starting_sheets(sheets, len(seats), bool(fools_count_as_x), bool(deck or first_card)),
            first_card=first_card,
            results_only=bool(results_only),
            may_be_over=bool(may_be_over),
        )
        if not may_be_over and any(sheet.finished for sheet in self.sheets):
            raise InputError(_("One of these sheets has ended the game: it has nine X, or no open cell."))

    @property
    def first_round(self) -> int:
        """The number of the first round that is played here: 1, unless cells are known to be used."""
        return 1 + max(sheet.cells_used for sheet in self.sheets)

    @property
    def knows_round(self) -> bool:
        """Whether the sheets tell the number of the round. A score and its X alone do not."""
        return all(sheet.is_counted for sheet in self.sheets if sheet.is_known)

    def luck(self, *place: object) -> int:
        """A large number that depends only on the seed and the place, on every machine and Python."""
        return int.from_bytes(sha256("/".join(map(str, (self.seed, *place))).encode()).digest())

    def die(self, round_number: int, throw: int, position: int) -> Face:
        """The face that falls there, whatever was kept before."""
        return FACES[self.luck(round_number, throw, position) % len(FACES)]

    def card(self, round_number: int) -> Card | None:
        """The card of a round. The deck is shuffled anew when it is used up."""
        if self.first_card and round_number == self.first_round:
            return self.first_card
        if not self.deck:
            return None
        shuffle, drawn = divmod(round_number - 1, len(self.deck))
        order = sorted(range(len(self.deck)), key=lambda index: self.luck("deck", shuffle, index))
        return self.deck[order[drawn]]
