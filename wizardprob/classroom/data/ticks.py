"""The proposal of ticks: the rows of a table that are better left out, each with the reason or the doubt."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from wizardprob.classroom.data import words
from wizardprob.classroom.data.remarks import EMPTY, MAYBE_SUMMARY, SUM, SUMMARY, Remark, Remarks, doubt
from wizardprob.classroom.data.sources import total_of
from wizardprob.classroom.data.table import WHOLE, DataTable, ReadRow, Use, group_totals
from wizardprob.classroom.data.totals import THOUSANDS, adds_up, among_totals, is_key, wrong_size
from wizardprob.classroom.data.words import count_in, face_in, is_blank, is_example, label, says, says_only
from wizardprob.dice import Counts
from wizardprob.faces import FACES
from wizardprob.rules import PLAIN
from wizardprob.support.language import N_, quoted

_USUAL_ROWS = 100  # show what a row's name looks like
_LAST_ROWS = 200  # are searched for an evaluation
_WHOLE_ROW = re.compile(r"[,;\t|](?: ?[0-9]? ?[,;\t|]){3}|(?:\b[0-9] +){5}")
_AGGREGATE = re.compile(r"=(SUM|SUMIF|SUBTOTAL|AVERAGE|MEDIAN|MIN|MAX)\(")

_NOT_SPLIT = doubt(N_("{place} is not split into the same cells as the header. Use semicolons throughout."))
_NO_COUNT = N_("Cell {cell} has {given}. A count is a whole number, with no point or comma in it.")
_NO_FACE = N_("Cell {cell} has {given}, which is no face of the dice.")
_UNCLEAR_G = N_("Cell {cell} has 'g', which could be yellow or green. Write the name in full.")
_NO_VALUE = N_(
    "Cell {cell} holds a formula with no stored value. "
    "Open the file in a spreadsheet program and save it again."
)


def propose_ticks(table: DataTable, sums: Collection[Counts] = ()) -> tuple[DataTable, Remarks]:
    """The table with each row unticked that has a remark, unless a person has decided otherwise.

    `sums` are totals of throws elsewhere in the file.
    """
    entries = table.entries()
    remarks = {entry.line: remark for entry in entries if (remark := _by_itself(entry, table))}
    remarks |= dict.fromkeys(_evaluation_below(table, entries), SUMMARY)
    rest = [entry for entry in entries if entry.line not in remarks and any(entry.counts)]
    if table.is_list or Use.DIE in table.roles:
        remarks |= _among_results(rest, table)
    elif says_only(table.heads[:1], words.SOURCE):  # In the panel's download, a row may have a file's name.
        labelled = (entry for entry in rest if says_only(entry.names, words.TOTAL))
        remarks |= {entry.line: SUM for entry in labelled if adds_up(entry, rest)}
    elif _are_throws(rest):
        remarks |= _among_throws(rest, sums)
    else:
        remarks |= among_totals(rest)
    for entry in rest:
        if remarks.get(entry.line, MAYBE_SUMMARY).is_doubt and (remark := _by_its_place(entry, table)):
            remarks[entry.line] = remark
    unticked = {line for line in (*remarks, *table.decided) if not table.decided.get(line)} - {WHOLE}
    unreadable = {entry.line for entry in entries if not entry.counts}
    return replace(table, unticked=frozenset(unticked | unreadable)), remarks


def _by_its_place(entry: ReadRow, table: DataTable) -> Remark | None:
    if entry.line in table.hidden:
        return doubt(N_("The worksheet hides {place}."))
    if entry.line in table.ragged:
        return _NOT_SPLIT
    if entry.line < table.header and not says(entry.names, words.COUNT):
        is_a_name = len(set(entry.counts)) == 1  # such as a group's number beside each face
        return SUMMARY if is_a_name else doubt(N_("The figures in {place} stand before the header."))
    return None


def _by_itself(entry: ReadRow, table: DataTable) -> Remark | None:
    """What a row shows without the others."""
    values = entry.values
    if is_example(entry.names):
        return Remark(N_("The example in {place} is left out."))
    if not entry.is_throw and values == tuple(table.heads[index] for index in table.counted):
        return EMPTY
    if any(entry.counts) or (entry.counts and table.is_list and any(values)):
        return None
    if any(map(_WHOLE_ROW.search, entry.names + values)):
        return _NOT_SPLIT
    if entry.unread is None:
        return EMPTY
    cell, role = values[table.counted.index(entry.unread)], table.roles[entry.unread]
    is_labelled = says(entry.names, words.TOTAL | words.ASIDE) or says_only(values, words.SUMMARIES)
    if is_labelled or _looks_calculated(values):
        return SUMMARY
    has_figures = any(re.match(r"[\d\W]", value.strip()) or count_in(value) for value in values)
    if not (has_figures or table.is_list or (role is Use.DIE and any(map(words.result_in, values)))):
        return EMPTY
    if words.is_formula(cell):
        message = _NO_VALUE
    elif role in (Use.DIE, Use.FACE):
        message = _UNCLEAR_G if label(cell) == "g" else _NO_FACE
    else:
        message = _NO_COUNT
    return doubt(message, cell=table.cell_name(entry.line, entry.unread), given=quoted(cell))


def _looks_calculated(values: Sequence[str]) -> bool:
    """Whether cells hold shares, means, differences or errors. No slip of the finger makes so many."""
    numbers = [number for number in map(words.number_in, values) if number is not None]
    may_be_thousands = any(map(THOUSANDS.fullmatch, values)) and abs(sum(numbers) - PLAIN.dice) > 0.1
    fractions = 0 if may_be_thousands else sum(not number.is_integer() for number in numbers)
    marked = sum(bool(re.match(r"\s*#[A-Z]|.*[0-9] ?(%|/ ?[0-9])", cell)) for cell in values)
    negative = sum(number < 0 for number in numbers)
    return fractions > 2 or marked > 2 or negative > 1 or any(map(_AGGREGATE.match, values))


def _evaluation_below(table: DataTable, entries: Sequence[ReadRow]) -> Iterator[int]:
    """The lines of a frequency table that stands below the throws, in their columns."""
    if Use.FACE in table.roles or not any(entry.is_throw for entry in entries):
        return
    last, cells = entries[-_LAST_ROWS:], [cells for _line, cells in table.rows[-_LAST_ROWS:]]
    for start in (start for start, entry in enumerate(last) if start and not entry.is_throw):
        six = last[start : start + len(FACES)]
        is_narrow = 2 * sum(entry.is_throw or all(entry.values) for entry in six) < len(six)
        for column in zip(*cells[start : start + len(FACES)], strict=True) if is_narrow else ():
            if set(map(face_in, column)) == set(FACES) or column == tuple(map(str, words.PIPS)):
                yield from (entry.line for entry in six)
        is_header = sorted(filter(None, map(face_in, cells[start]))) == sorted(FACES)
        if is_header and last[start + 1 :] and not any(entry.counts for entry in last[start + 1 :]):
            yield from (entry.line for entry in last[start:])


def _stands_out(entry: ReadRow, usual: Sequence[ReadRow]) -> bool:
    """Whether a row has a word for its name, where the others have a number or nothing."""
    if entry.is_numbered or not any(map(words.words_in, entry.names)):
        return False
    sample = [other for other in usual[:_USUAL_ROWS] if other is not entry]
    plain = sum(other.is_numbered or all(map(is_blank, other.names)) for other in sample)
    return 2 * plain > len(sample) and all(other.names != entry.names for other in sample)


def _among_results(entries: Sequence[ReadRow], table: DataTable) -> Remarks:
    remarks = {}
    are_named = 2 * sum(any(map(face_in, entry.values)) for entry in entries) > len(entries)
    sums = {entry.line for entry in entries if says(entry.names, words.SUMS)}
    last = {entry.line for entry in entries[-len(FACES) :]}
    for entry in entries:
        are_numbers = not any(map(face_in, entry.values))
        if says_only(entry.names, words.STATISTIC) or (entry.line in sums and 2 * len(sums) < len(entries)):
            remarks[entry.line] = SUMMARY
        elif table.roles.count(Use.DIE) == PLAIN.dice and not entry.is_throw:
            remarks[entry.line] = wrong_size(entry.dice)
        elif are_numbers and (are_named or (entry.line in last and _stands_out(entry, entries))):
            remarks[entry.line] = MAYBE_SUMMARY
    return remarks


def _are_throws(entries: Sequence[ReadRow]) -> bool:
    """Whether the rows are single throws. Among the totals of groups, one group may have thrown only once."""
    throws = sum(entry.is_throw and not says_only(entry.names, words.STATISTIC) for entry in entries)
    large = (entry for entry in entries if entry.dice >= 2 * PLAIN.dice and not is_key(entry))
    return throws >= max(1, sum(not says(entry.names, words.SUMMARIES) for entry in large))


def _among_throws(entries: Sequence[ReadRow], elsewhere: Collection[Counts]) -> Remarks:
    throws = [entry for entry in entries if entry.is_throw]
    total = total_of(entry.counts for entry in throws)
    runs = (run for is_throw, run in groupby(entries, key=lambda entry: entry.is_throw) if is_throw)
    sums = {total, *elsewhere, *group_totals(throws), *(total_of(e.counts for e in run) for run in runs)}
    labelled = {entry.line for entry in entries if says(entry.names, words.SUMMARIES)}
    are_labelled = 2 * sum(says(entry.names, words.SUMS) for entry in throws) > len(throws)
    remarks = {}
    for above, entry in zip([None, *entries], entries, strict=False):
        if not entry.is_throw and entry.counts in sums:
            remarks[entry.line] = SUM
        elif not entry.is_throw:
            remarks[entry.line] = (
                SUMMARY if entry.line in labelled or is_key(entry) else wrong_size(entry.dice)
            )
        elif entry.line in labelled and says_only(entry.names, words.STATISTIC):
            remarks[entry.line] = SUMMARY
        elif entry.line in labelled and not are_labelled and says_only(entry.names, words.SUMS):
            remarks[entry.line] = SUM if above and above.counts == entry.counts else MAYBE_SUMMARY
    last = throws[-1]  # It may be a rounded mean, or "dice per throw: 7".
    follows_summary = len(throws) > 1 and any(throws[-2].line < line < last.line for line in remarks)
    if _stands_out(last, throws) or (follows_summary and not last.is_numbered and any(last.names)):
        remarks.setdefault(last.line, MAYBE_SUMMARY)
    return remarks
