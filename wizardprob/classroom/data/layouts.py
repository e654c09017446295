"""Which layout a sheet has: each is tried on its first rows, and the one that makes most sense is taken."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from wizardprob.classroom.data.by_die import by_results
from wizardprob.classroom.data.by_face import by_names, by_pips, by_questions
from wizardprob.classroom.data.sheets import HEADER_WITHIN, LOOK_AHEAD, Spreadsheet
from wizardprob.classroom.data.sources import total_of
from wizardprob.classroom.data.table import DataTable, Use, count, from_row
from wizardprob.classroom.data.ticks import propose_ticks
from wizardprob.dice import Counts
from wizardprob.rules import PLAIN

_SAMPLE_ROWS = HEADER_WITHIN + LOOK_AHEAD
_SAMPLE_COLUMNS = 200

Layout = Callable[[Spreadsheet], list[DataTable]]


class _Merit(NamedTuple):
    """How much sense a reading makes. The first field matters most."""

    single_dice: int = 0  # that stand in it as throws or results, and not just in totals
    throws: int = 0
    has_figures: bool = False
    names_faces: bool = False
    is_sure: bool = False
    is_regular: bool = False  # whether its rows hold whole throws, or equally many dice
    simplicity: int = 0


class _Trial(NamedTuple):
    merit: _Merit
    layout: Layout
    turned: bool
    total: Counts

    def tables(self, sheet: Spreadsheet) -> list[DataTable]:
        return self.layout(sheet.turn() if self.turned else sheet)

    def contradicts(self, best: "_Trial") -> bool:
        """Whether this makes as much sense, or finds throws too, and gives other totals."""
        is_serious = self.merit == best.merit or (self.merit.throws > 1 and self.merit.names_faces)
        return is_serious and best.merit.is_sure and any(self.total) and self.total != best.total


def tables_in(sheet: Spreadsheet) -> list[DataTable]:
    """The sheet's tables with their roles. If two layouts disagree, those of both, as not sure."""
    trials = _trials(sheet)
    tables = trials[0].tables(sheet) if trials else []
    for other in trials[1:] if len(sheet.rows) < _SAMPLE_ROWS else ():
        if other.contradicts(trials[0]):
            return [replace(table, is_sure=False) for table in tables + other.tables(sheet)]
    return tables or [from_row(sheet, 0, {})]


def _trials(sheet: Spreadsheet) -> list[_Trial]:
    """The layouts that find anything, best first."""
    top = replace(sheet, rows=[(line, cells[:_SAMPLE_COLUMNS]) for line, cells in sheet.rows[:_SAMPLE_ROWS]])
    if (quiz := _trial(by_questions, top)) and quiz.merit.has_figures:
        return [quiz]  # Its heads "Answer 1" to "Answer 6" would pass for pips.
    ways = (top, top.turn())
    trials = (_trial(layout, way) for layout in (by_names, by_pips, by_results) for way in ways)
    return sorted(filter(None, trials), key=lambda trial: trial.merit, reverse=True)


def _trial(layout: Layout, sheet: Spreadsheet) -> _Trial | None:
    proposed = [propose_ticks(table) for table in layout(sheet)]
    if not proposed:
        return None
    first = proposed[0][0]
    sources = [source for table, _remarks in proposed for source in count(table)]
    total, sizes = total_of(source.counts for source in sources), {sum(source.counts) for source in sources}
    doubts = sum(remark.is_doubt for _table, remarks in proposed for remark in remarks.values())
    ticks = sum(len(table.rows) - len(table.unticked) for table, _remarks in proposed)
    throws = sum(sum(source.throws.values()) for source in sources)
    single_dice = sum(total) if Use.DIE in first.roles else PLAIN.dice * throws
    is_clean = first.is_sure and doubts < ticks
    found = _Merit(
        single_dice * is_clean,
        throws * is_clean,
        has_figures=bool(sources or doubts),
        names_faces=not first.has_pips,
        is_sure=first.is_sure,
        is_regular=len(sizes) == 1 or not any(size % PLAIN.dice for size in sizes),
        simplicity=-len(proposed),
    )
    return _Trial(found, layout, sheet.turned, total)
