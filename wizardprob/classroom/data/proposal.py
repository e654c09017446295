"""The proposal for what was uploaded: which tables and rows to count, and what is in doubt."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from wizardprob.classroom.data.formats import sheets_in
from wizardprob.classroom.data.headers import pips_key
from wizardprob.classroom.data.layouts import tables_in
from wizardprob.classroom.data.overlap import overlaps, repeats_within
from wizardprob.classroom.data.remarks import Remark, Remarks, doubt
from wizardprob.classroom.data.sheets import MAX_ROWS, too_many_rows
from wizardprob.classroom.data.sources import MAX_SOURCES, Source, total_of
from wizardprob.classroom.data.table import WHOLE, DataTable, Use, count, one_line
from wizardprob.classroom.data.ticks import propose_ticks
from wizardprob.classroom.data.totals import dwarfs
from wizardprob.classroom.data.words import GROUP, UNREAL, is_example, says, words_in
from wizardprob.faces import FACES, Face
from wizardprob.support.language import N_, InputError, _
from wizardprob.support.slow_work import Progress

_LONGEST_NAME = 200
_MISSPELT = N_("{place} does not name {faces}. Check the spelling.")
_NO_THROWS = Remark(N_("left out, because it is hidden or holds no throws."))


@dataclass(frozen=True)
class Proposal:
    """A table with its ticks, and the remarks on its rows. `remark` is on the table as a whole."""

    table: DataTable
    remarks: Remarks
    found: Sequence[Source]  # what the ticked rows add up to
    remark: Remark | None = None

    @property
    def is_ticked(self) -> bool:
        return self.table.decided.get(WHOLE, self.remark is None)

    @property
    def sources(self) -> Sequence[Source]:
        """What is counted."""
        return self.found if self.is_ticked else ()

    def can_tick(self, line: int) -> bool:
        """Whether a row, or the `WHOLE`, has anything to count under the present roles."""
        return bool(self.found) if line == WHOLE else line in self._readable

    @cached_property
    def _readable(self) -> set[int]:
        return {entry.line for entry in self.table.entries() if entry.counts}

    @property
    def has_doubts(self) -> bool:
        return any(remark.is_doubt for remark in self.open_remarks)

    @cached_property
    def open_remarks(self) -> dict[Remark, list[int]]:
        """The remarks that no person has overruled or confirmed, each with its lines."""
        if self.remark and WHOLE not in self.table.decided:
            return {self.remark: [WHOLE]}
        lines = defaultdict(list)
        for line, remark in sorted(self.remarks.items()) if self.is_ticked else ():
            if line not in self.table.decided or (self.table.decided[line] and line in self.table.unticked):
                lines[remark].append(line)
        return lines

    def texts(self, doubts: bool) -> Iterator[tuple[str, list[int]]]:
        """The open doubts, or else the other remarks, in words and with their lines."""
        for remark, lines in self.open_remarks.items():
            if remark.is_doubt == doubts:
                about = [self.table.header or 1] if lines == [WHOLE] else lines
                yield remark.about(self.table.place(*about)), lines

    def listing(self) -> str:
        """Which cells are counted, and as what."""
        table = self.table
        lines = [line for line, _cells in table.rows if line not in table.unticked]
        return _("Counted: {place}, with {roles}.", place=table.place(*lines), roles=table.roles_in_words())

    def notes(self) -> Iterator[str]:
        """How the table is read and what is left out of it."""
        table = self.table
        if self.sources and table.has_pips:
            yield _("The numbers are read as pips: {key}.", key=pips_key())
        yield from (text for text, _lines in self.texts(doubts=False))
        if not table.decided.get(WHOLE, True):
            yield _("Left out, as you chose.")
        elif chosen := sorted(line for line, tick in table.decided.items() if not tick):
            yield _("Left out, as you chose: {place}.", place=table.place(*chosen))


def read_tables(content: bytes | str, name: str, progress: Progress = lambda _done: None) -> list[DataTable]:
    """The tables in a file or a pasted text, with the roles that are proposed for their columns."""
    name = one_line(name, _LONGEST_NAME) or _("Pasted table")
    tables = []
    try:
        sheets = sheets_in(content)
        for index, sheet in enumerate(sheets):
            progress((index + 1) / (len(sheets) + 1))
            found = tables_in(sheet)
            for table in found:
                part = sheet.name if sheets[1:] else ""
                if found[1:]:
                    part += " " + table.cell_name(table.header or 1, table.counted[0])
                tables.append(replace(table, file=name, part=one_line(part, _LONGEST_NAME)))
            if sum(len(table.rows) for table in tables) > MAX_ROWS:
                raise too_many_rows()
            if len(tables) > MAX_SOURCES:
                raise InputError(_("There are more than {limit} tables. Split them up.", limit=MAX_SOURCES))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    return tables


def propose(files: Sequence[Sequence[DataTable]], counted: Sequence[Source] = ()) -> list[list[Proposal]]:
    """A proposal for each table of each file, in view of the other files and of what is counted already."""
    proposed = [_for_file(tables) for tables in files]
    sources: list[Source] = list(counted)
    owners: list[tuple[int, int] | None] = [None] * len(counted)  # of a new source: its file and its table
    for number, file in enumerate(proposed):
        for index, proposal in enumerate(file):
            sources += proposal.sources
            owners += [(number, index)] * len(proposal.sources)
    for overlap in overlaps(sources[: 2 * MAX_SOURCES]):
        involved = [owners[place] for place in (overlap.index, *overlap.others)]
        suspects = involved[:1] if involved[0] else involved
        for number, index in filter(None, suspects) if len(set(involved)) > 1 else ():
            remark = doubt("{text}", text=overlap.warning)
            proposed[number][index] = replace(proposed[number][index], remark=remark)
    return proposed


def _for_file(tables: Sequence[DataTable]) -> list[Proposal]:
    throws = (entry.counts for table in tables if tables[1:] for entry in table.entries() if entry.is_throw)
    sums = [total_of(throws)]
    proposals = []
    for table in tables:
        ticked, remarks = propose_ticks(table, sums)
        proposals.append(Proposal(ticked, remarks, count(ticked), _on_its_own(table, len(tables))))
    for judge in (_as_unreal, _as_evaluation):
        ticked_ones = [proposal for proposal in proposals if proposal.sources]
        proposals = [replace(each, remark=each.remark or judge(each, ticked_ones)) for each in proposals]
    indices = [index for index, proposal in enumerate(proposals) if proposal.sources]
    for place, text, is_sure in repeats_within([_as_one(proposals[index]) for index in indices]):
        repeat = proposals[indices[place]]
        remark = Remark("{text}", repeat.has_doubts or not is_sure, (("text", text),))
        proposals[indices[place]] = replace(repeat, remark=remark)
    return proposals


def _as_one(proposal: Proposal) -> Source:
    first, *others = proposal.found
    return Source(proposal.table.name, total_of(each.counts for each in proposal.found)) if others else first


def _on_its_own(table: DataTable, tables: int) -> Remark | None:
    if WHOLE in table.hidden or (tables > 1 and is_example(table.titles[:1])):
        return _NO_THROWS
    if not table.counted:
        numbers = [sum(cell.strip().isdigit() for cell in cells) for _line, cells in table.rows]
        if tables > 1 and sum(number >= len(FACES) for number in numbers) < 2:
            return _NO_THROWS
        message = N_("No row names the six faces. Put a header above the throws, such as {example}.")
        return doubt(message, example=";".join(face.label for face in FACES))
    if any(isinstance(role, Face) for role in table.roles):
        if missing := [face.label for face in FACES if face not in table.roles]:
            return doubt(
                _MISSPELT if table.header else N_("No column counts {faces}."), faces=", ".join(missing)
            )
        if doubled := {table.roles[index].label: index for index in table.doubled}:
            return doubt(N_("{place} names {faces} more than once."), faces=", ".join(doubled))
    return None if table.is_sure else doubt(N_("It is not certain what these columns hold."))


def _as_unreal(proposal: Proposal, ticked: Sequence[Proposal]) -> Remark | None:
    if says(proposal.table.titles, UNREAL) and not all(says(other.table.titles, UNREAL) for other in ticked):
        return doubt(N_("By its title, this table may not hold real throws."))
    return None


def _has_single_dice(proposal: Proposal) -> bool:
    return Use.DIE in proposal.table.roles or any(source.throws for source in proposal.found)


def _as_evaluation(proposal: Proposal, ticked: Sequence[Proposal]) -> Remark | None:
    """Beside single throws, totals are an evaluation or else a further group's."""
    singles = [other for other in ticked if other is not proposal and _has_single_dice(other)]
    if not singles:
        return _as_whole_class(proposal, ticked)
    throws = [source for other in singles for source in other.found]
    known = [total_of(source.counts for source in throws), *(c for s in throws for c in (s.counts, *s.parts))]
    if _has_single_dice(proposal) or (proposal.has_doubts and not proposal.found):
        return None
    if not proposal.found:
        return _NO_THROWS
    if all(source.counts in known for source in proposal.found) or _as_one(proposal).counts in known:
        return Remark(N_("left out, because it only adds up throws that are counted."))
    if _group_words(proposal) in set(map(_group_words, singles)) - {()} and len(proposal.found) == 1:
        return None
    return doubt(N_("These totals are not those of the single throws. They may be further throws."))


def _as_whole_class(proposal: Proposal, ticked: Sequence[Proposal]) -> Remark | None:
    """One set of totals may include the others. If it is their exact sum, it is found as a repeat."""
    if len(proposal.found) != 1 or _has_single_dice(proposal) or _group_words(proposal):
        return None
    counts = proposal.found[0].counts
    rest = [source.counts for other in ticked if other is not proposal for source in other.found]
    if dwarfs(counts, rest) and counts != total_of(rest):
        return doubt(N_("These totals are far larger than the others, and may include them."))
    return None


def _group_words(proposal: Proposal) -> tuple[str, ...]:
    """What the names "Group 1" and "Group B" share; nothing if the worksheet is not named after a group."""
    name = proposal.table.titles[0]
    return tuple(word for word in words_in(name) if len(word) > 1) if says([name], GROUP) else ()
