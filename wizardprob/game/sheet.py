"""A player's score sheet."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from wizardprob.dice import Dice
from wizardprob.faces import Colour, Face, plain
from wizardprob.language import InputError, _, quoted
from wizardprob.rules import CELLS, PLAIN, Bet, Prediction, Rules, parse_fool_cells, parse_prediction

CROSSES_TO_END = 9
BONUS = 3

_ENTRY = re.compile(
    r"(?P<cell>[a-z]+[\s:-]*[0-9]+|[0-9]+[\s:-]*[a-z]+\b)[\s:=]*"
    r"(?:(?P<hit>[x×✗✘✕]+)(?![a-z])|(?P<struck>\()?(?:-|minus)\s*(?P<miss>[0-9]+)(?(struck)\))"
    r"|(?:fool|narr|f|n)[\s:-]*(?P<fool>[0-9]+))"
    r"[\s,;]*"
)


class Entry(NamedTuple):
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
    """

    entries: tuple[Entry, ...] = ()
    fools_count_as_x: bool = False

    @cached_property
    def cells(self) -> dict[Prediction, Entry]:
        """The entry in each used cell."""
        return {entry.cell: entry for entry in self.entries}

    @cached_property
    def open_cells(self) -> tuple[Prediction, ...]:
        """The cells not used yet."""
        return tuple(cell for cell in CELLS if cell not in self.cells)

    @cached_property
    def fools_used(self) -> frozenset[int]:
        """The fool cells used."""
        return frozenset(entry.fool for entry in self.entries if entry.fool)

    @cached_property
    def crosses(self) -> int:
        """The X that count toward the nine."""
        return sum(entry.crosses for entry in self.entries) + self.fools_count_as_x * len(self.fools_used)

    @cached_property
    def points(self) -> int:
        """The X less the minus points, without the bonus."""
        return sum(entry.points for entry in self.entries if not entry.struck)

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
        """Whether this sheet ends the game."""
        return self.crosses >= CROSSES_TO_END or not self.open_cells

    @cached_property
    def largest_minus(self) -> int:
        """The largest minus entry that is not struck out, as a positive number; 0 if there is none."""
        return max([0, *(-entry.points for entry in self.entries if not entry.struck)])

    def bet(self, cell: Prediction, joker: Colour | None, rules: Rules = PLAIN) -> Bet:
        """What is at stake when this sheet's owner predicts the cell."""
        return Bet(cell, joker, self.fools_used, self.largest_minus if rules.strike_out else 0, rules)

    def scored(self, bet: Bet, dice: Dice, fool: bool = False) -> "Sheet":
        """The sheet after scoring the dice, or after taking the fool scoring with them."""
        if fool and not bet.fool_cell(dice):
            raise InputError(
                _("No fool scoring is open: it needs exactly as many fools as an unused fool cell.")
            )
        entry = (
            Entry(bet.prediction, 0, bet.fool_cell(dice)) if fool else Entry(bet.prediction, bet.entry(dice))
        )
        entries = list(self.entries)
        if entry.crosses and bet.rules.strike_out and self.largest_minus:
            worst = next(e for e in entries if e.points == -self.largest_minus and not e.struck)
            entries[entries.index(worst)] = worst._replace(struck=True)
        return replace(self, entries=tuple(entries)).adding(entry)

    def adding(self, entry: Entry) -> "Sheet":
        """The sheet with one more entry."""
        if any(entry.cell == earlier.cell for earlier in self.entries):
            raise InputError(_("{cell} is on the sheet already. Each cell is used once.", cell=entry.cell))
        if entry.fool and entry.fool in self.fools_used:
            raise InputError(_("Fool cell {n} is on the sheet already. Each is used once.", n=entry.fool))
        return replace(self, entries=(*self.entries, entry))

    @classmethod
    def parse(cls, text: str, fools_count_as_x: bool = False, *, cards: bool = False) -> "Sheet":
        """A sheet from text like 'red 5 x, blue 4 -1, green 2 fool 1'. Only with `cards` may 'xx' occur."""
        sheet, rest = cls((), fools_count_as_x), plain(text).lstrip(",; ")
        while rest:
            match = _ENTRY.match(rest)
            if not match:
                raise InputError(
                    _(
                        "{given} is not an entry. Write 'red 5 x' (a hit), 'blue 4 -1' or 'green 2 fool 1'.",
                        given=quoted(re.split("[,;\n]", rest)[0]),
                    )
                )
            sheet, rest = sheet.adding(_entry(match, cards)), rest[match.end() :]
        return sheet

    def __str__(self) -> str:
        return ", ".join(f"{entry.cell} {entry.mark}" for entry in self.entries)


def _entry(match: re.Match[str], cards: bool) -> Entry:
    cell = parse_prediction(match["cell"])
    if match["fool"]:
        return Entry(cell, 0, min(parse_fool_cells(match["fool"])))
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
    return Entry(cell, points, struck=bool(match["struck"]))
