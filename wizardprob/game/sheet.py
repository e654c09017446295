"""A player's score sheet."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from wizardprob.dice import Dice
from wizardprob.faces import Colour, Face, plain
from wizardprob.rules import CELLS, NUMBERS, PLAIN, Bet, Prediction, Rules, parse_fool_cells, parse_prediction
from wizardprob.support.language import N_, InputError, _, ngettext, quoted

CROSSES_TO_END = 9
BONUS = 3

_ENTRY = re.compile(
    r"(?P<cell>[a-z]+[\s:-]*[0-9]+|[0-9]+[\s:-]*[a-z]+\b)[\s:=]*"
    r"(?:(?P<hit>[x×✗✘✕]+)(?![a-z])|(?P<struck>\()?(?:-|minus)\s*(?P<miss>[0-9]+)(?(struck)\))"
    r"|(?:fool|narr|f|n)[\s:-]*(?P<fool>[0-9]+))"
    r"[\s,;]*"
)
_TOTAL = re.compile(
    r"(?P<amount>[+-]?\s*[0-9]{1,3})\s*(?:(?P<score>points?|punkte?n?|pkt\.?|pts\.?|p)|(?P<crosses>[x×✗✘✕]|"
    r"cross(?:es)?|kreuze?n?)|(?P<cells>cells?|felder|feld|rounds?|runden?))(?![a-z])(?:[\s,;]|and\b|und\b)*"
)
_LOWEST_SCORE = -200
_CELLS_PER_CROSS = 2  # About every other round brings an X.
_MOST_GUESSED = 16  # With more cells taken to be used, the coach would play as if the game were ending.
_UNKNOWN = "?"
_NO_ENTRY = N_("{given} is not an entry. Write 'red 5 x' (a hit), 'blue 4 -1' or 'green 2 fool 1'.")


class Totals(NamedTuple):
    """The part of a sheet that is known only in sum."""

    points: int = 0
    crosses: int = 0
    cells: int = 0  # how many are used
    is_guess: bool = False  # whether that number was not given. Then only the coach's estimates use it


class SheetEntry(NamedTuple):
    """What stands in one cell."""

    cell: Prediction
    points: int  # positive for a hit, negative for a miss, 0 for a fool scoring
    fool: int | None = None  # the fool cell that was used up
    struck: bool = False  # minus points that a card has struck out

    @property
    def crosses(self) -> int:
        """The X that a hit has earned."""
        return max(0, self.points // self.cell.number)

    @property
    def mark(self) -> str:
        """The entry as it is written on paper."""
        if self.fool:
            return f"{Face.FOOL.label} {self.fool}"
        return "X" * self.crosses or (f"({self.points})" if self.struck else str(self.points))


@dataclass(frozen=True)
class Sheet:
    """Twenty cells and the fool row.

    >>> sheet = Sheet.parse("red 5 x, blue 4 -1, green 2 fool 1")
    >>> sheet.score, sheet.crosses, len(sheet.open_cells), set(sheet.fools_used)
    (4, 1, 17, {1})

    A sheet may be known by its score and X alone. Any cell that is not known to be used may be predicted.

    >>> sheet = Sheet.parse("12 points, 5 x, 8 cells")
    >>> sheet.score, sheet.crosses, sheet.cells_left, len(sheet.open_cells)
    (12, 5, 12, 20)

    Without the number of cells it is not counted, and only cells that are known to be used can fill it.
    A sheet of which nothing is known has no score, and stays unknown.

    >>> Sheet.parse("12 points, 5 x").is_counted, Sheet.parse("?") == Sheet.unknown()
    (False, True)
    """

    entries: tuple[SheetEntry, ...] = ()
    fools_count_as_x: bool = False
    carried: Totals = Totals()  # noqa: RUF009  (a tuple does not change)
    is_known: bool = True

    @classmethod
    def unknown(cls, fools_count_as_x: bool = False) -> "Sheet":
        """The sheet of a player whose score is not followed."""
        return cls((), fools_count_as_x, is_known=False)

    @classmethod
    def summary(
        cls, score: int, crosses: int, cells: int | None = None, fools_count_as_x: bool = False
    ) -> "Sheet":
        """A sheet known only by its score, its X and, if that is given, the number of cells used."""
        points = score - (BONUS if crosses >= CROSSES_TO_END else 0)
        possible = 0 <= crosses <= len(CELLS) and _LOWEST_SCORE <= points <= crosses * NUMBERS[-1]
        if not possible:
            raise InputError(
                _("A score of {score} with {crosses} X cannot happen.", score=score, crosses=crosses)
            )
        if cells is None:
            return cls((), fools_count_as_x, Totals(points, crosses)).uncounted()
        if not bool(points or crosses) <= cells <= len(CELLS):
            raise InputError(_("{cells} cells used do not fit this sheet. It has 20.", cells=cells))
        return cls((), fools_count_as_x, Totals(points, crosses, cells))

    def uncounted(self) -> "Sheet":
        """The sheet without the number of cells that its totals stand for."""
        return self.guessing(max(_CELLS_PER_CROSS * self.carried.crosses, bool(self.carried.points)))

    def guessing(self, cells: int) -> "Sheet":
        """The sheet with its totals taken to stand for about so many cells, which nobody has counted."""
        most = max(1, _MOST_GUESSED - len(self.entries))
        return replace(self, carried=self.carried._replace(cells=min(cells, most), is_guess=True))

    def counting(self, cells_used: int) -> "Sheet":
        """The sheet with so many cells used in all."""
        unlisted = cells_used - len(self.entries)
        if not bool(self.carried.points or self.carried.crosses) <= unlisted or cells_used > len(CELLS):
            raise InputError(_("{cells} cells used do not fit this sheet. It has 20.", cells=cells_used))
        return replace(self, carried=self.carried._replace(cells=unlisted, is_guess=False))

    @property
    def is_complete(self) -> bool:
        """Whether every used cell and fool cell is known."""
        return self.is_known and not self.carried.cells

    @property
    def is_counted(self) -> bool:
        """Whether it is known how many cells are used."""
        return self.is_known and not (self.carried.is_guess and self.carried.cells)

    @property
    def cells_used(self) -> int:
        """How many cells are known to be used."""
        return len(self.entries) + (0 if self.carried.is_guess else self.carried.cells)

    @property
    def cells_left(self) -> int:
        """How many cells can still be used."""
        return len(CELLS) - self.cells_used

    @cached_property
    def cells(self) -> dict[Prediction, SheetEntry]:
        """The entry in each used cell."""
        return {entry.cell: entry for entry in self.entries}

    @cached_property
    def open_cells(self) -> tuple[Prediction, ...]:
        """The cells that are not known to be used."""
        return tuple(cell for cell in CELLS if cell not in self.cells)

    @cached_property
    def fools_used(self) -> frozenset[int]:
        """The fool cells used."""
        return frozenset(entry.fool for entry in self.entries if entry.fool)

    @cached_property
    def crosses(self) -> int:
        """The X that count toward the nine."""
        self._check_known()
        hits = sum(entry.crosses for entry in self.entries)
        return self.carried.crosses + hits + self.fools_count_as_x * len(self.fools_used)

    @cached_property
    def points(self) -> int:
        """The X less the minus points, without the bonus."""
        self._check_known()
        return self.carried.points + sum(entry.points for entry in self.entries if not entry.struck)

    def _check_known(self) -> None:
        if not self.is_known:
            raise InputError(_("That needs every player's score, and one is not known."))

    @property
    def bonus(self) -> int:
        """The bonus for nine X."""
        return BONUS if self.crosses >= CROSSES_TO_END else 0

    @property
    def score(self) -> int:
        """Points and bonus."""
        return self.points + self.bonus

    @property
    def finished(self) -> bool:
        """Whether this sheet is known to end the game."""
        return self.is_known and (self.crosses >= CROSSES_TO_END or self.cells_left <= 0)

    @cached_property
    def largest_minus(self) -> int:
        """The largest minus entry that is not struck out, as a positive number; 0 if there is none."""
        return max([0, *(-entry.points for entry in self.entries if not entry.struck)])

    def bet(self, cell: Prediction, joker: Colour | None, rules: Rules = PLAIN) -> Bet:
        """What is at stake when this sheet's owner predicts the cell."""
        return Bet(cell, joker, self.fools_used, rules.regained(self.largest_minus), rules)

    def scored(self, bet: Bet, dice: Dice, fool: bool = False) -> "Sheet":
        """The sheet after scoring the dice, or after taking the fool scoring with them."""
        if fool and not bet.fool_cell(dice):
            raise InputError(
                _("No fool scoring is open: it needs exactly as many fools as an unused fool cell.")
            )
        entry = (
            SheetEntry(bet.prediction, 0, bet.fool_cell(dice))
            if fool
            else SheetEntry(bet.prediction, bet.entry(dice))
        )
        return self._written(entry, bet.rules)

    def recorded(self, bet: Bet, points: int, fools: int = 0) -> "Sheet":
        """The sheet after a result that is given without its dice."""
        entry = SheetEntry(bet.prediction, points, fools or None)
        if entry not in possible_entries(bet):
            marks = ", ".join(possible.mark for possible in possible_entries(bet))
            raise InputError(
                _("That result cannot happen. {cell} takes one of: {marks}.", cell=entry.cell, marks=marks)
            )
        return self._written(entry, bet.rules)

    def _written(self, entry: SheetEntry, rules: Rules) -> "Sheet":
        if not self.is_known:
            return self
        entries = list(self.entries)
        if entry.crosses and rules.regained(self.largest_minus):
            worst = next(e for e in entries if e.points == -self.largest_minus and not e.struck)
            entries[entries.index(worst)] = worst._replace(struck=True)
        return replace(self, entries=tuple(entries)).adding(entry)

    def without(self, cell: Prediction) -> "Sheet":
        """The sheet with that cell open."""
        return replace(self, entries=tuple(entry for entry in self.entries if entry.cell != cell))

    def adding(self, entry: SheetEntry) -> "Sheet":
        """The sheet with one more entry."""
        if any(entry.cell == earlier.cell for earlier in self.entries):
            raise InputError(_("{cell} is on the sheet already. Each cell is used once.", cell=entry.cell))
        if entry.fool and entry.fool in self.fools_used:
            raise InputError(_("Fool cell {n} is on the sheet already. Each is used once.", n=entry.fool))
        sheet = replace(self, entries=(*self.entries, entry))
        return sheet.guessing(self.carried.cells) if self.carried.is_guess else sheet

    @classmethod
    def parse(
        cls, text: str, fools_count_as_x: bool = False, *, cards: bool = False, cells_used: int | None = None
    ) -> "Sheet":
        """A sheet from text like 'red 5 x, blue 4 -1, green 2 fool 1'. Only with `cards` may 'xx' occur.

        It may start with totals, like '12 points, 5 x, 8 cells'. Without the cells, `cells_used` are taken,
        if they are given. '?' is a sheet that is not known.
        """
        if plain(text) == _UNKNOWN:
            return cls.unknown(fools_count_as_x)
        sheet, rest = _totals(plain(text).lstrip(",; "), fools_count_as_x, cells_used)
        while rest:
            match = _ENTRY.match(rest)
            if not match:
                raise InputError(_(_NO_ENTRY, given=quoted(re.split("[,;\n]", rest)[0])))
            sheet, rest = sheet.adding(_entry(match, cards)), rest[match.end() :]
        if sheet.cells_left < 0:
            raise InputError(
                _("{cells} cells used do not fit this sheet. It has 20.", cells=sheet.cells_used)
            )
        return sheet

    def __str__(self) -> str:
        if not self.is_known:
            return _UNKNOWN
        parts = [f"{entry.cell} {entry.mark}" for entry in self.entries]
        if self.carried.cells:
            start = replace(self, entries=())
            score = ngettext("{n} point", "{n} points", abs(start.score), n=start.score)
            cells = [ngettext("{n} cell", "{n} cells", start.cells_used)] if self.is_counted else []
            parts[:0] = score, f"{start.crosses} X", *cells
        return ", ".join(parts)


