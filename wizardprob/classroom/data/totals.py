"""The proposal of ticks where a row holds totals: those of a group, or a frequency table's."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from operator import add, le

from wizardprob.classroom.data import words
from wizardprob.classroom.data.remarks import MAYBE_SUMMARY, SUM, SUMMARY, Remark, Remarks, doubt
from wizardprob.classroom.data.sources import MAX_SOURCES, distance, total_of
from wizardprob.classroom.data.table import ReadRow
from wizardprob.classroom.data.words import count_in, says, says_only
from wizardprob.dice import Counts
from wizardprob.faces import FACES
from wizardprob.rules import PLAIN
from wizardprob.support.language import N_

_SEVERAL_THROWS = 2 * PLAIN.dice
THOUSANDS = re.compile(r"\s*[1-9][0-9]{0,2}([.,][0-9]{3})+\s*")
_PERCENT = range(98, 103)  # what six rounded percentages add up to
_NEAR_THROWS = (PLAIN.dice - 1, PLAIN.dice + 1, PLAIN.dice + len(FACES))  # the last, if 1 codes a count of 0
_SLIP = 0.1  # of the dice: so far may a sum be off that was added up by hand, or before the last correction

_MAYBE_SUM = doubt(N_("The figures in {place} may be the total of others, but are not exactly their sum."))
_COPY = doubt(N_("The figures in {place} stand in the table twice."))
_MAY_HOLD_OTHERS = doubt(N_("The figures in {place} are far larger than the others, and may include them."))
_RUNNING = doubt(N_("The figures in {place} only grow, like running totals."))
_MAYBE_THOUSANDS = doubt(N_("In {place}, a point or a comma may mark thousands. Write plain numbers."))
_MISCOUNT = N_("{place} adds up to {total}, which is neither one throw of {dice} dice nor several.")


def among_totals(entries: Sequence[ReadRow]) -> Remarks:
    """The remarks on the rows of a table that has hardly any single throws."""
    if len(entries) > 2 * MAX_SOURCES:
        return {entry.line: wrong_size(entry.dice) for entry in entries if not entry.is_throw}
    remarks = {entry.line: SUMMARY for entry in entries if says(entry.names, words.ASIDE) or is_key(entry)}

    def rest() -> list[ReadRow]:
        return [entry for entry in entries if entry.line not in remarks]

    for entry in sorted(rest(), key=lambda entry: (entry.dice, not says(entry.names, words.TOTAL))):
        if adds_up(entry, rest()):
            remarks[entry.line] = SUM
    if _are_running(rest()):
        return remarks | {entry.line: _RUNNING for entry in rest()[:-1]}
    for entry in rest():
        others = [other for other in rest() if other is not entry]
        if others and (remark := _unlike_the_others(entry, others)):
            remarks[entry.line] = remark
    groups = rest()
    are_whole_throws = 2 * sum(entry.dice % PLAIN.dice == 0 for entry in groups) >= len(groups)
    sizes = {entry.dice for entry in groups}
    all_agree = len(groups) > 2 and len(sizes) == 1 and sizes.isdisjoint(_NEAR_THROWS)
    for entry in groups:
        if any(map(THOUSANDS.fullmatch, entry.values)):
            remarks[entry.line] = _MAYBE_THOUSANDS
        elif entry.dice > 3 * _SEVERAL_THROWS and "" in entry.values:
            remarks[entry.line] = doubt(
                N_("A cell in {place} is empty. With so many dice, that is hardly 0.")
            )
        elif entry.dice < _SEVERAL_THROWS and not (
            entry.is_throw or all_agree or says(entry.names, words.COUNT)
        ):
            remarks[entry.line] = wrong_size(entry.dice)
        elif entry.dice % PLAIN.dice and are_whole_throws:
            remarks[entry.line] = doubt(_MISCOUNT, total=entry.dice)
    return remarks


def _unlike_the_others(entry: ReadRow, others: Sequence[ReadRow]) -> Remark | None:
    is_large = entry.dice > 2 * _SEVERAL_THROWS
    if is_large and any(_is_copy(entry, other) for other in others if other.line < entry.line):
        return _COPY
    if says(entry.names, words.GROUP):
        return None
    if _nearly_adds_up(entry, others):
        return SUM if says_only(entry.names, words.TOTAL) else _MAYBE_SUM
    if says(entry.names, words.TOTAL) and not all(says(other.names, words.SUMS) for other in others):
        return _MAYBE_SUM
    if says(entry.names, words.UNREAL) and not all(says(other.names, words.UNREAL) for other in others):
        return MAYBE_SUMMARY
    has_counts = [says_only(each.names, words.COUNT | words.DIE) for each in (entry, *others)]
    if any(has_counts) and not all(has_counts):  # Some rows say that they have the counts.
        return None if has_counts[0] else MAYBE_SUMMARY
    has_words = any(word[1:] for name in entry.names for word in words.words_in(name))
    if has_words and dwarfs(entry.counts, [other.counts for other in others]):
        return _MAY_HOLD_OTHERS
    if entry.is_numbered or says(entry.names, words.SUMS):
        return None
    total, is_last = total_of(other.counts for other in others), entry.line > others[-1].line
    signs = (
        any(says(other.names, words.COUNT) for other in others),
        others[1:] and all(other.is_numbered for other in others),
        others[1:]
        and is_last
        and distance(entry.counts, [round(count / len(others)) for count in total]) <= 1,
        any(_as_written(entry) == tuple(accumulate(_as_written(other))) for other in others),
        entry.dice in _PERCENT and not all(other.dice in _PERCENT for other in others),
        is_large and (len(set(entry.counts)) < 3 or not any(count % 5 for count in entry.counts)),
    )
    return MAYBE_SUMMARY if any(signs) else None


def _is_copy(entry: ReadRow, other: ReadRow) -> bool:
    """Whether a row repeats another or, under the same name, corrects it by one die."""
    shares_a_name = any(name and name == same for name, same in zip(entry.names, other.names, strict=True))
    return distance(entry.counts, other.counts) <= (2 if shares_a_name else 0)


def dwarfs(counts: Counts, others: Sequence[Counts]) -> bool:
    """Whether some totals are far larger than any of the others, and so are hardly their peer."""
    return bool(others) and sum(counts) > 2.5 * max(map(sum, others))


def wrong_size(total: int) -> Remark:
    """The doubt about a row that is no throw."""
    return doubt(N_("{place} adds up to {total}, but a throw has {dice} dice."), total=total)


def _as_written(entry: ReadRow) -> tuple[int, ...]:
    """The counts in the order of the columns."""
    return tuple(count_in(cell) or 0 for cell in entry.values)


def is_key(entry: ReadRow) -> bool:
    """Whether the row gives the pips of each face, or numbers the faces."""
    in_order = tuple(words.PIPS) in (entry.counts, _as_written(entry))
    is_named = sorted(entry.counts) == list(words.PIPS) and says(entry.names, words.RESULT)
    return (in_order or is_named) and not says(entry.names, words.COUNT | words.GROUP)


def _sums_beside(entry: ReadRow, entries: Sequence[ReadRow]) -> Iterator[tuple[int, Counts]]:
    """The totals of the first few rows, and of those just above or below this one, each with their number."""
    smaller = [other for other in entries if other.dice <= entry.dice]
    above = [other.counts for other in smaller if other.line < entry.line]
    below = [other.counts for other in smaller if other.line > entry.line]
    for rows in (above, above[::-1], below):
        for number, total in enumerate(accumulate(rows, lambda one, other: tuple(map(add, one, other))), 1):
            if sum(total) > 2 * entry.dice:
                break
            yield number, total


def adds_up(entry: ReadRow, entries: Sequence[ReadRow]) -> bool:
    """Whether a row is the exact sum of its neighbours."""
    fewest = 1 if says(entry.names, words.SUMS) else 2
    return any(rows >= fewest and total == entry.counts for rows, total in _sums_beside(entry, entries))


def _nearly_adds_up(entry: ReadRow, others: Sequence[ReadRow]) -> bool:
    slip = _SLIP * entry.dice
    if len(others) > 2 and abs(entry.dice - sum(other.dice for other in others)) <= slip:
        return True
    return any(
        rows > 1 and distance(total, entry.counts) <= slip for rows, total in _sums_beside(entry, others)
    )


def _are_running(entries: Sequence[ReadRow]) -> bool:
    steps = pairwise(entry.counts for entry in entries)
    return len(entries) > 2 and all(one != other and all(map(le, one, other)) for one, other in steps)
