"""The rules of one round: what may be predicted, which moves are legal, and what the dice score."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from wizardprob.dice import FAIR, NO_DICE, Counts, Dice, outcomes, subsets
from wizardprob.faces import COLOURS, Colour, Face, parse_colour, plain
from wizardprob.support.language import N_, InputError, _, ngettext, quoted

NUMBERS = range(1, 6)
FOOL_CELLS = range(1, 6)
MAX_PLAYERS = 5


class Prediction(NamedTuple):
    """A cell of the sheet: a colour and a number."""

    colour: Colour
    number: int

    def __str__(self) -> str:
        return f"{self.colour.label} {self.number}"

    @property
    def key(self) -> str:
        """The English form, for files and JSON."""
        return f"{self.colour.value} {self.number}"


CELLS = tuple(Prediction(colour, number) for colour in COLOURS for number in NUMBERS)


def parse_prediction(given: "str | tuple[str, int]") -> Prediction:
    """A prediction from text such as 'red 3', '3 rot', 'red3' or 'blau – 5'."""
    text = " ".join(map(str, given)) if isinstance(given, tuple) else given
    word, number, gap = r"(?P<word>[^\W\d]+)", "(?P<number>[0-9]+)", r"[\s,:-]*"
    typed = plain(text)
    match = re.fullmatch(word + gap + number, typed) or re.fullmatch(number + gap + word, typed)
    if not match:
        raise InputError(
            _("{given} is not a prediction. Give a colour and a number, such as 'red 3'.", given=quoted(text))
        )
    colour = parse_colour(match["word"])
    if int(match["number"]) not in NUMBERS:
        raise InputError(_("{given} cannot be predicted. Use a number from 1 to 5.", given=quoted(text)))
    return Prediction(colour, int(match["number"]))


def parse_predictions(given: "str | Iterable[str | tuple[str, int]]") -> list[Prediction]:
    """The predictions of one round, from a list or from text such as 'red 3, blue 1'. No two may be alike."""
    if isinstance(given, str):
        given = re.findall(r"[^\W\d]+[\s:-]*[0-9]+|[0-9]+[\s:-]*[^\W\d]+|[^\s,;]+", plain(given))
    cells = list(map(parse_prediction, given))
    for cell in cells:
        if cells.count(cell) > 1:
            raise InputError(_("{cell} is taken this round. Choose another cell.", cell=cell))
    return cells


def parse_fool_cells(given: str | int | Iterable[int]) -> frozenset[int]:
    """Fool cells from numbers, or from text such as '1,2'."""
    items: Iterable[object] = given if isinstance(given, Iterable) else [given]
    words = re.findall(r"[^\s,;]+", plain(given)) if isinstance(given, str) else [str(item) for item in items]
    for word in words:
        if word not in map(str, FOOL_CELLS):
            raise InputError(
                _("{given} is not a fool cell. Use numbers from 1 to 5, such as '1,2'.", given=quoted(word))
            )
    return frozenset(map(int, words))


class Position(NamedTuple):
    """All that matters about a round in progress. Dice that are missing are still in the air."""

    dice: Dice
    throws_left: int
    locked: Dice = NO_DICE  # kept before, in a round where kept dice stay kept
    turn_used: bool = False


# Many moves lead to one position; finding it is quicker than making it.
_position = lru_cache(maxsize=30_000)(Position)


class Move(NamedTuple):
    """What the Seer does: rethrow the dice picked up or, given `turn_to`, turn them to those faces."""

    picked: Dice
    turn_to: Dice = NO_DICE


SCORE = Move(NO_DICE)
LIMITS = {
    "dice": range(1, 10),
    "throws": range(1, 6),
    "stakes": range(1, 6),
    "max_rethrow": range(1, 10),
    "turn": range(4),
}


def check_within(field: str, given: object, allowed: range) -> None:
    """Raise an error that names the field, unless it is a whole number in the range."""
    if type(given) is not int or given not in allowed:
        text = N_("{field} must be a whole number from {low} to {high}, not {given}.")
        raise InputError(_(text, field=field, low=allowed[0], high=allowed[-1], given=quoted(given)))


@dataclass(frozen=True)
class Rules:
    """The rules of one round. The defaults are the plain game; an expert card changes some of them."""

    dice: int = 7
    throws: int = 3
    stakes: int = 1  # multiplies the X, the points and the minus points
    sticky: frozenset[Face] = frozenset()  # faces that cannot be rethrown or turned
    max_rethrow: int | None = None  # the most dice in one rethrow
    kept_stay: bool = False  # a die that was kept once cannot be moved again
    turn: int = 0  # dice that may be turned, once, in place of a rethrow
    wizards: Literal["joker", "none", "all"] = "joker"  # the colours that wizards count as
    fool_scoring: bool = True
    late_prediction: bool = False  # predictions and the joker colour come after the first throw
    strike_out: bool = False  # a hit also strikes out the player's largest minus entry

    def __post_init__(self) -> None:
        for field, allowed in LIMITS.items():
            if field != "max_rethrow" or self.max_rethrow is not None:
                check_within(field, getattr(self, field), allowed)

    @property
    def start(self) -> Position:
        """The round before its first throw."""
        return Position(NO_DICE, self.throws - 1)

    @property
    def has_joker_colour(self) -> bool:
        """Whether the Seer names a joker colour."""
        return self.wizards == "joker"

    @property
    def rethrows_are_free(self) -> bool:
        """Whether any dice may be rethrown."""
        return not (self.sticky or self.max_rethrow or self.kept_stay)

    def regained(self, largest_minus: int) -> int:
        """The points that a hit wins back from a sheet with this largest minus entry."""
        return largest_minus if self.strike_out else 0

    def full_throw(self, dice: Dice) -> Dice:
        """The dice, if they are as many as this round has."""
        if len(dice) != self.dice:
            needed = ngettext("{n} die", "{n} dice", self.dice)
            raise InputError(
                ngettext(
                    "This round has {dice}, but {n} was given.",
                    "This round has {dice}, but {n} were given.",
                    len(dice),
                    dice=needed,
                )
            )
        return dice

    def matches(self, colour: Colour, joker: Colour | None) -> tuple[Face, ...]:
        """The faces that count for a colour."""
        wild = colour == joker if self.has_joker_colour else self.wizards == "all"
        return (colour, Face.WIZARD) if wild else (colour,)

    def free(self, position: Position) -> Dice:
        """The dice that may be picked up."""
        dice = position.dice if position.locked is NO_DICE else position.dice - position.locked
        return dice.without(*self.sticky) if self.sticky else dice

    def rethrow_limit(self, position: Position) -> int:
        """How many dice may be rethrown now."""
        return (self.max_rethrow or self.dice) if position.throws_left else 0

    def turn_limit(self, position: Position) -> int:
        """How many dice may be turned now."""
        return self.turn if position.throws_left and not position.turn_used else 0

    def moves(self, position: Position, sides: Counts = FAIR) -> Iterator[Move]:
        """Every legal move, scoring first. Dice are turned only to faces that have `sides`."""
        yield SCORE
        free = self.free(position)
        for size in range(1, min(len(free), self.turn_limit(position)) + 1):
            for picked, _ways in subsets(free, size):
                yield from (Move(picked, faces) for faces, _ways in outcomes(size, sides))
        for size in range(1, min(len(free), self.rethrow_limit(position)) + 1):
            yield from (Move(picked) for picked, _ways in subsets(free, size))

    def moves_picking(self, position: Position, picked: Dice, sides: Counts = FAIR) -> Iterator[Move]:
        """Those of `moves` that pick up just these dice, which are free."""
        if len(picked) <= self.turn_limit(position):
            yield from (Move(picked, faces) for faces, _ways in outcomes(len(picked), sides))
        if len(picked) <= self.rethrow_limit(position):
            yield Move(picked)

    def check(self, position: Position, move: Move) -> None:
        """Raise an error that says why, unless the move is legal."""
        if move == SCORE:
            return
        if not position.throws_left:
            raise InputError(_("No throw is left: these dice must be scored."))
        if not move.picked <= position.dice:
            raise InputError(_("These dice are not on the table: {dice}.", dice=move.picked))
        if not move.picked <= self.free(position):
            stuck = position.dice - self.free(position)
            raise InputError(_("In this round these dice must stay as they lie: {dice}.", dice=stuck))
        if move.turn_to and not self.turn_limit(position):
            raise InputError(_("Dice cannot be turned now."))
        if move.turn_to and len(move.turn_to) != len(move.picked):
            raise InputError(_("Name one new face for each die that is turned."))
        limit = self.turn_limit(position) if move.turn_to else self.rethrow_limit(position)
        if len(move.picked) > limit:
            raise InputError(_("In this round that move takes at most {limit} of the dice.", limit=limit))

    def after(self, position: Position, move: Move) -> Position:
        """The position after a move other than scoring, with the rethrown dice still in the air."""
        kept = position.dice - move.picked
        dice = kept if move.turn_to is NO_DICE else kept + move.turn_to
        left = position.throws_left - 1
        if not left:
            return _position(dice, 0)  # Nothing can be moved any more, so the rest no longer matters.
        locked = kept if self.kept_stay else NO_DICE
        return _position(dice, left, locked, position.turn_used or move.turn_to is not NO_DICE)


PLAIN = Rules()


@dataclass(frozen=True)
class Bet:
    """One player's stake in a round: all that decides what the dice score for them."""

    prediction: Prediction
    joker: Colour | None
    fools_used: frozenset[int] = frozenset()
    largest_minus: int = 0  # on the player's sheet, as a positive number
    rules: Rules = PLAIN

    @property
    def matches(self) -> tuple[Face, ...]:
        """The faces that count for this player."""
        return self.rules.matches(self.prediction.colour, self.joker)

    def count(self, dice: Dice) -> int:
        """How many of the dice count for this player."""
        return sum(map(dice.__getitem__, self.matches))

    def hits(self, dice: Dice) -> bool:
        """Whether the count is exactly the number predicted."""
        return self.count(dice) == self.prediction.number

    def entry(self, dice: Dice) -> int:
        """What goes into the predicted cell: the number on an exact hit, else minus the difference."""
        miss = abs(self.count(dice) - self.prediction.number)
        return self.rules.stakes * (-miss if miss else self.prediction.number)

    def fool_cell(self, dice: Dice) -> int | None:
        """The fool cell that these dice let the player take, if any."""
        fools = dice[Face.FOOL]
        is_open = self.rules.fool_scoring and fools in FOOL_CELLS and fools not in self.fools_used
        return fools if is_open else None

    def points(self, dice: Dice) -> int:
        """This round's points: a hit's entry; else 0 where a fool scoring is open; else the minus points."""
        entry = self.entry(dice)
        if entry > 0:
            return entry + self.rules.regained(self.largest_minus)
        return 0 if self.fool_cell(dice) else entry