def possible_entries(bet: Bet) -> list[SheetEntry]:
    """Every result that a prediction can have: the hit, the misses from the smallest, the fool scorings."""
    cell, amounts = bet.prediction, range(bet.rules.dice + 1)
    points = {bet.entry(Dice([cell.colour] * count)) for count in amounts}
    fool_cells = (bet.fool_cell(Dice(fool=fools)) for fools in amounts)
    scorings = [SheetEntry(cell, amount) for amount in sorted(points, reverse=True)]
    return scorings + [SheetEntry(cell, 0, fool) for fool in fool_cells if fool]


def parse_entry(text: str) -> SheetEntry:
    """One entry, from text like 'red 5 x', 'blue 4 -1' or 'green 2 fool 1'."""
    entries = Sheet.parse(text, cards=True).entries
    if len(entries) != 1:
        raise InputError(_(_NO_ENTRY, given=quoted(text)))
    return entries[0]


def _totals(text: str, fools_count_as_x: bool, cells_used: int | None) -> tuple[Sheet, str]:
    """The sheet with the totals that the text starts with, if any, and the rest of the text."""
    given: dict[str | None, int] = {}
    while (match := _TOTAL.match(text)) and match.lastgroup not in given:
        given[match.lastgroup] = int("".join(match["amount"].split()))
        text = text[match.end() :]
    if not given:
        return Sheet((), fools_count_as_x), text
    if not {"score", "crosses"} <= given.keys():
        raise InputError(_("Give both the score and the X, such as '12 points, 5 x'."))
    score, crosses = given["score"], given["crosses"]
    if cells_used is not None:
        given.setdefault("cells", max(cells_used, bool(score or crosses)))
    return Sheet.summary(score, crosses, given.get("cells"), fools_count_as_x), text


def _entry(match: re.Match[str], cards: bool) -> SheetEntry:
    cell = parse_prediction(match["cell"])
    if match["fool"]:
        return SheetEntry(cell, 0, min(parse_fool_cells(match["fool"])))
    points = len(match["hit"]) * cell.number if match["hit"] else -int(match["miss"])
    worst = max(cell.number, PLAIN.dice - cell.number)
    if (
        not points
        or (match["struck"] and not cards)
        or not (-99 <= points <= 99 if cards else -worst <= points <= cell.number)
    ):
        raise InputError(
            _(
                "{given} cannot happen. {cell} takes one x, a fool scoring, or -1 to -{worst}.",
                given=quoted(match[0].strip(",; \n")),
                cell=cell,
                worst=worst,
            )
        )
    return SheetEntry(cell, points, struck=bool(match["struck"]))
