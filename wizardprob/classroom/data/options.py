"""Settling doubts without a screen: `count` and `skip` name rows, columns or tables.

A place is `8`, `2-5` or `C`, or several of those with commas. It may follow the name of a file or a
worksheet, as in `Group 2!8`. With nothing after the mark, as in `Group 2!`, it is the whole table.
"""

import re
from collections.abc import Sequence

from wizardprob.classroom.data.proposal import Proposal
from wizardprob.classroom.data.table import WHOLE, DataTable, Use
from wizardprob.support.language import InputError, _, quoted

_SPAN = re.compile(r"[0-9]{1,7}(-[0-9]{1,7})?|[A-Z]{1,3}(-[A-Z]{1,3})?")
_MOST_DOUBTS = 3
_MOST_SPANS = 8


def settled(files: list[list[DataTable]], place: str, tick: bool) -> list[list[DataTable]]:
    """The tables with a decision on one place. A place that is nowhere is refused."""
    name, _mark, spans = place.rpartition("!")
    if not all(map(_SPAN.fullmatch, spans.split(","))):
        name, spans = place.removesuffix("!"), ""
    decided = [[_decide(table, name, spans, tick) for table in tables] for tables in files]
    if decided == files:
        raise InputError(_("There is no row, column or table {given}.", given=quoted(place)))
    return decided


def _decide(table: DataTable, name: str, spans: str, tick: bool) -> DataTable:
    if name not in (table.name, table.file, table.part) and (name or not spans):
        return table
    if not spans:
        return table.with_ticks([WHOLE], tick)
    bounds = [(_order(span.split("-")[0]), _order(span.split("-")[-1])) for span in spans.split(",")]

    def is_meant(name: str) -> bool:
        return any(first <= _order(name) <= last for first, last in bounds)

    for index in [] if tick else table.counted:
        if is_meant(table.column_name(index)):
            table = table.with_role(index, Use.NOTHING)
    return table.with_ticks((line for line, _cells in table.rows if is_meant(table.line_name(line))), tick)


def _order(name: str) -> tuple[bool, int, str]:
    return name.isdigit(), len(name), name


def unsettled(proposals: Sequence[Proposal]) -> str:
    """The first doubts, each with the options that settle it. Empty if there is none."""
    doubts = [(each, text, lines) for each in proposals for text, lines in each.texts(doubts=True)]
    texts = [
        f"{each.table.name}: {text} {_way_out(each, lines, proposals)}".strip()
        for each, text, lines in doubts[:_MOST_DOUBTS]
    ]
    if more := doubts[_MOST_DOUBTS:]:
        texts.append(_("Further doubts: {n}.", n=len(more)))
    return " ".join([*texts, _("Nothing was counted.")]) if doubts else ""


def _way_out(proposal: Proposal, lines: list[int], everything: Sequence[Proposal]) -> str:
    table = proposal.table
    is_one_file = all(other.table.file == table.file for other in everything)
    name = table.part if is_one_file and table.part else table.name

    def typed(spans: str) -> str:
        return f"'{name}!{spans}'" if everything[1:] or not spans else spans

    if lines == [WHOLE] and table.doubled:
        options = (f"--skip {typed(table.column_name(index))}" for index in table.doubled[:_MOST_SPANS])
        return _("Leave out the wrong one with {options}.", options=" / ".join(options))
    place = typed("" if lines == [WHOLE] else ",".join(table.spans(lines)[:_MOST_SPANS]))
    if lines == [WHOLE] and not everything[1:]:
        hint = _("To count it with {roles}, use --count {place}.", roles=table.roles_in_words(), place=place)
        return hint if proposal.found else ""
    if proposal.can_tick(lines[0]):
        return _("Decide with --count {place} or --skip {place}.", place=place)
    return _("Mend it, or leave it out with --skip {place}.", place=place)
